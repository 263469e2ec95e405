// SPDX-License-Identifier: GPL-2.0-only
/* Packets: where their memory comes from, and how a function sends one. */
#include "fabric/parts.h"

/* The most that one step makes: the completions of a read, or the copies of a broadcast */
#define STEP_PACKETS	128
#define STEP_BUFFERS	40

int fab_stock_init(struct fab_stock *stock, u32 size, u32 count)
{
	*stock = (struct fab_stock){
		.memory = tlp_zalloc((size_t)size * count),
		.size = size,
		.count = count,
		.left = count,
	};
	return stock->memory ? 0 : -ENOMEM;
}

void *fab_stock_take(struct fab_stock *stock)
{
	void *object = stock->returned;

	if (!stock->left)
		return NULL;
	stock->left--;
	if (!object)
		return stock->memory + (size_t)stock->size * stock->touched++;
	memcpy(&stock->returned, object, sizeof(void *));
	return object;
}

void fab_stock_return(struct fab_stock *stock, void *object)
{
	memcpy(object, &stock->returned, sizeof(void *));
	stock->returned = object;
	stock->left++;
}

/*
 * New requests stop well before answers have to, and answers before the messages
 * that report on them, so that a shortage of memory always drains.
 */
bool fab_can_afford(const struct fabric *fabric, enum fab_demand demand)
{
	return fabric->packets.left >= 2 * STEP_PACKETS * demand &&
	       fabric->buffers.left >= STEP_BUFFERS * demand &&
	       (demand == FAB_TO_ANSWER || fabric->transactions.left > 1);
}

/*
 * Under a seed each packet has its own pace, from 16 ns to 32 us a queue. That one
 * packet lingers while others make whole round trips is then no rare event.
 */
static u32 draw_sloth(struct fabric *fabric)
{
	return fabric->seeded ? BIT(4 + fab_random(fabric) % 12) - 1 : 0;
}

/*
 * Copies @tlp; where that has a size but no data, the caller fills in the payload.
 * Never NULL after fab_can_afford().
 */
struct fab_packet *fab_packet_new(struct fabric *fabric, const struct tlp *tlp)
{
	struct fab_packet *packet = fab_stock_take(&fabric->packets);

	if (!packet)
		return NULL;
	packet->payload = packet->small;
	if (tlp->data_size > FAB_SMALL_PAYLOAD)
		packet->payload = fab_stock_take(&fabric->buffers);
	if (tlp->data && tlp->data_size)
		memcpy(packet->payload, tlp->data, tlp->data_size);

	packet->tlp = *tlp;
	packet->tlp.data = packet->payload;
	packet->class = tlp_class(tlp);
	packet->data_credits = tlp_data_credits(tlp);
	packet->broken = FAB_UNCHECKED;
	packet->queue = NULL;
	packet->due = 0;
	packet->transaction.transaction = NULL;
	packet->origin = fabric->origin;
	packet->sloth = draw_sloth(fabric);
	packet->step = 0;
	packet->is_request = false;
	packet->of_config = tlp_family(tlp) == TLP_FAMILY_CONFIG;
	packet->answers_write = false;
	packet->unusual = tlp_flag(tlp, TLP_RO | TLP_IDO | TLP_TC);
	return packet;
}

void fab_packet_join(struct fab_packet *packet, struct fab_transaction *transaction)
{
	packet->transaction = fab_ref(transaction);
	transaction->packets++;
}

void fab_packet_free(struct fabric *fabric, struct fab_packet *packet)
{
	struct fab_transaction *transaction = fab_deref(packet->transaction);

	if (packet->payload != packet->small)
		fab_stock_return(&fabric->buffers, packet->payload);
	fab_stock_return(&fabric->packets, packet);

	/* Only now can nothing come of it but a timeout. */
	if (transaction && !--transaction->packets && transaction->open)
		fab_start_timer(fabric, transaction);
}

/* Adds an ECRC, if @node has been told to. */
void fab_seal(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet)
{
	if (fab_ecrc_control(fabric, node) & PCI_ERR_CAP_ECRC_GENE)
		tlp_add_ecrc(&packet->tlp);
}

static struct fab_queue *link_queue(const struct fab_node *node, u8 tc)
{
	u8 vc = node->port->vc_of[tc];

	return vc == FAB_NO_VC ? NULL : &node->port->vc[vc].tx;
}

/* Where @node puts what it sends in that traffic class; NULL if it has no VC. */
struct fab_queue *fab_send_queue(const struct fab_node *node, u8 tc)
{
	return node->outbox ? &node->outbox->vc[tc].rx : link_queue(node, tc);
}

static void send_into(struct fabric *fabric, struct fab_node *node, struct fab_queue *queue,
		      struct fab_packet *packet)
{
	if (packet->broken == FAB_UNCHECKED)
		packet->broken = tlp_check_form(&packet->tlp);
	fab_trace(fabric, SENT, .from = node, .packet = packet);
	if (queue)
		fab_enqueue(fabric, queue, packet, max_t(u64, fabric->now, packet->due));
	else
		fab_discard(fabric, node, packet, BIT_ULL(TLP_RULE_TC_UNMAPPED));
}

/* Sends @packet wherever its header leads. */
void fab_send(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet)
{
	send_into(fabric, node, fab_send_queue(node, tlp_tc(&packet->tlp)), packet);
}

/* Sends it on the link of @node, whatever its header says. */
void fab_send_on_link(struct fabric *fabric, struct fab_node *node, struct fab_packet *packet)
{
	send_into(fabric, node, link_queue(node, tlp_tc(&packet->tlp)), packet);
}
