// SPDX-License-Identifier: GPL-2.0-only
/* Memory that is handed out piece by piece, and given back all at once. */
#include <tlpcraft/tlpcraft.h>

#include "cli/memory.h"

struct cli_piece {
	struct cli_piece *next;
	u64 bytes[];
};

void cli_out_of_memory(void)
{
	fputs("tlpcraft: out of memory\n", stderr);
	exit(TLPCRAFT_DENIED);
}

void *cli_memory_take(struct cli_memory *memory, size_t size)
{
	struct cli_piece *piece = cli_need(calloc(1, sizeof(*piece) + size));

	piece->next = memory->pieces;
	memory->pieces = piece;
	return piece->bytes;
}

void cli_memory_release(struct cli_memory *memory)
{
	while (memory->pieces) {
		struct cli_piece *piece = memory->pieces;

		memory->pieces = piece->next;
		free(piece);
	}
}
