/* SPDX-License-Identifier: GPL-2.0-only */
/* The events of a fabric as text. */
#ifndef LIB_BASE_EVENT_H
#define LIB_BASE_EVENT_H

#include "lib/base/error.h"
#include "target/reason_fabric.h"

const char *tc_event_name(unsigned int type);
/* Adds BIT() of each type in @list, as in "link,hop", to *@types. */
int tc_event_parse_list(const char *list, u32 *types, struct tlpcraft_error *error);
const char *tc_event_detail(const struct tlpcraft_event *event);
int tc_event_text(const struct tlpcraft_event *event, size_t event_size, char *text, size_t size);

#endif /* LIB_BASE_EVENT_H */
