// SPDX-License-Identifier: GPL-2.0-only
/* Faults on demand: the ways in which real functions get it wrong. */
#include "fabric/function/function.h"

/* Of the payload: the first that means something */
static u32 first_byte(const struct tlp *tlp)
{
	return tlp_is_completion(tlp) ? tlp_lower_address(tlp) % 4 : tlp_lead(tlp);
}

/* Whether @node commits @fault on @packet; if so, that counts as one time. */
bool fab_fault(struct fabric *fabric, struct fab_node *node, const struct fab_packet *packet,
	       enum tlpcraft_fault fault)
{
	u64 *count = &fab_setting(node, FAULT_COUNT);
	/* By default config requests are not affected, so that the damage can be inspected. */
	u64 scope = fault == TLPCRAFT_FAULT_CRS ? FAB_ON_CONFIG : fab_setting(node, FAULT_ON);
	bool flip = fault == TLPCRAFT_FAULT_FLIP;

	if (fab_setting(node, FAULT) != fault || fabric->enumerating ||
	    (scope != FAB_ON_ANY && packet->of_config != (scope == FAB_ON_CONFIG)))
		return false;
	if (*count != FAB_UNSET && !--*count) {
		*count = FAB_UNSET;
		fab_setting(node, FAULT) = TLPCRAFT_FAULT_NONE;
	}
	fab_trace(fabric, FAULT, .detail = fault, .from = node, .packet = packet,
		  .arg = { flip ? first_byte(&packet->tlp) : 0, flip });
	return true;
}

/* The fault that spoils the completions of @request, if any */
enum tlpcraft_fault fab_completion_fault(struct fabric *fabric, struct fab_node *node,
					 const struct fab_packet *request)
{
	enum tlpcraft_fault fault = fab_setting(node, FAULT);
	struct fab_transaction *transaction = fab_deref(request->transaction);
	u64 due = fabric->now + fab_setting(node, FAULT_DELAY);

	if (fault < TLPCRAFT_FAULT_DROP || fault > TLPCRAFT_FAULT_POISON ||
	    (fault == TLPCRAFT_FAULT_POISON && fab_is_plain_write(&request->tlp)) ||
	    !fab_fault(fabric, node, request, fault))
		return TLPCRAFT_FAULT_NONE;
	if (!transaction || !transaction->open)
		return fault;
	if (fault == TLPCRAFT_FAULT_DROP || (fault == TLPCRAFT_FAULT_DELAY && transaction->deadline &&
					     due >= transaction->deadline)) {
		fab_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_FAULT, fault, 0);
		fab_start_timer(fabric, transaction);
	}
	return fault;
}

static void add_to_field(u32 *dw, u32 mask, u32 amount)
{
	*dw = (*dw & ~mask) | ((*dw + amount) & mask);
}

void fab_spoil(struct fabric *fabric, struct fab_node *node, struct fab_packet *cpl,
	       enum tlpcraft_fault fault)
{
	struct tlp *tlp = &cpl->tlp;

	if (fault == TLPCRAFT_FAULT_DELAY) {
		cpl->due = fabric->now + fab_setting(node, FAULT_DELAY);
		cpl->unusual = true;
	} else if (fault == TLPCRAFT_FAULT_TAG) {
		tlp_set_transaction(tlp, tlp_requester(tlp), tlp_tag(tlp) ^ 0x80);
	} else if (fault == TLPCRAFT_FAULT_BYTE_COUNT) {
		add_to_field(&tlp->dw[1], TLP_BYTE_COUNT, 64);
	} else if (fault == TLPCRAFT_FAULT_LOWER_ADDRESS) {
		add_to_field(&tlp->dw[2], TLP_LOWER_ADDRESS, 64);
	} else if (fault == TLPCRAFT_FAULT_POISON) {
		tlp->dw[0] |= TLP_EP;
	}
}

/* In a switch's buffer, after one LCRC has been checked and before the next is made */
void fab_flip(struct fabric *fabric, struct fab_node *device, struct fab_packet *packet)
{
	const struct tlp *tlp = &packet->tlp;

	if (tlp->data_size && tlp_family(tlp) != TLP_FAMILY_MESSAGE &&
	    fab_fault(fabric, device, packet, TLPCRAFT_FAULT_FLIP))
		packet->payload[first_byte(tlp)] ^= 1;
}
