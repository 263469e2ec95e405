#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# What reaches a device, by QEMU's own account, and what comes back.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

test_nvme_behind_a_switch_gives_its_vendor_and_version()
{
	need_device nvme
	check 0 tlpcraft read -q "$dev" VENDOR_ID bar0+8
	expect_out 0x1b36 0x00010400
}

test_edu_inverts_what_it_is_given()
{
	need_device edu
	play <<-'END'
		write $dev bar0+4 0x12345678
		expect outcome=posted origin=access
		read $dev bar0+4
		expect value=0xedcba987 origin=access
	END
}

test_a_write_is_one_access_with_none_around_it()
{
	need_device edu
	base=$(bar 0)
	run_traced tlpcraft write "$dev" bar0+4 0x12345678
	expect_status 0
	expect_trace edu-mmio 'write 0x4 4 0x12345678'
}

test_accesses_have_the_width_asked_for_and_rise_in_address()
{
	need_device edu
	base=$(bar 0)
	cat >script <<-END
		send MWr address=$(bar 0 0x80) data=0102030405060708090a0b0c0d0e0f10 --width 8
		send MRd address=$(bar 0 0x84) bytes=16 --width 8
		send MRd address=$(bar 0 0x80) bytes=12
	END
	run_traced tlpcraft run script
	expect_status 0
	expect_trace edu-mmio 'write 0x80 8 0x807060504030201' 'write 0x88 8 0x100f0e0d0c0b0a09' \
		'read 0x84 4' 'read 0x88 8' 'read 0x90 4' 'read 0x80 4' 'read 0x84 4' 'read 0x88 4'
}

test_config_enables_become_the_fewest_aligned_accesses()
{
	need_device edu
	base=0
	for enables in 3 6 d 7 f; do
		echo "send CfgRd1 target=${dev#*:} register=8 first_be=$enables --domain 0"
	done >script
	run_traced tlpcraft run script
	expect_status 0
	sed -i "s/^config ${dev#*:} /edu-config /" "$ACCESSES"
	expect_trace edu-config 'read 0x8 2' 'read 0x9 1' 'read 0xa 1' 'read 0x8 1' 'read 0xa 2' \
		'read 0x8 2' 'read 0xa 1' 'read 0x8 4'
}

test_an_io_bar_is_written_and_read()
{
	need_device e1000e
	base=$(bar 2)
	printf '%s\n' "write $dev bar2 0x2804" "read $dev bar2" 'expect value=0x00002804' >script
	run_traced tlpcraft run script
	expect_status 0
	expect_trace e1000e-io 'write 0x0 4 0x2804' 'read 0x0 4'
}

test_the_end_of_a_64_gib_bar_is_reached()
{
	need_device testdev
	[ "$(sed -n '3s/ .*//p' "$sys/resource")" != 0x0000000000000000 ] || skip "it has no BAR 2"
	play <<-'END'
		read $dev bar2+0xffffffffc
		expect status=SC origin=access offset=0xffffffffc
	END
}

test_a_read_is_completed_in_parts_of_the_paths_mps()
{
	need_device nvme
	check 0 tlpcraft send --json MRd "address=$(bar 0)" bytes=512 tag=5
	expect_json '[.completions[] | [.length, .byte_count, .lower_address, .tag]] ==
		[[32, 512, "0x00", 5], [32, 384, "0x00", 5], [32, 256, "0x00", 5],
		 [32, 128, "0x00", 5]] and .data[16:24] == "00040100" and .not_sent == ["tag"]'
	check 0 tlpcraft send --json MRd "address=$(bar 0 0x60)" bytes=256
	expect_json '[.completions[] | [.length, .byte_count, .lower_address]] ==
		[[8, 256, "0x60"], [32, 224, "0x00"], [24, 96, "0x00"]]'
}

test_what_a_cpu_cannot_choose_is_listed()
{
	need_device edu
	check 0 tlpcraft send --json MRd "address=$(bar 0)" bytes=4 requester=01:02.3 tc=1 ro=1 \
		ns=1 ido=1 td=1 at=2 th=1 ph=1 st=5 pasid=9
	expect_json '.value == "0x010000ed" and .not_sent ==
		["requester", "tc", "ro", "ns", "ido", "th", "td", "at", "ph", "st", "pasid"]'
}

test_the_bus_number_chooses_the_config_type()
{
	need_device edu
	check 0 tlpcraft send --json CfgRd0 "target=${dev#*:}" register=0
	expect_out_has '"kind":"CfgRd1"' '"value":"0x11e81234"'
	need_lab
	check 0 tlpcraft send --json CfgRd1 target=00:00.0 register=0
	expect_out_has '"kind":"CfgRd0"'
}

test_a_second_domain_is_found_with_and_without_its_number()
{
	need_device domain1
	play -D "at=$(bar 2 8)" <<-'END'
		write $dev bar2+8 0xd0d1d2d3
		send MRd address=$at bytes=4
		expect value=0xd0d1d2d3 domain=1
		send MRd address=$at bytes=4 --domain 0
		expect status=UR reason=no-bar
		send CfgRd1 target=81:00.0 register=0
		expect value=0x11101af4 domain=1
	END
}

test_a_virtual_function_decodes_when_its_physical_function_says_so()
{
	need_device sriov
	enable_vfs
	play -D "vf=$vf" <<-'END'
		read $vf 0xa.w
		expect value=0x0108
		read $vf bar0+8
		expect status=SC origin=access
	END
	setpci -s "$dev" ECAP_SRIOV+8.b=0:8
	ends 1 vf-decode-off read "$vf" bar0+8
	take_advice
	check 0 tlpcraft read "$vf" bar0+8
}

test_an_unknown_function_is_read_only_when_forced()
{
	need_device edu
	absent=${dev%.*}.7
	printf '%s\n' "read $absent 0.l" 'expect status=UR origin=predicted reason=unknown-function' \
		"write $absent 0x40.l 0" 'expect status=UR reason=unknown-function-write' \
		"write --force $absent 0x40.l 0" 'expect outcome=refused' \
		'read --force f0:00.0 0.l' 'expect status=UR reason=unknown-bus' >script
	run_traced tlpcraft run script
	expect_status 0
	assert test ! -s "$ACCESSES"

	# A function that Linux has been made to forget is still there.
	echo 1 >"$sys/remove"
	defer "echo 1 >/sys/bus/pci/rescan"
	play -D "absent=$absent" <<-'END'
		read $dev 0.l
		expect status=UR origin=predicted
		read --force $dev 0.l
		expect value=0x11e81234 origin=access
		read --force $absent 0.l
		expect value=0xffffffff reason=all-ones-unknown
	END
}

test_all_ones_is_data_with_what_is_known_of_it()
{
	need_device edu
	play <<-'END'
		write $dev bar0+4 0
		read $dev bar0+4
		expect status=SC value=0xffffffff reason=all-ones
	END
	need_lab
	keep "$(above)" SECONDARY_BUS
	setpci -s "$(above)" SECONDARY_BUS=0xee
	ends 0 all-ones-no-answer read "$dev" 0.l
}

# Were the function to answer again by then, the write would set every other bit.
test_a_masked_write_keeps_no_bits_of_a_silent_function()
{
	need_device edu
	play <<-'END'
		write $dev bar0+4 1
		write $dev bar0+4 0:0xff
		read $dev bar0+4
		expect value=0xff
	END
	need_lab
	keep "$(above)" SECONDARY_BUS
	setpci -s "$(above)" SECONDARY_BUS=0xee
	ends 1 device-lost write "$dev" COMMAND.Mem 1
	expect_out_lacks CfgWr
}

test_all_ones_names_error_bits_and_leaves_them_set()
{
	need_device rng
	keep "$dev" ECAP_AER+8.l
	setpci -s "$dev" ECAP_AER+8.l=0x100000
	defer "setpci -s $dev ECAP_AER+4.l=0x100000 CAP_EXP+0xa.w=0xf"
	monitor pcie_aer_inject_error rng 0x100000
	# Virtio's vector for config changes, which is 0xffff while there is none
	ends 0 all-ones-errors read "$dev" bar4+0x10.w
	expect_out_has UnsupReq
	expect_eq $((0x$(setpci -s "$dev" CAP_EXP+0xa.w) & 8)) 8 "the UnsupReq bit"
}

test_turning_bus_master_on_earns_a_warning()
{
	need_device edu
	keep "$dev" COMMAND
	setpci -s "$dev" COMMAND=0:4
	ends 0 bus-master write "$dev" COMMAND 0x6
	check 0 tlpcraft write "$dev" COMMAND 0x6
	expect_no_err
}

test_listing_touches_no_hardware()
{
	need_module
	run_traced tlpcraft list
	expect_status 0
	assert test ! -s "$ACCESSES"
	for path in "$PCI"/*; do
		path=${path##*/}
		expect_out_has "${path#0000:}"
	done
}

run_tests "$@"
