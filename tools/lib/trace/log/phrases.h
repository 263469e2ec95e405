/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The phrases that logs are recognised by, and their parsers. A phrase is matched in the
 * stream of words and not in a line, so it does not matter where a mailer has wrapped the
 * text, or what stands before a message.
 */
#ifndef LIB_TRACE_LOG_PHRASES_H
#define LIB_TRACE_LOG_PHRASES_H

#include "lib/trace/log/log.h"

#define LOG_MAX_PHRASES	256
#define LOG_PUNCTUATION	" ,;:=|()[]{}<>\"'`\\"
#define LOG_ESCAPE	0x1b	/* begins a colour code */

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

typedef void log_start_fn(struct log_reader *reader, const struct log_word *word);
typedef bool log_parser_fn(struct log_reader *reader, const struct log_word *word);

/**
 * struct log_phrase - a row of the phrase table
 * @searched: a line that holds it is never skipped
 * @text: words in lower case, with one space between them. Punctuation at either end must
 *	match too. "##" stands for a number of one or two digits.
 * @length: of @text
 * @start: called with the phrase's last word; may be NULL
 * @parser: gets each word that follows, until it returns false for one that it does not parse,
 *	or changes &log_reader.parser; may be NULL
 * @argument: for both, in &log_reader.argument
 */
struct log_phrase {
	bool searched;
	const char *text;
	size_t length;
	log_start_fn *start;
	log_parser_fn *parser;
	int argument;
};

/**
 * struct log_search - the phrase table, prepared for tc_search()
 * @mismatch: for each character, a clear bit 8 * n + g if a phrase of group g may have it
 *	at position n
 * @initials: the first character of each row, or a space if the row is not searched for
 */
struct log_search {
	u64 mismatch[256];
	char initials[LOG_MAX_PHRASES];
};

/* phrases.c; the table ends in an empty row */
extern const struct log_phrase tc_phrases[];

/* search.c */
void tc_search_init(struct log_search *search);
const char *tc_search(const struct log_search *search, const char *text, const char *end);

/* kernel.c */
log_start_fn tc_aer_received, tc_aer_bus_error, tc_aer_from_firmware, tc_aer_bit, tc_aer_event;
log_start_fn tc_ghes_section, tc_dpc_event, tc_dpc_cause, tc_rasdaemon_error;
log_parser_fn tc_aer_source, tc_aer_description, tc_aer_status_and_mask, tc_aer_register;
log_parser_fn tc_aer_bit_name, tc_ghes_device;

/* lspci.c */
log_start_fn tc_lspci_flit, tc_lspci_first_register, tc_lspci_register, tc_lspci_region;
log_start_fn tc_lspci_bridge, tc_lspci_capability, tc_lspci_trait;
log_parser_fn tc_lspci_flags, tc_lspci_first_error, tc_lspci_region_type, tc_lspci_address;
log_parser_fn tc_lspci_size, tc_lspci_capability_name;

/* resources.c */
log_start_fn tc_resource, tc_resource_window;
log_parser_fn tc_resource_bar, tc_resource_offset, tc_resource_space, tc_resource_bus_range;

/* headers.c */
enum {
	HEADER_FROM_LSPCI = BIT(0),
	HEADER_IN_FLIT_MODE = BIT(1),
};

log_start_fn tc_header_flit, tc_tracepoint, tc_pcileech_direction;
log_parser_fn tc_header_log, tc_header_prefixes, tc_tracepoint_fields;

#endif /* LIB_TRACE_LOG_PHRASES_H */
