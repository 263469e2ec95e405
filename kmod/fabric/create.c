// SPDX-License-Identifier: GPL-2.0-only
/* Builds a live fabric from a description. All of its memory is allocated here. */
#include "fabric/run.h"

#define MAX_DEVICES	32
#define MAX_FUNCTIONS	8

void fabric_destroy(struct tlpcraft_target *target)
{
	struct fabric *fabric = container_of(target, struct fabric, target);

	/* Backwards, since a node may share the ports of earlier ones. */
	for (u32 i = fabric->nr_nodes; i--;) {
		struct fabric_node *node = &fabric->node[i];

		for (int bar = 0; bar < TLPCRAFT_NR_BARS; bar++)
			tlp_free(node->bar[bar].storage);
		tlp_free(node->state);
		fabric_forget_claim(fabric, node);
		if (fabric_owns_port(node))
			tlp_free(node->port);
		if (!fabric_faces_down(node))
			tlp_free(node->outbox);
	}
	tlp_free(fabric->transactions.memory);
	tlp_free(fabric->buffers.memory);
	tlp_free(fabric->packets.memory);
	tlp_free(fabric->kept.buffer);
	tlp_free(fabric);
}

/* A port gets the next device number, and an endpoint the next function number. */
static int add_child(struct fabric_node *parent, struct fabric_node *node,
		     struct fabric_error *error)
{
	struct fabric_node **place = &parent->child;
	u32 number = fabric_is_root(parent);

	for (; *place; place = &(*place)->sibling)
		number++;
	if (fabric_is_endpoint(node) && number == MAX_FUNCTIONS)
		return fabric_invalid(error, FABRIC_NR_KEYS,
				      "a device has at most 8 functions; put this one below another port");
	if (number == MAX_DEVICES)
		return fabric_invalid(error, FABRIC_NR_KEYS,
				      "a bus has at most 32 devices; put this port on another switch");
	node->devfn = fabric_faces_down(node) ? number << 3 : number;
	*place = node;
	return 0;
}

static int place_node(struct fabric *fabric, struct fabric_node *node,
		      const struct fabric_spec *spec, struct fabric_error *error)
{
	const char *above;

	if (spec->parent >= node->index)
		return fabric_invalid(error, FABRIC_NR_KEYS,
				      "the function above it must come first");
	node->parent = &fabric->node[spec->parent];
	if (fabric_check_position(node, spec->name, error))
		return -EINVAL;

	above = fabric_is_root(node->parent) ? "" : node->parent->path;
	if (strlen(above) + strlen(spec->name) + 2 > sizeof(node->path))
		return fabric_invalid(error, FABRIC_NR_KEYS,
				      "its path is longer than %d characters; use shorter names",
				      TLPCRAFT_PATH_SIZE - 1);
	scnprintf(node->path, sizeof(node->path), "%s%s%s", above, *above ? "/" : "", spec->name);
	fabric_for_each_child(sibling, node->parent)
		if (!strcasecmp(sibling->path, node->path))
			return fabric_invalid(error, FABRIC_NR_KEYS,
					      "two functions have this path");
	return add_child(node->parent, node, error);
}

static int fill_settings(struct fabric_node *node, struct fabric_error *error)
{
	struct fabric_settings *settings = &node->settings;

	for (enum fabric_key key = 0; key < FABRIC_NR_KEYS; key++) {
		if (settings->given & BIT_ULL(key) && fabric_check_key(node, key, error))
			return -EINVAL;
		settings->value[key] = fabric_settings_value(settings, key);
		settings->given |= BIT_ULL(key);
	}
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		u64 bar = settings->value[FABRIC_KEY_BAR0 + i];

		node->bar[i] = (struct fabric_bar){ .size = bar & ~FABRIC_BAR_TYPE,
			.type = bar & FABRIC_BAR_TYPE };
	}
	if (fabric_is_root(node)) {
		node->bar[0].size = fabric_setting(node, MEMORY);
		node->bar[0].type = upper_32_bits(fabric_setting(node, MEMORY_BASE)) ?
				    PCI_BASE_ADDRESS_MEM_TYPE_64 : 0;
	}
	return fabric_check_settings(node, error);
}

static int describe_node(struct fabric *fabric, struct fabric_node *node,
			 const struct fabric_spec *spec, struct fabric_error *error)
{
	node->index = node - fabric->node;
	node->settings = spec->settings;
	node->model = fabric_settings_value(&spec->settings, FABRIC_KEY_MODEL);
	if (node->index == FABRIC_ROOT) {
		if (node->model && !fabric_is_root(node))
			return fabric_invalid(error, FABRIC_KEY_MODEL,
					      "the root's model can only be root");
		node->model = FABRIC_MODEL_ROOT;
		fabric_setting(node, MODEL) = FABRIC_MODEL_ROOT;
		node->settings.given |= BIT_ULL(FABRIC_KEY_MODEL);
		scnprintf(node->path, sizeof(node->path), FABRIC_ROOT_NAME);
	} else if (place_node(fabric, node, spec, error)) {
		return -EINVAL;
	}
	node->ops = fabric_model_ops(node->model);
	return fill_settings(node, error);
}

static int count_memory(const struct fabric_node *node, u64 *total, struct fabric_error *error)
{
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		*total += node->bar[i].size;
		if (*total > FABRIC_MAX_MEMORY) {
			fabric_invalid(error, FABRIC_KEY_BAR0 + i,
				       "with bar%d the fabric has more than %lluM of memory; use smaller BARs",
				       i, FABRIC_MAX_MEMORY >> 20);
			return -E2BIG;
		}
	}
	return 0;
}

static struct fabric_port *new_port(struct fabric_node *node, u8 nr_vcs)
{
	struct fabric_port *port = tlp_zalloc(sizeof(*port) + nr_vcs * sizeof(*port->vc));

	if (!port)
		return NULL;
	port->node = node;
	port->device = fabric_device(node);
	port->below = fabric_faces_down(node) ? node : NULL;
	port->upper = fabric_faces_down(node) ? node : node->parent;
	port->error = fabric_raise_correctable;
	port->nr_vcs = nr_vcs;
	port->last_vc = port->vc;
	port->transmitter.run = fabric_transmit;
	for (u8 vc = 0; vc < nr_vcs; vc++) {
		port->vc[vc].next = &port->vc[(vc ?: nr_vcs) - 1];
		port->vc[vc].receiver.run = fabric_receive;
		fabric_queue_init(&port->vc[vc].tx, port, vc, fabric_credit_gate,
				  &port->transmitter);
		fabric_queue_init(&port->vc[vc].rx, port, vc, fabric_receive_gate,
				  &port->vc[vc].receiver);
	}
	return port;
}

static void set_peer(struct fabric_port *port, struct fabric_port *peer)
{
	port->peer = peer;
	for (u8 vc = 0; vc < port->nr_vcs; vc++)
		port->vc[vc].peer = &peer->vc[vc];
}

static int connect(struct fabric_node *node, u8 nr_vcs)
{
	if (!fabric_is_endpoint(node)) {
		node->outbox = fabric_faces_down(node) ? node->parent->outbox :
			new_port(node, FABRIC_NR_TCS);
		if (!node->outbox)
			return -ENOMEM;
		node->outbox->is_outbox = true;
	}
	if (fabric_is_root(node))
		return 0;
	if (node->devfn % 8) {
		node->port = node->parent->child->port;
		return 0;
	}
	node->port = new_port(node, nr_vcs);
	if (!node->port)
		return -ENOMEM;
	if (!fabric_faces_down(node)) {
		node->port->from_above = true;
		set_peer(node->port, node->parent->port);
		set_peer(node->parent->port, node->port);
	}
	return 0;
}

static int allocate_node(struct fabric_node *node)
{
	fabric_list_init(&node->tags.waiting);
	node->tags.allocator.run = fabric_allocate_tags;
	if (node->ops->state_size) {
		node->state = tlp_zalloc(node->ops->state_size);
		if (!node->state)
			return -ENOMEM;
	}
	if (node->ops->init)
		node->ops->init(node);
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		if (!node->bar[i].size || fabric_is_registers(node, i))
			continue;
		node->bar[i].storage = tlp_zalloc(node->bar[i].size);
		if (!node->bar[i].storage)
			return -ENOMEM;
	}
	return 0;
}

static int allocate(struct fabric *fabric)
{
	u8 nr_vcs = fabric_setting(fabric_root(fabric), VCS);

	fabric_list_init(&fabric->ready);
	fabric_list_init(&fabric->later);
	fabric_list_init(&fabric->open);
	fabric_list_init(&fabric->ended);
	fabric_for_each_node(node, fabric)
		if (connect(node, nr_vcs) || allocate_node(node))
			return -ENOMEM;

	if (fabric_mempool_init(&fabric->buffers, ALIGN(TLP_MAX_SIZE, 8), FABRIC_NR_BUFFERS) ||
	    fabric_mempool_init(&fabric->packets, sizeof(struct fabric_packet), FABRIC_NR_PACKETS))
		return -ENOMEM;
	return fabric_mempool_init(&fabric->transactions, sizeof(struct fabric_transaction),
				   FABRIC_NR_TRANSACTIONS);
}

static int build(struct fabric *fabric, const struct fabric_spec *specs, struct fabric_error *error)
{
	u64 memory = 0;

	fabric_for_each_node(node, fabric) {
		u32 index = node - fabric->node;
		int err = describe_node(fabric, node, &specs[index], error) ?:
			  count_memory(node, &memory, error);

		if (err) {
			error->index = index;
			return err;
		}
	}
	return allocate(fabric);
}

int fabric_create(const struct fabric_spec *specs, unsigned int count,
		  struct tlpcraft_target **target, struct fabric_error *error)
{
	struct fabric *fabric;
	int err;

	error->index = FABRIC_ROOT;
	if (!count)
		return fabric_invalid(error, FABRIC_NR_KEYS, "a fabric needs a root");
	if (count > FABRIC_MAX_FUNCTIONS) {
		error->index = FABRIC_MAX_FUNCTIONS;
		fabric_invalid(error, FABRIC_NR_KEYS,
			       "a fabric has at most %d functions, with its root",
			       FABRIC_MAX_FUNCTIONS);
		return -E2BIG;
	}

	fabric = tlp_zalloc(sizeof(*fabric) + count * sizeof(*fabric->node));
	if (fabric)
		fabric->nr_nodes = count;
	err = fabric ? build(fabric, specs, error) : -ENOMEM;
	if (err == -ENOMEM)
		fabric_invalid(error, FABRIC_NR_KEYS, "there is not enough memory for the fabric");
	if (err) {
		if (fabric)
			fabric_destroy(&fabric->target);
		return err;
	}
	fabric->target.ops = &fabric_target_ops;
	fabric_restart(fabric);
	fabric->random = fabric_setting(fabric_root(fabric), SEED);
	*target = &fabric->target;
	return 0;
}
