// SPDX-License-Identifier: GPL-2.0-only
#include "lib/base/suggest.h"
#include "lib/trace/filter.h"
#include "lib/trace/pairing.h"
#include "tlp/text.h"

#define MAX_RANGES	32

enum key {
	KEY_REQUESTER,
	KEY_DEVICE,
	KEY_KIND,
	KEY_TAG,
	KEY_ADDRESS,
	NR_KEYS
};

/* Both ends are included. */
struct range {
	u64 first;
	u64 last;
};

/**
 * struct trace_filter - the values wanted
 * @active: some key has a range
 * @count: ranges for each key; a key with none matches every TLP
 * @ranges: those ranges
 * @in_range: whether each transaction's latest request had a wanted address
 */
struct trace_filter {
	bool active;
	unsigned int count[NR_KEYS];
	struct range ranges[NR_KEYS][MAX_RANGES];
	struct transaction_set in_range;
};

static int parse_requester(const char *text, u64 *value)
{
	u16 id = 0;
	/* As sysfs and lspci -D write it. An ID has no room for another domain. */
	int err = tlp_parse_id(text + (strncmp(text, "0000:", 5) ? 0 : 5), &id);

	*value = id;
	return err;
}

/* With a domain other than 0, only a source that knows domains can match. */
static int parse_device(const char *text, u64 *value)
{
	const char *bus = strchr(text, ':');
	char *end;
	u64 domain;
	int err;

	if (!bus || !strchr(bus + 1, ':'))
		return parse_requester(text, value);
	domain = strtoull(text, &end, 16);
	err = end != bus || !isxdigit((u8)*text) || domain > U32_MAX ? -EINVAL :
	      parse_requester(bus + 1, value);
	*value |= domain << 16;
	return err;
}

static int parse_kind(const char *text, u64 *value)
{
	*value = tlp_kind_by_name(text);
	return *value == TLP_UNDEFINED ? -EINVAL : 0;
}

static int parse_tag(const char *text, u64 *value)
{
	return tlp_parse_decimal(text, value) ?: *value < SZ_1K ? 0 : -ERANGE;
}

static const struct {
	const char *name;
	int (*parse)(const char *text, u64 *value);
	const char *form;
} keys[NR_KEYS] = {
	[KEY_REQUESTER] = { "requester", parse_requester, "bus:dev.fn, such as 03:00.0" },
	[KEY_DEVICE] = { "device", parse_device, "bus:dev.fn, such as 03:00.0" },
	[KEY_KIND] = { "kind", parse_kind, "a kind of TLP, such as MRd or CplD" },
	[KEY_TAG] = { "tag", parse_tag, "0 to 1023, or a range such as 8-15" },
	[KEY_ADDRESS] = { "address", tlp_parse_hex, "hex: ADDRESS, FIRST-LAST or FIRST+BYTES" },
};

static int parse_range(enum key key, char *text, struct range *range)
{
	char *rest = key == KEY_KIND ? NULL : strpbrk(text, "-+");
	bool counted = rest && *rest == '+';
	u64 count;

	if (rest)
		*rest++ = '\0';
	if (keys[key].parse(text, &range->first))
		return -EINVAL;
	if (counted) {
		if (tlp_parse_count(rest, &count) || !count)
			return -EINVAL;
		range->last = range->first + count - 1;
	} else if (keys[key].parse(rest ?: text, &range->last)) {
		return -EINVAL;
	}
	return range->first <= range->last ? 0 : -EINVAL;
}

static int refuse(enum key key, const char *text, struct tlpcraft_error *error)
{
	struct suggestion suggestion;

	tc_error_input(error, "bad-filter", "cannot filter by %s '%s'", keys[key].name, text);
	tc_suggest_init(&suggestion, text);
	for (int kind = TLP_UNDEFINED + 1; key == KEY_KIND && kind < TLP_NR_KINDS; kind++)
		tc_suggest_offer(&suggestion, tlp_kinds[kind].name);
	if (tc_suggest_text(&suggestion))
		return tc_error_fix(error, -EINVAL, "did you mean %s?",
				    tc_suggest_text(&suggestion));
	return tc_error_fix(error, -EINVAL, "give %s", keys[key].form);
}

static int add_range(struct trace_filter *filter, enum key key, const char *text, int length,
		     struct tlpcraft_error *error)
{
	char word[64], scratch[sizeof(word)];

	if (filter->count[key] == MAX_RANGES)
		return tc_error_input(error, "bad-filter", "a filter takes at most %d values of %s",
				      MAX_RANGES, keys[key].name);
	scnprintf(word, sizeof(word), "%.*s", length, text);
	memcpy(scratch, word, sizeof(word));
	if (length >= (int)sizeof(word) ||
	    parse_range(key, scratch, &filter->ranges[key][filter->count[key]]))
		return refuse(key, word, error);
	filter->count[key]++;
	filter->active = true;
	return 0;
}

/* Returns a filter that passes everything, or NULL. Release it with free(). */
struct trace_filter *tc_filter_create(void)
{
	return calloc(1, sizeof(struct trace_filter));
}

/* Adds a @list of values or ranges, with commas between them, to the key that is called @key. */
int tc_filter_add(struct trace_filter *filter, const char *key, const char *list,
		  struct tlpcraft_error *error)
{
	enum key which = 0;
	int length, err;

	while (strcmp(keys[which].name, key) != 0)
		if (++which == NR_KEYS)
			return tc_error_input(error, "bad-filter", "no filter is called '%s'", key);
	do {
		length = (int)strcspn(list, ",");
		err = add_range(filter, which, list, length, error);
		list += length;
	} while (!err && *list++);
	return err;
}

static bool overlaps(const struct trace_filter *filter, enum key key, u64 first, u64 last)
{
	for (unsigned int i = 0; i < filter->count[key]; i++)
		if (first <= filter->ranges[key][i].last && last >= filter->ranges[key][i].first)
			return true;
	return !filter->count[key];
}

static bool wants(const struct trace_filter *filter, enum key key, u64 value)
{
	return overlaps(filter, key, value, value);
}

static bool touches_range(const struct trace_filter *filter, const struct tlp *request)
{
	u64 first = tlp_address(request);

	switch (tlp_family(request)) {
	case TLP_FAMILY_MEMORY:
	case TLP_FAMILY_IO:
		first += tlp_lead(request);
		return overlaps(filter, KEY_ADDRESS, first, first + (tlp_span(request) ?: 1) - 1);
	case TLP_FAMILY_ATOMIC:
		return overlaps(filter, KEY_ADDRESS, first,
				first + (tlp_operand_size(request) ?: 1) - 1);
	default:
		return false;
	}
}

/* A completion has no address of its own, so it matches if its request did. */
static bool follow_address(struct trace_filter *filter, const struct tlp *tlp)
{
	bool wanted;

	if (!filter->count[KEY_ADDRESS])
		return true;
	if (tlp_is_completion(tlp))
		return tc_transaction_set_has(&filter->in_range, tlp);
	wanted = touches_range(filter, tlp);
	if (tlp_class(tlp) == TLP_NON_POSTED)
		tc_transaction_set_assign(&filter->in_range, tlp, wanted);
	return wanted;
}

static bool wants_id(const struct trace_filter *filter, const struct trace_record *record, u16 id)
{
	u64 domain = record->activity ? record->activity->domain : record->reporter.domain;

	return wants(filter, KEY_DEVICE, id) || wants(filter, KEY_DEVICE, domain << 16 | id);
}

static bool wants_device(const struct trace_filter *filter, const struct trace_record *record,
			 const struct tlp *tlp)
{
	if (!filter->count[KEY_DEVICE])
		return true;
	if (record->activity)
		return record->activity->has_device &&
		       wants_id(filter, record, record->activity->id);
	return wants_id(filter, record, tlp_sender(tlp)) ||
	       wants_id(filter, record, tlp_requester(tlp)) ||
	       (record->has_to && wants_id(filter, record, record->to)) ||
	       (tlp_family(tlp) == TLP_FAMILY_CONFIG && wants_id(filter, record, tlp_target(tlp)));
}

/* For what stands for requests of which little is known */
static bool wants_note(const struct trace_filter *filter, u16 requester, u64 address, u64 size)
{
	return wants(filter, KEY_REQUESTER, requester) && !filter->count[KEY_KIND] &&
	       !filter->count[KEY_TAG] &&
	       overlaps(filter, KEY_ADDRESS, address, address + (size ?: 1) - 1);
}

/* Must see every record of a trace once, in order. Unread lines and most notes always match. */
bool tc_filter_match(struct trace_filter *filter, const struct trace_record *record)
{
	const struct activity *activity = record->activity;
	struct tlp scratch;
	const struct tlp *tlp = tc_record_tlp(record, &scratch);

	if (record->type == RECORD_INTERRUPT || record->type == RECORD_DMA_FAULT)
		return wants_id(filter, record, record->from) &&
		       wants_note(filter, record->from, record->upstream.address, 1);
	if (activity && activity->kind == ACTIVITY_MARK)
		return !activity->has_device || wants_id(filter, record, activity->id);
	if (record->type == RECORD_ACTIVITY && activity)
		return wants_device(filter, record, NULL) &&
		       wants_note(filter, activity->kind == ACTIVITY_OPAQUE ? 0 : activity->id,
				  activity->address, activity->size);
	if (!filter->active || !tlp)
		return !filter->active || tc_record_is_note(record) ||
		       record->type == RECORD_UNREAD;
	return follow_address(filter, tlp) && wants(filter, KEY_KIND, tlp->kind) &&
	       wants(filter, KEY_REQUESTER, tlp_requester(tlp)) &&
	       wants(filter, KEY_TAG, tlp_tag(tlp)) && wants_device(filter, record, tlp);
}
