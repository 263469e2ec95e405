// SPDX-License-Identifier: GPL-2.0-only
/* Writing records, and reading the TLPs and the data in them. */
#include "target/record.h"

/* Appends a record of zeroes for the caller to fill in; NULL if it does not fit. */
void *tlpcraft_reply_add(struct tlpcraft_reply *reply, enum tlpcraft_attr type, size_t size)
{
	void *payload = tlpcraft_reply_append(reply, type, size);

	return payload ? memset(payload, 0, size) : NULL;
}

/* The same for a record that may be left out: it never takes the reserved room. */
void *tlpcraft_reply_add_trace(struct tlpcraft_reply *reply, enum tlpcraft_attr type, size_t size)
{
	if (tlpcraft_record_room(size) + reply->reserved > tlpcraft_reply_room(reply))
		return NULL;
	return tlpcraft_reply_add(reply, type, size);
}

/* Parses the TLP of a TLP, SENT or COMPLETION record. */
int tlpcraft_record_tlp(const struct tlpcraft_record *record, struct tlp *tlp)
{
	size_t head = record->type == TLPCRAFT_A_TLP ? 0 : sizeof(struct tlpcraft_packet);

	if (tlpcraft_record_size(record) < head)
		return -ENODATA;
	return tlp_parse(tlp, record->payload + head, tlpcraft_record_size(record) - head);
}

/* Appends a SENT or COMPLETION record. */
int tlpcraft_reply_put_tlp(struct tlpcraft_reply *reply, enum tlpcraft_attr type, u32 request,
			   const struct tlp *tlp)
{
	struct tlpcraft_packet *packet;

	packet = tlpcraft_reply_append(reply, type, sizeof(*packet) + tlp_size(tlp));
	if (!packet)
		return -EMSGSIZE;
	packet->request = request;
	tlp_encode(tlp, packet->wire);
	return 0;
}

/**
 * tlpcraft_join_data() - gather the bytes that a request asked for
 * @request: the request
 * @records: its records
 * @size: their size
 * @data: receives the bytes
 *
 * Return: how many; fewer than were asked for if completions are missing.
 */
size_t tlpcraft_join_data(const struct tlp *request, const void *records, size_t size,
			  u8 data[TLP_MAX_PAYLOAD])
{
	bool atomic = tlp_family(request) == TLP_FAMILY_ATOMIC;
	size_t wanted = atomic ? tlp_operand_size(request) : tlp_span(request);
	size_t skip = atomic ? 0 : tlp_lead(request), got = 0;
	const struct tlpcraft_record *record;
	struct tlp cpl;

	tlpcraft_for_each_record(record, records, size) {
		size_t part;

		if (record->type != TLPCRAFT_A_COMPLETION || tlpcraft_record_tlp(record, &cpl) ||
		    !cpl.data_size)
			continue;
		part = min_t(size_t, cpl.data_size - skip, wanted - got);
		memcpy(data + got, cpl.data + skip, part);
		got += part;
		skip = 0;
	}
	return got;
}
