# SPDX-License-Identifier: GPL-2.0-only

.PHONY: test-install test-libraries

test-install: ## install HEAD from a clone and from packages, and try both in a guest
	@tools/dev/setup install
	@TLPCRAFT_TEST_TIMEOUT=1800 $(SUITE) -r install selftests/install/installed.sh

test-libraries: tools ## build and run with the libraries of Debian 11 and of 13
	@TLPCRAFT_TEST_TIMEOUT=900 $(SUITE) -r libraries selftests/install/libraries.sh
