// SPDX-License-Identifier: GPL-2.0-only
/* The names nearest to a misspelt one, by edit distance. */
#include "lib/base/suggest.h"

static bool same(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours each count one. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
	u8 d[SUGGEST_NAME_SIZE][SUGGEST_NAME_SIZE];

	for (size_t i = 0; i <= a_size; i++) {
		for (size_t j = 0; j <= b_size; j++) {
			d[i][j] = i + j;
			if (!i || !j)
				continue;
			d[i][j] = min_t(u8, d[i - 1][j], d[i][j - 1]) + 1;
			d[i][j] = min_t(u8, d[i][j], d[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
				d[i][j] = min_t(u8, d[i][j], d[i - 2][j - 2] + 1);
		}
	}
	return d[a_size][b_size];
}

void tc_suggest_init(struct suggestion *suggestion, const char *typed)
{
	*suggestion = (struct suggestion){ .typed = typed };
}

static void insert(struct suggestion *s, const char *name, size_t distance)
{
	unsigned int at = 0;

	for (; at < s->count && s->distance[at] <= distance; at++)
		if (!strcasecmp(s->best[at], name))
			return;
	if (at == SUGGEST_MOST)
		return;

	s->count += s->count < SUGGEST_MOST;
	for (unsigned int i = s->count - 1; i > at; i--) {
		s->distance[i] = s->distance[i - 1];
		memcpy(s->best[i], s->best[i - 1], SUGGEST_NAME_SIZE);
	}
	s->distance[at] = distance;
	scnprintf(s->best[at], SUGGEST_NAME_SIZE, "%s", name);
}

void tc_suggest_offer(struct suggestion *suggestion, const char *name)
{
	size_t typed = strlen(suggestion->typed), size = strlen(name);
	size_t near = 1 + typed / 4, distance;

	if (!typed || typed >= SUGGEST_NAME_SIZE || size >= SUGGEST_NAME_SIZE)
		return;
	distance = edit_distance(suggestion->typed, typed, name, size);

	/* An abbreviation is near however much it leaves out. */
	if (typed >= 3 && strcasestr(name, suggestion->typed))
		distance = min_t(size_t, distance, near);
	if (distance <= near)
		insert(suggestion, name, distance);
}

/* "a", "a or b", "a, b or c"; NULL if nothing was near. */
const char *tc_suggest_text(struct suggestion *s)
{
	int at = 0;

	for (unsigned int i = 0; i < s->count; i++)
		at += scnprintf(s->text + at, sizeof(s->text) - at, "%s%s",
				!i ? "" : i + 1 == s->count ? " or " : ", ", s->best[i]);
	return s->count ? s->text : NULL;
}
