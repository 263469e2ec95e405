# SPDX-License-Identifier: GPL-2.0-only

.PHONY: html

# Sphinx warns only about the pages that it reads, so -E has it read them all.
html: ## build the manual in build/html; a warning is an error
	@tools/dev/setup --try manual
	@sphinx-build -q -E -W --keep-going -D version=$(VERSION) -D release=$(VERSION) \
		-d $(O)/doctrees Documentation $(O)/html

lint: html
