#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# dump, load, poll and latency on QEMU's devices.

. "$(dirname "$0")/../lib.sh"

# switch_on NAME
switch_on()
{
	need_device "$1"
	defer "setpci -s $dev COMMAND=$(setpci -s "$dev" COMMAND)"
	setpci -s "$dev" COMMAND=2:2
}

# start COMMAND...: in the background, with its output in the pipe that is descriptor 7.
# A full pipe holds it still, so that a test can act while it is midway.
start()
{
	mkfifo pipe
	"$@" >pipe 2>errors &
	started=$!
	exec 7<pipe
}

# finish STATUS: the rest of its output is in the file "rest".
finish()
{
	cat <&7 >rest
	status=0
	wait "$started" || status=$?
	cp errors "$ERR"
	expect_eq "$status" "$1" 'the exit status'
}

# Makes $dev vanish from its bus without Linux knowing, as if it had died.
cut_off()
{
	port=$(basename "$(realpath "$sys/..")")
	defer "setpci -s $port SECONDARY_BUS=$(setpci -s "$port" SECONDARY_BUS)"
	setpci -s "$port" SECONDARY_BUS=77
}

test_4_mib_loaded_into_ivshmem_dump_back_identical()
{
	switch_on ivshmem
	head -c 4194304 /dev/urandom >file
	check 0 tlpcraft load "$dev" bar2 file
	check 0 tlpcraft dump "$dev" bar2 4M -o back --width 8
	assert cmp file back
	# A second witness, lest both be wrong alike.
	bar2=$(sed -n '3s/ .*//p' "$sys/resource")
	expect_eq $(($(devmem $((bar2 + 0x3ffffc)) 32))) $(($(tail -c 4 file | od -An -tu4)))
}

test_each_access_has_the_stated_width()
{
	switch_on nvme
	run_traced tlpcraft dump "$dev" bar0.q 16
	expect_accesses nvme 2
	run_traced tlpcraft dump "$dev" bar0 16
	expect_accesses nvme 4
	run_traced tlpcraft dump "$dev" bar0 16 --width 2
	expect_accesses nvme 8
}

test_load_reads_only_to_verify()
{
	switch_on edu
	printf '\1\2\3\4' >file
	run_traced tlpcraft load "$dev" bar0+4 file
	expect_status 0
	expect_accesses edu-mmio 1
	# This register reads as the inverse of what was written.
	check 1 tlpcraft load "$dev" bar0+4 file --verify
	expect_err_has '4 of 4 bytes read back differently' 'bar0+0x4, is 0xfe, not 0x01'
}

test_a_device_lost_during_a_dump()
{
	switch_on edu
	start tlpcraft dump "$dev" bar0 1M -o -
	dd bs=1 count=1 <&7 >first 2>/dev/null
	cut_off
	finish 1
	expect_err_has "after reading $(cat first rest | wc -c) of 1048576 bytes"
}

test_a_device_lost_during_a_load()
{
	switch_on domain1
	head -c 1048576 /dev/zero >file
	start tlpcraft load "$dev" bar2 file --trace
	read -r _ <&7
	setpci -s "$dev" COMMAND=0:2
	finish 1
	assert grep -q 'after writing [1-9][0-9]* of 1048576 bytes' errors
}

test_poll_sees_a_value_arrive()
{
	switch_on ivshmem
	tlpcraft write "$dev" bar2 0
	start tlpcraft poll "$dev" bar2 0x100:0xf00 --timeout 60s --trace
	read -r _ <&7
	tlpcraft write "$dev" bar2 0x5100
	finish 0
	assert grep -q '^bar2 is 0x00005100 after' rest
}

test_real_all_ones_match()
{
	switch_on ivshmem
	tlpcraft write "$dev" bar2 0xffffffff
	check 0 tlpcraft poll "$dev" bar2 1:1
	check 0 tlpcraft latency "$dev" bar2 --count 10
	expect_err_has '10 of 10 reads returned all-ones'
}

test_all_ones_from_a_dead_card_never_match()
{
	switch_on edu
	cut_off
	for target in host sysfs; do
		check 1 tlpcraft -t "$target" poll "$dev" COMMAND.Mem 1
		expect_err_has 'does not answer'
	done
	check 1 tlpcraft poll "$dev" bar0 1:1
}

test_all_ones_beside_error_bits_never_match()
{
	switch_on rng
	defer "setpci -s $dev CAP_EXP+a.w=f ECAP_AER+4.l=ffffffff"
	# The message data of an MSI-X vector keeps what is written.
	tlpcraft write "$dev" bar1+8 0xffffffff
	defer "tlpcraft write -q $dev bar1+8 0"
	monitor pcie_aer_inject_error rng 0x100000
	check 1 tlpcraft poll "$dev" bar1+8 1:1 --timeout 10ms
	expect_err_has 'may be a failed read'
}

test_latency_times_each_read_in_the_kernel()
{
	switch_on edu
	run_traced tlpcraft latency "$dev" bar0 --count 300 --json
	expect_status 0
	expect_accesses edu-mmio 300
	expect_json '.clock == "kernel" and .reads == 300 and .all_ones == 0 and .max_ns > 0 and
		.min_ns <= .median_ns and .median_ns <= .p99_ns and .p99_ns <= .max_ns and
		has("clock_ns") and ([.histogram[].count] | add) == 300'
}

test_a_long_latency_run_can_be_interrupted()
{
	switch_on edu
	run timeout -s INT 3 tlpcraft latency "$dev" bar0 --count 10000000 --json
	expect_json 'select(.reads) | .reads > 0 and .reads < 10000000'
	check 0 tlpcraft read "$dev" bar0
}

test_a_logged_header_is_replayed()
{
	switch_on edu
	read -r bar0 _ <"$sys/resource"
	check 0 tlpcraft send -q 00000001 0000000f "$(printf %08x "$bar0")" e7209dce
	expect_out 0x010000ed
}

test_a_masked_write_does_not_build_on_all_ones()
{
	switch_on ivshmem
	tlpcraft write "$dev" bar2 0xffffffff
	check 1 tlpcraft write "$dev" bar2 0:1
	expect_err_has 'nothing was written' 'bar2+0x0.l 0xfffffffe'
	expect_eq "$(devmem "$(sed -n '3s/ .*//p' "$sys/resource")" 32)" 0xFFFFFFFF
}

test_a_module_unloaded_during_a_load()
{
	switch_on ivshmem
	head -c 1048576 /dev/zero >file
	start tlpcraft load "$dev" bar2 file --trace
	read -r _ <&7
	defer 'modprobe tlpcraft'
	wait_until 30 rmmod tlpcraft
	finish 3
	expect_err_has 'the module has been unloaded' modprobe
	assert grep -q 'after writing [1-9][0-9]* of 1048576 bytes' errors
}

run_tests "$@"
