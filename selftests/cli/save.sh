#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# save, diff and restore.

. "$(dirname "$0")/../lib.sh"

setup()
{
	cp "$SELFTESTS/cli/card.dump" card
}

test_save_writes_what_lspci_would()
{
	need_program lspci
	check 0 tlpcraft -t dump:card save 03:00.0 saved
	lspci -F card -xxxx | sed 1d >expected
	sed 1d saved | assert cmp - expected
	check 0 tlpcraft -t sim save 03:00.0 whole
	expect_eq "$(lspci -F whole -xxxx | sed 1d)" "$(sed 1d whole)" "lspci's copy"
	expect_eq "$(grep -c '^ff0: ' whole)" 1
}

test_save_does_not_overwrite_a_file_with_a_dead_device()
{
	sed '2,$s/ [0-9a-f][0-9a-f]/ ff/g' card >dead
	check 1 tlpcraft -t dump:dead save 03:00.0 card
	assert cmp card "$SELFTESTS/cli/card.dump"
	check 3 tlpcraft -t dump:card save 03:00.0 /dev/full
}

test_diff_names_what_changed()
{
	sed 's/^03:/07:/; s/56 06 00/56 04 00/; s/60 fe/00 00/; s/30 28 09/30 58 09/
	     s/22 22 22 22/22 22 22 23/' card >changed
	check 0 tlpcraft diff card changed --json
	expect_json_lines 'map(select(.place) | [.place, .first, .second]) == [
		["COMMAND.Mem", "1", "0"], ["BASE_ADDRESS_0", "0xfe600000", "0x00000000"],
		["DevCtl.MaxReadReq", "512B", "4096B"],
		["CAP_VNDR+4.l@1", "0x22222222", "0x23222222"]] and .[-1].differences == 4'
	check 1 tlpcraft -t dump:card diff 03:00.0 changed --exit-code
	expect_out_matches 'DevCtl.MaxReadReq +512B +4096B'
	check 0 tlpcraft diff card card --exit-code
	expect_out 'no differences'
}

test_diff_sees_any_changed_byte()
{
	for row in 0 1 2 3 4 5 6 7 8 9 a b; do
		for column in 1 4 7 14; do
			sed "/^${row}0:/s/ [0-9a-f][0-9a-f]/ 5a/$column" card >"changed$row$column"
			echo "diff card changed$row$column --exit-code"
			echo "expect type=diff"
		done
	done >script
	run tlpcraft --json run script
	expect_json_lines 'map(select(.type == "diff" and .differences > 0)) | length == 48'
}

test_diff_pairs_the_functions_of_whole_machines()
{
	{ cat card; sed 's/^03:/04:/' card; } >first
	{ sed 's/^03:/04:/; s/56 06 00/56 02 00/' card; sed 's/^03:/05:/' card; } >second
	check 0 tlpcraft diff first second
	expect_out_has '03:00.0 is only in first' '05:00.0 is only in second' COMMAND.BusMaster
	check 2 tlpcraft -t dump:card diff 03:00.0 second
	expect_err_has 'none is 03:00.0'
}

test_restore_brings_back_what_was_saved_with_command_last()
{
	check 0 tlpcraft -t sim --json run - <<-EOF
		write 03:00.0 DevCtl.MaxReadReq 2048B
		save 03:00.0 good
		write 03:00.0 COMMAND 0
		write 03:00.0 DevCtl 0
		write 03:00.0 BASE_ADDRESS_0 0
		write 03:00.0 BASE_ADDRESS_3 0
		restore 03:00.0
		expect reason=bar-unassigned
		restore -n 03:00.0 good
		read 03:00.0 COMMAND
		expect value=0
		restore 03:00.0 good
		diff 03:00.0 good --exit-code
		read 03:00.0 bar0
		restore 03:00.0 good
		expect writes=0
	EOF
	expect_json_lines 'map(select(.kept).register) ==
		["BASE_ADDRESS_0", "BASE_ADDRESS_3", "DevCtl", "COMMAND"]'
}

# Leaving D3hot resets the function, so anything written before that would be lost.
test_restore_wakes_the_function_first()
{
	check 0 tlpcraft -t sim -q run - <<-EOF
		save 03:00.0 good
		write 03:00.0 PM.State D3hot
		restore 03:00.0 good
		read 03:00.0 PM.State bar0
	EOF
	expect_out D0 0x00000000
}

test_restore_reopens_a_bridge()
{
	check 0 tlpcraft -t sim -q run - <<-EOF
		save 02:00.0 port
		write 02:00.0 COMMAND 0
		write 02:00.0 MEMORY_BASE.l 0
		write 02:00.0 PRIMARY_BUS.l 0
		restore 02:00.0
		expect reason=needs-file
		restore 02:00.0 port
		read 03:00.0 bar0
	EOF
	expect_out 0x00000000
}

test_restore_refuses_the_file_of_another_device()
{
	check 2 tlpcraft -t sim restore 03:00.0 card
	expect_out
	expect_err_has 'the file is of a 1234:5678'
}

test_restore_gives_a_twin_no_address()
{
	tlpcraft fabric example | sed 's/^model = dma/model = memory\nbar0 = mem32 64K/' >twins.ini
	printf '%s\n' 'write 04:00.0 DevCtl.MaxReadReq 2048B' 'save 04:00.0 twin' \
		'read 03:00.0 10.l' | check 0 tlpcraft -t sim:twins.ini -q run -
	own=$(cat "$OUT")
	check 2 tlpcraft -t sim:twins.ini restore 03:00.0 twin
	expect_err_has 'the file is of 04:00.0'
	# Nor does a file that has the right address in its first line.
	sed 's/^04:00.0/03:00.0/' twin >renamed
	for file in twin renamed; do
		printf '%s\n' "restore --force 03:00.0 $file" 'read 03:00.0 10.l DevCtl.MaxReadReq' |
			check 0 tlpcraft -t sim:twins.ini -q run -
		expect_out "$own" 2048B
		expect_err_has 'no address or interrupt is taken'
	done
}

test_restore_refuses_a_file_saved_after_the_wipe()
{
	check 0 tlpcraft -t sim -q run - <<-EOF
		write 03:00.0 DevCtl.FLReset 1
		save 03:00.0 late
		restore 03:00.0 late
		expect reason=saved-after-reset
	EOF
}

test_restore_claims_only_what_it_checked()
{
	tlpcraft -t sim save 03:00.0 whole
	head -n 5 whole >short
	check 0 tlpcraft -t sim restore 03:00.0 whole
	expect_out '03:00.0 has lost nothing that the file holds'
	expect_no_err
	check 0 tlpcraft -t sim restore 03:00.0 short
	expect_out_lacks 'lost nothing'
	expect_err_has 'only 64 of 4096 bytes' AER DevCtl
	printf '%s\n' 'write 03:00.0 DevCtl 0' 'write 03:00.0 COMMAND 0' 'restore 03:00.0' |
		check 0 tlpcraft -t sim run -
	expect_out_lacks 'is restored'
	expect_err_has 'error reporting off' 'without a file' 'tlpcraft -t sim write 03:00.0 DevCtl'
	printf '%s\n' 'write -q mem DevCtl 0' 'restore -n mem whole' 'expect writes=1 complete=false' |
		check 0 tlpcraft -t sim run -
	sed '/^800:/s/00$/5a/' whole >other
	check 0 tlpcraft -t sim restore 03:00.0 other --json
	expect_json_lines '.[0].gap == "differs" and .[1].complete == false'
}

test_a_function_that_is_not_ready_is_neither_saved_nor_restored()
{
	echo good >file
	for command in 'restore 03:00.0' 'probe 03:00.0'; do
		printf '%s\n' 'write 00:01.0 RootCtl 0x10:0x10' 'set mem fault=crs' "$command" |
			check 1 tlpcraft -t sim run -
		cat "$OUT" "$ERR" | assert grep -q 'not ready yet'
	done
	sed '2s/34 12 78 56/01 00 ff ff/' card >early
	check 1 tlpcraft -t dump:early save 03:00.0 file
	expect_eq "$(cat file)" good
}

test_poisoned_data_is_never_taken_for_good()
{
	check 0 tlpcraft -t sim save 03:00.0 good
	for command in 'save 03:00.0 bad' 'diff 03:00.0 good' 'restore 03:00.0' \
		'restore 03:00.0 good' 'latency 03:00.0 bar0'; do
		printf '%s\n' 'set mem fault=poison fault_on=any' "$command" >script
		check 1 tlpcraft -t sim --json run script
		expect_out_has '"reason":"poisoned"'
	done
	assert test ! -e bad
}

run_tests "$@"
