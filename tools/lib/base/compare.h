/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef LIB_BASE_COMPARE_H
#define LIB_BASE_COMPARE_H

#include "tlp/platform.h"

/* For qsort() and tsearch() */
static inline int tc_compare(u64 a, u64 b)
{
	return (a > b) - (a < b);
}

#endif /* LIB_BASE_COMPARE_H */
