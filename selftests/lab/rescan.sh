#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# A rescan gives one function's address to its twin, which needs a guest with twins.

. "$(dirname "$0")/../lib.sh"

test_a_bar_request_follows_its_function()
{
	check 0 "$TOP/tools/vm/run" --qemu -device --qemu edu,bus=pcie.0,addr=0xa \
		--qemu -device --qemu edu,bus=pcie.0,addr=0xb sh selftests/lab/rescan-guest
}

run_tests "$@"
