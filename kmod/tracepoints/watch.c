// SPDX-License-Identifier: GPL-2.0-only
/* A file can define the tracepoints of only one header. */
#include <linux/string.h>

#define CREATE_TRACE_POINTS
#include "tracepoints/watch.h"
