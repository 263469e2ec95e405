// SPDX-License-Identifier: GPL-2.0-only
/* From what a person calls a device to the function that it is. */
#include "lib/base/compare.h"
#include "lib/base/suggest.h"
#include "lib/target/handle.h"
#include "target/reason.h"
#include "tlp/text.h"

/* The hex number before the first colon, if it is no more than @max. */
static bool leading_number(char *text, u64 max, u64 *value)
{
	char *colon = strchr(text, ':');
	bool good;

	*colon = '\0';
	good = !tlp_parse_hex(text, value) && *value <= max;
	*colon = ':';
	return good;
}

static bool parse_numbers(struct selector *s, const char *after_colon)
{
	u64 first, second;

	s->form = strchr(after_colon, '.') ? BY_ADDRESS : BY_IDS;
	s->has_domain = strchr(after_colon, ':');
	if (s->form == BY_ADDRESS && !s->has_domain)
		return !tlp_parse_id(s->text, &s->id);

	if (!leading_number(s->text, s->form == BY_ADDRESS ? U32_MAX : U16_MAX, &first))
		return false;
	if (s->form == BY_ADDRESS) {
		s->domain = first;
		return !tlp_parse_id(after_colon, &s->id);
	}

	if (tlp_parse_hex(after_colon, &second) || second > U16_MAX)
		return false;
	s->vendor = first;
	s->device = second;
	return true;
}

int tc_device_parse(struct selector *s, const char *device, struct tlpcraft_error *error)
{
	size_t size = strcspn(device, "^");
	const char *colon;

	s->form = BY_NAME;
	s->domain = 0;
	s->steps_up = strspn(device + size, "^");
	if (size && size < sizeof(s->text) && !device[size + s->steps_up]) {
		*(char *)mempcpy(s->text, device, size) = '\0';
		colon = strchr(s->text, ':');
		if (!colon || parse_numbers(s, colon + 1))
			return 0;
	}
	tc_error_input(error, "bad-device", "'%s' is not a device", device);
	return tc_error_fix(error, -EINVAL, "use [domain:]bus:dev.fn (%s), vendor:device or a name",
			    "hex, at most ff:1f.7");
}

const char *tc_device_text(const struct tlpcraft_function *function, char text[DEVICE_TEXT_SIZE])
{
	tlpcraft_format_function(text, DEVICE_TEXT_SIZE, function->domain, function->id);
	return text;
}

/* In the kept list, even if that is stale: an index never changes its function. */
const struct tlpcraft_function *tc_device_by_index(const struct tlpcraft *tc, u32 index)
{
	if (index == TLPCRAFT_NO_INDEX)
		return NULL;
	/* A dump, whose list can be very long, numbers its functions in order. */
	if (index < (u32)tc->nr_functions && tc->functions[index].index == index)
		return &tc->functions[index];
	for (int i = 0; i < tc->nr_functions; i++)
		if (tc->functions[i].index == index)
			return &tc->functions[i];
	return NULL;
}

/* A name is the end of a path: "card", or "down0/card" where that is not enough. */
static bool path_ends_in(const char *path, const char *name)
{
	size_t size = strlen(path), wanted = strlen(name);

	return size >= wanted && !strcasecmp(path + size - wanted, name) &&
	       (size == wanted || path[size - wanted - 1] == '/');
}

static bool matches(const struct selector *s, const struct tlpcraft_function *function)
{
	switch (s->form) {
	case BY_ADDRESS:
		return function->id == s->id && !(function->flags & TLPCRAFT_FN_UNNUMBERED) &&
		       (!s->has_domain || function->domain == s->domain);
	case BY_IDS:
		return function->vendor == s->vendor && function->device == s->device;
	default:
		return path_ends_in(function->path, s->text);
	}
}

/* An address without a domain is how domain 0 is written, so that one wins; so does a full path. */
static bool matches_exactly(const struct selector *s, const struct tlpcraft_function *function)
{
	if (s->form == BY_ADDRESS)
		return function->domain == s->domain;
	return s->form == BY_NAME && !strcasecmp(function->path, s->text);
}

static int list_matches(const struct tlpcraft *tc, const struct selector *s,
			struct tlpcraft_error *error)
{
	int at;

	tc_error_input(error, "ambiguous-device", "several functions match '%s'", s->text);
	at = scnprintf(error->fix, sizeof(error->fix), "name one:");
	for (int i = 0; i < tc->nr_functions; i++) {
		const struct tlpcraft_function *function = &tc->functions[i];
		char text[DEVICE_TEXT_SIZE];

		if (matches(s, function))
			at += scnprintf(error->fix + at, sizeof(error->fix) - at, " %s",
					s->form == BY_NAME ? function->path :
							     tc_device_text(function, text));
	}
	return -EINVAL;
}

static int not_found(const struct tlpcraft *tc, const char *device, struct tlpcraft_error *error)
{
	struct suggestion near;

	tc_error_set(error, 0, TLPCRAFT_BAD_INPUT, "no-such-device", "no function matches '%s'",
		     device);
	tc_suggest_init(&near, device);
	for (int i = 0; i < tc->nr_functions; i++)
		if (tc->functions[i].path[0])
			tc_suggest_offer(&near, basename(tc->functions[i].path));
	if (tc_suggest_text(&near))
		return tc_error_fix(error, -ENODEV, "did you mean %s?", near.text);
	return tc_error_fix(error, -ENODEV, "see which there are with: tlpcraft list");
}

static int compare_address(const void *key, const void *element)
{
	const struct tlpcraft_function *function = element;
	const struct selector *s = key;

	return tc_compare(s->domain, function->domain) ?: tc_compare(s->id, function->id);
}

/* Returns how many match, up to the first that does so exactly. */
static int search(const struct tlpcraft *tc, const struct selector *s,
		  const struct tlpcraft_function **found)
{
	int count = 0;

	/* A dump, whose list can be very long, is in the order of addresses. */
	if (tc->type == TARGET_DUMP && s->form == BY_ADDRESS && tc->nr_functions) {
		*found = bsearch(s, tc->functions, tc->nr_functions, sizeof(**found),
				 compare_address);
		if (*found)
			return 1;
	}
	for (int i = 0; i < tc->nr_functions; i++) {
		if (!matches(s, &tc->functions[i]))
			continue;
		*found = &tc->functions[i];
		if (matches_exactly(s, *found))
			return 1;
		count++;
	}
	return count;
}

static int step_up(const struct tlpcraft *tc, size_t steps, const struct tlpcraft_function **at,
		   struct tlpcraft_error *error)
{
	while (steps--) {
		const struct tlpcraft_function *above = tc_device_by_index(tc, (*at)->parent);
		char text[DEVICE_TEXT_SIZE];

		if (!above) {
			tc_error_input(error, "no-bridge",
				       "%s is on a root bus, with no bridge above it",
				       tc_device_text(*at, text));
			return tc_error_fix(error, -ENODEV, "use fewer carets");
		}
		*at = above;
	}
	return 0;
}

int tc_device_select(struct tlpcraft *tc, const struct selector *s,
		     struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	bool by_id = s->form == BY_ADDRESS && !s->steps_up;
	const struct tlpcraft_function *found = NULL;
	int count, err;

	/* A machine has many functions, and --from needs all those of a fabric. */
	err = tc_handle_list(tc, by_id && tc->type == TARGET_HOST ? s->id : TLPCRAFT_ANY_ID, error);
	if (err)
		return err;

	count = search(tc, s, &found);
	if (count > 1)
		return list_matches(tc, s, error);
	if (count) {
		err = step_up(tc, s->steps_up, &found, error);
		*function = *found;
		return err;
	}
	if (!by_id)
		return not_found(tc, s->text, error);
	*function = (struct tlpcraft_function){
		.index = TLPCRAFT_NO_INDEX, .parent = TLPCRAFT_NO_INDEX,
		.domain = s->domain, .id = s->id, .config_size = SZ_4K,
	};
	return 0;
}

int tc_device_select_known(struct tlpcraft *tc, const struct selector *s,
			   struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	int err = tc_handle_list(tc, TLPCRAFT_ANY_ID, error) ?:
		  tc_device_select(tc, s, function, error);

	return err ?: (function->index == TLPCRAFT_NO_INDEX ? not_found(tc, s->text, error) : 0);
}

int tc_device_find_known(struct tlpcraft *tc, const char *device,
			 struct tlpcraft_function *function, struct tlpcraft_error *error)
{
	struct selector s;

	return tc_device_parse(&s, device, error) ?:
	       tc_device_select_known(tc, &s, function, error);
}

int tlpcraft_find(struct tlpcraft *tc, const char *device, struct tlpcraft_function *function,
		  struct tlpcraft_error *error)
{
	struct selector s;

	return tc_device_parse(&s, device, error) ?: tc_device_select(tc, &s, function, error);
}
