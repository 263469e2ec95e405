# SPDX-License-Identifier: GPL-2.0-only

.PHONY: demo shell

demo: ## a short tour of live devices in a QEMU guest
	@echo 'Building, and booting a guest...'
	@O=$(O) tools/vm/run --iommu --script tools/vm/demo.sh

shell: ## a shell in such a guest
	@O=$(O) tools/vm/run
