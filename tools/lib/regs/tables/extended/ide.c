// SPDX-License-Identifier: GPL-2.0-only
/* The Integrity and Data Encryption capability, with lspci's names. Each stream has a part. */
#include "lib/regs/tables/tables.h"

#define IDE_CAP			0x04
#define IDE_CAP_LINK		BIT(0)
#define IDE_CAP_SELECTIVE	BIT(1)
#define IDE_CAP_LAST_TC		GENMASK(15, 13)
#define IDE_CAP_LAST_STREAM	GENMASK(23, 16)
#define IDE_STREAMS		0x0c
#define LINK_STREAM_SIZE	8
#define SELECTIVE_STREAM_SIZE	20
#define SELECTIVE_ADDRESSES	GENMASK(3, 0)
#define ADDRESS_SIZE		12

static const struct field_meaning algorithms[] = {
	{ 0, "AES-GCM-256-96b" }, {}
};

static const struct field_meaning aggregations[] = {
	{ 0, "none" }, { 1, "2TLPs" }, { 2, "4TLPs" }, { 3, "8TLPs" }, {}
};

/* Which bits of the address are encrypted */
static const struct field_meaning header_modes[] = {
	{ 0, "no" }, { 1, "17-2" }, { 2, "25-2" }, { 3, "33-2" }, { 4, "41-2" }, {}
};

static const struct field_meaning states[] = {
	{ 0, "insecure" }, { 2, "secure" }, {}
};

/* TCs and Streams are one less than their numbers, which lspci prints as Lnk and Sel. */
static const struct register_field ide_capabilities[] = {
	FLAG("Lnk", 0, .lspci = "Lnk %d"),
	FLAG("Sel", 1, .lspci = "Sel 0=0"),
	FLAG("FlowThru", 2),
	FLAG("PartHdr", 3),
	FLAG("Aggr", 4),
	FLAG("PCRC", 5, .alias = "PCPC"),
	FLAG("IDE_KM", 6),
	FLAG("SelCfg", 7),
	FIELD("Alg", 12, 8, .meanings = algorithms),
	FIELD("TCs", 15, 13, .lspci = "TCs %n"),
	FIELD("Streams", 23, 16, .lspci = "Sel %n"),
	FLAG("TeeLim", 24),
	FLAG("XT", 25),
	{}
};

static const struct register_field ide_control[] = {
	FLAG("FTEn", 2),
	{}
};

const struct register_info tc_ide_registers[] = {
	REGISTER("IDECap", IDE_CAP, 4, RO, .fields = ide_capabilities),
	REGISTER("IDECtl", 0x08, 4, .fields = ide_control),
	{}
};

#define STREAM_CONTROL								\
	FLAG("En", 0), FLAG("XT", 1), FIELD("NPR", 3, 2, .meanings = aggregations),	\
	FIELD("PR", 5, 4, .meanings = aggregations),				\
	FIELD("CPL", 7, 6, .meanings = aggregations), FLAG("PCRC", 8),		\
	FIELD("HdrEnc", 13, 10, .meanings = header_modes),			\
	FIELD("Alg", 18, 14, .meanings = algorithms), FIELD("TC", 21, 19), FIELD("ID", 31, 24)

static const struct register_field link_control[] = {
	STREAM_CONTROL,
	{}
};

static const struct register_field stream_status[] = {
	FIELD("Status", 3, 0, .meanings = states),
	FLAG("RecvChkFail", 31, W1C),
	{}
};

const struct register_info tc_ide_link_registers[] = {
	REGISTER("Ctl", 0x00, 4, .fields = link_control),
	REGISTER("Sta", 0x04, 4, RO, .fields = stream_status),
	{}
};

static const struct register_field selective_capabilities[] = {
	FIELD("Addresses", 3, 0, .alias = "RID#"),
	{}
};

static const struct register_field selective_control[] = {
	STREAM_CONTROL,
	FLAG("CFG", 9),
	FLAG("Default", 22),
	FLAG("TeeLim", 23),
	{}
};

static const struct register_field rid_limit[] = {
	FIELD("Limit", 23, 8),
	{}
};

static const struct register_field rid_base[] = {
	FLAG("Valid", 0),
	FIELD("Base", 23, 8),
	FIELD("SegBase", 31, 24),
	{}
};

const struct register_info tc_ide_selective_registers[] = {
	REGISTER("Cap", 0x00, 4, RO, .fields = selective_capabilities),
	REGISTER("Ctl", 0x04, 4, .fields = selective_control),
	REGISTER("Sta", 0x08, 4, RO, .fields = stream_status),
	REGISTER("RIDLimit", 0x0c, 4, .fields = rid_limit),
	REGISTER("RID", 0x10, 4, .fields = rid_base),
	{}
};

/* Base and Limit are bits 31:20 of the addresses. */
static const struct register_field address_range[] = {
	FLAG("Valid", 0),
	FIELD("Base", 19, 8),
	FIELD("Limit", 31, 20),
	{}
};

const struct register_info tc_ide_address_registers[] = {
	REGISTER("Range", 0x00, 4, .fields = address_range),
	REGISTER("LimitHigh", 0x04, 4),
	REGISTER("BaseHigh", 0x08, 4),
	{}
};

void tc_ide_find_parts(struct part_finder *finder)
{
	u32 cap = tc_part_read(finder, IDE_CAP);
	unsigned int links = 0, streams = 0, offset = IDE_STREAMS;

	if (cap & IDE_CAP_LINK)
		links = FIELD_GET(IDE_CAP_LAST_TC, cap) + 1;
	if (cap & IDE_CAP_SELECTIVE)
		streams = FIELD_GET(IDE_CAP_LAST_STREAM, cap) + 1;
	for (; links; links--, offset += LINK_STREAM_SIZE)
		tc_part_add(finder, PART_IDE_LINK, offset, 0);
	for (; streams; streams--) {
		unsigned int addresses = tc_part_read(finder, offset) & SELECTIVE_ADDRESSES;

		tc_part_add(finder, PART_IDE_SELECTIVE, offset, 0);
		offset += SELECTIVE_STREAM_SIZE;
		for (; addresses; addresses--, offset += ADDRESS_SIZE)
			tc_part_add(finder, PART_IDE_ADDRESS, offset, 0);
	}
}
