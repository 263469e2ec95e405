/* SPDX-License-Identifier: GPL-2.0-only */
/* The forms in which the values of settings are typed. */
#ifndef FABRIC_SYNTAX_H
#define FABRIC_SYNTAX_H

#include "fabric/core/node.h"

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
	const struct fab_form *form;	/* or NULL */
	u64 min;
	u64 max;			/* 0 where there is no range */
	bool power_of_2;
};

extern const struct fab_form fab_decimal, fab_hex, fab_size, fab_duration, fab_bar_form,
			     fab_tc_map_form, fab_stall_form, fab_entry_form;

int fab_syntax_parse(const struct fabric_syntax *syntax, const char *text, u64 *value);
int fab_syntax_format(const struct fabric_syntax *syntax, u64 value, char *text, size_t size);
int fab_syntax_choices(const struct fabric_syntax *syntax, char *text, size_t size);

#endif /* FABRIC_SYNTAX_H */
