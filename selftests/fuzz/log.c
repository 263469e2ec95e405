// SPDX-License-Identifier: GPL-2.0-only
/* Pasted logs: the records do not depend on how the text arrives, and decode can show them. */
#include <zlib.h>

#include "fuzz/fuzz.h"
#include "lib/trace/log/log.h"

static void add_to_digest(void *context, const struct trace_record *record)
{
	u64 facts[] = { record->line, record->reporter.id, record->severity, record->errors,
			record->count, record->form, record->size };
	unsigned long *digest = context;

	*digest = crc32(*digest, (const u8 *)facts, sizeof(facts));
	if (record->size)
		*digest = crc32(*digest, record->wire, record->size);
}

static unsigned long digest_of(const u8 *data, size_t size, size_t piece)
{
	struct log_regions *regions = cli_need(tc_regions_create());
	unsigned long digest = 0;
	struct log_reader *reader = cli_need(tc_log_create(regions, 0, add_to_digest, &digest));

	for (size_t at = 0; at < size; at += piece)
		tc_log_feed(reader, (const char *)data + at, min_t(size_t, piece, size - at));
	tc_log_finish(reader);
	free(reader);
	free(regions);
	return digest;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const options[] = {
		"-k", "--json", "--explain", "--summary", "--flit", "--swap", "-q"
	};

	assert(digest_of(data, size, size) == digest_of(data, size, 7));
	run_command("decode %s %s", options[input_choice(size, ARRAY_SIZE(options))],
		    input_file(data, size));
	return 0;
}
