#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# tools/vm/run must pass a command's results on unchanged, and must never take a
# guest that went wrong for one that passed.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/fault/commit.sh"

vm=$TOP/tools/vm/run

test_arguments_files_output_and_status_are_passed_on()
{
	seq 50000 >'a file'
	mkdir out
	check 7 "$vm" -f 'a file' --share out -s - "it's \$HOME" <<-'END'
		cat 'a file'
		echo "$1" >/dev/stderr
		echo kept >/host/result
		sleep 1000 &
		exit 7
	END
	assert cmp 'a file' "$OUT"
	expect_eq "$(cat "$ERR")" "it's \$HOME" stderr
	expect_eq "$(cat out/result)" kept "the shared file"
}

test_a_hang_fails()
{
	check 125 "$vm" --timeout 1 sleep 1000
	expect_err_has 'did not finish in 1 seconds'
}

test_a_missing_end_marker_fails()
{
	check 125 "$vm" -k 6.1 poweroff -f
	expect_err_has 'stopped before the end'
}

test_a_panic_fails()
{
	check 125 "$vm" -k 6.1 'echo c >/proc/sysrq-trigger'
	expect_err_has 'Kernel panic' 'reported a fault'
}

test_an_oops_fails()
{
	commit_faults 6.1 oops
	expect_err_has 'NULL pointer dereference'
}

test_a_warning_fails()
{
	commit_faults 6.12 warn
	expect_err_has 'WARNING:' fault.c
}

test_bad_options_are_named()
{
	check 125 "$vm" -k 5.4 true
	expect_err_has "no kernel '5.4'"
	check 125 "$vm" --machine isapc true
	expect_err_has "no machine 'isapc'"
	check 125 "$vm" --timeout 0 true
	expect_err_has "not '0'"
	check 125 env KDIR=. KIMAGE=missing "$vm" true
	expect_err_has KIMAGE
}

run_tests "$@"
