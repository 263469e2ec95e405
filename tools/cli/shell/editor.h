/* SPDX-License-Identifier: GPL-2.0-only */
/* Lines from a terminal, with editing, history and completion. */
#ifndef CLI_SHELL_EDITOR_H
#define CLI_SHELL_EDITOR_H

#include "cli/cli.h"

int editor_open(struct cli_session *session, struct tlpcraft_error *error);
/* A line to free(), empty if Ctrl-C has dropped it; NULL at the end of input. */
char *editor_read(const char *prompt);
void editor_close(void);

#endif /* CLI_SHELL_EDITOR_H */
