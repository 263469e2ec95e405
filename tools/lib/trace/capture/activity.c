// SPDX-License-Identifier: GPL-2.0-only
/*
 * An activity in a remark: "activity=KIND", then those of its members that are not zero. Each
 * says all that names its register, so a capture can be read from any point.
 */
#include "lib/trace/capture/format.h"
#include "tlp/text.h"

#define MEMBER(key, member) MEMBER_OF(struct activity, key, member)

/* These keys are stored in captures. */
static const struct member numbers[] = {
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

int tc_activity_format(const struct activity *activity, char *text, size_t size)
{
	int at = scnprintf(text, size, " activity=%s", tc_activity_names[activity->kind]);
	char room[HEX_TEXT_SIZE];
	const char *words = tc_activity_text(activity, room);

	if (activity->space)
		at += scnprintf(text + at, size - at, " space=%s", tc_space_names[activity->space]);
	if (activity->direction)
		at += scnprintf(text + at, size - at, " direction=%s",
				tc_direction_names[activity->direction]);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (tc_member_get(activity, &flags[i]))
			at += scnprintf(text + at, size - at, " %s", flags[i].key);
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++)
		if (tc_member_get(activity, &numbers[i]))
			at += scnprintf(text + at, size - at, " %s=%llx", numbers[i].key,
					tc_member_get(activity, &numbers[i]));
	if (*words)
		at += scnprintf(text + at, size - at, " text=%s", words);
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
			ret = tlp_parse_hex(value, &number) ?:
			      tc_member_set(activity, &numbers[i], number);
	return ret;
}

static int refuse(struct tlpcraft_error *error)
{
	tc_error_input(error, "capture-syntax", "the remark tells of nothing that a driver can do");
	return tc_error_fix(error, -EINVAL, "fix or drop the line, or record it again");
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
				tc_member_set(activity, &flags[i], true);
	}
	if (rest)
		tc_activity_say(activity, "%s", rest + strlen("text="));
	return tc_activity_is_possible(activity) ? 0 : refuse(error);
}
