#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# A fabric's functions, routing and completions, as a user of the command sees them.
. "$(dirname "$0")/../lib.sh"

# script STATUS [OPTION...]: run standard input on sim, with JSON.
script()
{
	wanted=$1
	shift
	check "$wanted" tlpcraft -t sim --json "$@" run -
}

# set_all REGISTER VALUE DEVICE...: the lines that write it in each.
set_all()
{
	register=$1 value=$2
	shift 2
	printf "write %s $register $value\\n" "$@"
}

# dump: after the script on standard input, every function as lspci -xxxx would print it.
dump()
{
	{
		cat
		for id in 00:00.0 00:01.0 01:00.0 02:00.0 02:01.0 03:00.0 04:00.0; do
			echo "dump $id 0 4096 -o $id"
		done
	} | script 0
	for id in 0*:*; do
		echo "$id Function"
		od -Ax -tx1 -v "$id" | sed -n 's/^...\(...\) /\1: /p'
		echo
	done >dump.txt
}

test_a_read_of_512_bytes_gets_four_completions()
{
	check 0 tlpcraft -t sim --json send MRd address=80001000 bytes=512 tag=5
	expect_json '.completions | map(.byte_count) == [512, 384, 256, 128] and
		all(.kind == "CplD" and .tag == 5 and (.lower_address | test("^0x0+$")))'
}

test_device_control_decides_the_split()
{
	{
		set_all DevCtl.MaxPayload 256B port0 switch down0 mem
		set_all DevCtl.MaxReadReq 1024B port0
		echo 'send MRd address=80001000 bytes=1024'
	} | script 0
	expect_json_lines 'last.completions | map(.byte_count) == [1024, 768, 512, 256]'
}

test_a_payload_above_the_mps_of_one_port_is_malformed_there()
{
	{
		set_all DevCtl.MaxPayload 256B port0 switch mem
		echo 'send MRd address=80001000 bytes=256'
		echo 'expect outcome=timeout'
		echo 'read down0 UESta.MalfTLP'
		echo 'expect value=1'
	} | script 0
}

test_lspci_reads_the_tree_and_its_capabilities()
{
	need_program lspci
	dump </dev/null
	check 0 lspci -F dump.txt -t
	expect_out_has '01.0-[01-04]----00.0-[02-04]--+-00.0-[03]----00.0' '\-01.0-[04]----00.0'
	check 0 lspci -F dump.txt -vvv
	expect_out_has 'Root Port' 'Upstream Port' 'Downstream Port' 'Legacy Endpoint' \
		'Power Management' 'MSI: ' 'MSI-X: ' 'Advanced Error Reporting' 'Virtual Channel' \
		'Memory at 80000000 (32-bit' 'Memory at 100000000 (64-bit, prefetchable)' \
		'MaxPayload 4096 bytes' 'MaxPayload 128 bytes, MaxReadReq 512 bytes'
	! grep -E '!!!|<\?>|<chain|<access|[Uu]nknown type|downgraded' "$OUT" || fail "lspci complains"
	# It may miss the running kernel's modules, which is nothing to do with the dump.
	expect_eq "$(grep -v kmod "$ERR")" ''
}

test_the_header_log_in_lspci_decodes_to_the_request()
{
	need_program lspci
	printf 'send MRd address=80010040 bytes=8 tag=9\nexpect status=UR\n' | dump
	lspci -F dump.txt -vvv -s 03:00.0 >lspci.txt
	assert grep -q 'HeaderLog: 00000002 000009ff 80010040' lspci.txt
	check 0 tlpcraft --json decode lspci.txt
	expect_json 'select(.type == "tlp") |
		.kind == "MRd" and .address == "0x80010040" and .tag == 9 and .length == 2'
}

test_a_broken_window_or_bus_number_names_its_bridge()
{
	printf 'write down0 MEMORY_LIMIT 0\nsend MRd address=80000000 bytes=4\n' | script 1
	expect_json_lines 'last | .status == "UR" and (.message | contains("02:00.0"))'
	printf 'write switch SUBORDINATE_BUS 3\nsend CfgRd1 target=04:00.0 register=0\n' | script 1
	expect_json_lines 'last | .status == "UR" and (.message | contains("01:00.0"))'
}

test_a_link_narrows_at_once_and_widens_when_retrained()
{
	script 0 <<-'END'
		set down0 width=8 good_lanes=2
		read mem LnkSta.Width
		expect value=x2
		read mem LnkCap.Width
		expect value=x8
		set down0 good_lanes=all
		read down0 LnkSta.Width
		expect value=x2
		write down0 LnkCtl.Retrain 1
		read mem LnkSta.Width
		expect value=x8
	END
}

# with_dpc: run standard input on the built-in fabric, with DPC in its downstream ports.
with_dpc()
{
	tlpcraft fabric example | sed 's/^model = downstream-port/&\ndpc = on/' >dpc.ini
	check 0 tlpcraft -t sim:dpc.ini run -
}

# DpcSta has the trigger in bit 0, and in bits 2:1 the reason: 0 the port's own error,
# 1 ERR_NONFATAL, 2 ERR_FATAL. The sender's ID follows it.
test_dpc_contains_a_fatal_error_until_it_is_cleared()
{
	with_dpc <<-'END'
		write down0 DpcCtl.Trigger 1
		send --from mem Msg name=ERR_NONFATAL
		read mem bar0
		write port0 ECAP_AER+30.l 0x7f
		send --from mem Msg name=ERR_FATAL
		read down0 ECAP_DPC+8.l
		expect value=0x03000005
		read port0 ECAP_AER+30.l
		expect value=0x00000000
		read down0 LnkSta.DLActive
		expect value=0
		send MRd address=80000000 bytes=4
		expect status=CA reason=contained
		send MWr address=80000000 value=1
		expect outcome=dropped reason=contained
		write down0 DpcCtl.Cmpl 1
		read 03:00.0 VENDOR_ID
		expect status=UR reason=contained
		read dma bar0
		write down0 DpcSta.Trigger 1
		read 03:00.0 COMMAND
		expect value=0x0000
	END
}

test_nothing_behind_an_error_crosses_the_link_that_it_took_down()
{
	tlpcraft fabric example | sed 's/^model = downstream-port/&\ndpc = on/' >dpc.ini
	check 1 tlpcraft -t sim:dpc.ini --json -k run - <<-'END'
		write down1 DpcCtl.Trigger 1
		send --from dma Msg name=ERR_FATAL &
		send --from dma MWr address=10009000 value=0xbad &
		send --from dma Msg name=ERR_NONFATAL &
		wait
		read root bar0+9000
		read port0 ECAP_AER+30.l
	END
	expect_json_lines 'map(select(.type == "exchange"))[-4:] | map(.reason // .value) ==
		["contained", "contained", "0x00000000", "0x00000000"]'
}

test_a_reset_drops_what_is_in_flight_and_logs_no_timeout()
{
	for down in BridgeCtl.Reset LnkCtl.Disabled; do
		script 3 -k <<-END
			set mem fault=drop
			send --from dma MRd address=80000000 bytes=4 &
			sleep 10us
			set down1 stall=posted
			send --from dma MWr address=10009000 value=0xbad &
			write down1 $down 1
			send --from dma MWr address=10009000 value=0xbad
			write down1 $down 0
			set down1 stall=none
			wait
			read root bar0+9000
			read 04:00.0 UESta
		END
		expect_json_lines 'map(.reason // empty) | sort - ["crs-retried", "fault"] ==
			["link-down", "link-down"]'
		expect_json_lines '.[-2:] | map(.value) == ["0x00000000", "0x00000000"]'
	done
	script 1 -k <<-END
		set root fault=delay
		send --from dma MRd address=10000000 bytes=4 &
		sleep 10us
		write dma DevCtl.FLReset 1
	END
	expect_json_lines 'any(.outcome == "dropped" and .reason == "requester-reset")'
}

test_dpc_contains_a_nonfatal_error_if_asked_and_the_ports_own()
{
	with_dpc <<-'END'
		write down0 DpcCtl.Trigger 2
		send --from mem Msg name=ERR_COR
		read mem bar0
		send --from mem Msg name=ERR_NONFATAL
		read down0 DpcSta
		expect value=0x0003
		write down1 DpcCtl.Trigger 1
		send --from dma MWr address=80100000 value=1
		expect outcome=dropped
		read down1 DpcSta
		expect value=0x0001
		write port0 BridgeCtl.Reset 1
		write port0 BridgeCtl.Reset 0
		write switch PRIMARY_BUS.l 0x040201
		read 02:01.0 ECAP_DPC+4.l ECAP_DPC+8.l
		expect value=0x00000001
	END
}

test_a_trace_shows_each_hop_and_why()
{
	check 0 tlpcraft -t sim --json --trace send CfgRd1 target=03:00.0 register=0
	expect_json '[.hops[] | select(.event == "hop" and (.kind | startswith("Cfg")))] |
		map(.to) == ["00:01.0", "01:00.0", "02:00.0", "03:00.0"] and
		first.kind == "CfgRd1" and last.kind == "CfgRd0"'
	check 0 tlpcraft -t sim --json --trace --from dma send MWr address=80000000 value=1
	expect_json '[.hops[] | select(.event == "hop") | .to] == ["02:01.0", "02:00.0", "03:00.0"]'
	check 0 tlpcraft -t sim --json -w recorded.pcap send MWr address=80000000 value=1
	expect_json 'has("hops") | not'
}

test_each_fault_has_its_effect()
{
	script 0 <<-EOF
		set mem fault=ur fault_count=1
		read mem bar0
		expect status=UR
		set mem fault=ca fault_count=1
		read mem bar0
		expect status=CA
		set mem fault=drop fault_count=1
		read mem bar0
		expect outcome=timeout
		read root UESta.CmpltTO
		expect value=1
		set mem fault=tag fault_count=1
		read mem bar0
		expect outcome=timeout
		read mem bar0
		expect status=SC
	EOF
}

test_crs_is_retried_unless_software_asks_to_see_it()
{
	script 0 <<-EOF
		write mem DevCtl.FLReset 1
		read mem VENDOR_ID
		expect value=0x746c
		write port0 RootCtl.CRSVisible 1
		set mem fault=crs
		read mem 0.l
		expect value=0xffff0001
	EOF
}

test_what_would_never_end_is_ended()
{
	printf 'set mem fault=crs\nread mem 8.l\n' | script 1
	expect_json_lines 'last.status == "CRS"'
	# The flag that follows each transfer rings the other's doorbell.
	check 1 tlpcraft -t "sim:$TOP/Documentation/lessons/deadlock.ini" --json run - <<-EOF
		write left bar0+28 0x8010000c
		write right bar0+28 0x8000000c
		$(set_all bar0+30 1 left right)
		$(set_all bar0+8 4 left right)
		write left bar0+c 1
	EOF
	expect_json_lines 'last.outcome == "stalled"'
	# A write to its own doorbell comes from inside the port's window, and is turned down.
	script 0 <<-EOF
		write dma bar0+28 0x8010000c
		write dma bar0+30 1
		write dma bar0+8 4
		write dma bar0+c 1
		read dma bar0+38
		expect value=1
	EOF
}

test_a_request_that_is_turned_away_gets_a_next_step()
{
	check 1 tlpcraft -t sim send MWr address=80000000 bytes=256
	expect_err_has Malformed 'fix the TLP'
	check 1 tlpcraft -t sim --from dma send Msg name=LTR
	expect_err_has 'check its routing'
	printf 'write down0 BRIDGE_CONTROL 0x40\nsend MRd address=80000000 bytes=4\n' >down.tlp
	check 1 tlpcraft -t sim run down.tlp
	expect_err_has 'tlpcraft -t sim read 02:00.0 LnkCtl BRIDGE_CONTROL SltSta'
	check 0 tlpcraft -t sim read 02:00.0 LnkCtl BRIDGE_CONTROL SltSta
}

run_tests "$@"
