# SPDX-License-Identifier: GPL-2.0-only

obj-m := tlpcraft.o

tlpcraft-sources := $(sort $(wildcard $(addprefix $(src)/kmod/,*.c */*.c */*/*.c)))
tlpcraft-y := $(tlpcraft-sources:$(src)/%.c=%.o)

ccflags-y := -I$(src)/kmod -I$(src)/include/uapi

# For kmod/tlp/compat.h. Sparse does not know __has_include().
ccflags-y += $(if $(wildcard $(srctree)/include/linux/unaligned.h),-DHAVE_LINUX_UNALIGNED_H)
ccflags-y += $(if $(wildcard $(srctree)/include/linux/hex.h),-DHAVE_LINUX_HEX_H)
