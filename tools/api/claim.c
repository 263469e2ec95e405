// SPDX-License-Identifier: GPL-2.0-only
/* A device's claim: its buffer and its interrupts. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "api/api.h"
#include "lib/ops/claim/wanted.h"
#include "lib/target/claim.h"
#include "render/claim.h"

static void forget_buffer(struct tlpcraft_device *device)
{
	if (device->buffer_fd >= 0)
		close(device->buffer_fd);
	device->buffer_fd = -1;
}

/* The model and the program each map the file, so either may let go of it first. */
static void *lend(struct tlpcraft_lender *lender, size_t size)
{
	struct tlpcraft_device *device = container_of(lender, struct tlpcraft_device, lender);
	void *memory;

	forget_buffer(device);
	device->buffer_fd = memfd_create("tlpcraft", MFD_CLOEXEC);
	if (device->buffer_fd < 0 || ftruncate(device->buffer_fd, (off_t)size))
		return NULL;
	memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, device->buffer_fd, 0);
	return memory == MAP_FAILED ? NULL : memory;
}

static void give_back(void *memory, size_t size)
{
	munmap(memory, size);
}

int tlpcraft_device_claim(struct tlpcraft_device *device, const char *const *settings,
			  struct tlpcraft_item **claim, struct tlpcraft_error *error)
{
	struct tlpcraft_claim made = {};
	struct tlpcraft_report report;
	struct settings parsed;
	int err;

	device->lender = (struct tlpcraft_lender){ lend, give_back };
	err = tc_settings_from_words(&parsed, settings, CLAIM_SETTINGS, error) ?:
	      tc_claim_parse(&made, &parsed, error) ?: api_device_update(device, error) ?:
	      tc_claim_make(device->tc, NULL, &device->function, &made, &device->lender, error);
	if (err)
		return err;
	if (setjmp(*api_rescue())) {
		tlpcraft_claim_release(device->tc, &device->function, &report, error);
		return api_no_memory(error);
	}
	*claim = api_item(render_claim_json(&made));
	return 0;
}

int tlpcraft_device_buffer(struct tlpcraft_device *device, struct tlpcraft_error *error)
{
	int fd;

	if (device->buffer_fd < 0)
		return tlpcraft_claim_open(device->tc, &device->function, TLPCRAFT_ANY_VECTOR,
					   error);
	fd = fcntl(device->buffer_fd, F_DUPFD_CLOEXEC, 0);
	return fd < 0 ? tc_error_system(error, -errno, "the buffer") : fd;
}

static void add_report(struct tlpcraft_items *items, const struct tlpcraft_report *report)
{
	for (unsigned int i = 0; i < report->nr_interrupts; i++)
		api_items_add(items, render_interrupt_json(&report->claim, &report->interrupt[i]));
	for (unsigned int i = 0; i < report->nr_faults; i++)
		api_items_add(items, render_dma_fault_json(&report->claim, &report->fault[i]));
}

/* Vectors that do not fit a report wait for the next call. */
int tlpcraft_device_irq(struct tlpcraft_device *device, int vector, uint64_t *timeout_ns,
			struct tlpcraft_items **items, struct tlpcraft_error *error)
{
	struct tlpcraft_report report;
	int err = api_device_update(device, error) ?:
		  tlpcraft_claim_wait(device->tc, &device->function,
				      vector < 0 ? TLPCRAFT_ANY_VECTOR : vector, timeout_ns,
				      &report, error);

	if (err)
		return err;
	if (setjmp(*api_rescue()))
		return api_no_memory(error);
	*items = api_items_create();
	add_report(*items, &report);
	return 0;
}

int tlpcraft_device_release(struct tlpcraft_device *device, struct tlpcraft_items **items,
			    struct tlpcraft_error *error)
{
	struct tlpcraft_report report;
	int err = api_device_update(device, error) ?:
		  tlpcraft_claim_release(device->tc, &device->function, &report, error);

	forget_buffer(device);
	if (err || !items)
		return err;
	if (setjmp(*api_rescue()))
		return api_no_memory(error);
	*items = api_items_create();
	add_report(*items, &report);
	api_items_add(*items, render_release_json(&device->function, report.claim.flags));
	return 0;
}
