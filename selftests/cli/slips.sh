#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The rarer slips in files and words, and the rarer packets: each gets its own message.

. "$(dirname "$0")/../lib.sh"

test_in_a_map()
{
	while IFS='|' read -r lines message; do
		printf '[R]\noffset = 0\n[R.Go]\nbits = 1:0\n%b\n' "$lines" >map.ini
		check 2 tlpcraft -t sim --map map.ini read mem R </dev/null
		expect_err_has map.ini:5: "$message"
	done <<-EOT
		values = idle|not VALUE:WORD
		values = 12:idle|not one digit
		values = 0:1|cannot stand for a value
		values = 0:idle, 1:IDLE|repeats
		[R.go]|already
		[-R]|is no name
		[S|lacks its ']'
		[S] offset = 4|a line of its own
		offset|is neither
		\\001|not UTF-8
		values = $(printf '%0300d' 0)|longer than
	EOT
	check 2 tlpcraft -t sim --map nvm read mem R
	expect_err_has "no map 'nvm'" nvme
}

test_in_a_name_or_a_field()
{
	run tlpcraft -t sim shell <<-EOT
		read mem VENDOR_ID.Low
		read mem COMMAND.Zzzzzzzzzz
		read mem AER.UESt
		build MWr address=0 value=ff
		build MWr address=0 data=0x01
		build MRd address=0 bytes=4 length=2
	EOT
	expect_err_has 'it has no fields' 'BusMaster' 'UESta' 'write 0xff' 'use value=0x01'
}

test_messages_of_the_pci_sig()
{
	check 0 tlpcraft decode <<-EOT
		34000000 0100007f 00000001 08000000
		30000000 0100007f 00000001 09000000
		30000000 0100007f 00000001 7f000000
	EOT
	expect_out_has 'Device Readiness Status' 'Function Readiness Status' '(PCI-SIG)'
}

test_an_atomic_answered_with_too_much()
{
	check 1 tlpcraft -q check - <<-EOT
		4c000001 0000000f 80000000 01000000
		4a000002 03000004 00000000 00000000 00000000
	EOT
	expect_out_has '2 completion-length'
}

test_an_address_filter_sees_the_operand_of_an_atomic()
{
	printf '%s\n' '# tlpcraft capture 1' '4e000002 00000000 80000000 01000000 02000000' >cas
	check 0 tlpcraft -q decode cas --address 80000003
	expect_out_has 4e000002
	run tlpcraft -q decode cas --address 80000004
	expect_out_lacks 4e000002
}

test_errors_as_frequent_are_listed_by_address()
{
	printf 'pcieport 0000:00:%s.0: AER: TLP Header: 00000001 0000000f fe600008 00000000\n' 1d 1c |
		check 0 tlpcraft --json decode --summary
	expect_json_lines 'map(.reporter) == ["0000:00:1c.0", "0000:00:1d.0"]'
}

run_tests "$@"
