// SPDX-License-Identifier: GPL-2.0-only
/* What an entry's bytes hold: how much of them is header, and whether they make sense. */
#include "lib/trace/log/log.h"
#include "tlp/rules.h"

#define MIN_HEADER	12

static bool is_all(const u8 *bytes, size_t size, u8 value)
{
	for (size_t i = 0; i < size; i++)
		if (bytes[i] != value)
			return false;
	return true;
}

static void set_broken(struct log_packet *packet, const char *why)
{
	packet->content = LOG_BROKEN;
	packet->why = why;
}

/*
 * Typed hex is a whole TLP if its size says so. Otherwise a header is taken as one
 * whose payload was left out, and four words as a header log, whose last word means
 * nothing after a 3 DW header.
 */
static bool is_header_only(const struct tlp *tlp, size_t header, size_t size)
{
	size_t whole = header + tlp_payload_size(tlp) + (tlp_flag(tlp, TLP_TD) ? TLP_ECRC_SIZE : 0);

	return size != whole && (size == header || size == TLP_MAX_HEADER ||
				 size == sizeof(u32) * tlp->nr_prefixes + TLP_MAX_HEADER);
}

static void read_tlp(struct log_packet *packet, enum log_form form)
{
	struct tlp *tlp = &packet->tlp;
	int err = tlp_parse_cut(tlp, packet->wire, packet->size);
	size_t header;

	if (err) {
		set_broken(packet, tlp_parse_strerror(err));
		return;
	}
	packet->content = LOG_TLP;
	header = sizeof(u32) * (tlp->nr_prefixes + tlp_header_dws(tlp));

	if (form == LOG_HEADER_LOG ||
	    (form == LOG_TYPED && is_header_only(tlp, header, packet->size))) {
		packet->spare = packet->size > header;
		packet->size = header;
		tlp_parse_cut(tlp, packet->wire, header);
	} else if (form != LOG_CUT) {
		tlp_parse(tlp, packet->wire, packet->size);
	}
}

static void read_flit(struct log_packet *packet, enum log_form form)
{
	int used = tlp_flit_parse(&packet->flit, packet->wire, packet->size);

	if (used < 0) {
		set_broken(packet, used == -E2BIG ? "it has too many prefixes" :
						    "it ends before its header does");
		return;
	}
	packet->content = LOG_FLIT;
	if (form == LOG_HEADER_LOG)
		packet->size = used;
}

static void read_bytes(struct log_packet *packet, const struct log_entry *entry, bool swap,
		       bool flit)
{
	size_t size = min_t(size_t, entry->size, sizeof(packet->wire));
	bool may_be_blank = size >= MIN_HEADER &&
			    (entry->form == LOG_HEADER_LOG || entry->form == LOG_TYPED);

	memset(packet, 0, offsetof(struct log_packet, wire));
	packet->size = size;
	if (entry->problem) {
		set_broken(packet, entry->problem);
		return;
	}
	if (entry->form == LOG_NO_BYTES)
		return;

	for (size_t i = 0; i < size; i++)
		packet->wire[i] = entry->bytes[swap && size % 4 == 0 ? i ^ 3 : i];
	if (size % 4)
		set_broken(packet, "its digits do not make whole DWs of eight");
	else if (may_be_blank && is_all(packet->wire, size, 0))
		packet->content = LOG_EMPTY;
	else if (may_be_blank && is_all(packet->wire, size, 0xff))
		packet->content = LOG_UNREADABLE;
	else if (flit)
		read_flit(packet, entry->form);
	else
		read_tlp(packet, entry->form);
}

/*
 * A locked read is legal, but next to unknown in the field, and it is what most
 * one-DW requests look like with their bytes reversed.
 */
static bool is_plausible(const struct log_packet *packet)
{
	if (packet->content == LOG_FLIT)
		return packet->flit.kind != TLP_MRDLK && tlp_flit_plausible(&packet->flit);
	return packet->content == LOG_TLP && packet->tlp.kind != TLP_MRDLK &&
	       !tlp_check(&packet->tlp);
}

/* Typed hex of a beat's size may be a bus printed from its top bit down. */
static void try_reversed(struct log_packet *packet, const struct log_entry *entry, bool swap,
			 bool flit)
{
	struct log_entry reversed = *entry;
	struct log_packet other;
	u8 bytes[TLP_MAX_HEADER];

	if (entry->form != LOG_TYPED || entry->size != sizeof(bytes))
		return;
	reversed.bytes = memcpy(bytes, entry->bytes, sizeof(bytes));
	tc_reverse_dws(bytes, sizeof(bytes));
	for (int swapped = 0; swapped < 2 && !packet->try_reverse; swapped++) {
		read_bytes(&other, &reversed, swap ^ swapped, flit);
		packet->try_reverse = is_plausible(&other);
		packet->try_swap = packet->try_reverse && swapped;
	}
}

/**
 * log_packet_read() - make sense of an entry's bytes
 * @packet: receives the result, which does not point into @entry
 * @entry: the entry
 * @swap: reverse the bytes of each DW first
 * @flit: read a flit-mode header, even if the entry does not say so
 */
void log_packet_read(struct log_packet *packet, const struct log_entry *entry, bool swap,
		     bool flit)
{
	struct log_packet swapped;

	flit |= entry->flit;
	read_bytes(packet, entry, swap, flit);
	if (packet->content < LOG_BROKEN || is_plausible(packet))
		return;
	read_bytes(&swapped, entry, !swap, flit);
	packet->try_swap = is_plausible(&swapped);
	if (!packet->try_swap)
		try_reversed(packet, entry, swap, flit);
}
