// SPDX-License-Identifier: GPL-2.0-only
/*
 * Routing. A switch is a bridge to an internal bus with more bridges on it. A root complex is
 * such a bus with host memory on it. Each bridge decides by its own registers: what is inside
 * its windows or bus numbers is below it, and everything else is above.
 */
#include "fabric/link/link.h"

#define AT_TRANSLATED	2

/* A packet inside a root or switch, and how it came in */
struct lookup {
	struct fabric *fabric;
	const struct tlp *tlp;
	struct fabric_route *route;
	struct fabric_node *hub;	/* the root, or the switch's upstream port */
	struct fabric_node *below;	/* the port through which it came up, if it did */
	u16 acs;			/* the ACS controls that are on in @below */
	bool from_above;
};

static void decide(struct fabric_route *route, enum fabric_action action, struct fabric_node *node,
		   enum tlpcraft_hop hop)
{
	route->action = action;
	route->node = node;
	route->hop = hop;
}

/* Keeps the hop that was chosen before, which says how the packet got to @node. */
static void reject(struct fabric_route *route, struct fabric_node *node,
		   enum tlpcraft_fabric_reason reason)
{
	route->action = FABRIC_REJECT;
	route->node = node;
	route->reason = reason;
}

static void go_down(struct fabric_route *route, struct fabric_node *port, enum tlpcraft_hop hop,
		    u64 first, u64 last)
{
	decide(route, FABRIC_FORWARD, port, hop);
	route->arg[0] = first;
	route->arg[1] = last;
	if (unlikely(!port->port->peer || port->cfg.in_reset))
		reject(route, port, fabric_down_reason(port));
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

static void deliver(struct fabric_route *route, struct fabric_node *function,
		    struct fabric_node *otherwise)
{
	if (function)
		decide(route, FABRIC_CONSUME, function, TLPCRAFT_HOP_FUNCTION);
	else
		reject(route, otherwise, TLPCRAFT_REASON_FABRIC_NO_FUNCTION);
}

/* Access Control Services: what a port does with a packet that comes up its link */

static u32 address_type(const struct tlp *tlp)
{
	bool has_one = tlp_family(tlp) == TLP_FAMILY_MEMORY || tlp_family(tlp) == TLP_FAMILY_ATOMIC;

	return has_one ? FIELD_GET(TLP_AT, tlp->dw[0]) : 0;
}

static bool violates_acs(struct lookup *j)
{
	if (tlp_is_completion(j->tlp))
		return false;
	if (j->acs & PCI_ACS_SV && !fabric_bus_below(j->below, tlp_requester(j->tlp) >> 8))
		reject(j->route, j->below, TLPCRAFT_REASON_FABRIC_ACS_SOURCE);
	else if (j->acs & PCI_ACS_TB && address_type(j->tlp))
		reject(j->route, j->below, TLPCRAFT_REASON_FABRIC_ACS_TRANSLATED);
	else
		return false;
	return true;
}

/* Whether a packet for a peer must go upstream instead. @own: that peer is below the same port. */
static bool redirects(const struct lookup *j, bool own)
{
	if (own)
		return j->acs & PCI_ACS_UF;
	/* Only a read's completion has to stay behind the writes that were redirected. */
	if (tlp_is_completion(j->tlp))
		return j->acs & PCI_ACS_CR && tlp_has_data(j->tlp) && !tlp_flag(j->tlp, TLP_RO);
	return j->acs & PCI_ACS_RR &&
	       !(j->acs & PCI_ACS_DT && address_type(j->tlp) == AT_TRANSLATED);
}

/* By address: memory, I/O and atomic requests, and a form of message */

const struct fabric_range *fabric_window_for(const struct fabric_node *bridge,
					     const struct tlp *tlp)
{
	const struct fabric_range *window = bridge->cfg.window;
	u64 address = tlp_address(tlp);

	if (tlp_family(tlp) == TLP_FAMILY_IO)
		window += FABRIC_WINDOW_IO;
	else if (address < window->first || address > window->last)
		window += FABRIC_WINDOW_PREFETCH;
	return address >= window->first && address <= window->last ? window : NULL;
}

/* The BAR that holds the first byte of a request, or -1 */
int fabric_bar_for(const struct fabric_node *node, const struct tlp *tlp)
{
	bool io = tlp_family(tlp) == TLP_FAMILY_IO;
	u64 address = tlp_address(tlp);

	for (int i = 0; i < TLPCRAFT_NR_BARS; i++)
		if (address - node->bar[i].address < node->bar[i].size &&
		    io == !!(node->bar[i].type & PCI_BASE_ADDRESS_SPACE_IO))
			return i;
	return -1;
}

static bool space_enabled(struct fabric_route *route, struct fabric_node *node,
			  const struct tlp *tlp)
{
	bool io = tlp_family(tlp) == TLP_FAMILY_IO;

	if (likely(node->cfg.command & (io ? PCI_COMMAND_IO : PCI_COMMAND_MEMORY) &&
		   !node->cfg.d3hot))
		return true;
	reject(route, node, node->cfg.d3hot ? TLPCRAFT_REASON_FABRIC_D3HOT :
	       io ? TLPCRAFT_REASON_FABRIC_IO_OFF : TLPCRAFT_REASON_FABRIC_MEMORY_OFF);
	return false;
}

static bool bus_master_on(struct fabric_route *route, struct fabric_node *bridge,
			  const struct tlp *tlp)
{
	if (bridge->cfg.command & PCI_COMMAND_MASTER || tlp_family(tlp) == TLP_FAMILY_MESSAGE)
		return true;
	reject(route, bridge, TLPCRAFT_REASON_FABRIC_MASTER_OFF);
	return false;
}

static bool claim_by_bar(struct fabric_route *route, struct fabric_node *node,
			 const struct tlp *tlp, enum tlpcraft_hop hop)
{
	int bar = fabric_bar_for(node, tlp);

	if (bar < 0)
		return false;
	decide(route, FABRIC_CONSUME, node, hop);
	route->bar = bar;
	route->offset = tlp_address(tlp) - node->bar[bar].address;
	space_enabled(route, node, tlp);
	return true;
}

static bool is_msi(const struct tlp *tlp)
{
	return tlp->kind == TLP_MWR && tlp_address(tlp) - FABRIC_MSI_BASE < FABRIC_MSI_SIZE;
}

/* For a claimed function, the root is an IOMMU that translates only the addresses of its buffer. */
static void translate(struct lookup *j, const struct fabric_bar *buffer)
{
	u64 offset = tlp_address(j->tlp) - buffer->address;

	decide(j->route, FABRIC_CONSUME, j->hub, TLPCRAFT_HOP_UPSTREAM);
	if (offset < buffer->size) {
		j->route->bar = TLPCRAFT_BUFFER;
		j->route->offset = offset;
	} else if (!is_msi(j->tlp)) {
		reject(j->route, j->hub, TLPCRAFT_REASON_FABRIC_IOMMU);
	}
}

static bool claim_for_host(struct lookup *j)
{
	const struct fabric_claim *claim = j->below ? fabric_claim_of(j->fabric, j->tlp) : NULL;

	if (claim && tlp_family(j->tlp) != TLP_FAMILY_MESSAGE &&
	    tlp_family(j->tlp) != TLP_FAMILY_IO) {
		translate(j, &claim->buffer);
		return true;
	}
	if (claim_by_bar(j->route, j->hub, j->tlp, TLPCRAFT_HOP_UPSTREAM))
		return true;
	if (!is_msi(j->tlp))
		return false;
	decide(j->route, FABRIC_CONSUME, j->hub, TLPCRAFT_HOP_UPSTREAM);
	return true;
}

static bool enters_from_below(struct lookup *j)
{
	if (fabric_window_for(j->below, j->tlp) && !redirects(j, true))
		reject(j->route, j->below, TLPCRAFT_REASON_FABRIC_OWN_WINDOW);
	else if (j->tlp->kind == TLP_MRDLK)
		reject(j->route, j->below, TLPCRAFT_REASON_FABRIC_LOCK_FROM_BELOW);
	else
		return bus_master_on(j->route, j->below, j->tlp);
	return false;
}

/* Returns whether it is for the switch's internal bus; if not, it has been routed. */
static bool stays_in_switch(struct lookup *j)
{
	if (fabric_window_for(j->hub, j->tlp) &&
	    !(unlikely(j->acs) && redirects(j, fabric_window_for(j->below, j->tlp))))
		return !j->from_above || space_enabled(j->route, j->hub, j->tlp);

	if (j->from_above) {
		reject(j->route, j->hub, TLPCRAFT_REASON_FABRIC_UNCLAIMED);
	} else {
		decide(j->route, FABRIC_FORWARD, j->hub, TLPCRAFT_HOP_UPSTREAM);
		bus_master_on(j->route, j->hub, j->tlp);
	}
	return false;
}

static void route_by_address(struct lookup *j)
{
	if (j->below && !enters_from_below(j))
		return;
	if (fabric_is_root(j->hub) ? claim_for_host(j) : !stays_in_switch(j))
		return;

	fabric_for_each_child(port, j->hub) {
		const struct fabric_range *window = fabric_window_for(port, j->tlp);

		if (window) {
			go_down(j->route, port, TLPCRAFT_HOP_WINDOW, window->first, window->last);
			space_enabled(j->route, port, j->tlp);
			return;
		}
	}
	reject(j->route, j->below ?: j->hub, TLPCRAFT_REASON_FABRIC_UNCLAIMED);
}

/* By ID: config requests, completions and some messages */

/* Bus 0 is the root's, so a bridge that still has it as its secondary bus leads nowhere. */
bool fabric_bus_below(const struct fabric_node *bridge, u8 bus)
{
	u8 secondary = bridge->cfg.secondary;

	return secondary &&
	       (bus == secondary || (bus > secondary && bus <= bridge->cfg.subordinate));
}

static struct fabric_node *go_down_to_bus(struct lookup *j, u8 bus)
{
	fabric_for_each_child(port, j->hub) {
		if (fabric_bus_below(port, bus)) {
			go_down(j->route, port, TLPCRAFT_HOP_BUS_RANGE, port->cfg.secondary,
				port->cfg.subordinate);
			return port;
		}
	}
	reject(j->route, j->below ?: j->hub, TLPCRAFT_REASON_FABRIC_NO_BUS);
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

static void route_type1(struct lookup *j, u8 bus, u8 devfn)
{
	struct fabric_node *port;

	if (j->from_above && !fabric_bus_below(j->hub, bus)) {
		reject(j->route, j->hub, TLPCRAFT_REASON_FABRIC_NO_BUS);
	} else if (j->hub->cfg.d3hot) {
		reject(j->route, j->hub, TLPCRAFT_REASON_FABRIC_D3HOT);
	} else if (j->from_above && bus == j->hub->cfg.secondary) {
		deliver(j->route, function_on_bus(j->hub, devfn), j->hub);
		j->route->hop = TLPCRAFT_HOP_TYPE0;
	} else {
		port = go_down_to_bus(j, bus);
		if (port && port->cfg.d3hot)
			reject(j->route, port, TLPCRAFT_REASON_FABRIC_D3HOT);
		if (!port || bus != port->cfg.secondary || j->route->action != FABRIC_FORWARD)
			return;
		/* A link has one device, which would respond to every device number. */
		if (devfn >> 3)
			reject(j->route, port, TLPCRAFT_REASON_FABRIC_NOT_DEVICE0);
		else
			j->route->hop = TLPCRAFT_HOP_TYPE0;
	}
}

static void route_config(struct lookup *j)
{
	u16 target = tlp_target(j->tlp);

	if (j->below)
		reject(j->route, j->below, TLPCRAFT_REASON_FABRIC_CONFIG_FROM_BELOW);
	else if (!is_type0(j->tlp))
		route_type1(j, target >> 8, target);
	else if (j->from_above)
		deliver(j->route, target % 8 ? NULL : j->hub, j->hub);
	else
		deliver(j->route, function_on_bus(j->hub, target), j->hub);
}

static void route_by_id(struct lookup *j, u16 id)
{
	bool root = fabric_is_root(j->hub);
	u8 bus = id >> 8;
	bool own = j->below && fabric_bus_below(j->below, bus);
	bool redirected = unlikely(j->acs) && bus != j->hub->cfg.secondary && redirects(j, own);

	if (own && !redirected)
		reject(j->route, j->below, TLPCRAFT_REASON_FABRIC_OWN_BUS);
	else if (j->from_above && id == j->hub->id)
		deliver(j->route, j->hub, NULL);
	else if (j->from_above && !fabric_bus_below(j->hub, bus))
		reject(j->route, j->hub, TLPCRAFT_REASON_FABRIC_NO_BUS);
	else if (!root && (redirected || !fabric_bus_below(j->hub, bus)))
		decide(j->route, FABRIC_FORWARD, j->hub, TLPCRAFT_HOP_UPSTREAM);
	else if (bus == j->hub->cfg.secondary)
		deliver(j->route, function_on_bus(j->hub, id), j->below ?: j->hub);
	else
		go_down_to_bus(j, bus);
}

static void route_completion(struct lookup *j)
{
	struct fabric_node *entry = j->below ?: j->hub;
	u16 requester = tlp_requester(j->tlp);
	const struct fabric_transaction *own;

	route_by_id(j, requester);
	if (likely(j->route->node == j->hub && j->route->action == FABRIC_CONSUME) ||
	    (!entry->tags.outstanding && !j->hub->tags.outstanding))
		return;

	/* Roots and ports send under any Requester ID that they are given. */
	own = fabric_find_transaction(j->fabric, requester, tlp_tag(j->tlp));
	if (own && (own->node == entry || (own->node == j->hub && fabric_is_root(j->hub))) &&
	    (j->below || j->from_above || j->route->action != FABRIC_FORWARD))
		deliver(j->route, own->node, NULL);
}

/* Implicitly: the other messages, which need no address since a tree has one root */

static void route_to_root(struct lookup *j)
{
	u8 code = tlp_code(j->tlp);
	bool error = code >= TLP_MSG_ERR_COR && code <= TLP_MSG_ERR_FATAL;
	bool root = fabric_is_root(j->hub);
	bool contained = j->below && fabric_dpc_stops(j->below, code);

	if (contained || (root && j->below && (error || code == TLP_MSG_PM_PME)))
		decide(j->route, FABRIC_CONSUME, j->below, TLPCRAFT_HOP_TO_ROOT);
	else
		decide(j->route, root ? FABRIC_CONSUME : FABRIC_FORWARD, j->hub,
		       TLPCRAFT_HOP_TO_ROOT);

	if (!error || !j->below || contained)
		return;
	if (!(fabric_reg(j->below, PCI_BRIDGE_CONTROL) & PCI_BRIDGE_CTL_SERR))
		reject(j->route, j->below, TLPCRAFT_REASON_FABRIC_SERR_OFF);
	else if (!root && !(fabric_reg(j->hub, PCI_BRIDGE_CONTROL) & PCI_BRIDGE_CTL_SERR))
		reject(j->route, j->hub, TLPCRAFT_REASON_FABRIC_SERR_OFF);
}

static void route_message(struct lookup *j)
{
	switch (tlp_routing(j->tlp)) {
	case TLP_ROUTE_TO_ROOT:
		route_to_root(j);
		break;
	case TLP_ROUTE_BY_ADDRESS:
		route_by_address(j);
		break;
	case TLP_ROUTE_BY_ID:
		route_by_id(j, tlp_target(j->tlp));
		break;
	case TLP_ROUTE_BROADCAST:
		decide(j->route, FABRIC_BROADCAST, j->hub, TLPCRAFT_HOP_BROADCAST);
		break;
	default:
		/* Local and gathered messages, and the reserved routings, end here. */
		deliver(j->route, j->below ?: j->hub, NULL);
	}
}

/* An endpoint only has to find the function. @first is function 0. */
static void route_in_endpoint(struct fabric_route *route, struct fabric_node *first,
			      const struct tlp *tlp)
{
	enum tlp_family family = tlp_family(tlp);
	u8 routing = family == TLP_FAMILY_MESSAGE ? tlp_routing(tlp) : TLP_ROUTE_BY_ADDRESS;

	if (family == TLP_FAMILY_COMPLETION) {
		deliver(route, function_on_bus(first->parent, tlp_requester(tlp) % 8) ?: first,
			NULL);
	} else if (family == TLP_FAMILY_CONFIG && !is_type0(tlp)) {
		reject(route, first, TLPCRAFT_REASON_FABRIC_TYPE1_AT_ENDPOINT);
	} else if (family == TLP_FAMILY_CONFIG || routing == TLP_ROUTE_BY_ID) {
		deliver(route, function_on_bus(first->parent, tlp_target(tlp) % 8), first);
	} else if (routing != TLP_ROUTE_BY_ADDRESS) {
		deliver(route, first, NULL);
	} else {
		for (struct fabric_node *function = first; function; function = function->sibling)
			if (claim_by_bar(route, function, tlp, TLPCRAFT_HOP_FUNCTION) &&
			    route->action == FABRIC_CONSUME)
				return;
		if (!route->node)
			reject(route, first, TLPCRAFT_REASON_FABRIC_UNCLAIMED);
	}
}

/* Decides what the device of @ingress does with @packet. Changes nothing else. */
void fabric_route(struct fabric *fabric, struct fabric_port *ingress, struct fabric_packet *packet)
{
	enum tlp_family family = tlp_family(&packet->tlp);
	struct fabric_node *node = ingress->node;
	struct lookup lookup = {
		.fabric = fabric,
		.tlp = &packet->tlp,
		.route = &packet->route,
		.hub = fabric_device(node),
		.below = fabric_faces_down(node) ? node : NULL,
		.acs = fabric_reg(node, FABRIC_ACS + PCI_ACS_CTRL),
		.from_above = node->model == FABRIC_MODEL_SWITCH && !fabric_is_outbox(ingress),
	};

	packet->route.node = NULL;
	packet->route.from_outbox = fabric_is_outbox(ingress);
	packet->route.hop = TLPCRAFT_HOP_FUNCTION;
	packet->route.bar = TLPCRAFT_NO_BAR;
	packet->route.offset = packet->of_config ? tlp_register(&packet->tlp) : 0;

	if (unlikely(lookup.acs) && violates_acs(&lookup))
		return;
	if (fabric_is_endpoint(node))
		route_in_endpoint(&packet->route, node, &packet->tlp);
	else if (family == TLP_FAMILY_COMPLETION)
		route_completion(&lookup);
	else if (family == TLP_FAMILY_CONFIG)
		route_config(&lookup);
	else if (family == TLP_FAMILY_MESSAGE)
		route_message(&lookup);
	else
		route_by_address(&lookup);
}

/* Moves a routed packet from its ingress function to the function that its route names. */
void fabric_hop(struct fabric *fabric, struct fabric_port *ingress, struct fabric_packet *packet)
{
	const struct fabric_route *route = &packet->route;
	bool ranged = route->hop == TLPCRAFT_HOP_WINDOW || route->hop == TLPCRAFT_HOP_BUS_RANGE;

	if (route->node == ingress->node)
		return;
	fabric_trace(fabric, HOP, .detail = route->hop, .from = ingress->node, .to = route->node,
		     .packet = packet,
		     .arg = { ranged ? route->arg[0] : 0, ranged ? route->arg[1] : 0 });

	if (route->hop == TLPCRAFT_HOP_TYPE0)
		fabric_set_config_type(&packet->tlp, false);
}
