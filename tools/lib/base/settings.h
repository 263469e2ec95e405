/* SPDX-License-Identifier: GPL-2.0-only */
/* Named settings, which are a command's long options or a program's "KEY=VALUE" words. */
#ifndef LIB_BASE_SETTINGS_H
#define LIB_BASE_SETTINGS_H

#include "lib/base/error.h"

/* @get gives a setting's value, "" if it has none, or NULL if it is not given. */
struct settings {
	const char *(*get)(const void *context, const char *name);
	const void *context;
};

static inline const char *tc_setting(const struct settings *settings, const char *name)
{
	return settings->get(settings->context, name);
}

/* Refuses a word that does not fit @known, such as "force width=". @words may be NULL. */
int tc_settings_from_words(struct settings *settings, const char *const *words, const char *known,
			   struct tlpcraft_error *error);
int tc_setting_refuse(const struct settings *settings, const char *name, const char *wanted,
		      struct tlpcraft_error *error);
/* A power of two from @least to @most. *@value stays if it is not given. */
int tc_setting_size(const struct settings *settings, const char *name, u64 least, u64 most,
		    u64 *value, struct tlpcraft_error *error);

#endif /* LIB_BASE_SETTINGS_H */
