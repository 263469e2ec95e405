/* SPDX-License-Identifier: GPL-2.0-only */
/* A TLP in one line: who did what to whom. */
#ifndef RENDER_SENTENCE_H
#define RENDER_SENTENCE_H

#include "lib/trace/log/log.h"

#define SENTENCE_SIZE	320

/* On x86 a write to this megabyte is an interrupt. Elsewhere the address varies. */
#define X86_MSI_BASE	0xfee00000

/**
 * struct sentence_place - what is known of where a request goes
 * @region: the BAR that holds its address, or NULL
 * @offset: of its first byte there
 * @msi: it is an interrupt
 * @registers: the names of the config registers that it touches; may be empty
 */
struct sentence_place {
	const struct log_region *region;
	u64 offset;
	bool msi;
	char registers[96];
};

/* @regions may be NULL, and then @near too. */
void render_locate(struct sentence_place *place, const struct tlp *tlp,
		   const struct log_regions *regions, const struct log_device *near);
int render_device(const struct log_device *device, char *text, size_t size);
int render_region(const struct sentence_place *place, char *text, size_t size);

/* "MRd: 00:00.0 reads 4 bytes at 0x80000000, tag 0" */
int render_tlp_sentence(const struct tlp *tlp, const struct sentence_place *place, char *text,
			size_t size);
int render_flit_sentence(const struct tlp_flit *flit, const struct sentence_place *place,
			 char *text, size_t size);

#endif /* RENDER_SENTENCE_H */
