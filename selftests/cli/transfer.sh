#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# dump, load, poll and latency on the built-in fabric.

. "$(dirname "$0")/../lib.sh"

# sim STATUS [OPTION...]: run standard input as a script.
sim()
{
	wanted=$1
	shift
	check "$wanted" tlpcraft -t sim "$@" run -
}

# interrupt COMMAND...: run it, with Ctrl-C once it has printed something.
interrupt()
{
	# shellcheck disable=SC2016 # for the inner shell
	run sh -c 'out=$1; shift
		(until [ -s "$out" ] || ! kill -0 $$; do sleep 0.02; done; kill -INT $$) 2>/dev/null &
		exec "$@"' sh "$OUT" "$@"
}

test_a_file_comes_back_identical_at_any_offset_and_width()
{
	head -c 200001 /dev/urandom >odd
	head -c 70000 /dev/urandom >even
	sim 0 <<-EOF
		load 03:00.0 bar2+3 odd --verify
		dump 03:00.0 bar2+3 200001 -o odd.back
		load 03:00.0 bar2+80000 even --width 8
		dump 03:00.0 bar2+80000.w 70000 -o even.back
	EOF
	assert cmp odd odd.back
	assert cmp even even.back
	expect_out_has 'wrote 200001 bytes to 03:00.0 bar2+0x3, and verified them'
}

test_a_hex_dump_folds_repeats()
{
	printf 'Hello, PCIe!' >hello
	sim 0 -q <<-EOF
		load 03:00.0 bar0+10 hello
		dump 03:00.0 bar0+10 68
		dump 03:00.0 bar0+10.l 64
	EOF
	expect_out \
	'00000010  48 65 6c 6c 6f 2c 20 50  43 49 65 21 00 00 00 00  |Hello, PCIe!....|' \
	'00000020  00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 00  |................|' \
	'*' \
	'00000050  00 00 00 00                                       |....|' \
	'00000010  6c6c6548 50202c6f  21654943 00000000  |Hello, PCIe!....|' \
	'00000020  00000000 00000000  00000000 00000000  |................|' \
	'*' \
	'00000050'
}

test_config_space_is_read_at_the_stated_width()
{
	check 0 tlpcraft -t sim dump 03:00.0 0.w 8 --trace --json
	expect_json_lines 'map(select(.type == "exchange").request.first_be) ==
		["0x3", "0xc", "0x3", "0xc"] and (last | .type == "dump" and .bytes == 8)'
}

test_load_reads_the_bar_only_to_verify()
{
	printf 12345678 >file
	check 0 tlpcraft -t sim load 03:00.0 bar0 file --trace --json
	expect_json_lines 'map(.request.kind // .verified) == ["MWr", false]'
	check 0 tlpcraft -t sim load 03:00.0 bar0 - --trace --json --verify <file
	expect_json_lines 'map(.request.kind // .verified) == ["MWr", "MRd", true]'
}

test_bad_input_writes_nothing()
{
	head -c 17 /dev/zero | tr '\0' x >long
	: >empty
	sim 2 -k -q <<-EOF
		load 03:00.0 bar0+fff0 long
		load 03:00.0 bar0+fff0 /dev/zero
		load 03:00.0 bar0+ffe0 long --width 4
		load 03:00.0 bar0 empty
		load 03:00.0 bar0 missing
		load 03:00.0 bar0+ffe0 long --dry-run --json
		read 03:00.0 bar0+ffe0 bar0+fff0
	EOF
	expect_err_has 'longer than the 16 bytes' 'multiples of 4' 'is empty' 'No such file'
	expect_eq "$(tail -n 2 "$OUT" | uniq)" 0x00000000
	check 2 tlpcraft -t sim load 03:00.0 COMMAND long
	check 2 tlpcraft -t sim dump 03:00.0 bar0 0
	check 2 tlpcraft -t sim dump 03:00.0 bar0+fff0 17
	check 2 tlpcraft -t sim dump 03:00.0 0 16 --width 8
}

test_a_dump_that_reads_nothing_leaves_files_alone()
{
	echo precious >kept
	sim 1 -k <<-EOF
		write 03:00.0 COMMAND.Mem 0
		dump 03:00.0 bar0 16 -o kept
		dump 03:00.0 bar0 16 -o new
	EOF
	expect_eq "$(cat kept)" precious
	assert test ! -e new
	check 0 tlpcraft -t sim dump 03:00.0 bar0 4 -o kept
	expect_eq "$(wc -c <kept)" 4
	check 3 tlpcraft -t sim dump 03:00.0 bar0 4 -o /dev/full
}

test_data_that_is_known_to_be_bad_is_not_dumped()
{
	for fault in poison ur ca drop; do
		sim 1 <<-EOF
			set 03:00.0 fault=$fault
			dump 03:00.0 bar0 16 -o file
		EOF
		assert test ! -e file
	done
}

test_verify_finds_a_flipped_bit()
{
	head -c 4096 /dev/zero >file
	sim 1 <<-EOF
		set 01:00.0 fault=flip fault_count=1
		load 03:00.0 bar0 file --verify
	EOF
	expect_err_has 'of 4096 bytes read back differently'
}

test_ctrl_c_stops_a_dump_and_says_how_far_it_got()
{
	yes 'dump 03:00.0 bar2 1M -o -' | head -n 500 >endless
	interrupt tlpcraft -t sim -k run endless
	expect_status 1
	done=$(sed -n 's/.*after reading \([0-9]*\) of 1048576 bytes: interrupted/\1/p' "$ERR")
	expect_eq $(($(wc -c <"$OUT") % 1048576)) $((done % 1048576)) 'what the output has of it'
}

# The hex of one step is more than a pipe holds, so the signal comes during that step.
test_ctrl_c_in_the_last_step_stops_the_script()
{
	printf '%s\n' 'load 03:00.0 bar2 noise -q' 'dump 03:00.0 bar2 64K' 'echo went on' >script
	head -c 65536 /dev/urandom >noise
	mkfifo pipe
	env --default-signal tlpcraft -t sim -k run script >pipe 2>message &
	{ head -c 1 >/dev/null; kill -INT $!; cat >rest; } <pipe
	status=0
	wait $! || status=$?
	expect_eq "$status" 1 'the exit status'
	assert grep -q 'after reading 65536 of 65536 bytes: interrupted' message
	expect_eq "$(grep -c 'went on' rest)" 0 'lines after the dump'
}

test_poll_matches_the_masked_bits()
{
	sim 0 --json <<-EOF
		write 03:00.0 bar0 0x1234
		poll 03:00.0 bar0 0x30:0xf0
		poll 03:00.0 DevCtl.MaxReadReq 512B
	EOF
	expect_json_lines 'map(select(.type == "poll") | [.value, .matched, .reads]) ==
		[["0x00001234", true, 1], ["512B", true, 1]]'
}

test_poll_times_out()
{
	check 1 tlpcraft -t sim poll 03:00.0 bar0 1:1 --timeout 10ms
	expect_err_has 'bar0 is still 0x00000000'
	check 2 tlpcraft -t sim poll 03:00.0 bar0 1 --timeout 10
}

test_poll_fails_where_the_read_does()
{
	sim 1 <<-EOF
		write 03:00.0 COMMAND.Mem 0
		poll 03:00.0 bar0 0xffffffff
	EOF
}

test_poll_shows_a_change_once()
{
	sim 0 -q <<-EOF
		set 04:00.0 latency=20us
		send MWr address=80000000 value=0x5a bytes=4 --from 04:00.0 &
		poll 03:00.0 bar0 --timeout 300ms
	EOF
	expect_out 0x00000000 0x0000005a
}

test_ctrl_c_ends_watching_without_complaint()
{
	interrupt tlpcraft -t sim poll 03:00.0 bar0 --timeout 6000min -q
	expect_status 0
	expect_out 0x00000000
}

test_latency_on_a_fabric_is_virtual_and_follows_the_model()
{
	sim 0 --json <<-EOF
		set 03:00.0 latency=1us
		latency 03:00.0 bar0 --count 300
		set 03:00.0 latency=6us
		latency 03:00.0 bar0 --count 300
	EOF
	expect_json_lines 'map(select(.type == "latency")) | .[1].median_ns - .[0].median_ns == 5000 and
		all(.clock == "virtual" and .reads == 300 and ([.histogram[].count] | add) == 300)'
	check 0 tlpcraft -t sim latency 03:00.0 bar0
	expect_out_has 'virtual time' minimum median p99 maximum
	check 2 tlpcraft -t sim latency 03:00.0 bar0 --count 0
}

test_latency_warns_of_all_ones()
{
	sim 0 <<-EOF
		write 03:00.0 bar0 0xffffffff
		latency 03:00.0 bar0 --count 5
	EOF
	expect_err_has '5 of 5 reads returned all-ones'
}

test_poll_on_a_fabric_keeps_virtual_time()
{
	# Reads at 0, 1, ... 10 minutes, each of them far shorter than a millisecond.
	check 1 tlpcraft -t sim --json poll mem bar0 1 --timeout 10min --interval 1min
	expect_json 'select(.type == "poll") | .reads == 11 and
		.elapsed_ns >= 600e9 and .elapsed_ns < 600.001e9'
	check 1 tlpcraft -t sim poll root VENDOR_ID 0 --timeout 10us --interval 0ns
}

test_bytes_on_standard_output_stand_alone()
{
	check 2 tlpcraft -t sim dump mem bar0 16 -o - --trace
	check 2 tlpcraft -t sim save mem - --trace
	expect_err_has 'both need standard output'
}

run_tests "$@"
