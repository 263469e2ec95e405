// SPDX-License-Identifier: GPL-2.0-only
/* The list of a live fabric's functions, and the settings that are reports. */
#include "fabric/run.h"

static void describe_bar(const struct fabric_bar *bar, struct tlpcraft_bar *to)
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

/* @function must be zeroed. */
void fabric_describe(const struct fabric_node *node, struct tlpcraft_function *function)
{
	function->index = node->index;
	function->parent = node->parent && node->parent->parent ? node->parent->index :
								  TLPCRAFT_NO_INDEX;
	function->id = fabric_id(node);
	function->flags = TLPCRAFT_FN_EXPRESS | (fabric_is_bridge(node) ? TLPCRAFT_FN_BRIDGE : 0) |
			  (fabric_is_numbered(node) ? 0 : TLPCRAFT_FN_UNNUMBERED) |
			  (node->claim ? TLPCRAFT_FN_CLAIMED : 0);
	function->vendor = fabric_setting(node, VENDOR);
	function->device = fabric_setting(node, DEVICE);
	function->class_code = fabric_setting(node, CLASS);
	function->config_size = PCI_CFG_SPACE_EXP_SIZE;
	function->secondary = node->cfg.secondary;
	function->subordinate = node->cfg.subordinate;
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++)
		describe_bar(&node->bar[i], &function->bar[i]);
	scnprintf(function->driver, sizeof(function->driver), "%s", fabric_model_name(node->model));
	memcpy(function->path, node->path, sizeof(function->path));

	/* The path from the root limits the size of a request. */
	function->max_write = node->cfg.mps;
	for (; node->parent && node->parent->parent; node = node->parent)
		function->max_write = min_t(u16, function->max_write, node->parent->cfg.mps);
	function->max_read = max_t(u16, node->cfg.mrrs, (node->parent ?: node)->cfg.mrrs);
}

static int credit_lines(const struct fabric_port *port, u8 vc, char *text, size_t size)
{
	int at = 0;

	for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES; type++) {
		const struct fabric_credits *credits = &port->vc[vc].credits[type];

		at += scnprintf(text + at, size - at, "vc=%u pool=%s ", vc,
				tlpcraft_credit_name(type));
		if (credits->size)
			at += scnprintf(text + at, size - at, "size=%u available=%u", credits->size,
					fabric_credits_available(credits, type));
		else
			at += scnprintf(text + at, size - at, "size=infinite available=infinite");
		at += scnprintf(text + at, size - at, " limit=%u consumed=%u\n",
				fabric_credits_wrap(credits->limit, type),
				fabric_credits_wrap(credits->consumed, type));
	}
	return at;
}

static int queue_line(const u16 *count, u8 vc, const char *side, char *text, size_t size)
{
	return scnprintf(text, size, "vc=%u side=%s posted=%u non_posted=%u completion=%u\n", vc,
			 side, count[TLP_POSTED], count[TLP_NON_POSTED], count[TLP_COMPLETION]);
}

/* Its packets have no VC yet, so they are shown together. */
static int outbox_line(const struct fabric_port *outbox, char *text, size_t size)
{
	u16 count[TLP_NR_CLASSES] = { 0 };

	for (u8 tc = 0; tc < FABRIC_NR_TCS; tc++)
		for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++)
			count[class] += outbox->vc[tc].rx.count[class];
	return queue_line(count, 0, "own", text, size);
}

int fabric_report_text(const struct fabric *fabric, const struct fabric_node *node,
		       enum fabric_key key, char *text, size_t size)
{
	const struct fabric_port *port = node->port;
	int at = 0;

	if (key == FABRIC_KEY_TIME)
		return scnprintf(text, size, "%lluns", fabric->now - fabric->epoch);
	if (key == FABRIC_KEY_INTERRUPTS)
		return scnprintf(text, size, "%llu", fabric->interrupts);

	for (u8 vc = 0; fabric_owns_port(node) && port->peer && vc < port->nr_vcs; vc++) {
		if (!memchr(port->vc_of, vc, FABRIC_NR_TCS))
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
