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

# copy SOURCE DESTINATION COMMAND: start a transfer of edu's
copy()
{
	show tlpcraft write -q 05:00.0 bar0+80.q "$1"
	show tlpcraft write -q 05:00.0 bar0+88.q "$2"
	show tlpcraft write -q 05:00.0 bar0+90.q 0n64
	show tlpcraft write -q 05:00.0 bar0+98.q "$3"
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

step "A claim gives the device a buffer, and the IOMMU keeps it there"
show tlpcraft claim 05:00.0 --buffer 64K
show tlpcraft write 05:00.0 buffer+8 0xfeedc0de

step "By DMA it fetches 64 bytes, and then sends them to another page; an MSI ends each transfer"
copy @buffer 0x40000 5
show tlpcraft irq 05:00.0
copy 0x40000 @buffer+1000 7
show tlpcraft irq 05:00.0
show tlpcraft read 05:00.0 buffer+1008

step "A write to a wrong address is blocked, and reported"
copy 0x40000 0x500000 7
show tlpcraft irq 05:00.0 || [ $? = 1 ]
show tlpcraft release 05:00.0

step "To try your own, 'tools/vm/run --iommu' gives a shell in this guest"
