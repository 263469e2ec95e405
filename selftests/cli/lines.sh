#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Every kind of text file is read alike, however a mailer, a browser or a terminal has left it.

. "$(dirname "$0")/../lib.sh"

STORED=$SELFTESTS/cli/stored

# each_reader FUNCTION: calls it with a file, and a command that reads "input".
each_reader()
{
	echo 'read 03:00.0 VENDOR_ID  # who' >script
	$1 "$STORED/errors.log" decode --json input
	$1 "$STORED/capture.txt" check --json input
	$1 "$STORED/config.dump" -t dump:input list
	$1 "$STORED/topology.ini" -t sim:input list
	$1 "$STORED/map.ini" -t sim --map ./input read 03:00.0 bar0+0
	$1 script -t sim run input
}

same_as_plain()
{
	plain=$1
	shift
	cp "$plain" input
	run tlpcraft "$@"
	wanted=$status
	assert test -s "$OUT"
	cp "$OUT" wanted
	for change in 's/ /\xc2\xa0/g' 's/^/> /' 's/^/> > /' 's/.*/\x1b[1;32m&\x1b[0m/' 's/$/\r/' \
		      '1s/^/\xef\xbb\xbf/' 's/ /\xe2\x80\x8b /'; do
		sed "$change" "$plain" >input
		check "$wanted" tlpcraft "$@"
		cmp -s wanted "$OUT" || fail "$* differs after $change"
	done
}

refuses_utf16()
{
	plain=$1
	shift
	for encoding in UTF-16 UTF-16LE UTF-16BE; do
		iconv -t $encoding "$plain" >input
		check 2 tlpcraft "$@"
		cat "$ERR" >>"$OUT"
		expect_out_has input 'this is UTF-16, not UTF-8' 'iconv -f UTF-16'
	done
}

test_what_cannot_be_seen_changes_nothing()
{
	each_reader same_as_plain
}

# A file is read in blocks of 32 KiB. Each byte of these lines comes first in a block once.
test_a_line_may_cross_blocks()
{
	for end in '\n' '\r\n' '\r'; do
		for size in $(seq 32753 32767); do
			printf '#%*s\necho a%becho b\n%32768s' $((size - 1)) '' "$end" '' |
				head -c 65535
			echo
		done
	done >input
	check 0 tlpcraft run input
	yes "$(printf 'a\nb')" | head -n 90 | assert cmp "$OUT" -
}

test_an_ini_value_may_be_quoted()
{
	sed 's/= \([^ #]*\)$/= "\1"/' "$STORED/map.ini" >quoted.ini
	assert grep -q '"rw"' quoted.ini
	check 0 tlpcraft -t sim --map quoted.ini read 03:00.0 Control
	expect_out_has 'at 0x80000010'
}

test_utf16_gets_one_message()
{
	need_program iconv
	each_reader refuses_utf16
}

run_tests "$@"
