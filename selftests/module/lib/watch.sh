# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154,SC2034 # variables from lib.sh, and for the tests
#
# For tests of "tlpcraft watch".

CPUS=/sys/devices/system/cpu/online

need_mmiotrace()
{
	need_lab
	grep -q mmiotrace "$TRACEFS/available_tracers" || skip "this kernel has no mmiotrace"
}

# load DRIVER: without letting it take any function.
load()
{
	echo 0 >/sys/bus/pci/drivers_autoprobe
	modprobe "$1" || :
	echo 1 >/sys/bus/pci/drivers_autoprobe
	[ -d "/sys/bus/pci/drivers/$1" ] || skip "this kernel has no $1"
	defer "rmmod $1"
}

# start_watch ARGUMENT...: in the background, as $watcher, writing to watch.PID. It is seeing when
# this returns.
start_watch()
{
	sh -c 'exec tlpcraft --json watch "$@" >watch.$$ 2>errors.$$' sh "$@" &
	watcher=$!
	defer "kill -KILL $watcher 2>/dev/null"
	wait_until 60 grep -qs '"type":"watch"' "watch.$watcher"
}

# end_watch SIGNAL STATUS [PID]: leaves its output in $OUT.
end_watch()
{
	_pid=${3:-$watcher} _ended=0
	kill "-$1" "$_pid"
	wait "$_pid" || _ended=$?
	expect_eq "$_ended" "$2" "the exit status after SIG$1"
	cp "watch.$_pid" "$OUT"
}

# All that a watch may change. Any tracer expands the buffer for good, so only its size counts.
tracing_state()
{
	cat "$CPUS"
	(
		cd "$TRACEFS" || exit
		ls instances
		cat current_tracer set_event trace_clock tracing_on options/overwrite \
			events/tlpcraft/tlpcraft_watch_*/filter
		cat events/dma/*/filter 2>/dev/null
		sed 's/.*expanded: //; s/)//; s/^1408$/1410/' buffer_size_kb
		grep -h entries per_cpu/*/stats
	)
}

state_is()
{
	[ "$(tracing_state)" = "$1" ]
}
