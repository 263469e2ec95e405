// SPDX-License-Identifier: GPL-2.0-only
/*
 * Remarks on requests that succeed. A CPU never sees a completion's status: a root
 * complex turns a failed read into all ones, which a register may also hold. Sticky
 * error bits are the only evidence, and other software reads them too, so none is cleared.
 */
#include "host/job.h"

static bool is_all_ones(const struct host_job *job)
{
	u32 end = job->lead + job->span;

	if (end > 8)
		return !memchr_inv(job->data + job->lead, 0xff, job->span);

	for (u32 at = job->lead; at < end; at++)
		if (job->enables & BIT(at) && job->data[at] != 0xff)
			return false;
	return true;
}

/* Names the error bits as lspci does. False if none is set. */
static bool name_error_bits(struct host_job *job, struct pci_dev *pdev, u16 status)
{
	struct pci_dev *port = pcie_find_root_port(pdev) ?: pci_upstream_bridge(pdev);
	u16 device = 0, secondary = 0;
	char names[TLPCRAFT_NAME_SIZE];

	pcie_capability_read_word(pdev, PCI_EXP_DEVSTA, &device);
	if (port && port != pdev)
		pci_read_config_word(port, PCI_SEC_STATUS, &secondary);

	scnprintf(names, sizeof(names), "%s%s%s",
		  device & PCI_EXP_DEVSTA_URD ? " UnsupReq" : "",
		  status & PCI_STATUS_SIG_TARGET_ABORT ? " >TAbort" :
		  secondary & PCI_STATUS_REC_TARGET_ABORT ? " <TAbort" : "",
		  secondary & PCI_STATUS_REC_MASTER_ABORT ? " <MAbort" : "");
	host_name(job, skip_spaces(names));
	return names[0];
}

static bool says_not_ready(const struct host_job *job)
{
	return job->space == TLPCRAFT_SPACE_CONFIG && job->base == PCI_VENDOR_ID &&
	       (job->enables & 3) == 3 && get_unaligned_le16(job->data) == HOST_NOT_READY;
}

/* @pdev is NULL for a function that Linux does not know. */
void host_diagnose_read(struct host_job *job, struct pci_dev *pdev)
{
	u32 command_status;

	if (says_not_ready(job))
		host_remark(job, pdev, TLPCRAFT_REASON_NOT_READY);
	if (!is_all_ones(job))
		return;
	if (!pdev) {
		host_remark(job, NULL, TLPCRAFT_REASON_ALL_ONES_UNKNOWN);
		return;
	}

	/* Not the Vendor ID, which is all ones in every virtual function. */
	pci_read_config_dword(pdev, PCI_COMMAND, &command_status);
	if (PCI_POSSIBLE_ERROR(command_status))
		host_remark(job, pdev, TLPCRAFT_REASON_ALL_ONES_NO_ANSWER);
	else if (name_error_bits(job, pdev, command_status >> 16))
		host_remark(job, pdev, TLPCRAFT_REASON_ALL_ONES_ERRORS);
	else
		host_remark(job, pdev, TLPCRAFT_REASON_ALL_ONES);
}

/* Whether a config write that is about to be made turns Bus Master on. */
bool host_write_enables_dma(struct host_job *job)
{
	u16 command;

	if (host_first(job) != PCI_COMMAND || !(job->tlp.data[0] & PCI_COMMAND_MASTER))
		return false;
	pci_read_config_word(job->run.pdev, PCI_COMMAND, &command);
	return !(command & PCI_COMMAND_MASTER);
}
