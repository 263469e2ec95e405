#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# show on QEMU's devices, against setpci and sysfs.

. "$(dirname "$0")/../lib.sh"

test_the_host_and_sysfs_agree_with_the_kernel()
{
	need_device sriov
	check 0 tlpcraft -q show "$dev"
	expect_out_has "TotalVFs $(printf 0x%04x "$(cat "$sys/sriov_totalvfs")")" \
		"VFDeviceID $(printf 0x%04x "0x$(cat "$sys/sriov_vf_device")")" \
		"ARICap 0x$(setpci -s "$dev" ECAP_ARI+4.w)"
	cp "$OUT" host
	check 0 tlpcraft -t sysfs -q show "$dev"
	assert cmp host "$OUT"
}

test_a_user_sees_the_header_and_is_told_why()
{
	need_device rng
	check 0 as_user tlpcraft -t sysfs show "$dev"
	expect_out_has VENDOR_ID=0x1af4
	expect_err_has 'only root'
	run as_user tlpcraft -t sysfs show "$dev" MSI-X
	expect_status 3
	expect_err_has root
}

test_msix_vectors_are_read_from_the_bar()
{
	need_device rng
	defer "setpci -s $dev COMMAND=$(setpci -s "$dev" COMMAND)"
	setpci -s "$dev" COMMAND=2:2
	defer "setpci -s $dev COMMAND=2:2; tlpcraft write -q $dev bar1+18 0"
	tlpcraft write -q "$dev" bar1+18 0x4321
	check 0 tlpcraft show "$dev" MSI-X VirtIO
	expect_out_matches '^ +1 +0x0+ +0x00004321 +1 +0$'
	expect_out_has Type=Notify
	check 0 tlpcraft -t sysfs show "$dev" MSI-X
	expect_err_has 'cannot read'
	expect_out_lacks Pending
	setpci -s "$dev" COMMAND=0:2
	check 1 tlpcraft show "$dev" MSI-X
	expect_err_has 'Memory Space Enable'
}

run_tests "$@"
