// SPDX-License-Identifier: GPL-2.0-only
/* The log reader, as a library: pieces, wrapping, long lines, noise, regions. */
#include "lib/trace/log/log.h"
#include "tlp/text.h"

#include "kselftest_harness.h"

#define REPORT_HEAD								\
	"[   55.679401] pcieport 0000:00:03.1: PCIe Bus Error: "		\
	"severity=Uncorrected (Non-Fatal), type=Transaction Layer, (Requester ID)\n"	\
	"[   55.679409] pcieport 0000:00:03.1:   device [1022:1453] "		\
	"error status/mask=00140000/04400000\n"					\
	"[   55.679411] pcieport 0000:00:03.1:    [18] MalfTLP\n"		\
	"[   55.679413] pcieport 0000:00:03.1:    [20] UnsupReq               (First)\n"
#define REPORT_TAIL								\
	"[   55.679417] pcieport 0000:00:03.1: AER:   TLP Header: "		\
	"0x40000004 0x0a0000ff 0xfffc0e80 0x00000000 E-E Prefixes: 0x91000005\n"
#define REPORT		REPORT_HEAD REPORT_TAIL
#define REPORT_FOUND	"0000:00:03.1 non-fatal UnsupReq 91000005400000040a0000fffffc0e80;"
#define NOISE		"[   54.000001] usb 1-1: new high-speed USB device number 2\n"

struct reading {
	struct log_regions *regions;
	struct log_reader *reader;
	char found[1024];
	u64 count;
};

FIXTURE(log) {
	struct reading reading;
};

static void note_entry(void *context, const struct log_entry *entry)
{
	struct reading *self = context;
	size_t at = strlen(self->found);
	struct log_packet packet;
	char wire[128];

	log_packet_read(&packet, entry, false, false);
	tlp_format_bytes(wire, sizeof(wire), packet.wire, entry->problem ? 0 : packet.size);
	scnprintf(self->found + at, sizeof(self->found) - at, "%04x:" TLP_ID_FMT " %s %s %s;",
		  entry->reporter.domain, TLP_ID_ARGS(entry->reporter.id),
		  tc_severity_name(entry->severity), entry->error ? entry->error->name : "-",
		  packet.size ? wire : "-");
	self->count += entry->count;
}

static void restart(struct reading *self)
{
	tc_log_destroy(self->reader);
	self->reader = tc_log_create(self->regions, note_entry, self);
	self->found[0] = '\0';
	self->count = 0;
}

static void feed(struct reading *self, const char *text)
{
	tc_log_feed(self->reader, text, strlen(text));
}

/* Enough lines that the reader has begun to skip. */
static void feed_noise(struct reading *self)
{
	for (int i = 0; i < 100; i++)
		feed(self, NOISE);
}

FIXTURE_SETUP(log)
{
	struct reading *r = &self->reading;

	r->regions = tc_regions_create();
	r->reader = NULL;
	restart(r);
}

FIXTURE_TEARDOWN(log)
{
	struct reading *r = &self->reading;

	tc_log_destroy(r->reader);
	tc_regions_destroy(r->regions);
}

TEST_F(log, pieces_of_any_size_give_the_same)
{
	struct reading *r = &self->reading;
	const char text[] = NOISE REPORT NOISE REPORT;

	for (size_t piece = 1; piece < sizeof(text); piece++) {
		restart(r);
		feed_noise(r);
		for (size_t at = 0; at < sizeof(text) - 1; at += piece)
			tc_log_feed(r->reader, text + at,
				    min_t(size_t, piece, sizeof(text) - 1 - at));
		ASSERT_EQ(112, tc_log_finish(r->reader));
		ASSERT_STREQ(REPORT_FOUND REPORT_FOUND, r->found);
	}
}

TEST_F(log, a_wrap_at_any_space_changes_nothing)
{
	struct reading *r = &self->reading;

	for (const char *space = REPORT, *text = space; (space = strchr(space, ' ')); space++) {
		restart(r);
		feed_noise(r);
		tc_log_feed(r->reader, text, space - text);
		feed(r, "\r\n> ");
		feed(r, space + 1);
		tc_log_finish(r->reader);
		ASSERT_STREQ(REPORT_FOUND, r->found) TH_LOG("wrapped before: %s", space);
	}
}

TEST_F(log, a_pause_delivers_and_counts_once)
{
	struct reading *r = &self->reading;

	feed(r, REPORT_HEAD);
	EXPECT_STREQ("", r->found);
	tc_log_pause(r->reader);
	EXPECT_STREQ("0000:00:03.1 non-fatal UnsupReq -;", r->found);
	feed(r, REPORT_TAIL);
	tc_log_pause(r->reader);
	EXPECT_STREQ("0000:00:03.1 non-fatal UnsupReq -;" REPORT_FOUND, r->found);
	EXPECT_EQ(1, r->count);
}

TEST_F(log, a_pause_does_not_cut_a_wrapped_header)
{
	struct reading *r = &self->reading;

	feed(r, "TLP Header: 60000040 b10000ff\n");
	tc_log_pause(r->reader);
	feed(r, "00000004 4f4bb000\n");
	tc_log_pause(r->reader);
	EXPECT_STREQ("0000:00:00.0 unrated - 60000040b10000ff000000044f4bb000;", r->found);
}

TEST_F(log, a_line_without_end_hides_nothing)
{
	struct reading *r = &self->reading;
	char word[1000];

	memset(word, 'z', sizeof(word));
	for (int i = 0; i < 1000; i++)
		tc_log_feed(r->reader, word, sizeof(word));
	feed(r, " " REPORT);
	tc_log_finish(r->reader);
	EXPECT_STREQ(REPORT_FOUND, r->found);
}

TEST_F(log, an_old_error_is_not_blamed_for_a_later_header)
{
	struct reading *r = &self->reading;

	feed(r, REPORT_HEAD);
	feed_noise(r);
	feed(r, "TLP Header: 04000001 0000000f 01000024 00000000\n");
	tc_log_finish(r->reader);
	EXPECT_STREQ("0000:00:03.1 non-fatal UnsupReq -;"
		     "0000:00:00.0 unrated - 040000010000000f01000024;", r->found);
}

/* Under the sanitizers. The report that follows the damage must still be found. */
TEST_F(log, damaged_text_is_survived)
{
	struct reading *r = &self->reading;
	static const char seed[] = REPORT "03:00.0 Ethernet\n"
		"\tRegion 0: Memory at fe000000 [size=4K]\n"
		"\tUESta: UnsupReq+\n\tHeaderLog: 05000001 0000000f 02280010 00000000\n"
		"pci 0000:03:00.0: BAR 0 [mem 0xfe600000-0xfe6fffff]\n\033[31m0x1, 0xf, 0x1000\n"
		"RX: x\n0000 00 00 00 01 05 00 00 0f 00 00 10 00\n"
		"tlpcraft_hop: size=12 wire=00000001\n";
	unsigned short state[3] = { 1, 2, 3 };
	char text[sizeof(seed)];

	for (int round = 0; round < 3000; round++) {
		memcpy(text, seed, sizeof(seed));
		for (int i = 0; i < 20; i++)
			text[nrand48(state) % sizeof(text)] =
				i % 2 ? (char)nrand48(state) : seed[nrand48(state) % sizeof(seed)];
		tc_log_feed(r->reader, text, sizeof(text));
	}
	feed(r, "\n");
	feed_noise(r);
	r->found[0] = '\0';
	feed(r, REPORT);
	tc_log_finish(r->reader);
	EXPECT_STREQ(REPORT_FOUND, r->found);
}

TEST_F(log, a_bar_is_where_it_was_last_put)
{
	struct reading *r = &self->reading;
	const struct log_device anywhere = {};
	u64 offset;

	feed_noise(r);
	feed(r, "pci 0000:03:00.0: reg 0x18: [mem 0xf0000000-0xf0000fff]\n"
		"pci 0000:03:00.0: BAR 2: assigned [mem 0xf1000000-0xf1000fff]\n");
	EXPECT_EQ(NULL, tc_regions_find(r->regions, &anywhere, 0xf0000000, false, &offset));
	EXPECT_EQ(NULL, tc_regions_find(r->regions, &anywhere, 0xf1001000, false, &offset));
	EXPECT_EQ(NULL, tc_regions_find(r->regions, &anywhere, 0xf1000ffc, true, &offset));
	ASSERT_NE(NULL, tc_regions_find(r->regions, &anywhere, 0xf1000ffc, false, &offset));
	EXPECT_EQ(0xffc, offset);
}

TEST_F(log, an_address_in_two_domains_needs_a_reporter)
{
	struct reading *r = &self->reading;
	const struct log_device anywhere = {}, second = { 1, 0, true };
	const struct log_region *region;
	u64 offset;

	feed(r, "pci 0000:03:00.0: BAR 0 [mem 0xf0000000-0xf0000fff]\n"
		"pci 0001:05:00.0: BAR 0 [mem 0xf0000000-0xf0000fff]\n");
	EXPECT_EQ(NULL, tc_regions_find(r->regions, &anywhere, 0xf0000000, false, &offset));
	region = tc_regions_find(r->regions, &second, 0xf0000000, false, &offset);
	ASSERT_NE(NULL, region);
	EXPECT_EQ(0x0500, region->device.id);
}

TEST(a_full_tally_still_counts)
{
	static struct log_tally tally;
	struct log_entry entry = { .severity = LOG_FATAL, .count = 1, .reporter.known = true };

	for (; entry.reporter.id < LOG_TALLY_ROWS + 5; entry.reporter.id++)
		log_tally_add(&tally, &entry, false);
	EXPECT_EQ(LOG_TALLY_ROWS, tally.nr_rows);
	EXPECT_EQ(5, tally.others);
}

TEST_HARNESS_MAIN
