// SPDX-License-Identifier: GPL-2.0-only
/* A function of a fabric as the page draws it: what it claims, its queues and its credits. */
#include "web/cmd/node.h"

static __printf(2, 3) void add_fact(struct json_object *facts, const char *format, ...)
{
	char text[TEXT_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	render_append_string(facts, text);
}

static void put_facts(struct json_object *facts, const struct fabric_node *node)
{
	static const char *const windows[] = { "memory", "prefetchable", "I/O" };
	const struct fabric_decoded *cfg = &node->cfg;

	if (fabric_is_bridge(node))
		add_fact(facts, "buses %02x-%02x", cfg->secondary, cfg->subordinate);
	for (int i = 0; fabric_is_bridge(node) && i < FABRIC_NR_WINDOWS; i++)
		if (cfg->window[i].first <= cfg->window[i].last)
			add_fact(facts, "%s window 0x%llx-0x%llx", windows[i], cfg->window[i].first,
				 cfg->window[i].last);
	for (const struct fabric_bar *bar = node->bar; bar < node->bar + TLPCRAFT_NR_BARS; bar++)
		if (bar->size)
			add_fact(facts, "%s 0x%llx-0x%llx", fabric_is_root(node) ? "host memory" :
				 tlpcraft_bar_text(bar - node->bar), bar->address,
				 bar->address + bar->size - 1);
}

static void put_queue(struct json_object *array, const struct fabric_queue *queue, const char *side)
{
	for (enum tlp_class class = 0; class < TLP_NR_CLASSES; class++) {
		struct json_object *object;

		if (!queue->count[class])
			continue;
		object = render_append(array);
		/* An outbox has a queue for each TC, and no VCs. */
		render_put_number(object, "vc", fabric_is_outbox(queue->port) ? 0 : queue->vc);
		render_put_string(object, "side", side);
		render_put_string(object, "class", tlp_class_name(class));
		render_put_number(object, "count", queue->count[class]);
	}
}

static void put_credits(struct json_object *array, const struct fabric_port *port, u8 vc)
{
	for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES; type++) {
		const struct fabric_credits *credits = &port->vc[vc].credits[type];
		struct json_object *object = render_append(array);

		render_put_number(object, "vc", vc);
		render_put_string(object, "pool", tlpcraft_credit_name(type));
		render_put_string(object, "class", tlp_class_name(type / 2));
		render_put_number(object, "size", credits->size);
		render_put_number(object, "available",
				  credits->size ? fabric_credits_available(credits, type) : 0);
	}
}

static const struct fabric_port *own_port(const struct fabric_node *node)
{
	return fabric_owns_port(node) ? node->port : NULL;
}

void web_put_node(struct json_object *object, const struct fabric_node *node)
{
	struct json_object *queues = render_put_array(object, "queues");
	struct json_object *credits = render_put_array(object, "credits");
	const struct fabric_port *port = own_port(node);

	render_put_number(object, "index", node->index);
	if (node->parent)
		render_put_number(object, "parent", node->parent->index);
	render_put_string(object, "name", node->parent ? basename(node->path) : FABRIC_ROOT_NAME);
	render_put_string(object, "model", fabric_model_name(node->model));
	render_put_format(object, "id", TLP_ID_FMT, TLP_ID_ARGS(fabric_id(node)));
	render_put_bool(object, "linked", node->parent && fabric_faces_down(node->parent));
	put_facts(render_put_array(object, "facts"), node);

	for (u8 vc = 0; node->outbox && vc < node->outbox->nr_vcs; vc++)
		put_queue(queues, &node->outbox->vc[vc].rx, "to route");
	if (!port || !port->peer)
		return;
	render_put_number(object, "peer", port->peer->node->index);
	for (u8 vc = 0; vc < port->nr_vcs; vc++) {
		put_queue(queues, &port->vc[vc].tx, "to send");
		put_queue(queues, &port->vc[vc].rx, "received");
		put_credits(credits, port, vc);
	}
}

static u64 mix(u64 digest, const void *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		digest = (digest ^ ((const u8 *)bytes)[i]) * 0x100000001b3;
	return digest;
}

static u64 mix_port(u64 digest, const struct fabric_port *port)
{
	for (u8 vc = 0; port && vc < port->nr_vcs; vc++) {
		digest = mix(digest, port->vc[vc].tx.count, sizeof(port->vc[vc].tx.count));
		digest = mix(digest, port->vc[vc].rx.count, sizeof(port->vc[vc].rx.count));
		digest = mix(digest, port->vc[vc].credits, sizeof(port->vc[vc].credits));
	}
	return digest;
}

u64 web_node_digest(const struct fabric_node *node)
{
	u64 digest = mix(1 + fabric_id(node), &node->cfg, sizeof(node->cfg));

	digest = mix(digest, node->bar, sizeof(node->bar));
	return mix_port(mix_port(digest, own_port(node)), node->outbox);
}
