// SPDX-License-Identifier: GPL-2.0-only
/* What the two formats of driver traces share: being recognised, and lines of words. */
#include "lib/trace/driver/import.h"
#include "lib/trace/driver/words.h"

/* A prompt, a warning or the end of a cut line may come first. */
#define MAX_STRANGERS	3
#define JUDGED_SIZE	256

/* Give it a file's lines in turn while it is undecided. *@strangers starts as 0. */
enum import_format tc_import_judge(const char *line, size_t size, unsigned int *strangers)
{
	char copy[JUDGED_SIZE], *text = copy;
	enum import_format format;

	size = min_t(size_t, size, sizeof(copy) - 1);
	copy[tc_lines_clean(memcpy(copy, line, size), size)] = '\0';
	text += tc_line_quoting(text);
	text += strspn(text, " \t\n");
	if (tc_mmiotrace_recognise(text))
		return IMPORT_MMIOTRACE;
	format = !*text || *text == '#' ? IMPORT_UNDECIDED : tc_qemu_judge(text);
	if (format == IMPORT_FOREIGN && ++*strangers <= MAX_STRANGERS)
		return IMPORT_UNDECIDED;
	return format;
}

enum import_format tc_import_recognise(const char *start, size_t size)
{
	const char *end = start + min_t(size_t, size, IMPORT_OPENING_SIZE), *next;
	enum import_format format = IMPORT_UNDECIDED;
	unsigned int strangers = 0;

	for (; !format && start < end; start = next + 1) {
		for (next = start; next < end - 1 && *next != '\n' && *next != '\r'; next++)
			;
		format = tc_import_judge(start, next + 1 - start, &strangers);
	}
	return format ?: IMPORT_FOREIGN;
}

/* @stream stays the caller's. Returns NULL if memory is short. */
struct import *tc_import_open(FILE *stream, enum import_format format)
{
	struct import *import = calloc(1, sizeof(*import));

	if (!import)
		return NULL;
	import->lines = (struct lines){ stream, LINES_DROP_NULS, import->buffer,
					sizeof(import->buffer) };
	tc_lines_read_ahead(&import->lines, &import->block);
	import->machine = calloc(1, sizeof(*import->machine));
	import->qemu = format == IMPORT_QEMU ? tc_qemu_create() : NULL;
	if (import->machine && (import->qemu || format != IMPORT_QEMU))
		return import;
	tc_import_close(import);
	return NULL;
}

void tc_import_close(struct import *import)
{
	tc_qemu_free(import->qemu);
	tc_machine_free(import->machine);
	free(import);
}

/* Finds the next line that is not blank. Returns 1, 0 at the end, or a negative errno. */
int tc_import_line(struct import *import, struct tlpcraft_error *error)
{
	int ret;

	while ((ret = tc_lines_read(&import->lines, &import->line, error)) > 0) {
		import->line += tc_blanks(import->line);
		if (*import->line)
			break;
	}
	return ret;
}

void tc_import_split(struct import *import)
{
	char *at = import->line;

	for (import->count = 0; *at; at += tc_blanks(at)) {
		import->word[import->count++] = at;
		if (import->count == IMPORT_MAX_WORDS)
			break;
		while (!tc_ends_word(*at))
			at++;
		if (*at)
			*at++ = '\0';
	}
}

int tc_import_bad_line(const struct import *import, const char *form, struct tlpcraft_error *error)
{
	if (import->lines.ended) {
		tc_error_input(error, "capture-cut", "the log is cut short inside this line");
		return tc_error_fix(error, -EINVAL,
				    "copy it again, or drop that line; if it is whole, end it");
	}
	tc_error_input(error, "capture-syntax",
		       "this line of %s's is damaged, or of a form we lack",
		       import->qemu ? "QEMU" : "mmiotrace");
	return tc_error_fix(error, -EINVAL, "fix or drop it; the form is: %s", form);
}

/* Returns 1 for an activity, 0 at the end, or a negative errno. &import.lines has the place. */
int tc_import_read(struct import *import, struct activity *activity, struct tlpcraft_error *error)
{
	int ret = import->qemu ? tc_qemu_read(import, activity, error) :
				 tc_mmiotrace_read(import, activity, error);

	return import->machine->failed ? tc_error_system(error, -ENOMEM, "the trace") : ret;
}

/* What has been left out so far. Returns the text's length. */
int tc_import_remark(const struct import *import, char *text, size_t size)
{
	int at = 0;

	if (import->outside)
		at = scnprintf(text, size,
			       "left out %llu access%s outside the BARs that the log shows",
			       import->outside, import->outside == 1 ? "" : "es");
	if (import->regions[0])
		at += scnprintf(text + at, size - at, ", such as to %s", import->regions);
	if (import->strangers)
		at += scnprintf(text + at, size - at,
				"%sskipped %llu foreign line%s", at ? "; " : "", import->strangers,
				import->strangers == 1 ? "" : "s");
	return at;
}
