# SPDX-License-Identifier: GPL-2.0-only
#
# From pci.ids, keep what port/pci.c looks up: every vendor and class, and the devices
# that QEMU emulates under its own IDs. All devices would double the size of the page.

function name()
{
	return substr($0, index($0, "  ") + 2)
}

/^C /			{ parent = "C" $2; print parent, name(); next }
/^[0-9a-f]/		{ parent = $1; print parent, name(); next }
!/^\t[0-9a-f]/		{ next }
parent ~ /^C/		{ print parent $1, name() }
parent ~ /^(1234|1af4|1b36)$/ { print parent ":" $1, name() }
