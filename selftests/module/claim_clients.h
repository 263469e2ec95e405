/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One client claims and releases through netlink, one through configfs, and all three map the
 * buffer, raise interrupts and start DMA, while something else is done to the function. A mapping
 * must be its own claim's buffer, and each refusal must have a reason that the race explains.
 */
#ifndef SELFTESTS_CLAIM_CLIENTS_H
#define SELFTESTS_CLAIM_CLIENTS_H

#include "claimed.h"
#include "race.h"

/* Each client has a word at the start of the buffer, and edu writes here. */
#define DMA_OFFSET	SZ_4K
#define UNTOUCHED	U64_MAX

static struct seen {
	unsigned long claims;
	unsigned long directories;
	unsigned long mappings;
	unsigned long interrupts;
	unsigned long transfers;
	unsigned long wrong;
	u64 last_tag;
} *seen;

/* edu then does no DMA: it has 28 address bits, and the kernel may have no memory that low. */
static bool unconfined;

static inline void wrong(const char *what, const char *detail)
{
	if (!add(seen->wrong, 1))
		fprintf(stderr, "# %s%s\n", what, detail);
}

static inline void pause_up_to(unsigned int ms)
{
	usleep(lrand48() % (1000 * ms));
}

/* What is written through a mapping is in that claim's buffer, and in no other's. */
static inline void check_mapping(int fd, u64 *word, u64 offset, u64 serial)
{
	u64 tag = add(seen->last_tag, 1) + 1, value;
	int err, gone;

	*word = tag;
	err = read_dut(TLPCRAFT_BUFFER, offset, &value, sizeof(value));
	gone = get_claim();
	if (gone == -ENXIO && events_of(fd) != POLLHUP)
		wrong("the file of a claim that has ended gives no POLLHUP", "");
	if (err || gone || dut.report.claim.serial != serial)
		return;
	if (value != tag)
		wrong("a mapping is not its claim's buffer", "");
	add(seen->mappings, 1);
}

static inline void use_edu(int fd, u64 *target, u64 address)
{
	struct pollfd end = { fd };

	if (!write_register(EDU_RAISE, 1) && !await_interrupt(TLPCRAFT_ANY_VECTOR, 1000000))
		add(seen->interrupts, dut.report.nr_interrupts);
	write_register(EDU_ACKNOWLEDGE, U32_MAX);
	if (unconfined)
		return;

	/* A transfer takes 100 ms. Most are not waited for, and so are under way at the end. */
	__atomic_store_n(target, UNTOUCHED, __ATOMIC_RELAXED);
	if (start_transfer(address, EDU_TO_HOST | EDU_INTERRUPT) || lrand48() % 3)
		return;
	poll(&end, 1, 110);
	add(seen->transfers, get(*target) != UNTOUCHED);
}

static inline void use_claim(int number)
{
	struct tlpcraft_claim claim;
	u64 *buffer;
	int fd;

	if (get_claim())
		return;
	claim = dut.report.claim;
	fd = open_claim(TLPCRAFT_ANY_VECTOR);
	if (fd < 0)
		return;
	buffer = map_buffer(fd);
	if (buffer) {
		check_mapping(fd, &buffer[number], number * sizeof(*buffer), claim.serial);
		if (is_edu())
			use_edu(fd, (void *)buffer + DMA_OFFSET, claim.address + DMA_OFFSET);
		munmap(buffer, BUFFER_SIZE);
	} else if (errno != ENODEV) {
		wrong("mmap() of a live claim: ", strerror(errno));
	}
	close(fd);
}

/* Only the module's refusals are judged; other errors come when it is being unloaded. */
static inline int check_refusal(int err)
{
	static const enum tlpcraft_reason expected[] = {
		TLPCRAFT_REASON_ALREADY_CLAIMED, TLPCRAFT_REASON_CLAIM_DRIVER, TLPCRAFT_REASON_BUSY,
		TLPCRAFT_REASON_GONE, TLPCRAFT_REASON_NO_ANSWER,
		/* A rescan lists a function before it gives it addresses. */
		TLPCRAFT_REASON_CLAIM_UNASSIGNED, TLPCRAFT_REASON_BAR_MOVED,
	};

	if (err != -EIO || dut.error.severity != TLPCRAFT_DENIED)
		return err;
	for (size_t i = 0; i < ARRAY_SIZE(expected); i++)
		if (!strcmp(dut.error.reason, tlpcraft_reason_name(expected[i])))
			return err;
	wrong("refused: ", dut.error.message);
	return err;
}

static inline void own_by_netlink(int number)
{
	const struct tlpcraft_claim claim = {
		.irq = lrand48() % 2 ? TLPCRAFT_IRQ_INTX : TLPCRAFT_IRQ_ANY,
		.flags = unconfined ? TLPCRAFT_CLAIM_NO_IOMMU : 0,
	};

	add(seen->claims, !check_refusal(make_claim(claim)));
	use_claim(number);
	check_refusal(release_claim());
}

static inline void own_by_configfs(int number)
{
	mkdir(in_configfs(""), 0755);
	/* The settings are refused while another's claim lasts. */
	if (!write_file(in_configfs("size"), "16K") &&
	    !write_file(in_configfs("no_iommu"), unconfined ? "1" : "0"))
		add(seen->directories, !write_file(in_configfs("live"), "1"));
	use_claim(number);
	write_file(in_configfs("take"), "1");
	rmdir(in_configfs(""));
}

/* The pause gives the other owner its turn, and rmmod a moment with nothing open. */
static inline void work_on_claims(int number)
{
	static void (* const roles[CLIENTS])(int) = { own_by_netlink, own_by_configfs, use_claim };

	if (connect_dut())
		roles[number](number);
	pause_up_to(40);
}

static inline bool has_seen_everything(void)
{
	return get(seen->claims) && get(seen->directories) && get(seen->mappings) &&
	       (!is_edu() || (get(seen->interrupts) && (unconfined || get(seen->transfers))));
}

/* If what the clients do never succeeds, the test ends by its timeout. */
static inline void start_claim_clients(void)
{
	seen = shared(sizeof(*seen));
	start_clients(work_on_claims);
	while (!has_seen_everything())
		usleep(10000);
}

static inline void stop_claim_clients(struct __test_metadata *_metadata)
{
	stop_clients(_metadata);
	TH_LOG("%lu claims and %lu in configfs, %lu mappings, %lu interrupts, %lu transfers",
	       seen->claims, seen->directories, seen->mappings, seen->interrupts, seen->transfers);
	EXPECT_EQ(0, seen->wrong);
}

#endif /* SELFTESTS_CLAIM_CLIENTS_H */
