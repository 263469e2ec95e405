#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # $dev is for tlpcraft
#
# Runs in the guest of ../groups.sh. It has no interrupt remapping; two edus and an NVMe
# controller that share a group, at 00:09; and an edu behind a PCIe-to-PCI bridge.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=selftests/module/lib/host.sh
. "$SELFTESTS/module/lib/host.sh"
# shellcheck source=selftests/module/lib/claim.sh
. "$SELFTESTS/module/lib/claim.sh"

test_a_member_with_a_driver_is_named()
{
	dev=0000:00:09.0
	bind_driver nvme 0000:00:09.2
	ends 3 group-driver claim "$dev"
	expect_out_has 'with 00:09.2, which is in use by the driver nvme'
	take_advice
	claim
	echo nvme >"$PCI/0000:00:09.2/driver_override"
	! echo 0000:00:09.2 2>/dev/null >/sys/bus/pci/drivers/nvme/bind ||
		fail "a driver could bind inside our group"
}

test_two_members_have_a_claim_each()
{
	dev=0000:00:09.0
	claim
	ends 3 address-reserved claim 00:09.1 --at "$buffer"
	dev=0000:00:09.1
	claim
	expect_eq "$buffer" 0x200000
	tlpcraft -q release 00:09.0
	round_trip

	{ transfer 0x40000 0x100000 7; acknowledge; } | play
	check 1 tlpcraft irq "$dev"
	expect_err_has 'blocked a write by 00:09.1 to the page at 0x100000'
}

test_without_remapping_interrupts_are_not_confined()
{
	dev=0000:00:09.0
	claim
	check 0 tlpcraft --json list "$dev"
	expect_json 'select(.type == "claim") | .confined and .irq_confined == false'
	tlpcraft -q write "$dev" bar0+60 1
	check 0 tlpcraft --json irq "$dev"
	expect_json '.tlp.address == $address and .tlp.data == $data + "000000"' \
		--arg address "0x$(setpci -s "$dev" CAP_MSI+4.l)" \
		--arg data "$(setpci -s "$dev" CAP_MSI+c.b)"
}

test_a_fault_behind_a_bridge_names_the_alias()
{
	bridge=$PCI/0000:00:0b.0
	[ ! -e "$bridge/driver" ] || echo 0000:00:0b.0 >"$bridge/driver/unbind"
	dev=$(basename "$bridge"/0000:??:03.0)
	claim --irq intx
	round_trip
	{ transfer 0x40000 0x500000 7; acknowledge; } | play
	check 1 tlpcraft --json irq "$dev"
	expect_json 'select(.rule == "dma-fault") | .requester == $bus + ":00.0"' \
		--arg bus "$(echo "$dev" | cut -d : -f 2)"
}

run_tests "$@"
