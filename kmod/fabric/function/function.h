/* SPDX-License-Identifier: GPL-2.0-only */
/* What every function does, whatever its model: send, receive, complete, report errors, reset. */
#ifndef FABRIC_FUNCTION_FUNCTION_H
#define FABRIC_FUNCTION_FUNCTION_H

#include "fabric/link/credit.h"

#define FABRIC_NR_PINS	4

/* Offsets in BAR 0 of a model that has interrupts */
#define FABRIC_MSIX_TABLE	0x800
#define FABRIC_MSIX_PBA		0xc00

/* send.c */
void fabric_add_ecrc(struct fabric_node *node, struct tlp *tlp);
void fabric_send_into(struct fabric *fabric, struct fabric_node *node, struct fabric_queue *queue,
		      struct fabric_packet *packet);
void fabric_send(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *packet);
void fabric_send_message(struct fabric *fabric, struct fabric_node *node,
			 enum tlp_message_code code, const u8 *data);
struct fabric_packet *fabric_memory_request(struct fabric *fabric, struct fabric_node *node,
					    enum tlp_kind kind, u64 address, u32 bytes,
					    u32 attributes);
void fabric_send_write(struct fabric *fabric, struct fabric_node *node, u64 address,
		       const void *data, u32 bytes, u32 attributes);

/* receive.c */
void fabric_check_and_route(struct fabric *fabric, struct fabric_port *ingress, u8 vc,
			    struct fabric_packet *packet);
fabric_gate_fn fabric_receive_gate;
void fabric_explain_malformed(struct fabric *fabric, const struct fabric_packet *packet,
			      struct fabric_node *node, u64 rules);
void fabric_record_claim(const struct fabric_packet *packet,
			 struct fabric_transaction *transaction);
void fabric_receive(struct fabric *fabric, struct fabric_actor *actor);
void fabric_drop(struct fabric *fabric, struct fabric_packet *packet);
void fabric_discard(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *packet,
		    u64 rules);

/* registers.c */
void fabric_registers_init(struct fabric_node *node);

/* config.c */
void fabric_decode(struct fabric *fabric, struct fabric_node *node);
u32 fabric_config_read(const struct fabric_node *node, u32 offset);
void fabric_config_write(struct fabric *fabric, struct fabric_node *node, u32 offset, u32 value,
			 u32 mask);
u32 fabric_ecrc_control(struct fabric_node *node);

/* reset.c */
void fabric_power_on(struct fabric *fabric);
void fabric_reset_function(struct fabric *fabric, struct fabric_node *node, bool flr);
void fabric_reset_below(struct fabric *fabric, struct fabric_node *bridge);

/* error.c. Errors are named by their bit in AER's status registers. */
void fabric_raise_error(struct fabric *fabric, struct fabric_node *node, u32 error,
			const struct tlp *tlp, bool advisory);
void fabric_raise_correctable(struct fabric *fabric, struct fabric_node *node, u32 error);
void fabric_root_error(struct fabric_node *port, u8 code, u16 source);
void fabric_set_status(struct fabric_node *node, const struct fabric_port *ingress, u16 bits);
void fabric_dpc_trigger(struct fabric *fabric, struct fabric_node *port, const struct tlp *message);

/* fault.c */
bool fabric_inject(struct fabric *fabric, struct fabric_node *node,
		   const struct fabric_packet *packet, enum tlpcraft_fault fault);
enum tlpcraft_fault fabric_completion_fault(struct fabric *fabric, struct fabric_node *node,
					    const struct fabric_packet *request);
void fabric_corrupt(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *cpl,
		    enum tlpcraft_fault fault);
void fabric_inject_flip(struct fabric *fabric, struct fabric_node *device,
			struct fabric_packet *packet);

/* memory.c */
const struct fabric_bar *fabric_memory_of(struct fabric *fabric,
					  const struct fabric_packet *request);
void fabric_memory_read(struct fabric *fabric, const struct fabric_packet *request, u64 offset,
			u8 *data, u32 size);
void fabric_memory_store(struct fabric *fabric, const struct fabric_packet *request);
bool fabric_is_registers(const struct fabric_node *node, u8 bar);
void fabric_cache_flush(struct fabric *fabric);
void fabric_atomic(struct fabric *fabric, const struct fabric_packet *request, u8 *old);

/* completer.c */
void fabric_receive_request(struct fabric *fabric, struct fabric_port *ingress,
			    struct fabric_packet *request);
void fabric_complete_with(struct fabric *fabric, struct fabric_node *node,
			  struct fabric_packet *request, enum tlp_status status);
void fabric_refuse(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *request,
		   enum tlp_status status);

/* requester.c */
struct fabric_transaction *fabric_transaction_new(struct fabric *fabric, struct fabric_node *node,
						  const struct fabric_client *client);
void fabric_transaction_free(struct fabric *fabric, struct fabric_transaction *transaction);
void fabric_send_request(struct fabric *fabric, struct fabric_transaction *transaction,
			 struct fabric_packet *packet);
void fabric_end(struct fabric *fabric, struct fabric_transaction *transaction,
		enum tlpcraft_outcome outcome);
void fabric_allocate_tags(struct fabric *fabric, struct fabric_actor *allocator);
void fabric_receive_completion(struct fabric *fabric, struct fabric_port *ingress,
			       struct fabric_packet *cpl);
void fabric_unexpected(struct fabric *fabric, struct fabric_node *node, struct fabric_packet *cpl);

/* enable.c */
bool fabric_may_send(struct fabric_transaction *transaction, const struct tlp *tlp);

/* message.c */
void fabric_send_slot_power(struct fabric *fabric, struct fabric_node *port);
void fabric_receive_message(struct fabric *fabric, struct fabric_node *node,
			    struct fabric_packet *packet);
void fabric_broadcast(struct fabric *fabric, struct fabric_node *device,
		      struct fabric_packet *packet);

/* interrupt.c */
void fabric_interrupt(struct fabric *fabric, struct fabric_node *node, u32 vector);
void fabric_interrupts_update(struct fabric *fabric, struct fabric_node *node);
u32 *fabric_msix_register(struct fabric_node *node, u32 offset, u32 *writable);
void fabric_receive_intx(struct fabric *fabric, struct fabric_node *port, u8 code);
void fabric_intx_update(struct fabric *fabric, struct fabric_node *device);
void fabric_count_intx(struct fabric *fabric);
void fabric_receive_msi(struct fabric *fabric, const struct fabric_packet *write);

/* Reports that @node has accepted @packet. This ends a posted request. */
static inline void fabric_delivered(struct fabric *fabric, struct fabric_node *node,
				    struct fabric_packet *packet)
{
	fabric_trace(fabric, DELIVERED, .detail = packet->route.bar, .from = node, .packet = packet,
		     .arg = { packet->route.offset, fabric->moves,
			      packet->route.action == FABRIC_BROADCAST });
	if (packet->class != TLP_NON_POSTED && packet->is_request &&
	    fabric_deref(packet->transaction))
		fabric_end(fabric, packet->transaction.transaction, TLPCRAFT_POSTED);
}

/* Whether a non-posted request is an I/O or config write, whose completion has no data */
static inline bool fabric_is_plain_write(const struct tlp *request)
{
	return tlp_has_data(request) &&
	       (tlp_family(request) == TLP_FAMILY_IO || tlp_family(request) == TLP_FAMILY_CONFIG);
}

#endif /* FABRIC_FUNCTION_FUNCTION_H */
