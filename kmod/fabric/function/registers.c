// SPDX-License-Identifier: GPL-2.0-only
/* Config space as it is after a reset: each register's value, and which bits can change. */
#include "fabric/function/function.h"

#define STATUS_ERRORS	(PCI_STATUS_PARITY | PCI_STATUS_SIG_TARGET_ABORT |		\
			 PCI_STATUS_REC_TARGET_ABORT | PCI_STATUS_REC_MASTER_ABORT |	\
			 PCI_STATUS_SIG_SYSTEM_ERROR | PCI_STATUS_DETECTED_PARITY)

#define FATAL_ERRORS	(PCI_ERR_UNC_DLP | PCI_ERR_UNC_SURPDN | PCI_ERR_UNC_FCP |	\
			 PCI_ERR_UNC_RX_OVER | PCI_ERR_UNC_MALF_TLP)
#define UNCORRECTABLE	(FATAL_ERRORS | PCI_ERR_UNC_POISON_TLP | PCI_ERR_UNC_COMP_TIME | \
			 PCI_ERR_UNC_COMP_ABORT | PCI_ERR_UNC_UNX_COMP | PCI_ERR_UNC_ECRC | \
			 PCI_ERR_UNC_UNSUP | PCI_ERR_UNC_ATOMEG)
#define CORRECTABLE	(PCI_ERR_COR_RCVR | PCI_ERR_COR_BAD_TLP | PCI_ERR_COR_BAD_DLLP | \
			 PCI_ERR_COR_REP_ROLL | PCI_ERR_COR_REP_TIMER | PCI_ERR_COR_ADV_NFAT)

#define DEVCAP2_TIMEOUT_RANGES	0xf
#define DEVCAP2_10BIT_COMPLETER	BIT(16)
#define DEVCAP2_10BIT_REQUESTER	BIT(17)
#define DEVCAP2_EXTENDED_FMT	BIT(20)
#define LNKCAP_ASPM_OPTIONAL	BIT(22)

static void define(struct fabric_node *node, u32 offset, u32 value, u32 rw, u32 rw1c)
{
	struct fabric_register *reg = &node->config[offset / 4];
	u32 shift = offset % 4 * 8;

	reg->value |= value << shift;
	reg->rw |= rw << shift;
	reg->rw1c |= rw1c << shift;
}

static void constant(struct fabric_node *node, u32 offset, u32 value)
{
	define(node, offset, value, 0, 0);
}

/* Software finds a BAR's size by which of its low address bits stay zero. */
static void define_bar(struct fabric_node *node, int index)
{
	const struct fabric_bar *bar = &node->bar[index];
	u64 address = fabric_is_root(node) ? fabric_setting(node, MEMORY_BASE) : 0;
	u32 offset = PCI_BASE_ADDRESS_0 + 4 * index;
	u64 rw = ~(bar->size - 1);

	define(node, offset, lower_32_bits(address) | bar->type, lower_32_bits(rw), 0);
	if (bar->type & PCI_BASE_ADDRESS_MEM_TYPE_64)
		define(node, offset + 4, upper_32_bits(address), upper_32_bits(rw), 0);
}

static void define_type0(struct fabric_node *node)
{
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++)
		if (node->bar[i].size)
			define_bar(node, i);
	constant(node, PCI_SUBSYSTEM_VENDOR_ID, fabric_reg(node, PCI_VENDOR_ID));
	if (fabric_is_endpoint(node) && node->parent->child->sibling)
		constant(node, PCI_HEADER_TYPE, FABRIC_MULTI_FUNCTION);
	if (node->ops->interrupts)
		constant(node, PCI_INTERRUPT_PIN, 1);
}

/* The windows start closed, each base above its limit. */
static void define_type1(struct fabric_node *node)
{
	constant(node, PCI_HEADER_TYPE, PCI_HEADER_TYPE_BRIDGE);
	define(node, PCI_PRIMARY_BUS, 0, 0xffffff, 0);
	define(node, PCI_IO_BASE, 0xf0 | PCI_IO_RANGE_TYPE_32, 0xf0, 0);
	define(node, PCI_IO_LIMIT, PCI_IO_RANGE_TYPE_32, 0xf0, 0);
	define(node, PCI_IO_BASE_UPPER16, 0, U32_MAX, 0);
	define(node, PCI_SEC_STATUS, 0, 0, STATUS_ERRORS);
	define(node, PCI_MEMORY_BASE, 0xfff0, 0xfff0, 0);
	define(node, PCI_MEMORY_LIMIT, 0, 0xfff0, 0);
	define(node, PCI_PREF_MEMORY_BASE, 0xfff0 | PCI_PREF_RANGE_TYPE_64, 0xfff0, 0);
	define(node, PCI_PREF_MEMORY_LIMIT, PCI_PREF_RANGE_TYPE_64, 0xfff0, 0);
	define(node, PCI_PREF_BASE_UPPER32, 0, U32_MAX, 0);
	define(node, PCI_PREF_LIMIT_UPPER32, 0, U32_MAX, 0);
	define(node, PCI_BRIDGE_CONTROL, 0,
	       PCI_BRIDGE_CTL_PARITY | PCI_BRIDGE_CTL_SERR | PCI_BRIDGE_CTL_BUS_RESET, 0);
}

static void define_header(struct fabric_node *node)
{
	u32 command = PCI_COMMAND_IO | PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER |
		      PCI_COMMAND_PARITY | PCI_COMMAND_SERR | PCI_COMMAND_INTX_DISABLE;
	u32 always = fabric_is_root(node) ? PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER : 0;

	constant(node, PCI_VENDOR_ID, fabric_setting(node, VENDOR));
	constant(node, PCI_DEVICE_ID, fabric_setting(node, DEVICE));
	define(node, PCI_COMMAND, always, command & ~always, 0);
	define(node, PCI_STATUS, PCI_STATUS_CAP_LIST, 0, STATUS_ERRORS);
	constant(node, PCI_CLASS_PROG, fabric_setting(node, CLASS));
	define(node, PCI_CACHE_LINE_SIZE, 0, 0xff, 0);
	constant(node, PCI_CAPABILITY_LIST, FABRIC_PM);
	define(node, PCI_INTERRUPT_LINE, 0, 0xff, 0);
	if (fabric_is_bridge(node))
		define_type1(node);
	else
		define_type0(node);
}

/* An endpoint that comes back from D3hot has been reset; a bridge keeps its state. */
static void define_pm(struct fabric_node *node)
{
	constant(node, FABRIC_PM,
		 PCI_CAP_ID_PM | (node->ops->interrupts ? FABRIC_MSI : FABRIC_EXP) << 8);
	constant(node, FABRIC_PM + PCI_PM_PMC, 3);
	define(node, FABRIC_PM + PCI_PM_CTRL,
	       fabric_is_endpoint(node) ? 0 : PCI_PM_CTRL_NO_SOFT_RESET,
	       fabric_is_root(node) ? 0 : PCI_PM_CTRL_STATE_MASK, 0);
}

static void define_msi(struct fabric_node *node)
{
	constant(node, FABRIC_MSI, PCI_CAP_ID_MSI | FABRIC_MSIX << 8);
	define(node, FABRIC_MSI + PCI_MSI_FLAGS, PCI_MSI_FLAGS_64BIT | PCI_MSI_FLAGS_MASKBIT |
	       FIELD_PREP(PCI_MSI_FLAGS_QMASK, __ffs(FABRIC_NR_VECTORS)),
	       PCI_MSI_FLAGS_ENABLE | PCI_MSI_FLAGS_QSIZE, 0);
	define(node, FABRIC_MSI + PCI_MSI_ADDRESS_LO, 0, ~3U, 0);
	define(node, FABRIC_MSI + PCI_MSI_ADDRESS_HI, 0, U32_MAX, 0);
	define(node, FABRIC_MSI + PCI_MSI_DATA_64, 0, U16_MAX, 0);
	define(node, FABRIC_MSI + PCI_MSI_MASK_64, 0, BIT(FABRIC_NR_VECTORS) - 1, 0);

	constant(node, FABRIC_MSIX, PCI_CAP_ID_MSIX | FABRIC_EXP << 8);
	define(node, FABRIC_MSIX + PCI_MSIX_FLAGS, FABRIC_NR_VECTORS - 1,
	       PCI_MSIX_FLAGS_ENABLE | PCI_MSIX_FLAGS_MASKALL, 0);
	constant(node, FABRIC_MSIX + PCI_MSIX_TABLE, FABRIC_MSIX_TABLE);
	constant(node, FABRIC_MSIX + PCI_MSIX_PBA, FABRIC_MSIX_PBA);

	memset(node->msix_table, 0, sizeof(node->msix_table));
	for (int i = 0; i < FABRIC_NR_VECTORS; i++)
		node->msix_table[i][PCI_MSIX_ENTRY_VECTOR_CTRL / 4] = PCI_MSIX_ENTRY_CTRL_MASKBIT;
	node->msix_pending = 0;
}

static void define_device(struct fabric_node *node)
{
	u32 enabled = PCI_EXP_DEVCTL_RELAX_EN | PCI_EXP_DEVCTL_NOSNOOP_EN;

	constant(node, FABRIC_EXP + PCI_EXP_DEVCAP,
		 __ffs(fabric_mps_supported(node) / 128) | PCI_EXP_DEVCAP_EXT_TAG |
		 PCI_EXP_DEVCAP_RBER | (fabric_is_endpoint(node) ? PCI_EXP_DEVCAP_FLR : 0));
	define(node, FABRIC_DEVCTL, enabled | PCI_EXP_DEVCTL_READRQ_512B,
	       enabled | FABRIC_DEVCTL_REPORTING | PCI_EXP_DEVCTL_PAYLOAD | PCI_EXP_DEVCTL_EXT_TAG |
	       PCI_EXP_DEVCTL_READRQ, 0);
	define(node, FABRIC_EXP + PCI_EXP_DEVSTA, 0, 0,
	       PCI_EXP_DEVSTA_CED | PCI_EXP_DEVSTA_NFED | PCI_EXP_DEVSTA_FED | PCI_EXP_DEVSTA_URD);
}

static void define_device2(struct fabric_node *node)
{
	u32 capable = DEVCAP2_10BIT_COMPLETER | DEVCAP2_10BIT_REQUESTER | DEVCAP2_EXTENDED_FMT |
		      PCI_EXP_DEVCAP2_EE_PREFIX;
	u32 control = FABRIC_DEVCTL2_10BIT_TAGS | PCI_EXP_DEVCTL2_IDO_REQ_EN |
		      PCI_EXP_DEVCTL2_IDO_CMP_EN;
	bool root_port = node->model == FABRIC_MODEL_ROOT_PORT;
	u64 atomics = fabric_setting(root_port ? node->parent : node, ATOMICS);

	if (fabric_is_bridge(node)) {
		capable |= PCI_EXP_DEVCAP2_ATOMIC_ROUTE;
		control |= PCI_EXP_DEVCTL2_ATOMIC_EGRESS_BLOCK;
	}
	if (!fabric_is_bridge(node) || root_port) {
		capable |= DEVCAP2_TIMEOUT_RANGES | PCI_EXP_DEVCAP2_COMP_TMOUT_DIS |
			   (atomics >= 32 ? PCI_EXP_DEVCAP2_ATOMIC_COMP32 : 0) |
			   (atomics >= 64 ? PCI_EXP_DEVCAP2_ATOMIC_COMP64 : 0) |
			   (atomics >= 128 ? PCI_EXP_DEVCAP2_ATOMIC_COMP128 : 0);
		control |= PCI_EXP_DEVCTL2_COMP_TIMEOUT | PCI_EXP_DEVCTL2_COMP_TMOUT_DIS |
			   PCI_EXP_DEVCTL2_ATOMIC_REQ;
	}
	constant(node, FABRIC_EXP + PCI_EXP_DEVCAP2, capable);
	define(node, FABRIC_DEVCTL2, 0, control, 0);
}

/* ASPM Control only keeps what is written: a link here never leaves L0. */
static void define_link(struct fabric_node *node)
{
	const struct fabric_node *upper = fabric_faces_down(node) ? node : node->parent;

	constant(node, FABRIC_EXP + PCI_EXP_LNKCAP, PCI_EXP_LNKCAP_ASPMS | LNKCAP_ASPM_OPTIONAL);
	define(node, FABRIC_LNKCTL, 0, PCI_EXP_LNKCTL_ASPMC | PCI_EXP_LNKCTL_CCC |
	       PCI_EXP_LNKCTL_ES | (fabric_is_endpoint(node) ? PCI_EXP_LNKCTL_RCB : 0), 0);
	define(node, FABRIC_LNKCTL2, fabric_setting(upper, SPEED), PCI_EXP_LNKCTL2_TLS, 0);
}

static void define_slot(struct fabric_node *node)
{
	constant(node, FABRIC_EXP + PCI_EXP_FLAGS, PCI_EXP_FLAGS_SLOT);
	constant(node, FABRIC_EXP + PCI_EXP_LNKCAP, PCI_EXP_LNKCAP_DLLLARC |
		 FIELD_PREP(PCI_EXP_LNKCAP_PN, node->devfn >> 3));
	define(node, FABRIC_EXP + PCI_EXP_LNKCTL, 0, PCI_EXP_LNKCTL_LD, 0);
	define(node, FABRIC_EXP + PCI_EXP_SLTCAP, FIELD_PREP(PCI_EXP_SLTCAP_PSN, node->index),
	       PCI_EXP_SLTCAP_SPLV | PCI_EXP_SLTCAP_SPLS, 0);
	constant(node, FABRIC_EXP + PCI_EXP_SLTSTA, node->child ? PCI_EXP_SLTSTA_PDS : 0);
}

static void define_root_port(struct fabric_node *node)
{
	constant(node, FABRIC_EXP + PCI_EXP_LNKCTL,
		 fabric_setting(node->parent, RCB) == 128 ? PCI_EXP_LNKCTL_RCB : 0);
	define(node, FABRIC_EXP + PCI_EXP_RTCTL, 0, PCI_EXP_RTCTL_CRSSVE, 0);
	constant(node, FABRIC_EXP + PCI_EXP_RTCAP, PCI_EXP_RTCAP_CRSVIS);
	define(node, FABRIC_EXP + PCI_EXP_RTSTA, 0, 0, PCI_EXP_RTSTA_PME);
	define(node, FABRIC_AER + PCI_ERR_ROOT_COMMAND, 0, PCI_ERR_ROOT_CMD_COR_EN |
	       PCI_ERR_ROOT_CMD_NONFATAL_EN | PCI_ERR_ROOT_CMD_FATAL_EN, 0);
	define(node, FABRIC_AER + PCI_ERR_ROOT_STATUS, 0, 0, GENMASK(6, 0));
}

static void define_express(struct fabric_node *node)
{
	static const u8 types[] = {
		[FABRIC_MODEL_ROOT] = PCI_EXP_TYPE_RC_END,
		[FABRIC_MODEL_ROOT_PORT] = PCI_EXP_TYPE_ROOT_PORT,
		[FABRIC_MODEL_SWITCH] = PCI_EXP_TYPE_UPSTREAM,
		[FABRIC_MODEL_DOWNSTREAM_PORT] = PCI_EXP_TYPE_DOWNSTREAM,
	};
	u32 endpoint = fabric_setting(node, LEGACY) ? PCI_EXP_TYPE_LEG_END : PCI_EXP_TYPE_ENDPOINT;
	u32 type = fabric_is_endpoint(node) ? endpoint : types[node->model];

	constant(node, FABRIC_EXP, PCI_CAP_ID_EXP | fabric_setting(node, CHAIN_END) << 8);
	constant(node, FABRIC_EXP + PCI_EXP_FLAGS,
		 2 | FIELD_PREP(PCI_EXP_FLAGS_TYPE, type));
	define_device(node);
	define_device2(node);
	if (!fabric_is_root(node))
		define_link(node);
	if (fabric_faces_down(node))
		define_slot(node);
	if (node->model == FABRIC_MODEL_ROOT_PORT)
		define_root_port(node);
}

static void define_aer(struct fabric_node *node)
{
	u32 errors = UNCORRECTABLE | (fabric_faces_down(node) ? PCI_ERR_UNC_ACSV : 0);

	constant(node, FABRIC_AER,
		 PCI_EXT_CAP_ID_ERR | 2 << 16 | (fabric_owns_port(node) ? FABRIC_VC << 20 : 0));
	define(node, FABRIC_AER + PCI_ERR_UNCOR_STATUS, 0, 0, errors);
	define(node, FABRIC_AER + PCI_ERR_UNCOR_MASK, 0, errors, 0);
	define(node, FABRIC_AER + PCI_ERR_UNCOR_SEVER, FATAL_ERRORS, errors, 0);
	define(node, FABRIC_AER + PCI_ERR_COR_STATUS, 0, 0, CORRECTABLE);
	define(node, FABRIC_AER + PCI_ERR_COR_MASK, PCI_ERR_COR_ADV_NFAT, CORRECTABLE, 0);
	define(node, FABRIC_AER + PCI_ERR_CAP, PCI_ERR_CAP_ECRC_GENC | PCI_ERR_CAP_ECRC_CHKC,
	       PCI_ERR_CAP_ECRC_GENE | PCI_ERR_CAP_ECRC_CHKE, 0);
}

/* VC0 is always on and always has TC0; at first it has every TC. */
static void define_vc(struct fabric_node *node)
{
	u32 next = fabric_setting(node, DPC) ? FABRIC_DPC : FABRIC_ACS;

	constant(node, FABRIC_VC,
		 PCI_EXT_CAP_ID_VC | 1 << 16 | (fabric_faces_down(node) ? next << 20 : 0));
	constant(node, FABRIC_VC + PCI_VC_PORT_CAP1, node->port->nr_vcs - 1);
	define(node, FABRIC_VC_REG(0, PCI_VC_RES_CTRL), PCI_VC_RES_CTRL_ENABLE | 0xff, 0xfe, 0);
	for (u8 vc = 1; vc < node->port->nr_vcs; vc++)
		define(node, FABRIC_VC_REG(vc, PCI_VC_RES_CTRL), 0,
		       PCI_VC_RES_CTRL_ENABLE | PCI_VC_RES_CTRL_ID | 0xfe, 0);
}

static void define_dpc(struct fabric_node *node)
{
	constant(node, FABRIC_DPC, PCI_EXT_CAP_ID_DPC | 1 << 16 | FABRIC_ACS << 20);
	define(node, FABRIC_DPC + PCI_EXP_DPC_CTL, 0,
	       FABRIC_DPC_TRIGGER_ENABLE | FABRIC_DPC_CTL_ANSWER_UR, 0);
	define(node, FABRIC_DPC + PCI_EXP_DPC_STATUS, 0, 0, PCI_EXP_DPC_STATUS_TRIGGER);
}

/* All that enters a root port passes through the root, so there it has nothing to redirect. */
static void define_acs(struct fabric_node *node)
{
	u32 controls = PCI_ACS_SV | PCI_ACS_TB | PCI_ACS_UF;

	if (node->model == FABRIC_MODEL_DOWNSTREAM_PORT)
		controls |= PCI_ACS_RR | PCI_ACS_CR | PCI_ACS_DT;
	constant(node, FABRIC_ACS, PCI_EXT_CAP_ID_ACS | 1 << 16);
	constant(node, FABRIC_ACS + PCI_ACS_CAP, controls);
	define(node, FABRIC_ACS + PCI_ACS_CTRL, 0, controls, 0);
}

void fabric_registers_init(struct fabric_node *node)
{
	memset(node->config, 0, sizeof(node->config));
	define_header(node);
	define_pm(node);
	if (node->ops->interrupts)
		define_msi(node);
	define_express(node);
	define_aer(node);
	if (fabric_owns_port(node))
		define_vc(node);
	if (fabric_setting(node, DPC))
		define_dpc(node);
	if (fabric_faces_down(node))
		define_acs(node);
}
