// SPDX-License-Identifier: GPL-2.0-only
/* The Device 3 capability, in lspci's words. */
#include "lib/regs/tables/tables.h"

const struct field_meaning tc_flit_widths[] = {
	{ 0, "x1" }, { 1, "x2" }, { 2, "x4" }, { 3, "x8" }, { 4, "x16" }, { 7, "Dynamic" }, {}
};

/* The upper bounds, as for L1 */
static const struct field_meaning latencies[] = {
	{ 0, "1us" }, { 1, "2us" }, { 2, "4us" }, { 3, "8us" }, { 4, "16us" }, { 5, "32us" },
	{ 6, "64us" }, { 7, "unlimited" }, {}
};

#define LATENCY(words)									\
	words ": Less than 1us=0|" words ": 1us to=1|" words ": 2us to=2|" words ": 4us to=3|"	\
	words ": 8us to=4|" words ": 16us to=5|" words ": 32us-64us=6|" words ": More than=7"

static const struct register_field capabilities3[] = {
	FLAG("DMWrRequestRouting", 0, .lspci = "DMWr Request Routing%f"),
	FLAG("14-BitTagCompleter", 1, .lspci = "14-Bit Tag Completer%f"),
	FLAG("14-BitTagRequester", 2, .lspci = "14-Bit Tag Requester%f"),
	FLAG("L0p", 3),
	FIELD("PortL0pExitLatency", 6, 4, .meanings = latencies,
	      .lspci = LATENCY("Port L0p Exit Latency")),
	FIELD("RetimerL0pExitLatency", 9, 7, .meanings = latencies,
	      .lspci = LATENCY("Retimer L0p Exit Latency")),
	FLAG("UIOMemRdWrCompleter", 10, .lspci = "UIO Mem RdWr Completer%f"),
	FLAG("UIOMemRdWrRequester", 11, .lspci = "UIO Mem RdWr Requester%f"),
	{}
};

/* lspci prints the opposite of the last bit. */
static const struct register_field control3[] = {
	FLAG("DMWrRequester", 0, .lspci = "DMWr Requester%f"),
	FLAG("DMWrEgressBlocking", 1, .lspci = "DMWr Egress Blocking%f"),
	FLAG("14-BitTagRequester", 2, .lspci = "14-Bit Tag Requester%f"),
	FLAG("L0p", 3),
	FIELD("TargetLinkWidth", 6, 4, .meanings = tc_flit_widths,
	      .lspci = "Target Link Width: %m"),
	FLAG("UIOMemRdWrRequester", 7, .lspci = "UIO Mem RdWr Requester%f"),
	FLAG("UIORequest256BBoundaryDis", 8,
	     .lspci = "UIO Request 256B Boundary+=0|UIO Request 256B Boundary-=1"),
	{}
};

static const struct register_field status3[] = {
	FIELD("InitialLinkWidth", 2, 0, .meanings = tc_flit_widths,
	      .lspci = "Initial Link Width: %m"),
	FLAG("SegmentCaptured", 3, .lspci = "Segment Captured%f"),
	FLAG("RemoteL0p", 4, .lspci = "Remote L0p%f"),
	{}
};

const struct register_info tc_device3_registers[] = {
	REGISTER("DevCap3", 0x04, 4, RO, .fields = capabilities3),
	REGISTER("DevCtl3", 0x08, 4, .fields = control3),
	REGISTER("DevSta3", 0x0c, 4, RO, .fields = status3),
	{}
};
