/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Finding TLPs and PCIe errors in text as people paste it: kernel logs, lspci
 * listings, traces and plain hex. The reader is fed bytes in pieces of any size,
 * calls back for each find, and uses the same memory whatever it is fed.
 */
#ifndef LIB_LOG_H
#define LIB_LOG_H

#include "tlp/flit.h"

#define LOG_TIME_SIZE	40

/**
 * struct log_device - a function as a log names it
 * @domain: 0 where the log gives none
 * @id: bus, device and function
 * @known: the other members mean something
 */
struct log_device {
	u32 domain;
	u16 id;
	bool known;
};

enum log_severity {
	LOG_UNRATED,
	LOG_CORRECTABLE,
	LOG_UNCORRECTABLE,	/* and the log does not say whether fatal */
	LOG_NON_FATAL,
	LOG_FATAL,
};

/* The status registers that errors come from */
enum log_register {
	LOG_AER_UNCORRECTABLE,
	LOG_AER_CORRECTABLE,
	LOG_RP_PIO,
	LOG_NR_REGISTERS,
	LOG_NO_REGISTER = LOG_NR_REGISTERS,
};

/**
 * struct log_error - one row of the table of errors
 * @name: its mnemonic, as lspci prints it
 * @title: as the specification names it
 * @alias: another spelling that logs use, or NULL
 * @status: the register that holds it
 * @bit: its bit there
 * @logs_header: a function that detects it records the TLP's header
 *
 * A set of errors is a u64 with a bit for each row.
 */
struct log_error {
	const char *name;
	const char *title;
	const char *alias;
	enum log_register status;
	u8 bit;
	bool logs_header;
};

/* errors.c */
extern const struct log_error tc_errors[];
const char *tc_severity_name(enum log_severity severity);

static inline u64 tc_error_bit(const struct log_error *error)
{
	return BIT_ULL(error - tc_errors);
}

/* What an entry's bytes are known to be */
enum log_form {
	LOG_NO_BYTES,
	LOG_HEADER_LOG,		/* a Header Log register, after any prefixes: never payload */
	LOG_TYPED,		/* bare hex: a header, a header log or a whole TLP */
	LOG_WHOLE,		/* a whole TLP */
	LOG_CUT,		/* a TLP whose end was not kept */
};

/**
 * struct log_entry - an error, a TLP, or both
 * @line: where it begins, from 1
 * @time: as the log writes it; may be empty
 * @reporter: who logged it
 * @severity: how bad the error is
 * @errors: the errors reported
 * @error: the one of them that the header belongs to, else the first; or NULL
 * @count: how many errors it stands for; 0 if an earlier entry has counted this one
 * @stale: the header is left over from an error that has been cleared
 * @flit: the log says that the header is in flit mode
 * @label: the tracepoint or direction that a traced TLP came with, or NULL
 * @problem: why hex could not be read, or NULL
 * @form: what @bytes are
 * @bytes: as the log gives them
 * @size: how many
 */
struct log_entry {
	u64 line;
	char time[LOG_TIME_SIZE];
	struct log_device reporter;
	enum log_severity severity;
	u64 errors;
	const struct log_error *error;
	u32 count;
	bool stale;
	bool flit;
	const char *label;
	const char *problem;
	enum log_form form;
	const u8 *bytes;
	size_t size;
};

static inline bool log_entry_is_error(const struct log_entry *entry)
{
	return entry->errors || entry->severity != LOG_UNRATED;
}

struct log_reader;
struct log_regions;

/* @entry is valid only during the call. */
typedef void (*log_entry_fn)(void *context, const struct log_entry *entry);

/* reader.c */
struct log_reader *tc_log_create(struct log_regions *regions, log_entry_fn found,
				 void *context);
void log_reader_set_dw0_last(struct log_reader *reader, bool dw0_last);
void tc_log_feed(struct log_reader *reader, const char *text, size_t size);
void tc_log_pause(struct log_reader *reader);
u64 tc_log_finish(struct log_reader *reader);
bool log_reader_met_dump(const struct log_reader *reader);
void tc_log_destroy(struct log_reader *reader);

/* hex.c */
int log_parse_hex(const char *text, u8 *bytes, size_t size);
void tc_reverse_dws(u8 *bytes, size_t size);
const char *tc_hex_strerror(int err);

enum log_content {
	LOG_ABSENT,		/* the entry has no bytes */
	LOG_EMPTY,		/* all zero: nothing was logged */
	LOG_UNREADABLE,		/* all ones: the function did not answer */
	LOG_BROKEN,		/* no whole header */
	LOG_TLP,
	LOG_FLIT,
};

/**
 * struct log_packet - what an entry's bytes turn out to hold
 * @content: which of the members below mean something
 * @why: what is wrong with a %LOG_BROKEN one
 * @try_swap: implausible as it is, and legal with the bytes of each DW reversed
 * @try_reverse: likewise, and legal with its DWs in reverse order; with @try_swap, both are needed
 * @spare: words were dropped from the end, since they belong to no header
 * @tlp: for %LOG_TLP
 * @flit: for %LOG_FLIT
 * @size: bytes of @wire that belong to the packet
 * @wire: the bytes in wire order
 */
struct log_packet {
	enum log_content content;
	const char *why;
	bool try_swap;
	bool try_reverse;
	bool spare;
	struct tlp tlp;
	struct tlp_flit flit;
	size_t size;
	u8 wire[TLP_MAX_SIZE];
};

/* packet.c */
void log_packet_read(struct log_packet *packet, const struct log_entry *entry, bool swap,
		     bool flit);

/* Beside BARs 0 to 5 */
#define LOG_REGION_ROM	6
#define LOG_REGION_MSI	7
#define LOG_REGION_CONFIG	8

/**
 * struct log_region - addresses that belong to a function
 * @device: the function
 * @start: the first address
 * @size: how many
 * @block: for %LOG_REGION_CONFIG, a capability's ID or %BLOCK_HEADER
 * @traits: and the &enum trait bits that decide which registers that has
 * @index: the BAR's number, %LOG_REGION_ROM, %LOG_REGION_MSI for where it signals, or
 *	%LOG_REGION_CONFIG for registers from config offset @start on, with no @size
 * @io: in I/O space
 * @on_bus: @start is a bus address, not the CPU's
 */
struct log_region {
	struct log_device device;
	u64 start;
	u64 size;
	u32 block;
	u32 traits;
	u8 index;
	bool io;
	bool on_bus;
};

/* regions.c */
struct log_regions *tc_regions_create(void);
void tc_regions_add(struct log_regions *regions, const struct log_region *region);
void tc_regions_add_window(struct log_regions *regions, const struct log_region *window, u64 bus);
const struct log_region *tc_regions_find(const struct log_regions *regions,
					 const struct log_device *near, u64 address, bool io,
					 u64 *offset);
const struct log_region *tc_regions_find_config(const struct log_regions *regions,
						const struct log_device *device, u32 offset);
void tc_regions_destroy(struct log_regions *regions);

#define LOG_TALLY_ROWS	4096

/**
 * struct log_count - how often one function reported one error
 * @reporter: the function
 * @severity: how bad it was
 * @error: the error, or NULL where the log did not name it
 * @count: how often
 * @headers: how many of those came with a TLP's header
 */
struct log_count {
	struct log_device reporter;
	enum log_severity severity;
	const struct log_error *error;
	u64 count;
	u64 headers;
};

/**
 * struct log_tally - errors counted by function and error; starts zeroed
 * @nr_rows: entries in @rows
 * @others: errors for which no row was left
 * @rows: the counts
 */
struct log_tally {
	size_t nr_rows;
	u64 others;
	struct log_count rows[LOG_TALLY_ROWS];
};

/* tally.c */
void log_tally_add(struct log_tally *tally, const struct log_entry *entry, bool has_header);
void log_tally_sort(struct log_tally *tally);

static inline bool tc_same_device(const struct log_device *a, const struct log_device *b)
{
	return a->known == b->known && a->domain == b->domain && a->id == b->id;
}

#endif /* LIB_LOG_H */
