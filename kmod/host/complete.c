// SPDX-License-Identifier: GPL-2.0-only
/* A CPU never sees a completion, so these are the ones that the function must have sent. */
#include "host/job.h"

static void put_completion(struct host_job *job, struct tlp *cpl, const u8 *data)
{
	cpl->data = data;
	cpl->data_size = tlp_payload_size(cpl);
	tlpcraft_reply_put_tlp(job->reply, TLPCRAFT_A_COMPLETION, job->result.request, cpl);
}

/* As few completions as the path's Max_Payload_Size allows. */
static void complete_memory_read(struct host_job *job, struct tlp *cpl)
{
	bool fits_any = 4 * tlp_length(&job->tlp) <= HOST_MIN_MPS;
	u32 mps = fits_any ? HOST_MIN_MPS : host_path_mps(&job->run);
	struct tlp_split split;

	for (tlp_split_init(&split, &job->tlp); split.remaining;) {
		const u8 *data = job->data + (ALIGN_DOWN(split.address, 4) - job->base);

		tlp_split_take(&split, tlp_split_largest(&split, mps, TLP_ENDPOINT_RCB), cpl);
		put_completion(job, cpl, data);
	}
}

/* For a request whose outcome is %TLPCRAFT_COMPLETED */
void host_complete(struct host_job *job)
{
	enum tlp_status status = job->result.status;
	u16 completer = 0;
	struct tlp cpl;

	if (status == TLP_SC)
		completer = job->result.function;
	else if (job->result.flags & TLPCRAFT_R_CLAIMED)
		completer = job->cause.function;
	tlp_init_completion(&cpl, &job->tlp, completer, status);

	if (status == TLP_SC && job->tlp.kind == TLP_MRD)
		complete_memory_read(job, &cpl);
	else
		put_completion(job, &cpl, job->data);
}
