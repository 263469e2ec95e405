// SPDX-License-Identifier: GPL-2.0-only
/* What only a program can do with a claim: map it, poll it, read it, and send it bad messages. */
#include <sys/epoll.h>
#include <sys/wait.h>

#include "claimed.h"

/* Only so that a lost interrupt ends the test */
#define PATIENCE_MS	20000

#define CGROUPS		"/sys/fs/cgroup/"
#define CGROUP		CGROUPS "selftest-claim/"

#define NVME_CC		0x14
#define NVME_CSTS	0x1c
#define NVME_AQA	0x24
#define NVME_ASQ	0x28
#define NVME_DOORBELL	0x1000

static const char pattern[TRANSFER_SIZE] = "These bytes go to the device, and come back from it.";
static const u8 zeroes[BUFFER_SIZE];

struct mapped {
	u64 address;
	int fd;
	u8 *buffer;
};

/* The claim that each test of edu begins with */
static struct mapped first;

FIXTURE(edu) {};

/* The mapping is the only reference to a file of its own. */
static void claim_and_map(struct __test_metadata *_metadata, struct mapped *claim)
{
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){}));
	claim->address = dut.report.claim.address;
	claim->fd = open_claim(TLPCRAFT_ANY_VECTOR);
	claim->buffer = map_buffer(claim->fd);
	ASSERT_NE(NULL, claim->buffer);
	close(claim->fd);
	claim->fd = open_claim(TLPCRAFT_ANY_VECTOR);
}

FIXTURE_SETUP(edu)
{
	need_iommu(_metadata, true);
	ASSERT_TRUE(choose_dut(EDU));
	claim_and_map(_metadata, &first);
}

FIXTURE_TEARDOWN(edu)
{
	put_dut_back(_metadata);
}

static int transfer(u64 address, u32 command)
{
	return start_transfer(address, command) ?: await_bit(EDU_DMA_COMMAND, false);
}

/* epoll looks at a file again only when it is woken, so an event proves the wake-up. */
static int watch(int fd)
{
	int watcher = epoll_create1(0);

	return epoll_ctl(watcher, EPOLL_CTL_ADD, fd, &(struct epoll_event){ EPOLLIN }) ?: watcher;
}

static u32 woken(int watcher, int ms)
{
	struct epoll_event event;

	return epoll_wait(watcher, &event, 1, ms) == 1 ? event.events : 0;
}

TEST_F(edu, dma_and_a_mapping_see_each_others_writes)
{
	const size_t last = BUFFER_SIZE - TRANSFER_SIZE, across = SZ_4K - TRANSFER_SIZE / 2;
	char bytes[TRANSFER_SIZE];

	EXPECT_EQ(0, memcmp(first.buffer, zeroes, BUFFER_SIZE));
	memcpy(first.buffer + across, pattern, TRANSFER_SIZE);
	ASSERT_EQ(0, transfer(first.address + across, 0));
	ASSERT_EQ(0, transfer(first.address + last, EDU_TO_HOST));
	EXPECT_EQ(0, memcmp(first.buffer + last, pattern, TRANSFER_SIZE));
	ASSERT_EQ(0, read_dut(TLPCRAFT_BUFFER, last, bytes, TRANSFER_SIZE));
	EXPECT_EQ(0, memcmp(bytes, pattern, TRANSFER_SIZE));
}

TEST_F(edu, only_the_buffer_can_be_mapped_and_only_shared)
{
	EXPECT_EQ(MAP_FAILED, mmap(NULL, BUFFER_SIZE + 1, PROT_READ, MAP_SHARED, first.fd, 0));
	EXPECT_EQ(MAP_FAILED, mmap(NULL, 1, PROT_READ, MAP_SHARED, first.fd, BUFFER_SIZE));
	EXPECT_EQ(MAP_FAILED, mmap(NULL, BUFFER_SIZE, PROT_READ, MAP_PRIVATE, first.fd, 0));
}

TEST_F(edu, poll_wakes_for_an_interrupt_and_for_the_end)
{
	int watcher = watch(first.fd);

	EXPECT_EQ(0, woken(watcher, 0));
	ASSERT_EQ(0, write_register(EDU_RAISE, 1));
	EXPECT_EQ(EPOLLIN, woken(watcher, PATIENCE_MS));
	EXPECT_EQ(POLLIN, events_of(first.fd));
	ASSERT_EQ(0, await_interrupt(TLPCRAFT_ANY_VECTOR, 0));
	EXPECT_EQ(1, dut.report.interrupt[0].count);
	EXPECT_EQ(0, woken(watcher, 0));

	ASSERT_EQ(0, release_claim());
	EXPECT_EQ(EPOLLHUP, woken(watcher, 0));
	EXPECT_EQ(POLLHUP, events_of(first.fd));
}

TEST_F(edu, a_read_takes_each_interrupt_once)
{
	u8 too_few[TLPCRAFT_CLAIM_READ_SIZE - 1];

	ASSERT_EQ(0, fcntl(first.fd, F_SETFL, O_NONBLOCK));
	EXPECT_EQ(-EAGAIN, await_on_file(first.fd));
	ASSERT_EQ(0, write_register(EDU_RAISE, 1));
	ASSERT_EQ(EPOLLIN, woken(watch(first.fd), PATIENCE_MS));
	EXPECT_TRUE(read(first.fd, too_few, sizeof(too_few)) < 0 && errno == EINVAL);
	EXPECT_TRUE(read(first.fd, (void *)zeroes, sizeof(zeroes)) < 0 && errno == EFAULT);
	ASSERT_EQ(0, await_on_file(first.fd));
	EXPECT_EQ(first.address, dut.report.claim.address);
	ASSERT_EQ(1, dut.report.nr_interrupts);
	EXPECT_EQ(1, dut.report.interrupt[0].count);
	EXPECT_EQ(-EAGAIN, await_on_file(first.fd));
	EXPECT_EQ(-ETIMEDOUT, await_interrupt(TLPCRAFT_ANY_VECTOR, 0));
}

/* A transfer of edu takes 100 ms. The kernel may have dropped the report, but that is one too. */
TEST_F(edu, a_read_waits_for_an_interrupt_for_blocked_dma_and_for_the_end)
{
	int status;

	ASSERT_EQ(0, start_transfer(first.address, EDU_INTERRUPT));
	ASSERT_EQ(0, await_on_file(first.fd));
	EXPECT_EQ(1, dut.report.nr_interrupts);
	EXPECT_EQ(0, dut.report.nr_faults);

	ASSERT_EQ(0, start_transfer(first.address + BUFFER_SIZE, EDU_TO_HOST));
	ASSERT_EQ(0, await_on_file(first.fd));
	EXPECT_EQ(0, dut.report.nr_interrupts);
	EXPECT_LT(0, dut.report.nr_faults);

	if (!fork()) {
		while (!(status = await_on_file(first.fd)))
			;
		_exit(status != -ENXIO);
	}
	usleep(100000);
	ASSERT_EQ(0, release_claim());
	wait(&status);
	EXPECT_EQ(0, status);
}

/* An acknowledgment through sysfs is one that the module does not see. */
TEST_F(edu, a_read_rearms_intx_while_it_waits)
{
	int bar = open(in_sysfs("resource0"), O_RDWR), fd;
	u32 *registers = mmap(NULL, SZ_4K, PROT_WRITE, MAP_SHARED, bar, 0);

	ASSERT_NE(MAP_FAILED, registers);
	ASSERT_EQ(0, release_claim());
	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){ .irq = TLPCRAFT_IRQ_INTX }));
	fd = open_claim(0);
	ASSERT_EQ(0, write_register(EDU_RAISE, 1));
	ASSERT_EQ(0, await_on_file(fd));
	if (!fork()) {
		usleep(50000);
		__atomic_store_n(&registers[EDU_ACKNOWLEDGE / 4], htole32(1), __ATOMIC_RELAXED);
		while (command_register() & PCI_COMMAND_INTX_DISABLE)
			usleep(5000);
		__atomic_store_n(&registers[EDU_RAISE / 4], htole32(1), __ATOMIC_RELAXED);
		_exit(0);
	}
	ASSERT_EQ(0, await_on_file(fd));
	EXPECT_EQ(1, dut.report.nr_interrupts);
	wait(NULL);
}

TEST_F(edu, a_mapping_outlives_its_claim_out_of_everyones_reach)
{
	struct mapped next;

	memcpy(first.buffer, pattern, TRANSFER_SIZE);
	ASSERT_EQ(0, transfer(first.address, 0));
	ASSERT_EQ(0, release_claim());
	EXPECT_EQ(NULL, map_buffer(first.fd));
	EXPECT_EQ(ENODEV, errno);
	close(first.fd);
	EXPECT_EQ(0, memcmp(first.buffer, pattern, TRANSFER_SIZE));
	memset(first.buffer, 0, BUFFER_SIZE);

	claim_and_map(_metadata, &next);
	ASSERT_EQ(first.address, next.address);
	ASSERT_EQ(0, transfer(next.address, EDU_TO_HOST));
	EXPECT_EQ(0, memcmp(next.buffer, pattern, TRANSFER_SIZE));
	EXPECT_EQ(0, memcmp(first.buffer, zeroes, BUFFER_SIZE));
	memset(first.buffer, 0xff, BUFFER_SIZE);
	EXPECT_EQ(0, memcmp(next.buffer, pattern, TRANSFER_SIZE));
}

/* The mapping shows what would happen to the pages if they had been freed. */
TEST_F(edu, the_function_cannot_reach_the_buffer_after_an_unbind)
{
	char type[16];

	memcpy(first.buffer, pattern, TRANSFER_SIZE);
	ASSERT_EQ(0, transfer(first.address, 0));
	ASSERT_EQ(0, transfer(first.address + SZ_4K, EDU_TO_HOST));
	ASSERT_EQ(0, write_file(in_sysfs("driver/unbind"), "0000:" EDU));
	memset(first.buffer, 0, BUFFER_SIZE);

	ASSERT_EQ(0, command_register() & PCI_COMMAND_MASTER);
	if (read_file(in_sysfs("iommu_group/type"), type, sizeof(type)) || !strstr(type, "DMA"))
		SKIP(return, "without a claim, the IOMMU would let the write through");
	ASSERT_TRUE(set_command_register(PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER));
	ASSERT_EQ(0, transfer(first.address + SZ_4K, EDU_TO_HOST));
	EXPECT_EQ(0, memcmp(first.buffer, zeroes, BUFFER_SIZE));
}

static void begin_edu(u8 command)
{
	begin(command, TLPCRAFT_HOST);
	put(TLPCRAFT_A_ID, &dut.function.id, sizeof(dut.function.id));
}

TEST_F(edu, messages_that_lack_an_attribute_or_have_a_foreign_one_are_refused)
{
	for (u8 command = TLPCRAFT_CMD_CLAIM; command <= TLPCRAFT_CMD_OPEN_CLAIM; command++) {
		begin(command, TLPCRAFT_HOST);
		EXPECT_EQ(-EINVAL, transact());
		EXPECT_STREQ("the attribute ID is missing", complaint);
		begin_claim(command, TLPCRAFT_HOST, dut.function.id);
		put_u32(TLPCRAFT_A_INDEX, 0);
		EXPECT_EQ(-EINVAL, transact());
		begin_claim(command, TLPCRAFT_HOST, dut.function.id);
		put(TLPCRAFT_A_ID, &dut.function.id, sizeof(dut.function.id));
		EXPECT_EQ(-EINVAL, transact());
	}
	for (u8 cmd = TLPCRAFT_CMD_READ_BUFFER; cmd <= TLPCRAFT_CMD_WRITE_BUFFER; cmd++) {
		begin_edu(cmd);
		put_u32(TLPCRAFT_A_OFFSET, 0);
		EXPECT_EQ(-EINVAL, transact());
	}
	EXPECT_EQ(0, events_of(first.fd));
}

TEST_F(edu, impossible_claims_are_refused)
{
	static const struct tlpcraft_claim bad[] = {
		{ .size = TLPCRAFT_MAX_BUFFER + 1 },
		{ .size = U64_MAX },
		{ .address = SZ_1M },
		{ .address = 0x123, .flags = TLPCRAFT_CLAIM_AT },
		{ .flags = TLPCRAFT_CLAIM_CONFINED },
		{ .irq = TLPCRAFT_IRQ_NONE + 1 },
		{ .irq = TLPCRAFT_IRQ_INTX, .vectors = 2 },
		{ .vectors = TLPCRAFT_MAX_VECTORS + 1 },
		{ .dma_bits = 65 },
		{ .pad = 1 },
	};
	const struct tlpcraft_claim wraps = { .address = NOWHERE, .flags = TLPCRAFT_CLAIM_AT };

	ASSERT_EQ(0, release_claim());
	for (size_t i = 0; i < ARRAY_SIZE(bad); i++) {
		u32 offset;

		begin_edu(TLPCRAFT_CMD_CLAIM);
		offset = put(TLPCRAFT_A_CLAIM, &bad[i], sizeof(bad[i]));
		EXPECT_EQ(-EINVAL, transact());
		EXPECT_EQ(offset, bad_offset);
	}
	begin_edu(TLPCRAFT_CMD_CLAIM);
	put(TLPCRAFT_A_CLAIM, zeroes, sizeof(wraps) - 1);
	EXPECT_EQ(-ERANGE, transact());
	begin_edu(TLPCRAFT_CMD_CLAIM);
	put_u32(TLPCRAFT_A_FLAGS, TLPCRAFT_F_FORCE);
	EXPECT_EQ(-EINVAL, transact());
	EXPECT_EQ(-EIO, make_claim(wraps));
	EXPECT_STREQ(tlpcraft_reason_name(TLPCRAFT_REASON_OUT_OF_REACH), dut.error.reason);
	EXPECT_TRUE(is_free());
}

static int refusal_of_bytes(u8 command, u32 offset, u32 size)
{
	static u8 ones[TLPCRAFT_MAX_DATA + 1];

	begin_edu(command);
	put_u32(TLPCRAFT_A_OFFSET, offset);
	if (command == TLPCRAFT_CMD_READ_BUFFER)
		put_u32(TLPCRAFT_A_SIZE, size);
	else
		put(TLPCRAFT_A_DATA, memset(ones, 0xff, size), size);
	return transact() ?: (int)first_reason();
}

TEST_F(edu, bytes_and_vectors_beyond_the_claim_are_refused)
{
	for (u8 cmd = TLPCRAFT_CMD_READ_BUFFER; cmd <= TLPCRAFT_CMD_WRITE_BUFFER; cmd++) {
		EXPECT_EQ(TLPCRAFT_REASON_PAST_BUFFER_END,
			  refusal_of_bytes(cmd, BUFFER_SIZE - 3, 4));
		EXPECT_EQ(TLPCRAFT_REASON_PAST_BUFFER_END, refusal_of_bytes(cmd, U32_MAX, 2));
		EXPECT_GT(0, refusal_of_bytes(cmd, 0, TLPCRAFT_MAX_DATA + 1));
	}
	EXPECT_EQ(-E2BIG, refusal_of_bytes(TLPCRAFT_CMD_READ_BUFFER, 1, U32_MAX));
	EXPECT_EQ(0, memcmp(first.buffer, zeroes, BUFFER_SIZE));
	EXPECT_EQ(-EINVAL, open_claim(1));
	EXPECT_EQ(-EINVAL, await_interrupt(1, 0));
}

FIXTURE(nvme) {};

FIXTURE_SETUP(nvme)
{
	need_iommu(_metadata, true);
	ASSERT_TRUE(choose_dut(NVME));
}

FIXTURE_TEARDOWN(nvme)
{
	put_dut_back(_metadata);
}

/* Admin queues of two entries in the admin two pages, and Identify into the third */
static int identify(u8 *buffer, u64 address)
{
	const __le64 queues[] = { htole64(address), htole64(address + SZ_4K) };

	put_unaligned_le32(6, buffer);
	put_unaligned_le32(address + 2 * SZ_4K, buffer + 0x18);
	put_unaligned_le32(1, buffer + 0x28);
	return write_register(NVME_CC, 0) ?: await_bit(NVME_CSTS, false) ?:
	       write_register(NVME_AQA, 0x00010001) ?:
	       write_bar0(NVME_ASQ, queues, sizeof(queues)) ?:
	       write_register(NVME_CC, 0x00460001) ?: await_bit(NVME_CSTS, true) ?:
	       write_register(NVME_DOORBELL, 1);
}

/* The admin queue has vector 0. */
TEST_F(nvme, poll_wakes_only_for_its_vector)
{
	int fd, admin, other;
	u8 *buffer;

	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){ .vectors = 2 }));
	fd = open_claim(0);
	admin = watch(fd);
	other = watch(open_claim(1));
	buffer = map_buffer(fd);
	ASSERT_NE(NULL, buffer);

	ASSERT_EQ(0, identify(buffer, dut.report.claim.address));
	EXPECT_EQ(EPOLLIN, woken(admin, PATIENCE_MS));
	EXPECT_EQ(dut.function.vendor, get_unaligned_le16(buffer + 2 * SZ_4K));
	EXPECT_EQ(0, woken(other, 0));
	EXPECT_EQ(-ETIMEDOUT, await_interrupt(1, 0));
	EXPECT_EQ(POLLIN, events_of(fd));
	EXPECT_EQ(0, write_register(NVME_DOORBELL + 4, 1));

	ASSERT_EQ(0, release_claim());
	EXPECT_EQ(EPOLLHUP, woken(other, 0));
}

FIXTURE(cgroup) { bool had_memory; };

FIXTURE_SETUP(cgroup)
{
	char controllers[128];

	need_iommu(_metadata, true);
	ASSERT_TRUE(choose_dut(EDU));
	ASSERT_EQ(0, read_file(CGROUPS "cgroup.subtree_control", controllers, sizeof(controllers)));
	self->had_memory = strstr(controllers, "memory");
	ASSERT_EQ(0, write_file(CGROUPS "cgroup.subtree_control", "+memory"));
	ASSERT_EQ(0, mkdir(CGROUP, 0755));
	ASSERT_EQ(0, write_file(CGROUP "cgroup.procs", "0"));
}

FIXTURE_TEARDOWN(cgroup)
{
	EXPECT_EQ(0, write_file(CGROUPS "cgroup.procs", "0"));
	EXPECT_EQ(0, rmdir(CGROUP));
	if (!self->had_memory)
		write_file(CGROUPS "cgroup.subtree_control", "-memory");
	put_dut_back(_metadata);
}

/* The kernel charges in batches, and the test itself has some memory. */
static long charged_mib(void)
{
	char text[32];

	return read_file(CGROUP "memory.current", text, sizeof(text)) ?: atol(text) / SZ_1M;
}

TEST_F(cgroup, is_charged_for_the_buffer_until_its_last_user_goes)
{
	const struct tlpcraft_claim large = { .size = 8 * SZ_1M };
	int fd;

	ASSERT_GT(4, charged_mib());
	ASSERT_EQ(0, make_claim(large));
	EXPECT_LE(8, charged_mib());
	ASSERT_EQ(0, release_claim());
	EXPECT_GT(4, charged_mib());

	ASSERT_EQ(0, make_claim(large));
	fd = open_claim(TLPCRAFT_ANY_VECTOR);
	ASSERT_EQ(0, release_claim());
	EXPECT_LE(8, charged_mib());
	close(fd);
	EXPECT_GT(4, charged_mib());
}

TEST_F(cgroup, refuses_a_buffer_above_its_limit_and_kills_nobody)
{
	char events[256];

	ASSERT_EQ(0, write_file(CGROUP "memory.max", "8M"));
	EXPECT_EQ(-EIO, make_claim((struct tlpcraft_claim){ .size = 16 * SZ_1M }));
	EXPECT_STREQ(tlpcraft_reason_name(TLPCRAFT_REASON_NO_BUFFER), dut.error.reason);
	EXPECT_TRUE(is_free());
	EXPECT_GT(4, charged_mib());
	ASSERT_EQ(0, read_file(CGROUP "memory.events", events, sizeof(events)));
	EXPECT_NE(NULL, strstr(events, "\noom 0\noom_kill 0\n"));
	EXPECT_EQ(0, make_claim((struct tlpcraft_claim){ .size = SZ_1M }));
}

KEEP_EDU_ENABLED
TEST_HARNESS_MAIN
