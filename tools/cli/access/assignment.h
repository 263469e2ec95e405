/* SPDX-License-Identifier: GPL-2.0-only */
/* What follows the DEVICE of "write": PLACE VALUE, or setpci's PLACE=VALUE... */
#ifndef CLI_ACCESS_ASSIGNMENT_H
#define CLI_ACCESS_ASSIGNMENT_H

#include "cli/call.h"
#include "lib/ops/write.h"

/*
 * One write, from the check until its outcome has been shown. @made: it did not fail.
 * @warned: a dry run has said that it does not read.
 */
struct assignment {
	struct assignment *next;
	struct cli_call *call;
	struct place_write write;
	bool made;
	bool warned;
};

/* Leaves the first in &cli_call.parsed. */
int cli_assignments_parse(struct cli_call *call, struct tlpcraft_error *error);

#endif /* CLI_ACCESS_ASSIGNMENT_H */
