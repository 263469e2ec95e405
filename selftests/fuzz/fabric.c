// SPDX-License-Identifier: GPL-2.0-only
/*
 * A fabric, fed any TLPs and settings: each request that starts ends with exactly one
 * RESULT. A line of the input is a step, a function's index, a mode, and its text:
 *
 *	> send the batch, with this TLP (words or hex)	+ add the TLP to the batch
 *	& send it in the background			. wait for all
 *	= set KEY=VALUE					? get KEY
 *	! a command for its claim, counted by the mode; the text gives interrupts and vectors
 */
#include "fuzz/fuzz.h"
#include "lib/base/event.h"
#include "lib/target/topology.h"
#include "tlp/build.h"
#include "tlp/text.h"

#define NR_FUNCTIONS	10
#define MAX_REQUESTS	256

/* The bits of a mode */
#define MODE_TRACE	BIT(0)
#define MODE_OWN_TAG	BIT(1)
#define MODE_SMALL_REPLY	BIT(2)	/* a reply with little room */
#define MODE_STRICT	BIT(3)	/* refuse what is malformed, and stop at a failure */
#define MODE_DRY_RUN	BIT(6)

static const char description[] =
	"[root]\nmemory = 64K\n"
	"[a]\nmodel = root-port\ndpc = on\n"
	"[a/s]\nmodel = switch\n"
	"[a/s/d0]\nmodel = downstream-port\n"
	"[a/s/d0/mem]\nmodel = memory\nlegacy = on\nbar2 = mem64-pref 4K\nbar4 = io 256\n"
	"[a/s/d1]\nmodel = downstream-port\ndpc = on\n"
	"[a/s/d1/dma]\nmodel = dma\n"
	"[b]\nmodel = root-port\n"
	"[b/f0]\nmodel = memory\nbar0 = mem32 4K\n"
	"[b/f1]\nmodel = memory\nbar0 = mem32 4K\n";

static struct tlpcraft_target *target;
static struct tlpcraft_reply requests, reply;
static u32 nr_queued, nr_started;
static bool ended[MAX_REQUESTS];

static struct tlpcraft_reply *empty_reply(u8 mode)
{
	static u32 buffer[TLPCRAFT_MAX_REPLY_SIZE / sizeof(u32)];
	size_t size = mode & MODE_SMALL_REPLY ? SZ_4K / 2 : sizeof(buffer);

	/* At the end of the buffer, where ASan sees an overrun. */
	reply = (struct tlpcraft_reply){ (u8 *)buffer + sizeof(buffer) - size, size };
	return &reply;
}

static void check_record(const struct tlpcraft_record *record)
{
	const struct tlpcraft_packet *head = tlpcraft_record_payload(record);
	char text[TLPCRAFT_TEXT_SIZE];
	struct tlp tlp;

	if (record->type == TLPCRAFT_A_EVENT) {
		assert(tc_event_text((const void *)head, tlpcraft_record_size(record), text,
				     sizeof(text)) > 0);
		return;
	}
	assert(head->request < nr_started && !ended[head->request]);
	if (record->type == TLPCRAFT_A_RESULT)
		ended[head->request] = true;
	else if (record->type == TLPCRAFT_A_CAUSE)
		assert(tlpcraft_cause_message((const void *)head, text, sizeof(text)) > 0);
	else
		assert(!tlpcraft_record_tlp(record, &tlp));
}

static void check_reply(void)
{
	const struct tlpcraft_record *record;

	assert(reply.used <= reply.size);
	tlpcraft_for_each_record(record, reply.buffer, reply.used)
		check_record(record);
}

static int encode(char *text, u8 wire[TLP_MAX_SIZE])
{
	static struct tlp_spec spec;
	int size = tlp_parse_bytes(text, wire, TLP_MAX_SIZE);
	struct tlp_error error;

	if (size > 0)
		return size;
	tlp_spec_init(&spec, tlp_kind_by_name(strsep(&text, " ")));
	while (text)
		tlp_spec_assign(&spec, strsep(&text, " "), &error);
	return spec.kind == TLP_UNDEFINED ? -EINVAL : tlp_build(&spec, wire, &error);
}

static struct tlp queued[MAX_REQUESTS];

static void queue(char *text)
{
	static u8 wire[TLP_MAX_SIZE];
	int size = encode(text, wire);
	u8 *kept;

	if (size <= 0 || nr_started + nr_queued >= MAX_REQUESTS)
		return;
	kept = tlpcraft_reply_append(&requests, TLPCRAFT_A_TLP, size);
	if (kept && !tlp_parse(&queued[nr_queued], memcpy(kept, wire, size), size))
		nr_queued++;
}

static u32 flags_of(u8 mode)
{
	return (mode & MODE_TRACE ? TLPCRAFT_F_TRACE : 0) |
	       (mode & MODE_OWN_TAG ? 0 : TLPCRAFT_F_ANY_TAG) |
	       (mode & MODE_STRICT ? 0 : TLPCRAFT_F_MALFORMED | TLPCRAFT_F_KEEP_GOING) |
	       (mode & MODE_DRY_RUN ? TLPCRAFT_F_DRY_RUN : 0);
}

static void submit(char step, u32 index, u8 mode)
{
	struct tlpcraft_batch batch = {
		.tlps = queued,
		.count = nr_queued,
		.first = nr_started,
		.flags = flags_of(mode),
		.from = index ?: TLPCRAFT_NO_INDEX,
		.width = 4,
		.background = step == '&',
		.wait = step == '.',
	};
	int started = target->ops->submit(target, &batch, empty_reply(mode));

	assert(started < 0 ? !!reply.error : started <= nr_queued);
	nr_started += max_t(int, started, 0);
	nr_queued = 0;
	requests.used = 0;
	check_reply();
	for (u32 i = batch.first; !batch.background && i < nr_started; i++)
		assert(ended[i]);
}

static void claim(u32 index, u8 mode, const char *text)
{
	struct tlpcraft_claim_call call = {
		.command = min_t(int, TLPCRAFT_CMD_CLAIM + mode % 8, TLPCRAFT_CMD_OPEN_CLAIM),
		.wanted = { .size = SZ_64K, .irq = *text % 8, .vectors = *text ? text[1] % 16 : 0 },
		.vector = TLPCRAFT_ANY_VECTOR,
		.size = strnlen(text, SZ_1K),
		.data = text,
	};
	const struct tlpcraft_function *function;
	u64 cursor = index % NR_FUNCTIONS;

	target->ops->list(target, TLPCRAFT_ANY_ID, &cursor, empty_reply(0));
	function = tlpcraft_record_payload((const void *)reply.buffer);
	call.id = function->id;
	if (tlpcraft_claim_objection(&call.wanted))
		return;
	assert(target->ops->claim(target, &call, empty_reply(0)) ? !!reply.error : !!reply.used);
}

static void run_step(char step, u32 index, u8 mode, char *text)
{
	if (step == '?') {
		target->ops->get(target, index, *text ? text : NULL, empty_reply(mode));
	} else if (step == '!') {
		claim(index, mode, text);
	} else if (step == '=') {
		const char *key = strsep(&text, "=");

		if (target->ops->set(target, index, key, text ?: "", empty_reply(mode)))
			assert(reply.error);
		check_reply();
	} else {
		queue(text);
		if (step != '+')
			submit(step, index, mode);
	}
}

static void begin(void)
{
	static u32 buffer[TLPCRAFT_MAX_BATCH_SIZE / sizeof(u32)];
	static struct topology *topology;
	struct tlpcraft_error error;

	if (!topology) {
		FILE *stream = input_stream((const u8 *)description, strlen(description));

		topology = tc_topology_read(stream, "description", &error);
		fclose(stream);
	}
	assert(topology && topology->count == NR_FUNCTIONS);
	target = tc_topology_create(topology, &error);
	assert(target);
	requests = (struct tlpcraft_reply){ (u8 *)buffer, sizeof(buffer) };
	nr_queued = 0;
	nr_started = 0;
	memset(ended, 0, sizeof(ended));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	char *text = input_text(data, size), *rest = text;

	begin();
	while (rest) {
		char *line = strsep(&rest, "\n");

		if (strlen(line) >= 4)
			run_step(line[0], line[1] & 0xf, line[2], line + 4);
	}
	do {
		submit('.', 0, 0);
	} while (reply.used);
	for (u32 i = 0; i < nr_started; i++)
		assert(ended[i]);
	target->ops->release(target);
	free(text);
	return 0;
}
