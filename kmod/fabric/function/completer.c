// SPDX-License-Identifier: GPL-2.0-only
/* Completers: what a function does with a memory, I/O or config request that it has claimed. */
#include "fabric/function/function.h"

static struct fab_packet *new_completion(struct fabric *fabric, struct fab_node *node,
					 const struct fab_packet *request, const struct tlp *tlp)
{
	struct fab_transaction *transaction = fab_deref(request->transaction);
	struct fab_packet *cpl = fab_packet_new(fabric, tlp);

	if (transaction)
		fab_packet_join(cpl, transaction, false);
	cpl->of_config = request->of_config;
	cpl->answers_write = fab_is_plain_write(&request->tlp);
	if (fab_reg(node, FAB_DEVCTL2) & PCI_EXP_DEVCTL2_IDO_CMP_EN)
		cpl->tlp.dw[0] |= TLP_IDO;
	return cpl;
}

static void send_completion(struct fabric *fabric, struct fab_node *node, struct fab_packet *cpl,
			    enum tlpcraft_fault fault)
{
	if (unlikely(fault == TLPCRAFT_FAULT_DROP)) {
		fab_packet_free(fabric, cpl);
		return;
	}
	fab_spoil(fabric, node, cpl, fault);
	fab_send(fabric, node, cpl);
}

/* Ends @request without serving it. A posted one has nobody to tell. */
void fab_answer_status(struct fabric *fabric, struct fab_node *node, struct fab_packet *request,
		       enum tlp_status status)
{
	struct tlp cpl;

	if (request->class != TLP_NON_POSTED) {
		fab_drop(fabric, request);
		return;
	}
	tlp_init_completion(&cpl, &request->tlp, node->id, status);
	send_completion(fabric, node, new_completion(fabric, node, request, &cpl),
			TLPCRAFT_FAULT_NONE);
	fab_packet_free(fabric, request);
}

/* The same for UR and CA, which are errors of the function that says so. */
void fab_refuse(struct fabric *fabric, struct fab_node *node, struct fab_packet *request,
		enum tlp_status status)
{
	if (status == TLP_CA)
		fab_note_status(node, NULL, PCI_STATUS_SIG_TARGET_ABORT);
	fab_error(fabric, node, status == TLP_CA ? PCI_ERR_UNC_COMP_ABORT : PCI_ERR_UNC_UNSUP,
		  &request->tlp, request->class == TLP_NON_POSTED);
	fab_answer_status(fabric, node, request, status);
}

static void keep_enabled(u8 *dw, u8 enables)
{
	put_unaligned_le32(get_unaligned_le32(dw) & fab_byte_mask(enables), dw);
}

/* How many bytes the next completion carries. Requesters have to accept any of these. */
static u32 next_part(struct fabric *fabric, const struct fab_node *node,
		     const struct tlp_split *split, u32 mps)
{
	u32 rcb = fab_is_root(node) ? fab_setting(node, RCB) : TLP_ENDPOINT_RCB;
	u32 most = tlp_split_largest(split, mps, rcb), least;

	if (likely(fab_setting(node, SPLIT) == FAB_SPLIT_LARGEST))
		return most;
	least = tlp_split_smallest(split, rcb);
	if (fab_setting(node, SPLIT) == FAB_SPLIT_RCB)
		return least;
	return min_t(u32, most,
		     least + fab_random(fabric) % (DIV_ROUND_UP(most - least, rcb) + 1) * rcb);
}

static void answer_read(struct fabric *fabric, const struct fab_access *access, u32 mps)
{
	const struct fab_packet *request = access->request;
	struct fab_node *node = access->node;
	enum tlpcraft_fault fault = fab_completion_fault(fabric, node, request);
	u64 offset = request->route.offset;
	u32 last_dw = tlp_length(&request->tlp) - 1;
	struct tlp_split split;
	struct tlp part;

	tlp_init_completion(&part, &request->tlp, node->id, TLP_SC);
	tlp_split_init(&split, &request->tlp);
	do {
		struct fab_packet *cpl;

		tlp_split_take(&split, next_part(fabric, node, &split, mps), &part);
		cpl = new_completion(fabric, node, request, &part);
		fab_memory_read(fabric, access, offset, cpl->payload, part.data_size);
		if (offset == request->route.offset)
			keep_enabled(cpl->payload, tlp_enables(&request->tlp, 0));
		if (!split.remaining && last_dw)
			keep_enabled(cpl->payload + part.data_size - 4,
				     tlp_enables(&request->tlp, last_dw));
		offset += part.data_size;
		send_completion(fabric, node, cpl, fault);
	} while (split.remaining);
}

/* Config, I/O and atomic requests have one completion. */
static void answer_once(struct fabric *fabric, const struct fab_access *access)
{
	const struct fab_packet *request = access->request;
	const struct tlp *tlp = &request->tlp;
	struct fab_node *node = access->node;
	enum tlpcraft_fault fault = fab_completion_fault(fabric, node, request);
	u8 data[16];
	struct tlp cpl;

	/* A function learns its own bus and device number from a type 0 write. */
	if (request->of_config && tlp_has_data(tlp) && !fab_is_root(fab_device(node)))
		node->id = (tlp_target(tlp) & ~7) | node->devfn % 8;

	if (tlp_family(tlp) == TLP_FAMILY_ATOMIC)
		fab_atomic(fabric, access, data);
	else if (tlp->kind == TLP_IOWR)
		fab_memory_store(fabric, access);
	else if (tlp->kind == TLP_IORD)
		fab_memory_read(fabric, access, request->route.offset, data, 4);
	else if (tlp_has_data(tlp))
		fab_config_write(fabric, node, tlp_register(tlp), get_unaligned_le32(tlp->data),
				 fab_byte_mask(tlp_enables(tlp, 0)));
	else
		put_unaligned_le32(fab_config_read(node, tlp_register(tlp)), data);
	if (!tlp_has_data(tlp))
		keep_enabled(data, tlp_enables(tlp, 0));

	tlp_init_completion(&cpl, tlp, node->id, TLP_SC);
	cpl.data = data;
	send_completion(fabric, node, new_completion(fabric, node, request, &cpl), fault);
}

static enum tlp_status decline(struct fabric *fabric, struct fab_packet *request,
			       enum tlp_status status, enum tlpcraft_fabric_reason reason, u64 arg)
{
	fab_blame(fabric, request, request->route.node, reason, arg, 0);
	return status;
}

static enum tlp_status check_faults(struct fabric *fabric, struct fab_packet *request)
{
	struct fab_node *node = request->route.node;
	enum tlpcraft_fault fault = fab_setting(node, FAULT);

	if (likely(!fault) || fault > TLPCRAFT_FAULT_CRS ||
	    !fab_fault(fabric, node, request, fault))
		return TLP_SC;
	if (fault == TLPCRAFT_FAULT_CRS)
		return TLP_CRS;
	return decline(fabric, request, fault == TLPCRAFT_FAULT_UR ? TLP_UR : TLP_CA,
		       TLPCRAFT_REASON_FABRIC_FAULT, fault);
}

/* UR is for what a function does not support, CA for what it could but will not do. */
static enum tlp_status check_memory(struct fabric *fabric, struct fab_packet *request)
{
	const struct fab_route *route = &request->route;
	const struct fab_node *node = route->node;
	const struct tlp *tlp = &request->tlp;
	bool atomic = tlp_family(tlp) == TLP_FAMILY_ATOMIC;
	u32 size = atomic ? tlp_operand_size(tlp) : 4 * tlp_length(tlp);

	if (route->offset + size > node->bar[route->bar].size)
		return decline(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_PAST_BAR,
			       route->bar);
	if (tlp->kind == TLP_MRDLK && !fab_setting(node, LEGACY))
		return decline(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_NOT_LEGACY, 0);
	if (tlp->kind == TLP_DMWR)
		return decline(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_NO_DMWR, 0);
	if (FIELD_GET(TLP_AT, tlp->dw[0]) % 2)
		return decline(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_NO_ATS, 0);
	if (atomic && 8 * size > fab_setting(node, ATOMICS))
		return decline(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_ATOMIC_SIZE,
			       8 * size);
	if (atomic && fab_is_registers(node, route->bar))
		return decline(fabric, request, TLP_CA, TLPCRAFT_REASON_FABRIC_ATOMIC_REGISTER, 0);
	return TLP_SC;
}

static void carry_out(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *request)
{
	struct fab_node *node = request->route.node;
	const struct fab_access access = {
		.node = node,
		.request = request,
		.bar = request->route.bar,
		.from_cpu = fab_is_outbox(ingress),
	};

	fab_delivered(fabric, node, request);
	/* A root answers within the Max_Payload_Size of the port that asked. */
	if (tlp_is_memory_read(&request->tlp))
		answer_read(fabric, &access, (fab_is_root(node) ? ingress->node : node)->is.mps);
	else if (request->class == TLP_NON_POSTED)
		answer_once(fabric, &access);
	else if (access.bar == TLPCRAFT_NO_BAR)
		fab_take_msi(fabric, request);
	else
		fab_memory_store(fabric, &access);
	fab_packet_free(fabric, request);
}

void fab_serve(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *request)
{
	struct fab_node *node = request->route.node;
	enum tlp_status status = TLP_SC;

	if (request->of_config && node->crs_left) {
		node->crs_left--;
		status = TLP_CRS;
	} else if (request->route.bar != TLPCRAFT_NO_BAR) {
		status = check_memory(fabric, request);
	}
	status = status ?: check_faults(fabric, request);

	if (status == TLP_CRS) {
		fab_answer_status(fabric, node, request, status);
	} else if (status != TLP_SC) {
		fab_refuse(fabric, node, request, status);
	} else if (tlp_flag(&request->tlp, TLP_EP) && tlp_has_data(&request->tlp)) {
		/* A poisoned payload must not reach a register. Here it reaches no memory either. */
		fab_blame(fabric, request, node, TLPCRAFT_REASON_FABRIC_POISONED_WRITE, 0, 0);
		fab_note_status(node, ingress, PCI_STATUS_DETECTED_PARITY);
		fab_error(fabric, node, PCI_ERR_UNC_POISON_TLP, &request->tlp,
			  request->class == TLP_NON_POSTED);
		fab_answer_status(fabric, node, request, TLP_UR);
	} else {
		carry_out(fabric, ingress, request);
	}
}
