// SPDX-License-Identifier: GPL-2.0-only
/* Reads through a fabric, from tlpcraft_queue() to the callback that gets the data. */
#include <linux/tlpcraft_fabric.h>

#include "bench/bench.h"
#include "target/record.h"

#define READS		768	/* as many as there are 10-bit tags */
#define WIDE_PORTS	25
#define WIDE_FUNCTIONS	8	/* behind each port */

/**
 * struct traffic - the reads, and what has been seen of them
 * @tc: the fabric
 * @options: how they are sent
 * @right: how many have brought the right data
 * @hops: how many hops their TLPs have taken, if they are traced
 * @tags: which tags they have had, likewise
 * @reads: each one's TLP, and the value that it should get
 */
struct traffic {
	struct tlpcraft *tc;
	struct tlpcraft_options options;
	unsigned int right;
	unsigned int hops;
	bool tags[1024];
	struct read {
		struct traffic *traffic;
		u8 wire[TLP_MAX_HEADER];
		size_t size;
		u32 value;
	} reads[READS];
};

static void take_notes(struct traffic *t, const struct tlpcraft_exchange *exchange)
{
	const struct tlpcraft_record *record;
	struct tlp request;

	if (!tlp_parse(&request, exchange->request, exchange->request_size))
		t->tags[tlp_tag(&request)] = true;
	tlpcraft_for_each_record(record, exchange->records, exchange->records_size) {
		const struct tlpcraft_event *event = tlpcraft_record_payload(record);

		t->hops += record->type == TLPCRAFT_A_EVENT && event->type == TLPCRAFT_EVENT_HOP;
	}
}

static bool read_done(void *context, const struct tlpcraft_exchange *exchange)
{
	const struct read *read = context;
	struct traffic *t = read->traffic;

	t->right += exchange->data_size == 4 && get_unaligned_le32(exchange->data) == read->value;
	if (t->options.flags & TLPCRAFT_F_TRACE)
		take_notes(t, exchange);
	return true;
}

static void send_reads(struct traffic *t)
{
	t->right = 0;
	for (struct read *read = t->reads; read < t->reads + READS; read++)
		must(tlpcraft_queue(t->tc, &t->options, read->wire, read->size, read_done, read,
				    &failure));
	must(tlpcraft_wait(t->tc, &failure));
	if (t->right != READS)
		errx(1, "only %u of %u reads brought what had been written", t->right, READS);
}

static __counted void counted_reads(struct traffic *t)
{
	send_reads(t);
}

/* Writes a value of its own for read number @n to find. */
static void prepare_read(struct traffic *t, unsigned int n, const char *endpoint)
{
	struct tlpcraft_function function;
	struct tlpcraft_range range = { .function = &function, .offset = 4ULL * n, .size = 4 };
	struct read *read = &t->reads[n];
	struct tlp tlp;
	u8 data[4];

	read->traffic = t;
	read->value = PATTERN(n);
	put_unaligned_le32(read->value, data);
	must(tlpcraft_find(t->tc, endpoint, &function, &failure));
	must(tlpcraft_write(t->tc, NULL, &range, data, &failure));
	tlp_init_addressed(&tlp, TLP_MRD, function.bar[0].address + range.offset, 4);
	read->size = tlp_encode(&tlp, read->wire);
}

/* A first pass is traced, to count the hops. Prints how many reads and hops the second has. */
static void measure(struct traffic *t)
{
	t->options.flags = TLPCRAFT_F_ANY_TAG | TLPCRAFT_F_TRACE;
	send_reads(t);
	t->options.flags = TLPCRAFT_F_ANY_TAG;
	counted_reads(t);
	printf("%u %u\n", READS, t->hops);
	tlpcraft_close(t->tc);
}

WORKLOAD(bench_fabric, "fabric")
{
	struct traffic t = { .tc = open_target("sim") };

	for (unsigned int n = 0; n < READS; n++)
		prepare_read(&t, n, "mem");
	measure(&t);
}

static struct tlpcraft *open_wide_fabric(void)
{
	char path[32], name[40];
	FILE *file = scratch_file(path);
	struct tlpcraft *tc;

	fputs("[port]\nmodel = root-port\n[port/switch]\nmodel = switch\n", file);
	for (int port = 0; port < WIDE_PORTS; port++) {
		fprintf(file, "[port/switch/down%d]\nmodel = downstream-port\n", port);
		for (int i = 0; i < WIDE_FUNCTIONS; i++)
			fprintf(file, "[port/switch/down%d/mem%d]\nmodel = memory\n", port,
				port * WIDE_FUNCTIONS + i);
	}
	fflush(file);
	scnprintf(name, sizeof(name), "sim:%s", path);
	tc = open_target(name);
	fclose(file);
	return tc;
}

/* The stride takes each read to another port than the last, and in the end to every endpoint. */
WORKLOAD(bench_fabric_wide, "fabric-wide")
{
	struct traffic t = { .tc = open_wide_fabric() };

	for (unsigned int n = 0; n < READS; n++) {
		char name[16];

		scnprintf(name, sizeof(name), "mem%u", 77 * n % (WIDE_PORTS * WIDE_FUNCTIONS));
		prepare_read(&t, n, name);
	}
	measure(&t);
}

WORKLOAD(bench_fabric_deep, "fabric-deep")
{
	struct traffic t = { .tc = open_target("sim"), .options.background = true };
	struct tlpcraft_function root;
	unsigned int tags = 0;

	must(tlpcraft_find(t.tc, "00:00.0", &root, &failure));
	must(tlpcraft_set(t.tc, &root, "tag_bits", "10", &failure));
	for (unsigned int n = 0; n < READS; n++)
		prepare_read(&t, n, "mem");
	measure(&t);

	/* A request takes the lowest free tag, so none of these had been given back. */
	for (size_t tag = 0; tag < ARRAY_SIZE(t.tags); tag++)
		tags += t.tags[tag];
	if (tags != READS)
		errx(1, "%s: only %u tags were in flight", row, tags);
}
