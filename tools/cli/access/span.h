/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the commands that move a range of bytes share: finding the range, and naming a place
 * in it.
 */
#ifndef CLI_ACCESS_SPAN_H
#define CLI_ACCESS_SPAN_H

#include "cli/access/place.h"
#include "cli/progress.h"
#include "lib/ops/transfer.h"

/* As cli_place_locate(), but a suffix gives the width of every access from @start on. */
int cli_span_locate(struct cli_call *call, const struct place *start, struct cli_located *located,
		    struct tlpcraft_error *error);
/* A transfer of @size bytes at @located, which shows its exchanges under --trace and -n. */
struct transfer cli_span_transfer(struct cli_call *call, const struct cli_located *located,
				  u64 size);
void cli_span_show_exchange(void *call, const struct tlpcraft_exchange *exchange);
/* Adds to a failure how far @transfer got, and returns @err. */
int cli_span_stopped(const struct transfer *transfer, const char *doing, int err,
		     struct tlpcraft_error *error);
/* "03:00.0 bar0+0x100" */
const char *cli_span_place(const struct tlpcraft_range *range, u64 at, char text[TEXT_SIZE]);
/* A result with device, space, offset and bytes. */
struct json_object *cli_span_result(const char *type, const struct tlpcraft_range *range, u64 at,
				    u64 bytes);

#endif /* CLI_ACCESS_SPAN_H */
