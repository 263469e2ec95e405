/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A fabric for tests, driven through the target interface. Each test is a process, so one
 * rig is enough.
 */
#ifndef SELFTESTS_FABRIC_RIG_H
#define SELFTESTS_FABRIC_RIG_H

#include "fabric/device/dma.h"
#include "fabric/run.h"
#include "lib/base/event.h"
#include "tlp/build.h"

#include "kselftest_harness.h"

#define RIG_ANSWERS	1024
#define RIG_EVENTS	65536

/* The built-in fabric, a function a line: its name, the one above, and its settings */
#define BUILT_IN							\
	"port root model=root-port\n"					\
	"switch port model=switch\n"					\
	"down0 switch model=downstream-port\n"				\
	"mem down0 model=memory,legacy=on,bar2=mem64-pref 1M,bar4=io 256\n" \
	"down1 switch model=downstream-port\n"				\
	"dma down1 model=dma\n"

enum { ROOT, PORT, SWITCH, DOWN0, MEM, DOWN1, DMA };

/* Where enumeration puts things in it */
#define HOST		0x10000000U
#define MEM_BAR		0x80000000U
#define DMA_REGS	0x80100000U
#define DMA_BUFFER	0x80110000U

#define DEVCTL		(FABRIC_EXP + PCI_EXP_DEVCTL)
#define DEVSTA		(FABRIC_EXP + PCI_EXP_DEVSTA)
#define DEVCTL2		(FABRIC_EXP + PCI_EXP_DEVCTL2)
#define UNCOR_STATUS	(FABRIC_AER + PCI_ERR_UNCOR_STATUS)
#define COR_STATUS	(FABRIC_AER + PCI_ERR_COR_STATUS)
#define ROOT_STATUS	(FABRIC_AER + PCI_ERR_ROOT_STATUS)

struct answer {
	bool ended;
	struct tlpcraft_result result;
	struct tlpcraft_cause cause;
	struct tlp sent;
	struct tlp cpl[66];
	unsigned int nr_cpls;
	unsigned int size;
	u8 data[TLP_MAX_PAYLOAD];
};

struct seen {
	struct tlp tlp;
	char detail[32];
	struct tlpcraft_event event;
};

static struct {
	struct tlpcraft_target *target;
	struct fabric_error error;
	u32 flags;
	u32 from;
	bool background;
	u32 number;
	unsigned int nr_events;
	struct tlpcraft_reply reply;
	struct fabric_spec specs[FABRIC_MAX_FUNCTIONS + 1];
	struct answer answers[RIG_ANSWERS];
	struct seen events[RIG_EVENTS];
	u32 buffer[SZ_1M * 2];
} rig;

/* For what only a faulty test can cause */
static inline void need(bool condition, const char *what)
{
	if (!condition) {
		fprintf(stderr, "# rig: %s\n", what);
		abort();
	}
}

static inline struct fabric *model(void)
{
	return container_of(rig.target, struct fabric, target);
}

static inline void close_fabric(void)
{
	if (rig.target)
		rig.target->ops->release(rig.target);
	rig.target = NULL;
}

static inline u32 spec_named(const char *name, u32 count)
{
	u32 index = 0;

	while (index < count && strcmp(rig.specs[index].name, name))
		index++;
	return index;
}

/* A line that names a function again adds to its settings. */
static inline int describe_line(char *line, u32 *count)
{
	const char *name = strsep(&line, " "), *parent = strsep(&line, " ");
	u32 index = spec_named(name, *count);
	struct fabric_spec *spec = &rig.specs[index];

	if (index == *count) {
		*spec = (struct fabric_spec){ .parent = spec_named(parent, *count) };
		snprintf(spec->name, sizeof(spec->name), "%s", name);
		++*count;
	}
	while (line) {
		char *value = strsep(&line, ",");
		int key = fabric_key_by_name(strsep(&value, "="));

		need(key >= 0, "no such key");
		if (fabric_settings_set(&spec->settings, key, value, &rig.error))
			return -EINVAL;
	}
	return 0;
}

static inline int try_fabric(const char *description)
{
	char *copy = strdup(description), *rest = copy;
	u32 count = 1;
	int err = 0;

	close_fabric();
	rig.specs[ROOT] = (struct fabric_spec){ .name = "root" };
	while (!err && rest && *rest)
		err = describe_line(strsep(&rest, "\n"), &count);
	free(copy);

	rig.flags = TLPCRAFT_F_ANY_TAG;
	rig.from = TLPCRAFT_NO_INDEX;
	rig.background = false;
	rig.nr_events = 0;
	return err ?: fabric_create(rig.specs, count, &rig.target, &rig.error);
}

static inline void open_fabric(const char *description)
{
	need(!try_fabric(description), rig.error.why);
}

static inline struct tlpcraft_reply *empty_reply(void)
{
	rig.reply = (struct tlpcraft_reply){ (u8 *)rig.buffer, sizeof(rig.buffer) };
	return &rig.reply;
}

static inline void keep_event(const struct tlpcraft_event *event, size_t size)
{
	char text[TLPCRAFT_TEXT_SIZE];
	struct seen *seen = &rig.events[rig.nr_events];

	need(tc_event_text(event, size, text, sizeof(text)) > 0 && !strstr(text, "unknown"),
	     text);
	if (getenv("FABRIC_TRACE"))
		printf("# %u %8llu %s\n", event->request, event->time_ns, text);
	if (rig.nr_events == RIG_EVENTS)
		return;
	rig.nr_events++;
	memset(seen, 0, sizeof(*seen));
	seen->event = *event;
	snprintf(seen->detail, sizeof(seen->detail), "%s", tc_event_detail(event) ?: "");
	if (size > sizeof(*event))
		tlp_parse_cut(&seen->tlp, event->wire, size - sizeof(*event));
}

static inline void keep_completion(struct answer *answer, const struct tlpcraft_record *record)
{
	struct tlp *cpl = &answer->cpl[answer->nr_cpls++];

	need(!tlpcraft_record_tlp(record, cpl), "bad completion");
	if (!cpl->data_size)
		return;
	memcpy(answer->data + answer->size, cpl->data + tlp_lower_address(cpl) % 4,
	       tlp_completion_bytes(cpl));
	answer->size += tlp_completion_bytes(cpl);
}

static inline void keep_records(void)
{
	const struct tlpcraft_record *record;

	tlpcraft_for_each_record(record, rig.reply.buffer, rig.reply.used) {
		const struct tlpcraft_packet *head = tlpcraft_record_payload(record);
		struct answer *answer = &rig.answers[head->request % RIG_ANSWERS];

		if (record->type == TLPCRAFT_A_EVENT) {
			keep_event(tlpcraft_record_payload(record), tlpcraft_record_size(record));
			continue;
		}
		need(!answer->ended, "a record after the result");
		if (record->type == TLPCRAFT_A_COMPLETION)
			keep_completion(answer, record);
		else if (record->type == TLPCRAFT_A_SENT)
			tlpcraft_record_tlp(record, &answer->sent);
		else if (record->type == TLPCRAFT_A_CAUSE)
			memcpy(&answer->cause, head, sizeof(answer->cause));
		else
			memcpy(&answer->result, head, sizeof(answer->result));
		answer->ended = record->type == TLPCRAFT_A_RESULT;
	}
}

static inline struct answer *send_wire(const u8 *wire, size_t size)
{
	struct tlp tlp;
	struct answer *answer = &rig.answers[rig.number % RIG_ANSWERS];
	struct tlpcraft_batch batch = {
		&tlp, 1, .first = rig.number++, .flags = rig.flags, .from = rig.from,
		.background = rig.background,
	};

	need(!tlp_parse(&tlp, wire, size), "not a TLP");
	memset(answer, 0, sizeof(*answer));
	need(rig.target->ops->submit(rig.target, &batch, empty_reply()) == 1, "not started");
	need(!rig.reply.reserved, "room is still reserved");
	keep_records();
	need(answer->ended || rig.background, "no result");
	return answer;
}

static inline struct answer *send_tlp(const struct tlp *tlp)
{
	static u8 wire[TLP_MAX_SIZE];

	return send_wire(wire, tlp_encode(tlp, wire));
}

/* Takes the words of "tlpcraft send". */
__printf(1, 2)
static inline struct answer *ask(const char *format, ...)
{
	static char text[2 * TLP_MAX_SIZE + 256];
	static struct tlp_spec spec;
	static u8 wire[TLP_MAX_SIZE];
	struct tlp_error error = { .why = "" };
	char *rest = text;
	va_list args;
	int size;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	tlp_spec_init(&spec, tlp_kind_by_name(strsep(&rest, " ")));
	while (rest && *rest)
		need(!tlp_spec_assign(&spec, strsep(&rest, " "), &error), format);
	size = tlp_build(&spec, wire, &error);
	need(size > 0, error.why);
	return send_wire(wire, size);
}

/* The same from a function's link, and the same in the background */
#define ask_from(index, ...) ({				\
	struct answer *__from;				\
							\
	rig.from = (index);				\
	__from = ask(__VA_ARGS__);			\
	rig.from = TLPCRAFT_NO_INDEX;			\
	__from;						\
})

#define start_from(index, ...) ({			\
	struct answer *__started;			\
							\
	rig.background = true;				\
	__started = ask_from(index, __VA_ARGS__);	\
	rig.background = false;				\
	__started;					\
})

#define start(...)	start_from(ROOT, __VA_ARGS__)

static inline void wait_for_all(void)
{
	struct tlpcraft_batch batch = { .flags = rig.flags, .from = ROOT, .wait = true };

	need(!rig.target->ops->submit(rig.target, &batch, empty_reply()), "wait failed");
	keep_records();
}

static inline int try_set(u32 index, const char *key, const char *value)
{
	return rig.target->ops->set(rig.target, index, key, value, empty_reply());
}

static inline void set(u32 index, const char *key, const char *value)
{
	if (try_set(index, key, value))
		need(false, rig.reply.error);
}

static inline void set_seed(unsigned int seed)
{
	char text[16];

	snprintf(text, sizeof(text), "%u", seed);
	set(ROOT, "seed", text);
}

static inline const char *get(u32 index, const char *key)
{
	need(!rig.target->ops->get(rig.target, index, key, empty_reply()), key);
	return strchr((const char *)rig.buffer + sizeof(struct tlpcraft_record), '=') + 1;
}

static inline struct tlpcraft_function listed(u32 index)
{
	struct tlpcraft_function function;
	u64 cursor = index;

	rig.target->ops->list(rig.target, TLPCRAFT_ANY_ID, &cursor, empty_reply());
	memcpy(&function, rig.buffer + 1, sizeof(function));
	return function;
}

/* How a request ended, in a line: "completed SC", "completed UR memory-off 03:00.0" */
static inline const char *verdict(const struct answer *answer)
{
	static char text[128];
	int at;

	if (!answer->ended)
		return "in flight";
	at = scnprintf(text, sizeof(text), "%s", tlpcraft_outcome_name(answer->result.outcome));
	if (answer->result.outcome == TLPCRAFT_COMPLETED)
		at += scnprintf(text + at, sizeof(text) - at, " %s",
				tlp_status_name(answer->result.status));
	if (answer->cause.reason)
		scnprintf(text + at, sizeof(text) - at, " %s " TLP_ID_FMT,
			  tlpcraft_reason_name(answer->cause.reason),
			  TLP_ID_ARGS(answer->cause.function));
	return text;
}

#define EXPECT_ENDS(expected, answer)	EXPECT_STREQ(expected, verdict(answer))

static inline u32 value_of(const struct answer *answer)
{
	need(answer->ended && answer->size, verdict(answer));
	return get_unaligned_le32(answer->data);
}

static inline u32 peek(u64 address)
{
	return value_of(ask("MRd address=%llx bytes=4", address));
}

static inline void poke(u64 address, u32 value)
{
	const struct answer *answer = ask("MWr address=%llx bytes=4 value=0x%x", address, value);

	need(answer->result.outcome == TLPCRAFT_POSTED, verdict(answer));
}

static inline u32 config(u32 index, u32 offset, u32 bytes)
{
	u16 id = listed(index).id;
	u32 dw = value_of(ask("CfgRd0 target=" TLP_ID_FMT " register=%x bytes=%u", TLP_ID_ARGS(id),
			      offset, bytes));

	return dw >> offset % 4 * 8;
}

static inline void configure(u32 index, u32 offset, u32 bytes, u32 value)
{
	u16 id = listed(index).id;
	const struct answer *answer =
		ask("CfgWr0 target=" TLP_ID_FMT " register=%x bytes=%u value=0x%x",
		    TLP_ID_ARGS(id), offset, bytes, value);

	need(!tlpcraft_result_failed(&answer->result), verdict(answer));
}

static inline void change_bits(u32 index, u32 offset, u16 mask, u16 bits)
{
	configure(index, offset, 2, (config(index, offset, 2) & ~mask) | bits);
}

static inline void restart_trace(void)
{
	rig.flags |= TLPCRAFT_F_TRACE;
	rig.nr_events = 0;
}

#define for_each_event(it, name)							\
	for (const struct seen *(it) = rig.events; (it) < rig.events + rig.nr_events; (it)++) \
		if ((it)->event.type == TLPCRAFT_EVENT_##name)

/* With that word as their detail; any if it is NULL */
static inline unsigned int events_like(enum tlpcraft_event_type type, const char *detail)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < rig.nr_events; i++)
		count += rig.events[i].event.type == type &&
			 (!detail || !strcmp(rig.events[i].detail, detail));
	return count;
}

#define count_events(name, detail)	events_like(TLPCRAFT_EVENT_##name, detail)

static inline unsigned int count_messages(u32 from, u8 code)
{
	unsigned int count = 0;

	for_each_event(seen, SENT)
		count += seen->event.from == from && tlp_family(&seen->tlp) == TLP_FAMILY_MESSAGE &&
			 tlp_code(&seen->tlp) == code;
	return count;
}

/* Sets a transfer up, short of ringing the doorbell. */
static inline void program_dma(u64 regs, u32 control, u64 address, u32 length)
{
	poke(regs + DMA_CONTROL, control);
	poke(regs + DMA_ADDRESS, lower_32_bits(address));
	poke(regs + DMA_ADDRESS + 4, upper_32_bits(address));
	poke(regs + DMA_LENGTH, length);
}

static inline struct answer *ring(u64 regs)
{
	return ask("MWr address=%llx bytes=4 value=1", regs + DMA_DOORBELL);
}

/* Nothing is in flight, and every credit is back with its sender. */
static inline bool is_idle(void)
{
	struct fabric *fabric = model();

	fabric_for_each_node(node, fabric) {
		for (u8 vc = 0; node->port && vc < node->port->nr_vcs; vc++) {
			const struct fabric_credits *tx = node->port->vc[vc].credits;

			for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES;
			     type++)
				if (fabric_credits_available(&tx[type], type) != tx[type].size)
					return false;
		}
		if (node->tags.outstanding)
			return false;
	}
	return fabric_idle(fabric) && fabric->buffers.nr_free == FABRIC_NR_BUFFERS &&
	       !fabric->reserved && fabric->transactions.nr_free == FABRIC_NR_TRANSACTIONS;
}

/* The tests' own random numbers, the same on every machine */
static inline u32 random_below(u32 limit)
{
	static u64 state = 1;

	state = state * 6364136223846793005ULL + 1442695040888963407ULL;
	return upper_32_bits(state) % limit;
}

#endif /* SELFTESTS_FABRIC_RIG_H */
