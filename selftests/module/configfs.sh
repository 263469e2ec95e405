#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Requests made with mkdir, echo and cat alone.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"

setup()
{
	need_module
	request=$CONFIGFS/requests/selftest$$
	mkdir "$request"
	defer "rmdir $request"
	cd "$request"
}

# fields NAME=VALUE...
fields()
{
	for word; do
		echo "${word#*=}" >"fields/${word%%=*}"
	done
}

# shows FILE [LINE...]
shows()
{
	check 0 cat "$1"
	shift
	expect_out "$@"
}

# rejects FILE TEXT STRERROR WORDS: the write fails so, and "error" has the words.
rejects()
{
	# shellcheck disable=SC2016 # for the inner shell
	check 1 sh -c 'echo "$2" >"$1"' sh "$1" "$2"
	expect_err_has "$3"
	check 0 cat error
	expect_out_has "$4"
}

test_an_ordinary_user_cannot_read_a_payload()
{
	fields data=0badc0de
	check 1 as_user cat fields/data
	expect_out
}

test_a_config_read_is_built_run_and_shown()
{
	need_lab
	need_device nvme
	fields kind=CfgRd1 target=03:00.0 register=0 bytes=2 tag=5
	shows wire '05000001 00000503 03000000'
	shows result/outcome
	echo 1 >submit
	shows result/completions '4a000001 03000004 00000500 361b0000'
	check 0 sh -c 'cd result && cat outcome status origin data value not_sent accesses reason'
	expect_out completed SC access 361b 0x1b36 tag 'config read 0x0 2 0x1b36'
}

test_a_write_is_made_once_and_reading_files_makes_no_access()
{
	need_device edu
	base=$(bar 0)
	fields kind=MWr "address=$(bar 0 4)" value=0x12345678
	run_traced sh -c 'echo 1 >submit; cat wire fields/* result/*'
	expect_status 0
	expect_trace edu-mmio 'write 0x4 4 0x12345678'
	shows result/outcome posted

	fields kind=MRd value=
	echo 1 >submit
	shows result/value 0xedcba987
}

test_raw_hex_takes_the_place_of_the_fields()
{
	need_device edu
	fields kind=MWr tag=1
	printf '00000001 0000000F %08X\r\n' "$(bar 0)" >wire
	shows fields/tag
	echo 1 >submit
	shows result/value 0x010000ed
}

test_a_long_read_shows_every_completion()
{
	need_device ivshmem
	fields kind=MRd "address=$(bar 2)" bytes=1K
	echo 1 >width
	echo 1 >submit
	expect_eq "$(wc -l <result/completions)" 8 "the number of completions"
	expect_eq "$(wc -c <result/data)" 2049 "the length of the data"
	check 0 cat result/accesses
	expect_out_has "and $((1025 - $(wc -l <"$OUT"))) more"
}

test_a_predicted_ur_is_a_result_in_words()
{
	fields kind=MRd address=0xfffffffffffff000
	echo 1 >submit
	check 0 sh -c 'cd result && cat status origin reason message value'
	expect_out UR predicted no-bar 'no BAR claims memory address 0xfffffffffffff000'
}

test_a_refusal_fails_the_write_until_a_flag_lifts_it()
{
	need_device edu
	bind_driver pci-stub "$dev"
	fields kind=MRd "address=$(bar 0)"
	rejects submit 1 'not permitted' result/message
	shows result/reason driver-bound
	echo 1 >shared
	echo 1 >dry_run
	echo 1 >submit
	shows result/accesses "memory read $(bar 0) 4"
	echo 0 >dry_run
	echo 1 >submit
	shows result/value 0x010000ed
}

test_bad_input_names_the_culprit_and_changes_nothing()
{
	rejects submit 1 'No data' fields/kind
	fields kind=MRd address=0x1000 tc=3
	rejects fields/tc 8 'out of range' 'tc: too large'
	rejects fields/address 0x10q 'Invalid argument' 'address: expected a hex'
	rejects fields/kind MRead 'Invalid argument' MRead
	rejects wire '00000001 0000000f' 'Invalid argument' wire:
	rejects wire xyz 'Invalid argument' wire:
	rejects width 3 'Invalid argument' '1, 2, 4 or 8'
	rejects force yes 'Invalid argument' '0 or 1'
	rejects backend sim:file 'Invalid argument' backend:
	rejects domain 100000000 'Invalid argument' domain:
	rejects submit 0 'Invalid argument' 'expected 1'
	shows wire '00300001 0000000f 00001000'
	check 0 cat backend width force domain
	expect_out host 4 0

	echo missing >backend
	rejects submit 1 'No such device' missing
	check 1 sh -c "echo 2 >$CONFIGFS/host/read_only"
}

test_a_tlp_that_breaks_a_rule_is_built_only_on_request_and_never_sent()
{
	fields kind=MRd address=0xffc bytes=8
	rejects submit 1 'Invalid argument' 'breaks the rule'
	echo 1 >malformed
	shows wire '00000002 000000ff 00000ffc'
	echo 1 >submit
	check 0 cat result/outcome result/reason
	expect_out dropped malformed
}

test_what_does_not_fit_a_file_is_too_large()
{
	fields kind=MRd address=0 bytes=4K
	rejects submit 1 'too large' netlink
	fields kind=MWr bytes= "data=$(printf %04000d 0)"
	check 1 cat wire
	expect_err_has 'too large'
	printf %05000d 0 >"/tmp/long$$"
	defer "rm /tmp/long$$"
	check 1 dd "if=/tmp/long$$" of=wire bs=8k
	expect_err_has 'too large'
}

test_every_field_of_the_command_has_a_file()
{
	for name in length tc ro ns ido th td ep at ph tag bcm byte_count routing address register \
		    first_be last_be lower_address code st pasid vendor requester completer target \
		    status name data ecrc bytes value; do
		assert test -w "fields/$name"
	done
	fields kind=Msg name=ERR_COR requester=01:00.0
	shows wire '30000000 01000030 00000000 00000000'
}

test_a_fabric_answers_too()
{
	check 0 tlpcraft fabric create "selftest$$"
	defer "tlpcraft fabric remove selftest$$"
	echo "selftest$$" >backend
	fields kind=MWr address=0x80000010 value=0xcafef00d
	echo 1 >submit
	fields kind=MRd value=
	echo 1 >submit
	check 0 cat result/value result/origin
	expect_out 0xcafef00d model

	tlpcraft -t "selftest$$" write 03:00.0 COMMAND.Mem 0
	echo 1 >submit
	echo host >backend
	check 0 cat result/fix
	expect_out_has "tlpcraft -t selftest$$ write 03:00.0 COMMAND.Mem 1"
}

test_a_fabrics_memory_is_charged_to_its_maker()
{
	need_lab
	group=/sys/fs/cgroup/selftest$$ top=$CONFIGFS/fabrics/charged$$
	echo +memory >/sys/fs/cgroup/cgroup.subtree_control
	mkdir -p "$group" "$top/port/card"
	defer "echo 0 >$top/live; rmdir $top/port/card $top/port $top $group"
	echo root-port >"$top/port/model"
	echo memory >"$top/port/card/model"
	echo mem32 16M >"$top/port/card/bar0"
	sh -c "echo \$\$ >$group/cgroup.procs; echo 1 >$top/live"
	assert test "$(cat "$group/memory.current")" -ge $((16 << 20))
}

# The packets are packed by hand.
test_a_kind_clears_the_fields_that_it_does_not_have()
{
	fields kind=MWr address=0x1000 value=0x11 bytes=1 tag=5 kind=MRd
	shows wire '00000001 00000501 00001000'
	fields kind=CfgRd0 target=03:00.0 register=8
	shows wire '04000001 00000501 03000008'
	fields kind=Cpl status=UR
	shows wire '0a000000 00002004 00000500'
	fields kind=Msg name=Assert_INTA
	shows wire '34000000 00000520 00000000 00000000'
}

run_tests "$@"
