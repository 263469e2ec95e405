# SPDX-License-Identifier: GPL-2.0-only

BENCH_OBJS := $(patsubst %.c,$(O)/obj/%.o,$(wildcard tools/bench/*.c))

.PHONY: bench
bench: $(O)/tlpcraft $(O)/tlpcraft-bench shared ## measure speed beside setpci, mmap, vfio and others; ROWS=...
	@tools/dev/setup --try guest bench
	@O=$(O) tools/bench/run $(ROWS)

$(O)/tlpcraft-bench: $(BENCH_OBJS) $(O)/libtlpcraft.a
	@echo "  LD      $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIB_LDLIBS)

-include $(BENCH_OBJS:.o=.d)
