/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of "decode". */
#ifndef CLI_DECODE_DECODE_H
#define CLI_DECODE_DECODE_H

#include "cli/sentence.h"
#include "cli/trace.h"

#define DECODE_LINE_SIZE	2048

/**
 * struct decode_item - an entry of a log, made sense of
 * @entry: the entry; its bytes do not last
 * @packet: what they hold
 * @place: where that goes; its region does not last
 * @line: all that is said of it but the time
 */
struct decode_item {
	struct log_entry entry;
	struct log_packet packet;
	struct sentence_place place;
	char line[DECODE_LINE_SIZE];
};

/**
 * struct decode - one run of the command
 * @call: the call
 * @name: of the input being read; NULL for arguments
 * @swap: --swap
 * @dw0_last: --dw0-last
 * @flit: --flit
 * @filter: --requester and the like, or NULL
 * @regions: the BARs that are known
 * @tally: for --summary, or NULL
 * @found: entries met in this input
 * @items: the entry being read, and the one before
 * @last: the one before, to which repeats are added; or NULL
 * @repeats: how often it has come
 * @shown: how many of those have been printed
 * @first_ns: the time of a capture's first record
 * @labelled: it has been said that this capture's TLPs are synthesised
 */
struct decode {
	struct cli_call *call;
	const char *name;
	bool swap;
	bool dw0_last;
	bool flit;
	struct trace_filter *filter;
	struct log_regions *regions;
	struct log_tally *tally;
	u64 found;
	struct decode_item items[2];
	struct decode_item *last;
	u64 repeats;
	u64 shown;
	u64 first_ns;
	bool labelled;
};

/* input.c */
int decode_file(struct decode *decode, const char *path, struct tlpcraft_error *error);
void decode_text(struct decode *decode, const char *text);

/* entry.c */
void decode_entry(void *decode, const struct log_entry *entry);
void decode_record(void *decode, const struct trace_record *record, bool selected);

/* text.c */
const char *decode_content_text(const struct log_packet *packet);
const char *decode_hint(const struct decode *decode, const struct log_packet *packet);
void decode_print(struct decode *decode, struct decode_item *item);
void decode_print_held(struct decode *decode);
void decode_print_wire(const u8 *wire, size_t size);

/* json.c */
struct json_object *decode_json(const struct decode *decode, const struct decode_item *item);
void decode_put_place(struct json_object *object, const struct sentence_place *place);
void decode_put_error(struct json_object *object, const struct log_device *reporter,
		      const struct log_error *error, enum log_severity severity);

/* summary.c */
void decode_summary(struct decode *decode);

static inline bool decode_has_header(const struct log_packet *packet)
{
	return packet->content == LOG_TLP || packet->content == LOG_FLIT;
}

#endif /* CLI_DECODE_DECODE_H */
