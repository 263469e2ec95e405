// SPDX-License-Identifier: GPL-2.0-only
/* Memory for packets. It is all allocated when the fabric is created. */
#include "fabric/core/node.h"

/* The most that one step creates: the completions of a read, or the copies of a broadcast */
#define STEP_PACKETS	128
#define STEP_BUFFERS	40

int fabric_mempool_init(struct fabric_mempool *mempool, u32 size, u32 count)
{
	mempool->memory = tlp_zalloc((size_t)size * count);
	mempool->size = size;
	mempool->nr_free = count;
	return mempool->memory ? 0 : -ENOMEM;
}

void *fabric_mempool_alloc(struct fabric_mempool *mempool)
{
	void *object = mempool->free_list;

	if (!mempool->nr_free)
		return NULL;
	mempool->nr_free--;
	if (!object)
		return mempool->memory + (size_t)mempool->size * mempool->nr_touched++;
	memcpy(&mempool->free_list, object, sizeof(void *));
	return object;
}

void fabric_mempool_free(struct fabric_mempool *mempool, void *object)
{
	memcpy(object, &mempool->free_list, sizeof(void *));
	mempool->free_list = object;
	mempool->nr_free++;
}

/*
 * When memory runs low, new requests stop first. Completions stop later, and the rest is left
 * for messages. The packets in flight can thus always finish and free their memory.
 */
bool fabric_has_memory(const struct fabric *fabric, enum fabric_purpose purpose)
{
	return fabric->packets.nr_free >= 2 * STEP_PACKETS * purpose &&
	       fabric->buffers.nr_free >= STEP_BUFFERS * purpose &&
	       (purpose == FABRIC_FOR_COMPLETION || fabric->transactions.nr_free > 1);
}

/*
 * Copies @tlp. If it has a payload size but no data, the caller fills in the payload. Never
 * returns NULL after fabric_has_memory() has returned true.
 */
struct fabric_packet *fabric_packet_new(struct fabric *fabric, const struct tlp *tlp)
{
	struct fabric_packet *packet = fabric_mempool_alloc(&fabric->packets);

	if (!packet)
		return NULL;
	packet->payload = packet->small;
	if (tlp->data_size > FABRIC_SMALL_PAYLOAD)
		packet->payload = fabric_mempool_alloc(&fabric->buffers);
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
	packet->max_delay = fabric_seeded(fabric) ? BIT(4 + fabric_random(fabric) % 12) - 1 : 0;
	packet->step = 0;
	packet->is_request = false;
	packet->of_config = tlp_family(tlp) == TLP_FAMILY_CONFIG;
	packet->completes_write = false;
	packet->reorders = tlp_flag(tlp, TLP_RO | TLP_IDO | TLP_TC);
	return packet;
}

void fabric_packet_join(struct fabric_packet *packet, struct fabric_transaction *transaction,
			bool request)
{
	packet->transaction = fabric_ref(transaction);
	packet->is_request = request;
	transaction->packets++;
}

/*
 * The timer starts only when a completion is lost or late. A request that is only blocked is
 * thus reported as stalled, with the reason, and does not time out.
 */
void fabric_start_timer(struct fabric *fabric, struct fabric_transaction *transaction)
{
	if (transaction->deadline && !transaction->timer.slot)
		fabric_wake(fabric, &transaction->timer, transaction->deadline);
}

void fabric_packet_free(struct fabric *fabric, struct fabric_packet *packet)
{
	struct fabric_transaction *transaction = fabric_deref(packet->transaction);

	if (packet->payload != packet->small)
		fabric_mempool_free(&fabric->buffers, packet->payload);
	fabric_mempool_free(&fabric->packets, packet);

	/* No packet of this transaction is left, so start its completion timeout. */
	if (transaction && !--transaction->packets && transaction->open)
		fabric_start_timer(fabric, transaction);
}
