// SPDX-License-Identifier: GPL-2.0-only
/* The PCI-X capability, with lspci's names. A bridge has other registers than a device. */
#include "lib/regs/tables/tables.h"

#define SPLITS(name)									\
	name " 1=0|" name " 2=1|" name " 3=2|" name " 4=3|" name " 8=4|" name " 12=5|"	\
	name " 16=6|" name " 32=7"
#define BYTE_COUNTS(name)	name " 512=0|" name " 1024=1|" name " 2048=2|" name " 4096=3"

/* lspci prints the first three as one address. */
#define COMMON_STATUS									\
	FIELD("Function", 2, 0, .lspci = ".%1x"), FIELD("Device", 7, 3, .lspci = ":%2x."),	\
	FIELD("Bus", 15, 8, .lspci = "Dev %2x:"), FLAG("64bit", 16), FLAG("133MHz", 17),	\
	FLAG("SCD", 18, W1C), FLAG("USC", 19, W1C)

static const struct field_meaning byte_counts[] = {
	{ 0, "512B" }, { 1, "1024B" }, { 2, "2048B" }, { 3, "4096B" }, {}
};

static const struct field_meaning splits[] = {
	{ 0, "1split" }, { 1, "2splits" }, { 2, "3splits" }, { 3, "4splits" }, { 4, "8splits" },
	{ 5, "12splits" }, { 6, "16splits" }, { 7, "32splits" }, {}
};

static const struct field_meaning read_sizes[] = {
	{ 0, "8ADQs" }, { 1, "16ADQs" }, { 2, "32ADQs" }, { 3, "64ADQs" }, { 4, "128ADQs" },
	{ 5, "256ADQs" }, { 6, "512ADQs" }, { 7, "1024ADQs" }, {}
};

static const struct field_meaning complexities[] = {
	{ 0, "simple" }, { 1, "bridge" }, {}
};

static const struct field_meaning frequencies[] = {
	{ 0, "conv" }, { 1, "66MHz" }, { 2, "100MHz" }, { 3, "133MHz" }, {}
};

static const struct register_field device_command[] = {
	FLAG("DPERE", 0),
	FLAG("ERO", 1),
	FIELD("RBC", 3, 2, .meanings = byte_counts, .lspci = BYTE_COUNTS("RBC")),
	FIELD("OST", 6, 4, .meanings = splits, .lspci = SPLITS("OST")),
	{}
};

static const struct register_field device_status[] = {
	COMMON_STATUS,
	FLAG("DC", 20, .meanings = complexities),
	FIELD("DMMRBC", 22, 21, .meanings = byte_counts, .lspci = BYTE_COUNTS("DMMRBC")),
	FIELD("DMOST", 25, 23, .meanings = splits, .lspci = SPLITS("DMOST")),
	FIELD("DMCRS", 28, 26, .meanings = read_sizes,
	      .lspci = "DMCRS 8=0|DMCRS 16=1|DMCRS 32=2|DMCRS 64=3|DMCRS 128=4|DMCRS 256=5" OR
		       "DMCRS 512=6|DMCRS 1024=7"),
	FLAG("RSCEM", 29, W1C),
	FLAG("266MHz", 30),
	FLAG("533MHz", 31),
	{}
};

const struct register_info tc_pcix_registers[] = {
	REGISTER("Command", 0x02, 2, .fields = device_command),
	REGISTER("Status", 0x04, 4, RO, .fields = device_status),
	{}
};

static const struct register_field secondary_status[] = {
	FLAG("64bit", 0),
	FLAG("133MHz", 1),
	FLAG("SCD", 2, W1C),
	FLAG("USC", 3, W1C),
	FLAG("SCO", 4, W1C),
	FLAG("SRD", 5, W1C),
	FIELD("Freq", 8, 6, .meanings = frequencies),
	{}
};

static const struct register_field bridge_status[] = {
	COMMON_STATUS,
	FLAG("SCO", 20, W1C),
	FLAG("SRD", 21, W1C),
	{}
};

static const struct register_field split_control[] = {
	FIELD("Capacity", 15, 0, RO),
	FIELD("CommitmentLimit", 31, 16),
	{}
};

const struct register_info tc_pcix_bridge_registers[] = {
	REGISTER("SecondaryStatus", 0x02, 2, RO, .fields = secondary_status,
		 .lspci = "Secondary Status"),
	REGISTER("Status", 0x04, 4, RO, .fields = bridge_status),
	REGISTER("Upstream", 0x08, 4, .fields = split_control),
	REGISTER("Downstream", 0x0c, 4, .fields = split_control),
	{}
};
