/* SPDX-License-Identifier: GPL-2.0-only */
/* Completing a command line, for the shell and for bash alike. */
#ifndef CLI_SHELL_COMPLETE_H
#define CLI_SHELL_COMPLETE_H

#include "cli/command.h"

/**
 * struct completion - the ways in which a line's last word could end
 * @words: whole words; one that ends in '.' or '=' is only the start of its argument
 * @count: how many
 * @files: the word is a path, which the caller completes itself
 */
struct completion {
	char **words;
	size_t count;
	bool files;
};

/* @line is what follows "tlpcraft", up to the cursor. No request is sent, and nothing fails. */
void cli_complete(struct completion *completion, struct cli_session *session, const char *line);
void cli_completion_release(struct completion *completion);

#endif /* CLI_SHELL_COMPLETE_H */
