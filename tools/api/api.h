/* SPDX-License-Identifier: GPL-2.0-only */
/* What the files behind the library's opaque objects share. */
#ifndef API_API_H
#define API_API_H

#include <setjmp.h>
#include <tlpcraft/device.h>
#include <tlpcraft/trace.h>

#include "lib/base/settings.h"
#include "lib/regs/place.h"
#include "render/json.h"

/**
 * struct tlpcraft_items - a sequence of items, which are JSON objects
 * @queue: an array of those that have been made
 * @next: the first of them that has not been taken
 * @fill: makes more, and returns 1, or 0 at the end, or a negative errno; NULL once it has ended
 * @release: frees @source, or NULL
 * @source: for those two
 * @slice_ns: real time after which to stop calling @fill in vain, or 0
 * @err: what @fill returned last
 * @failure: why, if that is negative
 */
struct tlpcraft_items {
	struct json_object *queue;
	size_t next;
	int (*fill)(struct tlpcraft_items *items, struct tlpcraft_error *error);
	void (*release)(void *source);
	void *source;
	u64 slice_ns;
	int err;
	struct tlpcraft_error failure;
};

/**
 * struct tlpcraft_device - a function, and how to reach it
 * @tc: its target
 * @function: as it was last listed
 * @options: from its settings
 * @map: likewise, or NULL
 * @lender: gives a claim on sim a buffer that can be mapped
 * @buffer_fd: the file of that buffer, or -1
 * @name: its address
 * @text: the last value that was asked for as text
 */
struct tlpcraft_device {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	struct tlpcraft_options options;
	struct register_block *map;
	struct tlpcraft_lender lender;
	int buffer_fd;
	char name[DEVICE_TEXT_SIZE];
	char text[REGISTER_TEXT_SIZE];
};

/*
 * item.c. The printers do not return when memory runs out. Each call that uses one first does
 * setjmp(*api_rescue()), to which they then come back, and leaks what they had made so far.
 */
jmp_buf *api_rescue(void);
int api_no_memory(struct tlpcraft_error *error);
struct tlpcraft_items *api_items_create(void);
void api_items_add(struct tlpcraft_items *items, struct json_object *item);
void api_items_remark(struct tlpcraft_items *items, const char *reason, const char *message,
		      const char *fix);

static inline struct tlpcraft_item *api_item(struct json_object *object)
{
	return (struct tlpcraft_item *)object;
}

/* device.c */
int api_parse_options(struct tlpcraft_options *options, const struct settings *settings,
		      struct tlpcraft_error *error);
int api_device_update(struct tlpcraft_device *device, struct tlpcraft_error *error);

#endif /* API_API_H */
