// SPDX-License-Identifier: GPL-2.0-only
/* What a live fabric tells of itself. */
#include "fabric/parts.h"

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

static bool in_use(const struct fab_port *port, u8 vc)
{
	return port->peer && memchr(port->vc_of, vc, FAB_NR_TCS);
}

static int pool_line(const struct fab_credits *credits, u8 vc, enum fab_pool pool, char *text,
		     size_t size)
{
	int at = scnprintf(text, size, "vc=%u pool=%s ", vc, tlpcraft_credit_name(pool));

	if (credits->size)
		at += scnprintf(text + at, size - at, "size=%u available=%u", credits->size,
				fab_credits_available(credits, pool));
	else
		at += scnprintf(text + at, size - at, "size=infinite available=infinite");
	return at + scnprintf(text + at, size - at, " limit=%u consumed=%u\n", credits->granted,
			      credits->used);
}

static int credit_lines(const struct fab_port *port, char *text, size_t size)
{
	int at = 0;

	for (u8 vc = 0; vc < port->nr_vcs; vc++)
		for (enum fab_pool pool = 0; in_use(port, vc) && pool < FAB_NR_POOLS; pool++)
			at += pool_line(&port->vc[vc].tx_credits[pool], vc, pool, text + at,
					size - at);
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

static int queue_lines(const struct fab_node *node, char *text, size_t size)
{
	const struct fab_port *port = node->port;
	int at = 0;

	for (u8 vc = 0; fab_owns_port(node) && vc < port->nr_vcs; vc++) {
		if (!in_use(port, vc))
			continue;
		at += queue_line(port->vc[vc].tx.count, vc, "tx", text + at, size - at);
		at += queue_line(port->vc[vc].rx.count, vc, "rx", text + at, size - at);
	}
	if (node->outbox && node->outbox->node == node)
		at += outbox_line(node->outbox, text + at, size - at);
	return at;
}

int fab_report_text(const struct fabric *fabric, const struct fab_node *node, enum fabric_key key,
		    char *text, size_t size)
{
	int length = 0;

	if (key == FABRIC_KEY_TIME)
		return scnprintf(text, size, "%lluns", fabric->now - fabric->epoch);
	if (key == FABRIC_KEY_INTERRUPTS)
		return scnprintf(text, size, "%llu", fabric->root.interrupts);

	if (key == FABRIC_KEY_QUEUES)
		length = queue_lines(node, text, size);
	else if (fab_owns_port(node))
		length = credit_lines(node->port, text, size);

	/* Without the last newline, like every other value */
	length -= length > 0;
	text[length] = '\0';
	return length;
}
