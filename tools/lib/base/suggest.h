/* SPDX-License-Identifier: GPL-2.0-only */
/* The names nearest to a misspelt one. */
#ifndef LIB_BASE_SUGGEST_H
#define LIB_BASE_SUGGEST_H

#include "tlp/platform.h"

#define SUGGEST_MOST		3
#define SUGGEST_NAME_SIZE	64

/**
 * struct suggestion - the best names offered so far
 * @typed: the misspelt name
 * @count: entries in @best
 * @distance: how far each of them is from @typed, nearest first
 * @best: copies of the names
 * @text: room for tc_suggest_text()
 */
struct suggestion {
	const char *typed;
	unsigned int count;
	size_t distance[SUGGEST_MOST];
	char best[SUGGEST_MOST][SUGGEST_NAME_SIZE];
	char text[SUGGEST_MOST * (SUGGEST_NAME_SIZE + 4)];
};

void tc_suggest_init(struct suggestion *suggestion, const char *typed);
void tc_suggest_offer(struct suggestion *suggestion, const char *name);
const char *tc_suggest_text(struct suggestion *suggestion);

#endif /* LIB_BASE_SUGGEST_H */
