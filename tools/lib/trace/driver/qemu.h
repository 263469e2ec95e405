/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The log of QEMU's -trace. It names regions where we need functions, and gives an MSI no sender:
 *
 *	qemu_lines.c	turns lines into events
 *	qemu_bars.c	learns the BARs from config accesses
 *	qemu_msi.c	learns what each vector was programmed with
 *	qemu.c		turns events into activities
 */
#ifndef LIB_TRACE_DRIVER_QEMU_H
#define LIB_TRACE_DRIVER_QEMU_H

#include "lib/trace/driver/import.h"

/* A driver may use a BAR before anyone reads its address, so this many events are read ahead. */
#define QEMU_OPENING		SZ_64K
#define QEMU_MAX_VECTORS	4096
#define QEMU_MAX_MODELS		64

enum qemu_event_type {
	QEMU_CONFIG,
	QEMU_WINDOW,	/* the CPU's access that made a config access, which alone has its size */
	QEMU_REGION,
	QEMU_BAR,	/* BAR number @value is now at @address */
};

/*
 * @name is a region's, or the model of the function @id. @object is QEMU's pointer to the region.
 * @size is 0 where the line has none.
 */
struct qemu_event {
	enum qemu_event_type type;
	bool write;
	bool has_time;
	u16 id;
	u64 time_ns;
	u64 address;
	u64 value;
	u64 size;
	u64 object;
	char name[IMPORT_NAME_SIZE];
};

/**
 * struct qemu_register - a BAR's register
 * @value: its address and flags
 * @first: what it held before the log's first write to it, or 0
 * @mask: what it read as after a write of all-ones, or 0
 * @written: there has been a write
 * @probed: the last was of all-ones
 */
struct qemu_register {
	u32 value;
	u32 first;
	u32 mask;
	bool written;
	bool probed;
};

/*
 * @lowest is the access nearest to the start of each BAR. @msi_flags and @msix_flags are as they
 * were last read or written.
 */
struct qemu_function {
	char model[IMPORT_NAME_SIZE];
	struct qemu_register bar[PCI_STD_NUM_BARS];
	struct qemu_event lowest[PCI_STD_NUM_BARS];
	u16 msi_flags;
	u16 msix_flags;
};

/* For MSI, @vector is 0 and stands for all. */
struct qemu_message {
	u64 address;
	u32 data;
	u16 id;
	u16 vector;
	bool msix;
};

/**
 * struct qemu_log - the state of the reader
 * @taken: how many events have left @events
 * @added: how many have entered
 * @unsized: a config read in @events that waits for its window, or NULL
 * @window: the size of the last write to a window, until its config write has come
 * @ended: no more lines will be read
 * @err: why, or 0
 * @error: and in words
 * @nr_models: entries in @models
 * @models: the different &qemu_function.model strings
 * @nr_messages: entries in @messages
 * @messages: what has been programmed
 * @functions: by ID; NULL for one that has not been met
 * @events: a ring of those that have been read ahead
 */
struct qemu_log {
	u64 taken;
	u64 added;
	struct qemu_event *unsized;
	u64 window;
	bool ended;
	int err;
	struct tlpcraft_error error;
	unsigned int nr_models;
	char models[QEMU_MAX_MODELS][IMPORT_NAME_SIZE];
	unsigned int nr_messages;
	struct qemu_message messages[QEMU_MAX_VECTORS];
	struct qemu_function *functions[SZ_64K];
	struct qemu_event events[QEMU_OPENING];
};

/* qemu_lines.c */
int tc_qemu_next_event(struct import *import, struct qemu_event *event,
		       struct tlpcraft_error *error);

/* qemu_bars.c */
void tc_qemu_follow_bars(struct machine *machine, struct qemu_function *function,
			 const struct activity *config);
void tc_qemu_rewind_bars(struct machine *machine, struct qemu_function *function, u16 id);

/* qemu_msi.c */
void tc_qemu_follow_messages(struct qemu_log *log, const struct activity *access);
bool tc_qemu_find_sender(const struct qemu_log *log, struct activity *write);

#endif /* LIB_TRACE_DRIVER_QEMU_H */
