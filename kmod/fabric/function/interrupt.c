// SPDX-License-Identifier: GPL-2.0-only
/*
 * Interrupts. An MSI or MSI-X is a memory write, so it cannot pass the data written before it.
 * INTx is four shared virtual wires, whose changes are sent as messages.
 */
#include "fabric/function/function.h"

#define MSI_FLAGS	(FABRIC_MSI + PCI_MSI_FLAGS)
#define MSI_PENDING	(FABRIC_MSI + PCI_MSI_PENDING_64)
#define MSIX_FLAGS	(FABRIC_MSIX + PCI_MSIX_FLAGS)

static void write_message(struct fabric *fabric, struct fabric_node *node, u32 low, u32 high,
			  u32 value)
{
	u8 data[4];

	put_unaligned_le32(value, data);
	fabric_send_write(fabric, node, (u64)high << 32 | low, data, 4,
			  FIELD_PREP(TLP_TC, node->msi_tc));
}

static bool msix_enabled(const struct fabric_node *node)
{
	return fabric_reg(node, MSIX_FLAGS) & PCI_MSIX_FLAGS_ENABLE;
}

static bool msi_enabled(const struct fabric_node *node)
{
	return fabric_reg(node, MSI_FLAGS) & PCI_MSI_FLAGS_ENABLE;
}

/* The vector number replaces as many low bits of the data as software has allowed. */
static u32 msi_vector_mask(const struct fabric_node *node)
{
	u32 log2_vectors = FIELD_GET(PCI_MSI_FLAGS_QSIZE, fabric_reg(node, MSI_FLAGS));

	return (BIT(log2_vectors) - 1) % FABRIC_NR_VECTORS;
}

/* The DW of the MSI-X table or PBA at @offset in BAR 0, or NULL */
u32 *fabric_msix_register(struct fabric_node *node, u32 offset, u32 *writable)
{
	static const u32 masks[] = { ~3U, U32_MAX, U32_MAX, PCI_MSIX_ENTRY_CTRL_MASKBIT };
	u32 at = offset - FABRIC_MSIX_TABLE;

	*writable = offset == FABRIC_MSIX_PBA ? 0 : masks[at / 4 % 4];
	if (!node->ops->interrupts)
		return NULL;
	if (at < sizeof(node->msix_table))
		return &node->msix_table[at / PCI_MSIX_ENTRY_SIZE][at / 4 % 4];
	return offset == FABRIC_MSIX_PBA ? &node->msix_pending : NULL;
}

static void send_pending_msix(struct fabric *fabric, struct fabric_node *node, u32 vector)
{
	const u32 *entry = node->msix_table[vector];

	if (!(node->msix_pending & BIT(vector)) ||
	    fabric_reg(node, MSIX_FLAGS) & PCI_MSIX_FLAGS_MASKALL ||
	    entry[PCI_MSIX_ENTRY_VECTOR_CTRL / 4] & PCI_MSIX_ENTRY_CTRL_MASKBIT)
		return;
	node->msix_pending &= ~BIT(vector);
	write_message(fabric, node, entry[PCI_MSIX_ENTRY_LOWER_ADDR / 4],
		      entry[PCI_MSIX_ENTRY_UPPER_ADDR / 4], entry[PCI_MSIX_ENTRY_DATA / 4]);
}

static void send_pending_msi(struct fabric *fabric, struct fabric_node *node, u32 vector)
{
	if (!(fabric_reg(node, MSI_PENDING) & ~fabric_reg(node, FABRIC_MSI + PCI_MSI_MASK_64) &
	      BIT(vector)))
		return;
	fabric_reg_update(node, MSI_PENDING, BIT(vector), 0);
	write_message(fabric, node, fabric_reg(node, FABRIC_MSI + PCI_MSI_ADDRESS_LO),
		      fabric_reg(node, FABRIC_MSI + PCI_MSI_ADDRESS_HI),
		      (fabric_reg(node, FABRIC_MSI + PCI_MSI_DATA_64) & ~msi_vector_mask(node)) |
		      vector);
}

/* Only changes are sent, so two functions that share a wire assert it once. */
static void drive_wires(struct fabric *fabric, struct fabric_port *port, u8 wires)
{
	u8 changed = wires ^ port->intx;

	port->intx = wires;
	for (u8 pin = 0; pin < FABRIC_NR_PINS; pin++) {
		u8 code = wires & BIT(pin) ? TLP_MSG_ASSERT_INTA : TLP_MSG_DEASSERT_INTA;

		if (changed & BIT(pin))
			fabric_send_message(fabric, port->node, code + pin, NULL);
	}
}

static bool drives_inta(const struct fabric_node *function)
{
	return fabric_reg(function, PCI_STATUS) & PCI_STATUS_INTERRUPT &&
	       !(function->cfg.command & PCI_COMMAND_INTX_DISABLE) && !msi_enabled(function) &&
	       !msix_enabled(function);
}

/* Sends the pending interrupts that are not masked, and updates the INTx wire. */
void fabric_interrupts_update(struct fabric *fabric, struct fabric_node *node)
{
	bool may_write = node->cfg.command & PCI_COMMAND_MASTER && !node->cfg.d3hot;
	bool inta = false;

	if (!node->ops->interrupts)
		return;
	for (u32 vector = 0; may_write && vector < FABRIC_NR_VECTORS; vector++) {
		if (msix_enabled(node))
			send_pending_msix(fabric, node, vector);
		else if (msi_enabled(node))
			send_pending_msi(fabric, node, vector);
	}

	fabric_for_each_child(function, node->parent)
		inta |= drives_inta(function);
	drive_wires(fabric, node->port, inta);
	/* On a wire that another function holds asserted, no message tells of this one. */
	if (node->claim)
		fabric_count_intx(fabric);
}

/* With INTx, the model has to clear Interrupt Status again and call fabric_interrupts_update(). */
void fabric_interrupt(struct fabric *fabric, struct fabric_node *node, u32 vector)
{
	if (msix_enabled(node))
		node->msix_pending |= BIT(vector % FABRIC_NR_VECTORS);
	else if (msi_enabled(node))
		fabric_reg_set(node, MSI_PENDING, BIT(vector & msi_vector_mask(node)));
	else
		fabric_reg_set(node, PCI_STATUS, PCI_STATUS_INTERRUPT);
	fabric_interrupts_update(fabric, node);
}

/* Each port's wires are rotated by its device number, to spread devices over all four. */
void fabric_intx_update(struct fabric *fabric, struct fabric_node *device)
{
	u32 wires = 0;

	if (fabric_is_root(device))
		return;
	fabric_for_each_child(port, device)
		wires |= port->port->intx << (port->devfn >> 3) % FABRIC_NR_PINS;
	drive_wires(fabric, device->port, (wires | wires >> FABRIC_NR_PINS) % BIT(FABRIC_NR_PINS));
}

static void count(struct fabric *fabric, struct tlpcraft_interrupt *interrupt)
{
	interrupt->count++;
	interrupt->time_ns = fabric->now - fabric->epoch;
}

/* A wire does not say who asserts it. As a driver does, look at each function that may have. */
void fabric_count_intx(struct fabric *fabric)
{
	fabric_for_each_node(node, fabric) {
		const struct fabric_node *top = node;
		struct fabric_claim *claim = node->claim;

		if (!claim || claim->info.irq != TLPCRAFT_IRQ_INTX)
			continue;
		while (top->model != FABRIC_MODEL_ROOT_PORT)
			top = top->parent;
		if (!claim->asserted && top->port->intx && drives_inta(node))
			count(fabric, claim->interrupt);
		claim->asserted = top->port->intx && drives_inta(node);
	}
}

void fabric_receive_intx(struct fabric *fabric, struct fabric_node *port, u8 code)
{
	bool asserted = code < TLP_MSG_DEASSERT_INTA;
	u8 pin = code % FABRIC_NR_PINS;

	if (asserted == !!(port->port->intx & BIT(pin)))
		return;
	port->port->intx ^= BIT(pin);
	fabric_intx_update(fabric, port->parent);
	if (port->model == FABRIC_MODEL_ROOT_PORT) {
		fabric->interrupts += asserted;
		fabric_count_intx(fabric);
		fabric_trace(fabric, INTERRUPT, .detail = pin + 1, .from = port,
			     .arg = { asserted });
	}
}

static void count_msi(struct fabric *fabric, struct fabric_claim *claim, const struct tlp *write)
{
	u32 data = get_unaligned_le32(write->data), vector = data - FABRIC_MSI_DATA;

	if (vector >= claim->info.vectors || claim->info.irq == TLPCRAFT_IRQ_INTX)
		return;
	count(fabric, &claim->interrupt[vector]);
	claim->interrupt[vector].address = tlp_address(write);
	claim->interrupt[vector].data = data;
}

void fabric_receive_msi(struct fabric *fabric, const struct fabric_packet *write)
{
	struct fabric_claim *claim = fabric_claim_of(fabric, &write->tlp);

	if (!tlp_enables(&write->tlp, 0))
		return;
	if (claim)
		count_msi(fabric, claim, &write->tlp);
	fabric->interrupts++;
	fabric_trace(fabric, INTERRUPT, .from = fabric_root(fabric), .packet = write,
		     .arg = { get_unaligned_le32(write->payload) });
}
