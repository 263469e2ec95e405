#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# "make install", and the library and the man page as they are once installed.

. "$(dirname "$0")/../lib.sh"

: "${O:=build}"

# The plain build, which tools/vm/run may be bringing up to date at the same time.
top_make()
{
	(cd "$TOP" && mkdir -p "$O" && MAKEFLAGS='' flock "$O/.lock" make -s O="$O" "$@")
}

setup()
{
	prefix=$PWD/prefix
	check 0 top_make install PREFIX="$prefix"
	export PKG_CONFIG_PATH="$prefix/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib"
	PATH=$prefix/bin:$PATH
	examples=$prefix/share/tlpcraft/examples
}

# compile PROGRAM SOURCE
compile()
{
	# shellcheck disable=SC2046 # a list of flags
	check 0 cc -std=c11 -Wall -Wextra -Werror -o "$1" "$2" $(pkg-config --cflags --libs tlpcraft)
}

test_uninstall_removes_what_install_made_and_no_more()
{
	stage="$PWD/a stage"
	check 0 top_make install dkms-install DESTDIR="$stage" PREFIX=/opt/t
	assert test -x "$stage/opt/t/bin/tlpcraft"
	assert test -s "$stage/opt/t/share/bash-completion/completions/tlpcraft"
	assert grep -qx libdir=/opt/t/lib "$stage/opt/t/lib/pkgconfig/tlpcraft.pc"
	touch "$stage/opt/t/share/tlpcraft/maps/mine.ini"
	check 0 top_make uninstall dkms-uninstall DESTDIR="$stage" PREFIX=/opt/t
	check 0 find "$stage" ! -type d
	expect_out "$stage/opt/t/share/tlpcraft/maps/mine.ini"
}

test_the_library_exports_what_its_headers_declare()
{
	sed -n 's/^[a-z].*[ *]\(tlpcraft_[a-z_]*\)(.*/\1/p' "$prefix"/include/tlpcraft/*.h |
		sort >declared
	assert grep -qx tlpcraft_open declared
	nm -D --defined-only --format=just-symbols "$prefix/lib/libtlpcraft.so" | sort >exported
	check 0 diff declared exported
	sed -n 's/^ \(.*\)@.*/\1/p' "$TOP/tools/packaging/debian/libtlpcraft1.symbols" | sort >released
	check 0 diff released exported
	check 0 readelf -d "$prefix/lib/libtlpcraft.so"
	expect_out_has 'soname: [libtlpcraft.so.1]'
}

test_each_header_stands_alone()
{
	for header in "$prefix"/include/*/*.h; do
		check 0 cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -I"$prefix/include" -x c "$header"
	done
}

test_every_part_has_the_same_version()
{
	version=$(pkg-config --modversion tlpcraft)
	check 0 tlpcraft --version
	expect_out "tlpcraft $version"
	assert grep -qF "\"tlpcraft $version\"" "$prefix/share/man/man1/tlpcraft.1"
}

test_the_example_reads_a_register()
{
	compile read-register "$examples/read-register.c"
	# A Max_Read_Request_Size of 512 is encoded as 010b.
	check 0 ./read-register sim 03:00.0 DevCtl.MaxReadReq
	expect_out 0x2
	check 0 ./read-register sim 03:00.0 BASE_ADDRESS_0
	expect_out 0x80000000
	check 2 ./read-register sim 03:00.0 DevCtrl
	expect_err_has DevCtl
}

test_the_bench_passes_a_good_design_and_catches_a_bad_one()
{
	compile good "$examples/test-bench.c"
	check 0 ./good
	expect_out '38400 reads agree'

	sed 's/design->address % 128 }/design->address % 64 }/' "$examples/test-bench.c" >bad.c
	compile bad bad.c
	check 1 ./bad
	expect_out_has 'lower_address is 0, expected 64' 'MRd address=80000040 bytes=1:'
}

test_the_build_tree_serves_as_it_is()
{
	PKG_CONFIG_PATH=$(cd "$TOP" && realpath "$O")
	unset LD_LIBRARY_PATH
	compile read-register "$TOP/Documentation/examples/read-register.c"
	check 0 ./read-register sim 03:00.0 BASE_ADDRESS_0
	expect_out 0x80000000
}

test_the_python_package_finds_its_library_and_maps()
{
	need_program python3
	unset LD_LIBRARY_PATH
	check 0 env PYTHONPATH="$(dirname "$(find "$prefix" -name '*.dist-info')")" python3 -B -c \
		'import tlpcraft; print(tlpcraft.open("sim").device("dma", map="dma").read("Length"))'
	expect_out 0
}

test_the_man_page_has_every_command_and_option()
{
	need_program groff
	check 0 groff -man -ww -Tascii -P-cbou -rLL=200n "$prefix/share/man/man1/tlpcraft.1"
	expect_no_err
	tlpcraft complete 'tlpcraft ' >commands
	assert grep -qx read commands
	while read -r command; do
		expect_out_matches "^   $command( |\$)"
		tlpcraft "$command" --help
	done <commands >help
	tlpcraft --help >>help
	# shellcheck disable=SC2046 # one word for each option
	expect_out_has $(grep -o -e '--[a-z-]*' help | sort -u)
}

run_tests "$@"
