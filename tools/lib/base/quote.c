// SPDX-License-Identifier: GPL-2.0-only
/* Making a user's text safe to print, and quoting a word of a suggested command. */
#include "lib/base/quote.h"

#define PLAIN	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_"

/**
 * tc_make_printable() - put '?' for each control character
 * @text: changed in place; a tab stays
 *
 * Return: @text.
 */
char *tc_make_printable(char *text)
{
	char *to = text;

	for (const char *at = text; *at;) {
		size_t control = *at == '\t' ? 0 : tc_control_size(at);

		*to++ = control ? '?' : *at;
		at += control ?: 1;
	}
	*to = '\0';
	return text;
}

bool tc_has_control(const char *word)
{
	while (*word && !tc_control_size(word))
		word++;
	return *word;
}

/* A script has no backslash, so an apostrophe goes between double quotes. */
static size_t single_quote(const char *word, char *text, size_t size)
{
	size_t at = scnprintf(text, size, "'");

	while (*word) {
		size_t control = tc_control_size(word);

		if (!control) {
			at += scnprintf(text + at, size - at, *word == '\'' ? "'\"%c\"'" : "%c",
					*word);
			word++;
		}
		while (control--)
			at += scnprintf(text + at, size - at, "'$'\\%03o''", (u8)*word++);
	}
	return at + scnprintf(text + at, size - at, "'");
}

/**
 * tc_shell_quote() - spell a word so that it can be pasted into a shell or a script
 * @word: any text; a control character becomes $'\033', which only a shell reads
 * @text: receives the spelling
 * @size: of @text
 *
 * Return: @text, or "..." if it has no room, since a name cut short may be another file's.
 */
const char *tc_shell_quote(const char *word, char *text, size_t size)
{
	size_t length;

	if (*word && !word[strspn(word, PLAIN)])
		length = scnprintf(text, size, "%s", word);
	else if (strchr(word, '\'') && !strpbrk(word, "\"$`\\!") && !tc_has_control(word))
		length = scnprintf(text, size, "\"%s\"", word);
	else
		length = single_quote(word, text, size);
	return length + 1 < size ? text : "...";
}
