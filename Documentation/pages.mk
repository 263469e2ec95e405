# SPDX-License-Identifier: GPL-2.0-only
#
# Part of the top Makefile. The tests compare these pages with what their commands print.

RUNNING_PAGES := Documentation/fabric*.rst Documentation/troubleshooting.rst Documentation/jobs.rst \
		 Documentation/lessons/*.rst

# $(call refresh,PROMPT,PAGES)
refresh = for page in $$(grep -l "^ *$(1) " $(2)); do \
		selftests/cli/replay-page "$(1)" $$page >$$page.new && mv $$page.new $$page || exit; \
	  done
guest_prompt := guest\#

.PHONY: refresh-pages

refresh-pages: tools ## print the lessons' output and ladders again; read the difference before committing
	@PATH=$(abspath $(O)):$$PATH; $(call refresh,\$$,$(RUNNING_PAGES))
	@PATH=$(abspath $(O)):$$PATH; selftests/cli/draw-lessons Documentation/lessons
	@O=$(O) tools/vm/run --share Documentation \
		'$(call refresh,$(guest_prompt),/host/lessons/*.rst)'
