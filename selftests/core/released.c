// SPDX-License-Identifier: GPL-2.0-only
/*
 * Numbers, layouts and names that other people's programs rely on. Adding to an interface
 * passes; if a case here fails, fix the change and not the test.
 */
#include <kselftest_harness.h>

#include "lib/base/event.h"
#include "lib/ops/probe/rules.h"
#include "tlp/rules.h"

#define EXPECT_EACH(type, condition, ...) do {			\
	const type list[] = { __VA_ARGS__ };			\
								\
	for (size_t i = 0; i < ARRAY_SIZE(list); i++) {		\
		EXPECT_TRUE(condition)				\
			TH_LOG("at position %zu", i);		\
	}							\
} while (0)

#define EXPECT_COUNTING(...)	EXPECT_EACH(u32, list[i] == i, __VA_ARGS__)
#define EXPECT_BITS(...)	EXPECT_EACH(u32, list[i] == BIT(i), __VA_ARGS__)
#define EXPECT_ALL(...)		EXPECT_EACH(bool, list[i], __VA_ARGS__)
#define EXPECT_NAMES(name_of, ...) \
	EXPECT_EACH(char *, !strcmp(list[i], name_of(i)), __VA_ARGS__)

/* A member of *s: its offset, and its size */
#define AT(member, offset)	(offsetof(typeof(*s), member) == (offset))
#define IS(member, offset, size) (AT(member, offset) && sizeof(s->member) == (size))

#define HOST(suffix, name)	{ TLPCRAFT_REASON_##suffix, name }
#define FABRIC(suffix, name)	{ TLPCRAFT_REASON_FABRIC_##suffix, name }

struct named {
	unsigned int number;
	const char *name;
};

/* From 1 */
static const struct named host_reasons[] = {
	HOST(MALFORMED, "malformed"), HOST(CONFIG_READS_ONLY, "config-reads-only"),
	HOST(NOT_IN_SOURCE, "not-in-source"), HOST(NOT_LISTED, "not-listed"),
	HOST(KIND_NOT_SENDABLE, "kind-not-sendable"),
	HOST(POISON_NOT_SENDABLE, "poison-not-sendable"),
	HOST(ZERO_LENGTH_NOT_SENDABLE, "zero-length-not-sendable"),
	HOST(WIDTH_NOT_SENDABLE, "width-not-sendable"), HOST(NO_RAWIO, "no-rawio"),
	HOST(LOCKDOWN, "lockdown"), HOST(READ_ONLY, "read-only"),
	HOST(AMBIGUOUS_DOMAIN, "ambiguous-domain"), HOST(BUSY, "busy"), HOST(GONE, "gone"),
	HOST(IN_RECOVERY, "in-recovery"), HOST(DRIVER_BOUND, "driver-bound"),
	HOST(DRIVER_BOUND_WRITE, "driver-bound-write"), HOST(BAR_IN_USE, "bar-in-use"),
	HOST(BRIDGE_WRITE, "bridge-write"), HOST(BAR_WRITE, "bar-write"),
	HOST(BAR_MOVED, "bar-moved"), HOST(ABOVE_MPS, "above-mps"),
	HOST(UNKNOWN_FUNCTION, "unknown-function"),
	HOST(UNKNOWN_FUNCTION_WRITE, "unknown-function-write"), HOST(UNKNOWN_BUS, "unknown-bus"),
	HOST(BEYOND_CONFIG_SPACE, "beyond-config-space"), HOST(NO_BAR, "no-bar"), HOST(RAM, "ram"),
	HOST(PAST_BAR_END, "past-bar-end"), HOST(NO_ANSWER, "no-answer"),
	HOST(LINK_DOWN, "link-down"), HOST(LOW_POWER, "low-power"), HOST(SUSPENDED, "suspended"),
	HOST(MEMORY_DECODE_OFF, "memory-decode-off"), HOST(IO_DECODE_OFF, "io-decode-off"),
	HOST(VF_DECODE_OFF, "vf-decode-off"), HOST(BRIDGE_DECODE_OFF, "bridge-decode-off"),
	HOST(OUTSIDE_WINDOW, "outside-window"), HOST(NO_MEMORY, "no-memory"),
	HOST(ACCESS_FAILED, "access-failed"), HOST(CUT_SHORT, "cut-short"),
	HOST(BAR_RELEASED, "bar-released"), HOST(ALL_ONES, "all-ones"),
	HOST(ALL_ONES_ERRORS, "all-ones-errors"), HOST(ALL_ONES_NO_ANSWER, "all-ones-no-answer"),
	HOST(BUS_MASTER, "bus-master"), HOST(ALL_ONES_UNKNOWN, "all-ones-unknown"),
	HOST(VFS_ENABLED, "vfs-enabled"),
};

/* From 0x100 */
static const struct named fabric_reasons[] = {
	FABRIC(UNCLAIMED, "unclaimed"), FABRIC(WINDOW, "outside-window"),
	FABRIC(OWN_WINDOW, "own-window"), FABRIC(MEMORY_OFF, "memory-off"),
	FABRIC(IO_OFF, "io-off"), FABRIC(MASTER_OFF, "bus-master-off"), FABRIC(D3HOT, "d3hot"),
	FABRIC(LINK_DOWN, "link-down"), FABRIC(PAST_BAR, "past-bar"), FABRIC(NO_BUS, "no-bus"),
	FABRIC(BUS_RANGE, "outside-bus-range"), FABRIC(OWN_BUS, "own-bus"),
	FABRIC(NO_FUNCTION, "no-function"), FABRIC(NOT_DEVICE0, "not-device-0"),
	FABRIC(TYPE1_AT_ENDPOINT, "type1-at-endpoint"),
	FABRIC(CONFIG_FROM_BELOW, "config-from-below"), FABRIC(LOCK_FROM_BELOW, "lock-from-below"),
	FABRIC(SERR_OFF, "serr-off"), FABRIC(ATOMIC_BLOCKED, "atomic-blocked"),
	FABRIC(ATOMIC_SIZE, "atomic-size"), FABRIC(ATOMIC_REGISTER, "atomic-on-register"),
	FABRIC(NOT_LEGACY, "not-legacy"), FABRIC(NO_DMWR, "no-dmwr"), FABRIC(NO_ATS, "no-ats"),
	FABRIC(MESSAGE, "unsupported-message"), FABRIC(MALFORMED, "malformed-request"),
	FABRIC(MALFORMED_COMPLETION, "malformed-completion"), FABRIC(ECRC, "ecrc"),
	FABRIC(POISONED_WRITE, "poisoned-write"), FABRIC(POISONED_DATA, "poisoned-data"),
	FABRIC(UNEXPECTED, "unexpected-completion"), FABRIC(BYTE_COUNT, "wrong-byte-count"),
	FABRIC(LOWER_ADDRESS, "wrong-lower-address"), FABRIC(MISMATCH, "wrong-completion"),
	FABRIC(TIMEOUT, "completion-timeout"), FABRIC(FAULT, "fault"),
	FABRIC(CRS_RETRIED, "crs-retried"), FABRIC(CRS_ENDLESS, "crs-endless"),
	FABRIC(CRS_VISIBLE, "crs-visible"), FABRIC(STALL, "receiver-stalled"),
	FABRIC(DEADLOCK, "deadlock"), FABRIC(BROKEN_ORDER, "deadlock-by-ordering"),
	FABRIC(LOCKED, "locked"), FABRIC(NO_CREDIT, "no-credit"),
	FABRIC(NO_TIMEOUT, "timeout-disabled"), FABRIC(ENDLESS, "endless"),
	FABRIC(INTERRUPTED, "interrupted"), FABRIC(FULL, "fabric-full"),
	FABRIC(TAG_IN_USE, "tag-in-use"), FABRIC(MRRS, "above-mrrs"), FABRIC(NO_LINK, "no-link"),
	FABRIC(DOMAIN, "no-such-domain"), FABRIC(CONTAINED, "contained"),
	FABRIC(RESET, "requester-reset"),
};

TEST(reasons)
{
	EXPECT_EQ(0, TLPCRAFT_REASON_NONE);
	for (size_t i = 0; i < ARRAY_SIZE(host_reasons); i++) {
		EXPECT_EQ(1 + i, host_reasons[i].number);
		EXPECT_STREQ(host_reasons[i].name, tlpcraft_reason_name(1 + i));
	}
	for (size_t i = 0; i < ARRAY_SIZE(fabric_reasons); i++) {
		EXPECT_EQ(0x100 + i, fabric_reasons[i].number);
		EXPECT_STREQ(fabric_reasons[i].name, tlpcraft_reason_name(0x100 + i));
	}
}

/* A limit may rise. */
TEST(constants)
{
	EXPECT_STREQ(TLPCRAFT_GENL_NAME, "tlpcraft");
	EXPECT_EQ(TLPCRAFT_GENL_VERSION, 1);
	EXPECT_STREQ(TLPCRAFT_HOST, "host");
	EXPECT_EQ(TLPCRAFT_NAME_SIZE, 32);
	EXPECT_EQ(TLPCRAFT_PATH_SIZE, 128);
	EXPECT_GE(TLPCRAFT_MAX_BATCH, 1024);
	EXPECT_GE(TLPCRAFT_MAX_BATCH_SIZE, 131072);
	EXPECT_GE(TLPCRAFT_MAX_REPLY_SIZE, 262144);
	EXPECT_GE(TLPCRAFT_MAX_FABRICS, 64);
	EXPECT_EQ(TLPCRAFT_NR_BARS, 6);
	EXPECT_EQ(TLPCRAFT_NO_BAR, 0xff);
	EXPECT_EQ(TLPCRAFT_NO_INDEX, 0xffffffff);
}

TEST(numbers)
{
	EXPECT_COUNTING(TLPCRAFT_CMD_UNSPEC, TLPCRAFT_CMD_LIST_TARGETS, TLPCRAFT_CMD_LIST_FUNCTIONS,
			TLPCRAFT_CMD_BUILD, TLPCRAFT_CMD_SUBMIT, TLPCRAFT_CMD_GET,
			TLPCRAFT_CMD_SET);
	EXPECT_COUNTING(TLPCRAFT_A_UNSPEC, TLPCRAFT_A_TARGET, TLPCRAFT_A_DOMAIN, TLPCRAFT_A_FLAGS,
			TLPCRAFT_A_WIDTH, TLPCRAFT_A_FROM, TLPCRAFT_A_FIRST, TLPCRAFT_A_TLP,
			TLPCRAFT_A_KIND, TLPCRAFT_A_FIELD, TLPCRAFT_A_INDEX, TLPCRAFT_A_KEY,
			TLPCRAFT_A_SETTING, TLPCRAFT_A_FUNCTION, TLPCRAFT_A_SENT,
			TLPCRAFT_A_COMPLETION, TLPCRAFT_A_ACCESS, TLPCRAFT_A_EVENT,
			TLPCRAFT_A_CAUSE, TLPCRAFT_A_RESULT);
	EXPECT_COUNTING(TLPCRAFT_SPACE_CONFIG, TLPCRAFT_SPACE_MEMORY, TLPCRAFT_SPACE_IO);
	EXPECT_COUNTING(TLPCRAFT_COMPLETED, TLPCRAFT_POSTED, TLPCRAFT_DRY_RUN, TLPCRAFT_DROPPED,
			TLPCRAFT_TIMEOUT, TLPCRAFT_STALLED, TLPCRAFT_REFUSED);
	EXPECT_COUNTING(TLPCRAFT_ORIGIN_NONE, TLPCRAFT_ORIGIN_ACCESS, TLPCRAFT_ORIGIN_PREDICTED,
			TLPCRAFT_ORIGIN_MODEL, TLPCRAFT_ORIGIN_DUMP);
	EXPECT_COUNTING(TLPCRAFT_EVENT_SENT, TLPCRAFT_EVENT_HOP, TLPCRAFT_EVENT_DELIVERED,
			TLPCRAFT_EVENT_REJECTED, TLPCRAFT_EVENT_PASSED, TLPCRAFT_EVENT_HELD,
			TLPCRAFT_EVENT_WAITS, TLPCRAFT_EVENT_INIT_FC, TLPCRAFT_EVENT_UPDATE_FC,
			TLPCRAFT_EVENT_ACK, TLPCRAFT_EVENT_NAK, TLPCRAFT_EVENT_REPLAY,
			TLPCRAFT_EVENT_ERROR, TLPCRAFT_EVENT_FAULT, TLPCRAFT_EVENT_INTERRUPT,
			TLPCRAFT_EVENT_NO_SNOOP, TLPCRAFT_EVENT_TIMEOUT, TLPCRAFT_EVENT_RESET);
	EXPECT_COUNTING(TLPCRAFT_HOP_LINK, TLPCRAFT_HOP_WINDOW, TLPCRAFT_HOP_BUS_RANGE,
			TLPCRAFT_HOP_TYPE0, TLPCRAFT_HOP_FUNCTION, TLPCRAFT_HOP_UPSTREAM,
			TLPCRAFT_HOP_TO_ROOT, TLPCRAFT_HOP_BROADCAST);
	EXPECT_COUNTING(TLPCRAFT_WAIT_ORDER, TLPCRAFT_WAIT_BROKEN_ORDER, TLPCRAFT_WAIT_CREDIT,
			TLPCRAFT_WAIT_ROOM, TLPCRAFT_WAIT_STALL, TLPCRAFT_WAIT_LOCK,
			TLPCRAFT_WAIT_TAG, TLPCRAFT_WAIT_BUFFER, TLPCRAFT_WAIT_CYCLE);
	EXPECT_COUNTING(TLPCRAFT_ERROR_CORRECTABLE, TLPCRAFT_ERROR_ADVISORY,
			TLPCRAFT_ERROR_NONFATAL, TLPCRAFT_ERROR_FATAL);
	EXPECT_COUNTING(TLPCRAFT_FAULT_NONE, TLPCRAFT_FAULT_UR, TLPCRAFT_FAULT_CA,
			TLPCRAFT_FAULT_CRS, TLPCRAFT_FAULT_DROP, TLPCRAFT_FAULT_DELAY,
			TLPCRAFT_FAULT_TAG, TLPCRAFT_FAULT_BYTE_COUNT, TLPCRAFT_FAULT_LOWER_ADDRESS,
			TLPCRAFT_FAULT_POISON, TLPCRAFT_FAULT_FLIP);
}

TEST(flags)
{
	EXPECT_BITS(TLPCRAFT_F_KEEP_GOING, TLPCRAFT_F_DRY_RUN, TLPCRAFT_F_TRACE, TLPCRAFT_F_SHARED,
		    TLPCRAFT_F_FORCE, TLPCRAFT_F_MALFORMED, TLPCRAFT_F_ANY_TAG);
	EXPECT_BITS(TLPCRAFT_BAR_MEMORY, TLPCRAFT_BAR_IO, TLPCRAFT_BAR_64, TLPCRAFT_BAR_PREFETCH,
		    TLPCRAFT_BAR_UNASSIGNED);
	EXPECT_BITS(TLPCRAFT_FN_BRIDGE, TLPCRAFT_FN_EXPRESS, TLPCRAFT_FN_VIRTUAL,
		    TLPCRAFT_FN_UNNUMBERED);
	EXPECT_BITS(TLPCRAFT_NOT_SENT_REQUESTER, TLPCRAFT_NOT_SENT_TAG, TLPCRAFT_NOT_SENT_TC,
		    TLPCRAFT_NOT_SENT_RO, TLPCRAFT_NOT_SENT_NS, TLPCRAFT_NOT_SENT_IDO,
		    TLPCRAFT_NOT_SENT_TH, TLPCRAFT_NOT_SENT_TD, TLPCRAFT_NOT_SENT_AT,
		    TLPCRAFT_NOT_SENT_PH, TLPCRAFT_NOT_SENT_ST, TLPCRAFT_NOT_SENT_PASID,
		    TLPCRAFT_NOT_SENT_PREFIXES);
	EXPECT_BITS(TLPCRAFT_R_CLAIMED, TLPCRAFT_R_TRACE_CUT, TLPCRAFT_R_POISONED);
	EXPECT_BITS(TLPCRAFT_EVENT_F_REQUEST);
}

TEST(layout_of_bar)
{
	struct tlpcraft_bar *s;

	EXPECT_EQ(20, sizeof(*s));
	EXPECT_ALL(IS(address, 0, 8), IS(size, 8, 8), IS(flags, 16, 4));
}

TEST(layout_of_function)
{
	struct tlpcraft_function *s;

	EXPECT_EQ(312, sizeof(*s));
	EXPECT_ALL(IS(index, 0, 4), IS(parent, 4, 4), IS(domain, 8, 4), IS(id, 12, 2),
		   IS(flags, 14, 2), IS(vendor, 16, 2), IS(device, 18, 2), IS(class_code, 20, 4),
		   IS(config_size, 24, 2), IS(max_write, 26, 2), IS(max_read, 28, 2),
		   IS(secondary, 30, 1), IS(subordinate, 31, 1), IS(bar, 32, 120),
		   IS(driver, 152, 32), IS(path, 184, 128));
}

TEST(layout_of_packet)
{
	struct tlpcraft_packet *s;

	EXPECT_EQ(4, sizeof(*s));
	EXPECT_ALL(IS(request, 0, 4), AT(wire, 4));
}

TEST(layout_of_access)
{
	struct tlpcraft_access *s;

	EXPECT_EQ(32, sizeof(*s));
	EXPECT_ALL(IS(request, 0, 4), IS(space, 4, 1), IS(width, 5, 1), IS(write, 6, 1),
		   IS(pad, 7, 1), IS(address, 8, 8), IS(value, 16, 8), IS(duration_ns, 24, 4),
		   IS(clock_ns, 28, 4));
}

TEST(layout_of_result)
{
	struct tlpcraft_result *s;

	EXPECT_EQ(44, sizeof(*s));
	EXPECT_ALL(IS(request, 0, 4), IS(outcome, 4, 1), IS(origin, 5, 1), IS(status, 6, 1),
		   IS(flags, 7, 1), IS(domain, 8, 4), IS(function, 12, 2), IS(bar, 14, 1),
		   IS(width, 15, 1), IS(accesses, 16, 2), IS(not_sent, 18, 2), IS(offset, 20, 8),
		   IS(start_ns, 28, 8), IS(end_ns, 36, 8));
}

TEST(layout_of_cause)
{
	struct tlpcraft_cause *s;

	EXPECT_EQ(68, sizeof(*s));
	EXPECT_ALL(IS(request, 0, 4), IS(reason, 4, 2), IS(function, 6, 2), IS(domain, 8, 4),
		   IS(arg, 12, 24), IS(name, 36, 32));
}

TEST(layout_of_event)
{
	struct tlpcraft_event *s;

	EXPECT_EQ(52, sizeof(*s));
	EXPECT_ALL(IS(request, 0, 4), IS(type, 4, 2), IS(detail, 6, 2), IS(time_ns, 8, 8),
		   IS(from, 16, 2), IS(to, 18, 2), IS(from_id, 20, 2), IS(to_id, 22, 2),
		   IS(flags, 24, 4), IS(arg, 28, 24), AT(wire, 52));
}

static const char *rule_name(unsigned int rule)
{
	return tlp_rules[rule].name;
}

TEST(names)
{
	EXPECT_NAMES(rule_name, "fmt-type", "size", "mps", "tc-unmapped", "atomic-length",
		     "atomic-alignment", "message-tc", "prefix-order", "prefix-count",
		     "prefix-type", "prefix-unsupported", "crosses-4k", "first-be", "last-be",
		     "be-holes", "rcb", "single-dw", "plain-attributes", "message-direction",
		     "gather", "message-code", "message-length", "address-form",
		     "poison-without-data", "mrrs", "lock-tc", "pasid-twice", "status",
		     "failure-with-data", "excess-data", "reserved", "ecrc", "intx-function",
		     "vendor-form");
	EXPECT_NAMES(tc_event_name, "sent", "hop", "delivered", "rejected", "passed", "held",
		     "waits", "init-fc", "update-fc", "ack", "nak", "replay", "error", "fault",
		     "interrupt", "no-snoop", "timeout", "reset");
	EXPECT_NAMES(tlpcraft_outcome_name, "completed", "posted", "dry-run", "dropped", "timeout",
		     "stalled", "refused");
	EXPECT_NAMES(tlpcraft_origin_name, "none", "access", "predicted", "model", "dump");
	EXPECT_NAMES(tlpcraft_space_name, "config", "memory", "io");
	EXPECT_NAMES(tlpcraft_not_sent_name, "requester", "tag", "tc", "ro", "ns", "ido", "th",
		     "td", "at", "ph", "st", "pasid", "prefixes");
}

static bool has_rule(const struct probe_rule *rule, const char *name)
{
	while (rule->name && strcmp(rule->name, name))
		rule++;
	return rule->name;
}

static bool is_probe_rule(const char *name)
{
	return has_rule(tc_probe_link_rules, name) || has_rule(tc_probe_mps_rules, name) ||
	       has_rule(tc_probe_routing_rules, name) || has_rule(tc_probe_error_rules, name) ||
	       has_rule(tc_probe_reporting_rules, name);
}

TEST(rules_of_probe)
{
	EXPECT_EACH(char *, is_probe_rule(list[i]), "dpc-triggered", "reset-held", "slot-off",
		    "link-down", "no-answer", "unreadable", "low-power", "link-slow", "link-narrow",
		    "mps-mismatch", "bus-numbers", "bar-lost", "bar-unassigned", "outside-window",
		    "bridge-decode-off", "bridge-master-off", "memory-decode-off", "io-decode-off",
		    "bus-master-off", "capability-chain", "uncorrectable-error",
		    "correctable-error", "ur-fatal", "dpc-armed", "ecrc-unchecked",
		    "window-overlap", "bar-overlap");
}

TEST_HARNESS_MAIN
