// SPDX-License-Identifier: GPL-2.0-only
/* The Downstream Port Containment capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

/* In DpcCap, apart from the other four bits of RPPIOLog */
#define LOG_SIZE_BIT4	BIT(13)

static const struct field_meaning triggers[] = {
	{ 0, "Disabled" }, { 1, "Fatal" }, { 2, "NonFatal" }, {}
};

static const struct field_meaning dpc_reasons[] = {
	{ 0, "Uncorrectable" }, { 1, "ERR_NONFATAL" }, { 2, "ERR_FATAL" }, { 3, "Extended" }, {}
};

static const struct register_field dpc_capabilities[] = {
	FIELD("IntMsg", 4, 0, .lspci = "INT Msg #%d|IntMsgNum %d"),
	FLAG("RPExt", 5),
	FLAG("PoisonedTLP", 6),
	FLAG("SwTrigger", 7),
	FIELD("RPPIOLog", 11, 8, .lspci = "RP PIO Log %d"),
	FLAG("DL_ActiveErr", 12),
	{}
};

static const struct register_field dpc_control[] = {
	FIELD("Trigger", 1, 0, .meanings = triggers, .lspci = "Trigger:%1x"),
	FLAG("Cmpl", 2),
	FLAG("INT", 3),
	FLAG("ErrCor", 4),
	FLAG("PoisonedTLP", 5),
	FLAG("SwTrigger", 6, TRIGGER),
	FLAG("DL_ActiveErr", 7),
	{}
};

static const struct register_field dpc_status[] = {
	FLAG("Trigger", 0, W1C),
	FIELD("Reason", 2, 1, .meanings = dpc_reasons, .lspci = "Reason:%2x"),
	FLAG("INT", 3, W1C),
	FLAG("RPBusy", 4),
	FIELD("TriggerExt", 6, 5, .lspci = "TriggerExt:%2x"),
	FIELD("ErrPtr", 12, 8, .lspci = "RP PIO ErrPtr:%2x"),
	{}
};

const struct register_info tc_dpc_registers[] = {
	REGISTER("DpcCap", 0x04, 2, RO, .fields = dpc_capabilities),
	REGISTER("DpcCtl", 0x06, 2, .fields = dpc_control),
	REGISTER("DpcSta", 0x08, 2, RO, .fields = dpc_status),
	REGISTER("Source", 0x0a, 2, RO),
	{}
};

/* What became of a root port's own requests. lspci does not decode these, so the names are ours. */
static const struct register_field pio_errors[] = {
	FLAG("CfgUR", 0),
	FLAG("CfgCA", 1),
	FLAG("CfgCTO", 2),
	FLAG("IOUR", 8),
	FLAG("IOCA", 9),
	FLAG("IOCTO", 10),
	FLAG("MemUR", 16),
	FLAG("MemCA", 17),
	FLAG("MemCTO", 18),
	{}
};

const struct register_info tc_dpc_pio_registers[] = {
	REGISTER("RPPIOSta", 0x0c, 4, W1C, .fields = pio_errors),
	REGISTER("RPPIOMsk", 0x10, 4, .fields = pio_errors),
	REGISTER("RPPIOSvrt", 0x14, 4, .fields = pio_errors),
	REGISTER("RPPIOSysErr", 0x18, 4, .fields = pio_errors),
	REGISTER("RPPIOException", 0x1c, 4, .fields = pio_errors),
	REGISTER("RPPIOHeaderLog", 0x20, 4, RO, .alias = "RPPIOHeaderLog0"),
	REGISTER("RPPIOHeaderLog1", 0x24, 4, RO),
	REGISTER("RPPIOHeaderLog2", 0x28, 4, RO),
	REGISTER("RPPIOHeaderLog3", 0x2c, 4, RO),
	REGISTER("RPPIOImpSpecLog", 0x30, 4, RO),
	REGISTER("RPPIOPrefixLog", 0x34, 4, RO, .alias = "RPPIOPrefixLog0"),
	REGISTER("RPPIOPrefixLog1", 0x38, 4, RO),
	REGISTER("RPPIOPrefixLog2", 0x3c, 4, RO),
	REGISTER("RPPIOPrefixLog3", 0x40, 4, RO),
	{}
};

/* The logs are as long as DpcCap says. The header log is always there, though some ports say 0. */
void tc_dpc_find_parts(struct part_finder *finder)
{
	u32 cap = tc_part_read(finder, PCI_EXP_DPC_CAP);
	unsigned int dws = FIELD_GET(PCI_EXP_DPC_RP_PIO_LOG_SIZE, cap) | (cap & LOG_SIZE_BIT4) >> 9;

	if (cap & PCI_EXP_DPC_CAP_RP_EXT)
		tc_part_add(finder, PART_DPC_PIO, 0,
			    PCI_EXP_DPC_RP_PIO_HEADER_LOG + 4 * max_t(unsigned int, dws, 4));
}
