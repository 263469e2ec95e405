#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# What a user gets from the last commit: it is cloned, installed in a directory, and
# deleted. DKMS builds in a tree of its own, and only a guest loads the module.

. "$(dirname "$0")/../lib.sh"

PATH=$PATH:/usr/sbin:/sbin
unset MAKEFLAGS MFLAGS O

setup()
{
	root=$PWD/root
	check 0 git clone "file://$TOP" clone
}

runs_a_lesson_on_sim()
{
	check 0 env -i -C "$root/usr/share/tlpcraft/lessons" "$root/usr/bin/tlpcraft" \
		-t sim run completions.tlp
	expect_out_has CplD
	check 0 env -i -C "$root/usr/share/tlpcraft/lessons" "$root/usr/bin/tlpcraft" \
		-t sim run solutions/msi.tlp
	assert test -e "$root/usr/share/tlpcraft/lessons/exercises/msi.tlp"
}

# build_with_dkms KERNEL
build_with_dkms()
{
	kdir=$("$TOP/tools/dev/cache" "$1")/build
	release=$(sed -n 's/.*UTS_RELEASE "\(.*\)"/\1/p' "$kdir/include/generated/utsrelease.h")
	version=$("$root/usr/bin/tlpcraft" --version)
	mkdir "$root/dkms"
	run dkms build "tlpcraft/${version#* }" -k "$release" --kernelsourcedir "$kdir" \
		--sourcetree "$root/usr/src" --dkmstree "$root/dkms" --installtree "$root/lib/modules"
	find "$root/dkms" -name make.log -exec tail {} +
	expect_status 0
}

# reads_a_live_device KERNEL: with the command, and with a program that uses the library.
reads_a_live_device()
{
	flags=$(PKG_CONFIG_SYSROOT_DIR=$root pkg-config --cflags --libs \
		"$(find "$root" -name tlpcraft.pc)")
	# shellcheck disable=SC2086 # a list of flags
	check 0 cc -o "$root/usr/bin/read-register" \
		"$root/usr/share/tlpcraft/examples/read-register.c" $flags
	check 0 "$TOP/tools/vm/run" -k "$1" --installed "$root" -s - <<-'END'
		set -e
		ls /tlpcraft
		tlpcraft -q write 05:00.0 bar0+4 0x12345678
		tlpcraft -q read 05:00.0 bar0+4
		read-register host 05:00.0 VENDOR_ID
	END
	# QEMU's edu device gives back the inverse.
	expect_out 0xedcba987 0x1234
}

# runs_the_python_example PYTHON
runs_the_python_example()
{
	check 0 "$1" -m pytest -q -p no:cacheprovider test_dma.py
	expect_out_matches '^4 passed'
}

test_with_pip_from_a_git_url()
{
	cp clone/Documentation/examples/test_dma.py .
	check 0 /usr/bin/python3 -m venv --system-site-packages venv
	check 0 venv/bin/pip install --no-index --no-build-isolation \
		"git+file://$PWD/clone#subdirectory=tools/python"
	rm -rf clone
	runs_the_python_example venv/bin/python
}

test_from_a_clone()
{
	check 0 make -C clone -j"$(nproc)" install dkms-install PREFIX=/usr DESTDIR="$root" \
		PYTHON=/usr/bin/python3
	rm -rf clone
	cp "$root/usr/share/tlpcraft/examples/test_dma.py" .
	export PYTHONPATH="$root/usr/lib/python3/dist-packages"
	runs_the_python_example /usr/bin/python3
	runs_a_lesson_on_sim
	build_with_dkms 6.1
	reads_a_live_device 6.1
}

test_from_the_packages()
{
	check 0 make -C clone deb
	check 0 lintian --fail-on error,warning clone/build/deb/*.changes
	for package in clone/build/deb/*.deb; do
		dpkg-deb -x "$package" "$root"
	done
	rm -rf clone
	runs_a_lesson_on_sim
	build_with_dkms 6.12
	reads_a_live_device 6.12
}

run_tests "$@"
