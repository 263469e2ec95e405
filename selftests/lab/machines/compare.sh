#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Runs in the guest. Prints a line for each config space and memory BAR that tlpcraft
# reads as sysfs and devmem do, and stops at the first that differs. devmem uses mmap().

set -eu

IORESOURCE_MEM=0x200

differ()
{
	echo "$dev: $*" >&2
	exit 1
}

compare_config()
{
	tlpcraft -q dump "$dev" 0 "$(stat -c %s "$sys/config")" -o /tmp/config
	cmp /tmp/config "$sys/config" >&2 || differ "config space is not that of sysfs"
	echo "config $id"
}

# compare_bar NAME ADDRESS: its first four registers, and every memory BAR has as many.
compare_bar()
{
	shared=
	[ ! -e "$sys/driver" ] || shared=--shared
	ours=$(tlpcraft -q read $shared "$dev" "$1" "$1+4" "$1+8" "$1+0xc" | xargs)
	theirs=$(for at in 0 4 8 12; do devmem $(($2 + at)) 32; done | tr A-F a-f | xargs)
	[ "$ours" = "$theirs" ] || differ "$1 reads '$ours', but '$theirs' when mapped"
	echo "$1 $id $ours"
}

# ivshmem's memory starts as zeros, which is also what a read that nothing claims gives.
devmem "$(sed -n '3s/ .*//p' /sys/bus/pci/devices/0000:00:07.0/resource)" 32 0x600dcafe

for sys in /sys/bus/pci/devices/*; do
	dev=${sys##*/}
	id=$(sed -n 's/^PCI_ID=//p' "$sys/uevent" | tr A-F a-f)
	compare_config
	for bar in 0 1 2 3 4 5; do
		read -r start _ flags
		[ $((flags & IORESOURCE_MEM)) = 0 ] || compare_bar "bar$bar" "$start"
	done <"$sys/resource"
done
