#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# --explain

. "$(dirname "$0")/../lib.sh"

# explains HEX REGEX...
explains()
{
	check 0 tlpcraft decode --explain "$1"
	shift
	for pattern; do
		expect_out_matches "$pattern"
	done
}

# The bits of the diagram, as hex again.
drawn_words()
{
	sed -n 's/^\(DW.\|Pfx\|OHC\)|//p' "$OUT" | tr -d ' |' | awk '{
		for (i = 1; i <= 32; i += 4) {
			digit = 0
			for (j = 0; j < 4; j++)
				digit = 2 * digit + substr($0, i + j, 1)
			printf "%x", digit
		}
	}'
}

test_every_kind_is_drawn_bit_for_bit_in_100_columns()
{
	for byte in 00 20 01 21 40 60 02 42 04 44 05 45 30 31 32 33 34 35 36 72 0a 4a 0b 4b \
		    4c 6c 4d 6d 4e 6e 5b 7b; do
		for rest in 000001 ffffff; do
			header=91c123459012000080abcdef$byte${rest}a5c3967e12345678
			[ $((0x$byte & 0x20)) = 0 ] || header=${header}9abcdef1
			check 0 tlpcraft decode --explain "$header"
			expect_eq "$(drawn_words)" "$header"
			expect_eq "$(sed 1d "$OUT" | grep -c '.\{101\}')" 0 "long lines of $header"
		done
	done
}

test_a_read()
{
	explains "00002040 010007fe 00010060" '^Class +Non-posted' '1 NPH .* none for data' \
		'^Routed +By address' 'From 0x10061 to 0x1015f' '\| \.\. ## ## ## \|' \
		'CplD to 01:00.0 with tag 7, Byte Count 255, Lower Address 0x61' 'may split'
}

test_a_write()
{
	explains "40000005 0100003f 00001000 01020304 05060708 090a0b0c 0d0e0f10 11121314" \
		'^Class +Posted' '1 PH .* 2 PD' '\| 11 12 \.\. \.\. \|' '^Answer +No completion'
}

test_a_completion_in_the_middle_of_a_read()
{
	explains "4a000008 03000100 01000760" '32 bytes here, and 224 in later completions' '1 CplH .* 2 CplD' \
		'Tag 7 stays in use'
}

test_a_steering_tag_takes_the_place_of_other_fields()
{
	explains "00010001 0100075a 00001002" 'Steering Tag +0x5a' 'the target will use the data'
	expect_out_lacks "First DW BE"
}

test_a_prefix_has_its_own_fields()
{
	explains "91800005 00000001 0100000f 00001000" 'Privileged Mode Requested +1 +supervisor' \
		'PASID +0x5'
}

test_the_digest()
{
	explains "05008001 0000010f 01000010 e898b560" '^ECRC +e898b560, which is right'
	explains "05008001 0000010f 01000010 e898b561" 'these bytes give e898b560' '^Breaks +ecrc'
}

test_a_malformed_packet()
{
	explains "40000001 000000ff 00000000" '^Breaks +last-be'
	explains "TLP Header: 1f000001 0000000f 00000000 00000000" '^Breaks +fmt-type'
}

test_flit_mode()
{
	check 0 tlpcraft decode --flit --explain 04010001 00000000 0e080000 0100800f
	expect_eq "$(drawn_words)" 04010001000000000e0800000100800f
	expect_out_has OHC-A "Not decoded" 0e:01.0
}

test_other_commands_explain_too()
{
	check 0 tlpcraft build MRd address=1000 bytes=4 --explain
	expect_eq "$(drawn_words)" 000000010000000f00001000
	echo "00:03.0 edu" >dump
	printf '%s0: 34 12 e8 11 00 00 00 00 00 00 00 00 00 00 00 00\n' 0 1 2 3 >>dump
	check 0 tlpcraft -t dump:dump read 00:03.0 0.l --explain
	expect_out_has "Non-posted." "Completion."
}

test_colour_only_on_a_terminal_and_not_under_no_color()
{
	need_program script
	command="tlpcraft decode --explain 00000001 0000000f 00001000"
	escape=$(printf '\033')
	check 0 env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
	expect_out_has "${escape}["
	check 0 env NO_COLOR=1 TERM=xterm script -qec "$command" /dev/null
	expect_out_lacks "$escape"
	check 0 sh -c "$command"
	expect_out_lacks "$escape"
}

run_tests "$@"
