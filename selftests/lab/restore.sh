#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# restore on BARs that the usual guest lacks: fixed ones, and one that Linux has enlarged.

. "$(dirname "$0")/../lib.sh"

test_fixed_and_enlarged_bars()
{
	[ "$(uname -m)" = x86_64 ] || skip "legacy IDE is an x86 device"
	cat >guest <<-'EOF'
		set -e
		tlpcraft save 00:0a.0 ide
		tlpcraft restore 00:0a.0 ide
		setpci -s 00:0a.0 COMMAND=0 BASE_ADDRESS_4=0
		tlpcraft restore 00:0a.0 ide
		tlpcraft diff 00:0a.0 ide
		tlpcraft restore 00:0a.0
		echo "I/O $(tlpcraft read -q 00:0a.0 COMMAND.I/O)"

		tlpcraft list 00:0b.0
		setpci -s 00:0b.0 COMMAND=0 BASE_ADDRESS_0=0
		tlpcraft restore 00:0b.0
		tlpcraft read -q 00:0b.0 bar0
	EOF
	check 0 "$TOP/tools/vm/run" --qemu -device --qemu piix4-ide,bus=pcie.0,addr=a \
		--qemu -device --qemu edu,bus=pcie.0,addr=b \
		--append pci=resource_alignment=21@00:0b.0 --script guest
	expect_out_has 'has lost nothing' 'no differences' 'I/O 1' ' 2M at ' 0x010000ed
}

run_tests "$@"
