// SPDX-License-Identifier: GPL-2.0-only
/*
 * Would a memory or I/O request arrive? On many servers and Arm boards a real
 * Unsupported Request is fatal, so read the registers that decide the request's route, from the
 * root port down. The kernel's copies of them may be stale. Registers can be wrong too, so one that
 * cannot be read, or that other evidence contradicts, predicts nothing.
 */
#include <linux/pm_runtime.h>

#include "host/job.h"

/**
 * struct window - the addresses that a bridge passes down; none if @first > @last
 * @first: the lowest
 * @last: the highest
 */
struct window {
	u64 first;
	u64 last;
};

static u16 read_word(struct pci_dev *pdev, unsigned int where)
{
	u16 value;

	pci_read_config_word(pdev, where, &value);
	return value;
}

static u32 read_dword(struct pci_dev *pdev, unsigned int where)
{
	u32 value;

	pci_read_config_dword(pdev, where, &value);
	return value;
}

static u16 decode_bit(const struct host_job *job)
{
	return job->space == TLPCRAFT_SPACE_IO ? PCI_COMMAND_IO : PCI_COMMAND_MEMORY;
}

static bool reports_link_down(struct pci_dev *port)
{
	if (!pci_is_pcie(port) || (pci_pcie_type(port) != PCI_EXP_TYPE_ROOT_PORT &&
				   pci_pcie_type(port) != PCI_EXP_TYPE_DOWNSTREAM))
		return false;
	/* A port that cannot report the link's state reads as if it were down. */
	return !(read_word(port, pci_pcie_cap(port) + PCI_EXP_LNKSTA) & PCI_EXP_LNKSTA_DLLLA) &&
	       read_dword(port, pci_pcie_cap(port) + PCI_EXP_LNKCAP) & PCI_EXP_LNKCAP_DLLLARC;
}

/*
 * Some ports report a working link as down, and a function that answers has a link.
 * So Link Status only explains why a function does not answer.
 */
static bool explain_silence(struct host_job *job, struct pci_dev *pdev)
{
	struct pci_dev *port = pci_upstream_bridge(pdev);

	if (port && !pdev->is_virtfn && reports_link_down(port))
		return host_unsupported(job, port, TLPCRAFT_REASON_LINK_DOWN);
	return host_unsupported(job, pdev, TLPCRAFT_REASON_NO_ANSWER);
}

static bool is_in_d0(struct host_job *job, struct pci_dev *pdev)
{
	u16 control = pdev->pm_cap ? read_word(pdev, pdev->pm_cap + PCI_PM_CTRL) : 0;
	pci_power_t state = (__force pci_power_t)(control & PCI_PM_CTRL_STATE_MASK);

	if (state == PCI_D0 || PCI_POSSIBLE_ERROR(control))
		return true;
	host_name(job, pci_power_name(state));
	return host_unsupported(job, pdev, pm_runtime_suspended(&pdev->dev) ?
				TLPCRAFT_REASON_SUSPENDED : TLPCRAFT_REASON_LOW_POWER);
}

/* Whether a function answers, and is in D0. Leaves its Command register in @command. */
static bool is_awake(struct host_job *job, struct pci_dev *pdev, u16 *command)
{
	/* The root complex would retry a read of any other register, and stall the CPU. */
	if (read_word(pdev, PCI_VENDOR_ID) == HOST_NOT_READY)
		return host_refuse(job, pdev, TLPCRAFT_REASON_NOT_READY);
	*command = read_word(pdev, PCI_COMMAND);
	return PCI_POSSIBLE_ERROR(*command) ? explain_silence(job, pdev) : is_in_d0(job, pdev);
}

static struct window io_window(struct pci_dev *bridge)
{
	u16 both = read_word(bridge, PCI_IO_BASE);
	u8 mask = bridge->io_window_1k ? (u8)PCI_IO_1K_RANGE_MASK : (u8)PCI_IO_RANGE_MASK;
	u32 upper = 0;

	if ((both & PCI_IO_RANGE_TYPE_MASK) == PCI_IO_RANGE_TYPE_32)
		upper = read_dword(bridge, PCI_IO_BASE_UPPER16);
	return (struct window){
		.first = upper << 16 | (both & mask) << 8,
		.last = (upper & 0xffff0000) | both | (u8)~mask << 8 | 0xff,
	};
}

/* Base and limit each give bits 31:20 of an address, in the top 12 of their 16 bits. */
static struct window memory_window(struct pci_dev *bridge, unsigned int where)
{
	u32 both = read_dword(bridge, where);
	struct window window = { (both & 0xfff0) << 16, both | (SZ_1M - 1) };

	if (where == PCI_PREF_MEMORY_BASE &&
	    (both & PCI_PREF_RANGE_TYPE_MASK) == PCI_PREF_RANGE_TYPE_64) {
		window.first |= (u64)read_dword(bridge, PCI_PREF_BASE_UPPER32) << 32;
		window.last |= (u64)read_dword(bridge, PCI_PREF_LIMIT_UPPER32) << 32;
	}
	return window;
}

/*
 * If the request is inside, the run shrinks to the window, so that later requests are
 * checked too.
 */
static bool passes(struct host_job *job, struct window window)
{
	if (host_first(job) < window.first || host_last(job) > window.last)
		return false;
	job->run.first = max(job->run.first, window.first);
	job->run.last = min(job->run.last, window.last);
	return true;
}

static bool is_in_a_window(struct host_job *job, struct pci_dev *bridge)
{
	/*
	 * A subtractive bridge claims what no other function claims; CardBus has other
	 * registers.
	 */
	if (bridge->transparent || bridge->hdr_type != PCI_HEADER_TYPE_BRIDGE)
		return true;
	if (job->space == TLPCRAFT_SPACE_IO ? passes(job, io_window(bridge)) :
	    passes(job, memory_window(bridge, PCI_MEMORY_BASE)) ||
	    passes(job, memory_window(bridge, PCI_PREF_MEMORY_BASE)))
		return true;
	/* The fixed addresses of Enhanced Allocation need no window. */
	return pci_find_capability(pci_physfn(job->run.pdev), PCI_CAP_ID_EA);
}

static bool bridge_forwards(struct host_job *job, struct pci_dev *bridge)
{
	u16 command = read_word(bridge, PCI_COMMAND);

	/* Firmware can hide a bridge that goes on working. */
	if (PCI_POSSIBLE_ERROR(command))
		return !PCI_POSSIBLE_ERROR(read_word(job->run.pdev, PCI_COMMAND)) ||
		       explain_silence(job, bridge);
	if (!is_in_d0(job, bridge))
		return false;
	if (!(command & decode_bit(job))) {
		job->cause.arg[0] = decode_bit(job);
		host_name_space(job);
		return host_unsupported(job, bridge, TLPCRAFT_REASON_BRIDGE_DECODE_OFF);
	}
	if (!is_in_a_window(job, bridge)) {
		job->cause.arg[0] = host_first(job);
		host_name_space(job);
		return host_unsupported(job, bridge, TLPCRAFT_REASON_OUTSIDE_WINDOW);
	}
	return true;
}

/* The next function on the way from @above, which is NULL at first, down to @pdev. */
static struct pci_dev *step_down(struct pci_dev *above, struct pci_dev *pdev)
{
	while (pci_upstream_bridge(pdev) != above)
		pdev = pci_upstream_bridge(pdev);
	return pdev;
}

/* A virtual function's own Memory Space bit reads 0: its physical function decides. */
static bool vf_decodes(struct host_job *job, struct pci_dev *pf)
{
	u16 sriov = pci_find_ext_capability(pf, PCI_EXT_CAP_ID_SRIOV);

	return !sriov || read_word(pf, sriov + PCI_SRIOV_CTRL) & PCI_SRIOV_CTRL_MSE ||
	       host_unsupported(job, pf, TLPCRAFT_REASON_VF_DECODE_OFF);
}

static bool function_decodes(struct host_job *job, struct pci_dev *pdev)
{
	u16 command;

	if (pdev->is_virtfn && !is_awake(job, pci_physfn(pdev), &command))
		return false;
	/* A reset clears BARs and Command alike, and the BAR must be restored first. */
	if (!is_awake(job, pdev, &command))
		return false;
	if (host_bar_moved(pdev, job->run.bar, &job->cause))
		return host_refuse(job, pdev, TLPCRAFT_REASON_BAR_MOVED);

	if (pdev->is_virtfn)
		return vf_decodes(job, pci_physfn(pdev));
	if (command & decode_bit(job) || pdev->no_command_memory)
		return true;
	return host_unsupported(job, pdev, job->space == TLPCRAFT_SPACE_IO ?
				TLPCRAFT_REASON_IO_DECODE_OFF : TLPCRAFT_REASON_MEMORY_DECODE_OFF);
}

static bool is_deliverable(struct host_job *job)
{
	struct pci_dev *pdev = job->run.pdev, *bridge = NULL;

	while ((bridge = step_down(bridge, pdev)) != pdev)
		if (!bridge_forwards(job, bridge))
			return false;
	return function_decodes(job, pdev);
}

/* The smallest Max_Payload_Size between the root and the run's function. */
u32 host_path_mps(struct host_run *run)
{
	u32 mps = U32_MAX;

	if (run->mps)
		return run->mps;
	for (struct pci_dev *at = pci_physfn(run->pdev); at; at = pci_upstream_bridge(at))
		if (pci_is_pcie(at))
			mps = min_t(u32, mps, pcie_get_mps(at));
	run->mps = mps <= TLP_MAX_PAYLOAD ? mps : HOST_MIN_MPS;
	return run->mps;
}

static bool fits_bar(struct host_job *job)
{
	struct host_run *run = &job->run;
	u64 size = pci_resource_len(run->pdev, run->bar);

	if (host_last(job) - run->bar_address < size)
		return true;
	job->cause.arg[0] = run->bar;
	job->cause.arg[1] = size;
	job->cause.arg[2] = size - job->result.offset;
	return host_unsupported(job, run->pdev, TLPCRAFT_REASON_PAST_BAR_END);
}

static bool fits_payload(struct host_job *job)
{
	if (job->tlp.data_size <= HOST_MIN_MPS || job->tlp.data_size <= host_path_mps(&job->run))
		return true;
	job->cause.arg[0] = job->tlp.data_size;
	job->cause.arg[1] = job->run.mps;
	return host_drop(job, job->run.pdev, TLPCRAFT_REASON_ABOVE_MPS);
}

/* Whether a BAR's request would reach the function that is held, and be accepted. */
bool host_predict(struct host_job *job)
{
	if (!fits_bar(job))
		return false;
	/*
	 * A driver may be in the middle of recovering its function. One without a driver
	 * stays marked as offline until it is removed, so there the registers decide.
	 */
	if (unlikely(job->run.offline) && job->run.pdev->dev.driver)
		return host_refuse(job, job->run.pdev, TLPCRAFT_REASON_IN_RECOVERY);
	if (unlikely(host_flag(job, TLPCRAFT_F_NO_PREDICT)))
		return true;
	job->run.deliverable = job->run.deliverable || is_deliverable(job);
	return job->run.deliverable && fits_payload(job);
}
