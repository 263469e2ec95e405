// SPDX-License-Identifier: GPL-2.0-only
/* The kinds of packet, and the names of the header's enumerations. */
#include "tlp/tlp.h"

/* The bits of byte 0 that vary within a kind, and the entries of tlp_kind_by_byte0[] they make */
#define FIXED		0
#define FIXED_FORMS(byte0, kind) \
	[byte0] = (kind),
#define ANY_ADDRESS	(TLP_FMT_4DW >> 24)
#define ANY_ADDRESS_FORMS(byte0, kind) \
	[byte0] = (kind), [(byte0) | ANY_ADDRESS] = (kind),
#define ANY_ROUTING	(TLP_ROUTING >> 24)
#define ANY_ROUTING_FORMS(byte0, kind) \
	[(byte0) ... (byte0) | ANY_ROUTING] = (kind),

#define FOR_EACH_KIND(KIND) \
	KIND(MRD, 0x00, ANY_ADDRESS, "MRd", MEMORY, NON_POSTED, "memory read") \
	KIND(MRDLK, 0x01, ANY_ADDRESS, "MRdLk", MEMORY, NON_POSTED, "locked memory read") \
	KIND(MWR, 0x40, ANY_ADDRESS, "MWr", MEMORY, POSTED, "memory write") \
	KIND(IORD, 0x02, FIXED, "IORd", IO, NON_POSTED, "I/O read") \
	KIND(IOWR, 0x42, FIXED, "IOWr", IO, NON_POSTED, "I/O write") \
	KIND(CFGRD0, 0x04, FIXED, "CfgRd0", CONFIG, NON_POSTED, "type 0 config read") \
	KIND(CFGWR0, 0x44, FIXED, "CfgWr0", CONFIG, NON_POSTED, "type 0 config write") \
	KIND(CFGRD1, 0x05, FIXED, "CfgRd1", CONFIG, NON_POSTED, "type 1 config read") \
	KIND(CFGWR1, 0x45, FIXED, "CfgWr1", CONFIG, NON_POSTED, "type 1 config write") \
	KIND(MSG, 0x30, ANY_ROUTING, "Msg", MESSAGE, POSTED, "message") \
	KIND(MSGD, 0x70, ANY_ROUTING, "MsgD", MESSAGE, POSTED, "message with data") \
	KIND(CPL, 0x0a, FIXED, "Cpl", COMPLETION, COMPLETION, "completion without data") \
	KIND(CPLD, 0x4a, FIXED, "CplD", COMPLETION, COMPLETION, "completion with data") \
	KIND(CPLLK, 0x0b, FIXED, "CplLk", COMPLETION, COMPLETION, \
	     "locked completion without data") \
	KIND(CPLDLK, 0x4b, FIXED, "CplDLk", COMPLETION, COMPLETION, \
	     "locked completion with data") \
	KIND(FETCHADD, 0x4c, ANY_ADDRESS, "FetchAdd", ATOMIC, NON_POSTED, "atomic fetch and add") \
	KIND(SWAP, 0x4d, ANY_ADDRESS, "Swap", ATOMIC, NON_POSTED, "atomic swap") \
	KIND(CAS, 0x4e, ANY_ADDRESS, "CAS", ATOMIC, NON_POSTED, "atomic compare and swap") \
	KIND(DMWR, 0x5b, ANY_ADDRESS, "DMWr", MEMORY, NON_POSTED, "deferrable memory write")

#define INFO(kind, byte0, free, mnemonic, layout, flow, words) \
	[TLP_##kind] = { mnemonic, words, byte0, free, TLP_FAMILY_##layout, TLP_##flow },
#define FORMS(kind, byte0, free, ...)	free##_FORMS(byte0, TLP_##kind)

const struct tlp_kind_info tlp_kinds[TLP_NR_KINDS] = {
	INFO(UNDEFINED, 0xff, FIXED, "Undefined", NONE, POSTED, "undefined packet")
	FOR_EACH_KIND(INFO)
};

/* The same table indexed by byte 0, since every packet that is parsed is looked up in it. */
const u8 tlp_kind_by_byte0[256] = { FOR_EACH_KIND(FORMS) };

enum tlp_kind tlp_kind_by_name(const char *name)
{
	for (enum tlp_kind kind = TLP_MRD; kind < TLP_NR_KINDS; kind++)
		if (!strcasecmp(name, tlp_kinds[kind].name))
			return kind;
	return TLP_UNDEFINED;
}

const char *tlp_class_name(enum tlp_class class)
{
	static const char *const names[TLP_NR_CLASSES] = {
		[TLP_POSTED] = "posted",
		[TLP_NON_POSTED] = "non-posted",
		[TLP_COMPLETION] = "completion",
	};

	return names[class];
}

/* A reserved status goes by its number, so that it can be typed back. */
const char *tlp_status_name(unsigned int status)
{
	static const char *const names[] = { "SC", "UR", "CRS", "3", "CA", "5", "6", "7" };

	return names[status % ARRAY_SIZE(names)];
}

/* NULL for a reserved type. */
const char *tlp_prefix_name(u32 prefix)
{
	switch (FIELD_GET(TLP_FMT_TYPE, prefix)) {
	case TLP_PREFIX_MRIOV:
		return "MR-IOV";
	case TLP_PREFIX_FLIT:
		return "flit mode";
	case TLP_PREFIX_TPH:
		return "TPH";
	case TLP_PREFIX_PASID:
		return "PASID";
	case TLP_PREFIX_IDE:
		return "IDE";
	case TLP_PREFIX_VENDOR_L0:
	case TLP_PREFIX_VENDOR_L1:
	case TLP_PREFIX_VENDOR_E0:
	case TLP_PREFIX_VENDOR_E1:
		return "vendor-defined";
	default:
		return NULL;
	}
}
