/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The state of a log's reader, and its stages:
 *
 *	reader.c	cuts the text into lines, and skips those with no phrase (search.c)
 *	line.c		cleans a line; gives bare hex to hex_lines.c, and other text to
 *	words.c		which matches the phrase table and calls the parsers
 *	report.c	collects what they find into a record
 */
#ifndef LIB_TRACE_LOG_READER_H
#define LIB_TRACE_LOG_READER_H

#include "lib/trace/log/phrases.h"
#include "lib/trace/log/report.h"

/* A longer line is read as several. The longest TLP fits, typed as "0x00, " bytes. */
#define LOG_MAX_LINE		32768
#define LOG_RECENT_SIZE		128
/* The most reports that can be suspended while another function's report is read */
#define LOG_MAX_PARKED		8

/**
 * struct log_reader - the state of the reader
 * @callback: receives the records
 * @context: for @callback
 * @regions: receives the BARs that the log mentions
 * @flags: &enum log_flag bits
 * @search: finds the lines to read
 * @line: the number of the line being read
 * @text_lines: how many were not hex, counted up to 2
 * @read_until: up to this line, none is skipped
 * @time: of the message being read
 * @sender: the function that logged the message
 * @sender_line: where the message began, or named it
 * @listed: the function that lspci is listing
 * @listed_flit: its link is in flit mode
 * @listed_capabilities: the listing has come to its capabilities
 * @has_config_dump: a listing had config space in hex, which is not read
 * @firmware_device: the function of the last firmware record, until the driver repeats it
 * @direction: PCILeech's "RX" or "TX", for the dump that follows
 * @direction_line: where that stood
 * @severity: the last severity mentioned
 * @severity_age: how many words ago
 * @number: a number that began the line, or a status bit's
 * @parser: the parser that gets the next word, or NULL
 * @argument: of the phrase that was matched last
 * @region: the BAR being described
 * @report: the open report
 * @wire: its bytes
 * @nr_parked: entries in @parked
 * @parked: reports that another function interrupted before their header, oldest first
 * @recent_size: characters in @recent
 * @recent: the last words, in lower case, each after a space
 * @skipped_size: characters in @skipped
 * @skipped: the end of the last line, if that was skipped
 * @buffered: characters in @buffer
 * @buffer: text that has not been read yet; between calls, a line without its end
 * @clean: the line being read
 */
struct log_reader {
	log_record_fn callback;
	void *context;
	struct log_regions *regions;
	unsigned int flags;
	struct log_search search;
	u64 line;
	unsigned int text_lines;
	u64 read_until;
	char time[LOG_TIME_SIZE];
	struct log_device sender;
	u64 sender_line;
	struct log_device listed;
	bool listed_flit;
	bool listed_capabilities;
	bool has_config_dump;
	struct log_device firmware_device;
	const char *direction;
	u64 direction_line;
	enum log_severity severity;
	u64 severity_age;
	u32 number;
	log_parser_fn *parser;
	int argument;
	struct log_region region;
	struct log_report report;
	u8 wire[TLP_MAX_SIZE];
	size_t nr_parked;
	struct log_report parked[LOG_MAX_PARKED];
	size_t recent_size;
	char recent[LOG_RECENT_SIZE];
	size_t skipped_size;
	char skipped[256];
	size_t buffered;
	char buffer[LOG_MAX_LINE + 1];
	char clean[LOG_MAX_LINE + 1];
};

/* line.c */
void tc_log_read_line(struct log_reader *reader, const char *line, size_t size);

/* hex_lines.c */
bool tc_log_read_hex_line(struct log_reader *reader, const char *line);
void tc_log_end_hex(struct log_reader *reader);

/* words.c */
void tc_log_read_words(struct log_reader *reader, char *line);
bool tc_last_words_are(const struct log_reader *reader, const char *words);
bool tc_word_is(const struct log_word *word, const char *text);
bool tc_word_dw(const struct log_word *word, u32 *dw);

/* kernel.c, lspci.c: these see words that are part of no phrase */
void tc_kernel_word(struct log_reader *reader, const struct log_word *word);
void tc_lspci_device(struct log_reader *reader, const struct log_device *device);

static inline void tc_log_end_message(struct log_reader *reader)
{
	reader->time[0] = '\0';
	reader->sender = (struct log_device){};
}

/* Reads the next @lines lines whether or not they hold a phrase. */
static inline void tc_log_read_ahead(struct log_reader *reader, unsigned int lines)
{
	reader->read_until = max_t(u64, reader->read_until, reader->line + lines);
}

#endif /* LIB_TRACE_LOG_READER_H */
