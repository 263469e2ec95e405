// SPDX-License-Identifier: GPL-2.0-only
/*
 * The registers that are restored from a file: those of Linux's pci_restore_state(), and other
 * plain settings. This is a list of its own, since a name does not make a register safe to write.
 * A write to VPD, DOE, lane margining, IDE, error injection or CXL's controls starts an exchange,
 * needs keys or sets a lock. Those are left out, and so are only reported if they differ.
 */
#include <unistd.h>

#include "lib/ops/restore/job.h"
#include "lib/regs/tables/parts.h"
#include "tlp/text.h"

/* What older kernel headers lack */
#define DEVCTL3_TARGET_WIDTH	GENMASK(6, 4)

#define SRIOV_ON		(PCI_SRIOV_CTRL_VFE | PCI_SRIOV_CTRL_MSE)
#define VF_ENABLE_DELAY_US	100000

/**
 * struct setting - a row of the table
 * @name: a built-in name; or with @size, what to call the register
 * @capability: where it is, unless @name says
 * @offset: in @capability
 * @size: in bytes
 * @skip: bits that this row leaves alone; some bits trigger an action
 * @address: it holds an address, or enables one; only the function's own file may give it
 * @resizes: it sets the size of BARs, which the module lets change only by force
 * @topic: what it and the rows that follow are, in words
 * @restore: for a row that takes more than one write
 */
struct setting {
	const char *name;
	u32 capability;
	u16 offset;
	u8 size;
	u32 skip;
	bool address;
	bool resizes;
	const char *topic;
	int (*restore)(struct job *job, const struct setting *row);
};

/* Where @config has the register of @row, or 0. */
static unsigned int locate(const struct snapshot *config, const struct setting *row)
{
	unsigned int base = row->size ? tc_snapshot_capability(config, row->capability) : 0;

	return base && base + row->offset + row->size <= config->size ? base + row->offset : 0;
}

/* A register of the capability of @row, from the file */
static u32 saved(const struct job *job, const struct setting *row, unsigned int offset)
{
	const struct snapshot *file = job->restore->saved;

	return tc_snapshot_read(file, tc_snapshot_capability(file, row->capability) + offset, 4);
}

static bool differs(const struct job *job, const struct setting *row)
{
	return tc_snapshot_read(&job->now, locate(&job->now, row), row->size) !=
	       tc_snapshot_read(job->restore->saved, locate(job->restore->saved, row), row->size);
}

static int copy(struct job *job, const struct setting *row)
{
	const struct snapshot *file = job->restore->saved;
	struct restore_step step = { row->name, locate(&job->now, row), row->size };

	if (!row->size)
		return tc_snapshot_get(file, row->name, &step.value) ?
		       tc_restore_put(job, row->name, step.value, ~row->skip) : 0;
	if (!step.offset || !locate(file, row))
		return 0;
	step.value = tc_snapshot_read(file, locate(file, row), row->size);
	if (!row->resizes || !differs(job, row))
		return tc_restore_put_at(job, step, ~row->skip, 0);
	/* A write that changes nothing shows that the function may be written at all. */
	step.old = tc_snapshot_read(&job->now, step.offset, step.size);
	return tc_restore_exchange(job, step.offset, step.size, 0, &step.old) ?:
	       tc_restore_put_at(job, step, ~row->skip, TLPCRAFT_F_FORCE);
}

/* Copies @count registers like that of @row, @stride bytes apart. */
static int copy_array(struct job *job, struct setting row, unsigned int count, unsigned int stride)
{
	int err = 0;

	for (; count && !err; count--, row.offset += stride)
		err = copy(job, &row);
	return err;
}

/* A version 1 capability ends before this register. */
static int copy_slot_control2(struct job *job, const struct setting *row)
{
	return ~job->now.capabilities.traits & (TRAIT_EXPRESS2 | TRAIT_SLOT) ? 0 : copy(job, row);
}

static int copy_vf_bars(struct job *job, const struct setting *row)
{
	return copy_array(job, *row, PCI_SRIOV_NUM_BARS, 4);
}

static int copy_vf_sizes(struct job *job, const struct setting *row)
{
	unsigned int capability = tc_snapshot_capability(job->restore->saved, row->capability);

	return copy_array(job, *row, tc_rebar_count(job->restore->saved, capability), 8);
}

/* The table may be in the MSI-X table instead. */
static int copy_steering_tags(struct job *job, const struct setting *row)
{
	u32 capabilities = saved(job, row, PCI_TPH_CAP);

	if ((capabilities & PCI_TPH_CAP_LOC_MASK) != PCI_TPH_LOC_CAP)
		return 0;
	return copy_array(job, *row, FIELD_GET(GENMASK(26, 16), capabilities) + 1, 2);
}

/* The times may change only while L1.2 is off, and the enables only while ASPM is. */
static int copy_l1_substates(struct job *job, const struct setting *row)
{
	const struct setting ctl2 = { "L1SubCtl2", row->capability, PCI_L1SS_CTL2, 4 };
	struct restore_step off = { row->name, locate(&job->now, row), row->size };
	struct setting times = *row;

	if (!differs(job, row) && !differs(job, &ctl2))
		return 0;
	times.skip = PCI_L1SS_CTL1_L1_2_MASK;
	return tc_restore_put(job, "LnkCtl", 0, PCI_EXP_LNKCTL_ASPMC) ?:
	       tc_restore_put_at(job, off, PCI_L1SS_CTL1_L1_2_MASK, 0) ?: copy(job, &ctl2) ?:
	       copy(job, &times) ?: copy(job, row);
}

/*
 * Restores the control register of a port or of one VC, and the arbitration table that
 * @arbitration places. A table takes effect when the bit @load is written.
 */
static int copy_arbiter(struct job *job, struct setting control, u32 arbitration,
			unsigned int entry_bits, u32 load)
{
	static const u16 phases[] = { 0, 32, 64, 128, 128, 256 };
	struct setting table = { "VC.Table", control.capability, (arbitration >> 24) * 16, 4 };
	unsigned int offset = locate(&job->now, &control), dws = 0;
	bool changed = false;
	u32 value;
	int err;

	for (size_t i = 0; table.offset && i < ARRAY_SIZE(phases); i++)
		if (arbitration & BIT(i))
			dws = phases[i] * entry_bits / 32;
	for (err = 0; dws && !err; dws--, table.offset += 4) {
		changed |= differs(job, &table);
		err = copy(job, &table);
	}
	control.skip = load | PCI_VC_RES_CTRL_ENABLE;
	err = err ?: copy(job, &control);
	value = tc_snapshot_read(&job->now, offset, control.size) | load;
	if (!err && changed && offset)
		err = tc_restore_exchange(job, offset, control.size, 0, &value);
	control.skip = load;
	return err ?: copy(job, &control);
}

static int copy_vcs(struct job *job, const struct setting *row)
{
	u32 port = saved(job, row, PCI_VC_PORT_CAP1);
	char name[sizeof("VC0.Ctrl")];
	struct setting control = { name, row->capability, PCI_VC_RES_CTRL, 4 };
	int err = copy_arbiter(job, *row, saved(job, row, PCI_VC_PORT_CAP2), 4,
			       PCI_VC_PORT_CTRL_LOAD_TABLE);

	for (unsigned int vc = 0; !err && vc <= (port & PCI_VC_CAP1_EVCC); vc++) {
		scnprintf(name, sizeof(name), "VC%u.Ctrl", vc);
		err = copy_arbiter(job, control, saved(job, row, control.offset - 4),
				   1 << FIELD_GET(PCI_VC_CAP1_ARB_SIZE, port),
				   PCI_VC_RES_CTRL_LOAD_TABLE);
		control.offset += PCI_CAP_VC_PER_VC_SIZEOF;
	}
	return err;
}

static bool vf_is_listed(const struct job *job, const struct setting *row, unsigned int vf)
{
	const struct tlpcraft_function *pf = &job->restore->function;
	const struct tlpcraft *tc = job->restore->tc;
	u32 routing = saved(job, row, PCI_SRIOV_VF_OFFSET);
	u16 id = pf->id + (routing & 0xffff) + (routing >> 16) * vf;

	for (int i = 0; i < tc->nr_functions; i++)
		if (tc->functions[i].domain == pf->domain && tc->functions[i].id == id)
			return tc->functions[i].flags & TLPCRAFT_FN_VIRTUAL;
	return false;
}

/* The number of VFs is fixed while they are enabled. Only VFs that Linux knows come back. */
static int copy_vfs(struct job *job, const struct setting *row)
{
	const struct setting count = { "NumVFs", row->capability, PCI_SRIOV_NUM_VF, 2 };
	u16 vfs = saved(job, row, PCI_SRIOV_NUM_VF);
	struct setting control = *row;
	int err;

	if (tc_snapshot_read(&job->now, locate(&job->now, row), 2) & PCI_SRIOV_CTRL_VFE) {
		control.skip = saved(job, row, row->offset) & PCI_SRIOV_CTRL_VFE ? 0 : SRIOV_ON;
		return copy(job, &control);
	}
	/* The routing IDs of the VFs depend on ARI Capable Hierarchy, so it comes first. */
	control.skip = SRIOV_ON;
	err = copy(job, &control);
	if (err || !vfs || !vf_is_listed(job, row, vfs - 1))
		return err;
	err = copy(job, &count) ?: copy(job, row);
	if (!err && !tc_restore_flag(job, TLPCRAFT_F_DRY_RUN))
		usleep(VF_ENABLE_DELAY_US);
	return err;
}

#define EXT(id)		ECAP(PCI_EXT_CAP_ID_##id)
#define ADDRESS		.address = true

/* In the order of writing. Each register comes before the bit that enables it. */
static const struct setting settings[] = {
	{ "CACHE_LINE_SIZE", .topic = "the rest of the header" }, { "LATENCY_TIMER" },
	{ "INTERRUPT_LINE", ADDRESS },
	{ "IO_BASE_UPPER16" }, { "IO_LIMIT_UPPER16" }, { "IO_BASE" }, { "IO_LIMIT" },
	{ "MEMORY_BASE" }, { "MEMORY_LIMIT" }, { "PREF_BASE_UPPER32" }, { "PREF_LIMIT_UPPER32" },
	{ "PREF_MEMORY_BASE" }, { "PREF_MEMORY_LIMIT" },
	{ "PRIMARY_BUS" }, { "SECONDARY_BUS" }, { "SUBORDINATE_BUS" }, { "SEC_LATENCY_TIMER" },
	{ "BRIDGE_CONTROL", .skip = PCI_BRIDGE_CTL_BUS_RESET },
	{ "CB_CARDBUS_BASE" }, { "CB_BUS_NUMBER" }, { "CB_CARDBUS_NUMBER" },
	{ "CB_SUBORDINATE_BUS" }, { "CB_CARDBUS_LATENCY" },
	{ "CB_MEMORY_BASE_0" }, { "CB_MEMORY_LIMIT_0" }, { "CB_MEMORY_BASE_1" },
	{ "CB_MEMORY_LIMIT_1" }, { "CB_IO_BASE_0" }, { "CB_IO_BASE_0_HI" }, { "CB_IO_LIMIT_0" },
	{ "CB_IO_LIMIT_0_HI" }, { "CB_IO_BASE_1" }, { "CB_IO_BASE_1_HI" }, { "CB_IO_LIMIT_1" },
	{ "CB_IO_LIMIT_1_HI" },
	{ "UEMsk", .topic = "AER" }, { "UESvrt" }, { "CEMsk" }, { "AERCap" }, { "RootCmd" },
	{ "RPPIOMsk" }, { "RPPIOSvrt" }, { "RPPIOSysErr" }, { "RPPIOException" },
	{ "DpcCtl", .topic = "DPC" },
	/* Some devices take these two only as one DW. */
	{ "MaxSnoopLatency.l", EXT(LTR), PCI_LTR_MAX_SNOOP_LAT, 4, .topic = "LTR" },
	{ "L1SubCtl1", EXT(L1SS), PCI_L1SS_CTL1, 4, .topic = "L1 substates",
	  .restore = copy_l1_substates },
	{ "DevCtl", .skip = PCI_EXP_DEVCTL_BCR_FLR,
	  .topic = "DevCtl and the other Express controls" },
	{ "LnkCtl" }, { "SltCtl" },
	{ "RootCtl" }, { "DevCtl2" }, { "LnkCtl2", .skip = PCI_EXP_LNKCTL2_ENTER_COMP },
	{ "SltCtl2", PCI_CAP_ID_EXP, PCI_EXP_SLTCTL2, 2, .restore = copy_slot_control2 },
	{ "LnkCtl3", .topic = "LnkCtl3" }, { "Phy32Ctl", .topic = "Phy32Ctl" },
	{ "DevCtl3", .skip = DEVCTL3_TARGET_WIDTH, .topic = "DevCtl3" },
	{ "PCI-X.Command", .topic = "PCI-X" },
	{ "PCI-X-Bridge.Upstream", .topic = "PCI-X" }, { "PCI-X-Bridge.Downstream" },
	{ "ARICtl", .topic = "ARI" },
	{ "PASIDCtl", .topic = "PASID" },
	{ "PageRequestAllocation", .topic = "PRI" }, { "PRICtl" },
	{ "ATSCtl", .topic = "ATS" },
	{ "MFVC.Ctrl", EXT(MFVC), PCI_VC_PORT_CTRL, 2, .topic = "MFVC", .restore = copy_vcs },
	{ "VC.Ctrl", EXT(VC), PCI_VC_PORT_CTRL, 2, .topic = "VCs", .restore = copy_vcs },
	{ "VC.Ctrl", EXT(VC9), PCI_VC_PORT_CTRL, 2, .topic = "VCs", .restore = copy_vcs },
	{ "PTMControl", .topic = "PTM" },
	{ "TPH.Table", EXT(TPH), PCI_TPH_BASE_SIZEOF, 2, .restore = copy_steering_tags },
	{ "TPHCtl", .topic = "TPH" },
	{ "ACSCtl", .topic = "ACS control" },
	{ "MSI.Address", ADDRESS, .topic = "MSI" }, { "MSI.AddressHigh", ADDRESS },
	{ "MSI.Data", ADDRESS }, { "MSI.Masking", ADDRESS }, { "MSI.Control", ADDRESS },
	{ "MSI-X.Control", ADDRESS, .topic = "MSI-X" },
	{ "SystemPageSize", EXT(SRIOV), PCI_SRIOV_SYS_PGSIZE, 4, ADDRESS, .resizes = true },
	{ "VF_ReBAR.Control", ECAP_VF_REBAR, PCI_REBAR_CTRL, 4, .skip = ~(u32)REBAR_SIZE, ADDRESS,
	  .resizes = true, .restore = copy_vf_sizes },
	{ "VF_BAR", EXT(SRIOV), PCI_SRIOV_BAR, 4, ADDRESS, .topic = "SR-IOV and the VF BARs",
	  .restore = copy_vf_bars },
	{ "IOVCtl", EXT(SRIOV), PCI_SRIOV_CTRL, 2, ADDRESS, .restore = copy_vfs },
	{ "ROM_ADDRESS", ADDRESS }, { "BRIDGE_ROM_ADDRESS", ADDRESS },
};

static bool has(const struct snapshot *config, const struct setting *row)
{
	u32 value;

	if (!config)
		return false;
	return row->size ? locate(config, row) : tc_snapshot_get(config, row->name, &value);
}

int tc_restore_settings(struct job *job)
{
	bool addresses = job->own_addresses;

	for (const struct setting *row = settings; row < settings + ARRAY_SIZE(settings); row++) {
		bool of_claim;
		int err;

		if (!has(&job->now, row) || !has(job->restore->saved, row) ||
		    (row->address && !addresses))
			continue;
		err = (row->restore ?: copy)(job, row);
		if (!err)
			continue;
		/* These keep the addresses that Linux assigned. The function works without them. */
		of_claim = !strcmp(job->error->reason, "claim-msi-write");
		if (!of_claim && strcmp(job->error->reason, "bar-write") &&
		    strcmp(job->error->reason, "decode-unassigned"))
			return err;
		tc_restore_gap(job, RESTORE_GAP_REFUSED, "%s was not restored: %s", row->name,
			       job->error->message);
		addresses &= of_claim;
	}
	return 0;
}

/* Names the settings that the function has and the file does not. */
void tc_restore_name_unknown(const struct job *job)
{
	const struct snapshot *file = job->restore->saved;
	char topics[400] = "";
	int length = 0;

	for (const struct setting *row = settings; row < settings + ARRAY_SIZE(settings); row++)
		if (row->topic && has(&job->now, row) && !has(file, row))
			length += scnprintf(topics + length, sizeof(topics) - length, "%s%s",
					    length ? ", " : "", row->topic);
	if (!file)
		tc_restore_gap(job, "unknown", "not checked, without a file from 'save': %s",
			       topics);
	else if (file->size < job->now.size)
		tc_restore_gap(job, "unknown",
			       "not checked, since the file has only %u of %u bytes: %s",
			       file->size, job->now.size,
			       length ? topics : "the device's own registers");
	else if (length)
		tc_restore_gap(job, "unknown", "not checked, since the file lacks them: %s",
			       topics);
}
