// SPDX-License-Identifier: GPL-2.0-only
/* Why a request to real hardware did not go as asked, and what to do next. */
#include "target/reason.h"

static const struct tlpcraft_reason_info reasons[] = {
	[TLPCRAFT_REASON_MALFORMED] = {
		"malformed", "the TLP breaks the rule '{name}': {rule}",
		"fix the TLP; or with --malformed, a fabric sends it as it is",
	},
	[TLPCRAFT_REASON_CONFIG_READS_ONLY] = {
		"config-reads-only",
		"this target can only read config space",
		"load the module and use -t host, or try the request on a model with -t sim",
	},
	[TLPCRAFT_REASON_CONFIG_ONLY] = {
		"config-reads-only",
		"sysfs reaches only config space",
		"load the module and use -t host, or try the request on a model with -t sim",
	},
	[TLPCRAFT_REASON_SYSFS_DENIED] = {
		"no-privilege",
		"a config write through sysfs needs {name}",
		"run as root, with sudo; in a container, grant CAP_SYS_ADMIN and a writable /sys",
	},
	[TLPCRAFT_REASON_NOT_IN_SOURCE] = {
		"not-in-source",
		"the source gives only the first {d1} bytes of {fn}'s config space, not offset {x0}",
		"run as root, or make the dump with: sudo lspci -xxxx",
	},
	[TLPCRAFT_REASON_NOT_IN_TEXT] = {
		"not-in-source",
		"bits {x1} at offset {x0} of {fn} are unknown: the dump does not give them",
		"read a field by its name, or make the dump with: sudo lspci -xxxx",
	},
	[TLPCRAFT_REASON_PARTLY_IN_TEXT] = {
		"partly-in-source",
		"bits {x1} of this register are unknown, since lspci's text lacks them; 0 stands in",
	},
	[TLPCRAFT_REASON_NOT_LISTED] = {
		"not-listed",
		"the source lists no function {fn}",
		"the command 'list' shows its functions",
	},
	[TLPCRAFT_REASON_KIND_NOT_SENDABLE] = {
		"kind-not-sendable",
		"a CPU cannot put a {name} on a link; it makes only plain reads and writes",
		"send it on a fabric, with -t sim",
	},
	[TLPCRAFT_REASON_POISON_NOT_SENDABLE] = {
		"poison-not-sendable",
		"a CPU cannot poison a request (ep=1)",
		"send it on a fabric, with -t sim",
	},
	[TLPCRAFT_REASON_ZERO_LENGTH_NOT_SENDABLE] = {
		"zero-length-not-sendable",
		"a CPU cannot make an access with no byte enabled",
		"to flush earlier writes, read a register that has no side effects; or use -t sim",
	},
	[TLPCRAFT_REASON_WIDTH_NOT_SENDABLE] = {
		"width-not-sendable",
		"this kernel cannot make one access of {d0} bytes",
		"use --width 4, if the device accepts two 32-bit accesses",
	},
	[TLPCRAFT_REASON_NO_RAWIO] = {
		"no-rawio",
		"config writes, BAR accesses, claims and watching need CAP_SYS_RAWIO",
		"run as root, with sudo; in a container, grant that capability",
	},
	[TLPCRAFT_REASON_LOCKDOWN] = {
		"lockdown",
		"kernel lockdown forbids config writes, BAR accesses, claims and watching",
		"config reads still work; for more, boot without lockdown (often: without Secure Boot)",
	},
	[TLPCRAFT_REASON_READ_ONLY] = {
		"read-only",
		"writes to real hardware are switched off",
		"allow them with: echo 0 > /sys/kernel/config/tlpcraft/host/read_only",
	},
	[TLPCRAFT_REASON_AMBIGUOUS_DOMAIN] = {
		"ambiguous-domain",
		"domains {x0} and {x1} both claim this request, and a TLP names no domain",
		"choose one with --domain {x0} or --domain {x1}",
	},
	[TLPCRAFT_REASON_BUSY] = {
		"busy",
		"{fn} is locked by a probe, reset or removal",
		"try again when that has ended",
	},
	[TLPCRAFT_REASON_GONE] = {
		"gone",
		"{fn} has been removed or unplugged",
		"when it is back, find it with: echo 1 > /sys/bus/pci/rescan",
	},
	[TLPCRAFT_REASON_IN_RECOVERY] = {
		"in-recovery",
		"the driver of {fn} has not recovered it from a PCIe error",
		"if the kernel's log says that recovery failed, remove and rescan it with: echo 1 > /sys/bus/pci/devices/{sysfs}/remove; echo 1 > /sys/bus/pci/rescan",
	},
	[TLPCRAFT_REASON_DRIVER_BOUND] = {
		"driver-bound",
		"{fn} is in use by the driver {name}, and a read can have side effects",
		"read anyway with --shared, or unbind it: echo {sysfs} > /sys/bus/pci/devices/{sysfs}/driver/unbind",
	},
	[TLPCRAFT_REASON_DRIVER_BOUND_WRITE] = {
		"driver-bound-write",
		"{fn} is in use by the driver {name}, and a write can disturb it",
		"write anyway with --force, or unbind it: echo {sysfs} > /sys/bus/pci/devices/{sysfs}/driver/unbind",
	},
	[TLPCRAFT_REASON_BAR_IN_USE] = {
		"bar-in-use",
		"another part of the kernel has claimed bar{d0} of {fn}; /proc/iomem or /proc/ioports names it",
		"read anyway with --shared, or write with --force",
	},
	[TLPCRAFT_REASON_BRIDGE_WRITE] = {
		"bridge-write",
		"{fn} is a bridge, and a write can cut off everything behind it{drivers}",
		"write anyway with --force",
	},
	[TLPCRAFT_REASON_BAR_WRITE] = {
		"bar-write",
		"the write would move a BAR of {fn}: the kernel assigned {x1} to register {x0}, and would not know",
		"move it anyway with --force; tlpcraft list shows its size without that",
	},
	[TLPCRAFT_REASON_BAR_MOVED] = {
		"bar-moved",
		"bar{d0} of {fn} is at {x1}, but the kernel assigned {x2}, as after a reset or reprogramming",
		"put it back with: tlpcraft restore {fn}",
	},
	[TLPCRAFT_REASON_ABOVE_MPS] = {
		"above-mps",
		"a payload of {d0} bytes is malformed on the way to {fn}, where Max_Payload_Size is {d1}",
		"send at most {d1} bytes in one TLP; tlpcraft load splits a longer write",
	},
	[TLPCRAFT_REASON_UNKNOWN_FUNCTION] = {
		"unknown-function",
		"Linux knows no function {fn}",
		"see those it knows with: tlpcraft list; or really make the read with --force",
	},
	[TLPCRAFT_REASON_UNKNOWN_FUNCTION_WRITE] = {
		"unknown-function-write",
		"Linux knows no function {fn}, and a write to an unknown function is never made",
		"if it is there, let Linux find it: echo 1 > /sys/bus/pci/rescan",
	},
	[TLPCRAFT_REASON_UNKNOWN_BUS] = {
		"unknown-bus",
		"no bus that Linux knows leads to {fn}",
		"see the buses with: tlpcraft list",
	},
	[TLPCRAFT_REASON_BEYOND_CONFIG_SPACE] = {
		"beyond-config-space",
		"{fn} has {d1} bytes of config space, so nothing is at offset {x0}",
		"extended config space needs a PCI Express function, and ECAM to reach it",
	},
	[TLPCRAFT_REASON_NO_BAR] = {
		"no-bar",
		"no BAR claims {name} address {x0}",
		"see the BARs and their bus addresses with: tlpcraft list",
	},
	[TLPCRAFT_REASON_RAM] = {
		"ram",
		"{x0} is in system RAM, which is never touched; only BARs are",
		"see the BARs with: tlpcraft list; a fabric (-t sim) has host memory of its own",
	},
	[TLPCRAFT_REASON_PAST_BAR_END] = {
		"past-bar-end",
		"the request runs past the end of bar{d0} of {fn}, which has {d1} bytes",
		"ask for at most {d2} bytes at this address",
	},
	[TLPCRAFT_REASON_NO_ANSWER] = {
		"no-answer",
		"{fn} does not answer config reads",
		"look for the cause with: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_LINK_DOWN] = {
		"link-down",
		"the link below {fn} is down",
		"look for the cause with: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_LOW_POWER] = {
		"low-power",
		"{fn} is in {name}, where it answers only config requests",
		"wake it with: tlpcraft write {fn} CAP_PM+4.b 0:3",
	},
	[TLPCRAFT_REASON_SUSPENDED] = {
		"suspended",
		"{fn} has been suspended to {name} by runtime power management",
		"keep it awake with: echo on > /sys/bus/pci/devices/{sysfs}/power/control",
	},
	[TLPCRAFT_REASON_MEMORY_DECODE_OFF] = {
		"memory-decode-off",
		"Memory Space Enable of {fn} is clear",
		"set it with: tlpcraft write {fn} COMMAND.Mem 1",
	},
	[TLPCRAFT_REASON_IO_DECODE_OFF] = {
		"io-decode-off",
		"I/O Space Enable of {fn} is clear",
		"set it with: tlpcraft write {fn} COMMAND.b 1:1",
	},
	[TLPCRAFT_REASON_VF_DECODE_OFF] = {
		"vf-decode-off",
		"VF Memory Space Enable of {fn} is clear",
		"set it with: tlpcraft write --force {fn} ECAP_SRIOV+8.b 8:8",
	},
	[TLPCRAFT_REASON_BRIDGE_DECODE_OFF] = {
		"bridge-decode-off",
		"the bridge {fn} does not forward {name} requests",
		"turn that on with: tlpcraft write --force {fn} COMMAND.b {d0}:{d0}",
	},
	[TLPCRAFT_REASON_OUTSIDE_WINDOW] = {
		"outside-window",
		"{x0} is in no {name} window of the bridge {fn}",
		"compare the windows with the BARs below: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_NO_MEMORY] = {
		"no-memory",
		"the kernel has no memory for the request's buffer or mapping",
		"free some memory and try again; nothing was touched",
	},
	[TLPCRAFT_REASON_ACCESS_FAILED] = {
		"access-failed",
		"the platform failed a config access to {fn} with error {d0}",
		"see the kernel's log, and: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_CUT_SHORT] = {
		"cut-short",
		"the request was aborted after {d0} slow accesses to {fn}",
		"look for the cause with: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_BAR_RELEASED] = {
		"bar-released",
		"a rescan took bar{d0} from {fn} during the request, so its effect is unknown",
		"see where the BAR is now with: tlpcraft list",
	},
	[TLPCRAFT_REASON_BAR_CHANGED] = {
		"bar-changed",
		"bar{d0} of {fn} has no address now, or does not hold the request",
		"see what is there now with: tlpcraft list {fn}",
	},
	[TLPCRAFT_REASON_DEVICE_CHANGED] = {
		"device-changed",
		"{fn} is not the device that was there when it was looked up",
		"see what is there now with: tlpcraft list {fn}",
	},
	[TLPCRAFT_REASON_ALL_ONES] = {
		"all-ones",
		"the value is all ones; {fn} still answers, so it may be real",
	},
	[TLPCRAFT_REASON_ALL_ONES_ERRORS] = {
		"all-ones-errors",
		"the value is all ones, as after a failed read; {fn} still answers, but it or its port shows {name}, perhaps from earlier",
		"see the error bits with: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_ALL_ONES_NO_ANSWER] = {
		"all-ones-no-answer",
		"the value is all ones because {fn} does not answer",
		"look for the cause with: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_BUS_MASTER] = {
		"bus-master",
		"with Bus Master on, {fn} can read and write any memory that no IOMMU protects",
		"turn it off with: tlpcraft write {fn} COMMAND.BusMaster 0",
	},
	[TLPCRAFT_REASON_ALL_ONES_UNKNOWN] = {
		"all-ones-unknown",
		"the value is all ones, which is what a read gives if nothing is at {fn}",
		"if something should be, look at the port above with: tlpcraft probe",
	},
	[TLPCRAFT_REASON_VFS_ENABLED] = {
		"vfs-enabled",
		"{fn} has virtual functions, which a write to it can cut off{drivers}",
		"write anyway with --force",
	},
	[TLPCRAFT_REASON_KERNEL_USES] = {
		"kernel-uses",
		"{fn} has no driver, but the kernel uses it ({name}), and a write can disturb that",
		"write anyway with --force",
	},
	[TLPCRAFT_REASON_DECODE_UNASSIGNED] = {
		"decode-unassigned",
		"the write would make {name} of {fn} answer at an address that the kernel did not assign to it, and that may be another device's",
		"write anyway with --force; or see why it has no address with: tlpcraft probe {fn}",
	},
	[TLPCRAFT_REASON_BAR_RESIZE] = {
		"bar-resize",
		"a change of {name} would resize the VF BARs of {fn}, and the kernel would not know",
		"write anyway with --force",
	},
	[TLPCRAFT_REASON_WRITE_COMBINING] = {
		"write-combining",
		"a process or driver has bar{d0} of {fn} mapped write-combining, so the CPU could make reads of it that nobody asked for",
		"end that mapping (a process's is resource{d0}_wc in /proc/*/maps); or read anyway with --shared, or write with --force",
	},
	[TLPCRAFT_REASON_NOT_READY] = {
		"not-ready",
		"{fn} is not ready yet: its Vendor ID reads 0x0001, as it may for a while after a reset",
		"give it a second; if this lasts, look for the cause with: tlpcraft probe {fn}",
	},
};

const struct tlpcraft_reason_info *tlpcraft_host_reason(unsigned int reason)
{
	return reason < ARRAY_SIZE(reasons) && reasons[reason].name ? &reasons[reason] : NULL;
}
