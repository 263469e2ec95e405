#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Output files, standard streams that fail, and users' text on a terminal.
# shellcheck disable=SC2016 # for inner shells

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

setup()
{
	umask 022
	echo precious >old
	tlpcraft -t sim -q -w c read mem bar0 >/dev/null
}

sim()
{
	_status=$1
	shift
	check "$_status" tlpcraft -t sim "$@"
}

expect_old()
{
	expect_eq "$(cat old)" precious 'the old file'
}

expect_files()
{
	expect_eq "$(find . -mindepth 1 | cut -c 3- | LC_ALL=C sort | xargs)" "$*" 'the directory'
}

# refused INPUT ARGUMENT...: with "out" as INPUT's name, a hard link and a symbolic one.
refused()
{
	input=$1
	shift
	cp "$input" "$_case/before"
	for link in 'ln' 'ln -s'; do
		$link "$input" out
		check 2 tlpcraft "$@" <"${STDIN:-/dev/null}"
		expect_err_has 'is both an input and an output'
		expect_eq "$(cat "$OUT")" ''
		assert cmp "$input" "$_case/before"
		rm out
	done
}

# each_writer STATUS FILE [OPTION...]
each_writer()
{
	wanted=$1 file=$2
	shift 2
	for words in "-w $file read mem bar0" "dump mem bar0 16 -o $file" "save mem $file" \
		"ladder c -o $file"; do
		# shellcheck disable=SC2086 # several words
		check "$wanted" ${AS:-} tlpcraft -t sim "$@" $words
		${THEN:-:}
	done
}

test_an_input_is_never_an_output()
{
	echo 'read mem bar0' >s
	printf '[R]\noffset = 0\n' >map
	printf '[port]\nmodel = root-port\n' >topology
	tlpcraft -t sim -q save root m

	sim 2 -w s run s
	refused s -t sim -w out run s
	STDIN=s refused s -t sim -w out run -
	STDIN=s refused s -t sim -w out shell
	STDIN=old refused old -t sim -w out load mem bar0 -
	refused old -t sim -w out load mem bar0 old
	refused m -t dump:m save 00:00.0 out
	refused m -t sim -w out diff root m
	refused m -t sim -w out restore root m
	refused topology -t sim:topology dump root 0 16 -o out
	refused map -t sim --map map dump mem R 4 -o out
	refused c ladder c -o out
	export TLPCRAFT_TARGET=dump:m
	refused m save 00:00.0 out
}

test_a_script_is_refused_before_its_first_line()
{
	printf '[R]\noffset = 0\n' >map
	printf '%s\n' 'echo first' 'save mem out' >s
	refused s -t sim run s
	refused s explore s
	printf '%s\n' 'echo first' 'load mem bar0 old' 'dump mem bar0 4 -o out' >s
	refused old -t sim run s
	printf '%s\n' 'echo first' 'load mem bar0 old' >s
	refused old -t sim -w out run s
	printf '%s\n' 'echo first' 'save mem out' 'read --map map mem R' >s
	refused map -t sim run s
}

test_two_outputs_need_two_files()
{
	sim 2 -w new dump mem bar0 4 -o ./new
	sim 2 -w old save mem old
	expect_files c old
	sim 0 -w /dev/null save mem /dev/null
}

test_a_script_may_read_and_rewrite_what_it_wrote()
{
	printf '%s\n' 'save mem f' 'diff mem f' 'save mem f' >s
	sim 0 run s
	sim 0 run s
	printf '%s\n' 'diff mem f' 'save mem f' | sim 0 shell
}

test_a_script_reads_its_own_capture()
{
	printf '%s\n' 'write mem bar0 1' 'ladder new' >s
	for _ in new old; do
		sim 0 -w new run s
		expect_out_matches '^ +1 .*-- MWr --'
	done
	expect_files c new old s
}

test_a_capture_does_not_replace_what_its_script_reads()
{
	printf '%s\n' 'read mem bar0' 'decode old' >s
	sim 2 -w old run s
	expect_old
	cp c before
	printf '%s\n' 'check c' 'read mem bar0' >s
	sim 2 -w c run s
	expect_err_has 'is both an input and an output'
	assert cmp c before
}

test_a_run_that_is_aborted_keeps_the_old_capture()
{
	printf '%s\n' 'read mem bar0' 'read nosuch bar0' >s
	sim 2 -w old run s
	expect_err_has 'the data so far is in old.partial'
	expect_old
}

test_a_dry_run_writes_nothing()
{
	each_writer 0 old -n
	each_writer 0 new -n
	# Finding the capability takes real reads.
	sim 0 -n -w old read mem DevCtl
	expect_old
	expect_files c old
}

test_a_full_disk_leaves_the_old_file()
{
	# The limit would also cut short the counts of "make coverage".
	export GCOV_PREFIX=/dev/null GCOV_ERROR_FILE=/dev/null
	full='ulimit -f "$1"; shift; exec tlpcraft -t sim "$@"'
	check 3 sh -c "$full" sh 1 save mem old
	expect_err_has 'File too large'
	check 3 sh -c "$full" sh 1 ladder c -o old
	expect_files c old

	# In blocks of 512 or 1024 bytes, this is more than one step of 64 KiB.
	check 3 sh -c "$full" sh 200 dump mem bar2 1M -o old --json
	expect_err_has 'the data so far is in old.partial'
	expect_json "select(.type == \"dump\") | .file == \"old.partial\" and
		.bytes == $(wc -c <old.partial)"

	yes 'read mem bar0' | head -n 5000 >s
	check 3 sh -c "($full) >/dev/null" sh 800 -w old run s
	expect_err_has 'the data so far is in old.partial.1'
	check 0 tlpcraft check old.partial.1
	expect_old
}

# signalled SIGNAL FILE ARGUMENT...: send SIGNAL once FILE holds something.
signalled()
{
	run sh -c 'signal=$1 file=$2; shift 2
		(until [ -s "$file" ] || ! kill -0 $$; do sleep 0.02; done
		 sleep 0.2; kill -"$signal" $$) 2>/dev/null &
		exec env --default-signal tlpcraft -t sim -q "$@" >/dev/null' sh "$@"
}

test_a_signal_leaves_the_old_file_and_names_the_new()
{
	yes 'dump mem bar2 1M -o /dev/null' | head -n 300 >s
	for signal in INT TERM HUP; do
		signalled $signal old.partial -w old run s
		expect_err_has 'the data so far is in old.partial'
		expect_old
		check 0 tlpcraft stats old.partial
		rm old.partial
	done
}

test_ctrl_c_keeps_a_dump_beside_the_old_file()
{
	printf '[port]\nmodel = root-port\n[port/big]\nmodel = memory\nbar0 = mem64-pref 128M\n' >t
	signalled INT old.partial -t sim:t dump big bar0.b 128M -o old
	expect_status 1
	expect_err_has 'old was not written; the data so far is in old.partial' \
		"after reading $(wc -c <old.partial) of"
	expect_old
}

test_links_modes_and_long_names()
{
	chmod 640 old
	ln -s old link
	THEN='assert test -L link' each_writer 0 link
	assert grep -q '<svg' old
	expect_eq "$(stat -c %a old)" 640

	ln -s absent dangling
	printf '%s\n' 'set mem fault=ur' 'dump mem bar0 4 -o dangling' | sim 1 run -
	expect_files c dangling link old
	sim 0 save mem dangling
	assert test -L dangling -a -s absent
	expect_eq "$(stat -c %a absent)" 644

	each_writer 0 "$(printf %0255d 0)"
	each_writer 2 absent.d/file
	mkdir directory
	each_writer 2 directory
}

test_what_is_read_only_is_refused_before_anything_is_sent()
{
	if [ "$(id -u)" = 0 ]; then
		need_program setpriv
		AS='setpriv --bounding-set=-dac_override --inh-caps=-dac_override'
	fi
	chmod 444 old
	THEN=expect_out each_writer 3 old
	chmod 644 old
	chmod 555 .
	defer chmod 755 "$PWD"
	THEN=expect_out each_writer 3 old
	expect_err_has 'a directory that you can write to'
	expect_old
}

test_root_leaves_a_file_to_its_owner()
{
	need_root
	chown 65534:65534 old
	each_writer 0 old
	expect_eq "$(stat -c %u:%g old)" 65534:65534
}

test_pipes_and_descriptors_are_written_in_place()
{
	tlpcraft -t sim save mem - >expected
	mkfifo fifo
	cat fifo >got &
	sim 0 save mem fifo
	wait
	assert test -p fifo
	assert cmp got expected

	sim 0 save mem /dev/stdout
	assert cmp "$OUT" expected
	sim 0 save mem /dev/fd/3 3>>old
	expect_eq "$(cat old)" "$(echo precious; cat expected)"
	each_writer 0 /dev/null
	assert test -c /dev/null
}

# More output than a pipe holds, then a line that leaves a trace
long_script()
{
	yes "$1" | head -n 3000 >s
	echo 'save mem end' >>s
	rm -f end
}

test_a_script_outlives_its_reader()
{
	for line in 'read mem bar0' 'dump mem bar0 256 -o -' "echo $(printf %0100d 0)"; do
		for command in 'run s' 'shell <s'; do
			long_script "$line"
			run sh -c "{ tlpcraft -t sim $command; echo \$? >status; } | head -c 1"
			expect_eq "$(cat status)" 3 "the status of $command"
			expect_err_has 'standard output: Broken pipe'
			assert test -s end
		done
	done
}

test_a_single_command_ends_quietly_with_its_capture_whole()
{
	run sh -c 'tlpcraft -t sim -w new dump mem bar2 1M -o - | head -c 1'
	expect_no_err
	check 0 tlpcraft check new
}

test_a_closed_stream_is_no_file_of_ours()
{
	long_script 'read mem bar0'
	check 3 sh -c 'tlpcraft -t sim -w out.txt run - <s >&-'
	expect_err_has 'standard output: Bad file descriptor'
	assert test -s end
	check 0 tlpcraft check out.txt

	check 2 sh -c 'tlpcraft -t sim -w err.txt read nosuch bar0 2>&-'
	expect_eq "$(cat err.txt)" '# tlpcraft capture 1'
	check 3 sh -c 'tlpcraft -t sim -w in.txt load mem bar0 - <&-'
	run sh -c 'tlpcraft -t sim save mem /dev/stdout >&-'
	assert test "$status" != 0
}

# inert ARGUMENT...: it shows $name, but not its control characters.
inert()
{
	run tlpcraft -t sim "$@"
	cat "$OUT" "$ERR" >"$_case/both"
	assert grep -q 'a.*\[2J' "$_case/both"
	! LC_ALL=C grep -q "$(printf '[\033\a\233]')" "$_case/both" || fail 'a control got through'
}

test_escape_sequences_never_print_raw()
{
	name=$(printf 'a\033[2J\a\302\233b')
	inert save mem "$name"
	inert save mem "$name" --json
	tlpcraft -t sim -q save root m
	inert diff root "$name"
	inert diff m "$name"
	inert dump mem bar0 4 -o "$name"
	echo 'nothing here' >"$name"
	inert decode "$name"
	inert run "$name"
	inert -w "$name" -n read mem bar0
	(ulimit -f 200; inert dump mem bar2 1M -o "$name")
	printf '%s\n' 'read mem bar0' 'expect value=5' >"$name"
	inert explore "$name" --schedules 1
	echo "echo '$name'" >s
	inert run s
	printf '[R]\noffset = 0\n[R.F]\nbits = 0\nvalues = 0:a\302\233[2J\n' >map
	inert --map map read mem R.F
}

test_a_suggested_command_can_be_pasted()
{
	printf '%s\n' 'read card bar0' >"bob's script"
	for name in "bob's.ini" 'a "$b'"'"'s.ini'; do
		printf '[port]\nmodel = root-port\n[port/card]\nmodel = memory\n' >"$name"
		check 2 tlpcraft -t "sim:$name" read card bar5
		check 0 sh -c "$(sed -n 's/.*with: //p' "$ERR")"
		expect_out_has card
		check 0 tlpcraft -t "sim:$name" explore "bob's script" --schedules 1
		check 0 sh -c "$(sed -n 's/SEED/1/; s/^To replay one: //p' "$OUT")"
	done
}

run_tests "$@"
