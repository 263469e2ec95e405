#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The Python package from the build tree: on sim, and with Debian's Python in a guest.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/python-guest"

setup()
{
	need_program "$PYTHON"
	"$PYTHON" -c 'import pytest' 2>/dev/null || skip "python3-pytest is not installed"
	build=$(cd "$TOP" && realpath -m "${O:-build}")
	mkdir -p "$build"
	check 0 env MAKEFLAGS= flock "$build/.lock" make -s -C "$TOP" O="${O:-build}" shared tools
	export PYTHONPATH="$build/python" PYTHONDONTWRITEBYTECODE=1
}

test_on_sim()
{
	check 0 "$PYTHON" -m pytest -q -W error -p no:cacheprovider \
		"$TOP/selftests/python/test_binding.py" "$TOP/Documentation/examples/test_dma.py"
	expect_out_matches '^[0-9]+ passed in'
}

test_on_edu_in_a_guest()
{
	gather_python guest
	cp -RL "$build/python/." "guest$PYTHON_PACKAGES"
	chmod +x "guest$PYTHON_PACKAGES"/tlpcraft/lib/*
	check 0 "$TOP/tools/vm/run" --iommu -f guest/usr:/usr -f "$TOP/tools/maps:$GUEST_MAPS" \
		"$GUEST_PYTEST Documentation/examples/test_edu.py selftests/python/test_host.py"
	expect_out_matches '^7 passed in'
}

run_tests "$@"
