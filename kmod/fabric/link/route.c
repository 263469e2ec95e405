// SPDX-License-Identifier: GPL-2.0-only
/*
 * Routing. A switch is a bridge to an internal bus with more bridges on it. A root complex is
 * such a bus with host memory on it. Each bridge decides by its own registers: what is inside
 * its windows or bus numbers is below it, and everything else is above.
 *
 * Here @in is always the port through which @packet came into the device.
 */
#include "fabric/link/link.h"

#define AT_TRANSLATED	2

static void decide(struct fabric_packet *packet, enum fabric_action action,
		   struct fabric_node *node, enum tlpcraft_hop hop)
{
	packet->route.action = action;
	packet->route.node = node;
	packet->route.hop = hop;
}

/* Keeps the hop that was chosen before, which says how the packet got to @node. */
static void reject(struct fabric_packet *packet, struct fabric_node *node,
		   enum tlpcraft_fabric_reason reason)
{
	packet->route.action = FABRIC_REJECT;
	packet->route.node = node;
	packet->route.reason = reason;
}

static void go_down(struct fabric_packet *packet, struct fabric_node *port, enum tlpcraft_hop hop,
		    u64 first, u64 last)
{
	decide(packet, FABRIC_FORWARD, port, hop);
	packet->route.arg[0] = first;
	packet->route.arg[1] = last;
	if (unlikely(!port->port->peer || port->cfg.in_reset))
		reject(packet, port, fabric_down_reason(port));
}

static struct fabric_node *function_on_bus(struct fabric_node *bridge, u8 devfn)
{
	if (fabric_is_root(bridge) && !devfn)
		return bridge;
	fabric_for_each_child(child, bridge)
		if (child->devfn == devfn)
			return bridge->cfg.in_reset ? NULL : child;
	return NULL;
}

static void deliver(struct fabric_packet *packet, struct fabric_node *function,
		    struct fabric_node *otherwise)
{
	if (function)
		decide(packet, FABRIC_CONSUME, function, TLPCRAFT_HOP_FUNCTION);
	else
		reject(packet, otherwise, TLPCRAFT_REASON_FABRIC_NO_FUNCTION);
}

/* Access Control Services: what a port does with a packet that comes up its link */

static u16 acs(const struct fabric_port *in)
{
	return fabric_reg(in->node, FABRIC_ACS + PCI_ACS_CTRL);
}

static u32 address_type(const struct fabric_packet *packet)
{
	bool has_one = packet->family == TLP_FAMILY_MEMORY || packet->family == TLP_FAMILY_ATOMIC;

	return has_one ? FIELD_GET(TLP_AT, packet->tlp.dw[0]) : 0;
}

static bool violates_acs(const struct fabric_port *in, struct fabric_packet *packet)
{
	if (packet->class == TLP_COMPLETION)
		return false;
	if (acs(in) & PCI_ACS_SV && !fabric_bus_below(in->below, tlp_requester(&packet->tlp) >> 8))
		reject(packet, in->below, TLPCRAFT_REASON_FABRIC_ACS_SOURCE);
	else if (acs(in) & PCI_ACS_TB && address_type(packet))
		reject(packet, in->below, TLPCRAFT_REASON_FABRIC_ACS_TRANSLATED);
	else
		return false;
	return true;
}

/* Whether a packet for a peer must go upstream instead. @own: that peer is below the same port. */
static bool redirects(const struct fabric_port *in, const struct fabric_packet *packet, bool own)
{
	if (own)
		return acs(in) & PCI_ACS_UF;
	/* Only a read's completion has to stay behind the writes that were redirected. */
	if (packet->class == TLP_COMPLETION)
		return acs(in) & PCI_ACS_CR && tlp_has_data(&packet->tlp) &&
		       !tlp_flag(&packet->tlp, TLP_RO);
	return acs(in) & PCI_ACS_RR &&
	       !(acs(in) & PCI_ACS_DT && address_type(packet) == AT_TRANSLATED);
}

/* By address: memory, I/O and atomic requests, and a form of message */

static inline const struct fabric_range *window_for(const struct fabric_node *bridge,
						    const struct fabric_packet *packet)
{
	return fabric_window_at(bridge, packet->family, packet->address);
}

static inline bool space_enabled(struct fabric_packet *packet, struct fabric_node *node)
{
	bool io = packet->family == TLP_FAMILY_IO;

	if (likely(node->cfg.command & (io ? PCI_COMMAND_IO : PCI_COMMAND_MEMORY) &&
		   !node->cfg.d3hot))
		return true;
	reject(packet, node, node->cfg.d3hot ? TLPCRAFT_REASON_FABRIC_D3HOT :
	       io ? TLPCRAFT_REASON_FABRIC_IO_OFF : TLPCRAFT_REASON_FABRIC_MEMORY_OFF);
	return false;
}

static bool bus_master_on(struct fabric_packet *packet, struct fabric_node *bridge)
{
	if (bridge->cfg.command & PCI_COMMAND_MASTER || packet->family == TLP_FAMILY_MESSAGE)
		return true;
	reject(packet, bridge, TLPCRAFT_REASON_FABRIC_MASTER_OFF);
	return false;
}

/* Whether the first byte of a request is in @bar */
bool fabric_in_bar(const struct fabric_bar *bar, const struct fabric_packet *packet)
{
	return packet->address - bar->address < bar->size &&
	       (packet->family == TLP_FAMILY_IO) == !!(bar->type & PCI_BASE_ADDRESS_SPACE_IO);
}

static inline bool claim_by_bar(struct fabric_packet *packet, struct fabric_node *node, int bar,
				enum tlpcraft_hop hop)
{
	if (!fabric_in_bar(&node->bar[bar], packet))
		return false;
	decide(packet, FABRIC_CONSUME, node, hop);
	packet->route.bar = bar;
	packet->route.offset = packet->address - node->bar[bar].address;
	space_enabled(packet, node);
	return true;
}

static bool is_msi(const struct fabric_packet *packet)
{
	return packet->tlp.kind == TLP_MWR && packet->address - FABRIC_MSI_BASE < FABRIC_MSI_SIZE;
}

/* For a claimed function, the root is an IOMMU that translates only the addresses of its buffer. */
static void translate(const struct fabric_port *in, struct fabric_packet *packet,
		      const struct fabric_bar *buffer)
{
	u64 offset = packet->address - buffer->address;

	decide(packet, FABRIC_CONSUME, in->device, TLPCRAFT_HOP_UPSTREAM);
	if (offset < buffer->size) {
		packet->route.bar = TLPCRAFT_BUFFER;
		packet->route.offset = offset;
	} else if (!is_msi(packet)) {
		reject(packet, in->device, TLPCRAFT_REASON_FABRIC_IOMMU);
	}
}

static bool claim_for_host(struct fabric *fabric, const struct fabric_port *in,
			   struct fabric_packet *packet)
{
	const struct fabric_claim *claim = in->below ? fabric_claim_of(fabric, &packet->tlp) : NULL;

	if (claim && packet->family != TLP_FAMILY_MESSAGE &&
	    packet->family != TLP_FAMILY_IO) {
		translate(in, packet, &claim->buffer);
		return true;
	}
	/* Host memory is the root's only BAR. */
	if (claim_by_bar(packet, in->device, 0, TLPCRAFT_HOP_UPSTREAM))
		return true;
	if (!is_msi(packet))
		return false;
	decide(packet, FABRIC_CONSUME, in->device, TLPCRAFT_HOP_UPSTREAM);
	return true;
}

static bool enters_from_below(const struct fabric_port *in, struct fabric_packet *packet)
{
	if (window_for(in->below, packet) && !redirects(in, packet, true))
		reject(packet, in->below, TLPCRAFT_REASON_FABRIC_OWN_WINDOW);
	else if (packet->tlp.kind == TLP_MRDLK)
		reject(packet, in->below, TLPCRAFT_REASON_FABRIC_LOCK_FROM_BELOW);
	else
		return bus_master_on(packet, in->below);
	return false;
}

/* Returns whether it is for the switch's internal bus; if not, it has been routed. */
static bool stays_in_switch(const struct fabric_port *in, struct fabric_packet *packet)
{
	if (window_for(in->device, packet) &&
	    !(unlikely(acs(in)) && redirects(in, packet, window_for(in->below, packet))))
		return !in->from_above || space_enabled(packet, in->device);

	if (in->from_above) {
		reject(packet, in->device, TLPCRAFT_REASON_FABRIC_UNCLAIMED);
	} else {
		decide(packet, FABRIC_FORWARD, in->device, TLPCRAFT_HOP_UPSTREAM);
		bus_master_on(packet, in->device);
	}
	return false;
}

static void route_by_address(struct fabric *fabric, const struct fabric_port *in,
			     struct fabric_packet *packet)
{
	if (in->below && !enters_from_below(in, packet))
		return;
	if (fabric_is_root(in->device) ? claim_for_host(fabric, in, packet) :
					 !stays_in_switch(in, packet))
		return;

	fabric_for_each_child(port, in->device) {
		const struct fabric_range *window = window_for(port, packet);

		if (window) {
			go_down(packet, port, TLPCRAFT_HOP_WINDOW, window->first, window->last);
			space_enabled(packet, port);
			return;
		}
	}
	reject(packet, in->below ?: in->device, TLPCRAFT_REASON_FABRIC_UNCLAIMED);
}

/* By ID: config requests, completions and some messages */

/* Bus 0 is the root's, so a bridge that still has it as its secondary bus leads nowhere. */
bool fabric_bus_below(const struct fabric_node *bridge, u8 bus)
{
	u8 secondary = bridge->cfg.secondary;

	return secondary &&
	       (bus == secondary || (bus > secondary && bus <= bridge->cfg.subordinate));
}

static struct fabric_node *go_down_to_bus(const struct fabric_port *in,
					  struct fabric_packet *packet, u8 bus)
{
	fabric_for_each_child(port, in->device) {
		if (fabric_bus_below(port, bus)) {
			go_down(packet, port, TLPCRAFT_HOP_BUS_RANGE, port->cfg.secondary,
				port->cfg.subordinate);
			return port;
		}
	}
	reject(packet, in->below ?: in->device, TLPCRAFT_REASON_FABRIC_NO_BUS);
	return NULL;
}

static bool is_type0(const struct tlp *tlp)
{
	return tlp->kind == TLP_CFGRD0 || tlp->kind == TLP_CFGWR0;
}

/* The ECRC does not cover the type bit, so that bridges can change it. */
void fabric_set_config_type(struct tlp *tlp, bool type1)
{
	tlp->dw[0] = (tlp->dw[0] & ~FIELD_PREP(TLP_TYPE, 1)) | FIELD_PREP(TLP_TYPE, type1);
	tlp->kind = tlp_kind_of(FIELD_GET(TLP_FMT_TYPE, tlp->dw[0]));
}

static void route_type1(const struct fabric_port *in, struct fabric_packet *packet, u8 bus,
			u8 devfn)
{
	struct fabric_node *port;

	if (in->from_above && !fabric_bus_below(in->device, bus)) {
		reject(packet, in->device, TLPCRAFT_REASON_FABRIC_NO_BUS);
	} else if (in->device->cfg.d3hot) {
		reject(packet, in->device, TLPCRAFT_REASON_FABRIC_D3HOT);
	} else if (in->from_above && bus == in->device->cfg.secondary) {
		deliver(packet, function_on_bus(in->device, devfn), in->device);
		packet->route.hop = TLPCRAFT_HOP_TYPE0;
	} else {
		port = go_down_to_bus(in, packet, bus);
		if (port && port->cfg.d3hot)
			reject(packet, port, TLPCRAFT_REASON_FABRIC_D3HOT);
		if (!port || bus != port->cfg.secondary || packet->route.action != FABRIC_FORWARD)
			return;
		/* A link has one device, which would respond to every device number. */
		if (devfn >> 3)
			reject(packet, port, TLPCRAFT_REASON_FABRIC_NOT_DEVICE0);
		else
			packet->route.hop = TLPCRAFT_HOP_TYPE0;
	}
}

static void route_config(struct fabric *fabric, const struct fabric_port *in,
			 struct fabric_packet *packet)
{
	u16 target = tlp_target(&packet->tlp);

	if (in->below)
		reject(packet, in->below, TLPCRAFT_REASON_FABRIC_CONFIG_FROM_BELOW);
	else if (!is_type0(&packet->tlp))
		route_type1(in, packet, target >> 8, target);
	else if (in->from_above)
		deliver(packet, target % 8 ? NULL : in->device, in->device);
	else
		deliver(packet, function_on_bus(in->device, target), in->device);
}

static __always_inline void route_by_id(const struct fabric_port *in, struct fabric_packet *packet,
					u16 id)
{
	bool root = fabric_is_root(in->device);
	u8 bus = id >> 8;
	bool own = in->below && fabric_bus_below(in->below, bus);
	bool redirected = unlikely(acs(in)) && bus != in->device->cfg.secondary &&
			  redirects(in, packet, own);

	if (own && !redirected)
		reject(packet, in->below, TLPCRAFT_REASON_FABRIC_OWN_BUS);
	else if (in->from_above && id == in->device->id)
		deliver(packet, in->device, NULL);
	else if (in->from_above && !fabric_bus_below(in->device, bus))
		reject(packet, in->device, TLPCRAFT_REASON_FABRIC_NO_BUS);
	else if (!root && (redirected || !fabric_bus_below(in->device, bus)))
		decide(packet, FABRIC_FORWARD, in->device, TLPCRAFT_HOP_UPSTREAM);
	else if (bus == in->device->cfg.secondary)
		deliver(packet, function_on_bus(in->device, id), in->below ?: in->device);
	else
		go_down_to_bus(in, packet, bus);
}

static void route_completion(struct fabric *fabric, const struct fabric_port *in,
			     struct fabric_packet *packet)
{
	struct fabric_node *entry = in->below ?: in->device;
	u16 requester = tlp_target(&packet->tlp);	/* a completion has it in that place */
	const struct fabric_transaction *own;

	route_by_id(in, packet, requester);
	if (likely(packet->route.node == in->device && packet->route.action == FABRIC_CONSUME) ||
	    (!entry->tags.outstanding && !in->device->tags.outstanding))
		return;

	/* Roots and ports send under any Requester ID that they are given. */
	own = fabric_find_transaction(fabric, requester, tlp_tag(&packet->tlp));
	if (own &&
	    (own->node == entry || (own->node == in->device && fabric_is_root(in->device))) &&
	    (in->below || in->from_above || packet->route.action != FABRIC_FORWARD))
		deliver(packet, own->node, NULL);
}

/* Implicitly: the other messages, which need no address since a tree has one root */

static void route_to_root(const struct fabric_port *in, struct fabric_packet *packet)
{
	u8 code = tlp_code(&packet->tlp);
	bool error = code >= TLP_MSG_ERR_COR && code <= TLP_MSG_ERR_FATAL;
	bool root = fabric_is_root(in->device);
	bool contained = in->below && fabric_dpc_stops(in->below, code);

	if (contained || (root && in->below && (error || code == TLP_MSG_PM_PME)))
		decide(packet, FABRIC_CONSUME, in->below, TLPCRAFT_HOP_TO_ROOT);
	else
		decide(packet, root ? FABRIC_CONSUME : FABRIC_FORWARD, in->device,
		       TLPCRAFT_HOP_TO_ROOT);

	if (!error || !in->below || contained)
		return;
	if (!(fabric_reg(in->below, PCI_BRIDGE_CONTROL) & PCI_BRIDGE_CTL_SERR))
		reject(packet, in->below, TLPCRAFT_REASON_FABRIC_SERR_OFF);
	else if (!root && !(fabric_reg(in->device, PCI_BRIDGE_CONTROL) & PCI_BRIDGE_CTL_SERR))
		reject(packet, in->device, TLPCRAFT_REASON_FABRIC_SERR_OFF);
}

static void route_message(struct fabric *fabric, const struct fabric_port *in,
			  struct fabric_packet *packet)
{
	switch (tlp_routing(&packet->tlp)) {
	case TLP_ROUTE_TO_ROOT:
		route_to_root(in, packet);
		break;
	case TLP_ROUTE_BY_ADDRESS:
		route_by_address(fabric, in, packet);
		break;
	case TLP_ROUTE_BY_ID:
		route_by_id(in, packet, tlp_target(&packet->tlp));
		break;
	case TLP_ROUTE_BROADCAST:
		decide(packet, FABRIC_BROADCAST, in->device, TLPCRAFT_HOP_BROADCAST);
		break;
	default:
		/* Local and gathered messages, and the reserved routings, end here. */
		deliver(packet, in->below ?: in->device, NULL);
	}
}

/* In an endpoint, which only has to find the function, starting at function 0 */

static void find_bar(struct fabric_packet *packet, struct fabric_node *first)
{
	for (struct fabric_node *function = first; function; function = function->sibling) {
		for (int bar = 0; bar < TLPCRAFT_NR_BARS; bar++)
			if (claim_by_bar(packet, function, bar, TLPCRAFT_HOP_FUNCTION))
				break;
		if (packet->route.node && packet->route.action == FABRIC_CONSUME)
			return;
	}
	if (!packet->route.node)
		reject(packet, first, TLPCRAFT_REASON_FABRIC_UNCLAIMED);
}

static void route_in_endpoint(struct fabric *fabric, const struct fabric_port *in,
			      struct fabric_packet *packet)
{
	struct fabric_node *first = in->node;
	const struct tlp *tlp = &packet->tlp;
	enum tlp_family family = packet->family;
	u8 routing = family == TLP_FAMILY_MESSAGE ? tlp_routing(tlp) : TLP_ROUTE_BY_ADDRESS;

	if (family == TLP_FAMILY_COMPLETION)
		deliver(packet, function_on_bus(first->parent, tlp_requester(tlp) % 8) ?: first,
			NULL);
	else if (family == TLP_FAMILY_CONFIG && !is_type0(tlp))
		reject(packet, first, TLPCRAFT_REASON_FABRIC_TYPE1_AT_ENDPOINT);
	else if (family == TLP_FAMILY_CONFIG || routing == TLP_ROUTE_BY_ID)
		deliver(packet, function_on_bus(first->parent, tlp_target(tlp) % 8), first);
	else if (routing != TLP_ROUTE_BY_ADDRESS)
		deliver(packet, first, NULL);
	else
		find_bar(packet, first);
}

typedef void route_fn(struct fabric *fabric, const struct fabric_port *in,
		      struct fabric_packet *packet);

static route_fn *const route_by_family[] = {
	[TLP_FAMILY_NONE] = route_by_address,
	[TLP_FAMILY_MEMORY] = route_by_address,
	[TLP_FAMILY_ATOMIC] = route_by_address,
	[TLP_FAMILY_IO] = route_by_address,
	[TLP_FAMILY_CONFIG] = route_config,
	[TLP_FAMILY_MESSAGE] = route_message,
	[TLP_FAMILY_COMPLETION] = route_completion,
};

/* Decides what the device does with @packet, which came through @in. Changes nothing else. */
void fabric_route(struct fabric *fabric, const struct fabric_port *in, struct fabric_packet *packet)
{
	route_fn *route = fabric_is_endpoint(in->node) ? route_in_endpoint :
							 route_by_family[packet->family];

	packet->route.node = NULL;
	packet->route.from_outbox = fabric_is_outbox(in);
	packet->route.hop = TLPCRAFT_HOP_FUNCTION;
	packet->route.bar = TLPCRAFT_NO_BAR;
	packet->route.offset = packet->of_config ? tlp_register(&packet->tlp) : 0;

	if (unlikely(acs(in)) && violates_acs(in, packet))
		return;
	route(fabric, in, packet);
}

void fabric_trace_hop(struct fabric *fabric, const struct fabric_port *ingress,
		      const struct fabric_packet *packet)
{
	const struct fabric_route *route = &packet->route;
	bool ranged = route->hop == TLPCRAFT_HOP_WINDOW || route->hop == TLPCRAFT_HOP_BUS_RANGE;

	fabric_trace(fabric, HOP, .detail = route->hop, .from = ingress->node, .to = route->node,
		     .packet = packet,
		     .arg = { ranged ? route->arg[0] : 0, ranged ? route->arg[1] : 0 });
}
