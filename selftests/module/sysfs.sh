#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Config writes through sysfs: the accesses that QEMU sees, and the module's verdicts.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

setup()
{
	need_lab
}

expect_writes()
{
	sed -n 's/^config .* write //p' "$ACCESSES" >"$OUT"
	expect_out "$@"
}

# verdicts: each line of standard input is a reason, or "-" for none, and the arguments of a write.
verdicts()
{
	while read -r reason arguments; do
		echo "write -n $arguments"
		if [ "$reason" = - ]; then
			echo 'expect outcome=dry-run'
		else
			echo "expect reason=$reason"
		fi
	done >script
	check 0 tlpcraft -t host --json run script
	jq -c '[.reason, .message]' "$OUT" >host
	check 0 tlpcraft -t sysfs --json run script
	jq -c '[.reason, .message]' "$OUT" | diff host -
}

test_exactly_the_accesses_asked_for_without_the_module()
{
	need_device edu
	keep "$dev" 3c.b
	keep "$dev" CAP_MSI+4.l
	rmmod tlpcraft
	defer "modprobe tlpcraft"
	run_traced tlpcraft -t sysfs run - <<-END
		write $dev 3c.b 0x5a
		write -n $dev 3c.b 0x11
		write $dev 44.l 0xfee01000
		write $dev 46.w 0x1234
		send CfgWr1 target=${dev#*:} register=0x44 first_be=0xd data=40aabbcc
	END
	expect_status 0
	expect_writes '0x3c 1 0x5a' '0x44 4 0xfee01000' '0x46 2 0x1234' '0x44 1 0x40' '0x46 2 0xccbb'
	expect_eq "$(setpci -s "$dev" 3c.b 44.l | xargs)" '5a ccbb1040'
	ends 3 config-reads-only -t sysfs write "$dev" bar0+4 1
}

test_the_verdicts_are_those_of_the_module()
{
	need_device sriov
	sriov=$dev
	need_device e1000e
	e1000e=$dev
	bind_driver pci-stub "$dev"
	need_device testdev
	testdev=$dev
	need_device edu
	keep "$dev" COMMAND
	keep "$dev" 10.l
	setpci -s "$dev" COMMAND=0 10.l=0
	verdicts <<-END
		- $dev 3c.b 1
		- $dev COMMAND 2
		bus-master $dev COMMAND 4
		- $dev 10.l $(bar 0)
		bar-write $dev 10.l 0xffffffff
		- $dev 10.l 0xffffffff --force
		decode-unassigned $dev 30.l 1
		bar-write $testdev 1c.l 0xffffffff
		bar-write $testdev 14.l 0xfff1
		driver-bound-write $e1000e 3c.b 1
		driver-bound-write $e1000e 3c.b 1 --shared
		bridge-write $dev^ 3c.b 1
		bridge-write $dev^^^ 3c.b 1
		bridge-write 00:00.0 3c.b 1
		bar-resize $sriov ECAP_SRIOV+20.l 0x10
		bar-write $sriov ECAP_SRIOV+24.l 0xffffffff
		- $sriov ECAP_SRIOV+8.b 8
	END
	assert grep -q 'lose their devices: pci-stub"' host
}

test_the_verdict_on_a_physical_function()
{
	need_device sriov
	enable_vfs
	bind_driver pci-stub "$vf"
	echo "$dev" >"$sys/driver/unbind"
	defer "echo $dev >/sys/bus/pci/drivers/pci-pf-stub/bind"
	echo "vfs-enabled $dev ECAP_SRIOV+8.b 0" | verdicts
	assert grep -q 'lose their devices: pci-stub"' host
}

test_the_verdicts_on_a_claimed_function()
{
	need_device edu
	check 0 tlpcraft claim "$dev" --no-iommu --dma-bits 32 --irq msi
	defer "tlpcraft release $dev >/dev/null"
	verdicts <<-END
		- $dev 3c.b 1
		claim-msi-write $dev CAP_MSI+2.w 0
		claim-msi-write $dev CAP_MSI+c.w 0
		- $dev CAP_MSI+10.l 0
	END
}

test_only_force_writes_to_a_bridge()
{
	need_device edu
	keep "$(above)" CACHE_LINE_SIZE
	ends 3 bridge-write -t sysfs write "$(above)" CACHE_LINE_SIZE 0x10
	expect_eq "$(setpci -s "$(above)" CACHE_LINE_SIZE)" 00
	check 0 tlpcraft -t sysfs write --force "$(above)" CACHE_LINE_SIZE 0x10
	expect_eq "$(setpci -s "$(above)" CACHE_LINE_SIZE)" 10
}

test_no_bits_are_kept_from_a_function_that_does_not_answer()
{
	need_device edu
	keep "$(above)" SECONDARY_BUS
	setpci -s "$(above)" SECONDARY_BUS=0xee
	ends 1 device-lost -t sysfs write "$dev" 3c.b 1:1
}

test_a_dry_run_finds_what_no_flag_lifts()
{
	need_device edu
	check 3 as_user tlpcraft -t sysfs write -n --force "$dev" 3c.b 1
	expect_err_has 'needs root' sudo
	check 3 /usr/bin/setpriv --bounding-set=-sys_admin tlpcraft -t sysfs write -n "$dev" 3c.b 1
	expect_err_has 'needs CAP_SYS_ADMIN'
	defer "echo 0 >$CONFIGFS/host/read_only"
	echo 1 >"$CONFIGFS/host/read_only"
	ends 3 read-only -t sysfs write -n --force "$dev" 3c.b 1
}

# The shell reads its lines one by one, and looks at the machine again before each.
test_a_handle_sees_a_removal_and_a_rescan()
{
	need_device testdev
	defer "echo 1 >/sys/bus/pci/rescan"
	# shellcheck disable=SC2094 # it waits for the answers
	{
		echo "read -q $dev VENDOR_ID"
		wait_until 20 grep -qs 0x1b36 answers
		echo 1 >"$sys/remove"
		echo "list $dev"
		wait_until 20 grep -q 'no function' answers
		echo 1 >/sys/bus/pci/rescan
		echo "read -q $dev DEVICE_ID"
	} | tlpcraft -t sysfs shell >answers 2>&1 || :
	assert grep -q 'no function' answers
	assert grep -q 0x0005 answers
}

run_tests "$@"
