// SPDX-License-Identifier: GPL-2.0-only
/* Every call to libpcap. */
#include <pcap/pcap.h>

#include "lib/trace/capture/format.h"

static int damaged(struct tlpcraft_error *error, const char *why)
{
	error_input(error, "capture-cut", "the file is cut short or damaged (%s)", why);
	return error_fix(error, -EINVAL, "copy or record it again");
}

struct pcap *tc_libpcap_open(FILE *stream, struct tlpcraft_error *error)
{
	char why[PCAP_ERRBUF_SIZE];
	pcap_t *pcap;

	pcap = pcap_fopen_offline_with_tstamp_precision(stream, PCAP_TSTAMP_PRECISION_NANO, why);
	if (!pcap)
		damaged(error, why);
	return pcap;
}

/* Returns 1 for a frame and 0 at the end. */
int tc_libpcap_next(struct pcap *pcap, struct frame *frame, struct tlpcraft_error *error)
{
	struct pcap_pkthdr *header;
	int ret = pcap_next_ex(pcap, &header, &frame->bytes);

	if (ret == PCAP_ERROR_BREAK)
		return 0;
	if (ret != 1)
		return damaged(error, pcap_geterr(pcap));
	frame->size = header->caplen;
	frame->link_type = pcap_datalink(pcap);
	/* At this precision, tv_usec counts nanoseconds. */
	frame->time_ns = header->ts.tv_sec * NSEC_PER_SEC + header->ts.tv_usec;
	return 1;
}

void tc_libpcap_close(struct pcap *pcap)
{
	pcap_close(pcap);
}

struct pcap_dumper *tc_libpcap_create(FILE *stream, struct tlpcraft_error *error)
{
	pcap_dumper_t *dumper;
	pcap_t *pcap;

	pcap = pcap_open_dead_with_tstamp_precision(DLT_EN10MB, U16_MAX,
						    PCAP_TSTAMP_PRECISION_NANO);
	if (!pcap) {
		error_system(error, -ENOMEM, "libpcap");
		return NULL;
	}
	dumper = pcap_dump_fopen(pcap, stream);
	if (!dumper)
		error_set(error, -EIO, TLPCRAFT_DENIED, "system", "%s", pcap_geterr(pcap));
	pcap_close(pcap);
	return dumper;
}

void tc_libpcap_dump(struct pcap_dumper *dumper, const struct frame *frame)
{
	struct pcap_pkthdr header = {
		.ts.tv_sec = (time_t)(frame->time_ns / NSEC_PER_SEC),
		.ts.tv_usec = (suseconds_t)(frame->time_ns % NSEC_PER_SEC),
		.caplen = frame->size,
		.len = frame->size,
	};

	pcap_dump((u_char *)dumper, &header, frame->bytes);
}

void tc_libpcap_finish(struct pcap_dumper *dumper)
{
	pcap_dump_close(dumper);
}
