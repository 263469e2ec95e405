// SPDX-License-Identifier: GPL-2.0-only
/* The words for what a driver did, which lines, scripts and ladders share. */
#include "render/activity/activity.h"
#include "target/claim.h"

const char *render_activity_device(const struct activity *activity, char text[DEVICE_TEXT_SIZE])
{
	if (!activity->has_device)
		return "unknown";
	tlpcraft_format_function(text, DEVICE_TEXT_SIZE, activity->domain, activity->id);
	return text;
}

int render_activity_place(const struct activity *access, char *text, size_t size)
{
	int at;

	if (access->space == SPACE_CONFIG)
		at = scnprintf(text, size, "%02llx", access->offset);
	else if (!access->in_bar)
		at = scnprintf(text, size, "0x%llx", access->address);
	else if (access->bar == ACTIVITY_ROM)
		at = scnprintf(text, size, "rom+0x%llx", access->offset);
	else
		at = scnprintf(text, size, "bar%u+0x%llx", access->bar, access->offset);
	if (!tc_activity_is_access(access))
		return at;
	return at + scnprintf(text + at, size - at, ".%c", "bwlq"[__ffs(access->size)]);
}

/* A register may be wider than the access, which then shows only its own bits. */
struct part {
	struct register_ref ref;
	u64 start;
	u64 mask;
	u64 value;
	u64 cleared;
};

static u64 shifted(u64 value, s64 bytes)
{
	return bytes < 0 ? value >> 8 * -bytes : value << 8 * bytes;
}

/* Finds the next register from *@offset on, and moves that past it. */
static bool next_part(const struct activity *access, const struct register_block *map, u64 *offset,
		      struct part *part)
{
	for (; *offset - access->offset < access->size; ++*offset) {
		s64 into;

		if (!tc_activity_register(access, map, *offset, &part->ref, &part->start))
			continue;
		into = (s64)(access->offset - part->start);
		part->mask = shifted(tc_size_mask(access->size), into);
		part->value = shifted(access->value, into);
		part->cleared = shifted(access->cleared, into);
		*offset = part->start + part->ref.reg->size;
		return true;
	}
	return false;
}

static int part_name(const struct activity *access, const struct part *part, char *text,
		     size_t size)
{
	char name[REGISTER_NAME_SIZE];
	int at = 0;

	if (access->block == BLOCK_MSIX_TABLE)
		at = scnprintf(text, size, "MSI-X[%llu].",
			       (part->start - access->base) / PCI_MSIX_ENTRY_SIZE);
	at += scnprintf(text + at, size - at, "%s", tc_register_ref_name(&part->ref, name));
	if (part->start < access->offset)
		at += scnprintf(text + at, size - at, "+%llu", access->offset - part->start);
	return at;
}

/* Those that are set. A write adds those that it is known to clear, and drops the read-only. */
static int part_fields(const struct activity *access, const struct part *part, char *text,
		       size_t size)
{
	enum register_access unseen = access->kind == ACTIVITY_WRITE ? ACCESS_RO : ACCESS_WO;
	int at = 0;

	for_each_field(field, part->ref.reg) {
		enum register_access how = tc_field_access(part->ref.reg, field);
		u64 own = tc_field_get(field, part->value);
		char meaning[REGISTER_TEXT_SIZE];

		if (how == unseen || tc_field_mask(field) & ~part->mask ||
		    !(own || (how != ACCESS_W1C && tc_field_get(field, part->cleared))))
			continue;
		if (field->high == field->low && !field->meanings)
			at += scnprintf(text + at, size - at, " %s%c", field->name,
					own ? '+' : '-');
		else
			at += scnprintf(text + at, size - at, " %s=%s", field->name,
					tc_field_text(field, own, meaning));
	}
	return at;
}

/* A capability without a table of registers still has a name. */
static int block_name(const struct activity *access, char *text, size_t size)
{
	const char *name = access->block == BLOCK_MSIX_PBA ? "MSI-X.Pending" :
			   access->block ? tc_capability_name(access->block) : NULL;
	u64 into = access->offset - access->base;

	/* Where a capability ends is not known, so only its head is sure to be its own. */
	if (!name || (access->space == SPACE_CONFIG && into >= sizeof(u32)))
		return 0;
	return into ? scnprintf(text, size, "%s+0x%llx", name, into) :
		      scnprintf(text, size, "%s", name);
}

static int describe(const struct activity *access, const struct register_block *map,
		    bool with_fields, char *text, size_t size)
{
	u64 offset = access->offset;
	struct part part;
	int at = 0;

	text[0] = '\0';
	while (next_part(access, map, &offset, &part)) {
		at += scnprintf(text + at, size - at, "%s", at ? ", " : "");
		at += part_name(access, &part, text + at, size - at);
		if (with_fields)
			at += part_fields(access, &part, text + at, size - at);
	}
	return at ?: block_name(access, text, size);
}

int render_activity_registers(const struct activity *access, const struct register_block *map,
			      char *text, size_t size)
{
	return describe(access, map, false, text, size);
}

int render_activity_meaning(const struct activity *access, const struct register_block *map,
			    char *text, size_t size)
{
	int at = describe(access, map, !access->unanswered, text, size);

	if (access->unanswered)
		at += scnprintf(text + at, size - at, "%sno answer", at ? ": " : "");
	if (access->mapping_size)
		at += scnprintf(text + at, size - at, "%s-> DMA mapping 0x%llx+0x%x", at ? " " : "",
				access->mapping, lower_32_bits(access->value - access->mapping));
	return at;
}

static int interrupt_words(const struct activity *interrupt, char *text, size_t size)
{
	if (!interrupt->has_device)
		return scnprintf(text, size, "an interrupt, for which several vectors are set up");
	return scnprintf(text, size, "%s vector %u",
			 tlpcraft_irq_title(interrupt->msix ? TLPCRAFT_IRQ_MSIX : TLPCRAFT_IRQ_MSI),
			 interrupt->vector);
}

int render_activity_event(const struct activity *activity, char *text, size_t size)
{
	static const char *const ways[NR_DIRECTIONS] = {
		"read and write", "read", "write"
	};
	int at;

	switch (activity->kind) {
	case ACTIVITY_INTERRUPT:
		return interrupt_words(activity, text, size);
	case ACTIVITY_OPAQUE:
		at = scnprintf(text, size, "an access to ");
		at += render_activity_place(activity, text + at, size - at);
		return at + scnprintf(text + at, size - at, " that mmiotrace could not decode");
	case ACTIVITY_MAP:
		return scnprintf(text, size, "%llu bytes at 0x%llx, for the device to %s",
				 activity->size, activity->address, ways[activity->direction]);
	case ACTIVITY_UNMAP:
		return scnprintf(text, size, "%llu bytes at 0x%llx", activity->size,
				 activity->address);
	case ACTIVITY_LOST:
		at = activity->size ? scnprintf(text, size, "%llu event%s lost here",
						activity->size,
						activity->size == 1 ? " was" : "s were") :
				      scnprintf(text, size, "events were lost here");
		return at + scnprintf(text + at, size - at, "%s%s", *activity->text ? ": " : "",
				      activity->text);
	default:
		return scnprintf(text, size, "%s", activity->text);
	}
}
