#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Cards that go away: while two clients are reading, to make room for another, and by surprise.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

# The last line of reads.N is the request that met the unplug.
reader()
{
	while tlpcraft run --json script >"reads.$1"; do
		echo >>"rounds.$1"
	done
}

test_readers_are_told_when_their_card_goes()
{
	need_lab
	need_module
	dev=0000:08:00.0 sys=$PCI/0000:08:00.0
	monitor device_add edu,bus=spare,id=card
	wait_until 30 test -e "$sys/driver_override"
	wait_until 30 tlpcraft write "$dev" COMMAND.Mem 1
	wait_until 30 tlpcraft read "$dev" bar0
	address=$(bar 0)

	yes "send MRd address=$address bytes=4" | head -n 200 >script
	reader 1 &
	reader 2 &
	wait_until 60 test -e rounds.1 -a -e rounds.2
	monitor device_del card
	wait_until 60 test ! -e "$sys"
	wait

	tail -qn 1 reads.1 reads.2 >"$OUT"
	expect_json '.origin != "access" and (.reason | IN("no-bar", "gone", "busy"))'
	ends 1 no-bar send MRd "address=$address" bytes=4
}

# Linux turns the indicator off last, and until then overlooks a new card.
slot_is_off()
{
	[ $((0x$(setpci -s 00:05.0 CAP_EXP+0x18.w) & 0x700)) = $((0x700)) ]
}

# plug_rom FILE: an edu device whose ROM is that file. QEMU rounds its size up to a power of two.
plug_rom()
{
	need_lab
	need_module
	dev=0000:08:00.0 sys=$PCI/0000:08:00.0
	wait_until 30 slot_is_off
	qemu-trace true
	cp "$1" /run/lab
	monitor device_add "edu,bus=spare,id=rom,romfile=$1"
	defer "monitor device_del rom; wait_until 60 test ! -e $sys"
	wait_until 30 test -e "$sys/driver_override"
	wait_until 30 tlpcraft write "$dev" COMMAND.Mem 1
	wait_until 30 tlpcraft read "$dev" bar0
}

# One image of 19 sectors, as the PCI Firmware Specification lays it out, in a window of 16 KiB.
make_rom()
{
	printf '\125\252\023%021d\034\0\0\0PCIR\064\022\350\021\0\0\030\0\0\0\0\0\023\0\0\0\0\200' 0
	head -c $((19 * 512 - 50)) /dev/urandom
}

test_the_rom_is_the_file_that_qemu_was_given()
{
	make_rom >card.rom
	plug_rom card.rom
	for target in host sysfs; do
		check 0 tlpcraft -t "$target" dump "$dev" rom -o "$target.rom"
		cmp "$target.rom" card.rom
		expect_eq $((0x$(setpci -s "$dev" ROM_ADDRESS) & 1)) 0
		check 0 tlpcraft -t "$target" read -q "$dev" rom.w rom+1c
		expect_out 0xaa55 0x52494350
	done
	check 1 cat "$sys/rom"
	check 0 tlpcraft --json dump "$dev" rom+1c 4
	expect_json '.space == "rom" and .data == "50434952" and .shadow == false'
	ends 1 past-the-end dump "$dev" rom 16K
	ends 2 past-the-end read "$dev" rom+4000
	check 0 tlpcraft read -q all rom.w
	expect_out "${dev#*:} 0xaa55"
	ends 2 read-only-register write --force "$dev" rom 0

	# Linux alone would leave it disabled.
	setpci -s "$dev" ROM_ADDRESS=1:1
	enabled=$(setpci -s "$dev" ROM_ADDRESS)
	check 0 tlpcraft read "$dev" rom
	expect_eq "$(setpci -s "$dev" ROM_ADDRESS)" "$enabled"

	setpci -s "$dev" COMMAND=0:2
	ends 1 memory-decode-off read "$dev" rom
	take_advice
	check 3 as_user tlpcraft -t sysfs read -n "$dev" rom
	bind_driver pci-stub "$dev"
	ends 3 driver-bound-write read "$dev" rom
	run_traced tlpcraft read -n --force "$dev" rom
	expect_status 0
	! grep '^config .* write' "$ACCESSES" || fail 'a dry run wrote'
	check 0 tlpcraft read --force "$dev" rom
}

# plug_memory NAME SIZE: an ivshmem card in the spare slot.
plug_memory()
{
	monitor object_add "memory-backend-ram,id=$1-memory,size=$2"
	monitor device_add "ivshmem-plain,bus=spare,id=$1,memdev=$1-memory"
}

# To Linux, a card swapped behind its back is an FPGA with a new design.
test_a_bar_that_grew_works_after_the_steps_that_restore_prints()
{
	need_lab
	need_module
	dev=0000:08:00.0 sys=$PCI/0000:08:00.0
	wait_until 30 slot_is_off
	plug_memory small 1M
	wait_until 30 test -e "$sys/driver_override"
	wait_until 30 tlpcraft write "$dev" COMMAND.Mem 1
	above >"$sys/../driver/unbind"
	monitor device_del small
	setpci -s "$(above)" CAP_EXP+0x18.w=0x0700:0x0700
	plug_memory large 64M
	setpci -s "$(above)" CAP_EXP+0x18.w=0x0100:0x0700
	# The port's driver would take the swap's events for a new request to unplug.
	setpci -s "$(above)" "CAP_EXP+0x1a.w=$(setpci -s "$(above)" CAP_EXP+0x1a.w)"

	check 3 tlpcraft restore "$dev"
	expect_err_has 'bar2 of 08:00.0 now has a size of 64M, but had 1M'
	grep -o 'tlpcraft rescan .*' "$ERR" >steps
	check 0 sh -e steps
	wait_until 30 tlpcraft write "$dev" COMMAND.Mem 1
	check 0 tlpcraft write "$dev" bar2+3fffffc 0x12345678
	expect_eq "$(devmem "$(bar 2 0x3fffffc)" 32)" 0x12345678
}

# Without its port's driver, Linux does not hear that the slot has lost power.
test_a_card_that_vanishes_unannounced_is_not_touched()
{
	need_device rng
	check 0 tlpcraft read "$dev" bar4
	above >"$sys/../driver/unbind"
	setpci -s "$(above)" CAP_EXP+0x18.w=0x0700:0x0700
	ends 1 link-down read "$dev" bar4
	ends 0 all-ones-no-answer read "$dev" VENDOR_ID
}

run_tests "$@"
