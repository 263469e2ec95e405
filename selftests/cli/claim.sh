#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# claim, irq, release and the buffer, on sim. Documentation/fabric.rst has the DMA endpoint's
# registers. Its ID is 04:00.0.

. "$(dirname "$0")/../lib.sh"

# play STATUS [OPTION...]: run the script on standard input.
play()
{
	_status=$1
	shift
	check "$_status" tlpcraft -t sim run "$@" -
}

# start CONTROL ADDRESS: the lines that make the endpoint move 64 bytes.
start()
{
	printf 'write -q dma bar0+%s\n' '1c 0x40' "10.q $2" "8 $1" 'c 1'
}

test_the_example_shows_every_upstream_tlp()
{
	check 0 tlpcraft -t sim -w all.txt run "$TOP/Documentation/examples/dma.tlp"
	check 0 tlpcraft --json decode all.txt
	expect_json_lines 'map(select(.type == "tlp" and .requester == "04:00.0" and .address) |
			       .kind + " " + .address) ==
			   ["MRd 0x100000", "MWr 0xfee00000", "MWr 0x101000", "MWr 0xfee00000"]'
	expect_json_lines 'map(select(.type == "interrupt")) | length == 2'
	check 0 tlpcraft check all.txt
}

test_the_buffer_is_memory_and_shows_no_tlp()
{
	head -c 100000 /dev/urandom >sent
	play 0 --json <<-'END'
		claim dma --buffer 128K
		write dma buffer+8.q 0x1122334455667788
		write dma buffer+8 0xab00:0xff00
		read dma buffer+8 buffer+e.w
		expect value=0x1122
		poll dma buffer+8 0x5566ab88
		load dma buffer+101 sent --verify
		dump dma buffer+101 100000 -o received
	END
	expect_out_lacks '"exchange"'
	assert cmp sent received
}

test_what_leaves_the_buffer_is_refused_whole()
{
	head -c 8193 /dev/zero | tr '\0' x >long
	play 0 <<-'END'
		read dma buffer
		expect reason=not-claimed
		claim dma --buffer 5000
		expect size=8192
		read dma buffer+1ffc
		read dma buffer+2000
		expect reason=past-the-end
		read dma buffer+100000000
		expect reason=past-the-end
		dump dma buffer+1fff 2
		expect reason=past-the-end
		write dma bar0+10.q @buffer+2000
		write dma bar0+10.q @buffer+2001
		expect reason=past-the-end
		load dma buffer long
		expect reason=too-long
		read dma buffer
		expect value=0
		latency dma buffer
		expect reason=bad-place
	END
}

test_an_address_must_fit_its_place()
{
	play 0 <<-'END'
		claim dma --at 0x7ffffff000 --buffer 8K
		write dma bar0+10 @buffer
		expect reason=value-too-wide
		write dma bar0+10 @buffer.lo+1008
		write dma bar0+14 @BUFFER.HI+1008
		read dma bar0+10.q
		expect value=0x8000000008
		poll dma bar0+10.q @buffer+1008
	END
}

test_bad_input_sends_nothing()
{
	while read -r line; do
		printf 'write dma bar2 1\n%s\n' "$line" | play 2
		expect_out
	done <<-'END'
		claim dma --buffer 0
		claim dma --buffer 2G
		claim dma --at 0x123
		claim dma --dma-bits 65
		claim dma --irq pigeon
		claim dma --vectors 0
		claim dma --irq intx --vectors 2
		claim dma --irq none --vectors 1
		irq dma first
		irq dma --timeout 5
		read dma @buffer
		read dma buffer+2
		write dma bar0 @buffer+
		write dma bar0 @buffer+8.lo
		write dma DevCtl.MaxPayload @buffer
	END
}

test_refusals()
{
	play 0 <<-'END'
		claim port0
		expect reason=claim-bridge
		claim dma --at 0xfee00000
		expect reason=address-reserved
		claim dma --at 0x80000000
		expect reason=address-reserved
		claim dma --dma-bits 20
		expect reason=out-of-reach
		claim dma --at 0xfffffffffffff000 --buffer 8K
		expect reason=out-of-reach
		claim dma --vectors 9
		expect reason=too-few-vectors
		claim mem --irq msi
		expect reason=no-irq-mode
		release dma
		expect reason=not-claimed
		claim mem
		expect irq=none vectors=0
		claim mem
		expect reason=already-claimed
		write down1 BridgeCtl.Reset 1
		claim dma
		expect reason=no-answer
		write down1 BridgeCtl.Reset 0
		claim dma
		expect reason=claim-unassigned
	END
	check 3 tlpcraft -t "dump:$SELFTESTS/cli/card.dump" claim "$(
		tlpcraft -q -t "dump:$SELFTESTS/cli/card.dump" list)"
	expect_err_has 'has no claims'
}

test_vectors_keep_their_counts()
{
	for mode in msi msix; do
		{
			echo "claim dma -q --irq $mode --vectors 3"
			start 3 @buffer
			printf 'write -q dma bar0+%s\n' '34 2' 'c 1' 'c 1'
			printf 'irq -q dma %s\n' 2 ''
			printf 'write -q dma bar0+%s\n' '34 3' 'c 1'
			echo 'irq dma'
		} | play 1
		expect_out 0x100000 '2 2' '0 1'
		expect_err_has 'vector 3 has one pending' '--vectors 4'
	done
}

# Assert_INTA is message 0x20, routed locally.
test_intx_counts_again_once_it_is_acknowledged()
{
	{
		echo 'claim dma --irq intx'
		start 3 @buffer
		cat <<-'END'
			write dma bar0+c 1
			irq dma
			expect count=1 tlp.wire=34000000040000200000000000000000
			write dma bar0+4 8
			write dma bar0+c 1
			write dma bar0+4 8
			write dma bar0+c 1
			irq dma
			expect count=2
			irq dma
		END
	} | play 1
	expect_err_has 'INTx is still asserted'
}

test_irq_and_poll_let_a_background_transfer_end()
{
	for wait in 'irq dma' 'poll dma buffer+3c 7'; do
		{
			printf '%s\n' 'claim dma' 'write dma bar2+3c 7'
			start 3 @buffer | sed '$s/$/ \&/'
			printf '%s\n' "$wait" 'read dma buffer+3c' 'expect value=7'
		} | play 0
	done
}

# The fabric's host memory, at 0x10000000, stands for the rest of RAM.
test_stray_dma_is_blocked_and_reported()
{
	{
		printf '%s\n' 'claim dma' 'write dma bar2 0xffffffff'
		start 3 0x10000000
		cat <<-'END'
			irq dma
			expect rule=dma-fault direction=write address=0x10000000 requester=04:00.0
			read root bar0
			expect value=0
			send --from dma MRd address=0x200ff0
			expect status=UR reason=dma-blocked
			release dma
		END
	} | play 0
	expect_err_has 'blocked a read by 04:00.0 from the page at 0x200000' \
		'blocked a write by 04:00.0 to the page at 0x10000000'

	{ echo 'claim dma'; start 3 0x500000; echo 'irq dma'; } | play 1
	{ echo 'claim dma'; start 1 0x500000; echo 'probe -q dma'; } | play 1
	expect_out_has 'error dma-fault 04:00.0'
}

test_faults_beyond_sixteen_are_counted()
{
	{
		echo 'claim dma'
		for page in $(seq 10 29) 10; do
			echo "send -q --from dma MWr address=0x5${page}000 value=1"
		done
		echo 'release dma'
	} | play 1 -k --json
	expect_json_lines 'map(select(.rule == "dma-fault") | .count) ==
			   [2] + [range(15) | 1] + [4]'
	expect_out_has 'blocked 4 more requests of 04:00.0'
}

test_a_timeout_gives_a_fix_that_works()
{
	printf '%s\n' 'claim dma' 'write down1 COMMAND.BusMaster 0' 'irq dma' | play 1
	expect_err_has 'Bus Master of 02:01.0 is off' \
		'tlpcraft -t sim write 02:01.0 COMMAND.BusMaster 1'
	printf '%s\n' 'claim dma' 'write dma CAP_MSIX+2.w 0xc000' 'irq dma' | play 1
	expect_err_has 'Function Mask'
	printf '%s\n' 'claim dma' 'write dma CAP_PM+4.w 3' 'irq dma' | play 1
	expect_err_has 'it is in D3'
	printf '%s\n' 'claim dma' 'write dma DevCtl 0x8000:0x8000' 'irq dma' 'probe -q dma' | play 1 -k
	expect_err_has 'MSI-X Enable is clear'
	expect_out_has 'error claim-irq-off 04:00.0'
}

test_release_puts_config_space_back_without_bus_master()
{
	play 0 <<-'END'
		write dma COMMAND.BusMaster 0
		write dma DevCtl.MaxReadReq 1024B
		save dma before
		write dma COMMAND.BusMaster 1
		claim dma --irq msi --vectors 4
		write dma DevCtl.MaxReadReq 128B
		write dma buffer 7
		release dma
		diff dma before
		claim dma
		read dma buffer
		expect value=0
	END
}

test_a_dry_run_rehearses_a_whole_script()
{
	check 0 tlpcraft -t sim -n run /dev/stdin <<-'END'
		claim dma --at 0x300000
		claim mem
		claim dma
		expect reason=already-claimed
		write dma buffer 1
		write dma bar0+10 @buffer+8
		irq dma
		expect outcome=dry-run
		irq dma 1
		expect reason=no-such-vector
		release dma
		write dma buffer 1
		expect reason=not-claimed
	END
	expect_out_has 'would be claimed' ' 08003000' 'would be released'
	printf '%s\n' 'claim dma -n' 'read dma buffer' | play 3
}

test_notes_survive_both_formats_of_capture()
{
	{ echo 'claim dma --irq msi'; start 3 0x500000; echo 'irq dma'; } >stray.tlp
	for file in capture.txt capture.pcap; do
		check 1 tlpcraft -t sim --json -w $file run stray.tlp
		jq -c 'select(.type == "interrupt" or .type == "finding") | del(.line, .fix)' "$OUT" |
			sort >live
		assert test "$(wc -l <live)" = 2
		tlpcraft --json decode $file | jq -c 'select(.type != "tlp") | del(.fix)' | sort |
			assert diff live -
		check 1 tlpcraft --json check $file
		expect_json 'select(.type == "finding") | .rule == "dma-fault"'
		check 0 tlpcraft --json decode --requester 03:00.0 $file
		expect_out
	done
}

test_release_lets_what_is_in_flight_arrive_first()
{
	{
		printf '%s\n' 'claim dma --at 0x10000000' 'write dma bar2 0x77'
		start 1 @buffer | sed '$s/$/ \&/'
		printf '%s\n' 'sleep 250ns' 'release dma' wait 'read root bar0' 'expect value=0'
	} | play 0
}

test_intx_on_a_wire_that_is_already_asserted_counts()
{
	printf '[%s]\nmodel = %s\n' port root-port port/dma dma port/other dma >twins.ini
	{
		printf 'claim %s --irq intx\n' dma other
		start 3 @buffer | sed s/dma/other/
		start 3 @buffer
		printf '%s\n' 'write dma bar0+4 8' 'irq dma' 'expect count=1' 'irq other' \
			'expect count=1'
	} >twins.tlp
	check 0 tlpcraft -t sim:twins.ini run twins.tlp
}

test_explore_sees_a_read_of_the_buffer_race_with_dma()
{
	{
		printf '%s\n' 'claim dma' 'write dma bar2 0x77'
		start 3 @buffer | sed '$s/$/ \&/'
		printf '%s\n' 'sleep 2us' 'read dma buffer'
	} >race.tlp
	check 0 tlpcraft -t sim --json explore race.tlp --schedules 40
	expect_json_lines 'map(select(.type == "outcome") | .values[-1]) | unique ==
			   ["0x00000000", "0x00000077"]'
	{ echo 'claim dma'; start 3 0x500000; echo 'irq dma'; } >stray.tlp
	check 1 tlpcraft -t sim --json explore stray.tlp --schedules 2
	expect_json 'select(.type == "outcome") | .reason == "dma-fault"'
}

run_tests "$@"
