/* SPDX-License-Identifier: GPL-2.0-only */
/* The one place that says which release this is; the Makefile reads it too. */
#ifndef LIB_BASE_VERSION_H
#define LIB_BASE_VERSION_H

#define TLPCRAFT_VERSION	"1.0.0"

#endif /* LIB_BASE_VERSION_H */
