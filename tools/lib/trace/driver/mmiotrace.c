// SPDX-License-Identifier: GPL-2.0-only
/* The text of the kernel's mmiotrace, from trace_pipe or from trace. It has no config accesses. */
#include "lib/trace/driver/import.h"
#include "lib/trace/driver/words.h"
#include "tlp/text.h"

/* A PCIDEV line has the starts of the BARs and the ROM, and then their sizes. */
#define PCIDEV_RESOURCES	(ACTIVITY_ROM + 1)

static inline void take_time(struct words *words, struct activity *activity)
{
	activity->has_time = true;
	activity->time_ns = tc_word_time(words);
}

static void skip(struct words *words, unsigned int count)
{
	while (count--)
		tc_word_skip(words);
}

/* mmiotrace sees every ioremap() in the machine. Without the list of functions, all are kept. */
static int place(struct import *import, struct activity *access)
{
	const struct machine_bar *bar =
		tc_machine_find_bar(import->machine, access->address, false);

	if (bar) {
		tc_machine_place(bar, access);
		tc_machine_follow(import->machine, access);
	}
	import->outside += !bar && import->has_functions;
	return bar || !import->has_functions;
}

/*
 * Each take_*() gets the words after the keyword, and returns 1 for an activity, 0 for none, or
 * -EINVAL.
 */

/* The program counter is 0 unless the kernel was booted with mmiotrace.trace_pc=1. */
static int take_access(struct import *import, struct words words, struct activity *access)
{
	access->kind = import->line[0] == 'R' ? ACTIVITY_READ : ACTIVITY_WRITE;
	access->size = tc_word_decimal(&words);
	take_time(&words, access);
	tc_word_skip(&words);
	access->address = tc_word_hex(&words);
	access->value = tc_word_hex(&words);
	access->pc = tc_word_hex(&words);
	if (words.bad || !*words.at || access->size - 1 >= sizeof(u64))
		return -EINVAL;
	/* It logs the whole register that an instruction extends a value into. */
	access->value &= tc_size_mask(access->size);
	return tc_activity_is_possible(access) ? place(import, access) : -EINVAL;
}

static int take_unknown(struct import *import, struct words words, struct activity *access)
{
	access->kind = ACTIVITY_OPAQUE;
	take_time(&words, access);
	skip(&words, 1);
	access->address = tc_word_hex(&words);
	skip(&words, 3);
	return words.bad ? -EINVAL : place(import, access);
}

/* Fills in @mark for a mapping at @start whose first page is not traced. */
bool tc_mmiotrace_misses_page(u64 start, struct activity *mark)
{
	if (!(start % SZ_4K))
		return false;
	mark->kind = ACTIVITY_MARK;
	tc_activity_say(mark, "mmiotrace misses all accesses to 0x%llx-0x%llx", start,
			start | (SZ_4K - 1));
	return true;
}

static int take_map(struct import *import, struct words words, struct activity *mark)
{
	u64 start;

	take_time(&words, mark);
	skip(&words, 1);
	start = tc_word_hex(&words);
	skip(&words, 4);
	return words.bad ? -EINVAL : tc_mmiotrace_misses_page(start, mark);
}

static int take_unmap(struct import *import, struct words words, struct activity *unused)
{
	skip(&words, 4);
	return words.bad ? -EINVAL : 0;
}

static int take_mark(struct import *import, struct words words, struct activity *mark)
{
	char text[ACTIVITY_TEXT_SIZE] = "";
	int at = 0;

	take_time(&words, mark);
	if (words.bad)
		return -EINVAL;
	tc_import_split(import);
	for (unsigned int i = 2; i < import->count; i++)
		at += scnprintf(text + at, sizeof(text) - at, "%s%s", at ? " " : "",
				import->word[i]);
	if (!strcmp(import->word[1], "0.000000") && tc_scan(text, "Lost %d events.", &mark->size)) {
		mark->kind = ACTIVITY_LOST;
		mark->has_time = false;
		return 1;
	}
	mark->kind = ACTIVITY_MARK;
	tc_activity_say(mark, "%s", text);
	return 1;
}

static int take_function(struct import *import, struct words words, struct activity *unused)
{
	u64 id = tc_word_hex(&words), ids = tc_word_hex(&words);
	u64 resource[2 * PCIDEV_RESOURCES];
	struct machine_bar bar = {};
	struct layout *layout;

	skip(&words, 1);
	for (size_t i = 0; i < ARRAY_SIZE(resource); i++)
		resource[i] = tc_word_hex(&words);
	if (words.bad || id > U16_MAX)
		return -EINVAL;
	/* The Vendor ID comes first here. */
	layout = tc_machine_layout(import->machine, id);
	if (layout)
		tc_layout_learn(layout, PCI_VENDOR_ID, 4, (u32)ids << 16 | (u32)ids >> 16);
	import->has_functions = true;
	for (bar.id = id; bar.number < PCIDEV_RESOURCES; bar.number++) {
		bar.start = resource[bar.number];
		bar.size = resource[PCIDEV_RESOURCES + bar.number];
		if (bar.number != ACTIVITY_ROM && bar.start & PCI_BASE_ADDRESS_SPACE_IO)
			continue;
		bar.start = ALIGN_DOWN(bar.start, 16);
		bar.address = bar.start;
		if (bar.start)
			tc_machine_set_bar(import->machine, &bar);
	}
	return 0;
}

static int take_version(struct import *import, struct words words, struct activity *unused)
{
	return *words.at ? 0 : -EINVAL;
}

static const struct line {
	const char *keyword;
	int (*take)(struct import *import, struct words words, struct activity *activity);
	const char *opening;
	const char *form;
} lines[] = {
	{ "R", take_access, "R %d %d.%d %d %x", "R WIDTH TIME MAP ADDRESS VALUE PC PID" },
	{ "W", take_access, "W %d %d.%d %d %x", "W WIDTH TIME MAP ADDRESS VALUE PC PID" },
	{ "UNKNOWN", take_unknown, "UNKNOWN %d.%d", "UNKNOWN TIME MAP ADDRESS OPCODE PC PID" },
	{ "MAP", take_map, "MAP %d.%d %d %x", "MAP TIME MAP ADDRESS VIRTUAL SIZE PC PID" },
	{ "UNMAP", take_unmap, "UNMAP %d.%d", "UNMAP TIME MAP PC PID" },
	{ "MARK", take_mark, "MARK %d.%d", "MARK TIME TEXT" },
	{ "PCIDEV", take_function, "PCIDEV %x %x",
	  "PCIDEV FUNCTION IDS IRQ, 7 starts, 7 sizes, DRIVER" },
	{ "VERSION", take_version, "VERSION 20070824", "VERSION 20070824" },
};

bool tc_mmiotrace_recognise(const char *line)
{
	u64 values[SCAN_MAX_VALUES];

	for (size_t i = 0; i < ARRAY_SIZE(lines); i++)
		if (tc_scan(line, lines[i].opening, values))
			return true;
	return tc_scan(line, "# tracer: mmiotrace", values);
}

/* Any tracer's pipe says "CPU:0 [LOST 12 EVENTS]", or leaves the number out. */
static int take_other(struct import *import, struct activity *activity,
		      struct tlpcraft_error *error)
{
	tc_import_split(import);
	if (import->count >= 3 && !strcmp(import->word[1], "[LOST")) {
		activity->kind = ACTIVITY_LOST;
		if (tlp_parse_decimal(import->word[2], &activity->size))
			activity->size = 0;
		return 1;
	}
	for (size_t i = 0; import->lines.ended && i < ARRAY_SIZE(lines); i++)
		if (!strncmp(lines[i].keyword, import->word[0], strlen(import->word[0])))
			return tc_import_bad_line(import, lines[i].form, error);
	import->strangers += import->word[0][0] != '#';
	return 0;
}

/* What follows @keyword, if that is the first word of @text; else NULL. */
static const char *after_keyword(const char *text, const char *keyword)
{
	while (*keyword)
		if (*keyword++ != *text++)
			return NULL;
	return tc_ends_word(*text) ? text + tc_blanks(text) : NULL;
}

static int take_line(struct import *import, struct activity *activity, struct tlpcraft_error *error)
{
	for (const struct line *line = lines; line < lines + ARRAY_SIZE(lines); line++) {
		struct words words = { after_keyword(import->line, line->keyword) };
		int ret;

		if (!words.at)
			continue;
		ret = line->take(import, words, activity);
		return ret < 0 ? tc_import_bad_line(import, line->form, error) : ret;
	}
	return take_other(import, activity, error);
}

int tc_mmiotrace_read(struct import *import, struct activity *activity,
		      struct tlpcraft_error *error)
{
	int ret;

	while ((ret = tc_import_line(import, error)) > 0) {
		*activity = (struct activity){};
		ret = take_line(import, activity, error);
		if (ret)
			break;
	}
	return ret;
}
