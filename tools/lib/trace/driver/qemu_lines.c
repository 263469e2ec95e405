// SPDX-License-Identifier: GPL-2.0-only
/* The lines of QEMU's trace that tell of PCI, as QEMU 7 and later write them. */
#include <time.h>

#include "lib/base/quote.h"
#include "lib/base/scan.h"
#include "lib/trace/driver/qemu.h"
#include "lib/trace/driver/words.h"
#include "lib/trace/record.h"
#include "tlp/text.h"

#define STAMP_CHARACTERS	"0123456789@.:-TZ"

static int take_name(const char *word, struct qemu_event *event)
{
	word += *word == '\'';
	scnprintf(event->name, sizeof(event->name), "%.*s", (int)strcspn(word, "'"), word);
	tc_make_printable(event->name);
	return 0;
}

/* Nothing follows the value, so only the line's end shows that it is whole. */
static int take_config(const struct import *import, char *const *word, struct qemu_event *event)
{
	event->type = QEMU_CONFIG;
	return import->lines.ended || take_name(word[1], event) ||
	       tlp_parse_id(word[2], &event->id) || word[3][0] != '@' ||
	       tlp_parse_hex(word[3] + 1, &event->address) ||
	       tlp_parse_hex(word[5], &event->value) || event->address >= PCI_CFG_SPACE_EXP_SIZE ||
	       event->value > U32_MAX;
}

static bool is_window(const char *region)
{
	return !strcmp(region, "pci-conf-data") || !strcmp(region, "pcie-mmcfg-mmio");
}

static int take_region(const struct import *import, char *const *word, struct qemu_event *event)
{
	const char *last = import->word[import->count - 1];

	take_name(word[12], event);
	event->type = is_window(event->name) ? QEMU_WINDOW : QEMU_REGION;
	return !last[1] || last[strlen(last) - 1] != '\'' ||
	       tlp_parse_hex(word[4], &event->object) || tlp_parse_hex(word[6], &event->address) ||
	       tlp_parse_hex(word[8], &event->value) ||
	       tlp_parse_decimal(word[10], &event->size) || !is_power_of_2(event->size) ||
	       event->size > sizeof(u64);
}

static int take_bar(const struct import *import, char *const *word, struct qemu_event *event)
{
	u64 values[3];

	if (import->lines.ended || !tc_scan(word[3], "%d,%x+%x", values) ||
	    values[0] > ACTIVITY_ROM)
		return -EINVAL;
	event->type = QEMU_BAR;
	event->value = values[0];
	event->address = values[1];
	event->size = values[2];
	return take_name(word[1], event) || tlp_parse_id(word[2], &event->id);
}

#define REGION_FORM	" cpu N mr POINTER addr ADDRESS value VALUE size N name 'REGION'"

static const struct line {
	const char *event;
	unsigned int words;
	bool write;
	int (*take)(const struct import *import, char *const *word, struct qemu_event *event);
	const char *form;
} lines[] = {
	{ "memory_region_ops_read", 13, false, take_region, "EVENT" REGION_FORM },
	{ "memory_region_ops_write", 13, true, take_region, "EVENT" REGION_FORM },
	{ "pci_cfg_read", 6, false, take_config, "pci_cfg_read MODEL BB:DD.F @OFFSET -> VALUE" },
	{ "pci_cfg_write", 6, true, take_config, "pci_cfg_write MODEL BB:DD.F @OFFSET <- VALUE" },
	{ "pci_update_mappings_add", 4, false, take_bar, "EVENT MODEL BB:DD.F BAR,ADDRESS+SIZE" },
};

static const struct line *find_line(const char *event, size_t length)
{
	for (const struct line *line = lines; line < lines + ARRAY_SIZE(lines); line++)
		if (!strncmp(line->event, event, length) && !line->event[length])
			return line;
	return NULL;
}

static bool is_warning(const char *line)
{
	return !strncmp(line, "qemu-", strlen("qemu-"));
}

/* A log may begin with any number of warnings and other events, whose names have an underscore. */
enum import_format tc_qemu_judge(const char *line)
{
	size_t length;

	if (isdigit((u8)*line))
		line += strspn(line, STAMP_CHARACTERS);
	line += *line == ' ';
	if (is_warning(line))
		return IMPORT_UNDECIDED;
	length = strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789_");
	if (line[length] != ' ' || !memchr(line, '_', length))
		return IMPORT_FOREIGN;
	return find_line(line, length) ? IMPORT_QEMU : IMPORT_UNDECIDED;
}

static bool parse_seconds(const char *word, u64 *ns)
{
	struct words words = { word };

	*ns = tc_word_time(&words);
	return !words.bad;
}

/* "THREAD@SECONDS.MICROSECONDS:" or, since QEMU 10.1, "2025-09-01T12:00:00.123456Z" */
static bool parse_stamp(char *stamp, size_t length, u64 *ns)
{
	struct tm day = {};
	const char *rest;

	stamp[length - 1] = '\0';
	if (strchr(stamp, '@'))
		return parse_seconds(strchr(stamp, '@') + 1, ns);
	rest = strptime(stamp, "%Y-%m-%dT%H:%M:", &day);
	if (!rest || !parse_seconds(rest, ns))
		return false;
	*ns += timegm(&day) * NSEC_PER_SEC;
	return true;
}

/* Returns the words from the event's name on. */
static char **take_stamp(struct import *import, struct qemu_event *event)
{
	char **word = import->word;
	size_t length = isdigit((u8)word[0][0]) ? strspn(word[0], STAMP_CHARACTERS) : 0;
	bool apart = !word[0][length] && import->count > 1;

	if (!length)
		return word;
	event->has_time = parse_stamp(word[0], length, &event->time_ns);
	word[0] += length;
	return word + apart;
}

/* Returns 1 for an event, 0 at the end, or a negative errno. Other events are passed over. */
int tc_qemu_next_event(struct import *import, struct qemu_event *event,
		       struct tlpcraft_error *error)
{
	const struct line *line;
	char **word;
	int ret;

	do {
		ret = tc_import_line(import, error);
		if (ret <= 0)
			return ret;
		tc_import_split(import);
		*event = (struct qemu_event){};
		word = take_stamp(import, event);
		line = find_line(word[0], strlen(word[0]));
		if (!line && import->lines.ended && word + 1 == import->word + import->count)
			return tc_import_bad_line(import, "", error);
		import->strangers += !line && !is_warning(word[0]) && !strchr(word[0], '_');
	} while (!line);

	event->write = line->write;
	if (word + line->words > import->word + import->count || line->take(import, word, event))
		return tc_import_bad_line(import, line->form, error);
	return 1;
}
