// SPDX-License-Identifier: GPL-2.0-only
/* Completers: what a function does with a memory, I/O or config request that it has claimed. */
#include "fabric/function/function.h"

/* It is well formed, unless fabric_corrupt() changes it. */
static inline struct fabric_packet *new_completion(struct fabric *fabric, struct fabric_node *node,
						   const struct fabric_packet *request,
						   const struct tlp *tlp)
{
	struct fabric_transaction *transaction = fabric_deref(request->transaction);
	struct fabric_packet *cpl = fabric_packet_new(fabric, tlp);

	if (transaction)
		fabric_packet_join(cpl, transaction, false);
	cpl->of_config = request->of_config;
	cpl->completes_write = fabric_is_plain_write(&request->tlp);
	if (fabric_reg(node, FABRIC_DEVCTL2) & PCI_EXP_DEVCTL2_IDO_CMP_EN)
		cpl->tlp.dw[0] |= TLP_IDO;
	return cpl;
}

static void send_completion(struct fabric *fabric, struct fabric_node *node,
			    struct fabric_packet *cpl, enum tlpcraft_fault fault)
{
	if (unlikely(fault == TLPCRAFT_FAULT_DROP)) {
		fabric_packet_free(fabric, cpl);
		return;
	}
	if (unlikely(fault))
		fabric_corrupt(fabric, node, cpl, fault);
	fabric_send(fabric, node, cpl);
}

/* Ends @request without executing it. A posted request gets no completion. */
void fabric_complete_with(struct fabric *fabric, struct fabric_node *node,
			  struct fabric_packet *request, enum tlp_status status)
{
	struct tlp cpl;

	if (request->class != TLP_NON_POSTED) {
		fabric_drop(fabric, request);
		return;
	}
	tlp_init_completion(&cpl, &request->tlp, node->id, status);
	send_completion(fabric, node, new_completion(fabric, node, request, &cpl),
			TLPCRAFT_FAULT_NONE);
	fabric_packet_free(fabric, request);
}

/* The same for UR and CA, which the completer also logs as errors. */
void fabric_refuse(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *request,
		   enum tlp_status status)
{
	if (status == TLP_CA)
		fabric_set_status(node, NULL, PCI_STATUS_SIG_TARGET_ABORT);
	fabric_raise_error(fabric, node,
			   status == TLP_CA ? PCI_ERR_UNC_COMP_ABORT : PCI_ERR_UNC_UNSUP,
			   &request->tlp, request->class == TLP_NON_POSTED);
	fabric_complete_with(fabric, node, request, status);
}

static enum tlpcraft_fault fault_for(struct fabric *fabric, const struct fabric_packet *request)
{
	if (likely(!fabric_setting(request->route.node, FAULT)))
		return TLPCRAFT_FAULT_NONE;
	return fabric_completion_fault(fabric, request->route.node, request);
}

static void keep_enabled(u8 *dw, u8 enables)
{
	put_unaligned_le32(get_unaligned_le32(dw) & fabric_byte_mask(enables), dw);
}

/* The payload size of the next completion. A requester must accept any of these splits. */
static u32 next_part(struct fabric *fabric, const struct fabric_node *node,
		     const struct tlp_split *split, u32 mps)
{
	u32 rcb = fabric_is_root(node) ? fabric_setting(node, RCB) : TLP_ENDPOINT_RCB;
	u32 most = tlp_split_largest(split, mps, rcb), least;

	if (likely(fabric_setting(node, SPLIT) == FABRIC_SPLIT_LARGEST))
		return most;
	least = tlp_split_smallest(split, rcb);
	if (fabric_setting(node, SPLIT) == FABRIC_SPLIT_RCB)
		return least;
	return min_t(u32, most,
		     least + fabric_random(fabric) % (DIV_ROUND_UP(most - least, rcb) + 1) * rcb);
}

static void complete_read(struct fabric *fabric, const struct fabric_packet *request, u32 mps)
{
	struct fabric_node *node = request->route.node;
	enum tlpcraft_fault fault = fault_for(fabric, request);
	u64 offset = request->route.offset;
	u32 last_dw = tlp_length(&request->tlp) - 1;
	struct tlp_split split;
	struct tlp part;

	tlp_init_completion(&part, &request->tlp, node->id, TLP_SC);
	/* The answer in one piece has as much of the address as splitting needs. */
	split = (struct tlp_split){ tlp_lower_address(&part), tlp_byte_count(&part) };
	do {
		struct fabric_packet *cpl;

		tlp_split_take(&split, next_part(fabric, node, &split, mps), &part);
		cpl = new_completion(fabric, node, request, &part);
		fabric_memory_read(fabric, request, offset, cpl->payload, part.data_size);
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
static void complete_single(struct fabric *fabric, const struct fabric_packet *request)
{
	const struct tlp *tlp = &request->tlp;
	struct fabric_node *node = request->route.node;
	enum tlpcraft_fault fault = fault_for(fabric, request);
	u8 data[16];
	struct tlp cpl;

	/* A function captures its bus and device number from a type 0 write. */
	if (request->of_config && tlp_has_data(tlp) && !fabric_is_root(fabric_device(node)))
		node->id = (tlp_target(tlp) & ~7) | node->devfn % 8;

	if (tlp_is_atomic(tlp))
		fabric_atomic(fabric, request, data);
	else if (tlp->kind == TLP_IOWR)
		fabric_memory_store(fabric, request);
	else if (tlp->kind == TLP_IORD)
		fabric_memory_read(fabric, request, request->route.offset, data, 4);
	else if (tlp_has_data(tlp))
		fabric_config_write(fabric, node, tlp_register(tlp), get_unaligned_le32(tlp->data),
				    fabric_byte_mask(tlp_enables(tlp, 0)));
	else
		put_unaligned_le32(fabric_config_read(node, tlp_register(tlp)), data);
	if (!tlp_has_data(tlp))
		keep_enabled(data, tlp_enables(tlp, 0));

	tlp_init_completion(&cpl, tlp, node->id, TLP_SC);
	cpl.data = data;
	send_completion(fabric, node, new_completion(fabric, node, request, &cpl), fault);
}

static enum tlp_status fail(struct fabric *fabric, struct fabric_packet *request,
			    enum tlp_status status, enum tlpcraft_fabric_reason reason, u64 arg)
{
	fabric_rejected(fabric, request, request->route.node, reason, arg, 0);
	return status;
}

static enum tlp_status check_faults(struct fabric *fabric, struct fabric_packet *request)
{
	struct fabric_node *node = request->route.node;
	enum tlpcraft_fault fault = fabric_setting(node, FAULT);

	if (likely(!fault) || fault > TLPCRAFT_FAULT_CRS ||
	    !fabric_inject(fabric, node, request, fault))
		return TLP_SC;
	if (fault == TLPCRAFT_FAULT_CRS)
		return TLP_CRS;
	return fail(fabric, request, fault == TLPCRAFT_FAULT_UR ? TLP_UR : TLP_CA,
		    TLPCRAFT_REASON_FABRIC_FAULT, fault);
}

/* UR is for what a function does not support. CA is for what breaks its programming model. */
static enum tlp_status check_memory(struct fabric *fabric, struct fabric_packet *request)
{
	const struct fabric_route *route = &request->route;
	const struct fabric_node *node = route->node;
	const struct tlp *tlp = &request->tlp;
	bool atomic = tlp_is_atomic(tlp);
	u32 size = atomic ? tlp_operand_size(tlp) : 4 * tlp_length(tlp);

	if (route->offset + size > fabric_memory_of(fabric, request)->size)
		return fail(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_PAST_BAR,
			    route->bar);
	if (tlp->kind == TLP_MRDLK && !fabric_setting(node, LEGACY))
		return fail(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_NOT_LEGACY, 0);
	if (tlp->kind == TLP_DMWR)
		return fail(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_NO_DMWR, 0);
	if (FIELD_GET(TLP_AT, tlp->dw[0]) % 2)
		return fail(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_NO_ATS, 0);
	if (atomic && 8 * size > fabric_setting(node, ATOMICS))
		return fail(fabric, request, TLP_UR, TLPCRAFT_REASON_FABRIC_ATOMIC_SIZE,
			    8 * size);
	if (atomic && fabric_is_registers(node, route->bar))
		return fail(fabric, request, TLP_CA, TLPCRAFT_REASON_FABRIC_ATOMIC_REGISTER, 0);
	return TLP_SC;
}

static void execute(struct fabric *fabric, struct fabric_port *ingress,
		    struct fabric_packet *request)
{
	struct fabric_node *node = request->route.node;

	fabric_delivered(fabric, node, request);
	/* The root complex uses the Max_Payload_Size of the port that the request came from. */
	if (tlp_is_memory_read(&request->tlp))
		complete_read(fabric, request,
			      (fabric_is_root(node) ? ingress->node : node)->cfg.mps);
	else if (request->class == TLP_NON_POSTED)
		complete_single(fabric, request);
	else if (request->route.bar == TLPCRAFT_NO_BAR)
		fabric_receive_msi(fabric, request);
	else
		fabric_memory_store(fabric, request);
	fabric_packet_free(fabric, request);
}

void fabric_receive_request(struct fabric *fabric, struct fabric_port *ingress,
			    struct fabric_packet *request)
{
	struct fabric_node *node = request->route.node;
	enum tlp_status status = TLP_SC;

	if (request->of_config && node->crs_left) {
		node->crs_left--;
		status = TLP_CRS;
	} else if (request->route.bar != TLPCRAFT_NO_BAR) {
		status = check_memory(fabric, request);
	}
	status = status ?: check_faults(fabric, request);

	if (status == TLP_CRS) {
		fabric_complete_with(fabric, node, request, status);
	} else if (status != TLP_SC) {
		fabric_refuse(fabric, node, request, status);
	} else if (tlp_flag(&request->tlp, TLP_EP) && tlp_has_data(&request->tlp)) {
		/* Poisoned data must not reach a register. Here it reaches no memory either. */
		fabric_rejected(fabric, request, node, TLPCRAFT_REASON_FABRIC_POISONED_WRITE, 0, 0);
		fabric_set_status(node, ingress, PCI_STATUS_DETECTED_PARITY);
		fabric_raise_error(fabric, node, PCI_ERR_UNC_POISON_TLP, &request->tlp,
				   request->class == TLP_NON_POSTED);
		fabric_complete_with(fabric, node, request, TLP_UR);
	} else {
		execute(fabric, ingress, request);
	}
}
