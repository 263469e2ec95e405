#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# clear, reset and retrain on a fabric, and its ACS and ASPM. Values are the specification's.

. "$(dirname "$0")/../lib.sh"

# play STATUS [OPTION...]: run the script on standard input on the built-in fabric.
play()
{
	_status=$1
	shift
	check "$_status" tlpcraft -t sim "$@" run -
}

test_clear_shows_and_clears_only_errors()
{
	play 0 --json <<-EOF
		set mem fault=ca fault_count=1
		read mem bar0
		expect status=CA
		clear -n mem
		clear mem
		read mem 6.w CAP_EXP+a.w ECAP_AER+4.l ECAP_AER+10.l
		clear mem
		clear port0
		read port0 ECAP_AER+30.l
	EOF
	# A Completer Abort that is answered is an Advisory Non-Fatal Error.
	expect_json_lines 'map(select(.type == "clear")) | map(.cleared) == [false, true, false, true] and
		(.[1] | (.registers | map([.register, .value]) == [["STATUS", "0x0800"],
			["DevSta", "0x0001"], ["UESta", "0x00008000"], ["CESta", "0x00002000"]]) and
			.registers[2].errors == ["CmpltAbrt"] and (.header_log | endswith("80000000 00000000"))) and
		.[0].registers == .[1].registers and .[2].registers == [] and
		(.[3].registers | any(.errors == ["CERcvd"]))'
	expect_json_lines 'map(select(.line == 6 or .line == 9) | .value) ==
		["0x0010", "0x0000", "0x00000000", "0x00000000", "0x00000000"]'
}

test_clear_writes_no_other_bit()
{
	play 0 -w capture.txt <<-EOF
		send CfgRd1 target=03:00.1 register=0
		expect status=UR
		clear mem
	EOF
	expect_out_has UnsupReq 'They are cleared.'
	check 0 tlpcraft --json decode capture.txt
	# Device Status has its own bytes; Unsupported Request is bit 20 and Advisory bit 13.
	expect_json_lines 'map(select(.kind == "CfgWr1") | .wire[-8:]) ==
		["00000900", "00001000", "00200000"]'
}

# The DMA endpoint's Length goes to 0 in any reset.
test_each_reset_leaves_config_space_as_it_was()
{
	for job in dma 'dma --method pm' 'dma --method bus' down1 switch port0; do
		play 0 -q <<-EOF
			write dma bar0+1c 0x40
			write dma DevCtl.MaxReadReq 256B
			write dma CAP_EXP+10.w 2
			write down1 ECAP_ACS+6.w 0x1d
			write port0 ECAP_ACS+6.w 0x11
			write port0 RootCtl 0x10
			save dma dma.cfg
			save switch switch.cfg
			save down1 down1.cfg
			reset $job
			diff dma dma.cfg
			diff switch switch.cfg
			diff down1 down1.cfg
			read dma bar0+1c bar0
		EOF
		expect_out 0x00000000 0x31414d44
	done
}

test_reset_says_what_it_disturbs_and_a_dry_run_does_nothing()
{
	play 0 --json <<-EOF
		write dma bar0+1c 0x40
		reset -n switch
		reset mem
		reset down0
		read dma bar0+1c
		expect value=0x40
	EOF
	expect_json_lines 'map(select(.type == "step") | [.device, .method] + (.disturbs | map(.device))) |
		map(map(ltrimstr("0000:"))) ==
		[["01:00.0", "bus", "02:00.0", "03:00.0", "02:01.0", "04:00.0"],
		 ["03:00.0", "flr", "03:00.0"], ["02:00.0", "bus", "03:00.0"]]'
}

test_a_bus_reset_takes_the_other_functions_too()
{
	printf '%s\n' '[port]' model=root-port '[port/a]' model=dma '[port/b]' model=dma >two.ini
	printf '%s\n' 'write b bar0+1c 0x40' 'reset a' 'read b bar0+1c' 'reset a --method bus' \
		'read b bar0+1c' | check 0 tlpcraft -t sim:two.ini -q run -
	expect_out 0x00000040 0x00000000
}

test_a_claim_is_refused_and_survives_a_forced_reset()
{
	for job in 'reset port0' 'reset dma' 'retrain switch'; do
		printf '%s\n' 'claim dma' "$job" | play 3
		expect_err_has '04:00.0 is in use by a claim' --force
	done
	play 0 <<-EOF
		claim dma --irq msix
		reset port0 --force
		write dma bar0+10.q @buffer
		write dma bar0+1c 4
		write dma bar0+8 3
		write dma bar0+c 1
		irq dma
	EOF
}

test_what_cannot_be_reset_is_refused()
{
	check 2 tlpcraft -t sim reset mem --method hot
	expect_err_has 'not a reset method' flr
	check 3 tlpcraft -t sim reset mem --method acpi
	expect_err_has 'it has: flr pm bus'
	check 3 tlpcraft -t sim reset port0 --method flr
	check 3 tlpcraft -t sim reset root
	printf '%s\n' 'write dma bar0+1c 0x40' 'write down0 CAP_EXP+10.w 0x10' 'reset port0' \
		'read dma bar0+1c' | play 1 -q -k
	expect_err_has 'nothing was reset'
	expect_out 0x00000040
}

test_retrain_finds_the_port_from_either_end()
{
	for case in 'mem Gen1 down0 1' 'down0 5 down0 2' 'switch 2.5GT/s port0 1' \
		'port0 5.0gt/s port0 2'; do
		# shellcheck disable=SC2086 # four words
		set -- $case
		printf '%s\n' "retrain $1 $2" "read $3 CAP_EXP+30.w CAP_EXP+12.w" \
			'read down1 CAP_EXP+12.w' "retrain $1" "read $3 CAP_EXP+12.w" | play 0 -q
		expect_out "0x000$4" "0x204$4" 0x2043 0x2043
	done
}

test_retrain_stays_within_both_ends()
{
	printf '%s\n' 'retrain mem 16' 'retrain -n mem Gen1' 'read down0 CAP_EXP+30.w' | play 2 -q -k
	expect_err_has 'does not support 16GT/s' 'both ends have is 8GT/s'
	expect_out 0x0003
	for speed in 3 Gen0 Gen7 Gen33 8x 2 ''; do
		check 2 tlpcraft -t sim retrain mem "$speed"
		expect_err_has 'not a link speed'
	done
	check 2 tlpcraft -t sim retrain root
	expect_err_has 'neither end'
}

test_retrain_fails_if_the_link_stays_down()
{
	printf '%s\n' 'write down0 CAP_EXP+10.w 0x10' 'retrain down0' | play 1 --json
	expect_json 'select(.type == "retrain") | .reason == "link-down" and (has("speed") | not)'
}

test_retrain_brings_lanes_back()
{
	printf '%s\n' 'set down0 good_lanes=1' 'retrain mem' 'set down0 good_lanes=all' 'retrain mem' |
		play 0
	expect_out_has 'Both ends have x4' 'is 8GT/s x4; it was 8GT/s x1'
}

test_target_link_speed_is_sticky_and_flr_keeps_aspm()
{
	play 0 -q <<-EOF
		retrain mem Gen1
		reset port0
		read mem CAP_EXP+12.w
		write mem CAP_EXP+10.w 0x43
		write mem CAP_EXP+8.w 0x8000:0x8000
		read mem CAP_EXP+10.w
		write down0 BRIDGE_CONTROL 0x40:0x40
		write down0 BRIDGE_CONTROL 0:0x40
		read mem CAP_EXP+10.w
	EOF
	expect_out 0x0041 0x0043 0x0000
}

test_all_is_checked_before_any_is_changed()
{
	printf '%s\n' 'set down1 speed=2.5' 'retrain all 5GT/s' 'read port0 CAP_EXP+12.w' \
		'retrain all Gen1' 'read port0 CAP_EXP+12.w' 'clear all' | play 2 -q -k
	expect_out 0x2043 0x2041
}

test_a_dump_and_a_fabric_refuse_what_they_cannot_do()
{
	for job in clear reset retrain remove rescan; do
		check 3 tlpcraft -t "dump:$SELFTESTS/cli/card.dump" $job 03:00.0
		expect_err_has 'a dump is only a file'
	done
	for job in 'remove mem' 'rescan mem' rescan; do
		# shellcheck disable=SC2086 # a command and its argument
		check 2 tlpcraft -t sim $job
		expect_err_has 'only Linux removes and rescans'
	done
}

# via ACS TLP...: with these controls in each port, the functions that the TLP and its answer pass.
via()
{
	printf '%s\n' "write down0 ECAP_ACS+6.w 0x$1" "write down1 ECAP_ACS+6.w 0x$1" \
		"write --force port0 ECAP_ACS+6.w 0x$1" "send --from dma --trace $2" | play 0 --json
	need_program jq
	jq -r 'select(.line == 4) | [.hops[] | select(.event == "hop" and
		(.from | endswith("00:01.0"))) | .kind] | unique | join(" ")' "$OUT"
}

test_acs_redirects_peers_through_the_root()
{
	read='MRd address=80000000 bytes=4'
	expect_eq "$(via 10 "$read")" ''
	expect_eq "$(via 14 "$read")" MRd
	expect_eq "$(via 18 "$read")" CplD
	expect_eq "$(via 1c "$read")" 'CplD MRd'
	expect_eq "$(via 18 "$read ro=1")" '' 'a completion with Relaxed Ordering'
	# Without Upstream Forwarding the root port refuses it, unless it may go directly.
	printf '%s\n' 'write down1 ECAP_ACS+6.w 4' "send --from dma $read" 'expect reason=own-window' \
		"send --from dma $read at=2" 'expect reason=own-window' \
		'write down1 ECAP_ACS+6.w 0x44' "send --from dma $read at=2" | play 0
}

test_acs_violations_are_aborted_and_logged()
{
	for case in '1 requester=03:00.0 acs-source' '2 at=2 acs-translated'; do
		# shellcheck disable=SC2086 # three words
		set -- $case
		play 0 <<-EOF
			write down1 ECAP_ACS+6.w 0x$1
			send --from dma MRd address=10000000 bytes=4
			send --from dma MWr address=10000000 value=1 $2
			expect reason=$3
			read down1 ECAP_AER+4.l
			expect value=0x200000
			read down1 SEC_STATUS
			expect value=0x800
			read root bar0
			expect value=0
		EOF
	done
	printf '%s\n' 'write down1 ECAP_ACS+6.w 2' 'send --from dma MRd address=10000000 bytes=4 at=2' \
		'expect status=CA' | play 0
}

run_tests "$@"
