#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The module says so when a kernel is too old for it.

. "$(dirname "$0")/../lib.sh"

# preprocess STATUS MAJOR MINOR: compat.h, with the headers of a made-up kernel
preprocess()
{
	mkdir -p linux asm
	: >asm/unaligned.h
	printf '%s\n' '#define KERNEL_VERSION(a, b, c) ((a) << 16 | (b) << 8 | (c))' \
		"#define LINUX_VERSION_CODE KERNEL_VERSION($2, $3, 0)" >linux/version.h
	check "$1" cc -E -nostdinc -I. "$TOP/kmod/tlp/compat.h"
}

test_the_oldest_kernel()
{
	preprocess 0 6 1
	preprocess 1 5 15
	expect_err_has 'tlpcraft needs Linux 6.1 or later'
}

run_tests "$@"
