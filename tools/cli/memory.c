// SPDX-License-Identifier: GPL-2.0-only
/* Memory that is handed out piece by piece, and given back all at once. */
#include <tlpcraft/tlpcraft.h>

#include "cli/memory.h"

/* ASan sees only whole chunks, so it is told of each piece, and a gap is left after each. */
#ifdef __SANITIZE_ADDRESS__
#define WITH_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ASAN
#endif
#endif

#ifdef WITH_ASAN
#include <sanitizer/asan_interface.h>
#define GAP	32
#else
#define ASAN_POISON_MEMORY_REGION(start, size)		((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size)	((void)(start), (void)(size))
#define GAP	0
#endif

void cli_out_of_memory(void)
{
	fputs("tlpcraft: out of memory\n", stderr);
	exit(TLPCRAFT_DENIED);
}

/* No piece is ever used twice, so each is as zeroed as its chunk. */
static void *zeroed_chunk(size_t size)
{
	const size_t header = offsetof(struct _obstack_chunk, contents);
	char *chunk = cli_need(calloc(1, size));

	ASAN_POISON_MEMORY_REGION(chunk + header, size - header);
	return chunk;
}

/* glibc's obstack_alloc() aligns by adding to a null pointer. */
__attribute__((__no_sanitize__("pointer-overflow")))
void *cli_memory_take(struct cli_memory *memory, size_t size)
{
	void *piece;

	if (!memory->used)
		obstack_specify_allocation(&memory->stack, 0, sizeof(u64), zeroed_chunk, free);
	memory->used = true;
	piece = obstack_alloc(&memory->stack, size + GAP);
	ASAN_UNPOISON_MEMORY_REGION(piece, size);
	return piece;
}

void cli_memory_release(struct cli_memory *memory)
{
	if (memory->used)
		obstack_free(&memory->stack, NULL);
	memory->used = false;
}
