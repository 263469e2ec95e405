// SPDX-License-Identifier: GPL-2.0-only
/* Memory for packets. It is all allocated when the fabric is created. */
#include "fabric/core/node.h"

/* The most that one step makes: the completions of a read, or the copies of a broadcast */
#define STEP_PACKETS	128
#define STEP_BUFFERS	40

int fab_stock_init(struct fab_stock *stock, u32 size, u32 count)
{
	stock->memory = tlp_zalloc((size_t)size * count);
	stock->size = size;
	stock->left = count;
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
	packet->queue = NULL;
	packet->due = 0;
	packet->transaction.transaction = NULL;
	packet->origin = fabric->origin;
	/*
	 * With a seed, each packet gets its own limit, from 16 ns to 32 us per queue. It is
	 * then common that one packet waits while others make complete round trips.
	 */
	packet->sloth = fab_seeded(fabric) ? BIT(4 + fab_random(fabric) % 12) - 1 : 0;
	packet->step = 0;
	packet->is_request = false;
	packet->of_config = tlp_family(tlp) == TLP_FAMILY_CONFIG;
	packet->answers_write = false;
	packet->unusual = tlp_flag(tlp, TLP_RO | TLP_IDO | TLP_TC);
	return packet;
}

void fab_packet_join(struct fab_packet *packet, struct fab_transaction *transaction, bool request)
{
	packet->transaction = fab_ref(transaction);
	packet->is_request = request;
	transaction->packets++;
}

/*
 * The timer is on the agenda only once a completion is lost or late. A request that
 * is merely held up is thus reported as stalled, with the reason, before it times out.
 */
void fab_start_timer(struct fabric *fabric, struct fab_transaction *transaction)
{
	if (transaction->deadline && !transaction->timer.slot)
		fab_wake(fabric, &transaction->timer, transaction->deadline);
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
