#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The README and the quick start, typed in as they stand.

. "$(dirname "$0")/../lib.sh"

# The machine chooses the addresses: just under 4 GiB on x86, from 256 MiB up on arm64.
blur()
{
	sed -E 's/(f[0-9a-f]|10)[0-9a-f](0000[0-9a-f])\b/BAR\2/g'
}

setup()
{
	need_lab
	need_device nvme
}

# Each command in the file "shown" prints the lines that stand under it.
replay()
{
	assert grep -q '^[$#] tlpcraft' shown
	grep '^[$#] ' shown | while read -r prompt command; do
		echo "$prompt $command"
		sh -c "$command" </dev/null 2>&1 | grep .
	done | blur >actual
	blur <shown | diff -u - actual || fail "the page shows other output"
}

# Only the live examples: cli/decode-manual.sh has the others, and .ci/run the targets of make.
test_readme()
{
	awk '/^# tlpcraft / { within = 1 } /^```/ { within = 0 } within' "$TOP/README.md" >shown
	replay
}

test_quick_start()
{
	sed -n 's/^    //p' "$TOP/Documentation/quickstart.rst" >shown
	replay
}

run_tests "$@"
