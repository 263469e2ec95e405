// SPDX-License-Identifier: GPL-2.0-only
/* The one table of settings, from which topology files, configfs, get and set are all made. */
#include "fabric/device/models.h"

#define ROOT		BIT(FABRIC_MODEL_ROOT)
#define SWITCH		BIT(FABRIC_MODEL_SWITCH)
#define PORTS		(BIT(FABRIC_MODEL_ROOT_PORT) | BIT(FABRIC_MODEL_DOWNSTREAM_PORT))
#define ENDPOINTS	BIT(FABRIC_MODEL_ENDPOINT)
#define BY_MODEL	0	/* only the endpoint models that list it in their keys */
#define LINKED		(PORTS | SWITCH | ENDPOINTS)
#define ALL		(ROOT | LINKED)

#define SECOND		1000000000ULL

/* No vendor has been given this ID. */
#define VENDOR_ID	0x746c

#define WORDS(...)	.words = (const struct fabric_word[]){ __VA_ARGS__, {} }
#define RANGE(kind, low, high)	.form = &fabric_##kind, .min = (low), .max = (high)

static const struct fabric_syntax
	model = { .name = fabric_model_name, .min = FABRIC_MODEL_ROOT },
	fault = { .name = tlpcraft_fault_name },
	speed = { WORDS({ "2.5GT/s", 1 }, { "2.5", 1 }, { "5GT/s", 2 }, { "5", 2 }, { "8GT/s", 3 },
			{ "8", 3 }, { "16GT/s", 4 }, { "16", 4 }, { "32GT/s", 5 }, { "32", 5 }) },
	on_off = { WORDS({ "off", 0 }, { "0", 0 }, { "no", 0 }, { "on", 1 }, { "1", 1 },
			 { "yes", 1 }) },
	vendor = { RANGE(hex, 2, 0xfffe) }, device = { RANGE(hex, 0, 0xffff) },
	class_code = { RANGE(hex, 0, 0xffffff) },
	bar = { WORDS({ "none", 0 }), .form = &fabric_bar_form },
	atomics = { WORDS({ "none", 0 }, { "32", 32 }, { "64", 64 }, { "128", 128 }) },
	mps = { WORDS({ "auto", FABRIC_UNSET }), RANGE(decimal, 128, 4096), .power_of_2 = true },
	mrrs = { RANGE(decimal, 128, 4096), .power_of_2 = true },
	memory = { RANGE(size, SZ_4K, FABRIC_MAX_MEMORY), .power_of_2 = true },
	memory_base = { RANGE(hex, SZ_4K, 0xfffffffffffff000) },
	rcb = { WORDS({ "64", 64 }, { "128", 128 }) }, vcs = { RANGE(decimal, 1, FABRIC_NR_TCS) },
	enumerate = { WORDS({ "off", FABRIC_BLANK }, { "0", FABRIC_BLANK },
			    { "on", FABRIC_ENUMERATE }, { "1", FABRIC_ENUMERATE },
			    { "trace", FABRIC_ENUMERATE_TRACED }) },
	seed = { WORDS({ "none", FABRIC_UNSET }), RANGE(decimal, 0, FABRIC_UNSET - 1) },
	tc_map = { .form = &fabric_tc_map_form },
	tag_bits = { WORDS({ "5", 5 }, { "8", 8 }, { "10", 10 }) },
	split = { WORDS({ "largest", FABRIC_SPLIT_LARGEST }, { "rcb", FABRIC_SPLIT_RCB },
			{ "seeded", FABRIC_SPLIT_SEEDED }) },
	few = { RANGE(decimal, 0, 255) }, width = { RANGE(decimal, 1, 32), .power_of_2 = true },
	good_lanes = { WORDS({ "all", FABRIC_UNSET }), RANGE(decimal, 1, 32), .power_of_2 = true },
	pointer = { RANGE(hex, 0, 0xff) }, watts = { RANGE(decimal, 0, 239) },
	latency = { RANGE(duration, 0, SECOND / 1000) },
	header_credits = { WORDS({ "infinite", FABRIC_UNSET }), RANGE(decimal, 1, 127) },
	data_credits = { WORDS({ "infinite", FABRIC_UNSET }), RANGE(decimal, 1, 2047) },
	depth = { RANGE(decimal, 1, 256) },
	arbitration = { WORDS({ "strict", FABRIC_STRICT }, { "round-robin", FABRIC_ROUND_ROBIN }) },
	stall = { WORDS({ "none", 0 }, { "all", GENMASK(23, 0) }), .form = &fabric_stall_form },
	entry = { WORDS({ "none", FABRIC_UNSET }), .form = &fabric_entry_form },
	fault_on = { WORDS({ "bar", FABRIC_ON_BAR }, { "config", FABRIC_ON_CONFIG },
			   { "any", FABRIC_ON_ANY }) },
	fault_count = { WORDS({ "all", FABRIC_UNSET }), RANGE(decimal, 1, U32_MAX) },
	delay = { RANGE(duration, 0, 100 * SECOND) };

#define KEY(key, name, roles, use, syntax, default_value, help) \
	[FABRIC_KEY_##key] = { name, help, roles, FABRIC_##use, syntax, default_value }

const struct fabric_key_info fabric_keys[FABRIC_NR_KEYS] = {
	KEY(MODEL, "model", ALL, FIXED, &model, FABRIC_MODEL_NONE, "what kind of function it is"),
	KEY(VENDOR, "vendor", ALL, FIXED, &vendor, VENDOR_ID, "its Vendor ID"),
	KEY(DEVICE, "device", ALL, FIXED, &device, 0, "its Device ID"),
	KEY(CLASS, "class", ALL, FIXED, &class_code, 0, "its class code"),
	KEY(BAR0, "bar0", BY_MODEL, FIXED, &bar, 0, "type and size of BAR 0"),
	KEY(BAR1, "bar1", BY_MODEL, FIXED, &bar, 0, "type and size of BAR 1"),
	KEY(BAR2, "bar2", BY_MODEL, FIXED, &bar, 0, "type and size of BAR 2, a dma's buffer"),
	KEY(BAR3, "bar3", BY_MODEL, FIXED, &bar, 0, "type and size of BAR 3"),
	KEY(BAR4, "bar4", BY_MODEL, FIXED, &bar, 0, "type and size of BAR 4"),
	KEY(BAR5, "bar5", BY_MODEL, FIXED, &bar, 0, "type and size of BAR 5"),
	KEY(LEGACY, "legacy", BY_MODEL, FIXED, &on_off, 0,
	    "a legacy endpoint honours locked reads"),
	KEY(ATOMICS, "atomics", ROOT | ENDPOINTS, FIXED, &atomics, 128,
	    "bits in the largest atomic operand that it serves"),
	KEY(MPS, "mps", ALL, FIXED, &mps, FABRIC_UNSET,
	    "Max_Payload_Size supported (auto: 4096); a tree uses its smallest, or 128"),
	KEY(MRRS, "mrrs", ROOT, FIXED, &mrrs, 512, "the Max_Read_Request_Size that all are given"),
	KEY(MEMORY, "memory", ROOT, FIXED, &memory, SZ_1M, "size of host memory, the root's bar0"),
	KEY(MEMORY_BASE, "memory_base", ROOT, FIXED, &memory_base, 0x10000000,
	    "address of host memory"),
	KEY(RCB, "rcb", ROOT, FIXED, &rcb, 64, "the root's Read Completion Boundary"),
	KEY(VCS, "vcs", ROOT, FIXED, &vcs, 2, "how many virtual channels each link can have"),
	KEY(ENUMERATE, "enumerate", ROOT, RUNTIME, &enumerate, FABRIC_ENUMERATE,
	    "setting it resets the fabric, which is then enumerated or not"),
	KEY(SEED, "seed", ROOT, RUNTIME, &seed, FABRIC_UNSET,
	    "interleave at random, in any order that the rules allow"),
	KEY(ADVANCE, "advance", ROOT, RUNTIME, &delay, 0,
	    "setting it advances virtual time by that much"),
	KEY(TC_MAP, "tc_map", ROOT, RUNTIME, &tc_map, 0, "the VC that every link gives each TC"),
	KEY(ECRC, "ecrc", ROOT, RUNTIME, &on_off, 0,
	    "have every function generate and check ECRCs"),
	KEY(CACHE, "cache", ROOT, RUNTIME, &on_off, 0, "a CPU cache, which No Snoop bypasses"),
	KEY(TAG_BITS, "tag_bits", ALL, RUNTIME, &tag_bits, 8,
	    "the size of tag that is enabled in it"),
	KEY(SPLIT, "split", ROOT | ENDPOINTS, RUNTIME, &split, FABRIC_SPLIT_LARGEST,
	    "how it splits the completions of a read"),
	KEY(RESET_CRS, "reset_crs", ENDPOINTS, RUNTIME, &few, 3,
	    "how many config requests get CRS after a reset"),
	KEY(SPEED, "speed", PORTS, RUNTIME, &speed, 3, "speed of its link"),
	KEY(WIDTH, "width", PORTS, RUNTIME, &width, 4, "lanes in its link"),
	KEY(GOOD_LANES, "good_lanes", PORTS, RUNTIME, &good_lanes, FABRIC_UNSET,
	    "how many of them work; the link narrows at once, and widens only when retrained"),
	KEY(DPC, "dpc", PORTS, FIXED, &on_off, 0, "it has Downstream Port Containment"),
	KEY(SLOT_POWER, "slot_power", PORTS, FIXED, &watts, 25, "its slot's power limit, in watts"),
	KEY(LINK_ERRORS, "link_errors", PORTS, RUNTIME, &few, 0,
	    "how many of the next transmissions on its link get a bit flipped"),
	KEY(LATENCY, "latency", LINKED, RUNTIME, &latency, 100,
	    "the time from a TLP's arrival until it is processed"),
	KEY(PH, "ph", LINKED, RUNTIME, &header_credits, 32,
	    "posted header credits that it advertises"),
	KEY(PD, "pd", LINKED, RUNTIME, &data_credits, 512, "posted data credits, of 16 bytes each"),
	KEY(NPH, "nph", LINKED, RUNTIME, &header_credits, 32, "non-posted header credits"),
	KEY(NPD, "npd", LINKED, RUNTIME, &data_credits, 32, "non-posted data credits"),
	KEY(CPLH, "cplh", LINKED, RUNTIME, &header_credits, FABRIC_UNSET,
	    "completion header credits"),
	KEY(CPLD, "cpld", LINKED, RUNTIME, &data_credits, FABRIC_UNSET, "completion data credits"),
	KEY(QUEUE_DEPTH, "queue_depth", ALL, RUNTIME, &depth, 4,
	    "the most TLPs of one class that it queues for sending"),
	KEY(ARBITRATION, "arbitration", LINKED, RUNTIME, &arbitration, FABRIC_STRICT,
	    "which VC sends first: the highest, or each in turn"),
	KEY(STALL, "stall", LINKED, RUNTIME, &stall, 0, "what it leaves in its receive buffers"),
	KEY(BREAK, "break", SWITCH, RUNTIME, &entry, FABRIC_UNSET,
	    "the entry of the ordering table that it disobeys"),
	KEY(FAULT, "fault", ALL, RUNTIME, &fault, TLPCRAFT_FAULT_NONE, "the error that it injects"),
	KEY(FAULT_ON, "fault_on", ALL, RUNTIME, &fault_on, FABRIC_ON_BAR,
	    "to which requests; crs is always to config requests"),
	KEY(FAULT_COUNT, "fault_count", ALL, RUNTIME, &fault_count, FABRIC_UNSET,
	    "how many more times it injects that error"),
	KEY(FAULT_DELAY, "fault_delay", ALL, RUNTIME, &delay, SECOND / 1000,
	    "the delay of a completion with fault=delay"),
	KEY(CHAIN_END, "chain_end", ENDPOINTS, RUNTIME, &pointer, 0,
	    "where its last capability points; any value but 0 makes the list invalid"),
	KEY(TIME, "time", ROOT, REPORT, NULL, 0, "virtual time since enumeration"),
	KEY(INTERRUPTS, "interrupts", ROOT, REPORT, NULL, 0,
	    "how many MSIs and INTx the root has had"),
	KEY(CREDITS, "credits", ALL, REPORT, NULL, 0, "what it may still send on its link"),
	KEY(QUEUES, "queues", ALL, REPORT, NULL, 0, "the TLPs that wait in it"),
};

int fabric_key_by_name(const char *name)
{
	for (int key = 0; key < FABRIC_NR_KEYS; key++)
		if (!strcasecmp(fabric_keys[key].name, name))
			return key;
	return -ENOENT;
}

bool fabric_model_has_key(unsigned int which, enum fabric_key key)
{
	return fabric_keys[key].roles & BIT(min_t(u32, which, FABRIC_MODEL_ENDPOINT)) ||
	       fabric_model_ops(which)->keys & BIT_ULL(key);
}

int fabric_key_choices(enum fabric_key key, char *text, size_t size)
{
	const struct fabric_syntax *syntax = fabric_keys[key].syntax;

	return syntax ? fabric_syntax_choices(syntax, text, size) :
			scnprintf(text, size, "nothing");
}

/* On an error, @settings are unchanged. */
int fabric_settings_set(struct fabric_settings *settings, enum fabric_key key, const char *text,
			struct fabric_error *error)
{
	const struct fabric_key_info *info = &fabric_keys[key];
	char choices[128];
	u64 value;

	if (!info->syntax)
		return fabric_invalid(error, key, "%s can only be read, from a live fabric",
				      info->name);
	if (fabric_syntax_parse(info->syntax, text, &value)) {
		fabric_key_choices(key, choices, sizeof(choices));
		return fabric_invalid(error, key, "%s cannot be '%.32s'; it takes %s", info->name,
				      text, choices);
	}
	settings->value[key] = value;
	settings->given |= BIT_ULL(key);
	return 0;
}

/* The value that was given, or else the default. */
u64 fabric_settings_value(const struct fabric_settings *settings, enum fabric_key key)
{
	u64 which = settings->value[FABRIC_KEY_MODEL];

	if (settings->given & BIT_ULL(key))
		return settings->value[key];
	if (key == FABRIC_KEY_DEVICE)
		return which;
	if (key == FABRIC_KEY_CLASS)
		return fabric_model_ops(which)->class_code;
	if (key >= FABRIC_KEY_BAR0 && key <= FABRIC_KEY_BAR5)
		return fabric_model_ops(which)->bar[key - FABRIC_KEY_BAR0];
	/* A switch has finite buffers for completions too. */
	if ((key == FABRIC_KEY_CPLH || key == FABRIC_KEY_CPLD) &&
	    (which == FABRIC_MODEL_SWITCH || which == FABRIC_MODEL_DOWNSTREAM_PORT))
		return key == FABRIC_KEY_CPLH ? 32 : 512;
	return fabric_keys[key].default_value;
}

/* Like scnprintf(), returns the text's length. A report is empty here. */
int fabric_settings_get(const struct fabric_settings *settings, enum fabric_key key, char *text,
			size_t size)
{
	const struct fabric_syntax *syntax = fabric_keys[key].syntax;

	if (!syntax)
		return scnprintf(text, size, "%s", "");
	return fabric_syntax_format(syntax, fabric_settings_value(settings, key), text, size);
}
