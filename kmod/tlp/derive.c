// SPDX-License-Identifier: GPL-2.0-only
/* Works out the fields that were left out from those that were given. */
#include "tlp/draft.h"
#include "tlp/message.h"

/* Sets a default, which a given value overrides. */
static void suggest(struct tlp_draft *draft, enum tlp_field field, u64 value)
{
	if (tlp_draft_has(draft, field))
		return;
	draft->known |= BIT_ULL(field);
	draft->value[field] = value;
}

/* Sets a value that follows from bytes=. A given value must agree with it. */
static int require(struct tlp_draft *draft, enum tlp_field field, u64 value)
{
	suggest(draft, field, value);
	if (draft->value[field] == value)
		return 0;
	return tlp_refuse(draft->error, field, "disagrees with bytes=; give one of the two");
}

static void derive_routing(struct tlp_draft *draft, const struct tlp_message *message)
{
	if (tlp_draft_has(draft, TLP_F_TARGET))
		suggest(draft, TLP_F_ROUTING, TLP_ROUTE_BY_ID);
	else if (tlp_draft_has(draft, TLP_F_ADDRESS))
		suggest(draft, TLP_F_ROUTING, TLP_ROUTE_BY_ADDRESS);
	else if (message)
		suggest(draft, TLP_F_ROUTING, tlp_message_routing(message));
}

static void derive_memory_form(struct tlp_draft *draft)
{
	suggest(draft, TLP_F_HEADER_DWS, upper_32_bits(draft->value[TLP_F_ADDRESS]) ? 4 : 3);
	suggest(draft, TLP_F_TH, tlp_draft_has(draft, TLP_F_ST) || draft->value[TLP_F_PH]);
	tlp_set(&draft->tlp, TLP_F_TH, draft->value[TLP_F_TH]);
}

static int measure_value(struct tlp_draft *draft)
{
	draft->content = tlp_draft_has(draft, TLP_F_BYTES) ? draft->value[TLP_F_BYTES] : 4;
	if (tlp_draft_has(draft, TLP_F_DATA))
		return tlp_refuse(draft->error, TLP_F_VALUE, "give data= or value=, not both");
	if (!draft->content || draft->content > sizeof(u64))
		return tlp_refuse(draft->error, TLP_F_BYTES,
				  "a value has 1 to 8 bytes; give others with data=");
	if (draft->content < sizeof(u64) && draft->value[TLP_F_VALUE] >> 8 * draft->content)
		return tlp_refuse(draft->error, TLP_F_VALUE,
				  "too wide for its size, which is 4 unless bytes= gives another");
	return 0;
}

static int measure_content(struct tlp_draft *draft)
{
	enum tlp_field source = tlp_draft_has(draft, TLP_F_VALUE) ? TLP_F_VALUE : TLP_F_DATA;

	if (!tlp_draft_has(draft, source))
		return 0;
	if (!tlp_has_data(&draft->tlp))
		return tlp_refuse(draft->error, source, "this kind of TLP carries no data");
	if (source == TLP_F_VALUE)
		return measure_value(draft);

	draft->content = draft->value[TLP_F_DATA];
	if (tlp_draft_has(draft, TLP_F_BYTES) && draft->value[TLP_F_BYTES] != draft->content)
		return tlp_refuse(draft->error, TLP_F_BYTES, "is not the size of data=");
	return 0;
}

/* How many bytes the packet is about, counted from the byte address. */
static u32 bytes_meant(const struct tlp_draft *draft)
{
	u32 length = draft->value[TLP_F_LENGTH];

	if (tlp_draft_has(draft, TLP_F_BYTES))
		return draft->value[TLP_F_BYTES];
	/* If length= and data= disagree, the user wants a malformed packet. */
	if (draft->content && (!length || length == DIV_ROUND_UP(draft->lead + draft->content, 4)))
		return draft->content;
	return 4 * (length ?: 1) - draft->lead;
}

static int check_room(struct tlp_draft *draft, u32 bytes)
{
	if (draft->lead + max_t(u32, bytes, draft->content) <= TLP_MAX_PAYLOAD)
		return 0;
	return tlp_refuse(draft->error, draft->content ? TLP_F_DATA : TLP_F_BYTES,
			  "from this address that takes more than 1024 DWs; send two TLPs");
}

static int derive_span(struct tlp_draft *draft)
{
	u32 bytes = bytes_meant(draft);
	struct tlp span;
	int err = check_room(draft, bytes);

	if (err)
		return err;
	tlp_init(&span, draft->tlp.kind);
	tlp_set_span(&span, draft->lead, bytes);

	if (tlp_draft_has(draft, TLP_F_BYTES))
		err = require(draft, TLP_F_LENGTH, tlp_length(&span));
	suggest(draft, TLP_F_LENGTH, tlp_length(&span));
	if (err)
		return err;

	if (!tlp_st_replaces_enables(&draft->tlp))
		return require(draft, TLP_F_FIRST_BE, tlp_get(&span, TLP_F_FIRST_BE)) ?:
		       require(draft, TLP_F_LAST_BE, tlp_get(&span, TLP_F_LAST_BE));
	if (!bytes || draft->lead || bytes % 4)
		return tlp_refuse(draft->error, TLP_F_TH,
				  "the steering tag takes the byte enables' place: use whole DWs");
	return 0;
}

/* Byte enables were given, so the data is the payload just as it is. */
static int derive_from_enables(struct tlp_draft *draft, enum tlp_field where)
{
	u32 fewest = draft->value[TLP_F_LAST_BE] ? 2 : 1;

	if (draft->lead)
		return tlp_refuse(draft->error, where,
				  "must be a multiple of 4 when byte enables pick the bytes");
	suggest(draft, TLP_F_LENGTH, DIV_ROUND_UP(draft->content, 4) ?: fewest);
	suggest(draft, TLP_F_FIRST_BE, 0xf);
	suggest(draft, TLP_F_LAST_BE, draft->value[TLP_F_LENGTH] > 1 ? 0xf : 0);
	return 0;
}

/* Memory, I/O and config requests; the field @where holds their byte address. */
static int derive_enables(struct tlp_draft *draft, enum tlp_field where)
{
	draft->lead = draft->value[where] % 4;
	draft->value[where] -= draft->lead;
	if (!tlp_draft_has(draft, TLP_F_BYTES) &&
	    (tlp_draft_has(draft, TLP_F_FIRST_BE) || tlp_draft_has(draft, TLP_F_LAST_BE)))
		return derive_from_enables(draft, where);
	return derive_span(draft);
}

/* Kinds that have no byte enables; without data, Length is @fewest. */
static int derive_length(struct tlp_draft *draft, u32 fewest)
{
	u32 bytes = draft->content ?: draft->value[TLP_F_BYTES];
	u32 length = DIV_ROUND_UP(draft->lead + bytes, 4);

	if (!tlp_draft_has(draft, TLP_F_BYTES)) {
		if (tlp_has_data(&draft->tlp))
			suggest(draft, TLP_F_LENGTH, bytes ? length : fewest);
		return check_room(draft, bytes);
	}
	if (!tlp_has_data(&draft->tlp) || !bytes)
		return tlp_refuse(draft->error, TLP_F_BYTES,
				  "must count a payload here, of one byte or more");
	return check_room(draft, bytes) ?: require(draft, TLP_F_LENGTH, length);
}

static int derive_atomic(struct tlp_draft *draft)
{
	if (draft->value[TLP_F_ADDRESS] % 4)
		return tlp_refuse(draft->error, TLP_F_ADDRESS,
				  "an atomic has no byte enables, so this must be a multiple of 4");
	if (draft->content % 4 || draft->value[TLP_F_BYTES] % 4)
		return tlp_refuse(draft->error,
				  tlp_draft_has(draft, TLP_F_BYTES) ? TLP_F_BYTES : TLP_F_DATA,
				  "an atomic's operands are whole DWs");
	return derive_length(draft, draft->tlp.kind == TLP_CAS ? 2 : 1);
}

static int derive_message(struct tlp_draft *draft)
{
	u8 code = draft->value[tlp_draft_has(draft, TLP_F_NAME) ? TLP_F_NAME : TLP_F_CODE];
	const struct tlp_message *message = tlp_message_by_code(code);

	derive_routing(draft, message);
	return derive_length(draft, message && message->min_length ? message->min_length : 1);
}

/* Whole DWs of data are the payload as it is; other data starts at Lower Address. */
static int derive_completion(struct tlp_draft *draft)
{
	u32 lead = draft->value[TLP_F_LOWER_ADDRESS] % 4;
	bool exact = tlp_draft_has(draft, TLP_F_BYTES) || draft->content % 4;
	int err;

	draft->lead = exact ? lead : 0;
	err = derive_length(draft, 1);
	if (err)
		return err;

	if (exact)
		suggest(draft, TLP_F_BYTE_COUNT, draft->content ?: draft->value[TLP_F_BYTES]);
	else if (tlp_has_data(&draft->tlp))
		suggest(draft, TLP_F_BYTE_COUNT, 4 * draft->value[TLP_F_LENGTH] - lead);
	else
		suggest(draft, TLP_F_BYTE_COUNT, 4);
	return 0;
}

int tlp_draft_derive(struct tlp_draft *draft)
{
	int err = measure_content(draft);

	if (err)
		return err;
	suggest(draft, TLP_F_TD, tlp_draft_has(draft, TLP_F_ECRC));
	if (tlp_draft_has(draft, TLP_F_ECRC) && !draft->value[TLP_F_TD])
		return tlp_refuse(draft->error, TLP_F_ECRC, "needs td=1");

	switch (tlp_family(&draft->tlp)) {
	case TLP_FAMILY_MEMORY:
		derive_memory_form(draft);
		return derive_enables(draft, TLP_F_ADDRESS);
	case TLP_FAMILY_ATOMIC:
		derive_memory_form(draft);
		return derive_atomic(draft);
	case TLP_FAMILY_IO:
		return derive_enables(draft, TLP_F_ADDRESS);
	case TLP_FAMILY_CONFIG:
		return derive_enables(draft, TLP_F_REGISTER);
	case TLP_FAMILY_MESSAGE:
		return derive_message(draft);
	default:
		return derive_completion(draft);
	}
}
