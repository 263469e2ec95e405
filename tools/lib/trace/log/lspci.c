// SPDX-License-Identifier: GPL-2.0-only
/* What "lspci -vv" says of a function's BARs, capabilities and AER registers. */
#include "lib/trace/log/reader.h"
#include "lib/register.h"
#include "tlp/text.h"

/* No function's listing is longer. */
#define LISTING_LINES	256

/* Without "[size=...]", only the least that a BAR can claim is known to be its own. */
#define MIN_MEMORY_BAR	128
#define MIN_IO_BAR	4

void log_lspci_device(struct log_reader *reader, const struct log_device *device)
{
	reader->listed = *device;
	reader->listed_flit = false;
	reader->listed_capabilities = false;
	reader->time[0] = '\0';
	log_watch(reader, LISTING_LINES);
}

static void flit_mode(struct log_reader *reader, const struct log_word *word)
{
	reader->listed_flit = true;
}

static void begin_registers(struct log_reader *reader, const struct log_word *word)
{
	log_report_open(reader, LOG_SUSPECTED, &reader->listed);
}

static void more_registers(struct log_reader *reader, const struct log_word *word)
{
	log_report_join(reader, &reader->listed);
	if (reader->argument == LOG_FATAL_BITS)
		reader->report.has_fatal_bits = true;
}

/* "DLP- SDES- UnsupReq+" */
static bool flag_words(struct log_reader *reader, const struct log_word *word)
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

static bool pointer_word(struct log_reader *reader, const struct log_word *word)
{
	u64 pointer;

	reader->listener = NULL;
	/* Without UESta, nothing says whether the error is still set. */
	if (reader->report.stage != LOG_SUSPECTED || !log_word_hex(word, &pointer) || pointer > 31)
		return false;
	reader->report.pointer = pointer;
	reader->report.has_pointer = true;
	return true;
}

static bool size_word(struct log_reader *reader, const struct log_word *word)
{
	reader->listener = NULL;
	if (!reader->region.device.known || tlp_parse_count(word->text, &reader->region.size))
		return false;
	tc_regions_add(reader->regions, &reader->region);
	reader->region.device.known = false;
	return true;
}

static bool address_word(struct log_reader *reader, const struct log_word *word)
{
	struct log_region *region = &reader->region;

	reader->listener = NULL;
	if (!log_word_hex(word, &region->start) || !region->start)
		return false;
	region->device = reader->listed;
	region->size = region->io || region->index == LOG_REGION_MSI ? MIN_IO_BAR : MIN_MEMORY_BAR;
	if (region->device.known)
		tc_regions_add(reader->regions, region);
	return true;
}

/* "0: [virtual] Memory at", "2: I/O ports at" */
static bool region_words(struct log_reader *reader, const struct log_word *word)
{
	if (word->length == 1 && word->text[0] >= '0' && word->text[0] < '0' + LOG_REGION_ROM)
		reader->region.index = word->text[0] - '0';
	else if (log_word_is(word, "i/o") || log_word_is(word, "ports"))
		reader->region.io = true;
	else if (log_word_is(word, "at"))
		reader->listener = address_word;
	else
		return log_word_is(word, "memory") || log_word_is(word, "virtual");
	return true;
}

static void begin_region(struct log_reader *reader, const struct log_word *word)
{
	reader->region = (struct log_region){
		.index = reader->argument,
		.on_bus = reader->argument == LOG_REGION_MSI,
	};
	/* SR-IOV's regions, which come after the capabilities begin, are the VFs'. */
	if (reader->listed_capabilities && reader->argument != LOG_REGION_MSI)
		reader->listener = NULL;
}

static void begin_capabilities(struct log_reader *reader, const struct log_word *word)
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

static void bridge_header(struct log_reader *reader, const struct log_word *word)
{
	reader->region = (struct log_region){};
	add_block(reader, BLOCK_HEADER, capability_header_traits(PCI_HEADER_TYPE_BRIDGE));
}

/* "[100 v2] Advanced Error Reporting": within a chain, the first word tells them apart. */
static bool capability_words(struct log_reader *reader, const struct log_word *word)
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
		return word->before == '[' && log_word_hex(word, start);
	if (word->after == ']')
		return true;
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (log_word_is(word, names[i].word) &&
		    !(names[i].id & ECAP_FLAG) == (*start < PCI_CFG_SPACE_SIZE))
			add_block(reader, names[i].id, 0);
	return false;
}

/* Which of its optional registers a capability has shows in which lspci prints. */
static void add_trait(struct log_reader *reader, const struct log_word *word)
{
	if (reader->region.index == LOG_REGION_CONFIG)
		add_block(reader, reader->region.block, reader->argument);
}

static void begin_size(struct log_reader *reader, const struct log_word *word)
{
	if (word->before != '[' || word->after != '=')
		reader->listener = NULL;
}

const struct log_phrase log_lspci_phrases[] = {
	LOG_PHRASE("fltmode+", flit_mode),
	LOG_PHRASE("uesta", begin_registers, flag_words, LOG_STATUS + LOG_AER_UNCORRECTABLE),
	LOG_PHRASE("uemsk", more_registers, flag_words, LOG_MASK + LOG_AER_UNCORRECTABLE),
	LOG_PHRASE("uesvrt", more_registers, flag_words, LOG_FATAL_BITS),
	LOG_PHRASE("cesta", more_registers, flag_words, LOG_STATUS + LOG_AER_CORRECTABLE),
	LOG_PHRASE("cemsk", more_registers, flag_words, LOG_MASK + LOG_AER_CORRECTABLE),
	LOG_PHRASE("first error pointer", NULL, pointer_word),
	LOG_PHRASE("region", begin_region, region_words),
	LOG_PHRASE("expansion rom", begin_region, region_words, LOG_REGION_ROM),
	LOG_PHRASE("64bit+ address", begin_region, address_word, LOG_REGION_MSI),
	LOG_PHRASE("64bit- address", begin_region, address_word, LOG_REGION_MSI),
	LOG_PHRASE("bus primary", bridge_header),
	LOG_PHRASE("capabilities", begin_capabilities, capability_words),
	LOG_PHRASE("lnkcap", add_trait, NULL, TRAIT_LINK),
	LOG_PHRASE("sltcap", add_trait, NULL, TRAIT_SLOT),
	LOG_PHRASE("rootctl", add_trait, NULL, TRAIT_ROOT),
	LOG_PHRASE("rootcmd", add_trait, NULL, TRAIT_ROOT),
	LOG_PHRASE("devcap2", add_trait, NULL, TRAIT_EXPRESS2),
	LOG_PHRASE("maskable+", add_trait, NULL, TRAIT_MSI_MASK),
	LOG_PHRASE("64bit-", add_trait, NULL, TRAIT_MSI32),
	LOG_PHRASE("64bit+", add_trait, NULL, TRAIT_MSI64),
	LOG_PHRASE("size", begin_size, size_word),
	{}
};
