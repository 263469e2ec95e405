#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# read, and the syntax of a place.

. "$(dirname "$0")/../lib.sh"

card()
{
	tlpcraft -t "dump:$SELFTESTS/cli/card.dump" "$@"
}

test_the_forms_of_setpci()
{
	check 0 card -q read 03:00.0 0 0.b 0x2.W 10.l command COMMAND+2 VENDOR_ID.l CAP_EXP+8.w \
		CAP10+8.w cap_pm.b CAP_VNDR+4.l CAP_VNDR+4.l@1
	expect_out 0x56781234 0x34 0x5678 0xfe600000 0x0006 0x2810 0x56781234 0x2830 0x2830 0x01 \
		0x11111111 0x22222222
}

test_fields_are_shown_by_their_meaning()
{
	check 0 card -q read 03:00.0 DevCtl.MaxPayload devctl.maxreadreq LnkCap.Speed LnkSta.Width \
		COMMAND.Mem COMMAND.IO PM.State MSI.Count 'STATUS.>TAbort' STATUS.SigTAbort MSI.Data
	expect_out 256B 512B 8GT/s x4 1 0 D0 4vectors 1 1 0x4021
}

test_a_register_shows_its_fields()
{
	check 0 card read 03:00.0 DevCtl
	expect_out_has 0x2830 RlxdOrd+ ExtTag- MaxPayload=256B
	check 0 card read 03:00.0 DevSta --explain
	expect_out_matches 'bit +3 +UnsupReq +1 +write 1 to clear'
	check 0 card read 03:00.0 DevCtl DevCtl.MaxReadReq --json
	expect_json_lines '.[0].fields.MaxPayload == "256B" and .[0].register == "DevCtl" and
			   .[1].value == "512B" and .[1].raw == "0x2" and .[1].data == "3028"'
}

test_a_bad_place_says_what_is_wrong()
{
	while read -r place text; do
		check 2 card read 03:00.0 VENDOR_ID "$place"
		expect_out
		expect_err_has "$text"
	done <<-EOF
		DevCt did you mean DevCtl
		DevCtl.MaxPaylod did you mean MaxPayload
		MaxReadReq did you mean DevCtl.MaxReadReq
		CAP_EXPP did you mean CAP_EXP
		RootSta Exp.RootSta or AER.RootSta
		2.l misaligned
		DevSta.l misaligned
		0.q at most 4
		4.x a width is
		1000 beyond config space
		bar6 bar0 to bar5
		bar0+ no valid offset
		bar0+10000000000000000 no valid offset
		COMMAND.Mem+1 adds an offset to a field
		DevCtl.MaxReadReq.b too narrow
		COMMAND@1 not in a capability
		COMMAND=6 a word of its own
		CAP_VNDR@2 no further CAP_VNDR
		MSI-X.Enable no CAP_MSIX capability
		SltCtl a port with a slot
		SECONDARY_BUS only a bridge
		bar1 has no bar1
	EOF
}

test_a_looping_chain_is_named_when_it_hides_a_capability()
{
	sed 's/^50: 05 60/50: 05 40/' "$SELFTESTS/cli/card.dump" >looped
	check 0 tlpcraft -t dump:looped -q read 03:00.0 MSI.Enable
	expect_out 1
	check 2 tlpcraft -t dump:looped read 03:00.0 DevCtl
	expect_err_has 'loops from 0x50 back to 0x40'
}

test_a_suffix_is_one_request_of_that_width()
{
	check 0 tlpcraft -t sim --json read 03:00.0 bar0+3.b bar0+6.w bar0+4.l bar0+8.q
	expect_json_lines 'map(.request | [.address, .length, .first_be, .last_be]) == [
		["0x80000000", 1, "0x8", "0x0"], ["0x80000004", 1, "0xc", "0x0"],
		["0x80000004", 1, "0xf", "0x0"], ["0x80000008", 2, "0xf", "0xf"]]'
	check 2 tlpcraft -t sim read 03:00.0 bar4.q
	expect_err_has 'an I/O request carries at most 4'
}

test_each_function_has_its_own_capabilities()
{
	{
		cat "$SELFTESTS/cli/card.dump"
		sed 's/^03:00.0/04:00.0/; s/^a0: 09 b0/a0: 0d b0/' "$SELFTESTS/cli/card.dump"
	} >two
	printf 'read 0%s:00.0 CAP_VNDR+4\n' 3 4 3 >script
	check 0 tlpcraft -t dump:two -q run script
	expect_out 0x11111111 0x22222222 0x11111111
}

# The fabric's DMA endpoint has 8 vectors, with the table at 0x800 and the pending bits at 0xc00.
test_msix_vectors_by_name()
{
	check 0 tlpcraft -t sim -q --map dma run - <<-EOF
		write dma MSI-X[3].Address=fee01000,0,27
		write dma msix.2.Masked 0
		read dma bar0+830 bar0+838 bar0+82c MSI-X.3.Control.Masked MSI-X[3].Address.q
		write dma MSI.Enable=0 MSI-X.Enable=1 COMMAND.BusMaster=1
		write dma Address=80000000 Length=4 Vector=3 Mode.Interrupt=1 Doorbell=1
		wait
		read dma bar0+c00 MSI-X[2].Pending MSI-X[3].Pending
	EOF
	expect_out 0xfee01000 0x00000027 0x00000000 1 0x00000000fee01000 0x00000008 0 1
	check 0 tlpcraft -t sim --json read dma MSI-X.7.Control
	expect_json '.register == "MSI-X[7].Control" and .fields.Masked == "1"'
	check 0 tlpcraft complete 'tlpcraft read 04:00.0 MSI-X.7.P'
	expect_out MSI-X.7.Pending
}

test_what_no_vector_or_rom_takes()
{
	while read -r reason words; do
		set -f
		# shellcheck disable=SC2086 # a command and its arguments
		check 2 tlpcraft -t sim --json $words
		expect_json ".reason == \"$reason\""
	done <<-EOF
		no-such-register read dma MSI-X[8].Data
		no-such-capability read 00:00.0 MSI-X[0].Data
		bad-place read dma MSI-X[4294967296].Data
		bad-place read dma MSI-X[1]
		bad-place read dma MSI-X[1].Data.b
		misaligned read dma MSI-X[1].Control.q
		read-only-register write dma MSI-X[1].Pending 0
		no-such-register read dma rom
		read-only-register write dma rom+4=0
		read-only-register poll dma rom 0
		read-only-register load dma rom /dev/null
		usage dump dma bar0
	EOF
}

run_tests "$@"
