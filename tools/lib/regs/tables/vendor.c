// SPDX-License-Identifier: GPL-2.0-only
/* The headers of the three vendor-specific capabilities, and virtio's use of the first. */
#include "lib/regs/tables/tables.h"

#define VIRTIO_VENDOR		0x1af4
#define VIRTIO_FIRST_DEVICE	0x1000
#define VIRTIO_LAST_DEVICE	0x107f
#define VIRTIO_NOTIFY		2
#define VIRTIO_CAP_SIZE		16

const struct register_info tc_vendor_registers[] = {
	REGISTER("Len", 0x02, 1, RO, .lspci = "Len %2x"),
	{}
};

static const struct register_field vsec_header[] = {
	FIELD("ID", 15, 0, .lspci = "ID %4x"),
	FIELD("Rev", 19, 16),
	FIELD("Len", 31, 20, .lspci = "Len %3x"),
	{}
};

const struct register_info tc_vsec_registers[] = {
	REGISTER("Header", 0x04, 4, RO, .fields = vsec_header, NO_HEADING),
	{}
};

static const struct register_field dvsec_header[] = {
	FIELD("Vendor", 15, 0, .lspci = "Vendor %4x"),
	FIELD("Rev", 19, 16),
	FIELD("Len", 31, 20),
	{}
};

const struct register_info tc_dvsec_registers[] = {
	REGISTER("Header", 0x04, 4, RO, .fields = dvsec_header, NO_HEADING),
	REGISTER("ID", 0x08, 2, RO, .lspci = "ID %4x Rev"),
	{}
};

static const struct field_meaning structures[] = {
	{ 1, "CommonCfg" }, { 2, "Notify" }, { 3, "ISR" }, { 4, "DeviceCfg" }, { 5, "PCICfg" },
	{ 8, "SharedMemory" }, {}
};

static const struct register_field structure[] = {
	FIELD("Type", 7, 0, .meanings = structures, .lspci = "%m"),
	{}
};

/*
 * PCICfg is a window into a BAR, whose next three registers can be written. Its data, where
 * Notify has the multiplier, must have no name: a read of it is an access to that BAR.
 */
const struct register_info tc_virtio_registers[] = {
	REGISTER("Structure", 0x03, 1, RO, .fields = structure, NO_HEADING),
	REGISTER("BAR", 0x04, 1, .lspci = "BAR %d"),
	REGISTER("Offset", 0x08, 4, .lspci = "offset %8x"),
	REGISTER("Size", 0x0c, 4, .lspci = "size %8x"),
	REGISTER("Multiplier", 0x10, 4, RO, .lspci = "multiplier %8x"),
	{}
};

void tc_vendor_find_parts(struct part_finder *finder)
{
	unsigned int length = finder->capability->head >> 16 & 0xff;
	unsigned int type = finder->capability->head >> 24;
	u32 id = length < VIRTIO_CAP_SIZE ? 0 : tc_part_read_config(finder, PCI_VENDOR_ID);

	if ((id & 0xffff) == VIRTIO_VENDOR && id >> 16 >= VIRTIO_FIRST_DEVICE &&
	    id >> 16 <= VIRTIO_LAST_DEVICE)
		tc_part_add(finder, PART_VIRTIO, 0,
			    type == VIRTIO_NOTIFY ? length : VIRTIO_CAP_SIZE);
}
