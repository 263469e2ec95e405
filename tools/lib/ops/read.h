/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading one place, for a caller that waits and shows no exchange. */
#ifndef LIB_OPS_READ_H
#define LIB_OPS_READ_H

#include "lib/ops/resolve.h"

/* Gives all of its bytes. Returns 0; 1 if @error has a remark on them; or a negative errno. */
int tc_place_read(const struct place *place, struct tlpcraft *tc,
		  const struct tlpcraft_options *options, const struct tlpcraft_function *function,
		  u64 *value, struct tlpcraft_error *error);

#endif /* LIB_OPS_READ_H */
