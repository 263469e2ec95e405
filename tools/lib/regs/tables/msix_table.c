// SPDX-License-Identifier: GPL-2.0-only
/* An entry of the MSI-X table, and the pending bits, which lie in a BAR. */
#include "lib/regs/tables/msix_table.h"
#include "lib/regs/tables/tables.h"

static const struct register_field vector_control[] = {
	FLAG("Masked", 0),
	{}
};

static const struct register_info entry_registers[] = {
	REGISTER("Address", PCI_MSIX_ENTRY_LOWER_ADDR, 4),
	REGISTER("AddressHigh", PCI_MSIX_ENTRY_UPPER_ADDR, 4),
	REGISTER("Data", PCI_MSIX_ENTRY_DATA, 4),
	REGISTER("Control", PCI_MSIX_ENTRY_VECTOR_CTRL, 4, .fields = vector_control),
	{}
};

const struct register_block tc_msix_entry = { "MSI-X", BLOCK_MAP, entry_registers };

#define PENDING(bit)	FLAG("Pending", bit)
#define PENDING4(bit)	PENDING(bit), PENDING((bit) + 1), PENDING((bit) + 2), PENDING((bit) + 3)

static const struct register_field pending_bits[MSIX_PENDING_PER_DW + 1] = {
	PENDING4(0), PENDING4(4), PENDING4(8), PENDING4(12),
	PENDING4(16), PENDING4(20), PENDING4(24), PENDING4(28),
};

static const struct register_info pending_registers[] = {
	REGISTER("MSI-X.Pending", 0, 4, RO, .fields = pending_bits),
	{}
};

const struct register_block tc_msix_pending = { "MSI-X", BLOCK_MAP, pending_registers };

size_t tc_msix_skip_vector(const char *name, unsigned int *vector)
{
	const char *at = name + strlen("MSIX");
	size_t digits;
	bool bracket;

	if (!strncasecmp(name, "MSI-X", strlen("MSI-X")))
		at++;
	else if (strncasecmp(name, "MSIX", strlen("MSIX")) != 0)
		return 0;
	bracket = *at == '[';
	if (!bracket && *at != '.')
		return 0;
	digits = strspn(++at, "0123456789");
	if (!digits || (bracket && at[digits] != ']'))
		return 0;
	*vector = min_t(u64, strtoull(at, NULL, 10), MSIX_MAX_VECTORS);
	return at + digits + bracket - name;
}

bool tc_msix_lookup(const char *name, unsigned int vector, struct register_ref *ref)
{
	*ref = (struct register_ref){
		&tc_msix_pending, pending_registers, &pending_bits[vector % MSIX_PENDING_PER_DW],
	};
	if (!strcasecmp(name, ref->field->name))
		return true;
	for_each_register(reg, &tc_msix_entry) {
		size_t length = strlen(reg->name);
		bool named = !strncasecmp(name, reg->name, length);

		*ref = (struct register_ref){ &tc_msix_entry, reg };
		if (named && !name[length])
			return true;
		ref->field = tc_register_find_field(reg, named && name[length] == '.' ?
							 name + length + 1 : name);
		if (ref->field)
			return true;
	}
	return false;
}
