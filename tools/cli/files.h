/* SPDX-License-Identifier: GPL-2.0-only */
/* The files that a run reads and writes. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli/command.h"
#include "lib/base/outfile.h"

/**
 * struct cli_output - an output file, or a standard stream in its place
 * @file: the file
 * @notice: the line that says where an incomplete one is kept
 * @outer: the output that was already open, or NULL
 */
struct cli_output {
	struct outfile file;
	char *notice;
	struct cli_output *outer;
};

/* Whether @call is a script's line that can look at what -w has recorded so far. */
static inline bool cli_may_read_capture(const struct cli_call *call)
{
	return call->flags.capture && call->line && call->command->first_input &&
	       (call->command->group == CLI_GROUP_TRACES ||
		call->command->group == CLI_GROUP_PACKETS);
}

/* These run before anything is sent, for each call in its order: inputs, then the output. */
int cli_check_inputs(const struct cli_call *call, struct tlpcraft_error *error);
int cli_check_map(const struct cli_call *call, const char *name, struct tlpcraft_error *error);
int cli_check_output(const struct cli_call *call, const char *path, struct tlpcraft_error *error);

/* The mode for a file with the contents of the target's BARs. */
mode_t cli_bar_mode(const struct cli_session *session);
/* Outputs are closed in the reverse order of their opening. */
int cli_output_open(struct cli_output *output, const char *path, mode_t mode,
		    struct tlpcraft_error *error);
int cli_output_flush(struct cli_output *output, struct tlpcraft_error *error);
/* Completes the file, unless @err says that it is incomplete. Returns the first error. */
int cli_output_close(struct cli_output *output, int err, struct tlpcraft_error *error);
/* From now on, a fatal signal or exit() says where the open outputs are kept. */
void cli_outputs_guard(void);
/* The handler for those signals. */
void cli_die(int number);

#endif /* CLI_FILES_H */
