/* SPDX-License-Identifier: GPL-2.0-only */
/* Lines from a terminal, with editing, history and completion. */
#ifndef CLI_SHELL_EDITOR_H
#define CLI_SHELL_EDITOR_H

#include "cli/command.h"

int cli_editor_open(struct cli_session *session, struct tlpcraft_error *error);
/* A line to free(), empty if Ctrl-C has dropped it; NULL at the end of input. */
char *cli_editor_read(const char *prompt);
void cli_editor_close(void);

#endif /* CLI_SHELL_EDITOR_H */
