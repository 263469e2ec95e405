// SPDX-License-Identifier: GPL-2.0-only
/* One interleaving of a script: in which order its requests arrived, and what they returned. */
#include "cli/fabric.h"
#include "cli/shell/explore.h"
#include "render/tlp.h"

/*
 * When the request itself reached its completer, in the fabric's count of deliveries;
 * 0 if it never did. Whoever answers UR or CA is a completer too.
 */
static u64 find_arrival(const struct tlpcraft_exchange *exchange)
{
	bool answered = exchange->result->outcome == TLPCRAFT_COMPLETED;
	const struct tlpcraft_record *record;

	tlpcraft_for_each_record(record, exchange->records, exchange->records_size) {
		const struct tlpcraft_event *event = tlpcraft_record_payload(record);

		if (record->type != TLPCRAFT_A_EVENT || !(event->flags & TLPCRAFT_EVENT_F_REQUEST))
			continue;
		if (event->type == TLPCRAFT_EVENT_DELIVERED)
			return event->arg[1];
		if (event->type == TLPCRAFT_EVENT_REJECTED && answered)
			return event->arg[2];
	}
	return 0;
}

static void put_description(struct json_object *ending, const struct tlpcraft_exchange *exchange)
{
	char subject[TEXT_SIZE], attributes[TEXT_SIZE] = "";
	struct tlp tlp;

	tlp_parse(&tlp, exchange->request, exchange->request_size);
	render_tlp_subject(&tlp, subject, sizeof(subject));
	render_tlp_attributes(&tlp, attributes, sizeof(attributes));
	render_put_format(ending, "text", "%-6s " TLP_ID_FMT "  %s%s", tlp_name(&tlp),
			  TLP_ID_ARGS(tlp_sender(&tlp)), subject, attributes);
}

/* Puts endings in the order of the script: a read of memory goes before the next request. */
static u64 rank(const struct explorer *explorer, u64 requests, bool memory)
{
	return requests << 32 | (memory ? 1 + json_object_array_length(explorer->endings) : 0);
}

static void watch_memory(struct cli_call *call, const char *place, const char *value)
{
	struct explorer *explorer = container_of(call->session, struct explorer, session);
	struct json_object *ending = json_object_new_object();

	render_put_number(ending, "request",
			  rank(explorer, tc_queue_sent(call->session->tc), true));
	render_put_number(ending, "line", call->line);
	render_put_format(ending, "text", "%-6s %s, in memory", "read", place);
	render_put_string(ending, "value", value);
	json_object_array_add(explorer->endings, ending);
}

static void watch(struct cli_call *call, const struct tlpcraft_exchange *exchange,
		  const char *value)
{
	struct explorer *explorer = container_of(call->session, struct explorer, session);
	const struct tlpcraft_result *result = exchange->result;
	struct json_object *ending = json_object_new_object();
	u64 arrival = find_arrival(exchange);

	if (tlpcraft_result_failed(result))
		value = result->outcome == TLPCRAFT_COMPLETED ? tlp_status_name(result->status) :
			tlpcraft_outcome_name(result->outcome);
	render_put_number(ending, "request", rank(explorer, result->request + 1ULL, false));
	render_put_number(ending, "line", call->line);
	put_description(ending, exchange);
	if (arrival)
		render_put_number(ending, "arrival", arrival);
	if (value)
		render_put_string(ending, "value", value);
	json_object_array_add(explorer->endings, ending);
}

static int compare_key(const void *a, const void *b, const char *key)
{
	u64 left = render_get_number(*(struct json_object *const *)a, key);
	u64 right = render_get_number(*(struct json_object *const *)b, key);

	return (left > right) - (left < right);
}

static int by_request(const void *a, const void *b)
{
	return compare_key(a, b, "request");
}

static int by_arrival(const void *a, const void *b)
{
	return compare_key(a, b, "arrival");
}

/* The library's own numbers have gaps, where it read config space to find a register. */
static void put_values(struct json_object *outcome, struct json_object *endings)
{
	struct json_object *values = render_put_array(outcome, "values");
	struct json_object *owners = render_put_array(outcome, "values_of");
	struct json_object *ending, *value;

	json_object_array_sort(endings, by_request);
	for (size_t i = 0; (ending = json_object_array_get_idx(endings, i)); i++) {
		render_put_number(ending, "request", i + 1);
		if (!json_object_object_get_ex(ending, "value", &value))
			continue;
		json_object_array_add(values, json_object_get(value));
		json_object_array_add(owners, json_object_new_uint64(i + 1));
	}
}

static struct json_object *make_outcome(struct explorer *explorer)
{
	struct json_object *outcome = render_result("outcome"), *endings = explorer->endings;
	struct json_object *order = render_put_array(outcome, "order"), *ending, *number;

	put_values(outcome, endings);
	json_object_array_sort(endings, by_arrival);
	for (size_t i = 0; (ending = json_object_array_get_idx(endings, i)); i++)
		if (json_object_object_get(ending, "arrival") &&
		    json_object_object_get_ex(ending, "request", &number))
			json_object_array_add(order, json_object_get(number));
	json_object_array_sort(endings, by_request);
	if (explorer->session.status)
		render_put_string(outcome, "reason", explorer->session.failure.reason ?: "failed");
	return outcome;
}

static void count_outcome(struct explorer *explorer, u64 seed)
{
	struct json_object *outcome = make_outcome(explorer), *known;
	const char *key = json_object_to_json_string(outcome);

	if (json_object_object_get_ex(explorer->outcomes, key, &known)) {
		render_put_number(known, "count", render_get_number(known, "count") + 1);
		json_object_put(outcome);
		return;
	}
	render_put(explorer->outcomes, key, outcome);
	render_put_number(outcome, "count", 1);
	render_put_number(outcome, "seed", seed);
	if (explorer->session.status)
		render_put_string(outcome, "message", explorer->session.failure.message);
}

static int open_fabric(struct cli_session *session, u64 seed, struct tlpcraft_error *error)
{
	const struct tlpcraft_function root = { .index = FABRIC_ROOT };
	char text[sizeof("18446744073709551615")];

	cli_session_end(session);
	*session = (struct cli_session){
		.flags = session->flags,
		.tc = tlpcraft_open(session->flags.target, error),
		.scripted = true,
		.silent = true,
		.watch = watch,
		.watch_memory = watch_memory,
	};
	if (!session->tc)
		return -ENODEV;
	session->tc->observer_flags = TLPCRAFT_F_TRACE;
	scnprintf(text, sizeof(text), "%llu", seed);
	return tlpcraft_set(session->tc, &root, "seed", text, error);
}

int cli_explorer_try(struct explorer *explorer, u64 seed, struct tlpcraft_error *error)
{
	struct cli_session *session = &explorer->session;
	int err = open_fabric(session, seed, error);

	if (err)
		return err;
	json_object_put(explorer->endings);
	explorer->endings = json_object_new_array();
	cli_script_rewind(&explorer->script);
	cli_script_run(&explorer->script);
	cli_script_finish(&explorer->script);

	/* A mistake in the script is not something that can happen on a link. */
	if (session->status == TLPCRAFT_BAD_INPUT) {
		*error = session->failure;
		return -EINVAL;
	}
	count_outcome(explorer, seed);
	explorer->status = max_t(int, explorer->status, session->status);
	if (json_object_array_length(explorer->endings) >
	    json_object_array_length(explorer->requests)) {
		json_object_put(explorer->requests);
		explorer->requests = json_object_get(explorer->endings);
	}
	return 0;
}

/* Whatever it returns, cli_explorer_release() must follow. */
int cli_explorer_init(struct explorer *explorer, const struct cli_call *call,
		      struct tlpcraft_error *error)
{
	*explorer = (struct explorer){
		.session.flags = {
			.request = call->flags.request,
			.target = call->flags.target,
			.from = call->flags.from,
			.map = call->flags.map,
		},
		.session.scripted = true,
		.script = { .session = &explorer->session, .owner = call },
		.requests = json_object_new_array(),
		.outcomes = json_object_new_object(),
	};
	return cli_script_add_file(&explorer->script, call->argv[0], error);
}

void cli_explorer_release(struct explorer *explorer)
{
	cli_session_end(&explorer->session);
	cli_script_release(&explorer->script);
	json_object_put(explorer->endings);
	json_object_put(explorer->requests);
	json_object_put(explorer->outcomes);
}
