#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# --map: a user's own registers, here laid over the memory of the built-in fabric.

. "$(dirname "$0")/../lib.sh"

setup()
{
	cat >card.ini <<-EOF
		[Ctrl]
		offset = 0x10
		[Ctrl.Mode]
		bits = 5:4
		values = 0:idle, 2:run
		[Ctrl.Done]
		bits = 8
		access = w1c
		[CC]
		bar = 2
		offset = 8
		width = 8
		[CC.Top]
		bits = 63:60
		[Kick]
		offset = 20
		width = 2
		access = wo
		[Kick.Go]
		bits = 0
		[Events]
		offset = 24
		access = rc
		[Events.Rx]
		bits = 0
		[Version]
		offset = 28
		access = ro
	EOF
	cat >script <<-EOF
		write 03:00.0 Ctrl 0x10f
		write 03:00.0 ctrl.mode run
		write 03:00.0 CC.Top 0xa
		write 03:00.0 Kick 0x1234
		read 03:00.0 bar0+10 Ctrl.Mode bar2+8.q bar0+20 0xcc
	EOF
}

# The memory has no real write-1-to-clear bit, so it shows that Done was written as 0.
expect_the_script_to_work()
{
	check 0 tlpcraft -t sim -q --map "$1" run script
	expect_out 0x0000002f run 0xa000000000000000 0x00001234 0x00000000
}

test_names_work_like_the_built_in_ones()
{
	expect_the_script_to_work card.ini
	check 2 tlpcraft -t sim --map card.ini read 03:00.0 Evnts
	expect_err_has 'did you mean Events'
}

test_a_file_as_people_save_it()
{
	{
		printf '\357\273\277'
		sed 's/^offset/\t OFFSET/; s/= w1c/=W1C/; s/$/  ; a note\r/' card.ini
		printf '# no last newline'
	} >typed.ini
	expect_the_script_to_work typed.ini
	tr -d '\n' <typed.ini >cr.ini
	expect_the_script_to_work cr.ini
}

test_what_the_hardware_would_get_wrong_is_refused()
{
	while read -r reason words; do
		# shellcheck disable=SC2086 # a command and its arguments
		check 2 tlpcraft -t sim --map card.ini --json $words
		expect_json_lines "map(.reason) == [\"$reason\"]"
	done <<-EOF
		write-only-register write 03:00.0 Kick.Go 1
		write-only-register write 03:00.0 Kick 1:1
		write-only-register read 03:00.0 Kick
		read-clears-register write 03:00.0 Events.Rx 1
		read-only-register write 03:00.0 Version 1
	EOF
}

test_a_fault_is_reported_with_its_line()
{
	while IFS='|' read -r text lines; do
		printf '%b\n' "$lines" >bad.ini
		check 2 tlpcraft -t sim --map bad.ini read 03:00.0 bar0
		expect_err_has "bad.ini:$text"
	done <<-'EOF'
		1: 'offset' comes before|offset = 0
		1: R has no offset|[R]\n[S]\noffset = 0
		1: R is 4 bytes wide|[R]\noffset = 2
		2: a register has no key 'ofset'|[R]\nofset = 0
		2: offset is a hex number|[R]\noffset = 4k
		3: offset is given twice|[R]\noffset = 0\noffset = 4
		2: width is in bytes|[R]\nwidth = 32
		2: bar is 0 to 5|[R]\nbar = 6
		2: access is rw|[R]\naccess = maybe
		3: there is a register r already|[R]\noffset = 0\n[r]
		1: no [R] comes before|[R.F]\nbits = 0
		1: 'bar0' would be taken|[bar0]
		3: '.w' would be taken|[R]\noffset = 0\n[R.w]
		3: F has no bits|[R]\noffset = 0\n[R.F]
		4: R has no bit 32|[R]\noffset = 0\n[R.F]\nbits = 32
		4: bits is one bit or HIGH:LOW|[R]\noffset = 0\n[R.F]\nbits = 0:3
		5: G shares bits with F|[R]\noffset = 0\n[R.F]\nbits = 3:0\n[R.G]\nbits = 3
		3: on, which is 0x2, does not fit|[R]\noffset = 0\n[R.F]\nbits = 0\nvalues = 2:on
		1: 'vendor' comes before|vendor = 1234
		1: id is a list|id = 1234
		1: id is a list|id = 1234:11e8, 12345:1
		1: id is a list|id =
		1: class is 2, 4 or 6|class = 108
		3: a register has no key 'id'|[R]\noffset = 0\nid = 1234:11e8
		 it has no [REGISTER]|# nothing
	EOF
}

test_the_shipped_maps_load()
{
	for map in edu nvme dma; do
		check 0 tlpcraft -t sim --map "$TOP/tools/maps/$map.ini" read 03:00.0 bar0
	done
}

test_the_dma_map_drives_a_transfer()
{
	check 0 tlpcraft -t sim -q --map "$TOP/tools/maps/dma.ini" run - <<-EOF
		write 04:00.0 bar2+10 0xfeedface
		write 04:00.0 COMMAND.BusMaster 1
		write 04:00.0 Address 0x80000020
		write 04:00.0 Offset 0x10
		write 04:00.0 Length 4
		write 04:00.0 Mode.Direction write
		write 04:00.0 Doorbell 1
		wait
		read 04:00.0 Ident State.Done State.Error Transfers
		read 03:00.0 bar0+20
	EOF
	expect_out 0x31414d44 1 0 0x00000001 0xfeedface
}

test_a_map_by_name_and_by_variable()
{
	mkdir dma
	check 0 tlpcraft -t sim -q --map dma read 04:00.0 Ident
	expect_out 0x31414d44
	check 2 tlpcraft -t sim --map dma.ini read 04:00.0 Ident
	expect_err_has 'dma.ini: No such file' 'dma, edu, nvme'
	cp card.ini edu
	expect_the_script_to_work edu

	export TLPCRAFT_MAP=dma
	check 0 tlpcraft -t sim read 04:00.0 Ident
	expect_the_script_to_work card.ini
	check 2 tlpcraft -t sim --map '' read 04:00.0 Ident
	TLPCRAFT_MAP=nvm
	check 2 tlpcraft -t sim read 04:00.0 Ident
	expect_err_has "TLPCRAFT_MAP: there is no map 'nvm'"
	check 0 tlpcraft complete 'tlpcraft read --map nv'
	expect_out nvme
}

test_an_installed_command_finds_the_maps_of_its_prefix()
{
	mkdir -p prefix/bin prefix/share/tlpcraft/maps
	cp "$(command -v tlpcraft)" prefix/bin
	mv card.ini prefix/share/tlpcraft/maps
	PATH=$PWD/prefix/bin:$PATH
	expect_the_script_to_work card
}

test_a_map_line_holds_for_the_lines_after_it()
{
	mkdir beside
	mv card.ini beside
	cat >beside/script <<-EOF
		write 03:00.0 bar0+10 0x20
		map card.ini
		read 03:00.0 Ctrl.Mode
		read --map dma 04:00.0 Ident
		map dma
		expect value=0x31414d44
		read 04:00.0 Ident
	EOF
	check 0 tlpcraft -t sim -q --map nvme run beside/script
	expect_out run 0x31414d44 0x31414d44
	(cd beside && check 0 tlpcraft -t sim -q shell <script)
	expect_out run 0x31414d44 0x31414d44

	echo 'read 03:00.0 Ctrl.Mode' >>beside/script
	check 2 tlpcraft -t sim -q run beside/script
	expect_err_has 'script:8:'
	expect_eq "$(cat "$OUT")" ''
	printf 'map card.ini\ndump 03:00.0 0 4 -o beside/card.ini\n' >beside/script
	check 2 tlpcraft -t sim run beside/script
	assert grep -q Ctrl beside/card.ini
}

# The fabric's memory is 746c:0005, of class 050000.
test_a_map_is_refused_on_another_device()
{
	while read -r status lines; do
		printf '%b\n' "$lines" | cat - card.ini >ids.ini
		check "$status" tlpcraft -t sim --json --map ids.ini read 03:00.0 Ctrl
		[ "$status" = 0 ] || expect_json '.reason == "wrong-device"'
		check 0 tlpcraft -t sim --map ids.ini read 03:00.0 bar0 COMMAND
	done <<-'EOF'
		0 id = 746c:0005
		0 ID = 1234:11e8, 0x746C:0x5
		0 id = 746c:*\nid = 1234:11e8
		0 id = 746c:0005\nclass = 05
		0 class = 0x050000
		2 id = 746c:0006
		2 id = 0005:746c
		2 id = 1234:*
		2 id = 746c:0005\nclass = 0108
		2 class = 050001
	EOF
	check 2 tlpcraft -t sim --map nvme write 03:00.0 CC.EN 1
	expect_err_has 'class 0108' 746c:0005
}

test_a_trace_is_named_only_where_the_map_fits()
{
	log=$SELFTESTS/cli/driver-traces/mmiotrace.log
	check 0 tlpcraft decode "$log" --map edu
	expect_out_has Liveness
	sed s/123411e8/123411e9/ "$log" >other.log
	check 0 tlpcraft decode other.log --map edu
	expect_out_lacks Liveness
	expect_err_has 'the map is for 1234:11e8'
}

test_no_other_register_is_suggested()
{
	printf '[SQ0TDBL]\noffset = 0\n[ASQ]\noffset = 8\n' >few.ini
	for name in CQ0HDBL CQ0TDBL SQ1TDBL ACQ DevCtl7 HeaderLog9; do
		check 2 tlpcraft -t sim --json --map few.ini read 03:00.0 "$name"
		expect_json '.reason == "unknown-register" and (.fix | contains("did you mean") | not)'
	done
	for pair in sq0tbdl:SQ0TDBL SQ0TDB:SQ0TDBL DevCtk:DevCtl COMMAMD:COMMAND; do
		check 2 tlpcraft -t sim --map few.ini read 03:00.0 "${pair%:*}"
		expect_err_has "did you mean ${pair#*:}"
	done
}

# The offsets of the NVM Express Base Specification 2.0, and of its PCIe transport
test_the_nvme_map_has_every_controller_register()
{
	check 0 tlpcraft --json map nvme
	expect_eq "$(jq -j '"\(.register)=\(.offset[2:]) "' "$OUT" | cut -d ' ' -f 1-30)" "$(xargs <<-EOF
		CAP=0 VS=8 INTMS=c INTMC=10 CC=14 CSTS=1c NSSR=20 AQA=24 ASQ=28 ACQ=30 CMBLOC=38
		CMBSZ=3c BPINFO=40 BPRSEL=44 BPMBL=48 CMBMSC=50 CMBSTS=58 CMBEBS=5c CMBSWTP=60
		NSSD=64 CRTO=68 PMRCAP=e00 PMRCTL=e04 PMRSTS=e08 PMREBS=e0c PMRSWTP=e10 PMRMSCL=e14
		PMRMSCU=e18 SQ0TDBL=1000 CQ0HDBL=1004
	EOF
	)"
}

run_tests "$@"
