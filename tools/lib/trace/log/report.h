/* SPDX-License-Identifier: GPL-2.0-only */
/* A report is the lines of a log that describe one error or TLP. It becomes one record. */
#ifndef LIB_TRACE_LOG_REPORT_H
#define LIB_TRACE_LOG_REPORT_H

#include "lib/trace/log/log.h"

#define HEADER_LOG_SIZE	16

/* The registers that a report may quote. For EITHER, the severity selects the AER register. */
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
	LOG_POSSIBLE,	/* dropped unless an error or bytes follow */
	LOG_ANNOUNCED,	/* certainly an error, whose details may follow */
	LOG_DETAILED,
	LOG_DELIVERED,	/* already output while input was idle; its header may follow */
};

/**
 * struct log_report - a record that is being built
 * @record: what is known so far
 * @stage: how far it has come
 * @last_line: where it was last added to
 * @end_line: the line that closes it unless it is added to before
 * @value: the registers that it quotes
 * @has_fatal_bits: %LOG_FATAL_BITS is among them
 * @first_error: the status bit that the First Error Pointer names, or 0 if it is not given
 * @firmware: it is firmware's record, which the AER driver prints once more
 * @flit: the log says that the header is in flit mode
 * @prefix_size: how many of its bytes are prefixes, logged after the header
 * @whole_size: the size of the whole TLP, where the log gives it
 * @braced: the DWs are in a list in braces, which drops their leading zeros
 * @dumped: they come from a hex dump with offsets
 * @among_text: they are bare hex among other text, and count only if they look like a TLP
 */
struct log_report {
	struct trace_record record;
	enum log_stage stage;
	u64 last_line;
	u64 end_line;
	u32 value[LOG_NR_VALUES];
	bool has_fatal_bits;
	u32 first_error;
	bool firmware;
	bool flit;
	size_t prefix_size;
	size_t whole_size;
	bool braced;
	bool dumped;
	bool among_text;
};

/* For the first line of a report. Details replace their announcement, so that it counts once. */
void tc_report_open(struct log_reader *reader, enum log_stage stage,
		    const struct log_device *device);
/* For a later line: continues the report of @device, or begins one if the log lacks its start. */
void tc_report_join(struct log_reader *reader, const struct log_device *device);
/* Keeps the open report open for a few more lines. */
void tc_report_extend(struct log_reader *reader);
void tc_report_set_severity(struct log_reader *reader, enum log_severity severity);
void tc_report_add_dw(struct log_reader *reader, u32 dw);
/* Passes the open report to the callback. A parser need not: reports also expire. */
void tc_report_close(struct log_reader *reader);
void tc_report_expire(struct log_reader *reader, u64 line);

#endif /* LIB_TRACE_LOG_REPORT_H */
