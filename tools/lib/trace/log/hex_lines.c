// SPDX-License-Identifier: GPL-2.0-only
/* Gathering lines of bare hex, and PCILeech's dumps, into packets. */
#include "lib/trace/log/reader.h"
#include "lib/packet.h"
#include "lib/text.h"
#include "tlp/rules.h"

#define DUMP_ROW	16
#define BEAT		16	/* of a 128-bit bus */

static bool is_open(const struct log_reader *reader)
{
	return reader->report.entry.form == LOG_TYPED;
}

/* The bytes still owed to the packet that @bytes begin, or -ENODATA if they begin none. */
static int bytes_owed(const u8 *bytes, size_t size)
{
	struct tlp tlp;

	if (tlp_parse_cut(&tlp, bytes, ALIGN_DOWN(size, 4)) || tlp.kind == TLP_UNDEFINED)
		return -ENODATA;
	return max_t(int, packet_declared_size(&tlp) - size, 0);
}

void log_end_hex(struct log_reader *reader)
{
	struct log_bytes *bytes = &reader->bytes;
	int owed;

	if (!is_open(reader))
		return;
	owed = bytes_owed(bytes->data, bytes->size);
	if (bytes->dumped && owed != -ENODATA)
		reader->report.entry.form = owed > 0 ? LOG_CUT : LOG_WHOLE;
	log_report_close(reader);
}

static void begin_hex(struct log_reader *reader)
{
	log_end_hex(reader);
	reader->time[0] = '\0';
	log_report_open(reader, LOG_SUSPECTED, &(struct log_device){});
	reader->report.entry.form = LOG_TYPED;
}

static void add_bytes(struct log_reader *reader, const u8 *data, size_t size)
{
	struct log_bytes *bytes = &reader->bytes;

	log_report_touch(reader);
	if (size > sizeof(bytes->data) - bytes->size) {
		reader->report.entry.problem = tc_hex_strerror(-E2BIG);
		return;
	}
	memcpy(bytes->data + bytes->size, data, size);
	bytes->size += size;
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
	if (count < 4 || (offset && !(reader->bytes.dumped && offset == reader->bytes.size)))
		return false;

	if (!offset) {
		begin_hex(reader);
		reader->bytes.dumped = true;
		if (reader->line <= reader->direction_line + 2)
			reader->report.entry.label = reader->direction;
		reader->bytes.doubtful = !reader->report.entry.label && reader->text_lines > 1;
	}
	/* The text may begin with what looks like a byte, but TLPs come in whole DWs. */
	add_bytes(reader, row, ALIGN_DOWN(count, 4));
	return true;
}

/* How many rules a header breaks. One that was really sent seldom breaks more than one. */
static unsigned int header_faults(const u8 *row, size_t size)
{
	struct tlp tlp;

	if (tlp_parse_cut(&tlp, row, ALIGN_DOWN(size, 4)) || tlp.kind == TLP_UNDEFINED)
		return TLP_NR_RULES;
	return __builtin_popcountll(tlp_check_form(&tlp) & ~BIT_ULL(TLP_RULE_SIZE));
}

static bool is_zero(const u8 *row, size_t size)
{
	return !row[0] && !memcmp(row, row + 1, size - 1);
}

/*
 * A line begins a packet, unless the last one has room and the line is no header.
 * Up to four words may have been a header alone. Then the line is payload only if
 * it would make a far worse header than that, and is no empty header log.
 */
static bool continues(const struct log_reader *reader, const u8 *row, size_t size)
{
	const struct log_bytes *bytes = &reader->bytes;
	int owed;

	if (!is_open(reader) || bytes->dumped || !bytes->size)
		return false;
	if (size < LOG_MIN_HEADER)
		return true;
	owed = bytes_owed(bytes->data, bytes->size);
	if (owed <= 0)
		return false;
	if (bytes->size > TLP_MAX_HEADER)
		return header_faults(row, size);
	if (bytes_owed(row, size) == -ENODATA)
		return true;
	return bytes->size == BEAT && !header_faults(bytes->data, bytes->size) &&
	       header_faults(row, size) > 1 && !is_zero(row, size);
}

/* What follows the end of a packet in its last beat is whatever the bus held. */
static size_t without_padding(const struct log_bytes *bytes, size_t size)
{
	int owed = bytes_owed(bytes->data, bytes->size);

	if (size != BEAT || bytes->size % BEAT || owed <= 0)
		return size;
	return min_t(size_t, size, owed);
}

/* Whether a line that is not all hex was meant to be: all but a letter or two is. */
static bool is_mistyped(const char *line)
{
	size_t digits = 0, strays = 0;

	for (const char *at = line; *at; at++) {
		if (isxdigit((u8)*at) || *at == 'x')
			digits++;
		else if (isalpha((u8)*at))
			strays++;
		else if (!strchr(LOG_HEX_SEPARATORS, *at))
			return false;
	}
	return digits >= 16 && strays <= 2;
}

/* A row of a logic analyser's CSV with its other columns left in: the one 128-bit field. */
static int parse_column(const char *line, u8 row[TLP_MAX_HEADER])
{
	char field[sizeof("128'h") + 3 * TLP_MAX_HEADER];
	u8 bytes[TLP_MAX_HEADER];
	int found = 0;

	for (size_t length; *line; line += length + !!line[length]) {
		length = strcspn(line, ",;");
		if (length >= sizeof(field))
			continue;
		*(char *)mempcpy(field, line, length) = '\0';
		if (log_parse_hex(field, bytes, sizeof(bytes)) == TLP_MAX_HEADER && !found++)
			memcpy(row, bytes, sizeof(bytes));
	}
	return found == 1 ? TLP_MAX_HEADER : -EINVAL;
}

static int parse_line(const struct log_reader *reader, const char *line, u8 row[TLP_MAX_SIZE])
{
	int size = log_parse_hex(line, row, TLP_MAX_SIZE);
	/* The other columns may all pass for hex, but a sample's number is no DW. */
	bool numbered = strcspn(line, ",;") < 8 && line[strcspn(line, ",;")];

	if ((size < 0 || size % 4 || numbered) && parse_column(line, row) > 0)
		size = TLP_MAX_HEADER;
	if (size > 0 && reader->dw0_last)
		tc_reverse_dws(row, size);
	return size;
}

/* Vivado's second line of titles: "Radix - UNSIGNED,UNSIGNED,HEX" */
static bool is_remark(const char *line, int size)
{
	return (!size && strchr(line, '#')) || !strncmp(line, "Radix - ", strlen("Radix - "));
}

/* Takes a line if it is bare hex. Amid other text, it must be much like a TLP. */
bool log_read_hex_line(struct log_reader *reader, const char *line)
{
	u8 row[TLP_MAX_SIZE];
	int size;

	if (read_dump_row(reader, line))
		return true;
	size = parse_line(reader, line, row);
	if (is_remark(line, size))
		return true;
	/* A time of day, or a MAC address */
	if (size < LOG_MIN_HEADER && strpbrk(line, ":-[") && !strchr(line, '#') &&
	    log_skip_label(line) == line)
		return false;
	if (!size || (size == -EINVAL && (reader->text_lines > 1 || !is_mistyped(line))))
		return false;

	/* A line that is too long comes in pieces, and is one fault. */
	if (reader->report.entry.problem && reader->report.entry.line == reader->line)
		return true;
	if (size < 0 || !continues(reader, row, size)) {
		begin_hex(reader);
		reader->bytes.doubtful = reader->text_lines > 1;
	}
	if (size < 0)
		reader->report.entry.problem = tc_hex_strerror(size);
	else
		add_bytes(reader, row, without_padding(&reader->bytes, size));
	if (size > 0 && log_is_cut_mark(line + strcspn(line, ".#"))) {
		reader->report.entry.form = LOG_CUT;
		log_report_close(reader);
	}
	return true;
}
