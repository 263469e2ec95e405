/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A target answers with a stream of records. A record is laid out as a netlink
 * attribute, so a target writes straight into the netlink message, and the library
 * reads an in-process fabric in the same way as it reads the module.
 */
#ifndef TARGET_RECORD_H
#define TARGET_RECORD_H

#include <linux/tlpcraft.h>

#include "tlp/tlp.h"

/**
 * struct tlpcraft_record - the head of a record
 * @size: of head and payload, without the padding to four bytes
 * @type: &enum tlpcraft_attr
 * @payload: what the type says
 */
struct tlpcraft_record {
	u16 size;
	u16 type;
	u8 payload[];
};

/**
 * struct tlpcraft_reply - the caller's buffer, to which a target appends
 * @buffer: aligned to four bytes
 * @size: its capacity
 * @used: bytes filled
 * @reserved: room reserved for requests in flight, which traces must leave free
 * @error: why an operation returned an error: static text, or the target's own
 *	until its next operation
 */
struct tlpcraft_reply {
	u8 *buffer;
	size_t size;
	size_t used;
	size_t reserved;
	const char *error;
};

/* The room that a record takes in a stream. */
static inline size_t tlpcraft_record_room(size_t payload)
{
	return sizeof(struct tlpcraft_record) + ALIGN(payload, 4);
}

static inline size_t tlpcraft_packet_room(size_t wire)
{
	return tlpcraft_record_room(sizeof(struct tlpcraft_packet) + wire);
}

/* For the CAUSE and the RESULT with which a request's records end */
#define TLPCRAFT_VERDICT_ROOM	(tlpcraft_record_room(sizeof(struct tlpcraft_cause)) + \
				 tlpcraft_record_room(sizeof(struct tlpcraft_result)))

static inline const void *tlpcraft_record_payload(const struct tlpcraft_record *record)
{
	return record->payload;
}

static inline size_t tlpcraft_record_size(const struct tlpcraft_record *record)
{
	return record->size - sizeof(*record);
}

/* The record at @offset, or NULL where no whole one is left. */
static inline const struct tlpcraft_record *
tlpcraft_record_at(const void *stream, size_t size, size_t offset)
{
	const struct tlpcraft_record *record;

	if (offset + sizeof(*record) > size)
		return NULL;
	record = stream + offset;
	return record->size >= sizeof(*record) && record->size <= size - offset ? record : NULL;
}

#define tlpcraft_for_each_record(record, stream, stream_size)				\
	for (size_t __at = 0; ((record) = tlpcraft_record_at(stream, stream_size, __at));	\
	     __at += ALIGN((size_t)(record)->size, 4))

static inline size_t tlpcraft_reply_room(const struct tlpcraft_reply *reply)
{
	return reply->size - reply->used;
}

static inline int tlpcraft_reply_error(struct tlpcraft_reply *reply, int err, const char *why)
{
	reply->error = why;
	return err;
}

/* Makes a record of the @size bytes that follow the room for its head, and returns them. */
static inline void *tlpcraft_reply_commit(struct tlpcraft_reply *reply, enum tlpcraft_attr type,
					  size_t size)
{
	struct tlpcraft_record *record = (void *)(reply->buffer + reply->used);

	reply->used += tlpcraft_record_room(size);
	record->size = sizeof(*record) + size;
	record->type = type;
	return record->payload;
}

/* Appends a record with its padding zeroed, and returns its payload; NULL if full. */
static inline void *tlpcraft_reply_append(struct tlpcraft_reply *reply, enum tlpcraft_attr type,
					  size_t size)
{
	size_t room = tlpcraft_record_room(size);

	if (room > tlpcraft_reply_room(reply) || room > U16_MAX)
		return NULL;
	memset(reply->buffer + reply->used + room - 4, 0, 4);
	return tlpcraft_reply_commit(reply, type, size);
}

static inline int tlpcraft_reply_put(struct tlpcraft_reply *reply, enum tlpcraft_attr type,
				     const void *payload, size_t size)
{
	void *to = tlpcraft_reply_append(reply, type, size);

	if (!to)
		return -EMSGSIZE;
	memcpy(to, payload, size);
	return 0;
}

/* The most room that a request's records can take, without accesses and events. */
static inline size_t tlpcraft_answer_room(const struct tlp *request)
{
	size_t room = tlpcraft_packet_room(tlp_size(request) + TLP_ECRC_SIZE) +
		      TLPCRAFT_VERDICT_ROOM;
	size_t data = 4 * (size_t)tlp_length(request), parts = 1;

	if (tlp_class(request) != TLP_NON_POSTED)
		return room;
	if (tlp_is_memory_read(request))
		parts += (data + TLP_MIN_RCB - 8) / TLP_MIN_RCB;
	return room + data + parts * tlpcraft_packet_room(TLP_MAX_HEADER + TLP_ECRC_SIZE);
}

void *tlpcraft_reply_add(struct tlpcraft_reply *reply, enum tlpcraft_attr type, size_t size);
void *tlpcraft_reply_add_trace(struct tlpcraft_reply *reply, enum tlpcraft_attr type, size_t size);
int tlpcraft_reply_put_tlp(struct tlpcraft_reply *reply, enum tlpcraft_attr type, u32 request,
			   const struct tlp *tlp);
int tlpcraft_record_tlp(const struct tlpcraft_record *record, struct tlp *tlp);
size_t tlpcraft_join_data(const struct tlp *request, const void *records, size_t size,
			  u8 data[TLP_MAX_PAYLOAD]);

#endif /* TARGET_RECORD_H */
