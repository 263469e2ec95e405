/* SPDX-License-Identifier: GPL-2.0-only */
/* The two halves of tlpcraft_build(), for a caller with something to add between them. */
#ifndef LIB_BASE_BUILD_H
#define LIB_BASE_BUILD_H

#include "lib/base/error.h"
#include "tlp/build.h"

int tc_build_spec(const char *const *words, struct tlp_spec *spec, struct tlpcraft_error *error);
int tc_build_wire(const struct tlp_spec *spec, u32 flags, u8 wire[TLP_MAX_SIZE],
		  struct tlpcraft_error *error);

/* Fails if @tlp breaks a rule, unless @flags has %TLPCRAFT_F_MALFORMED. */
int tc_build_check(const struct tlp *tlp, u32 flags, struct tlpcraft_error *error);

#endif /* LIB_BASE_BUILD_H */
