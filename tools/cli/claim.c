// SPDX-License-Identifier: GPL-2.0-only
/* What the commands share that show a claim's blocked DMA, or a place in its buffer. */
#include "cli/access/span.h"
#include "cli/claim.h"

bool cli_show_dma_faults(struct cli_call *call, const struct tlpcraft_report *report, bool errors)
{
	struct tlpcraft_error words, before = {};

	for (unsigned int i = 0; i < report->nr_faults; i++) {
		const struct tlpcraft_dma_fault *fault = &report->fault[i];
		bool repeats;

		if (tc_dma_is_error(fault) != errors)
			continue;
		if (cli_wants_json(call))
			cli_emit(call, render_dma_fault_json(&report->claim, fault));
		render_dma_fault(&report->claim, fault, &words);
		/* One transfer can fault on many pages, and the advice is the same for all. */
		repeats = !strcmp(words.fix, before.fix);
		before = words;
		if (repeats)
			words.fix[0] = '\0';
		cli_report_text(call, &words);
	}
	return before.reason;
}

void cli_show_rehearsal(struct cli_call *call, const struct tlpcraft_function *function,
			const char *what)
{
	char name[DEVICE_TEXT_SIZE];

	if (cli_wants_json(call)) {
		struct json_object *result = render_result(call->command->name);

		render_put_function(result, "device", function->domain, function->id);
		render_put_string(result, "outcome", tlpcraft_outcome_name(TLPCRAFT_DRY_RUN));
		cli_emit(call, result);
	}
	if (cli_wants_text(call) && !call->flags.quiet)
		printf("%s would be %s; this dry run has changed nothing\n",
		       tc_device_text(function, name), what);
}

static void show(struct cli_call *call, const struct tlpcraft_range *range, const u8 *bytes,
		 bool write)
{
	bool dry = cli_flag(call, TLPCRAFT_F_DRY_RUN);
	char place[TEXT_SIZE], value[TEXT_SIZE];

	scnprintf(value, sizeof(value), "0x%0*llx", 2 * (int)range->size,
		  tc_register_from_bytes(bytes, range->size));
	if (call->session->watch_memory && !write)
		call->session->watch_memory(call, cli_span_place(range, 0, place), value);
	if (cli_wants_json(call)) {
		struct json_object *result = cli_span_result("memory", range, 0, range->size);

		render_put_string(result, "direction", write ? "write" : "read");
		if (dry) {
			render_put_string(result, "outcome",
					  tlpcraft_outcome_name(TLPCRAFT_DRY_RUN));
		} else {
			render_put_bytes(result, "data", bytes, range->size);
			render_put_string(result, "value", value);
		}
		cli_emit(call, result);
	}
	if (cli_wants_text(call) && !call->flags.quiet && (write || !call->flags.brief))
		printf("  %s %llu byte%s at %s, in memory: no TLP\n",
		       write ? dry ? "would write" : "wrote" : dry ? "would read" : "read",
		       (u64)range->size, plural(range->size), cli_span_place(range, 0, place));
}

int cli_buffer_read(struct cli_call *call, const struct cli_located *at, u64 *value,
		    struct tlpcraft_error *error)
{
	u8 bytes[sizeof(u64)] = {};
	int err = cli_flush(call, error) ?:
		  tlpcraft_read(at->tc, &at->options, &at->range, bytes, error);

	*value = get_unaligned_le64(bytes);
	if (!err)
		show(call, &at->range, bytes, false);
	return err;
}

int cli_buffer_write(struct cli_call *call, const struct tlpcraft_options *options,
		     const struct tlpcraft_range *range, u64 value, struct tlpcraft_error *error)
{
	u8 bytes[sizeof(u64)];
	int err;

	put_unaligned_le64(value, bytes);
	err = cli_flush(call, error) ?:
	      tlpcraft_write(call->session->tc, options, range, bytes, error);
	if (!err)
		show(call, range, bytes, true);
	return err;
}
