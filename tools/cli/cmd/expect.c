// SPDX-License-Identifier: GPL-2.0-only
/* expect: test the JSON keys of a script's last result. */
#include <limits.h>

#include "cli/command.h"
#include "cli/shell/script.h"
#include "tlp/text.h"

#define KEY_SIZE	128
#define NUMBER_SIZE	64

typedef int (*number_parser)(const char *text, u64 *value);

/* "VALUE" or "VALUE:MASK". */
static int parse_masked(const char *text, number_parser parse, u64 *value, u64 *mask)
{
	const char *colon = strchrnul(text, ':');
	char number[NUMBER_SIZE];

	*mask = U64_MAX;
	if (colon - text >= NUMBER_SIZE)
		return -EINVAL;
	scnprintf(number, sizeof(number), "%.*s", (int)(colon - text), text);
	return parse(number, value) ?: (*colon ? parse(colon + 1, mask) : 0);
}

/* More than sixteen digits are the bytes of a long read, and no number. */
static bool radix_in_doubt(const char *text)
{
	size_t digits = strspn(text, "0123456789");

	if (digits > 1 && digits <= 16 && (!text[digits] || text[digits] == ':'))
		return true;
	text = strchr(text, ':');
	return text && radix_in_doubt(text + 1);
}

static int check_expect(struct cli_call *call, struct tlpcraft_error *error)
{
	if (!call->line)
		return tc_error_input(error, "usage", "expect works only in a script or the shell");

	for (int i = 0; i < call->argc; i++) {
		const char *word = call->argv[i];
		size_t key = strcspn(word, "=");

		if (!key || !word[key] || key >= KEY_SIZE || !strcmp(word + key + 1, SCRIPT_GAP))
			return tc_error_input(error, "syntax", "'%s': expected KEY=VALUE[:MASK]",
					      word);
		if (!strncasecmp(word, "value=", key + 1) && radix_in_doubt(word + key + 1)) {
			tc_error_input(error, "bad-value", "'%s' could be hex or decimal", word);
			return tc_error_fix(error, -EINVAL, "begin each number with 0x or 0n");
		}
	}
	return 0;
}

/* An array of objects stands for their count, any other for its items joined by commas. */
static const char *array_text(struct json_object *array, char *text, size_t size)
{
	size_t count = json_object_array_length(array);
	int at = 0;

	text[0] = '\0';
	for (size_t i = 0; i < count; i++) {
		struct json_object *item = json_object_array_get_idx(array, i);

		if (json_object_is_type(item, json_type_object))
			scnprintf(text, size, "%zu", count);
		else
			at += scnprintf(text + at, size - at, "%s%s", i ? "," : "",
					json_object_get_string(item));
	}
	return text;
}

static int parse_hex_value(const char *text, u64 *value)
{
	return tlp_parse_value(text, value) ? tlp_parse_hex(text, value) : 0;
}

static int parse_decimal_value(const char *text, u64 *value)
{
	return tlp_parse_value(text, value) ? tlp_parse_count(text, value) : 0;
}

/* A bare number is read in the radix that the result has for that key. */
static bool matches(struct json_object *found, const char *actual, const char *wanted)
{
	number_parser parse = parse_decimal_value;
	u64 have, value, mask;

	if (!strcasecmp(actual, wanted))
		return true;
	if (json_object_is_type(found, json_type_array))
		return !*actual && !strcmp(wanted, "0");
	if (!strncmp(actual, "0x", 2))
		parse = parse_hex_value;
	else if (!json_object_is_type(found, json_type_int))
		return false;

	return !tlp_parse_decimal(actual, &have) && !parse_masked(wanted, parse, &value, &mask) &&
	       !((have ^ value) & mask);
}

static int test_word(struct json_object *last, const char *word, struct tlpcraft_error *error)
{
	int size = (int)strcspn(word, "=");
	char path[KEY_SIZE], joined[sizeof(error->message)];
	struct json_object *found;
	const char *actual;

	for (int i = 0; i <= size; i++)
		path[i] = (char)(i < size ? tolower((unsigned char)word[i]) : '\0');
	found = render_look_up(last, path);
	if (!found) {
		tc_error_set(error, 0, TLPCRAFT_FAILED, "expect",
			     "expected %s, but the last result has no %.*s", word, size, word);
		return tc_error_fix(error, -ENOENT, "see its keys with --json");
	}

	actual = json_object_is_type(found, json_type_array) ?
		 array_text(found, joined, sizeof(joined)) : json_object_get_string(found);
	if (matches(found, actual, word + size + 1))
		return 0;
	return tc_error_set(error, -EINVAL, TLPCRAFT_FAILED, "expect", "expected %s, but it is %s",
			    word,
			    actual);
}

static int test_results(const struct cli_session *session, const char *word,
			struct tlpcraft_error *error)
{
	if (!session->each)
		return test_word(session->last, word, error);
	for (size_t i = 0; i < json_object_array_length(session->each); i++) {
		struct json_object *result = json_object_array_get_idx(session->each, i);
		struct json_object *device = json_object_object_get(result, "device");
		int err = test_word(result, word, error);

		if (err && device)
			tc_error_at(error, err, "%s", json_object_get_string(device));
		if (err)
			return err;
	}
	return 0;
}

/* A failure was expected only by a test of how the result went, not of its other keys. */
static bool tests_the_ending(const char *word)
{
	static const char *const keys[] = {
		"outcome=", "status=", "reason=", "type=", "rule=", "severity=", "origin=predicted",
	};
	/* These hold for a success too. */
	static const char *const neutral[] = { "type=exchange", "outcome=completed", "status=SC" };

	for (size_t i = 0; i < ARRAY_SIZE(neutral); i++)
		if (!strcasecmp(word, neutral[i]))
			return false;
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (!strncasecmp(word, keys[i], strlen(keys[i])))
			return true;
	return false;
}

static int run_expect(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_session *session = call->session;
	bool absorbs = false;

	for (int i = 0; i < call->argc; i++) {
		if (test_results(session, call->argv[i], error)) {
			cli_end_expect(session);
			cli_fail(call, error);
			return 0;
		}
		absorbs |= tests_the_ending(call->argv[i]);
	}
	if (absorbs)
		cli_accept_failure(session);
	return 0;
}

static const struct cli_command expect_command = {
	.name = "expect",
	.arguments = "KEY=VALUE[:MASK]...",
	.summary = "test the JSON keys of the last result",
	.help = "Dots lead into objects and arrays. An array of objects stands for their count,\n"
		"any other for its items joined by commas. The last result's failure does not\n"
		"count if an expect holds that names it by outcome, status, reason, rule,\n"
		"severity, origin=predicted, or a type other than exchange.\n"
		"\n"
		"Examples:\n"
		"  expect value=0x2:0x6\n"
		"  expect status=UR\n"
		"  expect completions=4 completions.1.byte_count=384\n",
	.group = CLI_GROUP_SCRIPTS,
	.min_args = 1,
	.max_args = CLI_ANY_NUMBER,
	.is_expect = true,
	.check = check_expect,
	.run = run_expect,
};

CLI_COMMAND(expect_command);
