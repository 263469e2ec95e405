// SPDX-License-Identifier: GPL-2.0-only
/* Mapping a range of the buffer that the claim of a real function has. */
#include <sys/mman.h>
#include <tlpcraft/claim.h>
#include <unistd.h>

#include "lib/target/window.h"

/* The module checks the caller and the claim for each window, so none is kept for long. */
int tc_window_map(struct tlpcraft *tc, const struct tlpcraft_range *range,
		  struct buffer_window *window, struct tlpcraft_error *error)
{
	int fd = tlpcraft_claim_open(tc, range->function, TLPCRAFT_ANY_VECTOR, error), err = 0;
	size_t lead = range->offset % getpagesize();
	u8 *pages;

	if (fd < 0)
		return fd;
	pages = mmap(NULL, lead + range->size, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
		     (off_t)(range->offset - lead));
	if (pages == MAP_FAILED)
		err = tc_error_system(error, -errno, "mapping the buffer");
	else
		*window = (struct buffer_window){ pages + lead, range->offset, range->size };
	close(fd);
	return err;
}

void tc_window_unmap(struct buffer_window *window)
{
	size_t lead = window->offset % getpagesize();

	if (window->bytes)
		munmap(window->bytes - lead, lead + window->size);
	*window = (struct buffer_window){};
}
