// SPDX-License-Identifier: GPL-2.0-only
/* Claims behind an IOMMU, as failing_claim.h describes. faults.c has those without one. */
#include "failing_claim.h"

FIXTURE_VARIANT_ADD(failing_claim, msix) {
	claim_by_netlink, E1000E, { .irq = TLPCRAFT_IRQ_MSIX, .vectors = 2 },
};

FIXTURE_VARIANT_ADD(failing_claim, configfs) { claim_by_configfs, EDU };

TEST_HARNESS_MAIN
