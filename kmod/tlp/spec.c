// SPDX-License-Identifier: GPL-2.0-only
/* Reads FIELD=VALUE words into a struct tlp_spec, and prints them; build.c makes a packet of it. */
#include "tlp/build.h"
#include "tlp/message.h"
#include "tlp/text.h"

static const char *const expected[] = {
	[TLP_FORMAT_DECIMAL] = "expected a decimal number, or hex after 0x",
	[TLP_FORMAT_HEX] = "expected a hex number",
	[TLP_FORMAT_ID] = "expected bus:device.function, such as 03:00.0",
	[TLP_FORMAT_STATUS] = "expected SC, UR, CRS or CA",
	[TLP_FORMAT_MESSAGE] = "no message has that name",
	[TLP_FORMAT_WORDS] = "expected hex bytes in wire order, as many as the field has",
	[TLP_FORMAT_BYTES] = "expected pairs of hex digits in wire order, without 0x",
	[TLP_FORMAT_COUNT] = "expected a decimal count such as 512 or 4K, or hex after 0x",
	[TLP_FORMAT_VALUE] = "expected one digit, or a number after 0x (hex) or 0n (decimal)",
};

void tlp_spec_init(struct tlp_spec *spec, enum tlp_kind kind)
{
	spec->kind = kind;
	spec->given = 0;
	memset(spec->value, 0, sizeof(spec->value));
}

static const u8 *bytes_of(const struct tlp_spec *spec, enum tlp_field field)
{
	if (field == TLP_F_PREFIXES)
		return spec->prefixes;
	return field == TLP_F_RESERVED ? spec->reserved : spec->data;
}

/*
 * Checks the whole text before storing any, so that a bad one leaves the old
 * value. "0x" is refused: whoever types it means a number, whose bytes would go
 * out in the opposite order.
 */
static int parse_byte_string(const char *text, u8 *bytes, u64 room, u64 *count)
{
	size_t digits = 0;

	for (const char *at = text; *at; at++) {
		if (hex_to_bin(*at) >= 0)
			digits++;
		else if (digits % 2 || (*at != ' ' && *at != ','))
			return -EINVAL;
	}
	if (!digits || digits % 2)
		return -EINVAL;
	if (digits / 2 > room)
		return -ERANGE;

	*count = tlp_parse_bytes(text, bytes, room);
	return 0;
}

static int parse_words(const char *text, unsigned int size, u64 *value)
{
	u8 bytes[sizeof(*value)] = {};
	u64 count;

	if (parse_byte_string(text, bytes + sizeof(bytes) - size, size, &count) || count != size)
		return -EINVAL;
	*value = get_unaligned_be64(bytes);
	return 0;
}

static int parse_status(const char *text, u64 *value)
{
	for (*value = TLP_SC; *value <= TLP_CA; ++*value)
		if (!strcasecmp(text, tlp_status_name(*value)))
			return 0;

	/* Revision 6.0 renamed it. */
	*value = TLP_CRS;
	return strcasecmp(text, "RRS") ? tlp_parse_decimal(text, value) : 0;
}

static int parse_message(const char *text, u64 *value)
{
	const struct tlp_message *message = tlp_message_by_name(text);

	if (!message)
		return -EINVAL;
	*value = message->code;
	return 0;
}

static int parse_id(const char *text, u64 *value)
{
	u16 id = 0;
	int err = tlp_parse_id(text, &id);

	*value = id;
	return err;
}

static int parse_field(struct tlp_spec *spec, enum tlp_field field, const char *text, u64 *value)
{
	const struct tlp_field_info *info = &tlp_fields[field];

	switch (info->format) {
	case TLP_FORMAT_DECIMAL:
		return tlp_parse_decimal(text, value);
	case TLP_FORMAT_HEX:
		return tlp_parse_hex(text, value);
	case TLP_FORMAT_ID:
		return parse_id(text, value);
	case TLP_FORMAT_STATUS:
		return parse_status(text, value);
	case TLP_FORMAT_MESSAGE:
		return parse_message(text, value);
	case TLP_FORMAT_WORDS:
		return parse_words(text, info->digits / 2, value);
	case TLP_FORMAT_BYTES:
		return parse_byte_string(text, (u8 *)bytes_of(spec, field), info->max, value);
	case TLP_FORMAT_COUNT:
		return tlp_parse_count(text, value);
	default:
		return tlp_parse_value(text, value);
	}
}

/**
 * tlp_spec_set() - give a field a value, replacing any that it had
 * @spec: unchanged on failure
 * @field: the field
 * @text: its value as typed
 * @error: filled on failure
 *
 * Return: 0; -ERANGE if the value is too large; -EDOM if its radix is in doubt;
 * else -EINVAL.
 */
int tlp_spec_set(struct tlp_spec *spec, enum tlp_field field, const char *text,
		 struct tlp_error *error)
{
	u64 value;
	int err = parse_field(spec, field, text, &value);

	if (!err && value > tlp_fields[field].max)
		err = -ERANGE;
	if (err) {
		tlp_refuse(error, field, err == -ERANGE ? "too large for this field" :
			   expected[tlp_fields[field].format]);
		return err;
	}
	tlp_spec_put(spec, field, value);
	return 0;
}

/* The same for a word "FIELD=VALUE", whose field must not have been given before. */
int tlp_spec_assign(struct tlp_spec *spec, const char *word, struct tlp_error *error)
{
	const char *equals = strchr(word, '=');
	int field;

	if (!equals)
		return tlp_refuse(error, TLP_NR_FIELDS, "expected FIELD=VALUE");
	field = tlp_field_by_name(word, equals - word);
	if (field < 0)
		return tlp_refuse(error, TLP_NR_FIELDS, "no such field");
	if (tlp_spec_has(spec, field))
		return tlp_refuse(error, field, "the field is given twice");
	return tlp_spec_set(spec, field, equals + 1, error);
}

/* The text of a field that is a number. Like scnprintf(), returns its length. */
int tlp_value_text(enum tlp_field field, u64 value, char *text, size_t size)
{
	const struct tlp_field_info *info = &tlp_fields[field];
	const struct tlp_message *message;

	switch (info->format) {
	case TLP_FORMAT_HEX:
	case TLP_FORMAT_VALUE:
		return scnprintf(text, size, "0x%0*llx", info->digits, value);
	case TLP_FORMAT_WORDS:
		return scnprintf(text, size, "%0*llx", info->digits, value);
	case TLP_FORMAT_ID:
		return scnprintf(text, size, TLP_ID_FMT, TLP_ID_ARGS((u16)value));
	case TLP_FORMAT_STATUS:
		return scnprintf(text, size, "%s", tlp_status_name(value));
	case TLP_FORMAT_MESSAGE:
		message = tlp_message_by_code(value);
		return scnprintf(text, size, "%s", message ? message->name : "");
	default:
		return scnprintf(text, size, "%llu", value);
	}
}

/* What a field was given, or "" if nothing. Like scnprintf(), returns its length. */
int tlp_spec_text(const struct tlp_spec *spec, enum tlp_field field, char *text, size_t size)
{
	if (!tlp_spec_has(spec, field))
		return scnprintf(text, size, "%s", "");
	if (tlp_fields[field].format == TLP_FORMAT_BYTES)
		return tlp_format_bytes(text, size, bytes_of(spec, field), spec->value[field]);
	return tlp_value_text(field, spec->value[field], text, size);
}
