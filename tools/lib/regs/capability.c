// SPDX-License-Identifier: GPL-2.0-only
/* Walking the chains of capabilities, and their names. */
#include "lib/base/scan.h"
#include "lib/regs/capability.h"
#include "tlp/text.h"

/* setpci's name, and the start of lspci's title */
static const struct {
	u32 id;
	const char *name;
	const char *title;
} names[] = {
	{ 0x01, "CAP_PM", "Power Management" },
	{ 0x02, "CAP_AGP", "AGP" },
	{ 0x03, "CAP_VPD", "Vital Product Data" },
	{ 0x04, "CAP_SLOTID", "Slot ID" },
	{ 0x05, "CAP_MSI", "MSI:" },
	{ 0x06, "CAP_CHSWP", "CompactPCI hot-swap" },
	{ 0x07, "CAP_PCIX", "PCI-X" },
	{ 0x08, "CAP_HT", "HyperTransport" },
	{ 0x09, "CAP_VNDR", "Vendor Specific Information" },
	{ 0x0a, "CAP_DBG", "Debug port" },
	{ 0x0b, "CAP_CCRC", "CompactPCI central" },
	{ 0x0c, "CAP_HOTPLUG", "Hot-plug capable" },
	{ 0x0d, "CAP_SSVID", "Subsystem:" },
	{ 0x0e, "CAP_AGP3", "AGP3" },
	{ 0x0f, "CAP_SECURE", "Secure device" },
	{ 0x10, "CAP_EXP", "Express" },
	{ 0x11, "CAP_MSIX", "MSI-X:" },
	{ 0x12, "CAP_SATA", "SATA HBA" },
	{ 0x13, "CAP_AF", "PCI Advanced Features" },
	{ 0x14, "CAP_EA", "Enhanced Allocation" },
	{ ECAP(0x01), "ECAP_AER", "Advanced Error Reporting" },
	{ ECAP(0x02), "ECAP_VC", "Virtual Channel" },
	{ ECAP(0x03), "ECAP_DSN", "Device Serial Number" },
	{ ECAP(0x04), "ECAP_PB", "Power Budgeting" },
	{ ECAP(0x05), "ECAP_RCLINK", "Root Complex Link" },
	{ ECAP(0x06), "ECAP_RCILINK", "Root Complex Internal Link" },
	{ ECAP(0x07), "ECAP_RCEC", "Root Complex Event Collector" },
	{ ECAP(0x08), "ECAP_MFVC", "Multi-Function Virtual Channel" },
	{ ECAP(0x09), "ECAP_VC2" },
	{ ECAP(0x0a), "ECAP_RBCB", "Root Complex Register Block" },
	{ ECAP(0x0b), "ECAP_VNDR", "Vendor Specific Information" },
	{ ECAP(0x0d), "ECAP_ACS", "Access Control Services" },
	{ ECAP(0x0e), "ECAP_ARI", "Alternative Routing-ID" },
	{ ECAP(0x0f), "ECAP_ATS", "Address Translation Service" },
	{ ECAP(0x10), "ECAP_SRIOV", "Single Root I/O Virtualization" },
	{ ECAP(0x11), "ECAP_MRIOV", "Multi-Root I/O Virtualization" },
	{ ECAP(0x12), "ECAP_MCAST", "Multicast" },
	{ ECAP(0x13), "ECAP_PRI", "Page Request Interface" },
	{ ECAP(0x15), "ECAP_REBAR", "Physical Resizable BAR" },
	{ ECAP(0x16), "ECAP_DPA", "Dynamic Power Allocation" },
	{ ECAP(0x17), "ECAP_TPH", "Transaction Processing Hints" },
	{ ECAP(0x18), "ECAP_LTR", "Latency Tolerance Reporting" },
	{ ECAP(0x19), "ECAP_SECPCI", "Secondary PCI Express" },
	{ ECAP(0x1a), "ECAP_PMUX", "Protocol Multiplexing" },
	{ ECAP(0x1b), "ECAP_PASID", "Process Address Space ID" },
	{ ECAP(0x1c), "ECAP_LNR", "LN Requester" },
	{ ECAP(0x1d), "ECAP_DPC", "Downstream Port Containment" },
	{ ECAP(0x1e), "ECAP_L1PM", "L1 PM Substates" },
	{ ECAP(0x1f), "ECAP_PTM", "Precision Time Measurement" },
	{ ECAP(0x20), "ECAP_M_PCIE", "PCI Express over M_PHY" },
	{ ECAP(0x21), "ECAP_FRS", "FRS Queueing" },
	{ ECAP(0x22), "ECAP_RTR", "Readiness Time Reporting" },
	{ ECAP(0x23), "ECAP_DVSEC", "Designated Vendor-Specific" },
	{ ECAP(0x24), "ECAP_VF_REBAR", "Virtual Resizable BAR" },
	{ ECAP(0x25), "ECAP_DLNK", "Data Link Feature" },
	{ ECAP(0x26), "ECAP_16GT", "Physical Layer 16.0 GT/s" },
	{ ECAP(0x27), "ECAP_LMR", "Lane Margining at the Receiver" },
	{ ECAP(0x28), "ECAP_HIER_ID", "Hierarchy ID" },
	{ ECAP(0x29), "ECAP_NPEM", "Native PCIe Enclosure Management" },
	{ ECAP(0x2a), "ECAP_32GT", "Physical Layer 32.0 GT/s" },
	{ ECAP(0x2e), "ECAP_DOE", "Data Object Exchange" },
	{ ECAP(0x2f), "ECAP_DEV3", "Device 3" },
	{ ECAP(0x30), "ECAP_IDE", "Integrity & Data Encryption" },
	{ ECAP(0x31), "ECAP_64GT", "Physical Layer 64.0 GT/s" },
	{ ECAP(0x32), "ECAP_FLIT_LOG", "Flit Logging" },
	{ ECAP(0x34), "ECAP_FLIT_EI", "Flit Error Injection" },
	{ ECAP(0x36), "ECAP_MMIO_RBL", "MMIO Register Block Locator" },
};

const char *tc_capability_name(u32 id)
{
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (names[i].id == id)
			return names[i].name;
	return NULL;
}

const char *tc_capability_text(u32 id, char *text, size_t size)
{
	const char *name = tc_capability_name(PART_OWNER(id));

	if (name)
		scnprintf(text, size, "%s", name);
	else
		scnprintf(text, size, "%sCAP%x", id & ECAP_FLAG ? "E" : "", id & U16_MAX);
	return text;
}

const char *tc_capability_title(u32 id)
{
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (names[i].id == id)
			return names[i].title;
	return NULL;
}

const char *tc_capability_name_at(unsigned int index)
{
	return index < ARRAY_SIZE(names) ? names[index].name : NULL;
}

bool tc_capability_parse(const char *name, u32 *id)
{
	bool extended = tolower((unsigned char)name[0]) == 'e';
	u64 number;

	if (strncasecmp(name + extended, "CAP", 3))
		return false;
	if (!tlp_parse_hex(name + extended + 3, &number)) {
		*id = extended ? ECAP(number) : number;
		return number <= (extended ? 0xffff : 0xff);
	}
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (!strcasecmp(names[i].name, name)) {
			*id = names[i].id;
			return true;
		}
	}
	return false;
}

const char *tc_capability_scan_title(const char *text, u32 *id)
{
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		const char *end = names[i].title ? tc_scan(text, names[i].title, NULL) : NULL;

		if (end && tc_capability_chain(names[i].id) == tc_capability_chain(*id)) {
			*id = names[i].id;
			return end;
		}
	}
	return NULL;
}

const struct capability *tc_capability_find(const struct capability_list *list, u32 id,
					    unsigned int nth)
{
	const struct capability *each = tc_capability_is_part(id) ? list->part : list->entry;
	unsigned int count = tc_capability_is_part(id) ? list->nr_parts : list->count;

	for (; count; count--, each++)
		if (each->id == id && !nth--)
			return each;
	return NULL;
}

unsigned int tc_capability_index(const struct capability_list *list, const struct capability *cap)
{
	const struct capability *each = tc_capability_is_part(cap->id) ? list->part : list->entry;
	unsigned int nth = 0;

	for (; each < cap; each++)
		nth += each->id == cap->id;
	return nth;
}

void tc_capability_add_part(struct capability_list *list, const struct capability *part)
{
	if (list->nr_parts < ARRAY_SIZE(list->part))
		list->part[list->nr_parts++] = *part;
}

u32 tc_capability_header_traits(unsigned int header_type)
{
	switch (header_type & PCI_HEADER_TYPE_MASK) {
	case PCI_HEADER_TYPE_NORMAL:
		return TRAIT_TYPE0 | TRAIT_NOT_CARDBUS;
	case PCI_HEADER_TYPE_BRIDGE:
		return TRAIT_TYPE1 | TRAIT_NOT_CARDBUS;
	case PCI_HEADER_TYPE_CARDBUS:
		return TRAIT_CARDBUS;
	default:
		return 0;
	}
}

static u32 express_traits(u16 flags)
{
	unsigned int type = FIELD_GET(PCI_EXP_FLAGS_TYPE, flags);
	bool downstream = type == PCI_EXP_TYPE_ROOT_PORT || type == PCI_EXP_TYPE_DOWNSTREAM ||
			  type == PCI_EXP_TYPE_PCIE_BRIDGE;
	u32 traits = 0;

	if (FIELD_GET(PCI_EXP_FLAGS_VERS, flags) >= 2)
		traits |= TRAIT_EXPRESS2;
	if (type != PCI_EXP_TYPE_RC_END && type != PCI_EXP_TYPE_RC_EC)
		traits |= TRAIT_LINK;
	if (downstream && (flags & PCI_EXP_FLAGS_SLOT))
		traits |= TRAIT_SLOT;
	if (type == PCI_EXP_TYPE_ROOT_PORT || type == PCI_EXP_TYPE_RC_EC)
		traits |= TRAIT_ROOT;
	return traits;
}

u32 tc_capability_flag_traits(u32 id, u16 flags)
{
	if (id == PCI_CAP_ID_MSI)
		return (flags & PCI_MSI_FLAGS_64BIT ? TRAIT_MSI64 : TRAIT_MSI32) |
		       (flags & PCI_MSI_FLAGS_MASKBIT ? TRAIT_MSI_MASK : 0);
	return id == PCI_CAP_ID_EXP ? express_traits(flags) : 0;
}

static int add_traits(struct capability_list *list, const struct capability *cap,
		      const struct config_source *source)
{
	u32 port;
	int err;

	list->traits |= tc_capability_flag_traits(cap->id, cap->head >> 16);
	if ((cap->id != ECAP(PCI_EXT_CAP_ID_VC) && cap->id != ECAP(PCI_EXT_CAP_ID_VC9)) ||
	    cap->offset + PCI_VC_PORT_CAP1 + 4U > source->size)
		return 0;

	err = source->read(source->context, cap->offset + PCI_VC_PORT_CAP1, &port);
	if (!err)
		list->traits |= (BIT(port & PCI_VC_CAP1_EVCC) - 1) * TRAIT_VC1;
	return err;
}

static enum chain_end check_pointer(const struct capability_list *list, enum chain chain,
				    const struct config_source *source)
{
	unsigned int to = list->chain[chain].to;

	if (to < (chain == CHAIN_STANDARD ? PCI_STD_HEADER_SIZEOF : PCI_CFG_SPACE_SIZE))
		return CHAIN_BAD_POINTER;
	if (to + 4 > source->size)
		return CHAIN_CUT_SHORT;
	for (unsigned int i = 0; i < list->count; i++)
		if (list->entry[i].offset == to)
			return CHAIN_LOOPED;
	return CHAIN_COMPLETE;
}

static const struct capability *append(struct capability_list *list, enum chain chain, u32 head)
{
	struct capability *cap = &list->entry[list->count++];
	struct chain_state *state = &list->chain[chain];

	*cap = (struct capability){ .head = head, .offset = state->to };
	cap->id = chain == CHAIN_STANDARD ? head & 0xff : ECAP(PCI_EXT_CAP_ID(head));
	state->from = state->to;
	state->to = chain == CHAIN_STANDARD ? (head >> 8) & 0xfc : PCI_EXT_CAP_NEXT(head);
	return cap;
}

static int follow(struct capability_list *list, enum chain chain,
		  const struct config_source *source)
{
	struct chain_state *state = &list->chain[chain];
	int err = 0;
	u32 head;

	while (!err && state->to) {
		state->end = check_pointer(list, chain, source);
		if (state->end != CHAIN_COMPLETE)
			break;
		err = source->read(source->context, state->to, &head);
		if (err)
			break;
		/* Either of these in its first DW says that extended space is empty. */
		if (state->to == PCI_CFG_SPACE_SIZE && (!head || head == U32_MAX))
			break;
		if (chain == CHAIN_STANDARD ? (head & 0xff) == 0xff : head == U32_MAX) {
			state->end = CHAIN_ALL_ONES;
			break;
		}
		err = add_traits(list, append(list, chain, head), source);
	}
	return err;
}

static int start_standard(struct capability_list *list, const struct config_source *source)
{
	struct chain_state *state = &list->chain[CHAIN_STANDARD];
	u32 command, type, pointer;
	int err;

	memset(list, 0, offsetof(struct capability_list, entry));
	if (source->size < PCI_STD_HEADER_SIZEOF) {
		state->end = CHAIN_CUT_SHORT;
		return 0;
	}
	err = source->read(source->context, PCI_COMMAND, &command) ?:
	      source->read(source->context, PCI_CACHE_LINE_SIZE, &type);
	if (err)
		return err;

	list->traits = tc_capability_header_traits(type >> 16);
	if (!((command >> 16) & PCI_STATUS_CAP_LIST))
		return 0;
	state->from = list->traits & TRAIT_CARDBUS ? PCI_CB_CAPABILITY_LIST : PCI_CAPABILITY_LIST;
	err = source->read(source->context, state->from, &pointer);
	if (!err)
		state->to = pointer & 0xfc;
	return err;
}

/* A conventional function has no extended space, and may repeat its header there. */
static void start_extended(struct capability_list *list)
{
	if (tc_capability_find(list, PCI_CAP_ID_EXP, 0) ||
	    tc_capability_find(list, PCI_CAP_ID_PCIX, 0))
		list->chain[CHAIN_EXTENDED].to = PCI_CFG_SPACE_SIZE;
	else if (list->chain[CHAIN_STANDARD].end == CHAIN_CUT_SHORT)
		list->chain[CHAIN_EXTENDED].end = CHAIN_CUT_SHORT;
}

int tc_capability_walk(struct capability_list *list, enum chain chain,
		       const struct config_source *source)
{
	int err = 0;

	if (chain == CHAIN_STANDARD)
		err = start_standard(list, source);
	else
		start_extended(list);
	err = err ?: follow(list, chain, source);
	for (unsigned int i = 0; !err && i < list->count; i++)
		if (tc_capability_chain(list->entry[i].id) == chain)
			err = tc_capability_find_parts(list, &list->entry[i], source);
	return err;
}

const char *tc_capability_chain_text(const struct capability_list *list, enum chain chain,
				     char *text, size_t size)
{
	const char *name = chain == CHAIN_STANDARD ? "capability" : "extended capability";
	const struct chain_state *state = &list->chain[chain];

	switch (state->end) {
	case CHAIN_LOOPED:
		scnprintf(text, size, "the %s chain loops from 0x%x back to 0x%x", name,
			  state->from, state->to);
		return text;
	case CHAIN_BAD_POINTER:
		scnprintf(text, size, "the %s chain leads from 0x%x to 0x%x, where none can be",
			  name, state->from, state->to);
		return text;
	case CHAIN_ALL_ONES:
		scnprintf(text, size, "the %s chain leads from 0x%x to 0x%x, which reads all-ones",
			  name, state->from, state->to);
		return text;
	case CHAIN_CUT_SHORT:
		scnprintf(text, size, "the %s chain lies beyond the bytes that can be read", name);
		return text;
	default:
		return NULL;
	}
}
