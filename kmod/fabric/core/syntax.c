// SPDX-License-Identifier: GPL-2.0-only
/* Parses and formats the values of settings. */
#include "fabric/core/syntax.h"
#include "tlp/text.h"

#define MIN_BAR		16
#define MAX_IO_BAR	256

static int format_decimal(char *text, size_t size, u64 value)
{
	return scnprintf(text, size, "%llu", value);
}

static int format_hex(char *text, size_t size, u64 value)
{
	return scnprintf(text, size, "0x%llx", value);
}

static int format_duration(char *text, size_t size, u64 value)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	size_t unit = 0;

	for (; value && unit + 1 < ARRAY_SIZE(units) && div_u64(value, 1000) * 1000 == value;
	     unit++)
		value = div_u64(value, 1000);
	return scnprintf(text, size, "%llu%s", value, units[unit]);
}

const struct fabric_form fabric_decimal = { tlp_parse_count, format_decimal };
const struct fabric_form fabric_hex = { tlp_parse_hex, format_hex };
const struct fabric_form fabric_size = { tlp_parse_count, tlp_format_count };
const struct fabric_form fabric_duration = { tlp_parse_duration, format_duration };

static struct fabric_word word_at(const struct fabric_syntax *syntax, u32 index)
{
	if (syntax->name)
		return (struct fabric_word){ syntax->name(syntax->min + index),
					     syntax->min + index };
	return syntax->words ? syntax->words[index] : (struct fabric_word){};
}

/* These two return a word without text if there is no match. */
static struct fabric_word find_text(const struct fabric_syntax *syntax, const char *text,
				    size_t length)
{
	for (u32 i = 0;; i++) {
		struct fabric_word word = word_at(syntax, i);

		if (!word.text || (!strncasecmp(word.text, text, length) && !word.text[length]))
			return word;
	}
}

static struct fabric_word find_value(const struct fabric_syntax *syntax, u64 value)
{
	for (u32 i = 0;; i++) {
		struct fabric_word word = word_at(syntax, i);

		if (!word.text || word.value == value)
			return word;
	}
}

static const struct fabric_word bar_words[] = {
	{ "mem32", 0 },
	{ "mem32-pref", PCI_BASE_ADDRESS_MEM_PREFETCH },
	{ "mem64", PCI_BASE_ADDRESS_MEM_TYPE_64 },
	{ "mem64-pref", PCI_BASE_ADDRESS_MEM_TYPE_64 | PCI_BASE_ADDRESS_MEM_PREFETCH },
	{ "io", PCI_BASE_ADDRESS_SPACE_IO },
	{}
};

static const struct fabric_syntax bar_types = { bar_words };

static int parse_bar(const char *text, u64 *value)
{
	size_t length = strcspn(text, " \t");
	struct fabric_word type = find_text(&bar_types, text, length);
	u64 size;

	text += length;
	if (!type.text || tlp_parse_count(text + strspn(text, " \t"), &size))
		return -EINVAL;
	if (size < MIN_BAR || size & (size - 1) ||
	    size > (type.value == PCI_BASE_ADDRESS_SPACE_IO ? MAX_IO_BAR : FABRIC_MAX_MEMORY))
		return -ERANGE;
	*value = size | type.value;
	return 0;
}

static int format_bar(char *text, size_t size, u64 value)
{
	int at = scnprintf(text, size, "%s ", find_value(&bar_types, value & FABRIC_BAR_TYPE).text);

	return at + tlp_format_count(text + at, size - at, value & ~FABRIC_BAR_TYPE);
}

const struct fabric_form fabric_bar_form = {
	parse_bar, format_bar,
	"mem32, mem32-pref, mem64, mem64-pref or io and a power of two from 16 to 256M (io: 256)"
};

static int parse_tc_map(const char *text, u64 *value)
{
	if (strlen(text) != FABRIC_NR_TCS || strspn(text, "01234567-") != FABRIC_NR_TCS ||
	    text[0] != '0')
		return -EINVAL;
	*value = 0;
	for (u8 tc = 0; tc < FABRIC_NR_TCS; tc++)
		*value |= (u64)(text[tc] == '-' ? FABRIC_TC_UNMAPPED : text[tc] - '0') << 4 * tc;
	return 0;
}

static int format_tc_map(char *text, size_t size, u64 value)
{
	int at = 0;

	for (u8 tc = 0; tc < FABRIC_NR_TCS; tc++) {
		u32 vc = FABRIC_TC_MAP_VC(value, tc);

		at += scnprintf(text + at, size - at, "%c",
				vc == FABRIC_TC_UNMAPPED ? '-' : '0' + vc);
	}
	return at;
}

const struct fabric_form fabric_tc_map_form = {
	parse_tc_map, format_tc_map,
	"the VC of each of the eight TCs, or - for none, as in 0001111-; the first is always 0"
};

/* In octal each VC is one digit. */
#define ON_EVERY_VC(class)	(011111111 << (class))
#define ALL_OF_VC(vc)		(7 << (vc) * TLP_NR_CLASSES)

static const struct fabric_word stall_words[] = {
	{ "posted", ON_EVERY_VC(TLP_POSTED) },
	{ "non-posted", ON_EVERY_VC(TLP_NON_POSTED) },
	{ "completion", ON_EVERY_VC(TLP_COMPLETION) },
	{ "vc0", ALL_OF_VC(0) }, { "vc1", ALL_OF_VC(1) }, { "vc2", ALL_OF_VC(2) },
	{ "vc3", ALL_OF_VC(3) }, { "vc4", ALL_OF_VC(4) }, { "vc5", ALL_OF_VC(5) },
	{ "vc6", ALL_OF_VC(6) }, { "vc7", ALL_OF_VC(7) },
	{}
};

/* A colon combines two conditions, and a comma separates items. */
static int parse_stall(const char *text, u64 *value)
{
	static const struct fabric_syntax items = { stall_words };
	u64 item = U64_MAX;

	for (*value = 0;; text++) {
		size_t length = strcspn(text += strspn(text, " "), ",: ");

		item &= find_text(&items, text, length).value;
		if (!item)
			return -EINVAL;
		text += length;
		if (*text == ':')
			continue;
		*value |= item;
		item = U64_MAX;
		if (!*text)
			return 0;
	}
}

static int format_stall(char *text, size_t size, u64 value)
{
	u64 left = value;
	int at = 0;

	for (const struct fabric_word *word = stall_words; word->text; word++) {
		if ((value & word->value) == word->value && left & word->value) {
			at += scnprintf(text + at, size - at, "%s%s", at ? "," : "", word->text);
			left &= ~word->value;
		}
	}
	for (; left; left &= left - 1) {
		u32 bit = __ffs64(left);

		at += scnprintf(text + at, size - at, "%svc%u:%s", at ? "," : "",
				bit / TLP_NR_CLASSES, stall_words[bit % TLP_NR_CLASSES].text);
	}
	return at;
}

const struct fabric_form fabric_stall_form = {
	parse_stall, format_stall, "a list of posted, non-posted, completion, vcN or vcN:CLASS"
};

/* A "may pass" entry requires nothing, so a switch cannot break it. */
static int parse_entry(const char *text, u64 *value)
{
	for (*value = 0; *value < TLP_NR_ORDER_ENTRIES; ++*value) {
		const struct tlp_order *order = &tlp_orders[*value];

		if (!strcasecmp(order->name, text) && order->verdict != TLP_MAY_PASS &&
		    order->entry != TLP_A5B)
			return 0;
	}
	return -EINVAL;
}

static int format_entry(char *text, size_t size, u64 value)
{
	return scnprintf(text, size, "%s", tlp_orders[value].name);
}

const struct fabric_form fabric_entry_form = {
	parse_entry, format_entry, "one of A2a, A3, A4, B2a, C2a, D2a, D3, D4 and D5b"
};

int fabric_syntax_parse(const struct fabric_syntax *syntax, const char *text, u64 *value)
{
	struct fabric_word word = find_text(syntax, text, strlen(text));

	if (word.text) {
		*value = word.value;
		return 0;
	}
	if (!syntax->form || syntax->form->parse(text, value))
		return -EINVAL;
	if (syntax->max && (*value < syntax->min || *value > syntax->max))
		return -ERANGE;
	return syntax->power_of_2 && *value & (*value - 1) ? -ERANGE : 0;
}

int fabric_syntax_format(const struct fabric_syntax *syntax, u64 value, char *text, size_t size)
{
	const char *word = find_value(syntax, value).text;

	if (word || !syntax->form)
		return scnprintf(text, size, "%s", word ?: "");
	return syntax->form->format(text, size, value);
}

int fabric_syntax_choices(const struct fabric_syntax *syntax, char *text, size_t size)
{
	const struct fabric_form *form = syntax->form;
	const char *last = "";
	struct fabric_word word;
	int at = 0;

	for (u32 i = 0; (word = word_at(syntax, i)).text; i++) {
		/* A second word for one value is accepted, but it is not listed. */
		if (find_value(syntax, word.value).text != word.text)
			continue;
		at += scnprintf(text + at, size - at, "%s%s", at ? ", " : "", last);
		last = word.text;
	}
	at += scnprintf(text + at, size - at, "%s%s", !at ? "" : form ? ", " : " or ", last);
	if (!form)
		return at;
	at += scnprintf(text + at, size - at, "%s%s%s", at ? ", or " : "", form->help ?: "",
			syntax->power_of_2 ? "a power of two from " : "");
	if (form->help)
		return at;
	at += form->format(text + at, size - at, syntax->min);
	at += scnprintf(text + at, size - at, " to ");
	return at + form->format(text + at, size - at, syntax->max);
}

int fabric_invalid(struct fabric_error *error, enum fabric_key key, const char *format, ...)
{
	va_list args;

	error->key = key;
	va_start(args, format);
	vsnprintf(error->why, sizeof(error->why), format, args);
	va_end(args);
	return -EINVAL;
}
