/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Captures: files of TLPs, as pcap in NetTLP framing or as text. Both formats
 * are described in Documentation/traces.rst. No network is ever touched.
 */
#ifndef LIB_CAPTURE_H
#define LIB_CAPTURE_H

#include "lib/error.h"
#include "tlp/tlp.h"

#define NSEC_PER_USEC	1000ULL
#define NSEC_PER_MSEC	1000000ULL
#define NSEC_PER_SEC	1000000000ULL

enum capture_type {
	CAPTURE_TLP,
	CAPTURE_STALL,		/* a TLP at @from has waited @duration_ns for credit of @pool */
	CAPTURE_TIMEOUT,	/* @from has given up its request with @tag */
	CAPTURE_GAP,		/* records were lost here */
	CAPTURE_NR_TYPES
};

/* The numbers are stored in pcap files. */
enum capture_origin {
	CAPTURE_OBSERVED,	/* not ours, so presumably seen on a link */
	CAPTURE_MODEL,		/* sent in a fabric; the time is virtual */
	CAPTURE_SYNTHESISED,	/* stands for accesses that a CPU made */
	CAPTURE_NR_ORIGINS
};

/* Header and data credits, for each &enum tlp_class in turn */
#define CAPTURE_NR_POOLS	(2 * TLP_NR_CLASSES)

/**
 * struct capture_record - a TLP, or a note between TLPs
 * @type: which
 * @origin: how the TLP came to be known
 * @index: the TLP's number in the file, from 1; for a note, that of the one before
 * @time_ns: when, if @has_time
 * @duration_ns: as @type says
 * @from: ID of the function that sent the TLP; for a note, as @type says
 * @to: ID of the function that took it, if @has_to
 * @tag: as @type says
 * @pool: as @type says
 * @has_time: the file tells the time
 * @has_to: the file tells the receiver
 * @first: recording began with this TLP, while no request was in flight
 * @tlp: the packet; its payload lasts until the next record is read
 */
struct capture_record {
	enum capture_type type;
	enum capture_origin origin;
	u64 index;
	u64 time_ns;
	u64 duration_ns;
	u16 from;
	u16 to;
	u16 tag;
	u8 pool;
	bool has_time;
	bool has_to;
	bool first;
	struct tlp tlp;
};

struct capture;

/* capture/reader.c */
bool capture_recognise(FILE *stream);
struct capture *capture_open(const char *path, struct tlpcraft_error *error);
struct capture *capture_open_stream(FILE *stream, const char *name, struct tlpcraft_error *error);
int capture_read(struct capture *capture, struct capture_record *record,
		 struct tlpcraft_error *error);
u64 capture_skipped(const struct capture *capture);
void capture_close(struct capture *capture);

/* capture/lines.c */
const char *capture_origin_name(enum capture_origin origin);
const char *capture_pool_name(unsigned int pool);

struct capture_writer;
struct outfile;

/* capture/writer.c */
struct capture_writer *capture_create(struct outfile *file, struct tlpcraft_error *error);
void capture_write(struct capture_writer *writer, const struct capture_record *record);
void capture_flush(struct capture_writer *writer);
int capture_finish(struct capture_writer *writer, struct tlpcraft_error *error);

struct capture_filter;

/* capture/filter.c */
struct capture_filter *capture_filter_create(void);
int capture_filter_add(struct capture_filter *filter, const char *key, const char *list,
		       struct tlpcraft_error *error);
bool capture_filter_match(struct capture_filter *filter, const struct tlp *tlp);
void capture_filter_destroy(struct capture_filter *filter);

/* Requester ID and tag name a transaction: 16 bits and 10. */
#define CAPTURE_NR_TRANSACTIONS	BIT(26)

static inline u32 capture_transaction(u16 requester, u16 tag)
{
	return (u32)requester << 10 | tag;
}

/**
 * struct transaction_set - a bit for each transaction
 * @bits: 8 MiB, of which only the pages of requesters that occur are ever touched
 */
struct transaction_set {
	u8 bits[CAPTURE_NR_TRANSACTIONS / 8];
};

static inline bool transaction_set_has(const struct transaction_set *set, u32 transaction)
{
	return set->bits[transaction / 8] & BIT(transaction % 8);
}

static inline void transaction_set_assign(struct transaction_set *set, u32 transaction, bool value)
{
	set->bits[transaction / 8] &= ~BIT(transaction % 8);
	set->bits[transaction / 8] |= value << transaction % 8;
}

static inline u32 transaction_of(const struct tlp *tlp)
{
	return capture_transaction(tlp_requester(tlp), tlp_tag(tlp));
}

#endif /* LIB_CAPTURE_H */
