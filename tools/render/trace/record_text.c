// SPDX-License-Identifier: GPL-2.0-only
/*
 * A log's entries for people. An entry is held back until a different one comes or
 * the log pauses, so that repeats can be folded into it. Of the log's own text only
 * the time is printed, which the reader has matched digit by digit.
 */
#include "cli/decode/decode.h"
#include "cli/explain.h"
#include "tlp/rules.h"
#include "tlp/text.h"

/* What a header log that holds no header says; else NULL. */
const char *decode_content_text(const struct log_packet *packet)
{
	static const char *const texts[LOG_FLIT + 1] = {
		[LOG_EMPTY] = "nothing logged",
		[LOG_UNREADABLE] = "unreadable",
		[LOG_BROKEN] = "cut short",
	};

	return texts[packet->content];
}

/* Which other order of its bytes is the plausible one; else NULL. */
const char *decode_hint(const struct decode *decode, const struct log_packet *packet)
{
	if (packet->try_reverse && decode->dw0_last)
		return "it makes more sense with DW0 first: try without --dw0-last";
	if (packet->try_reverse && packet->try_swap != decode->swap)
		return "it makes more sense with all its bytes reversed: try --dw0-last --swap";
	if (packet->try_reverse)
		return "it makes more sense with its DWs in reverse order: try --dw0-last alone";
	if (!packet->try_swap)
		return NULL;
	return decode->swap ? "it makes more sense as it was given: try without --swap" :
			      "it makes more sense with the bytes of each DW reversed: try --swap";
}

static int error_text(const struct log_error *error, char *text, size_t size)
{
	/* People search for what their log said, which is the mnemonic. */
	if (error->status == LOG_NO_REGISTER || strstr(error->title, error->name))
		return scnprintf(text, size, "%s", error->title);
	return scnprintf(text, size, "%s (%s)", error->title, error->name);
}

/* "fatal Malformed TLP (MalfTLP) [also Poisoned TLP]" */
static int errors_text(const struct log_entry *entry, char *text, size_t size)
{
	u64 others = entry->error ? entry->errors & ~tc_error_bit(entry->error) : 0;
	int at = scnprintf(text, size, "%s",
			   colour(entry->severity == LOG_CORRECTABLE ? COLOUR_YELLOW : COLOUR_RED));

	if (entry->severity != LOG_UNRATED)
		at += scnprintf(text + at, size - at, "%s ", tc_severity_name(entry->severity));
	if (entry->error)
		at += error_text(entry->error, text + at, size - at);
	else
		at += scnprintf(text + at, size - at, "error");
	for (u64 left = others; left; left &= left - 1)
		at += scnprintf(text + at, size - at, "%s%s%s", left == others ? " [also " : ", ",
				tc_errors[__ffs64(left)].title, left & (left - 1) ? "" : "]");
	return at + scnprintf(text + at, size - at, "%s", colour(COLOUR_RESET));
}

static int packet_text(const struct decode_item *item, char *text, size_t size)
{
	const struct log_packet *packet = &item->packet;

	switch (packet->content) {
	case LOG_TLP:
		return sentence_tlp(&packet->tlp, &item->place, text, size);
	case LOG_FLIT:
		return sentence_flit(&packet->flit, &item->place, text, size);
	case LOG_BROKEN:
		return scnprintf(text, size, "header cut short: %s", packet->why);
	default:
		return scnprintf(text, size, "%s (the header log is all %s)",
				 decode_content_text(packet),
				 packet->content == LOG_EMPTY ? "zero" : "ones");
	}
}

static void compose(struct decode_item *item)
{
	const struct log_entry *entry = &item->entry;
	const size_t size = sizeof(item->line);
	bool header = decode_has_header(&item->packet);
	char *text = item->line;
	int at = 0;

	if (entry->label)
		at += scnprintf(text, size, "%-*s ", entry->label[2] ? 10 : 2, entry->label);
	if (entry->reporter.known) {
		at += scnprintf(text + at, size - at, "%s", colour(COLOUR_BOLD));
		at += sentence_device(&entry->reporter, text + at, size - at);
		at += scnprintf(text + at, size - at, "%s ", colour(COLOUR_RESET));
	}
	if (log_entry_is_error(entry)) {
		at += errors_text(entry, text + at, size - at);
		if (item->packet.content == LOG_ABSENT)
			return;
		at += scnprintf(text + at, size - at, header && !entry->stale ? " on " : "; ");
	}
	if (header && entry->stale)
		at += scnprintf(text + at, size - at, "once logged ");
	else if (header && entry->reporter.known && !log_entry_is_error(entry))
		at += scnprintf(text + at, size - at, "logged ");
	packet_text(item, text + at, size - at);
}

static void print_assumed(const struct tlp_flit *flit)
{
	const char *name;
	unsigned int i;

	for (i = 0; (name = tlp_flit_assumed_at(flit, i)); i++)
		printf("%s%s", i ? ", " : "  assumed to lie as in non-flit mode: ", name);
	if (i)
		putchar('\n');
}

static void print_details(const struct decode *decode, const struct decode_item *item)
{
	const struct log_packet *packet = &item->packet;
	const char *hint = decode_hint(decode, packet);
	bool explain = decode->call->flags.explain;

	if (packet->content == LOG_TLP && !explain)
		text_print_violations(tlp_check(&packet->tlp));
	if (packet->content == LOG_FLIT)
		print_assumed(&packet->flit);
	if (hint)
		printf("  %shint:%s %s\n", colour(COLOUR_CYAN), colour(COLOUR_RESET), hint);
	if (packet->spare && item->entry.form == LOG_TYPED && !hint &&
	    get_unaligned_be32(packet->wire + packet->size))
		puts("  read as a header log: the fourth word is not part of a 3 DW header");
	if (packet->content == LOG_TLP && explain)
		explain_tlp(&packet->tlp);
	if (packet->content == LOG_FLIT && explain)
		explain_flit(&packet->flit);
}

/* Prints the entry that is held back, or how often it has come since it was printed. */
void decode_print_held(struct decode *decode)
{
	const struct decode_item *item = decode->last;
	const char *dim = colour(COLOUR_DIM), *reset = colour(COLOUR_RESET);

	if (!item || decode->shown == decode->repeats)
		return;
	if (decode->shown) {
		printf("  %sand again: %llu times in all%s\n", dim, decode->repeats, reset);
	} else {
		if (item->entry.time[0])
			printf("%s[%s]%s ", dim, item->entry.time, reset);
		fputs(item->line, stdout);
		if (decode->repeats > 1)
			printf(" %s(%llu times)%s", colour(COLOUR_BOLD), decode->repeats, reset);
		putchar('\n');
		print_details(decode, item);
	}
	decode->shown = decode->repeats;
}

static bool is_repeat(const struct decode_item *last, const struct decode_item *item)
{
	return last && !strcmp(last->line, item->line) && last->packet.size == item->packet.size &&
	       !memcmp(last->packet.wire, item->packet.wire, item->packet.size);
}

void decode_print_wire(const u8 *wire, size_t size)
{
	char text[3 * TLP_MAX_SIZE];

	tlp_format_dws(text, sizeof(text), wire, size);
	puts(text);
}

void decode_print(struct decode *decode, struct decode_item *item)
{
	if (decode->call->flags.quiet) {
		if (decode_has_header(&item->packet))
			decode_print_wire(item->packet.wire, item->packet.size);
		return;
	}

	compose(item);
	if (is_repeat(decode->last, item)) {
		decode->repeats += item->entry.count;
		return;
	}
	decode_print_held(decode);
	decode->last = item;
	decode->repeats = item->entry.count ?: 1;
	decode->shown = 0;
}
