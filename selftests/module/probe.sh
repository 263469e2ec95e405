#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# probe on QEMU's devices, through the module and through sysfs.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/../cli/probe/lib.sh"

setup()
{
	need_lab
}

# fixed SEVERITY RULE DEVICE: probing $dev brings the finding, and its command ends it.
fixed()
{
	wanted=0
	[ "$1" != error ] || wanted=1
	check "$wanted" tlpcraft probe "$dev" --json
	expect_finding "$1" "$2" "${3#0000:}"
	check 0 sh -c "$fix"
	run tlpcraft probe "$dev" --json
	expect_no_finding "$2"
}

find_port()
{
	port=$(basename "$(realpath "$sys/..")")
}

# keep DEVICE REGISTER...: put them back when the case ends.
keep()
{
	kept=$1
	shift
	for register; do
		defer "setpci -s $kept $register=$(setpci -s "$kept" "$register")"
	done
}

test_the_host_and_sysfs_agree_with_lspci()
{
	agree_with_lspci host
	agree_with_lspci sysfs
}

test_probing_writes_nothing_and_touches_no_bar()
{
	need_device e1000e
	run_traced tlpcraft probe "$dev"
	assert grep -q "^config ${dev#*:} read" "$ACCESSES"
	! grep -e '^config .* write' -e '^e1000e' "$ACCESSES" || fail 'more than config reads'
	# Nothing is defined at 0x800.
	! grep "^config ${dev#*:} read 0x800 " "$ACCESSES" || fail 'a stray read'
}

test_an_ordinary_user_sees_the_header_and_is_told_so()
{
	need_device nvme
	check 0 as_user tlpcraft -t sysfs probe "$dev" --json
	expect_json 'select(.role == "device") | .partial and .bars[0].size == 16384'
	expect_err_has 'run as root'
	check 3 as_user tlpcraft -t sysfs read "$dev" 40.l
	expect_err_has 'only the first 64 bytes'
}

test_sysfs_reads_at_the_width_asked()
{
	need_device edu
	run_traced tlpcraft -t sysfs read "$dev" 4d.b
	expect_status 0
	assert grep -q "^config ${dev#*:} read 0x4d 1 " "$ACCESSES"
	! grep '^config .* write' "$ACCESSES" || fail 'it wrote'
}

test_command_bits()
{
	need_device edu
	find_port
	keep "$dev" COMMAND
	keep "$port" COMMAND
	setpci -s "$dev" COMMAND=0
	setpci -s "$port" COMMAND=0
	fixed warning memory-decode-off "$dev"
	fixed error bridge-decode-off "$port"
	fixed note bus-master-off "$dev"
	fixed warning bridge-master-off "$port"
}

test_d3()
{
	need_device nvme
	keep "$dev" CAP_PM+4.w
	setpci -s "$dev" CAP_PM+4.w=3
	fixed warning low-power "$dev"
}

test_a_card_wiped_by_a_reset()
{
	need_device edu
	find_port
	keep "$dev" COMMAND BASE_ADDRESS_0
	keep "$port" BRIDGE_CONTROL
	setpci -s "$port" BRIDGE_CONTROL=40:40
	fixed error reset-held "$port"
	check 1 tlpcraft -t sysfs probe "$dev" --json
	expect_finding error bar-lost "${dev#0000:}"
	expect_eq "${fix% #*}" "tlpcraft -t sysfs rescan ${dev#0000:}"
	fixed error bar-lost "$dev"
	check 0 tlpcraft read "$dev" bar0 -q
	expect_out 0x010000ed
}

test_wrong_bus_numbers_are_blamed_and_not_the_card()
{
	need_device edu
	find_port
	keep "$port" PRIMARY_BUS.l
	setpci -s "$port" SECONDARY_BUS=77
	run tlpcraft probe "$dev" --json
	expect_no_finding no-answer
	fixed error bus-numbers "$port"
	expect_status 0
}

test_a_slot_without_power()
{
	need_device rng
	find_port
	keep "$dev" COMMAND BASE_ADDRESS_1 BASE_ADDRESS_4 BASE_ADDRESS_5 CAP_EXP+8.w
	keep "$port" CAP_EXP+18.w
	setpci -s "$port" CAP_EXP+18.w=400:400
	fixed error slot-off "$port"
}

test_an_injected_error_appears_with_its_header()
{
	need_device rng
	keep "$dev" CAP_EXP+8.w
	setpci -s "$dev" CAP_EXP+8.w=f:f ECAP_AER+4.l=ffffffff
	count=$(($(sed -n 's/^UnsupReq //p' "$sys/aer_dev_nonfatal") + 1))
	# QEMU reverses the bytes of each DW. This is a write of 4 bytes to 0xfe001000.
	monitor pcie_aer_inject_error rng 0x100000 0x01000040 0x0f000000 0x001000fe 0
	check 1 tlpcraft probe "$dev"
	expect_out_has 'UESta: UnsupReq' '40000001 0000000f fe001000' 'writes 4 bytes to 0xfe001000'
	wait_until 20 grep -qx "UnsupReq $count" "$sys/aer_dev_nonfatal"
	fixed error uncorrectable-error "$dev"
	# The registers are clear now, and Linux's count remains.
	expect_out_has "\"UnsupReq\":$count"
	check 0 as_user tlpcraft -t sysfs probe "$dev"
	expect_out_matches "counted by Linux: .*UnsupReq $count"
	expect_out_has '[uncorrectable-counted]'
}

# The first has the titles of Linux's manual. A fatal error's status is often out of reach.
test_counts_in_the_forms_of_other_kernels()
{
	need_device rng
	printf '%s\n' 'Receiver Error 2' 'Bad TLP 0' 'RELAY_NUM Rollover 5000000000' \
		'dev_cor_errs_bit[9] 3' 'Novel 4' '' 'TOTAL_ERR_COR 7' >correctable
	printf '%s\n' 'DLP 0' 'dev_nonfatal_errs_bit[28] 1' 'TOTAL_ERR_NONFATAL 1' >nonfatal
	printf '%s\n' 'DLP 0' 'TOTAL_ERR_FATAL 2' >fatal
	for file in correctable nonfatal fatal; do
		mount -o bind $file "$sys/aer_dev_$file"
		defer "umount $sys/aer_dev_$file"
	done
	run tlpcraft probe "$dev" --json
	expect_out_has '{"total":7,"errors":{"RxErr":2,"Rollover":5000000000,"Unknown":7}}' \
		'"counted_fatal":{"total":2,"errors":{}}' '2 fatal and 1 non-fatal (IDECheck 1)' \
		'"errors":["IDECheck"]'
	expect_finding warning uncorrectable-counted "${dev#0000:}"
}

test_an_intx_that_nobody_acknowledges()
{
	need_device edu
	# A handler on the same line would be called for ever.
	! grep -e fasteoi -e Level /proc/interrupts | grep -qv acpi || skip "an INTx may be in use"
	keep "$dev" COMMAND
	setpci -s "$dev" COMMAND=2
	defer "tlpcraft write -q $dev bar0+64 1"
	tlpcraft write -q "$dev" bar0+60 1
	check 0 tlpcraft -t sysfs probe "$dev" --json
	expect_finding warning intx-asserted "${dev#0000:}"
	check 0 sh -c "$fix"
	check 0 tlpcraft probe "$dev" --json
	expect_finding note intx-asserted "${dev#0000:}"
}

test_a_fatal_error_without_a_driver()
{
	need_device rng
	setpci -s "$dev" CAP_EXP+8.w=f:f
	tlpcraft save "$dev" good
	dmesg -c >/dev/null
	monitor pcie_aer_inject_error rng 0x40000
	wait_until 20 sh -c 'dmesg | grep -q "recovery failed"'
	check 0 tlpcraft restore "$dev" good
	expect_err_has 'still marks'
	check 0 tlpcraft read "$dev" bar4
	fixed error offline "$dev"
	# The rescan has given it a driver, and the other tests expect none.
	echo "$dev" >"$sys/driver/unbind"
}

# A Raspberry Pi 5 has such a BAR: sysfs shows the CPU's address, and the register 0.
test_sysfs_takes_no_bar_at_bus_address_0_for_lost()
{
	need_device edu
	find_port
	for hop in $(realpath "$sys/.." | grep -o '0000:..:..\..'); do
		keep "$hop" MEMORY_BASE.l
		setpci -s "$hop" MEMORY_BASE=0
	done
	keep "$dev" BASE_ADDRESS_0
	setpci -s "$dev" BASE_ADDRESS_0=0
	check 1 tlpcraft -t sysfs probe "$dev" --json
	expect_finding error bar-lost "${dev#0000:}"
	setpci -s "$port" MEMORY_LIMIT=0
	check 0 tlpcraft -t sysfs probe "$dev" --json
	expect_no_finding bar-lost
}

test_error_settings()
{
	need_device rng
	keep "$dev" ECAP_AER+c.l ECAP_AER+18.l
	setpci -s "$dev" ECAP_AER+c.l=100000:100000
	fixed warning ur-fatal "$dev"
	find_port
	keep "$port" ECAP_AER+18.l
	setpci -s "$port" ECAP_AER+18.l=100:100
	fixed note ecrc-unchecked "$dev"
}

test_virtual_functions_raise_no_alarm()
{
	need_device sriov
	bind_driver pci-pf-stub "$dev"
	echo 2 >"$sys/sriov_numvfs"
	defer "echo 0 >$sys/sriov_numvfs"
	for target in host sysfs; do
		check 0 tlpcraft -t "$target" probe "$dev^" --json
		expect_json 'select(.type == "summary") | .functions == 4 and .warnings == 0'
	done
	expect_out_has "\"physical\":\"${dev#0000:}\"" '"vfs":2'
	setpci -s "$dev" ECAP_SRIOV+8.w=0:8
	fixed warning sriov-decode-off "$dev"
	setpci -s "$dev" ECAP_SRIOV+8.w=0:1
	fixed error sriov-lost "$dev"
	expect_status 0
}

test_a_bar_outside_its_window()
{
	need_device edu
	find_port
	defer "setpci -s $dev COMMAND=$(setpci -s "$dev" COMMAND)"
	setpci -s "$port" MEMORY_BASE.l=0000fff0
	fixed error outside-window "$port"
	tlpcraft write "$dev" COMMAND.Mem 1
	run tlpcraft probe "$dev" --json
	expect_no_finding bridge-decode-off
	check 0 tlpcraft read "$dev" bar0 -q
	expect_out 0x010000ed
}

run_tests "$@"
