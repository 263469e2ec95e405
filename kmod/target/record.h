/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Requests reach a target, and answers leave it, as streams of records. A record
 * is laid out as a netlink attribute, so a message's bytes cross the seam as they
 * are, and the library reads an in-process fabric as it reads the module.
 */
#ifndef TARGET_RECORD_H
#define TARGET_RECORD_H

#include <linux/tlpcraft.h>

#include "tlp/wire.h"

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
 * @reserved: room promised to requests under way, which traces must leave free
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

/* Parses the TLP of a TLP, SENT or COMPLETION record. */
static __always_inline int tlpcraft_record_tlp(const struct tlpcraft_record *record,
					       struct tlp *tlp)
{
	size_t head = record->type == TLPCRAFT_A_TLP ? 0 : sizeof(struct tlpcraft_packet);

	if (tlpcraft_record_size(record) < head)
		return -ENODATA;
	return tlp_parse_inline(tlp, record->payload + head, tlpcraft_record_size(record) - head);
}

static inline size_t tlpcraft_reply_room(const struct tlpcraft_reply *reply)
{
	return reply->size - reply->used;
}

static inline int tlpcraft_reply_error(struct tlpcraft_reply *reply, int err, const char *why)
{
	reply->error = why;
	return err;
}

/* Appends a record with its padding zeroed, and returns its payload; NULL if full. */
static inline void *tlpcraft_reply_append(struct tlpcraft_reply *reply, enum tlpcraft_attr type,
					  size_t size)
{
	size_t room = tlpcraft_record_room(size);
	struct tlpcraft_record *record;

	if (room > tlpcraft_reply_room(reply) || room > U16_MAX)
		return NULL;

	record = (void *)(reply->buffer + reply->used);
	reply->used += room;
	memset((u8 *)record + room - 4, 0, 4);
	record->size = sizeof(*record) + size;
	record->type = type;
	return record->payload;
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

/* Appends a SENT or COMPLETION record. */
static __always_inline int tlpcraft_reply_put_tlp(struct tlpcraft_reply *reply,
						  enum tlpcraft_attr type, u32 request,
						  const struct tlp *tlp)
{
	struct tlpcraft_packet *packet;

	packet = tlpcraft_reply_append(reply, type, sizeof(*packet) + tlp_size(tlp));
	if (!packet)
		return -EMSGSIZE;
	packet->request = request;
	tlp_encode_inline(tlp, packet->wire);
	return 0;
}

static inline size_t tlpcraft_packet_room(size_t wire)
{
	return tlpcraft_record_room(sizeof(struct tlpcraft_packet) + wire);
}

/* The most room that a request's records can take, accesses and events apart. */
static __always_inline size_t tlpcraft_answer_room(const struct tlp *request)
{
	size_t room = tlpcraft_packet_room(tlp_size(request) + TLP_ECRC_SIZE) +
		      tlpcraft_record_room(sizeof(struct tlpcraft_cause)) +
		      tlpcraft_record_room(sizeof(struct tlpcraft_result));
	size_t data = 4 * (size_t)tlp_length(request), parts = 1;

	if (tlp_class(request) != TLP_NON_POSTED)
		return room;
	if (tlp_is_memory_read(request))
		parts += (data + TLP_MIN_RCB - 8) / TLP_MIN_RCB;
	return room + data + parts * tlpcraft_packet_room(TLP_MAX_HEADER + TLP_ECRC_SIZE);
}

/**
 * struct tlpcraft_wanted - which bytes of its completions a request asks for
 * @skip: how many come before the first enabled one
 * @size: how many there are from that to the last
 */
struct tlpcraft_wanted {
	u16 skip;
	u16 size;
};

static __always_inline struct tlpcraft_wanted tlpcraft_wanted_by(const struct tlp *request)
{
	if (unlikely(tlp_family(request) == TLP_FAMILY_ATOMIC))
		return (struct tlpcraft_wanted){ 0, tlp_operand_size(request) };
	return (struct tlpcraft_wanted){ tlp_lead(request), tlp_span(request) };
}

/**
 * tlpcraft_join_data() - gather the bytes that a request asked for
 * @wanted: which those are
 * @records: the request's records
 * @size: their size
 * @data: receives the bytes
 *
 * Return: how many; fewer than were asked for if completions are missing.
 */
static __always_inline size_t tlpcraft_join_data(struct tlpcraft_wanted wanted, const void *records,
						 size_t size, u8 data[TLP_MAX_PAYLOAD])
{
	size_t skip = wanted.skip, got = 0;
	const struct tlpcraft_record *record;
	struct tlp cpl;

	tlpcraft_for_each_record(record, records, size) {
		size_t part;

		if (record->type != TLPCRAFT_A_COMPLETION || tlpcraft_record_tlp(record, &cpl) ||
		    !cpl.data_size)
			continue;
		part = min_t(size_t, cpl.data_size - skip, wanted.size - got);
		tlp_move_data(data + got, cpl.data + skip, part);
		got += part;
		if (got == wanted.size)
			break;
		skip = 0;
	}
	return got;
}

void *tlpcraft_reply_add(struct tlpcraft_reply *reply, enum tlpcraft_attr type, size_t size);
void *tlpcraft_reply_add_trace(struct tlpcraft_reply *reply, enum tlpcraft_attr type, size_t size);

#endif /* TARGET_RECORD_H */
