// SPDX-License-Identifier: GPL-2.0-only
/*
 * Writes each event of a sim to the file that TLPCRAFT_STEPS names, with the functions whose
 * queues or credits have changed since the last. The fabric makes events only under -w or --trace.
 */
#include "lib/base/event.h"
#include "web/cmd/node.h"
#include "web/port/wrap.h"

#define MAX_STEPS	20000

#define LINK_LAYER	(BIT(TLPCRAFT_EVENT_INIT_FC) | BIT(TLPCRAFT_EVENT_UPDATE_FC) | \
			 BIT(TLPCRAFT_EVENT_ACK))
/* These happen at their "to". In the others, such as a wait, the packet has not got there. */
#define ARRIVALS	(LINK_LAYER | BIT(TLPCRAFT_EVENT_HOP) | BIT(TLPCRAFT_EVENT_REJECTED))

/**
 * struct steps - the file being written
 * @out: the file
 * @count: steps so far
 * @nr_packets: packets so far
 * @number: of the packet in each slot of the fabric's supply
 * @digest: of each function as it was last written
 */
struct steps {
	FILE *out;
	u32 count;
	u32 nr_packets;
	u32 number[SZ_64K];
	u64 digest[FABRIC_MAX_FUNCTIONS];
};

static struct steps steps;

static void put_packet(struct json_object *step, const struct fabric *fabric,
		       const struct fabric_event *event)
{
	size_t slot = event->packet - (struct fabric_packet *)fabric->packets.memory;
	bool is_copy = event->type == TLPCRAFT_EVENT_HOP && event->detail == TLPCRAFT_HOP_BROADCAST;

	if (slot >= ARRAY_SIZE(steps.number))
		return;
	if (event->type == TLPCRAFT_EVENT_SENT || is_copy)
		steps.number[slot] = ++steps.nr_packets;
	render_put_number(step, "packet", steps.number[slot]);
}

static void put_event(struct json_object *step, const struct fabric_event *event)
{
	const struct tlp *tlp = event->packet ? &event->packet->tlp : event->tlp;
	const struct fabric_node *to = event->to ?: event->from;
	u64 room[(sizeof(struct tlpcraft_event) + TLP_MAX_SIZE) / sizeof(u64) + 1];
	struct tlpcraft_event *record = (struct tlpcraft_event *)room;
	char text[TLPCRAFT_TEXT_SIZE];
	size_t size;

	*record = (struct tlpcraft_event){
		.type = event->type,
		.detail = event->detail,
		.from_id = fabric_id(event->from),
		.to_id = fabric_id(to),
		.arg = { event->arg[0], event->arg[1], event->arg[2] },
	};
	size = tlp ? tlp_encode(tlp, record->wire) : 0;
	tc_event_text(record, sizeof(*record) + size, text, sizeof(text));
	render_put_string(step, "event", tc_event_name(event->type));
	render_put_string(step, "message", text);
	render_put_number(step, "from", event->from->index);
	render_put_number(step, "to", to->index);
	render_put_number(step, "at", (BIT(event->type) & ARRIVALS ? to : event->from)->index);
	render_put_bool(step, "link_layer", BIT(event->type) & LINK_LAYER);
	if (!tlp)
		return;
	render_put_string(step, "kind", tlp_name(tlp));
	render_put_string(step, "class", tlp_class_name(tlp_class(tlp)));
	/* A long payload is left out, as a header log would. */
	if (size > 64)
		size = sizeof(u32) * (tlp->nr_prefixes + tlp_header_dws(tlp));
	render_put_bytes(step, "wire", record->wire, size);
}

static void put_changes(struct json_object *nodes, struct fabric *fabric)
{
	fabric_for_each_node(node, fabric) {
		u64 digest = web_node_digest(node);

		if (digest != steps.digest[node->index])
			web_put_node(render_append(nodes), node);
		steps.digest[node->index] = digest;
	}
}

static void write_step(struct fabric *fabric, const struct fabric_event *event)
{
	bool is_cut = steps.count++ == MAX_STEPS;
	struct json_object *step = render_result(is_cut ? "cut" : "step");

	render_put_number(step, "time_ns", fabric->now - fabric->epoch);
	put_event(step, event);
	if (event->packet)
		put_packet(step, fabric, event);
	put_changes(render_put_array(step, "nodes"), fabric);
	render_json(steps.out, step);
	json_object_put(step);
}

static __attribute__((constructor)) void open_steps(void)
{
	const char *path = getenv("TLPCRAFT_STEPS");

	steps.out = path ? fopen(path, "w") : NULL;
}

void __wrap_fabric_trace_event(struct fabric *fabric, const struct fabric_event *event)
{
	__real_fabric_trace_event(fabric, event);
	if (steps.out && steps.count <= MAX_STEPS)
		write_step(fabric, event);
}
