#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # $dev is for tlpcraft
#
# Claims in a guest that has no IOMMU.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"
. "$(dirname "$0")/lib/claim.sh"

TAINT_USER=64

setup()
{
	need_lab
	need_device edu
	[ ! -e "$sys/iommu_group" ] || skip "this guest has an IOMMU"
}

test_a_claim_is_refused_and_changes_nothing()
{
	lspci -xxxx -s "$dev" >before
	ends 3 no-iommu claim "$dev"
	expect_out_has intel_iommu=on --no-iommu
	ends 3 address-needs-iommu claim "$dev" --no-iommu --at 0x100000
	ends 3 no-contiguous-buffer claim "$dev" --no-iommu --buffer 1G
	lspci -xxxx -s "$dev" | assert diff before -
	assert test ! -e "$sys/driver"
}

# edu has 28 address bits. QEMU reads the physical memory for us.
test_the_round_trip_with_the_option_taints_the_kernel()
{
	[ "$(uname -m)" = x86_64 ] || skip "this machine has no RAM that edu can address"
	grep -q 'zone *DMA$' /proc/zoneinfo || skip "this kernel keeps no memory for 28 bits"
	claim --no-iommu --dma-bits 28 --buffer 8K
	assert test $((buffer + 8192)) -le $((1 << 28))
	assert test $(($(cat /proc/sys/kernel/tainted) & TAINT_USER)) != 0
	round_trip
	check 0 monitor xp /1xw $((buffer + 4096))
	expect_out_has "0x$(od -An -N 4 -t x4 sent | tr -d ' ')"
	check 0 tlpcraft --json list "$dev"
	expect_json 'select(.type == "claim") | .confined == false and (has("group") | not)'
}

test_pages_are_kept_unless_the_function_is_shown_quiet()
{
	claim --no-iommu
	assert test $((buffer + (1 << 20))) -le $((1 << 32))
	first=$buffer
	tlpcraft -q write "$dev" buffer 7
	check 0 tlpcraft --json release "$dev"
	expect_json '.kept and .bus_master == false'

	edu=$dev
	need_device nvme
	claim --no-iommu
	assert test "$buffer" != "$first"
	check 0 tlpcraft --json release "$dev"
	expect_json '.reset and .kept == false'

	dev=$edu
	claim --no-iommu
	expect_eq "$buffer" "$first" "the address of edu's next buffer"
	check 0 tlpcraft -q read "$dev" buffer
	expect_out 0x00000000
}

run_tests "$@"
