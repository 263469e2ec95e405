// SPDX-License-Identifier: GPL-2.0-only
/* Error injection: the "fault" setting makes a function misbehave. */
#include "fabric/function/function.h"

/* The offset of the first enabled byte in the payload */
static u32 first_byte(const struct tlp *tlp)
{
	return tlp_is_completion(tlp) ? tlp_lower_address(tlp) % 4 : tlp_lead(tlp);
}

/* Whether @node injects @fault into @packet. Each time counts against "fault_count". */
bool fabric_inject(struct fabric *fabric, struct fabric_node *node,
		   const struct fabric_packet *packet, enum tlpcraft_fault fault)
{
	u64 *count = &fabric_setting(node, FAULT_COUNT);
	/* By default config requests are not affected, so that the damage can be inspected. */
	u64 scope = fault == TLPCRAFT_FAULT_CRS ? FABRIC_ON_CONFIG : fabric_setting(node, FAULT_ON);
	bool on_config = scope == FABRIC_ON_CONFIG;
	bool flip = fault == TLPCRAFT_FAULT_FLIP;

	if (fabric_setting(node, FAULT) != fault || fabric->enumerating ||
	    (scope != FABRIC_ON_ANY && packet->of_config != on_config))
		return false;
	if (*count != FABRIC_UNSET && !--*count) {
		*count = FABRIC_UNSET;
		fabric_setting(node, FAULT) = TLPCRAFT_FAULT_NONE;
	}
	fabric_trace(fabric, FAULT, .detail = fault, .from = node, .packet = packet,
		     .arg = { flip ? first_byte(&packet->tlp) : 0, flip });
	return true;
}

/* The fault to inject into the completions of @request, if any */
enum tlpcraft_fault fabric_completion_fault(struct fabric *fabric, struct fabric_node *node,
					    const struct fabric_packet *request)
{
	enum tlpcraft_fault fault = fabric_setting(node, FAULT);
	struct fabric_transaction *transaction = fabric_deref(request->transaction);
	u64 due = fabric->now + fabric_setting(node, FAULT_DELAY);

	if (fault < TLPCRAFT_FAULT_DROP || fault > TLPCRAFT_FAULT_POISON ||
	    (fault == TLPCRAFT_FAULT_POISON && fabric_is_plain_write(&request->tlp)) ||
	    !fabric_inject(fabric, node, request, fault))
		return TLPCRAFT_FAULT_NONE;
	if (!transaction || !transaction->open)
		return fault;
	if (fault == TLPCRAFT_FAULT_DROP ||
	    (fault == TLPCRAFT_FAULT_DELAY && transaction->deadline &&
	     due >= transaction->deadline)) {
		fabric_set_cause(transaction, node, TLPCRAFT_REASON_FABRIC_FAULT, fault, 0);
		fabric_start_timer(fabric, transaction);
	}
	return fault;
}

static void add_to_field(u32 *dw, u32 mask, u32 amount)
{
	*dw = (*dw & ~mask) | ((*dw + amount) & mask);
}

void fabric_corrupt(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *cpl,
		    enum tlpcraft_fault fault)
{
	struct tlp *tlp = &cpl->tlp;

	if (fault == TLPCRAFT_FAULT_DELAY) {
		cpl->due = fabric->now + fabric_setting(node, FAULT_DELAY);
		cpl->reorders = true;
	} else if (fault == TLPCRAFT_FAULT_TAG) {
		tlp_set_transaction(tlp, tlp_requester(tlp), tlp_tag(tlp) ^ 0x80);
	} else if (fault == TLPCRAFT_FAULT_BYTE_COUNT) {
		add_to_field(&tlp->dw[1], TLP_BYTE_COUNT, 64);
	} else if (fault == TLPCRAFT_FAULT_LOWER_ADDRESS) {
		add_to_field(&tlp->dw[2], TLP_LOWER_ADDRESS, 64);
	} else if (fault == TLPCRAFT_FAULT_POISON) {
		tlp->dw[0] |= TLP_EP;
	}
	cpl->violations = tlp_check_form(tlp);
}

/* Flips a bit inside a switch, after the LCRC check at ingress, so no LCRC detects it. */
void fabric_inject_flip(struct fabric *fabric, struct fabric_node *device,
			struct fabric_packet *packet)
{
	const struct tlp *tlp = &packet->tlp;

	if (tlp->data_size && tlp_family(tlp) != TLP_FAMILY_MESSAGE &&
	    fabric_inject(fabric, device, packet, TLPCRAFT_FAULT_FLIP))
		packet->payload[first_byte(tlp)] ^= 1;
}
