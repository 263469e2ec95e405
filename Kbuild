# SPDX-License-Identifier: GPL-2.0-only

obj-m := tlpcraft.o

tlpcraft-sources := $(sort $(wildcard $(addprefix $(src)/kmod/,*.c */*.c */*/*.c)))
tlpcraft-y := $(tlpcraft-sources:$(src)/%.c=%.o)
ifndef CONFIG_EVENT_TRACING
tlpcraft-y := $(filter-out kmod/host/watch/%,$(tlpcraft-y))
endif

ccflags-y := -I$(src)/kmod -I$(src)/include/uapi

# For kmod/tlp/compat.h. Sparse does not know __has_include().
ccflags-y += $(if $(wildcard $(srctree)/include/linux/unaligned.h),-DHAVE_LINUX_UNALIGNED_H)
ccflags-y += $(if $(wildcard $(srctree)/include/linux/hex.h),-DHAVE_LINUX_HEX_H)

# For kmod/host/watch/bus.c
ccflags-y += $(shell grep -q 'add_dev.*class_interface' $(srctree)/include/linux/device/class.h && \
		     echo -DHAVE_CLASS_INTERFACE_ARGUMENT)

# For kmod/host/claim: $(call tlpcraft-has,HEADER,FUNCTION,MACRO)
tlpcraft-has = $(shell grep -qw $(2) $(srctree)/include/linux/$(1) && echo -DHAVE_$(3))
ccflags-y += $(call tlpcraft-has,device.h,device_set_driver_override,DEVICE_SET_DRIVER_OVERRIDE)
ccflags-y += $(call tlpcraft-has,iommu.h,iommu_paging_domain_alloc,IOMMU_PAGING_DOMAIN_ALLOC)
ccflags-y += $(call tlpcraft-has,iommu.h,iommu_map_atomic,IOMMU_MAP_ATOMIC)
ccflags-y += $(call tlpcraft-has,iommu.h,iommu_group_has_isolated_msi,IOMMU_GROUP_HAS_ISOLATED_MSI)
