// SPDX-License-Identifier: GPL-2.0-only
/*
 * Enumeration, as firmware does it: depth first, and only with config requests. Bus numbers and
 * addresses are assigned in rising order, so everything below a bridge forms one range.
 */
#include "fabric/run.h"

struct walk {
	struct fabric *fabric;
	u64 next[FABRIC_NR_WINDOWS];	/* free address */
	u8 last_bus;
};

static void completion(struct fabric *fabric, struct fabric_transaction *transaction,
		       const struct tlp *cpl)
{
	if (tlp_has_data(cpl))
		transaction->cookie = get_unaligned_le32(cpl->data);
}

static const struct fabric_client firmware = { .completion = completion };

/* Makes one config request. Like a CPU, it sees all ones if that fails. */
static u32 request(struct fabric *fabric, struct tlp *tlp, struct fabric_node **claimer)
{
	struct fabric_transaction *transaction =
		fabric_transaction_new(fabric, fabric_root(fabric), &firmware);
	struct fabric_packet *packet;
	u32 value;

	fabric_set_config_type(tlp, tlp_target(tlp) >> 8);
	fabric->origin = fabric_ref(transaction);
	packet = fabric_packet_new(fabric, tlp);
	fabric_add_ecrc(fabric_root(fabric), &packet->tlp);
	transaction->any_tag = true;
	transaction->cookie = U32_MAX;
	fabric_send_request(fabric, transaction, packet);
	if (fabric_run(fabric, NULL, NULL) != FABRIC_DONE)
		fabric_purge(fabric);

	value = transaction->cookie;
	if (claimer)
		*claimer = transaction->claimer;
	fabric_transaction_free(fabric, transaction);
	fabric->latest++;

	/* Enumeration is short and must not be left half done, so it ignores signals. */
	tlp_yield();
	return value;
}

static u32 get(struct fabric *fabric, const struct fabric_node *node, u32 offset, u32 bytes)
{
	struct tlp tlp;

	tlp_init_config(&tlp, TLP_CFGRD0, fabric_id(node), offset, bytes);
	return request(fabric, &tlp, NULL) >> offset % 4 * 8;
}

static void put(struct fabric *fabric, const struct fabric_node *node, u32 offset, u32 bytes,
		u32 value)
{
	struct tlp tlp;
	u8 data[4];

	tlp_init_config(&tlp, TLP_CFGWR0, fabric_id(node), offset, bytes);
	put_unaligned_le32(value << offset % 4 * 8 & fabric_byte_mask(tlp_enables(&tlp, 0)), data);
	tlp.data = data;
	request(fabric, &tlp, NULL);
}

static void change(struct fabric *fabric, const struct fabric_node *node, u32 offset, u16 mask,
		   u16 bits)
{
	put(fabric, node, offset, 2, (get(fabric, node, offset, 2) & ~mask) | bits);
}

/* Only the prefetchable window reaches above 4 GiB. */
static enum fabric_window window_of(u32 bar)
{
	const u32 high = PCI_BASE_ADDRESS_MEM_TYPE_64 | PCI_BASE_ADDRESS_MEM_PREFETCH;

	if (bar & PCI_BASE_ADDRESS_SPACE_IO)
		return FABRIC_WINDOW_IO;
	return (bar & high) == high ? FABRIC_WINDOW_PREFETCH : FABRIC_WINDOW_MEMORY;
}

/* Write all ones and read back: the lowest address bit that is set gives the size. */
static void assign_bars(struct walk *walk, const struct fabric_node *node)
{
	for (u32 at = PCI_BASE_ADDRESS_0; at <= PCI_BASE_ADDRESS_5; at += 4) {
		u64 size, address, *next;
		u32 bar;

		put(walk->fabric, node, at, 4, U32_MAX);
		bar = get(walk->fabric, node, at, 4);
		if (!bar)
			continue;
		size = BIT(__ffs(bar & ~FABRIC_BAR_TYPE));
		next = &walk->next[window_of(bar)];
		address = ALIGN(*next, size);
		*next = address + size;

		put(walk->fabric, node, at, 4, lower_32_bits(address));
		if (bar & PCI_BASE_ADDRESS_MEM_TYPE_64) {
			at += 4;
			put(walk->fabric, node, at, 4, upper_32_bits(address));
		}
	}
}

/* Writes the three bases; or the three limits, each just below the next free address. */
static void write_windows(struct walk *walk, const struct fabric_node *bridge, bool limit)
{
	struct fabric *fabric = walk->fabric;
	u64 bound[FABRIC_NR_WINDOWS];

	for (enum fabric_window i = 0; i < FABRIC_NR_WINDOWS; i++) {
		walk->next[i] = ALIGN(walk->next[i], i == FABRIC_WINDOW_IO ? SZ_4K : SZ_1M);
		bound[i] = walk->next[i] - limit;
	}
	put(fabric, bridge, limit ? PCI_MEMORY_LIMIT : PCI_MEMORY_BASE, 2,
	    bound[FABRIC_WINDOW_MEMORY] >> 16 & 0xfff0);
	put(fabric, bridge, limit ? PCI_PREF_MEMORY_LIMIT : PCI_PREF_MEMORY_BASE, 2,
	    bound[FABRIC_WINDOW_PREFETCH] >> 16 & 0xfff0);
	put(fabric, bridge, limit ? PCI_PREF_LIMIT_UPPER32 : PCI_PREF_BASE_UPPER32, 4,
	    upper_32_bits(bound[FABRIC_WINDOW_PREFETCH]));
	put(fabric, bridge, limit ? PCI_IO_LIMIT : PCI_IO_BASE, 1,
	    bound[FABRIC_WINDOW_IO] >> 8 & 0xf0);
	put(fabric, bridge, limit ? PCI_IO_LIMIT_UPPER16 : PCI_IO_BASE_UPPER16, 2,
	    bound[FABRIC_WINDOW_IO] >> 16);
}

static void scan(struct walk *walk)
{
	struct fabric_node *bridge = fabric_root(walk->fabric);
	u32 devfn = 0;

	for (;;) {
		struct fabric_node *node;
		struct tlp tlp;
		u8 header;

		/* A link has only device 0. */
		if (devfn == (fabric_faces_down(bridge) ? 8 : 256)) {
			if (fabric_is_root(bridge))
				return;
			put(walk->fabric, bridge, PCI_SUBORDINATE_BUS, 1, walk->last_bus);
			write_windows(walk, bridge, true);
			devfn = bridge->devfn + 8;
			bridge = bridge->parent;
			continue;
		}
		/* A function is there if its Vendor ID can be read. */
		tlp_init_config(&tlp, TLP_CFGRD0, bridge->cfg.secondary << 8 | devfn, PCI_VENDOR_ID,
				4);
		if (request(walk->fabric, &tlp, &node) == U32_MAX)
			node = NULL;
		header = node ? get(walk->fabric, node, PCI_HEADER_TYPE, 1) : 0;
		if (header == PCI_HEADER_TYPE_BRIDGE) {
			/* The bridge claims all buses until it is known how many are below it. */
			put(walk->fabric, node, PCI_PRIMARY_BUS, 4,
			    0xff << 16 | ++walk->last_bus << 8 | fabric_id(node) >> 8);
			write_windows(walk, node, false);
			bridge = node;
			devfn = 0;
			continue;
		}
		if (node && !fabric_is_root(node))
			assign_bars(walk, node);
		devfn += devfn % 8 || header & FABRIC_MULTI_FUNCTION ? 1 : 8;
	}
}

static const struct fabric_node *root_port_of(const struct fabric_node *node)
{
	while (node->parent && node->parent->parent)
		node = node->parent;
	return node;
}

/* Any function may talk to any other, so all below a root port get the smallest MPS. */
static u32 common_mps(struct fabric *fabric, const struct fabric_node *top)
{
	u64 mps = fabric_setting(fabric_root(fabric), MPS);

	fabric_for_each_node(node, fabric)
		if (fabric_setting(node, MPS) < mps && root_port_of(node) == top)
			mps = fabric_setting(node, MPS);
	return mps == FABRIC_UNSET ? 128 : mps;
}

/* Also sets the bits of @enables in Device Control 2. */
static void set_tags(struct fabric *fabric, const struct fabric_node *node, u16 enables)
{
	u64 bits = fabric_setting(node, TAG_BITS);

	change(fabric, node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_EXT_TAG,
	       bits >= 8 ? PCI_EXP_DEVCTL_EXT_TAG : 0);
	change(fabric, node, FABRIC_DEVCTL2, FABRIC_DEVCTL2_10BIT_TAGS,
	       enables | (bits == 10 ? FABRIC_DEVCTL2_10BIT_TAGS : 0));
}

static void set_ecrc(struct fabric *fabric, const struct fabric_node *node)
{
	put(fabric, node, FABRIC_AER + PCI_ERR_CAP, 4, fabric_setting(fabric_root(fabric), ECRC) ?
	    PCI_ERR_CAP_ECRC_GENE | PCI_ERR_CAP_ECRC_CHKE : 0);
}

static void set_vcs(struct fabric *fabric, const struct fabric_node *node)
{
	u64 map = fabric_setting(fabric_root(fabric), TC_MAP);

	for (u8 vc = 0; fabric_owns_port(node) && vc < node->port->nr_vcs; vc++) {
		u32 tcs = 0;

		for (u8 tc = 0; tc < FABRIC_NR_TCS; tc++)
			tcs |= FABRIC_TC_MAP_VC(map, tc) == vc ? BIT(tc) : 0;
		put(fabric, node, FABRIC_VC_REG(vc, PCI_VC_RES_CTRL), 4,
		    tcs ? PCI_VC_RES_CTRL_ENABLE | FIELD_PREP(PCI_VC_RES_CTRL_ID, vc) | tcs : 0);
	}
}

static void configure(struct fabric *fabric, const struct fabric_node *node)
{
	u32 mps = common_mps(fabric, root_port_of(node)),
		mrrs = fabric_setting(fabric_root(fabric), MRRS);

	/* The search for functions that were not there has logged Unsupported Requests. */
	put(fabric, node, PCI_STATUS, 2, U16_MAX);
	put(fabric, node, FABRIC_EXP + PCI_EXP_DEVSTA, 2, U16_MAX);
	put(fabric, node, FABRIC_AER + PCI_ERR_COR_STATUS, 4, U32_MAX);
	put(fabric, node, FABRIC_AER + PCI_ERR_COR_MASK, 4, 0);

	change(fabric, node, FABRIC_DEVCTL, PCI_EXP_DEVCTL_PAYLOAD |
	       PCI_EXP_DEVCTL_READRQ,
	       FIELD_PREP(PCI_EXP_DEVCTL_PAYLOAD, __ffs(mps / 128)) |
	       FIELD_PREP(PCI_EXP_DEVCTL_READRQ, __ffs(mrrs / 128)) | FABRIC_DEVCTL_REPORTING);
	/* IDO changes the order of a device's DMA, so only its driver may enable it. */
	set_tags(fabric, node, PCI_EXP_DEVCTL2_ATOMIC_REQ |
		 (fabric_is_root(node) ? PCI_EXP_DEVCTL2_IDO_REQ_EN : 0));
	set_ecrc(fabric, node);
	set_vcs(fabric, node);
	if (fabric_is_endpoint(node) && fabric_setting(fabric_root(fabric), RCB) == 128)
		put(fabric, node, FABRIC_EXP + PCI_EXP_LNKCTL, 2, PCI_EXP_LNKCTL_RCB);
	if (fabric_is_bridge(node))
		put(fabric, node, PCI_BRIDGE_CONTROL, 2, PCI_BRIDGE_CTL_SERR);
	if (fabric_faces_down(node))
		put(fabric, node, FABRIC_EXP + PCI_EXP_SLTCAP, 4,
		    FIELD_PREP(PCI_EXP_SLTCAP_SPLV, fabric_setting(node, SLOT_POWER)));
	put(fabric, node, PCI_COMMAND, 2, PCI_COMMAND_IO | PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER);
}

/* Resets the time, the sequence numbers and the credits. The fabric must be idle. */
static void start_counting(struct fabric *fabric)
{
	fabric->epoch = fabric->now;
	fabric_for_each_node(node, fabric) {
		if (fabric_owns_port(node) && node->port->peer) {
			node->port->sequence = 0;
			fabric_credits_init(node->port);
		}
	}
}

/* Ends all claims, resets every function, and enumerates if that is on. The fabric must be idle. */
void fabric_restart(struct fabric *fabric)
{
	u64 *mode = &fabric_setting(fabric_root(fabric), ENUMERATE);
	struct walk walk = {
		.fabric = fabric,
		.next[FABRIC_WINDOW_MEMORY] = FABRIC_MEMORY_BASE,
		.next[FABRIC_WINDOW_PREFETCH] = FABRIC_HIGH_BASE,
		.next[FABRIC_WINDOW_IO] = FABRIC_IO_BASE,
	};

	fabric_for_each_node(node, fabric)
		fabric_forget_claim(fabric, node);
	fabric_power_on(fabric);
	start_counting(fabric);
	if (*mode == FABRIC_BLANK)
		return;
	*mode = FABRIC_ENUMERATE;
	fabric->enumerating = true;
	fabric->latest = 0;
	scan(&walk);
	fabric_for_each_node(node, fabric)
		configure(fabric, node);
	fabric->enumerating = false;

	/* The first trace should begin at time 0 and sequence number 0. */
	start_counting(fabric);
}

/* Rewrites the registers that depend on @key, in every function that can be reached. */
void fabric_reconfigure(struct fabric *fabric, const struct fabric_node *changed,
			enum fabric_key key)
{
	fabric->enumerating = true;
	fabric_for_each_node(node, fabric) {
		if (!fabric_is_numbered(node))
			continue;
		if (key == FABRIC_KEY_TC_MAP)
			set_vcs(fabric, node);
		else if (key == FABRIC_KEY_ECRC)
			set_ecrc(fabric, node);
		else if (node == changed)
			set_tags(fabric, node, 0);
	}
	fabric->enumerating = false;
}
