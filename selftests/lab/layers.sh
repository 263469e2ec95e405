#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# tools/dev/layers, on a small tree that breaks one rule at a time.

. "$(dirname "$0")/../lib.sh"

# add FILE LINE...
add()
{
	file=$1
	shift
	mkdir -p "${file%/*}" "obj/${file%/*}"
	printf '%s\n' "$@" >"$file"
	[ "$file" != "${file%.h}" ] || cc -c -Ikmod -Itools -o "obj/${file%.c}.o" "$file"
}

setup()
{
	need_program cc
	mkdir include
	add kmod/tlp/kind.c 'int tlp_kind;'
	add kmod/fabric/fabric.h 'int fabric_run(void);'
	add kmod/fabric/link/queue.h 'extern int fabric_queue;'
	add kmod/fabric/link/queue.c 'int fabric_queue;'
	add kmod/fabric/run.c '#include "fabric/link/queue.h"' \
		'int fabric_run(void) { return fabric_queue; }'
	add tools/lib/target/sim.c '#include "fabric/fabric.h"' \
		'int tc_sim(void) { return fabric_run(); }'
	add tools/render/text.h 'extern int render_width;'
	add tools/render/text.c 'int render_width;'
	add tools/cli/main.c 'extern int tlp_kind;' 'int main(void) { return tlp_kind; }'
}

refused()
{
	check 1 "$TOP/tools/dev/layers" obj
	expect_out "$*"
}

test_calls_that_point_down_pass()
{
	check 0 "$TOP/tools/dev/layers" obj
	expect_out
}

test_a_call_that_points_up_fails_without_any_include()
{
	add kmod/fabric/link/up.c 'int fabric_run(void);' \
		'int fabric_up(void) { return fabric_run(); }'
	refused 'kmod/fabric/link/up.c: uses fabric_run,' \
		'but kmod/fabric/link may not use kmod/fabric'
}

test_a_call_to_a_neighbour_fails()
{
	add kmod/host/side.c 'int fabric_run(void);' 'int host_side(void) { return fabric_run(); }'
	refused 'kmod/host/side.c: uses fabric_run, but kmod/host may not use kmod/fabric'
}

test_an_include_that_points_up_fails_however_it_is_spelt()
{
	for name in render/text.h ../../render/text.h; do
		add tools/lib/base/up.h "#include \"$name\""
		refused "tools/lib/base/up.h: includes $name," \
			'but tools/lib/base may not use tools/render'
	done
}

test_the_fabric_shows_one_header()
{
	add tools/cli/peek.h '#include "fabric/link/queue.h"'
	refused 'tools/cli/peek.h: includes fabric/link/queue.h,' \
		'but only fabric.h is seen outside the fabric'
}

test_a_symbol_has_the_prefix_of_its_layer()
{
	add tools/lib/base/error.c 'int error_count;'
	refused 'tools/lib/base/error.c: defines error_count, which lacks the prefix tc_'
}

test_a_printer_picks_no_stream()
{
	add tools/render/say.c '#include <stdio.h>' 'FILE *render_to(void) { return stdout; }'
	refused 'tools/render/say.c: uses stdout, which is for tools/cli alone'
}

test_a_file_belongs_to_a_layer()
{
	add tools/lib/loose.h ''
	refused 'tools/lib/loose.h: is in no layer'
}

test_a_crowded_folder_fails()
{
	for n in $(seq 40); do
		add "tools/cli/part$n.h" ''
	done
	refused 'tools/cli: has more than 36 source files'
}

test_a_tree_that_is_not_built_does_not_pass()
{
	check 1 "$TOP/tools/dev/layers" elsewhere
	expect_err_has 'nothing is compiled in elsewhere'
}

run_tests "$@"
