#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Ordering and flow control, seen through explore, credits and a stall's explanation.
. "$(dirname "$0")/../lib.sh"

LESSONS=$TOP/Documentation/lessons

explore()
{
	check "$1" tlpcraft --json explore --schedules 60 race.tlp
}

# abc FIELD...: write, read with these fields, write.
abc()
{
	cat >race.tlp <<-EOF
		send MWr address=80000000 value=1 &
		send MRd address=80000000 bytes=1 $* &
		send MWr address=80000000 value=2 &
		wait
	EOF
}

# produce DATA-ATTRIBUTES FLAG-ATTRIBUTES: the DMA endpoint writes a 1 and then a flag to host
# memory, while its peer reads the flag and then the data.
produce()
{
	cat >race.tlp <<-EOF
		set root tc_map=01010101
		write dma DevCtl.RlxdOrd 1
		write dma bar2 1
		write dma bar0+10 0x10000000
		write dma bar0+1c 4
		write dma bar0+20 $1
		write dma bar0+24 $2
		write dma bar0+28 0x10000040
		write dma bar0+30 1
		write dma bar0+8 5
		write dma bar0+c 1 &
		send MRd address=10000040 bytes=1 --from mem
		send MRd address=10000000 bytes=1 --from mem
	EOF
	check 0 tlpcraft --json explore --schedules 150 race.tlp
}

FRESH='any(.values[-2:] == ["0x01", "0x01"])'
STALE='any(.values[-2:] == ["0x01", "0x00"])'

test_a_write_may_pass_a_read_but_a_read_no_write()
{
	for fields in requester=00:00.1 'requester=00:00.1 ro=1' ido=1; do
		abc "$fields"
		explore 0
		expect_json_lines 'map([.order, .values]) | sort ==
			[[[1, 2, 3], ["0x01"]], [[1, 3, 2], ["0x02"]]]'
	done
	expect_json_lines '(map(.count) | add) == 60 and all(.schedules == 60)'
}

test_with_ido_a_read_may_pass_the_write_of_another_requester()
{
	abc requester=00:00.1 ido=1
	explore 0
	expect_json_lines 'map(.order) | sort == [[1, 2, 3], [1, 3, 2], [2, 1, 3]]'
}

test_a_request_that_is_answered_ur_has_its_place_in_the_order()
{
	abc requester=00:00.1 at=1
	explore 1
	expect_json_lines 'map([.order, .values]) | sort ==
		[[[1, 2, 3], ["UR"]], [[1, 3, 2], ["UR"]]]'
}

test_a_seed_replays_its_outcome()
{
	abc requester=00:00.1 ido=1
	explore 0
	jq -r '"\(.seed) \(.values[0])"' "$OUT" >outcomes
	while read -r seed value; do
		check 0 tlpcraft -t sim -q run --seed "$seed" race.tlp
		expect_out "$value"
	done <outcomes
}

test_a_new_flag_implies_new_data_even_with_ro_on_the_data()
{
	for data in 0 0x10; do
		produce "$data" 0
		expect_json_lines "$FRESH and ($STALE | not)"
	done
}

test_ro_on_the_flag_or_another_tc_lets_stale_data_through()
{
	produce 0 0x10
	expect_json_lines "$FRESH and $STALE"
	produce 1 0
	expect_json_lines "$FRESH and $STALE"
}

test_explore_lists_a_failed_expect_and_claims_nothing_impossible()
{
	printf '%s\n' 'send MWr address=80000000 value=1 &' \
		'send MWr address=80000000 value=2 ro=1 &' wait 'read mem bar0' \
		'expect value=2' >race.tlp
	explore 1
	expect_json_lines 'map([.order, .reason]) | sort ==
		[[[1, 2, 3], null], [[2, 1, 3], "expect"]]'
	check 1 tlpcraft explore --schedules 50 race.tlp
	expect_out_has '50 interleavings' 'Others may be possible' 'race.tlp:5: expected value=2'
	expect_no_err
}

test_explore_refuses_what_it_cannot_do()
{
	echo 'read nobody bar0' >race.tlp
	check 2 tlpcraft explore race.tlp
	expect_err_has race.tlp:1 nobody
	check 2 tlpcraft -t host explore race.tlp
	check 2 tlpcraft explore --schedules 0 race.tlp
	check 2 tlpcraft explore missing.tlp
}

test_writes_and_completions_pass_reads_that_have_no_credit()
{
	check 0 tlpcraft -t sim --json run - <<-EOF
		set mem nph=1 stall=non-posted
		read mem bar0 &
		read mem bar0 &
		write mem bar0 5 --trace
		send MRd address=10000000 bytes=4 --from mem --trace
		credits down0 mem
		set mem stall=none
		wait
		expect value=5
	EOF
	expect_json_lines '[.[].hops[]? | select(.event == "passed") | .detail] |
		unique == ["A3", "D3"]'
	expect_json 'select(.type == "credits" and .name == "down0") |
		.pools.NPH.available == 0 and .queues.tx.non_posted == 1'
	expect_json 'select(.type == "credits" and .name == "mem") | .queues.rx.non_posted == 1'
}

test_a_deadlock_is_found_and_its_circle_shown()
{
	set -- -t "sim:$LESSONS/deadlock.ini" "$LESSONS/deadlock.tlp"
	check 0 tlpcraft explore "$@" -D entry=none --schedules 2
	check 1 tlpcraft run "$@" -D entry=D3
	expect_out_has 'Nothing can move' D3 stalled
	expect_err_has deadlock 01:00.0
	check 1 tlpcraft --json run "$@" -D entry=D3
	expect_json_lines 'map(select(.outcome == "stalled")) | first.hops |
		length > 4 and all(.event == "waits") and last.detail == "cycle"'
}

test_more_requests_than_the_fabric_holds_can_be_sent_in_the_background()
{
	for request in 'MWr address=80000000 value=1' 'MRd address=10000000 bytes=4096'; do
		echo 'write root DevCtl.MaxReadReq 4096B' >many.tlp
		yes "send $request &" | head -n 2100 >>many.tlp
		check 0 tlpcraft -t sim -q run many.tlp
	done
	[ "$(wc -l <"$OUT")" -eq 2100 ] || fail 'not every read gave its data'
}

test_credit_counters_wrap_and_lose_nothing()
{
	{
		echo 'credits port0'
		yes 'send MWr address=80000000 data=0102030405060708090a0b0c0d0e0f1011121314 -q' |
			head -n 2100
		echo 'credits port0'
	} >many.tlp
	check 0 tlpcraft -t sim --json run many.tlp
	# Each costs one header and two data credits, counted modulo 2^8 and 2^12.
	expect_json_lines 'map(select(.type == "credits") | .pools) |
		last.PH.consumed == (first.PH.consumed + 2100) % 256 and
		last.PD.consumed == (first.PD.consumed + 4200) % 4096 and
		last.PH.available == last.PH.size and last.PD.available == last.PD.size'
}

test_the_replay_hint_keeps_the_options()
{
	cp "$TOP/tools/maps/edu.ini" .
	echo 'read mem bar0' >one.tlp
	check 0 tlpcraft explore one.tlp --schedules 1 --map edu.ini --from dma -k --malformed \
		--width 4 -D a=b
	expect_out_has '--map edu.ini --from dma -k --malformed --width 4 -D a=b one.tlp'
}

run_tests "$@"
