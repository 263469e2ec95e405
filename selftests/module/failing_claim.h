/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Each allocation in the life of a claim fails in turn. Whichever it is, the function ends
 * without a driver or an override, and with its config space as it was. Tests add the variants.
 */
#ifndef SELFTESTS_FAILING_CLAIM_H
#define SELFTESTS_FAILING_CLAIM_H

#include "claimed.h"
#include "failing.h"

/* Enough for the IOMMU's page tables. Deeper lie the many files that sysfs gives a driver. */
#define CLAIM_FRAMES	12
/*
 * A slab that needs a new page counts as one allocation more. So the numbers shift from try to
 * try, and about one pass in four steps over a given allocation.
 */
#define MAX_PASSES	10

static struct tlpcraft_claim wanted;
static int (*claim_and_release)(void);
static unsigned int buffers_refused;
static u8 found_config[PCI_CFG_SPACE_SIZE];

/*
 * The kernel itself warns if an allocation fails under one of these. The first overlooks that a
 * file in /proc/irq is missing, and the second has no way to report a failure.
 */
static struct spared {
	const char *name;
	unsigned long start;
	unsigned long end;
} in_claim = { " register_irq_proc\n" }, in_release = { " iommu_group_release_dma_owner\n" };

static inline void locate(struct spared *function, const char *symbol)
{
	if (function->start && !function->end)
		function->end = strtoul(symbol, NULL, 16);
	else if (strstr(symbol, function->name))
		function->start = strtoul(symbol, NULL, 16);
}

static inline bool locate_spared(void)
{
	FILE *symbols = fopen("/proc/kallsyms", "r");
	char line[256];

	while (!(in_claim.end && in_release.end) && fgets(line, sizeof(line), symbols)) {
		locate(&in_claim, line);
		locate(&in_release, line);
	}
	fclose(symbols);
	return in_claim.end && in_release.end;
}

/* Only one function can be spared at a time. */
static inline void spare(const struct spared *function)
{
	set_number("failslab", "reject-start", function->start);
	set_number("failslab", "reject-end", function->end);
}

/* Sends the message. A refusal must be one that a want of memory explains. */
static inline int outcome(void)
{
	int err = transact();

	if (err)
		return *complaint ? err : -EPROTO;
	switch (first_reason()) {
	case TLPCRAFT_REASON_NONE:
		return 0;
	case TLPCRAFT_REASON_NO_BUFFER:
	case TLPCRAFT_REASON_NO_CONTIGUOUS_BUFFER:
		buffers_refused++;
		return -ENOMEM;
	case TLPCRAFT_REASON_VECTORS_REFUSED:
	case TLPCRAFT_REASON_CLAIM_FAILED:
		return -ENOMEM;
	default:
		return -EPROTO;
	}
}

static inline int outcome_of(u8 command)
{
	begin_claim(command, TLPCRAFT_HOST, dut.function.id);
	if (command == TLPCRAFT_CMD_CLAIM)
		put(TLPCRAFT_A_CLAIM, &wanted, sizeof(wanted));
	return outcome();
}

static inline int open_and_map(void)
{
	int err = outcome_of(TLPCRAFT_CMD_OPEN_CLAIM), fd;
	void *buffer;

	if (err)
		return err;
	fd = *(const s32 *)nth(TLPCRAFT_A_FD, 0);
	buffer = map_buffer(fd);
	err = buffer ? munmap(buffer, BUFFER_SIZE) : -errno;
	close(fd);
	return err;
}

static inline int claim_by_netlink(void)
{
	int err, released;

	spare(&in_claim);
	err = outcome_of(TLPCRAFT_CMD_CLAIM);
	if (err)
		return err;
	err = outcome_of(TLPCRAFT_CMD_WRITE_BUFFER) ?: outcome_of(TLPCRAFT_CMD_READ_BUFFER) ?:
	      outcome_of(TLPCRAFT_CMD_TAKE_IRQ) ?: open_and_map();
	spare(&in_release);
	released = outcome_of(TLPCRAFT_CMD_RELEASE);
	/* A release that is refused leaves the claim as it was. */
	if (released && outcome_of(TLPCRAFT_CMD_RELEASE))
		return -EPROTO;
	return err ?: released;
}

static inline int claim_by_configfs(void)
{
	int err;

	spare(&in_release);
	if (mkdir(in_configfs(""), 0755))
		return -errno;
	err = write_file(in_configfs("size"), "4K") ?: write_file(in_configfs("irq"), "none") ?:
	      write_file(in_configfs("live"), "1") ?: write_file(in_configfs("data"), "01") ?:
	      write_file(in_configfs("take"), "1");
	return rmdir(in_configfs("")) ? -EPROTO : err;
}

/* A release leaves Bus Master off, so it is off from the start. */
static inline int leaves_no_trace(void)
{
	int err = claim_and_release();
	u8 config[sizeof(found_config)];

	if (!is_free())
		return -EBUSY;
	if (!access_config(config, sizeof(config), 0, false) ||
	    memcmp(config, found_config, sizeof(config)))
		return -EILSEQ;
	return err;
}

FIXTURE(failing_claim) {};

FIXTURE_VARIANT(failing_claim) {
	int (*operation)(void);
	const char *function;
	struct tlpcraft_claim wanted;
};

FIXTURE_SETUP(failing_claim)
{
	need_iommu(_metadata, !(variant->wanted.flags & TLPCRAFT_CLAIM_NO_IOMMU));
	need_failures(_metadata, CLAIM_FRAMES);
	ASSERT_TRUE(locate_spared());
	ASSERT_TRUE(choose_dut(variant->function));
	keep_enabled(true);
}

FIXTURE_TEARDOWN(failing_claim)
{
	spare(&(struct spared){});
	keep_enabled(false);
	put_dut_back(_metadata);
}

TEST_F_TIMEOUT(failing_claim, gives_a_clean_error_and_changes_nothing, 600)
{
	unsigned int buffer_parts, passes = 0;

	wanted = variant->wanted;
	wanted.size = BUFFER_SIZE;
	claim_and_release = variant->operation;
	ASSERT_TRUE(set_command_register(dut.found_command & ~PCI_COMMAND_MASTER));
	ASSERT_TRUE(access_config(found_config, sizeof(found_config), 0, false));
	/* A buffer takes a slab allocation and pages, unless it is one that was kept for edu. */
	buffer_parts = claim_and_release == claim_by_netlink && !is_edu() ? 2 : 0;
	do {
		buffers_refused = 0;
		fail_in_turn(_metadata, leaves_no_trace);
	} while (buffers_refused < buffer_parts && ++passes < MAX_PASSES);
	EXPECT_LE(buffer_parts, buffers_refused);
}

#endif /* SELFTESTS_FAILING_CLAIM_H */
