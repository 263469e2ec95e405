// SPDX-License-Identifier: GPL-2.0-only
/* wait: let the requests that "&" left in flight come to their end. */
#include "cli/command.h"

static int run_wait(struct cli_call *call, struct tlpcraft_error *error)
{
	return call->session->tc ? tlpcraft_wait(call->session->tc, error) : 0;
}

static const struct cli_command wait_command = {
	.name = "wait",
	.summary = "run sim until every request left in flight by & has ended",
	.help = "Each exchange is shown as it ends. A script waits at its end in any case.\n"
		"\n"
		"Example:\n"
		"  send MRd address=80000000 bytes=4 &\n"
		"  send MWr address=80000000 value=1 &\n"
		"  wait\n",
	.group = CLI_GROUP_SCRIPTS,
	.run = run_wait,
};

CLI_COMMAND(wait_command);
