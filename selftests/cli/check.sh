#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Each rule of "check", on a trace that breaks it and nothing else.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

# A read of 4 bytes at 0x80000008 with tag 1, and its answer
READ='00000001 0000010f 80000008'
ANSWER='4a000001 03000004 00000108 78563412'
# A read of 256 bytes at 0x10060. A header alone stands for a TLP with its payload.
LONG='00000040 000002ff 00010060'

# trace LINE...
trace()
{
	printf '%s\n' "$@" >trace.txt
}

# reports 'INDEX RULE' [OPTION...]: that is the one finding, and an error.
reports()
{
	finding=$1
	shift
	check 1 tlpcraft check -q trace.txt "$@"
	expect_out "$finding"
}

finds_nothing()
{
	check 0 tlpcraft check -q trace.txt "$@"
	expect_out
}

test_legal_splits_of_one_read()
{
	trace "$LONG" '4a000008 03000100 00000260' '4a000020 030000e0 00000200' \
		'4a000018 03000060 00000200'
	finds_nothing --mps 128 --rcb 128 --whole
	trace "$LONG" '4a000040 03000100 00000260'
	finds_nothing --mps 256 --rcb 128 --whole
	# The second part fails, with the counts that it would have had.
	trace "$LONG" '4a000008 03000100 00000260' '0a000000 030080e0 00000200'
	finds_nothing --whole
}

test_odd_but_legal_answers()
{
	# Zero length; holes in the enables; a steering tag in their place; BCM; IDO; a lock
	trace '00000001 00000000 80000044' '4a000001 03000001 00000044 00000000' \
		'00000002 00000042 80000008' '4a000002 03000006 00000009' \
		'00010001 00000066 80000008' '4a000001 03000004 00000008' \
		'00000020 000000ff 80000000' '4a000010 03001040 00000000' \
		'4a000010 03000040 00000040' \
		"$READ" '4a040001 03000004 00000108' \
		'01000001 0000010f 80000008' '4b000001 03000004 00000108'
	finds_nothing --whole
}

test_tag_reuse()
{
	trace "$READ" '00000001 0000010f 80000010' "$ANSWER" '4a000001 03000004 00000110 00000000'
	reports '2 tag-reuse' --whole
	# Another requester, and a posted request, may use the same tag.
	trace "$READ" '00000001 0100010f 80000010' '40000001 0000010f 80000000 00000000'
	finds_nothing
}

test_unexpected_completion()
{
	trace "$READ" "$ANSWER" "$ANSWER"
	reports '3 unexpected-completion'
	trace "$READ" "$ANSWER" '4a000001 03000004 00000908 00000000'
	reports '3 unexpected-completion'
	trace "$READ #: time=0" "$ANSWER #: time=900" '0a000000 03000004 00000900 #: time=60000000'
	reports '3 unexpected-completion'
	trace "$ANSWER #: first"
	reports '1 unexpected-completion'
}

test_missing_completion()
{
	trace "$READ #: time=0" '40000001 0000000f 80000000 00000000 #: time=50000001'
	reports '1 missing-completion'
	finds_nothing --timeout 1s
	trace "$READ" '#: timeout from=00:00.0 tag=1' "$READ" "$ANSWER"
	reports '1 missing-completion'
	trace "$READ #: time=0" "$READ #: time=20000000" "$ANSWER #: time=20000900"
	reports '1 missing-completion'
	trace "$LONG" '4a000008 03000100 00000260'
	check 1 tlpcraft check trace.txt --whole
	expect_out_has 'missing-completion: its last 224 bytes'
}

test_a_trace_may_start_and_end_mid_transaction()
{
	trace '4a000018 03000060 00000200' "$READ" "$ANSWER" "$LONG"
	check 0 tlpcraft check trace.txt --json
	expect_json '.type == "summary" and .early == 1 and .unfinished == 1 and .transactions == 1'
	check 1 tlpcraft check trace.txt -q --whole
	expect_out '1 unexpected-completion' '4 missing-completion'
}

test_what_cannot_be_proved_is_a_warning()
{
	trace "$LONG" '4a000001 03000004 00000908 00000000' "$READ" "$ANSWER"
	check 0 tlpcraft check trace.txt --json
	expect_json_lines '[.[] | select(.severity == "warning") | .rule] ==
		["unexpected-completion", "missing-completion"]'
}

test_a_gap_gives_no_finding()
{
	trace "$READ #: first time=0" '#: gap' "$READ #: time=9" "$ANSWER #: time=10" \
		'0a000000 03000004 00000900 #: time=11'
	finds_nothing
	trace "$READ #: first time=0" '#: gap time=60000000'
	finds_nothing
}

test_byte_count()
{
	# The classic mistake: what remains after this completion
	trace "$LONG" '4a000008 030000e0 00000260' '4a000038 030000e0 00000200'
	reports '2 byte-count' --whole
	trace '04000001 00000101 03000000' '4a000001 03000001 00000100 00000000'
	reports '2 byte-count'
	trace '4e000004 00000100 80000000' '4a000002 03000010 00000100'
	reports '2 byte-count'
}

test_lower_address()
{
	trace "$LONG" '4a000008 03000100 00000260' '4a000038 030000e0 00000260'
	reports '3 lower-address' --whole
	trace '04000001 0000010f 03000010' '4a000001 03000004 00000110 00000000'
	reports '2 lower-address'
}

test_split_off_the_rcb()
{
	trace "$LONG" '4a000010 03000100 00000260' '4a000030 030000c0 00000220'
	reports '2 rcb' --whole
	trace "$LONG" '4a000018 03000100 00000260' '4a000028 030000a0 00000240'
	finds_nothing --rcb 64
	reports '2 rcb' --rcb 128
}

test_fields_copied_from_the_request()
{
	trace '00300001 0000010f 80000008' "$ANSWER"
	reports '2 tc-echo'
	trace '00002001 0000010f 80000008' "$ANSWER"
	reports '2 attribute-echo'
}

test_kind_status_and_length_of_a_completion()
{
	trace "$READ" '0a000000 03000004 00000108'
	reports '2 completion-kind'
	trace "$READ" '4b000001 03000004 00000108 00000000'
	reports '2 completion-kind'
	trace '44000001 0000010f 03000004 00000000' '4a000001 03000004 00000100 00000000'
	reports '2 completion-kind'
	trace "$READ" '0a000000 03004004 00000108'
	reports '2 completion-status'
	trace "$READ" '4a000002 03000004 00000108 00000000 00000000'
	reports '2 completion-length'
}

test_limits_of_the_link()
{
	trace "$LONG" '4a000040 03000100 00000260'
	reports '2 mps' --mps 128
	reports '1 mrrs' --mrrs 128
	trace '40200001 0000000f 80000000 00000000'
	finds_nothing --tcs 05
	reports '1 tc-unmapped' --tcs 03
	trace "91000001 $READ"
	reports '1 prefix-unsupported' --no-prefixes
	trace '34000000 00080020 00000000 00000000 #: to=01:00.0'
	reports '1 message-direction'
}

test_ecrc_and_poison()
{
	trace '40008001 0100000f 00001000 78563412 433412ba'
	finds_nothing
	trace '40008001 0100000f 00001000 78563413 433412ba'
	reports '1 ecrc'
	trace '4000c001 0100000f 00001000 78563412 433412ba'
	reports '1 poison'
}

test_formation_rules()
{
	while read -r rule hex; do
		trace "$hex"
		reports "1 $rule"
	done <<-EOF
	fmt-type 1f000001 0000000f 80000000
	size 40000002 000000ff 80000000 00000000
	atomic-length 4c000003 00000000 80000000
	atomic-alignment 4c000002 00000000 80000004
	message-tc 30100000 03000030 00000000 00000000
	prefix-order 91000001 8e000000 $READ
	prefix-count 9e000000 9e000000 9e000000 9e000000 9e000000 $READ
	prefix-type 85000000 $READ
	pasid-twice 91000001 91000002 $READ
	crosses-4k 00000002 000000ff 80000ffc
	first-be 00000002 000000f0 80000000
	last-be 00000001 000000ff 80000000
	be-holes 00000003 000000f5 80000000
	single-dw 04000002 000000ff 03000000
	plain-attributes 04100001 0000000f 03000000
	message-code 34000000 030000ee 00000000 00000000
	message-length 70000001 03000030 00000000 00000000 00000000
	intx-function 34000000 03010020 00000000 00000000
	vendor-form 30000000 0300007f 00000001 08000000
	address-form 20000001 0000000f 00000000 80000000
	poison-without-data 00004001 0000000f 80000000
	lock-tc 01100001 0000000f 80000000
	status 0a000000 03006004 00000000
	failure-with-data 4a000001 03002004 00000000 00000000
	excess-data 4a000002 03000004 00000000 00000000 00000000
	reserved 04000001 0000000f 0300f000
	EOF
	trace '35000000 03000030 00000000 00000000'
	check 1 tlpcraft check -q trace.txt
	expect_out_has '1 gather'
}

test_a_malformed_request_needs_no_completion()
{
	trace '00000002 000001ff 80000ffc' "$READ" "$ANSWER"
	reports '1 crosses-4k' --whole
}

test_a_finding_shows_the_tlps_involved()
{
	trace '# a comment is no TLP' "$READ" '' '4a000001 03000004 00000100 00000000'
	check 1 tlpcraft check trace.txt --json
	expect_json 'select(.type == "finding") | .rule == "lower-address" and .index == 2 and
		.severity == "error" and .fix != "" and (.message | contains("gives 0x08")) and
		[.tlps[] | .index, .kind] == [1, "MRd", 2, "CplD"]'
	check 1 tlpcraft check trace.txt
	expect_out_has "$READ" '4a000001 03000004 00000100' '1 error, 0 warnings'
}

test_filters_choose_findings_but_do_not_break_pairing()
{
	trace "$READ" '4a000001 03000004 00000100 00000000'
	reports '2 lower-address' --kind CplD --whole
	reports '2 lower-address' --address 8000000b
	finds_nothing --kind MRd --whole
	finds_nothing --address 8000000c+4K
}

test_bad_options()
{
	trace "$READ"
	for option in --mps=100 --mps=8192 --mrrs=0 --rcb=32 --tcs=2 --timeout=5 --kind=MRead \
		--tag=1024 --tag=9-3 --address=g --address=10+0 --requester=3 '--tag=1,'; do
		check 2 tlpcraft check trace.txt "$option"
		expect_out
	done
}

test_a_lost_part_is_no_split_off_the_rcb()
{
	# The first 32 bytes are missing; the next 128 end on a boundary.
	trace "$LONG" '4a000020 030000e0 00000200'
	check 1 tlpcraft check -q trace.txt
	expect_out '2 byte-count' '2 lower-address'
}

run_tests "$@"
