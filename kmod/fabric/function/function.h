/* SPDX-License-Identifier: GPL-2.0-only */
/* What every function does, whatever its model: send, receive, complete, report errors, reset. */
#ifndef FABRIC_FUNCTION_FUNCTION_H
#define FABRIC_FUNCTION_FUNCTION_H

#include "fabric/link/link.h"

#define FAB_NR_PINS	4

/* Offsets in BAR 0 of a model that has interrupts */
#define FAB_MSIX_TABLE	0x800
#define FAB_MSIX_PBA	0xc00

/* send.c */
void fab_seal(struct fab_node *node, struct tlp *tlp);
void fab_send_into(struct fabric *fabric, struct fab_node *node, struct fab_queue *queue,
		   struct fab_packet *packet);
void fab_send(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet);
void fab_send_message(struct fabric *fabric, struct fab_node *node, enum tlp_message_code code,
		      const u8 *data);
struct fab_packet *fab_memory_request(struct fabric *fabric, struct fab_node *node,
				      enum tlp_kind kind, u64 address, u32 bytes, u32 attributes);
void fab_post(struct fabric *fabric, struct fab_node *node, u64 address, const void *data,
	      u32 bytes, u32 attributes);

/* receive.c */
void fab_examine(struct fabric *fabric, struct fab_port *ingress, u8 vc, struct fab_packet *packet);
fab_gate_fn fab_receive_gate;
void fab_blame_malformed(struct fabric *fabric, const struct fab_packet *packet,
			 struct fab_node *node, u64 rules);
void fab_note_claim(const struct fab_packet *packet, struct fab_transaction *transaction);
void fab_receive(struct fabric *fabric, struct fab_actor *actor);
void fab_drop(struct fabric *fabric, struct fab_packet *packet);
void fab_discard(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet,
		 u64 rules);
void fab_delivered(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet);

/* registers.c */
void fab_registers_init(struct fab_node *node);

/* config.c */
void fab_decode(struct fabric *fabric, struct fab_node *node);
u32 fab_config_read(const struct fab_node *node, u32 offset);
void fab_config_write(struct fabric *fabric, struct fab_node *node, u32 offset, u32 value,
		      u32 mask);
u32 fab_ecrc_control(struct fab_node *node);

/* reset.c */
void fab_power_on(struct fabric *fabric);
void fab_reset_function(struct fabric *fabric, struct fab_node *node, bool flr);
void fab_reset_below(struct fabric *fabric, struct fab_node *bridge);

/* error.c. Errors are named by their bit in AER's status registers. */
void fab_error(struct fabric *fabric, struct fab_node *node, u32 error, const struct tlp *tlp,
	       bool advisory);
void fab_correctable(struct fabric *fabric, struct fab_node *node, u32 error);
void fab_root_error(struct fab_node *port, u8 code, u16 source);
void fab_note_status(struct fab_node *node, const struct fab_port *ingress, u16 bits);
void fab_dpc_trigger(struct fabric *fabric, struct fab_node *port, const struct tlp *message);

/* fault.c */
bool fab_fault(struct fabric *fabric, struct fab_node *node, const struct fab_packet *packet,
	       enum tlpcraft_fault fault);
enum tlpcraft_fault fab_completion_fault(struct fabric *fabric, struct fab_node *node,
					 const struct fab_packet *request);
void fab_spoil(struct fabric *fabric, struct fab_node *node, struct fab_packet *cpl,
	       enum tlpcraft_fault fault);
void fab_flip(struct fabric *fabric, struct fab_node *device, struct fab_packet *packet);

/* memory.c */
struct fab_access {
	struct fab_node *node;
	const struct fab_packet *request;
	u8 bar;
	bool from_cpu;
};

void fab_memory_read(struct fabric *fabric, const struct fab_access *access, u64 offset, u8 *data,
		     u32 size);
void fab_memory_store(struct fabric *fabric, const struct fab_access *access);
bool fab_is_registers(const struct fab_node *node, u8 bar);
void fab_cache_flush(struct fabric *fabric);
void fab_atomic(struct fabric *fabric, const struct fab_access *access, u8 *old);

/* completer.c */
void fab_serve(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *request);
void fab_answer_status(struct fabric *fabric, struct fab_node *node, struct fab_packet *request,
		       enum tlp_status status);
void fab_refuse(struct fabric *fabric, struct fab_node *node, struct fab_packet *request,
		enum tlp_status status);

/* requester.c */
struct fab_transaction *fab_transaction_new(struct fabric *fabric, struct fab_node *node,
					    const struct fab_client *client);
void fab_transaction_free(struct fabric *fabric, struct fab_transaction *transaction);
void fab_request(struct fabric *fabric, struct fab_transaction *transaction,
		 struct fab_packet *packet);
void fab_end(struct fabric *fabric, struct fab_transaction *transaction,
	     enum tlpcraft_outcome outcome);
void fab_hand_out_tags(struct fabric *fabric, struct fab_actor *clerk);
void fab_take_completion(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *cpl);
void fab_unexpected(struct fabric *fabric, struct fab_node *node, struct fab_packet *cpl);

/* enable.c */
bool fab_may_send(struct fab_transaction *transaction, const struct tlp *tlp);

/* message.c */
void fab_send_slot_power(struct fabric *fabric, struct fab_node *port);
void fab_take_message(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet);
void fab_broadcast(struct fabric *fabric, struct fab_node *device, struct fab_packet *packet);

/* interrupt.c */
void fab_interrupt(struct fabric *fabric, struct fab_node *node, u32 vector);
void fab_interrupts_update(struct fabric *fabric, struct fab_node *node);
u32 *fab_msix_register(struct fab_node *node, u32 offset, u32 *writable);
void fab_take_intx(struct fabric *fabric, struct fab_node *port, u8 code);
void fab_intx_update(struct fabric *fabric, struct fab_node *device);
void fab_take_msi(struct fabric *fabric, const struct fab_packet *write);

/* Of a non-posted request: whether it is an I/O or config write, answered without data */
static inline bool fab_is_plain_write(const struct tlp *request)
{
	return tlp_has_data(request) &&
	       (tlp_family(request) == TLP_FAMILY_IO || tlp_family(request) == TLP_FAMILY_CONFIG);
}

#endif /* FABRIC_FUNCTION_FUNCTION_H */
