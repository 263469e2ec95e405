// SPDX-License-Identifier: GPL-2.0-only
/* The table of fields, and reading and writing a field by its row. */
#include "tlp/field.h"
#include "tlp/message.h"

/* Traits of a header that decide which fields it has, and where */
#define ANY		BIT(0)
#define REQUEST		BIT(1)
#define COMPLETION	BIT(2)
#define ENABLES		BIT(3)
#define MEMORY		BIT(4)
#define ADDRESS32	BIT(5)
#define ADDRESS64	BIT(6)
#define CONFIG		BIT(7)
#define MESSAGE		BIT(8)
#define TO_ID		BIT(9)
#define VENDOR		BIT(10)
#define ST_IN_TAG	BIT(11)
#define ST_IN_ENABLES	BIT(12)
#define ST_IN_PREFIX	BIT(13)
#define PASID		BIT(14)

#define FLAG(key, bit, words, what) \
	{ key, words, what, TLP_FORMAT_DECIMAL, 1, .slices = { { ANY, bit, TLP_DW0 } } }

const struct tlp_field_info tlp_fields[TLP_NR_FIELDS] = {
	[TLP_F_PREFIXES] = { "prefixes", "Prefixes",
		"the DWs before the header, each with 100b in its top three bits",
		TLP_FORMAT_BYTES, 4ULL * TLP_MAX_PREFIXES },
	[TLP_F_HEADER_DWS] = { "header_dws", "Header size",
		"3 or 4 in a memory request; it follows from the address unless given",
		TLP_FORMAT_DECIMAL, 4, .overlay = true,
		.slices = { { MEMORY, TLP_FMT_4DW, TLP_DW0, 2 } } },
	[TLP_F_LENGTH] = { "length", "Length",
		"DWs carried or asked for, 1 to 1024; 0 in Cpl, CplLk and Msg",
		TLP_FORMAT_DECIMAL, 1024, .slices = { { ANY, TLP_LENGTH, TLP_DW0 } } },
	[TLP_F_TC] = { "tc", "Traffic Class", "the label that picks a virtual channel",
		TLP_FORMAT_DECIMAL, 7, .slices = { { ANY, TLP_TC, TLP_DW0 } } },
	[TLP_F_RO] = FLAG("ro", TLP_RO, "Relaxed Ordering",
			  "lets a write or a completion pass earlier writes"),
	[TLP_F_NS] = FLAG("ns", TLP_NS, "No Snoop", "the host need not keep its caches coherent"),
	[TLP_F_IDO] = FLAG("ido", TLP_IDO, "ID-Based Ordering",
			   "lets it pass earlier writes of other requesters"),
	[TLP_F_TH] = FLAG("th", TLP_TH, "TLP Hints", "a memory request carries ph and st"),
	[TLP_F_TD] = FLAG("td", TLP_TD, "TLP Digest", "an ECRC follows the payload"),
	[TLP_F_EP] = FLAG("ep", TLP_EP, "Poisoned", "the payload is known to be bad"),
	[TLP_F_AT] = { "at", "Address Type",
		"in a memory request: 0 untranslated, 1 translation request, 2 translated",
		TLP_FORMAT_DECIMAL, 3, .slices = { { ANY, TLP_AT, TLP_DW0 } } },
	[TLP_F_REQUESTER] = { "requester", "Requester ID",
		"the function that made the request, to which completions return",
		TLP_FORMAT_ID, U16_MAX,
		.slices = { { REQUEST, TLP_ID, TLP_DW1 }, { COMPLETION, TLP_ID, TLP_DW2 } } },
	[TLP_F_TAG] = { "tag", "Tag", "tells apart a requester's requests in flight",
		TLP_FORMAT_DECIMAL, 1023,
		.slices = { { REQUEST, TLP_TAG, TLP_DW1 }, { COMPLETION, TLP_TAG, TLP_DW2 },
			    { ANY, TLP_T8, TLP_DW0, 8 },
			    { ANY, TLP_T9, TLP_DW0, 9 } } },
	[TLP_F_ROUTING] = { "routing", "Routing",
		"of a message: 0 to root, 1 by address, 2 by ID, 3 broadcast, 4 local, 5 gathered",
		TLP_FORMAT_DECIMAL, 7, .overlay = true,
		.slices = { { MESSAGE, TLP_ROUTING, TLP_DW0 } } },
	[TLP_F_CODE] = { "code", "Message Code", "which message a Msg or MsgD is",
		TLP_FORMAT_HEX, 0xff, 2, .slices = { { MESSAGE, TLP_CODE, TLP_DW1 } } },
	[TLP_F_NAME] = { "name", "Message", "a message's code and routing by name, such as ERR_COR",
		TLP_FORMAT_MESSAGE, 0xff, .overlay = true,
		.slices = { { MESSAGE, TLP_CODE, TLP_DW1 } } },
	[TLP_F_FIRST_BE] = { "first_be", "First DW BE",
		"which bytes of a memory, I/O or config request's first DW count",
		TLP_FORMAT_HEX, 0xf, 1, .slices = { { ENABLES, TLP_FIRST_BE, TLP_DW1 } } },
	[TLP_F_LAST_BE] = { "last_be", "Last DW BE",
		"which bytes of a memory request's last DW count; 0 if there is one DW",
		TLP_FORMAT_HEX, 0xf, 1, .slices = { { ENABLES, TLP_LAST_BE, TLP_DW1 } } },
	[TLP_F_ADDRESS] = { "address", "Address",
		"the bus address of a memory request, or the 32-bit one of an I/O request",
		TLP_FORMAT_HEX, U64_MAX, 1,
		.slices = { { ADDRESS32, TLP_ADDRESS, TLP_DW2, 2 },
			    { ADDRESS64, U32_MAX, TLP_DW2, 32 },
			    { ADDRESS64, TLP_ADDRESS, TLP_DW3, 2 } } },
	[TLP_F_PH] = { "ph", "Processing Hint",
		"who will use a memory request's data: 0 both, 1 requester, 2 target, 3 soon",
		TLP_FORMAT_DECIMAL, 3,
		.slices = { { MEMORY | ADDRESS32, TLP_PH, TLP_DW2 },
			    { MEMORY | ADDRESS64, TLP_PH, TLP_DW3 } } },
	[TLP_F_ST] = { "st", "Steering Tag",
		"which cache a memory request with th=1 is meant for",
		TLP_FORMAT_HEX, U16_MAX, 2, .overlay = true,
		.slices = { { ST_IN_TAG, TLP_TAG, TLP_DW1 },
			    { ST_IN_ENABLES, TLP_LAST_BE | TLP_FIRST_BE, TLP_DW1 },
			    { ST_IN_PREFIX, TLP_TPH_ST_HIGH, TLP_TPH_WORD, 8 } } },
	[TLP_F_TARGET] = { "target", "Target ID",
		"the function that a config request, or a message routed by ID, goes to",
		TLP_FORMAT_ID, U16_MAX, .slices = { { TO_ID, TLP_ID, TLP_DW2 } } },
	[TLP_F_REGISTER] = { "register", "Register", "a config request's byte offset",
		TLP_FORMAT_HEX, 0xfff, 3, .slices = { { CONFIG, TLP_REGISTER, TLP_DW2, 2 } } },
	[TLP_F_VENDOR] = { "vendor", "Vendor ID",
		"who defined a message with code 7e or 7f",
		TLP_FORMAT_HEX, U16_MAX, 4, .slices = { { VENDOR, TLP_VENDOR, TLP_DW2 } } },
	[TLP_F_BODY] = { "body", "Message body",
		"bytes 8 to 15 of a message's header, whose meaning depends on its code",
		TLP_FORMAT_WORDS, U64_MAX, 16, .overlay = true,
		.slices = { { MESSAGE, U32_MAX, TLP_DW2, 32 }, { MESSAGE, U32_MAX, TLP_DW3 } } },
	[TLP_F_COMPLETER] = { "completer", "Completer ID", "the function that made a completion",
		TLP_FORMAT_ID, U16_MAX, .slices = { { COMPLETION, TLP_ID, TLP_DW1 } } },
	[TLP_F_STATUS] = { "status", "Completion Status", "the result of a completion's request",
		TLP_FORMAT_STATUS, 7, .slices = { { COMPLETION, TLP_STATUS, TLP_DW1 } } },
	[TLP_F_BCM] = { "bcm", "Byte Count Modified",
		"a PCI-X completer's Byte Count covers this completion alone",
		TLP_FORMAT_DECIMAL, 1, .slices = { { COMPLETION, TLP_BCM, TLP_DW1 } } },
	[TLP_F_BYTE_COUNT] = { "byte_count", "Byte Count",
		"bytes that remain, including this completion's: 1 to 4096",
		TLP_FORMAT_DECIMAL, 4096, .slices = { { COMPLETION, TLP_BYTE_COUNT, TLP_DW1 } } },
	[TLP_F_LOWER_ADDRESS] = { "lower_address", "Lower Address",
		"the low 7 bits of the address of a completion's first byte",
		TLP_FORMAT_HEX, 0x7f, 2, .slices = { { COMPLETION, TLP_LOWER_ADDRESS, TLP_DW2 } } },
	[TLP_F_PASID] = { "pasid", "PASID", "the process address space, in a prefix",
		TLP_FORMAT_HEX, 0xfffff, 1, .slices = { { PASID, TLP_PASID, TLP_PASID_WORD } } },
	[TLP_F_PRIVILEGED] = { "privileged", "Privileged Mode Requested",
		"in the PASID prefix: access as the supervisor", TLP_FORMAT_DECIMAL, 1,
		.slices = { { PASID, TLP_PASID_PRIVILEGED, TLP_PASID_WORD } } },
	[TLP_F_EXECUTE] = { "execute", "Execute Requested",
		"in the PASID prefix: the data will be run as code", TLP_FORMAT_DECIMAL, 1,
		.slices = { { PASID, TLP_PASID_EXECUTE, TLP_PASID_WORD } } },
	[TLP_F_RESERVED] = { "reserved", "Reserved",
		"the header with only those bits left that no other field names",
		TLP_FORMAT_BYTES, TLP_MAX_HEADER },
	[TLP_F_DATA] = { "data", "Payload", "bytes in rising address order, for a kind with data",
		TLP_FORMAT_BYTES, TLP_MAX_PAYLOAD },
	[TLP_F_ECRC] = { "ecrc", "ECRC", "the digest; td=1 computes it unless it is given",
		TLP_FORMAT_WORDS, U32_MAX, 8 },
	[TLP_F_BYTES] = { "bytes", "Bytes",
		"a count from the byte address, which sets length and byte enables",
		TLP_FORMAT_COUNT, TLP_MAX_PAYLOAD },
	[TLP_F_VALUE] = { "value", "Value",
		"data as a little-endian number, of 4 bytes unless bytes= says otherwise",
		TLP_FORMAT_VALUE, U64_MAX },
};

/* A field's number, or -ENOENT. */
int tlp_field_by_name(const char *name, size_t length)
{
	for (int field = 0; field < TLP_NR_FIELDS; field++)
		if (!strncasecmp(name, tlp_fields[field].name, length) &&
		    !tlp_fields[field].name[length])
			return field;
	return -ENOENT;
}

static u32 memory_traits(const struct tlp *tlp)
{
	u32 traits = MEMORY | (tlp_flag(tlp, TLP_FMT_4DW) ? ADDRESS64 : ADDRESS32);

	if (!tlp_flag(tlp, TLP_TH))
		return traits;
	if (tlp_find_prefix(tlp, TLP_PREFIX_TPH) >= 0)
		traits |= ST_IN_PREFIX;
	return traits | (tlp_st_replaces_enables(tlp) ? ST_IN_ENABLES : ST_IN_TAG);
}

static u32 message_traits(const struct tlp *tlp)
{
	return MESSAGE | (tlp_routing(tlp) == TLP_ROUTE_BY_ID ? TO_ID : 0) |
	       (tlp_routing(tlp) == TLP_ROUTE_BY_ADDRESS ? ADDRESS64 : 0) |
	       (tlp_code_is_vendor(tlp_code(tlp)) ? VENDOR : 0);
}

static u32 family_traits(const struct tlp *tlp)
{
	switch (tlp_family(tlp)) {
	case TLP_FAMILY_MEMORY:
	case TLP_FAMILY_ATOMIC:
		return REQUEST | ENABLES | memory_traits(tlp);
	case TLP_FAMILY_IO:
		return REQUEST | ENABLES | ADDRESS32;
	case TLP_FAMILY_CONFIG:
		return REQUEST | ENABLES | CONFIG | TO_ID;
	case TLP_FAMILY_MESSAGE:
		return REQUEST | message_traits(tlp);
	case TLP_FAMILY_COMPLETION:
		return COMPLETION;
	default:
		return 0;
	}
}

static u32 traits_of(const struct tlp *tlp)
{
	return ANY | family_traits(tlp) | (tlp_find_prefix(tlp, TLP_PREFIX_PASID) >= 0 ? PASID : 0);
}

/* The slice at or after @slice that a header with all of its traits has, or NULL. */
static const struct tlp_slice *next_slice(enum tlp_field field, const struct tlp_slice *slice,
					  u32 traits)
{
	for (; slice < tlp_fields[field].slices + TLP_MAX_SLICES && slice->when; slice++)
		if ((slice->when & traits) == slice->when)
			return slice;
	return NULL;
}

#define for_each_slice(slice, field, traits)					\
	for ((slice) = tlp_fields[field].slices;				\
	     ((slice) = next_slice(field, slice, traits)); (slice)++)

/* NULL for a prefix that @tlp lacks. */
u32 *tlp_word(struct tlp *tlp, enum tlp_word word)
{
	int index;

	if (word <= TLP_DW3)
		return &tlp->dw[word];
	index = tlp_find_prefix(tlp, word == TLP_PASID_WORD ? TLP_PREFIX_PASID : TLP_PREFIX_TPH);
	return index < 0 ? NULL : &tlp->prefix[index];
}

/* Whether @tlp has the field in its header or prefixes, and if so in which bits. */
bool tlp_field_bits(const struct tlp *tlp, enum tlp_field field, u32 bits[TLP_NR_WORDS])
{
	const struct tlp_slice *slice;
	u32 traits = traits_of(tlp);
	bool found = false;

	memset(bits, 0, TLP_NR_WORDS * sizeof(*bits));
	for_each_slice(slice, field, traits) {
		bits[slice->word] |= slice->mask;
		found = true;
	}
	return found;
}

/* Whether some TLP of @kind can be given @field. */
bool tlp_kind_has_field(enum tlp_kind kind, enum tlp_field field)
{
	struct tlp tlp;
	u32 traits;

	tlp_init(&tlp, kind);
	traits = traits_of(&tlp) | PASID;
	if (field == TLP_F_DATA || field == TLP_F_VALUE || field == TLP_F_BYTES)
		return tlp_has_data(&tlp) || (field == TLP_F_BYTES && traits & ENABLES);
	if (traits & MEMORY)
		traits |= ADDRESS32 | ADDRESS64 | ST_IN_TAG | ST_IN_ENABLES | ST_IN_PREFIX;
	if (traits & MESSAGE)
		traits |= TO_ID | ADDRESS64 | VENDOR;
	return !tlp_fields[field].slices[0].when ||
	       next_slice(field, tlp_fields[field].slices, traits);
}

/* The bits of the header that neither Fmt, Type nor any field names. */
void tlp_unnamed_bits(const struct tlp *tlp, u32 bits[TLP_NR_WORDS])
{
	const struct tlp_slice *slice;
	u32 traits = traits_of(tlp);

	for (unsigned int word = 0; word < TLP_NR_WORDS; word++)
		bits[word] = word < tlp_header_dws(tlp) ? U32_MAX : 0;
	bits[TLP_DW0] &= ~TLP_FMT_TYPE;
	for (enum tlp_field field = 0; field < TLP_NR_FIELDS; field++)
		for_each_slice(slice, field, traits)
			bits[slice->word] &= ~slice->mask;
}

/* A numeric field's value, with a count of 0 decoded; 0 if @tlp has no such field. */
u64 tlp_get(const struct tlp *tlp, enum tlp_field field)
{
	const struct tlp_slice *slice;
	u32 traits = traits_of(tlp);
	u64 value = 0;

	if (field == TLP_F_HEADER_DWS)
		return tlp_header_dws(tlp);
	if (field == TLP_F_LENGTH)
		return tlp_length(tlp);
	if (field == TLP_F_BYTE_COUNT && tlp_is_completion(tlp))
		return tlp_byte_count(tlp);
	if (field == TLP_F_ECRC)
		return tlp->ecrc;

	for_each_slice(slice, field, traits) {
		u32 word = *tlp_word((struct tlp *)tlp, slice->word);

		value |= (u64)((word & slice->mask) >> __ffs(slice->mask)) << slice->shift;
	}
	return value;
}

/* Stores those bits of @value that @tlp has room for. */
void tlp_set(struct tlp *tlp, enum tlp_field field, u64 value)
{
	const struct tlp_slice *slice;
	u32 traits = traits_of(tlp);

	for_each_slice(slice, field, traits) {
		u32 *word = tlp_word(tlp, slice->word);
		u32 part = lower_32_bits(value >> slice->shift) << __ffs(slice->mask);

		*word = (*word & ~slice->mask) | (part & slice->mask);
	}
}
