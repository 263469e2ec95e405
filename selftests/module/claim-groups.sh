#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# What probe says of IOMMU groups, judged by sysfs. Its name gets it the boot that has an IOMMU.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"
. "$(dirname "$0")/lib/claim.sh"
. "$(dirname "$0")/../cli/probe/lib.sh"

setup()
{
	need_iommu
}

test_each_group_has_the_members_that_linux_lists()
{
	find /sys/kernel/iommu_groups -type l -path '*/devices/0000:*' |
		sed 's|.*groups/\(.*\)/devices/0000:|\1 |' |
		awk '{ group[$2] = $1 }
		END {
			for (one in group)
				for (other in group)
					if (group[one] == group[other])
						print group[one], one, other
		}' | sort >theirs
	assert test -s theirs
	run as_user tlpcraft -t sysfs probe --json
	jq -r 'select(.group) | "\(.group) \(.device) \(.device, .group_shared_with[])"' "$OUT" |
		sort >ours
	assert cmp theirs ours
}

# QEMU's root ports have ACS, and its switch has none.
test_the_port_without_acs_is_named()
{
	need_device edu
	port=$(basename "$(realpath "$sys/..")")
	run tlpcraft probe "$dev" --json
	expect_out_has "\"group_cause\":\"${port#0000:}\""
	expect_no_finding acs-off
	run as_user tlpcraft -t sysfs probe "$dev"
	expect_out_has "because ${port#0000:} does not isolate"
}

test_acs_that_was_turned_off_behind_the_kernel()
{
	need_device rng
	port=$(basename "$(realpath "$sys/..")")
	keep "$port" ECAP_ACS+6.w
	before=$(setpci -s "$port" ECAP_ACS+6.w)
	setpci -s "$port" ECAP_ACS+6.w=0:4
	run tlpcraft probe "$dev" --json
	expect_finding warning acs-off "${port#0000:}"
	check 0 sh -c "$fix"
	expect_eq "$(setpci -s "$port" ECAP_ACS+6.w)" "$before"
}

run_tests "$@"
