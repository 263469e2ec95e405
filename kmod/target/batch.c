// SPDX-License-Identifier: GPL-2.0-only
/* The attributes of SUBMIT. The policy, the module's reader and the library's sender use these. */
#include "target/target.h"

#define MEMBER(name) \
	offsetof(struct tlpcraft_batch, name), sizeof_field(struct tlpcraft_batch, name)

const struct tlpcraft_batch_attr tlpcraft_batch_attrs[] = {
	{ TLPCRAFT_A_FLAGS, MEMBER(flags) },
	{ TLPCRAFT_A_FIRST, MEMBER(first) },
	{ TLPCRAFT_A_WIDTH, MEMBER(width) },
	{ TLPCRAFT_A_DOMAIN, MEMBER(domain) },
	{ TLPCRAFT_A_FROM, MEMBER(from) },
	{ TLPCRAFT_A_BAR, MEMBER(bar) },
	{ TLPCRAFT_A_SIZE, MEMBER(extent) },
	{}
};
