/* SPDX-License-Identifier: GPL-2.0-only */
/* What the commands share that show a claim's blocked DMA, or a place in its buffer. */
#ifndef CLI_CLAIM_H
#define CLI_CLAIM_H

#include "cli/access/place.h"
#include "lib/target/claim.h"
#include "render/claim.h"

/* Shows the blocked DMA that is an error, or else the rest. Returns whether there was any. */
bool cli_show_dma_faults(struct cli_call *call, const struct tlpcraft_report *report, bool errors);

/* Says of a dry run of the command that it would have done @what to @function. */
void cli_show_rehearsal(struct cli_call *call, const struct tlpcraft_function *function,
			const char *what);

/* These make the access, and say so. The caller prints a value that was read. */
int cli_buffer_read(struct cli_call *call, const struct cli_located *at, u64 *value,
		    struct tlpcraft_error *error);
int cli_buffer_write(struct cli_call *call, const struct tlpcraft_options *options,
		     const struct tlpcraft_range *range, u64 value, struct tlpcraft_error *error);

#endif /* CLI_CLAIM_H */
