#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# The kernel's own ynl client drives the module, knowing only our YAML spec. The
# usual guest has no Python, so this boots one that has.

. "$(dirname "$0")/../lib.sh"

PYTHON=/usr/bin/python3
SPEC=$TOP/Documentation/netlink/specs/tlpcraft.yaml

setup()
{
	$PYTHON -c 'import yaml, jsonschema' || skip "python3-yaml or python3-jsonschema is missing"
	source=$("$TOP/tools/dev/cache" source)
	ynl=$source/tools/net/ynl
	export PYTHONDONTWRITEBYTECODE=1
}

test_the_spec_obeys_the_kernels_schema()
{
	check 0 env "PYTHONPATH=$ynl" $PYTHON -c \
		'import sys, lib; print(*lib.SpecFamily(*sys.argv[1:]).ops)' \
		"$SPEC" "$source/Documentation/netlink/genetlink-legacy.yaml"
	expect_out "list-targets list-functions build submit get set claim release get-claim \
take-irq read-buffer write-buffer open-claim watch"
}

# Copies to ./python those modules of its library that the client loads.
gather_python()
{
	mkdir python
	PYTHONPATH=$ynl $PYTHON -c 'import mmap, sys, lib
for module in list(sys.modules.values()):
	print(getattr(module, "__file__", ""), getattr(module, "__cached__", ""), sep="\n")' |
		grep '^/usr/lib/' | xargs realpath -esq | cpio -pdmL --quiet python
}

test_ynl_uses_every_command()
{
	gather_python
	set --
	for path in python/usr/lib/*; do
		set -- "$@" -f "$path:${path#python}"
	done
	check 0 "$TOP/tools/vm/run" --iommu "$@" -f "$PYTHON:$PYTHON" -f "$ynl/lib:/ynl/lib" \
		"tlpcraft fabric create demo >/dev/null &&
		 PYTHONPATH=/ynl python3 selftests/lab/ynl/drive.py \
			Documentation/netlink/specs/tlpcraft.yaml &&
		 tlpcraft fabric remove demo >/dev/null"
	expect_out 'targets: host demo' 'edu: 05:00.0, 256 bytes of config space' \
		'built: 050000010000050f05000000' 'completion: 4a00000105000004000005003412e811' \
		'result: completed access tag' 'access: config 4 0x11e81234' \
		'cause: predicted 0xfffffffffffff000' 'setting: seed=7' \
		'claim: 0x200000 8192 msi confined' 'buffer: 00c0ffee' 'interrupt: 0 1' \
		'mapped: c0ffee' 'released: True' 'watch: 1 1' \
		'error: tc=8: too large for this field'
}

run_tests "$@"
