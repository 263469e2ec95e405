/* SPDX-License-Identifier: GPL-2.0-only */
/* Ending a watch on time, whatever the reader of standard output does. One at a time. */
#ifndef CLI_WATCH_ENDING_H
#define CLI_WATCH_ENDING_H

#include <sys/types.h>

#include "lib/base/error.h"

/* The end is due on SIGINT, SIGTERM or SIGHUP, and when *@child, which may be set later, ends. */
int cli_ending_begin(const pid_t *child, struct tlpcraft_error *error);
/* And after @ns, unless that is 0. */
void cli_ending_set_time(u64 ns);
bool cli_ending_is_due(void);
bool cli_ending_is_by_signal(void);
/* Prints what was held back, which may have to wait for the reader. */
void cli_ending_finish(void);

#endif /* CLI_WATCH_ENDING_H */
