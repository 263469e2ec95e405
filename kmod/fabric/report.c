// SPDX-License-Identifier: GPL-2.0-only
/* What a live fabric tells of itself. */
#include "fabric/run.h"

static void describe_bar(const struct fab_bar *bar, struct tlpcraft_bar *to)
{
	bool io = bar->type & PCI_BASE_ADDRESS_SPACE_IO;

	if (!bar->size)
		return;
	to->address = bar->address;
	to->size = bar->size;
	to->flags = (io ? TLPCRAFT_BAR_IO : TLPCRAFT_BAR_MEMORY) |
		    (bar->type & PCI_BASE_ADDRESS_MEM_TYPE_64 ? TLPCRAFT_BAR_64 : 0) |
		    (bar->type & PCI_BASE_ADDRESS_MEM_PREFETCH ? TLPCRAFT_BAR_PREFETCH : 0) |
		    (bar->address ? 0 : TLPCRAFT_BAR_UNASSIGNED);
}

static void describe_limits(const struct fab_node *node, struct tlpcraft_function *function)
{
	function->max_write = node->is.mps;
	for (; node->parent && node->parent->parent; node = node->parent)
		function->max_write = min_t(u16, function->max_write, node->parent->is.mps);
	function->max_read = max_t(u16, node->is.mrrs, (node->parent ?: node)->is.mrrs);
}

/* @function must be zeroed. */
void fab_describe(const struct fab_node *node, struct tlpcraft_function *function)
{
	function->index = node->index;
	function->parent = node->parent && node->parent->parent ? node->parent->index :
								  TLPCRAFT_NO_INDEX;
	function->id = fab_address(node);
	function->flags = TLPCRAFT_FN_EXPRESS | (fab_is_bridge(node) ? TLPCRAFT_FN_BRIDGE : 0) |
			  (fab_numbered(node) ? 0 : TLPCRAFT_FN_UNNUMBERED);
	function->vendor = fab_setting(node, VENDOR);
	function->device = fab_setting(node, DEVICE);
	function->class_code = fab_setting(node, CLASS);
	function->config_size = PCI_CFG_SPACE_EXP_SIZE;
	function->secondary = node->is.secondary;
	function->subordinate = node->is.subordinate;
	describe_limits(node, function);
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++)
		describe_bar(&node->bar[i], &function->bar[i]);
	scnprintf(function->driver, sizeof(function->driver), "%s", fabric_model_name(node->model));
	memcpy(function->path, node->path, sizeof(function->path));
}

static int credit_lines(const struct fab_port *port, u8 vc, char *text, size_t size)
{
	int at = 0;

	for (enum fab_pool pool = 0; pool < FAB_NR_POOLS; pool++) {
		const struct fab_credits *credits = &port->vc[vc].credits[pool];

		at += scnprintf(text + at, size - at, "vc=%u pool=%s ", vc, tlpcraft_credit_name(pool));
		if (credits->size)
			at += scnprintf(text + at, size - at, "size=%u available=%u", credits->size,
					fab_credits_available(credits, pool));
		else
			at += scnprintf(text + at, size - at, "size=infinite available=infinite");
		at += scnprintf(text + at, size - at, " limit=%u consumed=%u\n", credits->limit,
				credits->consumed);
	}
	return at;
}

static int queue_line(const u16 *count, u8 vc, const char *side, char *text, size_t size)
{
	return scnprintf(text, size, "vc=%u side=%s posted=%u non_posted=%u completion=%u\n", vc,
			 side, count[TLP_POSTED], count[TLP_NON_POSTED], count[TLP_COMPLETION]);
}

/* Its packets have no VC yet, so they are shown together. */
static int outbox_line(const struct fab_port *outbox, char *text, size_t size)
{
	u16 count[TLP_NR_CLASSES] = { 0 };

	for (u8 tc = 0; tc < FAB_NR_TCS; tc++)
		for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++)
			count[class] += outbox->vc[tc].rx.count[class];
	return queue_line(count, 0, "own", text, size);
}

int fab_report_text(const struct fabric *fabric, const struct fab_node *node, enum fabric_key key,
		    char *text, size_t size)
{
	const struct fab_port *port = fab_owns_port(node) && node->port->peer ? node->port : NULL;
	int at = 0;

	if (key == FABRIC_KEY_TIME)
		return scnprintf(text, size, "%lluns", fabric->now - fabric->epoch);
	if (key == FABRIC_KEY_INTERRUPTS)
		return scnprintf(text, size, "%llu", fabric->interrupts);

	for (u8 vc = 0; port && vc < port->nr_vcs; vc++) {
		if (!memchr(port->vc_of, vc, FAB_NR_TCS))
			continue;
		if (key == FABRIC_KEY_CREDITS) {
			at += credit_lines(port, vc, text + at, size - at);
		} else {
			at += queue_line(port->vc[vc].tx.count, vc, "tx", text + at, size - at);
			at += queue_line(port->vc[vc].rx.count, vc, "rx", text + at, size - at);
		}
	}
	if (key == FABRIC_KEY_QUEUES && node->outbox && node->outbox->node == node)
		at += outbox_line(node->outbox, text + at, size - at);

	/* Drop the last newline, because no other value ends with one. */
	at -= at > 0;
	text[at] = '\0';
	return at;
}
