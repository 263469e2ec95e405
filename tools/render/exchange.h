/* SPDX-License-Identifier: GPL-2.0-only */
/* A request and its completions, as text or as JSON. */
#ifndef RENDER_EXCHANGE_H
#define RENDER_EXCHANGE_H

#include "render/hops.h"
#include "render/tlp.h"

/**
 * struct shown - an exchange, and how to show it
 * @exchange: what happened
 * @request: the request as it was sent
 * @asked_kind: its kind before the root complex chose the config type
 * @value: as -q prints it; NULL if there is none
 * @error: its failure or remark; NULL if there is none
 * @on_fabric: its records are hops, not accesses
 * @trace: show those
 * @events: BIT() of each type of hop to show
 * @explain: draw each TLP
 * @words: room for @error
 * @digits: room for @value
 */
struct shown {
	const struct tlpcraft_exchange *exchange;
	struct tlp request;
	enum tlp_kind asked_kind;
	const char *value;
	const struct tlpcraft_error *error;
	bool on_fabric;
	bool trace;
	u32 events;
	bool explain;
	struct tlpcraft_error words;
	char digits[2 * TLP_MAX_PAYLOAD + 1];
};

void render_prepare_exchange(struct shown *shown, const struct tlpcraft *tc,
			     const struct tlpcraft_exchange *exchange, u32 flags);
struct json_object *render_exchange_json(const struct shown *shown);
void render_exchange(FILE *out, const struct shown *shown);

#define for_each_record_of(record, exchange) \
	tlpcraft_for_each_record(record, (exchange)->records, (exchange)->records_size)

#endif /* RENDER_EXCHANGE_H */
