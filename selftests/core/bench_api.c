// SPDX-License-Identifier: GPL-2.0-only
/* The library's objects, through its public headers alone, so that the sanitizers see them. */
#include <errno.h>
#include <sys/mman.h>
#include <kselftest_harness.h>
#include <tlpcraft/device.h>
#include <tlpcraft/trace.h>

#define WORDS(...)	((const char *const[]){ __VA_ARGS__, NULL })
#define SECOND		1000000000ULL

static struct tlpcraft_error error;

FIXTURE(bench) {
	struct tlpcraft *tc;
	struct tlpcraft_device *mem;
	struct tlpcraft_device *dma;
};

FIXTURE_SETUP(bench)
{
	self->tc = tlpcraft_open("sim", &error);
	ASSERT_NE(NULL, self->tc);
	self->mem = tlpcraft_device_open(self->tc, "mem", NULL, &error);
	self->dma = tlpcraft_device_open(self->tc, "dma", WORDS("width=4"), &error);
	ASSERT_TRUE(self->mem && self->dma);
}

/* A device may be closed after its target. */
FIXTURE_TEARDOWN(bench)
{
	tlpcraft_device_close(self->mem);
	tlpcraft_close(self->tc);
	tlpcraft_device_close(self->dma);
}

/* Frees @items. Returns how many have @text for @key, or the failure. */
static int count(struct tlpcraft_items *items, const char *key, const char *text)
{
	struct tlpcraft_item *item;
	int ret, found = 0;

	while ((ret = tlpcraft_items_next(items, &item, &error)) > 0) {
		found += !strcmp(tlpcraft_item_text(item, key) ?: "", text);
		tlpcraft_item_free(item);
	}
	tlpcraft_items_free(items);
	return ret ?: found;
}

TEST_F(bench, by_width_and_by_place)
{
	const char *text;
	uint64_t value;

	ASSERT_EQ(0, tlpcraft_device_poke(self->mem, 0, 8, 8, 0x1122334455667788, &error));
	ASSERT_EQ(0, tlpcraft_device_peek(self->mem, 0, 0xe, 2, &value, &error));
	EXPECT_EQ(0x1122, value);
	ASSERT_EQ(0, tlpcraft_device_write(self->mem, "DevCtl.MaxReadReq", 3, &error));
	ASSERT_EQ(0, tlpcraft_device_read_text(self->mem, "DevCtl.MaxReadReq", &text, &error));
	EXPECT_STREQ("1024B", text);
	ASSERT_EQ(0, tlpcraft_device_peek(self->mem, TLPCRAFT_NO_BAR, 0xa, 2, &value, &error));
	EXPECT_EQ(0x0500, value);

	EXPECT_EQ(-EINVAL, tlpcraft_device_poke(self->mem, 0, 0, 1, 0x100, &error));
	EXPECT_EQ(-EINVAL, tlpcraft_device_peek(self->mem, 0, 2, 4, &value, &error));
	EXPECT_EQ(-EINVAL, tlpcraft_device_peek(self->mem, 0, 0, 3, &value, &error));
	EXPECT_EQ(-EINVAL, tlpcraft_device_peek(self->mem, 9, 0, 4, &value, &error));
}

TEST_F(bench, a_switch_takes_no_value)
{
	EXPECT_EQ(NULL, tlpcraft_device_open(self->tc, "mem", WORDS("force=0"), &error));
	EXPECT_STREQ("bad-option", error.reason);
	EXPECT_EQ(NULL, tlpcraft_device_open(self->tc, "mem", WORDS("map"), &error));
}

TEST_F(bench, a_poll_in_slices_keeps_its_timeout)
{
	uint64_t left = SECOND, value;
	int ret, slices = 0;

	tlpcraft_set_wait_slice(self->tc, 1);
	do {
		ret = tlpcraft_device_poll(self->mem, "bar0", "1", &left, &value, &error);
	} while (ret == -EINTR && ++slices);
	EXPECT_EQ(-ETIMEDOUT, ret);
	EXPECT_EQ(0, left);
	EXPECT_TRUE(slices > 1 && slices <= 1000);
}

/* Steps that double from 100 ns fill a second in 24. */
TEST_F(bench, a_wait_for_an_interrupt_goes_on_where_it_was)
{
	struct tlpcraft_items *items;
	struct tlpcraft_item *claim;
	uint64_t left = SECOND;
	int ret, slices = 0;

	ASSERT_EQ(0, tlpcraft_device_claim(self->dma, NULL, &claim, &error));
	tlpcraft_item_free(claim);
	tlpcraft_set_wait_slice(self->tc, 1);
	do {
		ret = tlpcraft_device_irq(self->dma, -1, &left, &items, &error);
	} while (ret == -EINTR && ++slices < 30);
	EXPECT_EQ(-ETIMEDOUT, ret);
	EXPECT_LT(1, slices);
}

TEST_F(bench, a_transfer_in_slices_goes_on_where_it_was)
{
	static unsigned char out[150001], in[sizeof(out)];
	size_t size = sizeof(out), done = 0;
	int ret, slices = 0;

	for (size_t i = 0; i < size; i++)
		out[i] = i % 251;
	tlpcraft_set_wait_slice(self->tc, 1);
	do {
		ret = tlpcraft_device_load(self->mem, "bar2+1", out, size, &done, &error);
	} while (ret == -EINTR && ++slices);
	EXPECT_EQ(0, ret);
	EXPECT_EQ(size, done);
	EXPECT_LT(0, slices);
	ASSERT_EQ(0, tlpcraft_device_dump(self->mem, "bar2+1", in, size, NULL, &error));
	EXPECT_EQ(0, memcmp(in, out, size));

	memset(in, 0, size);
	done = 0;
	ASSERT_EQ(-EINTR, tlpcraft_device_dump(self->mem, "bar2+1", in, size, &done, &error));
	tlpcraft_set_wait_slice(self->tc, 0);
	ASSERT_EQ(0, tlpcraft_device_dump(self->mem, "bar2+1", in, size, &done, &error));
	EXPECT_EQ(0, memcmp(in, out, size));
}

TEST_F(bench, a_mapping_outlasts_its_claim)
{
	struct tlpcraft_items *items;
	struct tlpcraft_item *claim;
	uint64_t size, left = SECOND;
	unsigned char *buffer;
	int fd;

	ASSERT_EQ(0, tlpcraft_device_claim(self->dma, WORDS("buffer=5000"), &claim, &error));
	ASSERT_TRUE(tlpcraft_item_number(claim, "size", &size));
	EXPECT_EQ(8192, size);
	tlpcraft_item_free(claim);
	fd = tlpcraft_device_buffer(self->dma, &error);
	buffer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	ASSERT_NE(MAP_FAILED, buffer);
	close(fd);

	/* Four bytes of the endpoint's own memory, which is zero, and then an interrupt */
	memset(buffer, 0xff, 8);
	ASSERT_EQ(0, tlpcraft_device_write_text(self->dma, "bar0+10.q", "@buffer", &error) ?:
		     tlpcraft_device_write(self->dma, "bar0+1c", 4, &error) ?:
		     tlpcraft_device_write(self->dma, "bar0+8", 3, &error) ?:
		     tlpcraft_device_write(self->dma, "bar0+c", 1, &error));
	ASSERT_EQ(0, tlpcraft_device_irq(self->dma, -1, &left, &items, &error));
	EXPECT_EQ(1, count(items, "type", "interrupt"));
	ASSERT_EQ(0, tlpcraft_device_release(self->dma, &items, &error));
	EXPECT_EQ(1, count(items, "type", "release"));
	EXPECT_EQ(0, memcmp(buffer, "\0\0\0\0\xff", 5));
	EXPECT_GT(0, tlpcraft_device_buffer(self->dma, &error));
	munmap(buffer, size);
}

TEST_F(bench, results)
{
	static const uint8_t read[] = { 0, 0, 0, 1, 0, 0, 5, 0xf, 0, 0, 0, 0x10 };
	struct tlpcraft_items *items;
	struct tlpcraft_item *item;
	uint64_t value;

	ASSERT_EQ(0, tlpcraft_send(self->tc, read, sizeof(read), NULL, &item, &error));
	EXPECT_STREQ("UR", tlpcraft_item_text(item, "completions.0.status"));
	EXPECT_TRUE(tlpcraft_item_number(item, "request.address", &value) && value == 0x10);
	EXPECT_FALSE(tlpcraft_item_number(item, "status", &value));
	EXPECT_EQ(NULL, tlpcraft_item_text(item, "completions.1.status"));
	tlpcraft_item_free(item);
	ASSERT_EQ(0, tlpcraft_list(self->tc, "all:below=switch", &items, &error));
	EXPECT_EQ(2, count(items, "bridge", "false"));
	ASSERT_EQ(0, tlpcraft_device_write(self->mem, "COMMAND", 0, &error));
	ASSERT_EQ(0, tlpcraft_probe(self->tc, "mem", &items, &error));
	EXPECT_EQ(1, count(items, "type", "summary"));
	EXPECT_EQ(0, tlpcraft_device_reset(self->mem, NULL, &error));
}

TEST(a_sequence_can_be_left_at_any_point)
{
	static const char reads[] = "00000001 0000050f 80000000\n00000001 0000050f 80000000\n";
	char path[] = "/tmp/tlpcraft-XXXXXX";
	struct tlpcraft_items *items;
	struct tlpcraft_item *item;
	int fd = mkstemp(path);

	ASSERT_EQ(strlen(reads), write(fd, reads, strlen(reads)));
	close(fd);
	for (int taken = 0; taken < 3; taken++) {
		for (int checking = 0; checking < 2; checking++) {
			ASSERT_EQ(0, checking ? tlpcraft_check(path, NULL, &items, &error) :
						tlpcraft_decode(path, NULL, &items, &error));
			for (int i = 0; i < taken; i++) {
				ASSERT_EQ(1, tlpcraft_items_next(items, &item, &error));
				tlpcraft_item_free(item);
			}
			tlpcraft_items_free(items);
		}
	}
	EXPECT_EQ(-EINVAL, tlpcraft_check(path, WORDS("mps=3"), &items, &error));
	unlink(path);
	ASSERT_EQ(0, tlpcraft_decode_bytes(reads, strlen(reads), NULL, &items, &error));
	EXPECT_EQ(2, count(items, "kind", "MRd"));
}

TEST_HARNESS_MAIN
