#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# ../rare.sh runs this among the module's tests, with the modules beside it, on a q35 that
# has ACPI hot-plug and an AMD IOMMU.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=selftests/module/lib/host.sh
. "$(dirname "$0")/lib/host.sh"

EDU_ID=0x010000ed NVME_VERSION=0x00010400

# misreport ID OFFSET VALUE: until the next call, or the end of the case.
misreport()
{
	rmmod misreport 2>/dev/null || defer "rmmod misreport"
	insmod "$SELFTESTS/module/misreport.ko" "id=$1" "offset=$2" "value=$3"
}

# reads VALUE ARGUMENT...
reads()
{
	_value=$1
	shift
	check 0 tlpcraft read -q "$@"
	expect_out "$_value"
}

test_a_port_that_reports_a_working_link_as_down()
{
	lspci -vvs 00:02.0 >"$OUT"
	expect_out_has LLActRep+ DLActive-
	reads $NVME_VERSION 03:00.0 bar0+8
}

test_a_silent_bridge_above_a_function_that_answers()
{
	misreport 0x210 4 0xffffffff
	reads $EDU_ID 05:00.0 bar0
}

test_a_power_state_that_is_wrong_or_cannot_be_read()
{
	misreport 0x300 0x64 3
	ends 1 low-power read 03:00.0 bar0+8
	reads $NVME_VERSION 03:00.0 bar0+8 --no-predict
	misreport 0x300 0x64 0xffffffff
	reads $NVME_VERSION 03:00.0 bar0+8
}

test_no_predict_overrules_each_register_on_the_way()
{
	while read -r id offset value exit_status reason; do
		misreport "$id" "$offset" "$value"
		ends "$exit_status" "$reason" read 05:00.0 bar0
		reads $EDU_ID 05:00.0 bar0 --no-predict
	done <<-END
		0x500 0x00 0xffff0001 3 not-ready
		0x500 0x04 0x00100000 1 memory-decode-off
		0x500 0x04 0xffffffff 1 no-answer
		0x500 0x10 0x00000000 3 bar-moved
		0x210 0x04 0x00100000 1 bridge-decode-off
		0x210 0x20 0x0000fff0 1 outside-window
	END
}

test_enhanced_allocation_needs_no_window()
{
	keep 02:02.0 MEMORY_LIMIT
	setpci -s 02:02.0 MEMORY_LIMIT=0
	ends 1 outside-window read -n 05:00.0 bar0
	misreport 0x500 0x40 0x14
	check 0 tlpcraft read -n 05:00.0 bar0
}

test_a_vendor_id_of_1_is_remarked_on()
{
	misreport 0x500 0 0xffff0001
	ends 0 not-ready read 05:00.0 VENDOR_ID
}

test_an_iommu()
{
	ends 3 kernel-uses write "$(lspci -d ::0806 | cut -d ' ' -f 1)" COMMAND.BusMaster 0
	expect_out_has IOMMU
}

test_msi_that_the_kernel_enabled()
{
	insmod "$SELFTESTS/module/msi.ko"
	ends 3 kernel-uses write 05:00.0 bar0+4 1
	check 0 tlpcraft write 05:00.0 bar0+4 1 --force
	rmmod msi
	check 0 tlpcraft write 05:00.0 bar0+4 1
}

test_decoding_for_a_bar_that_linux_found_no_room_for()
{
	monitor device_add pci-testdev,bus=spare,id=huge,membar=1T
	wait_until 60 tlpcraft write 08:00.0 COMMAND.Mem 0
	wait_until 60 test -e "$PCI/0000:08:00.0/resource0"
	ends 3 decode-unassigned write 08:00.0 COMMAND.Mem 1
	expect_out_has bar2
	check 0 tlpcraft write 08:00.0 COMMAND.Mem 1 --force
}

# Without a driver to recover it, the function stays offline and loses its BARs.
test_a_function_after_a_fatal_error()
{
	need_device rng
	monitor pcie_aer_inject_error rng 0x40000
	wait_until 60 sh -c 'dmesg | grep -q "device recovery failed"'
	reads 0x1af4 "$dev" VENDOR_ID
	check 0 tlpcraft write "$dev" CACHE_LINE_SIZE 0x10
	expect_eq "$(setpci -s "$dev" CACHE_LINE_SIZE)" 10
	ends 3 bar-moved read "$dev" bar4
	run tlpcraft restore "$dev"
	reads "$(devmem "$(bar 4 4)" 32 | tr A-F a-f)" "$dev" bar4+4
}

run_tests "$@"
