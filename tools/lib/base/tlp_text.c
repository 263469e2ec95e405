// SPDX-License-Identifier: GPL-2.0-only
/* The parts of a TLP as text. A field has the form that tlp_spec_set() reads. */
#include "lib/base/tlp_text.h"
#include "tlp/message.h"
#include "tlp/text.h"

/* Returns whether any reserved bit is set. */
static bool reserved_bits(const struct tlp *tlp, u32 bits[TLP_NR_WORDS])
{
	u32 any = 0;

	tlp_unnamed_bits(tlp, bits);
	for (unsigned int i = 0; i < tlp_header_dws(tlp); i++) {
		bits[i] &= tlp->dw[i];
		any |= bits[i];
	}
	return any;
}

/*
 * Whether a list of @tlp's fields includes this one. Together they are enough to
 * build the same packet again; the unusual ones appear only when they are set.
 */
bool tc_tlp_field_shown(const struct tlp *tlp, enum tlp_field field)
{
	u32 bits[TLP_NR_WORDS];
	bool present = tlp_field_bits(tlp, field, bits);

	if (tlp->kind == TLP_UNDEFINED)
		return false;

	switch (field) {
	case TLP_F_PREFIXES:
		return tlp->nr_prefixes;
	case TLP_F_HEADER_DWS:
		return present && tlp_header_dws(tlp) == 4 && !upper_32_bits(tlp_address(tlp));
	case TLP_F_NAME:
		return present && tlp_message_by_code(tlp_code(tlp));
	case TLP_F_BODY:
		return tlp_get(tlp, field);
	case TLP_F_RESERVED:
		return reserved_bits(tlp, bits);
	case TLP_F_DATA:
		return tlp->data_size;
	case TLP_F_ECRC:
		return tlp->has_ecrc;
	default:
		return present;
	}
}

static int words_text(const u32 *words, unsigned int count, char *text, size_t size)
{
	int at = scnprintf(text, size, "%s", "");

	for (unsigned int i = 0; i < count; i++)
		at += scnprintf(text + at, size - at, "%08x", words[i]);
	return at;
}

/* The text of any field of @tlp. Like scnprintf(), returns its length. */
int tc_tlp_field_text(const struct tlp *tlp, enum tlp_field field, char *text, size_t size)
{
	u32 bits[TLP_NR_WORDS];

	switch (field) {
	case TLP_F_PREFIXES:
		return words_text(tlp->prefix, tlp->nr_prefixes, text, size);
	case TLP_F_RESERVED:
		reserved_bits(tlp, bits);
		return words_text(bits, tlp_header_dws(tlp), text, size);
	case TLP_F_DATA:
		return tlp_format_bytes(text, size, tlp->data, tlp->data_size);
	default:
		return tlp_value_text(field, tlp_get(tlp, field), text, size);
	}
}

const char *tc_status_title(unsigned int status)
{
	switch (status) {
	case TLP_SC:
		return "Successful Completion";
	case TLP_UR:
		return "Unsupported Request";
	case TLP_CRS:
		return "Configuration Request Retry Status";
	case TLP_CA:
		return "Completer Abort";
	default:
		return "reserved status, taken as Unsupported Request";
	}
}

const char *tc_routing_name(unsigned int routing)
{
	static const char *const names[] = {
		[TLP_ROUTE_TO_ROOT] = "to the root complex",
		[TLP_ROUTE_BY_ADDRESS] = "by address",
		[TLP_ROUTE_BY_ID] = "by ID",
		[TLP_ROUTE_BROADCAST] = "broadcast from the root complex",
		[TLP_ROUTE_LOCAL] = "to the other end of the link",
		[TLP_ROUTE_GATHER] = "gathered to the root complex",
	};

	return routing < ARRAY_SIZE(names) ? names[routing] : "by a reserved routing";
}

const char *tc_duty_text(enum tlp_duty duty)
{
	static const char *const duties[] = {
		[TLP_MUST_CHECK] = "a receiver must drop it as Malformed",
		[TLP_MAY_CHECK] = "a receiver may drop it as Malformed",
		[TLP_UNSUPPORTED] = "a receiver treats it as an Unsupported Request",
		[TLP_UNCHECKED] = "no check by the receiver is defined",
		[TLP_IF_ENABLED] = "a receiver checks it where AER has that turned on",
		[TLP_DISCARDED] = "a receiver drops it without an error",
	};

	return duties[duty];
}

#define LTR_NO_SNOOP	GENMASK(31, 16)
#define LTR_SNOOP	GENMASK(15, 0)
#define LTR_REQUIRED	BIT(15)
#define LTR_SCALE	GENMASK(12, 10)	/* the unit is 32 to this power, in ns */
#define LTR_MAX_SCALE	5
#define LTR_VALUE	GENMASK(9, 0)

static int latency_text(const char *label, u32 latency, char *text, size_t size)
{
	u32 scale = FIELD_GET(LTR_SCALE, latency);

	if (!(latency & LTR_REQUIRED))
		return scnprintf(text, size, "%s no requirement", label);
	if (scale > LTR_MAX_SCALE)
		return scnprintf(text, size, "%s in a reserved unit", label);
	return scnprintf(text, size, "%s %llu ns", label,
			 (u64)FIELD_GET(LTR_VALUE, latency) << 5 * scale);
}

static int ltr_text(const struct tlp *tlp, char *text, size_t size)
{
	int at = latency_text("snoop", FIELD_GET(LTR_SNOOP, tlp->dw[3]), text, size);

	return at + latency_text(", no-snoop", FIELD_GET(LTR_NO_SNOOP, tlp->dw[3]), text + at,
				 size - at);
}

/* In whole watts, the values from here up count in steps of 25 W from 250 W. */
#define POWER_STEPPED	0xf0
#define POWER_BEYOND	0xff

static int power_text(const struct tlp *tlp, char *text, size_t size)
{
	static const unsigned int divisors[] = { 1, 10, 100, 1000 };
	unsigned int value, scale;

	if (tlp->data_size < 2)
		return 0;
	value = tlp->data[0];
	scale = tlp->data[1] & 3;
	if (scale)
		return scnprintf(text, size, "%u.%0*u W", value / divisors[scale], (int)scale,
				 value % divisors[scale]);
	if (value == POWER_BEYOND)
		return scnprintf(text, size, "more than 600 W");
	return scnprintf(text, size, "%u W",
			 value < POWER_STEPPED ? value : 250 + 25 * (value - POWER_STEPPED));
}

static int vendor_text(const struct tlp *tlp, char *text, size_t size)
{
	const struct tlp_message *subtype = tlp_message_of(tlp);
	bool named = subtype != tlp_message_by_code(tlp_code(tlp));

	return scnprintf(text, size, "vendor 0x%04x%s%s%s", (u16)FIELD_GET(TLP_VENDOR, tlp->dw[2]),
			 tlp_is_from_sig(tlp) ? " (PCI-SIG)" : "", named ? ", " : "",
			 named ? subtype->name : "");
}

/**
 * tc_message_body() - describe what a message carries
 * @tlp: a message
 * @text: receives a phrase such as "25 W", or "" if there is nothing to tell
 * @size: its room, at least 1
 *
 * Return: the phrase's length.
 */
int tc_message_body(const struct tlp *tlp, char *text, size_t size)
{
	text[0] = '\0';
	switch (tlp_code(tlp)) {
	case TLP_MSG_LTR:
		return ltr_text(tlp, text, size);
	case TLP_MSG_SET_SLOT_POWER_LIMIT:
		return power_text(tlp, text, size);
	case TLP_MSG_VENDOR_TYPE0:
	case TLP_MSG_VENDOR_TYPE1:
		return vendor_text(tlp, text, size);
	default:
		return 0;
	}
}
