#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The recipes of Documentation/setpci.rst, typed in as they stand, and judged by setpci and sysfs.
# shellcheck disable=SC2154 # variables from lib.sh

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

PAGE=$TOP/Documentation/setpci.rst

setup()
{
	need_lab
	need_module
	for function in 03:00.0 04:00.0 05:00.0; do
		keep $function COMMAND
	done
}

# recipe TITLE: the commands under that heading
recipe()
{
	awk -v title="$1" '/^=+$/ { inside = last == title } inside && sub(/^   # /, ""); { last = $0 }' \
		"$PAGE" | grep .
}

follow()
{
	check 0 sh -ec "$(recipe 'From setpci and pcimem'; recipe "$1" || echo false)"
}

# on_a_fabric TITLE: for what QEMU ignores. Leaves config space in the file "after".
on_a_fabric()
{
	{ recipe "$1"; echo 'save all after'; } | check 0 tlpcraft -t sim run -
}

saved()
{
	setpci -A dump -O dump.name=after "$@"
}

test_the_same_words()
{
	# shellcheck disable=SC2016 # the page's own quotes
	sed -n 's/^``\(setpci -s [^`]*\)`` *``\(tlpcraft [^`]*\)``$/\1|\2/p' "$PAGE" >pairs
	expect_eq "$(wc -l <pairs)" 3
	keep 03:00.0 3c.b
	while IFS='|' read -r theirs ours; do
		for line in "$theirs" "$ours"; do
			setpci -s 03:00.0 COMMAND=1 3c.b=1
			TLPCRAFT_TARGET=sysfs sh -ec "$line" | sed 's/^0x//'
			setpci -s 03:00.0 COMMAND 3c.w
		done >both
		expect_eq "$(head -n $(($(wc -l <both) / 2)) both)" \
			"$(tail -n $(($(wc -l <both) / 2)) both)" "$ours"
	done <pairs
}

test_acs_off()
{
	lspci -Dv 2>/dev/null | awk '/^[0-9a-f]/ { at = $1 } /Access Control/ { print at }' >ports
	assert [ "$(wc -l <ports)" -ge 4 ]
	while read -r port; do
		keep "$port" ECAP_ACS+6.w
		setpci -s "$port" ECAP_ACS+6.w=1d
		expect_eq "$(setpci -s "$port" ECAP_ACS+6.w)" 001d
	done <ports
	follow 'Turn ACS off everywhere'
	expect_eq "$(xargs -I PORT setpci -s PORT ECAP_ACS+6.w <ports | sort -u)" 0000
}

# QEMU's field is fixed at 0, which --verify must notice.
test_read_request_size()
{
	on_a_fabric 'Set Max_Read_Request_Size'
	expect_eq "$(saved -s 03:00.0 CAP_EXP+9.b -s 04:00.0 CAP_EXP+9.b | cut -c 1 | xargs)" '5 2'
	check 1 sh -c "$(recipe 'Set Max_Read_Request_Size')"
	expect_err_has 'reads back as 128B'
}

test_mask_fatal_errors()
{
	keep 02:02.0 COMMAND
	keep 02:02.0 CAP_EXP+8.w
	setpci -s 02:02.0 COMMAND=0107 CAP_EXP+8.w=000f
	follow 'Mask fatal errors above a card'
	expect_eq "$(setpci -s 02:02.0 COMMAND CAP_EXP+8.w | xargs)" '0007 000b'
}

# The e1000e's RDBAH keeps what is written until a bus reset.
test_hot_reset()
{
	need_device e1000e
	setpci -s "$dev" COMMAND=2:2
	devmem "$(bar 0 0x2804)" 32 0x1234
	follow 'Hot reset'
	expect_eq "$(devmem "$(bar 0 0x2804)" 32) 0x$(setpci -s "$dev" BASE_ADDRESS_0)" \
		"0x00000000 $(bar 0)"
}

test_link_speed()
{
	follow 'Set the link speed'
	assert grep -q '^2.5 GT/s' "$PCI/0000:04:00.0/current_link_speed"
	on_a_fabric 'Set the link speed'
	expect_eq "$(saved -s 04:00.0 CAP_EXP+12.b -s 03:00.0 CAP_EXP+12.b | xargs)" '41 43'
}

test_aspm()
{
	on_a_fabric 'Enable ASPM'
	expect_eq "$(saved -s 02:01.0 CAP_EXP+10.b -s 04:00.0 CAP_EXP+10.b -s 03:00.0 CAP_EXP+10.b |
		xargs)" '01 01 00'
}

# With reporting off the error is not sent, so Linux does not clear it first.
test_clear_all_errors()
{
	need_device rng
	keep "$dev" CAP_EXP+8.w
	setpci -s "$dev" CAP_EXP+8.w=0:f
	monitor pcie_aer_inject_error -c rng BAD_TLP
	expect_eq "$(setpci -s "$dev" ECAP_AER+10.l)" 00000040
	run sh -c "$(recipe 'From setpci and pcimem'; recipe 'Clear all errors')"
	expect_cleared "$(above)"
	expect_out_has BadTLP
	expect_eq "$(setpci -s "$dev" ECAP_AER+10.l CAP_EXP+a.b | xargs)" '00000000 00'
}

test_reload()
{
	need_device edu
	setpci -s "$dev" COMMAND=0 BASE_ADDRESS_0=0
	follow 'Reload an FPGA'
	expect_eq "0x$(setpci -s "$dev" BASE_ADDRESS_0)" "$(bar 0)"
}

# The last match has a driver, and no function has FLR but the two NVMe controllers.
test_one_refusal_leaves_every_function_untouched()
{
	need_device sriov
	bind_driver pci-stub "$dev"
	for target in host sysfs; do
		run_traced tlpcraft -t $target write all:class=0108 3c.b=5a
		expect_status 3
		expect_err_has 'nothing was changed' pci-stub
		assert [ "$(grep -c '^config .* write' "$ACCESSES")" = 0 ]
		run_traced tlpcraft -t $target write all:type=endpoint,driver=none DevCtl.FLReset 1
		expect_status 3
		expect_err_has '04:00.0 cannot have DevCtl.FLReset=1'
		assert [ "$(grep -c '^config .* write' "$ACCESSES")" = 0 ]
	done
}

run_tests "$@"
