/* SPDX-License-Identifier: GPL-2.0-only */
/* What is asked of a claim. */
#ifndef LIB_OPS_CLAIM_WANTED_H
#define LIB_OPS_CLAIM_WANTED_H

#include <tlpcraft/claim.h>

#include "lib/base/settings.h"

#define CLAIM_SETTINGS	"buffer= at= dma-bits= irq= vectors= no-iommu"

/* @wanted starts zeroed. */
int tc_claim_parse(struct tlpcraft_claim *wanted, const struct settings *settings,
		   struct tlpcraft_error *error);

#endif /* LIB_OPS_CLAIM_WANTED_H */
