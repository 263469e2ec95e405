// SPDX-License-Identifier: GPL-2.0-only
/*
 * What the commands that move a range of bytes share: finding the range, and naming a place
 * in it.
 */
#include "cli/access/exchange.h"
#include "cli/access/span.h"

int cli_span_locate(struct cli_call *call, const struct place *start, struct cli_located *located,
		    struct tlpcraft_error *error)
{
	int err = cli_place_locate(call, start, located, error);

	located->options.width = start->exact ? start->size : call->flags.request.width;
	return err;
}

/* The transfer reports a failure itself, with how far it got. */
void cli_span_show_exchange(void *call, const struct tlpcraft_exchange *exchange)
{
	if (cli_flag(call, TLPCRAFT_F_TRACE | TLPCRAFT_F_DRY_RUN) &&
	    !tlpcraft_result_failed(exchange->result))
		cli_show_exchange(call, exchange, &(struct exchange_view){ .no_value = true });
}

struct transfer cli_span_transfer(struct cli_call *call, const struct cli_located *located,
				  u64 size)
{
	struct transfer transfer = {
		.tc = located->tc,
		.options = located->options,
		.range = located->range,
		.watch = cli_span_show_exchange,
		.context = call,
	};

	transfer.range.size = size;
	return transfer;
}

int cli_span_stopped(const struct transfer *transfer, const char *doing, int err,
		     struct tlpcraft_error *error)
{
	char place[TEXT_SIZE];

	if (!err || (!transfer->requests && err != -EINTR))
		return err;
	/* The target may have been the first to notice. */
	if (err == -EINTR)
		cli_progress_check(transfer->context, error);
	return tc_error_at(error, err, "stopped at %s, after %s %llu of %llu bytes",
			   cli_span_place(&transfer->range, transfer->done, place), doing,
			   transfer->done, (u64)transfer->range.size);
}

const char *cli_span_place(const struct tlpcraft_range *range, u64 at, char text[TEXT_SIZE])
{
	char name[DEVICE_TEXT_SIZE];

	tc_device_text(range->function, name);
	if (range->bar == TLPCRAFT_NO_BAR)
		scnprintf(text, TEXT_SIZE, "%s config 0x%llx", name, range->offset + at);
	else
		scnprintf(text, TEXT_SIZE, "%s %s+0x%llx", name, tlpcraft_bar_text(range->bar),
			  range->offset + at);
	return text;
}

struct json_object *cli_span_result(const char *type, const struct tlpcraft_range *range, u64 at,
				    u64 bytes)
{
	struct json_object *result = render_result(type);

	render_put_function(result, "device", range->function->domain, range->function->id);
	if (range->bar == TLPCRAFT_NO_BAR)
		render_put_string(result, "space", "config");
	else
		render_put_string(result, "space", tlpcraft_bar_text(range->bar));
	render_put_format(result, "offset", "0x%llx", range->offset + at);
	render_put_number(result, "bytes", bytes);
	return result;
}
