/* SPDX-License-Identifier: GPL-2.0-only */
/* Memory that is given back all at once. Without memory the command exits. */
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include "tlp/platform.h"

/* What a command line or a script has allocated; all zero is nothing. */
struct cli_memory {
	struct cli_piece *pieces;
};

__attribute__((__noreturn__)) void cli_out_of_memory(void);
void *cli_memory_take(struct cli_memory *memory, size_t size);
void cli_memory_release(struct cli_memory *memory);

static inline void *cli_need(void *memory)
{
	if (!memory)
		cli_out_of_memory();
	return memory;
}

#endif /* CLI_MEMORY_H */
