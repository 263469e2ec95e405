// SPDX-License-Identifier: GPL-2.0-only
/* The values of a function's named registers, capability by capability, and its MSI-X vectors. */
#include "lib/ops/show.h"

bool tc_section_matches(const struct capability_list *list, const struct capability *cap, u32 id)
{
	for (unsigned int i = 0; i < list->nr_parts; i++)
		if (list->part[i].id == id && list->part[i].owner == cap->offset)
			return true;
	return cap->id == id ||
	       (cap->id == ECAP(PCI_EXT_CAP_ID_VC9) && id == ECAP(PCI_EXT_CAP_ID_VC));
}

static bool comes_after(const struct register_value *one, const struct register_value *other)
{
	return one->ref.block == other->ref.block && one->ref.nth == other->ref.nth &&
	       one->offset > other->offset;
}

/* Some tables are not in the order of their offsets. */
static void insert(struct section *section, const struct register_value *reg)
{
	unsigned int at = section->count++;

	for (; at && comes_after(&section->reg[at - 1], reg); at--)
		section->reg[at] = section->reg[at - 1];
	section->reg[at] = *reg;
}

static int add_register(void *context, const struct register_ref *ref, unsigned int offset)
{
	struct section *section = context;
	const struct snapshot *snapshot = section->snapshot;
	unsigned int size = ref->reg->size;
	struct register_value reg = {
		*ref, offset, tc_snapshot_read(snapshot, offset, size), tc_size_mask(size)
	};

	if (!section->name[0])
		scnprintf(section->name, sizeof(section->name), "%s", ref->block->name);
	if (snapshot->listing)
		reg.known = tc_listing_known(snapshot->listing, offset, size);
	if (reg.known && offset + size <= snapshot->size)
		insert(section, &reg);
	return section->count == ARRAY_SIZE(section->reg);
}

void tc_section_fill(struct section *section, const struct snapshot *snapshot,
		     const struct capability *cap)
{
	section->snapshot = snapshot;
	section->capability = cap;
	section->name[0] = '\0';
	section->placed = !cap || !snapshot->listing ||
			  cap->offset < snapshot->listing->chosen_from;
	section->count = 0;
	tc_register_visit_capability(&snapshot->capabilities, cap, add_register, section);
	if (cap && !section->name[0])
		tc_capability_text(cap->id, section->name, sizeof(section->name));
}

static int read_structure(struct tlpcraft_range *range, const char *name, struct tlpcraft *tc,
			  const struct tlpcraft_options *options, const struct snapshot *snapshot,
			  void *bytes, struct tlpcraft_error *error)
{
	char device[DEVICE_TEXT_SIZE];
	u32 place = 0;

	tc_snapshot_get(snapshot, name, &place);
	range->function = &snapshot->function;
	range->bar = place & PCI_MSIX_TABLE_BIR;
	range->offset = place & PCI_MSIX_TABLE_OFFSET;
	if (range->bar < TLPCRAFT_NR_BARS)
		return tc_range_check(range, error) ?:
		       tlpcraft_read(tc, options, range, bytes, error);
	tc_error_set(error, -EIO, TLPCRAFT_FAILED, "no-such-bar", "%s of %s names bar%u", name,
		     tc_device_text(&snapshot->function, device), range->bar);
	return tc_error_fix(error, -EIO, "the BARs are bar0 to bar5, so the device is at fault");
}

int tc_msix_vectors_read(struct msix_vectors *vectors, struct tlpcraft *tc,
			 const struct tlpcraft_options *options, const struct snapshot *snapshot,
			 struct tlpcraft_error *error)
{
	struct tlpcraft_options by_dw = *options;
	u32 last = 0;

	/* The specification allows only whole DWs or QWs here. */
	by_dw.width = 4;
	by_dw.background = false;
	tc_snapshot_get(snapshot, "MSI-X.TableSize", &last);
	vectors->count = last + 1;
	vectors->table.size = vectors->count * sizeof(*vectors->entry);
	vectors->pba.size = 4ULL * DIV_ROUND_UP(vectors->count, 32);
	return read_structure(&vectors->table, "MSI-X.Table", tc, &by_dw, snapshot, vectors->entry,
			      error) ?:
	       read_structure(&vectors->pba, "MSI-X.PBA", tc, &by_dw, snapshot, vectors->pending,
			      error);
}
