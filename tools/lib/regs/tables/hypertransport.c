// SPDX-License-Identifier: GPL-2.0-only
/* The HyperTransport capability, with lspci's names. Each kind is a part. */
#include "lib/regs/tables/tables.h"

#define HT_CAPTYPE_REVISION	0x88
/* Revision 1.02 added the registers that follow the revision's own. */
#define REVISION_1_02		0x22
#define PRIMARY_REVISION	0x0c
#define SECONDARY_REVISION	0x08
#define SECONDARY_FEATURES	0x0c
#define EXTENDED_REGISTERS	BIT(8)

static const struct field_meaning widths[] = {
	{ 0, "8bit" }, { 1, "16bit" }, { 3, "32bit" }, { 4, "2bit" }, { 5, "4bit" }, { 7, "N/C" },
	{}
};

static const struct field_meaning frequencies[] = {
	{ 0, "200MHz" }, { 1, "300MHz" }, { 2, "400MHz" }, { 3, "500MHz" }, { 4, "600MHz" },
	{ 5, "800MHz" }, { 6, "1.0GHz" }, { 7, "1.2GHz" }, { 8, "1.4GHz" }, { 9, "1.6GHz" },
	{ 15, "Vend" }, {}
};

static const struct register_field link_control[] = {
	FLAG("CFlE", 1),
	FLAG("CST", 2, TRIGGER),
	FLAG("CFE", 3),
	FLAG("LkFail", 4, W1C, .alias = "<LkFail"),
	FLAG("Init", 5, RO),
	FLAG("EOC", 6),
	FLAG("TXO", 7),
	FIELD("CRCErr", 11, 8, W1C, .alias = "<CRCErr", .lspci = "CRCErr %1x"),
	FLAG("IsocEn", 12),
	FLAG("LSEn", 13),
	FLAG("ExtCTL", 14),
	FLAG("64b", 15),
	{}
};

static const struct register_field link_config[] = {
	FIELD("MLWI", 2, 0, RO, .meanings = widths),
	FLAG("DwFcIn", 3, RO),
	FIELD("MLWO", 6, 4, RO, .meanings = widths),
	FLAG("DwFcOut", 7, RO),
	FIELD("LWI", 10, 8, .meanings = widths),
	FLAG("DwFcInEn", 11),
	FIELD("LWO", 14, 12, .meanings = widths),
	FLAG("DwFcOutEn", 15),
	{}
};

static const struct register_field revision[] = {
	FIELD("Minor", 4, 0, .lspci = ".%d"),
	FIELD("Major", 7, 5, .lspci = "%d."),
	{}
};

/* lspci gives the frequency and the errors a heading each. */
static const struct register_field link_error[] = {
	FIELD("Frequency", 3, 0, .meanings = frequencies, .lspci = "%m"),
	FLAG("Prot", 4, W1C, .alias = "<Prot"),
	FLAG("Ovfl", 5, W1C, .alias = "<Ovfl"),
	FLAG("EOC", 6, W1C, .alias = "<EOC"),
	FLAG("CTLTm", 7),
	{}
};

/* lspci reads only the lower byte, so its text is not read for the last three. */
static const struct register_field link_frequencies[] = {
	FLAG("200MHz", 0),
	FLAG("300MHz", 1),
	FLAG("400MHz", 2),
	FLAG("500MHz", 3),
	FLAG("600MHz", 4),
	FLAG("800MHz", 5),
	FLAG("1.0GHz", 6),
	FLAG("1.2GHz", 7),
	FLAG("1.4GHz", 8, NOT_IN_TEXT),
	FLAG("1.6GHz", 9, NOT_IN_TEXT),
	FLAG("Vend", 15, NOT_IN_TEXT),
	{}
};

#define FEATURES								\
	FLAG("IsocFC", 0, RO), FLAG("LDTSTOP", 1, RO), FLAG("CRCTM", 2, RO),	\
	FLAG("ECTLT", 3, RO), FLAG("64bA", 4, RO), FLAG("UIDRD", 5)

static const struct register_field primary_features[] = {
	FEATURES,
	{}
};

static const struct register_field secondary_features[] = {
	FEATURES,
	FLAG("ExtRS", 8, RO),
	FLAG("UCnfE", 9),
	{}
};

static const struct register_field error_handling[] = {
	FLAG("PFlE", 0),
	FLAG("OFlE", 1),
	FLAG("PFE", 2),
	FLAG("OFE", 3),
	FLAG("EOCFE", 4),
	FLAG("RFE", 5),
	FLAG("CRCFE", 6),
	FLAG("SERRFE", 7),
	FLAG("CF", 8, RO),
	FLAG("RE", 9, W1C),
	FLAG("PNFE", 10),
	FLAG("ONFE", 11),
	FLAG("EOCNFE", 12),
	FLAG("RNFE", 13),
	FLAG("CRCNFE", 14),
	FLAG("SERRNFE", 15),
	{}
};

static const struct register_field upper_memory[] = {
	FIELD("Base", 7, 0, .lspci = "%2x-"),
	FIELD("Limit", 15, 8, .lspci = "-%2x"),
	{}
};

static const struct register_field primary_command[] = {
	FIELD("BaseUnitID", 4, 0),
	FIELD("UnitCnt", 9, 5, RO),
	FLAG("MastHost", 10, RO),
	FLAG("DefDir", 11),
	FLAG("DUL", 12),
	{}
};

static const struct register_field secondary_command[] = {
	FLAG("WarmRst", 0),
	FLAG("DblEnd", 1),
	FIELD("DevNum", 6, 2),
	FLAG("ChainSide", 7, RO),
	FLAG("HostHide", 8),
	FLAG("Slave", 10),
	FLAG("EOCErr", 11, W1C, .alias = "<EOCErr"),
	FLAG("DUL", 12),
	{}
};

static const struct register_field mapping_command[] = {
	FLAG("Enable", 0),
	FLAG("Fixed", 1, RO),
	{}
};

/* A primary interface has two links, whose registers end in @n; @spaced is " 0" for "0". */
#define LINK_CONTROL(n, spaced, offset)								\
	REGISTER("LinkControl" n, offset, 2, .fields = link_control,				\
		 .lspci = "Link Control" spaced),						\
	REGISTER("LinkConfig" n, (offset) + 2, 2, .fields = link_config,			\
		 .lspci = "Link Config" spaced)
#define LINK_FREQUENCY(n, spaced, offset)							\
	REGISTER("LinkError" n, offset, 1, .fields = link_error, .alias = "LinkFrequency" n,	\
		 .lspci = "Link Error" spaced "|Link Frequency" spaced),			\
	REGISTER("LinkFrequencyCapability" n, (offset) + 1, 2, RO, .fields = link_frequencies,	\
		 .lspci = "Link Frequency Capability" spaced)
#define REVISION(offset)									\
	REGISTER("RevisionID", offset, 1, RO, .fields = revision, .lspci = "Revision ID")
#define EXTENDED(offset)									\
	REGISTER("ErrorHandling", offset, 2, .fields = error_handling,				\
		 .lspci = "Error Handling"),							\
	REGISTER("PrefetchableUpper", (offset) + 2, 2, .fields = upper_memory,			\
		 .lspci = "Prefetchable memory behind bridge Upper")

/* Stands for every kind. */
const struct register_info tc_ht_registers[] = {
	{}
};

const struct register_info tc_ht_primary_registers[] = {
	REGISTER("Command", 0x02, 2, .fields = primary_command),
	LINK_CONTROL("0", " 0", 0x04),
	LINK_CONTROL("1", " 1", 0x08),
	REVISION(PRIMARY_REVISION),
	LINK_FREQUENCY("0", " 0", 0x0d),
	REGISTER("FeatureCapability", 0x10, 1, .fields = primary_features,
		 .lspci = "Feature Capability"),
	LINK_FREQUENCY("1", " 1", 0x11),
	EXTENDED(0x16),
	REGISTER("BusNumber", 0x1a, 1, RO, .lspci = "Bus Number: %2x"),
	{}
};

const struct register_info tc_ht_secondary_registers[] = {
	REGISTER("Command", 0x02, 2, .fields = secondary_command),
	LINK_CONTROL("", "", 0x04),
	REVISION(SECONDARY_REVISION),
	LINK_FREQUENCY("", "", 0x09),
	REGISTER("FeatureCapability", SECONDARY_FEATURES, 2, .fields = secondary_features,
		 .lspci = "Feature Capability"),
	EXTENDED(0x12),
	{}
};

const struct register_info tc_ht_revision_registers[] = {
	REVISION(0x02),
	{}
};

const struct register_info tc_ht_msi_registers[] = {
	REGISTER("Command", 0x02, 2, .fields = mapping_command),
	REGISTER("Address", HT_MSI_ADDR_LO, 4),
	REGISTER("AddressHigh", HT_MSI_ADDR_HI, 4),
	{}
};

/* Where the registers of an interface end, or 0 if it has them all */
static unsigned int interface_size(struct part_finder *finder, unsigned int revision_at)
{
	if ((tc_part_read(finder, revision_at) & 0xff) < REVISION_1_02)
		return revision_at + 1;
	if (revision_at == SECONDARY_REVISION &&
	    !(tc_part_read(finder, SECONDARY_FEATURES) & EXTENDED_REGISTERS))
		return SECONDARY_FEATURES + 2;
	return 0;
}

void tc_ht_find_parts(struct part_finder *finder)
{
	unsigned int type = finder->capability->head >> 24;
	bool fixed = finder->capability->head >> 16 & HT_MSI_FLAGS_FIXED;

	if ((type & HT_3BIT_CAP_MASK) == HT_CAPTYPE_SLAVE)
		tc_part_add(finder, PART_HT_PRIMARY, 0, interface_size(finder, PRIMARY_REVISION));
	else if ((type & HT_3BIT_CAP_MASK) == HT_CAPTYPE_HOST)
		tc_part_add(finder, PART_HT_SECONDARY, 0,
			    interface_size(finder, SECONDARY_REVISION));
	else if ((type & HT_5BIT_CAP_MASK) == HT_CAPTYPE_REVISION)
		tc_part_add(finder, PART_HT_REVISION, 0, 0);
	else if ((type & HT_5BIT_CAP_MASK) == HT_CAPTYPE_MSI_MAPPING)
		tc_part_add(finder, PART_HT_MSI, 0, fixed ? HT_MSI_ADDR_LO : 0);
}
