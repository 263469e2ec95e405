// SPDX-License-Identifier: GPL-2.0-only
/* Each allocation that the module makes, or has made for it, fails in turn. */
#include "failing_claim.h"

#define REQUEST		CONFIGFS "/requests/a-name-too-long-to-be-kept-inline"
#define NAME		"too-long-to-be-kept-inline"
#define FABRIC		CONFIGFS "/fabrics/" NAME

static struct counter counter;
static unsigned int reported_ticks;
static u64 memory;

/* Each operation returns 0, or -ENOMEM if it said that there was no memory. */

static int submit(void)
{
	int err;

	begin_batch(TLPCRAFT_F_KEEP_GOING);
	put_tick(&counter);
	put_read(memory, TLP_MAX_PAYLOAD);
	put_tick(&counter);
	err = transact();
	if (err)
		return *complaint ? err : -EPROTO;
	if (count(TLPCRAFT_A_RESULT) < 1)
		return -EPROTO;

	for (unsigned int i = 0; result(i); i++)
		reported_ticks += result(i)->outcome == TLPCRAFT_POSTED;
	if (first_reason() == TLPCRAFT_REASON_NO_MEMORY)
		return -ENOMEM;
	return first_reason() ? -EPROTO : 0;
}

static int build(void)
{
	begin(TLPCRAFT_CMD_BUILD, NULL);
	put_string(TLPCRAFT_A_KIND, "MRd");
	put_string(TLPCRAFT_A_FIELD, "address=0");
	return transact();
}

static int list(void)
{
	int err;

	begin(TLPCRAFT_CMD_LIST_FUNCTIONS, TLPCRAFT_HOST);
	err = transact();
	drain();
	return err;
}

static int request(void)
{
	char text[64];
	int err;

	if (mkdir(REQUEST, 0755))
		return -errno;
	sprintf(text, "40000001 000000%02x %08llx %08x", 1 << counter.offset % 4,
		ALIGN_DOWN(counter.bar + counter.offset, 4), counter.data);
	err = write_file(REQUEST "/wire", text) ?: write_file(REQUEST "/submit", "1");
	reported_ticks += !err;
	if (err == -EPERM && !read_file(REQUEST "/result/reason", text, sizeof(text)) &&
	    !strcmp(text, "no-memory\n"))
		err = -ENOMEM;
	err = err ?: read_file(REQUEST "/result/data", text, sizeof(text));
	return rmdir(REQUEST) ? -EPROTO : err;
}

static int make_function(const char *path, const char *model_path, const char *model)
{
	return mkdir(path, 0755) ? -errno : write_file(model_path, model);
}

static int use_fabric(void)
{
	int err;

	begin(TLPCRAFT_CMD_SUBMIT, NAME);
	put_config(0x0100, 0, 4, NULL);
	err = transact();
	begin(TLPCRAFT_CMD_GET, NAME);
	put_u32(TLPCRAFT_A_INDEX, 0);
	return err ?: transact();
}

static int fabric(void)
{
	int err = mkdir(FABRIC, 0755) ? -errno : 0;

	err = err ?: make_function(FABRIC "/port", FABRIC "/port/model", "root-port") ?:
	      make_function(FABRIC "/port/card", FABRIC "/port/card/model", "memory") ?:
	      write_file(FABRIC "/port/card/bar0", "mem32 64K") ?:
	      write_file(FABRIC "/live", "1") ?: use_fabric();
	write_file(FABRIC "/live", "0");
	rmdir(FABRIC "/port/card");
	rmdir(FABRIC "/port");
	rmdir(FABRIC);
	return access(FABRIC, F_OK) ? err : -EPROTO;
}

FIXTURE(failing) {};
FIXTURE_SETUP(failing) {}
FIXTURE_TEARDOWN(failing) {}

FIXTURE_VARIANT(failing) { int (*operation)(void); };
FIXTURE_VARIANT_ADD(failing, submit) { submit };
FIXTURE_VARIANT_ADD(failing, build) { build };
FIXTURE_VARIANT_ADD(failing, list) { list };
FIXTURE_VARIANT_ADD(failing, request) { request };
FIXTURE_VARIANT_ADD(failing, fabric) { fabric };

TEST_F_TIMEOUT(failing, gives_a_clean_error_and_loses_no_access, 240)
{
	need_failures(_metadata, ALL_FRAMES);
	counter = counter_start();
	memory = lab_function(IVSHMEM).bar[2].address + SZ_1M * 3;

	fail_in_turn(_metadata, variant->operation);
	EXPECT_EQ(reported_ticks, ticks(&counter));
}

/* The buffer of nvme, which has a Function Level Reset, is freed; that of edu is kept. */
FIXTURE_VARIANT_ADD(failing_claim, freed_without_an_iommu) {
	claim_by_netlink, NVME, { .irq = TLPCRAFT_IRQ_NONE, .flags = TLPCRAFT_CLAIM_NO_IOMMU },
};

FIXTURE_VARIANT_ADD(failing_claim, kept_without_an_iommu) {
	claim_by_netlink, EDU, { .irq = TLPCRAFT_IRQ_INTX, .flags = TLPCRAFT_CLAIM_NO_IOMMU },
};

TEST_HARNESS_MAIN
