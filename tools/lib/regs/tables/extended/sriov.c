// SPDX-License-Identifier: GPL-2.0-only
/* The Single Root I/O Virtualization capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field iov_capabilities[] = {
	FLAG("Migration", 0),
	FLAG("ARIPreserved", 1),
	FLAG("10BitTagReq", 2),
	FIELD("IntMsg", 31, 21, .alias = "IntMsgNum",
	      .lspci = "Interrupt Message Number: %3x|IntMsgNum %d"),
	{}
};

static const struct register_field iov_control[] = {
	FLAG("Enable", 0),
	FLAG("Migration", 1),
	FLAG("Interrupt", 2),
	FLAG("MSE", 3),
	FLAG("ARIHierarchy", 4),
	FLAG("10BitTagReq", 5),
	{}
};

static const struct register_field iov_status[] = {
	FLAG("Migration", 0, W1C),
	{}
};

static const struct register_field migration[] = {
	FIELD("BIR", 2, 0, .lspci = "BIR: %1x"),
	FIELD("QWords", 31, 3, .lspci = "offset: %a"),
	{}
};

const struct register_info tc_sriov_registers[] = {
	REGISTER("IOVCap", 0x04, 4, RO, .fields = iov_capabilities),
	REGISTER("IOVCtl", 0x08, 2, .fields = iov_control),
	REGISTER("IOVSta", 0x0a, 2, RO, .fields = iov_status),
	REGISTER("InitialVFs", 0x0c, 2, RO, .lspci = "Initial VFs: %d"),
	REGISTER("TotalVFs", 0x0e, 2, RO, .lspci = "Total VFs: %d"),
	REGISTER("NumVFs", 0x10, 2, .alias = "NumberOfVFs", .lspci = "Number of VFs: %d"),
	REGISTER("FunctionDependencyLink", 0x12, 1, RO, .lspci = "Function Dependency Link: %2x"),
	REGISTER("VFOffset", 0x14, 2, RO, .lspci = "VF offset: %d"),
	REGISTER("VFStride", 0x16, 2, RO, .lspci = "stride: %d"),
	REGISTER("VFDeviceID", 0x1a, 2, RO, .lspci = "Device ID: %4x"),
	REGISTER("SupportedPageSize", 0x1c, 4, RO, .lspci = "Supported Page Size: %8x"),
	REGISTER("SystemPageSize", 0x20, 4, .lspci = "System Page Size: %8x"),
	REGISTER("VF_BAR0", 0x24, 4),
	REGISTER("VF_BAR1", 0x28, 4),
	REGISTER("VF_BAR2", 0x2c, 4),
	REGISTER("VF_BAR3", 0x30, 4),
	REGISTER("VF_BAR4", 0x34, 4),
	REGISTER("VF_BAR5", 0x38, 4),
	REGISTER("VFMigration", 0x3c, 4, RO, .fields = migration, .lspci = "VF Migration"),
	{}
};
