#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# clear, reset, retrain, remove and rescan on QEMU's devices, judged by setpci, sysfs and QEMU.
# shellcheck disable=SC2154 # variables from lib.sh

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

setup()
{
	need_lab
	need_module
	# Later tests expect Command as the firmware left it.
	for function in 03:00.0 04:00.0 05:00.0 06:00.0; do
		keep $function COMMAND
	done
}

# The e1000e's RDBAH keeps what is written until a bus reset.
mark()
{
	need_device e1000e
	setpci -s "$dev" COMMAND=2:2
	devmem "$(bar 0 0x2804)" 32 0x1234
	expect_eq "$(devmem "$(bar 0 0x2804)" 32)" 0x00001234
}

# Afterwards the mark is gone, and edu answers with its ID, at the address that Linux knows.
expect_switch_was_reset()
{
	need_device e1000e
	expect_eq "$(devmem "$(bar 0 0x2804)" 32)" 0x00000000 "the e1000e's mark"
	need_device edu
	expect_eq "$(devmem "$(bar 0)" 32)" 0x010000ED "edu's ID"
}

test_what_is_in_use_is_refused_by_name()
{
	need_device nvme
	bind_driver nvme "$dev"
	for job in 'reset 00:02.0' "retrain $dev" 'remove 01:00.0' "rescan $dev"; do
		# shellcheck disable=SC2086 # a command and its argument
		check 3 tlpcraft -t sysfs $job
		expect_err_has '03:00.0 is in use by the driver nvme' --force
	done
	run_traced tlpcraft reset 00:02.0
	expect_status 3
	expect_err_has nvme
	expect_out_has 04:00.0 05:00.0
	assert test -e "$sys/driver"
	expect_eq "$(grep -c '^config .* write ' "$ACCESSES" || :)" 0 'the number of writes'
	check 0 tlpcraft clear "$dev"
	check 3 tlpcraft remove 00:00.0
	expect_err_has 'in use by the kernel'
}

# Under ACPI hot-plug, a root port of q35 reports its link as down. A reset clears virtio's status.
test_a_card_is_reset_below_a_port_that_misreports_its_link()
{
	need_device rng
	keep "$dev" COMMAND
	setpci -s "$dev" COMMAND=2:2
	devmem "$(bar 4 0x14)" 8 1
	expect_eq "$(devmem "$(bar 4 0x14)" 8)" 0x01
	check 0 tlpcraft -t sysfs reset "$dev^"
	expect_eq "$(devmem "$(bar 4 0x14)" 8)" 0x00
}

test_without_the_module_a_wiped_card_is_pointed_to_rescan()
{
	need_device edu
	check 3 tlpcraft -t sysfs restore "$dev"
	expect_err_has 'tlpcraft -t sysfs rescan'
}

test_a_function_is_reset_by_the_method_asked()
{
	mark
	methods=$(cat "$sys/reset_method")
	check 0 tlpcraft reset -n "$dev" --method bus
	# QEMU's e1000e ignores this one.
	check 0 tlpcraft reset "$dev" --method pm
	expect_eq "$(devmem "$(bar 0 0x2804)" 32)" 0x00001234
	check 3 tlpcraft reset "$dev" --method flr
	expect_err_has "it has: $methods"

	# A signal waits until the list is back.
	tlpcraft -t sysfs reset "$dev" --method bus >/dev/null &
	while [ "$(cat "$sys/reset_method")" != bus ] && kill -0 $!; do :; done
	kill $! || :
	wait $! || :
	expect_eq "$(cat "$sys/reset_method")" "$methods"
	expect_eq "$(devmem "$(bar 0 0x2804)" 32)" 0x00000000
}

test_a_whole_switch_is_reset_and_usable()
{
	need_device edu
	setpci -s "$dev" COMMAND=2:2
	bind_driver pci-stub "$dev"
	mark
	check 0 tlpcraft -t sysfs --force reset 00:02.0
	expect_switch_was_reset
	expect_eq "$(basename "$(readlink "$sys/driver")")" pci-stub
}

# After a reset behind Linux's back, the switch has no bus numbers, and nothing below it answers.
test_a_switch_that_was_wiped_is_found_again()
{
	mark
	setpci -s 00:02.0 BRIDGE_CONTROL=40:40
	setpci -s 00:02.0 BRIDGE_CONTROL=0:40
	check 3 tlpcraft reset "$dev"
	expect_err_has 'does not answer' 'tlpcraft reset 00:02.0'
	check 0 tlpcraft rescan -n "$dev"
	expect_out_has 'Would remove 00:02.0'
	check 0 tlpcraft -t sysfs reset 00:02.0
	expect_switch_was_reset
}

test_a_function_that_was_wiped_gets_its_bars_back()
{
	need_device edu
	setpci -s "$dev" COMMAND=0 BASE_ADDRESS_0=0
	check 0 tlpcraft reset "$dev"
	expect_eq "$(devmem "$(bar 0)" 32)" 0x010000ED
}

test_virtual_functions_count_with_their_physical_one()
{
	need_device sriov
	enable_vfs
	bind_driver pci-stub "$vf"
	check 3 tlpcraft reset "$dev"
	expect_err_has 'the driver pci-pf-stub' "${vf#0000:} by the driver pci-stub"
	check 2 tlpcraft remove "$vf"
	check 0 tlpcraft -t sysfs --force rescan "$dev"
	expect_eq "$(cat "$sys/sriov_numvfs")" 2
	expect_eq "$(basename "$(readlink "$PCI/$vf/driver")")" pci-stub
}

# With reporting off, Linux does not hear of the error, and so leaves it.
test_clear_needs_no_force()
{
	need_device rng
	port=$(above)
	for target in "$dev host" "$port sysfs"; do
		# shellcheck disable=SC2086 # two words
		set -- $target
		keep "$1" CAP_EXP+8.w
		keep "$1" COMMAND
		setpci -s "$1" CAP_EXP+8.w=0:f COMMAND=0:100
		monitor pcie_aer_inject_error "$([ "$1" = "$dev" ] && echo rng || echo port2)" 0x8000
		check 0 tlpcraft -t "$2" clear -n "$1"
		expect_eq "$(setpci -s "$1" ECAP_AER+4.l)" 00008000
		run tlpcraft -t "$2" clear "$1"
		if [ "$1" = "$port" ]; then expect_cleared "$port"; else expect_status 0; fi
		expect_out_has CmpltAbrt NonFatalErr
		expect_eq "$(setpci -s "$1" ECAP_AER+4.l CAP_EXP+a.w | xargs)" '00000000 0000'
	done
}

# QEMU's root port has 16GT/s, and the function below it 2.5GT/s.
test_retrain_writes_to_the_port_within_both_ends()
{
	need_device sriov
	port=$(above)
	check 2 tlpcraft retrain "$port" Gen3
	expect_err_has "${dev#0000:} does not support 8GT/s"
	keep "$port" CAP_EXP+30.w
	run_traced tlpcraft -t sysfs retrain "$dev"
	expect_status 0
	expect_out_has "below ${port#0000:}" "is $(sed 's/ GT.*//' "$sys/current_link_speed")GT/s"
	# Its Express capability is at 0x54.
	grep '^config .* write ' "$ACCESSES" | cut -d' ' -f2,4- >"$OUT"
	expect_out '00:03.0 0x84 2 0x1' '00:03.0 0x64 2 0x20'
}

test_later_lines_see_what_was_removed_and_found()
{
	need_device edu
	for target in host sysfs; do
		check 0 tlpcraft -t $target remove -n "$dev"
		assert test -e "$sys"
		printf '%s\n' "remove $dev" "list $dev" 'expect reason=no-such-device' rescan \
			"read $dev VENDOR_ID" 'expect value=0x1234' "remove $dev" |
			check 0 tlpcraft -t $target run -
		expect_out_has '1234:11e8  gone' '1234:11e8  answers, new'
		assert test ! -e "$sys"
		check 0 tlpcraft -t $target rescan
		assert test -e "$sys"
	done
}

test_all_passes_over_what_went_with_its_bridge()
{
	need_device edu
	check 0 tlpcraft remove all:below=01:00.0
	assert test ! -e "$sys" -a ! -e "$PCI/0000:02:00.0" -a -e "$PCI/0000:01:00.0"
	check 0 tlpcraft rescan
	assert test -e "$sys"
}

test_read_only_stops_every_job()
{
	need_device edu
	echo 1 >"$CONFIGFS/host/read_only"
	defer "echo 0 >$CONFIGFS/host/read_only"
	printf "%s $dev\n" clear reset retrain remove rescan | sed '$a rescan' |
		check 3 tlpcraft --force --json -k run -
	expect_eq "$(grep -c '"reason":"read-only"' "$OUT")" 6
	assert test -e "$sys"
}

test_without_the_module_the_error_names_sysfs()
{
	need_device edu
	rmmod tlpcraft
	defer 'modprobe tlpcraft'
	check 3 tlpcraft reset "$dev"
	expect_err_has 'reset needs none with -t sysfs'
	check 3 as_user tlpcraft -t sysfs remove "$dev"
	expect_err_has root

	# A new bitstream leaves the function wiped.
	setpci -s "$dev" COMMAND=0 BASE_ADDRESS_0=0
	check 0 tlpcraft -t sysfs rescan "$dev"
	expect_eq "$(devmem "$(bar 0)" 32)" 0x010000ED
}

run_tests "$@"
