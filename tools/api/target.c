// SPDX-License-Identifier: GPL-2.0-only
/* What is asked of a whole target: its functions, its health, time, and the answer to a TLP. */
#include "api/api.h"
#include "lib/ops/select.h"
#include "lib/regs/names.h"
#include "render/exchange.h"
#include "render/function.h"
#include "render/probe/probe.h"

int tlpcraft_list(struct tlpcraft *tc, const char *selection, struct tlpcraft_items **items,
		  struct tlpcraft_error *error)
{
	struct tlpcraft_function *matches = NULL;
	struct selection parsed;
	struct names *names;
	int count;

	if (!tc_is_selection(selection))
		return tc_error_input(error, "bad-device", "'%s' is not all or all:KEY=VALUE,...",
				      selection);
	tlpcraft_refresh(tc);
	count = tc_selection_parse(&parsed, selection, error) ?:
		tc_select(tc, &parsed, &matches, error);
	if (count < 0)
		return count;
	if (setjmp(*api_rescue()))
		return api_no_memory(error);
	*items = api_items_create();
	names = tc_names_open();
	for (int i = 0; i < count; i++)
		api_items_add(*items, render_function_json(tc, &matches[i], names));
	tc_names_close(names);
	free(matches);
	return 0;
}

static void add_item(void *items, struct json_object *item)
{
	api_items_add(items, item);
}

static int judge(const struct probe *probe, struct tlpcraft_items **items,
		 struct tlpcraft_error *error)
{
	struct probe_verdict verdict;
	int err = tc_probe_check(probe, &verdict, error);
	struct names *names;

	if (err)
		return err;
	if (setjmp(*api_rescue()))
		return api_no_memory(error);
	*items = api_items_create();
	names = tc_names_open();
	render_probe_results(probe, &verdict, names, add_item, *items);
	tc_names_close(names);
	free(verdict.findings);
	return 0;
}

int tlpcraft_probe(struct tlpcraft *tc, const char *device, struct tlpcraft_items **items,
		   struct tlpcraft_error *error)
{
	struct tlpcraft_function function;
	struct probe *probe;
	int err;

	tlpcraft_refresh(tc);
	err = device ? tc_device_find_known(tc, device, &function, error) : 0;
	probe = err ? NULL : tc_probe_gather(tc, tc->name, device ? &function : NULL, error);
	err = probe ? judge(probe, items, error) : err ?: -EIO;
	free(probe);
	return err;
}

static int rest(struct tlpcraft *tc, uint64_t *left_ns, struct tlpcraft_error *error)
{
	u64 start = tc_clock_ns(CLOCK_MONOTONIC), ns = min_t(u64, *left_ns, NS_PER_SECOND);

	if (tc_handle_is_fabric(tc)) {
		*left_ns -= ns;
		return tc_handle_pass_time(tc, ns, error);
	}
	tc_clock_pause(min_t(u64, ns, tc->slice_ns ?: ns));
	*left_ns -= min_t(u64, *left_ns, tc_clock_ns(CLOCK_MONOTONIC) - start);
	return 0;
}

int tlpcraft_sleep(struct tlpcraft *tc, uint64_t *ns, struct tlpcraft_error *error)
{
	u64 start = tc_clock_ns(CLOCK_MONOTONIC);
	int err = tlpcraft_flush(tc, error);

	while (!err && *ns) {
		err = rest(tc, ns, error);
		if (!err && *ns && tc_handle_slice_is_over(tc, start))
			return tc_error_interrupted(error);
	}
	return err;
}

/* A TLP on its way */
struct sending {
	const struct tlpcraft *tc;
	struct tlpcraft_options options;
	struct tlpcraft_item **item;
	struct tlpcraft_error *error;
	int err;
};

static bool describe(void *context, const struct tlpcraft_exchange *exchange)
{
	struct sending *sending = context;
	struct shown shown;

	if (exchange->result->outcome == TLPCRAFT_REFUSED) {
		tlpcraft_exchange_error(exchange, sending->error);
		sending->err = -EIO;
	} else if (setjmp(*api_rescue())) {
		sending->err = api_no_memory(sending->error);
	} else {
		render_prepare_exchange(&shown, sending->tc, exchange, sending->options.flags);
		*sending->item = api_item(render_exchange_json(&shown));
	}
	return true;
}

int tlpcraft_send(struct tlpcraft *tc, const uint8_t *wire, size_t size,
		  const char *const *settings, struct tlpcraft_item **exchange,
		  struct tlpcraft_error *error)
{
	struct sending sending = { tc, .item = exchange, .error = error };
	struct settings parsed;

	return tc_settings_from_words(&parsed, settings,
				      "force shared no-predict width= malformed trace any-tag",
				      error) ?:
	       api_parse_options(&sending.options, &parsed, error) ?: tlpcraft_flush(tc, error) ?:
	       tlpcraft_queue(tc, &sending.options, wire, size, describe, &sending, error) ?:
	       tlpcraft_flush(tc, error) ?: sending.err;
}
