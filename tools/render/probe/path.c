// SPDX-License-Identifier: GPL-2.0-only
/* The rows of the screen that depend on other functions too: its link, and the hops above it. */
#include "lib/ops/probe/isolation.h"
#include "render/probe/screen.h"

static void say_aspm_of(const struct probe_node *end, struct row *row)
{
	if (!tc_probe_has(end, "LnkCtl.ASPM"))
		add(row, "unknown");
	else if (tc_probe_get(end, "LnkCtl.ASPM"))
		add(row, "%s on", tc_probe_text(end, "LnkCtl.ASPM"));
	else
		add(row, "off");
	if (tc_probe_bits(end, "LnkCap.ASPM"))
		add(row, ", can do %s", tc_probe_text(end, "LnkCap.ASPM"));
	else if (tc_probe_has(end, "LnkCap.ASPM"))
		add(row, ", not supported");
}

static void say_substates_of(const struct probe_node *end, struct row *row)
{
	u32 on = tc_probe_bits(end, "L1SubCtl1") & PCI_L1SS_CTL1_L1SS_MASK;
	u32 off = tc_probe_bits(end, "L1SubCap") & PCI_L1SS_CTL1_L1SS_MASK & ~on;
	char names[PROBE_TEXT_SIZE];

	if (!tc_probe_knows(end, "L1SubCtl1", PCI_L1SS_CTL1_L1SS_MASK))
		add(row, "unknown");
	else if (on)
		add(row, "%s on", tc_probe_bit_names("L1SubCtl1", on, names));
	else
		add(row, "%s", off ? "off" : "none");
	if (off)
		add(row, ", can%s do %s", on ? " also" : "",
		    tc_probe_bit_names("L1SubCtl1", off, names));
}

/* The upper end of its link and then the lower, as far as they were read */
static void find_ends(const struct probe_node *node, const struct probe_node *ends[2])
{
	bool is_port = tc_probe_is_port(node);

	ends[0] = is_port ? node : node->parent;
	ends[1] = is_port ? node->child : node;
	if (ends[0] && !tc_probe_is_port(ends[0]))
		ends[0] = NULL;
}

/* One row that tells of both ends; none unless one of them has the register @needs. */
static void print_ends(FILE *out, const char *label, const struct probe_node *node,
		       const char *needs, void (*say)(const struct probe_node *, struct row *))
{
	const struct probe_node *ends[2];
	struct row row = {};

	find_ends(node, ends);
	if (!(ends[0] && tc_probe_has(ends[0], needs)) &&
	    !(ends[1] && tc_probe_has(ends[1], needs)))
		return;
	for (int i = 0; i < 2; i++) {
		if (!ends[i])
			continue;
		add(&row, "%s%s ", row.length ? "; " : "", ends[i]->name);
		say(ends[i], &row);
	}
	put(out, &label, &row);
}

void render_probe_link_power(FILE *out, const struct probe_node *device)
{
	if (!tc_probe_has(device, "LnkCtl") || tc_probe_is(device, TLPCRAFT_FN_VIRTUAL))
		return;
	print_ends(out, "ASPM", device, "LnkCtl.ASPM", say_aspm_of);
	print_ends(out, "Substates", device, "L1SubCtl1", say_substates_of);
}

static void say_classes(struct row *row, u32 classes)
{
	if (classes)
		add(row, "on for %s errors", tc_probe_class_names(classes));
	else
		add(row, "off");
}

/* An error message must be sent, be forwarded by each bridge, and be heeded by the root port. */
void render_probe_reporting(const struct probe_node *node, struct row *row)
{
	const struct probe_node *root = node;
	bool *doubted = node->probe->doubted;
	u32 classes;

	if (tc_probe_is(node, TLPCRAFT_FN_VIRTUAL))
		add(row, "as its physical function");
	else
		say_classes(row, tc_probe_classes_sent(node));
	for (; root->parent; root = root->parent)
		if (!tc_probe_has(root->parent, "BridgeCtl.SERR"))
			add(row, "; whether %s forwards errors is unknown", root->parent->name);
		else if (!tc_probe_get(root->parent, "BridgeCtl.SERR"))
			add(row, "; %s does not forward errors", root->parent->name);
	if (*doubted || !tc_probe_has(root, "RootCtl"))
		return;
	classes = tc_probe_classes_heeded(root);
	add(row, "; the root port's interrupt is ");
	if (*doubted)
		add(row, "unknown");
	else
		say_classes(row, classes);
	*doubted = false;
}

static void say_acs_of(const struct probe_node *hop, struct row *row)
{
	static const char *const words[] = {
		[ACS_ISOLATES] = "isolates",
		[ACS_OFF] = "has it off",
		[ACS_MISSING] = "has none",
		[ACS_UNKNOWN] = "unknown",
		[ACS_MISPLACED] = "unknown, since Intel's ports of this kind misplace ACSCtl",
	};
	enum probe_acs acs = tc_probe_acs(hop);
	char names[PROBE_TEXT_SIZE];

	if (hop->parent)
		say_acs_of(hop->parent, row);
	if (acs == ACS_NEEDLESS)
		return;
	add(row, "%s%s ", row->length ? "; " : "", hop->name);
	if (acs == ACS_OFF && tc_probe_bits(hop, "ACSCtl") & ACS_ISOLATION)
		add(row, "has %s off", tc_probe_bit_names("ACSCtl", tc_probe_acs_off(hop), names));
	else
		add(row, "%s", words[acs]);
}

/* A dump may hold a function without the bridges above it. */
static bool lacks_hops(const struct probe_node *node)
{
	while (node->parent)
		node = node->parent;
	return node->probe->type == TARGET_DUMP && node->config.function.id >> 8 &&
	       tc_probe_bits(node, "ExpCap.Type") != PCI_EXP_TYPE_ROOT_PORT;
}

static void say_group(const struct probe_node *node, struct row *row)
{
	char text[PROBE_TEXT_SIZE];
	struct probe_group group;
	const char *others;

	tc_probe_group_find(&group, node);
	others = tc_probe_group_text(&group, text);
	if (tc_probe_has_group(node)) {
		add(row, "group %d", node->peer->group);
		if (node->kernel.group_type[0])
			add(row, " (%s)", node->kernel.group_type);
		if (others)
			add(row, ", shared with %s", others);
		else
			add(row, ", alone%s", node->kernel.present ? "" : " in the source");
		return;
	}
	if (node->kernel.present)
		add(row, "off or missing; ");
	if (others)
		add(row, "by ACS it would share a group with %s", others);
	else if (group.cause || lacks_hops(node))
		add(row, "the source does not tell who would share its group");
	else
		add(row, "by ACS it would have a group of its own");
	if (node->kernel.present && others && tc_probe_acs(group.cause) == ACS_OFF)
		add(row, ", though Linux turns ACS on when it has an IOMMU");
}

void render_probe_isolation(FILE *out, const struct probe_node *device)
{
	struct row acs = {}, group = {};

	say_acs_of(device, &acs);
	if (acs.length)
		render_probe_row(out, "ACS", COLOUR_BOLD, acs.text);
	say_group(device, &group);
	render_probe_row(out, "IOMMU", COLOUR_BOLD, group.text);
}
