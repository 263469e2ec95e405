#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Claims in IOMMU groups that the usual guest lacks. The cases are in groups/cases.sh.

. "$(dirname "$0")/../lib.sh"

test_shared_groups_and_aliases()
{
	[ "$(uname -m)" = x86_64 ] || skip "needs QEMU's Intel IOMMU"
	set --
	for device in edu,bus=pcie.0,addr=9.0,multifunction=on edu,bus=pcie.0,addr=9.1 \
		      nvme,bus=pcie.0,addr=9.2,serial=member \
		      pcie-pci-bridge,id=to-pci,bus=pcie.0,addr=b edu,bus=to-pci,addr=3; do
		set -- "$@" --qemu -device --qemu "$device"
	done
	check 0 "$TOP/tools/vm/run" --iommu "$@" --append intremap=off \
		-f "$SELFTESTS/lab/groups/cases.sh:/tlpcraft/selftests/module/groups.sh" \
		sh selftests/module/groups.sh
	expect_out_lacks SKIP
}

run_tests "$@"
