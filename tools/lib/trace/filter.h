/* SPDX-License-Identifier: GPL-2.0-only */
/* Choosing TLPs: every key that is given must match, with any one of its values. */
#ifndef LIB_TRACE_FILTER_H
#define LIB_TRACE_FILTER_H

#include "lib/base/error.h"
#include "lib/trace/record.h"

struct trace_filter *tc_filter_create(void);
int tc_filter_add(struct trace_filter *filter, const char *key, const char *list,
		  struct tlpcraft_error *error);
bool tc_filter_match(struct trace_filter *filter, const struct trace_record *record);

#endif /* LIB_TRACE_FILTER_H */
