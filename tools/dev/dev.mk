# SPDX-License-Identifier: GPL-2.0-only

KDIR ?= /lib/modules/$(shell uname -r)/build

.PHONY: setup modules lint check coverage

# So that "make -j setup test" does not start to build before it can.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# "make setup demo" installs only what the guest needs; any other use, everything.
OTHER_GOALS := $(filter-out setup,$(MAKECMDGOALS))
SETUP_LISTS := $(if $(filter-out demo shell,$(OTHER_GOALS)),,$(if $(OTHER_GOALS),build guest))

setup: ## install what building and testing need; with demo or shell, only what they need
	@tools/dev/setup $(SETUP_LISTS)

modules: ## build build/kmod/tlpcraft.ko for the running kernel, or for KDIR
	@tools/dev/build-module $(KDIR) $(O)/kmod

lint: ## run checkpatch, sparse, kernel-doc, clang-tidy, shellcheck, flake8 and mypy
	@tools/dev/setup --try lint
	@O=$(O) tools/dev/lint

check: ## before a commit: lint what has changed, build the module, run the native tests
	@tools/dev/setup --try build guest test lint
	@O=$(O) tools/dev/check

COVERAGE := $(O)/coverage

coverage: ## show what the native tests leave untested in the core and the library
	@tools/dev/setup coverage
	@$(MAKE) $(JOBS) O=$(COVERAGE) CFLAGS='-O0 -g --coverage' LDFLAGS=--coverage \
		HARNESS_FLAGS=-D_exit=exit native-tests
	@find $(COVERAGE) -name '*.gcda' -delete
	@$(SUITE) -r coverage -n $(COVERAGE) $(PRODUCT_TESTS)
	@mkdir -p $(COVERAGE)/html
	@gcovr -j $$(nproc) --filter kmod/ --filter tools/lib/ --txt --print-summary \
		--html-details $(COVERAGE)/html/index.html -- $(COVERAGE)
	@echo 'Every line and branch: $(COVERAGE)/html/index.html'

print-%:
	@$(info $($*)):
