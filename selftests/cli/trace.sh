#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# --trace on a fabric: which events are shown, and with which request.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_a_request_in_the_background_keeps_its_later_events()
{
	for later in 'wait' 'sleep 1us' 'read mem bar0'; do
		check 0 tlpcraft -t sim --json run - <<-EOF
		send MWr address=80000000 value=1 --trace &
		send MWr address=80000004 value=2 &
		$later
		EOF
		expect_json_lines 'map(select(.hops) | [.line, .hops[0].event, .hops[-1].event]) ==
			[[1, "sent", "delivered"]]'
	done
}

test_an_update_is_shown_with_the_tlp_that_waits_for_it()
{
	check 0 tlpcraft -t sim --json run - <<-EOF
	set mem ph=1 stall=posted
	send MWr address=80000000 value=1 &
	send MWr address=80000004 value=2 --trace &
	sleep 1us
	set mem stall=none
	EOF
	expect_json_lines 'map(select(.line == 3).hops[] | select(.from == "02:00.0" or
		.from == "03:00.0").event)[:3] == ["held", "update-fc", "hop"]'
}

test_init_fc_comes_before_any_tlp_on_its_link()
{
	check 0 tlpcraft -t sim --json run --trace - <<-EOF
	set root enumerate=off
	write 00:01.0 18.l 0x00ff0100
	read 01:00.0 00.l
	read 01:00.0 00.l
	EOF
	# Each end advertises three classes.
	expect_json_lines 'map(.hops[]? | select(.event == "init-fc" or .detail == "link").event) ==
		[(range(6) | "init-fc"), (range(4) | "hop")]'

	check 0 tlpcraft -t sim read mem bar0 --trace
	expect_out_has UpdateFC
	expect_out_lacks InitFC
}

test_hide_leaves_out_only_what_it_names()
{
	printf 'set down0 link_errors=1\nread mem bar0 --trace\n' >damaged.tlp
	check 0 tlpcraft -t sim run damaged.tlp
	awk '$2 == "ns" { print $3 }' "$OUT" | sort -u >all
	check 0 tlpcraft -t sim run damaged.tlp --hide link
	awk '$2 == "ns" { print $3 }' "$OUT" | sort -u >shown
	expect_eq "$(comm -3 all shown | xargs)" 'ack nak replay update-fc'

	check 0 tlpcraft -t sim read mem bar0 --trace --json --hide link,hop
	expect_json '.hops | map(.event) == ["sent", "delivered", "sent", "delivered"]'
}

test_hide_refuses_what_is_no_event()
{
	for list in lnik 'link,' '' waits; do
		check 2 tlpcraft -t sim read mem bar0 --trace --hide "$list"
		expect_err_has 'has no event'
		assert test ! -s "$OUT"
	done
}

run_tests "$@"
