// SPDX-License-Identifier: GPL-2.0-only
/* The target interface of a live fabric: list, submit, get, set and claim. */
#include "fabric/run.h"

static struct fabric *fabric_of(struct tlpcraft_target *target, struct tlpcraft_reply *reply)
{
	struct fabric *fabric = container_of(target, struct fabric, target);

	fabric->reply = reply;
	fabric->events = 0;
	fabric->trace_cut = false;
	return fabric;
}

static int list(struct tlpcraft_target *target, u32 id, u64 *cursor, struct tlpcraft_reply *reply)
{
	struct fabric *fabric = fabric_of(target, reply);

	for (; *cursor < fabric->nr_nodes; ++*cursor) {
		struct tlpcraft_function *function;

		if (id != TLPCRAFT_ANY_ID && id != fabric_id(&fabric->node[*cursor]))
			continue;
		function = tlpcraft_reply_add(reply, TLPCRAFT_A_FUNCTION, sizeof(*function));
		if (!function)
			return 1;
		fabric_describe(&fabric->node[*cursor], function);
	}
	return 0;
}

static int fail(struct fabric *fabric, int err)
{
	return tlpcraft_reply_error(fabric->reply, err, fabric->error.why);
}

static int refuse(struct fabric *fabric, int err, enum fabric_key key, const char *why)
{
	fabric_invalid(&fabric->error, key, "%s %s", fabric_keys[key].name, why);
	return fail(fabric, err);
}

/* Returns the key called @name, if the function has it. */
static int find_key(struct fabric *fabric, const struct fabric_node *node, const char *name)
{
	int key = fabric_key_by_name(name);

	if (key < 0) {
		fabric_invalid(&fabric->error, FABRIC_NR_KEYS, "there is no setting '%.40s'", name);
		return fail(fabric, -ENOENT);
	}
	return fabric_check_key(node, key, &fabric->error) ? fail(fabric, -EINVAL) : key;
}

static int put_setting(struct fabric *fabric, const struct fabric_node *node, enum fabric_key key)
{
	char *text = fabric->text;
	int at = scnprintf(text, TLPCRAFT_NAME_SIZE, "%s=", fabric_keys[key].name);

	if (fabric_keys[key].use == FABRIC_REPORT)
		at += fabric_report_text(fabric, node, key, text + at, FABRIC_VALUE_SIZE);
	else
		at += fabric_settings_get(&node->settings, key, text + at, FABRIC_VALUE_SIZE);

	if (tlpcraft_reply_put(fabric->reply, TLPCRAFT_A_SETTING, text, at + 1))
		return refuse(fabric, -EMSGSIZE, key, "does not fit the reply");
	return 0;
}

static int no_function(struct tlpcraft_reply *reply)
{
	return tlpcraft_reply_error(reply, -ENODEV, "the fabric has no such function");
}

static int submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
		  struct tlpcraft_reply *reply)
{
	struct fabric *fabric = fabric_of(target, reply);

	if ((batch->from != TLPCRAFT_NO_INDEX && batch->from >= fabric->nr_nodes) ||
	    batch->bar.index >= fabric->nr_nodes)
		return no_function(reply);
	return fabric_submit(fabric, batch);
}

static int get(struct tlpcraft_target *target, u32 index, const char *name,
	       struct tlpcraft_reply *reply)
{
	struct fabric *fabric = fabric_of(target, reply);
	const struct fabric_node *node;
	int err = 0;

	if (index >= fabric->nr_nodes)
		return no_function(reply);
	node = &fabric->node[index];
	if (name) {
		int key = find_key(fabric, node, name);

		return key < 0 ? key : put_setting(fabric, node, key);
	}
	for (enum fabric_key key = 0; !err && key < FABRIC_NR_KEYS; key++)
		if (fabric_has_key(node, key) && fabric_keys[key].use != FABRIC_REPORT)
			err = put_setting(fabric, node, key);
	return err;
}

/* These keys reset a link or send config requests, so no other traffic may be in flight. */
static bool needs_idle(enum fabric_key key)
{
	return key == FABRIC_KEY_ENUMERATE || key == FABRIC_KEY_TC_MAP || key == FABRIC_KEY_ECRC ||
	       key == FABRIC_KEY_TAG_BITS || (key >= FABRIC_KEY_PH && key <= FABRIC_KEY_CPLD);
}

static void aim_at_full_speed(struct fabric_node *port)
{
	u32 speed = fabric_setting(port, SPEED);

	fabric_reg_update(port, FABRIC_LNKCTL2, PCI_EXP_LNKCTL2_TLS, speed);
	fabric_for_each_child(child, port)
		fabric_reg_update(child, FABRIC_LNKCTL2, PCI_EXP_LNKCTL2_TLS, speed);
}

static void apply(struct fabric *fabric, struct fabric_node *node, enum fabric_key key)
{
	switch (key) {
	case FABRIC_KEY_ENUMERATE:
		if (fabric_setting(node, ENUMERATE) == FABRIC_ENUMERATE_TRACED)
			fabric->events = BIT(TLPCRAFT_EVENT_SENT) | BIT(TLPCRAFT_EVENT_HOP) |
					 BIT(TLPCRAFT_EVENT_DELIVERED) |
					 BIT(TLPCRAFT_EVENT_REJECTED);
		fabric_restart(fabric);
		break;
	case FABRIC_KEY_ADVANCE:
		fabric_advance(fabric, fabric_setting(node, ADVANCE));
		fabric_setting(node, ADVANCE) = 0;
		break;
	case FABRIC_KEY_SEED:
		fabric->random = fabric_setting(node, SEED);
		break;
	case FABRIC_KEY_TC_MAP:
	case FABRIC_KEY_ECRC:
	case FABRIC_KEY_TAG_BITS:
		fabric_reconfigure(fabric, node, key);
		break;
	case FABRIC_KEY_CACHE:
		fabric_cache_flush(fabric);
		break;
	case FABRIC_KEY_PH ... FABRIC_KEY_CPLD:
		if (node->port->peer)
			fabric_credits_init(node->port);
		break;
	case FABRIC_KEY_SPEED:
		aim_at_full_speed(node);
		fallthrough;
	case FABRIC_KEY_WIDTH:
		fabric_train(node);
		break;
	case FABRIC_KEY_GOOD_LANES:
		fabric_limit_width(node);
		break;
	case FABRIC_KEY_CHAIN_END:
		fabric_reg_update(node, FABRIC_EXP + PCI_CAP_LIST_NEXT, 0xff,
				  fabric_setting(node, CHAIN_END));
		break;
	case FABRIC_KEY_ARBITRATION:
		fabric_update_link_regs(node);
		break;
	default:
		fabric_wake_all(fabric);
	}
}

static int change(struct fabric *fabric, struct fabric_node *node, enum fabric_key key,
		  const char *text)
{
	u64 before = node->settings.value[key], after;

	if (fabric_settings_set(&node->settings, key, text, &fabric->error) ||
	    fabric_check_settings(node, &fabric->error)) {
		node->settings.value[key] = before;
		return fail(fabric, -EINVAL);
	}
	if (needs_idle(key) && !fabric_idle(fabric)) {
		after = node->settings.value[key];
		node->settings.value[key] = before;
		if (fabric_run(fabric, NULL, NULL) != FABRIC_DONE)
			fabric_purge(fabric);
		node->settings.value[key] = after;
	}
	apply(fabric, node, key);
	return 0;
}

static int set(struct tlpcraft_target *target, u32 index, const char *name, const char *text,
	       struct tlpcraft_reply *reply)
{
	struct fabric *fabric = fabric_of(target, reply);
	int key;

	if (index >= fabric->nr_nodes)
		return no_function(reply);
	key = find_key(fabric, &fabric->node[index], name);
	if (key < 0)
		return key;
	if (fabric_keys[key].use == FABRIC_REPORT)
		return refuse(fabric, -EINVAL, key, "can only be read");
	if (fabric_keys[key].use == FABRIC_FIXED)
		return refuse(fabric, -EBUSY, key,
			      "is fixed once a fabric is live; give it in the topology");
	if (needs_idle(key) && fabric->nr_submitted)
		return refuse(fabric, -EBUSY, key,
			      "cannot change with requests in flight; wait first");
	if (key == FABRIC_KEY_ADVANCE && fabric_keep_records(fabric))
		return refuse(fabric, -ENOMEM, key, "needs more memory than there is");
	return change(fabric, &fabric->node[index], key, text);
}

static int claim(struct tlpcraft_target *target, const struct tlpcraft_claim_call *call,
		 struct tlpcraft_reply *reply)
{
	return fabric_claim_call(fabric_of(target, reply), call);
}

const struct tlpcraft_target_ops fabric_target_ops = {
	.list = list,
	.submit = submit,
	.get = get,
	.set = set,
	.claim = claim,
	.release = fabric_destroy,
};
