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

enum record_type {
	RECORD_TLP,
	RECORD_STALL,		/* a TLP at @from has waited @duration_ns for credit of @pool */
	RECORD_TIMEOUT,	/* @from has given up its request with @tag */
	RECORD_GAP,		/* records were lost here */
	CAPTURE_NR_TYPES
};

/* The numbers are stored in pcap files. */
enum record_origin {
	ORIGIN_OBSERVED,	/* not ours, so presumably seen on a link */
	ORIGIN_MODEL,		/* sent in a fabric; the time is virtual */
	ORIGIN_SYNTHESISED,	/* stands for accesses that a CPU made */
	NR_ORIGINS
};

/* Header and data credits, for each &enum tlp_class in turn */
#define NR_CREDIT_TYPES	(2 * TLP_NR_CLASSES)

/**
 * struct trace_record - a TLP, or a note between TLPs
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
struct trace_record {
	enum record_type type;
	enum record_origin origin;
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
bool tc_capture_recognise(FILE *stream);
struct capture *tc_capture_open(const char *path, struct tlpcraft_error *error);
struct capture *tc_capture_open_stream(FILE *stream, const char *name,
				       struct tlpcraft_error *error);
int tc_capture_read(struct capture *capture, struct trace_record *record,
		    struct tlpcraft_error *error);
u64 tc_capture_skipped(const struct capture *capture);
void tc_capture_close(struct capture *capture);

/* capture/lines.c */
const char *tc_origin_name(enum record_origin origin);
const char *tc_credit_type_name(unsigned int pool);

struct capture_writer;
struct outfile;

/* capture/writer.c */
struct capture_writer *tc_capture_create(struct outfile *file, struct tlpcraft_error *error);
void tc_capture_write(struct capture_writer *writer, const struct trace_record *record);
void tc_capture_flush(struct capture_writer *writer);
int tc_capture_finish(struct capture_writer *writer, struct tlpcraft_error *error);

struct trace_filter;

/* capture/filter.c */
struct trace_filter *tc_filter_create(void);
int tc_filter_add(struct trace_filter *filter, const char *key, const char *list,
		  struct tlpcraft_error *error);
bool tc_filter_match(struct trace_filter *filter, const struct tlp *tlp);
void tc_filter_destroy(struct trace_filter *filter);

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

static inline bool tc_transaction_set_has(const struct transaction_set *set, u32 transaction)
{
	return set->bits[transaction / 8] & BIT(transaction % 8);
}

static inline void tc_transaction_set_assign(struct transaction_set *set, u32 transaction,
					     bool value)
{
	set->bits[transaction / 8] &= ~BIT(transaction % 8);
	set->bits[transaction / 8] |= value << transaction % 8;
}

static inline u32 tc_transaction_of(const struct tlp *tlp)
{
	return capture_transaction(tlp_requester(tlp), tlp_tag(tlp));
}

#endif /* LIB_CAPTURE_H */
