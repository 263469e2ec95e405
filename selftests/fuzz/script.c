// SPDX-License-Identifier: GPL-2.0-only
/*
 * Scripts, parsed and checked but never run: one could name any file or device. Some
 * checks read a file, so the linker sends fopen() here, where none is real.
 */
#include "cli/access/place.h"
#include "cli/shell/script.h"
#include "fuzz/fuzz.h"

FILE *__wrap_fopen64(const char *path, const char *mode);
struct tlpcraft *__wrap_tlpcraft_open(const char *name, struct tlpcraft_error *error);

FILE *__wrap_fopen64(const char *path, const char *mode)
{
	static const char map[] = "[Reg]\nbar = 0\noffset = 8\nwidth = 4\naccess = rw\n"
				  "[Reg.Go]\nbits = 3:1\n";

	assert(*mode == 'r');
	errno = ENOENT;
	return strcmp(path, "file") ? NULL : input_stream((const u8 *)map, strlen(map));
}

/* No check may open a target. */
struct tlpcraft *__wrap_tlpcraft_open(const char *name, struct tlpcraft_error *error)
{
	abort();
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const argv[] = { "-t", "sim", "run", "-D", "dev=03:00.0", "-", NULL };
	struct cli_session session = {};
	struct cli_memory memory = {};
	struct cli_call owner = { .session = &session, .memory = &memory };
	struct script script = { .session = &session, .owner = &owner };
	FILE *stream = input_stream(data, size);
	struct tlpcraft_error error = {};

	assert(!cli_parse(&owner, ARRAY_SIZE(argv) - 1, (char **)argv, &error));
	session.flags = owner.flags;
	if (cli_script_add_stream(&script, stream, "input", &error))
		assert_explained(&error);
	fclose(stream);
	cli_script_release(&script);
	cli_memory_release(&memory);
	cli_maps_forget();
	return 0;
}
