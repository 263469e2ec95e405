// SPDX-License-Identifier: GPL-2.0-only
/* A function's facts as JSON. A key is left out where the function lacks the register. */
#include "lib/ops/probe/isolation.h"
#include "render/claim.h"
#include "render/probe/probe.h"

static void put_fact(struct json_object *facts, const struct probe_node *node,
		     const struct fact *fact)
{
	u32 value = tc_probe_get(node, fact->field);

	switch (fact->form) {
	case FACT_FLAG:
		render_put_bool(facts, fact->key, value);
		break;
	case FACT_NUMBER:
		render_put_number(facts, fact->key, value);
		break;
	case FACT_HEX:
		render_put_format(facts, fact->key, "0x%x", value);
		break;
	case FACT_MEANING:
		render_put_string(facts, fact->key, tc_probe_meaning(fact->field, value));
		break;
	case FACT_AMOUNT:
		render_put_number(facts, fact->key, tc_probe_amount(node, fact->field));
		break;
	case FACT_COUNT:
		render_put_number(facts, fact->key, value + 1);
		break;
	}
}

static void put_identity(struct json_object *facts, const struct probe_node *node,
			 struct names *names)
{
	static const char *const roles[] = { "device", "above", "below" };
	const struct tlpcraft_function *function = &node->config.function;
	char name[NAMES_TEXT_SIZE];

	render_put_string(facts, "device", node->name);
	render_put_string(facts, "role", roles[node->role]);
	if (node->parent)
		render_put_string(facts, "parent", node->parent->name);
	render_put_ids(facts, function, node->listing);
	render_put_string(facts, "name", tc_names_device(names, function, node->listing, name));
	render_put_string(facts, "kind", tc_probe_kind(node));
	if (function->driver[0])
		render_put_string(facts, function->path[0] ? "model" : "driver", function->driver);
	render_put_bool(facts, "answers", node->state == PROBE_ANSWERS);
	render_put_bool(facts, "partial", node->partial);
}

static void put_windows(struct json_object *facts, const struct probe_node *bridge)
{
	struct json_object *windows = render_put_array(facts, "windows");

	for (enum window_kind kind = 0; kind < NR_WINDOWS; kind++) {
		struct probe_window open = bridge->window[kind];
		struct json_object *window;

		if (open.base > open.limit)
			continue;
		window = render_append(windows);
		render_put_string(window, "space", tc_probe_window_name(kind));
		render_put_format(window, "base", "0x%llx", open.base);
		render_put_format(window, "limit", "0x%llx", open.limit);
	}
}

static void put_tc_map(struct json_object *facts, const struct probe_node *node)
{
	struct json_object *map = render_put_array(facts, "tc_to_vc");

	for (unsigned int tc = 0; tc < PROBE_NR_TCS; tc++) {
		int vc = tc_probe_vc_of(node, tc);

		json_object_array_add(map, vc < 0 ? NULL : json_object_new_int(vc));
	}
}

static void put_names(struct json_object *facts, const char *key, const struct probe_node *node,
		      const char *name, u32 mask)
{
	struct json_object *names;

	if (!tc_probe_has(node, name))
		return;
	names = render_put_array(facts, key);
	for (u32 bits = tc_probe_get(node, name) & mask; bits; bits &= bits - 1)
		render_append_string(names, tc_probe_bit_name(name, __ffs(bits)));
}

/* A flag that is not in such a list is clear, so there is no list unless all are known. */
static void put_flags(struct json_object *facts, const char *key, const struct probe_node *node,
		      const char *name, u32 mask)
{
	if (tc_probe_knows(node, name, mask))
		put_names(facts, key, node, name, mask);
}

static void put_lanes(struct json_object *facts, const struct probe_node *node)
{
	struct json_object *lanes = render_put_array(facts, "lane_errors");

	for (u32 bits = tc_probe_get(node, "LaneErrStat"); bits; bits &= bits - 1)
		json_object_array_add(lanes, json_object_new_int((int)__ffs(bits)));
}

static struct json_object *put_object(struct json_object *outer, const char *key)
{
	struct json_object *inner = render_need(json_object_new_object());

	render_put(outer, key, inner);
	return inner;
}

static void put_counters(struct json_object *facts, const struct probe_kernel *kernel)
{
	static const char *const keys[NR_COUNTERS] = {
		"counted_correctable", "counted_nonfatal", "counted_fatal"
	};

	for (enum counter_kind kind = 0; kind < NR_COUNTERS; kind++) {
		const struct probe_counter *counter = &kernel->counter[kind];
		struct json_object *counted, *errors;

		if (!counter->exists)
			continue;
		counted = put_object(facts, keys[kind]);
		render_put_number(counted, "total", counter->total);
		errors = put_object(counted, "errors");
		for (u64 left = counter->errors; left; left &= left - 1)
			render_put_number(errors, tc_errors[__ffs64(left)].name,
					  counter->count[__ffs64(left)]);
	}
}

static void put_group(struct json_object *facts, const struct probe_node *node)
{
	char name[DEVICE_TEXT_SIZE];
	struct json_object *members;
	struct probe_group group;

	render_put_number(facts, "group", node->peer->group);
	if (node->kernel.group_type[0])
		render_put_string(facts, "group_type", node->kernel.group_type);
	members = render_put_array(facts, "group_shared_with");
	tc_probe_group_find(&group, node);
	for_each_member(peer, &group)
		render_append_string(members, tc_device_text(&peer->function, name));
	if (group.cause && json_object_array_length(members))
		render_put_string(facts, "group_cause", group.cause->name);
}

static void put_isolation(struct json_object *facts, const struct probe_node *node)
{
	const struct probe_node *cause = tc_probe_group_cause(node);
	enum probe_acs acs = tc_probe_acs(node);

	put_flags(facts, "acs_capable", node, "ACSCap", ACS_CONTROLS);
	if (acs != ACS_MISPLACED)
		put_flags(facts, "acs", node, "ACSCtl", ACS_CONTROLS);
	if (acs == ACS_ISOLATES || tc_probe_acs_leaks(acs))
		render_put_bool(facts, "isolates", acs == ACS_ISOLATES);
	if (tc_probe_has_group(node))
		put_group(facts, node);
	else if (cause && tc_probe_acs_leaks(tc_probe_acs(cause)))
		render_put_string(facts, "group_cause", cause->name);
}

static void put_header_log(struct json_object *facts, const struct probe_log *log)
{
	struct json_object *header = render_need(json_object_new_object());
	struct trace_record packet = {};
	char sentence[SENTENCE_SIZE];

	if (render_probe_log(log, &packet, sentence))
		render_put_tlp(header, &packet.tlp);
	render_put_bytes(header, "log", log->wire, sizeof(log->wire));
	render_put_string(header, "meaning", sentence);
	if (log->error) {
		render_put_string(header, "error", log->error);
		render_put_string(header, "severity", log->severity);
	}
	render_put_bool(header, "stale", !log->error);
	render_put(facts, "header", header);
}

static struct json_object *facts_json(const struct probe_node *node, struct names *names)
{
	struct json_object *facts = render_result("facts");
	struct probe_log log;

	put_identity(facts, node, names);
	render_put_bars(facts, &node->config.function);
	if (tc_probe_has_windows(node) && node->unknown_windows != BIT(NR_WINDOWS) - 1)
		put_windows(facts, node);
	for (const struct fact *fact = tc_probe_facts; fact->key; fact++)
		if (tc_probe_has(node, fact->field))
			put_fact(facts, node, fact);
	if (tc_probe_has(node, "DevCtl.ExtTag") &&
	    !tc_probe_is_unknown(node, "DevCtl2.10BitTagReq"))
		render_put_number(facts, "tag_bits", tc_probe_tag_bits(node));
	if (tc_probe_has(node, "VC0.Ctrl"))
		put_tc_map(facts, node);
	if (node->kernel.physical[0])
		render_put_string(facts, "physical", node->kernel.physical);
	put_isolation(facts, node);
	put_flags(facts, "l1_substates", node, "L1SubCtl1", PCI_L1SS_CTL1_L1SS_MASK);
	put_flags(facts, "l1_substates_capable", node, "L1SubCap", PCI_L1SS_CTL1_L1SS_MASK);
	put_flags(facts, "reporting", node, "DevCtl", PROBE_ERROR_CLASSES | PCI_EXP_DEVCTL_URRE);
	put_flags(facts, "root_reporting", node, "RootCmd", PROBE_ERROR_CLASSES);
	put_names(facts, "detected", node, "DevSta", PROBE_DEVSTA_ERRORS);
	put_names(facts, "uncorrectable", node, "UESta", U32_MAX);
	put_names(facts, "correctable", node, "CESta", U32_MAX);
	if (tc_probe_has(node, "LaneErrStat"))
		put_lanes(facts, node);
	put_counters(facts, &node->kernel);
	if (tc_probe_header_log(node, &log))
		put_header_log(facts, &log);
	return facts;
}

/* Each function's facts and claim, each finding, and the summary. @take takes them over. */
void render_probe_results(const struct probe *probe, const struct probe_verdict *verdict,
			  struct names *names,
			  void (*take)(void *context, struct json_object *result), void *context)
{
	probe_for_each_node(node, probe) {
		take(context, facts_json(node, names));
		if (node->report.claim.size)
			take(context, render_claim_json(&node->report.claim));
	}
	for (unsigned int i = 0; i < verdict->count; i++)
		take(context, render_probe_finding_json(&verdict->findings[i]));
	take(context, render_probe_summary_json(probe, verdict));
}
