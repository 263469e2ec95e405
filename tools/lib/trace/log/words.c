// SPDX-License-Identifier: GPL-2.0-only
/* Cutting a line into words, and matching the phrase table. */
#include "lib/base/text.h"
#include "lib/trace/log/reader.h"
#include "tlp/text.h"

bool tc_word_is(const struct log_word *word, const char *text)
{
	return !strcasecmp(word->text, text);
}

/* Eight digits, so that neither a stray number nor half a word passes for a DW. */
bool tc_word_dw(const struct log_word *word, u32 *dw)
{
	const char *digits = word->text + (strncasecmp(word->text, "0x", 2) ? 0 : 2);
	size_t count = strspn(digits, HEX_DIGITS);

	/* A sentence may end with it. */
	if (count != 8 || (digits[count] && strcmp(digits + count, ".") != 0))
		return false;
	*dw = strtoul(digits, NULL, 16);
	return true;
}

static bool ends_with(const struct log_reader *reader, const char *words, size_t length)
{
	const char *end = reader->recent + reader->recent_size;

	return length < reader->recent_size && *(end - length - 1) == ' ' &&
	       !strncasecmp(end - length, words, length);
}

bool tc_last_words_are(const struct log_reader *reader, const char *words)
{
	return ends_with(reader, words, strlen(words));
}

static void remember(struct log_reader *reader, const struct log_word *word)
{
	const size_t kept = LOG_RECENT_SIZE / 2;
	size_t length = min_t(size_t, word->length, kept - 1);

	if (reader->recent_size + 1 + length > LOG_RECENT_SIZE) {
		memmove(reader->recent, reader->recent + reader->recent_size - kept, kept);
		reader->recent_size = kept;
	}
	reader->recent[reader->recent_size++] = ' ';
	for (size_t i = 0; i < length; i++)
		reader->recent[reader->recent_size++] = (char)tolower((u8)word->text[i]);
}

static bool ends_phrase(const struct log_reader *reader, const struct log_word *word,
			const struct log_phrase *phrase)
{
	const char *text = phrase->text, *end = text + phrase->length;

	/* This rules out nearly every row. */
	if (end[-1] != reader->recent[reader->recent_size - 1] && end[-1] != word->after)
		return false;
	if (strchr(LOG_PUNCTUATION, end[-1]) && *--end != word->after)
		return false;
	if (strchr(LOG_PUNCTUATION, *text) && *text++ != word->before)
		return false;
	if (*text == '#')
		return word->length <= 2 && strspn(word->text, "0123456789") == word->length;
	return ends_with(reader, text, end - text);
}

static void note_device(struct log_reader *reader, const struct log_word *word)
{
	if (!word->index && word->after == ' ')
		tc_lspci_device(reader, &word->device);
	if (reader->sender.known && reader->sender_line == reader->line)
		return;
	/* A second function begins a new message, even on a line without a time. */
	if (reader->sender.known)
		reader->time[0] = '\0';
	reader->sender = word->device;
	reader->sender_line = reader->line;
}

static void read_word(struct log_reader *reader, const struct log_word *word)
{
	const struct log_phrase *phrase = tc_phrases;

	remember(reader, word);
	if (reader->parser && reader->parser(reader, word))
		return;
	reader->parser = NULL;

	if (word->device.known) {
		note_device(reader, word);
		return;
	}
	tc_kernel_word(reader, word);
	while (phrase->text && !ends_phrase(reader, word, phrase))
		phrase++;
	if (!phrase->text)
		return;
	reader->argument = phrase->argument;
	reader->parser = phrase->parser;
	if (phrase->start)
		phrase->start(reader, word);
}

/* The length of the [domain:]bb:dd.f at @text, or 0. */
static size_t device_length(const char *text, struct log_device *device)
{
	size_t digits = strspn(text, HEX_DIGITS);
	bool has_domain = digits >= 4 && digits <= 8 && text[digits] == ':';
	const char *id = has_domain ? text + digits + 1 : text;
	char copy[sizeof("bb:dd.f")] = "";
	size_t length = sizeof(copy) - 1;

	if (strnlen(id, length) < length || id[2] != ':' || id[5] != '.' || isalnum((u8)id[length]))
		return 0;
	memcpy(copy, id, length);
	if (tlp_parse_id(copy, &device->id))
		return 0;
	device->domain = has_domain ? strtoul(text, NULL, 16) : 0;
	device->known = true;
	return id + length - text;
}

void tc_log_read_words(struct log_reader *reader, char *line)
{
	for (unsigned int index = 0;; index++) {
		struct log_word word = { .index = index };

		for (; *line && strchr(LOG_PUNCTUATION, *line); line++)
			if (*line != ' ')
				word.before = *line;
		if (!*line)
			return;

		word.text = line;
		word.length = device_length(line, &word.device) ?: strcspn(line, LOG_PUNCTUATION);
		line += word.length;
		word.after = *line;
		*line = '\0';
		read_word(reader, &word);
		*line = word.after;
	}
}
