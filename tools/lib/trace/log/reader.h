/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The reader's stages:
 *
 *	reader.c	cuts bytes into lines, and skips those with no cue (cue.c)
 *	line.c		cleans a line; hands bare hex to hex_lines.c, and the rest word by word to
 *	words.c		which looks for the phrases of the files named below
 *	report.c	gathers what they learn into an entry
 *
 * Phrases are matched in the stream of words, not in lines, so it does not
 * matter where a mailer has wrapped the text or what stands before a message.
 */
#ifndef LIB_LOG_INTERNAL_H
#define LIB_LOG_INTERNAL_H

#include "lib/trace/log/log.h"

/* A longer line is read as several. The longest TLP fits, typed as "0x00, " bytes. */
#define LOG_MAX_LINE		32768
#define LOG_RECENT_SIZE		128

/* Begins a colour */
#define LOG_ESCAPE		0x1b

/* So many lines of other matter may come between two lines of one report. */
#define LOG_REPORT_GAP		24
/* And so many between a header and its prefixes. */
#define LOG_HEADER_GAP		4
/* So many functions may have been interrupted in mid-report by others. */
#define LOG_MAX_PARKED		8

/* The rows of tc_errors[] that no status register holds */
enum {
	LOG_ERROR_UNKNOWN = 40,
	LOG_ERROR_INACCESSIBLE,
	LOG_ERROR_CONTAINED,
	LOG_NR_ERRORS
};

/**
 * struct log_word - a word, without the punctuation around it
 * @text: the word
 * @length: its length
 * @before: the last punctuation before it, or 0
 * @after: the character that ended it, or 0 at the end of the line
 * @index: its place in the line, from 0
 * @device: the function that it names, if it does
 */
struct log_word {
	const char *text;
	size_t length;
	char before;
	char after;
	unsigned int index;
	struct log_device device;
};

/* Is offered the words that follow a phrase, until it declines one. */
typedef bool (*log_listener_fn)(struct log_reader *reader, const struct log_word *word);

/**
 * struct log_phrase - words that mean something
 * @text: the words, in lower case with one space between them
 * @length: of @text
 * @heard: called with the last of them; may be NULL
 * @listener: for the words that follow; may be NULL
 * @argument: for both, in &log_reader.argument
 */
struct log_phrase {
	const char *text;
	size_t length;
	void (*heard)(struct log_reader *reader, const struct log_word *word);
	log_listener_fn listener;
	int argument;
};

#define LOG_PHRASE(text, ...)	{ text, sizeof(text) - 1, __VA_ARGS__ }

/* The registers that a report may quote. "Either" is AER's, of the report's severity. */
enum log_value {
	LOG_STATUS,
	LOG_STATUS_EITHER = LOG_STATUS + LOG_NR_REGISTERS,
	LOG_MASK,
	LOG_MASK_EITHER = LOG_MASK + LOG_NR_REGISTERS,
	LOG_FATAL_BITS,
	LOG_NR_VALUES
};

enum log_stage {
	LOG_CLOSED,
	LOG_SUSPECTED,	/* dropped unless more is heard */
	LOG_ANNOUNCED,	/* an error for sure, whose details may follow */
	LOG_DETAILED,
	LOG_DELIVERED,	/* during a pause; its header may yet come */
};

/**
 * struct log_report - an entry in the making
 * @entry: what is known so far
 * @stage: how far it has come
 * @last_line: where it was last added to
 * @end_line: the line that closes it unless it is added to before
 * @value: the registers that it quotes
 * @has_fatal_bits: %LOG_FATAL_BITS is among them
 * @has_pointer: the log gives the First Error Pointer
 * @pointer: that
 * @firmware: it is firmware's record, which the AER driver prints once more
 */
struct log_report {
	struct log_entry entry;
	enum log_stage stage;
	u64 last_line;
	u64 end_line;
	u32 value[LOG_NR_VALUES];
	bool has_fatal_bits;
	bool has_pointer;
	u8 pointer;
	bool firmware;
};

/**
 * struct log_bytes - the bytes of the report
 * @size: how many there are
 * @prefix_size: how many of them are prefixes, logged after the header
 * @promised: the size of the whole TLP, where the log gives it
 * @braced: words are in a list, which drops their leading zeros
 * @dumped: they come from a hex dump with offsets
 * @doubtful: they are bare hex amid other text, and count only if much like a TLP
 * @data: the bytes
 */
struct log_bytes {
	size_t size;
	size_t prefix_size;
	size_t promised;
	bool braced;
	bool dumped;
	bool doubtful;
	u8 data[TLP_MAX_SIZE];
};

/**
 * struct log_reader - all that is remembered between two bytes
 * @found: the callback
 * @context: for @found
 * @regions: receives the BARs that the log mentions
 * @dw0_last: each line of bare hex has its DWs in reverse order
 * @line: the number of the line being read
 * @text_lines: how many were not hex, counted no further than matters
 * @watch_until: up to this line, none is skipped
 * @time: of the message being read
 * @speaker: the function that the message is from
 * @speaker_line: where the message began, or named it
 * @listed: the function that lspci is listing
 * @listed_flit: its link is in flit mode
 * @listed_capabilities: the listing has come to its capabilities
 * @met_dump: a listing had config space in hex, which is not read
 * @relayed: the function of the last firmware record, until the driver repeats it
 * @direction: PCILeech's "RX" or "TX", for the dump that follows
 * @direction_line: where that stood
 * @severity: the last severity mentioned
 * @severity_age: how many words ago
 * @number: a number that began the line, or a status bit's
 * @listener: who is offered the next word
 * @argument: of the phrase that was heard last
 * @region: the BAR being described
 * @report: the entry being made
 * @bytes: its bytes
 * @nr_parked: entries in @parked
 * @parked: reports that another function interrupted before their header, oldest first
 * @recent_size: characters in @recent
 * @recent: the last words, in lower case, each after a space
 * @skipped_size: characters in @skipped
 * @skipped: the end of the last line, if that was skipped
 * @partial_size: characters in @partial
 * @partial: a line whose end has not come yet
 * @clean: the line being read
 */
struct log_reader {
	log_entry_fn found;
	void *context;
	struct log_regions *regions;
	bool dw0_last;
	u64 line;
	unsigned int text_lines;
	u64 watch_until;
	char time[LOG_TIME_SIZE];
	struct log_device speaker;
	u64 speaker_line;
	struct log_device listed;
	bool listed_flit;
	bool listed_capabilities;
	bool met_dump;
	struct log_device relayed;
	const char *direction;
	u64 direction_line;
	enum log_severity severity;
	u64 severity_age;
	u32 number;
	log_listener_fn listener;
	int argument;
	struct log_region region;
	struct log_report report;
	struct log_bytes bytes;
	size_t nr_parked;
	struct log_report parked[LOG_MAX_PARKED];
	size_t recent_size;
	char recent[LOG_RECENT_SIZE];
	size_t skipped_size;
	char skipped[256];
	size_t partial_size;
	char partial[LOG_MAX_LINE];
	char clean[LOG_MAX_LINE + 1];
};

/* cue.c */
const char *log_find_cue(const char *text, const char *end);
bool log_starts_with_cue(const char *line, const char *end);

/* line.c */
void log_read_line(struct log_reader *reader, const char *line, size_t size);

/* hex.c */
#define LOG_HEX_SEPARATORS	" \t\r\n,;\"{}[]"
#define LOG_MIN_HEADER		12

const char *log_skip_label(const char *at);
bool log_is_cut_mark(const char *at);

/* hex_lines.c */
bool log_read_hex_line(struct log_reader *reader, const char *line);
void log_end_hex(struct log_reader *reader);

/* words.c */
void log_read_words(struct log_reader *reader, char *line);
bool log_just_heard(const struct log_reader *reader, const char *words);
bool log_word_is(const struct log_word *word, const char *text);
bool log_word_hex(const struct log_word *word, u64 *value);
bool log_word_dw(const struct log_word *word, u32 *dw);

/* kernel.c, resources.c, lspci.c, headers.c: each table ends in an empty row */
extern const struct log_phrase log_kernel_phrases[];
extern const struct log_phrase log_resource_phrases[];
extern const struct log_phrase log_lspci_phrases[];
extern const struct log_phrase log_header_phrases[];
void log_kernel_word(struct log_reader *reader, const struct log_word *word);
void log_lspci_device(struct log_reader *reader, const struct log_device *device);

/* report.c */
void log_report_open(struct log_reader *reader, enum log_stage stage,
		     const struct log_device *device);
void log_report_join(struct log_reader *reader, const struct log_device *device);
void log_report_touch(struct log_reader *reader);
void log_report_rate(struct log_reader *reader, enum log_severity severity);
void log_report_add_dw(struct log_reader *reader, u32 dw);
void log_report_close(struct log_reader *reader);
void log_report_expire(struct log_reader *reader, u64 line);
void log_report_pause(struct log_reader *reader);

/* errors.c */
u64 tc_errors_of(enum log_register status, u32 bits);
const struct log_error *log_error_just_heard(const struct log_reader *reader, int bit);
const struct log_error *tc_error_by_name(const char *name, size_t length);

static inline void log_end_message(struct log_reader *reader)
{
	reader->time[0] = '\0';
	reader->speaker = (struct log_device){};
}

/* Reads the next @lines lines whether or not they have a cue. */
static inline void log_watch(struct log_reader *reader, unsigned int lines)
{
	reader->watch_until = max_t(u64, reader->watch_until, reader->line + lines);
}

#endif /* LIB_LOG_INTERNAL_H */
