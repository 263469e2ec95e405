// SPDX-License-Identifier: GPL-2.0-only
/* Shows an exchange in whichever format was asked for, and counts its failure. */
#include "cli/access/exchange.h"
#include "render/exchange.h"
#include "tlp/text.h"

/* Up to eight bytes are a little-endian number; more stay bytes, as data= takes them. */
static void format_value(const struct tlpcraft_exchange *exchange, char *text, size_t size)
{
	size_t count = exchange->data_size;
	u8 reversed[sizeof(u64)];

	if (count > sizeof(reversed)) {
		tlp_format_bytes(text, size, exchange->data, count);
		return;
	}
	for (size_t i = 0; i < count; i++)
		reversed[i] = exchange->data[count - 1 - i];
	tlp_format_bytes(stpcpy(text, "0x"), size - 2, reversed, count);
}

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

bool cli_show_exchange(struct cli_call *call, const struct tlpcraft_exchange *exchange,
		       const struct exchange_view *view)
{
	static const struct exchange_view plain;
	char value[2 * TLP_MAX_PAYLOAD + 1];
	struct tlpcraft_error error;
	struct shown shown = {
		.exchange = exchange,
		.request = *call->session->tc->request,
		.asked_kind = call->session->tc->request->kind,
		.on_fabric = tc_handle_is_fabric(call->session->tc),
		.trace = cli_flag(call, TLPCRAFT_F_TRACE),
		.explain = call->flags.explain,
	};

	view = view ?: &plain;
	shown.value = view->value;
	if (!shown.value && exchange->data_size) {
		format_value(exchange, value, sizeof(value));
		shown.value = value;
	}
	shown.error = tlpcraft_exchange_error(exchange, &error) ? &error : NULL;
	if (exchange->request != exchange->asked)
		tlp_parse(&shown.request, exchange->request, exchange->request_size);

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
	if (!error.severity) {
		if (!view->no_remark)
			cli_report_text(call, &error);
		return true;
	}
	cli_fail_shown(call, &error);
	return cli_flag(call, TLPCRAFT_F_KEEP_GOING);
}
