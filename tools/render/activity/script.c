// SPDX-License-Identifier: GPL-2.0-only
/*
 * A driver's reads and writes as a script. An address in a trace is stale, and a device that is
 * given one overwrites whatever is there now. So what may be one is commented out.
 */
#include "render/activity/activity.h"
#include "render/sentence.h"

#define COMMENT_COLUMN	44
/* Most traces have no mappings. Rings and buffers are aligned, and lie above the first MiB. */
#define ADDRESS_ALIGN	64
#define LOWEST_ADDRESS	SZ_1M

#define OPENING									\
	"# A driver's reads and writes, without its waits. Reads are not compared.\n"	\
	"# Writes of bus addresses are commented out, since those addresses are stale.\n"	\
	"# Claim the function first, with --irq none, and write @buffer+OFFSET there.\n"	\
	"# The claim turns Bus Master on, which no line here does.\n"

static bool is_address_in_config(const struct activity *write)
{
	u64 at = write->offset - write->base;

	if (write->block == PCI_CAP_ID_MSI)
		return at >= PCI_MSI_ADDRESS_LO &&
		       at <= (write->traits & TRAIT_MSI32 ? PCI_MSI_DATA_32 : PCI_MSI_DATA_64);
	if (write->block == ECAP(PCI_EXT_CAP_ID_SRIOV))
		return at - PCI_SRIOV_BAR < PCI_SRIOV_NUM_BARS * sizeof(u32);
	return (write->offset >= PCI_BASE_ADDRESS_0 && write->offset < PCI_CAPABILITY_LIST) ||
	       write->offset == PCI_ROM_ADDRESS1;
}

static bool looks_like_address(const struct activity *write)
{
	return write->value >= LOWEST_ADDRESS &&
	       !(write->value % (write->size == sizeof(u64) ? sizeof(u32) : ADDRESS_ALIGN));
}

/* Whether @write goes to the DW that lies @after bytes past that of @low. */
static bool follows(const struct activity *write, const struct activity *low, u64 after)
{
	return low->kind && low->size == sizeof(u32) && write->id == low->id &&
	       write->space == low->space && write->bar == low->bar &&
	       write->offset == low->offset + after;
}

/* Why a write must not be made again, or NULL. */
static const char *find_staleness(struct script_printer *printer, const struct activity *write)
{
	const struct activity *low = &printer->low_half;

	if (write->space == SPACE_CONFIG && is_address_in_config(write))
		return "an address that Linux gave out";
	if (write->block == BLOCK_MSIX_TABLE)
		return (write->offset - write->base) % PCI_MSIX_ENTRY_SIZE <
			       PCI_MSIX_ENTRY_VECTOR_CTRL ? "an address that Linux gave out" : NULL;
	if (write->mapping_size || looks_like_address(write)) {
		printer->low_half = *write;
		return write->mapping_size ? "a bus address" : "looks like a bus address";
	}
	if (follows(write, low, sizeof(u32)))
		return "the upper half of that address";
	/* Without config accesses, the MSI-X table is known only by the address written to it. */
	if (follows(write, low, PCI_MSIX_ENTRY_DATA) &&
	    ALIGN_DOWN(low->value, SZ_1M) == X86_MSI_BASE)
		return "the data of that interrupt";
	return NULL;
}

static const char *find_obstacle(struct script_printer *printer, const struct activity *access)
{
	if (!access->has_device)
		return "the trace does not say whose this is";
	if (access->in_bar && access->bar == ACTIVITY_ROM)
		return "in the ROM";
	if (access->unanswered)
		return "nobody was there";
	if (access->space != SPACE_CONFIG && access->offset % access->size)
		return "not aligned";
	return access->kind == ACTIVITY_WRITE ? find_staleness(printer, access) : NULL;
}

/* The function may still hold the addresses that its driver gave it. */
static bool starts_dma(const struct activity *write)
{
	return write->space == SPACE_CONFIG && write->offset == PCI_COMMAND &&
	       write->value & PCI_COMMAND_MASTER;
}

/* Without the write that was left out, the function would use whichever address it had before. */
static void stop_dma(struct script_printer *printer, const struct activity *write)
{
	char device[DEVICE_TEXT_SIZE];
	int column;

	if (printer->stopped[write->id])
		return;
	printer->stopped[write->id] = true;
	column = fprintf(printer->out, "write %s COMMAND.BusMaster 0",
			 render_activity_device(write, device));
	fprintf(printer->out, "%*s# ours: delete it once each address below is filled in\n",
		max_t(int, COMMENT_COLUMN - column, 1), "");
}

static void print_access(struct script_printer *printer, const struct activity *access)
{
	char device[DEVICE_TEXT_SIZE], place[TEXT_SIZE], meaning[ACTIVITY_WORDS_SIZE];
	const char *obstacle = find_obstacle(printer, access);
	bool write = access->kind == ACTIVITY_WRITE;
	int column, digits = 2 * (int)access->size;

	if (obstacle && write && access->in_bar && access->block != BLOCK_MSIX_TABLE)
		stop_dma(printer, access);
	render_activity_place(access, place, sizeof(place));
	render_activity_meaning(access, printer->map, meaning, sizeof(meaning));
	column = fprintf(printer->out, "%s%s %s %s", obstacle ? "# " : "",
			 tc_activity_names[access->kind], render_activity_device(access, device),
			 place);
	if (write && starts_dma(access))
		column += fprintf(printer->out, " 0x%0*llx:0x%llx", digits,
				  access->value & ~PCI_COMMAND_MASTER,
				  tc_size_mask(access->size) & ~PCI_COMMAND_MASTER);
	else if (write)
		column += fprintf(printer->out, " 0x%0*llx", digits, access->value);
	if (!write || obstacle || *meaning)
		fprintf(printer->out, "%*s#", max_t(int, COMMENT_COLUMN - column, 1), "");
	if (!write)
		fprintf(printer->out, " gave 0x%0*llx", digits, access->value);
	if (*meaning)
		fprintf(printer->out, " %s", meaning);
	if (obstacle)
		fprintf(printer->out, " (%s)", obstacle);
	fputc('\n', printer->out);
}

void render_activity_script(struct script_printer *printer, const struct activity *activity)
{
	char words[ACTIVITY_WORDS_SIZE];

	if (!printer->begun)
		fputs(OPENING, printer->out);
	printer->begun = true;
	if (tc_activity_is_access(activity)) {
		print_access(printer, activity);
		return;
	}
	render_activity_event(activity, words, sizeof(words));
	fprintf(printer->out, "# %s: %s\n", tc_activity_names[activity->kind], words);
}
