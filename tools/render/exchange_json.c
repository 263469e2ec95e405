// SPDX-License-Identifier: GPL-2.0-only
/* An exchange as a JSON object. */
#include "render/exchange.h"
#include "target/reason.h"

static struct json_object *tlp_json(const struct tlp *tlp)
{
	struct json_object *object = render_result("tlp");

	render_put_tlp(object, tlp);
	return object;
}

static void put_completions(struct json_object *object, const struct tlpcraft_exchange *exchange)
{
	struct json_object *completions = render_put_array(object, "completions");
	const struct tlpcraft_record *record;
	struct tlp cpl;

	for_each_record_of(record, exchange)
		if (record->type == TLPCRAFT_A_COMPLETION && !tlpcraft_record_tlp(record, &cpl))
			json_object_array_add(completions, tlp_json(&cpl));
}

static void put_access(struct json_object *object, const struct tlpcraft_access *access, bool made)
{
	render_put_string(object, "space", tlpcraft_space_name(access->space));
	render_put_string(object, "direction", access->write ? "write" : "read");
	render_put_format(object, "address", "0x%llx", access->address);
	render_put_number(object, "width", access->width);
	if (made || access->write)
		render_put_format(object, "value", "0x%0*llx", 2 * access->width, access->value);
	if (made)
		render_put_number(object, "duration_ns", access->duration_ns);
}

static void put_accesses(struct json_object *object, const struct tlpcraft_exchange *exchange)
{
	struct json_object *accesses = render_put_array(object, "accesses");
	bool made = exchange->result->outcome != TLPCRAFT_DRY_RUN;
	const struct tlpcraft_record *record;

	for_each_record_of(record, exchange)
		if (record->type == TLPCRAFT_A_ACCESS)
			put_access(render_append(accesses), tlpcraft_record_payload(record), made);
}

/* A fabric has hops to show even without --trace: those of a stall. */
static void put_trace(struct json_object *object, const struct shown *shown)
{
	const struct tlpcraft_exchange *exchange = shown->exchange;

	if (shown->on_fabric) {
		struct json_object *hops = render_hops_json(exchange->records,
							    exchange->records_size, shown->events,
							    NULL);

		if (json_object_array_length(hops))
			render_put(object, "hops", json_object_get(hops));
		json_object_put(hops);
	} else if (shown->trace) {
		put_accesses(object, exchange);
	}
	if (shown->trace && exchange->result->flags & TLPCRAFT_R_TRACE_CUT)
		render_put_bool(object, "trace_cut", true);
}

static void put_not_sent(struct json_object *object, u32 not_sent)
{
	struct json_object *names = render_put_array(object, "not_sent");

	for (; not_sent; not_sent &= not_sent - 1)
		render_append_string(names, tlpcraft_not_sent_name(__ffs(not_sent)));
}

static void put_result(struct json_object *object, const struct tlpcraft_result *result)
{
	render_put_string(object, "outcome", tlpcraft_outcome_name(result->outcome));
	if (result->outcome == TLPCRAFT_COMPLETED)
		render_put_string(object, "status", tlp_status_name(result->status));
	render_put_number(object, "domain", result->domain);
	if (result->origin != TLPCRAFT_ORIGIN_NONE)
		render_put_string(object, "origin", tlpcraft_origin_name(result->origin));
	if (result->origin == TLPCRAFT_ORIGIN_MODEL)
		render_put_number(object, "duration_ns", result->end_ns - result->start_ns);
	if (result->flags & TLPCRAFT_R_POISONED)
		render_put_bool(object, "poisoned", true);
	if (result->not_sent)
		put_not_sent(object, result->not_sent);

	if (!(result->flags & TLPCRAFT_R_CLAIMED))
		return;
	render_put_function(object, "device", result->domain, result->function);
	if (result->bar == TLPCRAFT_BUFFER)
		render_put_string(object, "space", tlpcraft_bar_text(result->bar));
	else if (result->bar != TLPCRAFT_NO_BAR)
		render_put_number(object, "bar", result->bar);
	if (result->bar != TLPCRAFT_NO_BAR)
		render_put_format(object, "offset", "0x%llx", result->offset);
}

struct json_object *render_exchange_json(const struct shown *shown)
{
	const struct tlpcraft_exchange *exchange = shown->exchange;
	struct json_object *object = render_result("exchange");

	render_put(object, "request", tlp_json(&shown->request));
	if (shown->asked_kind != shown->request.kind)
		render_put_string(object, "asked_kind", tlp_kinds[shown->asked_kind].name);
	put_completions(object, exchange);
	put_result(object, exchange->result);
	if (exchange->data_size)
		render_put_bytes(object, "data", exchange->data, exchange->data_size);
	if (shown->value)
		render_put_string(object, "value", shown->value);
	if (shown->error)
		render_put_error(object, shown->error);
	put_trace(object, shown);
	return object;
}
