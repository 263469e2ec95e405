# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154,SC2034,SC2016 # variables of lib.sh, the tests and tlpcraft
#
# For tests of claims, after host.sh. QEMU's docs/specs/edu.txt has the registers of edu.

QEMU_LOG=/run/lab/trace

need_iommu()
{
	need_lab
	[ -n "$(ls /sys/class/iommu)" ] || skip "needs an IOMMU: tools/vm/run --iommu"
}

need_x86()
{
	[ "$(uname -m)" = x86_64 ] || skip "needs QEMU's Intel IOMMU"
}

# claim [OPTION...]: claim $dev until the case ends, and set $buffer to its bus address.
claim()
{
	keep "$dev" COMMAND
	defer "tlpcraft release $dev >/dev/null 2>&1"
	buffer=$(tlpcraft -q claim "$dev" "$@")
}

# transfer SOURCE DESTINATION COMMAND: the lines of a script that have edu move 64 bytes.
# Command 5 reads from the host and 7 writes to it; both end with an interrupt.
transfer()
{
	printf 'write $dev bar0+%s\n' "80.q $1" "88.q $2" '90.q 0x40' "98.q $3"
	echo 'poll $dev bar0+98 0:1 --timeout 20s'
}

acknowledge()
{
	echo 'write $dev bar0+64 0xffffffff'
}

# 64 random bytes go from the buffer's first page to edu, and back to its second.
round_trip()
{
	head -c 64 /dev/urandom >sent
	{
		echo 'load $dev buffer sent'
		transfer @buffer 0x40000 5
		printf '%s\n' 'irq $dev --timeout 20s' 'expect count=1'
		acknowledge
		transfer 0x40000 @buffer+1000 7
		printf '%s\n' 'irq $dev --timeout 20s' 'expect count=1'
		acknowledge
		echo 'dump $dev buffer+1000 64 -o received'
	} | play --json
	assert cmp sent received
}

# qemu_events EVENTS COMMAND...: run COMMAND, and keep QEMU's own record of it in "events".
qemu_events()
{
	_events=$1
	shift
	qemu-trace true
	_start=$(stat -c %s $QEMU_LOG)
	for _event in $_events; do
		monitor trace-event "$_event" on
	done
	"$@"
	for _event in $_events; do
		monitor trace-event "$_event" off
	done
	tail -c +$((_start + 1)) $QEMU_LOG >events
}

# stray_write ADDRESS: edu writes there, which must be reported, and blocked in QEMU's own words.
stray_write()
{
	{ transfer 0x40000 "$1" 7; acknowledge; } >stray.tlp
	qemu_events 'vtd_dmar_fault smmuv3_record_event' tlpcraft -q run -D "dev=$dev" stray.tlp
	assert grep -qE "^vtd_dmar_fault sid 0x500 fault [0-9]+ addr $1 write 1|^smmuv3_record" events
	check 1 tlpcraft --json irq "$dev"
	expect_json 'select(.rule == "dma-fault") | .requester == "05:00.0" and
		     .direction == "write" and .address == $page and (.message | contains($page))' \
		--arg page "$(printf 0x%x $(($1 & ~0xfff)))"
}

# The IOMMU's driver logs only a few faults in five seconds.
rest_the_log()
{
	sleep 5.2
}

# What lspci shows of $dev, with Bus Master as off
config_space()
{
	lspci -xxxx -s "$dev" | awk '$1 == "00:" {
		digits = "0123456789abcdef"
		$6 = substr($6, 1, 1) substr("0123012389ab89ab", index(digits, substr($6, 2)), 1)
	} 1'
}
