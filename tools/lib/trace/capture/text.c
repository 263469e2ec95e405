// SPDX-License-Identifier: GPL-2.0-only
/*
 * Captures as text: a TLP in hex on each line. All else that we know stands in a
 * remark, "#: KEY=VALUE...", which to any other program is a comment.
 */
#include "lib/base/lines.h"
#include "lib/trace/capture/format.h"
#include "target/claim.h"
#include "tlp/text.h"

#define SPACES	" \t"

const char *const tc_origin_names[NR_ORIGINS] = { "observed", "model", "synthesised" };
static const char *const type_names[] = {
	"tlp", "stall", "timeout", "gap", "interrupt", "dma-fault"
};

const char *const tc_credit_names[NR_CREDIT_TYPES] = {
	"PH", "PD", "NPH", "NPD", "CplH", "CplD"
};

static int find_name(const char *const *names, int count, const char *name)
{
	while (count--)
		if (!strcasecmp(names[count], name))
			return count;
	return -EINVAL;
}

static int parse_tag(const char *text, u16 *tag)
{
	u64 value;

	if (tlp_parse_decimal(text, &value) || value >= SZ_1K)
		return -EINVAL;
	*tag = value;
	return 0;
}

static int parse_upstream_pair(const char *key, const char *value, struct upstream_note *note)
{
	static const char *const kinds[] = { "read", "write", "dropped", "suspected", "unlisted" };
	u64 number = 0;
	int ret = 0;

	if (!strcasecmp(key, "count")) {
		ret = tlp_parse_decimal(value, &note->count);
	} else if (!strcasecmp(key, "address")) {
		ret = tlp_parse_hex(value, &note->address);
	} else if (!strcasecmp(key, "requester")) {
		ret = tlp_parse_id(value, &note->number);
	} else if (!strcasecmp(key, "vector")) {
		ret = tlp_parse_decimal(value, &number)	    ?:
			      number < TLPCRAFT_MAX_VECTORS ? 0 :
							      -ERANGE;
		note->number = number;
	} else if (!strcasecmp(key, "domain") || !strcasecmp(key, "data")) {
		ret = tlp_parse_hex(value, &number) ?: number <= U32_MAX ? 0 : -ERANGE;
		*(strcasecmp(key, "data") ? &note->domain : &note->data) = number;
	} else if (!strcasecmp(key, "mode")) {
		ret = tlpcraft_irq_by_name(value);
		note->kind = ret;
	} else if (!strcasecmp(key, "kind")) {
		ret = find_name(kinds, ARRAY_SIZE(kinds), value);
		note->kind = ret;
	}
	return ret;
}

/* Returns a negative errno for a bad value. A key from a later release is ignored. */
static int parse_pair(const char *key, const char *value, struct trace_record *record)
{
	int ret = 0;

	if (!strcasecmp(key, "time")) {
		record->has_time = true;
		ret = tlp_parse_decimal(value, &record->time_ns);
	} else if (!strcasecmp(key, "for") || !strcasecmp(key, "ago")) {
		ret = tlp_parse_decimal(value, &record->duration_ns);
	} else if (!strcasecmp(key, "from")) {
		ret = tlp_parse_id(value, &record->from);
	} else if (!strcasecmp(key, "to")) {
		record->has_to = true;
		ret = tlp_parse_id(value, &record->to);
	} else if (!strcasecmp(key, "tag")) {
		ret = parse_tag(value, &record->tag);
	} else if (!strcasecmp(key, "pool")) {
		ret = find_name(tc_credit_names, NR_CREDIT_TYPES, value);
		record->credit_type = ret;
	} else if (record->type == RECORD_INTERRUPT || record->type == RECORD_DMA_FAULT) {
		ret = parse_upstream_pair(key, value, &record->upstream);
	}
	return ret;
}

static void parse_mark(const char *word, struct trace_record *record)
{
	int origin = find_name(tc_origin_names, NR_ORIGINS, word);
	int type = find_name(type_names, ARRAY_SIZE(type_names), word);

	if (origin >= 0)
		record->origin = origin;
	if (type >= 0)
		record->type = type;
	if (!strcasecmp(word, "first"))
		record->first = true;
}

int tc_remark_parse(char *text, struct trace_record *record, struct tlpcraft_error *error)
{
	char *value;

	while ((value = strsep(&text, SPACES))) {
		const char *key = strsep(&value, "=");

		if (!value) {
			parse_mark(key, record);
		} else if (parse_pair(key, value, record) < 0) {
			tc_error_input(error, "capture-syntax", "'%.40s' is no value for '%s'",
				       value, key);
			return tc_error_fix(error, -EINVAL,
					    "a remark is like '#: time=120 from=00:00.0 to=03:00.0'");
		}
	}
	return 0;
}

static int format_upstream(const struct trace_record *record, char *text, size_t size)
{
	const struct upstream_note *note = &record->upstream;
	int at = scnprintf(text, size, " ago=%llu domain=%x count=%llu address=0x%llx",
			   record->duration_ns, note->domain, note->count, note->address);

	if (record->type == RECORD_INTERRUPT)
		return at + scnprintf(text + at, size - at, " data=0x%x mode=%s vector=%u",
				      note->data, tlpcraft_irq_name(note->kind), note->number);
	return at + scnprintf(text + at, size - at, " kind=%s requester=" TLP_ID_FMT,
			      tlpcraft_dma_name(note->kind), TLP_ID_ARGS(note->number));
}

int tc_remark_format(const struct trace_record *record, char text[REMARK_SIZE])
{
	bool is_tlp = record->type == RECORD_TLP;
	int at;

	at = scnprintf(text, REMARK_SIZE, "%s%s",
		       is_tlp ? tc_origin_names[record->origin] : type_names[record->type],
		       record->first ? " first" : "");
	if (record->has_time)
		at += scnprintf(text + at, REMARK_SIZE - at, " time=%llu", record->time_ns);
	if (record->type != RECORD_GAP)
		at += scnprintf(text + at, REMARK_SIZE - at, " from=" TLP_ID_FMT,
				TLP_ID_ARGS(record->from));
	if (record->has_to)
		at += scnprintf(text + at, REMARK_SIZE - at, " to=" TLP_ID_FMT,
				TLP_ID_ARGS(record->to));
	if (record->type == RECORD_TIMEOUT)
		at += scnprintf(text + at, REMARK_SIZE - at, " tag=%u", record->tag);
	if (record->type == RECORD_STALL)
		at += scnprintf(text + at, REMARK_SIZE - at, " pool=%s for=%llu",
				tc_credit_names[record->credit_type], record->duration_ns);
	if (record->type == RECORD_INTERRUPT || record->type == RECORD_DMA_FAULT)
		at += format_upstream(record, text + at, REMARK_SIZE - at);
	return at;
}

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
			    "a capture is pcap, pcapng, a cocotbext-pcie log, or one TLP a line, in hex");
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
	err = comment && *comment == ':' ? tc_remark_parse(comment + 1, record, error) : 0;
	if (size)
		record->type = RECORD_TLP;
	return err ?: size || record->type != RECORD_TLP;
}

int tc_text_read(struct capture *capture, struct trace_record *record,
		 struct tlpcraft_error *error)
{
	char *line;
	int ret;

	while ((ret = read_line(capture, &line, error)) > 0) {
		ret = parse_line(capture, line, record, error);
		if (ret)
			break;
	}
	if (ret < 0)
		return tc_error_at(error, ret, "%s:%llu", capture->name, capture->position);
	return ret;
}
