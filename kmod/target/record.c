// SPDX-License-Identifier: GPL-2.0-only
/* Records that their writer fills in where they lie. */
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
