#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Files that users keep must go on opening, whole. Add to stored/; never change what is there.

. "$(dirname "$0")/../lib.sh"

STORED=$SELFTESTS/cli/stored

test_script()
{
	check 0 tlpcraft -t sim -q run -D dev=03:00.0 "$STORED/script.tlp"
	expect_out 0x1234ff78 0x34 0x04030201 'all done'
}

test_topology()
{
	check 0 tlpcraft -t "sim:$STORED/topology.ini" --json list
	expect_json_lines 'map(.name) == ["root", "left", "switch", "down", "card", "right", "engine"]'

	# Each KEY = VALUE of the file, after the name of its section
	sed 's/[ \t]*[#;].*//' "$STORED/topology.ini" |
		awk -F ' = ' '/^\[/ { gsub(/.*[[\/]|\]/, ""); name = $0 } NF == 2 { print name, $1, $2 }' \
		>given
	cut -d ' ' -f 1,2 given | sed 's/^/get /' |
		check 0 tlpcraft -t "sim:$STORED/topology.ini" -q run -
	cut -d ' ' -f 3- given | sed 's/^0x//' >wanted
	expect_eq "$(wc -l <wanted)" 27
	sed 's/^0x//' "$OUT" | assert diff wanted -
}

test_map()
{
	check 0 tlpcraft -t sim --json --map "$STORED/map.ini" run - <<-EOT
		write mem Control.Mode 5
		write mem Control.Start 1
		read mem Control Status Version
		write mem Base 0x1122334455667788
		read mem bar2+20.q
	EOT
	expect_json_lines 'map(select(.data) | [.bar, .offset, .data]) | .[-4:] ==
		[[0, "0x10", "51000000"], [0, "0x14", "0000"], [0, "0x16", "00"],
		 [2, "0x20", "8877665544332211"]]'
	check 2 tlpcraft -t sim --map "$STORED/map.ini" read mem Base
	check 2 tlpcraft -t sim --map "$STORED/map.ini" write mem Version 1
}

test_text_capture()
{
	check 0 tlpcraft --json decode "$STORED/capture.txt"
	expect_json_lines 'map([.kind, .origin, .time_ns, .from, .to]) == [
		["MRd", "model", 0, "00:00.0", "03:00.0"], ["CplD", "model", 426, "03:00.0", "00:00.0"],
		["MWr", "model", 900, "00:00.0", "03:00.0"], ["MRd", "model", 1000, "00:00.0", null]]'
	check 1 tlpcraft --json check "$STORED/capture.txt"
	expect_json_lines '.[0].rule == "missing-completion" and .[1].cut == 1 and .[1].gaps == 1'
	check 0 tlpcraft --json stats "$STORED/capture.txt"
	expect_json '.gaps == 1 and .stalls.PH.total_ns == 250'
}

test_captures_of_a_watch()
{
	check 0 tlpcraft --json decode "$STORED/watch.txt"
	expect_json_lines 'map(.register // .text // .action // .mapping // .mode) ==
		["LnkCtl", "MSI-X[0].Data", "nvme is probing it", "map", "0x5b97f000", "msix"]'
	check 0 tlpcraft --json decode "$STORED/watch.pcap"
	expect_json_lines '[.[0, -1] | [.device, .register, .value, .caller]] ==
		[["05:00.0", "COMMAND", "0x0103", "pci_write_config"],
		 ["02:02.0", "LnkCtl", "0x0000", "pci_read_config"]]'
}

test_pcap()
{
	check 0 tlpcraft --json decode "$STORED/capture.pcap"
	expect_json_lines 'map([.wire, .origin, .from, .to]) == [
		["400000010000000f8000000801020304", "model", "00:00.0", "03:00.0"],
		["000000010000000f80000008", "model", "00:00.0", "03:00.0"],
		["4a000001030000040000000801020304", "model", "03:00.0", "00:00.0"]]'
	expect_no_err
}

test_saved_config()
{
	check 0 tlpcraft -t "dump:$STORED/config.dump" save 03:00.0 again
	expect_eq "$(sed 1d again)" "$(sed 1d "$STORED/config.dump")"
	check 0 tlpcraft -t sim -q run - <<-EOT
		write mem COMMAND 0
		write mem 10.l 0
		restore mem $STORED/config.dump
		read mem COMMAND 10.l
	EOT
	expect_eq "$(tail -n 2 "$OUT" | xargs)" '0x0007 0x80000000'
}

run_tests "$@"
