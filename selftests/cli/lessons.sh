#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The lessons and the pages on fabrics print what they say that they print.
. "$(dirname "$0")/../lib.sh"

DOCS=$TOP/Documentation

# same_when_run PAGE...
same_when_run()
{
	for page; do
		"$SELFTESTS/cli/replay-page" '$' "$page" >fresh
		diff -u "$page" fresh || fail "${page##*/} has changed; see 'make refresh-pages'"
	done
}

test_the_lessons_print_what_their_pages_show()
{
	same_when_run "$DOCS"/lessons/*.rst
}

test_so_do_the_manual_pages()
{
	same_when_run "$DOCS"/fabric*.rst "$DOCS/troubleshooting.rst" "$DOCS/jobs.rst"
}

# Refreshing a page would write a failure into it, and a pipe would hide the exit status.
test_every_expect_of_every_lesson_holds()
{
	for script in "$DOCS"/lessons/*.tlp; do
		target=sim
		[ ! -e "${script%.tlp}.ini" ] || target=sim:${script%.tlp}.ini
		check 0 tlpcraft -t "$target" run "$script" \
			-D data_ro=0 -D flag_ro=0 -D entry=none -D mps=256B
		assert grep -q "cat ${script##*/}" "$DOCS"/lessons/*.rst
	done
}

test_a_page_with_wrong_output_is_noticed()
{
	sed 's/78563412/12345678/' "$DOCS/lessons/header.rst" >wrong.rst
	"$SELFTESTS/cli/replay-page" '$' wrong.rst >fresh
	! cmp -s wrong.rst fresh || fail "the output was copied, not made"
}

run_tests "$@"
