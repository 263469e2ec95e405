// SPDX-License-Identifier: GPL-2.0-only
/*
 * Config space, as the dump reader and then probe, list and read see it. The input is a
 * dump; or after a NUL the registers themselves, of a port and of the function below it.
 */
#include "fuzz/fuzz.h"
#include "lib/regs/names.h"

#define RAW_SIZE	0x280

struct names *__wrap_tc_names_open(void);

/* Loading pci.ids would take all the time. */
struct names *__wrap_tc_names_open(void)
{
	return NULL;
}

static const char *dump_of(const u8 *data, size_t size)
{
	static char text[8 * RAW_SIZE];
	int at = 0;

	for (size_t i = 0; i < min_t(size_t, ALIGN_DOWN(size, 16), 2 * RAW_SIZE); i++) {
		if (i % RAW_SIZE == 0)
			at += sprintf(text + at, "\n\n%s Function", i ? "01:00.0" : "00:01.0");
		if (i % 16 == 0)
			at += sprintf(text + at, "\n%02zx:", i % RAW_SIZE);
		at += sprintf(text + at, " %02x", data[i]);
	}
	return input_file((const u8 *)text, at);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const commands[] = {
		"probe 01:00.0",
		"probe --json",
		"probe",
		"list",
		"read -k 01:00.0 COMMAND DevCtl LnkSta.Speed UESta CAP_MSI+4.l ECAP_VNDR+4.l@1",
	};

	run_command("-t dump:%s %s",
		    size && !*data ? dump_of(data + 1, size - 1) : input_file(data, size),
		    commands[input_choice(size, ARRAY_SIZE(commands))]);
	return 0;
}
