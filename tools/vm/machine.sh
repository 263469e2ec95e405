# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154 # part of tools/vm/run, which sets the variables
#
# The guest's hardware, as arguments for QEMU. "tools/vm/run --help" draws it.

choose_machine()
{
	case $arch in
	amd64)	cpu=x86_64; need iasl ;;
	arm64)	cpu=aarch64 ;;
	*)	die "no guest for '$arch'; there are amd64 and arm64" ;;
	esac
	need "qemu-system-$cpu"
	case $arch-$machine in
	*-|amd64-q35)	root_bus=pcie.0 ;;
	amd64-pc)	root_bus=pci.0 ;;
	*)		die "no machine '$machine' for $arch; amd64 has q35 and pc" ;;
	esac
	[ "$machine$iommu" != pcyes ] || die "a pc has no IOMMU; use q35"
}

# root_port NAME SLOT [BUS]
root_port()
{
	echo "-device pcie-root-port,id=$1,bus=${3:-pcie.0},addr=$2,chassis=1,slot=$2"
}

# ivshmem NAME SIZE WHERE
ivshmem()
{
	echo "-object memory-backend-ram,id=$1-memory,size=$2"
	echo "-device ivshmem-plain,id=$1,memdev=$1-memory,$3"
}

conventional_devices()
{
	echo "-device pci-bridge,id=bridge,bus=pci.0,addr=2,chassis_nr=1"
	echo "-device nvme,id=nvme,bus=bridge,addr=1,serial=tlpcraft0"
	echo "-device e1000e,id=e1000e,bus=bridge,addr=2,romfile="
	echo "-device edu,id=edu,bus=bridge,addr=3"
}

express_devices()
{
	root_port port0 2
	echo "-device x3130-upstream,id=switch,bus=port0"
	for i in 0 1 2; do
		echo "-device xio3130-downstream,id=down$i,bus=switch,addr=$i,chassis=2,slot=$i"
	done
	echo "-device nvme,id=nvme,bus=down0,serial=tlpcraft0"
	echo "-device e1000e,id=e1000e,bus=down1,romfile="
	echo "-device edu,id=edu,bus=down2"

	root_port port1 3
	echo "-device nvme-subsys,id=subsystem"
	printf %s "-device nvme,id=sriov,bus=port1,serial=tlpcraft1,subsys=subsystem,"
	echo "sriov_max_vfs=2,sriov_vq_flexible=4,sriov_vi_flexible=2,max_ioqpairs=8,msix_qsize=8"

	root_port port2 4
	echo "-device virtio-rng-pci,id=rng,bus=port2,aer=on"
	root_port spare 5
}

devices()
{
	if [ "$machine" = pc ]; then conventional_devices; else express_devices; fi
	echo "-device pci-testdev,id=testdev,bus=$root_bus,addr=6,membar=64G"
	ivshmem ivshmem 4M "bus=$root_bus,addr=7"
	[ -n "$disk" ] || return 0
	truncate -s 1M "$tmp/lab/disk"
	quote -drive "if=none,id=disk,format=raw,file=$tmp/lab/disk" -device nvme-ns,drive=disk,bus=nvme
}

# QEMU has only one PCI domain, but the firmware may say otherwise: see domain1.asl.
second_domain()
{
	iasl -p "$tmp/domain1" "$top/tools/vm/domain1.asl" >/dev/null
	quote -acpitable "file=$tmp/domain1.aml"
	echo "-device pxb-pcie,id=expander,bus=pcie.0,addr=8,bus_nr=0x80"
	root_port port3 0 expander
	ivshmem domain1 1M bus=port3
}

# port NAME BACKEND: a character device that the guest knows as /dev/lab/NAME.
port()
{
	quote -chardev "$2,id=$1" -device "virtserialport,chardev=$1,name=$1"
}

# directory TAG PATH SLOT
directory()
{
	quote -fsdev "local,id=$1,path=$(echo "$2" | sed 's/,/,,/g'),security_model=none" \
	      -device "virtio-9p-pci,fsdev=$1,mount_tag=$1,bus=$root_bus,addr=$3"
}

# Without ioeventfd, what the guest writes has arrived by the time it powers off.
channels()
{
	echo "-device virtio-serial-pci,bus=$root_bus,addr=1e,max_ports=6,vectors=2,ioeventfd=off"
	quote -serial "file:$tmp/console" -D "$tmp/lab/trace" \
	      -qmp "unix:$tmp/monitor,server=on,wait=off"
	port stdout file,path=/dev/fd/3
	port stderr file,path=/dev/fd/4
	port status "file,path=$tmp/status"
	port monitor "socket,path=$tmp/monitor"
	[ -z "$interactive" ] || echo "-chardev stdio,id=tty,signal=off -device virtconsole,chardev=tty"
	directory lab "$tmp/lab" 1d
	# A test can put a file there for a device's romfile.
	quote -L "$tmp/lab"
	[ -z "$share" ] || directory host "$share" 1c
}

# On a busy host the guest's own calibration can be out by a factor of twenty. Its
# TSC is the host's, from whose rate x86 Linux takes its BogoMIPS.
host_tsc_rate()
{
	[ "$host_arch" != amd64 ] ||
		awk '/^bogomips/ { printf "tsc_early_khz=%d", $3 * 500; exit }' /proc/cpuinfo
}

q35()
{
	echo "-machine q35,sata=off,smm=off"
	# Linux gets native hot-plug only where ACPI does not offer its own.
	[ -z "$native_hotplug" ] || echo "-global ICH9-LPC.acpi-pci-hotplug-with-bridge-support=off"
	# With interrupt remapping, Linux 6.1 warns of a domain that no IOMMU serves.
	if [ -n "$iommu" ]; then echo "-device intel-iommu,intremap=on"; else second_domain; fi
}

platform()
{
	if [ "$arch" = arm64 ]; then
		echo "-machine virt,gic-version=max${iommu:+,iommu=smmuv3} -cpu cortex-a57"
		cmdline="console=ttyAMA0 $cmdline"
	else
		if [ "$machine" = pc ]; then echo "-machine pc"; else q35; fi
		# A busy host must not pass for a broken timer, nor bus 0x80 for part of domain 0.
		cmdline="console=ttyS0 no_timer_check tsc=reliable pci=lastbus=0 $cmdline"
		cmdline="$(host_tsc_rate) $cmdline"
	fi
	[ "$accel" != kvm ] || echo "-cpu host"
}

machine_arguments()
{
	cmdline='loglevel=5 panic=-1 oops=panic mitigations=off cryptomgr.notests'
	# KASAN does the work of slub_debug, and more.
	[ "$kernel" = debug ] || cmdline="$cmdline slub_debug=FZP"
	# With a thread for each CPU, QEMU 7.2 may run a breakpoint that the kernel has since
	# patched away, which is an oops. The debug kernel has no jump labels to patch.
	threads=
	[ "$accel" = kvm ] || [ "$cpus" = 1 ] || [ "$kernel" = debug ] || threads=,thread=single
	{
		echo "qemu-system-$cpu -nodefaults -display none -no-reboot -m 1536"
		echo "-accel $accel$threads"
		platform
		devices
		channels
		quote -smp "$cpus" -kernel "$image" -initrd "$tmp/initramfs" -append "$cmdline$append"
	} | tr '\n' ' '
}
