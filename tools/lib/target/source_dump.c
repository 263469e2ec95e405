// SPDX-License-Identifier: GPL-2.0-only
/*
 * The output of lspci, as it arrives in a bug report: the hex of -x, the text of -v, or both.
 * libpci's own reader takes only hex, passes over an indented row, and fills the gap with
 * all-ones.
 */
#include <limits.h>

#include "lib/base/lines.h"
#include "lib/base/scan.h"
#include "lib/target/handle.h"
#include "lib/target/source.h"
#include "tlp/tlp.h"

#define MAX_DOMAIN	0xfffff		/* lspci -F reads five digits */
#define ROW_SIZE	16
/* A browser may have joined all lines. */
#define MAX_LINE	SZ_1M

#define NAME_FMT	"%04x:" TLP_ID_FMT
#define NAME_ARGS(function) (function)->domain, TLP_ID_ARGS((function)->id)

/**
 * struct dump - a dump that is being read
 * @source: receives its functions
 * @line: the number of the current line
 * @first_line: where the current function began, or 0 if none has
 * @has_details: some function has more than a title
 * @group: as &source_entry.group, for the current function
 * @size: of @bytes
 * @bytes: the current function's hex so far
 * @text: and its text
 */
struct dump {
	struct source *source;
	unsigned int line;
	unsigned int first_line;
	bool has_details;
	u32 group;
	unsigned int size;
	u8 bytes[SZ_4K];
	struct listing text;
};

static int bad_dump(struct tlpcraft_error *error)
{
	return tc_error_fix(error, -EINVAL,
			    "a dump is the output of 'sudo lspci -xxxx', or of 'sudo lspci -vvv'");
}

static int end_function(struct dump *dump, struct tlpcraft_error *error)
{
	int err = 0;

	dump->has_details |= dump->size || dump->text.has_details;
	if (dump->first_line)
		err = tc_source_add_pasted(dump->source, dump->first_line, &dump->text, dump->bytes,
					   dump->size, error);
	if (dump->first_line && !err)
		dump->source->entries[dump->source->count - 1].group = dump->group;
	dump->group = 0;
	dump->size = 0;
	return err;
}

static int take_title(struct dump *dump, const char **text, struct tlpcraft_error *error)
{
	int err = end_function(dump, error);

	if (err)
		return err;
	dump->first_line = dump->line;
	*text = tc_listing_read_title(&dump->text, *text);
	if (dump->text.function.domain > MAX_DOMAIN)
		return tc_error_input(error, "bad-dump", "a domain can be at most %x", MAX_DOMAIN);
	return 0;
}

/* A mail's "Cc:" and "Bcc:" are hex too, so letters alone are an offset only where it is due. */
static bool is_row(const struct dump *dump, const char *text, bool begins_line)
{
	size_t digits = strspn(text, HEX_DIGITS);
	unsigned long offset = strtoul(text, NULL, 16);
	u64 bytes[4];

	if (digits < 2 || digits > 4 || text[digits] != ':' || !isspace((u8)text[digits + 1]))
		return false;
	/* Wrapping may bring a class to the start of a line, or a browser a row into one. */
	if (!begins_line || dump->text.ids == LISTING_IDS_OWN)
		return (begins_line || offset == dump->size) &&
		       tc_scan(text + digits, ": %2x %2x %2x %2x", bytes);
	return offset == dump->size || strcspn(text, "0123456789") < digits;
}

static int take_row(struct dump *dump, const char **text, struct tlpcraft_error *error)
{
	unsigned long offset = strtoul(*text, NULL, 16);
	const char *at = strchr(*text, ':') + 1, *end;
	u64 byte;

	if (offset != dump->size) {
		tc_error_input(error, "bad-dump",
			       "offset 0x%lx stands where " NAME_FMT " should go on with 0x%x",
			       offset, NAME_ARGS(&dump->text.function), dump->size);
		return bad_dump(error);
	}
	dump->first_line = dump->first_line ?: dump->line;
	dump->text.ids = LISTING_IDS_NONE;
	/* A row of fewer bytes than lspci prints goes on in the next line. */
	while ((dump->size - offset < ROW_SIZE || at[strspn(at, " \t")] != '\n') &&
	       (end = tc_scan(at + strspn(at, " \t\n"), "%2x", &byte)) && *end != ':') {
		if (dump->size == SZ_4K)
			return tc_error_input(error, "bad-dump", "config space ends at 4096 bytes");
		dump->bytes[dump->size++] = byte;
		at = end;
	}
	*text = at;
	at += strspn(at, " \t");
	if (*at == '\n' || dump->size - offset >= ROW_SIZE)
		return 0;
	return tc_error_input(error, "bad-dump", "'%.*s' is not a byte in hex",
			      min_t(int, strcspn(at, " \t\n"), 20), at);
}

/* The group is no part of config space, so it is kept even where hex replaces the text. */
static bool take_group(struct dump *dump, const char **text)
{
	u64 group;

	/* Later on, such words are prose, or a script's heading for the next function. */
	if (dump->group || !dump->text.has_details || dump->text.capabilities.count ||
	    dump->text.next_bar || dump->text.function.driver[0])
		return false;
	if (!tc_scan_take(text, "IOMMU group: %d", &group) &&
	    !tc_scan_take(text, "IOMMU group %d", &group))
		return false;
	if (group < INT_MAX)
		dump->group = group + 1;
	return true;
}

/* Moves *@text past a title, a row or an item, or leaves it at a word that is none of these. */
static int take_word(struct dump *dump, const char **text, bool begins_line,
		     struct tlpcraft_error *error)
{
	if (is_row(dump, *text, begins_line))
		return take_row(dump, text, error);
	if (tc_listing_is_title(*text, begins_line))
		return take_title(dump, text, error);
	/* lspci prints its hex last, so what follows it is the sender's prose. */
	if (dump->size || take_group(dump, text))
		return 0;
	if (tc_listing_scan(&dump->text, text) == LISTING_REPEAT) {
		tc_error_input(error, "bad-dump",
			       "'%.*s' comes a second time, and no line names another function",
			       min_t(int, strcspn(*text, " \t\n"), 40), *text);
		return tc_error_fix(error, -EINVAL,
				    "keep the line that begins with each function's address");
	}
	if (dump->text.has_details && !dump->first_line)
		dump->first_line = dump->line;
	return 0;
}

static int take_text(struct dump *dump, const char *text, struct tlpcraft_error *error)
{
	bool begins_line = true;

	for (dump->line = 1; *text;) {
		const char *next = text;
		int err = isspace((u8)*text) ? 0 : take_word(dump, &next, begins_line, error);

		if (err)
			return err;
		for (next = next > text ? next : tc_scan_next_word(text); text < next; text++) {
			begins_line = *text == '\n' || (begins_line && isspace((u8)*text));
			dump->line += *text == '\n';
		}
	}
	return 0;
}

static int copy_lines(struct lines *lines, FILE *to, struct tlpcraft_error *error)
{
	char *line;
	int got;

	while ((got = tc_lines_read(lines, &line, error)) > 0)
		if (fprintf(to, "%s\n", line + strspn(line, " \t")) < 0)
			return tc_error_system(error, -ENOMEM, "the dump");
	return got;
}

/* An item may be wrapped over several lines, so all are read first. The caller frees *@text. */
static int read_text(const char *path, char **text, struct tlpcraft_error *error)
{
	struct lines lines = { fopen(path, "re"), LINES_DROP_NULS, .size = MAX_LINE };
	FILE *memory;
	size_t size;
	int err;

	if (!lines.stream)
		return tc_error_system(error, -errno, path);
	lines.buffer = malloc(lines.size);
	memory = lines.buffer ? open_memstream(text, &size) : NULL;
	err = memory ? copy_lines(&lines, memory, error) : 0;
	if (err)
		tc_error_at(error, err, "%s:%llu", path, lines.number);
	if (!memory || fclose(memory) || !*text)
		err = tc_error_system(error, -ENOMEM, "the dump");
	free(lines.buffer);
	fclose(lines.stream);
	return err;
}

static int take_functions(struct dump *dump, const char *text, const char *path,
			  struct tlpcraft_error *error)
{
	int err;

	tc_listing_init(&dump->text);
	err = take_text(dump, text, error) ?: end_function(dump, error);
	if (err)
		return tc_error_at(error, err, "%s:%u", path, dump->line);
	if (dump->has_details)
		return 0;
	tc_error_input(error, "bad-dump", "%s names %s", path,
		       dump->first_line ? "functions, but none of their registers" :
					  "no PCI function");
	return bad_dump(error);
}

/* Sorting has put a repeat behind its first appearance. The earliest repeat is reported. */
static int refuse_repeats(const struct source *source, const char *path,
			  struct tlpcraft_error *error)
{
	const struct source_entry *repeat = NULL;

	for (u32 i = 1; i < source->count; i++) {
		const struct source_entry *entry = &source->entries[i];

		if (tc_source_entry_key(entry) == tc_source_entry_key(entry - 1) &&
		    (!repeat || entry->line < repeat->line))
			repeat = entry;
	}
	if (!repeat)
		return 0;
	tc_error_input(error, "bad-dump", NAME_FMT " appears a second time",
		       NAME_ARGS(&repeat->function));
	tc_error_fix(error, -EINVAL, "keep each dump in a file of its own");
	return tc_error_at(error, -EINVAL, "%s:%u", path, repeat->line);
}

int tc_source_load_dump(struct source *source, const char *path, struct tlpcraft_error *error)
{
	struct dump dump = { .source = source };
	char *text = NULL;
	int err;

	err = read_text(path, &text, error);
	if (!err && text)
		err = take_functions(&dump, text, path, error);
	free(text);
	return err ?: tc_source_index(source, error) ?: refuse_repeats(source, path, error);
}

/* The IOMMU group that lspci's text gives for @function, or -1. */
int tc_handle_pasted_group(const struct tlpcraft *tc, const struct tlpcraft_function *function)
{
	const struct source *source = container_of(tc->target, struct source, target);

	if (tc->type != TARGET_DUMP || function->index >= source->count)
		return -1;
	return (int)source->entries[function->index].group - 1;
}
