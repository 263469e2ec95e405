#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Recording our own requests to a real device.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_a_host_capture_is_synthesised_and_legal()
{
	need_device edu
	printf '%s\n' "write $dev bar0+4 0x12345678" "read $dev bar0+4" "read -n $dev bar0" \
		'send Msg name=PM_PME' >script
	for file in host.pcap host.txt; do
		check 3 tlpcraft -w "$file" run script
		check 0 tlpcraft decode --json "$file"
		expect_json_lines 'map(.kind) == ["MWr", "MRd", "CplD"] and .[2].data == "87a9cbed" and
			all(.origin == "synthesised") and .[0].to == .[2].from and
			.[1].time_ns < .[2].time_ns'
		check 0 tlpcraft check --whole "$file"
	done
}

# The mode is that of resourceN in sysfs.
test_what_a_real_bar_held_is_private()
{
	need_device edu
	umask 022
	echo old >old.bin
	check 0 tlpcraft -w new.pcap dump "$dev" bar0 4 -o new.bin
	check 0 tlpcraft dump "$dev" bar0 4 -o old.bin
	for file in new.pcap new.bin old.bin; do
		expect_eq "$(stat -c %a $file)" "$(stat -c %a "$sys/resource0")" "the mode of $file"
	done
}

test_closed_output_does_not_reach_the_socket()
{
	need_device edu
	{ yes "read $dev bar0" | head -n 600; echo "write $dev bar0+4 0x600d"; } >script
	check 3 sh -c 'tlpcraft run script >&-'
	expect_err_has 'standard output: Bad file descriptor'
	check 0 tlpcraft -q read "$dev" bar0+4
	expect_out 0xffff9ff2
}

run_tests "$@"
