#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# write: values, masks, fields, and the bits that a write could clear.

. "$(dirname "$0")/../lib.sh"

# on_sim [OPTION...]: run the script on standard input.
on_sim()
{
	tlpcraft -t sim "$@" run -
}

test_each_width_changes_only_its_bytes()
{
	check 0 on_sim -q <<-EOF
		write 03:00.0 bar0.q 0x1122334455667788
		write 03:00.0 bar0+1.b 0n255
		write 03:00.0 bar0+6.w 7
		read 03:00.0 bar0.q bar0+4
	EOF
	expect_out 0x000733445566ff88 0x00073344
	expect_no_err
}

test_a_masked_write_shows_its_read_and_its_write()
{
	check 0 on_sim --json <<-EOF
		write 03:00.0 bar0 0x12345678
		write 03:00.0 bar0 0xab00:0xff00
	EOF
	expect_json_lines 'map(.request.kind) == ["MWr", "MRd", "MWr"] and
			   .[2].request.data == "78ab3412"'
}

test_a_field_takes_its_meaning_or_its_bits()
{
	check 0 on_sim -q <<-EOF
		write 03:00.0 DevCtl 0x0011
		write 03:00.0 DevCtl.MaxReadReq 1024b
		write 03:00.0 DevCtl.MaxPayload 1
		read 03:00.0 DevCtl
	EOF
	expect_out 0x3031
}

# A request beyond its BARs makes the endpoint set DevSta.UnsupReq.
test_a_partial_write_leaves_status_bits_set()
{
	check 0 on_sim -q <<-EOF
		send MRd address=80080000 bytes=4
		expect status=UR
		write 03:00.0 DevSta.FatalErr 1
		write 03:00.0 DevCtl.l 0x10:0x10
		write 03:00.0 CAP_EXP+8.l 0:0x10
		write 03:00.0 CAP_EXP+a.b 0:0x80
		read 03:00.0 DevSta.UnsupReq
		write 03:00.0 DevSta.UnsupReq 1
		read 03:00.0 DevSta.UnsupReq
	EOF
	expect_out 1 0
}

test_nothing_is_written_after_a_failed_read()
{
	check 1 on_sim --json -k <<-EOF
		write 03:00.0 COMMAND.Mem 0
		write 03:00.0 bar0 1:1
	EOF
	expect_json_lines '.[-1].request.kind == "MRd" and .[-1].status == "UR"'
}

test_a_bad_value_says_what_is_wrong()
{
	while read -r place value text; do
		check 2 tlpcraft -t sim write 03:00.0 "$place" "$value"
		expect_out
		expect_err_has "$text"
	done <<-EOF
		bar0 12 0x12 for hex (18), or 0n12 for decimal
		bar0 1:10 0x10 for hex (16), or 0n10 for decimal
		bar0 ff write 0xff
		bar0 0x is not a value
		bar0 1: is not a value
		bar0 1:0 chooses no bit
		bar0.b 0x100 does not fit in the 8 bits
		bar0.b 1:0x100 does not fit in the 8 bits
		bar0.q 0x10000000000000000 does not fit in the 64 bits
		COMMAND.Mem 2 does not fit in the 1 bit
		DevCtl.MaxReadReq 512 512B
		LnkSta.Speed 8GT/s read-only
	EOF
}

test_a_script_with_a_bad_value_sends_nothing()
{
	check 2 on_sim <<-EOF
		write 03:00.0 bar0 1
		write 03:00.0 bar0 12
	EOF
	expect_out
	expect_err_has ':2:'
}

test_a_dry_run_changes_nothing()
{
	check 0 on_sim --json <<-EOF
		write -n 03:00.0 bar0 1
		write -n 03:00.0 DevCtl.MaxReadReq 128B
		read 03:00.0 bar0 DevCtl.MaxReadReq
	EOF
	expect_json_lines 'map(.value // .outcome) ==
			   ["dry-run", "dry-run", "dry-run", "0x00000000", "512B"]'
}

test_a_lone_write_on_sim_says_that_it_does_not_last()
{
	check 0 tlpcraft -t sim write 03:00.0 bar0 1
	expect_err_has 'does not last'
}

test_a_value_with_bits_outside_its_mask_is_refused()
{
	check 2 tlpcraft -t sim write 03:00.0 bar0 0xff:0x0f
	expect_out
	expect_err_has 'bits 0xf0 outside its mask' 0xf:0xf 0xff:0xff
}

# Interrupt Line is a byte, and Device Control a word at 8 in its capability.
test_a_config_offset_needs_a_width_unless_a_dword_register_lies_there()
{
	check 2 tlpcraft -t sim write --force 02:00.0 3c 0x0b
	expect_out
	expect_err_has INTERRUPT_LINE 3c.b 3c.w 3c.l
	check 2 tlpcraft -t sim write 03:00.0 CAP_EXP+8 0
	expect_err_has DevCtl CAP_EXP+8.w
	check 2 tlpcraft -t sim write 03:00.0 0xffc 0
	expect_err_has 'no register is known' 0xffc.l
	# A bridge has its bus numbers where an endpoint has BAR 2.
	check 2 tlpcraft -t sim write --force 02:00.0 18 0
	expect_err_has PRIMARY_BUS
	check 0 on_sim -q <<-EOF
		write 03:00.0 18 0
		write 03:00.0 ECAP_AER+8 0
		write 03:00.0 0x108 0
		write 03:00.0 3c.l 0x0b
		write 03:00.0 bar0+3c 0x0b
		read 03:00.0 3c
	EOF
}

test_a_missing_width_stops_a_script_before_its_first_line()
{
	check 2 on_sim <<-EOF
		write 03:00.0 bar0 1
		write 03:00.0 3c 0x0b
	EOF
	expect_out
}

test_a_place_of_letters_alone_is_a_name()
{
	for command in 'write 03:00.0 CC 0x460000' 'read 03:00.0 CC' 'dump 03:00.0 cc 4'; do
		# shellcheck disable=SC2086 # several words
		check 2 tlpcraft -t sim $command
		expect_out
		expect_err_has 'no register is called' --map
	done
	check 0 tlpcraft -t sim --json read 03:00.0 0xcc cc.l bar0+cc
	expect_json '.request.register == "0x0cc" or .offset == "0xcc"'
}

run_tests "$@"
