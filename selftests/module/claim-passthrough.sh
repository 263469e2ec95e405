#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # $dev is for tlpcraft
#
# Under iommu=pt a function can reach all memory, until it is claimed.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"
. "$(dirname "$0")/lib/claim.sh"

setup()
{
	need_iommu
	need_device edu
	grep -qx identity "$sys/iommu_group/type" || skip "needs iommu=pt"
}

test_dma_works_and_a_stray_write_is_blocked()
{
	claim --buffer 8K
	round_trip
	stray_write 0x500124
	tlpcraft -q release "$dev" 2>/dev/null
	expect_eq "$(cat "$sys/iommu_group/type")" identity
}

# edu ignores its reset. The late write would go to the physical address 0x100000.
test_a_transfer_that_outlasts_its_claim_goes_nowhere()
{
	need_x86
	claim --buffer 8K
	{
		transfer 0x40000 @buffer 3 | sed '$d'
		printf '%s\n' 'release $dev' 'read $dev COMMAND.BusMaster' 'expect value=0' \
			'poll $dev bar0+98 0:1 --timeout 20s'
	} >late.tlp
	monitor xp /16xw "$buffer" >before
	check 0 tlpcraft run -D "dev=$dev" late.tlp
	monitor xp /16xw "$buffer" | assert diff before -
}

run_tests "$@"
