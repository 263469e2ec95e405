/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a driver trace has shown of one PCI domain so far. Each source passes its activities
 * through one, which learns from them and says where they go. No function is asked anything.
 */
#ifndef LIB_TRACE_DRIVER_MACHINE_H
#define LIB_TRACE_DRIVER_MACHINE_H

#include "lib/trace/activity.h"

#define MACHINE_MAX_BARS	8192
#define MACHINE_MAX_MAPPINGS	SZ_1M
#define LAYOUT_MAX_CAPABILITIES	64

/**
 * struct machine_bar - a BAR that has an address
 * @start: where the source sees it: most often, the CPU's address
 * @address: on the bus
 * @size: in bytes
 * @id: of its function
 * @number: or %ACTIVITY_ROM
 * @io: it is in I/O space
 * @unsized: @size is only the most that its alignment allows
 */
struct machine_bar {
	u64 start;
	u64 address;
	u64 size;
	u16 id;
	u8 number;
	bool io;
	bool unsized;
};

/**
 * struct layout - where a function has its registers
 * @config: the first 256 bytes of config space, as they were last read
 * @known: which of them have been
 * @ids: its first DW, once that has been read
 * @class_code: likewise
 * @count: of @capability
 * @capability: those found, in no order and without their heads
 * @next_extended: where the last extended capability that was read leads
 * @is_vf: the function is known to be a virtual one
 * @last: the latest config access
 */
struct layout {
	u8 config[PCI_CFG_SPACE_SIZE];
	bool known[PCI_CFG_SPACE_SIZE];
	u32 ids;
	u32 class_code;
	unsigned int count;
	struct capability capability[LAYOUT_MAX_CAPABILITIES];
	u16 next_extended;
	bool is_vf;
	struct {
		u32 value;
		u16 offset;
		u8 size;
	} last;
};

/**
 * struct machine - the functions of a domain; starts zeroed
 * @domain: its number
 * @failed: memory was short, so something was not learnt
 * @mappings: the live DMA mappings, for tsearch()
 * @nr_mappings: how many
 * @nr_bars: entries in @bars
 * @recent: the entry that was found last
 * @bars: those that are known
 * @layouts: by ID; NULL for a function that has not been met
 */
struct machine {
	u32 domain;
	bool failed;
	void *mappings;
	size_t nr_mappings;
	unsigned int nr_bars;
	unsigned int recent;
	struct machine_bar bars[MACHINE_MAX_BARS];
	struct layout *layouts[SZ_64K];
};

/* machine.c */
void tc_machine_free(struct machine *machine);
struct layout *tc_machine_layout(struct machine *machine, u16 id);
void tc_machine_set_bar(struct machine *machine, const struct machine_bar *bar);
void tc_machine_forget(struct machine *machine, u16 id);
const struct machine_bar *tc_machine_find_bar(struct machine *machine, u64 start, bool io);
void tc_machine_place(const struct machine_bar *bar, struct activity *access);
void tc_machine_follow(struct machine *machine, struct activity *activity);

/* layout.c */
void tc_layout_learn(struct layout *layout, unsigned int offset, unsigned int size, u32 value);
void tc_layout_add(struct layout *layout, u32 id, u16 offset);
bool tc_layout_get(const struct layout *layout, unsigned int offset, unsigned int size, u32 *value);
void tc_layout_follow(struct layout *layout, struct activity *access);

/* mappings.c */
void tc_mappings_follow(struct machine *machine, struct activity *activity);
void tc_mappings_clear(struct machine *machine);

#endif /* LIB_TRACE_DRIVER_MACHINE_H */
