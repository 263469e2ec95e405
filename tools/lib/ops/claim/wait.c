// SPDX-License-Identifier: GPL-2.0-only
/* Waiting for a claimed function's interrupts. */
#include <poll.h>
#include <unistd.h>

#include "lib/base/clock.h"
#include "lib/ops/claim/silence.h"
#include "lib/trace/record.h"

/* A function can deassert INTx at any time, and only taking its interrupts re-arms it. */
#define REARM_NS	(10 * NSEC_PER_MSEC)
#define LONGEST_NS	(3600 * NSEC_PER_SEC)

/* A fabric's time passes in steps that double, so that little passes beyond the interrupt. */
#define FIRST_STEP_NS	100
/* Passing time takes real time too, and a slice can only end between two steps. */
#define SIM_STEP_NS	NSEC_PER_SEC
/* Other processes may act on a fabric in the module, and need real time for that. */
#define MODULE_STEP_NS	(10 * NSEC_PER_MSEC)

/**
 * struct wait - a wait that is under way
 * @tc: the handle
 * @function: whose interrupts
 * @vector: which of them
 * @left_ns: until the timeout
 * @step_ns: the most to let pass before looking again
 * @fd: on the host, the claim's file once it is open
 */
struct wait {
	struct tlpcraft *tc;
	const struct tlpcraft_function *function;
	u32 vector;
	u64 left_ns;
	u64 step_ns;
	int fd;
};

/* Without a file, it only sleeps. */
static int poll_for(const struct wait *wait, u64 ns, struct tlpcraft_error *error)
{
	struct timespec time = { (time_t)(ns / NSEC_PER_SEC), (long)(ns % NSEC_PER_SEC) };
	struct pollfd file = { wait->fd, POLLIN };
	char name[DEVICE_TEXT_SIZE];

	if (ppoll(&file, 1, &time, NULL) < 0)
		return errno == EINTR ? tc_error_interrupted(error) :
					tc_error_system(error, -errno, "waiting for an interrupt");
	if (!(file.revents & POLLHUP))
		return 0;
	tc_error_set(error, -ENXIO, TLPCRAFT_FAILED, "claim-ended",
		     "the claim of %s ended during the wait", tc_device_text(wait->function, name));
	return tc_error_fix(error, -ENXIO, "see what is there now with: tlpcraft list %s", name);
}

static int rest_on_host(struct wait *wait, const struct tlpcraft_claim *claim,
			struct tlpcraft_error *error)
{
	u64 most = claim->irq == TLPCRAFT_IRQ_INTX ? REARM_NS : wait->tc->slice_ns ?: LONGEST_NS;
	u64 start = tc_clock_ns(CLOCK_MONOTONIC);
	int err;

	if (wait->fd < 0)
		wait->fd = tlpcraft_claim_open(wait->tc, wait->function, wait->vector, error);
	if (wait->fd < 0)
		return wait->fd;
	err = poll_for(wait, min_t(u64, wait->left_ns, most), error);
	wait->left_ns -= min_t(u64, wait->left_ns, tc_clock_ns(CLOCK_MONOTONIC) - start);
	return err;
}

static int rest_on_fabric(struct wait *wait, struct tlpcraft_error *error)
{
	bool in_module = wait->tc->type == TARGET_FABRIC;
	u64 ns = min_t(u64, wait->left_ns, wait->step_ns);
	int err = in_module ? poll_for(wait, ns, error) : 0;

	/* After a signal too, or frequent signals would hold the fabric still. */
	wait->left_ns -= ns;
	wait->step_ns = min_t(u64, 2 * ns, in_module ? MODULE_STEP_NS : SIM_STEP_NS);
	return tc_handle_pass_time(wait->tc, ns, error) ?: err;
}

int tlpcraft_claim_wait(struct tlpcraft *tc, const struct tlpcraft_function *function,
			uint32_t vector, uint64_t *timeout_ns, struct tlpcraft_report *report,
			struct tlpcraft_error *error)
{
	/* The caller's may be in the handle's list, which the passing of time makes stale. */
	const struct tlpcraft_function copy = *function;
	struct wait wait = { tc, &copy, vector, *timeout_ns, FIRST_STEP_NS, -1 };
	u64 start = tc_clock_ns(CLOCK_MONOTONIC);
	int err;

	/* From the first step again, a slice might end before the steps have grown. */
	if (wait.left_ns == tc->paused_left_ns)
		wait.step_ns = tc->paused_step_ns;
	while (!(err = tc_claim_take(tc, &copy, vector, report, error)) && !report->nr_interrupts &&
	       !report->nr_faults) {
		if (!wait.left_ns || report->claim.irq == TLPCRAFT_IRQ_NONE)
			err = tc_claim_explain_silence(tc, &copy, vector, error);
		else if (wait.left_ns < *timeout_ns && tc_handle_slice_is_over(tc, start))
			err = tc_error_interrupted(error);
		else if (tc_handle_is_fabric(tc))
			err = rest_on_fabric(&wait, error);
		else
			err = rest_on_host(&wait, &report->claim, error);
		if (err)
			break;
	}
	if (wait.fd >= 0)
		close(wait.fd);
	*timeout_ns = wait.left_ns;
	tc->paused_left_ns = err == -EINTR ? wait.left_ns : 0;
	tc->paused_step_ns = wait.step_ns;
	return err;
}
