// SPDX-License-Identifier: GPL-2.0-only
/*
 * The output of lspci -x, -xxx or -xxxx, with or without -v. It may have been indented
 * or quoted on its way through a bug report. libpci's own reader passes over such a
 * row, and fills the gap with all-ones.
 */
#include <linux/pci_regs.h>

#include "lib/base/text.h"
#include "lib/target/source.h"
#include "tlp/tlp.h"

#define SPACES		" \t\r\n"
#define MAX_DOMAIN	0xfffff		/* lspci -F reads five digits */

#define NAME_FMT	"%04x:" TLP_ID_FMT
#define NAME_ARGS(entry) (entry)->function.domain, TLP_ID_ARGS((entry)->function.id)

/**
 * struct dump - a dump that is being read
 * @source: receives its functions
 * @entry: the last of them, or NULL
 * @line: the number of the current line
 * @size: of @bytes
 * @bytes: those of @entry so far
 */
struct dump {
	struct source *source;
	struct source_entry *entry;
	unsigned int line;
	unsigned int size;
	u8 bytes[SZ_4K];
};

static bool read_config(struct source *source, const struct source_entry *entry,
			unsigned int offset, u8 *bytes, unsigned int size)
{
	if (offset + size > entry->size)
		return false;
	memcpy(bytes, entry->bytes + offset, size);
	return true;
}

static void describe(struct source *source, struct source_entry *entry)
{
	struct tlpcraft_function *function = &entry->function;
	u32 ids = tc_source_read_dword(source, entry, PCI_VENDOR_ID);

	function->vendor = ids;
	function->device = ids >> 16;
	function->class_code = tc_source_read_dword(source, entry, PCI_CLASS_REVISION) >> 8;
	tc_source_describe(source, entry);
	/* This is what the function has, which can be more than the dump shows. */
	if (function->flags & TLPCRAFT_FN_EXPRESS || entry->size > PCI_CFG_SPACE_SIZE)
		function->config_size = PCI_CFG_SPACE_EXP_SIZE;
	else
		function->config_size = PCI_CFG_SPACE_SIZE;
}

static int bad_dump(struct tlpcraft_error *error)
{
	return tc_error_fix(error, -EINVAL, "a dump is the whole output of: sudo lspci -xxxx");
}

static int end_function(const struct dump *dump, struct tlpcraft_error *error)
{
	struct source_entry *entry = dump->entry;

	if (!entry)
		return 0;
	if (dump->size < PCI_STD_HEADER_SIZEOF) {
		tc_error_input(error, "bad-dump",
			       NAME_FMT " has %u bytes of config space, and a header alone is %u",
			       NAME_ARGS(entry), dump->size, PCI_STD_HEADER_SIZEOF);
		return bad_dump(error);
	}
	entry->bytes = malloc(dump->size);
	if (!entry->bytes)
		return tc_error_system(error, -ENOMEM, "the dump");
	memcpy(entry->bytes, dump->bytes, dump->size);
	entry->size = dump->size;
	describe(dump->source, entry);
	return 0;
}

static int begin_function(struct dump *dump, u32 domain, u16 id, struct tlpcraft_error *error)
{
	int err = end_function(dump, error);

	if (err)
		return err;
	dump->entry = tc_source_add(dump->source, domain, id);
	if (!dump->entry)
		return tc_error_system(error, -ENOMEM, "the dump");
	dump->entry->line = dump->line;
	dump->size = 0;
	return 0;
}

/* @bytes is what follows the row's offset. */
static int take_row(struct dump *dump, unsigned long offset, char *bytes,
		    struct tlpcraft_error *error)
{
	if (!dump->entry) {
		tc_error_input(error, "bad-dump",
			       "bytes come before any line that names a function");
		return bad_dump(error);
	}
	if (offset != dump->size) {
		tc_error_input(error, "bad-dump",
			       "offset 0x%lx stands where " NAME_FMT " should go on with 0x%x",
			       offset, NAME_ARGS(dump->entry), dump->size);
		return bad_dump(error);
	}
	for (char *byte; (byte = strtok_r(bytes, SPACES, &bytes));) {
		if (strlen(byte) != 2 || strspn(byte, HEX_DIGITS) != 2)
			return tc_error_input(error, "bad-dump", "'%.20s' is not a byte in hex",
					      byte);
		if (dump->size == SZ_4K)
			return tc_error_input(error, "bad-dump", "config space ends at 4096 bytes");
		dump->bytes[dump->size++] = hex_to_bin(byte[0]) * 16 + hex_to_bin(byte[1]);
	}
	return 0;
}

/* A mail's "Cc:" and "Bcc:" are hex too, so letters alone are an offset only where it is due. */
static bool is_offset(const struct dump *dump, const char *word)
{
	size_t digits = strspn(word, HEX_DIGITS);

	if (digits < 2 || digits > 4 || strcmp(word + digits, ":") != 0)
		return false;
	return strpbrk(word, "0123456789") || strtoul(word, NULL, 16) == dump->size;
}

/* All but addresses and rows of bytes is lspci's prose, or the sender's. */
static int take_line(struct dump *dump, char *line, struct tlpcraft_error *error)
{
	char *word;
	u32 domain;
	u16 id;

	line = tc_text_skip_mark(line);
	word = strtok_r(line + strspn(line, SPACES ">"), SPACES, &line);
	if (!word)
		return 0;
	if (is_offset(dump, word))
		return take_row(dump, strtoul(word, NULL, 16), line, error);
	if (!tc_source_parse_address(word, &domain, &id))
		return 0;
	if (domain > MAX_DOMAIN)
		return tc_error_input(error, "bad-dump", "a domain can be at most %x", MAX_DOMAIN);
	return begin_function(dump, domain, id, error);
}

/* A longer line comes in pieces. Returns false at the end. */
static bool read_line(FILE *file, char line[SZ_4K])
{
	size_t length = 0;
	int c = 0;

	while (length < SZ_4K - 1 && (c = tc_text_getc(file)) != EOF && c != '\n')
		line[length++] = (char)c;
	line[length] = '\0';
	return length || c != EOF;
}

static int take_lines(struct dump *dump, FILE *file, const char *path, struct tlpcraft_error *error)
{
	char line[SZ_4K];
	int err;

	while (read_line(file, line)) {
		dump->line++;
		err = take_line(dump, line, error);
		if (err)
			return tc_error_at(error, err, "%s:%u", path, dump->line);
	}
	if (ferror(file))
		return tc_error_system(error, -errno, path);
	if (!dump->entry) {
		tc_error_input(error, "bad-dump", "%s names no PCI function", path);
		return bad_dump(error);
	}
	err = end_function(dump, error);
	return err ? tc_error_at(error, err, "%s", path) : 0;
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
	tc_error_input(error, "bad-dump", NAME_FMT " appears a second time", NAME_ARGS(repeat));
	tc_error_fix(error, -EINVAL, "keep each dump in a file of its own");
	return tc_error_at(error, -EINVAL, "%s:%u", path, repeat->line);
}

int tc_source_load_dump(struct source *source, const char *path, struct tlpcraft_error *error)
{
	struct dump dump = { .source = source };
	FILE *file = fopen(path, "re");
	int err;

	if (!file)
		return tc_error_system(error, -errno, path);
	source->read = read_config;
	err = take_lines(&dump, file, path, error);
	fclose(file);
	return err ?: tc_source_index(source, error) ?: refuse_repeats(source, path, error);
}
