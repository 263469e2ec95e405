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
		DevCtl.MaxReadReq 500 512B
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

test_the_form_of_setpci()
{
	check 0 on_sim -q <<-EOF
		write 03:00.0 bar0=12345678 bar0+4.w=10,0x20,ff:0f 3c.b=10
		read 03:00.0 bar0 bar0+4 bar0+8 3c.b
		write 03:00.0 bar0.b=1,2,3 DevCtl=5000:7000 DevCtl.RlxdOrd=0
		read 03:00.0 bar0 DevCtl.MaxReadReq DevCtl.RlxdOrd
		write 03:00.0 UEMsk=1000,2000
		read 03:00.0 UEMsk UESvrt
	EOF
	expect_out 0x12345678 0x00200010 0x0000000f 0x10 0x12030201 4096B 0 0x00001000 0x00002000
	for words in 'bar0=1 bar0' 'bar0 1 bar0+4 2' bar0= 'bar0=1,' bar0=g 3c=1 bar0.b=100 \
		COMMAND.Mem=1,1 DevCtl.MaxReadReq=12 ffc.l=0,0 'bar0=1 DpcCtl=0' 'bar0=1 bar5=1'; do
		# shellcheck disable=SC2086 # several words
		check 2 tlpcraft -t sim write 03:00.0 $words
		expect_out
	done
}

test_values_that_are_plain()
{
	while read -r place value meaning; do
		printf '%s\n' "write 03:00.0 $place $value" "read 03:00.0 $place" |
			check 0 on_sim -q
		expect_out "$meaning"
	done <<-EOF
		DevCtl.MaxReadReq 4K 4096B
		DevCtl.MaxReadReq 4096 4096B
		DevCtl.MaxReadReq 1KiB 1024B
		DevCtl.MaxReadReq 5 4096B
		DevCtl 0000 0x0000
		bar0 0007 0x00000007
	EOF
	for speed in Gen2:2 gen1:1 5.0GT/s:2 2.5:1 3:3 32:5; do
		check 0 tlpcraft -t sim -n --force --json write 03:00.0 \
			LnkCtl2.TargetSpeed "${speed%:*}"
		expect_json_lines ".[-1].request.data[:2] == \"0${speed#*:}\""
	done
	for value in 500 K 4096K 0x1000 Gen3 0010; do
		check 2 tlpcraft -t sim write 03:00.0 DevCtl.MaxReadReq $value
	done
}

test_verify()
{
	check 0 tlpcraft -t sim --json write 03:00.0 bar0=1234 DevCtl.MaxReadReq=1K --verify
	expect_json_lines 'map(.request.kind[:5]) == ["MWr", "MRd", "CfgRd", "CfgWr", "CfgRd"]'
	check 1 tlpcraft -t sim write 03:00.0 VENDOR_ID=5a5a --verify
	expect_err_has 'not 0x5a5a'
	check 0 on_sim <<-EOF
		send MRd address=80080000 bytes=4
		expect status=UR
		write 03:00.0 DevSta.UnsupReq 1 --verify
	EOF
}

# A function may not be read for 100 ms after an FLR. In a bridge, that bit is another one.
test_verify_is_refused_for_a_reset()
{
	for words in DevCtl.FLReset=1 CAP_EXP+9.b=80; do
		check 2 tlpcraft -t sim --force write 03:00.0 3c.b=5 $words --verify
		expect_out
		expect_err_has 'tlpcraft -t sim reset 03:00.0'
	done
	check 0 tlpcraft -t sim write 03:00.0 DevCtl.FLReset=0 --verify
}

test_verify_does_not_compare_a_bit_that_need_not_read_back()
{
	printf '%s\n' '[R]' 'offset = 0' '[R.Go]' 'bits = 0' 'access = wo' '[R.Seen]' 'bits = 1' \
		'access = w1c' >ram.ini
	check 0 tlpcraft -t sim --map ram.ini write 03:00.0 bar0=5 --verify
	check 1 tlpcraft -t sim --map ram.ini write 03:00.0 bar0=7 --verify
	expect_err_has 'reads back as 0x00000007, not 0x00000005'
}

test_what_the_function_cannot_do_needs_force()
{
	printf '%s\n' '[port]' 'model = root-port' 'speed = 5GT/s' '[port/card]' 'model = memory' \
		'mps = 128' >small.ini
	for words in DevCtl.MaxPayload=256B DevCtl=20:e0 CAP_EXP+8.b=20; do
		check 3 tlpcraft -t sim:small.ini write card $words
		expect_out
		expect_err_has DevCap.MaxPayload=128B --force
		check 0 tlpcraft -t sim:small.ini --force write card $words
	done
	check 3 tlpcraft -t sim:small.ini write port LnkCtl2.TargetSpeed Gen3
	expect_err_has LnkCap.Speed=5GT/s
	check 3 tlpcraft -t sim:small.ini write port ACSCtl=1d
	expect_err_has ACSCap.ReqRedir=0
	check 0 tlpcraft -t sim:small.ini write port ACSCtl=11 --verify
}

test_zero_clears_nothing()
{
	for words in 'DevSta.UnsupReq 0:DevSta.UnsupReq 0x1' 'DevSta=0:DevSta 0x4f' \
		'ECAP_AER+4.l=0:ECAP_AER+4.l 0xffffffff'; do
		# shellcheck disable=SC2086 # several words
		check 0 tlpcraft -t sim write 03:00.0 ${words%:*}
		expect_err_has "write 03:00.0 ${words#*:}"
	done
	echo 'write 03:00.0 DevCtl.l=0 DevSta=1' | check 0 on_sim
	expect_no_err
}

test_the_brief_format()
{
	check 0 on_sim -b <<-EOF
		write 03:00.0 DevCtl=0011 DevCtl.MaxReadReq=4K
		read 03:00.0 DevCtl.MaxReadReq CAP_EXP+8.b DevSta
	EOF
	expect_out 'DevCtl set to 0x0011' 'DevCtl.MaxReadReq set to 4096B (was 128B)' \
		'DevCtl.MaxReadReq 4096B' 'CAP_EXP+8.b 0x11' 'DevSta 0x0000' \
		'  CorrErr- NonFatalErr- FatalErr- UnsupReq- AuxPwr- TransPend- EmergencyPowerReduction-'
}

run_tests "$@"
