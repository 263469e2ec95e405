# SPDX-License-Identifier: GPL-2.0-only
#
#	make fuzz                       each target for ten minutes
#	make fuzz F=log FUZZ_TIME=60    one, for a minute

F ?= $(basename $(notdir $(wildcard selftests/fuzz/*.c)))
FUZZ_TIME ?= 600
FUZZ_JOBS ?= $(shell nproc)
FUZZ := $(O)/fuzz

.PHONY: fuzz test-fuzz fuzzers fuzz-programs

$(O)/libcli.a: $(filter-out %/main.o,$(CLI_OBJS))
	@rm -f $@
	@$(AR) rcs $@ $^

# Nothing refers to a command but its section, so all of the archive is wanted.
$(O)/fuzz-%: $(O)/obj/selftests/fuzz/%.o $(O)/libcli.a $(O)/libtlpcraft.a
	@echo '  LD      $@'
	@$(CC) $(SANITIZE) -fsanitize=fuzzer $(FUZZ_WRAP) -o $@ $< \
		-Wl,--whole-archive $(O)/libcli.a -Wl,--no-whole-archive $(O)/libtlpcraft.a \
		$(LIB_LDLIBS) $(CLI_LDLIBS)

$(O)/fuzz-config: FUZZ_WRAP := -Wl,--wrap=tc_names_open
$(O)/fuzz-script: FUZZ_WRAP := -Wl,--wrap=fopen64,--wrap=tlpcraft_open
$(O)/obj/selftests/fuzz/%.o: CPPFLAGS += $(SELFTEST_FLAGS)
$(F:%=$(O)/obj/selftests/fuzz/%.o): | $(O)/ksrc

-include $(wildcard $(O)/obj/selftests/fuzz/*.d)

fuzz-programs: $(F:%=$(O)/fuzz-%)
	@:

fuzzers:
	@tools/dev/setup --try fuzz
	@$(MAKE) $(JOBS) O=$(FUZZ) CC=clang fuzz-programs \
		CFLAGS='-O1 -g $(SANITIZE) -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__'

RUN_FUZZERS = printf '%s\n' $(F) | O=$(O) xargs -n 1 -P $(FUZZ_JOBS) selftests/fuzz/run $(1) && \
	      awk -v total=1 -f selftests/runner/tally.awk $(F:%=$(O)/results/fuzz/%.tap)

fuzz: fuzzers ## fuzz each parser and the fabric for FUZZ_TIME seconds
	@$(call RUN_FUZZERS,$(FUZZ_TIME) 0)

test-fuzz: fuzzers ## the same for a few seconds, from a fixed seed
	@$(call RUN_FUZZERS,5 1)
