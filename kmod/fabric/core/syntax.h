/* SPDX-License-Identifier: GPL-2.0-only */
/* The values of settings: how they are stored, and how they are written as text. */
#ifndef FABRIC_SYNTAX_H
#define FABRIC_SYNTAX_H

#include <linux/pci_regs.h>

#include "fabric/fabric.h"
#include "tlp/order.h"

#define FAB_NR_TCS		8
#define FAB_UNSET		U64_MAX	/* none, all, auto or infinite */

/* The value of a "barN" setting is its size, with the register's type bits in the low four. */
#define FAB_BAR_TYPE		0xf

/* That of "stall" has a bit for each VC and class. */
#define FAB_STALL_BIT(vc, class)	BIT((vc) * TLP_NR_CLASSES + (class))

/* That of "tc_map" has four bits for each TC. */
#define FAB_TC_MAP_VC(map, tc)	((u32)((map) >> 4 * (tc)) & 0xf)
#define FAB_TC_UNMAPPED		0xf

enum fab_enumerate { FAB_BLANK, FAB_ENUMERATE, FAB_ENUMERATE_TRACED };
enum fab_split { FAB_SPLIT_LARGEST, FAB_SPLIT_RCB, FAB_SPLIT_SEEDED };
enum fab_arbitration { FAB_STRICT, FAB_ROUND_ROBIN };
enum fab_fault_on { FAB_ON_BAR, FAB_ON_CONFIG, FAB_ON_ANY };

struct fab_word {
	const char *text;
	u64 value;
};

/* A kind of value beyond a list of words. Parsing gives 0 or a negative errno. */
struct fab_form {
	int (*parse)(const char *text, u64 *value);
	int (*format)(char *text, size_t size, u64 value);
	const char *help;	/* NULL for numbers, whose range says it all */
};

struct fabric_syntax {
	const struct fab_word *words;	/* ending with an empty one; or NULL */
	const char *(*name)(unsigned int value);	/* or the words from @min on, until NULL */
	const struct fab_form *form;	/* or NULL */
	u64 min;
	u64 max;			/* 0 where there is no range */
	bool power_of_2;
};

extern const struct fab_form fab_decimal, fab_hex, fab_size, fab_duration, fab_bar_form,
			     fab_tc_map_form, fab_stall_form, fab_entry_form;

__printf(3, 4) int fab_invalid(struct fabric_error *error, enum fabric_key key,
			       const char *format, ...);
int fab_syntax_parse(const struct fabric_syntax *syntax, const char *text, u64 *value);
int fab_syntax_format(const struct fabric_syntax *syntax, u64 value, char *text, size_t size);
int fab_syntax_choices(const struct fabric_syntax *syntax, char *text, size_t size);

#endif /* FABRIC_SYNTAX_H */
