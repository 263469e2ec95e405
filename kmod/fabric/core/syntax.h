/* SPDX-License-Identifier: GPL-2.0-only */
/* The values of settings: how they are stored, and how they are written as text. */
#ifndef FABRIC_CORE_SYNTAX_H
#define FABRIC_CORE_SYNTAX_H

#include <linux/pci_regs.h>

#include "fabric/fabric.h"
#include "tlp/order.h"

#define FABRIC_NR_TCS	8
#define FABRIC_UNSET	U64_MAX	/* none, all, auto or infinite */

/* The value of a "barN" setting is its size, with the register's type bits in the low four. */
#define FABRIC_BAR_TYPE	0xf

/* The value of "stall" has a bit for each VC and class. */
#define FABRIC_STALL_BIT(vc, class)	BIT((vc) * TLP_NR_CLASSES + (class))

/* The value of "tc_map" has four bits for each TC. */
#define FABRIC_TC_MAP_VC(map, tc)	((u32)((map) >> 4 * (tc)) & 0xf)
#define FABRIC_TC_UNMAPPED		0xf

enum fabric_enumerate { FABRIC_BLANK, FABRIC_ENUMERATE, FABRIC_ENUMERATE_TRACED };
enum fabric_split { FABRIC_SPLIT_LARGEST, FABRIC_SPLIT_RCB, FABRIC_SPLIT_SEEDED };
enum fabric_arbitration { FABRIC_STRICT, FABRIC_ROUND_ROBIN };
enum fabric_fault_on { FABRIC_ON_BAR, FABRIC_ON_CONFIG, FABRIC_ON_ANY };

struct fabric_word {
	const char *text;
	u64 value;
};

/* A kind of value that is not a list of words. @parse returns 0 or a negative errno. */
struct fabric_form {
	int (*parse)(const char *text, u64 *value);
	int (*format)(char *text, size_t size, u64 value);
	const char *help;	/* NULL for numbers: their range is shown */
};

struct fabric_syntax {
	const struct fabric_word *words;		/* ending with an empty one; or NULL */
	const char *(*name)(unsigned int value);	/* or the words from @min on, until NULL */
	const struct fabric_form *form;			/* or NULL */
	u64 min;
	u64 max;					/* 0 where there is no range */
	bool power_of_2;
};

extern const struct fabric_form fabric_decimal, fabric_hex, fabric_size, fabric_duration,
	fabric_bar_form, fabric_tc_map_form, fabric_stall_form, fabric_entry_form;

__printf(3, 4) int fabric_invalid(struct fabric_error *error, enum fabric_key key,
				  const char *format, ...);
int fabric_syntax_parse(const struct fabric_syntax *syntax, const char *text, u64 *value);
int fabric_syntax_format(const struct fabric_syntax *syntax, u64 value, char *text, size_t size);
int fabric_syntax_choices(const struct fabric_syntax *syntax, char *text, size_t size);

#endif /* FABRIC_CORE_SYNTAX_H */
