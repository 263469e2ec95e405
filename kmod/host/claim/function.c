// SPDX-License-Identifier: GPL-2.0-only
/* The function's side of a claim: may it have one? Switching it on, and putting it back. */
#include "host/claim/claim.h"

/* What a write that turns on the decoding in @bits would need --force for */
static enum tlpcraft_reason decode_objection(struct pci_dev *pdev, u16 bits,
					     struct tlpcraft_cause *cause)
{
	const struct tlpcraft_facts facts = host_facts(pdev);
	__le32 data = cpu_to_le32(bits);
	struct tlp write;

	tlp_init_config(&write, TLP_CFGWR0, 0, PCI_COMMAND, 1);
	write.data = (const u8 *)&data;
	return tlpcraft_force_reason(&facts, &write, cause);
}

/* No flag overrides these for a claim, so they have other words. */
static enum tlpcraft_reason check_unused(struct pci_dev *pdev, struct tlpcraft_cause *cause)
{
	switch (decode_objection(pdev, PCI_COMMAND_MEMORY, cause)) {
	case TLPCRAFT_REASON_NONE:
		return host_has_override(pdev) ? TLPCRAFT_REASON_CLAIM_OVERRIDE :
						 TLPCRAFT_REASON_NONE;
	case TLPCRAFT_REASON_BRIDGE_WRITE:
		return TLPCRAFT_REASON_CLAIM_BRIDGE;
	case TLPCRAFT_REASON_DRIVER_BOUND_WRITE:
		return TLPCRAFT_REASON_CLAIM_DRIVER;
	case TLPCRAFT_REASON_VFS_ENABLED:
		return TLPCRAFT_REASON_CLAIM_VFS;
	case TLPCRAFT_REASON_DECODE_UNASSIGNED:
		return TLPCRAFT_REASON_CLAIM_UNASSIGNED;
	case TLPCRAFT_REASON_BAR_IN_USE:
		return tlpcraft_because(cause, TLPCRAFT_REASON_CLAIM_KERNEL_USES,
					"it has claimed a BAR", 0, 0);
	default:
		return TLPCRAFT_REASON_CLAIM_KERNEL_USES;
	}
}

/* Many machines have no I/O space to give. The memory BARs are of use without it. */
static enum tlpcraft_reason check_bars(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	struct pci_dev *pdev = claim->pdev;
	bool has_io = !decode_objection(pdev, PCI_COMMAND_IO, cause);

	for (unsigned int bar = 0; bar < PCI_STD_NUM_BARS; bar++) {
		bool io = pci_resource_flags(pdev, bar) & IORESOURCE_IO;

		if (!host_bar_assigned(pdev, bar) || (io && !has_io))
			continue;
		if (host_bar_moved(pdev, bar, cause))
			return TLPCRAFT_REASON_BAR_MOVED;
		claim->decode |= io ? PCI_COMMAND_IO : PCI_COMMAND_MEMORY;
	}
	return TLPCRAFT_REASON_NONE;
}

/* The function is held. */
enum tlpcraft_reason host_claim_admit(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	struct pci_dev *pdev = claim->pdev;

	if (host_claim_of(pdev))
		return TLPCRAFT_REASON_ALREADY_CLAIMED;
	if (!pci_device_is_present(pdev))
		return TLPCRAFT_REASON_NO_ANSWER;
	pci_read_config_byte(pdev, PCI_INTERRUPT_LINE, &claim->found.line);
	return check_unused(pdev, cause) ?: check_bars(claim, cause);
}

/* Up to the Mask Bits; software cannot write the Pending Bits. */
unsigned int host_msi_dws(const struct host_claim *claim)
{
	u16 flags = claim->found.msi[0] >> 16;

	if (!claim->pdev->msi_cap)
		return 0;
	return 3 + !!(flags & PCI_MSI_FLAGS_64BIT) + !!(flags & PCI_MSI_FLAGS_MASKBIT);
}

static int save(struct host_claim *claim)
{
	struct host_found *found = &claim->found;
	struct pci_dev *pdev = claim->pdev;
	u16 pmcsr = 0;

	if (pdev->pm_cap)
		pci_read_config_word(pdev, pdev->pm_cap + PCI_PM_CTRL, &pmcsr);
	found->power = (__force pci_power_t)(pmcsr & PCI_PM_CTRL_STATE_MASK);
	for (unsigned int i = 0; i < host_msi_dws(claim); i++)
		pci_read_config_dword(pdev, pdev->msi_cap + 4 * i, &found->msi[i]);
	if (pdev->msix_cap)
		pci_read_config_word(pdev, pdev->msix_cap + PCI_MSIX_FLAGS, &found->msix);

	/* Firmware may have left Bus Master on, and a restore would turn it on again. */
	pci_read_config_word(pdev, PCI_COMMAND, &found->command);
	pci_clear_master(pdev);
	if (!pci_save_state(pdev))
		found->state = pci_store_saved_state(pdev);
	if (found->state)
		return 0;
	pci_write_config_word(pdev, PCI_COMMAND, found->command);
	return -ENOMEM;
}

enum tlpcraft_reason host_claim_enable(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	struct pci_dev *pdev = claim->pdev;
	int err = save(claim);
	u16 command;

	if (err)
		return host_claim_failed(cause, "save config space", err);
	err = claim->decode & PCI_COMMAND_IO ? pci_enable_device(pdev) :
					       pci_enable_device_mem(pdev);
	if (err)
		return host_claim_failed(cause, "turn decoding on", err);
	claim->enabled = true;

	/* That did nothing if sysfs had enabled the function before. INTx is off until handled. */
	pci_set_power_state(pdev, PCI_D0);
	pci_read_config_word(pdev, PCI_COMMAND, &command);
	pci_write_config_word(pdev, PCI_COMMAND,
			      command | claim->decode | PCI_COMMAND_INTX_DISABLE);
	return TLPCRAFT_REASON_NONE;
}

void host_claim_set_master(struct host_claim *claim, bool on)
{
	struct pci_dev *bridge = claim->pdev;

	/* pci_enable_device() trusts its record of the bridges, which a user's write outdates. */
	while (on && (bridge = pci_upstream_bridge(bridge)))
		pci_set_master(bridge);

	/* The INTx handler reads the Command register and writes it back, which could undo this. */
	spin_lock_irq(&claim->irq_lock);
	if (on)
		pci_set_master(claim->pdev);
	else
		pci_clear_master(claim->pdev);
	spin_unlock_irq(&claim->irq_lock);
}

/* Turns Bus Master off. True if the function then says that it has no request outstanding. */
bool host_claim_stop(struct host_claim *claim)
{
	struct pci_dev *pdev = claim->pdev;

	host_claim_set_master(claim, false);
	return pci_device_is_present(pdev) && pci_wait_for_pending_transaction(pdev);
}

static bool try_bridge_lock(struct pci_dev *bridge)
{
	return pci_dev_trylock(bridge);
}

/*
 * True after a Function Level Reset, the only kind that must end the function's own work.
 * Logic behind a link may outlast a reset of the bus, and one through D3hot may do nothing.
 */
bool host_claim_reset(struct host_claim *claim)
{
	struct pci_dev *pdev = claim->pdev, *bridge = pci_upstream_bridge(pdev);
	int err;

	if (!pci_device_is_present(pdev) || (bridge && host_keep_trying(try_bridge_lock, bridge)))
		return false;
	err = pci_reset_function_locked(pdev);
	if (bridge)
		pci_dev_unlock(bridge);
	if (err)
		return false;
	claim->info.flags |= TLPCRAFT_CLAIM_RESET;

	/* The kernel does not say which kind it chose. Behind an IOMMU that does not matter. */
	return !claim->domain && !pcie_reset_flr(pdev, PCI_RESET_DO_RESET);
}

static void restore_msi(const struct host_claim *claim)
{
	const struct host_found *found = &claim->found;
	struct pci_dev *pdev = claim->pdev;

	for (unsigned int i = host_msi_dws(claim); i--;)
		pci_write_config_dword(pdev, pdev->msi_cap + 4 * i, found->msi[i]);
	if (pdev->msix_cap)
		pci_write_config_word(pdev, pdev->msix_cap + PCI_MSIX_FLAGS, found->msix);
}

/* Bus Master stays off if the claim was @used, since the function may have work left. */
void host_claim_restore(struct host_claim *claim, bool used)
{
	struct host_found *found = &claim->found;
	struct pci_dev *pdev = claim->pdev;
	bool present = pci_device_is_present(pdev);
	u16 command;

	if (!found->state)
		return;
	if (claim->enabled)
		pci_disable_device(pdev);
	if (pci_load_and_free_saved_state(pdev, &found->state) || !present)
		return;
	pci_restore_state(pdev);
	restore_msi(claim);

	/* An INTx that nobody will acknowledge would make the kernel shut a shared line down. */
	if (used)
		pci_check_and_mask_intx(pdev);
	else
		pci_write_config_word(pdev, PCI_COMMAND, found->command);
	pci_read_config_word(pdev, PCI_COMMAND, &command);
	if (!(command & PCI_COMMAND_MASTER))
		claim->info.flags |= TLPCRAFT_CLAIM_STOPPED;
	if (found->power != PCI_D0)
		pci_set_power_state(pdev, found->power);
}

void host_claim_restore_line(struct host_claim *claim)
{
	u8 line;

	if (pci_device_is_present(claim->pdev) &&
	    !pci_read_config_byte(claim->pdev, PCI_INTERRUPT_LINE, &line) &&
	    line != claim->found.line)
		pci_write_config_byte(claim->pdev, PCI_INTERRUPT_LINE, claim->found.line);
}
