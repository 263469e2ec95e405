// SPDX-License-Identifier: GPL-2.0-only
/* Parsers for what "lspci -vv" prints of a function's BARs, capabilities and AER registers. */
#include "lib/regs/register.h"
#include "lib/trace/log/reader.h"
#include "tlp/text.h"

/* No function's listing is longer. */
#define LISTING_LINES	256

/* Without "[size=...]", assume the smallest size that a BAR can have. */
#define MIN_MEMORY_BAR	128
#define MIN_IO_BAR	4

void tc_lspci_device(struct log_reader *reader, const struct log_device *device)
{
	reader->listed = *device;
	reader->listed_flit = false;
	reader->listed_capabilities = false;
	reader->time[0] = '\0';
	tc_log_read_ahead(reader, LISTING_LINES);
}

void tc_lspci_flit(struct log_reader *reader, const struct log_word *word)
{
	reader->listed_flit = true;
}

void tc_lspci_first_register(struct log_reader *reader, const struct log_word *word)
{
	tc_report_open(reader, LOG_POSSIBLE, &reader->listed);
}

void tc_lspci_register(struct log_reader *reader, const struct log_word *word)
{
	tc_report_join(reader, &reader->listed);
	if (reader->argument == LOG_FATAL_BITS)
		reader->report.has_fatal_bits = true;
}

/* "DLP- SDES- UnsupReq+" */
bool tc_lspci_flags(struct log_reader *reader, const struct log_word *word)
{
	char sign = word->text[word->length - 1];
	const struct log_error *error;

	if (sign != '+')
		return sign == '-';
	error = tc_error_by_name(word->text, word->length - 1);
	if (error)
		reader->report.value[reader->argument] |= BIT(error->bit);
	return true;
}

bool tc_lspci_first_error(struct log_reader *reader, const struct log_word *word)
{
	u64 pointer;

	reader->parser = NULL;
	/* Without UESta, nothing says whether the error is still set. */
	if (reader->report.stage != LOG_POSSIBLE || tlp_parse_hex(word->text, &pointer) ||
	    pointer > 31)
		return false;
	reader->report.first_error = BIT(pointer);
	return true;
}

bool tc_lspci_size(struct log_reader *reader, const struct log_word *word)
{
	reader->parser = NULL;
	if (!reader->region.device.known || tlp_parse_count(word->text, &reader->region.size))
		return false;
	tc_regions_add(reader->regions, &reader->region);
	reader->region.device.known = false;
	return true;
}

bool tc_lspci_address(struct log_reader *reader, const struct log_word *word)
{
	struct log_region *region = &reader->region;

	reader->parser = NULL;
	if (tlp_parse_hex(word->text, &region->start) || !region->start)
		return false;
	region->device = reader->listed;
	region->size = region->io || region->index == LOG_REGION_MSI ? MIN_IO_BAR : MIN_MEMORY_BAR;
	if (region->device.known)
		tc_regions_add(reader->regions, region);
	return true;
}

/* "0: [virtual] Memory at", "2: I/O ports at" */
bool tc_lspci_region_type(struct log_reader *reader, const struct log_word *word)
{
	if (word->length == 1 && word->text[0] >= '0' && word->text[0] < '0' + LOG_REGION_ROM)
		reader->region.index = word->text[0] - '0';
	else if (tc_word_is(word, "i/o") || tc_word_is(word, "ports"))
		reader->region.io = true;
	else if (tc_word_is(word, "at"))
		reader->parser = tc_lspci_address;
	else
		return tc_word_is(word, "memory") || tc_word_is(word, "virtual");
	return true;
}

void tc_lspci_region(struct log_reader *reader, const struct log_word *word)
{
	reader->region = (struct log_region){
		.index = reader->argument,
		.on_bus = reader->argument == LOG_REGION_MSI,
	};
	/* SR-IOV's regions, which come after the capabilities begin, are the VFs'. */
	if (reader->listed_capabilities && reader->argument != LOG_REGION_MSI)
		reader->parser = NULL;
}

void tc_lspci_capability(struct log_reader *reader, const struct log_word *word)
{
	reader->listed_capabilities = true;
	reader->region = (struct log_region){};
}

static void add_block(struct log_reader *reader, u32 block, u32 traits)
{
	struct log_region *region = &reader->region;

	region->device = reader->listed;
	region->index = LOG_REGION_CONFIG;
	region->block = block;
	region->traits |= traits;
	if (region->device.known)
		tc_regions_add(reader->regions, region);
}

void tc_lspci_bridge(struct log_reader *reader, const struct log_word *word)
{
	reader->region = (struct log_region){};
	add_block(reader, BLOCK_HEADER, tc_capability_header_traits(PCI_HEADER_TYPE_BRIDGE));
}

/* "[100 v2] Advanced Error Reporting": within a chain, the first word tells them apart. */
bool tc_lspci_capability_name(struct log_reader *reader, const struct log_word *word)
{
	static const struct {
		const char *word;
		u32 id;
	} names[] = {
		{ "power", PCI_CAP_ID_PM }, { "msi", PCI_CAP_ID_MSI }, { "msi-x", PCI_CAP_ID_MSIX },
		{ "express", PCI_CAP_ID_EXP }, { "advanced", ECAP(PCI_EXT_CAP_ID_ERR) },
		{ "downstream", ECAP(PCI_EXT_CAP_ID_DPC) }, { "virtual", ECAP(PCI_EXT_CAP_ID_VC) },
	};
	u64 *start = &reader->region.start;

	if (!*start)
		return word->before == '[' && !tlp_parse_hex(word->text, start);
	if (word->after == ']')
		return true;
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (tc_word_is(word, names[i].word) &&
		    !(names[i].id & ECAP_FLAG) == (*start < PCI_CFG_SPACE_SIZE))
			add_block(reader, names[i].id, 0);
	return false;
}

/* lspci prints an optional register only if the capability has it. */
void tc_lspci_trait(struct log_reader *reader, const struct log_word *word)
{
	if (reader->region.index == LOG_REGION_CONFIG)
		add_block(reader, reader->region.block, reader->argument);
}
