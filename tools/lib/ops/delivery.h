/* SPDX-License-Identifier: GPL-2.0-only */
/* From a fabric's events to what a capture keeps of them. */
#ifndef LIB_OPS_DELIVERY_H
#define LIB_OPS_DELIVERY_H

#include "lib/trace/delivery.h"

/* Takes a name from a function's path. */
void tc_delivery_name(char name[TLPCRAFT_NAME_SIZE], const struct tlpcraft_function *function);
/* Fills in what the DELIVERED or REJECTED @event of @tlp says. */
void tc_delivery_end(struct delivery *delivery, const struct tlp *tlp,
		     const struct tlpcraft_event *event, const struct tlpcraft_function *receiver);

#endif /* LIB_OPS_DELIVERY_H */
