# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034 # the variables are for the tests
#
# The frame of a shell selftest:
#
#	. "$(dirname "$0")/../lib.sh"
#
#	test_edu_inverts_what_it_is_given()
#	{
#		need_device edu
#		check 0 tlpcraft write "$dev" bar0+4 0x12345678
#		check 0 tlpcraft read "$dev" bar0+4 --json
#		expect_json '.value == "0xedcba987"'
#	}
#
#	run_tests "$@"
#
# Each function named test_* is one case, reported in KTAP under its name. It
# runs in a subshell under "set -eu", in an empty directory of its own, and ends
# at its first failure. A function named setup, if any, runs before each case.
# Arguments to the script choose the cases whose names contain them.

SELFTESTS=$(cd "$(dirname "$0")/.." && pwd)
TOP=${SELFTESTS%/*}
PCI=/sys/bus/pci/devices
CONFIGFS=/sys/kernel/config/tlpcraft
TRACEFS=/sys/kernel/tracing

KSFT_SKIP=4
SANITIZER_STATUS=99

PATH=${TLPCRAFT_BUILD:-$TOP/build}:$PATH
export ASAN_OPTIONS="exitcode=$SANITIZER_STATUS" UBSAN_OPTIONS="exitcode=$SANITIZER_STATUS"
unset TLPCRAFT_TARGET TLPCRAFT_MAP

# Verdicts. They are kept in files, so that they count inside a pipeline too.

# fail MESSAGE...
fail()
{
	printf '%s\n' "$*" >>"$_case/failed"
	exit 1
}

# skip REASON...
skip()
{
	printf '%s\n' "$*" >"$_case/skipped"
	exit "$KSFT_SKIP"
}

# defer COMMAND...: evaluate COMMAND when the case ends, however it does; last first.
defer()
{
	_deferred="$*
$_deferred"
}

# Running commands

# run COMMAND...: keep its output in the files $OUT and $ERR. Input is passed on.
run()
{
	printf '%s\n' "$*" >"$_case/command"
	status=0
	"$@" >"$OUT" 2>"$ERR" || status=$?
	echo "$status" >"$_case/status"
	[ "$status" != "$SANITIZER_STATUS" ] || fail "a sanitizer found a fault"
}

# check STATUS COMMAND...: run COMMAND, which must exit with STATUS.
check()
{
	_wanted=$1
	shift
	run "$@"
	expect_status "$_wanted"
}

# as_user [SETPRIV-OPTION...] COMMAND...: as an ordinary user. The path avoids
# busybox's own setpriv, which cannot change the user.
as_user()
{
	/usr/bin/setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
}

# wait_until SECONDS COMMAND...: fail unless COMMAND succeeds in about that time.
wait_until()
{
	_tries=$(($1 * 10))
	shift
	until "$@"; do
		[ $((_tries -= 1)) -gt 0 ] || fail "timed out waiting for: $*"
		sleep 0.1
	done
}

# Assertions, all but the first two about the last command run

# assert COMMAND...
assert()
{
	"$@" || fail "not true: $*"
}

# expect_eq ACTUAL EXPECTED [WHAT]
expect_eq()
{
	[ "$1" = "$2" ] || fail "${3:-the value} is '$1', expected '$2'"
}

expect_status()
{
	read -r status <"$_case/status"
	expect_eq "$status" "$1" "the exit status"
}

# expect_out [LINE...]: the output is exactly these lines; with none, it is empty.
expect_out()
{
	{ [ $# = 0 ] || printf '%s\n' "$@"; } >"$_case/expected"
	cmp -s "$_case/expected" "$OUT" ||
		fail "$(echo "unexpected output:"; diff -u "$_case/expected" "$OUT")"
}

_expect_texts()
{
	_file=$1
	shift
	for _text; do
		grep -qF -e "$_text" "$_file" || fail "${_file##*/} lacks '$_text'"
	done
}

# expect_out_has TEXT..., expect_err_has TEXT...: each TEXT appears, literally.
expect_out_has()
{
	_expect_texts "$OUT" "$@"
}

expect_err_has()
{
	_expect_texts "$ERR" "$@"
}

# expect_out_lacks TEXT
expect_out_lacks()
{
	! grep -qF -e "$1" "$OUT" || fail "stdout has '$1'"
}

# expect_out_matches REGEX: some line matches the extended regular expression.
expect_out_matches()
{
	grep -qE -e "$1" "$OUT" || fail "no line of stdout matches '$1'"
}

expect_no_err()
{
	[ ! -s "$ERR" ] || fail "stderr is not empty"
}

# expect_json FILTER [JQ-OPTION...]: FILTER holds for each line that it does not
# drop with select(), and there is such a line.
# jq starts slowly, above all in a guest: join conditions with "and".
expect_json()
{
	_filter=$1
	shift
	expect_json_lines ".[] | ($_filter)" "$@"
}

# expect_json_lines FILTER [JQ-OPTION...]: FILTER holds for the array of all lines.
expect_json_lines()
{
	need_program jq
	_filter=$1
	shift
	jq -es "$@" "[$_filter] | length > 0 and all" "$OUT" >/dev/null ||
		fail "not true of the JSON: $_filter"
}

# Requirements. Each skips the case unless it is met.

need_program()
{
	command -v "$1" >/dev/null || skip "$1 is not installed"
}

# Put at $plain a command that can be measured. ASan runs neither under valgrind nor in a small
# address space, and valgrind 3.19 gives up on clang's debug information.
need_plain_command()
{
	plain=$(command -v tlpcraft)
	[ "$(head -c 2 "$plain")" != '#!' ] || skip "an emulated command cannot be measured"
	! grep -q __asan_init "$plain" || plain=${plain%/*}/../tlpcraft
	[ -x "$plain" ] || skip "needs a build without sanitizers"
	strip -o "$_case/tlpcraft" "$plain"
	plain=$_case/tlpcraft
}

# count_instructions STATUS ARGUMENT...: check tlpcraft, and leave in $count what it executed.
count_instructions()
{
	need_program valgrind
	need_plain_command
	_want=$1
	shift
	check "$_want" valgrind --tool=cachegrind --cache-sim=no \
		--cachegrind-out-file="$_case/counts" "$plain" "$@"
	# shellcheck disable=SC2034 # for the caller
	count=$(sed -n 's/^summary: //p' "$_case/counts")
}

# The directory of outside vectors and field files, $TLPCRAFT_SHARED.
need_shared()
{
	[ -d "${TLPCRAFT_SHARED:-}" ] || skip "TLPCRAFT_SHARED names no directory"
}

need_root()
{
	[ "$(id -u)" = 0 ] || skip "needs root"
}

need_module()
{
	need_root
	[ -d /sys/module/tlpcraft ] || skip "the tlpcraft module is not loaded"
}

# For whatever would harm a machine that is not thrown away afterwards.
need_lab()
{
	[ -n "${TLPCRAFT_LAB:-}" ] || skip "runs only in the guest of tools/vm/run"
}

# need_device NAME: set $dev to the address of a QEMU device and $sys to its sysfs
# directory. Outside the lab, only QEMU's two toys are known to be safe to write to.
need_device()
{
	need_module
	case $1 in
	edu)		_find_device 1234:11E8 ;;
	testdev)	_find_device 1B36:0005 ;;
	nvme)		need_lab; _find_device 1B36:0010 ;;
	sriov)		need_lab; _find_device 1B36:0010 sriov_totalvfs ;;
	e1000e)		need_lab; _find_device 8086:10D3 ;;
	ivshmem)	need_lab; _find_device 1AF4:1110 ;;
	rng)		need_lab; _find_device 1AF4:1044 ;;
	domain1)	need_lab; _find_device 1AF4:1110 . 0001 ;;
	*)		fail "need_device does not know '$1'" ;;
	esac
	[ -z "${TLPCRAFT_LAB:-}" ] || return 0
	grep -qsx QEMU /sys/class/dmi/id/sys_vendor || skip "this machine is not a QEMU guest"
	[ ! -e "$sys/driver" ] || skip "a driver is using $dev"
}

# _find_device ID [ATTRIBUTE [DOMAIN]]
_find_device()
{
	# shellcheck disable=SC2013 # sysfs paths hold no blanks
	for sys in $(grep -lsx "PCI_ID=$1" "$PCI/${3:-0000}":*/uevent); do
		sys=${sys%/uevent}
		dev=${sys##*/}
		[ ! -e "$sys/${2:-.}" ] || return 0
	done
	# A device that the lab always has was lost by an earlier test.
	[ -z "${TLPCRAFT_LAB:-}" ] || [ -n "${3:-}" ] || fail "the lab has lost its $1"
	skip "no device $1 in domain ${3:-0000}"
}

# The lab

# bind_driver DRIVER DEVICE: pci-stub, pci-pf-stub or nvme, until the case ends.
bind_driver()
{
	need_lab
	# Left to itself, nvme would take every controller, now and at each rescan.
	echo 0 >/sys/bus/pci/drivers_autoprobe
	modprobe "$1"
	echo 1 >/sys/bus/pci/drivers_autoprobe
	[ "$1" != nvme ] || defer "rmmod nvme"
	echo "$1" >"$PCI/$2/driver_override"
	defer "echo >$PCI/$2/driver_override"
	echo "$2" >"/sys/bus/pci/drivers/$1/bind"
	defer "[ ! -e $PCI/$2/driver ] || echo $2 >$PCI/$2/driver/unbind"
}

# monitor COMMAND...: give a command to the monitor of the QEMU that runs this guest.
monitor()
{
	need_lab
	qemu-monitor "$@"
}

# run_traced COMMAND...: like run, and keep QEMU's record of the device accesses
# made meanwhile in the file $ACCESSES. tools/vm/guest/qemu-trace has the format.
run_traced()
{
	need_lab
	run qemu-trace -o "$ACCESSES" "$@"
}

# expect_accesses REGION COUNT: so many accesses reached REGION, such as edu-mmio.
expect_accesses()
{
	_count=$(grep -c "^$1 " "$ACCESSES") || :
	[ "$_count" = "$2" ] ||
		fail "$(echo "$_count accesses to $1, expected $2:"; grep "^$1 " "$ACCESSES")"
}

# The frame itself

_show()
{
	[ ! -s "$_case/$1" ] || sed "s/^/# $2/;${3:-60}q" "$_case/$1"
}

_run_case()
(
	_deferred=
	trap 'set +eu; eval "$_deferred"' EXIT
	set -eu
	cd "$_case/work"
	[ "$(command -v setup)" != setup ] || setup
	"$1"
)

# _report NUMBER NAME STATUS
_report()
{
	if [ "$3" = 0 ] && [ ! -e "$_case/failed" ] && [ ! -e "$_case/skipped" ]; then
		echo "ok $1 $2"
	elif [ -e "$_case/skipped" ] && [ ! -e "$_case/failed" ]; then
		echo "ok $1 $2 # SKIP $(cat "$_case/skipped")"
	else
		[ -e "$_case/failed" ] || echo "# a command failed with status $3"
		_show failed ''
		_show log 'log: '
		_show command 'last run: '
		_show stdout 'stdout: ' 30
		_show stderr 'stderr: '
		echo "not ok $1 $2"
		return 1
	fi
}

_list_cases()
{
	sed -n 's/^\(test_[A-Za-z0-9_]*\) *().*/\1/p' "$0" | grep -F "$(printf '%s\n' "$@")"
}

# run_tests [WORD...]: the last line of a test script.
run_tests()
{
	_scratch=$(mktemp -d) || exit
	trap 'rm -rf "$_scratch"' EXIT
	trap 'exit 1' HUP INT TERM
	chmod 755 "$_scratch"
	# shellcheck disable=SC2046 # one word for each case
	set -- $(_list_cases "$@")
	printf 'KTAP version 1\n1..%d\n' $#

	_number=0 _result=0
	for _name; do
		_case=$_scratch/$((_number += 1))
		OUT=$_case/stdout ERR=$_case/stderr ACCESSES=$_case/accesses
		mkdir -p "$_case/work"
		# Not part of a condition, which would turn "set -e" off inside.
		_run_case "$_name" </dev/null >"$_case/log" 2>&1
		_report "$_number" "${_name#test_}" $? || _result=1
	done
	[ $# -gt 0 ] && return "$_result"
}
