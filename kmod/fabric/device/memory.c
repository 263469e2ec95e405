// SPDX-License-Identifier: GPL-2.0-only
/* The memory endpoint. All its BARs are plain memory, so it needs no callbacks. */
#include "fabric/device/models.h"

const struct fabric_model_ops fabric_memory_model = {
	.name = "memory",
	.class_code = 0x050000,
	.keys = GENMASK_ULL(FABRIC_KEY_BAR5, FABRIC_KEY_BAR0) | BIT_ULL(FABRIC_KEY_LEGACY),
	.bar = { SZ_64K },
};
