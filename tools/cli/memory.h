/* SPDX-License-Identifier: GPL-2.0-only */
/* Memory that is given back all at once. Without memory the command exits. */
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include "tlp/platform.h"

/**
 * struct cli_memory - what a command line or a script has allocated; all zero is nothing
 * @blocks: the newest, from which pieces are cut
 * @size: its size
 * @used: how much of it has been handed out
 */
struct cli_memory {
	struct cli_block *blocks;
	size_t size;
	size_t used;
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
