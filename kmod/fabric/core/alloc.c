// SPDX-License-Identifier: GPL-2.0-only
/* Memory for packets. It is all allocated when the fabric is created. */
#include "fabric/core/schedule.h"

int fabric_mempool_init(struct fabric_mempool *mempool, u32 size, u32 count)
{
	mempool->memory = tlp_zalloc((size_t)size * count);
	mempool->size = size;
	mempool->nr_free = count;
	return mempool->memory ? 0 : -ENOMEM;
}

/*
 * Copies @tlp. If it has a payload size but no data, the caller fills in the payload. If it may
 * be malformed, the caller sets &fabric_packet.violations. Never returns NULL after
 * fabric_has_memory() has returned true.
 */
struct fabric_packet *fabric_packet_new(struct fabric *fabric, const struct tlp *tlp)
{
	struct fabric_packet *packet = fabric_mempool_alloc(&fabric->packets);

	if (!packet)
		return NULL;
	packet->tlp = *tlp;
	packet->class = tlp_class(tlp);
	packet->family = tlp_family(tlp);
	packet->tc = tlp_tc(tlp);
	packet->address = tlp_address(tlp);
	packet->data_credits = tlp_data_credits(tlp);
	packet->violations = 0;
	packet->queue = NULL;
	packet->due = 0;
	packet->transaction.transaction = NULL;
	packet->origin = fabric->origin;
	packet->step = 0;
	packet->is_request = false;
	packet->of_config = packet->family == TLP_FAMILY_CONFIG;
	packet->completes_write = false;
	packet->reorders = tlp_flag(tlp, TLP_RO | TLP_IDO | TLP_TC);
	/*
	 * With a seed, each packet gets its own limit, from 16 ns to 32 us per queue. It is
	 * then common that one packet waits while others make complete round trips.
	 */
	packet->max_delay = fabric_seeded(fabric) ? BIT(4 + fabric_random(fabric) % 12) - 1 : 0;

	packet->payload = packet->small;
	if (tlp->data_size > FABRIC_SMALL_PAYLOAD)
		packet->payload = fabric_mempool_alloc(&fabric->buffers);
	packet->tlp.data = packet->payload;
	if (tlp->data_size && tlp->data)
		memcpy(packet->payload, tlp->data, tlp->data_size);
	return packet;
}

/*
 * The timer starts only when a completion is lost or late. A request that is only blocked is
 * thus reported as stalled, with the reason, and does not time out.
 */
void fabric_start_timer(struct fabric *fabric, struct fabric_transaction *transaction)
{
	if (transaction->deadline && !transaction->timer.awake)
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
