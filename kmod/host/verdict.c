// SPDX-License-Identifier: GPL-2.0-only
/*
 * The ways in which a request ends early. Each returns false, for its caller to
 * return. @pdev is the function at fault; NULL means the one that was addressed.
 */
#include "host/job.h"

/* Gives a reason, and leaves the outcome alone. */
void host_remark(struct host_job *job, struct pci_dev *pdev, enum tlpcraft_reason reason)
{
	job->cause.reason = reason;
	job->cause.function = pdev ? pci_dev_id(pdev) : job->result.function;
	job->cause.domain = job->result.domain;
}

/* The request is not sent. */
bool host_refuse(struct host_job *job, struct pci_dev *pdev, enum tlpcraft_reason reason)
{
	host_remark(job, pdev, reason);
	job->result.outcome = TLPCRAFT_REFUSED;
	return false;
}

/* It gets no completion: a receiver would discard it, or it was aborted half way. */
bool host_drop(struct host_job *job, struct pci_dev *pdev, enum tlpcraft_reason reason)
{
	host_remark(job, pdev, reason);
	job->result.outcome = TLPCRAFT_DROPPED;
	job->result.origin = job->result.accesses ? TLPCRAFT_ORIGIN_ACCESS :
						    TLPCRAFT_ORIGIN_PREDICTED;
	return false;
}

/* It is an Unsupported Request. A posted request gets no completion for that. */
bool host_unsupported(struct host_job *job, struct pci_dev *pdev, enum tlpcraft_reason reason)
{
	host_drop(job, pdev, reason);
	if (tlp_class(&job->tlp) == TLP_NON_POSTED) {
		job->result.outcome = TLPCRAFT_COMPLETED;
		job->result.status = TLP_UR;
	}
	return false;
}

void host_name(struct host_job *job, const char *name)
{
	scnprintf(job->cause.name, sizeof(job->cause.name), "%s", name);
}

void host_name_space(struct host_job *job)
{
	host_name(job, job->space == TLPCRAFT_SPACE_IO ? "I/O" : "memory");
}
