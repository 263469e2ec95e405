// SPDX-License-Identifier: GPL-2.0-only
/* Reading the facts. */
#include "lib/ops/probe/rules.h"

#define CLASS_IDE		0x0101
#define IDE_LEGACY_BARS		4

static int fetch_config(struct tlpcraft *tc, struct probe_node *node)
{
	struct snapshot *config = &node->config;
	int err;

	if (tc_probe_is(node, TLPCRAFT_FN_UNNUMBERED))
		return tc_error_set(&node->failure, -EIO, TLPCRAFT_FAILED, "unnumbered",
				    "no bus number leads to it");
	err = tc_snapshot_take_named(config, tc, NULL, &config->function, &node->failure);
	node->partial = config->listing || config->size < tc_snapshot_full_size(&config->function);
	if (!err && tc_snapshot_is_dead(config))
		return tc_error_set(&node->failure, -EIO, TLPCRAFT_FAILED, "all-ones",
				    "its config space reads as all-ones");
	return err;
}

/* A function that fails is recorded as such; only a failure of the target is returned. */
static int read_node(struct tlpcraft *tc, struct probe_node *node, struct tlpcraft_error *error)
{
	int err = fetch_config(tc, node);

	node->listing = node->config.listing;
	if (!err && !tc_snapshot_is_not_ready(&node->config))
		return 0;
	if (err && err != -EIO) {
		*error = node->failure;
		return err;
	}
	node->state = !err ? PROBE_NOT_READY :
		      node->failure.severity == TLPCRAFT_FAILED ? PROBE_SILENT : PROBE_UNREADABLE;
	node->config.size = 0;
	node->config.listing = NULL;
	tc_snapshot_index(&node->config);
	return 0;
}

static bool leads_to(const struct tlpcraft *tc, const struct tlpcraft_function *bridge,
		     const struct tlpcraft_function *function)
{
	if (!(bridge->flags & TLPCRAFT_FN_BRIDGE))
		return false;
	while (function && function->parent != bridge->index)
		function = tc_device_by_index(tc, function->parent);
	return function;
}

/* Returns an &enum probe_role, or -1 for a function that has nothing to do with @device. */
static int role_of(const struct tlpcraft *tc, const struct tlpcraft_function *function,
		   const struct tlpcraft_function *device)
{
	if (!device || function->index == device->index)
		return PROBE_DEVICE;
	if (leads_to(tc, function, device))
		return PROBE_ABOVE;
	return leads_to(tc, device, function) ? PROBE_BELOW : -1;
}

static void add_node(struct probe *probe, const struct probe_peer *peer, enum probe_role role)
{
	const struct tlpcraft_function *function = &peer->function;
	struct probe_node *node = &probe->nodes[probe->count++];

	node->probe = probe;
	node->peer = peer;
	node->role = role;
	node->config.function = *function;
	if (tc_probe_is(node, TLPCRAFT_FN_UNNUMBERED))
		scnprintf(node->name, sizeof(node->name), "%s", strrchr(function->path, '/') ?
			  strrchr(function->path, '/') + 1 : function->path);
	else
		tc_device_text(function, node->name);
}

static int compare(u64 left, u64 right)
{
	return (left > right) - (left < right);
}

static int by_index(const void *left, const void *right)
{
	const struct probe_node *const *a = left, *const *b = right;

	return compare((*a)->config.function.index, (*b)->config.function.index);
}

static int is_index(const void *index, const void *element)
{
	const struct probe_node *const *node = element;

	return compare(*(const u32 *)index, (*node)->config.function.index);
}

static int by_parent_and_address(const void *left, const void *right)
{
	const struct probe_node *const *a = left, *const *b = right;
	const struct tlpcraft_function *one = &(*a)->config.function;
	const struct tlpcraft_function *other = &(*b)->config.function;

	return compare((uintptr_t)(*a)->parent, (uintptr_t)(*b)->parent) ?:
	       compare(one->domain, other->domain) ?: compare(one->id, other->id) ?:
	       by_index(left, right);
}

static void link_siblings(struct probe_node *before, struct probe_node *node)
{
	bool follows = before && before->parent == node->parent &&
		       before->config.function.domain == node->config.function.domain;

	node->first = follows ? before->first : node;
	node->first_on_bus = node;
	if (follows && tc_probe_on_one_bus(before, node))
		node->first_on_bus = before->first_on_bus;
	if (follows)
		before->next = node;
	else if (node->parent && !node->parent->child)
		node->parent->child = node;
}

/* With these links no rule has to search the whole machine. */
static int link_nodes(struct probe *probe)
{
	const size_t size = sizeof(struct probe_node *);
	struct probe_node **sorted = calloc(probe->count + 1, size);

	if (!sorted)
		return -ENOMEM;
	for (unsigned int i = 0; i < probe->count; i++)
		sorted[i] = &probe->nodes[i];
	qsort(sorted, probe->count, size, by_index);
	for (unsigned int i = 0; i < probe->count; i++) {
		u32 index = sorted[i]->config.function.parent;
		struct probe_node **above = bsearch(&index, sorted, probe->count, size, is_index);

		if (above && tc_probe_is(*above, TLPCRAFT_FN_BRIDGE))
			sorted[i]->parent = *above;
	}
	qsort(sorted, probe->count, size, by_parent_and_address);
	for (unsigned int i = 0; i < probe->count; i++)
		link_siblings(i ? sorted[i - 1] : NULL, sorted[i]);
	free(sorted);
	return 0;
}

/*
 * Whether a BAR's register tells where it is. It does not in a virtual function, under
 * Enhanced Allocation, or for IDE's legacy ports; and host bridges keep other things there.
 */
static bool bar_is_plain(const struct probe_node *node, unsigned int bar)
{
	const struct tlpcraft_function *function = &node->config.function;

	if (!function->bar[bar].flags || function->bar[bar].flags & TLPCRAFT_BAR_FIXED ||
	    node->state != PROBE_ANSWERS || tc_probe_is(node, TLPCRAFT_FN_VIRTUAL) ||
	    function->class_code >> 8 == CLASS_HOST_BRIDGE)
		return false;
	/* Only the module's list says which BARs are fixed. */
	return node->probe->type == TARGET_HOST ||
	       (!tc_snapshot_capability(&node->config, PCI_CAP_ID_EA) &&
		(function->class_code >> 8 != CLASS_IDE || bar >= IDE_LEGACY_BARS));
}

/* Only function 0 must have the bit, and lspci's text lacks it; but the next is listed too. */
static bool is_multifunction(const struct probe_node *node)
{
	const struct probe_peer *next = node->peer + 1;

	if (tc_probe_is(node, TLPCRAFT_FN_VIRTUAL))
		return false;
	return node->config.function.id & 7 || tc_probe_bits(node, "HEADER_TYPE.MultiFunction") ||
	       (next < node->probe->peers + node->probe->nr_peers &&
		tc_probe_in_one_device(node->peer, next));
}

/* Computes once what many rules need. */
static void digest(struct probe_node *node)
{
	u32 mps;

	node->multifunction = is_multifunction(node);
	for (unsigned int bar = 0; bar < TLPCRAFT_NR_BARS; bar++)
		node->plain_bars |= bar_is_plain(node, bar) << bar;
	if (tc_probe_is(node, TLPCRAFT_FN_BRIDGE))
		tc_probe_find_windows(node);
	if (!tc_probe_is(node, TLPCRAFT_FN_VIRTUAL) &&
	    tc_snapshot_get(&node->config, "DevCtl.MaxPayload", &mps))
		for (struct probe_node *above = node; above; above = above->parent)
			above->mps_users[mps]++;
}

/*
 * For a BAR that holds 0, sysfs lists the CPU's address. That is no loss if the bridge
 * above forwards bus address 0 and not the CPU's: the host bridge then translates.
 */
static void find_bars_at_zero(struct probe_node *node)
{
	for_each_plain_bar(index, node) {
		struct tlpcraft_bar *bar = &node->config.function.bar[index];
		struct tlpcraft_bar at_zero = { .size = bar->size, .flags = bar->flags };

		/* The windows of a bridge that was reset begin at 0 too, but its Command is 0. */
		if (!tc_probe_bar_address(node, index) &&
		    tc_probe_get(node->parent, "COMMAND.Mem") &&
		    tc_probe_forwards(node->parent, &at_zero) &&
		    !tc_probe_forwards(node->parent, bar))
			bar->address = 0;
	}
}

/* A claim that has just ended is none. */
static int read_claim(struct tlpcraft *tc, struct probe_node *node, struct tlpcraft_error *error)
{
	int err = 0;

	if (tc_probe_is(node, TLPCRAFT_FN_CLAIMED) && !tc_probe_is(node, TLPCRAFT_FN_UNNUMBERED))
		err = tlpcraft_claim_get(tc, &node->config.function, &node->report, error);
	return err == -ENXIO ? 0 : err;
}

static void ask_kernel(struct probe *probe)
{
	for (unsigned int i = 0; i < probe->nr_peers; i++)
		probe->peers[i].group = tc_probe_kernel_group(&probe->peers[i].function);
	for (unsigned int i = 0; i < probe->count; i++)
		tc_probe_kernel_read(&probe->nodes[i].kernel, &probe->nodes[i].config.function);
}

/* The nodes copy the list, which a request on a fabric can replace. */
static struct probe *choose_nodes(struct tlpcraft *tc, const struct tlpcraft_function *device,
				  struct tlpcraft_error *error)
{
	const struct tlpcraft_function *functions;
	int count = tlpcraft_functions(tc, &functions, error);
	struct probe *probe;

	if (count < 0)
		return NULL;
	probe = calloc(1, sizeof(*probe) + count * (sizeof(*probe->nodes) + sizeof(*probe->peers)));
	if (!probe) {
		tc_error_system(error, -ENOMEM, "the probe");
		return NULL;
	}
	probe->peers = (struct probe_peer *)(probe->nodes + count);
	probe->nr_peers = count;
	for (int i = 0; i < count; i++) {
		int role = role_of(tc, &functions[i], device);

		probe->peers[i].function = functions[i];
		probe->peers[i].group = tc_handle_pasted_group(tc, &functions[i]);
		if (device && role == PROBE_DEVICE)
			probe->device = &probe->nodes[probe->count];
		if (role >= 0)
			add_node(probe, &probe->peers[i], role);
	}
	if (!link_nodes(probe))
		return probe;
	free(probe);
	tc_error_system(error, -ENOMEM, "the probe");
	return NULL;
}

/**
 * tc_probe_gather() - read the facts, with config reads from the root and no other request
 * @tc: the handle
 * @target: the name under which it was opened
 * @device: a listed function, which is read with all above and below it; NULL for all
 * @error: filled on failure
 *
 * Return: the facts, or NULL.
 */
struct probe *tc_probe_gather(struct tlpcraft *tc, const char *target,
			      const struct tlpcraft_function *device, struct tlpcraft_error *error)
{
	struct probe *probe = choose_nodes(tc, device, error);

	if (!probe)
		return NULL;
	probe->type = tc->type;
	probe->target = target;
	probe->doubted = &probe->doubt;
	for (unsigned int i = 0; i < probe->count; i++) {
		if (read_node(tc, &probe->nodes[i], error) ||
		    read_claim(tc, &probe->nodes[i], error)) {
			free(probe);
			return NULL;
		}
		digest(&probe->nodes[i]);
		probe->partial |= probe->nodes[i].partial;
	}
	for (struct probe_node *node = probe->nodes; node < probe->nodes + probe->count; node++)
		if (tc->type == TARGET_SYSFS && node->parent &&
		    tc_probe_has(node->parent, "MEMORY_BASE"))
			find_bars_at_zero(node);
	if (tc->type == TARGET_HOST || tc->type == TARGET_SYSFS)
		ask_kernel(probe);
	return probe;
}
