// SPDX-License-Identifier: GPL-2.0-only
/* The Flit Error Injection capability, in lspci's words. */
#include "lib/regs/tables/tables.h"

#define PROGRESS(name, index, ...) \
	FIELD(name, 2 * (index) + 1, 2 * (index), .meanings = progress, __VA_ARGS__)

static const struct field_meaning flit_types[] = {
	{ 0, "any" }, { 1, "AnyNon-IDLE" }, { 2, "OnlyPayload" }, { 3, "OnlyNOP" },
	{ 4, "OnlyIDLE" }, { 5, "OnlyPayload+Seq" }, { 6, "OnlyPayload+1Seq" }, {}
};

static const struct field_meaning repeats[] = {
	{ 0, "none" }, { 7, "pseudo-random" }, {}
};

static const struct field_meaning error_types[] = {
	{ 0, "random" }, { 1, "CorrectableSingleGroup" }, { 2, "CorrectableThreeGroups" },
	{ 3, "uncorrectable" }, {}
};

static const struct field_meaning progress[] = {
	{ 0, "NotStarted" }, { 1, "started" }, { 2, "completed" }, { 3, "error" }, {}
};

static const struct register_field flit_control1[] = {
	FLAG("En", 0),
	FLAG("Tx", 1),
	FLAG("Rx", 2),
	FLAG("2.5GT/s", 3),
	FLAG("5.0GT/s", 4),
	FLAG("8.0GT/s", 5),
	FLAG("16.0GT/s", 6),
	FLAG("32.0GT/s", 7),
	FLAG("64.0GT/s", 8),
	FIELD("NumberOfErrors", 20, 16, .lspci = "Number of errors: %d"),
	FIELD("SpacingBetweenErrors", 28, 21, .lspci = "Spacing between errors: %d"),
	FIELD("FlitType", 31, 29, .meanings = flit_types,
	      .lspci = "Flit Type: %m|Flit Type: only payload+seq=5" OR
		       "Flit Type: only payload+1seq=6"),
	{}
};

static const struct register_field flit_control2[] = {
	FIELD("Consecutive", 2, 0, .meanings = repeats, .lspci = "Consecutive: %m|Consecutive: %d"),
	FIELD("Type", 4, 3, .meanings = error_types),
	FIELD("Offset", 11, 5),
	FIELD("Magnitude", 19, 12),
	{}
};

static const struct register_field flit_status[] = {
	PROGRESS("Tx", 0),
	PROGRESS("Rx", 1),
	{}
};

static const struct register_field ordered_set_control1[] = {
	FLAG("En", 0),
	FLAG("Tx", 1),
	FLAG("Rx", 2),
	FIELD("NumberOfErrors", 7, 3),
	FIELD("SpacingBetweenErrors", 15, 8),
	FLAG("TS0", 16),
	FLAG("TS1", 17),
	FLAG("TS2", 18),
	FLAG("SKP", 19),
	FLAG("EIEOS", 20),
	FLAG("EIOS", 21),
	FLAG("SDS", 22),
	FLAG("Poll", 23),
	FLAG("Conf", 24),
	FLAG("L0", 25),
	FLAG("NoEq", 26),
	FLAG("Eq01", 27),
	FLAG("Eq2", 28),
	FLAG("Eq3", 29),
	{}
};

static const struct register_field ordered_set_control2[] = {
	FIELD("Bytes", 15, 0, .lspci = "Bytes: %4x"),
	FIELD("Lanes", 31, 16, .lspci = "Lanes: %4x"),
	{}
};

static const struct register_field ordered_set_status[] = {
	PROGRESS("TS0", 0),
	PROGRESS("TS1", 1),
	PROGRESS("TS2", 2),
	PROGRESS("SKP", 3),
	PROGRESS("EIEOS", 4),
	PROGRESS("EIOS", 5),
	PROGRESS("SDS", 6),
	PROGRESS("Polling", 7),
	PROGRESS("Configuration", 8),
	PROGRESS("L0", 9),
	PROGRESS("Non-EQRecovery", 10, .lspci = "non-EQ recovery: %m"),
	PROGRESS("Eq01", 11),
	PROGRESS("Eq2", 12),
	PROGRESS("Eq3", 13),
	{}
};

const struct register_info tc_flit_injection_registers[] = {
	REGISTER("FlitEiCtl1", 0x08, 4, .fields = flit_control1),
	REGISTER("FlitEiCtl2", 0x0c, 4, .fields = flit_control2),
	REGISTER("FlitEiSts", 0x10, 4, RO, .fields = flit_status),
	REGISTER("FlitEiOsCtl1", 0x14, 4, .fields = ordered_set_control1),
	REGISTER("FlitEiOsCtl2", 0x18, 4, .fields = ordered_set_control2),
	REGISTER("FlitEiOsTx", 0x1c, 4, RO, .fields = ordered_set_status),
	REGISTER("FlitEiOsRx", 0x20, 4, RO, .fields = ordered_set_status),
	{}
};
