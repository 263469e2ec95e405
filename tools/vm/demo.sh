#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The tour that "make demo" runs in the guest.

set -eu

step()
{
	printf '\n# %s\n' "$@"
}

show()
{
	echo "\$ $*"
	"$@" 2>&1
}

step "The devices of this guest, which are QEMU's and know nothing of tlpcraft"
show tlpcraft list

step "A config read and a memory read of the NVMe controller behind the switch"
show tlpcraft read 03:00.0 VENDOR_ID bar0+8

step "A write is posted: no completion. This register gives back the inverse"
show tlpcraft write 05:00.0 bar0+4 0x12345678
show tlpcraft read 05:00.0 bar0+4

step "A TLP of our own: one long read is answered by several completions"
memory=$(sed -n '3s/^0x0*\([^ ]*\) .*/0x\1/p' /sys/bus/pci/devices/0000:00:07.0/resource)
show tlpcraft send MRd address="$memory" bytes=512 tag=5

step "With Memory Space Enable clear, a read would get Unsupported Request, so it is never made"
show tlpcraft write 05:00.0 COMMAND.Mem 0
show tlpcraft read 05:00.0 bar0+4 || [ $? = 1 ]

step "To try your own, 'make shell' gives a shell in this guest"
