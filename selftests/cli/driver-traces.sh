#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The logs of mmiotrace and of QEMU, and captures of a watch. The two logs in driver-traces/ are
# composed: one run of a driver for QEMU's edu, as each would tell it, with oddities of its own.

. "$(dirname "$0")/../lib.sh"

MMIOTRACE=$SELFTESTS/cli/driver-traces/mmiotrace.log
QEMU=$SELFTESTS/cli/driver-traces/qemu.log
ACCESS='select(.type == "access") | [.device, .bar, .offset, .direction, .size, .value]'

test_mmiotrace()
{
	check 0 tlpcraft --json decode "$MMIOTRACE"
	expect_json_lines "map($ACCESS) | .[:3] + .[-3:]"' == [
		["02:00.0", 0, "0x0", "read", 4, "0x010000ed"],
		["02:00.0", 0, "0x80", "write", 8, "0x0000000002345000"],
		["02:00.0", 0, "0x4", "write", 4, "0x12345678"],
		["02:00.0", 2, "0x1003", "write", 1, "0x7e"],
		["02:00.0", 2, "0x1006", "read", 2, "0xbeef"],
		["02:00.0", 2, "0x1010", null, null, null]]'
	expect_json_lines '.[0].time == "41.000200000" and .[2].caller == "0xffffffffc0a01234" and
		.[8] == {type: "lost", count: 17} and .[9].text == "after the reset" and
		.[10].text == "mmiotrace misses all accesses to 0x4000000100-0x4000000fff"'
	expect_err_has 'left out 1 access outside the BARs'
}

# Packed by hand: a 64-bit address takes 4 DWs, and byte enables choose the bytes in a DW.
test_the_tlps_of_accesses()
{
	check 0 tlpcraft -q decode "$MMIOTRACE" --address 4000000000+16K
	expect_out '60000001 00000008 00000040 00001000 0000007e' \
		'20000001 0000000c 00000040 00001004' '4a000001 02000002 00000006 0000efbe'
	check 0 tlpcraft -q decode "$QEMU" --kind CfgWr0,Cpl
	expect_eq "$(head -n 2 "$OUT" | xargs)" \
		'44000001 00000003 02000004 07010000 0a000000 02000004 00000000'
	check 0 tlpcraft check "$QEMU"
	check 0 tlpcraft check "$MMIOTRACE"
}

test_qemu()
{
	check 0 tlpcraft --json decode "$QEMU"
	# The first is a second edu's, and the table a third function's. The BAR moves at the end.
	expect_json_lines "map($ACCESS | select(.[1] or .[0] == null)) | .[:3] + .[-1:]"' == [
		[null, null, null, "read", 4, "0x010000ed"],
		["02:00.0", 0, "0x0", "read", 4, "0x010000ed"],
		[null, null, null, "write", 4, "0x00000031"],
		["02:00.0", 0, "0x4", "read", 4, "0xedcba987"]]'
	expect_json_lines 'map(select(.space == "config" and .direction == "write") |
		[.register, .size]) | .[:5] == [["COMMAND", 2], ["MSI.Address", 4],
		["MSI.AddressHigh", 4], ["MSI.Data", 2], ["MSI.Control", 2]]'
	# Neither the APIC's own register, another vector's data, nor a write after MSI is off
	expect_json_lines 'map(select(.type == "interrupt") | [.device, .mode, .vector, .tlp.wire]) ==
		[["02:00.0", "msi", 0, "400000010200000ffee0100027000000"]]'
	expect_err_has 'left out 3 accesses' apic-msi
}

test_qemu_in_its_other_forms()
{
	tlpcraft --json decode "$QEMU" | jq -c "$ACCESS" >plain
	for stamp in '811@1700000000.250000:' '2023-11-14T22:13:20.250000Z '; do
		sed "s/^/$stamp/" "$QEMU" | check 0 tlpcraft --json decode
		expect_json '.time == "1700000000.250000000"'
		jq -c "$ACCESS" "$OUT" | assert cmp plain -
	done
	{ echo 'qemu-system-x86_64: warning: no peer'; yes 'pci_nvme_irq_msix raising 0' |
		head -n 500; cat "$QEMU"; } >log
	tlpcraft --json decode log | jq -c "$ACCESS" | assert cmp plain -

	# Only the window's line has a size.
	grep pci_cfg "$QEMU" | check 0 tlpcraft --json decode
	expect_json '.size == null and .tlp == null and .value != null'
	{ echo 'pci_update_mappings_add edu 05:00.0 0,0xfc100000+0x100000'; head -n 1 "$QEMU"; } |
		check 0 tlpcraft --json decode
	expect_json '.device == "05:00.0" and .bar == 0 and .offset == "0x0"'
}

test_the_field_logs_agree()
{
	need_shared
	logs=$TLPCRAFT_SHARED/field/driver-traces
	for tool in mmiotrace qemu; do
		check 0 tlpcraft --json decode "$logs/$tool-nvme.log"
		jq -c "select(.space == \"memory\") | $ACCESS" "$OUT" >$tool
	done
	assert cmp mmiotrace qemu
	expect_eq "$(grep -c '^\["03:00.0",0,' qemu)" "$(grep -c '^[RW] ' "$logs/mmiotrace-nvme.log")"
	expect_json_lines "map(select(.space == \"config\")) | length ==
		$(grep -c pci_cfg "$logs/qemu-nvme.log")"
	expect_json_lines "map(select(.type == \"interrupt\")) | length ==
		$(grep -cE 'addr 0xfee00000 value 0x(29|35) ' "$logs/qemu-nvme.log")"
	check 0 tlpcraft --json decode "$logs/qemu-timestamps-unfiltered.log"
	expect_json_lines "map(select(.type == \"interrupt\")) | length ==
		$(grep -c vtd-ir "$logs/qemu-timestamps-unfiltered.log")"
	check 0 tlpcraft --json decode "$logs/mmiotrace-odd.log"
	expect_json_lines "map(select(.type == \"access\" and .device == null)) | length ==
		$(grep -c '^[RWU][ N][^M]' "$logs/mmiotrace-odd.log")"
}

test_lines_and_names()
{
	check 0 tlpcraft decode "$QEMU" --map "$TOP/tools/maps/edu.ini" --device 0000:02:00.0
	expect_out_has reconstructed
	expect_out_lacks unknown
	expect_out_matches '> CfgWr0 04.w +0x0107 COMMAND I/O\+ Mem\+ BusMaster\+ SERR\+$'
	expect_out_matches '> MRd +bar0\+0x20.l +0x00000001 State Busy\+ \(3 times\)$'
	expect_out_matches '< MWr +0xfee01000 +0x00000027 MSI vector 0$'
	check 0 tlpcraft decode "$MMIOTRACE" --kind CplD
	expect_out_has '17 events were lost here'
	expect_eq "$(grep -c MRd "$OUT") $(grep -c MWr "$OUT")" '4 0'
}

test_stats_and_ladder()
{
	check 0 tlpcraft --json stats "$QEMU"
	expect_json '.origin == "reconstructed" and .latency == null and .bottleneck == "unknown" and
		(.tally.registers | map(select(.bar))[0] | .offset == "0x20" and .reads == 4) and
		.tally.vectors == [{device: "02:00.0", mode: "msi", vector: 0, count: 1}]'
	check 0 tlpcraft --json decode --summary "$MMIOTRACE"
	expect_json '.type == "tally" and .accesses == 11 and .lost == 17'
	check 0 tlpcraft ladder "$QEMU"
	expect_out_matches '<-+ MWr -+\|.* MSI vector 0$'
	expect_out_has unknown reconstructed
	check 0 tlpcraft ladder "$MMIOTRACE" -o ladder.svg
	need_program xmllint
	assert xmllint --noout ladder.svg
}

# stats counts repeated shapes of access without making their TLPs. On a link a TLP takes 8 bytes
# more than its header of 3 or 4 DWs and its payload; 8 bytes at 0x3e lie in 3 DWs.
test_stats_counts_every_repeat()
{
	for second in 1 2 3; do
		echo "R 4 $second.0 1 0xfe000${second}00 0x1 0x0 0"
		echo "W 8 $second.1 1 0x4000000${second}3e 0x1 0x0 0"
		echo "R 8 $second.2 1 0x4000000${second}08 0x1 0x0 0"
		echo "W 1 $second.5 1 0xfe000${second}01 0x1 0x0 0"
	done >log
	check 0 tlpcraft --json stats log
	expect_json '.kinds == {
		MRd: {tlps: 6, payload_bytes: 0, wire_bytes: (3 * (20 + 24))},
		MWr: {tlps: 6, payload_bytes: (3 * (12 + 4)), wire_bytes: (3 * (36 + 24))},
		CplD: {tlps: 6, payload_bytes: (3 * (4 + 8)), wire_bytes: (3 * (24 + 28))}} and
		.unaligned_percent == 50 and .duration_ns == 2500000000 and .reads.count == 6 and
		.tally.accesses == 12'
	# With a filter, every TLP is made.
	tlpcraft --json stats log --tag 0 | assert cmp "$OUT" -
}

test_numbers_that_do_not_fit()
{
	printf 'VERSION 20070824\nR 4 1.0 1 0x000000000000000000fe000000 0X1 0x0 0\n' >log
	check 0 tlpcraft -q decode log --kind MRd
	expect_out '00000001 0000000f fe000000'
	for words in '4 1.0 1 0x100000000fe000000 0x1' '18446744073709551620 1.0 1 0xfe000000 0x1' \
		     '4 4294967296.0 1 0xfe000000 0x1' '4 1.0 1 0xfe00000g 0x1' '4 1.0 1 0x 0x1'; do
		printf 'VERSION 20070824\nR %s 0x0 0\n' "$words" >log
		check 2 tlpcraft stats log
		expect_err_has log:2 damaged
	done
}

test_a_script_leaves_out_stale_addresses()
{
	check 0 tlpcraft decode --script "$QEMU"
	expect_eq "$(sed -n 's/^\(write [^#]*[^ #]\).*/\1/p' "$OUT" | xargs)" "$(xargs <<-END
		write 02:00.0 04.w 0x0103:0xfffb
		write 02:00.0 42.w 0x0081
		write 02:00.0 COMMAND.BusMaster 0
		write 02:00.0 bar0+0x4.l 0x12345678
		write 02:00.0 bar0+0x60.l 0x00000001
		write 02:00.0 42.w 0x0080
	END
	)"
	expect_out_has '# write 02:00.0 bar0+0x80.q 0x0000000002345000' '# write 02:00.0 44.l'
	sed 's/02:00.0/mem/' "$OUT" >script
	check 0 tlpcraft -t sim -n --force run script
	check 2 tlpcraft decode --script "$SELFTESTS/cli/stored/errors.log"
	check 2 tlpcraft decode --script "$SELFTESTS/cli/stored/capture.pcap"
	expect_err_has 'takes a driver trace'
}

test_sr_iov()
{
	cat >log <<-END
		pci_cfg_read nvme 03:00.0 @0x100 -> 0x10010
		pci_cfg_write nvme 03:00.0 @0x124 <- 0xfe804004
		pci_cfg_read nvme 03:00.1 @0x0 -> 0xffffffff
	END
	check 0 tlpcraft decode --script log
	expect_out_matches '^# write 03:00.0 124.l' '^read 03:00.1 00.l'
}

test_qemu_among_other_things()
{
	{
		yes 'qemu-system-x86_64: warning: TCG does not support a feature' | head -n 9
		echo 'pci_cfg_read virtio-serial-pci 00:04.0 @0x0 -> 0x10031af4'
		echo 'login: root'
		echo "memory_region_ops_write cpu 0 mr 0x1 addr 0x3f8 value 0x41 size 1 name 'serial'"
	} >log
	check 0 tlpcraft --json decode log
	expect_json_lines 'map(.space) == ["config"]'
	expect_err_has 'left out 1 access' 'skipped 1 foreign line'
}

test_a_capture_in_another_domain_or_cut()
{
	capture=$SELFTESTS/cli/stored/watch.txt
	tlpcraft --json decode "$capture" --device 03:00.0 | grep -c '"access"' >plain
	sed 's/ id=300/ domain=1&/' "$capture" >other
	for domain in "0001:$(cat plain)" 0002:0; do
		check 0 tlpcraft --json decode other --device "${domain%:*}:03:00.0"
		expect_eq "$(grep -c '"access"' "$OUT")" "${domain#*:}"
	done
	check 0 tlpcraft ladder other
	expect_out_has 0001:03:00.0
	for bytes in 1 5 20; do
		head -c -$bytes "$capture" >short
		check 2 tlpcraft --json decode --summary short
		expect_out_has '"reason":"capture-cut"' '"type":"tally"'
	done
}

test_as_people_save_them()
{
	for log in "$MMIOTRACE" "$QEMU"; do
		tlpcraft --json decode "$log" >plain
		{ printf '\357\273\277'; sed 's/$/\r/' "$log"; } >windows
		sed 's/^/> /' "$log" >mailed
		{ echo '$ cat trace'; sed 's/^/    /; s/$/ \n/' "$log"; } >pasted
		printf %s "$(cat "$log")" >unended
		for copy in windows mailed pasted unended; do
			check 0 tlpcraft --json decode $copy
			assert cmp plain "$OUT"
			check 0 tlpcraft stats $copy
		done
	done
}

# Cut anywhere inside a line, a log gives what came before, and never a wrong value.
test_cut_and_damaged_logs()
{
	for line in "$(grep -m 1 0x12345678 "$MMIOTRACE")" "$(grep -m 1 0x12345678 "$QEMU")" \
		'pci_cfg_write edu 02:00.0 @0x4 <- 0x107'; do
		case $line in
		W*)	head -n 4 "$MMIOTRACE" ;;
		*)	head -n 1 "$QEMU"; sed -n 3,4p "$QEMU" ;;
		esac >whole
		tlpcraft --json decode whole >before
		for length in $(seq 1 5 $((${#line} - 2))); do
			{ cat whole; printf %s "$line" | head -c "$length"; } >log
			check 2 tlpcraft --json decode log
			expect_out_has '"reason":"capture-cut"'
			sed '$d' "$OUT" | assert cmp before -
		done
	done
	sed '4s/R 4/R 3/' "$MMIOTRACE" >log
	check 2 tlpcraft stats log
	expect_err_has log:4 'R WIDTH TIME'
	head -n 3 "$MMIOTRACE" >log
	check 2 tlpcraft decode log
	expect_err_has 'shows no access' 'before the driver is bound'
	check 2 tlpcraft stats "$TOP/README.md"
	expect_err_has 'mmiotrace, QEMU'
}

test_a_mark_stays_text()
{
	printf 'MARK 1.0 a\033]0;b\007\302\233c\n' | check 0 tlpcraft decode
	expect_eq "$(tr -d '\n -~' <"$OUT" | wc -c)" 0
}

test_a_long_log_takes_no_more_memory()
{
	need_plain_command
	awk 'BEGIN { for (i = 0; i < 1000000; i++) printf "W 4 1.0 1 0x%x 0x1 0x0 0\n", 4 * i }' >log
	check 0 sh -c 'ulimit -v 131072; exec "$@"' sh "$plain" --json stats log
	expect_json '.tally.accesses == 1000000'
	yes "$(sed -n 2,4p "$QEMU")" | head -n 600000 >log
	check 0 sh -c 'ulimit -v 131072; exec "$@"' sh "$plain" --json stats log
	expect_json '.tally.accesses == 400000'
}

test_watch_needs_the_host()
{
	check 2 tlpcraft -t sim watch mem --for 1ms
	expect_err_has 'use -t host'
	check 2 tlpcraft watch 03:00.0 modprobe nvme
	expect_err_has 'only after --'
	check 2 tlpcraft watch 03:00.0 --for 0s
	check 2 tlpcraft watch 03:00.0 --buffer 2G
}

run_tests "$@"
