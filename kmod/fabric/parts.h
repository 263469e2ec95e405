/* SPDX-License-Identifier: GPL-2.0-only */
/* What the parts of the model offer each other, from the bottom up. */
#ifndef FABRIC_PARTS_H
#define FABRIC_PARTS_H

#include "fabric/core/node.h"

/* schedule.c */
enum fab_ending { FAB_DONE, FAB_STUCK, FAB_ENDLESS, FAB_INTERRUPTED };

#define FAB_STEP_BUDGET	1024000

typedef bool fab_goal_fn(struct fabric *fabric, const void *context);

void fab_wake(struct fabric *fabric, struct fab_actor *actor, u64 due);
void fab_sleep(struct fabric *fabric, struct fab_actor *actor);
void fab_wake_all(struct fabric *fabric);
enum fab_ending fab_run(struct fabric *fabric, fab_goal_fn *goal, const void *context);
void fab_settle(struct fabric *fabric);
u64 fab_next_due(const struct fabric *fabric);
bool fab_idle(const struct fabric *fabric);
void fab_seed(struct fabric *fabric);
u32 fab_random(struct fabric *fabric);

/* trace.c */
struct fab_event {
	enum tlpcraft_event_type type;
	u16 detail;
	const struct fab_node *from;
	const struct fab_node *to;	/* left out: @from */
	const struct fab_packet *packet;
	const struct tlp *tlp;		/* where there is no @packet */
	u64 arg[3];
};

void fab_report(struct fabric *fabric, const struct fab_event *event);

static inline bool fab_traces(const struct fabric *fabric, enum tlpcraft_event_type type)
{
	return unlikely(fabric->events & BIT(type));
}

/* The members of the event are not evaluated unless someone is listening. */
#define fab_trace(of, name, ...) do {						\
	struct fabric *__fabric = (of);						\
											\
	if (fab_traces(__fabric, TLPCRAFT_EVENT_##name))				\
		fab_report(__fabric, &(struct fab_event){				\
			   .type = TLPCRAFT_EVENT_##name, __VA_ARGS__ });		\
} while (0)

/* packet.c */
enum fab_demand { FAB_TO_ANSWER = 1, FAB_TO_ASK = 2 };

int fab_stock_init(struct fab_stock *stock, u32 size, u32 count);
void *fab_stock_take(struct fab_stock *stock);
void fab_stock_return(struct fab_stock *stock, void *object);
bool fab_can_afford(const struct fabric *fabric, enum fab_demand demand);
struct fab_packet *fab_packet_new(struct fabric *fabric, const struct tlp *tlp);
void fab_packet_join(struct fab_packet *packet, struct fab_transaction *transaction);
void fab_packet_free(struct fabric *fabric, struct fab_packet *packet);
void fab_seal(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet);
void fab_send(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet);
void fab_send_on_link(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet);
struct fab_queue *fab_send_queue(const struct fab_node *node, u8 tc);

/* queue.c */
void fab_queue_init(struct fab_queue *queue, struct fab_port *port, u8 vc, fab_gate_fn *gate,
		    struct fab_actor *mover);
void fab_enqueue(struct fabric *fabric, struct fab_queue *queue, struct fab_packet *packet,
		 u64 due);
void fab_withdraw(struct fabric *fabric, struct fab_packet *packet);
struct fab_packet *fab_queue_head(struct fab_queue *queue, enum tlp_class class);
struct fab_packet *fab_queue_take(struct fabric *fabric, struct fab_queue *queue);
bool fab_may_leave(struct fabric *fabric, struct fab_packet *packet, struct fab_wait *wait);
bool fab_has_room(struct fab_queue *queue, enum tlp_class class, struct fab_wait *wait);
void fab_wait_for_room(struct fab_waiter *waiter, const struct fab_wait *wait);

/* credit.c */
void fab_credits_init(struct fab_port *receiver);
void fab_credits_announce(struct fabric *fabric, struct fab_port *receiver);
fab_gate_fn fab_credit_gate;
void fab_credits_spend(struct fabric *fabric, struct fab_port *sender, u8 vc,
		       const struct fab_packet *packet);
void fab_credits_return(struct fabric *fabric, struct fab_port *receiver, u8 vc,
			const struct fab_packet *packet);
u32 fab_credits_available(const struct fab_credits *credits, enum fab_pool pool);

/* link.c */
void fab_transmit(struct fabric *fabric, struct fab_actor *actor);
void fab_narrow(struct fab_node *port);
void fab_train(struct fab_node *port);

/* datalink.c */
u32 fab_replay(struct fabric *fabric, struct fab_port *port, const struct fab_packet *packet);
void fab_acknowledge(struct fabric *fabric, struct fab_port *port, const struct fab_packet *packet);

/* vc.c */
void fab_map_tcs(struct fab_port *port);
struct fab_packet *fab_arbitrate(struct fabric *fabric, struct fab_port *port);

/* route.c */
void fab_route(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *packet);
void fab_take_hop(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *packet);
const struct fab_range *fab_window_for(const struct fab_node *bridge, const struct tlp *tlp);
bool fab_bus_below(const struct fab_node *bridge, u8 bus);
void fab_set_config_type(struct tlp *tlp, bool type1);
int fab_bar_for(const struct fab_node *node, const struct tlp *tlp);

/* diagnose.c */
void fab_blame(struct fabric *fabric, const struct fab_packet *packet, struct fab_node *node,
	       enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1);
void fab_blame_route(struct fabric *fabric, const struct fab_packet *packet);
enum tlpcraft_fabric_reason fab_why_down(const struct fab_node *bridge);
void fab_set_cause(struct fab_transaction *transaction, const struct fab_node *node,
		   enum tlpcraft_fabric_reason reason, u64 arg0, u64 arg1);
bool fab_numbered(const struct fab_node *node);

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

/* lock.c */
void fab_lock(struct fab_port *ingress, struct fab_port *egress, const struct tlp *tlp);
bool fab_lock_holds(const struct fab_port *ingress, const struct fab_packet *packet);
void fab_unlock(struct fabric *fabric, struct fab_node *device);

/* registers.c */
void fab_registers_init(struct fab_node *node);
void fab_show_link(struct fab_node *node);

/* config.c. A register is named by its offset, and lies within one DW. */
static inline u32 fab_reg(const struct fab_node *node, u32 offset)
{
	return node->config[offset / 4].value >> offset % 4 * 8;
}

void fab_reg_update(struct fab_node *node, u32 offset, u32 mask, u32 value);
void fab_reg_set(struct fab_node *node, u32 offset, u32 bits);
void fab_decode(struct fabric *fabric, struct fab_node *node);
u32 fab_config_read(const struct fab_node *node, u32 offset);
void fab_config_write(struct fabric *fabric, struct fab_node *node, u32 offset, u32 value,
		      u32 mask);
u32 fab_ecrc_control(const struct fabric *fabric, struct fab_node *node);

/* reset.c */
void fab_start_counting(struct fabric *fabric);
void fab_power_on(struct fabric *fabric);
void fab_reset_function(struct fabric *fabric, struct fab_node *node);
void fab_flr(struct fabric *fabric, struct fab_node *node);
void fab_reset_below(struct fabric *fabric, struct fab_node *bridge);

/* error.c. Errors are named by their bit in AER's status registers. */
void fab_error(struct fabric *fabric, struct fab_node *node, u32 error, const struct tlp *tlp,
	       bool advisory);
void fab_correctable(struct fabric *fabric, struct fab_node *node, u32 error);
void fab_root_error(struct fab_node *port, u8 code, u16 source);
void fab_note_status(struct fab_node *node, const struct fab_port *ingress, u16 bits);

/* dpc.c. In a function without the capability its registers are zero. */
static inline bool fab_dpc_triggered(const struct fab_node *port)
{
	return fab_reg(port, FAB_DPC + PCI_EXP_DPC_STATUS) & PCI_EXP_DPC_STATUS_TRIGGER;
}

bool fab_dpc_stops(const struct fab_node *port, u8 code);
void fab_dpc_take_message(struct fabric *fabric, struct fab_node *port, const struct tlp *message);
bool fab_dpc_take_error(struct fabric *fabric, struct fab_node *node);
enum tlp_status fab_dpc_status(const struct fab_node *port);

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
void fab_memory_write(struct fabric *fabric, const struct fab_access *access, u64 offset,
		      const u8 *data, u32 size);
void fab_memory_store(struct fabric *fabric, const struct fab_access *access);
bool fab_is_registers(const struct fab_node *node, u8 bar);
void fab_cache_flush(struct fabric *fabric);

/* atomic.c */
void fab_atomic(struct fabric *fabric, const struct fab_access *access, u8 *old);

/* completer.c */
void fab_serve(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *request);
void fab_answer_status(struct fabric *fabric, struct fab_node *node, struct fab_packet *request,
		       enum tlp_status status);
void fab_refuse(struct fabric *fabric, struct fab_node *node, struct fab_packet *request,
		enum tlp_status status);

/* tag.c */
struct fab_transaction *fab_find_transaction(const struct fabric *fabric, u16 requester, u16 tag);
u32 fab_tag_pool_size(const struct fab_node *node);
int fab_free_tag(const struct fabric *fabric, const struct fab_node *node, u16 requester);
void fab_tag_take(struct fabric *fabric, struct fab_transaction *transaction);
void fab_tag_release(struct fabric *fabric, struct fab_transaction *transaction);

/* requester.c */
struct fab_transaction *fab_transaction_new(struct fabric *fabric, struct fab_node *node,
					    const struct fab_client *client);
void fab_transaction_free(struct fabric *fabric, struct fab_transaction *transaction);
void fab_request(struct fabric *fabric, struct fab_transaction *transaction,
		 struct fab_packet *packet);
void fab_end(struct fabric *fabric, struct fab_transaction *transaction,
	     enum tlpcraft_outcome outcome);
void fab_hand_out_tags(struct fabric *fabric, struct fab_actor *clerk);
void fab_start_timer(struct fabric *fabric, struct fab_transaction *transaction);
void fab_take_completion(struct fabric *fabric, struct fab_port *ingress, struct fab_packet *cpl);
void fab_unexpected(struct fabric *fabric, struct fab_node *node, struct fab_packet *cpl);

/* enable.c */
bool fab_may_send(struct fab_transaction *transaction, const struct tlp *tlp);

/* message.c */
void fab_send_message(struct fabric *fabric, struct fab_node *node, enum tlp_message_code code);
void fab_send_slot_power(struct fabric *fabric, struct fab_node *port);
void fab_take_message(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet);
void fab_broadcast(struct fabric *fabric, struct fab_node *device, struct fab_packet *packet);

/* interrupt.c */
void fab_interrupt(struct fabric *fabric, struct fab_node *node, u32 vector);
void fab_interrupts_update(struct fabric *fabric, struct fab_node *node);
void fab_take_intx(struct fabric *fabric, struct fab_node *port, u8 code);
void fab_intx_update(struct fabric *fabric, struct fab_node *device);
void fab_take_msi(struct fabric *fabric, const struct fab_packet *write);

/* dma.c */
void fab_dma_init(struct fab_dma *dma, struct fab_node *node);
void fab_dma_reset(struct fabric *fabric, struct fab_dma *dma);
void fab_dma_abort(struct fabric *fabric, struct fab_dma *dma);
void fab_dma_post(struct fabric *fabric, struct fab_node *node, u64 address, u32 value,
		  u32 attributes);
u32 fab_dma_read(struct fab_dma *dma, u32 offset);
void fab_dma_write(struct fabric *fabric, struct fab_dma *dma, u32 offset, u32 value, u32 mask);

/* stall.c */
void fab_explain_stall(struct fabric *fabric, struct fab_transaction *transaction, bool aloud);
void fab_purge(struct fabric *fabric);

/* enumerate.c */
void fab_enumerate(struct fabric *fabric);
void fab_reconfigure(struct fabric *fabric, const struct fab_node *changed, enum fabric_key key);

/* submit.c */
int fab_submit(struct fabric *fabric, const struct tlpcraft_batch *batch);

/* advance.c */
int fab_keep_records(struct fabric *fabric);
void fab_advance(struct fabric *fabric, u64 ns);
int fab_deliver_kept(struct fabric *fabric);

/* report.c */
void fab_describe(const struct fab_node *node, struct tlpcraft_function *function);
int fab_report_text(const struct fabric *fabric, const struct fab_node *node, enum fabric_key key,
		    char *text, size_t size);

/* validate.c */
__printf(3, 4) int fab_invalid(struct fabric_error *error, enum fabric_key key,
			       const char *format, ...);
bool fab_has_key(const struct fab_node *node, enum fabric_key key);
int fab_check_key(const struct fab_node *node, enum fabric_key key, struct fabric_error *error);
int fab_check_settings(const struct fab_node *node, struct fabric_error *error);
int fab_check_place(const struct fab_node *node, const char *name, struct fabric_error *error);

/* create.c, target.c */
void fab_destroy(struct fabric *fabric);
extern const struct tlpcraft_target_ops fab_target_ops;

/* Of a non-posted request: whether it is an I/O or config write, answered without data */
static inline bool fab_is_plain_write(const struct tlp *request)
{
	return tlp_has_data(request) &&
	       (tlp_family(request) == TLP_FAMILY_IO || tlp_family(request) == TLP_FAMILY_CONFIG);
}

/* Byte enables as a mask of a little-endian DW's bits */
static inline u32 fab_byte_mask(u8 enables)
{
	return (enables * 0x00204081U & 0x01010101U) * 0xff;
}

/* The Max_Payload_Size that @node supports */
static inline u32 fab_mps_supported(const struct fab_node *node)
{
	return fab_setting(node, MPS) == FAB_UNSET ? TLP_MAX_PAYLOAD : fab_setting(node, MPS);
}

#endif /* FABRIC_PARTS_H */
