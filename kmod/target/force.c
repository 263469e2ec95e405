// SPDX-License-Identifier: GPL-2.0-only
/*
 * A write needs --force if the function is in use, or if the write would make it
 * answer at addresses that Linux has not given to it.
 */
#include <linux/pci_regs.h>

#include "target/force.h"

#define CLASS_HOST_BRIDGE	0x0600
#define CLASS_ISA_BRIDGE	0x0601
#define CLASS_PIC		0x0800
#define CLASS_IOMMU		0x0806

/* Older pci_regs.h lack this capability, and the top bit of BAR Size. */
#define EXT_CAP_VF_REBAR	0x24
#define REBAR_SIZE		GENMASK(13, 8)

#define BARS_SIZE		(4 * TLPCRAFT_NR_BARS)
#define MAX_EXT_CAPS		((PCI_CFG_SPACE_EXP_SIZE - PCI_CFG_SPACE_SIZE) / 8)

/**
 * struct config_write - a config write that is being checked
 * @facts: the function
 * @cause: receives the details if it needs --force
 * @where: the offset of its DW
 * @value: its data
 * @enabled: the bits that its byte enables cover
 */
struct config_write {
	const struct tlpcraft_facts *facts;
	struct tlpcraft_cause *cause;
	unsigned int where;
	u32 value;
	u32 enabled;
};

static enum tlpcraft_reason named(struct tlpcraft_cause *cause, enum tlpcraft_reason reason,
				  const char *name)
{
	scnprintf(cause->name, sizeof(cause->name), "%s", name);
	return reason;
}

static u32 read_dw(const struct config_write *write, unsigned int where)
{
	return write->facts->read(write->facts->context, where);
}

static struct tlpcraft_bar resource(const struct config_write *write, unsigned int number)
{
	return write->facts->resource(write->facts->context, number);
}

static u32 changed_bits(const struct config_write *write)
{
	return (read_dw(write, write->where) ^ write->value) & write->enabled;
}

/* Linux forgets a BAR that it found no room for, so then the register must tell. */
static u32 flags_of_forgotten(u32 reg)
{
	if (!reg || reg == U32_MAX)
		return 0;
	if (reg & PCI_BASE_ADDRESS_SPACE_IO)
		return TLPCRAFT_BAR_UNASSIGNED | TLPCRAFT_BAR_IO;
	return TLPCRAFT_BAR_UNASSIGNED | TLPCRAFT_BAR_MEMORY |
	       (reg & PCI_BASE_ADDRESS_MEM_TYPE_64 ? TLPCRAFT_BAR_64 : 0);
}

/* Looks for an unassigned BAR of one of the @kinds among six, from resource @first on. */
static enum tlpcraft_reason check_assigned(const struct config_write *write, unsigned int first,
					   unsigned int registers, u32 kinds)
{
	for (unsigned int bar = 0; kinds && bar < TLPCRAFT_NR_BARS; bar++) {
		u32 flags = resource(write, first + bar).flags ?:
			    flags_of_forgotten(read_dw(write, registers + 4 * bar));

		if (flags & kinds && flags & TLPCRAFT_BAR_UNASSIGNED &&
		    !(flags & TLPCRAFT_BAR_FIXED)) {
			scnprintf(write->cause->name, sizeof(write->cause->name), "%sbar%u",
				  first ? "VF " : "", bar);
			return TLPCRAFT_REASON_DECODE_UNASSIGNED;
		}
		if (flags & TLPCRAFT_BAR_64)
			bar++;
	}
	return TLPCRAFT_REASON_NONE;
}

/* Linux does not write the address of a disabled ROM, so @reg may hold another. */
static enum tlpcraft_reason check_rom_assigned(const struct config_write *write, u32 reg)
{
	struct tlpcraft_bar rom = resource(write, TLPCRAFT_ROM_RESOURCE);

	if (!(reg & PCI_ROM_ADDRESS_ENABLE) ||
	    (rom.flags && !(rom.flags & TLPCRAFT_BAR_UNASSIGNED) &&
	     rom.address == (reg & (u32)PCI_ROM_ADDRESS_MASK)))
		return TLPCRAFT_REASON_NONE;
	return named(write->cause, TLPCRAFT_REASON_DECODE_UNASSIGNED, "the ROM");
}

static enum tlpcraft_reason check_command(const struct config_write *write)
{
	u32 set = changed_bits(write) & write->value;
	u32 kinds = (set & PCI_COMMAND_IO ? TLPCRAFT_BAR_IO : 0) |
		    (set & PCI_COMMAND_MEMORY ? TLPCRAFT_BAR_MEMORY : 0);
	enum tlpcraft_reason reason = check_assigned(write, 0, PCI_BASE_ADDRESS_0, kinds);

	if (reason || !(set & PCI_COMMAND_MEMORY))
		return reason;
	return check_rom_assigned(write, read_dw(write, PCI_ROM_ADDRESS));
}

/* The bits in @mask may be written as they are @assigned, or as they are now. */
static enum tlpcraft_reason check_address(const struct config_write *write, u32 assigned, u32 mask)
{
	bool puts_back = !((write->value ^ assigned) & write->enabled & mask);

	if ((puts_back && !write->facts->cpu_addresses) || !(changed_bits(write) & mask))
		return TLPCRAFT_REASON_NONE;
	write->cause->arg[0] = write->where;
	write->cause->arg[1] = assigned;
	return TLPCRAFT_REASON_BAR_WRITE;
}

static enum tlpcraft_reason check_bar(const struct config_write *write, unsigned int first,
				      unsigned int number)
{
	struct tlpcraft_bar bar = resource(write, first + number);

	if (number) {
		struct tlpcraft_bar lower = resource(write, first + number - 1);

		if (lower.flags & TLPCRAFT_BAR_64)
			return check_address(write, upper_32_bits(lower.address), U32_MAX);
	}
	return check_address(write, lower_32_bits(bar.address),
			     bar.flags & TLPCRAFT_BAR_IO ? (u32)PCI_BASE_ADDRESS_IO_MASK :
							   (u32)PCI_BASE_ADDRESS_MEM_MASK);
}

static enum tlpcraft_reason check_rom(const struct config_write *write)
{
	u32 assigned = lower_32_bits(resource(write, TLPCRAFT_ROM_RESOURCE).address);
	enum tlpcraft_reason reason = check_address(write, assigned, (u32)PCI_ROM_ADDRESS_MASK);
	u32 changed = changed_bits(write);

	if (reason || !(changed & PCI_ROM_ADDRESS_ENABLE))
		return reason;
	return check_rom_assigned(write, read_dw(write, PCI_ROM_ADDRESS) ^ changed);
}

static enum tlpcraft_reason check_sriov(const struct config_write *write, unsigned int cap)
{
	unsigned int offset = write->where - cap;

	if (offset == PCI_SRIOV_CTRL && changed_bits(write) & write->value & PCI_SRIOV_CTRL_MSE)
		return check_assigned(write, TLPCRAFT_VF_RESOURCES, cap + PCI_SRIOV_BAR,
				      TLPCRAFT_BAR_MEMORY);
	if (offset == PCI_SRIOV_SYS_PGSIZE && changed_bits(write))
		return named(write->cause, TLPCRAFT_REASON_BAR_RESIZE, "System Page Size");
	if (offset - PCI_SRIOV_BAR < BARS_SIZE)
		return check_bar(write, TLPCRAFT_VF_RESOURCES, (offset - PCI_SRIOV_BAR) / 4);
	return TLPCRAFT_REASON_NONE;
}

/* Both Resizable BAR capabilities have a capability and a control register for each BAR. */
static bool resizes(const struct config_write *write, unsigned int cap)
{
	unsigned int first = cap + PCI_REBAR_CTRL;

	return write->where >= first && IS_ALIGNED(write->where - first, 8) &&
	       (write->where - first) / 8 <
	       FIELD_GET(PCI_REBAR_CTRL_NBAR_MASK, read_dw(write, first)) &&
	       changed_bits(write) & REBAR_SIZE;
}

static enum tlpcraft_reason check_capability(const struct config_write *write, unsigned int cap,
					     unsigned int id)
{
	if (id == PCI_EXT_CAP_ID_SRIOV)
		return check_sriov(write, cap);
	if (id == PCI_EXT_CAP_ID_REBAR && resizes(write, cap))
		return check_address(write, read_dw(write, write->where), REBAR_SIZE);
	if (id == EXT_CAP_VF_REBAR && resizes(write, cap))
		return named(write->cause, TLPCRAFT_REASON_BAR_RESIZE, "VF BAR Size");
	return TLPCRAFT_REASON_NONE;
}

static enum tlpcraft_reason check_extended(const struct config_write *write)
{
	enum tlpcraft_reason reason = TLPCRAFT_REASON_NONE;
	unsigned int cap = PCI_CFG_SPACE_SIZE;

	/* A broken list may loop. */
	for (int left = MAX_EXT_CAPS; left && !reason && cap >= PCI_CFG_SPACE_SIZE; left--) {
		u32 header = read_dw(write, cap);

		if (header == U32_MAX)
			break;
		if (cap < write->where)
			reason = check_capability(write, cap, PCI_EXT_CAP_ID(header));
		cap = PCI_EXT_CAP_NEXT(header);
	}
	return reason;
}

static enum tlpcraft_reason check_config(const struct tlpcraft_facts *facts, const struct tlp *tlp,
					 struct tlpcraft_cause *cause)
{
	struct config_write write = {
		.facts = facts,
		.cause = cause,
		.where = tlp_register(tlp),
		.value = get_unaligned_le32(tlp->data),
	};

	for (unsigned int byte = 0; byte < 4; byte++)
		if (tlp_enables(tlp, 0) & BIT(byte))
			write.enabled |= 0xffU << 8 * byte;

	if (write.where == PCI_COMMAND)
		return check_command(&write);
	if (write.where - PCI_BASE_ADDRESS_0 < BARS_SIZE)
		return check_bar(&write, 0, (write.where - PCI_BASE_ADDRESS_0) / 4);
	if (write.where == PCI_ROM_ADDRESS)
		return check_rom(&write);
	return write.where >= PCI_CFG_SPACE_SIZE ? check_extended(&write) : TLPCRAFT_REASON_NONE;
}

/**
 * tlpcraft_force_reason() - decide whether a write needs --force
 * @facts: the function that it goes to
 * @write: a well-formed config, memory or I/O write
 * @cause: receives the name and the arguments of the reason
 *
 * Return: the reason why it does, or %TLPCRAFT_REASON_NONE.
 */
enum tlpcraft_reason tlpcraft_force_reason(const struct tlpcraft_facts *facts,
					   const struct tlp *write,
					   struct tlpcraft_cause *cause)
{
	u16 class = facts->class_code >> 8;

	/* Host and ISA bridges have a type 0 header, but other devices depend on them too. */
	if (facts->bridge || class == CLASS_HOST_BRIDGE || class == CLASS_ISA_BRIDGE)
		return TLPCRAFT_REASON_BRIDGE_WRITE;
	if (facts->driver)
		return named(cause, TLPCRAFT_REASON_DRIVER_BOUND_WRITE, facts->driver);
	if (class == CLASS_IOMMU)
		return named(cause, TLPCRAFT_REASON_KERNEL_USES, "it is an IOMMU");
	if (class == CLASS_PIC)
		return named(cause, TLPCRAFT_REASON_KERNEL_USES, "it is an interrupt controller");
	if (facts->msi)
		return named(cause, TLPCRAFT_REASON_KERNEL_USES, "it has enabled MSI or MSI-X");
	if (facts->claimed) {
		cause->arg[0] = __ffs(facts->claimed);
		return TLPCRAFT_REASON_BAR_IN_USE;
	}
	if (facts->has_vfs)
		return TLPCRAFT_REASON_VFS_ENABLED;
	if (tlp_family(write) != TLP_FAMILY_CONFIG)
		return TLPCRAFT_REASON_NONE;
	return check_config(facts, write, cause);
}
