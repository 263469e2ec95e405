// SPDX-License-Identifier: GPL-2.0-only
/* Reads whose caller wants no completions, against sysfs and against QEMU's trace. */
#include <sys/mman.h>

#include "client.h"

#define PLAIN		(TLPCRAFT_F_DATA_ONLY | TLPCRAFT_F_NO_REMARKS)
#define NVME_ID		0x0300
#define TESTDEV_ID	0x0030
#define TRACING		"/sys/kernel/tracing/"
#define EVENTS		TRACING "events/tlpcraft/"

/* The bytes of the @n'th PAYLOAD, and their number */
static const u8 *bytes_of(unsigned int n, size_t *size)
{
	const u8 *packet = nth(TLPCRAFT_A_PAYLOAD, n);

	*size = 0;
	if (!packet)
		return NULL;
	*size = tlpcraft_record_size((const void *)(packet - NLA_HDRLEN)) - sizeof(u32);
	return packet + sizeof(u32);
}

static ssize_t read_sysfs(const char *path, u8 config[SZ_4K])
{
	int fd = open(path, O_RDONLY);
	ssize_t size = read(fd, config, SZ_4K);

	close(fd);
	return size;
}

/* Returns how many bytes came. */
static size_t read_on(u32 flags, u16 id, u32 offset, u32 bytes, u32 extent)
{
	size_t size = 0;

	begin_batch(flags);
	put_u32(TLPCRAFT_A_SIZE, extent);
	put_config(id, offset, bytes, NULL);
	if (!transact())
		bytes_of(0, &size);
	return size;
}

TEST(a_payload_has_the_enabled_bytes_and_zeroes_for_the_rest)
{
	u8 *memory;
	size_t size;
	u64 bar;

	NEED_LAB();
	bar = lab_function(IVSHMEM).bar[2].address;
	memory = mmap(NULL, SZ_4K, PROT_READ | PROT_WRITE, MAP_SHARED,
		      open(SYS(IVSHMEM) "resource2", O_RDWR), 0);
	ASSERT_NE(MAP_FAILED, memory);
	for (unsigned int i = 0; i < SZ_4K; i++)
		memory[i] = 1 + i % 251;

	begin_batch(TLPCRAFT_F_DATA_ONLY | TLPCRAFT_F_KEEP_GOING);
	put_read(bar, SZ_4K);
	put_read(NOWHERE, 4);
	put_read(bar + 3, 98);
	ASSERT_EQ(0, transact());
	EXPECT_EQ(0, count(TLPCRAFT_A_COMPLETION));
	ASSERT_EQ(2, count(TLPCRAFT_A_PAYLOAD));
	EXPECT_EQ(TLP_UR, result(1)->status);
	EXPECT_EQ(0, memcmp(bytes_of(0, &size), memory, SZ_4K));
	EXPECT_EQ(SZ_4K, size);
	EXPECT_EQ(2, *(const u32 *)nth(TLPCRAFT_A_PAYLOAD, 1));
	for (unsigned int i = 0; i < 104; i++)
		ASSERT_EQ(i >= 3 && i < 101 ? memory[i] : 0, bytes_of(1, &size)[i]);
	EXPECT_EQ(104, size);
}

/* edu reads as all ones where it has no register. */
TEST(a_remark_is_left_out_only_on_request)
{
	u64 nothing;

	NEED_LAB();
	nothing = lab_function(EDU).bar[0].address + 0x1000;
	begin_batch(TLPCRAFT_F_DATA_ONLY);
	put_read(nothing, 4);
	ASSERT_EQ(0, transact());
	EXPECT_EQ(1, count(TLPCRAFT_A_CAUSE));
	begin_batch(PLAIN);
	put_read(nothing, 4);
	ASSERT_EQ(0, transact());
	EXPECT_EQ(0, count(TLPCRAFT_A_CAUSE));
	EXPECT_EQ(1, count(TLPCRAFT_A_PAYLOAD));
}

/* A slow guest may stop any of them short, but none may go too far. */
TEST(a_config_read_goes_on_only_over_whole_dws_that_exist)
{
	u8 config[SZ_4K];
	size_t size, most = 0;

	NEED_LAB();
	ASSERT_EQ(SZ_4K, read_sysfs(SYS(NVME) "config", config));
	for (int i = 0; i < 10; i++) {
		size = read_on(PLAIN, NVME_ID, 8, 4, 23);
		EXPECT_EQ(0, memcmp(bytes_of(0, &size), config + 8, size));
		EXPECT_EQ(size / 4, result(0)->accesses);
		most = max_t(size_t, most, size);
	}
	EXPECT_EQ(20, most);
	EXPECT_GE(8, read_on(PLAIN, TESTDEV_ID, 0xf8, 4, U32_MAX));
	EXPECT_GE(8, read_on(PLAIN, NVME_ID, 0xff8, 4, U32_MAX));
	EXPECT_EQ(4, read_on(PLAIN, NVME_ID, 0, 4, 1));
	EXPECT_EQ(4, read_on(PLAIN, NVME_ID, 0, 2, 64));
	EXPECT_EQ(0, read_on(PLAIN, TESTDEV_ID, 0x100, 4, 64));
	EXPECT_EQ(TLPCRAFT_REASON_BEYOND_CONFIG_SPACE, first_reason());
	EXPECT_EQ(0, read_on(PLAIN | TLPCRAFT_F_DRY_RUN, NVME_ID, 0, 4, 64));
	EXPECT_EQ(TLPCRAFT_DRY_RUN, result(0)->outcome);
}

TEST(reads_that_go_on_stay_inside_the_reply)
{
	u8 config[SZ_4K];
	const u8 *bytes;
	size_t size;

	NEED_LAB();
	ASSERT_EQ(SZ_4K, read_sysfs(SYS(NVME) "config", config));
	begin_batch(PLAIN);
	put_u32(TLPCRAFT_A_SIZE, SZ_4K);
	for (int i = 0; i < 100; i++)
		put_config(NVME_ID, 0, 4, NULL);
	ASSERT_EQ(0, transact());
	ASSERT_LT(0, count(TLPCRAFT_A_RESULT));
	EXPECT_EQ(count(TLPCRAFT_A_RESULT), count(TLPCRAFT_A_PAYLOAD));
	for (int i = 0; (bytes = bytes_of(i, &size)); i++)
		EXPECT_EQ(0, memcmp(bytes, config, size));
}

TEST(a_trace_or_a_tracepoint_still_gets_each_completion)
{
	NEED_LAB();
	EXPECT_EQ(0, read_on(PLAIN | TLPCRAFT_F_TRACE, NVME_ID, 0, 4, 64));
	EXPECT_EQ(1, count(TLPCRAFT_A_COMPLETION));
	EXPECT_EQ(1, result(0)->accesses);

	ASSERT_EQ(0, write_file(EVENTS "tlpcraft_completion/enable", "1"));
	EXPECT_EQ(0, read_on(PLAIN, NVME_ID, 0, 4, 64));
	EXPECT_EQ(0, write_file(EVENTS "tlpcraft_completion/enable", "0"));
	EXPECT_EQ(0, shell("grep -q CplD " TRACING "trace; echo >" TRACING "trace"));
	EXPECT_EQ(1, count(TLPCRAFT_A_COMPLETION));
	EXPECT_EQ(1, result(0)->accesses);
}

static int read_range(const char *name, u32 offset, u32 size, u8 *to, struct tlpcraft_error *error)
{
	struct tlpcraft_function function = lab_function(name);
	const struct tlpcraft_range range = { &function, TLPCRAFT_NO_BAR, offset, size };
	struct tlpcraft *tc = tlpcraft_open(TLPCRAFT_HOST, error);
	int err = tlpcraft_read(tc, NULL, &range, to, error);

	tlpcraft_close(tc);
	return err;
}

TEST(ragged_ranges_of_config_space_equal_sysfs)
{
	static const u32 sizes[] = { 1, 2, 3, 4, 5, 7, 8, 9, 12, 255, SZ_4K - 4 };
	u8 config[SZ_4K], ours[SZ_4K + 1];
	struct tlpcraft_error error;

	NEED_LAB();
	ASSERT_EQ(SZ_4K, read_sysfs(SYS(E1000E) "config", config));
	for (u32 offset = 0; offset <= 4; offset++) {
		for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
			memset(ours, 0x5a, sizeof(ours));
			ASSERT_EQ(0, read_range(E1000E, offset, sizes[i], ours, &error));
			EXPECT_EQ(0, memcmp(ours, config + offset, sizes[i]));
			EXPECT_EQ(0x5a, ours[sizes[i]]);
		}
	}
	EXPECT_EQ(-EIO, read_range(TESTDEV, 0xf0, 32, ours, &error));
	EXPECT_STREQ("beyond-config-space", error.reason);
}

/* The shell's "cat" ends, and with it the trace, when the pipe is closed. */
TEST(the_device_sees_the_accesses_that_were_asked_for)
{
	struct tlpcraft_error error;
	char seen[256];
	FILE *tracing;
	u8 bytes[17];

	NEED_LAB();
	unlink("/tmp/tracing");
	tracing = popen("qemu-trace -o /tmp/accesses sh -c 'touch /tmp/tracing; cat'", "w");
	ASSERT_EQ(0, shell("until rm /tmp/tracing 2>/dev/null; do sleep 0.1; done"));
	EXPECT_EQ(0, read_range(NVME, 2, sizeof(bytes), bytes, &error));
	ASSERT_EQ(0, pclose(tracing));
	ASSERT_EQ(0, shell("cut -d ' ' -f 4,5 /tmp/accesses | xargs >/tmp/seen"));
	ASSERT_EQ(0, read_file("/tmp/seen", seen, sizeof(seen)));
	EXPECT_STREQ("0x2 2 0x4 4 0x8 4 0xc 4 0x10 2 0x12 1\n", seen);
}

TEST_HARNESS_MAIN
