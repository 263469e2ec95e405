/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The differences between the kernels that we support; host/claim/ has its own. Distributions
 * backport changes, so each test is for the feature itself and not for a version.
 */
#ifndef TLP_COMPAT_H
#define TLP_COMPAT_H

#include <linux/version.h>

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 1, 0)
#error "tlpcraft needs Linux 6.1 or later"
#endif

#ifdef HAVE_LINUX_UNALIGNED_H
#include <linux/unaligned.h>
#else
#include <asm/unaligned.h>
#endif

/* hex_to_bin() is in <linux/kernel.h> where this header does not exist. */
#ifdef HAVE_LINUX_HEX_H
#include <linux/hex.h>
#endif

#endif /* TLP_COMPAT_H */
