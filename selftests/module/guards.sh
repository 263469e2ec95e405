#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Each guard and each predicted UR: its reason, its exit status, that the device is
# left alone, and that the advice given fixes it.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

test_nothing_refused_predicted_or_dry_reaches_the_device()
{
	need_device edu
	keep "$dev" COMMAND
	cat >script <<-END
		write -n $dev bar0+4 1
		expect outcome=dry-run
		read -n $dev bar0+4
		expect outcome=dry-run
		send MWr address=$(bar 0 4) value=1 ep=1
		expect outcome=refused reason=poison-not-sendable
		send MRd address=$(bar 0 4) length=1 first_be=0
		expect outcome=refused reason=zero-length-not-sendable
		send MRdLk address=$(bar 0 4) bytes=4
		expect outcome=refused reason=kind-not-sendable
		send FetchAdd address=$(bar 0 4) data=01000000
		expect outcome=refused reason=kind-not-sendable
		send MWr address=$(bar 0 0x100) data=$(printf %0264d 0)
		expect outcome=dropped reason=above-mps
		write $dev COMMAND 0
		read $dev bar0+4
		expect status=UR origin=predicted
		write $dev bar0+4 1
		expect outcome=dropped origin=predicted reason=memory-decode-off
	END
	run_traced tlpcraft run script
	expect_status 0
	expect_accesses edu-mmio 0
}

test_memory_decode_off()
{
	need_device edu
	keep "$dev" COMMAND
	setpci -s "$dev" COMMAND=0:2
	ends 1 memory-decode-off read "$dev" bar0
	take_advice
	check 0 tlpcraft read "$dev" bar0
}

test_no_predict_makes_the_access_inside_a_bar_and_nowhere_else()
{
	need_device nvme
	keep "$dev" CAP_PM+4.b
	setpci -s "$dev" CAP_PM+4.b=3:3
	check 0 tlpcraft read --no-predict --json "$dev" bar0+8
	expect_out_has '"origin":"access"'

	mkdir "$CONFIGFS/requests/anyway"
	defer "rmdir $CONFIGFS/requests/anyway"
	cd "$CONFIGFS/requests/anyway"
	echo MRd >fields/kind
	bar 0 8 >fields/address
	echo 1 >submit
	expect_eq "$(cat result/origin)" predicted
	echo 1 >no_predict
	echo 1 >submit
	expect_eq "$(cat result/origin)" access

	need_device ivshmem
	ends 1 past-bar-end send --no-predict MRd "address=$(bar 0 0xfc)" bytes=8
	ends 1 no-bar send --no-predict MRd address=0xfffffffffffff000 bytes=4
	bind_driver pci-stub "$dev"
	ends 3 driver-bound read --no-predict "$dev" bar0
}

test_io_decode_off()
{
	need_device e1000e
	keep "$dev" COMMAND
	setpci -s "$dev" COMMAND=0:1
	ends 1 io-decode-off read "$dev" bar2
	take_advice
	check 0 tlpcraft read "$dev" bar2
}

test_d3hot_stops_memory_but_not_config_and_nothing_wakes_it()
{
	need_device nvme
	keep "$dev" CAP_PM+4.b
	setpci -s "$dev" CAP_PM+4.b=3:3
	check 0 tlpcraft read -q "$dev" VENDOR_ID
	expect_out 0x1b36
	ends 1 low-power read "$dev" bar0+8
	expect_out_has D3hot
	take_advice
	check 0 tlpcraft read "$dev" bar0+8
}

test_d3hot_under_runtime_power_management_names_that()
{
	need_device nvme
	keep "$dev" CAP_PM+4.b
	defer "echo on >$sys/power/control"
	echo auto >"$sys/power/control"
	wait_until 10 grep -qx suspended "$sys/power/runtime_status"
	# Without a driver, Linux leaves this last step out.
	setpci -s "$dev" CAP_PM+4.b=3:3
	ends 1 suspended read "$dev" bar0+8
	take_advice
	check 0 tlpcraft read "$dev" bar0+8
}

test_an_address_in_no_bar()
{
	need_device edu
	ends 1 no-bar send MRd address=0xfffffffffffff000 bytes=4
	need_lab
	ends 1 no-bar send IORd address=0xcf8 bytes=4
}

test_an_address_in_ram()
{
	need_lab
	need_module
	ram=$(sed -n 's/^ *\([0-9a-f]*\)-.* : Kernel data/\1/p' /proc/iomem)
	ends 1 ram send MRd "address=$ram" bytes=4
	ends 1 ram send --force --no-predict MWr "address=$ram" value=0
}

test_past_the_end_of_a_bar()
{
	need_device ivshmem
	ends 1 past-bar-end send MRd "address=$(bar 0 0xfc)" bytes=8
	expect_out_has 'at most 4 bytes'
	check 0 tlpcraft send MRd "address=$(bar 0 0xfc)" bytes=4
	check 2 tlpcraft read "$dev" bar0+0x100
	expect_err_has 'past the end of bar0'
}

test_the_upper_half_of_a_64_bit_bar()
{
	need_device ivshmem
	check 2 tlpcraft read "$dev" bar3
	expect_err_has 'upper half' bar2
}

test_beyond_the_config_space_of_a_conventional_function()
{
	need_device testdev
	ends 1 beyond-config-space send CfgRd0 "target=${dev#*:}" register=0x100
}

test_a_bound_driver()
{
	need_device edu
	bind_driver pci-stub "$dev"
	cat >script <<-END
		read $dev VENDOR_ID
		read $dev bar0
		expect outcome=refused reason=driver-bound
		write $dev bar0+4 1 --shared
		expect outcome=refused reason=driver-bound-write
		write $dev INTERRUPT_LINE 1
		expect outcome=refused reason=driver-bound-write
		read $dev bar0 --shared
		write $dev bar0+4 2 --force
	END
	base=$(bar 0)
	run_traced tlpcraft run script
	expect_status 0
	expect_trace edu-mmio 'read 0x0 4' 'write 0x4 4 0x2'
	dmesg | grep -q "$dev: tlpcraft: .* forces a write of 4 bytes to memory $(bar 0 4)" ||
		fail "the forced write was not logged"

	ends 3 driver-bound read "$dev" bar0
	expect_out_has pci-stub
	take_advice
	check 0 tlpcraft read "$dev" bar0
}

test_a_write_to_a_function_whose_vfs_outlived_its_driver()
{
	need_device sriov
	enable_vfs
	echo "$dev" >"$sys/driver/unbind"
	defer "echo $dev >/sys/bus/pci/drivers/pci-pf-stub/bind"
	ends 3 vfs-enabled write "$dev" ECAP_SRIOV+8.b 0
}

test_a_write_to_a_physical_function_names_the_drivers_of_its_vfs()
{
	need_device sriov
	enable_vfs
	bind_driver pci-stub "$vf"
	echo "$dev" >"$sys/driver/unbind"
	defer "echo $dev >/sys/bus/pci/drivers/pci-pf-stub/bind"
	ends 3 vfs-enabled write "$dev" ECAP_SRIOV+8.b 0
	expect_out_has 'lose their devices: pci-stub"'
}

test_system_page_size()
{
	need_device sriov
	keep "$dev" ECAP_SRIOV+20.l
	ends 3 bar-resize write "$dev" ECAP_SRIOV+20.l 0x10
	expect_eq "$(setpci -s "$dev" ECAP_SRIOV+20.l)" 00000001
	check 0 tlpcraft write "$dev" ECAP_SRIOV+20.l 1
	check 0 tlpcraft write --force "$dev" ECAP_SRIOV+20.l 0x10
	expect_eq "$(setpci -s "$dev" ECAP_SRIOV+20.l)" 00000010
}

test_enabling_a_rom_that_has_no_address()
{
	need_device edu
	ends 3 decode-unassigned write "$dev" 30.l 1
}

test_a_write_to_a_bridge_names_the_drivers_below_it()
{
	need_device nvme
	bind_driver pci-pf-stub "$dev"
	need_device e1000e
	bind_driver pci-stub "$dev"
	need_device edu
	bind_driver pci-stub "$dev"
	# Bus reset, Link Disable, bus numbers, a window, power, decoding
	for write in 3e.w=0x40 CAP_EXP+10.w=0x10 19.b=0 22.w=0 CAP_EXP+18.w=0x400 4.w=0; do
		ends 3 bridge-write write "$dev^^^" "${write%=*}" "${write#*=}"
		expect_out_has 'lose their devices: pci-pf-stub, pci-stub"'
	done
	ends 3 bridge-write write "$dev^" BridgeCtl.Reset 1
	expect_out_has 'lose their devices: pci-stub"'
	need_device rng
	ends 3 bridge-write write "$dev^" BridgeCtl.Reset 1
	expect_out_lacks drivers
}

test_a_write_to_a_bridge()
{
	need_lab
	need_device edu
	keep "$(above)" CACHE_LINE_SIZE
	ends 3 bridge-write write "$(above)" CACHE_LINE_SIZE 0x10
	expect_eq "$(setpci -s "$(above)" CACHE_LINE_SIZE)" 00
	check 0 tlpcraft write --force "$(above)" CACHE_LINE_SIZE 0x10
	expect_eq "$(setpci -s "$(above)" CACHE_LINE_SIZE)" 10
}

test_moving_a_bar_needs_force_and_putting_it_back_does_not()
{
	need_device ivshmem
	keep "$dev" 18.l
	keep "$dev" 1c.l
	play -D "low=0x$(setpci -s "$dev" 18.l)" <<-'END'
		write $dev 18.l 0xffffffff
		expect outcome=refused reason=bar-write
		write $dev 1f.b 0x80
		expect outcome=refused reason=bar-write
		write $dev 30.l 0xfff00000
		expect outcome=refused reason=bar-write
		write $dev 18.l $low
		read $dev bar2
		write $dev 1f.b 0x80 --force
		read $dev bar2 --force
		expect outcome=refused reason=bar-moved
		write $dev 1f.b 0
		read $dev bar2
	END
}

test_a_bar_cleared_behind_the_kernels_back()
{
	need_device edu
	keep "$dev" COMMAND
	keep "$dev" 10.l
	setpci -s "$dev" COMMAND=0 10.l=0
	ends 3 bar-moved read "$dev" bar0
	take_advice
	check 0 tlpcraft read "$dev" bar0
}

test_a_bridge_that_does_not_forward()
{
	need_lab
	need_device edu
	keep "$(above)" COMMAND
	setpci -s "$(above)" COMMAND=0:2
	ends 1 bridge-decode-off read "$dev" bar0
	take_advice
	check 0 tlpcraft read "$dev" bar0
}

test_outside_a_bridges_memory_or_io_window()
{
	need_device e1000e
	keep "$(above)" MEMORY_LIMIT
	keep "$(above)" IO_LIMIT
	setpci -s "$(above)" MEMORY_LIMIT=0 IO_LIMIT=0
	ends 1 outside-window read "$dev" bar0
	ends 1 outside-window read "$dev" bar2
	expect_out_has "I/O window of the bridge $(above | cut -d : -f 2-)"
}

test_outside_a_prefetchable_window_above_4_gib()
{
	need_device rng
	check 0 tlpcraft read "$dev" bar4
	keep "$(above)" PREF_BASE_UPPER32
	setpci -s "$(above)" PREF_BASE_UPPER32=0x7fffffff
	ends 1 outside-window read "$dev" bar4
}

test_a_function_that_does_not_answer()
{
	need_lab
	need_device edu
	keep "$(above)" SECONDARY_BUS
	setpci -s "$(above)" SECONDARY_BUS=0xee
	ends 1 no-answer read "$dev" bar0
}

# The kernel keeps a physical function locked for a second when its VFs go.
test_a_locked_function_is_busy()
{
	need_device sriov
	enable_vfs
	mkdir "$CONFIGFS/requests/busy"
	defer "rmdir $CONFIGFS/requests/busy"
	cd "$CONFIGFS/requests/busy"
	echo CfgRd1 >fields/kind
	echo "${dev#*:}" >fields/target
	echo 0 >"$sys/sriov_numvfs" &
	while echo 1 >submit && kill -0 $!; do sleep 0.01; done
	wait
	expect_eq "$(cat result/reason)" busy
	echo 1 >submit
}

test_read_only_stops_every_write_and_no_read()
{
	need_device edu
	defer "echo $(cat "$CONFIGFS/host/read_only") >$CONFIGFS/host/read_only"
	play <<-'END'
		write $dev bar0+4 1
	END
	echo 1 >"$CONFIGFS/host/read_only"
	play <<-'END'
		write $dev bar0+4 2 --force
		expect outcome=refused reason=read-only
		write $dev INTERRUPT_LINE 2 --force
		expect outcome=refused reason=read-only
		read $dev bar0+4
		expect value=0xfffffffe
	END
	ends 3 read-only write "$dev" bar0+4 2
	take_advice
	check 0 tlpcraft write "$dev" bar0+4 2
}

test_no_privilege()
{
	need_device edu
	check 3 as_user tlpcraft read "$dev" VENDOR_ID
	expect_err_has CAP_SYS_ADMIN sudo '-t sim'
	check 3 /usr/bin/setpriv --bounding-set=-sys_rawio tlpcraft read "$dev" VENDOR_ID bar0
	expect_out_has 0x1234
	expect_err_has CAP_SYS_RAWIO
}

test_no_such_fabric()
{
	need_module
	ends 2 no-such-target -t missing list
	expect_out_has "'missing'" 'fabric list'
}

test_module_not_loaded()
{
	need_lab
	need_module
	rmmod tlpcraft
	defer "rmmod tlpcraft; modprobe tlpcraft"
	ends 3 module-not-loaded list
	expect_out_has modprobe '-t sim' '-t sysfs' '-t dump:'
	assert test ! -d /sys/module/tlpcraft

	modprobe tlpcraft read_only=1
	expect_eq "$(cat "$CONFIGFS/host/read_only")" 1
}

run_tests "$@"
