/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Captures: files of TLPs, as pcap in NetTLP framing or as text. Both formats
 * are described in Documentation/traces.rst. No network is ever touched.
 */
#ifndef LIB_TRACE_CAPTURE_CAPTURE_H
#define LIB_TRACE_CAPTURE_CAPTURE_H

#include "lib/base/error.h"
#include "lib/trace/record.h"

#define CAPTURE_REMARK_SIZE	256

struct capture;

/* Sees an activity of a driver's log first. If it returns true, no records are made of that. */
typedef bool (*capture_absorb_fn)(void *context, const struct activity *activity);

/* driver_log.c */
void tc_capture_set_absorber(struct capture *capture, capture_absorb_fn absorb, void *context);

/* reader.c */
bool tc_capture_recognise(const char *start, size_t size);
struct capture *tc_capture_open(const char *path, struct tlpcraft_error *error);
struct capture *tc_capture_open_stream(FILE *stream, const char *name,
				       struct tlpcraft_error *error);
int tc_capture_read(struct capture *capture, struct trace_record *record,
		    struct tlpcraft_error *error);
const char *tc_capture_remark(const struct capture *capture, char text[CAPTURE_REMARK_SIZE]);
void tc_capture_close(struct capture *capture);

/* remark.c */
extern const char *const tc_origin_names[NR_ORIGINS];
extern const char *const tc_credit_names[NR_CREDIT_TYPES];

struct capture_writer;
struct outfile;

/* writer.c */
struct capture_writer *tc_capture_create(struct outfile *file, struct tlpcraft_error *error);
void tc_capture_write(struct capture_writer *writer, const struct trace_record *record);
void tc_capture_flush(struct capture_writer *writer);
int tc_capture_finish(struct capture_writer *writer, struct tlpcraft_error *error);

#endif /* LIB_TRACE_CAPTURE_CAPTURE_H */
