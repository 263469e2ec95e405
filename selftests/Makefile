# SPDX-License-Identifier: GPL-2.0-only
#
# Part of the top Makefile. From the top of the tree:
#
#	make test                                       everything
#	make test T=selftests/core/codec.c              one program, under ASan and UBSan
#	make test T=selftests/cli/read.sh               one script, with a sanitized tlpcraft
#	make test T=selftests/module/read.sh K=6.12     in a guest of 6.1, 6.12, newest or debug
#
# T takes several files or directories. V=1 shows every case, not only failures.
# A module test with "unplug", "lockdown" or "passthrough" in its name gets a boot to itself,
# and one whose name begins with "claim" gets a guest with an IOMMU; with "watch", two CPUs.
# Every .c file is a program, linked with the library; helpers go in headers.

T ?= selftests
K ?= $(if $(KIMAGE),own,6.1 6.12)

ALL_TESTS := $(sort $(wildcard $(foreach dir,core cli module lab, \
				 selftests/$(dir)/*.c selftests/$(dir)/*.sh)))
TESTS := $(filter $(T) $(addsuffix /%,$(T:/=)),$(ALL_TESTS))
DEBUG_ONLY := selftests/lab/checkers.sh
GUEST_TESTS := $(filter selftests/module/%,$(TESTS))
NATIVE_TESTS := $(filter-out $(GUEST_TESTS) $(DEBUG_ONLY),$(TESTS))
# Those of them that test tlpcraft, rather than the lab.
PRODUCT_TESTS := $(filter-out selftests/lab/%,$(NATIVE_TESTS))

SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
# Build in parallel, unless the caller has said how.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# What must be built under $(O) to run the tests $(1).
test_needs = $(patsubst %.c,$(O)/%,$(filter %.c,$(1))) $(if $(filter %.sh,$(1)),$(O)/tlpcraft)

$(O)/selftests/%: selftests/%.c $(O)/libtlpcraft.a | $(O)/ksrc
	@echo '  CCLD    $@'
	@mkdir -p $(@D)
	@$(CC) $(TOOLS_CPPFLAGS) $(TOOLS_CFLAGS) $(SELFTEST_FLAGS) $(CFLAGS) \
		-MMD -MP -MF $@.d -MT $@ $(LDFLAGS) -pthread -o $@ $< $(O)/libtlpcraft.a $(LIB_LDLIBS)

# The harness declares no prototypes for its fixtures.
SELFTEST_FLAGS = -isystem $(O)/ksrc/tools/testing/selftests -Iselftests \
		 -Wno-missing-prototypes $(HARNESS_FLAGS)

-include $(wildcard $(O)/selftests/*/*.d)

$(O)/ksrc:
	@mkdir -p $(@D)
	@dir=$$(tools/dev/cache source) && ln -sfn "$$dir" $@

.PHONY: test test-quick test-newest test-debug test-debug-short selftests-install
.PHONY: native-tests guest-tests sanitized-tests

native-tests: $(call test_needs,$(NATIVE_TESTS))
	@:

guest-tests: $(call test_needs,$(GUEST_TESTS))
	@:

# The harness ends each case with _exit(), which would pass over the leak check.
sanitized-tests:
	@$(MAKE) O=$(O)/asan CFLAGS='-O1 -g $(SANITIZE)' LDFLAGS='$(SANITIZE)' \
		HARNESS_FLAGS=-D_exit=exit native-tests

SUITE = O=$(O) V=$(V) selftests/runner/suite

test: ## run the tests: natively, then in guests with Debian's 6.1 and 6.12
	$(if $(TESTS),,$(error T=$(T) names no test; give a path such as selftests/cli))
	@tools/dev/setup --try build guest test $(if $(filter-out $(PRODUCT_TESTS),$(TESTS)),lab ynl)
	@$(MAKE) $(JOBS) sanitized-tests guest-tests $(if $(filter %/growth.sh,$(TESTS)),tools)
	@$(SUITE) -n $(O)/asan $(addprefix -k ,$(K)) $(GUEST_TESTS) $(NATIVE_TESTS)

# For "make check": no sanitizers, and for each kernel in K only the tests that share a boot.
ONE_BOOT_TESTS := $(filter-out $(addprefix selftests/module/,lessons.sh lockdown% unplug% claim% \
				bring-up.sh watch%), \
			       $(GUEST_TESTS))
test-quick:
	@$(MAKE) $(JOBS) native-tests $(if $(K),guest-tests)
	@$(SUITE) -r quick $(addprefix -k ,$(K)) $(if $(K),$(ONE_BOOT_TESTS)) $(PRODUCT_TESTS)

# The kernel's own layout and runner, for running the tests on another machine.
INSTALL_PATH ?= $(O)/kselftest_install
KSELFTEST = $(abspath $(O))/ksrc/tools/testing/selftests
collection = $(MAKE) -s -C selftests/$(1) -f ../runner/Makefile KSELFTEST=$(KSELFTEST) \
	     COLLECTION=selftests/$(1) OUTPUT=$(abspath $(O))/selftests/$(1) \
	     INSTALL_PATH=$(abspath $(INSTALL_PATH))/selftests/$(1)

selftests-install: | $(O)/ksrc ## install the tests, and the kernel's runner, in INSTALL_PATH
	@$(MAKE) $(JOBS) native-tests guest-tests
	@mkdir -p $(INSTALL_PATH)/selftests $(INSTALL_PATH)/build
	@cp -R $(KSELFTEST)/run_kselftest.sh $(KSELFTEST)/kselftest Documentation README.md \
		$(INSTALL_PATH)
	@cp selftests/lib.sh $(INSTALL_PATH)/selftests
	@cp $(O)/tlpcraft $(INSTALL_PATH)/build
	@for dir in core cli module; do \
		$(call collection,$$dir) install emit_tests || exit; \
	done >$(INSTALL_PATH)/kselftest-list.txt
	@echo 'Run them with $(INSTALL_PATH)/run_kselftest.sh'

test-newest: ## run the module's tests on the newest kernel in Debian's archive
	@tools/dev/setup --try build guest
	@$(MAKE) $(JOBS) guest-tests
	@$(SUITE) -r newest -k newest $(GUEST_TESTS)

test-debug: ## run the module's tests on a kernel with KASAN, lockdep and kmemleak
	@tools/dev/setup --try build guest lab
	@$(MAKE) $(JOBS) guest-tests
	@$(SUITE) -r debug -k debug $(GUEST_TESTS) $(filter $(DEBUG_ONLY),$(TESTS))

# Starting a program is what takes time on that kernel. These tests start many, to check the
# command more than the module.
LONG_TESTS := $(patsubst %,selftests/module/%.sh,bring-up claim claim-configfs claim-passthrough \
		decode fabric jobs lab lessons lockdown probe readme registers setpci show sysfs \
		transfer unconfined watch) \
	      selftests/module/claim-groups.sh selftests/module/claim-lockdown.c
test-debug-short:
	@$(MAKE) test-debug T='$(filter-out $(LONG_TESTS),$(GUEST_TESTS))'
