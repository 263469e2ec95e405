// SPDX-License-Identifier: GPL-2.0-only
/* An exchange as a JSON object. */
#include "render/exchange.h"
#include "target/reason.h"

static struct json_object *tlp_json(const struct tlp *tlp)
{
	struct json_object *object = json_result("tlp");

	json_put_tlp(object, tlp);
	return object;
}

static void put_completions(struct json_object *object, const struct tlpcraft_exchange *exchange)
{
	struct json_object *completions = json_put_array(object, "completions");
	const struct tlpcraft_record *record;
	struct tlp cpl;

	for_each_record_of(record, exchange)
		if (record->type == TLPCRAFT_A_COMPLETION && !tlpcraft_record_tlp(record, &cpl))
			json_object_array_add(completions, tlp_json(&cpl));
}

static struct json_object *access_json(const struct tlpcraft_access *access, bool made)
{
	struct json_object *object = cli_need(json_object_new_object());

	json_put_string(object, "space", tlpcraft_space_name(access->space));
	json_put_string(object, "direction", access->write ? "write" : "read");
	json_put_format(object, "address", "0x%llx", access->address);
	json_put_number(object, "width", access->width);
	if (made || access->write)
		json_put_format(object, "value", "0x%0*llx", 2 * access->width, access->value);
	if (made)
		json_put_number(object, "duration_ns", access->duration_ns);
	return object;
}

static void put_accesses(struct json_object *object, const struct tlpcraft_exchange *exchange)
{
	struct json_object *accesses = json_put_array(object, "accesses");
	bool made = exchange->result->outcome != TLPCRAFT_DRY_RUN;
	const struct tlpcraft_record *record;

	for_each_record_of(record, exchange)
		if (record->type == TLPCRAFT_A_ACCESS)
			json_object_array_add(accesses,
					      access_json(tlpcraft_record_payload(record), made));
}

/* A fabric has hops to show even without --trace: those of a stall. */
static void put_trace(struct json_object *object, const struct shown *shown)
{
	const struct tlpcraft_exchange *exchange = shown->exchange;
	bool traced = cli_flag(shown->call, TLPCRAFT_F_TRACE);

	if (handle_is_fabric(shown->call->session->tc)) {
		struct json_object *hops = hops_json(shown->call, exchange);

		if (hops)
			json_put(object, "hops", hops);
	} else if (traced) {
		put_accesses(object, exchange);
	}
	if (traced && exchange->result->flags & TLPCRAFT_R_TRACE_CUT)
		json_put_bool(object, "trace_cut", true);
}

static void put_not_sent(struct json_object *object, u32 not_sent)
{
	struct json_object *names = json_put_array(object, "not_sent");

	for (; not_sent; not_sent &= not_sent - 1) {
		const char *name = tlpcraft_not_sent_name(__ffs(not_sent));

		json_object_array_add(names, json_object_new_string(name));
	}
}

static void put_result(struct json_object *object, const struct tlpcraft_result *result)
{
	json_put_string(object, "outcome", tlpcraft_outcome_name(result->outcome));
	if (result->outcome == TLPCRAFT_COMPLETED)
		json_put_string(object, "status", tlp_status_name(result->status));
	json_put_number(object, "domain", result->domain);
	if (result->origin != TLPCRAFT_ORIGIN_NONE)
		json_put_string(object, "origin", tlpcraft_origin_name(result->origin));
	if (result->origin == TLPCRAFT_ORIGIN_MODEL)
		json_put_number(object, "duration_ns", result->end_ns - result->start_ns);
	if (result->flags & TLPCRAFT_R_POISONED)
		json_put_bool(object, "poisoned", true);
	if (result->not_sent)
		put_not_sent(object, result->not_sent);

	if (!(result->flags & TLPCRAFT_R_CLAIMED))
		return;
	json_put_function(object, "device", result->domain, result->function);
	if (result->bar != TLPCRAFT_NO_BAR) {
		json_put_number(object, "bar", result->bar);
		json_put_format(object, "offset", "0x%llx", result->offset);
	}
}

struct json_object *exchange_json(const struct shown *shown)
{
	const struct tlpcraft_exchange *exchange = shown->exchange;
	struct json_object *object = json_result("exchange");

	json_put(object, "request", tlp_json(&shown->request));
	if (shown->asked_kind != shown->request.kind)
		json_put_string(object, "asked_kind", tlp_kinds[shown->asked_kind].name);
	put_completions(object, exchange);
	put_result(object, exchange->result);
	if (exchange->data_size)
		json_put_bytes(object, "data", exchange->data, exchange->data_size);
	if (shown->value)
		json_put_string(object, "value", shown->value);
	if (shown->error)
		json_put_error(object, shown->error);
	put_trace(object, shown);
	return object;
}
