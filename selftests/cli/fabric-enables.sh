#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# A TLP that the control registers of its sender forbid gets a remark, or is refused.
. "$(dirname "$0")/../lib.sh"

READ='MRd address=80000000 bytes=4'

# forbidden SETUP TLP FIX [STATUS]: after SETUP, the result of TLP names FIX. There is nothing
# to say after FIX, or with --malformed.
forbidden()
{
	printf '%s\n' "$1 -q" "send $2" >forbidden.tlp
	check "${4:-0}" tlpcraft -t sim --json run forbidden.tlp
	expect_out_has "$3"
	printf '%s\n' "$1 -q" "send $2 --malformed" "$3" "send $2" >allowed.tlp
	check 0 tlpcraft -t sim --json run allowed.tlp
	expect_json_lines 'all(.reason == null)'
}

test_a_tag_must_fit_the_enabled_size()
{
	forbidden 'set root tag_bits=5' "$READ tag=32" 'write 00:00.0 DevCtl.ExtTag 1'
	forbidden 'set dma tag_bits=5' "$READ tag=255 --from dma" 'write 04:00.0 DevCtl.ExtTag 1'
	forbidden 'set root tag_bits=8' "$READ tag=256" 'write 00:00.0 DevCtl2.10BitTagReq 1'
	printf '%s\n' 'set root tag_bits=5' "send $READ tag=31" \
		'send MWr address=80000000 value=1 tag=40' \
		'set root tag_bits=10' "send $READ tag=40" "send $READ tag=1023" >fits.tlp
	check 0 tlpcraft -t sim --json run fits.tlp
	expect_json_lines 'all(.reason == null)'
}

test_an_atomic_needs_requester_enable()
{
	add='FetchAdd address=80000000 value=1'
	forbidden 'write root DevCtl2.ReqEn 0' "$add" 'write 00:00.0 DevCtl2.ReqEn 1' 3
	forbidden 'write dma DevCtl2.ReqEn 0' "$add --from dma" 'write 04:00.0 DevCtl2.ReqEn 1' 3
}

test_each_attribute_needs_its_enable()
{
	for pair in ro:DevCtl.RlxdOrd ns:DevCtl.NoSnoop ido:DevCtl2.IDOReq; do
		forbidden "write root ${pair#*:} 0" "$READ ${pair%:*}=1" "write 00:00.0 ${pair#*:} 1"
	done
}

test_a_request_needs_bus_master_enable_and_d0()
{
	forbidden 'write dma COMMAND.BusMaster 0' "$READ --from dma" \
		'write 04:00.0 COMMAND.BusMaster 1'
	printf '%s\n' 'write dma PM.State 3' "send $READ --from dma" >asleep.tlp
	check 0 tlpcraft -t sim run asleep.tlp
	expect_err_has 'write 04:00.0 PM.State 0'
}

test_a_message_needs_its_enable()
{
	for pair in COR:CorrErr NONFATAL:NonFatalErr FATAL:FatalErr; do
		forbidden "write dma DevCtl.${pair#*:} 0" "Msg name=ERR_${pair%:*} --from dma" \
			"write 04:00.0 DevCtl.${pair#*:} 1"
	done
	forbidden 'write dma COMMAND.DisINTx 1' 'Msg name=Assert_INTA --from dma' \
		'write 04:00.0 COMMAND.DisINTx 0'
}

test_a_payload_must_fit_the_senders_mps()
{
	large=$(printf 'write %s DevCtl.MaxPayload 256B\n' port0 switch down0 down1 mem dma)
	write="MWr address=80000000 data=$(printf %0512d 0)"
	forbidden "$large
		write dma DevCtl.MaxPayload 128B" "$write --from dma" \
		'write 04:00.0 DevCtl.MaxPayload 4096B'
	forbidden "$large
		write port0 DevCtl.MaxPayload 128B" "$write" 'write 00:01.0 DevCtl.MaxPayload 4096B'
}

test_enumeration_enables_atomics_and_attributes()
{
	for sender in ido=1 '--from dma'; do
		# shellcheck disable=SC2086 # one or two words
		check 0 tlpcraft -t sim send FetchAdd address=80000000 value=1 ro=1 ns=1 $sender
		expect_no_err
	done
}

test_a_remark_does_not_hide_a_failure()
{
	printf '%s\n' 'set root tag_bits=5' 'send MRd address=70000000 bytes=4 tag=40' >both.tlp
	check 1 tlpcraft -t sim --json run both.tlp
	expect_json_lines '.[-1].reason == "unclaimed"'
}

run_tests "$@"
