# SPDX-License-Identifier: GPL-2.0-only
#
# The command and its library. Needs no kernel headers beyond libc's.

VERSION := $(shell sed -n 's/.*TLPCRAFT_VERSION."\(.*\)"/\1/p' tools/lib/base/version.h)

PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
WERROR ?=

LIB_PACKAGES := libnl-genl-3.0 libpci libpcap libtracefs libtraceevent zlib inih json-c
CLI_PACKAGES := libedit
PACKAGES := $(LIB_PACKAGES) $(CLI_PACKAGES)

# Asked once, and only by a goal that compiles: "make setup" runs before pkg-config exists.
pkg = $(shell $(PKG_CONFIG) $1)
PACKAGE_CPPFLAGS = $(eval PACKAGE_CPPFLAGS := \
	$$(patsubst -I%,-isystem %,$$(call pkg,--cflags-only-I $(PACKAGES))))$(PACKAGE_CPPFLAGS)

TOOLS_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-Iinclude/uapi -Iinclude -Ikmod -Itools $(PACKAGE_CPPFLAGS)
TOOLS_CFLAGS = -std=gnu11 -Wall -Wextra -Wshadow -Wmissing-prototypes -Wstrict-prototypes \
	-Wno-unused-parameter -Wno-missing-field-initializers -Wno-sign-compare \
	-fno-strict-aliasing -fPIC -ffunction-sections -fvisibility=hidden $(WERROR)
LIB_LDLIBS = $(call pkg,--libs $(LIB_PACKAGES)) -ldl
CLI_LDLIBS = $(call pkg,--libs $(CLI_PACKAGES))

CORE_SRCS := $(wildcard kmod/tlp/*.c kmod/target/*.c kmod/fabric/*.c kmod/fabric/*/*.c)
LIB_SRCS := $(CORE_SRCS) $(wildcard tools/lib/*/*.c tools/lib/*/*/*.c tools/lib/*/*/*/*.c \
				    tools/render/*.c tools/render/*/*.c tools/api/*.c)
CLI_SRCS := $(sort $(wildcard tools/cli/*.c tools/cli/*/*.c))
LIB_OBJS := $(LIB_SRCS:%.c=$(O)/obj/%.o)
CLI_OBJS := $(CLI_SRCS:%.c=$(O)/obj/%.o)

.PHONY: tools
tools: $(O)/tlpcraft $(O)/libtlpcraft.a ## build the command and the library, without the module

$(O)/obj/%.o: %.c tools/build.mk
	@mkdir -p $(@D)
	@echo "  CC      $<"
	@$(CC) $(TOOLS_CPPFLAGS) $(CPPFLAGS) $(TOOLS_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(O)/libtlpcraft.a: $(LIB_OBJS)
	@echo "  AR      $@"
	@rm -f $@
	@$(AR) rcs $@ $^

# At each start the loader looks up 2,000 symbols, library by library, and most are libc's.
$(O)/tlpcraft: $(CLI_OBJS) $(O)/libtlpcraft.a
	@echo "  LD      $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $^ -lc $(LIB_LDLIBS) $(CLI_LDLIBS)

-include $(LIB_OBJS:.o=.d) $(CLI_OBJS:.o=.d)
