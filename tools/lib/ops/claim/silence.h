/* SPDX-License-Identifier: GPL-2.0-only */
/* Why no interrupt has come. */
#ifndef LIB_OPS_CLAIM_SILENCE_H
#define LIB_OPS_CLAIM_SILENCE_H

#include "lib/target/claim.h"

/* Returns -ETIMEDOUT, with what the registers show in @error. */
int tc_claim_explain_silence(struct tlpcraft *tc, const struct tlpcraft_function *function,
			     u32 vector, struct tlpcraft_error *error);

#endif /* LIB_OPS_CLAIM_SILENCE_H */
