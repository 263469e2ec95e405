// SPDX-License-Identifier: GPL-2.0-only
/*
 * Captures as text: a TLP in hex on each line. All else that we know stands in a
 * remark, "#: KEY=VALUE...", which to any other program is a comment.
 */
#include "lib/base/lines.h"
#include "lib/trace/capture/format.h"
#include "tlp/text.h"

#define SPACES	" \t"

void tc_text_write(FILE *stream, const struct trace_record *record)
{
	char hex[3 * TLP_MAX_SIZE], remark[REMARK_SIZE];
	u8 wire[TLP_MAX_SIZE];

	if (record->type == RECORD_TLP) {
		tlp_format_dws(hex, sizeof(hex), wire, tlp_encode(&record->tlp, wire));
		fprintf(stream, "%-35s  ", hex);
	}
	tc_remark_format(record, remark);
	fprintf(stream, "#: %s\n", remark);
}

static int not_a_capture(struct tlpcraft_error *error)
{
	return tc_error_fix(error, -EINVAL,
			    "give pcap, pcapng, one TLP a line in hex, or a log of mmiotrace, QEMU or cocotbext-pcie");
}

/* Returns 1 for a line, and 0 at the end. */
static int read_line(struct capture *capture, char **line, struct tlpcraft_error *error)
{
	struct lines lines = { capture->stream, 0, capture->line, sizeof(capture->line) };
	int ret = tc_lines_read(&lines, line, error);

	capture->position++;
	for (const char *at = ret > 0 ? *line : ""; *at; at++) {
		if ((u8)*at < ' ' && !isspace((u8)*at)) {
			tc_error_input(error, "capture-foreign", "this is not text");
			return not_a_capture(error);
		}
	}
	return ret;
}

static int read_version(struct capture *capture, const char *text, struct tlpcraft_error *error)
{
	unsigned long version = strtoul(text, NULL, 10);

	capture->versioned = true;
	if (version <= LINES_VERSION)
		return 0;
	tc_error_input(error, "capture-version",
		       "the capture has version %lu; this release reads %d", version,
		       LINES_VERSION);
	return tc_error_fix(error, -EINVAL,
			    "read it with the release that wrote it, or a later one");
}

static int refuse_hex(int err, const char *word, struct tlpcraft_error *error)
{
	if (err == -E2BIG)
		tc_error_input(error, "capture-syntax", "no TLP is this long");
	else
		tc_error_input(error, "capture-syntax", "'%.*s' is not whole bytes in hex",
			       min_t(int, strcspn(word, SPACES ","), 40), word);
	return not_a_capture(error);
}

static int parse_tlp(struct capture *capture, size_t size, struct tlp *tlp,
		     struct tlpcraft_error *error)
{
	int err = tlp_parse(tlp, capture->hex.bytes, size);

	if (err) {
		tc_error_input(error, "capture-syntax", "%s", tlp_parse_strerror(err));
		return tc_error_fix(error, -EINVAL,
				    "give each TLP one line, with its whole header");
	}
	/* People write headers without their payloads. Our own captures never do. */
	if (capture->hex.cut || (!capture->versioned && !tlp->data_size && !tlp->has_ecrc))
		tlp_parse_cut(tlp, capture->hex.bytes, size);
	return 0;
}

/* Our own lines all have a remark, so a last one with neither that nor a newline was cut. */
static int check_whole(const struct capture *capture, const char *comment,
		       const struct tlp *tlp, struct tlpcraft_error *error)
{
	if (!capture->versioned || comment || !feof(capture->stream) || tlp->cut ||
	    tlp->data_size >= tlp_payload_size(tlp))
		return 0;
	tc_error_input(error, "capture-cut", "the file is cut short inside a TLP");
	return tc_error_fix(error, -EINVAL, "copy or record it again");
}

/* Returns 1 for a record, and 0 for a line that holds none. */
static int parse_line(struct capture *capture, char *line, struct trace_record *record,
		      struct tlpcraft_error *error)
{
	char *comment = line, *hex;
	int size, err;

	if (!strncasecmp(comment, LINES_SIGNATURE, strlen(LINES_SIGNATURE)))
		return read_version(capture, comment + strlen(LINES_SIGNATURE), error);

	*record = (struct trace_record){};
	hex = strsep(&comment, "#");
	size = tc_hex_parse(hex, false, &capture->hex);
	/* Some simulators begin each line of their transcript with "#". */
	if (!capture->index && !capture->versioned &&
	    (size < 0 || (!size && comment && strstr(comment, "Tlp(data=")))) {
		if (comment)
			comment[-1] = '#';
		capture->simulation = tc_simulation_open(line, capture->stream);
		if (capture->simulation)
			return tc_simulation_read(capture, record, error);
	}
	if (size < 0)
		return refuse_hex(size, capture->hex.bad_word, error);
	if (size) {
		err = parse_tlp(capture, size, &record->tlp, error) ?:
		      check_whole(capture, comment, &record->tlp, error);
		if (err)
			return err;
		record->from = tlp_sender(&record->tlp);
	}
	err = comment && *comment == ':' ? tc_remark_parse(capture, comment + 1, record, error) : 0;
	if (size)
		record->type = RECORD_TLP;
	return err ?: size || record->type != RECORD_TLP;
}

/* Only the newline shows that the remark of a watch is whole. */
static bool ends_inside_activity(const struct capture *capture, const struct trace_record *record)
{
	return feof(capture->stream) && (capture->activity.kind || record->activity);
}

static int refuse_unended(struct tlpcraft_error *error)
{
	tc_error_input(error, "capture-cut", "the file is cut short inside this line");
	return tc_error_fix(error, -EINVAL,
			    "copy it again, or drop that line; if it is whole, end it");
}

int tc_text_read(struct capture *capture, struct trace_record *record,
		 struct tlpcraft_error *error)
{
	char *line;
	int ret;

	while ((ret = read_line(capture, &line, error)) > 0) {
		ret = parse_line(capture, line, record, error);
		if (ret && ends_inside_activity(capture, record))
			ret = refuse_unended(error);
		if (ret)
			break;
	}
	if (ret < 0)
		return tc_error_at(error, ret, "%s:%llu", capture->name, capture->position);
	return ret;
}
