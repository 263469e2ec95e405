#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# However a watch ends, it leaves the CPUs, tracefs and the buses as it found them.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"
. "$(dirname "$0")/lib/watch.sh"

setup()
{
	need_lab
	need_device edu
	found=$(tracing_state)
}

is_unused()
{
	[ "$(cat /sys/module/tlpcraft/refcnt)" = 0 ]
}

test_mmiotrace_is_undone_after_each_signal()
{
	need_mmiotrace
	expect_eq "$(cat $CPUS)" 0-1
	for ending in INT:0 TERM:0 HUP:0 USR1:138; do
		start_watch "$dev" --mmio
		expect_eq "$(cat $CPUS $TRACEFS/current_tracer | xargs)" '0 mmiotrace'
		end_watch "${ending%:*}" "${ending#*:}"
		[ "${ending#*:}" != 0 ] || assert state_is "$found"
		wait_until 30 state_is "$found"
	done
}

# COMMAND lives on, and must hold nothing of the watch's.
test_all_is_undone_after_sigkill()
{
	defer 'killall sleep'
	start_watch "$dev" -- sleep 300
	grep -q mmiotrace $TRACEFS/available_tracers && start_watch "$dev" --mmio -- sleep 300
	assert [ "$(tracing_state)" != "$found" ]
	killall -KILL tlpcraft
	wait_until 30 state_is "$found"
	wait_until 10 is_unused
}

test_another_user_of_the_buffer_is_left_alone()
{
	need_mmiotrace
	defer "echo >$TRACEFS/set_event; echo >$TRACEFS/trace"
	echo tlpcraft_claim >$TRACEFS/set_event
	ends 3 tracer-in-use watch "$dev" --mmio --for 1ms
	echo >$TRACEFS/set_event
	echo precious >$TRACEFS/trace_marker
	ends 3 tracer-in-use watch "$dev" --mmio --for 1ms
	check 0 tlpcraft watch "$dev" --for 1ms
	assert grep -q precious $TRACEFS/trace
	echo >$TRACEFS/trace

	start_watch "$dev" --mmio
	ends 3 tracer-in-use watch "$dev" --mmio --for 1ms
	# mmiotrace then misses accesses, and does not say so.
	echo 1 >/sys/devices/system/cpu/cpu1/online
	end_watch TERM 0
	expect_out_has '"type":"lost"' 'a CPU has come online'
	assert state_is "$found"
}

test_a_reader_only_delays_the_undoing()
{
	need_mmiotrace
	start_watch "$dev" --mmio
	exec 8<$TRACEFS/trace_pipe
	end_watch TERM 3
	expect_out_has '"reason":"not-restored"'
	exec 8<&-
	wait_until 30 state_is "$found"
}

# The output is more than a pipe holds, and no two lines in a row are equal.
test_a_reader_of_the_output_does_not_delay_the_end()
{
	mkfifo pipe
	tlpcraft --json watch "$dev" -- sh -c \
		"for i in \$(seq 8); do cat $sys/config; done >/dev/null; touch read; sleep 2" >pipe &
	exec 8<pipe
	wait_until 60 test -e read
	wait_until 60 state_is "$found"
	cat <&8 >"$OUT"
	wait $!
	expect_json_lines 'map(select(.type == "access")) | length == 8 * 64'
}

test_two_watchers_each_see_their_own()
{
	start_watch "$dev"
	first=$watcher
	start_watch "$(above)"
	check 1 rmmod tlpcraft
	taskset 1 setpci -s "$dev" 3c.b
	taskset 2 setpci -s "$(above)" 3d.b
	taskset 1 setpci -s 00:00.0 3e.b
	end_watch TERM 0 "$first"
	expect_json_lines 'map(.offset // empty) == ["0x3c"]'
	taskset 2 setpci -s "$dev" 3f.b
	end_watch TERM 0
	expect_json_lines 'map(select(.caller == "pci_read_config").offset) == ["0x3c", "0x3d", "0x3f"]'
	assert state_is "$found"
}

# A stopped watcher cannot empty its buffer. sysfs reads the 256 bytes as 64 DWs, so
# the number lost says which must come next.
test_a_buffer_that_is_too_small()
{
	start_watch "$dev" --buffer 4K -w capture.txt
	setpci -s "$dev" 3c.b
	wait_until 10 grep -q 0x3c "watch.$watcher"
	kill -STOP "$watcher"
	taskset 1 sh -c "for i in \$(seq 20); do cat $sys/config; done" >/dev/null
	kill -CONT "$watcher"
	end_watch TERM 0
	# shellcheck disable=SC2016 # variables of jq
	expect_json_lines '(map(.type) | indices("lost")) as [$at, $more] | .[$at].count as $lost |
		$more == null and .[-1].lost == $lost and .[-1].accesses + $lost == 1 + 20 * 64 and
		(($at - 2 + $lost) % 64 * 4) as $next | "0123456789abcdef" as $digits |
		.[$at + 1].offset | ltrimstr("0x") | ("0" + .)[-2:] ==
			$digits[$next / 16 | floor:][:1] + $digits[$next % 16:][:1]'
	assert grep -q 'raise --buffer' "errors.$watcher"
	check 0 tlpcraft decode capture.txt
	expect_out_matches '[0-9]+ events were lost here'
}

# calls_of_wrappers: during a config read of every function
calls_of_wrappers()
{
	echo >"$tracer/trace"
	lspci -n -x >/dev/null
	grep -c ' read_[0-9]' "$tracer/trace" || :
}

test_every_bus_gets_its_own_operations_back()
{
	grep -qw function $TRACEFS/available_tracers || skip "this kernel has no function tracer"
	tracer=$TRACEFS/instances/selftest port=$(above)
	mkdir "$tracer"
	defer "rmdir $tracer"
	echo 'read_[0-9]:mod:tlpcraft' >"$tracer/set_ftrace_filter"
	echo function >"$tracer/current_tracer"
	defer "setpci -s $dev COMMAND=3:3"

	start_watch "$dev"
	echo 1 >"$PCI/$port/remove"
	echo 1 >/sys/bus/pci/rescan
	assert [ "$(calls_of_wrappers)" -gt 0 ]
	end_watch KILL 137
	wait_until 10 is_unused
	expect_eq "$(calls_of_wrappers)" 0
}

run_tests "$@"
