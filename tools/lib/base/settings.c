// SPDX-License-Identifier: GPL-2.0-only
/* Named settings. */
#include "lib/base/settings.h"
#include "tlp/text.h"

static const char *get_word(const void *context, const char *name)
{
	size_t size = strlen(name);
	const char *value = NULL;

	for (const char *const *word = context; word && *word; word++)
		if (strcspn(*word, "=") == size && !strncmp(*word, name, size))
			value = *word + size + !!(*word)[size];
	return value;
}

static bool is_among(const char *word, const char *known)
{
	size_t size = strcspn(word, "=") + !!strchr(word, '=');

	for (size_t length; *known; known += length + !!known[length]) {
		length = strcspn(known, " ");
		if (length == size && !strncmp(known, word, size))
			return true;
	}
	return false;
}

int tc_settings_from_words(struct settings *settings, const char *const *words, const char *known,
			   struct tlpcraft_error *error)
{
	*settings = (struct settings){ get_word, words };
	for (; words && *words; words++) {
		if (is_among(*words, known))
			continue;
		tc_error_input(error, "bad-option", "'%.64s' is not a setting here", *words);
		return tc_error_fix(error, -EINVAL, "there are: %s", known);
	}
	return 0;
}

int tc_setting_refuse(const struct settings *settings, const char *name, const char *wanted,
		      struct tlpcraft_error *error)
{
	tc_error_input(error, "bad-option", "%s%s cannot be '%s'",
		       settings->get == get_word ? "" : "--", name, tc_setting(settings, name));
	return tc_error_fix(error, -EINVAL, "give %s", wanted);
}

int tc_setting_size(const struct settings *settings, const char *name, u64 least, u64 most,
		    u64 *value, struct tlpcraft_error *error)
{
	const char *text = tc_setting(settings, name);
	char wanted[sizeof(error->fix)];

	if (!text || (!tlp_parse_count(text, value) && is_power_of_2(*value) && *value >= least &&
		      *value <= most))
		return 0;
	scnprintf(wanted, sizeof(wanted), "a power of two from %llu to %llu", least, most);
	return tc_setting_refuse(settings, name, wanted, error);
}
