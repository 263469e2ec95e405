/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A part is a group of registers that a capability may lack, or have several of: those of a
 * lane, of a resizable BAR, or of one kind of DVSEC. A block's find_parts() looks for them.
 */
#ifndef LIB_REGS_TABLES_PARTS_H
#define LIB_REGS_TABLES_PARTS_H

#include "lib/regs/register.h"

/* What older kernel headers lack */
#define ECAP_VF_REBAR		ECAP(0x24)
#define ECAP_MARGINING		ECAP(0x27)
#define ECAP_PHY32		ECAP(0x2a)
#define ECAP_DOE		ECAP(0x2e)
#define ECAP_DEVICE3		ECAP(0x2f)
#define ECAP_IDE		ECAP(0x30)
#define ECAP_PHY64		ECAP(0x31)
#define ECAP_FLIT_LOG		ECAP(0x32)
#define ECAP_FLIT_INJECTION	ECAP(0x34)
#define ECAP_LOCATOR		ECAP(0x36)

#define PART_HT_PRIMARY		PART(PCI_CAP_ID_HT, 1)
#define PART_HT_SECONDARY	PART(PCI_CAP_ID_HT, 2)
#define PART_HT_REVISION	PART(PCI_CAP_ID_HT, 3)
#define PART_HT_MSI		PART(PCI_CAP_ID_HT, 4)
#define PART_VIRTIO		PART(PCI_CAP_ID_VNDR, 1)
#define PART_EA_ENTRY		PART(PCI_CAP_ID_EA, 1)
#define PART_EA_BASE		PART(PCI_CAP_ID_EA, 2)
#define PART_EA_MAX_OFFSET	PART(PCI_CAP_ID_EA, 3)
#define PART_RCEC_BUSES		PART(ECAP(PCI_EXT_CAP_ID_RCEC), 1)
#define PART_DPC_PIO		PART(ECAP(PCI_EXT_CAP_ID_DPC), 1)
#define PART_IDE_LINK		PART(ECAP_IDE, 1)
#define PART_IDE_SELECTIVE	PART(ECAP_IDE, 2)
#define PART_IDE_ADDRESS	PART(ECAP_IDE, 3)
#define PART_CXL		PART(ECAP(PCI_EXT_CAP_ID_DVSEC), 1)
#define PART_CXL_DVSEC(id)	PART(ECAP(PCI_EXT_CAP_ID_DVSEC), 2 + (id))

enum cxl_dvsec {
	CXL_DEVICE = 0,
	CXL_FUNCTION_MAP = 2,
	CXL_PORT = 3,
	CXL_PORT_GPF = 4,
	CXL_DEVICE_GPF = 5,
	CXL_FLEX_BUS = 7,
	CXL_LOCATOR = 8,
	CXL_MLD = 9,
};

/* A size in which no register fits */
#define PART_EMPTY	1

/**
 * struct part_finder - the search of one capability for the parts of one block
 * @list: receives them
 * @source: config space
 * @capability: the capability
 * @block: the block
 * @room: the bytes from @capability to the next one, or to the end of its chain's space
 * @err: the first failure of @source
 */
struct part_finder {
	struct capability_list *list;
	const struct config_source *source;
	const struct capability *capability;
	const struct register_block *block;
	unsigned int room;
	int err;
};

/* A DW of config space, or of the capability. It is 0 if it cannot be read. */
u32 tc_part_read_config(struct part_finder *finder, unsigned int offset);
u32 tc_part_read(struct part_finder *finder, unsigned int offset);
/* A part at @offset in the capability. A @size of 0 means that it has all its registers. */
void tc_part_add(struct part_finder *finder, u32 id, unsigned int offset, unsigned int size);
/* @count parts of the finder's block, &register_block.stride apart */
void tc_part_add_array(struct part_finder *finder, unsigned int count);

void tc_part_find_lanes(struct part_finder *finder);
void tc_cxl_find_parts(struct part_finder *finder);
void tc_dpc_find_parts(struct part_finder *finder);
void tc_ea_find_parts(struct part_finder *finder);
void tc_ht_find_parts(struct part_finder *finder);
void tc_ide_find_parts(struct part_finder *finder);
void tc_locator_find_parts(struct part_finder *finder);
void tc_rc_link_find_parts(struct part_finder *finder);
void tc_rcec_find_parts(struct part_finder *finder);
void tc_rebar_find_parts(struct part_finder *finder);
void tc_vendor_find_parts(struct part_finder *finder);

#endif /* LIB_REGS_TABLES_PARTS_H */
