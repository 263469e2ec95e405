// SPDX-License-Identifier: GPL-2.0-only
/* Where a function's BARs are, from the reads and writes of their registers. */
#include "lib/trace/driver/qemu.h"

#define BRIDGE_BARS	2

static bool is_64(u32 low)
{
	return (low & (PCI_BASE_ADDRESS_SPACE_IO | PCI_BASE_ADDRESS_MEM_TYPE_MASK)) ==
	       PCI_BASE_ADDRESS_MEM_TYPE_64;
}

/* What follows the first two is something else in a bridge. */
static unsigned int count_bars(const struct layout *layout)
{
	u32 type;

	return layout && tc_layout_get(layout, PCI_HEADER_TYPE, 1, &type) &&
	       tc_capability_header_traits(type) & TRAIT_TYPE0 ? PCI_STD_NUM_BARS : BRIDGE_BARS;
}

/* A BAR is aligned to its size, which is the lowest bit that a write can set. */
static struct machine_bar describe(const struct qemu_register *low, bool wide)
{
	struct machine_bar bar = { .io = (low->value | low->mask) & PCI_BASE_ADDRESS_SPACE_IO };
	u32 address_bits = bar.io ? (u32)PCI_BASE_ADDRESS_IO_MASK : (u32)PCI_BASE_ADDRESS_MEM_MASK;
	u64 mask = (wide ? (u64)low[1].mask << 32 : 0) | (low->mask & address_bits);

	bar.start = (wide ? (u64)low[1].value << 32 : 0) | (low->value & address_bits);
	bar.address = bar.start;
	bar.unsized = !low->mask || !mask;
	mask = bar.unsized ? bar.start : mask;
	bar.size = bar.start ? mask & -mask : 0;
	return bar;
}

/* The BAR of which register @nth is a part. pci_update_mappings_add may have given its size. */
static void publish(struct machine *machine, const struct qemu_function *function, u16 id,
		    unsigned int nth)
{
	const struct machine_bar *known;
	struct machine_bar bar;
	unsigned int number = 0;
	bool wide;

	for (;; number += 1 + wide) {
		wide = number + 1 < PCI_STD_NUM_BARS &&
		       is_64(function->bar[number].value | function->bar[number].mask);
		if (number + wide >= nth)
			break;
	}
	bar = describe(&function->bar[number], wide);
	bar.id = id;
	bar.number = number;
	known = tc_machine_find_bar(machine, bar.start, bar.io);
	if (!known || known->unsized || known->id != id || known->start != bar.start)
		tc_machine_set_bar(machine, &bar);
}

static void follow_register(struct qemu_register *reg, bool write, u32 value)
{
	if (write) {
		reg->written = true;
		reg->probed = value >= (u32)PCI_BASE_ADDRESS_MEM_MASK;
		reg->value = reg->probed ? reg->value : value;
	} else if (reg->probed) {
		reg->mask = value;
	} else if (value != U32_MAX) {
		reg->value = value;
		reg->first = reg->written ? reg->first : value;
	}
}

void tc_qemu_follow_bars(struct machine *machine, struct qemu_function *function,
			 const struct activity *config)
{
	u64 nth = (config->offset - PCI_BASE_ADDRESS_0) / 4;

	if (config->size != sizeof(u32) || nth >= count_bars(machine->layouts[config->id]))
		return;
	follow_register(&function->bar[nth], config->kind == ACTIVITY_WRITE, config->value);
	publish(machine, function, config->id, nth);
}

/* Puts the BARs back where they were as the log began. Their sizes stay known. */
void tc_qemu_rewind_bars(struct machine *machine, struct qemu_function *function, u16 id)
{
	for (unsigned int nth = 0; nth < PCI_STD_NUM_BARS; nth++) {
		struct qemu_register *reg = &function->bar[nth];

		*reg = (struct qemu_register){ reg->first, reg->first, reg->mask };
	}
	for (unsigned int nth = 0; nth < PCI_STD_NUM_BARS; nth++)
		publish(machine, function, id, nth);
}
