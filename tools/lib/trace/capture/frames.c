// SPDX-License-Identifier: GPL-2.0-only
/*
 * NetTLP framing: Ethernet, IPv4, UDP, a sequence number, a timestamp, one TLP.
 * It has no place for what else we know of a TLP, so our own frames keep that
 * in their Ethernet addresses, and what a driver did or a fabric knows in a
 * remark after the datagram. Other readers ignore both.
 */
#include <net/ethernet.h>
#include <netinet/in.h>
#include <netinet/ip.h>
#include <netinet/udp.h>

#include "lib/trace/capture/format.h"

#define NETTLP_PORT		0x3000	/* plus the tag */
#define NETTLP_PORT_TAGS	1024
#define NETTLP_SHORT_PORT	0x4000	/* plus the tag's low four bits */
#define NETTLP_SHORT_PORT_TAGS	16

/* IEEE 802 sets this EtherType aside for local use; our notes travel in it. */
#define ETHERTYPE_NOTE		ETH_P_802_EX1

/* An address of ours is these bytes (local, "TL"), a byte of flags and a function's ID. */
static const u8 mac_prefix[] = { 0x02, 'T', 'L' };

#define SOURCE_ORIGIN		GENMASK(1, 0)
#define SOURCE_FIRST		BIT(2)
#define DESTINATION_KNOWN	BIT(0)

/* Ethernet, IPv4, UDP and NetTLP headers, the longest TLP, and a remark */
#define FRAME_MAX		(14 + 20 + 8 + 6 + TLP_MAX_SIZE + sizeof(mac_prefix) + REMARK_SIZE)

/**
 * struct frame - the part of a frame that has not been read yet
 * @bytes: its start
 * @size: how much of it is in the file
 * @snapped: how much more there may have been
 * @adapter: a digest of its two IP addresses, whichever way it goes
 */
struct frame {
	const u8 *bytes;
	size_t size;
	size_t snapped;
	u32 adapter;
};

struct mac {
	u8 prefix[sizeof(mac_prefix)];
	u8 flags;
	u8 id[2];
};

struct nettlp_header {
	u8 sequence[2];
	u8 timestamp[4];
};

struct link {
	int type;
	u8 header_size;
	u8 ethertype_at;
};

/* The last two are what "tcpdump -i any" writes. */
static const struct link links[] = {
	{ DLT_EN10MB, ETH_HLEN, 2 * ETH_ALEN },
	{ DLT_LINUX_SLL, 16, 14 },
	{ DLT_LINUX_SLL2, 20, 0 },
	{}
};

/* Takes @size bytes off the front of @rest, into @to unless that is NULL. */
static bool pull(struct frame *rest, void *to, size_t size)
{
	if (rest->size < size)
		return false;
	if (to)
		memcpy(to, rest->bytes, size);
	rest->bytes += size;
	rest->size -= size;
	return true;
}

/* Returns the EtherType that follows any VLAN tags, or 0. */
static u16 pull_link(struct frame *rest, int type)
{
	const struct link *link = links;
	const u8 *header = rest->bytes;
	u16 ethertype;
	u8 vlan[4];

	while (link->header_size && link->type != type)
		link++;
	if (!link->header_size || !pull(rest, NULL, link->header_size))
		return 0;
	ethertype = get_unaligned_be16(header + link->ethertype_at);
	while ((ethertype == ETH_P_8021Q || ethertype == ETH_P_8021AD) &&
	       pull(rest, vlan, sizeof(vlan)))
		ethertype = get_unaligned_be16(vlan + 2);
	return ethertype;
}

static bool is_nettlp_port(u16 port)
{
	return (port >= NETTLP_PORT && port < NETTLP_PORT + NETTLP_PORT_TAGS) ||
	       (port >= NETTLP_SHORT_PORT && port < NETTLP_SHORT_PORT + NETTLP_SHORT_PORT_TAGS);
}

/*
 * Returns the size of the TLP as it was sent, or 0 if there is none. Only the UDP
 * header knows it: short frames are padded, and long ones cut or fragmented.
 */
static size_t pull_datagram(struct frame *rest)
{
	struct udphdr udp;
	struct iphdr ip;
	size_t size;

	if (!pull(rest, &ip, sizeof(ip)) || ip.protocol != IPPROTO_UDP ||
	    ntohs(ip.frag_off) & IP_OFFMASK)
		return 0;
	if (!pull(rest, NULL, 4UL * ip.ihl - sizeof(ip)) || !pull(rest, &udp, sizeof(udp)) ||
	    !is_nettlp_port(ntohs(udp.dest)))
		return 0;
	if (ntohs(ip.frag_off) & IP_MF)
		rest->snapped = TLP_MAX_SIZE;
	rest->adapter = (ip.saddr ^ ip.daddr) * 2654435761U + (ip.saddr & ip.daddr);
	size = ntohs(udp.len) - sizeof(udp) - sizeof(struct nettlp_header);
	if (size > TLP_MAX_SIZE || size % 4)
		return 0;
	if (!pull(rest, NULL, sizeof(struct nettlp_header)))
		rest->size = 0;
	return size;
}

static bool is_ours(const u8 *frame, int link_type)
{
	return link_type == DLT_EN10MB && !memcmp(frame + ETH_ALEN, mac_prefix, sizeof(mac_prefix));
}

static void read_addresses(const u8 *frame, struct trace_record *record)
{
	const struct mac *destination = (const struct mac *)frame;
	const struct mac *source = destination + 1;

	if (FIELD_GET(SOURCE_ORIGIN, source->flags) < NR_ORIGINS)
		record->origin = FIELD_GET(SOURCE_ORIGIN, source->flags);
	record->first = source->flags & SOURCE_FIRST;
	record->from = get_unaligned_be16(source->id);
	record->has_to = destination->flags & DESTINATION_KNOWN;
	record->to = get_unaligned_be16(destination->id);
}

static int read_tlp(const struct frame *rest, size_t size, struct tlp *tlp,
		    struct tlpcraft_error *error)
{
	int err;

	if (rest->size >= size) {
		err = tlp_parse(tlp, rest->bytes, size);
		if (err)
			return tc_error_input(error, "capture-syntax", "%s",
					      tlp_parse_strerror(err));
		return 0;
	}
	if (!tlp_parse_cut(tlp, rest->bytes, ALIGN_DOWN(rest->size, 4)))
		return 0;
	tc_error_input(error, "capture-cut", "only %zu bytes of its TLP were kept: no whole header",
		       rest->size);
	return tc_error_fix(error, -EINVAL, "capture with a snapshot length of 128 or more");
}

/* Another recorder's frame, which may hold less than its UDP header or its TLP's says. */
static int read_recorded(const struct frame *rest, size_t size, struct trace_record *record,
			 struct tlpcraft_error *error)
{
	size_t kept = ALIGN_DOWN(min_t(size_t, size, rest->size), 4);
	struct tlp *tlp = &record->tlp;
	int err = tlp_parse_cut(tlp, rest->bytes, kept);

	if (rest->size + rest->snapped < size || (err == -ENODATA && kept == size) ||
	    (!err && tlp->kind != TLP_UNDEFINED && size < tlp_declared_size(tlp))) {
		record->damage = DAMAGE_SHORT;
		record->type = err ? RECORD_DAMAGED : RECORD_TLP;
		if (err)
			*tlp = (struct tlp){};
		err = 0;
	} else {
		err = read_tlp(rest, size, tlp, error);
	}
	record->from = tlp_sender(tlp);
	record->adapter = rest->adapter;
	return err;
}

/* Returns 1 if it makes a note of @record. */
static int read_remark(struct capture *capture, const struct frame *rest,
		       struct trace_record *record, struct tlpcraft_error *error)
{
	char text[REMARK_SIZE] = "";
	int err;

	if (rest->size <= sizeof(mac_prefix) ||
	    memcmp(rest->bytes, mac_prefix, sizeof(mac_prefix)) != 0)
		return 0;
	memcpy(text, rest->bytes + sizeof(mac_prefix),
	       min_t(size_t, rest->size - sizeof(mac_prefix), sizeof(text) - 1));
	err = tc_remark_parse(capture, text, record, error);
	return err ?: record->type != RECORD_TLP;
}

/* Returns 1 for a record, and 0 for a frame of some other protocol. */
static int read_frame(struct capture *capture, const struct pcap_pkthdr *header, const u8 *frame,
		      struct trace_record *record, struct tlpcraft_error *error)
{
	struct frame rest = { frame, header->caplen, header->len - header->caplen };
	int link_type = pcap_datalink(capture->pcap);
	u16 ethertype = pull_link(&rest, link_type);
	size_t size;
	int err;

	/* Some programs cut all frames to one size, and give that as their length. */
	if (!rest.snapped && header->caplen >= capture->longest)
		rest.snapped = TLP_MAX_SIZE;
	capture->longest = max_t(u32, capture->longest, header->caplen);
	*record = (struct trace_record){ .has_time = true };
	/* At the precision that we ask for, tv_usec counts nanoseconds. */
	record->time_ns = header->ts.tv_sec * NSEC_PER_SEC + header->ts.tv_usec;
	if (ethertype == ETHERTYPE_NOTE)
		return read_remark(capture, &rest, record, error);
	size = ethertype == ETH_P_IP ? pull_datagram(&rest) : 0;
	if (!size)
		return 0;
	if (!is_ours(frame, link_type))
		return read_recorded(&rest, size, record, error) ?: 1;
	read_addresses(frame, record);
	err = read_tlp(&rest, size, &record->tlp, error);
	if (!err && pull(&rest, NULL, size))
		err = min_t(int, read_remark(capture, &rest, record, error), 0);
	record->type = RECORD_TLP;
	return err ?: 1;
}

static int check_not_foreign(const struct capture *capture, struct tlpcraft_error *error)
{
	if (capture->index || !capture->skipped)
		return 0;
	tc_error_input(error, "capture-foreign", "%s: none of its frames holds a TLP",
		       capture->name);
	return tc_error_fix(error, -EINVAL,
			    "TLPs are read in NetTLP framing: Ethernet, IPv4, UDP port 0x3000 + tag");
}

static int damaged(struct tlpcraft_error *error, const char *why)
{
	tc_error_input(error, "capture-cut", "the file is cut short or damaged (%s)", why);
	return tc_error_fix(error, -EINVAL, "copy or record it again");
}

pcap_t *tc_frames_open(FILE *stream, struct tlpcraft_error *error)
{
	char why[PCAP_ERRBUF_SIZE];
	pcap_t *pcap;

	pcap = pcap_fopen_offline_with_tstamp_precision(stream, PCAP_TSTAMP_PRECISION_NANO, why);
	if (!pcap)
		damaged(error, why);
	return pcap;
}

int tc_frames_read(struct capture *capture, struct trace_record *record,
		   struct tlpcraft_error *error)
{
	for (;; capture->skipped++) {
		struct pcap_pkthdr *header;
		const u8 *frame;
		int ret = pcap_next_ex(capture->pcap, &header, &frame);

		capture->position++;
		if (ret == PCAP_ERROR_BREAK)
			return check_not_foreign(capture, error);
		if (ret == 1)
			ret = read_frame(capture, header, frame, record, error);
		else
			ret = damaged(error, pcap_geterr(capture->pcap));
		if (ret < 0)
			return tc_error_at(error, ret, "%s, frame %llu", capture->name,
					   capture->position);
		if (ret)
			return ret;
	}
}

static u8 *push_mac(u8 *at, u8 flags, u16 id)
{
	at = mempcpy(at, mac_prefix, sizeof(mac_prefix));
	*at = flags;
	put_unaligned_be16(id, at + 1);
	return at + 3;
}

static u8 *push_ethernet(u8 *at, const struct trace_record *record, u16 ethertype)
{
	at = push_mac(at, record->has_to ? DESTINATION_KNOWN : 0, record->to);
	at = push_mac(at, record->origin | (record->first ? SOURCE_FIRST : 0), record->from);
	put_unaligned_be16(ethertype, at);
	return at + 2;
}

static u16 ip_checksum(const u8 *header, size_t size)
{
	u32 sum = 0;

	for (size_t i = 0; i < size; i += 2)
		sum += get_unaligned_be16(header + i);
	return ~(sum % U16_MAX);
}

/* 10.0.bus.devfn lets a network analyser list the conversations between functions. */
static u32 ip_address(u16 id)
{
	return htonl(10 << 24 | id);
}

static u8 *push_datagram(u8 *at, const struct trace_record *record, u16 sequence)
{
	size_t size = sizeof(struct udphdr) + sizeof(struct nettlp_header) + tlp_size(&record->tlp);
	u16 port = htons(NETTLP_PORT + tlp_tag(&record->tlp));
	struct udphdr udp = { .source = port, .dest = port, .len = htons(size) };
	struct nettlp_header nettlp;
	struct iphdr ip = {
		.version = IPVERSION,
		.ihl = sizeof(ip) / 4,
		.tot_len = htons(sizeof(ip) + size),
		.ttl = IPDEFTTL,
		.protocol = IPPROTO_UDP,
		.saddr = ip_address(record->from),
		.daddr = ip_address(record->has_to ? record->to : U16_MAX),
	};

	ip.check = htons(ip_checksum((const u8 *)&ip, sizeof(ip)));
	put_unaligned_be16(sequence, nettlp.sequence);
	put_unaligned_be32(record->time_ns, nettlp.timestamp);
	at = mempcpy(at, &ip, sizeof(ip));
	at = mempcpy(at, &udp, sizeof(udp));
	at = mempcpy(at, &nettlp, sizeof(nettlp));
	return at + tlp_encode(&record->tlp, at);
}

pcap_dumper_t *tc_frames_create(FILE *stream, struct tlpcraft_error *error)
{
	pcap_dumper_t *dumper;
	pcap_t *pcap;

	pcap = pcap_open_dead_with_tstamp_precision(DLT_EN10MB, U16_MAX,
						    PCAP_TSTAMP_PRECISION_NANO);
	if (!pcap) {
		tc_error_system(error, -ENOMEM, "libpcap");
		return NULL;
	}
	dumper = pcap_dump_fopen(pcap, stream);
	if (!dumper)
		tc_error_set(error, -EIO, TLPCRAFT_DENIED, "system", "%s", pcap_geterr(pcap));
	pcap_close(pcap);
	return dumper;
}

void tc_frames_write(pcap_dumper_t *dumper, const struct trace_record *record, u16 sequence)
{
	struct pcap_pkthdr header = {
		.ts.tv_sec = (time_t)(record->time_ns / NSEC_PER_SEC),
		.ts.tv_usec = (suseconds_t)(record->time_ns % NSEC_PER_SEC),
	};
	u8 frame[FRAME_MAX], *at;

	if (record->type == RECORD_TLP)
		at = push_datagram(push_ethernet(frame, record, ETH_P_IP), record, sequence);
	else
		at = push_ethernet(frame, record, ETHERTYPE_NOTE);
	if (record->type != RECORD_TLP || record->delivery ||
	    (record->activity && !tc_record_is_completion(record))) {
		at = mempcpy(at, mac_prefix, sizeof(mac_prefix));
		at += tc_remark_format(record, (char *)at) + 1;
	}
	header.len = at - frame;
	header.caplen = header.len;
	pcap_dump((u_char *)dumper, &header, frame);
}
