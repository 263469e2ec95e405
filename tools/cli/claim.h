/* SPDX-License-Identifier: GPL-2.0-only */
/* What the commands share that show a claim's blocked DMA, or a place in its buffer. */
#ifndef CLI_CLAIM_H
#define CLI_CLAIM_H

#include "cli/place.h"
#include "lib/target/claim.h"
#include "render/claim.h"

/* Shows the blocked DMA that is an error, or else the rest. Returns whether there was any. */
bool cli_show_dma_faults(struct cli_call *call, const struct tlpcraft_report *report, bool errors);

/* Says of a dry run of the command that it would have done @what to @function. */
void cli_show_rehearsal(struct cli_call *call, const struct tlpcraft_function *function,
			const char *what);

/* Reads the place, and shows its value. */
int cli_buffer_read(struct cli_call *call, const struct cli_located *at,
		    struct tlpcraft_error *error);
/* Writes the bits of @value's mask, and says so. */
int cli_buffer_write(struct cli_call *call, const struct cli_located *at,
		     const struct place_value *value, struct tlpcraft_error *error);

#endif /* CLI_CLAIM_H */
