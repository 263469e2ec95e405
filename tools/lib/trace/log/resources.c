// SPDX-License-Identifier: GPL-2.0-only
/*
 * The kernel's words for where BARs are:
 *
 *	pci 0000:03:00.0: reg 0x10: [mem 0xfe600000-0xfe6fffff]
 *	pci 0000:03:00.0: BAR 0: assigned [mem 0xfe600000-0xfe6fffff]
 *	pci 0000:03:00.0: BAR 0 [mem 0xfe600000-0xfe6fffff]: assigned
 *	root bus resource [mem 0x600000000-0x63fffffff] (bus address [0xc0000000-0xffffffff])
 */
#include <linux/pci_regs.h>

#include "lib/trace/log/reader.h"

#define WINDOW	0xff

static bool parse_range(const struct log_word *word, u64 *start, u64 *size)
{
	char *end;
	u64 last;

	*start = strtoull(word->text, &end, 16);
	if (end == word->text || *end != '-')
		return false;
	last = strtoull(end + 1, &end, 16);
	*size = last - *start + 1;
	return !*end && last >= *start;
}

static bool range_word(struct log_reader *reader, const struct log_word *word)
{
	struct log_region *region = &reader->region;

	reader->listener = NULL;
	if (!parse_range(word, &region->start, &region->size)) {
		region->size = 0;
		return false;
	}
	/* A BAR that nobody has assigned yet starts at 0. */
	if (region->index != WINDOW && region->start && region->device.known)
		tc_regions_add(reader->regions, region);
	return true;
}

static bool space_words(struct log_reader *reader, const struct log_word *word)
{
	if (log_word_is(word, "assigned"))
		return true;
	if (word->before != '[' || !(log_word_is(word, "mem") || log_word_is(word, "io")))
		return false;
	reader->region.io = log_word_is(word, "io");
	reader->listener = range_word;
	return true;
}

static void begin_region(struct log_reader *reader, const struct log_word *word)
{
	reader->region = (struct log_region){ reader->speaker, .index = reader->argument };
}

/* Older kernels number the ROM 6, and go on to VF BARs and bridge windows. */
static bool bar_number(struct log_reader *reader, const struct log_word *word)
{
	if (word->length != 1 || word->text[0] < '0' || word->text[0] > '0' + LOG_REGION_ROM)
		return false;
	reader->region.index = word->text[0] - '0';
	reader->listener = space_words;
	return true;
}

static bool bar_offset(struct log_reader *reader, const struct log_word *word)
{
	u64 offset;

	if (!log_word_hex(word, &offset))
		return false;
	if (offset == PCI_ROM_ADDRESS || offset == PCI_ROM_ADDRESS1)
		reader->region.index = LOG_REGION_ROM;
	else if (offset >= PCI_BASE_ADDRESS_0 && offset <= PCI_BASE_ADDRESS_5)
		reader->region.index = (offset - PCI_BASE_ADDRESS_0) / 4;
	else
		return false;
	reader->listener = space_words;
	return true;
}

/* "pci_bus 0000:00: root bus resource" has the domain among the recent words. */
static void begin_window(struct log_reader *reader, const struct log_word *word)
{
	char recent[LOG_RECENT_SIZE + 1] = "";
	const char *bus;

	begin_region(reader, word);
	memcpy(recent, reader->recent, reader->recent_size);
	for (bus = recent; (bus = strstr(bus, " pci_bus ")); bus++)
		reader->region.device.domain = strtoul(bus + strlen(" pci_bus "), NULL, 16);
}

static bool bus_range(struct log_reader *reader, const struct log_word *word)
{
	u64 start, size;

	reader->listener = NULL;
	if (reader->region.index != WINDOW || !parse_range(word, &start, &size))
		return false;
	if (size == reader->region.size)
		tc_regions_add_window(reader->regions, &reader->region, start);
	return true;
}

const struct log_phrase log_resource_phrases[] = {
	LOG_PHRASE("vf bar", NULL),	/* not the function's own */
	LOG_PHRASE("bar", begin_region, bar_number),
	LOG_PHRASE("reg", begin_region, bar_offset),
	LOG_PHRASE("rom", begin_region, space_words, LOG_REGION_ROM),
	LOG_PHRASE("root bus resource", begin_window, space_words, WINDOW),
	LOG_PHRASE("bus address", NULL, bus_range),
	{}
};
