/* SPDX-License-Identifier: GPL-2.0-only */
/* Writing a value to a place: what is checked first, the bits to keep, and reading it back. */
#ifndef LIB_OPS_WRITE_H
#define LIB_OPS_WRITE_H

#include "lib/ops/resolve.h"

/**
 * struct place_write - one write; the caller fills in all before @options
 * @place: where
 * @value: what
 * @show: sees each exchange, or NULL. It must report those that fail; the call that made one
 *	then returns -ECANCELED with the reason "cancelled".
 * @context: for @show
 * @options: how
 * @range: the place in its function
 * @clears_nothing: the bits that 1 would clear, if all that it writes is 0 to such bits
 * @bits: all that was written
 * @read: what the latest read gave
 * @answered: that read succeeded, or was a dry run
 * @remark: what the target had to say of it
 * @poisoned: its completion had EP set
 */
struct place_write {
	struct place place;
	struct place_value value;
	tlpcraft_done_fn show;
	void *context;
	struct tlpcraft_options options;
	struct tlpcraft_range range;
	u64 clears_nothing;
	u64 bits;
	u64 read;
	bool answered;
	enum tlpcraft_reason remark;
	bool poisoned;
};

/* write.c. All that can be checked without a function; the place has been parsed. */
int tc_write_parse_value(struct place_write *write, const char *text, enum value_form form,
			 struct tlpcraft_error *error);
/* Finds the place in @function, which must outlive the write, and checks the value. */
int tc_write_prepare(struct place_write *write, struct tlpcraft *tc,
		     const struct tlpcraft_options *options,
		     const struct tlpcraft_function *function, struct tlpcraft_error *error);
/* Fails if the target would refuse the write now. */
int tc_write_rehearse(const struct place_write *write, struct tlpcraft *tc,
		      struct tlpcraft_error *error);
/* Fills in &place_write.bits. For a part of the place, that takes a read. */
int tc_write_merge(struct place_write *write, struct tlpcraft *tc, struct tlpcraft_error *error);
/* Reads the place, and fails unless it holds the value. */
int tc_write_verify(struct place_write *write, struct tlpcraft *tc, struct tlpcraft_error *error);

/* write_limits.c. Refuses what the function's capabilities rule out; sets @clears_nothing. */
int tc_write_check_limits(struct place_write *write, struct tlpcraft *tc,
			  struct tlpcraft_error *error);
/* Refuses a write after which the function must not be read at once. */
int tc_write_check_verify(struct place_write *write, struct tlpcraft *tc,
			  struct tlpcraft_error *error);

#endif /* LIB_OPS_WRITE_H */
