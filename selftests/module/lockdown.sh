#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Lockdown, switched on after the module was loaded. It cannot be switched off.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

test_lockdown_leaves_only_config_reads()
{
	need_lab
	need_device edu
	check 0 tlpcraft read "$dev" bar0
	echo integrity >/sys/kernel/security/lockdown

	ends 3 lockdown read "$dev" bar0
	ends 3 lockdown watch "$dev" --for 1ms
	ends 3 lockdown -t sysfs write -n --force "$dev" INTERRUPT_LINE 1
	ends 3 lockdown reset "$dev"
	ends 3 lockdown rescan
	cat >script <<-END
		write $dev bar0+4 1 --force
		expect outcome=refused reason=lockdown
		write $dev INTERRUPT_LINE 1 --force
		expect outcome=refused reason=lockdown
		read $dev VENDOR_ID
		expect value=0x1234
	END
	check 0 tlpcraft run script

	# Without securityfs, only the write itself can tell.
	umount /sys/kernel/security
	defer "mount -t securityfs securityfs /sys/kernel/security"
	ends 3 lockdown -t sysfs write "$dev" INTERRUPT_LINE 1

	mkdir "$CONFIGFS/requests/locked"
	defer "rmdir $CONFIGFS/requests/locked"
	cd "$CONFIGFS/requests/locked"
	echo MRd >fields/kind
	bar 0 >fields/address
	check 1 sh -c 'echo 1 >submit'
	expect_eq "$(cat result/reason)" lockdown
}

run_tests "$@"
