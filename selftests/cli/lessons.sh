#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The lessons and the pages on fabrics print what they say that they print.
. "$(dirname "$0")/../lib.sh"

DOCS=$TOP/Documentation
LESSONS=$DOCS/lessons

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
	same_when_run "$LESSONS"/*.rst
}

test_so_do_the_manual_pages()
{
	same_when_run "$DOCS"/fabric*.rst "$DOCS/troubleshooting.rst" "$DOCS/jobs.rst"
}

# Refreshing a page would write a failure into it, and a pipe would hide the exit status.
test_every_expect_of_every_lesson_holds()
{
	for script in "$LESSONS"/*.tlp; do
		target=sim
		[ ! -e "${script%.tlp}.ini" ] || target=sim:${script%.tlp}.ini
		check 0 tlpcraft -t "$target" run "$script" \
			-D data_ro=0 -D flag_ro=0 -D entry=none -D mps=256B
		assert grep -q "cat ${script##*/}" "$LESSONS"/*.rst
	done
}

# run_exercise NAME SCRIPT
run_exercise()
{
	target=sim
	[ ! -e "$LESSONS/exercises/$1.ini" ] || target=sim:$LESSONS/exercises/$1.ini
	tlpcraft -t "$target" run "$2"
}

lesson_names()
{
	sed -n '/toctree/,/glossary/s/^   \([a-z-]*\)$/\1/p' "$LESSONS/index.rst" | grep -vx glossary
}

test_every_lesson_has_a_picture_and_an_exercise()
{
	expect_eq "$(lesson_names | wc -l)" "$(find "$LESSONS/solutions" -name '*.tlp' | wc -l)"
	for name in $(lesson_names); do
		assert grep -qx "\.\. image:: $name.svg" "$LESSONS/$name.rst"
		assert grep -qx "\.\. literalinclude:: exercises/$name.tlp" "$LESSONS/$name.rst"
	done
}

test_the_ladders_are_current()
{
	mkdir fresh
	check 0 "$SELFTESTS/cli/draw-lessons" fresh
	for picture in fresh/*.svg; do
		cmp "$picture" "$LESSONS/${picture#fresh/}" || fail "see 'make refresh-pages'"
	done
}

test_every_solution_passes_and_no_exercise_as_it_is()
{
	for name in $(lesson_names); do
		check 0 run_exercise "$name" "$LESSONS/solutions/$name.tlp"
		check 2 run_exercise "$name" "$LESSONS/exercises/$name.tlp"
		expect_err_has 'has a gap'
		assert test ! -s "$OUT"
	done
}

# The solution, with one of its answers wrong, for each line that has a gap
test_every_wrong_answer_fails()
{
	for name in $(lesson_names); do
		check 0 awk -v prefix="$name" -f "$SELFTESTS/cli/wrong-answers.awk" \
			"$LESSONS/exercises/$name.tlp" "$LESSONS/solutions/$name.tlp"
		for script in "$name".*.tlp; do
			assert test -e "$script"
			! run_exercise "$name" "$script" >output 2>&1 || fail "$script has passed"
		done
	done
}

# The web page runs them too, and has no shell.
test_the_examples_need_no_other_program()
{
	grep -h '^ *\$ ' "$LESSONS"/*.rst >examples
	check 1 grep -Ev '^ *\$ (tlpcraft|cat) [^|<>;&$]*$' examples
}

test_the_drivers_excerpts_are_from_its_recording()
{
	check 1 grep -vxFf "$LESSONS/driver.txt" "$LESSONS"/driver-*.txt
}

test_a_page_with_wrong_output_is_noticed()
{
	sed 's/78563412/12345678/' "$LESSONS/header.rst" >wrong.rst
	"$SELFTESTS/cli/replay-page" '$' wrong.rst >fresh
	! cmp -s wrong.rst fresh || fail "the output was copied, not made"
}

run_tests "$@"
