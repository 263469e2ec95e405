// SPDX-License-Identifier: GPL-2.0-only
/* The Advanced Error Reporting capability, with lspci's names. */
#include "lib/regs/tables/aer.h"
#include "lib/regs/tables/tables.h"

#define ERROR_FLAG(bit, name, ...)	FLAG(name, bit)
#define CORRECTABLE_FLAG(bit, name, ...) \
	FLAG(name, bit, .lspci = BIT(bit) == PCI_ERR_COR_ADV_NFAT ? "NonFatalErr%f" : NULL)

static const struct register_field uncorrectable[] = {
	FOR_EACH_AER_UNCORRECTABLE(ERROR_FLAG),
	{}
};

static const struct register_field correctable[] = {
	FOR_EACH_AER_CORRECTABLE(CORRECTABLE_FLAG),
	{}
};

static const struct register_field aer_control[] = {
	FIELD("FirstErrorPointer", 4, 0, RO, .lspci = "First Error Pointer: %2x"),
	FLAG("ECRCGenCap", 5, RO, .lspci = "GenCap%f"),
	FLAG("ECRCGenEn", 6, .lspci = "CGenEn%f"),
	FLAG("ECRCChkCap", 7, RO, .lspci = "ChkCap%f"),
	FLAG("ECRCChkEn", 8, .lspci = "ChkEn%f"),
	FLAG("MultHdrRecCap", 9, RO),
	FLAG("MultHdrRecEn", 10),
	FLAG("TLPPfxPres", 11, RO),
	FLAG("HdrLogCap", 12, RO),
	FLAG("TLPLogFlit", 18, RO),
	FIELD("TLPLogSize", 23, 19, RO),
	{}
};

static const struct register_field root_command[] = {
	FLAG("CERptEn", 0),
	FLAG("NFERptEn", 1),
	FLAG("FERptEn", 2),
	{}
};

static const struct register_field root_status[] = {
	FLAG("CERcvd", 0),
	FLAG("MultCERcvd", 1),
	FLAG("UERcvd", 2),
	FLAG("MultUERcvd", 3),
	FLAG("FirstFatal", 4),
	FLAG("NonFatalMsg", 5),
	FLAG("FatalMsg", 6),
	FIELD("IntMsg", 31, 27, RO, .lspci = "IntMsg %d|IntMsgNum %d"),
	{}
};

static const struct register_field error_source[] = {
	FIELD("ERR_COR", 15, 0, .lspci = "ERR_COR: %4x"),
	FIELD("ERR_FATAL/NONFATAL", 31, 16, .alias = "ERR_UNCOR",
	      .lspci = "ERR_FATAL/NONFATAL: %4x"),
	{}
};

const struct register_info tc_aer_registers[] = {
	REGISTER("UESta", 0x04, 4, W1C, .fields = uncorrectable),
	REGISTER("UEMsk", 0x08, 4, .fields = uncorrectable),
	REGISTER("UESvrt", 0x0c, 4, .fields = uncorrectable),
	REGISTER("CESta", 0x10, 4, W1C, .fields = correctable),
	REGISTER("CEMsk", 0x14, 4, .fields = correctable),
	REGISTER("AERCap", 0x18, 4, .fields = aer_control),
	REGISTER("HeaderLog", 0x1c, 4, RO, .alias = "HeaderLog0"),
	REGISTER("HeaderLog1", 0x20, 4, RO),
	REGISTER("HeaderLog2", 0x24, 4, RO),
	REGISTER("HeaderLog3", 0x28, 4, RO),
	REGISTER("RootCmd", 0x2c, 4, .fields = root_command, .needs = TRAIT_ROOT),
	REGISTER("RootSta", 0x30, 4, W1C, .fields = root_status, .needs = TRAIT_ROOT),
	REGISTER("ErrorSrc", 0x34, 4, RO, .fields = error_source, .needs = TRAIT_ROOT),
	{}
};
