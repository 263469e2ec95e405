/* SPDX-License-Identifier: GPL-2.0-only */
/* "all" and "all:KEY=VALUE,...": a DEVICE that stands for several functions. */
#ifndef LIB_OPS_SELECT_H
#define LIB_OPS_SELECT_H

#include "lib/target/handle.h"

#define SELECTION_MAX_TERMS	8

/**
 * struct selection_term - one KEY=VALUE
 * @key: its row
 * @value: the IDs, class or capability
 * @mask: the bits of @value that count; for a type, a bit for each that fits
 * @word: the driver as &selector.text, or the function to be below
 */
struct selection_term {
	const struct selection_key *key;
	u32 value;
	u32 mask;
	struct selector word;
};

/**
 * struct selection - a function must fit all the terms
 * @count: of @term
 * @unjudged: hears of a function that cannot be asked for its type or capabilities, which is
 *	then left out. If it is NULL, tc_select() fails instead.
 * @context: for @unjudged
 * @term: the terms
 */
struct selection {
	unsigned int count;
	void (*unjudged)(void *context, const struct tlpcraft_error *error);
	void *context;
	struct selection_term term[SELECTION_MAX_TERMS];
};

bool tc_is_selection(const char *device);
/* Needs no target, so a script is checked whole before it runs. */
int tc_selection_parse(struct selection *selection, const char *device,
		       struct tlpcraft_error *error);
/* For completion: "id=", "type=root-port" and so on; false past the last. */
bool tc_selection_offer(unsigned int index, char *text, size_t size);

/*
 * Returns how many functions fit, or a negative errno. *@matches has them in the order of the
 * tree; free() it. "type" and "has" take config reads.
 */
int tc_select(struct tlpcraft *tc, const struct selection *selection,
	      struct tlpcraft_function **matches, struct tlpcraft_error *error);
/*
 * Whether @error says only that @function, or a paste of it, has not what was asked for. If it
 * seems so because the function does not answer, @error is replaced.
 */
bool tc_function_lacks_it(struct tlpcraft *tc, const struct tlpcraft_function *function,
			  struct tlpcraft_error *error);

#endif /* LIB_OPS_SELECT_H */
