#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # $dev is for tlpcraft
#
# claims/ in configfs, and claims on a fabric in the module.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"
. "$(dirname "$0")/lib/claim.sh"

setup()
{
	need_iommu
	need_device edu
	keep "$dev" COMMAND
}

# enter FUNCTION
enter()
{
	dir=$CONFIGFS/claims/$1
	mkdir "$dir"
	defer "[ ! -d $dir ] || rmdir $dir"
}

# rejects FILE TEXT WORDS: the write fails, and "error" has the words.
rejects()
{
	! echo "$2" 2>/dev/null >"$dir/$1" || fail "$1 took '$2'"
	assert grep -qF -e "$3" "$dir/error"
}

test_dma_and_an_interrupt()
{
	enter "$dev"
	echo 8K >"$dir/size"
	echo 0x300000 >"$dir/address"
	echo 1 >"$dir/live"
	(cd "$dir" && cat live size address irq vectors confined irq_confined) >"$OUT"
	expect_out 1 8192 0x300000 msi 1 1 1
	expect_eq "$(cat "$dir/group")" "$(basename "$(realpath "$sys/iommu_group")")"

	echo 8 >"$dir/offset"
	echo 0123456789ab >"$dir/data"
	{ transfer @buffer 0x40000 5; transfer 0x40000 @buffer+1000 7; acknowledge; } | play -q
	echo 1009 >"$dir/offset"
	echo 5 >"$dir/length"
	expect_eq "$(cat "$dir/data")" 23456789ab
	echo 1 >"$dir/take"
	assert grep -qE '^vector=0 count=2 time_ns=[0-9]+ address=0x' "$dir/interrupts"
	echo 1 >"$dir/take"
	assert test -z "$(cat "$dir/interrupts")"

	rmdir "$dir"
	assert test ! -e "$sys/driver"
}

test_a_directory_shows_a_claim_that_it_did_not_make_and_leaves_it()
{
	claim --buffer 64K
	enter "${dev#0000:}"
	expect_eq "$(cat "$dir/live" "$dir/size" | xargs)" '1 65536'
	rejects size 4K 'write 0 to live'
	rejects live 1 already-claimed
	rmdir "$dir"
	check 0 tlpcraft read "$dev" buffer
}

test_bad_input_and_refusals_are_explained()
{
	for name in edu 5 0000:05:00 0:0:05:00.0 123456789:05:00.0; do
		! mkdir "$CONFIGFS/claims/$name" 2>/dev/null || fail "$name is taken for a function"
	done
	enter "$dev"
	rejects size 2G 'at most 1G'
	rejects address 0x123 'multiple of 0x1000'
	rejects irq pigeon 'msix, msi'
	rejects dma_bits 300 '12 to 64'
	rejects data 00 not-claimed
	echo msix >"$dir/irq"
	rejects live 1 'no-irq-mode: 05:00.0 has no MSI-X'
	echo any >"$dir/irq"
	echo 1 >"$dir/live"
	echo 0xfffff >"$dir/offset"
	rejects data 0011 past-the-end
	echo "$dev" >"$sys/driver/unbind"
	expect_eq "$(cat "$dir/live")" 0
}

test_a_fabric_in_the_module_answers_as_sim_does()
{
	tlpcraft -q fabric create twin
	defer 'tlpcraft -q fabric remove twin'
	tlpcraft -t sim --json run "$TOP/Documentation/examples/dma.tlp" >expected
	check 0 tlpcraft -t twin --json run "$TOP/Documentation/examples/dma.tlp"
	assert diff expected "$OUT"

	enter 04:00.0
	echo twin >"$dir/backend"
	echo 1 >"$dir/live"
	check 1 tlpcraft -t twin send --from dma MWr address=0x500124 value=1
	expect_eq "$(cat "$dir/faults")" 'write count=1 requester=04:00.0 page=0x500000'
}

run_tests "$@"
