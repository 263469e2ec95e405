/* SPDX-License-Identifier: GPL-2.0-only */
/* Running a command for each function that "all" stands for. */
#ifndef CLI_EACH_H
#define CLI_EACH_H

#include "cli/call.h"

/* Parses the first argument into &cli_call.device, and into &cli_call.selection if it is "all". */
int cli_check_device(struct cli_call *call, struct tlpcraft_error *error);
/* As tc_select(), for the call's selection. It is a failure if nothing matches. */
int cli_select(struct cli_call *call, struct tlpcraft_function **matches,
	       struct tlpcraft_error *error);
int cli_run_each(struct cli_call *call, struct tlpcraft_error *error);
/* Under "all", has a function passed over if its config space ends before @range. */
int cli_check_has(const struct cli_call *call, const struct tlpcraft_range *range,
		  struct tlpcraft_error *error);
/* Under "all", the function's address and a space, to begin a line with; else "". */
const char *cli_lead(struct cli_call *call);

#endif /* CLI_EACH_H */
