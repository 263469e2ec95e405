#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Guards that the usual guest cannot provoke. These have the modules in rare/. The
# first scans so far that domain 1's functions appear in domain 0 as well.

. "$(dirname "$0")/../lib.sh"

build_modules()
{
	cp "$SELFTESTS"/lab/rare/* .
	check 0 env MAKEFLAGS= make -C "$("$TOP/tools/dev/cache" 6.12)/build" M="$PWD" \
		CONFIG_DEBUG_INFO_BTF_MODULES=
}

test_claims_ambiguous_domains_locks_recovery_and_failed_accesses()
{
	[ "$(uname -m)" = x86_64 ] || skip "only the x86 guest has a second domain"
	build_modules
	cat >rare.tlp <<-'END'
		read 05:00.0 bar0
		expect outcome=refused reason=bar-in-use
		write 05:00.0 INTERRUPT_LINE 1 --shared
		expect outcome=refused reason=bar-in-use
		read 05:00.0 bar0 --shared
		expect value=0x010000ed
		write 05:00.0 bar0+4 1 --force
		send CfgRd1 target=81:00.0 register=0
		expect outcome=refused reason=ambiguous-domain
		send CfgRd1 target=81:00.0 register=0 --domain 1
		expect value=0x11101af4 domain=1
		read 04:00.0 VENDOR_ID --force
		expect outcome=refused reason=busy
		read 06:00.0 VENDOR_ID
		expect outcome=refused reason=access-failed
		read 07:00.0 VENDOR_ID
		read 07:00.0 bar4 --force --no-predict
		expect outcome=refused reason=in-recovery
		read 00:06.0 bar0
		expect outcome=refused reason=bar-released
		send MRd address=$ivshmem bytes=512
		expect outcome=dropped reason=cut-short
	END
	check 0 "$TOP/tools/vm/run" -k 6.12 -f claim.ko -f obstruct.ko -f rare.tlp \
		--append pci=lastbus=255 -s - <<-'END'
		set -e
		read -r bar0 _ </sys/bus/pci/devices/0000:05:00.0/resource
		insmod claim.ko address=$((bar0 + 0x100))
		echo 0000:07:00.0 >/sys/bus/pci/drivers/virtio-pci/bind
		insmod obstruct.ko
		ivshmem=$(sed -n '3s/ .*//p' /sys/bus/pci/devices/0000:00:07.0/resource)
		tlpcraft run -D ivshmem=$ivshmem rare.tlp >&2
		tlpcraft -q probe 04:00.0 | sed 's/^/locked: /'
		rmmod obstruct
		tlpcraft -q probe --notes 04:00.0 | sed 's/^/free: /'
	END
	expect_out_has 'locked: warning unreadable 04:00.0' 'free: '
	expect_out_lacks no-answer
	expect_out_lacks 'free: warning unreadable'
}

# The cases are in rare/misreports.sh.
test_functions_that_misreport_fail_or_serve_the_kernel()
{
	[ "$(uname -m)" = x86_64 ] || skip "needs q35's ACPI hot-plug and an AMD IOMMU"
	build_modules
	check 0 "$TOP/tools/vm/run" -k 6.12 -f misreport.ko -f msi.ko -f misreports.sh \
		--qemu -device --qemu amd-iommu,intremap=off --append iommu=pt \
		'mv misreports.sh ./*.ko selftests/module && sh selftests/module/misreports.sh'
	expect_out_lacks SKIP
}

run_tests "$@"
