/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The loopback fabric: a PCIe hierarchy in software, deterministic, in virtual time.
 *
 * Describe it as an array of &struct fabric_spec, and fabric_create() makes it a
 * &struct tlpcraft_target, whose operations the caller must not run concurrently.
 * To learn how it works, start with core/node.h and link/link.h.
 */
#ifndef FABRIC_FABRIC_H
#define FABRIC_FABRIC_H

#include "target/reason_fabric.h"
#include "target/target.h"

#define FABRIC_MAX_FUNCTIONS	256
#define FABRIC_MAX_MEMORY	(256ULL * SZ_1M)	/* all BARs and host memory together */
#define FABRIC_ROOT		0			/* the root complex's index */
#define FABRIC_ROOT_NAME	"root"
#define FABRIC_VALUE_SIZE	4000			/* of any key's text, with its NUL */

/* The offsets of the capabilities. The rest of config space reads as zero. */
#define FABRIC_PM	0x40
#define FABRIC_MSI	0x50
#define FABRIC_MSIX	0x70
#define FABRIC_EXP	0x80
#define FABRIC_AER	0x100
#define FABRIC_VC	0x150
#define FABRIC_DPC	0x1c0
#define FABRIC_ACS	0x1d0

/*
 * Root ports go below the root, downstream ports below a switch, and below either
 * kind of port goes one switch or up to eight endpoints, the functions of one device.
 */
enum fabric_model {
	FABRIC_MODEL_NONE,
	FABRIC_MODEL_ROOT,
	FABRIC_MODEL_ROOT_PORT,
	FABRIC_MODEL_SWITCH,		/* its function is the upstream port */
	FABRIC_MODEL_DOWNSTREAM_PORT,
	FABRIC_MODEL_ENDPOINT,		/* the first; device/models.c lists them */
};

/* The name of a key is its suffix in lower case. settings.c explains each. */
enum fabric_key {
	FABRIC_KEY_MODEL,
	FABRIC_KEY_VENDOR,
	FABRIC_KEY_DEVICE,
	FABRIC_KEY_CLASS,
	FABRIC_KEY_BAR0,
	FABRIC_KEY_BAR1,
	FABRIC_KEY_BAR2,
	FABRIC_KEY_BAR3,
	FABRIC_KEY_BAR4,
	FABRIC_KEY_BAR5,
	FABRIC_KEY_LEGACY,
	FABRIC_KEY_ATOMICS,
	FABRIC_KEY_MPS,
	FABRIC_KEY_MRRS,
	FABRIC_KEY_MEMORY,
	FABRIC_KEY_MEMORY_BASE,
	FABRIC_KEY_RCB,
	FABRIC_KEY_VCS,
	FABRIC_KEY_ENUMERATE,
	FABRIC_KEY_SEED,
	FABRIC_KEY_ADVANCE,
	FABRIC_KEY_TC_MAP,
	FABRIC_KEY_ECRC,
	FABRIC_KEY_CACHE,
	FABRIC_KEY_TAG_BITS,
	FABRIC_KEY_SPLIT,
	FABRIC_KEY_RESET_CRS,
	FABRIC_KEY_SPEED,
	FABRIC_KEY_WIDTH,
	FABRIC_KEY_GOOD_LANES,
	FABRIC_KEY_DPC,
	FABRIC_KEY_SLOT_POWER,
	FABRIC_KEY_LINK_ERRORS,
	FABRIC_KEY_LATENCY,
	FABRIC_KEY_PH,
	FABRIC_KEY_PD,
	FABRIC_KEY_NPH,
	FABRIC_KEY_NPD,
	FABRIC_KEY_CPLH,
	FABRIC_KEY_CPLD,
	FABRIC_KEY_QUEUE_DEPTH,
	FABRIC_KEY_ARBITRATION,
	FABRIC_KEY_STALL,
	FABRIC_KEY_BREAK,
	FABRIC_KEY_FAULT,
	FABRIC_KEY_FAULT_ON,
	FABRIC_KEY_FAULT_COUNT,
	FABRIC_KEY_FAULT_DELAY,
	FABRIC_KEY_CHAIN_END,
	FABRIC_KEY_TIME,
	FABRIC_KEY_INTERRUPTS,
	FABRIC_KEY_CREDITS,
	FABRIC_KEY_QUEUES,
	FABRIC_NR_KEYS
};

/*
 * The value of a report is lines of NAME=VALUE words, for each enabled VC:
 *
 * credits, what the function may send on its link ("infinite" for size and available):
 *	vc=0 pool=PH size=32 available=31 limit=33 consumed=2
 * queues, the packets that wait in it (side is tx, rx, or own for those that a root
 * or switch has made and not yet routed):
 *	vc=0 side=tx posted=0 non_posted=2 completion=0
 *
 * Both are empty for functions 1 to 7, which share the link of function 0.
 */
enum fabric_key_use {
	FABRIC_FIXED,	/* set before the fabric goes live */
	FABRIC_RUNTIME,	/* set at any time */
	FABRIC_REPORT,	/* read from a live fabric, and only when asked for by name */
};

struct fabric_syntax;

/**
 * struct fabric_key_info - one row of the table of settings
 * @name: as typed
 * @help: what it means
 * @roles: the kinds of function that have it; ask fabric_model_has_key()
 * @use: when it can be set
 * @syntax: how its value is typed
 * @default_value: its value until one is given, unless the model has its own
 */
struct fabric_key_info {
	const char *name;
	const char *help;
	u8 roles;
	enum fabric_key_use use;
	const struct fabric_syntax *syntax;
	u64 default_value;
};

extern const struct fabric_key_info fabric_keys[FABRIC_NR_KEYS];

/**
 * struct fabric_settings - the settings of one function; all zero means that none is given
 * @given: BIT_ULL() of each key that has a value
 * @value: those values
 */
struct fabric_settings {
	u64 given;
	u64 value[FABRIC_NR_KEYS];
};

/**
 * struct fabric_spec - the description of one function
 * @parent: index of the function above, which must come earlier in the array
 * @name: the last part of its path
 * @settings: its settings
 *
 * Entry %FABRIC_ROOT is the root complex, and needs neither name nor model.
 * Siblings get device or function numbers in the order of the array.
 */
struct fabric_spec {
	u32 parent;
	char name[TLPCRAFT_NAME_SIZE];
	struct fabric_settings settings;
};

/**
 * struct fabric_error - why a setting or a description was refused
 * @index: the function at fault; only fabric_create() sets it
 * @key: the key at fault, or %FABRIC_NR_KEYS
 * @why: the cause and what is allowed, as a sentence that names the key but not the function
 */
struct fabric_error {
	u32 index;
	enum fabric_key key;
	char why[200];
};

/* settings.c. Keys may be set in any order: fabric_create() checks them against the model. */
int fabric_key_by_name(const char *name);
const char *fabric_model_name(unsigned int model);
bool fabric_model_has_key(unsigned int model, enum fabric_key key);
int fabric_key_choices(enum fabric_key key, char *text, size_t size);
int fabric_settings_set(struct fabric_settings *settings, enum fabric_key key, const char *text,
			struct fabric_error *error);
int fabric_settings_get(const struct fabric_settings *settings, enum fabric_key key, char *text,
			size_t size);
u64 fabric_settings_value(const struct fabric_settings *settings, enum fabric_key key);

/*
 * create.c. Returns 0, -EINVAL, -E2BIG or -ENOMEM. The specs are copied.
 *
 * On the live target, setting the root's "enumerate" resets every function, and
 * then "on" enumerates, "off" only resets, and "trace" is "on" with
 * EVENT records in the reply (some 300 KiB for a small fabric; the rest is cut).
 */
int fabric_create(const struct fabric_spec *specs, unsigned int count,
		  struct tlpcraft_target **target, struct fabric_error *error);

#endif /* FABRIC_FABRIC_H */
