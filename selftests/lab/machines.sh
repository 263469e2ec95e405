#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The main job on QEMU's two x86 machines as they come, and behind conventional bridges.

. "$(dirname "$0")/../lib.sh"

# compare_on MACHINE ROOT-BUS [OPTION...]: add an edu behind a PCI bridge, itself behind
# a PCIe-to-PCI bridge, and compare all functions with sysfs and with mmap().
compare_on()
{
	[ "$(uname -m)" = x86_64 ] || skip "these are x86 machines"
	machine=$1 bus=$2
	shift 2
	for device in "pcie-pci-bridge,id=to-pci,bus=$bus,addr=a" \
		      pci-bridge,id=pci,bus=to-pci,addr=1,chassis_nr=9 \
		      edu,bus=to-pci,addr=2 edu,bus=pci,addr=1; do
		set -- "$@" --qemu -device --qemu "$device"
	done
	check 0 "$TOP/tools/vm/run" --machine "$machine" --append iomem=relaxed "$@" \
		--script "$SELFTESTS/lab/machines/compare.sh"

	# QEMU's IDs of the two bridges; edu's Identification, and NVMe's version 1.4
	expect_out_has 'config 1b36:000e' 'config 1b36:0001'
	expect_eq "$(grep -c '^bar0 1234:11e8 0x010000ed ' "$OUT")" 3 "the number of edus read"
	expect_out_matches '^bar0 1b36:0010 [^ ]+ [^ ]+ 0x00010400 '
	expect_out_matches '^bar2 1af4:1110 0x600dcafe '
}

test_q35()
{
	compare_on q35 pcie.0 --qemu -machine --qemu sata=on,smm=auto
	expect_out_has 'config 8086:29c0' 'bar5 8086:2922'
}

test_pc()
{
	compare_on pc pci.0
	expect_out_has 'config 8086:1237' 'config 8086:7010'
}

run_tests "$@"
