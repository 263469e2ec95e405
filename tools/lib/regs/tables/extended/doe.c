// SPDX-License-Identifier: GPL-2.0-only
/* The Data Object Exchange capability, with lspci's names. */
#include "lib/regs/tables/tables.h"

static const struct register_field doe_capabilities[] = {
	FLAG("IntSup", 0),
	FIELD("IntMsg", 11, 1, .alias = "IntMsgNum",
	      .lspci = "Interrupt Message Number %3x|IntMsgNum %d"),
	{}
};

static const struct register_field doe_control[] = {
	FLAG("Abort", 0, TRIGGER),
	FLAG("IntEn", 1),
	FLAG("Go", 31, TRIGGER),
	{}
};

/* lspci 3.9 takes Error from the wrong bits. */
static const struct register_field doe_status[] = {
	FLAG("Busy", 0),
	FLAG("IntSta", 1, W1C),
	FLAG("Error", 2, NOT_IN_TEXT),
	FLAG("ObjectReady", 31),
	{}
};

/* The mailboxes have no names, so nothing reads them unasked: they hold somebody's exchange. */
const struct register_info tc_doe_registers[] = {
	REGISTER("DOECap", 0x04, 4, RO, .fields = doe_capabilities),
	REGISTER("DOECtl", 0x08, 4, .fields = doe_control),
	REGISTER("DOESta", 0x0c, 4, RO, .fields = doe_status),
	{}
};
