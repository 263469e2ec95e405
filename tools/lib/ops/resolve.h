/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding a parsed PLACE in one function, and the registers that lie there. */
#ifndef LIB_OPS_RESOLVE_H
#define LIB_OPS_RESOLVE_H

#include "lib/regs/place.h"
#include "lib/target/handle.h"

/*
 * Fills @range, which points at @function. Finding a capability takes config reads, which
 * flush the queue and are made even in a dry run. A start gets a size of 1.
 */
int tc_place_resolve(const struct place *place, struct tlpcraft *tc,
		     const struct tlpcraft_options *options,
		     const struct tlpcraft_function *function, struct tlpcraft_range *range,
		     struct tlpcraft_error *error);
/* For whoever would make requests of the range: there are none to the ROM. */
int tc_place_refuse_rom(const struct place *place, struct tlpcraft_error *error);
/* Makes @buffer the address that it is in @function's claim. Other values stay as they are. */
int tc_place_resolve_value(const struct place *place, struct tlpcraft *tc,
			   const struct tlpcraft_options *options,
			   const struct tlpcraft_function *function, struct place_value *value,
			   struct tlpcraft_error *error);
/*
 * Refuses to write to a config offset that has no width, unless a 4-byte register lies there.
 * The first refuses what no function could take; the second asks the function of @range.
 */
int tc_place_check_width(const struct place *place, struct tlpcraft_error *error);
int tc_place_check_width_at(const struct place *place, struct tlpcraft *tc,
			    const struct tlpcraft_options *options,
			    const struct tlpcraft_range *range, struct tlpcraft_error *error);
/*
 * Before a read from a dump: refuses a register or field that lspci's text does not give, and
 * else sets in @options that the bits around it do not matter.
 */
int tc_place_check_known(const struct place *place, const struct tlpcraft *tc,
			 const struct tlpcraft_range *range, struct tlpcraft_options *options,
			 struct tlpcraft_error *error);
/* Calls @visit for the function's built-in registers, at least for all that touch @range. */
int tc_place_visit_registers(struct tlpcraft *tc, const struct tlpcraft_options *options,
			     const struct tlpcraft_range *range, register_visit_fn visit,
			     void *context, struct tlpcraft_error *error);
/* The bits of a resolved place whose &enum register_access has its BIT() in @accesses */
int tc_place_access_bits(const struct place *place, struct tlpcraft *tc,
			 const struct tlpcraft_options *options, const struct tlpcraft_range *range,
			 u32 accesses, u64 *bits, struct tlpcraft_error *error);
/* The bits of a resolved place that must be written back as 0, so that they stay set. */
int tc_place_w1c_bits(const struct place *place, struct tlpcraft *tc,
		      const struct tlpcraft_options *options, const struct tlpcraft_range *range,
		      u64 *bits, struct tlpcraft_error *error);

#endif /* LIB_OPS_RESOLVE_H */
