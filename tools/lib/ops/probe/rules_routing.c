// SPDX-License-Identifier: GPL-2.0-only
/* Rules about what decides where a request goes: bus numbers, BARs, windows and Command. */
#include "lib/ops/probe/rules.h"

#define CLASS_SUBTRACTIVE	0x060401

/* The first BAR that has an address in this space, or -1. */
static int first_bar(const struct probe_node *node, u32 space)
{
	for_each_plain_bar(bar, node) {
		u32 flags = node->config.function.bar[bar].flags;

		if (flags & space && !(flags & TLPCRAFT_BAR_UNASSIGNED))
			return (int)bar;
	}
	return -1;
}

static bool say_unlisted_buses(const struct probe_node *bridge, struct probe_finding *finding)
{
	const struct tlpcraft_function *listed = &bridge->config.function;

	if (!listed->secondary || (tc_probe_get(bridge, "SECONDARY_BUS") == listed->secondary &&
				   tc_probe_get(bridge, "SUBORDINATE_BUS") == listed->subordinate))
		return false;
	tc_finding_say(finding, ", but the kernel gave it %02x-%02x", listed->secondary,
		       listed->subordinate);
	return tc_finding_write(finding, bridge, "PRIMARY_BUS.l 0x%02x%02x%02x:0xffffff",
				listed->subordinate, listed->secondary, listed->id >> 8);
}

static bool say_clashing_buses(const struct probe_node *bridge, struct probe_finding *finding)
{
	u32 first = tc_probe_get(bridge, "SECONDARY_BUS"),
	    last = tc_probe_get(bridge, "SUBORDINATE_BUS");

	if (first <= bridge->config.function.id >> 8U || last < first)
		return tc_finding_say(finding, ", which is no range above its own bus");
	for (const struct probe_node *other = bridge->child; other; other = other->next) {
		if (!tc_probe_is(other, TLPCRAFT_FN_BRIDGE))
			continue;
		if (tc_probe_get(other, "SUBORDINATE_BUS") > last)
			return tc_finding_say(finding, ", but %s below it needs up to %02x",
					      other->name, tc_probe_get(other, "SUBORDINATE_BUS"));
		if (tc_probe_is(other, TLPCRAFT_FN_UNNUMBERED))
			return tc_finding_say(finding, ", which do not lead to %s", other->name);
	}
	for (const struct probe_node *other = bridge->first; other; other = other->next) {
		u32 from;

		if (other == bridge || !tc_probe_is(other, TLPCRAFT_FN_BRIDGE))
			continue;
		from = tc_probe_get(other, "SECONDARY_BUS");
		if (from >= first && from <= last)
			return tc_finding_say(finding, ", but %s beside it begins at %02x",
					      other->name, from);
	}
	return false;
}

static bool bus_numbers(const struct probe_node *bridge, struct probe_finding *finding)
{
	if (!tc_probe_has(bridge, "SECONDARY_BUS"))
		return false;
	if (!tc_probe_first_child(bridge))
		finding->severity = PROBE_WARNING;
	tc_finding_say(finding, "%s forwards buses %02x-%02x", bridge->name,
		       tc_probe_get(bridge, "SECONDARY_BUS"),
		       tc_probe_get(bridge, "SUBORDINATE_BUS"));
	return say_unlisted_buses(bridge, finding) ||
	       (say_clashing_buses(bridge, finding) && tc_finding_enumerate(finding, bridge));
}

/* Whether @bar has an address, and @node has enabled its space. */
static bool decodes(const struct probe_node *node, const struct tlpcraft_bar *bar)
{
	u32 enable = bar->flags & TLPCRAFT_BAR_IO ? PCI_COMMAND_IO : PCI_COMMAND_MEMORY;

	return !(bar->flags & TLPCRAFT_BAR_UNASSIGNED) &&
	       tc_snapshot_read(&node->config, PCI_COMMAND, 2) & enable;
}

/* A fabric lists what a BAR holds. It differs only if bad bus numbers led to another function. */
static bool bar_lost(const struct probe_node *node, struct probe_finding *finding)
{
	const struct tlpcraft_bar *lost = NULL;

	if (tc_probe_is_fabric(node->probe))
		return false;
	for_each_plain_bar(bar, node) {
		const struct tlpcraft_bar *listed = &node->config.function.bar[bar];
		u64 held = tc_probe_bar_address(node, bar);

		if (listed->flags & TLPCRAFT_BAR_UNASSIGNED || held == listed->address)
			continue;
		if (lost)
			tc_finding_say(finding, "; bar%u holds 0x%llx, not 0x%llx", bar, held,
				       listed->address);
		else
			tc_finding_say(finding,
				       "bar%u of %s holds 0x%llx, but the kernel assigned 0x%llx",
				       bar, node->name, held, listed->address);
		lost = lost ?: listed;
	}
	if (!lost)
		return false;
	tc_finding_say(finding, "; a reset or reprogramming does that");
	/* A reset would have cleared Command too, and no window tells more. */
	if (decodes(node, lost) && (node->probe->type == TARGET_DUMP ||
				    (node->probe->type == TARGET_SYSFS && !node->parent))) {
		finding->severity = PROBE_WARNING;
		tc_finding_say(finding, "; or it lies at bus address 0, which sysfs hides");
	}
	return tc_finding_restore(finding, node);
}

/* Many machines give no address to I/O BARs, or to a bridge's own. */
static bool bar_unassigned(const struct probe_node *node, struct probe_finding *finding)
{
	if (tc_probe_is(node, TLPCRAFT_FN_BRIDGE))
		return false;
	for_each_plain_bar(bar, node) {
		u32 flags = node->config.function.bar[bar].flags;

		if (!(flags & TLPCRAFT_BAR_UNASSIGNED) || flags & TLPCRAFT_BAR_IO)
			continue;
		/*
		 * A real machine may leave an unused function so, with Memory Space Enable
		 * clear.
		 */
		if (tc_probe_is_fabric(node->probe) || tc_probe_bits(node, "COMMAND.Mem"))
			finding->severity = PROBE_ERROR;
		tc_finding_say(finding,
			       "bar%u of %s has no address: it was reset, or no window had room for it",
			       bar, node->name);
		return tc_finding_enumerate(finding, node);
	}
	return false;
}

static void say_window(struct probe_finding *finding, const struct probe_node *bridge,
		       enum window_kind kind)
{
	struct probe_window window = tc_probe_window(bridge, kind);

	tc_finding_say(finding, "%s %s ", kind == WINDOW_PREFETCH ? "," : ":",
		       tc_probe_window_name(kind));
	if (window.base > window.limit)
		tc_finding_say(finding, "closed");
	else
		tc_finding_say(finding, "0x%llx-0x%llx", window.base, window.limit);
}

/*
 * lspci's text has the CPU's address for a BAR that Linux has placed, and may have bus addresses
 * for the windows. Linux places none outside its window, so there a host bridge translates.
 */
static bool may_be_translated(const struct probe_node *bridge, const struct probe_node *node,
			      const struct tlpcraft_bar *bar)
{
	return node->listing && !node->listing->hex_size && bar->size &&
	       decodes(bridge, bar);
}

static bool say_outside(const struct probe_node *bridge, const struct probe_node *node,
			struct probe_finding *finding)
{
	for_each_plain_bar(bar, node) {
		const struct tlpcraft_bar *listed = &node->config.function.bar[bar];

		if (listed->flags & TLPCRAFT_BAR_UNASSIGNED || tc_probe_forwards(bridge, listed) ||
		    may_be_translated(bridge, node, listed))
			continue;
		tc_finding_say(finding, "bar%u of %s, at 0x%llx, is outside the windows of %s", bar,
			       node->name, listed->address, bridge->name);
		if (listed->flags & TLPCRAFT_BAR_IO) {
			say_window(finding, bridge, WINDOW_IO);
		} else {
			say_window(finding, bridge, WINDOW_MEMORY);
			say_window(finding, bridge, WINDOW_PREFETCH);
		}
		return true;
	}
	return false;
}

/* A subtractive bridge also takes whatever nobody else has claimed. */
static bool outside_window(const struct probe_node *bridge, struct probe_finding *finding)
{
	if (!tc_probe_has_windows(bridge) ||
	    bridge->config.function.class_code == CLASS_SUBTRACTIVE)
		return false;
	for_each_below(node, bridge)
		if (say_outside(bridge, node, finding))
			return tc_finding_enumerate(finding, bridge);
	return false;
}

static bool say_taken(const struct probe_node *bridge, const struct probe_node *node,
		      struct probe_finding *finding)
{
	for_each_plain_bar(bar, node) {
		const struct tlpcraft_bar *listed = &node->config.function.bar[bar];

		if (tc_probe_forwards(bridge, listed) && decodes(bridge, listed))
			return tc_finding_say(finding,
					      "a window of %s also takes bar%u of %s, at 0x%llx, which is not below it",
					      bridge->name, bar, node->name, listed->address);
	}
	return false;
}

static bool window_overlap(const struct probe_node *bridge, struct probe_finding *finding)
{
	if (!tc_probe_has_windows(bridge))
		return false;
	for_each_on_bus(other, bridge) {
		if (other == bridge)
			continue;
		for (const struct probe_node *node = other; node;
		     node = tc_probe_next_below(node, other))
			if (say_taken(bridge, node, finding))
				return tc_finding_enumerate(finding, bridge);
	}
	return false;
}

/* A dump may have no sizes, and then only equal addresses show. */
static bool bars_overlap(const struct tlpcraft_bar *one, const struct tlpcraft_bar *other)
{
	return !((one->flags ^ other->flags) & TLPCRAFT_BAR_IO) &&
	       (one->address - other->address < (other->size ?: 1) ||
		other->address - one->address < one->size);
}

/* Each pair is reported once, at its later BAR. */
static bool say_shared(const struct probe_node *node, unsigned int bar,
		       const struct probe_node *other, struct probe_finding *finding)
{
	const struct tlpcraft_bar *own = &node->config.function.bar[bar];
	const struct tlpcraft_bar *theirs = other->config.function.bar;

	for_each_plain_bar(earlier, other)
		if ((other != node || earlier < bar) && bars_overlap(own, &theirs[earlier]) &&
		    decodes(other, &theirs[earlier]))
			return tc_finding_say(finding,
					      "bar%u of %s, at 0x%llx, overlaps bar%u of %s", bar,
					      node->name, own->address, earlier, other->name);
	return false;
}

static bool bar_overlap(const struct probe_node *node, struct probe_finding *finding)
{
	const struct tlpcraft_function *own = &node->config.function;

	for_each_on_bus(other, node) {
		if (other->config.function.id > own->id)
			break;
		for_each_plain_bar(bar, node)
			if (decodes(node, &own->bar[bar]) && say_shared(node, bar, other, finding))
				return tc_finding_enumerate(finding, node);
	}
	return false;
}

/**
 * struct enable - a bit of the Command register
 * @field: its name
 * @what: the same in words
 * @space: the &enum tlpcraft_bar_flag of the BARs that depend on it; 0 for none
 */
struct enable {
	const char *field;
	const char *what;
	u32 space;
};

static const struct enable memory = { "COMMAND.Mem", "Memory Space Enable", TLPCRAFT_BAR_MEMORY };
static const struct enable io = { "COMMAND.I/O", "I/O Space Enable", TLPCRAFT_BAR_IO };
static const struct enable master = { "COMMAND.BusMaster", "Bus Master Enable", 0 };

/* A bridge with the bit off, above a function that has it on and needs it. */
static bool blocks(const struct probe_node *bridge, const struct enable *enable,
		   struct probe_finding *finding)
{
	const char *effect = enable->space ? "no such request reaches" :
					     "it drops the DMA and MSIs of";

	if (!tc_probe_is(bridge, TLPCRAFT_FN_BRIDGE) || !tc_probe_has(bridge, enable->field) ||
	    tc_probe_get(bridge, enable->field))
		return false;
	for_each_below(node, bridge) {
		if (tc_probe_is(node, TLPCRAFT_FN_BRIDGE) || !tc_probe_bits(node, enable->field) ||
		    (enable->space && first_bar(node, enable->space) < 0))
			continue;
		if (finding->message[0])
			tc_finding_say(finding, "; it has %s clear too", enable->what);
		else
			tc_finding_say(finding, "the bridge %s has %s clear, so %s %s",
				       bridge->name, enable->what, effect, node->name);
		return tc_finding_write(finding, bridge, "%s 1", enable->field);
	}
	return false;
}

static bool bridge_decode_off(const struct probe_node *bridge, struct probe_finding *finding)
{
	bool blocks_memory = blocks(bridge, &memory, finding);

	return blocks(bridge, &io, finding) || blocks_memory;
}

/* Firmware often leaves it so; the first driver to load below turns it on. */
static bool bridge_master_off(const struct probe_node *bridge, struct probe_finding *finding)
{
	return blocks(bridge, &master, finding);
}

static bool decode_off(const struct probe_node *node, const struct enable *enable,
		       struct probe_finding *finding)
{
	int bar = first_bar(node, enable->space);

	if (bar < 0 || tc_probe_get(node, enable->field))
		return false;
	tc_finding_say(finding, "%s has %s clear, so an access to bar%d is an Unsupported Request",
		       node->name, enable->what, bar);
	return tc_finding_write(finding, node, "%s 1", enable->field);
}

/* A bridge's own BARs are seldom used, and bridge_decode_off() covers its windows. */
static bool memory_decode_off(const struct probe_node *node, struct probe_finding *finding)
{
	if (tc_probe_is(node, TLPCRAFT_FN_BRIDGE))
		finding->severity = PROBE_ROUTINE;
	return decode_off(node, &memory, finding);
}

/* Most devices that have both kinds of BAR are driven through memory alone. */
static bool io_decode_off(const struct probe_node *node, struct probe_finding *finding)
{
	if (first_bar(node, TLPCRAFT_BAR_MEMORY) >= 0)
		finding->severity = PROBE_ROUTINE;
	return decode_off(node, &io, finding);
}

static bool bus_master_off(const struct probe_node *node, struct probe_finding *finding)
{
	bool has_use = tc_probe_has(node, "MSI.Enable") || tc_probe_has(node, "MSI-X.Enable") ||
		       first_bar(node, TLPCRAFT_BAR_MEMORY) >= 0;

	if (tc_probe_is(node, TLPCRAFT_FN_BRIDGE) || !has_use || tc_probe_get(node, master.field) ||
	    node->config.function.class_code >> 8 == CLASS_HOST_BRIDGE)
		return false;
	tc_finding_say(finding,
		       "%s has Bus Master Enable clear, so it can do no DMA and send no MSI",
		       node->name);
	return tc_finding_write(finding, node, "%s 1", master.field);
}

const struct probe_rule tc_probe_routing_rules[] = {
	{ "bus-numbers", PROBE_ERROR, bus_numbers, .cuts_off = true },
	{ "bar-lost", PROBE_ERROR, bar_lost },
	{ "bar-unassigned", PROBE_WARNING, bar_unassigned },
	{ "outside-window", PROBE_ERROR, outside_window },
	{ "window-overlap", PROBE_ERROR, window_overlap },
	{ "bar-overlap", PROBE_ERROR, bar_overlap },
	{ "bridge-decode-off", PROBE_ERROR, bridge_decode_off },
	{ "bridge-master-off", PROBE_WARNING, bridge_master_off },
	{ "memory-decode-off", PROBE_WARNING, memory_decode_off },
	{ "io-decode-off", PROBE_WARNING, io_decode_off },
	{ "bus-master-off", PROBE_ROUTINE, bus_master_off },
	{}
};
