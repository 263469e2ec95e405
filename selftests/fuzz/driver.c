// SPDX-License-Identifier: GPL-2.0-only
/* The logs of mmiotrace and QEMU, and captures of a watch, through each way to show them. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const commands[] = {
		"decode --map tools/maps/nvme.ini",
		"decode --json",
		"decode --script",
		"decode --summary --device 03:00.0",
		"decode --explain --address 0-ffffffff",
		"stats --json",
		"ladder",
		"check",
	};

	run_command("%s %s", commands[input_choice(size, ARRAY_SIZE(commands))],
		    input_file(data, size));
	return 0;
}
