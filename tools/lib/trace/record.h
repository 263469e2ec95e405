/* SPDX-License-Identifier: GPL-2.0-only */
/* The record: what every reader of logs and captures produces, and every printer takes. */
#ifndef LIB_TRACE_RECORD_H
#define LIB_TRACE_RECORD_H

#include <linux/tlpcraft_claim.h>

#include "lib/base/flit.h"
#include "lib/trace/activity.h"
#include "lib/trace/delivery.h"
#include "lib/trace/errors.h"

#define NSEC_PER_USEC	1000ULL
#define NSEC_PER_MSEC	1000000ULL
#define NSEC_PER_SEC	1000000000ULL

#define LOG_TIME_SIZE	40
#define MIN_HEADER_SIZE	12

/* Header and data credits, for each &enum tlp_class in turn */
#define NR_CREDIT_TYPES	(2 * TLP_NR_CLASSES)

enum record_type {
	RECORD_TLP,
	RECORD_STALL,		/* a TLP at @from has waited @duration_ns for @credit_type */
	RECORD_TIMEOUT,		/* the request of @from with @tag has timed out */
	RECORD_GAP,		/* records were lost here */
	RECORD_INTERRUPT,	/* the claimed function @from raised interrupts, @duration_ns ago */
	RECORD_DMA_FAULT,	/* DMA under its claim was blocked, likewise */
	RECORD_ACTIVITY,	/* something that a driver did, and that is no TLP */
	RECORD_FLIT,		/* a TLP in flit mode */
	RECORD_ERROR,		/* an error that was logged without a header */
	RECORD_EMPTY_LOG,	/* a header log of all zeros: nothing was logged */
	RECORD_UNREADABLE_LOG,	/* one of all ones: the function did not answer */
	RECORD_BAD_HEADER,	/* bytes that hold no whole header; see @problem */
	RECORD_UNREAD,		/* a line about an error that no parser knows; @wire is its text */
	RECORD_DAMAGED,		/* a frame that the recorder has damaged; see @damage */
	NR_RECORD_TYPES
};

/* The numbers are stored in pcap files. */
enum record_origin {
	ORIGIN_OBSERVED,	/* not recorded by us, so presumably seen on a link */
	ORIGIN_MODEL,		/* sent in a fabric; the time is virtual */
	ORIGIN_SYNTHESISED,	/* stands for accesses that we made */
	ORIGIN_RECONSTRUCTED,	/* stands for what a driver was seen to do */
	NR_ORIGINS
};

/* The faults of a recorder, as against those of the devices that it records */
enum record_damage {
	DAMAGE_NONE,
	DAMAGE_ZERO,		/* a frame of zeros */
	DAMAGE_BESIDE_ZERO,	/* a piece of a TLP among such frames */
	DAMAGE_SHORT,		/* a frame that is shorter than its own length */
	DAMAGE_DUPLICATE,	/* a TLP that was seen twice */
	DAMAGE_ORDER,		/* the two directions are out of step */
	DAMAGE_JOINED,		/* time starts again */
	NR_DAMAGES
};

/* What a log says about its bytes */
enum log_form {
	LOG_NO_BYTES,
	LOG_HEADER_LOG,		/* a Header Log register, after any prefixes: never payload */
	LOG_BARE_HEX,		/* nothing: a header, a header log or a whole TLP */
	LOG_WHOLE,		/* a whole TLP */
	LOG_CUT,		/* a TLP whose end was not kept */
};

/* How to read the bytes of a log */
enum log_flag {
	LOG_SWAP = BIT(0),	/* reverse the bytes of each DW */
	LOG_DW0_LAST = BIT(1),	/* reverse the DWs of each line of bare hex */
	LOG_FLIT = BIT(2),	/* every header is in flit mode */
};

enum order_hint {
	HINT_NONE,
	HINT_SWAP,
	HINT_NO_SWAP,
	HINT_DW0_LAST,
	HINT_DW0_LAST_AND_SWAP,
	HINT_DW0_FIRST,
};

/**
 * struct log_device - a function as a log names it
 * @domain: 0 where the log gives none
 * @id: bus, device and function
 * @known: the other members are valid
 */
struct log_device {
	u32 domain;
	u16 id;
	bool known;
};

/**
 * struct upstream_note - what a claim has reported
 * @count: how many times
 * @address: of an MSI, or of the page
 * @domain: of the claimed function
 * @data: of an MSI; for INTx, the pin
 * @number: the vector, or the requester's ID
 * @kind: &enum tlpcraft_irq_mode, or &enum tlpcraft_dma_kind
 */
struct upstream_note {
	u64 count;
	u64 address;
	u32 domain;
	u32 data;
	u16 number;
	u8 kind;
};

/**
 * struct trace_record - a TLP, an error, both, or a note between TLPs
 * @type: which
 * @tlp: for %RECORD_TLP; its payload is valid until the next record is read
 * @flit: for %RECORD_FLIT
 * @upstream: for %RECORD_INTERRUPT and %RECORD_DMA_FAULT
 * @activity: in a driver trace, what the record stands for, else NULL; valid as the payload is
 * @delivery: in a capture of a fabric, more about the TLP, else NULL; likewise valid
 * @index: in a capture, the TLP's number from 1; for a note, that of the TLP before it
 * @origin: how the TLP came to be known
 * @time_ns: when, if @has_time
 * @duration_ns: as @type says
 * @from: ID of the function that sent the TLP; for a note, as @type says
 * @to: ID of the function that received it, if @has_to
 * @tag: as @type says
 * @credit_type: as @type says
 * @has_time: the capture gives the time
 * @has_to: the capture gives the receiver
 * @first: recording began with this TLP, while no request was in flight
 * @simulated: it is from a simulator's log, which has no recorder that could fail
 * @damage: what is wrong with its frame
 * @adapter: a digest of the addresses that its frame came with, or 0
 * @partner: index of the TLP that it repeats, or that it was recorded on the wrong side of
 * @line: in a log, the line where the report begins, from 1. Only logs fill the rest.
 * @time: as the log writes it; may be empty
 * @time_size: how much of an unread line goes up to the end of its time
 * @label: the tracepoint or direction that the TLP was logged with, or NULL
 * @reporter: the function that logged the error
 * @sender: the function that raised it, if that is another
 * @severity: of the error
 * @errors: the set of errors reported
 * @error: the one that the header belongs to, else the first; or NULL
 * @count: how many errors it stands for; 0 if an earlier record has counted this one
 * @stale: the header is left over from an error that has been cleared
 * @form: what @wire is
 * @wire: the bytes; valid as long as the payload
 * @size: how many
 * @problem: why they are no header, or NULL
 * @hint: another byte order, if the header is implausible in this one and legal in that
 * @dropped_dw: a DW other than 0 followed the header, and was not taken as payload
 */
struct trace_record {
	enum record_type type;
	union {
		struct tlp tlp;
		struct tlp_flit flit;
	};
	struct upstream_note upstream;
	const struct activity *activity;
	const struct delivery *delivery;

	u64 index;
	enum record_origin origin;
	u64 time_ns;
	u64 duration_ns;
	u16 from;
	u16 to;
	u16 tag;
	u8 credit_type;
	bool has_time;
	bool has_to;
	bool first;
	bool simulated;
	enum record_damage damage;
	u32 adapter;
	u64 partner;

	u64 line;
	char time[LOG_TIME_SIZE];
	size_t time_size;
	const char *label;
	struct log_device reporter;
	struct log_device sender;
	enum log_severity severity;
	u64 errors;
	const struct log_error *error;
	u32 count;
	bool stale;
	enum log_form form;
	const u8 *wire;
	size_t size;
	const char *problem;
	enum order_hint hint;
	bool dropped_dw;
};

void tc_record_decode(struct trace_record *record, unsigned int flags);
const struct tlp *tc_record_tlp(const struct trace_record *record, struct tlp *scratch);
void tc_record_copy(struct trace_record *to, u8 *wire, const struct trace_record *from);

/* upstream.c: between a claim's report and notes. Of a claim, a note keeps little. */
struct trace_record tc_interrupt_note(const struct tlpcraft_claim *claim,
				      const struct tlpcraft_interrupt *interrupt);
struct trace_record tc_dma_fault_note(const struct tlpcraft_claim *claim,
				      const struct tlpcraft_dma_fault *fault);
struct tlpcraft_claim tc_note_claim(const struct trace_record *note);
struct tlpcraft_interrupt tc_note_interrupt(const struct trace_record *note);
struct tlpcraft_dma_fault tc_note_dma_fault(const struct trace_record *note);

static inline bool tc_record_is_note(const struct trace_record *record)
{
	return record->type >= RECORD_STALL && record->type <= RECORD_ACTIVITY;
}

static inline bool tc_record_is_completion(const struct trace_record *record)
{
	return record->type == RECORD_TLP && tlp_is_completion(&record->tlp);
}

/* Its frame stands for no TLP of its own, or for one that is not known in full. */
static inline bool tc_record_is_damaged(const struct trace_record *record)
{
	return record->type == RECORD_DAMAGED || record->damage == DAMAGE_SHORT;
}

/* For a copy that outlasts its reader's buffer */
static inline void tc_record_drop_payload(struct trace_record *record)
{
	record->tlp.cut |= record->tlp.data_size;
	record->tlp.has_ecrc &= !record->tlp.data_size;
	record->tlp.data_size = 0;
	record->tlp.data = NULL;
}

static inline bool tc_record_has_header(const struct trace_record *record)
{
	return record->type == RECORD_TLP || record->type == RECORD_FLIT;
}

static inline bool tc_record_is_error(const struct trace_record *record)
{
	return record->errors || record->severity != LOG_UNRATED;
}

static inline bool tc_same_device(const struct log_device *a, const struct log_device *b)
{
	return a->known == b->known && a->domain == b->domain && a->id == b->id;
}

#endif /* LIB_TRACE_RECORD_H */
