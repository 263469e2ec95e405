// SPDX-License-Identifier: GPL-2.0-only
/* Collecting lines of bare hex, and PCILeech's dumps, into packets. */
#include "lib/base/text.h"
#include "lib/trace/hex.h"
#include "lib/trace/log/reader.h"
#include "tlp/rules.h"

#define DUMP_ROW	16
#define BEAT		16	/* of a 128-bit bus */

static bool parse_start(struct tlp *tlp, const u8 *bytes, size_t size)
{
	return !tlp_parse_cut(tlp, bytes, ALIGN_DOWN(size, 4)) && tlp->kind != TLP_UNDEFINED;
}

/* How many more bytes the open packet needs, or -ENODATA if it does not begin as a TLP. */
static int bytes_missing(const struct log_reader *reader)
{
	size_t size = reader->report.record.size;
	struct tlp tlp;

	if (!parse_start(&tlp, reader->wire, size))
		return -ENODATA;
	return max_t(int, tlp_declared_size(&tlp) - size, 0);
}

void tc_log_end_hex(struct log_reader *reader)
{
	struct log_report *report = &reader->report;

	if (report->record.form != LOG_BARE_HEX)
		return;
	if (report->dumped && bytes_missing(reader) != -ENODATA)
		report->record.form = bytes_missing(reader) ? LOG_CUT : LOG_WHOLE;
	tc_report_close(reader);
}

static void begin_hex(struct log_reader *reader)
{
	tc_log_end_hex(reader);
	reader->time[0] = '\0';
	tc_report_open(reader, LOG_POSSIBLE, &(struct log_device){});
	reader->report.record.form = LOG_BARE_HEX;
}

static void add_bytes(struct log_reader *reader, const u8 *data, size_t size)
{
	struct trace_record *record = &reader->report.record;

	tc_report_extend(reader);
	if (size > sizeof(reader->wire) - record->size) {
		record->problem = tc_hex_strerror(-E2BIG);
		return;
	}
	memcpy(reader->wire + record->size, data, size);
	record->size += size;
}

/* "0010    24 c3 47 4f  ...   $.GO": an offset, up to 16 bytes, and the same as text. */
static bool read_dump_row(struct log_reader *reader, const char *line)
{
	const char *at = line + 4;
	size_t count = 0, offset;
	u8 row[DUMP_ROW];

	if (strspn(line, HEX_DIGITS) != 4 || *at != ' ')
		return false;
	for (at += strspn(at, " "); count < DUMP_ROW; at += 2 + strspn(at + 2, " ")) {
		if (strspn(at, HEX_DIGITS) != 2 || (at[2] && at[2] != ' '))
			break;
		row[count++] = strtoul(at, NULL, 16);
	}
	offset = strtoul(line, NULL, 16);
	if (count < 4 ||
	    (offset && !(reader->report.dumped && offset == reader->report.record.size)))
		return false;

	if (!offset) {
		begin_hex(reader);
		reader->report.dumped = true;
		if (reader->line <= reader->direction_line + 2)
			reader->report.record.label = reader->direction;
		reader->report.among_text = !reader->report.record.label && reader->text_lines > 1;
	}
	/* The text may begin with what looks like a byte, but TLPs come in whole DWs. */
	add_bytes(reader, row, ALIGN_DOWN(count, 4));
	return true;
}

/* How many rules a header breaks. One that was really sent seldom breaks more than one. */
static unsigned int count_violations(const u8 *row, size_t size)
{
	struct tlp tlp;

	if (!parse_start(&tlp, row, size))
		return TLP_NR_RULES;
	return __builtin_popcountll(tlp_check_form(&tlp) & ~BIT_ULL(TLP_RULE_SIZE));
}

/*
 * A line begins a new packet, unless the open one lacks payload and the line is no header.
 * An open packet of up to four DWs may be a header alone. Then the line is payload only
 * if it would break several rules as a header, and is not an empty header log.
 */
static bool continues(const struct log_reader *reader, const u8 *row, size_t size)
{
	const struct trace_record *open = &reader->report.record;
	struct tlp tlp;

	if (open->form != LOG_BARE_HEX || reader->report.dumped || !open->size)
		return false;
	if (size < MIN_HEADER_SIZE)
		return true;
	if (bytes_missing(reader) <= 0)
		return false;
	if (open->size > TLP_MAX_HEADER)
		return count_violations(row, size);
	if (!parse_start(&tlp, row, size))
		return true;
	return open->size == BEAT && !count_violations(reader->wire, open->size) &&
	       count_violations(row, size) > 1 && !tc_all_bytes_are(row, size, 0);
}

/* What follows the end of a packet in its last beat is whatever the bus held. */
static size_t without_padding(const struct log_reader *reader, size_t size)
{
	int missing = bytes_missing(reader);

	if (size != BEAT || reader->report.record.size % BEAT || missing <= 0)
		return size;
	return min_t(size_t, size, missing);
}

/* Whether a line that is not all hex was meant to be: all but a letter or two is. */
static bool is_mistyped(const char *line)
{
	size_t digits = 0, others = 0;

	for (const char *at = line; *at; at++) {
		if (isxdigit((u8)*at) || *at == 'x')
			digits++;
		else if (isalpha((u8)*at))
			others++;
		else if (!strchr(HEX_SEPARATORS, *at))
			return false;
	}
	return digits >= 16 && others <= 2;
}

/* A row of a logic analyser's CSV with its other columns left in: the one 128-bit field. */
static int parse_column(const char *line, struct hex *row)
{
	char field[sizeof("128'h") + 3 * TLP_MAX_HEADER];
	struct hex column;
	int found = 0;

	for (size_t length; *line; line += length + !!line[length]) {
		length = strcspn(line, ",;");
		if (length >= sizeof(field))
			continue;
		*(char *)mempcpy(field, line, length) = '\0';
		if (tc_hex_parse(field, true, &column) == TLP_MAX_HEADER && !found++)
			memcpy(row->bytes, column.bytes, TLP_MAX_HEADER);
	}
	return found == 1 ? TLP_MAX_HEADER : -EINVAL;
}

static int parse_line(const struct log_reader *reader, const char *line, struct hex *row)
{
	int size = tc_hex_parse(line, true, row);
	/* The other columns may all look like hex, but a sample's number is no DW. */
	bool numbered = strcspn(line, ",;") < 8 && line[strcspn(line, ",;")];

	if ((size < 0 || size % 4 || numbered) && parse_column(line, row) > 0)
		size = TLP_MAX_HEADER;
	if (size > 0 && reader->flags & LOG_DW0_LAST)
		tc_reverse_dws(row->bytes, size);
	return size;
}

/* Vivado's second line of titles: "Radix - UNSIGNED,UNSIGNED,HEX" */
static bool is_comment(const char *line, int size)
{
	return (!size && strchr(line, '#')) || !strncmp(line, "Radix - ", strlen("Radix - "));
}

/* Reads a line if it is bare hex. Among other text, it must also look like a TLP. */
bool tc_log_read_hex_line(struct log_reader *reader, const char *line)
{
	struct hex row;
	int size;

	if (read_dump_row(reader, line))
		return true;
	size = parse_line(reader, line, &row);
	if (is_comment(line, size))
		return true;
	/* A time of day, or a MAC address */
	if (size < MIN_HEADER_SIZE && strpbrk(line, ":-[") && !strchr(line, '#') &&
	    tc_hex_skip_label(line) == line)
		return false;
	if (!size || (size == -EINVAL && (reader->text_lines > 1 || !is_mistyped(line))))
		return false;

	/* A line that is too long comes in pieces, and gives one error. */
	if (reader->report.record.problem && reader->report.record.line == reader->line)
		return true;
	if (size < 0 || !continues(reader, row.bytes, size)) {
		begin_hex(reader);
		reader->report.among_text = reader->text_lines > 1;
	}
	if (size < 0)
		reader->report.record.problem = tc_hex_strerror(size);
	else
		add_bytes(reader, row.bytes, without_padding(reader, size));
	if (size > 0 && row.cut) {
		reader->report.record.form = LOG_CUT;
		tc_report_close(reader);
	}
	return true;
}
