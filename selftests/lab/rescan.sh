#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# A rescan gives one function's address to its twin, which needs a guest with twins.
# The same guest has a port on its switch for a card whose BAR does not fit.

. "$(dirname "$0")/../lib.sh"

test_a_bar_request_follows_its_function()
{
	check 0 "$TOP/tools/vm/run" --qemu -device --qemu edu,bus=pcie.0,addr=0xa \
		--qemu -device --qemu edu,bus=pcie.0,addr=0xb \
		--qemu -device --qemu xio3130-downstream,id=down3,bus=switch,addr=3,chassis=2,slot=3 \
		--qemu -object --qemu memory-backend-ram,id=large,size=256M \
		sh selftests/lab/rescan-guest
}

run_tests "$@"
