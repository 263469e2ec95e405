/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * libtlpcraft: claims, which give a function memory for DMA and count its interrupts.
 *
 * A claim belongs to the target, not to the handle: on the host it lasts after the program
 * has ended. tlpcraft_read() and tlpcraft_write() reach its buffer with %TLPCRAFT_BUFFER as
 * the range's BAR. Each call here first sends the requests that are queued.
 */
#ifndef TLPCRAFT_CLAIM_H
#define TLPCRAFT_CLAIM_H

#include <linux/tlpcraft_claim.h>
#include <tlpcraft/tlpcraft.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/**
 * struct tlpcraft_report - a claim, and what has happened under it
 * @claim: the claim
 * @nr_interrupts: entries in @interrupt
 * @nr_faults: entries in @fault
 * @interrupt: one for each vector that has had interrupts
 * @fault: DMA that was blocked
 */
struct tlpcraft_report {
	struct tlpcraft_claim claim;
	unsigned int nr_interrupts;
	unsigned int nr_faults;
	struct tlpcraft_interrupt interrupt[TLPCRAFT_MAX_TAKEN];
	struct tlpcraft_dma_fault fault[TLPCRAFT_MAX_DMA_FAULTS];
};

/**
 * tlpcraft_claim_make() - claim a function
 * @tc: the handle
 * @options: only %TLPCRAFT_F_DRY_RUN counts; may be NULL
 * @function: the function
 * @claim: what is wanted, where all zero is the default; receives what was made
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_claim_make(struct tlpcraft *tc, const struct tlpcraft_options *options,
			const struct tlpcraft_function *function, struct tlpcraft_claim *claim,
			struct tlpcraft_error *error);

/**
 * tlpcraft_claim_get() - describe a function's claim, with all its blocked DMA
 * @tc: the handle
 * @function: the function
 * @report: receives them
 * @error: filled on failure
 *
 * Return: 0, -ENXIO if it has no claim, or another negative errno.
 */
int tlpcraft_claim_get(struct tlpcraft *tc, const struct tlpcraft_function *function,
		       struct tlpcraft_report *report, struct tlpcraft_error *error);

/**
 * tlpcraft_claim_wait() - take the interrupts and the blocked DMA that are new, or wait for some
 * @tc: the handle
 * @function: the function
 * @vector: the only one to take, or %TLPCRAFT_ANY_VECTOR
 * @timeout_ns: how long to wait, in a fabric's own time if it is one; receives what is left
 * @report: receives them. If its @interrupt is full, more may be waiting.
 * @error: filled on failure. After a timeout it says what may have kept the interrupt back.
 *
 * Return: 0, -ETIMEDOUT, -EINTR after a signal, or another negative errno.
 */
int tlpcraft_claim_wait(struct tlpcraft *tc, const struct tlpcraft_function *function,
			uint32_t vector, uint64_t *timeout_ns, struct tlpcraft_report *report,
			struct tlpcraft_error *error);

/**
 * tlpcraft_claim_open() - get a file descriptor for a real function's claim
 * @tc: the handle
 * @function: the function
 * @vector: the only one to poll for, or %TLPCRAFT_ANY_VECTOR
 * @error: filled on failure
 *
 * mmap() with %MAP_SHARED gives the buffer. poll() gives %POLLIN while tlpcraft_claim_wait()
 * would not wait, and %POLLHUP once the claim has ended. A mapping then remains ordinary memory.
 *
 * Return: the descriptor, which the caller closes; or a negative errno.
 */
int tlpcraft_claim_open(struct tlpcraft *tc, const struct tlpcraft_function *function,
			uint32_t vector, struct tlpcraft_error *error);

/**
 * tlpcraft_claim_wait_fd() - as tlpcraft_claim_wait(), in one system call and with no timeout
 * @tc: the handle
 * @fd: from tlpcraft_claim_open(), which has chosen the vector
 * @report: receives the interrupts and the blocked DMA
 * @error: filled on failure
 *
 * For a timeout, poll() first.
 *
 * Return: 0, -EAGAIN if @fd has %O_NONBLOCK and nothing has come, -EINTR after a signal, -ENXIO
 * once the claim has ended, or another negative errno.
 */
int tlpcraft_claim_wait_fd(struct tlpcraft *tc, int fd, struct tlpcraft_report *report,
			   struct tlpcraft_error *error);

/**
 * tlpcraft_claim_release() - end a claim
 * @tc: the handle
 * @function: the function
 * @report: receives the claim, whose flags say how it ended, and all its blocked DMA
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_claim_release(struct tlpcraft *tc, const struct tlpcraft_function *function,
			   struct tlpcraft_report *report, struct tlpcraft_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* TLPCRAFT_CLAIM_H */
