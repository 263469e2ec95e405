// SPDX-License-Identifier: GPL-2.0-only
/* What a function's registers say. */
#include "lib/ops/probe/probe.h"

#define NR_VCS	8

const struct fact tc_probe_facts[] = {
	{ "revision", "REVISION", FACT_HEX },
	{ "subsystem_vendor_id", "SUBSYSTEM_VENDOR_ID", FACT_HEX },
	{ "subsystem_id", "SUBSYSTEM_ID", FACT_HEX },
	{ "io_decode", "COMMAND.I/O", FACT_FLAG },
	{ "memory_decode", "COMMAND.Mem", FACT_FLAG },
	{ "bus_master", "COMMAND.BusMaster", FACT_FLAG },
	{ "power_state", "PM.State", FACT_MEANING },
	{ "secondary", "SECONDARY_BUS", FACT_HEX },
	{ "subordinate", "SUBORDINATE_BUS", FACT_HEX },
	{ "speed", "LnkSta.Speed", FACT_MEANING },
	{ "width", "LnkSta.Width", FACT_NUMBER },
	{ "max_speed", "LnkCap.Speed", FACT_MEANING },
	{ "max_width", "LnkCap.Width", FACT_NUMBER },
	{ "mps", "DevCtl.MaxPayload", FACT_AMOUNT },
	{ "max_mps", "DevCap.MaxPayload", FACT_AMOUNT },
	{ "mrrs", "DevCtl.MaxReadReq", FACT_AMOUNT },
	{ "rcb", "LnkCtl.RCB", FACT_AMOUNT },
	{ "tag8_capable", "DevCap.ExtTag", FACT_FLAG },
	{ "tag8", "DevCtl.ExtTag", FACT_FLAG },
	{ "tag10_capable", "DevCap2.10BitTagReq", FACT_FLAG },
	{ "tag10", "DevCtl2.10BitTagReq", FACT_FLAG },
	{ "tag10_completer", "DevCap2.10BitTagComp", FACT_FLAG },
	{ "ro", "DevCtl.RlxdOrd", FACT_FLAG },
	{ "ns", "DevCtl.NoSnoop", FACT_FLAG },
	{ "ido_requests", "DevCtl2.IDOReq", FACT_FLAG },
	{ "ido_completions", "DevCtl2.IDOCompl", FACT_FLAG },
	{ "atomic_routing", "DevCap2.Routing", FACT_FLAG },
	{ "atomic_egress_blocked", "DevCtl2.EgressBlck", FACT_FLAG },
	{ "atomic_requester", "DevCtl2.ReqEn", FACT_FLAG },
	{ "atomic32", "DevCap2.32bit", FACT_FLAG },
	{ "atomic64", "DevCap2.64bit", FACT_FLAG },
	{ "atomic128", "DevCap2.128bitCAS", FACT_FLAG },
	{ "timeout", "DevCtl2.CompletionTimeout", FACT_MEANING },
	{ "timeout_ranges", "DevCap2.CompletionTimeout", FACT_MEANING },
	{ "timeout_disabled", "DevCtl2.TimeoutDis", FACT_FLAG },
	{ "ecrc_generation_capable", "AERCap.ECRCGenCap", FACT_FLAG },
	{ "ecrc_generation", "AERCap.ECRCGenEn", FACT_FLAG },
	{ "ecrc_check_capable", "AERCap.ECRCChkCap", FACT_FLAG },
	{ "ecrc_check", "AERCap.ECRCChkEn", FACT_FLAG },
	{ "msi", "MSI.Enable", FACT_FLAG },
	{ "msi_vectors", "MSI.Count", FACT_AMOUNT },
	{ "msi_max_vectors", "MSI.MaxCount", FACT_AMOUNT },
	{ "msix", "MSI-X.Enable", FACT_FLAG },
	{ "msix_masked", "MSI-X.Masked", FACT_FLAG },
	{ "msix_vectors", "MSI-X.TableSize", FACT_COUNT },
	{ "intx_asserted", "STATUS.INTx", FACT_FLAG },
	{ "intx_disabled", "COMMAND.DisINTx", FACT_FLAG },
	{ "dpc", "DpcCtl.Trigger", FACT_MEANING },
	{ "aspm", "LnkCtl.ASPM", FACT_MEANING },
	{ "aspm_capable", "LnkCap.ASPM", FACT_MEANING },
	{ "ltr", "DevCtl2.LTR", FACT_FLAG },
	{ "forwards_errors", "BridgeCtl.SERR", FACT_FLAG },
	{ "sriov", "IOVCtl.Enable", FACT_FLAG },
	{ "vf_memory_decode", "IOVCtl.MSE", FACT_FLAG },
	{ "vfs", "NumVFs", FACT_NUMBER },
	{ "max_vfs", "TotalVFs", FACT_NUMBER },
	{}
};

bool tc_probe_has(const struct probe_node *node, const char *name)
{
	u32 value;

	return tc_snapshot_get(&node->config, name, &value);
}

u32 tc_probe_get(const struct probe_node *node, const char *name)
{
	u32 value = 0;

	if (!tc_snapshot_get(&node->config, name, &value) && tc_probe_is_unknown(node, name))
		*node->probe->doubted = true;
	return value;
}

/* The bits that are known to be set, where an unknown one can make no conclusion wrong. */
u32 tc_probe_bits(const struct probe_node *node, const char *name)
{
	u32 value = 0;

	tc_snapshot_get(&node->config, name, &value);
	return value;
}

/*
 * Whether the source settles the bits @mask of a register or field: by giving them, or by showing
 * that the function has no such register. A source that is cut short never shows that.
 */
bool tc_probe_knows(const struct probe_node *node, const char *name, u32 mask)
{
	u32 value, known = U32_MAX;

	if (!tc_probe_has(node, name))
		return !node->partial && node->state == PROBE_ANSWERS;
	if (node->config.listing)
		tc_listing_get(node->config.listing, name, &value, &known);
	return !(mask & ~known);
}

/* As tc_probe_get(), for a conclusion that rests on a bit being clear or a register missing. */
u32 tc_probe_need(const struct probe_node *node, const char *name, u32 mask)
{
	if (!tc_probe_knows(node, name, mask))
		*node->probe->doubted = true;
	return tc_probe_bits(node, name) & mask;
}

/* What @value means in the field @name; "unknown" if the specification reserves it. */
const char *tc_probe_meaning(const char *name, u32 value)
{
	struct register_ref ref[2];

	if (tc_register_lookup(NULL, name, ref) != 1)
		return "unknown";
	return tc_field_meaning(ref->field, value) ?: "unknown";
}

/* The number that a field's meaning begins with, or 0. */
u32 tc_probe_amount(const struct probe_node *node, const char *name)
{
	return tc_probe_has(node, name) ? strtoul(tc_probe_text(node, name), NULL, 10) : 0;
}

/* The flag at this bit of the register @name. */
const char *tc_probe_bit_name(const char *name, unsigned int bit)
{
	struct register_ref ref[2];

	if (tc_register_lookup(NULL, name, ref) == 1)
		for_each_field(field, ref->reg)
			if (field->low == bit)
				return field->name;
	return "unknown";
}

/* The flags that @bits sets, with spaces between them. */
const char *tc_probe_bit_names(const char *name, u32 bits, char text[PROBE_TEXT_SIZE])
{
	int length = 0;

	text[0] = '\0';
	for (; bits; bits &= bits - 1)
		length += scnprintf(text + length, PROBE_TEXT_SIZE - length, "%s%s",
				    length ? " " : "", tc_probe_bit_name(name, __ffs(bits)));
	return text;
}

const char *tc_probe_kind(const struct probe_node *node)
{
	static const char *const kinds[] = {
		[PCI_EXP_TYPE_ENDPOINT] = "endpoint",
		[PCI_EXP_TYPE_LEG_END] = "legacy endpoint",
		[PCI_EXP_TYPE_ROOT_PORT] = "root port",
		[PCI_EXP_TYPE_UPSTREAM] = "upstream port",
		[PCI_EXP_TYPE_DOWNSTREAM] = "downstream port",
		[PCI_EXP_TYPE_PCI_BRIDGE] = "Express-to-PCI bridge",
		[PCI_EXP_TYPE_PCIE_BRIDGE] = "PCI-to-Express bridge",
		[PCI_EXP_TYPE_RC_END] = "integrated endpoint",
		[PCI_EXP_TYPE_RC_EC] = "event collector",
	};
	u32 type;

	if (tc_snapshot_get(&node->config, "ExpCap.Type", &type) &&
	    type < ARRAY_SIZE(kinds) && kinds[type])
		return kinds[type];
	if (node->partial || node->state != PROBE_ANSWERS || tc_probe_has(node, "ExpCap"))
		return tc_probe_is(node, TLPCRAFT_FN_BRIDGE) ? "bridge" : "function";
	return tc_probe_is(node, TLPCRAFT_FN_BRIDGE) ? "PCI bridge" : "PCI function";
}

const char *tc_probe_window_name(enum window_kind kind)
{
	static const char *const names[NR_WINDOWS] = { "io", "memory", "prefetchable" };

	return names[kind];
}

/* The low four bits of a base say whether the registers for the upper half exist. */
static struct probe_window window_of(u64 base, u64 limit, unsigned int shift, u64 base_high,
				     u64 limit_high)
{
	bool wide = (base & PCI_PREF_RANGE_TYPE_MASK) == PCI_PREF_RANGE_TYPE_64;

	return (struct probe_window){
		.base = ALIGN_DOWN(base, 16) << shift | (wide ? base_high << 2 * shift : 0),
		.limit = limit << shift | GENMASK(shift + 3, 0) |
			 (wide ? limit_high << 2 * shift : 0),
	};
}

static struct probe_window read_window(const struct probe_node *bridge, enum window_kind kind)
{
	switch (kind) {
	case WINDOW_IO:
		return window_of(tc_probe_get(bridge, "IO_BASE"), tc_probe_get(bridge, "IO_LIMIT"),
				 8, tc_probe_get(bridge, "IO_BASE_UPPER16"),
				 tc_probe_get(bridge, "IO_LIMIT_UPPER16"));
	case WINDOW_MEMORY:
		return window_of(tc_probe_get(bridge, "MEMORY_BASE"),
				 tc_probe_get(bridge, "MEMORY_LIMIT"), 16, 0, 0);
	default:
		return window_of(tc_probe_get(bridge, "PREF_MEMORY_BASE"),
				 tc_probe_get(bridge, "PREF_MEMORY_LIMIT"), 16,
				 tc_probe_get(bridge, "PREF_BASE_UPPER32"),
				 tc_probe_get(bridge, "PREF_LIMIT_UPPER32"));
	}
}

void tc_probe_find_windows(struct probe_node *bridge)
{
	static const char *const bases[NR_WINDOWS] = {
		"IO_BASE", "MEMORY_BASE", "PREF_MEMORY_BASE"
	};
	const struct listing *listing = bridge->listing;

	for (enum window_kind kind = 0; kind < NR_WINDOWS; kind++) {
		bridge->window[kind] = (struct probe_window){ .base = 1 };
		if (!listing || !tc_probe_is_unknown(bridge, bases[kind]))
			bridge->window[kind] = read_window(bridge, kind);
		else if (!(listing->closed_windows & BIT(kind)))
			bridge->unknown_windows |= BIT(kind);
	}
}

struct probe_window tc_probe_window(const struct probe_node *bridge, enum window_kind kind)
{
	if (bridge->unknown_windows & BIT(kind))
		*bridge->probe->doubted = true;
	return bridge->window[kind];
}

bool tc_probe_window_holds(const struct probe_node *bridge, enum window_kind kind,
			   u64 address, u64 size)
{
	struct probe_window window = tc_probe_window(bridge, kind);

	return address >= window.base && address <= window.limit &&
	       (size ?: 1) - 1 <= window.limit - address;
}

/* Where the register says that a BAR is, which need not be where the target's list does. */
u64 tc_probe_bar_address(const struct probe_node *node, unsigned int bar)
{
	unsigned int offset = PCI_BASE_ADDRESS_0 + 4 * bar;
	u32 flags = node->config.function.bar[bar].flags;
	const struct listing *listing = node->listing;
	u64 value = tc_snapshot_read(&node->config, offset, 4);

	if (listing && offset >= listing->hex_size)
		return listing->lost_bars & BIT(bar) ? 0 : node->config.function.bar[bar].address;
	if (flags & TLPCRAFT_BAR_64 && bar + 1 < TLPCRAFT_NR_BARS)
		value |= (u64)tc_snapshot_read(&node->config, offset + 4, 4) << 32;
	return ALIGN_DOWN(value, flags & TLPCRAFT_BAR_IO ? 4 : 16);
}

/* The ID of the enabled virtual channel that carries @tc, or -1. */
int tc_probe_vc_of(const struct probe_node *node, unsigned int tc)
{
	char name[sizeof("VC0.Ctrl")];

	for (unsigned int vc = 0; vc < NR_VCS; vc++) {
		u32 control;

		scnprintf(name, sizeof(name), "VC%u.Ctrl", vc);
		control = tc_probe_get(node, name);
		if (control & PCI_VC_RES_CTRL_ENABLE && control & BIT(tc))
			return (int)FIELD_GET(PCI_VC_RES_CTRL_ID, control);
	}
	return -1;
}

/* The size of the tags in its own requests. */
unsigned int tc_probe_tag_bits(const struct probe_node *node)
{
	if (tc_probe_get(node, "DevCtl2.10BitTagReq"))
		return 10;
	return tc_probe_get(node, "DevCtl.ExtTag") ? 8 : 5;
}

/* A function directly below that has answered, if only to say that it is not ready; or NULL. */
const struct probe_node *tc_probe_answer_below(const struct probe_node *bridge)
{
	for (const struct probe_node *node = bridge->child; node; node = node->next)
		if (node->state == PROBE_ANSWERS || node->state == PROBE_NOT_READY)
			return node;
	return NULL;
}

/* Older ports do not report the data link's state, and only show a width of 0. */
bool tc_probe_reports_no_link(const struct probe_node *port)
{
	if (!tc_probe_is_port(port) || !tc_probe_get(port, "LnkCap.Width"))
		return false;
	if (tc_probe_get(port, "LnkCap.LLActRep"))
		return !tc_probe_get(port, "LnkSta.DLActive");
	return tc_probe_get(port, "LnkCtl.Disabled") || !tc_probe_get(port, "LnkSta.Width");
}

/* The port at the other end of a link, for function 0, which speaks for its device; or NULL. */
const struct probe_node *tc_probe_port_of(const struct probe_node *node)
{
	if ((u8)node->config.function.id || tc_probe_is(node, TLPCRAFT_FN_VIRTUAL) ||
	    !node->parent || !tc_probe_is_port(node->parent) || !tc_probe_has(node, "LnkCtl"))
		return NULL;
	return node->parent;
}
