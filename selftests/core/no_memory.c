// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each allocation of the library fails in turn: the call says so, or does its job without.
 * The linker sends the allocations here, and ASan finds what is leaked on the way out.
 */
#include <kselftest_harness.h>
#include <tlpcraft/place.h>

#include "lib/target/handle.h"

#define STORED	"selftests/cli/stored/"

/* The allocation that brings it to zero fails. */
static int countdown;

#define FAILING(name, parameters, arguments)		\
	void *__real_##name parameters;			\
	void *__wrap_##name parameters			\
	{						\
		if (--countdown)			\
			return __real_##name arguments;	\
		errno = ENOMEM;				\
		return NULL;				\
	}

FAILING(malloc, (size_t size), (size))
FAILING(calloc, (size_t count, size_t size), (count, size))
FAILING(realloc, (void *old, size_t size), (old, size))
FAILING(reallocarray, (void *old, size_t count, size_t size), (old, count, size))
FAILING(strdup, (const char *text), (text))

FIXTURE(memory) {
	struct tlpcraft_error error;
	u8 data[8];
};

FIXTURE_VARIANT(memory) {
	const char *target, *device, *place, *map;
	u8 first_byte;
};

FIXTURE_VARIANT_ADD(memory, fabric) {
	"sim", "mem", "CAP_EXP+0.b", NULL, 0x10
};

FIXTURE_VARIANT_ADD(memory, topology_and_map) {
	"sim:" STORED "topology.ini", "card", "Control.Mode", STORED "map.ini", 0
};

FIXTURE_VARIANT_ADD(memory, dump) {
	"dump:" STORED "config.dump", "03:00.0", "COMMAND", NULL, 0x07
};

FIXTURE_SETUP(memory)
{
	/* Installed tests start in their own directory. */
	if (access(STORED, F_OK))
		ASSERT_EQ(0, chdir("../.."));
}

FIXTURE_TEARDOWN(memory)
{
}

static int read_place(const FIXTURE_VARIANT(memory) * what, u8 *data, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = tlpcraft_open(what->target, error);
	struct tlpcraft_function function;
	struct tlpcraft_place place;
	int err;

	if (!tc)
		return -ENODEV;
	err = tlpcraft_find(tc, what->device, &function, error) ?:
	      tlpcraft_resolve(tc, &function, what->place, what->map, &place, error) ?:
	      tlpcraft_read(tc, NULL, &place.range, data, error);
	tlpcraft_close(tc);
	return err;
}

TEST_F(memory, runs_out_at_each_step)
{
	int nth = 0, failures = 0;

	do {
		countdown = ++nth;
		self->data[0] = 0xff;
		if (read_place(variant, self->data, &self->error)) {
			failures++;
			ASSERT_GE(0, countdown)
				TH_LOG("%s", self->error.message);
			EXPECT_EQ(TLPCRAFT_DENIED, self->error.severity);
			EXPECT_NE(NULL, strstr(self->error.message, "memory"))
				TH_LOG("allocation %d: %s", nth, self->error.message);
		} else {
			EXPECT_EQ(variant->first_byte, self->data[0]);
		}
	} while (countdown <= 0);
	countdown = 0;
	EXPECT_GT(failures, 3);
}

TEST_HARNESS_MAIN
