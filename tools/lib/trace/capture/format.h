/* SPDX-License-Identifier: GPL-2.0-only */
/* What the reader and the writer of captures ask of the two formats. */
#ifndef LIB_CAPTURE_FORMAT_H
#define LIB_CAPTURE_FORMAT_H

#include "lib/trace/capture/capture.h"

#define LINES_SIGNATURE	"# tlpcraft capture "
#define LINES_VERSION	1
/* The longest TLP, written as "0x00, " for each byte, and a comment */
#define LINES_MAX	(8 * TLP_MAX_SIZE)
#define REMARK_SIZE	128

/* Ethernet, IPv4, UDP and NetTLP headers, and the longest TLP */
#define FRAME_MAX	(14 + 20 + 8 + 6 + TLP_MAX_SIZE)

/**
 * struct capture - a capture being read
 * @stream: the file
 * @name: for messages
 * @pcap: its reader, unless it is text
 * @position: number of the line or frame last read
 * @index: number of the TLP last read
 * @skipped: frames that belong to other protocols
 * @versioned: the text has a version line
 * @line: the line last read
 * @wire: its bytes
 */
struct capture {
	FILE *stream;
	const char *name;
	struct pcap *pcap;
	u64 position;
	u64 index;
	u64 skipped;
	bool versioned;
	char line[LINES_MAX];
	u8 wire[TLP_MAX_SIZE];
};

/**
 * struct frame - a packet of a pcap file
 * @bytes: as much of it as was kept
 * @size: how much that is
 * @link_type: what its first header is, as a DLT_ number
 * @time_ns: when it was seen
 */
struct frame {
	const u8 *bytes;
	size_t size;
	int link_type;
	u64 time_ns;
};

struct pcap_dumper;

/* lines.c */
int tc_lines_read(struct capture *capture, struct trace_record *record,
		  struct tlpcraft_error *error);
void tc_lines_write(FILE *stream, const struct trace_record *record);
int tc_remark_parse(char *text, struct trace_record *record, struct tlpcraft_error *error);
int tc_remark_format(const struct trace_record *record, char text[REMARK_SIZE]);

/* frames.c */
int tc_frames_read(struct capture *capture, struct trace_record *record,
		   struct tlpcraft_error *error);
size_t tc_frame_build(const struct trace_record *record, u16 sequence, u8 frame[FRAME_MAX]);

/* libpcap.c: on success, the two that open take the stream over */
struct pcap *tc_libpcap_open(FILE *stream, struct tlpcraft_error *error);
int tc_libpcap_next(struct pcap *pcap, struct frame *frame, struct tlpcraft_error *error);
void tc_libpcap_close(struct pcap *pcap);
struct pcap_dumper *tc_libpcap_create(FILE *stream, struct tlpcraft_error *error);
void tc_libpcap_dump(struct pcap_dumper *dumper, const struct frame *frame);
void tc_libpcap_finish(struct pcap_dumper *dumper);

#endif /* LIB_CAPTURE_FORMAT_H */
