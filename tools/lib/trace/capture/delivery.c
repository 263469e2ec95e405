// SPDX-License-Identifier: GPL-2.0-only
/* A &struct delivery in a remark: those of its members that are not zero. */
#include "lib/trace/capture/format.h"
#include "tlp/text.h"

#define MEMBER(key, member) MEMBER_OF(struct delivery, key, member)

#define NAME_CHARACTERS	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

enum notation { DECIMAL, HEX, FLAG };

static const struct {
	struct member member;
	enum notation notation;
} words[] = {
	{ MEMBER("arrival", arrival), DECIMAL },
	{ MEMBER("transit", transit_ns), DECIMAL },
	{ MEMBER("rejected", rejected), FLAG },
	{ MEMBER("msi", msi), FLAG },
	{ MEMBER("in-bar", in_bar), FLAG },
	{ MEMBER("bar", bar), HEX },
	{ MEMBER("offset", offset), HEX },
	{ MEMBER("ids", ids), HEX },
	{ MEMBER("class", class_code), HEX },
	{ MEMBER("block", block), HEX },
	{ MEMBER("base", base), HEX },
	{ MEMBER("traits", traits), HEX },
};

int tc_delivery_format(const struct delivery *delivery, char *text, size_t size)
{
	int at = 0;

	if (*delivery->sender)
		at += scnprintf(text + at, size - at, " sender=%s", delivery->sender);
	if (*delivery->receiver)
		at += scnprintf(text + at, size - at, " receiver=%s", delivery->receiver);
	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		u64 value = tc_member_get(delivery, &words[i].member);

		if (value)
			at += scnprintf(text + at, size - at, " %s", words[i].member.key);
		if (value && words[i].notation != FLAG)
			at += scnprintf(text + at, size - at,
					words[i].notation == HEX ? "=%llx" : "=%llu", value);
	}
	return at;
}

/* Only a topology's names are taken, so a name is safe in a terminal and in markup. */
static int parse_name(const char *text, char name[TLPCRAFT_NAME_SIZE])
{
	size_t length = strspn(text, NAME_CHARACTERS);

	if (text[length] || length >= TLPCRAFT_NAME_SIZE)
		return -EINVAL;
	memcpy(name, text, length + 1);
	return 0;
}

/* @value is NULL for a word without one. Unknown words are ignored. */
int tc_delivery_parse(const char *key, const char *value, struct delivery *delivery)
{
	if (value && !strcasecmp(key, "sender"))
		return parse_name(value, delivery->sender);
	if (value && !strcasecmp(key, "receiver"))
		return parse_name(value, delivery->receiver);

	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		bool is_flag = words[i].notation == FLAG;
		u64 number = 1;
		int err = 0;

		if (is_flag != !value || strcasecmp(key, words[i].member.key))
			continue;
		if (value)
			err = words[i].notation == HEX ? tlp_parse_hex(value, &number) :
							 tlp_parse_decimal(value, &number);
		return err ?: tc_member_set(delivery, &words[i].member, number);
	}
	return 0;
}
