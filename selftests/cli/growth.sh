#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Instructions and memory grow no faster than the job.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

# linear MAKER SIZE ARGUMENT...: ten times the input takes at most 14 times the instructions.
linear()
{
	maker=$1 size=$2 count=
	shift 2
	for n in "$size" $((10 * size)); do
		"$maker" "$n"
		small=$count
		count_instructions 0 "$@"
	done
	[ "$count" -le $((14 * small)) ] || fail "$small instructions grew to $count"
}

registers()
{
	seq "$1" | awk '{ printf "[R%d]\noffset = %x\n[R%d.F]\nbits = 0\n", $1, $1 % 256 * 4, $1 }' >map
	seq "$1" | sed 's/.*/read mem R&.F/' >script
}

test_a_map_and_a_script_that_uses_all_of_it()
{
	linear registers 500 -t sim --map map -q run script
}

values()
{
	printf '[R]\noffset = 0\n[R.F]\nbits = 31:0\n' >map
	seq "$1" | sed 's/.*/values = 0n&:word&/' >>map
}

test_a_field_with_many_values()
{
	linear values 500 -t sim --map map read mem R.F
}

# Reads that are never answered, with a tag or a requester of their own
unanswered()
{
	seq "$1" | awk '{ printf "00000001 %06x0f 80000000\n", $1 }' >trace
}

requesters()
{
	seq "$1" | awk '{ printf "00000001 %04x000f 80000000\n", $1 }' >trace
}

test_a_ladder_of_many_rows()
{
	linear unanswered 800 ladder trace --rows 10000
}

test_a_ladder_of_many_columns()
{
	linear requesters 300 ladder trace --rows 10000
	expect_out_matches '^ +3000 +0b:17\.0 -+ MRd -+> unknown  tag 0'
	linear requesters 300 ladder trace --rows 10000 -o -
}

functions()
{
	seq "$1" | awk '{
		printf "%04x:00:00.0 Device\n00: 86 80 01 10", $1
		for (i = 4; i < 64; i++)
			printf i % 16 ? " 00" : "\n%02x: 00", i
		printf "\n\n"
	}' >dump
}

test_a_list_of_many_functions()
{
	linear functions 1000 -t dump:dump -q list
}

test_all_of_many_functions()
{
	linear functions 400 -t dump:dump -q read all COMMAND
	linear functions 400 -t dump:dump -q diff dump dump
}

# 48 MiB, with the program's own needs, for 2000 lines
test_a_script_keeps_little_for_each_line()
{
	need_plain_command
	unanswered 1
	echo 'no errors' >log
	for line in 'dump mem bar0 4' 'dump mem bar0 4 -o /dev/null' 'ladder trace' \
		'decode --summary log'; do
		yes "$line" | head -n 2000 >script
		check 0 sh -c 'ulimit -v 53248; exec "$@"' sh "$plain" -t sim run script
	done
}

run_tests "$@"
