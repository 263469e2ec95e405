// SPDX-License-Identifier: GPL-2.0-only
/* Numbers, IDs and bytes, from text and to it. */
#include "tlp/text.h"

/* Moves *@text past a radix mark such as "0x", if there is one. */
static bool skip_radix(const char **text, char letter)
{
	if ((*text)[0] != '0' || ((*text)[1] | ('a' - 'A')) != letter)
		return false;
	*text += 2;
	return true;
}

/* Moves *@text past one or more digits; unlike strtoull(), takes no sign or space. */
static int scan_digits(const char **text, int base, u64 *value)
{
	const char *start = *text;
	int digit;

	for (*value = 0; (digit = hex_to_bin(**text)) >= 0 && digit < base; ++*text)
		if (__builtin_mul_overflow(*value, (u64)base, value) ||
		    __builtin_add_overflow(*value, (u64)digit, value))
			return -ERANGE;
	return *text == start ? -EINVAL : 0;
}

static int parse_digits(const char *text, int base, u64 *value)
{
	u64 number;
	int err = scan_digits(&text, base, &number) ?: (*text ? -EINVAL : 0);

	if (!err)
		*value = number;
	return err;
}

/* Addresses and offsets: hex, with or without "0x". */
int tlp_parse_hex(const char *text, u64 *value)
{
	skip_radix(&text, 'x');
	return parse_digits(text, 16, value);
}

/* Decimal unless it says "0x"; a leading zero does not make it octal. */
int tlp_parse_decimal(const char *text, u64 *value)
{
	int base = skip_radix(&text, 'x') ? 16 : 10;

	return parse_digits(text, base, value);
}

struct unit {
	const char *suffix;
	u64 factor;
};

static int scale_by_unit(const char *suffix, const struct unit *unit, u64 *value)
{
	for (; unit->suffix; unit++)
		if (!strcasecmp(suffix, unit->suffix))
			return __builtin_mul_overflow(*value, unit->factor, value) ? -ERANGE : 0;
	return -EINVAL;
}

static const struct unit sizes[] = {
	{ "G", 1ULL << 30 }, { "M", 1ULL << 20 }, { "K", 1ULL << 10 }, { "", 1 },
	{ "GiB", 1ULL << 30 }, { "MiB", 1ULL << 20 }, { "KiB", 1ULL << 10 }, { "B", 1 },
	{}
};

/* Counts and sizes: as tlp_parse_decimal(), then K, M or G for powers of 1024. */
int tlp_parse_count(const char *text, u64 *value)
{
	int base = skip_radix(&text, 'x') ? 16 : 10;

	return scan_digits(&text, base, value) ?: scale_by_unit(text, sizes, value);
}

/*
 * A register's value: one digit, after any zeros; "0x1c"; or "0n28". Other tools disagree on what
 * a bare "12" means, so that gives -EDOM, for the caller to ask which.
 */
int tlp_parse_value(const char *text, u64 *value)
{
	int err;

	if (skip_radix(&text, 'x'))
		return parse_digits(text, 16, value);
	if (skip_radix(&text, 'n'))
		return parse_digits(text, 10, value);

	err = parse_digits(text, 16, value);
	return err ?: (text[1] && *value > 9 ? -EDOM : 0);
}

/* A time with its unit, such as "10ms" or "1.5s"; only 0 needs none. */
int tlp_parse_duration(const char *text, u64 *ns)
{
	static const struct unit times[] = {
		{ "ns", 1 }, { "us", 1000 }, { "ms", 1000000 }, { "s", 1000000000 },
		{ "min", 60000000000ULL }, {}
	};
	const char *fraction = NULL;
	u64 unit = 1;
	int err = scan_digits(&text, 10, ns);

	if (err || (!*ns && !*text))
		return err;
	if (*text == '.') {
		fraction = ++text;
		text += strspn(text, "0123456789");
	}
	err = scale_by_unit(text, times, &unit) ?: scale_by_unit(text, times, ns);

	for (; !err && fraction && fraction < text; fraction++) {
		u64 tenth = div_u64(unit, 10);

		if (tenth * 10 != unit ||
		    __builtin_add_overflow(*ns, tenth * (*fraction - '0'), ns))
			return -ERANGE;
		unit = tenth;
	}
	return err;
}

/* "bus:device.function", in hex. */
int tlp_parse_id(const char *text, u16 *id)
{
	u64 bus, device, function;

	if (scan_digits(&text, 16, &bus) || *text++ != ':' ||
	    scan_digits(&text, 16, &device) || *text++ != '.' ||
	    parse_digits(text, 16, &function))
		return -EINVAL;
	if (bus > 0xff || device > 0x1f || function > 7)
		return -ERANGE;
	*id = bus << 8 | device << 3 | function;
	return 0;
}

/**
 * tlp_parse_bytes() - parse hex bytes in wire order
 * @text: pairs of digits, in groups separated by spaces or commas; a group may begin with "0x"
 * @bytes: receives them
 * @size: its room
 *
 * Return: how many bytes, or a negative errno.
 */
int tlp_parse_bytes(const char *text, u8 *bytes, size_t size)
{
	static const char separators[] = " \t\r\n,";
	size_t count = 0;

	while (*(text += strspn(text, separators))) {
		skip_radix(&text, 'x');
		do {
			int high = hex_to_bin(text[0]);
			int low = high < 0 ? -1 : hex_to_bin(text[1]);

			if (low < 0)
				return -EINVAL;
			if (count == size)
				return -ERANGE;
			bytes[count++] = high << 4 | low;
			text += 2;
		} while (*text && !strchr(separators, *text));
	}
	return (int)count;
}

/* Like scnprintf(), these write what fits and return its length. */
static int format_groups(char *text, size_t size, const u8 *bytes, size_t count, bool by_dw)
{
	static const char digits[] = "0123456789abcdef";
	size_t at = 0;

	for (size_t i = 0; i < count; i++) {
		bool gap = by_dw && i && i % 4 == 0;

		if (at + gap + 2 >= size)
			break;
		if (gap)
			text[at++] = ' ';
		text[at++] = digits[bytes[i] >> 4];
		text[at++] = digits[bytes[i] & 0xf];
	}
	if (size)
		text[at] = '\0';
	return (int)at;
}

int tlp_format_bytes(char *text, size_t size, const u8 *bytes, size_t count)
{
	return format_groups(text, size, bytes, count, false);
}

int tlp_format_dws(char *text, size_t size, const u8 *bytes, size_t count)
{
	return format_groups(text, size, bytes, count, true);
}

/* In the largest unit that keeps it whole, as tlp_parse_count() reads it: "64K". */
int tlp_format_count(char *text, size_t size, u64 count)
{
	const struct unit *unit = sizes;

	while (unit->factor > 1 && (!count || !IS_ALIGNED(count, unit->factor)))
		unit++;
	return scnprintf(text, size, "%llu%s", count >> __ffs64(unit->factor), unit->suffix);
}
