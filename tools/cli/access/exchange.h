/* SPDX-License-Identifier: GPL-2.0-only */
/* Shows an exchange in the format that the call asks for, and counts its failure. */
#ifndef CLI_ACCESS_EXCHANGE_H
#define CLI_ACCESS_EXCHANGE_H

#include "cli/report.h"

/**
 * struct exchange_view - what a command adds to an exchange that it shows
 * @value: replaces the value made from the data, as for a field; or NULL
 * @no_value: print no value under the packets, since the caller has more to say
 * @no_remark: do not print its remark
 * @may_be_brief: print no packets under --brief, for which the caller has its own line
 * @extra: keys to add to the JSON object, taken over; or NULL
 */
struct exchange_view {
	const char *value;
	bool no_value;
	bool no_remark;
	bool may_be_brief;
	struct json_object *extra;
};

/* Returns what a tlpcraft_done_fn should. @view may be NULL. */
bool cli_show_exchange(struct cli_call *call, const struct tlpcraft_exchange *exchange,
		       const struct exchange_view *view);

#endif /* CLI_ACCESS_EXCHANGE_H */
