# SPDX-License-Identifier: GPL-2.0-only
#
# The page: the command as WebAssembly, and a front end. Nothing else needs node.

WEB := $(O)/web
WEB_WORK := $(O)/web-work
WASI_CC ?= clang --target=wasm32-wasi

# What only Linux has. port/host.c answers for it.
WEB_LEFT_OUT := tools/api/% tools/lib/ops/watch/% tools/lib/target/window.c \
	tools/lib/target/netlink% tools/lib/target/source_sysfs% tools/lib/target/watch.c \
	tools/lib/target/topology_configfs.c tools/cli/cmd/watch.c tools/cli/watch/child.c \
	tools/cli/watch/ending.c tools/cli/shell/editor.c
WEB_SRCS := $(filter-out $(WEB_LEFT_OUT),$(LIB_SRCS) $(CLI_SRCS)) $(wildcard tools/web/*/*.c)
WEB_OBJS := $(WEB_SRCS:%.c=$(WEB_WORK)/obj/%.o)

WEB_CPPFLAGS := -D_GNU_SOURCE -D_WASI_EMULATED_SIGNAL -Iinclude/uapi -Iinclude -Ikmod -Itools \
	-isystem tools/web/port/include -isystem $(WEB_WORK)/include -include posix.h
WEB_CFLAGS := -std=gnu11 -Os -fno-strict-aliasing \
	-Werror=implicit-function-declaration
WEB_WRAPPED := fabric_trace_event tc_capture_open_stream fcntl poll
# wasm-ld 14 would drop the section of commands. The stack is the size that Linux gives.
WEB_LDFLAGS := -Wl,--no-gc-sections,--strip-all,--stack-first,-z,stack-size=8388608 \
	-Wl,--max-memory=1073741824,--fatal-warnings $(WEB_WRAPPED:%=-Wl,--wrap=%) \
	-lwasi-emulated-signal

# Two headers of the host's that hold only macros, and so suit any machine
WEB_BORROWED := $(WEB_WORK)/include/linux/pci_regs.h $(WEB_WORK)/include/sys/queue.h

$(WEB_BORROWED): $(WEB_WORK)/include/%:
	@mkdir -p $(@D)
	@cp "$$(echo '#include <$*>' | $(CC) -M -x c - | grep -o '[^ ]*/$*')" $@

$(WEB_WORK)/obj/%.o: %.c | $(WEB_BORROWED)
	@mkdir -p $(@D)
	@echo "  WASM    $<"
	@$(WASI_CC) $(WEB_CPPFLAGS) $(WEB_CFLAGS) $(WERROR) -MD -MP -c -o $@ $<

.PHONY: web-tidy-flags
web-tidy-flags: $(WEB_BORROWED)
	@echo --target=wasm32-wasi $(WEB_CPPFLAGS)

$(WEB)/tlpcraft.wasm: $(WEB_OBJS) tools/web/web.mk
	@mkdir -p $(@D)
	@echo "  LD      $@"
	@$(WASI_CC) -o $@ $(WEB_OBJS) $(WEB_LDFLAGS)

WEB_INSTALLED := tools/web/node_modules/.package-lock.json
PCI_IDS ?= $(firstword $(wildcard /usr/share/misc/pci.ids /usr/share/hwdata/pci.ids))

$(WEB_INSTALLED): tools/web/package-lock.json
	@echo "  NPM     tools/web"
	@cd tools/web && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null

.PHONY: web web-files web-front web-lessons

web: ## build the page in build/web: decode, a lab and the lessons in a browser
	@tools/dev/setup --try web manual $$(command -v npm >/dev/null || echo node)
	@$(MAKE) $(JOBS) web-files
	@echo 'To see it: python3 -m http.server --bind 127.0.0.1 --directory $(WEB)'

web-files: $(WEB)/tlpcraft.wasm web-front web-lessons

web-front: $(WEB_INSTALLED)
	@mkdir -p $(WEB) $(WEB_WORK)
	@awk -f tools/web/pci-names.awk $(PCI_IDS) </dev/null >$(WEB_WORK)/pci-names
	@node tools/web/build.js $(WEB) $(WEB_WORK)/pci-names

web-lessons:
	@sphinx-build -q -E -W -b page -c tools/web/lessons -d $(WEB_WORK)/doctrees \
		Documentation/lessons $(WEB)/lessons

.PHONY: test-web

test-web: ## lint the page, and use it in headless Chromium
	@tools/dev/setup --try build browser
	@$(MAKE) web
	@$(MAKE) $(JOBS) tools
	@cd tools/web && node_modules/.bin/tsc && node_modules/.bin/eslint
	@O=$(O) V=$(V) tools/web/test/run

-include $(WEB_OBJS:.o=.d)
