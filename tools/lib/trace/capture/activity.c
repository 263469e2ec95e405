// SPDX-License-Identifier: GPL-2.0-only
/*
 * An activity in a remark: "activity=KIND", then those of its members that are not zero. Each
 * says all that names its register, so a capture can be read from any point.
 */
#include "lib/trace/capture/format.h"
#include "tlp/text.h"

#define MEMBER(key, member) \
	{ key, offsetof(struct activity, member), sizeof(((struct activity *)0)->member) }

/* These keys are stored in captures. */
static const struct member {
	const char *key;
	size_t offset;
	size_t size;
} numbers[] = {
	MEMBER("at", time_ns), MEMBER("domain", domain), MEMBER("id", id), MEMBER("bar", bar),
	MEMBER("address", address), MEMBER("offset", offset), MEMBER("size", size),
	MEMBER("value", value), MEMBER("cleared", cleared), MEMBER("vector", vector),
	MEMBER("block", block), MEMBER("base", base), MEMBER("traits", traits),
	MEMBER("mapping", mapping), MEMBER("mapping-size", mapping_size), MEMBER("ids", ids),
	MEMBER("class", class_code),
}, flags[] = {
	MEMBER("timed", has_time), MEMBER("device", has_device), MEMBER("in-bar", in_bar),
	MEMBER("msix", msix), MEMBER("unanswered", unanswered), MEMBER("guessed", guessed),
};

static u64 get(const struct activity *activity, const struct member *member)
{
	const void *at = (const char *)activity + member->offset;

	switch (member->size) {
	case sizeof(u8):
		return *(const u8 *)at;
	case sizeof(u16):
		return *(const u16 *)at;
	case sizeof(u32):
		return *(const u32 *)at;
	default:
		return *(const u64 *)at;
	}
}

static int set(struct activity *activity, const struct member *member, u64 value)
{
	void *at = (char *)activity + member->offset;

	if (member->size == sizeof(u8))
		*(u8 *)at = value;
	else if (member->size == sizeof(u16))
		*(u16 *)at = value;
	else if (member->size == sizeof(u32))
		*(u32 *)at = value;
	else
		*(u64 *)at = value;
	return get(activity, member) == value ? 0 : -ERANGE;
}

int tc_activity_format(const struct activity *activity, char *text, size_t size)
{
	int at = scnprintf(text, size, " activity=%s", tc_activity_names[activity->kind]);

	if (activity->space)
		at += scnprintf(text + at, size - at, " space=%s", tc_space_names[activity->space]);
	if (activity->direction)
		at += scnprintf(text + at, size - at, " direction=%s",
				tc_direction_names[activity->direction]);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (get(activity, &flags[i]))
			at += scnprintf(text + at, size - at, " %s", flags[i].key);
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++)
		if (get(activity, &numbers[i]))
			at += scnprintf(text + at, size - at, " %s=%llx", numbers[i].key,
					get(activity, &numbers[i]));
	if (activity->text[0])
		at += scnprintf(text + at, size - at, " text=%s", activity->text);
	return at;
}

static int parse_pair(const char *key, const char *value, struct activity *activity)
{
	int ret = 0;
	u64 number;

	if (!strcasecmp(key, "space")) {
		ret = tc_remark_find(tc_space_names, NR_SPACES, value);
		activity->space = max_t(int, ret, 0);
	} else if (!strcasecmp(key, "direction")) {
		ret = tc_remark_find(tc_direction_names, NR_DIRECTIONS, value);
		activity->direction = max_t(int, ret, 0);
	}
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++)
		if (!strcasecmp(key, numbers[i].key))
			ret = tlp_parse_hex(value, &number) ?: set(activity, &numbers[i], number);
	return ret;
}

static int refuse(struct tlpcraft_error *error)
{
	tc_error_input(error, "capture-syntax", "the remark tells of nothing that a driver can do");
	return tc_error_fix(error, -EINVAL, "mend or drop the line, or record it again");
}

/* Takes the @rest of a remark, which may be NULL. What a later release has added is ignored. */
int tc_activity_parse(const char *kind, char *rest, struct activity *activity,
		      struct tlpcraft_error *error)
{
	char *value;

	*activity = (struct activity){};
	activity->kind = max_t(int, tc_remark_find(tc_activity_names, NR_ACTIVITY_KINDS, kind), 0);
	while (rest && strncasecmp(rest, "text=", strlen("text=")) != 0) {
		const char *key;

		value = strsep(&rest, " \t");
		key = strsep(&value, "=");
		if (value && parse_pair(key, value, activity) < 0)
			return refuse(error);
		for (size_t i = 0; !value && i < ARRAY_SIZE(flags); i++)
			if (!strcasecmp(key, flags[i].key))
				set(activity, &flags[i], true);
	}
	if (rest)
		tc_activity_say(activity, "%s", rest + strlen("text="));
	return tc_activity_is_possible(activity) ? 0 : refuse(error);
}
