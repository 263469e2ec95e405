# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
#
# What the tests of probe share, in and out of the guest.

# agree_with_lspci TARGET [LSPCI-OPTION...]: every value that lspci prints is the one in
# probe's facts, and probe has no BAR, window, mapping or error that lspci lacks.
# Adds the keys that were compared to the file "compared".
agree_with_lspci()
{
	need_program lspci
	need_program jq
	run tlpcraft -t "$1" probe --json
	shift
	lspci -vvn "$@" 2>/dev/null | awk -f "$SELFTESTS/cli/probe/lspci.awk" | sort -u >theirs
	jq -r 'select(.type == "facts") | .device as $device | (
		(to_entries[] | select(.value | scalars) , select(.value == false) |
			"\(.key) \(.value)"),
		(.bars[] | select(.address) |
			"bar\(.bar) \(.address):\(.space)\(if .prefetchable then ":prefetchable" else "" end)"),
		(.windows[]? | "window \(.space):\(.base)-\(.limit)"),
		(.tc_to_vc // [] | to_entries[] | select(.value) | "tc\(.key) \(.value)"),
		(("detected", "uncorrectable", "correctable", "acs", "acs_capable", "l1_substates",
		  "l1_substates_capable", "reporting", "root_reporting", "lane_errors") as $key |
			"\($key) \(.[$key][]?)"),
		(.header // empty | "header \(.log)")
	) | "\($device) \(.)"' "$OUT" | sort -u >ours
	assert test -s theirs
	! grep -vxFf ours theirs >wrong || fail "$(echo "only lspci $* says:"; cat wrong)"
	lists='detected|(un)?correctable|(acs|l1_substates)(_capable)?|(root_)?reporting|lane_errors'
	! grep -E "^[^ ]+ (bar[0-5]|window|tc[0-7]|header|$lists) " ours |
		grep -vxFf theirs >wrong || fail "$(echo "lspci $* does not say:"; cat wrong)"
	cut -d ' ' -f 2 theirs >>compared
}

# expect_finding SEVERITY RULE DEVICE: in the last run's JSON. Sets $fix to its command.
# This does without jq, which takes a second to start in a guest.
expect_finding()
{
	fix=$(sed -n "/\"rule\":\"$2\",\"severity\":\"$1\",\"device\":\"$3\"/ \
		s/.*\"fix\":\"\([^\"]*\)\".*/\1/p" "$OUT")
	[ -n "$fix" ] || fail "no finding '$*' among: $(grep '"finding"' "$OUT")"
}

# expect_no_finding RULE: in the last run's JSON, which must have come to its end.
expect_no_finding()
{
	expect_out_has '"summary"'
	! grep "\"rule\":\"$1\"" "$OUT" || fail "the finding $1 is there"
}

# space ADDRESS [OFFSET=VALUE...]: print a function as "lspci -xxxx" would. Both are hex;
# VALUE is a little-endian register of as many bytes as it has pairs of digits.
space()
{
	echo "$*" | awk '
	function number(digits,	n, i)
	{
		for (i = 1; i <= length(digits); i++)
			n = 16 * n + index("123456789abcdef", substr(digits, i, 1))
		return n
	}

	{
		print $1, "Made up"
		for (i = 2; i <= NF; i++) {
			split($i, pair, "=")
			at = number(pair[1])
			for (digit = length(pair[2]) - 1; digit > 0; digit -= 2)
				byte[at++] = substr(pair[2], digit, 2)
		}
		for (at = 0; at < 4096; at++) {
			if (at % 16 == 0)
				printf "%02x:", at
			printf " %s%s", at in byte ? byte[at] : "00", at % 16 == 15 ? "\n" : ""
		}
		print ""
	}'
}

# port [OFFSET=VALUE...]: a healthy root port 00:01.0, 8 GT/s x4, with PM at 0x80, AER at
# 0x100 and DPC at 0x180.
port()
{
	space 00:01.0 0=00011234 4=00100007 8=06040001 e=01 18=010100 1c=00f0 20=80008000 \
		24=0000fff0 34=40 40=01428010 44=00000021 48=2020 4c=00100043 52=2043 5a=0040 \
		70=0003 80=00030001 100=18020001 180=0001001d "$@"
}

# card [OFFSET=VALUE...]: a healthy endpoint 01:00.0 below it, with PM and AER likewise.
card()
{
	space 01:00.0 0=00021234 4=00100006 8=05800002 10=80000004 34=40 40=00028010 \
		44=00000021 48=2020 4c=00000043 52=0043 80=00030001 100=00020001 "$@"
}

# shows SEVERITY RULE DEVICE FIX PORT-BYTES CARD-BYTES: the changes to a healthy pair bring that
# finding alone, with that command. The SEVERITY "routine" is a note that -q leaves out.
shows()
{
	# shellcheck disable=SC2086 # lists of words
	{ port $5; card $6; } >pair
	wanted=0 severity=$1
	[ "$1" != error ] || wanted=1
	check "$wanted" tlpcraft -t dump:pair probe -q
	if [ "$1" = routine ]; then
		expect_out
		severity=note
	else
		expect_out "$1 $2 $3"
	fi
	run tlpcraft -t dump:pair probe 01:00.0 --json
	expect_finding "$severity" "$2" "$3"
	expect_eq "$fix" "$4" "the command"
}

# lacks RULE PORT-BYTES CARD-BYTES: those changes bring no alarm, and not even a note of RULE.
lacks()
{
	# shellcheck disable=SC2086 # lists of words
	{ port $2; card $3; } >pair
	check 0 tlpcraft -t dump:pair probe --notes -q
	expect_out_lacks " $1 " warning
}
