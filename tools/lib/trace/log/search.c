// SPDX-License-Identifier: GPL-2.0-only
/*
 * Telling quickly that a line is of no interest, which nearly all of a kernel log
 * is. A false alarm costs only time.
 */
#include "lib/trace/log/reader.h"

#define STEM_SIZE	4
#define MAX_ENDINGS	10
#define LANES		16

/* Further than "Dec 25 19", which is all hex */
#define HEX_REACH	12

/* Setting this bit makes a letter lower case, and '[' a '{'. */
#define FOLD		0x20

/* In a stem, this stands for a digit or a blank. */
#define FIGURE		'#'

/*
 * Any line that can begin an entry or describe a BAR has one of these in it, so a phrase
 * that does either needs one. Each stem slows the search of every byte. Endings are tried
 * only where their stem is; a space in one stands for whatever parts two words.
 */
static const struct cue {
	char stem[STEM_SIZE + 1];
	const char *endings[MAX_ENDINGS];
} cues[] = {
	{ "tlp", { " header", " prefix", "craft_" } },
	{ "head", { "er log", "erlog" } },
	{ "aer", { ":", "_" } },
	/* "Fatal error:", "[Hardware Error]", "Bus Error: severity" */
	{ "rro", { "r:", "rs:", "r]", "r received", "r message received", "r severity",
		   "r status/mask", "r pointer" } },
	{ "[##]", { " " } },		/* a status bit */
	{ "esta", { ":" } },		/* UESta, CESta */
	{ "inm", { "ent event" } },	/* containment */
	{ "_pi", { "o_" } },		/* rp_pio_status */
	{ "[me", { "m" } },
	{ "[io", { "" } },
};

typedef u8 lanes_t __attribute__((__vector_size__(LANES)));

/*
 * Marks in @stems those of the LANES places from @text on at which a stem may begin.
 * On i386 a function cannot return a vector without a change of ABI.
 */
static inline void find_stems(const char *text, lanes_t *stems)
{
	lanes_t shifted[STEM_SIZE], any = {};

#pragma GCC unroll 4
	for (size_t i = 0; i < STEM_SIZE; i++) {
		memcpy(&shifted[i], text + i, LANES);
		shifted[i] |= FOLD;
	}
#pragma GCC unroll 16
	for (size_t cue = 0; cue < ARRAY_SIZE(cues); cue++) {
		const char *stem = cues[cue].stem;
		lanes_t all = ~(lanes_t){};

#pragma GCC unroll 4
		for (size_t i = 0; i < STEM_SIZE; i++)
			if (stem[i] && stem[i] != FIGURE)
				all &= (lanes_t)(shifted[i] == (u8)(stem[i] | FOLD));
		any |= all;
	}
	*stems = any;
}

static bool has_stem(const char *stem, const char *at, const char *end)
{
	for (; *stem; stem++, at++) {
		if (at == end)
			return false;
		if (*stem == FIGURE ? *at != ' ' && !isdigit((u8)*at) :
				      (*at | FOLD) != (*stem | FOLD))
			return false;
	}
	return true;
}

static bool ends_line(const char *at, const char *end)
{
	return at == end || *at == '\n' || *at == '\r';
}

/* A colour or a wrapped line may hide the rest of an ending, which then counts as found. */
static bool has_ending(const char *ending, const char *at, const char *end)
{
	for (; *ending; ending++) {
		const char *gap = at;

		while (*ending == ' ' && !ends_line(at, end) && *at != LOG_ESCAPE &&
		       !isalnum((u8)*at))
			at++;
		if (ends_line(at, end))
			return *ending == ' ';
		if (*at == LOG_ESCAPE)
			return true;
		if (*ending == ' ' ? at == gap : (*at++ | FOLD) != (*ending | FOLD))
			return false;
	}
	return true;
}

static bool is_cue(const char *text, const char *end)
{
	for (const struct cue *cue = cues; cue < cues + ARRAY_SIZE(cues); cue++) {
		if (!has_stem(cue->stem, text, end))
			continue;
		for (size_t i = 0; i < MAX_ENDINGS && cue->endings[i]; i++)
			if (has_ending(cue->endings[i], text + strlen(cue->stem), end))
				return true;
	}
	return false;
}

/* The first cue from @text on, or @end. */
const char *log_find_cue(const char *text, const char *end)
{
	for (; end - text >= LANES + STEM_SIZE; text += LANES) {
		u64 halves[LANES / sizeof(u64)];
		lanes_t stems;

		find_stems(text, &stems);
		memcpy(halves, &stems, LANES);
		if (!(halves[0] | halves[1]))
			continue;
		for (size_t i = 0; i < LANES; i++)
			if (stems[i] && is_cue(text + i, end))
				return text + i;
	}
	while (text < end && !is_cue(text, end))
		text++;
	return text;
}

static bool may_be_in_hex(char c)
{
	return isxdigit((u8)c) || c <= ' ' || c == ',' || c == '_' || c == '\'' || c == ';' ||
	       (c | FOLD) == 'x' || (c | FOLD) == 'h';
}

/*
 * Whether a line begins as bare hex or a line of lspci might: indented, quoted, with
 * a function's address or with hex digits. Log lines begin with a time or a name.
 */
bool log_starts_with_cue(const char *line, const char *end)
{
	const char *at = line;

	if (line == end || *line == '[')
		return false;
	if (!isalnum((u8)*line))
		return *line != '<';

	if (end - line >= HEX_REACH &&
	    ((line[2] == ':' && line[5] == '.') || (line[4] == ':' && line[10] == '.') ||
	     (line[5] == ':' && line[11] == '.')))
		return true;

	while (at < end && at < line + HEX_REACH && may_be_in_hex(*at))
		at++;
	return at == end || at == line + HEX_REACH;
}
