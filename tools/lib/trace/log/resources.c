// SPDX-License-Identifier: GPL-2.0-only
/*
 * Parsers for the kernel's messages about BARs:
 *
 *	pci 0000:03:00.0: reg 0x10: [mem 0xfe600000-0xfe6fffff]
 *	pci 0000:03:00.0: BAR 0: assigned [mem 0xfe600000-0xfe6fffff]
 *	pci 0000:03:00.0: BAR 0 [mem 0xfe600000-0xfe6fffff]: assigned
 *	root bus resource [mem 0x600000000-0x63fffffff] (bus address [0xc0000000-0xffffffff])
 */
#include <linux/pci_regs.h>

#include "lib/trace/log/reader.h"
#include "tlp/text.h"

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

	reader->parser = NULL;
	if (!parse_range(word, &region->start, &region->size)) {
		region->size = 0;
		return false;
	}
	/* A header that was logged before this line is about the BARs as they were. */
	if (reader->report.record.size)
		tc_report_close(reader);
	/* A BAR that nobody has assigned yet starts at 0. */
	if (region->index != LOG_REGION_WINDOW && region->start && region->device.known)
		tc_regions_add(reader->regions, region);
	return true;
}

bool tc_resource_space(struct log_reader *reader, const struct log_word *word)
{
	if (tc_word_is(word, "assigned"))
		return true;
	if (word->before != '[' || !(tc_word_is(word, "mem") || tc_word_is(word, "io")))
		return false;
	reader->region.io = tc_word_is(word, "io");
	reader->parser = range_word;
	return true;
}

void tc_resource(struct log_reader *reader, const struct log_word *word)
{
	reader->region = (struct log_region){ reader->sender, .index = reader->argument };
}

/* Older kernels number the ROM 6, and go on to VF BARs and bridge windows. */
bool tc_resource_bar(struct log_reader *reader, const struct log_word *word)
{
	if (word->length != 1 || word->text[0] < '0' || word->text[0] > '0' + LOG_REGION_ROM)
		return false;
	reader->region.index = word->text[0] - '0';
	reader->parser = tc_resource_space;
	return true;
}

bool tc_resource_offset(struct log_reader *reader, const struct log_word *word)
{
	u64 offset;

	if (tlp_parse_hex(word->text, &offset))
		return false;
	if (offset == PCI_ROM_ADDRESS || offset == PCI_ROM_ADDRESS1)
		reader->region.index = LOG_REGION_ROM;
	else if (offset >= PCI_BASE_ADDRESS_0 && offset <= PCI_BASE_ADDRESS_5)
		reader->region.index = (offset - PCI_BASE_ADDRESS_0) / 4;
	else
		return false;
	reader->parser = tc_resource_space;
	return true;
}

/* "pci_bus 0000:00: root bus resource" has the domain among the recent words. */
void tc_resource_window(struct log_reader *reader, const struct log_word *word)
{
	char recent[LOG_RECENT_SIZE + 1] = "";
	const char *bus;

	tc_resource(reader, word);
	memcpy(recent, reader->recent, reader->recent_size);
	for (bus = recent; (bus = strstr(bus, " pci_bus ")); bus++)
		reader->region.device.domain = strtoul(bus + strlen(" pci_bus "), NULL, 16);
}

bool tc_resource_bus_range(struct log_reader *reader, const struct log_word *word)
{
	struct log_region *window = &reader->region;
	u64 size;

	reader->parser = NULL;
	if (window->index != LOG_REGION_WINDOW || !parse_range(word, &window->bus_start, &size))
		return false;
	if (size == window->size)
		tc_regions_add(reader->regions, window);
	return true;
}
