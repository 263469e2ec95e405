// SPDX-License-Identifier: GPL-2.0-only
/*
 * What lies behind a BAR: plain memory, the DMA endpoint's registers, or host memory
 * with the CPU's cache in front of it.
 *
 * The cache is there to show No Snoop. The root's own accesses go through it. One
 * from a device makes it write back and give up the line first, unless that access
 * has NS set: then it goes straight to memory, and either side may see stale data.
 */
#include "fabric/parts.h"

static u8 *host_memory(struct fabric *fabric)
{
	return fab_root(fabric)->bar[0].storage;
}

static void evict(struct fabric *fabric, struct fab_line *line)
{
	if (line->dirty)
		memcpy(host_memory(fabric) + line->offset, line->data, FAB_LINE_SIZE);
	line->valid = false;
	line->dirty = false;
}

void fab_cache_flush(struct fabric *fabric)
{
	for (int i = 0; i < FAB_NR_LINES; i++)
		evict(fabric, &fabric->root.cache[i]);
}

/* Where @access finds the byte at @offset of host memory, and the rest of its line */
static u8 *through_cache(struct fabric *fabric, const struct fab_access *access, u64 offset,
			 bool write)
{
	struct fab_line *line = &fabric->root.cache[(u32)offset / FAB_LINE_SIZE % FAB_NR_LINES];
	u64 start = ALIGN_DOWN(offset, FAB_LINE_SIZE);
	bool hit = line->valid && line->offset == start;

	if (access->from_cpu) {
		if (!hit) {
			evict(fabric, line);
			memcpy(line->data, host_memory(fabric) + start, FAB_LINE_SIZE);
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
	return host_memory(fabric) + offset;
}

/* Where the bytes at @offset are kept; cuts *@size down to those that follow each other. */
static u8 *locate(struct fabric *fabric, const struct fab_access *access, u64 offset, u32 *size,
		  bool write)
{
	if (likely(!fab_setting(access->node, CACHE)))
		return access->node->bar[access->bar].storage + offset;
	*size = min_t(u32, *size, FAB_LINE_SIZE - (u32)offset % FAB_LINE_SIZE);
	return through_cache(fabric, access, offset, write);
}

bool fab_is_registers(const struct fab_node *node, u8 bar)
{
	return node->dma && bar == DMA_REGISTER_BAR;
}

/* Reads whole DWs; no read has side effects. */
void fab_memory_read(struct fabric *fabric, const struct fab_access *access, u64 offset, u8 *data,
		     u32 size)
{
	for (u32 done = 0, part; done < size; done += part) {
		const u8 *from;

		if (fab_is_registers(access->node, access->bar)) {
			part = 4;
			put_unaligned_le32(fab_dma_read(access->node->dma, offset + done),
					   data + done);
		} else {
			part = size - done;
			from = locate(fabric, access, offset + done, &part, false);
			memcpy(data + done, from, part);
		}
	}
}

/* Writes bytes to plain memory. */
void fab_memory_write(struct fabric *fabric, const struct fab_access *access, u64 offset,
		      const u8 *data, u32 size)
{
	for (u32 done = 0, part; done < size; done += part) {
		u8 *to;

		part = size - done;
		to = locate(fabric, access, offset + done, &part, true);
		memcpy(to, data + done, part);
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
			fab_dma_write(fabric, access->node->dma, offset + 4 * i,
				      get_unaligned_le32(tlp->data + 4 * i),
				      fab_byte_mask(tlp_enables(tlp, i)));
	} else if (length > 2) {
		fab_memory_write(fabric, access, offset + lead, tlp->data + lead, tlp_span(tlp));
	} else {
		u32 enables = tlp_short_enables(tlp);

		for (u32 first, count; enables; enables &= ~0U << (first + count)) {
			first = __ffs(enables);
			count = __ffs(~(enables >> first));
			fab_memory_write(fabric, access, offset + first, tlp->data + first, count);
		}
	}
}
