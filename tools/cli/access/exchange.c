// SPDX-License-Identifier: GPL-2.0-only
/* Shows an exchange in whichever format was asked for, and counts its failure. */
#include "cli/access/exchange.h"
#include "render/exchange.h"

static void emit(struct cli_call *call, const struct shown *shown, struct json_object *extra)
{
	struct json_object *result = render_exchange_json(shown);

	if (extra) {
		json_object_object_foreach(extra, key, value)
			render_put(result, key, json_object_get(value));
	}
	cli_emit(call, result);
}

static void print(const struct shown *shown, bool quiet, bool with_value)
{
	if (!quiet)
		render_exchange(stdout, shown);
	/* A long read's bytes stand in its completions already. */
	if (with_value && shown->value && (quiet || shown->exchange->data_size <= sizeof(u64)))
		puts(shown->value);
}

/* Whether a request has simply succeeded, and the caller's own line is all that is shown of it. */
static bool shows_nothing(const struct cli_call *call, const struct tlpcraft_exchange *exchange,
			  const struct exchange_view *view)
{
	return view->no_value && !exchange->cause && !tlpcraft_result_failed(exchange->result) &&
	       (call->flags.quiet || (view->may_be_brief && call->flags.brief)) &&
	       !cli_wants_json(call) && !call->session->watch && !view->extra;
}

bool cli_show_exchange(struct cli_call *call, const struct tlpcraft_exchange *exchange,
		       const struct exchange_view *view)
{
	static const struct exchange_view plain;
	struct shown shown;

	view = view ?: &plain;
	if (shows_nothing(call, exchange, view))
		return true;
	render_prepare_exchange(&shown, call->session->tc, exchange, call->flags.request.flags);
	shown.value = view->value ?: shown.value;
	shown.events &= ~call->flags.hidden;
	shown.explain = call->flags.explain;
	if (call->session->watch)
		call->session->watch(call, exchange, shown.value);
	if (cli_wants_json(call))
		emit(call, &shown, view->extra);
	if (view->extra)
		json_object_put(view->extra);
	if (cli_wants_text(call) && !(view->may_be_brief && cli_is_brief(call)))
		print(&shown, call->flags.quiet, !view->no_value);

	if (!shown.error)
		return true;
	if (!shown.error->severity) {
		if (!view->no_remark)
			cli_report_text(call, shown.error);
		return true;
	}
	cli_fail_shown(call, shown.error);
	return cli_flag(call, TLPCRAFT_F_KEEP_GOING);
}
