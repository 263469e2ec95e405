/* SPDX-License-Identifier: GPL-2.0-only */
/* The part of libpcap that lib/trace/capture uses. Times are always in nanoseconds. */
#ifndef WEB_PCAP_PCAP_H
#define WEB_PCAP_PCAP_H

#include <stdio.h>
#include <sys/time.h>
#include <sys/types.h>

#define DLT_EN10MB			1
#define DLT_LINUX_SLL			113
#define DLT_LINUX_SLL2			276
#define PCAP_ERRBUF_SIZE		256
#define PCAP_ERROR			(-1)
#define PCAP_ERROR_BREAK		(-2)
#define PCAP_TSTAMP_PRECISION_NANO	1

#define pcap_t		struct pcap
#define pcap_dumper_t	struct pcap_dumper

struct pcap;
struct pcap_dumper;

struct pcap_pkthdr {
	struct timeval ts;
	unsigned int caplen;
	unsigned int len;
};

struct pcap *pcap_fopen_offline_with_tstamp_precision(FILE *stream, int precision, char *why);
int pcap_next_ex(struct pcap *pcap, struct pcap_pkthdr **header, const unsigned char **frame);
int pcap_datalink(struct pcap *pcap);
char *pcap_geterr(struct pcap *pcap);
void pcap_close(struct pcap *pcap);

struct pcap *pcap_open_dead_with_tstamp_precision(int link_type, int snap_length, int precision);
struct pcap_dumper *pcap_dump_fopen(struct pcap *pcap, FILE *stream);
void pcap_dump(unsigned char *dumper, const struct pcap_pkthdr *header, const unsigned char *frame);
void pcap_dump_close(struct pcap_dumper *dumper);

#endif /* WEB_PCAP_PCAP_H */
