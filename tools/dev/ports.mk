# SPDX-License-Identifier: GPL-2.0-only
#
# The tests on other machines: arm64, big-endian, 32-bit, built by clang, and Debian 13.

PORTS := clang i386 s390x arm64 debian13

.PHONY: test-all $(addprefix test-,$(PORTS)) ports-setup emulated-tests

test-all: ## all tests: also other kernels, arm64, big-endian, 32-bit, clang and Debian 13
	@tools/dev/setup
	@MAKE=$(MAKE) O=$(O) selftests/runner/stages test test-newest test-libraries test-fuzz \
		test-debug $(PORTS:%=test-%)

ports-setup:
	@tools/dev/setup ports

test-clang: ports-setup
	@$(MAKE) $(JOBS) O=$(O)/clang CC=clang WERROR=-Werror native-tests guest-tests
	@$(SUITE) -r clang -n $(O)/clang $(PRODUCT_TESTS)

test-i386 test-s390x: test-%: ports-setup
	@tools/dev/cross $* $(MAKE) $(JOBS) O=$(O)/$* EMULATOR=qemu-$* WERROR=-Werror \
		emulated-tests
	@$(SUITE) -r $* -n $(O)/$*/emulated $(PRODUCT_TESTS)

test-arm64: ports-setup
	@tools/dev/cross arm64 $(MAKE) $(JOBS) O=$(O)/arm64 guest-tests
	@$(SUITE) -r arm64 -a arm64 $(addprefix -k ,$(K)) $(GUEST_TESTS)

test-debian13:
	@tools/dev/setup debootstrap
	@O=$(O) selftests/install/debian13

# A script for each program that runs it under qemu-user, so that binfmt_misc,
# which only root can set up, is not needed.
emulated-tests: $(patsubst $(O)/%,$(O)/emulated/%,$(call test_needs,$(PRODUCT_TESTS))) \
		$(O)/emulated/cc
	@:

# A library that a test builds must be for the machine of the program that loads it.
$(O)/emulated/cc:
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec $(CC) "$$@"\n' >$@
	@chmod +x $@

.SECONDARY: $(call test_needs,$(PRODUCT_TESTS))
$(O)/emulated/%: $(O)/%
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec $(EMULATOR) -L "%s" "%s" "$$@"\n' \
		"$$QEMU_LD_PREFIX" "$(abspath $<)" >$@
	@chmod +x $@
