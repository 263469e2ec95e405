// SPDX-License-Identifier: GPL-2.0-only
/* Events as text. They may come from another version, so no number in them is trusted. */
#include "lib/base/event.h"
#include "tlp/message.h"
#include "tlp/order.h"

#define NAME_IN(names, index)	name_in(names, ARRAY_SIZE(names), index)

/* A sentence being written about an event */
struct words {
	const struct tlpcraft_event *event;
	const char *kind;	/* of its TLP */
	char from[8];
	char to[8];
	struct tlp tlp;
	char *text;
	size_t size;
	int length;
};

static __printf(2, 3) void say(struct words *w, const char *format, ...)
{
	size_t room = w->size - w->length;
	va_list args;

	va_start(args, format);
	w->length += min_t(size_t, vsnprintf(w->text + w->length, room, format, args), room - 1);
	va_end(args);
}

static const char *name_in(const char *const *names, size_t count, u64 index)
{
	return index < count && names[index] ? names[index] : "unknown";
}

static const char *class_name(u64 class)
{
	return class < TLP_NR_CLASSES ? tlp_class_name(class) : "unknown";
}

static const struct tlp_order *order_at(u64 entry)
{
	return &tlp_orders[min_t(u64, entry, TLP_OTHER_TC)];
}

static const char *kind_in(u64 dw0)
{
	return tlp_kinds[tlp_kind_of(FIELD_GET(TLP_FMT_TYPE, dw0))].name;
}

static const char *error_name(const struct tlpcraft_event *event)
{
	static const char *const correctable[] = { [6] = "Bad TLP", [8] = "REPLAY_NUM Rollover" };
	static const char *const uncorrectable[] = {
		[12] = "Poisoned TLP", [14] = "Completion Timeout", [15] = "Completer Abort",
		[16] = "Unexpected Completion", [17] = "Receiver Overflow", [18] = "Malformed TLP",
		[19] = "ECRC Error", [20] = "Unsupported Request", [24] = "AtomicOp Egress Blocked",
	};

	if (event->arg[0] == TLPCRAFT_ERROR_CORRECTABLE)
		return NAME_IN(correctable, event->detail);
	return NAME_IN(uncorrectable, event->detail);
}

static void say_sent(struct words *w)
{
	const struct tlp *tlp = &w->tlp;
	enum tlp_family family = tlp_family(tlp);

	say(w, "%s sends %s", w->from, w->kind);
	if (family == TLP_FAMILY_NONE || family == TLP_FAMILY_MESSAGE)
		return;
	if (family == TLP_FAMILY_CONFIG)
		say(w, " to " TLP_ID_FMT ", register 0x%x", TLP_ID_ARGS(tlp_target(tlp)),
		    tlp_register(tlp) + tlp_lead(tlp));
	else if (family != TLP_FAMILY_COMPLETION)
		say(w, " of %u byte%s at 0x%llx", tlp_span(tlp), tlp_span(tlp) == 1 ? "" : "s",
		    tlp_address(tlp) + tlp_lead(tlp));
	else if (tlp_has_data(tlp))
		say(w, " with %u of %u bytes", tlp_completion_bytes(tlp), tlp_byte_count(tlp));
	else
		say(w, " with status %s", tlp_status_name(tlp_status(tlp)));
	if (tlp_class(tlp) != TLP_POSTED)
		say(w, ", tag %u", tlp_tag(tlp));
}

static void say_hop(struct words *w)
{
	static const char *const reasons[] = {
		[TLPCRAFT_HOP_FUNCTION] = "that is the function it is for",
		[TLPCRAFT_HOP_UPSTREAM] = "no port below claims it, so it goes up",
		[TLPCRAFT_HOP_TO_ROOT] = "it is routed to the root",
		[TLPCRAFT_HOP_BROADCAST] = "a broadcast goes down every link",
	};
	const struct tlpcraft_event *e = w->event;

	say(w, "%s from %s to %s: ", w->kind, w->from, w->to);
	switch (e->detail) {
	case TLPCRAFT_HOP_LINK:
		say(w, "over the link on VC%llu", e->arg[0]);
		if (e->arg[2])
			say(w, ", sequence %llu, %llu ns", e->arg[1], e->arg[2]);
		break;
	case TLPCRAFT_HOP_WINDOW:
		say(w, "inside its window 0x%llx-0x%llx", e->arg[0], e->arg[1]);
		break;
	case TLPCRAFT_HOP_BUS_RANGE:
		say(w, "inside its buses %02llx-%02llx", e->arg[0], e->arg[1]);
		break;
	case TLPCRAFT_HOP_TYPE0:
		say(w, "bus %02x is reached, so type 1 becomes type 0", tlp_target(&w->tlp) >> 8);
		break;
	default:
		say(w, "%s", NAME_IN(reasons, e->detail));
	}
}

static void say_delivered(struct words *w)
{
	if (w->event->arg[2]) {
		say(w, "%s copies %s to every link below it", w->to, w->kind);
		return;
	}
	say(w, "%s takes %s", w->to, w->kind);
	if (w->event->detail != TLPCRAFT_NO_BAR)
		say(w, " at %s+0x%llx", tlpcraft_bar_text(w->event->detail), w->event->arg[0]);
	else if (tlp_family(&w->tlp) == TLP_FAMILY_CONFIG)
		say(w, " for register 0x%llx", w->event->arg[0]);
	else if (tlp_is_completion(&w->tlp))
		say(w, " for tag %u", tlp_tag(&w->tlp));
}

static void say_rejected(struct words *w)
{
	struct tlpcraft_cause cause = {
		.reason = w->event->detail,
		.function = w->event->from_id,
		.arg = { w->event->arg[0], w->event->arg[1] },
	};

	tlpcraft_set_cause_name(&cause);
	say(w, "%s: ", w->kind);
	w->length += tlpcraft_cause_message(&cause, w->text + w->length, w->size - w->length);
}

static void say_wait(struct words *w)
{
	const struct tlpcraft_event *e = w->event;
	const struct tlp_order *order = order_at(e->arg[2]);

	say(w, "%s in %s ", w->kind, w->from);
	switch (e->detail) {
	case TLPCRAFT_WAIT_ORDER:
	case TLPCRAFT_WAIT_BROKEN_ORDER:
		say(w, "waits behind %s, %s %s: %s", kind_in(e->arg[0]),
		    e->detail == TLPCRAFT_WAIT_ORDER ? "by" : "breaking", order->name, order->text);
		break;
	case TLPCRAFT_WAIT_CREDIT:
		say(w, "waits for %llu %s credit%s from %s on VC%llu", e->arg[2],
		    tlpcraft_credit_name(e->arg[1]), e->arg[2] == 1 ? "" : "s", w->to, e->arg[0]);
		break;
	case TLPCRAFT_WAIT_ROOM:
		say(w, "waits for room among the %s TLPs that %s has to send",
		    class_name(e->arg[1]), w->to);
		break;
	case TLPCRAFT_WAIT_STALL:
		say(w, "is not accepted: %s TLPs on VC%llu are stalled", class_name(e->arg[1]),
		    e->arg[0]);
		break;
	case TLPCRAFT_WAIT_LOCK:
		say(w, "waits for Unlock, since %s is locked", w->to);
		break;
	case TLPCRAFT_WAIT_TAG:
		say(w, "waits for a tag: all %llu are in use", e->arg[0]);
		break;
	case TLPCRAFT_WAIT_CYCLE:
		say(w, "is step %llu above, which closes the circle", e->arg[0]);
		break;
	default:
		say(w, "waits because the fabric has too many packets in flight");
	}
}

static void say_flow_control(struct words *w)
{
	const struct tlpcraft_event *e = w->event;
	bool init = e->type == TLPCRAFT_EVENT_INIT_FC;

	say(w, "%s from %s to %s: VC%llu %s", init ? "InitFC" : "UpdateFC", w->from, w->to,
	    e->arg[0], init ? "starts with" : "limits are now");
	for (int data = 0; data < 2; data++) {
		say(w, "%s %s ", data ? "," : "", tlpcraft_credit_name(2 * e->detail + data));
		if (init && !e->arg[1 + data])
			say(w, "infinite");
		else
			say(w, "%llu", e->arg[1 + data]);
	}
}

static void say_event(struct words *w)
{
	static const char *const classes[] = {
		[TLPCRAFT_ERROR_CORRECTABLE] = "correctable",
		[TLPCRAFT_ERROR_ADVISORY] = "advisory non-fatal",
		[TLPCRAFT_ERROR_NONFATAL] = "non-fatal",
		[TLPCRAFT_ERROR_FATAL] = "fatal",
	};
	const struct tlpcraft_event *e = w->event;
	const struct tlp_order *order = order_at(e->detail);
	const char *detail = tc_event_detail(e);

	if (e->type == TLPCRAFT_EVENT_SENT)
		say_sent(w);
	else if (e->type == TLPCRAFT_EVENT_HOP)
		say_hop(w);
	else if (e->type == TLPCRAFT_EVENT_DELIVERED)
		say_delivered(w);
	else if (e->type == TLPCRAFT_EVENT_REJECTED)
		say_rejected(w);
	else if (e->type == TLPCRAFT_EVENT_HELD || e->type == TLPCRAFT_EVENT_WAITS)
		say_wait(w);
	else if (e->type == TLPCRAFT_EVENT_INIT_FC || e->type == TLPCRAFT_EVENT_UPDATE_FC)
		say_flow_control(w);
	else if (e->type == TLPCRAFT_EVENT_PASSED)
		say(w, "%s passes %s in %s, %s %s: %s", w->kind, kind_in(e->arg[0]), w->from,
		    order->verdict == TLP_NO_PASS ? "breaking" : "by", order->name, order->text);
	else if (e->type == TLPCRAFT_EVENT_ACK)
		say(w, "ACK %llu from %s to %s: LCRC %08llx is right", e->arg[0], w->from, w->to,
		    e->arg[1]);
	else if (e->type == TLPCRAFT_EVENT_NAK)
		say(w, "NAK %llu from %s to %s: LCRC %08llx came, but the bits give %08llx",
		    e->arg[0], w->from, w->to, e->arg[1], e->arg[2]);
	else if (e->type == TLPCRAFT_EVENT_REPLAY)
		say(w, "%s replays %s, sequence %llu", w->from, w->kind, e->arg[0]);
	else if (e->type == TLPCRAFT_EVENT_ERROR)
		say(w, "%s logs %s (%s)", w->from, detail, NAME_IN(classes, e->arg[0]));
	else if (e->type == TLPCRAFT_EVENT_FAULT)
		say(w, "%s injects the error '%s' on %s", w->from, detail, w->kind);
	else if (e->type == TLPCRAFT_EVENT_INTERRUPT && e->detail)
		say(w, "%s is %s at %s", detail, e->arg[0] ? "asserted" : "deasserted", w->from);
	else if (e->type == TLPCRAFT_EVENT_INTERRUPT)
		say(w, "%s receives an MSI with data 0x%llx", w->from, e->arg[0]);
	else if (e->type == TLPCRAFT_EVENT_NO_SNOOP)
		say(w, "%s has NS set, and goes past the CPU's cached copy of 0x%llx", w->kind,
		    e->arg[0]);
	else if (e->type == TLPCRAFT_EVENT_TIMEOUT)
		say(w, "%s gives up on %s with tag %u after %llu us", w->from, w->kind,
		    tlp_tag(&w->tlp), e->arg[0] / 1000);
	else if (e->type == TLPCRAFT_EVENT_RESET)
		say(w, "%s is reset", w->from);
	else
		say(w, "event %u at %s", e->type, w->from);
}

const char *tc_event_name(unsigned int type)
{
	static const char *const names[] = {
		"sent", "hop", "delivered", "rejected", "passed", "held", "waits", "init-fc",
		"update-fc", "ack", "nak", "replay", "error", "fault", "interrupt", "no-snoop",
		"timeout", "reset",
	};

	return NAME_IN(names, type);
}

static bool is_word(const char *word, size_t length, const char *name)
{
	return strlen(name) == length && !strncasecmp(word, name, length);
}

/* Returns 0 if @word names none. The chain of a stall is a result, and cannot be named. */
static u32 types_named(const char *word, size_t length)
{
	if (is_word(word, length, "link"))
		return GENMASK(TLPCRAFT_EVENT_REPLAY, TLPCRAFT_EVENT_INIT_FC);
	for (unsigned int type = 0; type <= TLPCRAFT_EVENT_RESET; type++)
		if (type != TLPCRAFT_EVENT_WAITS && is_word(word, length, tc_event_name(type)))
			return BIT(type);
	return 0;
}

int tc_event_parse_list(const char *list, u32 *types, struct tlpcraft_error *error)
{
	do {
		size_t length = strcspn(list, ",");
		u32 named = types_named(list, length);

		if (!named) {
			tc_error_input(error, "usage", "a trace has no event '%.*s'", (int)length,
				       list);
			return tc_error_fix(error, -EINVAL,
					    "name link, or words of its second column, as in: link,hop");
		}
		*types |= named;
		list += length;
	} while (*list++);
	return 0;
}

/* A stable word for scripts: why, or which entry, error or fault. NULL if the type has none. */
const char *tc_event_detail(const struct tlpcraft_event *event)
{
	static const char *const hops[] = {
		[TLPCRAFT_HOP_LINK] = "link", [TLPCRAFT_HOP_WINDOW] = "window",
		[TLPCRAFT_HOP_BUS_RANGE] = "bus-range", [TLPCRAFT_HOP_TYPE0] = "type0",
		[TLPCRAFT_HOP_FUNCTION] = "function", [TLPCRAFT_HOP_UPSTREAM] = "upstream",
		[TLPCRAFT_HOP_TO_ROOT] = "to-root", [TLPCRAFT_HOP_BROADCAST] = "broadcast",
	};
	static const char *const waits[] = {
		[TLPCRAFT_WAIT_CREDIT] = "credit", [TLPCRAFT_WAIT_ROOM] = "room",
		[TLPCRAFT_WAIT_STALL] = "stall", [TLPCRAFT_WAIT_LOCK] = "lock",
		[TLPCRAFT_WAIT_TAG] = "tag", [TLPCRAFT_WAIT_BUFFER] = "buffer",
		[TLPCRAFT_WAIT_CYCLE] = "cycle",
	};
	static const char *const interrupts[] = { "MSI", "INTA", "INTB", "INTC", "INTD" };

	switch (event->type) {
	case TLPCRAFT_EVENT_HOP:
		return NAME_IN(hops, event->detail);
	case TLPCRAFT_EVENT_REJECTED:
		return tlpcraft_reason_name(event->detail);
	case TLPCRAFT_EVENT_PASSED:
		return order_at(event->detail)->name;
	case TLPCRAFT_EVENT_HELD:
	case TLPCRAFT_EVENT_WAITS:
		if (event->detail <= TLPCRAFT_WAIT_BROKEN_ORDER)
			return order_at(event->arg[2])->name;
		return NAME_IN(waits, event->detail);
	case TLPCRAFT_EVENT_INIT_FC:
	case TLPCRAFT_EVENT_UPDATE_FC:
		return class_name(event->detail);
	case TLPCRAFT_EVENT_ERROR:
		return error_name(event);
	case TLPCRAFT_EVENT_FAULT:
		return tlpcraft_fault_name(event->detail) ?: "unknown";
	case TLPCRAFT_EVENT_INTERRUPT:
		return NAME_IN(interrupts, event->detail);
	default:
		return NULL;
	}
}

/* A sentence without its full stop. Like scnprintf(), returns the text's length. */
int tc_event_text(const struct tlpcraft_event *event, size_t event_size, char *text,
		  size_t size)
{
	/* The one TLP that can be missing is the read that a DMA engine has no tag for. */
	struct words w = { .event = event, .kind = "the next MRd", .text = text, .size = size };
	const struct tlp_message *message;

	if (!size)
		return 0;
	scnprintf(w.from, sizeof(w.from), TLP_ID_FMT, TLP_ID_ARGS(event->from_id));
	scnprintf(w.to, sizeof(w.to), TLP_ID_FMT, TLP_ID_ARGS(event->to_id));
	if (event_size > sizeof(*event) &&
	    !tlp_parse_cut(&w.tlp, event->wire, event_size - sizeof(*event))) {
		message = tlp_family(&w.tlp) == TLP_FAMILY_MESSAGE ?
			  tlp_message_by_code(tlp_code(&w.tlp)) : NULL;
		w.kind = message ? message->name : tlp_name(&w.tlp);
	}
	say_event(&w);
	return w.length;
}
