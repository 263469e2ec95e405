#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# What "tlpcraft watch" shows of real drivers, against QEMU's own trace of the same run. That
# trace covers the whole command, so it also shows that watching makes no access.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"
. "$(dirname "$0")/lib/watch.sh"

QEMU_LOG=/run/lab/trace

# watch_traced LINE ARGUMENT...: watch that shell line. Leaves QEMU's raw log in qemu.log.
watch_traced()
{
	_line=$1
	shift
	qemu-trace true >/dev/null
	_start=$(stat -c %s $QEMU_LOG)
	run_traced tlpcraft --json watch -w capture.pcap "$@" -- sh -ec "$_line"
	tail -c +$((_start + 1)) $QEMU_LOG >qemu.log
	expect_status 0
	expect_out_lacks '"type":"lost"'
	cp "$OUT" live
}

# accesses FILE [FILTER]: in the form of qemu-trace, with "memory" for any region.
accesses()
{
	jq -r "select(.type == \"access\" and (.unanswered | not) and (${2:-true})) |
		if .space == \"config\" then \"config \\(.device) \\(.direction) \\(.offset)\"
		else \"memory \\(.direction) \\(.address)\" end + \" \\(.size) \\(.value)\"" "$1" |
		sed 's/ 0x0*\([0-9a-f][0-9a-f]*\)$/ 0x\1/'
}

interrupts()
{
	jq -r 'select(.type == "interrupt") | .tlp.wire[16:]' "$1" |
		sed 's/^\(........\)\(..\)\(..\)\(..\)\(..\)$/0x\1 0x\5\4\3\2/; s/ 0x0*\(.\)/ 0x\1/'
}

# messages_in_qemu TABLE: the writes in QEMU's log that equal what an entry held at the time
messages_in_qemu()
{
	awk -v table="^$1" '$1 != "memory_region_ops_write" { next }
	$13 ~ /msix-table/ && $7 ~ table {
		entry = substr($7, 1, length($7) - 1)
		if ($7 ~ /0$/) address[entry] = $9
		if ($7 ~ /8$/) data[entry] = $9
		next
	}
	$7 ~ /^0xfee/ { for (entry in data) if (address[entry] == $7 && data[entry] == $9) print $7, $9 }
	' qemu.log
}

# same LEAST FILE FILE: they are equal, and have at least so many lines.
same()
{
	cmp -s "$2" "$3" || fail "$(echo "$2 and $3 differ:"; diff "$2" "$3" | head -n 20)"
	assert [ "$(wc -l <"$2")" -ge "$1" ]
	echo "# $2: $(wc -l <"$2") lines" >&2
}

# agrees_with_qemu FUNCTIONS REGION TABLE-BAR LEAST-ACCESSES LEAST-INTERRUPTS
# A CPU that goes offline has the interrupts of other functions moved, in tables of their own.
agrees_with_qemu()
{
	_table=$(bar "$3" | sed 's/....$//')
	grep -E "^(config $1 |$2 |msix-table [a-z]* $_table)" "$ACCESSES" |
		sed '/^config/!s/^[^ ]*/memory/' >qemu.accesses
	accesses live >live.accesses
	same "$4" live.accesses qemu.accesses
	messages_in_qemu "$_table" | sort >qemu.interrupts
	interrupts live | sort >live.interrupts
	same "$5" live.interrupts qemu.interrupts
}

# Each read waits for its interrupt, so that no two MSIs can merge into one.
nvme_life()
{
	echo "echo $dev >/sys/bus/pci/drivers/nvme/bind
	      until [ -b /dev/nvme0n1 ]; do sleep 0.1; done; sleep 1
	      dd if=/dev/nvme0n1 of=/dev/null bs=16k count=4 iflag=direct
	      echo $dev >$sys/driver/unbind"
}

test_an_nvme_bind_with_io()
{
	need_device nvme
	need_mmiotrace
	load nvme
	watch_traced "$(nvme_life)" "$dev" --mmio --map "$TOP/tools/maps/nvme.ini"
	expect_err_has 'takes all CPUs but one offline'
	agrees_with_qemu "${dev#*:}" nvme 0 250 10

	# NVMe: ASQ is at 0x28, and the driver has the admin queue from the DMA API.
	# shellcheck disable=SC2016 # variables of jq
	expect_json_lines '. as $all | any(.register == "MSI-X[1].Data") and
		any(.type == "interrupt" and .mode == "msix" and .vector > 0) and
		(first(.[] | select(.register == "ASQ")) | .offset == "0x28" and .bar == 0 and
		 if $all[0].mappings then .mapping != null and (.mapping as $at |
			$all | any(.action == "map" and .address == $at) and
			       any(.action == "unmap" and .address == $at))
		 else .mapping == null end) and
		.[-1].interrupts == (map(select(.type == "interrupt")) | length)'
	expect_eq "$(grep -c '"mappings":true' live)" "$(find $TRACEFS/events/dma/enable | wc -l)"

	# The capture holds all that was shown.
	check 0 tlpcraft --json decode capture.pcap --map "$TOP/tools/maps/nvme.ini"
	sed '1d; $d' live >shown
	same 250 "$OUT" shown
	check 0 tlpcraft --json decode qemu.log --device "$dev"
	accesses "$OUT" >imported.accesses
	same 250 imported.accesses live.accesses
	interrupts "$OUT" | sort >imported.interrupts
	same 10 imported.interrupts live.interrupts
}

test_the_two_importers_on_one_run()
{
	need_device nvme
	need_mmiotrace
	load nvme
	qemu-trace true >/dev/null
	start=$(stat -c %s $QEMU_LOG)
	defer "echo nop >$TRACEFS/current_tracer"
	echo mmiotrace >$TRACEFS/current_tracer
	run_traced sh -ec "$(nvme_life)"
	timeout 2 cat $TRACEFS/trace_pipe >mmiotrace.log || :
	tail -c +$((start + 1)) $QEMU_LOG >qemu.log
	for log in mmiotrace qemu; do
		check 0 tlpcraft --json decode $log.log --device "$dev"
		jq -c 'select(.space == "memory") | [.device, .bar, .offset, .size, .value, .tlp.wire]' \
			"$OUT" >$log.accesses
	done
	same 200 mmiotrace.accesses qemu.accesses
	expect_eq "$(wc -l <qemu.accesses)" "$(grep -cE '^(nvme|msix-table) ' "$ACCESSES")"
}

test_an_e1000e_bind()
{
	need_device e1000e
	need_mmiotrace
	load e1000e
	watch_traced "echo $dev >/sys/bus/pci/drivers/e1000e/bind; ifconfig eth0 up; sleep 1
		      ifconfig eth0 down; echo $dev >$sys/driver/unbind" "$dev" --mmio
	agrees_with_qemu "${dev#*:}" e1000e-mmio 3 4000 1
}

test_a_remove_and_rescan()
{
	need_device e1000e
	port=$(above)
	defer "setpci -s $dev COMMAND=3:3"
	line="echo 1 >$PCI/$port/remove; echo 1 >/sys/bus/pci/rescan"
	# With no firmware, Linux would give every bus a new number.
	[ "$(uname -m)" = x86_64 ] ||
		line="echo 1 >$sys/remove; echo 1 >/sys/class/pci_bus/${dev%:*}/rescan"
	watch_traced "$line" "$port"
	agrees_with_qemu "(${port#*:}|${dev#*:})" none 3 200 0
	# BAR 0 of the 82574 is 128 KiB.
	expect_json_lines "map(select(.device == \"${dev#*:}\")) |
		(map(select(.register == \"BASE_ADDRESS_0\") | [.direction, .value]) |
		 index([[\"write\", \"0xffffffff\"], [\"read\", \"0xfffe0000\"]]) != null) and
		(map(.text // empty) == [\"Linux has removed this function\",
					 \"Linux has found this function\"])"
}

test_a_function_that_is_not_there_yet()
{
	need_device edu
	defer "setpci -s $dev COMMAND=3:3"
	echo 1 >"$sys/remove"
	defer "echo 1 >/sys/bus/pci/rescan"
	check 0 tlpcraft watch "$dev" -- sh -c 'echo 1 >/sys/bus/pci/rescan'
	expect_out_has 'where no function is yet' '0x11e81234 VENDOR_ID, DEVICE_ID'
}

test_writes_show_their_fields_and_callers()
{
	need_device nvme
	load nvme
	keep "$dev" COMMAND
	setpci -s "$dev" COMMAND=0:4
	check 0 tlpcraft watch "$dev" --kind CfgWr0,MWr -- sh -ec "$(nvme_life)"
	expect_out_matches 'CfgWr0 .* COMMAND .*Mem\+ BusMaster\+.*\((__)?pci_set_master\)$'
	expect_out_matches 'CfgWr0 .* COMMAND .*BusMaster-'
	expect_out_matches '< MWr .* MSI-X vector 0'
	expect_out_matches '^ +[1-9][0-9]* +[0-9a-f:.]+ MSI-X vector 0$'
	expect_out_has "by nobody: the device's own DMA"
	expect_out_lacks CfgRd0
}

test_mappings_below_a_bridge()
{
	need_device nvme
	[ -d $TRACEFS/events/dma ] || skip "this kernel has no dma events"
	load nvme
	check 0 tlpcraft --json watch "$(above)" -- sh -ec "$(nvme_life)"
	expect_json_lines "any(.action == \"map\" and .device == \"${dev#*:}\")"
}

test_a_driver_that_was_bound_before()
{
	need_device nvme
	bind_driver nvme "$dev"
	wait_until 30 test -b /dev/nvme0n1
	sleep 1
	check 0 tlpcraft --json watch "$(above)" -- \
		dd if=/dev/nvme0n1 of=/dev/null bs=4k count=3 iflag=direct
	expect_err_has '3+0 records in'
	expect_json_lines 'map(select(.type == "interrupt")) | length == 3 and all(.vector > 0)'
	need_mmiotrace
	check 0 tlpcraft watch "$(above)" --mmio --for 10ms
	expect_err_has "nvme is already bound to ${dev#*:}"
	assert [ -e "$sys/driver" ]
}

test_another_domain()
{
	need_device domain1
	check 0 tlpcraft --json watch "$dev" -- sh -c "lspci -n >/dev/null; setpci -s $dev 3c.b"
	expect_json "select(.type == \"access\") | .device == \"$dev\""
}

test_our_own_accesses_name_us()
{
	need_device edu
	keep "$dev" INTERRUPT_LINE
	check 0 tlpcraft --json watch "$dev" -- tlpcraft write "$dev" INTERRUPT_LINE 7
	caller=$(jq -r 'select(.direction == "write").caller' "$OUT")
	assert grep -qE " $caller(\.[a-z0-9.]+)?[[:space:]]+\[tlpcraft\]" /proc/kallsyms
}

test_a_polling_loop_is_one_line()
{
	need_device edu
	yes "read $dev VENDOR_ID" | head -n 50 >script
	check 0 tlpcraft watch "$dev" -- sh -c 'tlpcraft -q run script >/dev/null'
	expect_eq "$(grep -c 'CfgRd0 00.w' "$OUT")" 1
	expect_out_matches '\(50 times\)$|and again: 50 times in all$'
}

test_the_script_of_a_trace_runs()
{
	need_device edu
	need_mmiotrace
	check 0 tlpcraft watch "$dev" --mmio -w capture.txt -- sh -c \
		"tlpcraft write $dev bar0+4 0x12345678; tlpcraft write $dev bar0+80.q 0x2345000"
	tlpcraft write "$dev" bar0+4 0
	tlpcraft write "$dev" bar0+80.q 0
	tlpcraft decode --script capture.txt >script
	keep "$dev" COMMAND
	setpci -s "$dev" COMMAND=4:4
	check 0 tlpcraft run script
	expect_eq $((0x$(setpci -s "$dev" COMMAND) & 4)) 0 'Bus Master'
	check 0 tlpcraft -q read "$dev" bar0+4 bar0+80.q
	expect_out 0xedcba987 0x0000000000000000
}

# A correctable Receiver Error, as struct aer_error_inj has it. aer_inject then wraps two buses.
test_a_bus_that_aer_inject_has_wrapped()
{
	need_device rng
	modprobe aer_inject 2>/dev/null || skip "this kernel has no aer_inject"
	defer "rmmod aer_inject 2>/dev/null"
	{ printf '\7\0\0\0\0\0\0\0\1'; head -c 23 /dev/zero; } >error
	cat error >/dev/aer_inject || skip "Linux does not own AER here"
	ends 3 bus-wrapped watch "$dev" --for 1ms
	rmmod aer_inject
	check 0 tlpcraft watch "$dev" --for 1ms
}

test_ends_and_refusals()
{
	need_device edu
	check 1 tlpcraft watch "$dev" -- false
	expect_err_has "false exited with status 1"
	ends 2 no-such-command watch "$dev" -- /nowhere
	ends 2 no-such-device watch 0007:00:00.0 --for 1ms
	ends 2 no-such-device -n watch 0007:00:00.0
	check 3 /usr/bin/setpriv --bounding-set -sys_rawio tlpcraft watch "$dev" -- touch ran
	expect_err_has CAP_SYS_RAWIO
	check 3 as_user tlpcraft watch "$dev" --for 1ms
	check 0 tlpcraft -n watch "$dev" -- touch ran
	assert [ ! -e ran ]
	check 0 tlpcraft watch "$dev" --for 100ms -- sleep 100
	expect_err_has 'sleep had not ended'
	grep -q mmiotrace $TRACEFS/available_tracers || ends 3 no-mmiotrace watch "$dev" --mmio
}

run_tests "$@"
