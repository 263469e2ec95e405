#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Names and values of fields, against lspci and setpci on the same dumps.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/patterns/lib.sh"

# agree_with_text DUMP <TEXT: adds the number of values compared to $compared.
agree_with_text()
{
	: >unchecked
	sed -Ef "$SELFTESTS/cli/fields.sed" | awk -f "$SELFTESTS/cli/fields.awk" >script
	[ ! -s unchecked ] || fail "$1 has numbers that nothing checks: $(head -n 20 unchecked)"
	tlpcraft -t "dump:$1" -q -k run script >/dev/null 2>wrong || fail "$1: $(
		sed -n 's/^tlpcraft: script:\([0-9]*\):.*/\1/p' wrong | head -n 20 |
		while read -r line; do sed -n "$((line - 1)),${line}p" script; done; head wrong)"
	compared=$((compared + $(grep -c '^expect' script)))
}

agree_with_lspci()
{
	lspci -F "$1" -vvvnD >text 2>/dev/null
	agree_with_text "$1" <text
}

setup()
{
	need_program lspci
	compared=0
}

test_a_card_agrees_with_lspci()
{
	agree_with_lspci "$SELFTESTS/cli/card.dump"
	assert test "$compared" -gt 100
}

# No two bits of a DW agree in all five patterns.
test_patterns_tell_every_bit_apart()
{
	for dw in $PATTERNS; do
		patterned "$dw" >functions
		agree_with_lspci functions
		for name in DpcSta IOVCtl CXLCap FBSta L1SubCtl1 McastOverlayBAR LinkControl1; do
			assert grep -q $name script
		done
	done
}

# In the words of lspci 3.14 and 3.15, which few machines have yet
test_newer_text_agrees_with_its_hex()
{
	grep '^[0-9a-f]' "$SELFTESTS/cli/pcie6.dump" >hex
	grep -v '^[0-9a-f]*: ' "$SELFTESTS/cli/pcie6.dump" >text
	agree_with_text hex <text
	assert test "$compared" -gt 130
}

test_real_machines_agree_with_lspci()
{
	need_shared
	for dump in "$TLPCRAFT_SHARED"/field/config-dumps/*; do
		agree_with_lspci "$dump"
	done
	assert test "$compared" -gt 5000
}

test_every_name_of_setpci_is_a_place()
{
	setpci --dumpregs | awk 'NR > 1 { print "read 03:00.0", $NF }' >script
	assert test "$(wc -l <script)" -gt 100
	run tlpcraft -t "dump:$SELFTESTS/cli/card.dump" -k --json run script
	expect_json_lines "length == $(wc -l <script)"
	expect_json '.status == "SC" or .reason == "not-in-source" or
		     .reason == "no-such-register" or .reason == "no-such-capability"'
}

test_header_registers_are_where_setpci_has_them()
{
	setpci --dumpregs | awk '$2 ~ /^[BWL]$/ { print $1 "." $2, $3 }' >names
	# Where no function is known, no header type rules a name out.
	for column in 1 2; do
		# shellcheck disable=SC2046 # one word for each place
		run tlpcraft -t "dump:$SELFTESTS/cli/card.dump" -k --json read 07:00.0 \
			$(cut -d' ' -f$column names)
		jq -r .request.wire "$OUT" >"requests$column"
	done
	expect_eq "$(grep -c '^0[45]' requests2)" "$(wc -l <names)" "the number of requests"
	assert cmp requests1 requests2
}

run_tests "$@"
