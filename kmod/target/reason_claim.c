// SPDX-License-Identifier: GPL-2.0-only
/* Why a claim, or a use of one, was refused, and what to do next. */
#include "target/reason.h"

#define UNBIND	"echo {sysfs} > /sys/bus/pci/devices/{sysfs}/driver/unbind"

#define ROW(reason)	(TLPCRAFT_REASON_##reason - TLPCRAFT_REASON_NOT_CLAIMED)

static const struct tlpcraft_reason_info reasons[] = {
	[ROW(NOT_CLAIMED)] = {
		"not-claimed",
		"{fn} is not claimed",
		"claim it with: tlpcraft claim {fn}",
	},
	[ROW(ALREADY_CLAIMED)] = {
		"already-claimed",
		"{fn} is claimed already",
		"go on with that claim, or end it with: tlpcraft release {fn}",
	},
	[ROW(CLAIM_DRIVER)] = {
		"claim-driver",
		"{fn} is in use by the driver {name}",
		"if nothing needs it, unbind it: "
		UNBIND,
	},
	[ROW(CLAIM_OVERRIDE)] = {
		"claim-override",
		"{fn} has a driver_override, which reserves it for a driver",
		"if nothing needs that, clear it: echo > /sys/bus/pci/devices/{sysfs}/driver_override",
	},
	[ROW(CLAIM_BRIDGE)] = {
		"claim-bridge",
		"{fn} is a bridge, which other functions depend on",
		"claim an endpoint; see them with: tlpcraft list",
	},
	[ROW(CLAIM_VFS)] = {
		"claim-vfs",
		"{fn} has virtual functions, which depend on it",
		"claim one of those; or bind its driver, and write 0 to /sys/bus/pci/devices/{sysfs}/sriov_numvfs",
	},
	[ROW(CLAIM_KERNEL_USES)] = {
		"claim-kernel-uses",
		"{fn} has no driver, but the kernel uses it ({name})",
		"claim another function; see them with: tlpcraft list",
	},
	[ROW(CLAIM_UNASSIGNED)] = {
		"claim-unassigned",
		"{name} of {fn} has no address, so with decoding on it could answer at another device's",
		"see why with: tlpcraft probe {fn}",
	},
	[ROW(NO_IOMMU)] = {
		"no-iommu",
		"no IOMMU confines {fn}, so a wrong address could overwrite any memory",
		"turn on VT-d, AMD-Vi or the SMMU in the firmware's setup, and on Intel boot with intel_iommu=on; or take the risk with --no-iommu",
	},
	[ROW(GROUP_DRIVER)] = {
		"group-driver",
		"{i0} shares IOMMU group {d1} with {fn}, which is in use by the driver {name}",
		"move the card to a slot with a group of its own; or if nothing needs {fn}, unbind it: "
		UNBIND,
	},
	[ROW(NOT_COHERENT)] = {
		"not-coherent",
		"DMA through the IOMMU of {fn} does not snoop the CPU's caches",
		"boot with that IOMMU off, and claim with --no-iommu",
	},
	[ROW(ADDRESS_RESERVED)] = {
		"address-reserved",
		"the buffer would overlap {x0}-{x1}, which is {name}",
		"choose another address, or leave --at out",
	},
	[ROW(ADDRESS_NEEDS_IOMMU)] = {
		"address-needs-iommu",
		"without an IOMMU, the buffer of {fn} is wherever the kernel has free memory",
		"leave --at out, and give the device @buffer",
	},
	[ROW(OUT_OF_REACH)] = {
		"out-of-reach",
		"a buffer of {d1} bytes at {x2} would end above {x0}, the most that {name}",
		"choose a lower address with --at, or ask for a smaller --buffer",
	},
	[ROW(BUFFER_UNALIGNED)] = {
		"buffer-unaligned",
		"a buffer begins at a page, and this kernel's have {d0} bytes",
		"give --at a multiple of {x0}",
	},
	[ROW(NO_BUFFER)] = {
		"no-buffer",
		"the machine or this cgroup has no memory for a buffer of {d0} bytes",
		"ask for a smaller --buffer, or free some memory",
	},
	[ROW(NO_CONTIGUOUS_BUFFER)] = {
		"no-contiguous-buffer",
		"without an IOMMU a buffer is one block of RAM, and none of {d0} bytes is free within {d1} address bits",
		"ask for a smaller --buffer (most kernels give 4M at most), or turn an IOMMU on",
	},
	[ROW(NO_IRQ_MODE)] = {
		"no-irq-mode",
		"{fn} has no {name} that can be used",
		"leave --irq and --vectors out to get what it has",
	},
	[ROW(TOO_FEW_VECTORS)] = {
		"too-few-vectors",
		"{fn} has fewer than {d1} {name} vectors",
		"the most is --vectors {d0}",
	},
	[ROW(VECTORS_REFUSED)] = {
		"vectors-refused",
		"the kernel cannot give {fn} {d1} of its {name} vectors (error {d0})",
		"ask for fewer --vectors, or for another --irq; several MSI vectors need interrupt remapping",
	},
	[ROW(CLAIM_FAILED)] = {
		"claim-failed",
		"the kernel failed to {name} for {fn} (error {d0})",
		"see the kernel's log, and try again",
	},
	[ROW(NO_SUCH_VECTOR)] = {
		"no-such-vector",
		"vector {d0} is not in the claim of {fn}, which was made with --vectors {d1}",
		"vectors count from 0; for more, release it and claim it again",
	},
	[ROW(PAST_BUFFER_END)] = {
		"past-the-end",
		"{d2} bytes at offset {x0} run past the end of {fn}'s buffer, which has {d1}",
		"stay below offset {x1}, or claim it with a larger --buffer; offsets are hex",
	},
	[ROW(CLAIM_MSI_WRITE)] = {
		"claim-msi-write",
		"the kernel has programmed {name} of {fn} for its claim, and a write can send interrupts astray",
		"write anyway with --force; or to program them yourself, claim it with --irq none",
	},
};

const struct tlpcraft_reason_info *tlpcraft_claim_reason(unsigned int reason)
{
	reason -= TLPCRAFT_REASON_NOT_CLAIMED;
	return reason < ARRAY_SIZE(reasons) ? &reasons[reason] : NULL;
}
