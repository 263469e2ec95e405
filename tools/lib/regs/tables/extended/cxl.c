// SPDX-License-Identifier: GPL-2.0-only
/* CXL's Designated Vendor-Specific capabilities, with lspci's names. Each kind is a part. */
#include "lib/regs/tables/tables.h"

#define DVSEC_HEADER1		0x04
#define DVSEC_HEADER2		0x08
#define CXL_VENDOR		0x1e98
#define CXL_BLOCKS		0x0c
#define CXL_BLOCK_SIZE		8

static const struct field_meaning cache_units[] = {
	{ 0, "none" }, { 1, "64KB" }, { 2, "1MB" }, {}
};

static const struct field_meaning media_types[] = {
	{ 0, "Volatile" }, { 1, "Non-volatile" }, { 2, "CDAT" }, {}
};

static const struct field_meaning memory_classes[] = {
	{ 0, "DRAM" }, { 1, "Storage" }, { 2, "CDAT" }, {}
};

static const struct field_meaning interleaves[] = {
	{ 0, "none" }, { 1, "256B" }, { 2, "4096B" }, { 3, "512B" }, { 4, "1024B" }, { 5, "2048B" },
	{ 6, "8192B" }, { 7, "16384B" }, {}
};

static const struct field_meaning active_timeouts[] = {
	{ 0, "1s" }, { 1, "4s" }, { 2, "16s" }, { 3, "64s" }, { 4, "256s" }, {}
};

static const struct field_meaning time_scales[] = {
	{ 0, "1us" }, { 1, "10us" }, { 2, "100us" }, { 3, "1ms" }, { 4, "10ms" }, { 5, "100ms" },
	{ 6, "1s" }, { 7, "10s" }, {}
};

static const struct field_meaning block_ids[] = {
	{ 0x00, "empty" }, { 0x01, "Component" }, { 0x02, "BARVirtualization" },
	{ 0x03, "CXLDevice" }, { 0x04, "CPMU" }, { 0xff, "vendor-specific" }, {}
};

/* Stands for every kind, so that they can be asked for together. */
const struct register_info tc_cxl_registers[] = {
	{}
};

static const struct register_field device_capabilities[] = {
	FLAG("Cache", 0),
	FLAG("IO", 1),
	FLAG("Mem", 2),
	FLAG("MemHWInit", 3, .lspci = "Mem HW Init%f"),
	FIELD("HDMCount", 5, 4),
	FLAG("Viral", 14),
	{}
};

static const struct register_field device_control[] = {
	FLAG("Cache", 0),
	FLAG("IO", 1, RO),
	FLAG("Mem", 2),
	FIELD("CacheSFCov", 7, 3, .lspci = "CacheSFCov %d|Cache SF Cov %d"),
	FIELD("CacheSFGran", 10, 8, .lspci = "CacheSFGran %d|Cache SF Gran %d"),
	FLAG("CacheClean", 11, .lspci = "Cache Clean%f"),
	FLAG("Viral", 14),
	{}
};

static const struct register_field device_status[] = {
	FLAG("Viral", 14, W1C),
	{}
};

/* lspci takes the last three from the wrong bits, so its text is not read for them. */
static const struct register_field device_control2[] = {
	FLAG("DisableCaching", 0),
	FLAG("InitCacheWBInval", 1, TRIGGER, .alias = "InitCacheWB&Inval"),
	FLAG("InitRst", 2, TRIGGER, NOT_IN_TEXT),
	FLAG("RstMemClrEn", 3, NOT_IN_TEXT),
	FLAG("DesiredVolatileHDMStateAfterHotReset", 4, NOT_IN_TEXT),
	{}
};

static const struct register_field device_status2[] = {
	FLAG("CacheInvalid", 0),
	FLAG("ResetComplete", 1),
	FLAG("ResetError", 2),
	FLAG("VolatileHDMPreservationError", 3, W1C),
	FLAG("PMComplete", 15),
	{}
};

/* Only a reset clears it. */
static const struct register_field lock[] = {
	FLAG("ConfigLock", 0),
	{}
};

static const struct register_field device_capabilities2[] = {
	FIELD("CacheSize", 15, 8, SCALED),
	FIELD("CacheSizeUnit", 3, 0, .meanings = cache_units, .lspci = "Cache Size Not Reported=0"),
	{}
};

/* Likewise for the last two */
static const struct register_field device_capabilities3[] = {
	FLAG("ColdReset", 0),
	FLAG("WarmReset", 1),
	FLAG("HotReset", 2, NOT_IN_TEXT),
	FLAG("HotResetConfigurability", 3, NOT_IN_TEXT),
	{}
};

/* Size and Base are bits 31:28 of those. */
static const struct register_field range[] = {
	FLAG("Valid", 0),
	FLAG("Active", 1),
	FIELD("Type", 4, 2, .meanings = media_types),
	FIELD("Class", 7, 5, .meanings = memory_classes),
	FIELD("Interleave", 12, 8, .meanings = interleaves,
	      .lspci = "interleave 0=0|interleave 256=1|interleave 4096=2|interleave 512=3" OR
		       "interleave 1024=4|interleave 2048=5|interleave 8192=6|interleave 16384=7"),
	FIELD("Timeout", 15, 13, .meanings = active_timeouts),
	FIELD("Size", 31, 28, NOT_IN_TEXT),
	{}
};

static const struct register_field range_base[] = {
	FIELD("Base", 31, 28, NOT_IN_TEXT),
	{}
};

const struct register_info tc_cxl_device_registers[] = {
	REGISTER("CXLCap", 0x0a, 2, RO, .fields = device_capabilities),
	REGISTER("CXLCtl", 0x0c, 2, .fields = device_control),
	REGISTER("CXLSta", 0x0e, 2, RO, .fields = device_status),
	REGISTER("CXLCtl2", 0x10, 2, .fields = device_control2),
	REGISTER("CXLSta2", 0x12, 2, RO, .fields = device_status2),
	REGISTER("CXLLock", 0x14, 2, .fields = lock),
	REGISTER("CXLCap2", 0x16, 2, RO, .fields = device_capabilities2),
	REGISTER("Range1SizeHigh", 0x18, 4, RO),
	REGISTER("Range1", 0x1c, 4, RO, .fields = range),
	REGISTER("Range1BaseHigh", 0x20, 4),
	REGISTER("Range1Base", 0x24, 4, .fields = range_base),
	REGISTER("Range2SizeHigh", 0x28, 4, RO),
	REGISTER("Range2", 0x2c, 4, RO, .fields = range),
	REGISTER("Range2BaseHigh", 0x30, 4),
	REGISTER("Range2Base", 0x34, 4, .fields = range_base),
	REGISTER("CXLCap3", 0x38, 2, RO, .fields = device_capabilities3),
	{}
};

/* lspci prints only the lower half of each, so its text is not read. */
const struct register_info tc_cxl_function_map_registers[] = {
	REGISTER("FuncMap0", 0x0c, 4, RO),
	REGISTER("FuncMap1", 0x10, 4, RO),
	REGISTER("FuncMap2", 0x14, 4, RO),
	REGISTER("FuncMap3", 0x18, 4, RO),
	REGISTER("FuncMap4", 0x1c, 4, RO),
	REGISTER("FuncMap5", 0x20, 4, RO),
	REGISTER("FuncMap6", 0x24, 4, RO),
	REGISTER("FuncMap7", 0x28, 4, RO),
	{}
};

/* lspci tests the wrong bit for PMComplete. */
static const struct register_field port_status[] = {
	FLAG("PMComplete", 0, NOT_IN_TEXT),
	FLAG("Viral", 14, W1C),
	{}
};

static const struct register_field port_control[] = {
	FLAG("UnmaskSBR", 0),
	FLAG("UnmaskLinkDisable", 1),
	FLAG("AltMem", 2),
	FLAG("AltBME", 3),
	FLAG("ViralEnable", 14),
	{}
};

const struct register_info tc_cxl_port_registers[] = {
	REGISTER("CXLPortSta", 0x0a, 2, RO, .fields = port_status),
	REGISTER("CXLPortCtl", 0x0c, 2, .fields = port_control),
	REGISTER("AlternateBusBase", 0x0e, 1),
	REGISTER("AlternateBusLimit", 0x0f, 1),
	REGISTER("AlternateMemoryBase", 0x10, 2),
	REGISTER("AlternateMemoryLimit", 0x12, 2),
	{}
};

static const struct register_field duration[] = {
	FIELD("Value", 3, 0, SCALED),
	FIELD("Scale", 11, 8, .meanings = time_scales),
	{}
};

const struct register_info tc_cxl_port_gpf_registers[] = {
	REGISTER("GPFPhase1Timeout", 0x0c, 2, .fields = duration),
	REGISTER("GPFPhase2Timeout", 0x0e, 2, .fields = duration),
	{}
};

const struct register_info tc_cxl_device_gpf_registers[] = {
	REGISTER("GPFPhase2Duration", 0x0a, 2, RO, .fields = duration),
	REGISTER("GPFPhase2Power", 0x0c, 4, RO, .lspci = "GPF Phase 2 Power: %dmW"),
	{}
};

#define PROTOCOLS	FLAG("Cache", 0), FLAG("IO", 1), FLAG("Mem", 2)
#define LOW_LATENCY	FLAG("SynHdrByp", 3), FLAG("DrftBuf", 4)
#define CXL2_MODES	FLAG("68BFlit", 5), FLAG("MltLogDev", 6)
#define CXL3_MODES	FLAG("256BFlit", 13), FLAG("PBRFlit", 14)

static const struct register_field flex_bus_capabilities[] = {
	PROTOCOLS,
	CXL2_MODES,
	CXL3_MODES,
	{}
};

static const struct register_field flex_bus_control[] = {
	PROTOCOLS,
	LOW_LATENCY,
	CXL2_MODES,
	FLAG("RCD", 7),
	FLAG("Retimer1", 8),
	FLAG("Retimer2", 9),
	CXL3_MODES,
	{}
};

static const struct register_field flex_bus_status[] = {
	PROTOCOLS,
	LOW_LATENCY,
	CXL2_MODES,
	FLAG("EvenHalfFailed", 7, W1C),
	FLAG("CorrFramingErr", 8, W1C),
	FLAG("UncorrFramingErr", 9, W1C),
	FLAG("UnexpectedProtocol", 10, W1C),
	FLAG("RetimersMismatch", 11, W1C),
	FLAG("Phase2Mismatch", 12, W1C),
	CXL3_MODES,
	{}
};

static const struct register_field modified_ts[] = {
	FIELD("ReceivedFBData", 23, 0, .lspci = "Received FB Data: %6x"),
	{}
};

static const struct register_field nop_hint[] = {
	FLAG("NOPHint", 0),
	{}
};

static const struct register_field nop_hint_info[] = {
	FIELD("NOPHintInfo", 1, 0),
	{}
};

const struct register_info tc_cxl_flex_bus_registers[] = {
	REGISTER("FBCap", 0x0a, 2, RO, .fields = flex_bus_capabilities),
	REGISTER("FBCtl", 0x0c, 2, .fields = flex_bus_control),
	REGISTER("FBSta", 0x0e, 2, RO, .fields = flex_bus_status),
	REGISTER("FBModTS", 0x10, 4, RO, .fields = modified_ts),
	REGISTER("FBCap2", 0x14, 4, RO, .fields = nop_hint),
	REGISTER("FBCtl2", 0x18, 4, .fields = nop_hint),
	REGISTER("FBSta2", 0x1c, 4, RO, .fields = nop_hint_info),
	{}
};

/* Offset is bits 31:16 of the offset. */
static const struct register_field block_location[] = {
	FIELD("BIR", 2, 0),
	FIELD("ID", 15, 8, .meanings = block_ids),
	FIELD("Offset", 31, 16),
	{}
};

const struct register_info tc_cxl_block_registers[] = {
	REGISTER("Block", 0x00, 4, RO, .fields = block_location),
	REGISTER("BlockOffsetHigh", 0x04, 4, RO),
	{}
};

const struct register_info tc_cxl_mld_registers[] = {
	REGISTER("NumLogDevs", 0x0a, 2, RO, .lspci = "NumLogDevs: %d"),
	{}
};

/* A later revision adds registers at the end, so the length says which there are. */
void tc_cxl_find_parts(struct part_finder *finder)
{
	u32 header = tc_part_read(finder, DVSEC_HEADER1), id;
	unsigned int length = header >> 20;

	if ((header & 0xffff) != CXL_VENDOR || length < CXL_BLOCKS)
		return;
	tc_part_add(finder, PART_CXL, 0, length);
	id = tc_part_read(finder, DVSEC_HEADER2) & 0xffff;
	if (id == CXL_LOCATOR)
		for (unsigned int at = CXL_BLOCKS; at + CXL_BLOCK_SIZE <= length;
		     at += CXL_BLOCK_SIZE)
			tc_part_add(finder, PART_CXL_DVSEC(id), at, 0);
	else if (id <= CXL_MLD)
		tc_part_add(finder, PART_CXL_DVSEC(id), 0, length);
}
