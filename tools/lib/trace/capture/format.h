/* SPDX-License-Identifier: GPL-2.0-only */
/* What the reader and the writer of captures ask of the two formats. */
#ifndef LIB_TRACE_CAPTURE_FORMAT_H
#define LIB_TRACE_CAPTURE_FORMAT_H

#include <pcap/pcap.h>

#include "lib/trace/capture/capture.h"
#include "lib/trace/driver/import.h"
#include "lib/trace/hex.h"

#define LINES_SIGNATURE	"# tlpcraft capture "
#define LINES_VERSION	1
/* The longest TLP, written as "0x00, " for each byte, and a comment */
#define LINES_MAX	(8 * TLP_MAX_SIZE)
#define REMARK_SIZE	640

/**
 * struct capture - a capture being read
 * @stream: the file
 * @name: for messages
 * @pcap: its reader, unless it is text
 * @simulation: its reader, if it is a simulator's log
 * @import: its reader, if it is a driver's log
 * @absorb: may take that reader's activities away; or NULL
 * @absorb_context: for @absorb
 * @activity: the last that was read
 * @delivery: likewise
 * @tlps: from a driver's log, the TLPs of @activity
 * @nth: the next of those
 * @position: number of the line or frame last read
 * @index: number of the TLP last read
 * @skipped: frames that belong to other protocols
 * @longest: the most that was kept of any frame
 * @versioned: the text has a version line
 * @line: the line last read
 * @hex: its bytes
 */
struct capture {
	FILE *stream;
	const char *name;
	pcap_t *pcap;
	struct simulation *simulation;
	struct import *import;
	capture_absorb_fn absorb;
	void *absorb_context;
	struct activity activity;
	struct delivery delivery;
	struct activity_tlps tlps;
	unsigned int nth;
	u64 position;
	u64 index;
	u64 skipped;
	u32 longest;
	bool versioned;
	char line[LINES_MAX];
	struct hex hex;
};

/* simulation.c */
struct simulation *tc_simulation_open(const char *line, FILE *stream);
int tc_simulation_read(struct capture *capture, struct trace_record *record,
		       struct tlpcraft_error *error);
void tc_simulation_close(struct simulation *simulation);

/* driver_log.c */
enum import_format tc_driver_log_peek(FILE *stream);
int tc_driver_log_read(struct capture *capture, struct trace_record *record,
		       struct tlpcraft_error *error);

/* text.c */
int tc_text_read(struct capture *capture, struct trace_record *record,
		 struct tlpcraft_error *error);
void tc_text_write(FILE *stream, const struct trace_record *record);

/* remark.c */
int tc_remark_find(const char *const *names, int count, const char *name);
int tc_remark_parse(struct capture *capture, char *text, struct trace_record *record,
		    struct tlpcraft_error *error);
int tc_remark_format(const struct trace_record *record, char text[REMARK_SIZE]);

/**
 * struct member - a number or a flag of a structure, as a word of a remark
 * @key: the word; it is stored in captures
 * @offset: in the structure
 * @size: in bytes
 */
struct member {
	const char *key;
	size_t offset;
	size_t size;
};

#define MEMBER_OF(type, key, member) { key, offsetof(type, member), sizeof(((type *)0)->member) }

/* member.c */
u64 tc_member_get(const void *object, const struct member *member);
int tc_member_set(void *object, const struct member *member, u64 value);

/* delivery.c */
int tc_delivery_parse(const char *key, const char *value, struct delivery *delivery);
int tc_delivery_format(const struct delivery *delivery, char *text, size_t size);

/* activity.c */
int tc_activity_parse(const char *kind, char *rest, struct activity *activity,
		      struct tlpcraft_error *error);
int tc_activity_format(const struct activity *activity, char *text, size_t size);

/* frames.c: on success, the two that open take the stream over */
pcap_t *tc_frames_open(FILE *stream, struct tlpcraft_error *error);
int tc_frames_read(struct capture *capture, struct trace_record *record,
		   struct tlpcraft_error *error);
pcap_dumper_t *tc_frames_create(FILE *stream, struct tlpcraft_error *error);
void tc_frames_write(pcap_dumper_t *dumper, const struct trace_record *record, u16 sequence);

#endif /* LIB_TRACE_CAPTURE_FORMAT_H */
