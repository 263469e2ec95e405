# SPDX-License-Identifier: GPL-2.0-only

.PHONY: test-install test-packages test-libraries

test-install: ## install HEAD from a clone and from packages, and try both in a guest
	@tools/dev/setup install
	@TLPCRAFT_TEST_TIMEOUT=1800 $(SUITE) -r install selftests/install/installed.sh

test-packages: ## install and remove the packages in a scratch Debian tree; needs root
	@tools/dev/setup debootstrap
	@selftests/install/packages

test-libraries: tools shared ## try the libraries of Debian 11 and 13, and our first release's programs
	@TLPCRAFT_TEST_TIMEOUT=900 $(SUITE) -r libraries selftests/install/libraries.sh
