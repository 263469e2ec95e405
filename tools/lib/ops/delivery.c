// SPDX-License-Identifier: GPL-2.0-only
/* From a fabric's events to what a capture keeps of them. */
#include "fabric/fabric.h"
#include "lib/ops/delivery.h"
#include "lib/regs/register.h"

#define COMMON_TRAITS	(TRAIT_NOT_CARDBUS | TRAIT_EXPRESS2 | TRAIT_LINK | TRAIT_MSI64 | \
			 TRAIT_MSI_MASK)

/* Every function of a fabric has its capabilities at the same offsets. The last comes first. */
static const struct {
	u16 base;
	u32 id;
} blocks[] = {
	{ FABRIC_ACS, ECAP(PCI_EXT_CAP_ID_ACS) },
	{ FABRIC_DPC, ECAP(PCI_EXT_CAP_ID_DPC) },
	{ FABRIC_VC, ECAP(PCI_EXT_CAP_ID_VC) },
	{ FABRIC_AER, ECAP(PCI_EXT_CAP_ID_ERR) },
	{ FABRIC_EXP, PCI_CAP_ID_EXP },
	{ FABRIC_MSIX, PCI_CAP_ID_MSIX },
	{ FABRIC_MSI, PCI_CAP_ID_MSI },
	{ FABRIC_PM, PCI_CAP_ID_PM },
	{ 0, BLOCK_HEADER },
};

void tc_delivery_name(char name[TLPCRAFT_NAME_SIZE], const struct tlpcraft_function *function)
{
	const char *slash = strrchr(function->path, '/');

	scnprintf(name, TLPCRAFT_NAME_SIZE, "%s", slash ? slash + 1 : function->path);
}

static void find_block(struct delivery *delivery, u32 offset,
		       const struct tlpcraft_function *function)
{
	size_t i = 0;

	while (blocks[i].base > offset)
		i++;
	delivery->block = blocks[i].id;
	delivery->base = blocks[i].base;
	delivery->traits = COMMON_TRAITS | TRAIT_TYPE0;
	if (function->flags & TLPCRAFT_FN_BRIDGE)
		delivery->traits = COMMON_TRAITS | TRAIT_TYPE1 |
				   (function->parent == FABRIC_ROOT ? TRAIT_ROOT : 0);
}

void tc_delivery_end(struct delivery *delivery, const struct tlp *tlp,
		     const struct tlpcraft_event *event, const struct tlpcraft_function *receiver)
{
	tc_delivery_name(delivery->receiver, receiver);
	delivery->rejected = event->type == TLPCRAFT_EVENT_REJECTED;
	if (delivery->rejected || tlp_is_completion(tlp) || tlp_family(tlp) == TLP_FAMILY_MESSAGE)
		return;

	if (tlp_family(tlp) == TLP_FAMILY_CONFIG) {
		find_block(delivery, tlp_register(tlp), receiver);
	} else if (event->detail == TLPCRAFT_NO_BAR) {
		/* The root's MSI window is all that accepts a write outside a BAR. */
		delivery->msi = tlp->kind == TLP_MWR && tlp_enables(tlp, 0);
	} else {
		delivery->in_bar = true;
		delivery->bar = event->detail;
		delivery->offset = event->arg[0];
		delivery->ids = (u32)receiver->device << 16 | receiver->vendor;
		delivery->class_code = receiver->class_code;
	}
}
