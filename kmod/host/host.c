// SPDX-License-Identifier: GPL-2.0-only
/* The host target: runs each request of a batch, and writes its records. */
#include <linux/ktime.h>
#include <linux/pm_runtime.h>

#include "host/job.h"
#include "tracepoints/trace.h"

/* While a command runs, no generic netlink family can come or go. */
#define BATCH_LENGTH_MS	1000

/* What a read's bytes must leave free in the reply */
#define LAST_RECORDS_ROOM	(tlpcraft_packet_room(0) + TLPCRAFT_VERDICT_ROOM)

static void put_sent(struct host_job *job)
{
	tlpcraft_reply_put_tlp(job->reply, TLPCRAFT_A_SENT, job->result.request, &job->tlp);
}

static noinline void change_kind(struct host_job *job, enum tlp_kind kind)
{
	struct tlp *tlp = &job->tlp;

	tlp->kind = kind;
	tlp->dw[0] &= ~TLP_FMT_TYPE;
	tlp->dw[0] |= FIELD_PREP(TLP_FMT_TYPE, tlp_kinds[kind].fmt_type);
	put_sent(job);
}

/* Type 0 config requests stay on the root's own bus; all others start as type 1. */
static __always_inline void choose_config_type(struct host_job *job, bool root_bus)
{
	enum tlp_kind kind = root_bus ? (job->write ? TLP_CFGWR0 : TLP_CFGRD0) :
					(job->write ? TLP_CFGWR1 : TLP_CFGRD1);

	if (unlikely(job->tlp.kind != kind))
		change_kind(job, kind);
}

/* @bar_address is 0 for config space. */
static __always_inline void note_claim(struct host_job *job, struct pci_dev *pdev, u8 bar,
				       u64 bar_address)
{
	job->result.flags |= TLPCRAFT_R_CLAIMED;
	job->result.function = pci_dev_id(pdev);
	job->result.bar = bar;
	job->result.offset = host_first(job) - bar_address;
	if (bar == TLPCRAFT_NO_BAR)
		choose_config_type(job, pci_is_root_bus(pdev->bus));
}

static u8 *room_for_data(struct host_job *job, u32 size)
{
	if (job->data_only)
		return job->reply->buffer + job->reply->used + tlpcraft_packet_room(0);
	if (size <= sizeof(job->small))
		return job->small;
	job->buffer = job->buffer ?: kmalloc(TLP_MAX_PAYLOAD, GFP_KERNEL);
	return job->buffer;
}

/* Finds room for what a read returns, with zeroes for the bytes that it leaves out. */
static __always_inline bool prepare_data(struct host_job *job)
{
	u32 size = 4 * tlp_length(&job->tlp);

	if (job->write)
		return true;
	job->data = room_for_data(job, size);
	if (!job->data)
		return host_refuse(job, NULL, TLPCRAFT_REASON_NO_MEMORY);

	/* Disabled bytes can lie only in the first and the last DW. */
	memset(job->data, 0, 4);
	memset(job->data + size - 4, 0, 4);
	return true;
}

/* @pdev is NULL for a function that Linux does not know. */
static __always_inline bool carry_out(struct host_job *job, struct pci_bus *bus,
				      struct pci_dev *pdev)
{
	bool config = job->space == TLPCRAFT_SPACE_CONFIG;
	bool dry = unlikely(host_flag(job, TLPCRAFT_F_DRY_RUN));
	bool remarks = !job->data_only || !host_flag(job, TLPCRAFT_F_NO_REMARKS);
	bool enables_dma = remarks && config && job->write && !job->run.claim &&
			   host_write_enables_dma(job);

	if (!dry && !(prepare_data(job) && (config || host_map(job))))
		return false;
	if (!dry && job->write)
		host_log_if_forced(job);
	if (!host_access(job, bus))
		return false;
	if (!dry && !host_run_intact(&job->run)) {
		job->cause.arg[0] = job->run.bar;
		return host_drop(job, pdev, TLPCRAFT_REASON_BAR_RELEASED);
	}

	job->result.outcome = dry ? TLPCRAFT_DRY_RUN :
			      job->tlp.kind == TLP_MWR ? TLPCRAFT_POSTED : TLPCRAFT_COMPLETED;
	job->result.origin = dry ? TLPCRAFT_ORIGIN_NONE : TLPCRAFT_ORIGIN_ACCESS;
	if (enables_dma)
		host_remark(job, pdev, TLPCRAFT_REASON_BUS_MASTER);
	else if (remarks && !dry && !job->write &&
		 (job->data[job->lead] == 0xff || (config && !job->base)))
		host_diagnose_read(job, pdev);
	return true;
}

/* Takes over the reference to @anchor. */
static void read_unknown(struct host_job *job, struct pci_bus *bus, struct pci_dev *anchor)
{
	const struct host_route route = { .pdev = anchor, .bar = TLPCRAFT_NO_BAR };

	if (!host_run_begin(job, &route))
		return;
	/* A port with nothing known behind it is likely to be asleep. */
	if (anchor->bus != bus)
		pm_runtime_resume(&anchor->dev);
	carry_out(job, bus, NULL);
	host_run_end(&job->run);
}

/* A config request to a function that Linux does not know */
static noinline void send_to_unknown(struct host_job *job)
{
	struct pci_dev *anchor;
	struct pci_bus *bus = host_find_bus(job, &anchor);
	bool forced = host_flag(job, TLPCRAFT_F_FORCE);

	choose_config_type(job, bus && pci_is_root_bus(bus));
	if (!bus)
		return;

	if (forced && !job->write) {
		read_unknown(job, bus, anchor);
	} else {
		if (forced)
			host_refuse(job, NULL, TLPCRAFT_REASON_UNKNOWN_FUNCTION_WRITE);
		else
			host_unsupported(job, NULL, job->write ?
					 TLPCRAFT_REASON_UNKNOWN_FUNCTION_WRITE :
					 TLPCRAFT_REASON_UNKNOWN_FUNCTION);
		pci_dev_put(anchor);
	}
	put_device(&bus->dev);
}

/* Whether the run continues. If domains may overlap, each address is routed again. */
static bool continues_run(struct host_job *job)
{
	return host_run_takes(job) && (job->run.only_domain || job->space == TLPCRAFT_SPACE_CONFIG);
}

static noinline bool find_run(struct host_job *job)
{
	struct host_run *run = &job->run;
	struct host_route route;

	if (!host_route(job, &route))
		return false;
	if (!route.pdev) {
		host_run_end(run);
		send_to_unknown(job);
		return false;
	}

	note_claim(job, route.pdev, route.bar,
		   route.bar == TLPCRAFT_NO_BAR ? 0 : pci_bus_address(route.pdev, route.bar));
	if (route.pdev == run->pdev && host_run_takes(job)) {
		pci_dev_put(route.pdev);
		return true;
	}
	host_run_end(run);
	return host_run_begin(job, &route);
}

/* Makes the job's run the one that takes its request. False if the request has ended. */
static bool join_run(struct host_job *job)
{
	if (unlikely(!continues_run(job)))
		return find_run(job);
	job->result.domain = job->run.domain;
	note_claim(job, job->run.pdev, job->run.bar, job->run.bar_address);
	return true;
}

static noinline bool find_named_run(struct host_job *job)
{
	struct host_route route;

	host_run_end(&job->run);
	if (!host_route_by_name(job, &route))
		return false;
	job->result.flags |= TLPCRAFT_R_CLAIMED;
	job->result.bar = route.bar;
	job->result.offset = host_first(job) - job->batch->bar.address;
	return host_run_begin(job, &route);
}

/* The same for a request to the BAR that the batch names, which it follows if that has moved. */
static bool join_named_run(struct host_job *job)
{
	struct host_run *run = &job->run;

	job->base += run->shift;
	if (unlikely(!host_run_takes(job))) {
		job->base -= run->shift;
		if (!find_named_run(job))
			return false;
	}
	job->result.domain = run->domain;
	note_claim(job, run->pdev, run->bar, run->bar_address);
	if (!run->shift)
		return true;
	tlp_set_address(&job->tlp, job->base);
	put_sent(job);
	/* At its new address it may cross a 4 KiB boundary. */
	return host_check_rules(job);
}

static bool fits_config_space(struct host_job *job)
{
	struct pci_dev *pdev = job->run.pdev;

	if (job->base < pdev->cfg_size)
		return true;
	job->cause.arg[0] = host_first(job);
	job->cause.arg[1] = pdev->cfg_size;
	return host_unsupported(job, pdev, TLPCRAFT_REASON_BEYOND_CONFIG_SPACE);
}

/* A config request finds its function by ID, which a rescan can give to another device. */
static bool is_named_device(struct host_job *job)
{
	const struct tlpcraft_bar_name *name = &job->batch->bar;
	struct pci_dev *pdev = job->run.pdev;

	return name->id != pci_dev_id(pdev) ||
	       tlpcraft_name_has_ids(name, pdev->vendor, pdev->device) ||
	       host_refuse(job, pdev, TLPCRAFT_REASON_DEVICE_CHANGED);
}

static bool may_proceed(struct host_job *job)
{
	if (!is_named_device(job))
		return false;
	if (!host_reads_config(job) && !host_check_owner(job))
		return false;
	return job->space == TLPCRAFT_SPACE_CONFIG ? fits_config_space(job) : host_predict(job);
}

static __always_inline void announce(const struct host_job *job)
{
	if (trace_tlpcraft_request_enabled())
		tlpcraft_trace_request(TLPCRAFT_HOST, job->result.request, &job->tlp);
}

static void send(struct host_job *job)
{
	bool joined;

	/* A request to a named BAR has its address only once the function is held. */
	if (tlpcraft_goes_by_name(job->batch, &job->tlp)) {
		joined = host_admit(job) && join_named_run(job);
		announce(job);
	} else {
		announce(job);
		joined = host_admit(job) && join_run(job);
	}
	if (joined && may_proceed(job))
		carry_out(job, job->run.pdev->bus, job->run.pdev);
}

/* Makes a record of what a read has returned, which lies where that record's bytes belong. */
static void put_payload(struct host_job *job)
{
	struct tlpcraft_reply *reply = job->reply;
	u32 size = 4 * tlp_length(&job->tlp);
	struct tlpcraft_packet *packet;

	if (job->batch->extent && job->run.pdev && job->space == TLPCRAFT_SPACE_CONFIG &&
	    job->enables == 0xf)
		size = host_read_on(job, min_t(size_t, job->batch->extent,
					       tlpcraft_reply_room(reply) - LAST_RECORDS_ROOM));
	packet = tlpcraft_reply_commit(reply, TLPCRAFT_A_PAYLOAD, sizeof(*packet) + size);
	packet->request = job->result.request;
}

/* The room for these records was reserved before the request began. */
static void put_answer(struct host_job *job)
{
	if (job->result.outcome == TLPCRAFT_COMPLETED) {
		if (!job->data_only)
			host_complete(job);
		else if (job->result.status == TLP_SC && !job->write)
			put_payload(job);
	}
	if (unlikely(job->cause.reason)) {
		job->cause.request = job->result.request;
		tlpcraft_reply_put(job->reply, TLPCRAFT_A_CAUSE, &job->cause, sizeof(job->cause));
		memset(&job->cause, 0, sizeof(job->cause));
	}
	tlpcraft_reply_put(job->reply, TLPCRAFT_A_RESULT, &job->result, sizeof(job->result));
}

/* A trace and the tracepoints show each request with all that belongs to it. */
static bool wants_only_data(const struct host_job *job)
{
	return host_flag(job, TLPCRAFT_F_DATA_ONLY) && !host_flag(job, TLPCRAFT_F_TRACE) &&
	       !trace_tlpcraft_request_enabled() && !trace_tlpcraft_access_enabled() &&
	       !tlpcraft_answers_traced();
}

/* False if a signal came before it could start; it then leaves no record. */
static bool run_request(struct host_job *job, u32 number)
{
	struct tlpcraft_reply *reply = job->reply;
	bool timed = unlikely(host_flag(job, TLPCRAFT_F_TRACE));
	size_t start = reply->used;

	job->data_only = wants_only_data(job);
	job->result = (struct tlpcraft_result){
		.request = number, .domain = job->batch->domain, .bar = TLPCRAFT_NO_BAR,
	};
	if (timed)
		job->result.start_ns = ktime_get_ns();

	send(job);
	if (unlikely(job->interrupted)) {
		reply->used = start;
		return false;
	}
	if (timed)
		job->result.end_ns = ktime_get_ns();
	put_answer(job);
	if (tlpcraft_answers_traced())
		tlpcraft_trace_answer(TLPCRAFT_HOST, number, reply->buffer + start,
				      reply->used - start);

	/* The access may have acknowledged an INTx, and the next may cause another. */
	if (job->run.claim && job->run.pdev && job->result.origin == TLPCRAFT_ORIGIN_ACCESS)
		host_claim_rearm(job->run.claim);

	/* A config write can undo anything that the run has checked. */
	if (job->write && job->space == TLPCRAFT_SPACE_CONFIG)
		host_run_end(&job->run);
	return true;
}

/* A trace is cut short only if even an empty reply cannot hold it. */
static bool has_room(struct host_job *job, bool first)
{
	size_t room = tlpcraft_answer_room(&job->tlp);

	job->reply->reserved = room;
	if (unlikely(host_flag(job, TLPCRAFT_F_TRACE)) && !first)
		room += (4 * tlp_length(&job->tlp) / job->batch->width + 6) *
			tlpcraft_record_room(sizeof(struct tlpcraft_access));
	return room <= tlpcraft_reply_room(job->reply);
}

static bool must_stop(struct host_job *job, unsigned long deadline)
{
	if (tlpcraft_result_failed(&job->result) && !host_flag(job, TLPCRAFT_F_KEEP_GOING))
		return true;
	if (need_resched())
		cond_resched();
	return signal_pending(current) || time_after(jiffies, deadline);
}

static noinline int run_batch(struct host_job *job)
{
	unsigned long deadline = jiffies + msecs_to_jiffies(BATCH_LENGTH_MS);
	const struct tlpcraft_batch *batch = job->batch;
	int started = 0;

	while (started < batch->count) {
		job->tlp = batch->tlps[job->next++];
		if (!has_room(job, !started) || !run_request(job, batch->first + started))
			break;
		started++;
		if (must_stop(job, deadline))
			break;
	}
	return started;
}

static int host_submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
		       struct tlpcraft_reply *reply)
{
	struct host_job job = { .batch = batch, .reply = reply };
	int started;

	if (batch->from != TLPCRAFT_NO_INDEX)
		return tlpcraft_reply_error(reply, -EINVAL,
					    "a real function cannot be made to send a TLP");

	started = run_batch(&job);
	host_run_end(&job.run);
	kfree(job.buffer);
	reply->reserved = 0;
	if (!started && job.interrupted)
		return tlpcraft_reply_error(reply, -EINTR, "interrupted; nothing was sent");
	return started;
}

static const struct tlpcraft_target_ops host_ops = {
	.list = host_list,
	.submit = host_submit,
	.claim = host_claim_call,
};

struct tlpcraft_target host_target = { .ops = &host_ops };

int __init host_init(void)
{
	int err;

	host_hold_init();
	err = host_lookup_init();
	if (err)
		return err;
	err = host_watch_init();
	if (err)
		goto exit_lookup;
	err = pci_register_driver(&host_driver);
	if (!err)
		return 0;

	host_watch_exit();
exit_lookup:
	host_lookup_exit();
	return err;
}

/* Ends every claim. No command may be under way. */
void host_exit(void)
{
	pci_unregister_driver(&host_driver);
	host_watch_exit();
	host_lookup_exit();
	tracepoint_synchronize_unregister();
	host_claim_forget_blocks();
}
