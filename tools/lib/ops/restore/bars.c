// SPDX-License-Identifier: GPL-2.0-only
/* Giving the BARs their addresses back, if they still fit. */
#include "lib/ops/restore/job.h"
#include "tlp/text.h"

#define REBAR_SMALLEST	SZ_1M

static unsigned int bar_count(const struct job *job)
{
	if (job->restore->function.flags & TLPCRAFT_FN_VIRTUAL)
		return 0;
	return job->now.capabilities.traits & TRAIT_TYPE0 ? TLPCRAFT_NR_BARS :
	       job->now.capabilities.traits & TRAIT_TYPE1 ? 2 : 0;
}

static unsigned int bar_offset(unsigned int bar)
{
	return PCI_BASE_ADDRESS_0 + 4 * bar;
}

/**
 * struct bar_register - what one of the six registers should be
 * @value: its part of the address
 * @mask: the bits that hold an address, and not a type
 * @known: something says what @value should be
 */
struct bar_register {
	u32 value;
	u32 mask;
	bool known;
};

static struct bar_register expect_register(const struct job *job, unsigned int index)
{
	const struct restore *restore = job->restore;
	bool upper = index && (restore->function.bar[index - 1].flags & TLPCRAFT_BAR_64);
	const struct tlpcraft_bar *bar = &restore->function.bar[index - upper];
	struct bar_register reg = { .mask = U32_MAX };

	if (!bar->flags || bar->flags & TLPCRAFT_BAR_FIXED)
		return reg;
	if (!upper)
		reg.mask = bar->flags & TLPCRAFT_BAR_IO ? ~0x3U : ~0xfU;
	reg.value = bar->address >> 32 * upper;
	reg.known = !(bar->flags & TLPCRAFT_BAR_UNASSIGNED);
	/* Linux remembers what it assigned. A fabric does not, so there the file decides. */
	if (job->own_addresses && tc_handle_is_fabric(restore->tc)) {
		reg.value = tc_snapshot_read(restore->saved, bar_offset(index), 4);
		reg.known = true;
	}
	return reg;
}

static u64 address_in_file(const struct job *job, unsigned int index)
{
	u32 flags = job->restore->function.bar[index].flags;
	u64 value = tc_snapshot_read(job->restore->saved, bar_offset(index), 4);

	if (flags & TLPCRAFT_BAR_64)
		value |= (u64)tc_snapshot_read(job->restore->saved, bar_offset(index + 1), 4) << 32;
	return ALIGN_DOWN(value, flags & TLPCRAFT_BAR_IO ? 4 : 16);
}

/* Whether the file should hold an address for this BAR. */
static bool is_placed(const struct job *job, unsigned int index)
{
	u32 flags = job->restore->function.bar[index].flags;

	return flags && !(flags & TLPCRAFT_BAR_FIXED) &&
	       (tc_handle_is_fabric(job->restore->tc) || !(flags & TLPCRAFT_BAR_UNASSIGNED));
}

/* A reset leaves every BAR at 0. Linux may have put one there on purpose. */
bool tc_restore_file_is_wiped(const struct job *job)
{
	bool wiped = false;

	for (unsigned int index = 0; index < bar_count(job); index++) {
		if (!is_placed(job, index))
			continue;
		if (address_in_file(job, index))
			return false;
		wiped |= tc_handle_is_fabric(job->restore->tc) ||
			 job->restore->function.bar[index].address;
	}
	return wiped;
}

static bool is_taken(const struct job *job, const struct tlpcraft_bar *wanted, u64 address)
{
	const struct tlpcraft *tc = job->restore->tc;

	for (int i = 0; i < tc->nr_functions; i++) {
		const struct tlpcraft_bar *bar = tc->functions[i].bar;
		const struct tlpcraft_bar *end = bar + TLPCRAFT_NR_BARS;

		for (; bar < end && tc->functions[i].index != job->restore->function.index; bar++)
			if (bar->flags & wanted->flags & (TLPCRAFT_BAR_IO | TLPCRAFT_BAR_MEMORY) &&
			    !(bar->flags & TLPCRAFT_BAR_UNASSIGNED) &&
			    (address - bar->address < bar->size ||
			     bar->address - address < wanted->size))
				return true;
	}
	return false;
}

/* Whether the file's addresses are those that Linux assigned; on a fabric, nobody else's. */
bool tc_restore_file_holds_bars(const struct job *job)
{
	for (unsigned int index = 0; index < bar_count(job); index++) {
		const struct tlpcraft_bar *bar = &job->restore->function.bar[index];
		u64 address = address_in_file(job, index);

		if (is_placed(job, index) && (tc_handle_is_fabric(job->restore->tc) ?
						      address && is_taken(job, bar, address) :
						      address != bar->address))
			return false;
	}
	return true;
}

static bool register_is_lost(const struct job *job, unsigned int index)
{
	u32 held = tc_snapshot_read(&job->now, bar_offset(index), 4);
	struct bar_register reg = expect_register(job, index);

	return reg.known && ((held ^ reg.value) & reg.mask);
}

static bool bars_are_lost(const struct job *job)
{
	for (unsigned int index = 0; index < bar_count(job); index++)
		if (register_is_lost(job, index))
			return true;
	return false;
}

/*
 * Sizing moves a BAR, which needs --force; the caller has shown that the function may be
 * written.
 */
static int size_register(struct job *job, unsigned int index, u32 *sized)
{
	u32 old = tc_snapshot_read(&job->now, bar_offset(index), 4);

	*sized = U32_MAX;
	return tc_restore_exchange(job, bar_offset(index), 4, TLPCRAFT_F_FORCE, sized) ?:
	       tc_restore_exchange(job, bar_offset(index), 4, TLPCRAFT_F_FORCE, &old);
}

static u32 flags_of(u32 sized)
{
	if (sized & PCI_BASE_ADDRESS_SPACE_IO)
		return TLPCRAFT_BAR_IO;
	return sized & PCI_BASE_ADDRESS_MEM_TYPE_64 ? TLPCRAFT_BAR_64 : 0;
}

/* The size that a BAR answers with, or 0 if it is none. */
static u64 size_of(const u32 sized[TLPCRAFT_NR_BARS + 1], unsigned int bar)
{
	u64 bits = sized[bar] & (sized[bar] & PCI_BASE_ADDRESS_SPACE_IO ? ~0x3U : ~0xfU);

	if (flags_of(sized[bar]) & TLPCRAFT_BAR_64)
		bits |= (u64)sized[bar + 1] << 32;
	return bits & -bits;
}

static int bar_changed(const struct job *job, unsigned int bar, u64 size)
{
	u64 assigned = job->restore->function.bar[bar].size;
	char was[REGISTER_TEXT_SIZE], now[REGISTER_TEXT_SIZE];

	tlp_format_count(was, sizeof(was), assigned);
	tlp_format_count(now, sizeof(now), size);
	if (size == assigned)
		tc_error_set(job->error, -ENOSPC, TLPCRAFT_DENIED, "bar-changed",
			     "bar%u of %s is no longer of the type that it was found with", bar,
			     job->device);
	else
		tc_error_set(job->error, -ENOSPC, TLPCRAFT_DENIED, "bar-changed",
			     "bar%u of %s now has a size of %s, but had %s when it was found", bar,
			     job->device, now, was);
	return tc_restore_advise_rescan(job, -ENOSPC);
}

/* pci=resource_alignment= makes Linux set aside more than a memory BAR asks for. */
static int check_size(const struct job *job, unsigned int index, const u32 *sized)
{
	const struct tlpcraft_bar *bar = &job->restore->function.bar[index];
	char now[REGISTER_TEXT_SIZE], assigned[REGISTER_TEXT_SIZE];
	u64 size = size_of(sized, index);

	if (bar->size &&
	    flags_of(sized[index]) != (bar->flags & (TLPCRAFT_BAR_IO | TLPCRAFT_BAR_64)))
		return bar_changed(job, index, size);
	if (size == bar->size)
		return 0;
	if (!size || size > bar->size || bar->flags & TLPCRAFT_BAR_IO)
		return bar_changed(job, index, size);
	tlp_format_count(now, sizeof(now), size);
	tlp_format_count(assigned, sizeof(assigned), bar->size);
	tc_restore_gap(job, "bar-smaller",
		       "bar%u of %s fills only %s of the %s that Linux set aside; unless pci=resource_alignment= is the cause, remove it and rescan",
		       index, job->device, now, assigned);
	return 0;
}

static int check_sizes(struct job *job)
{
	const struct tlpcraft_bar *bars = job->restore->function.bar;
	u32 sized[TLPCRAFT_NR_BARS + 1] = {};
	int err = 0;

	for (unsigned int index = 0; !err && index < bar_count(job); index++) {
		bool wide = bars[index].flags & TLPCRAFT_BAR_64 && index + 1 < bar_count(job);

		if (!(bars[index].flags & TLPCRAFT_BAR_FIXED))
			err = size_register(job, index, &sized[index]) ?:
			      (wide ? size_register(job, index + 1, &sized[index + 1]) : 0) ?:
			      check_size(job, index, sized);
		index += wide;
	}
	return err;
}

/* A Resizable BAR comes out of reset with its default size, which Linux may have changed. */
static int resize(struct job *job, unsigned int capability, unsigned int entry)
{
	struct restore_step step = {
		.name = "ReBAR.Control", .size = 4,
		.offset = capability + PCI_REBAR_CTRL + 8 * entry,
	};
	u32 index = tc_snapshot_read(&job->now, step.offset, 4) & PCI_REBAR_CTRL_BAR_IDX;
	u64 size = index < TLPCRAFT_NR_BARS ? job->restore->function.bar[index].size : 0;
	/* The sizes on offer, from 1 MiB up; those from 256 TiB are in the control register. */
	u64 sizes = tc_snapshot_read(&job->now, step.offset - 4, 4) >> 4 |
		    (u64)tc_snapshot_read(&job->now, step.offset + 2, 2) << 28;

	if (!(sizes & size / REBAR_SMALLEST))
		return 0;
	step.value = __builtin_ctzll(size / REBAR_SMALLEST) << PCI_REBAR_CTRL_BAR_SHIFT;
	return tc_restore_put_at(job, step, REBAR_SIZE, TLPCRAFT_F_FORCE);
}

static int resize_all(struct job *job)
{
	unsigned int capability = tc_snapshot_capability(&job->now, ECAP(PCI_EXT_CAP_ID_REBAR));
	int err = 0;

	for (unsigned int entry = 0; capability && !err; entry++) {
		unsigned int offset = capability + PCI_REBAR_CAP + 8 * entry;

		if (offset + 8 > job->now.size ||
		    (entry && entry >= tc_rebar_count(&job->now, capability)))
			break;
		err = tc_restore_read(job, offset, 8) ?: resize(job, capability, entry);
	}
	return err;
}

int tc_restore_bars(struct job *job)
{
	u32 command = tc_snapshot_read(&job->now, PCI_COMMAND, 2) & ~DECODE;
	char name[sizeof("BASE_ADDRESS_0")];
	int err;

	if (!bars_are_lost(job))
		return 0;
	/* Written even if it is off already: a function that has a driver refuses here. */
	err = tc_restore_put(job, "COMMAND", 0, DECODE) ?:
	      tc_restore_exchange(job, PCI_COMMAND, 2, 0, &command);
	err = err ?: resize_all(job);
	if (!err && !tc_restore_flag(job, TLPCRAFT_F_DRY_RUN))
		err = check_sizes(job);
	for (unsigned int index = 0; !err && index < bar_count(job); index++) {
		struct bar_register reg = expect_register(job, index);

		scnprintf(name, sizeof(name), "BASE_ADDRESS_%u", index);
		if (reg.known)
			err = tc_restore_put(job, name, reg.value, reg.mask);
	}
	if (err || !bars_are_lost(job))
		return err;
	tc_error_set(job->error, -EIO, TLPCRAFT_FAILED, "not-kept",
		     "the BARs of %s did not keep their addresses, so decoding stays off",
		     job->device);
	return tc_error_fix(job->error, -EIO, "it may still be in reset; see: tlpcraft probe %s",
			    job->device);
}

/* A kind of decoding may be on only if each BAR of that kind has an address. */
u32 tc_restore_bars_decoding(const struct job *job, bool unassigned)
{
	u32 decoding = 0;

	for (unsigned int index = 0; index < bar_count(job); index++) {
		u32 flags = job->restore->function.bar[index].flags;
		bool has_address = flags & TLPCRAFT_BAR_FIXED || expect_register(job, index).known;

		if (flags && has_address != unassigned)
			decoding |= flags & TLPCRAFT_BAR_IO ? PCI_COMMAND_IO : PCI_COMMAND_MEMORY;
	}
	return decoding;
}

int tc_restore_bars_check_assigned(const struct job *job)
{
	if (job->own_addresses || !(tc_restore_bars_decoding(job, true) & PCI_COMMAND_MEMORY))
		return 0;
	tc_error_set(job->error, -ENXIO, TLPCRAFT_DENIED, "bar-unassigned",
		     "a memory BAR of %s has no address to go back to", job->device);
	if (tc_handle_is_fabric(job->restore->tc))
		return tc_error_fix(job->error, -ENXIO, "a fabric keeps none: give its own file");
	return tc_restore_advise_rescan(job, -ENXIO);
}
