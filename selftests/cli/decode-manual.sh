#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The README and the manual's pages on packets say what the command does.

. "$(dirname "$0")/../lib.sh"

# Each "$ command" in the file "printed" prints the lines that stand under it.
compare()
{
	assert test -s printed
	sed -n 's/^\$ //p' printed | while read -r command; do
		printf '$ %s\n' "$command"
		sh -c "$command" </dev/null 2>&1 | sed '/^$/d'
	done >actual
	diff -u printed actual || fail "the page shows other output"
}

replay()
{
	awk '/^    \$ / { within = 1 } /^[^ ]/ { within = 0 }
	     within && NF { print substr($0, 5) }' "$TOP/Documentation/$1.rst" >printed
	compare
}

# lists_all FILE PATTERN FORMAT: wire-format.rst has each name that PATTERN finds in FILE.
lists_all()
{
	sed -n "s/$2.*/\\1/p" "$TOP/kmod/tlp/$1" >names
	assert test -s names
	while read -r name; do
		grep -q "$3$name" "$TOP/Documentation/wire-format.rst" || fail "it lacks $name"
	done <names
}

test_readme()
{
	ln -s "$TOP/Documentation" .
	awk '/^\$ / { within = 1 } /^```/ { within = 0 } within' "$TOP/README.md" >printed
	compare
	line=$(sed -n 's|^build/tlpcraft |tlpcraft |p' "$TOP/README.md" | grep .)
	check 0 sh -c "$line"
}

test_decode()
{
	replay decode
}

test_wire_format()
{
	replay wire-format
}

test_misconceptions()
{
	replay misconceptions
}

test_every_rule_field_and_message_is_listed()
{
	lists_all rules.c '.*\[TLP_RULE_.*] = { "\([^"]*\)"' '^``'
	lists_all field.c '.*\[TLP_F_[A-Z_]*] = [^"]*"\([^"]*\)"' '^``'
	lists_all message.c '^.{ "\([A-Za-z_01]*\)"' '^[0-9a-f]*  *'
}

run_tests "$@"
