// SPDX-License-Identifier: GPL-2.0-only
/* In place of libpcap: reads pcap and pcapng of either byte order, and writes pcap. */
#include <pcap/pcap.h>

#include "tlp/platform.h"

#define MAGIC_MICRO		0xa1b2c3d4
#define MAGIC_NANO		0xa1b23c4d
#define MAGIC_BYTE_ORDER	0x1a2b3c4d
#define BLOCK_SECTION		0x0a0d0d0a
#define BLOCK_INTERFACE		1
#define BLOCK_SIMPLE_PACKET	3
#define BLOCK_PACKET		6
#define OPTION_RESOLUTION	9
#define MAX_INTERFACES		16
#define MICRO			1000000ULL
#define NANO			1000000000ULL

/**
 * struct pcap - a file being read
 * @stream: the file
 * @error: why the last call failed
 * @blocks: it is pcapng
 * @big_endian: its byte order
 * @link_type: of all its frames
 * @nr_interfaces: entries in @ticks
 * @ticks: in a second of each interface's times
 * @header: of the last frame
 * @buffer: the last frame or block
 */
struct pcap {
	FILE *stream;
	const char *error;
	bool blocks;
	bool big_endian;
	int link_type;
	u32 nr_interfaces;
	u64 ticks[MAX_INTERFACES];
	struct pcap_pkthdr header;
	u8 buffer[SZ_1M];
};

static int fail(struct pcap *pcap, const char *why)
{
	pcap->error = why;
	return PCAP_ERROR;
}

static u32 get32(const struct pcap *pcap, size_t at)
{
	return (pcap->big_endian ? get_unaligned_be32 : get_unaligned_le32)(pcap->buffer + at);
}

static u16 get16(const struct pcap *pcap, size_t at)
{
	return (pcap->big_endian ? get_unaligned_be16 : get_unaligned_le16)(pcap->buffer + at);
}

/* Reads up to offset @end of the buffer. The file may end only before offset 0. */
static int fill(struct pcap *pcap, size_t at, u64 end)
{
	size_t got;

	if (end < at || end > sizeof(pcap->buffer))
		return fail(pcap, "a length in it is impossible");
	got = fread(pcap->buffer + at, 1, end - at, pcap->stream);
	if (got == end - at)
		return 0;
	return at || got ? fail(pcap, "it ends too early") : PCAP_ERROR_BREAK;
}

static void set_time(struct pcap *pcap, u64 time, u64 ticks)
{
	u64 rest = time % ticks;

	pcap->header.ts.tv_sec = (time_t)(time / ticks);
	pcap->header.ts.tv_usec = (suseconds_t)(ticks > NANO ? rest / (ticks / NANO) :
							       rest * NANO / ticks);
}

static int read_record(struct pcap *pcap, const u8 **frame)
{
	int err = fill(pcap, 0, 16) ?: fill(pcap, 16, 16ULL + get32(pcap, 8));

	set_time(pcap, get32(pcap, 0) * pcap->ticks[0] + get32(pcap, 4), pcap->ticks[0]);
	pcap->header.caplen = get32(pcap, 8);
	pcap->header.len = get32(pcap, 12);
	*frame = pcap->buffer + 16;
	return err ?: 1;
}

static int add_interface(struct pcap *pcap, u32 size)
{
	u64 ticks = MICRO;

	if (pcap->nr_interfaces == MAX_INTERFACES)
		return fail(pcap, "it has more interfaces than the page reads");
	if (pcap->link_type && pcap->link_type != get16(pcap, 8))
		return fail(pcap, "its interfaces differ in type");
	pcap->link_type = get16(pcap, 8);
	for (u32 at = 16; at + 8 <= size; at += 4 + ALIGN(get16(pcap, at + 2), 4)) {
		u8 power = pcap->buffer[at + 4];

		if (get16(pcap, at) != OPTION_RESOLUTION)
			continue;
		ticks = 1;
		for (int i = power & 0x7f; i; i--)
			if (__builtin_mul_overflow(ticks, power & 0x80 ? 2 : 10, &ticks))
				return fail(pcap, "its unit of time is impossible");
	}
	pcap->ticks[pcap->nr_interfaces++] = ticks;
	return 0;
}

static int take_packet(struct pcap *pcap, u32 size, const u8 **frame)
{
	if (size < 32 || get32(pcap, 20) > size - 32 || get32(pcap, 8) >= pcap->nr_interfaces)
		return fail(pcap, "a packet's block is damaged");
	set_time(pcap, (u64)get32(pcap, 12) << 32 | get32(pcap, 16), pcap->ticks[get32(pcap, 8)]);
	pcap->header.caplen = get32(pcap, 20);
	pcap->header.len = get32(pcap, 24);
	*frame = pcap->buffer + 28;
	return 1;
}

static int take_simple_packet(struct pcap *pcap, u32 size, const u8 **frame)
{
	if (size < 16)
		return fail(pcap, "a packet's block is damaged");
	pcap->header = (struct pcap_pkthdr){ .len = get32(pcap, 8) };
	pcap->header.caplen = min_t(u32, pcap->header.len, size - 16);
	*frame = pcap->buffer + 12;
	return 1;
}

/* The first @have bytes are in the buffer. Returns 1 for a frame, and 0 for any other block. */
static int read_block(struct pcap *pcap, size_t have, const u8 **frame)
{
	int err = fill(pcap, have, 12);

	if (!err && get32(pcap, 0) == BLOCK_SECTION) {
		pcap->big_endian = get_unaligned_be32(pcap->buffer + 8) == MAGIC_BYTE_ORDER;
		pcap->nr_interfaces = 0;
	}
	err = err ?: fill(pcap, 12, get32(pcap, 4));
	if (err)
		return err;
	switch (get32(pcap, 0)) {
	case BLOCK_INTERFACE:
		return add_interface(pcap, get32(pcap, 4));
	case BLOCK_PACKET:
		return take_packet(pcap, get32(pcap, 4), frame);
	case BLOCK_SIMPLE_PACKET:
		return take_simple_packet(pcap, get32(pcap, 4), frame);
	default:
		return 0;
	}
}

static int read_opening(struct pcap *pcap)
{
	int err = fill(pcap, 0, 4);
	const u8 *unused;

	pcap->blocks = get32(pcap, 0) == BLOCK_SECTION;
	if (err || pcap->blocks)
		return err ?: read_block(pcap, 4, &unused);
	pcap->big_endian = get32(pcap, 0) != MAGIC_MICRO && get32(pcap, 0) != MAGIC_NANO;
	pcap->ticks[0] = get32(pcap, 0) == MAGIC_NANO ? NANO : MICRO;
	err = fill(pcap, 4, 24);
	pcap->link_type = (u16)get32(pcap, 20);
	return err;
}

struct pcap *pcap_fopen_offline_with_tstamp_precision(FILE *stream, int precision, char *why)
{
	struct pcap *pcap = calloc(1, sizeof(*pcap));

	if (pcap)
		pcap->stream = stream;
	if (pcap && !read_opening(pcap))
		return pcap;
	scnprintf(why, PCAP_ERRBUF_SIZE, "%s", pcap ? pcap->error ?: "it is empty" : "no memory");
	free(pcap);
	return NULL;
}

int pcap_next_ex(struct pcap *pcap, struct pcap_pkthdr **header, const u8 **frame)
{
	int ret = 0;

	*header = &pcap->header;
	while (!ret)
		ret = pcap->blocks ? read_block(pcap, 0, frame) : read_record(pcap, frame);
	return ret;
}

int pcap_datalink(struct pcap *pcap)
{
	return pcap->link_type;
}

char *pcap_geterr(struct pcap *pcap)
{
	return (char *)pcap->error;
}

void pcap_close(struct pcap *pcap)
{
	if (pcap->stream && pcap->stream != stdin)
		fclose(pcap->stream);
	free(pcap);
}

struct pcap *pcap_open_dead_with_tstamp_precision(int link_type, int snap_length, int precision)
{
	struct pcap *pcap = calloc(1, sizeof(*pcap));

	if (pcap) {
		pcap->link_type = link_type;
		pcap->header.caplen = snap_length;
	}
	return pcap;
}

/* A dumper is its stream, whose errors the caller looks for. */
struct pcap_dumper *pcap_dump_fopen(struct pcap *pcap, FILE *stream)
{
	const u32 version_2_4 = 2 | 4 << 16;
	const u32 words[] = { MAGIC_NANO, version_2_4, 0, 0, pcap->header.caplen, pcap->link_type };

	fwrite(words, sizeof(words), 1, stream);
	return (struct pcap_dumper *)stream;
}

void pcap_dump(u8 *dumper, const struct pcap_pkthdr *header, const u8 *frame)
{
	const u32 words[] = { header->ts.tv_sec, header->ts.tv_usec, header->caplen, header->len };

	fwrite(words, sizeof(words), 1, (FILE *)dumper);
	fwrite(frame, header->caplen, 1, (FILE *)dumper);
}

void pcap_dump_close(struct pcap_dumper *dumper)
{
	fclose((FILE *)dumper);
}
