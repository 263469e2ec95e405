/* SPDX-License-Identifier: GPL-2.0-only */
/* What the rest of the library and the command may ask of claims beyond the public API. */
#ifndef LIB_TARGET_CLAIM_H
#define LIB_TARGET_CLAIM_H

#include <tlpcraft/claim.h>

#include "lib/target/window.h"

/* Never waits. */
int tc_claim_take(struct tlpcraft *tc, const struct tlpcraft_function *function, u32 vector,
		  struct tlpcraft_report *report, struct tlpcraft_error *error);
/* The function's claim; in a dry run, also one that was only rehearsed. @options may be NULL. */
int tc_claim_find(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_function *function, struct tlpcraft_claim *claim,
		  struct tlpcraft_error *error);
int tc_claim_rehearse(struct tlpcraft *tc, const struct tlpcraft_function *function,
		      struct tlpcraft_claim claim, struct tlpcraft_error *error);
int tc_claim_check_vector(const struct tlpcraft_function *function,
			  const struct tlpcraft_claim *claim, u32 vector,
			  struct tlpcraft_error *error);

/* As tc_claim_find(), and refuses a range of %TLPCRAFT_BUFFER that leaves the buffer. */
int tc_buffer_check(struct tlpcraft *tc, const struct tlpcraft_options *options,
		    const struct tlpcraft_range *range, struct tlpcraft_claim *claim,
		    struct tlpcraft_error *error);
/* As tc_buffer_check(), and maps the range if it can be mapped. If not, @window is left alone. */
int tc_buffer_map(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_range *range, struct buffer_window *window,
		  struct tlpcraft_error *error);
/* Writes such a range from @from, or else reads it into @to. */
int tc_buffer_move(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const struct tlpcraft_range *range, const void *from, void *to,
		   struct tlpcraft_error *error);

/* As tlpcraft_claim_make(). Only sim asks @lender, which may be NULL, for the buffer. */
int tc_claim_make(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_function *function, struct tlpcraft_claim *claim,
		  struct tlpcraft_lender *lender, struct tlpcraft_error *error);

#endif /* LIB_TARGET_CLAIM_H */
