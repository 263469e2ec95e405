// SPDX-License-Identifier: GPL-2.0-only
/*
 * What lies behind a BAR: plain memory, a model's registers, or host memory
 * with the CPU's cache in front of it.
 *
 * The cache is there to show No Snoop. The root's own accesses go through it. One
 * from a device makes it write back and give up the line first, unless that access
 * has NS set: then it goes straight to memory, and either side may see stale data.
 */
#include "fabric/function/function.h"

static void evict(struct fabric *fabric, struct fab_line *line)
{
	if (line->dirty)
		memcpy(fab_root(fabric)->bar[0].storage + line->offset, line->data, FAB_LINE_SIZE);
	line->valid = false;
	line->dirty = false;
}

void fab_cache_flush(struct fabric *fabric)
{
	for (int i = 0; i < FAB_NR_LINES; i++)
		evict(fabric, &fabric->cache[i]);
}

/* Where @access finds the byte at @offset of host memory, and the rest of its line */
static u8 *through_cache(struct fabric *fabric, const struct fab_access *access, u64 offset,
			 bool write)
{
	struct fab_line *line = &fabric->cache[(u32)offset / FAB_LINE_SIZE % FAB_NR_LINES];
	u8 *memory = access->node->bar[0].storage;
	u64 start = ALIGN_DOWN(offset, FAB_LINE_SIZE);
	bool hit = line->valid && line->offset == start;

	if (access->from_cpu) {
		if (!hit) {
			evict(fabric, line);
			memcpy(line->data, memory + start, FAB_LINE_SIZE);
			line->offset = start;
			line->valid = true;
		}
		line->dirty |= write;
		return line->data + (offset - start);
	}

	if (hit && tlp_flag(&access->request->tlp, TLP_NS))
		fab_trace(fabric, NO_SNOOP, .from = access->node, .packet = access->request,
			  .arg = { access->node->bar[0].address + start });
	else if (hit)
		evict(fabric, line);
	return memory + offset;
}

/* Copies @size bytes of plain memory into @to, or else from @from. */
static void copy(struct fabric *fabric, const struct fab_access *access, u64 offset, u8 *to,
		 const u8 *from, u32 size)
{
	for (u32 done = 0, part; done < size; done += part) {
		u8 *memory = access->node->bar[access->bar].storage + offset + done;

		part = size - done;
		if (fab_setting(access->node, CACHE)) {
			part = min_t(u32, part, FAB_LINE_SIZE - (u32)(offset + done) % FAB_LINE_SIZE);
			memory = through_cache(fabric, access, offset + done, !to);
		}
		memcpy(to ? to + done : memory, to ? memory : from + done, part);
	}
}

bool fab_is_registers(const struct fab_node *node, u8 bar)
{
	return node->ops->read && bar == 0;
}

/* Reads whole DWs. */
void fab_memory_read(struct fabric *fabric, const struct fab_access *access, u64 offset, u8 *data,
		     u32 size)
{
	struct fab_node *node = access->node;

	if (!fab_is_registers(node, access->bar)) {
		copy(fabric, access, offset, data, NULL, size);
		return;
	}
	for (u32 at = 0, writable; at < size; at += 4) {
		const u32 *msix = fab_msix_register(node, offset + at, &writable);

		put_unaligned_le32(msix ? *msix : node->ops->read(node, offset + at), data + at);
	}
}

static void write_register(struct fabric *fabric, struct fab_node *node, u32 offset, u32 value,
			   u32 mask)
{
	u32 writable, *msix = fab_msix_register(node, offset, &writable);

	if (msix) {
		*msix = (*msix & ~(mask & writable)) | (value & mask & writable);
		fab_interrupts_update(fabric, node);
	} else {
		node->ops->write(fabric, node, offset, value, mask);
	}
}

/* Stores the enabled bytes of a write. Only one of up to two DWs can have holes. */
void fab_memory_store(struct fabric *fabric, const struct fab_access *access)
{
	const struct tlp *tlp = &access->request->tlp;
	u64 offset = access->request->route.offset;
	u32 length = tlp_length(tlp), lead = tlp_lead(tlp);

	if (fab_is_registers(access->node, access->bar)) {
		for (u32 i = 0; i < length; i++)
			write_register(fabric, access->node, offset + 4 * i,
				      get_unaligned_le32(tlp->data + 4 * i),
				      fab_byte_mask(tlp_enables(tlp, i)));
	} else if (length > 2) {
		copy(fabric, access, offset + lead, NULL, tlp->data + lead, tlp_span(tlp));
	} else {
		u32 enables = tlp_short_enables(tlp);

		for (u32 first, count; enables; enables &= ~0U << (first + count)) {
			first = __ffs(enables);
			count = __ffs(~(enables >> first));
			copy(fabric, access, offset + first, NULL, tlp->data + first, count);
		}
	}
}

/* An AtomicOp reads, changes and writes in one step. @old receives what it read. */
void fab_atomic(struct fabric *fabric, const struct fab_access *access, u8 *old)
{
	const struct tlp *tlp = &access->request->tlp;
	u64 offset = access->request->route.offset;
	u32 size = tlp_operand_size(tlp);
	u8 sum[16];

	copy(fabric, access, offset, old, NULL, size);
	if (tlp->kind == TLP_FETCHADD) {
		/* The least significant byte of an operand comes first. */
		for (u32 i = 0, carry = 0; i < size; i++, carry >>= 8) {
			carry += old[i] + tlp->data[i];
			sum[i] = carry;
		}
		copy(fabric, access, offset, NULL, sum, size);
	} else if (tlp->kind == TLP_SWAP) {
		copy(fabric, access, offset, NULL, tlp->data, size);
	} else if (!memcmp(old, tlp->data, size)) {
		copy(fabric, access, offset, NULL, tlp->data + size, size);
	}
}
