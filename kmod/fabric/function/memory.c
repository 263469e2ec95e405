// SPDX-License-Identifier: GPL-2.0-only
/*
 * What is behind a BAR: plain memory, a model's registers, or host memory with a CPU cache.
 *
 * The cache exists to show No Snoop. The root's own accesses use it. A device's access first
 * evicts the line, unless it has NS set. It then goes straight to memory, and either side may
 * see stale data.
 */
#include "fabric/function/function.h"

static void evict(struct fabric *fabric, struct fabric_cache_line *line)
{
	if (line->dirty)
		memcpy(fabric_root(fabric)->bar[0].storage + line->offset, line->data,
		       FABRIC_LINE_SIZE);
	line->valid = false;
	line->dirty = false;
}

void fabric_cache_flush(struct fabric *fabric)
{
	for (int i = 0; i < FABRIC_NR_LINES; i++)
		evict(fabric, &fabric->cache[i]);
}

/* Returns where @request finds the byte at @offset of host memory, and the rest of its line. */
static u8 *through_cache(struct fabric *fabric, const struct fabric_packet *request, u64 offset,
			 bool write)
{
	struct fabric_cache_line *line =
		&fabric->cache[(u32)offset / FABRIC_LINE_SIZE % FABRIC_NR_LINES];
	u8 *memory = request->route.node->bar[0].storage;
	u64 start = ALIGN_DOWN(offset, FABRIC_LINE_SIZE);
	bool hit = line->valid && line->offset == start;

	if (request->route.from_outbox) {
		if (!hit) {
			evict(fabric, line);
			memcpy(line->data, memory + start, FABRIC_LINE_SIZE);
			line->offset = start;
			line->valid = true;
		}
		line->dirty |= write;
		return line->data + (offset - start);
	}

	if (hit && tlp_flag(&request->tlp, TLP_NS))
		fabric_trace(fabric, NO_SNOOP, .from = request->route.node, .packet = request,
			     .arg = { request->route.node->bar[0].address + start });
	else if (hit)
		evict(fabric, line);
	return memory + offset;
}

/* The BAR or the claim's buffer that @request was routed to */
const struct fabric_bar *fabric_memory_of(struct fabric *fabric,
					  const struct fabric_packet *request)
{
	if (unlikely(request->route.bar == TLPCRAFT_BUFFER))
		return &fabric_claim_of(fabric, &request->tlp)->buffer;
	return &request->route.node->bar[request->route.bar];
}

static void copy_by_line(struct fabric *fabric, const struct fabric_packet *request, u64 offset,
			 u8 *to, const u8 *from, u32 size)
{
	for (u32 done = 0, part; done < size; done += part) {
		u8 *memory = through_cache(fabric, request, offset + done, !to);

		part = min_t(u32, size - done,
			     FABRIC_LINE_SIZE - (u32)(offset + done) % FABRIC_LINE_SIZE);
		memcpy(to ? to + done : memory, to ? memory : from + done, part);
	}
}

/* Copies @size bytes of plain memory into @to, or else from @from. */
static inline void copy(struct fabric *fabric, const struct fabric_packet *request, u64 offset,
			u8 *to, const u8 *from, u32 size)
{
	u8 *memory = fabric_memory_of(fabric, request)->storage + offset;

	if (fabric_setting(request->route.node, CACHE) && !request->route.bar)
		copy_by_line(fabric, request, offset, to, from, size);
	else
		memcpy(to ?: memory, to ? memory : from, size);
}

bool fabric_is_registers(const struct fabric_node *node, u8 bar)
{
	return node->ops->read && bar == 0;
}

/* Reads whole DWs. */
void fabric_memory_read(struct fabric *fabric, const struct fabric_packet *request, u64 offset,
			u8 *data, u32 size)
{
	struct fabric_node *node = request->route.node;

	if (!fabric_is_registers(node, request->route.bar)) {
		copy(fabric, request, offset, data, NULL, size);
		return;
	}
	for (u32 at = 0, writable; at < size; at += 4) {
		const u32 *msix = fabric_msix_register(node, offset + at, &writable);

		put_unaligned_le32(msix ? *msix : node->ops->read(node, offset + at), data + at);
	}
}

static void write_register(struct fabric *fabric, struct fabric_node *node, u32 offset, u32 value,
			   u32 mask)
{
	u32 writable, *msix = fabric_msix_register(node, offset, &writable);

	if (msix) {
		*msix = (*msix & ~(mask & writable)) | (value & mask & writable);
		fabric_interrupts_update(fabric, node);
	} else {
		node->ops->write(fabric, node, offset, value, mask);
	}
}

/* Stores the enabled bytes. Only a write of 1 or 2 DWs can have non-contiguous byte enables. */
void fabric_memory_store(struct fabric *fabric, const struct fabric_packet *request)
{
	const struct tlp *tlp = &request->tlp;
	u64 offset = request->route.offset;
	u32 length = tlp_length(tlp), lead = tlp_lead(tlp);

	if (fabric_is_registers(request->route.node, request->route.bar)) {
		for (u32 i = 0; i < length; i++)
			write_register(fabric, request->route.node, offset + 4 * i,
				       get_unaligned_le32(tlp->data + 4 * i),
				       fabric_byte_mask(tlp_enables(tlp, i)));
	} else if (length > 2) {
		copy(fabric, request, offset + lead, NULL, tlp->data + lead, tlp_span(tlp));
	} else {
		u32 enables = tlp_short_enables(tlp);

		for (u32 first, count; enables; enables &= ~0U << (first + count)) {
			first = __ffs(enables);
			count = __ffs(~(enables >> first));
			copy(fabric, request, offset + first, NULL, tlp->data + first, count);
		}
	}
}

/* An AtomicOp reads, changes and writes in one step. @old receives what it read. */
void fabric_atomic(struct fabric *fabric, const struct fabric_packet *request, u8 *old)
{
	const struct tlp *tlp = &request->tlp;
	u64 offset = request->route.offset;
	u32 size = tlp_operand_size(tlp);
	u8 sum[16];

	copy(fabric, request, offset, old, NULL, size);
	if (tlp->kind == TLP_FETCHADD) {
		/* The least significant byte of an operand comes first. */
		for (u32 i = 0, carry = 0; i < size; i++, carry >>= 8) {
			carry += old[i] + tlp->data[i];
			sum[i] = carry;
		}
		copy(fabric, request, offset, NULL, sum, size);
	} else if (tlp->kind == TLP_SWAP) {
		copy(fabric, request, offset, NULL, tlp->data, size);
	} else if (!memcmp(old, tlp->data, size)) {
		copy(fabric, request, offset, NULL, tlp->data + size, size);
	}
}
