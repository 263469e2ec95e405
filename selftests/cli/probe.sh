#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # $all is for jq
#
# probe: its facts against lspci, and its findings on a fabric and on dumps.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/probe/lib.sh"

sim=sim

# fixes SEVERITY RULE DEVICE LINE...: on the fabric $sim the LINEs provoke the finding,
# and after its command the fabric has nothing worse than notes.
fixes()
{
	finding="$1 $2 $3" rule=$2 wanted=0
	[ "$1" != error ] || wanted=1
	shift 3
	printf '%s\n' "$@" >provoke
	echo probe >look
	check "$wanted" tlpcraft -t $sim --json run provoke look
	# shellcheck disable=SC2086 # three words
	expect_finding $finding
	echo "$fix" >repair
	check 0 tlpcraft -t $sim --json run provoke repair look
	expect_no_finding "$rule"
	expect_json 'select(.type == "summary") | .errors + .warnings == 0'
}

test_every_shared_dump_agrees_with_lspci()
{
	need_shared
	for dump in "$TLPCRAFT_SHARED"/field/config-dumps/*; do
		# lspci reads only the hex, and some have more in their text.
		grep -v '^[[:space:]]' "$dump" >hex
		agree_with_lspci dump:hex -F "$dump"
	done
	assert test "$(wc -l <compared)" -gt 1500
}

test_no_shared_dump_has_a_finding_that_alarms()
{
	need_shared
	for dump in "$TLPCRAFT_SHARED"/field/config-dumps/*; do
		check 0 tlpcraft -t "dump:$dump" probe -q
		# lspci shows RxErr+ for one card, and INTx+ for one controller.
		case $dump in
		*/cap-vc-and-rcl)
			expect_out 'warning correctable-error 01:00.0' 'note intx-asserted 00:1f.2' ;;
		*)	expect_out ;;
		esac
		tlpcraft -t "dump:$dump" list -q | sed '7,$d; s/^/probe --notes /' >all
		check 0 tlpcraft -t "dump:$dump" run all
		! grep -v '^ *\(tlpcraft\|echo\) ' "$OUT" | grep '.\{101\}' || fail "a line is too long"
	done
}

# Real dumps leave many features off. These two turn each on, and no two neighbours alike.
test_every_fact_agrees_with_lspci()
{
	{
		port 64=000102d7 68=1296 118=000001a0 186=0002 110=00001041 1c=2111 30=00010001 \
			24=20011001 28=00000004 2c=00000004 3e=0002 12c=00000005 4c=00100c43 50=0002 \
			180=2001001d 200=2401000d 204=0015005f 240=2801001e 244=0000001b 248=00000009 \
			280=00010019 288=00008005
		card 2c=beef1234 48=5910 4a=0005 50=0008 64=00020120 68=0140 118=00000074 \
			18=9000000c 1c=00000001 20=00002001 81=90 84=0003 90=00a7a005 a0=403f0011 \
			104=00100000 11c=40000001 120=0000000f 124=80000010 100=18020001 \
			180=20010002 184=00000001 194=80000003 1a0=810000c0 48=15 4=00180406 \
			200=00010010 208=0009 20e=0010 210=0003
	} >pair
	agree_with_lspci dump:pair -F pair
	for key in $(jq -r 'select(.type == "facts") | keys[]' "$OUT" | sort -u); do
		case $key in
		type|device|role|parent|name|answers|partial|bars|windows|tc_to_vc|tag_bits|ido_*) ;;
		isolates|group_cause) ;;
		*)	assert grep -qx "$key" compared ;;
		esac
	done
	# Older versions of lspci do not print IDO: bits 8 and 9 of Device Control 2.
	expect_json_lines 'map(select(.type == "facts") | [.ido_requests, .ido_completions, .tag_bits])
		== [[false, true, 10], [true, false, 8]]'
}

test_the_screen()
{
	{ port 64=000001c0; card 100=18020001 180=00010002 184=00000001 194=8000007f 1a0=81000080; } >pair
	check 0 tlpcraft -t dump:pair probe 01:00.0
	expect_out_has '1234:0002 rev 02' 'bar0  0x80000000' '64-bit memory' \
		'the root port completes 32/64-bit' 'TC0-6 on VC0, TC7 on VC1' \
		'0 errors, 0 warnings, 0 notes'
	expect_out_matches '00:01.0 +root port +8GT/s x4 +8GT/s x4 +256 +256 +512 +64$'
	expect_out_matches '01:00.0 +endpoint +8GT/s x4 +8GT/s x4 +256 +256 +512 +64$'
}

test_the_built_in_fabric_is_healthy()
{
	check 0 tlpcraft -t sim probe --json
	expect_json 'select(.type == "summary") | .functions == 7 and .errors + .warnings == 0'
}

test_a_device_is_probed_with_its_path_alone()
{
	check 0 tlpcraft -t sim probe 02:01.0 --json
	expect_json_lines 'map(select(.type == "facts") | "\(.role) \(.device)") ==
		["above 00:01.0", "above 01:00.0", "device 02:01.0", "below 04:00.0"]'
	check 2 tlpcraft -t sim probe 09:00.0
}

test_each_match_of_all_is_probed()
{
	printf '%s\n' 'write 03:00.0 COMMAND.Mem 0' 'write 04:00.0 COMMAND.Mem 0' \
		'probe all:below=01:00.0,type=downstream-port' | check 0 tlpcraft -t sim -q run -
	expect_out 'warning memory-decode-off 03:00.0' 'warning memory-decode-off 04:00.0'
}

test_command_bits()
{
	fixes warning memory-decode-off 03:00.0 'write 03:00.0 COMMAND.Mem 0'
	fixes note io-decode-off 03:00.0 'write 03:00.0 COMMAND.I/O 0'
	fixes note bus-master-off 04:00.0 'write 04:00.0 COMMAND.BusMaster 0'
	fixes error bridge-decode-off 01:00.0 'write 01:00.0 COMMAND.Mem 0'
	fixes error bridge-decode-off 01:00.0 'write 01:00.0 COMMAND 0:3'
	fixes warning bridge-master-off 02:01.0 'write 02:01.0 COMMAND.BusMaster 0'
}

test_d3()
{
	fixes warning low-power 03:00.0 'write 03:00.0 PM.State D3hot'
	shows warning low-power 01:00.0 'tlpcraft write 01:00.0 PM.State D0' '' 84=000b
	shows warning low-power 01:00.0 \
		'tlpcraft write 01:00.0 PM.State D0 && sleep 0.01 && tlpcraft restore 01:00.0' '' 84=0003
}

test_addresses()
{
	fixes error outside-window 02:00.0 'write 02:00.0 MEMORY_LIMIT 0'
	fixes error outside-window 02:00.0 'write 03:00.0 BASE_ADDRESS_0 0x70000000'
	fixes error window-overlap 02:00.0 'write 02:00.0 MEMORY_LIMIT 0x8010'
	fixes error window-overlap 02:01.0 'write 02:01.0 IO_BASE.w 0x1111'
	fixes error bar-overlap 04:00.0 'write 04:00.0 BASE_ADDRESS_2 0x80100000'
	fixes error bar-unassigned 03:00.0 'write 03:00.0 BASE_ADDRESS_0 0'
}

test_bus_numbers()
{
	fixes error bus-numbers 01:00.0 'write 01:00.0 SUBORDINATE_BUS 3'
	fixes error bus-numbers 02:00.0 'write 02:00.0 SUBORDINATE_BUS 4'
	fixes error bus-numbers 02:00.0 'write 02:00.0 SECONDARY_BUS 0'
}

test_mps_mismatch_at_either_end_and_between()
{
	for hop in 03:00.0 02:00.0 00:01.0; do
		fixes error mps-mismatch 03:00.0 "write $hop DevCtl.MaxPayload 256B"
	done
}

test_one_port_that_lost_its_mps_does_not_drag_the_others_down()
{
	for function in 00:01.0 01:00.0 02:01.0 03:00.0 04:00.0; do
		set -- "$@" "write $function DevCtl.MaxPayload 256B"
	done
	fixes error mps-mismatch 03:00.0 "$@"
	expect_eq "$(cat repair)" 'tlpcraft -t sim write 02:00.0 DevCtl.MaxPayload 256B'
}

test_mps_may_fall_toward_an_endpoint_that_reads_little()
{
	{ port; card 48=0000; } >pair
	check 0 tlpcraft -t dump:pair probe -q
	expect_out
	# A card that was reset is raised to the size of the port, if it can follow.
	shows error mps-mismatch 01:00.0 'tlpcraft write 01:00.0 DevCtl.MaxPayload 256B' '' 48=2000
	shows error mps-mismatch 01:00.0 'tlpcraft write --force 00:01.0 DevCtl.MaxPayload 128B' \
		'' '48=2000 44=00'
}

test_a_link_that_is_down()
{
	printf '%s\n' 'write 02:00.0 LnkCtl.Disabled 1' probe | check 1 tlpcraft -t sim --json run -
	expect_finding error link-down 02:00.0
	printf '%s\n' 'write 02:00.0 LnkCtl.Disabled 1' "${fix#tlpcraft -t sim }" probe |
		run tlpcraft -t sim --json run -
	expect_no_finding link-down
	shows error link-down 00:01.0 'tlpcraft write --force 00:01.0 LnkCtl.Disabled 0' \
		'50=0010 52=0001' '0=ffffffff 4=ffffffff'
	shows error link-down 00:01.0 'tlpcraft retrain 00:01.0' 52=0001 '0=ffffffff 4=ffffffff'
}

# The first is how QEMU's root ports read under ACPI hotplug.
test_a_function_that_answers_has_a_link_and_power()
{
	for bytes in '52=0011 5a=0000' '40=01428010 54=00000002 58=0400' 52=2011; do
		# shellcheck disable=SC2086 # a list of words
		{ port $bytes; card; } >pair
		check 0 tlpcraft -t dump:pair probe 01:00.0
		expect_out_has '0 errors, 0 warnings'
		expect_out_lacks down
	done
}

test_a_card_that_is_not_ready()
{
	shows error not-ready 01:00.0 'tlpcraft probe 01:00.0' 52=0043 '0=ffff0001 4=ffffffff'
	check 0 tlpcraft -t dump:pair list
	expect_out_has 'not ready yet'
}

test_an_mps_above_what_is_supported()
{
	card 44=00 48=20a0 >alone
	check 1 tlpcraft -t dump:alone probe --json
	expect_finding error mps-unsupported 01:00.0
	expect_eq "$fix" 'tlpcraft write 01:00.0 DevCtl.MaxPayload 128B'
}

# Bit 12 is a poisoned TLP and came first; bit 18, a malformed one, is the fatal one.
test_each_error_has_its_own_severity()
{
	card 104=00041000 10c=00040000 118=0c 11c=40004001 >alone
	check 1 tlpcraft -t dump:alone probe 01:00.0
	expect_out_has 'header of Poisoned TLP (not fatal)'
	run tlpcraft -t dump:alone probe --json
	expect_out_has 'logged Poisoned TLP (not fatal), MalfTLP (fatal)' 'first, Poisoned TLP'
	expect_json 'select(.rule == "uncorrectable-error") | .errors == ["TLP", "MalfTLP"]'
}

test_error_reporting_on_a_fabric()
{
	fixes note reporting-off 03:00.0 'write 00:01.0 RootCmd 7' 'write 03:00.0 DevCtl 0:7'
	fixes note forwarding-off 02:00.0 'write 02:00.0 BridgeCtl.SERR 0'
	fixes note root-reporting-off 00:01.0 'write 00:01.0 RootCmd 1'
	fixes note errors-masked 04:00.0 'write 04:00.0 UEMsk.CmpltTO 1'
}

test_aspm_on_a_fabric()
{
	fixes warning aspm-mismatch 03:00.0 'write 03:00.0 LnkCtl.ASPM L1'
}

test_error_settings()
{
	fixes warning ur-fatal 00:01.0 'write 00:01.0 UESvrt.UnsupReq 1'
	fixes note ecrc-unchecked 03:00.0 'write 00:00.0 AERCap.ECRCChkEn 1' \
		'write 00:01.0 AERCap.ECRCChkEn 1' 'write 04:00.0 AERCap.ECRCChkEn 1'
}

test_a_corrected_error()
{
	fixes warning correctable-error 03:00.0 'set 02:00.0 link_errors=1' 'read 03:00.0 bar0'
	shows warning correctable-error 01:00.0 'tlpcraft clear 01:00.0' '' 110=00003040
	expect_json 'select(.rule == "correctable-error") | .errors == ["BadTLP", "Timeout"] and
		(.message | test("BadTLP .Bad TLP., Timeout .Replay Timer Timeout"))'
	# An advisory error is what enumeration leaves.
	lacks correctable-error '' '110=00002000 4a=0009'
	lacks correctable-error '' '100=00000000 4a=0009'
	shows note correctable-error 01:00.0 'tlpcraft clear 01:00.0' '' '100=00000000 4a=0001'
	expect_json 'select(.rule == "correctable-error") | .errors == ["CorrErr"]'
}

test_a_logged_error_comes_with_its_header()
{
	fixes error uncorrectable-error 03:00.0 'write 03:00.0 COMMAND.Mem 0' \
		'read 03:00.0 bar0+0x40' 'expect status=UR' 'write 03:00.0 COMMAND.Mem 1'
	check 1 tlpcraft -t sim --json run provoke look
	expect_json 'select(.type == "facts" and .device == "03:00.0") | .header |
		.error == "UnsupReq" and .kind == "MRd" and .address == "0x80000040"'
	check 1 tlpcraft -t sim run provoke look -q
}

test_links_below_their_ability()
{
	fixes warning link-slow 02:00.0 'write 02:00.0 LnkCtl2.TargetSpeed 2.5GT/s' \
		'write 02:00.0 LnkCtl.Retrain 1'
	fixes warning link-narrow 02:00.0 'set 02:00.0 good_lanes=1' 'set 02:00.0 good_lanes=all'
	retrain='tlpcraft retrain 00:01.0'
	shows warning link-narrow 00:01.0 "$retrain" 52=2013 52=0013
	shows warning link-slow 00:01.0 "$retrain 8GT/s" 52=2041 52=0041
	shows note link-slow 00:01.0 "$retrain 8GT/s" 52=2041 '52=0041 a=0300'
	shows warning link-slow 00:01.0 "$retrain 8GT/s" '52=2041 70=0001' 52=0041
	# The card is all that holds this one back.
	{ port 52=2011; card 4c=11 52=0011; } >pair
	check 0 tlpcraft -t dump:pair probe -q
	expect_out
}

test_a_slot_whose_card_has_no_link()
{
	port 52=0001 >alone
	check 0 tlpcraft -t dump:alone probe -q
	expect_out 'warning link-down 00:01.0'
	port 52=0001 5a=0000 >empty
	check 0 tlpcraft -t dump:empty probe -q
	expect_out
}

test_dpc()
{
	disarm='tlpcraft write --force 00:01.0 DpcCtl.Trigger Disabled'
	shows warning dpc-armed 00:01.0 "$disarm" 186=0002 ''
	shows routine dpc-armed 00:01.0 "$disarm" 186=0001 ''
	shows error dpc-triggered 00:01.0 'tlpcraft write --force 00:01.0 DpcSta.Trigger 1' \
		'188=0005 52=0043' '0=ffffffff 4=ffffffff'
}

test_dpc_on_a_fabric()
{
	tlpcraft fabric example | sed 's/^model = downstream-port/&\ndpc = on/' >dpc.ini
	sim=sim:dpc.ini
	fixes warning dpc-armed 02:00.0 'write 02:00.0 DpcCtl.Trigger 2'

	printf '%s\n' 'write 02:00.0 DpcCtl.Trigger 1' 'send --from mem Msg name=ERR_FATAL' >provoke
	check 1 tlpcraft -t $sim --json run provoke look
	expect_finding error dpc-triggered 02:00.0
	expect_no_finding no-answer
	echo "${fix#tlpcraft -t "$sim" }" >repair
	run tlpcraft -t $sim --json run provoke repair look
	expect_no_finding dpc-triggered
	expect_json 'select(.type == "facts" and .device == "03:00.0") | .answers'
}

test_errors_by_how_much_they_say()
{
	clear='tlpcraft clear 01:00.0'
	shows routine uncorrectable-error 01:00.0 "$clear" '' '104=00100000 118=14 11c=04000001'
	shows error uncorrectable-error 01:00.0 "$clear" '' '104=00100000 118=14 11c=40000001'
	shows note uncorrectable-error 01:00.0 "$clear" '' '104=00004000 108=00004000'
	expect_json 'select(.rule == "uncorrectable-error") | .errors == ["CmpltTO"]'
	shows warning uncorrectable-error 01:00.0 "$clear" '' 4a=0004
	expect_json 'select(.rule == "uncorrectable-error") | .errors == ["FatalErr"]'
}

test_routine_notes_are_shown_on_request()
{
	check 0 tlpcraft -t sim probe -q
	expect_out
	check 0 tlpcraft -t sim probe 03:00.0
	expect_out_lacks ecrc-unchecked
	expect_out_has '0 notes; --notes adds'
	for words in '' -q 03:00.0; do
		# shellcheck disable=SC2086 # a word or none
		check 0 tlpcraft -t sim probe --notes $words
		expect_out_has ecrc-unchecked
	done
	check 0 tlpcraft -t sim probe --json
	expect_json_lines 'map(select(.type == "finding")) as $all | ($all | length) == last.notes and
		($all | length > 0 and all(.routine and .severity == "note"))'
}

test_broken_capability_chains()
{
	fixes error capability-chain 03:00.0 'set 03:00.0 chain_end=0x40'
	fixes error capability-chain 04:00.0 'set 04:00.0 chain_end=0x10'
	shows error capability-chain 01:00.0 'tlpcraft read 01:00.0 80.l' '' 81=40
	expect_out_has 'loops from 0x80 back to 0x40'
	shows error capability-chain 01:00.0 'tlpcraft read 01:00.0 80.l' '' 81=10
	shows error capability-chain 01:00.0 'tlpcraft read 01:00.0 100.l' '' 100=10020001
	shows error capability-chain 01:00.0 'tlpcraft read 01:00.0 100.l' '' '100=20020001 200=ffffffff'
}

test_a_dead_card()
{
	fixes error no-answer 03:00.0 'set 03:00.0 fault=ur fault_on=config'
	shows error no-answer 01:00.0 'tlpcraft rescan 01:00.0' \
		'' '0=ffffffff 4=ffffffff 8=ffffffff c=ffffffff'
}

test_a_short_dump_is_judged_as_far_as_it_goes()
{
	card 4=00100004 | head -n 5 >short
	check 0 tlpcraft -t dump:short probe 01:00.0 --json
	expect_finding warning memory-decode-off 01:00.0
	expect_json 'select(.type == "facts") | .partial and (has("mps") | not)'
	expect_no_finding capability-chain
	expect_err_has 'lspci -xxxx'
}

test_noise_is_survived()
{
	awk 'BEGIN {
		for (fn = 0; fn < 16; fn++) {
			printf "%02x:%02x.0 Noise\n", fn / 4, fn % 4
			for (at = 0; at < 4096; at++) {
				byte = int(rand() * 256)
				byte = at == 14 ? fn % 2 : at == 25 ? byte % 16 : at == 52 ? 64 : byte
				byte = at == 6 || at == 64 ? 16 : at == 256 ? 1 + fn * 3 % 32 : at == 257 ? 0 : byte
				printf "%s %02x%s", at % 16 ? "" : sprintf("%02x:", at), byte,
					at % 16 == 15 ? "\n" : ""
			}
		}
	}' >noise
	check 1 tlpcraft -t dump:noise probe --json
	expect_json 'select(.type == "summary") | .functions == 16'
	jq -r 'select(.type == "facts") | "probe \(.device)"' "$OUT" >all
	check 1 tlpcraft -t dump:noise -k run all
	expect_eq "$(grep -c '^Path' "$OUT")" 16 'the number of screens'
}

# machine COUNT: root ports with 9 functions each, all with too small an MPS.
machine()
{
	awk -v count="$1" 'BEGIN {
		zeros = " 00 00 00 00 00 00 00 00"
		for (i = 0; i < count; i++) {
			bus = int(i / 10) + 1
			if (i % 10)
				printf "%02x:%02x.0 card\n", bus, i % 10
			else
				printf "00:%02x.%d port\n", bus / 8, bus % 8
			printf "00: 34 12 01 00 07 00 10 00 00 00 04 06 00 00 8%d 00\n", !(i % 10)
			printf "10:%s 00 %02x %02x 00 00 00 00 00\n", zeros, i % 10 ? 0 : bus, i % 10 ? 0 : bus
			printf "20:%s%s\n30: 00 00 00 00 40 00 00 00%s\n", zeros, zeros, zeros
			printf "40: 10 00 %d2 00 01 00 00 00 %d0 20 00 00 00 00 00 00\n\n",
				i % 10 ? 0 : 4, i % 10 ? 0 : 2
		}
	}'
}

test_ten_times_the_functions_take_ten_times_the_instructions()
{
	count=
	for size in 50 500; do
		machine $size >big
		small=$count
		count_instructions 1 -t dump:big probe -q
		expect_eq "$(grep -c mps-mismatch "$OUT")" $((size * 9 / 10))
	done
	[ "$count" -le $((11 * small)) ] || fail "$small instructions grew to $count"
}

test_a_bar_without_an_address_is_an_error_if_it_decodes()
{
	{ port; card 10=00000004; } >pair
	check 1 tlpcraft -t dump:pair probe -q
	expect_out 'error bar-unassigned 01:00.0'
	{ port; card 10=00000004 4=00100004; } >pair
	check 0 tlpcraft -t dump:pair probe -q
	expect_out 'warning bar-unassigned 01:00.0'
}

test_clashing_buses_lose_no_bar()
{
	printf '%s\n' 'write 02:01.0 SECONDARY_BUS 3' probe | check 1 tlpcraft -t sim --json run -
	expect_finding error bus-numbers 02:01.0
	expect_no_finding bar-lost
}

run_tests "$@"
