# SPDX-License-Identifier: GPL-2.0-only

.PHONY: html

# The reference is made from the headers and the docstrings.
# Sphinx warns only about the pages that it reads, so -E has it read them all.
html: shared ## build the manual in build/html; a warning is an error
	@tools/dev/setup --try manual
	@PYTHONPATH=$(O)/python KERNEL_DOC=$$(tools/dev/cache source)/scripts/kernel-doc \
		sphinx-build -q -E -W --keep-going -D version=$(VERSION) -D release=$(VERSION) \
		-d $(O)/doctrees Documentation $(O)/html

lint: html
