// SPDX-License-Identifier: GPL-2.0-only
/* Cutting a line into words, and hearing phrases in them. */
#include "lib/trace/log/reader.h"
#include "lib/text.h"
#include "tlp/text.h"

#define PUNCTUATION	" ,;:=|()[]{}<>\"'`\\"

static const struct log_phrase *const phrase_tables[] = {
	log_kernel_phrases, log_lspci_phrases, log_resource_phrases, log_header_phrases, NULL
};

bool log_word_is(const struct log_word *word, const char *text)
{
	return !strcasecmp(word->text, text);
}

bool log_word_hex(const struct log_word *word, u64 *value)
{
	return !tlp_parse_hex(word->text, value);
}

/* Eight digits, so that neither a stray number nor half a word passes for a DW. */
bool log_word_dw(const struct log_word *word, u32 *dw)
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

bool log_just_heard(const struct log_reader *reader, const char *words)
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

static const struct log_phrase *find_phrase(const struct log_reader *reader)
{
	char last = reader->recent[reader->recent_size - 1];

	for (size_t i = 0; phrase_tables[i]; i++)
		for (const struct log_phrase *phrase = phrase_tables[i]; phrase->text; phrase++)
			if (phrase->text[phrase->length - 1] == last &&
			    ends_with(reader, phrase->text, phrase->length))
				return phrase;
	return NULL;
}

static void note_device(struct log_reader *reader, const struct log_word *word)
{
	if (!word->index && word->after == ' ')
		log_lspci_device(reader, &word->device);
	if (reader->speaker.known && reader->speaker_line == reader->line)
		return;
	/* A second speaker begins a new message, even on a line without a time. */
	if (reader->speaker.known)
		reader->time[0] = '\0';
	reader->speaker = word->device;
	reader->speaker_line = reader->line;
}

static void hear(struct log_reader *reader, const struct log_word *word)
{
	log_listener_fn listener = reader->listener;
	const struct log_phrase *phrase;

	remember(reader, word);
	if (listener) {
		if (listener(reader, word))
			return;
		reader->listener = NULL;
	}

	if (word->device.known) {
		note_device(reader, word);
		return;
	}
	log_kernel_word(reader, word);
	phrase = find_phrase(reader);
	if (!phrase)
		return;
	reader->argument = phrase->argument;
	reader->listener = phrase->listener;
	if (phrase->heard)
		phrase->heard(reader, word);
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

void log_read_words(struct log_reader *reader, char *line)
{
	for (unsigned int index = 0;; index++) {
		struct log_word word = { .index = index };

		for (; *line && strchr(PUNCTUATION, *line); line++)
			if (*line != ' ')
				word.before = *line;
		if (!*line)
			return;

		word.text = line;
		word.length = device_length(line, &word.device) ?: strcspn(line, PUNCTUATION);
		line += word.length;
		word.after = *line;
		*line = '\0';
		hear(reader, &word);
		*line = word.after;
	}
}
