#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Named places on QEMU's devices.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

# reset_bus_above DEVICE: wipe it behind the back of Linux, as reprogramming does.
reset_bus_above()
{
	port=$(basename "$(dirname "$(readlink -f "$PCI/$1")")")
	setpci -s "$port" BRIDGE_CONTROL=40:40
	setpci -s "$port" BRIDGE_CONTROL=00:40
}

test_places_read_as_setpci_reads_them()
{
	need_device e1000e
	set -- 0.l 1.b 2.w 10.l COMMAND COMMAND+2 class_device VENDOR_ID.l BASE_ADDRESS_2 CAP_PM.b \
		CAP_PM+2.w CAP10+c.l CAP_EXP+12.w CAP_MSIX+4.l@0 ECAP_AER+c.l ECAP3+4.l 100.l
	check 0 tlpcraft -q read "$dev" "$@"
	# shellcheck disable=SC2046 # one word for each value
	expect_out $(setpci -s "$dev" "$@" | sed 's/^/0x/')
}

test_a_field_write_is_one_read_and_one_write()
{
	need_device edu
	need_lab
	defer "setpci -s $dev COMMAND=$(setpci -s "$dev" COMMAND)"
	setpci -s "$dev" COMMAND=0102
	check 0 tlpcraft write "$dev" COMMAND.BusMaster 1
	expect_eq "$(grep -o '^> Cfg[A-Za-z]*' "$OUT" | tr -d '\n')" '> CfgRd> CfgWr'
	expect_err_has 'Bus Master'
	expect_eq "$(setpci -s "$dev" COMMAND)" 0106
}

test_the_edu_map_computes_a_factorial()
{
	need_device edu
	check 0 tlpcraft -q --map "$TOP/tools/maps/edu.ini" run -D dev="$dev" - <<-'EOF'
		write $dev COMMAND.Mem 1
		write $dev Factorial 0n10
		poll $dev State.Busy 0 --timeout 20s
		read $dev Factorial
		expect value=0n3628800
		read $dev Ident.Magic
		expect value=0xed
	EOF
	run_traced tlpcraft --map "$TOP/tools/maps/edu.ini" write "$dev" DmaSource 0x1122334455667788
	expect_accesses edu-mmio 1
	assert grep -q '^edu-mmio write 0x[0-9a-f]*080 8 0x1122334455667788$' "$ACCESSES"
}

test_the_nvme_map_reads_the_version()
{
	need_device nvme
	check 0 tlpcraft -q --map "$TOP/tools/maps/nvme.ini" read "$dev" VS.MJR CAP.MQES CAP.MPSMIN
	expect_out 0x1 0x7ff 4KiB
}

test_edu_answers_again_after_a_bus_reset_and_restore()
{
	need_device edu
	need_lab
	setpci -s "$dev" COMMAND=2:2
	check 0 tlpcraft save "$dev" good
	reset_bus_above "$dev"
	run tlpcraft read "$dev" bar0
	assert test "$status" != 0
	check 0 tlpcraft -q diff "$dev" good
	expect_out_has COMMAND.Mem BASE_ADDRESS_0

	check 0 tlpcraft restore --dry-run "$dev"
	expect_eq "$(setpci -s "$dev" BASE_ADDRESS_0)" 00000000
	check 0 tlpcraft restore "$dev"
	check 0 tlpcraft -q read "$dev" bar0
	expect_out 0x010000ed

	reset_bus_above "$dev"
	check 0 tlpcraft restore "$dev" good
	check 0 tlpcraft diff "$dev" good --exit-code
}

test_restore_brings_back_acs_control_and_vf_bars()
{
	need_device sriov
	port=$(basename "$(realpath "$sys/..")")
	defer "setpci -s $port ECAP_ACS+6.w=$(setpci -s "$port" ECAP_ACS+6.w)"
	setpci -s "$port" ECAP_ACS+6.w=001d
	tlpcraft save "$port" port
	setpci -s "$port" ECAP_ACS+6.w=0
	check 0 tlpcraft restore --force "$port" port
	expect_eq "$(setpci -s "$port" ECAP_ACS+6.w)" 001d

	tlpcraft save "$dev" good
	before=$(setpci -s "$dev" ECAP_SRIOV+24.l ECAP_SRIOV+28.l)
	setpci -s "$dev" ECAP_SRIOV+24.l=0 ECAP_SRIOV+28.l=0
	check 0 tlpcraft restore "$dev"
	expect_err_has 'VF BARs'
	check 0 tlpcraft restore "$dev" good
	expect_eq "$(setpci -s "$dev" ECAP_SRIOV+24.l ECAP_SRIOV+28.l)" "$before"
}

test_restore_leaves_a_function_to_its_driver()
{
	need_device edu
	need_lab
	tlpcraft save "$dev" good
	defer "tlpcraft -q restore $dev $PWD/good"
	bind_driver pci-stub "$dev"
	reset_bus_above "$dev"
	run_traced tlpcraft restore "$dev"
	expect_status 3
	expect_err_has pci-stub
	expect_eq "$(grep -c "^config ${dev#*:} write" "$ACCESSES")" 0 "the number of writes"
}

# QEMU's e1000e has 5 vectors, with the table at 0 and the pending bits at 0x2000 of BAR 3.
test_msix_vectors_are_found_in_their_bar()
{
	need_device e1000e
	defer "tlpcraft write -q $dev bar3+48 0"
	base=$(bar 3)
	run_traced tlpcraft run - <<-EOF
		write $dev MSI-X[4].Data 0x1234
		read $dev MSI-X.4.Data
		expect value=0x1234
		read $dev MSI-X[1].Masked
		expect value=1
		read $dev MSI-X[4].Pending
		read $dev MSI-X[5].Data
		expect reason=no-such-register
	EOF
	expect_status 0
	expect_accesses msix-pba 1
	assert grep -q "^msix-pba read $(bar 3 0x2000) 4 " "$ACCESSES"
	expect_trace msix-table 'write 0x48 4 0x1234' 'read 0x48 4' 'read 0x1c 4'
}

run_tests "$@"
