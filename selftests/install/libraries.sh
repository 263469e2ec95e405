#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Debian 11 has the oldest libraries that we support, and Debian 13 the newest. Their
# libpci 3.7 and 3.13 have one soname but different private fields, so a command that
# was built with either must run with both.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/../cli/probe/lib.sh"

MULTIARCH=$(cc -print-multiarch)

root_of()
{
	"$TOP/tools/dev/cache" "libraries-$1"
}

# build_with RELEASE LIBPCI-VERSION
build_with()
{
	root=$(root_of "$1")
	export PKG_CONFIG_SYSROOT_DIR="$root"
	export PKG_CONFIG_LIBDIR="$root/usr/lib/$MULTIARCH/pkgconfig:$root/usr/share/pkgconfig"
	expect_eq "$(pkg-config --modversion libpci)" "$2"
	check 0 env MAKEFLAGS= make -C "$TOP" -j"$(nproc)" O="$PWD/build" WERROR=-Werror CFLAGS=-O0 \
		CC="cc --sysroot=$root -B$root/usr/lib/$MULTIARCH -B$root/lib/$MULTIARCH" tools
}

# run_with RELEASE LIBPCI-RELEASE
run_with()
{
	root=$(root_of "$1") libpci=$2/libpci.so.3
	mkdir -p "$2"
	cp "$(root_of "$2")/usr/lib/$MULTIARCH/libpci.so" "$libpci"
	# shellcheck disable=SC2119 # its arguments are optional
	{ port; card 0=10d38086; } >dump
	set -- env LD_DEBUG=libs "$root/lib/$MULTIARCH"/ld-linux*.so.? \
		--library-path "$2:$root/lib/$MULTIARCH:$root/usr/lib/$MULTIARCH" build/tlpcraft
	check 0 "$@" -t dump:dump list
	expect_err_has "calling init: $libpci"
	expect_out_has 'Intel Corporation 82574L'
	check 0 "$@" -t dump:dump probe
	check 0 "$@" check "$SELFTESTS/cli/stored/capture.pcap"
}

test_built_for_debian_11()
{
	build_with bullseye 3.7.0
	run_with bullseye bullseye
	run_with trixie trixie
}

test_built_for_debian_13()
{
	build_with trixie 3.13.0
	run_with trixie trixie
	run_with trixie bullseye
}

test_programs_of_the_first_release_run()
{
	git -C "$TOP" archive 6a0a921 >old.tar || skip "the history is not here"
	tar -xf old.tar
	check 0 env MAKEFLAGS= make -j"$(nproc)" O=build CFLAGS=-O0 install PREFIX="$PWD/old"
	for example in read-register test-bench; do
		check 0 cc -o $example Documentation/examples/$example.c -Iold/include -Lold/lib \
			-ltlpcraft
	done
	rm -r old build
	LD_LIBRARY_PATH=$(dirname "$(command -v tlpcraft)")
	export LD_LIBRARY_PATH
	check 0 ./read-register sim 03:00.0 DevCtl.MaxReadReq
	expect_out 0x2
	check 2 ./read-register sim 03:00.0 DevCtrl
	expect_err_has DevCtl
	check 0 ./test-bench
	expect_out '38400 reads agree'
}

run_tests "$@"
