/* SPDX-License-Identifier: GPL-2.0-only */
/* Private to queue.c: requests left in flight, whose records come with later replies. */
#ifndef LIB_TARGET_FLIGHT_H
#define LIB_TARGET_FLIGHT_H

#include "lib/target/handle.h"

#define FLIGHT_BUCKETS	1024
#define FLIGHT_ROOM	96	/* holds the whole answer to a short read */

/**
 * struct request - a request that has not ended
 * @tlp: the TLP
 * @wire: its bytes
 * @size: its size
 * @done: its callback
 * @context: for @done
 */
struct request {
	const struct tlp *tlp;
	const u8 *wire;
	u32 size;
	tlpcraft_done_fn done;
	void *context;
};

/**
 * struct flight - a request in the background
 * @next: in its bucket
 * @number: as its records carry it
 * @request: points to @tlp and @wire
 * @tlp: a copy of the TLP
 * @records: those that have come so far
 * @size: bytes in @records
 * @room: bytes allocated for @records
 * @first: where @records are, until they need more room
 * @wire: a copy of its bytes
 */
struct flight {
	struct flight *next;
	u32 number;
	struct request request;
	struct tlp tlp;
	u8 *records;
	size_t size;
	size_t room;
	u32 first[FLIGHT_ROOM / sizeof(u32)];
	u8 wire[];
};

/**
 * struct flights - all requests in the background
 * @count: how many there are
 * @trace: %TLPCRAFT_F_TRACE if one of them has asked for it, until the last has ended
 * @bucket: chains of them by number; numbers are given out in turn, so chains are short
 */
struct flights {
	unsigned int count;
	u32 trace;
	struct flight *bucket[FLIGHT_BUCKETS];
};

int tc_flight_start(struct flights *flights, u32 number, const struct request *request);
struct flight *tc_flight_find(const struct flights *flights, u32 number);
int tc_flight_add_record(struct flight *flight, const struct tlpcraft_record *record);
void tc_flight_end(struct flights *flights, struct flight *flight);
void tc_flight_end_all(struct flights *flights);

#endif /* LIB_TARGET_FLIGHT_H */
