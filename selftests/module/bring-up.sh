#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Documentation/bring-up.rst, typed in as it stands.

. "$(dirname "$0")/../lib.sh"

# Firmware and the kernel choose the addresses, and the clock the times.
blur()
{
	sed -E 's/[0-9a-f]{3}00000\b|fee0[0-9a-f]{4}\b/ADDRESS/g; s/after .*read.*/after TIME/'
}

test_the_manual_tells_the_truth()
{
	for name in nvme edu; do
		need_device "$name"
		defer "setpci -s $dev COMMAND=$(setpci -s "$dev" COMMAND)"
	done
	need_lab
	[ "$(uname -m)" = x86_64 ] || skip "the page shows an x86 machine's interrupts"
	defer "tlpcraft release $dev >/dev/null 2>&1"
	ln -s "$TOP/tools" tools
	[ -d tools/maps ] || skip "the maps are not beside the tests"
	sed -n 's/^   //p' "$TOP/Documentation/bring-up.rst" >manual
	assert test "$(grep -c '^# ' manual)" -ge 20
	while IFS= read -r line; do
		case $line in
		'# '*)	run sh -c "${line#'# '}" </dev/null
			cat "$OUT" "$ERR" | blur >printed ;;
		...)	;;
		*)	grep -qxF -e "$(echo "$line" | blur)" printed || fail "not printed: $line" ;;
		esac
		case $line in
		'# tlpcraft write -q'*) expect_status 0 ;;
		esac
	done <manual
}

run_tests "$@"
