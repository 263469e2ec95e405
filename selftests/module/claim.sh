#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # $dev is for tlpcraft, and $x for jq
#
# Claims behind an IOMMU: DMA, interrupts and blocked DMA, judged by QEMU's own trace.

. "$(dirname "$0")/../lib.sh"
. "$(dirname "$0")/lib/host.sh"
. "$(dirname "$0")/lib/claim.sh"

setup()
{
	need_iommu
	need_device edu
}

test_dma_round_trip()
{
	claim --buffer 64K --at 0x7f0000
	expect_eq "$buffer" 0x7f0000
	qemu_events 'vtd_dmar_translate smmuv3_translate_success' round_trip
	for page in 0x7f0000 0x7f1000; do
		assert grep -qE "dev 05:00.00 iova $page |sid=0x500 iova=$page " events
	done
	expect_json 'select(.type == "interrupt") | .mode == "msi" and .tlp.kind == "MWr"'
}

test_the_default_claim_and_who_shows_it()
{
	claim
	group=$(basename "$(realpath "$sys/iommu_group")")
	expect_eq "$(basename "$(realpath "$sys/driver")")" tlpcraft
	expect_eq "$(setpci -s "$dev" COMMAND | cut -c 4 | tr 7 6)" 6 'decoding and Bus Master'
	for command in list probe; do
		check 0 tlpcraft --json $command "$dev"
		expect_json 'select(.type == "claim") | .address == "0x100000" and .confined and
			     .size == 1048576 and .irq_confined and .group == $group and
			     .irq == "msi" and .vectors == 1' --argjson group "$group"
	done
	check 0 tlpcraft dump "$dev" buffer 1M -o bytes
	head -c 1048576 /dev/zero | assert cmp - bytes
}

# More than one mapping, from within a page. A short dump is not mapped, and so judges the others.
test_a_long_load_and_dump_at_an_odd_offset()
{
	claim --buffer 5M
	head -c 4300000 /dev/urandom >in
	check 0 tlpcraft load "$dev" buffer+1003 in
	check 0 tlpcraft dump "$dev" buffer+1002 4300002 -o out
	{ printf '\0'; cat in; printf '\0'; } | assert cmp - out
	check 0 tlpcraft dump "$dev" buffer+400f03 512 -o out
	tail -c +$((0x3fff00 + 1)) in | head -c 512 | assert cmp - out
}

test_an_msi_is_the_write_that_the_device_made()
{
	need_x86
	claim --irq msi
	qemu_events vtd_ir_remap_msi tlpcraft -q write "$dev" bar0+60 1
	check 0 tlpcraft --json irq "$dev"
	address=0x$(setpci -s "$dev" CAP_MSI+4.l)
	expect_json '.type == "interrupt" and .count == 1 and .origin == "reconstructed" and
		     .tlp.address == $address and .tlp.requester == "05:00.0" and
		     .tlp.data == "00000000"' --arg address "$address"
	assert grep -q "(addr $address, data 0x0) ->" events
	acknowledge | play
}

# In four commands, with an irq after the second, third and fourth.
count_10000()
{
	yes 'write $dev bar0+60 1
write $dev bar0+64 1' | head -n 5000 >raise.tlp
	for rounds in 2 1 1; do
		for _ in $(seq $rounds); do
			tlpcraft -q run -D "dev=$dev" raise.tlp
		done
		tlpcraft -q irq "$dev"
	done >"$OUT"
	expect_out '0 5000' '0 2500' '0 2500'
	check 1 tlpcraft irq "$dev" --timeout 0s
}

# A CPU that does not make the writes itself may take two interrupts in a row as one.
need_one_cpu()
{
	[ "$(nproc)" = 1 ] || skip "several CPUs can merge interrupts"
}

test_10000_msis_are_counted()
{
	need_one_cpu
	claim --irq msi
	qemu_events vtd_ir_remap_msi count_10000
	[ "$(uname -m)" != x86_64 ] ||
		expect_eq "$(grep -c "(addr 0x$(setpci -s "$dev" CAP_MSI+4.l)," events)" 10000 \
			"the number of MSIs that QEMU saw"
}

test_10000_intx_are_counted()
{
	need_one_cpu
	claim --irq intx
	count_10000
}

test_each_interrupt_is_waited_for()
{
	claim
	yes 'write $dev bar0+60 1
irq $dev --timeout 20s
write $dev bar0+64 1' | head -n 600 | play -q
	expect_eq "$(sort "$OUT" | uniq -c | tr -s ' ')" ' 200 0 1'
}

test_intx_is_rearmed_once_it_is_acknowledged()
{
	claim --irq intx
	play <<-'END'
		write $dev bar0+60 1
		irq $dev --timeout 20s
		expect mode=intx count=1 tlp.wire=34000000050000200000000000000000
		irq $dev --timeout 30ms
		expect reason=timeout
		write $dev bar0+64 1
		write $dev bar0+60 1
		irq $dev --timeout 20s
		expect count=1
	END
	check 1 tlpcraft irq "$dev" --timeout 0s
	expect_err_has 'INTx is still asserted'
	acknowledge | play
	round_trip
}

# The example has its admin queue on vector 0 and its I/O queue on vector 1.
test_the_nvme_example_writes_a_block_through_two_msix_vectors()
{
	need_device nvme
	qemu-trace true
	[ -e /run/lab/disk ] || skip "needs a disk: tools/vm/run --disk"
	keep "$dev" COMMAND
	defer "tlpcraft release $dev >/dev/null 2>&1"
	qemu_events 'pci_nvme_irq_msix pci_nvme_identify_ctrl pci_nvme_write pci_nvme_read' \
		check 0 tlpcraft --json run "$TOP/Documentation/examples/nvme.tlp" -D "dev=$dev" \
		-D overwrite_block=5
	expect_json_lines '[.[] | select(.type == "interrupt") | [.mode, .vector, .count]] ==
			   ([0, 0, 0, 1, 1] | map(["msix", ., 1]))'
	expect_eq "$(sed -n 's/^pci_nvme_irq_msix.* //p' events | tr -d '\n')" 00011 "QEMU's vectors"
	expect_eq "$(grep -cE '_identify_ctrl|_(read|write) .* lba 0x5' events)" 3
	serial=$(printf '%-20s' tlpcraft0 | od -An -v -t x1 | tr -d ' \n')
	expect_out_has "\"data\":\"$serial\""
	expect_eq "$(dd if=/run/lab/disk bs=512 skip=5 count=1 2>/dev/null | head -c 8)" tlpcraft
}

# ICS raises a cause, IVAR gives five causes a vector each, and IMS lets them through.
test_msix_vectors_are_counted_apart()
{
	need_device e1000e
	claim --vectors 3
	play <<-'END'
		write $dev bar0+e4 0x000cba98
		write $dev bar0+dc 0x01f00000
		write $dev bar0+d0 0x01f00000
		write $dev bar0+c8 0x00400000
		write $dev bar0+c8 0x00100000
		irq $dev 2 --timeout 20s
		expect vector=2 count=1
		irq $dev 1 --timeout 0s
		expect reason=timeout
		irq $dev --timeout 20s
		expect vector=0 count=1
		write $dev bar0+d0 0x01f00000
		write $dev bar0+c8 0x00800000
	END
	check 1 tlpcraft irq "$dev" --timeout 100ms
	expect_err_has 'vector 3 has one pending' '--vectors 4'
	ends 2 no-such-vector irq "$dev" 3
}

test_a_stray_write_is_blocked_and_reported_by_all()
{
	claim
	rest_the_log
	stray_write 0x500124
	check 1 tlpcraft irq "$dev" --timeout 0s
	expect_err_has 'no interrupt came' 'blocked a write by 05:00.0 to the page at 0x500000'
	check 1 tlpcraft --json probe "$dev"
	expect_json 'select(.rule == "dma-fault") | .message | contains("0x500000")'
	check 0 tlpcraft release "$dev"
	expect_err_has 'blocked a write by 05:00.0 to the page at 0x500000'
}

test_reports_that_the_kernel_drops_are_counted()
{
	need_x86
	claim
	rest_the_log
	for page in 1 2 3 4 5 6; do
		transfer "0x60${page}000" 0x40000 1
	done | play -q
	logged=$(dmesg | grep -c 'DMA Read.*fault addr 0x60[1-6]000')
	check 0 tlpcraft --json release "$dev"
	expect_json_lines 'map(select(.direction == "read") | .count) | add == $n' --argjson n "$logged"
	[ "$logged" -lt 6 ] || skip "the guest was so slow that the kernel logged all six"
	expect_json 'select(.rule == "dma-fault-dropped") | .count == 6 - $n and .severity == "error"' \
		--argjson n "$logged"
}

# Each form is from drivers/iommu/intel/dmar.c: of Linux 6.1 to 6.12, and of 7.3.
test_only_the_groups_own_faults_are_reported()
{
	need_x86
	claim
	tail='[fault reason 0x06] PTE Read access is not set'
	for line in "NO_PASID] Request device [05:00.0] fault addr 0x1000" \
		    "PASID 0x1] Request device [0000:05:00.0] fault addr 0x2000" \
		    "NO_PASID] Request device [0001:05:00.0] fault addr 0x3000" \
		    "NO_PASID] Request device [03:00.0] fault addr 0x4000"; do
		echo "DMAR: [DMA Read $line $tail" >/dev/kmsg
	done
	check 0 tlpcraft --json release "$dev"
	expect_json_lines 'map(select(.type == "finding") | .address) == ["0x1000", "0x2000"]'
}

# Bit 0 of the Fault Status register says that the IOMMU itself has had no room for a fault.
test_a_loss_is_an_error_only_after_a_fault_of_the_group()
{
	need_x86
	for case in '03:00.0 warning' '05:00.0 error'; do
		claim
		echo "DMAR: [DMA Read NO_PASID] Request device [${case% *}] fault addr 0x0" >/dev/kmsg
		tlpcraft -q release "$dev" 2>/dev/null
		claim
		echo 'DMAR: DRHD: handling fault status reg 3' >/dev/kmsg
		check 0 tlpcraft --json release "$dev"
		expect_json 'select(.type == "finding") | .rule == "dma-fault-dropped" and
			     .severity == $severity' --arg severity "${case#* }"
	done
}

test_a_timeout_names_bus_master()
{
	claim
	setpci -s "$dev" COMMAND=0:4
	ends 1 timeout irq "$dev" --timeout 10ms
	expect_out_has 'Bus Master of 05:00.0 is off'
	take_advice
	keep "$(above)" COMMAND
	setpci -s "$(above)" COMMAND=0:4
	ends 1 timeout irq "$dev" --timeout 10ms
	expect_out_has 'Bus Master of 02:02.0 is off'
	take_advice
	check 1 tlpcraft irq "$dev" --timeout 10ms
	expect_err_has 'Bus Master is on'
}

test_a_claim_turns_bus_master_on_in_the_bridges()
{
	keep "$(above)" COMMAND
	setpci -s "$(above)" COMMAND=0:4
	claim
	expect_eq $((0x$(setpci -s "$(above)" COMMAND) & 4)) 4 'Bus Master of the port'
}

test_after_a_reset_from_the_port_the_advice_is_to_claim_again()
{
	claim
	tlpcraft -q save "$dev" saved
	setpci -s "$(above)" BRIDGE_CONTROL=40:40 BRIDGE_CONTROL=0:40
	check 1 tlpcraft irq "$dev" --timeout 0s
	expect_err_has 'MSI Enable is clear'
	run tlpcraft restore "$dev" saved
	expect_eq "$(tlpcraft -q read "$dev" bar0)" 0x010000ed
	check 1 tlpcraft -q probe "$dev"
	expect_out_has 'error claim-irq-off'
	tlpcraft -q release "$dev"
	claim
	round_trip
}

test_only_the_msi_registers_need_force()
{
	need_device nvme
	claim
	play <<-'END'
		read $dev bar0+8
		write $dev bar0+24 0
		write $dev CACHE_LINE_SIZE 0
		write $dev CAP_MSIX+2.w 0
		expect outcome=refused reason=claim-msi-write
		write $dev bar0+200c 1
		expect outcome=refused reason=claim-msi-write
		write $dev BASE_ADDRESS_0 0
		expect outcome=refused reason=bar-write
		write $dev bar0+200c 1 --force
	END
	check 1 tlpcraft irq "$dev" --timeout 0s
	expect_err_has 'vector 0 is masked'
	need_device edu
	claim
	ends 3 claim-msi-write write "$dev" CAP_MSI+4.l 0
	tlpcraft -q release "$dev"
	claim --irq none
	check 0 tlpcraft write "$dev" CAP_MSI+4.l 0
}

# testdev has no reset, so nothing but the release puts its registers back.
test_release_leaves_config_space_as_it_was_found()
{
	for case in 'edu msi' 'edu intx' 'nvme msix' 'e1000e msi' 'testdev none'; do
		need_device "${case% *}"
		keep "$dev" COMMAND
		setpci -s "$dev" COMMAND=5 CACHE_LINE_SIZE=8
		config_space >before
		claim --irq "${case#* }"
		tlpcraft -q write "$dev" CACHE_LINE_SIZE 0x10
		check 0 tlpcraft --json release "$dev"
		expect_json '.bus_master == false and .kept == false'
		expect_eq "$(setpci -s "$dev" COMMAND)" 0001 "Command of $case"
		config_space | assert diff before -
		assert test ! -e "$sys/driver"
		expect_eq "$(cat "$sys/driver_override")" '(null)'
	done
}

# refused REASON ARGUMENT...: the claim of $dev is refused, and nothing has changed.
refused()
{
	state()
	{
		lspci -xxxx -s "$dev"
		cat "$sys/driver_override" "$sys/enable" "$sys/iommu_group/type"
		readlink "$sys/driver" || :
	}
	_why=$1
	shift
	state >before
	ends 3 "$_why" claim "$dev" "$@"
	state | assert diff before -
}

test_refusals_of_addresses_and_interrupts()
{
	refused address-reserved --at "$(awk '$3 == "msi" { print $1 }' \
		"$sys/iommu_group/reserved_regions")"
	refused address-reserved --at "$(bar 0)"
	expect_out_has 'a window of a bridge above'
	refused out-of-reach --at 0xfffffffffff00000
	refused out-of-reach --dma-bits 20
	refused no-irq-mode --irq msix
	refused too-few-vectors --vectors 2
	echo 1 >"$CONFIGFS/host/read_only"
	defer "echo 0 >$CONFIGFS/host/read_only"
	refused read-only
}

test_refusals_of_functions_in_use()
{
	echo pci-stub >"$sys/driver_override"
	defer "echo >$sys/driver_override"
	refused claim-override
	take_advice
	bind_driver pci-stub "$dev"
	refused claim-driver
	expect_out_has pci-stub
	dev=$(above) sys=$PCI/$dev
	refused claim-bridge
	need_device sriov
	enable_vfs
	refused claim-driver
	echo "$dev" >"$sys/driver/unbind"
	defer "echo $dev >/sys/bus/pci/drivers/pci-pf-stub/bind"
	refused claim-vfs
}

test_a_wiped_bar_is_refused()
{
	keep "$dev" BASE_ADDRESS_0
	setpci -s "$dev" BASE_ADDRESS_0=0
	refused bar-moved
}

test_a_virtual_function_can_be_claimed()
{
	need_device sriov
	enable_vfs
	# Without ACS, as on arm64, the physical function is in the same group.
	echo "$dev" >"$sys/driver/unbind"
	defer "echo $dev >/sys/bus/pci/drivers/pci-pf-stub/bind"
	dev=$vf
	claim
	run_traced tlpcraft read "$dev" bar0+8
	expect_status 0
	expect_accesses nvme 1
}

test_unbinding_and_unloading_end_a_claim()
{
	claim
	ends 3 already-claimed claim "$dev"
	echo "$dev" >"$sys/driver/unbind"
	ends 3 not-claimed read "$dev" buffer
	claim
	defer 'modprobe tlpcraft'
	rmmod tlpcraft
	assert test ! -e "$sys/driver"
	expect_eq "$(setpci -s "$dev" COMMAND | cut -c 4 | tr 3 2)" 2 'Bus Master'
}

test_a_capture_and_the_tracepoints_have_interrupts_and_faults()
{
	echo >"$TRACEFS/trace"
	defer "echo 0 >$TRACEFS/events/tlpcraft/enable"
	for event in claim interrupt dma_fault; do
		echo 1 >"$TRACEFS/events/tlpcraft/tlpcraft_$event/enable"
	done
	claim --buffer 8K
	rest_the_log
	{ transfer 0x40000 0x500000 7; acknowledge; echo 'irq $dev'; } >stray.tlp
	check 1 tlpcraft --json -w capture.pcap run -D "dev=$dev" stray.tlp
	wire=$(jq -r 'select(.type == "interrupt").tlp.wire' "$OUT")
	check 0 tlpcraft --json decode capture.pcap
	expect_json_lines 'map(select(.wire == $wire and .origin == "synthesised")) | length == 1' \
		--arg wire "$wire"
	expect_json 'select(.type == "interrupt") | .count == 1 and .tlp.wire == $wire' \
		--arg wire "$wire"
	expect_json 'select(.rule == "dma-fault") | .address == "0x500000"'
	check 1 tlpcraft --json check capture.pcap
	expect_json 'select(.type == "finding") | .rule == "dma-fault"'
	check 0 tlpcraft ladder capture.pcap
	expect_out_has 'blocked a write at 0x500000'

	tlpcraft -q release "$dev" 2>/dev/null
	check 0 cat "$TRACEFS/trace"
	expect_out_has 'tlpcraft_interrupt: function=05:00.0 mode=msi vector=0' \
		'action=claim address=0x100000 size=8192 confined=1 irq=msi vectors=1' \
		'kind=write requester=05:00.0 page=0x500000 count=1' 'action=release'
}

run_tests "$@"
