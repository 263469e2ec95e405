// SPDX-License-Identifier: GPL-2.0-only
/* Refuses what no CPU can send, what the caller may not send, and functions that are in use. */
#include <linux/security.h>

#include "host/job.h"
#include "target/reason.h"
#include "tlp/rules.h"

#define SENDABLE_KINDS	(BIT(TLP_MRD) | BIT(TLP_MWR) | BIT(TLP_IORD) | BIT(TLP_IOWR) | \
			 BIT(TLP_CFGRD0) | BIT(TLP_CFGWR0) | BIT(TLP_CFGRD1) | BIT(TLP_CFGWR1))

bool host_read_only;

static u16 prefixes_not_sent(const struct tlp *tlp)
{
	u16 fields = 0;

	for (unsigned int i = 0; i < tlp->nr_prefixes; i++) {
		u8 type = FIELD_GET(TLP_FMT_TYPE, tlp->prefix[i]);

		fields |= type == TLP_PREFIX_PASID ? TLPCRAFT_NOT_SENT_PASID :
			  type == TLP_PREFIX_TPH ? TLPCRAFT_NOT_SENT_ST :
			  TLPCRAFT_NOT_SENT_PREFIXES;
	}
	return fields;
}

static u16 hints_not_sent(const struct tlp *tlp)
{
	u32 st = tlp->dw[1] & (tlp->kind == TLP_MWR ? TLP_TAG : TLP_FIRST_BE | TLP_LAST_BE);
	u32 ph = tlp->dw[tlp_header_dws(tlp) - 1] & TLP_PH;

	return TLPCRAFT_NOT_SENT_TH | (ph ? TLPCRAFT_NOT_SENT_PH : 0) |
	       (st ? TLPCRAFT_NOT_SENT_ST : 0);
}

static u16 attributes_not_sent(const struct tlp *tlp)
{
	return (tlp_tc(tlp) ? TLPCRAFT_NOT_SENT_TC : 0) |
	       (tlp_flag(tlp, TLP_RO) ? TLPCRAFT_NOT_SENT_RO : 0) |
	       (tlp_flag(tlp, TLP_NS) ? TLPCRAFT_NOT_SENT_NS : 0) |
	       (tlp_flag(tlp, TLP_IDO) ? TLPCRAFT_NOT_SENT_IDO : 0) |
	       (tlp_flag(tlp, TLP_TD) ? TLPCRAFT_NOT_SENT_TD : 0) |
	       (tlp_flag(tlp, TLP_AT) ? TLPCRAFT_NOT_SENT_AT : 0) |
	       (tlp_flag(tlp, TLP_TH) ? hints_not_sent(tlp) : 0);
}

/* The fields that the request sets, and that the root complex will choose for itself. */
static u16 not_sent(const struct host_job *job)
{
	const struct tlp *tlp = &job->tlp;
	bool tagged = !host_flag(job, TLPCRAFT_F_ANY_TAG) && tlp_tag(tlp) &&
		      !(tlp_flag(tlp, TLP_TH) && tlp->kind == TLP_MWR);

	return (tlp_requester(tlp) ? TLPCRAFT_NOT_SENT_REQUESTER : 0) |
	       (tagged ? TLPCRAFT_NOT_SENT_TAG : 0) |
	       (tlp->dw[0] & ~(TLP_FMT_TYPE | TLP_LENGTH) ? attributes_not_sent(tlp) : 0) |
	       prefixes_not_sent(tlp);
}

inline bool host_check_rules(struct host_job *job)
{
	u64 rules = tlp_check(&job->tlp);

	if (!rules)
		return true;
	tlpcraft_cause_malformed(&job->cause, rules);
	return host_drop(job, NULL, TLPCRAFT_REASON_MALFORMED);
}

/* Whether the request is well formed, and one that a CPU can make a root complex send. */
static bool check_request(struct host_job *job)
{
	const struct tlp *tlp = &job->tlp;

	if (!host_check_rules(job))
		return false;
	if (!(BIT(tlp->kind) & SENDABLE_KINDS)) {
		host_name(job, tlp_name(tlp));
		return host_refuse(job, NULL, TLPCRAFT_REASON_KIND_NOT_SENDABLE);
	}
	if (tlp_flag(tlp, TLP_EP))
		return host_refuse(job, NULL, TLPCRAFT_REASON_POISON_NOT_SENDABLE);
	if (!tlp_enables(tlp, 0))
		return host_refuse(job, NULL, TLPCRAFT_REASON_ZERO_LENGTH_NOT_SENDABLE);
	if (job->batch->width > sizeof(long) && tlp_length(tlp) > 1) {
		job->cause.arg[0] = job->batch->width;
		return host_refuse(job, NULL, TLPCRAFT_REASON_WIDTH_NOT_SENDABLE);
	}
	return true;
}

/* For a request that has passed check_request() */
static void note_extent(struct host_job *job)
{
	const struct tlp *tlp = &job->tlp;

	job->lead = tlp_lead(tlp);
	job->span = tlp_span(tlp);
	job->enables = tlp_short_enables(tlp);
	job->write = tlp_has_data(tlp);
	job->result.not_sent = not_sent(job);
	if (tlp_family(tlp) == TLP_FAMILY_CONFIG) {
		job->space = TLPCRAFT_SPACE_CONFIG;
		job->base = tlp_register(tlp);
		job->result.function = tlp_target(tlp);
	} else {
		job->space = tlp_family(tlp) == TLP_FAMILY_IO ? TLPCRAFT_SPACE_IO :
								TLPCRAFT_SPACE_MEMORY;
		job->base = tlp_address(tlp);
	}
}

/* Checked at most once in a batch, and only if needed, since the kernel logs each denial. */
static bool locked_down(struct host_job *job)
{
	if (!job->lockdown_asked)
		job->locked_down = security_locked_down(LOCKDOWN_PCI_ACCESS);
	job->lockdown_asked = true;
	return job->locked_down;
}

/* No flag overrides these. */
static bool check_caller(struct host_job *job)
{
	if (host_reads_config(job))
		return true;
	if (!job->batch->rawio)
		return host_refuse(job, NULL, TLPCRAFT_REASON_NO_RAWIO);
	if (locked_down(job))
		return host_refuse(job, NULL, TLPCRAFT_REASON_LOCKDOWN);
	if (job->write && READ_ONCE(host_read_only))
		return host_refuse(job, NULL, TLPCRAFT_REASON_READ_ONLY);
	return true;
}

/* All that can be decided before the request is routed. Notes what it asks for in the job. */
bool host_admit(struct host_job *job)
{
	if (!check_request(job))
		return false;
	note_extent(job);
	return check_caller(job);
}

/* Only tests whether the region is requested: to request it would revoke user mappings of it. */
static bool is_claimed(const struct pci_dev *pdev, unsigned int bar)
{
	return READ_ONCE(pdev->resource[bar].child);
}

static enum tlpcraft_reason read_objection(struct host_job *job)
{
	const struct pci_dev *pdev = job->run.pdev;

	if (pdev->dev.driver && !job->run.claim) {
		host_name(job, pdev->dev.driver->name);
		return TLPCRAFT_REASON_DRIVER_BOUND;
	}
	if (is_claimed(pdev, job->run.bar)) {
		job->cause.arg[0] = job->run.bar;
		return TLPCRAFT_REASON_BAR_IN_USE;
	}
	return TLPCRAFT_REASON_NONE;
}

static u32 read_config(void *context, unsigned int where)
{
	struct pci_dev *pdev = context;
	u32 value = U32_MAX;

	if (where < pdev->cfg_size)
		pci_read_config_dword(pdev, where, &value);
	return value;
}

static struct tlpcraft_bar describe_resource(void *pdev, unsigned int number)
{
	return host_describe_bar(pdev, number);
}

/* The function is held. */
struct tlpcraft_facts host_facts(struct pci_dev *pdev)
{
	struct tlpcraft_facts facts = {
		.read = read_config,
		.resource = describe_resource,
		.context = pdev,
		.driver = pdev->dev.driver ? pdev->dev.driver->name : NULL,
		.class_code = pdev->class,
		.bridge = pci_is_bridge(pdev),
		.has_vfs = pci_num_vf(pdev),
		.msi = pci_dev_msi_enabled(pdev),
	};

	for (unsigned int bar = 0; bar < PCI_STD_NUM_BARS; bar++)
		facts.claimed |= is_claimed(pdev, bar) << bar;
	return facts;
}

/* A claimed function is the user's, except for what the kernel has set up for its interrupts. */
static enum tlpcraft_reason write_objection(struct host_job *job)
{
	struct tlpcraft_facts facts = host_facts(job->run.pdev);
	const char *guarded;

	if (job->run.claim) {
		guarded = host_claim_guards(job->run.claim, job->space, host_first(job),
					    host_last(job));
		if (guarded) {
			host_name(job, guarded);
			return TLPCRAFT_REASON_CLAIM_MSI_WRITE;
		}
		facts.driver = NULL;
		facts.msi = false;
	}
	return tlpcraft_force_reason(&facts, &job->tlp, &job->cause);
}

/* Refuses the request for @reason, unless a flag of the batch overrides it. */
bool host_object(struct host_job *job, enum tlpcraft_reason reason)
{
	if (host_flag(job, job->write ? TLPCRAFT_F_FORCE : TLPCRAFT_F_FORCE | TLPCRAFT_F_SHARED)) {
		memset(&job->cause, 0, sizeof(job->cause));
		job->overridden = job->overridden ?: reason;
		return true;
	}
	if (reason == TLPCRAFT_REASON_BRIDGE_WRITE || reason == TLPCRAFT_REASON_VFS_ENABLED)
		host_name_dependent_drivers(job);
	return host_refuse(job, job->run.pdev, reason);
}

/* Whether the function that is held may be written, or its BAR read, with the batch's flags. */
bool host_check_owner(struct host_job *job)
{
	enum tlpcraft_reason reason = job->write ? write_objection(job) : read_objection(job);

	job->overridden = TLPCRAFT_REASON_NONE;
	return !reason || host_object(job, reason);
}

/* Called just before a write is made. */
void host_log_if_forced(const struct host_job *job)
{
	if (!job->overridden)
		return;
	dev_notice_ratelimited(&job->run.pdev->dev,
			       "tlpcraft: %s[%d] forces a write of %u bytes to %s %#llx (%s)\n",
			       current->comm, task_pid_nr(current), job->span,
			       tlpcraft_space_name(job->space), host_first(job),
			       tlpcraft_reason_name(job->overridden));
}
