// SPDX-License-Identifier: GPL-2.0-only
/* AtomicOps: the completer reads, changes and writes in one step, and returns what it read. */
#include "fabric/parts.h"

#define MAX_OPERAND	16

/* Operands travel least significant byte first. */
static void add(u8 *sum, const u8 *a, const u8 *b, u32 size)
{
	for (u32 i = 0, carry = 0; i < size; i++, carry >>= 8) {
		carry += a[i] + b[i];
		sum[i] = carry;
	}
}

void fab_atomic(struct fabric *fabric, const struct fab_access *access, u8 *old)
{
	const struct tlp *tlp = &access->request->tlp;
	u64 offset = access->request->route.offset;
	u32 size = tlp_operand_size(tlp);
	u8 sum[MAX_OPERAND];

	fab_memory_read(fabric, access, offset, old, size);
	if (tlp->kind == TLP_FETCHADD) {
		add(sum, old, tlp->data, size);
		fab_memory_write(fabric, access, offset, sum, size);
	} else if (tlp->kind == TLP_SWAP) {
		fab_memory_write(fabric, access, offset, tlp->data, size);
	} else if (!memcmp(old, tlp->data, size)) {
		fab_memory_write(fabric, access, offset, tlp->data + size, size);
	}
}
