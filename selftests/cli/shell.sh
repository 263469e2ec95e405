#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The shell, and completion there and in bash.

. "$(dirname "$0")/../lib.sh"

test_it_goes_on_after_an_error_and_keeps_the_fabric()
{
	check 2 tlpcraft -t sim -q shell -D dev=03:00.0 <<-'EOF'
		write $dev bar0 7
		frobnicate

		send MRd address=0 bytes=4
		read $dev bar0
		exit
		read $dev bar0
	EOF
	expect_out 0x00000007
	expect_err_has frobnicate
}

test_a_fix_names_its_target_and_can_be_pasted()
{
	printf 'write 03:00.0 COMMAND.Mem 0\nread 03:00.0 bar0\n' >lines
	check 1 tlpcraft -t sim run lines
	fix='tlpcraft -t sim write 03:00.0 COMMAND.Mem 1'
	expect_err_has "$fix"
	printf '%s\n' 'expect status=UR' "$fix && tlpcraft -t sim write 03:00.0 bar0 7" \
		'read 03:00.0 bar0' >>lines
	check 0 tlpcraft -t sim -q shell <lines
	expect_out 0x00000007

	check 2 tlpcraft -t sim read nothing-like-it 0.l
	expect_err_has 'tlpcraft -t sim list'
}

test_a_pasted_line_runs_whole_or_not_at_all()
{
	check 2 tlpcraft -t sim -q shell <<-'EOF'
		write 03:00.0 bar0 1
		write 03:00.0 bar0 7 && tlpcraft -t host write 03:00.0 bar0 8
		read 03:00.0 bar0
	EOF
	expect_out 0x00000001
	expect_err_has 'holds for a whole script'
}

test_expect_absorbs_only_the_failure_that_it_names()
{
	printf 'send MRd address=0 bytes=4\nexpect completions=1\n' >lines
	check 1 tlpcraft -t sim shell <lines
	echo 'expect status=UR' >>lines
	check 0 tlpcraft -t sim shell <lines
	printf 'read 03:00.0 bar0\nexpect value=1\n' >>lines
	check 1 tlpcraft -t sim shell <lines
}

test_a_request_stays_in_flight_across_lines()
{
	check 0 tlpcraft -t sim -q shell <<-EOF
		read 03:00.0 bar0.b &
		echo between
		wait
	EOF
	expect_out between 0x00
}

test_each_answer_is_flushed()
{
	mkfifo lines
	tlpcraft -t sim -q shell <lines >answers &
	exec 3>lines
	echo 'read 03:00.0 bar0.w' >&3
	wait_until 20 grep -q 0x0000 answers
	exec 3>&-
	wait $!
}

# completes LINE WORD...
completes()
{
	check 0 tlpcraft complete "tlpcraft $1"
	shift
	expect_out "$@"
}

test_each_kind_of_argument_is_completed()
{
	cp "$SELFTESTS/cli/card.dump" "$TOP/tools/maps/edu.ini" .
	completes 'rest' restore
	completes 'retrain 03:00.0 1' 16GT/s
	completes 'reset 03:00.0 --method f' flr
	completes 'read --dry' --dry-run
	completes '-t dump:card.dump read ' all 03:00.0
	completes 'read all:type=r' all:type=root-port
	completes 'read 03:00.0 VENDOR_ID devct' DevCtl DevCtl2 DevCtl3
	completes 'read --width 4 03:00.0 DevCtl.Max' DevCtl.MaxPayload DevCtl.MaxReadReq
	completes 'read 03:00.0 AER.Root' AER.RootCmd AER.RootSta
	completes 'write 03:00.0 PM.State D' D0 D1 D2 D3hot
	completes '--map=edu.ini read 05:00.0 Fac' Factorial
	completes 'send CfgR' CfgRd0 CfgRd1
	completes 'send MRd addr' address=
	completes 'save 03:00.0 ' /
	completes 'read --map ' /
	completes 'nonsense '
}

test_bash_gets_the_part_after_the_colon()
{
	need_program bash
	cp "$SELFTESTS/cli/card.dump" .
	# shellcheck disable=SC2016 # for bash to expand
	check 0 bash -c '. "$0"; COMP_LINE=$1 COMP_POINT=${#1}; _tlpcraft tlpcraft 0; echo $COMPREPLY' \
		"$TOP/tools/packaging/tlpcraft.bash" 'tlpcraft -t dump:card.dump read 03:0'
	expect_out 00.0
}

test_a_terminal_has_completion_and_history()
{
	need_program script
	mkfifo keys
	HOME=$PWD TERM=dumb timeout 60 script -qfec 'tlpcraft -t sim -q shell' /dev/null <keys >screen &
	exec 3>keys
	wait_until 20 grep -q 'sim> ' screen
	printf 'rea\t03:00.0 DevCtl.MaxR\t\n' >&3
	wait_until 20 grep -q 512B screen
	printf 'exit\n' >&3
	wait $!
	assert grep -q 'DevCtl.MaxReadReq' .tlpcraft_history
}

test_help_on_wait_is_no_wait()
{
	printf 'read mem bar0 &\nhelp wait\nwait\n' >lines
	check 0 tlpcraft -t sim -q shell <lines
	expect_out_matches '^0x00000000$'
}

test_a_pipe_is_read_as_a_script_is()
{
	printf '\357\273\277echo a\r\necho b\000c\nfrobnicate\necho d\n' >lines
	check 2 tlpcraft -t sim --json shell <lines
	expect_json_lines 'map([.line, .text // .reason // .status]) == [[1, "a"], [1, 0],
		[2, "not-text"], [2, 2], [3, "usage"], [3, 2], [4, "d"], [4, 0]]'
}

test_help_is_json_for_a_client()
{
	printf '%s\n' 'help read' help | check 0 tlpcraft -t sim --json shell
	expect_json_lines '.[0].command == "read" and .[1].type == "end" and
		(.[2:] | any(.command == "write"))'
}

test_each_answer_ends_with_its_status()
{
	printf '%s\n' '' '# no answer' 'read mem 0 4' 'send MRd address=0' 'expect status=UR' \
		'expect status=SC' 'write mem DevCtl.FLReset=1 DpcCtl=0' 'read mem bar0 &' wait >lines
	check 2 tlpcraft -t sim --json shell <lines
	expect_json_lines 'map(select(.type == "end")) | map(.line) == [range(1; 10)] and
		map(.status) == [0, 0, 0, 1, 0, 1, 2, 0, 0]'
	expect_json_lines '.[-1].type == "end" and .[-2].value == "0x00000000"'
}

test_a_definition_needs_a_value()
{
	echo 'echo a' >lines
	check 2 tlpcraft -t sim shell -D foo <lines
	expect_err_has NAME=VALUE
	check 2 tlpcraft explore -D foo lines
	expect_err_has NAME=VALUE
}

test_actions_keys_and_help_are_completed()
{
	completes 'fabric ' create list remove example keys
	completes 'fabric remove '
	completes 'fabric create lab ' /
	completes 'get root interr' interrupts
	completes 'set root interr'
	completes 'set mem fault=ur fault_c' fault_count=
	completes 'help rest' restore
}

run_tests "$@"
