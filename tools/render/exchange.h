/* SPDX-License-Identifier: GPL-2.0-only */
/* Private to exchange*.c: an exchange, and what both its formats need worked out. */
#ifndef RENDER_EXCHANGE_H
#define RENDER_EXCHANGE_H

#include "cli/output.h"

/**
 * struct shown - an exchange on its way out
 * @call: whose it is
 * @exchange: what happened
 * @request: the request as it was sent; not filled in when only the value is shown
 * @asked_kind: its kind before the root complex chose the config type
 * @value: as -q prints it; NULL if there is none
 * @error: its failure or remark; NULL if there is none
 */
struct shown {
	struct cli_call *call;
	const struct tlpcraft_exchange *exchange;
	struct tlp request;
	enum tlp_kind asked_kind;
	const char *value;
	const struct tlpcraft_error *error;
};

struct json_object *exchange_json(const struct shown *shown);
void exchange_print(const struct shown *shown);

#define for_each_record_of(record, exchange) \
	tlpcraft_for_each_record(record, (exchange)->records, (exchange)->records_size)

#endif /* RENDER_EXCHANGE_H */
