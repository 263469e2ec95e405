// SPDX-License-Identifier: GPL-2.0-only
/* Memory that is handed out piece by piece, and given back all at once. */
#include <tlpcraft/tlpcraft.h>

#include "cli/memory.h"

/* AddressSanitizer sees the end of a piece only if that is a block of its own. */
#ifdef __SANITIZE_ADDRESS__
#define MAX_BLOCK	0
#else
#define MAX_BLOCK	(2 * SZ_1M - 64)	/* with the headers, one huge page: one fault */
#endif

struct cli_block {
	struct cli_block *next;
	u64 bytes[];
};

void cli_out_of_memory(void)
{
	fputs("tlpcraft: out of memory\n", stderr);
	exit(TLPCRAFT_DENIED);
}

/* Blocks grow, so that a command takes little, and a long script takes few. */
static void add_block(struct cli_memory *memory, size_t least)
{
	size_t size = max_t(size_t, least, min_t(size_t, 8 * memory->size + SZ_1K, MAX_BLOCK));
	struct cli_block *block = cli_need(calloc(1, sizeof(*block) + size));

	block->next = memory->blocks;
	*memory = (struct cli_memory){ block, size };
}

void *cli_memory_take(struct cli_memory *memory, size_t size)
{
	size_t start = ALIGN(memory->used, sizeof(u64));

	if (start + size >= memory->size) {
		add_block(memory, size);
		start = 0;
	}
	memory->used = start + size;
	return (u8 *)memory->blocks->bytes + start;
}

void cli_memory_release(struct cli_memory *memory)
{
	while (memory->blocks) {
		struct cli_block *block = memory->blocks;

		memory->blocks = block->next;
		free(block);
	}
	*memory = (struct cli_memory){};
}
