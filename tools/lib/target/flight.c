// SPDX-License-Identifier: GPL-2.0-only
/* Requests left in flight, and the records that have come for each. */
#include "lib/target/flight.h"

int tc_flight_start(struct flights *flights, u32 number, const struct request *request)
{
	struct flight **bucket = &flights->bucket[number % FLIGHT_BUCKETS];
	struct flight *flight = malloc(sizeof(*flight) + request->size);

	if (!flight)
		return -ENOMEM;
	flight->next = *bucket;
	flight->number = number;
	flight->request = *request;
	flight->request.wire = memcpy(flight->wire, request->wire, request->size);
	flight->request.tlp = &flight->tlp;
	flight->tlp = *request->tlp;
	flight->tlp.data = flight->wire + (request->tlp->data - request->wire);
	flight->records = (u8 *)flight->first;
	flight->size = 0;
	flight->room = sizeof(flight->first);
	*bucket = flight;
	flights->count++;
	return 0;
}

struct flight *tc_flight_find(const struct flights *flights, u32 number)
{
	struct flight *flight = flights->bucket[number % FLIGHT_BUCKETS];

	while (flight && flight->number != number)
		flight = flight->next;
	return flight;
}

static void free_records(struct flight *flight)
{
	if (flight->records != (u8 *)flight->first)
		free(flight->records);
}

int tc_flight_add_record(struct flight *flight, const struct tlpcraft_record *record)
{
	size_t size = ALIGN((size_t)record->size, 4);

	if (flight->size + size > flight->room) {
		size_t room = 2 * flight->room + size;
		u8 *records = malloc(room);

		if (!records)
			return -ENOMEM;
		memcpy(records, flight->records, flight->size);
		free_records(flight);
		flight->records = records;
		flight->room = room;
	}
	memcpy(flight->records + flight->size, record, size);
	flight->size += size;
	return 0;
}

/* @at is what points to the flight. */
static void remove_flight(struct flights *flights, struct flight **at)
{
	struct flight *flight = *at;

	*at = flight->next;
	if (!--flights->count)
		flights->trace = 0;
	free_records(flight);
	free(flight);
}

void tc_flight_end(struct flights *flights, struct flight *flight)
{
	struct flight **at = &flights->bucket[flight->number % FLIGHT_BUCKETS];

	while (*at != flight)
		at = &(*at)->next;
	remove_flight(flights, at);
}

void tc_flight_end_all(struct flights *flights)
{
	for (struct flight **bucket = flights->bucket; flights->count; bucket++)
		while (*bucket)
			remove_flight(flights, bucket);
}
