// SPDX-License-Identifier: GPL-2.0-only
/* Remarks, "WORD KEY=VALUE...": what a capture knows beside the bytes of its TLPs. */
#include "lib/trace/capture/format.h"
#include "target/claim.h"
#include "tlp/text.h"

const char *const tc_origin_names[NR_ORIGINS] = {
	"observed", "model", "synthesised", "reconstructed"
};

static const char *const type_names[] = {
	"tlp", "stall", "timeout", "gap", "interrupt", "dma-fault", "note"
};

const char *const tc_credit_names[NR_CREDIT_TYPES] = {
	"PH", "PD", "NPH", "NPD", "CplH", "CplD"
};

int tc_remark_find(const char *const *names, int count, const char *name)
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

static int parse_dma_kind(const char *text)
{
	for (int kind = TLPCRAFT_DMA_READ; kind <= TLPCRAFT_DMA_UNLISTED; kind++)
		if (!strcasecmp(tlpcraft_dma_name(kind), text))
			return kind;
	return -EINVAL;
}

static int parse_upstream_pair(const char *key, const char *value, struct upstream_note *note)
{
	u64 number = 0;
	int ret = 0;

	if (!strcasecmp(key, "count")) {
		ret = tlp_parse_decimal(value, &note->count);
	} else if (!strcasecmp(key, "address")) {
		ret = tlp_parse_hex(value, &note->address);
	} else if (!strcasecmp(key, "requester")) {
		ret = tlp_parse_id(value, &note->number);
	} else if (!strcasecmp(key, "vector")) {
		ret = tlp_parse_decimal(value, &number) ?:
		      (number < TLPCRAFT_MAX_VECTORS ? 0 : -ERANGE);
		note->number = number;
	} else if (!strcasecmp(key, "domain") || !strcasecmp(key, "data")) {
		ret = tlp_parse_hex(value, &number) ?: number <= U32_MAX ? 0 : -ERANGE;
		*(strcasecmp(key, "data") ? &note->domain : &note->data) = number;
	} else if (!strcasecmp(key, "mode")) {
		ret = tlpcraft_irq_by_name(value);
		note->kind = ret;
	} else if (!strcasecmp(key, "kind")) {
		ret = parse_dma_kind(value);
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
		ret = tc_remark_find(tc_credit_names, NR_CREDIT_TYPES, value);
		record->credit_type = ret;
	} else if (record->type == RECORD_INTERRUPT || record->type == RECORD_DMA_FAULT) {
		ret = parse_upstream_pair(key, value, &record->upstream);
	}
	return ret;
}

static void parse_mark(const char *word, struct trace_record *record)
{
	int origin = tc_remark_find(tc_origin_names, NR_ORIGINS, word);
	int type = tc_remark_find(type_names, ARRAY_SIZE(type_names), word);

	if (origin >= 0)
		record->origin = origin;
	if (type >= 0)
		record->type = type;
	if (!strcasecmp(word, "first"))
		record->first = true;
}

int tc_remark_parse(struct capture *capture, char *text, struct trace_record *record,
		    struct tlpcraft_error *error)
{
	char *value;

	capture->delivery = (struct delivery){};
	while ((value = strsep(&text, " \t"))) {
		const char *key = strsep(&value, "=");
		int ret = 0;

		if (record->origin == ORIGIN_MODEL || record->type == RECORD_STALL) {
			record->delivery = &capture->delivery;
			ret = tc_delivery_parse(key, value, &capture->delivery);
		}
		if (!value) {
			parse_mark(key, record);
		} else if (!strcasecmp(key, "activity")) {
			int err = tc_activity_parse(value, text, &capture->activity, error);

			record->origin = ORIGIN_RECONSTRUCTED;
			record->activity = capture->activity.kind ? &capture->activity : NULL;
			return err;
		} else if (ret || parse_pair(key, value, record) < 0) {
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
	if (record->delivery)
		at += tc_delivery_format(record->delivery, text + at, REMARK_SIZE - at);
	if (record->activity && !tc_record_is_completion(record))
		at += tc_activity_format(record->activity, text + at, REMARK_SIZE - at);
	return at;
}
