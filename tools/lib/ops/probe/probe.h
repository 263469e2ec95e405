/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What config reads alone can tell of a function and of the path to it: first the
 * facts are gathered, and then a table of rules checks them.
 */
#ifndef LIB_OPS_PROBE_PROBE_H
#define LIB_OPS_PROBE_PROBE_H

#include <tlpcraft/claim.h>

#include "lib/ops/probe/kernel.h"
#include "lib/ops/snapshot.h"

#define PROBE_TEXT_SIZE		256
#define PROBE_NR_TCS		8
#define PROBE_NR_MPS		8
#define PROBE_DEVSTA_ERRORS	(PCI_EXP_DEVSTA_CED | PCI_EXP_DEVSTA_NFED | PCI_EXP_DEVSTA_FED | \
				 PCI_EXP_DEVSTA_URD)
/* The three classes of error have these bits in DevCtl, RootCtl and RootCmd alike. */
#define PROBE_ERROR_CLASSES	(PCI_EXP_DEVCTL_CERE | PCI_EXP_DEVCTL_NFERE | PCI_EXP_DEVCTL_FERE)

/* How a function stands to the one that was asked about */
enum probe_role {
	PROBE_DEVICE,
	PROBE_ABOVE,
	PROBE_BELOW,
};

enum probe_state {
	PROBE_ANSWERS,
	PROBE_SILENT,		/* UR, all-ones, or no bus number leads to it */
	PROBE_UNREADABLE,	/* the target would not ask it */
	PROBE_NOT_READY,	/* its Vendor ID reads 0x0001 */
};

/**
 * struct probe_window - addresses that a bridge forwards; none if @base is above @limit
 * @base: the first
 * @limit: the last
 */
struct probe_window {
	u64 base;
	u64 limit;
};

/**
 * struct probe_peer - a function of the target, whether it was looked at or not
 * @function: what is listed of it
 * @group: the number of its IOMMU group, or %PROBE_NO_GROUP
 */
struct probe_peer {
	struct tlpcraft_function function;
	int group;
};

/**
 * struct probe_node - a function that was looked at
 * @probe: what it is part of
 * @peer: itself in &probe.peers
 * @parent: the bridge above, or NULL
 * @child: the first function directly below it, or NULL
 * @next: the next with the same @parent and domain, in the order of addresses; or NULL
 * @first: where the chain of @next begins
 * @first_on_bus: where that chain reaches this function's bus
 * @window: a bridge's windows
 * @unknown_windows: a bit for each of those that the source does not give
 * @plain_bars: a bit for each BAR whose register tells where it is
 * @mps_users: for each value of Max_Payload_Size, how many functions from here down have it
 * @role: why it was looked at
 * @state: whether it answered
 * @failure: why not
 * @partial: the source ends before its config space does
 * @multifunction: its device has other functions, apart from virtual ones
 * @name: its address
 * @listing: what lspci's text says of it, even if it does not answer; or NULL
 * @report: its claim, if that has a size
 * @kernel: what Linux knows of it
 * @config: the registers that have names; all else in it is zero
 */
struct probe_node {
	const struct probe *probe;
	const struct probe_peer *peer;
	struct probe_node *parent;
	const struct probe_node *child;
	const struct probe_node *next;
	const struct probe_node *first;
	const struct probe_node *first_on_bus;
	struct probe_window window[NR_WINDOWS];
	u8 unknown_windows;
	u8 plain_bars;
	unsigned int mps_users[PROBE_NR_MPS];
	enum probe_role role;
	enum probe_state state;
	struct tlpcraft_error failure;
	bool partial;
	bool multifunction;
	char name[DEVICE_TEXT_SIZE];
	const struct listing *listing;
	struct tlpcraft_report report;
	struct probe_kernel kernel;
	struct snapshot config;
};

/**
 * struct probe - the facts
 * @type: the sort of target that they came from
 * @target: its name, for the commands that findings print
 * @device: the function that was asked about; NULL for the whole machine
 * @doubted: set whenever something is asked for that lspci's text does not give
 * @doubt: the storage for @doubted, which is a pointer so that a const probe can set it
 * @partial: some of @nodes could be read only in part
 * @peers: the target's whole list; it lies behind @nodes
 * @nr_peers: its length
 * @count: of @nodes
 * @nodes: in the order of the target's list
 */
struct probe {
	enum target_type type;
	const char *target;
	const struct probe_node *device;
	bool *doubted;
	bool doubt;
	bool partial;
	struct probe_peer *peers;
	unsigned int nr_peers;
	unsigned int count;
	struct probe_node nodes[];
};

#define probe_for_each_node(node, probe) \
	for (const struct probe_node *(node) = (probe)->nodes; \
	     (node) < (probe)->nodes + (probe)->count; (node)++)

/* gather.c. The caller frees the result; @target must outlive it. */
struct probe *tc_probe_gather(struct tlpcraft *tc, const char *target,
			      const struct tlpcraft_function *device, struct tlpcraft_error *error);

enum fact_form {
	FACT_FLAG,
	FACT_NUMBER,
	FACT_HEX,
	FACT_MEANING,	/* as the field's table of meanings has it: "8GT/s" */
	FACT_AMOUNT,	/* the number that its meaning begins with: 512 for "512B" */
	FACT_COUNT,	/* one more than the field holds */
};

/**
 * struct fact - a row of the table of facts that are single fields
 * @key: stable, for scripts; NULL ends the table
 * @field: the register or field that holds it
 * @form: what sort of value it is
 */
struct fact {
	const char *key;
	const char *field;
	enum fact_form form;
};

/**
 * struct probe_log - AER's Header Log
 * @wire: its 16 bytes, of which the last four mean nothing after a 3DW header
 * @flit: the link is in flit mode, whose headers have another layout
 * @error: the error that it was logged for; NULL once that has been cleared
 * @severity: of that error
 */
struct probe_log {
	u8 wire[TLP_MAX_HEADER];
	bool flit;
	const char *error;
	const char *severity;
};

/*
 * facts.c. A register that the function or the source lacks reads as 0. If it is only missing
 * from lspci's text, that also sets &probe.doubted, and what was concluded must be dropped.
 */
extern const struct fact tc_probe_facts[];

bool tc_probe_has(const struct probe_node *node, const char *name);
u32 tc_probe_get(const struct probe_node *node, const char *name);
u32 tc_probe_bits(const struct probe_node *node, const char *name);
bool tc_probe_knows(const struct probe_node *node, const char *name, u32 mask);
u32 tc_probe_need(const struct probe_node *node, const char *name, u32 mask);
const char *tc_probe_meaning(const char *name, u32 value);
u32 tc_probe_amount(const struct probe_node *node, const char *name);
const char *tc_probe_bit_name(const char *name, unsigned int bit);
const char *tc_probe_bit_names(const char *name, u32 bits, char text[PROBE_TEXT_SIZE]);
const char *tc_probe_kind(const struct probe_node *node);
const char *tc_probe_window_name(enum window_kind kind);
void tc_probe_find_windows(struct probe_node *bridge);
struct probe_window tc_probe_window(const struct probe_node *bridge, enum window_kind kind);
u64 tc_probe_bar_address(const struct probe_node *node, unsigned int bar);
int tc_probe_vc_of(const struct probe_node *node, unsigned int tc);
unsigned int tc_probe_tag_bits(const struct probe_node *node);
bool tc_probe_window_holds(const struct probe_node *bridge, enum window_kind kind,
			   u64 address, u64 size);
const struct probe_node *tc_probe_answer_below(const struct probe_node *bridge);
bool tc_probe_reports_no_link(const struct probe_node *port);
const struct probe_node *tc_probe_port_of(const struct probe_node *node);

/* errors.c */
const char *tc_probe_error_name(unsigned int bit);
const char *tc_probe_error_severity(const struct probe_node *node, unsigned int bit);
bool tc_probe_header_log(const struct probe_node *node, struct probe_log *log);
const char *tc_probe_lanes(u32 lanes, char text[PROBE_TEXT_SIZE]);
const char *tc_probe_counts(const struct probe_counter *counter, enum counter_kind kind,
			    char text[PROBE_TEXT_SIZE]);
const char *tc_probe_class_names(u32 classes);
u32 tc_probe_classes_sent(const struct probe_node *node);
u32 tc_probe_classes_heeded(const struct probe_node *root);

static inline bool tc_probe_is_unknown(const struct probe_node *node, const char *name)
{
	return tc_snapshot_is_unknown(&node->config, name);
}

/* A field's present value in words. */
static inline const char *tc_probe_text(const struct probe_node *node, const char *name)
{
	return tc_probe_meaning(name, tc_probe_get(node, name));
}

static inline bool tc_probe_is(const struct probe_node *node, enum tlpcraft_function_flag flag)
{
	return node->config.function.flags & flag;
}

static inline bool tc_probe_has_group(const struct probe_node *node)
{
	return node->peer->group != PROBE_NO_GROUP;
}

static inline bool tc_probe_in_one_device(const struct probe_peer *one,
					  const struct probe_peer *other)
{
	return one->function.domain == other->function.domain &&
	       one->function.id >> 3 == other->function.id >> 3 &&
	       !((one->function.flags | other->function.flags) &
		 (TLPCRAFT_FN_VIRTUAL | TLPCRAFT_FN_UNNUMBERED));
}

/* A CardBus bridge's windows are of another kind. */
static inline bool tc_probe_has_windows(const struct probe_node *node)
{
	return node->config.capabilities.traits & TRAIT_TYPE1;
}

/* The port at the upper end of a link */
static inline bool tc_probe_is_port(const struct probe_node *node)
{
	u32 type = tc_probe_is(node, TLPCRAFT_FN_BRIDGE) ? tc_probe_get(node, "ExpCap.Type") : 0;

	return type == PCI_EXP_TYPE_ROOT_PORT || type == PCI_EXP_TYPE_DOWNSTREAM;
}

/* Ports misreport, as QEMU's do under ACPI hotplug. A function that answers has a link. */
static inline bool tc_probe_link_is_down(const struct probe_node *port)
{
	return tc_probe_reports_no_link(port) && !tc_probe_answer_below(port);
}

enum probe_severity {
	PROBE_ERROR,	/* something does not work */
	PROBE_WARNING,	/* it may be meant, but it will surprise */
	PROBE_NOTE,	/* it may explain something, and may be harmless */
	PROBE_ROUTINE,	/* a note such as every healthy machine has */
	NR_PROBE_SEVERITIES
};

/**
 * struct probe_finding - what a rule has found
 * @rule: its name, which is stable
 * @severity: how bad it is
 * @node: where
 * @order: how many were found before it
 * @errors: the errors that it is about, as a set of the rows of tc_errors[]
 * @detected: where AER names none, their bits in DevSta
 * @message: the evidence, as a sentence without its full stop
 * @fix: a line for the shell that fixes it, or else the next thing to try
 */
struct probe_finding {
	const char *rule;
	enum probe_severity severity;
	const struct probe_node *node;
	int order;
	u64 errors;
	u32 detected;
	char message[512];
	char fix[1024];
};

/**
 * struct probe_verdict - the findings
 * @findings: the worst first; the caller frees them
 * @count: how many
 * @tally: how many of each severity
 */
struct probe_verdict {
	struct probe_finding *findings;
	unsigned int count;
	unsigned int tally[NR_PROBE_SEVERITIES];
};

/* judge.c */
int tc_probe_check(const struct probe *probe, struct probe_verdict *verdict,
		   struct tlpcraft_error *error);
const char *tc_probe_severity_name(enum probe_severity severity);

#endif /* LIB_OPS_PROBE_PROBE_H */
