// SPDX-License-Identifier: GPL-2.0-only
/* The table of messages. */
#include "tlp/message.h"

#define TO_ROOT		BIT(TLP_ROUTE_TO_ROOT)
#define BY_ID		BIT(TLP_ROUTE_BY_ID)
#define BROADCAST	BIT(TLP_ROUTE_BROADCAST)
#define LOCAL		BIT(TLP_ROUTE_LOCAL)
#define GATHER		BIT(TLP_ROUTE_GATHER)

#define INTX(verb, first, pin, n, what) \
	{ verb "_INT" pin, what " legacy interrupt " pin, (first) + (n), LOCAL, .tc0 = true }
#define ASSERT(pin, n)		INTX("Assert", TLP_MSG_ASSERT_INTA, pin, n, "raises")
#define DEASSERT(pin, n)	INTX("Deassert", TLP_MSG_DEASSERT_INTA, pin, n, "lowers")
#define RETIRED(name, code)	{ name, "is a retired hot-plug signal, and ignored", code, LOCAL }

static const struct tlp_message messages[] = {
	{ "Unlock", "ends a locked sequence", TLP_MSG_UNLOCK, BROADCAST, .tc0 = true },
	{ "Invalidate_Request", "tells a function to drop cached address translations",
	  TLP_MSG_INVALIDATE_REQUEST, BY_ID, 2, 2 },
	{ "Invalidate_Completion", "confirms that cached address translations are gone",
	  TLP_MSG_INVALIDATE_COMPLETION, BY_ID },
	{ "Page_Request", "asks the host to make a page present", TLP_MSG_PAGE_REQUEST, TO_ROOT },
	{ "PRG_Response", "answers a group of page requests", TLP_MSG_PRG_RESPONSE, BY_ID },
	{ "LTR", "reports how much latency the sender can tolerate", TLP_MSG_LTR, LOCAL,
	  .tc0 = true },
	{ "OBFF", "hints when traffic costs the platform least power", TLP_MSG_OBFF, LOCAL,
	  .tc0 = true },
	{ "PM_Active_State_Nak", "turns down a request to enter ASPM L1",
	  TLP_MSG_PM_ACTIVE_STATE_NAK, LOCAL, .tc0 = true },
	{ "PM_PME", "signals a power management event", TLP_MSG_PM_PME, TO_ROOT, .tc0 = true },
	{ "PME_Turn_Off", "warns that main power is about to go", TLP_MSG_PME_TURN_OFF, BROADCAST,
	  .tc0 = true },
	{ "PME_TO_Ack", "acknowledges PME_Turn_Off", TLP_MSG_PME_TO_ACK, GATHER, .tc0 = true },
	ASSERT("A", 0), ASSERT("B", 1), ASSERT("C", 2), ASSERT("D", 3),
	DEASSERT("A", 0), DEASSERT("B", 1), DEASSERT("C", 2), DEASSERT("D", 3),
	{ "ERR_COR", "reports a corrected error", TLP_MSG_ERR_COR, TO_ROOT, .tc0 = true },
	{ "ERR_NONFATAL", "reports an uncorrectable error that leaves the link usable",
	  TLP_MSG_ERR_NONFATAL, TO_ROOT, .tc0 = true },
	{ "ERR_FATAL", "reports an uncorrectable error that needs a reset", TLP_MSG_ERR_FATAL,
	  TO_ROOT, .tc0 = true },
	RETIRED("Attention_Indicator_Off", 0x40),
	RETIRED("Attention_Indicator_On", 0x41),
	RETIRED("Attention_Indicator_Blink", 0x43),
	RETIRED("Power_Indicator_Off", 0x44),
	RETIRED("Power_Indicator_On", 0x45),
	RETIRED("Power_Indicator_Blink", 0x47),
	RETIRED("Attention_Button_Pressed", 0x48),
	{ "Set_Slot_Power_Limit", "says how much power the slot can give",
	  TLP_MSG_SET_SLOT_POWER_LIMIT, LOCAL, 1, 1, true },
	{ "PTM_Request", "asks for the precise time", TLP_MSG_PTM_REQUEST, LOCAL, .tc0 = true },
	{ "PTM_Response", "answers a request for the precise time", TLP_MSG_PTM_RESPONSE, LOCAL,
	  0, 1, true },
	{ "IDE_Sync", "synchronises an encrypted stream's counters", TLP_MSG_IDE_SYNC,
	  BY_ID | LOCAL },
	{ "IDE_Fail", "reports that an encrypted stream is no longer secure", TLP_MSG_IDE_FAIL,
	  BY_ID | LOCAL },
	{ "Vendor_Defined_Type0", "is vendor-defined, and an error where it is not understood",
	  TLP_MSG_VENDOR_TYPE0, TO_ROOT | BY_ID | BROADCAST | LOCAL, 0, 1024 },
	{ "Vendor_Defined_Type1", "is vendor-defined, and dropped where it is not understood",
	  TLP_MSG_VENDOR_TYPE1, TO_ROOT | BY_ID | BROADCAST | LOCAL, 0, 1024 },
};

const struct tlp_message *tlp_message_at(unsigned int index)
{
	return index < ARRAY_SIZE(messages) ? &messages[index] : NULL;
}

const struct tlp_message *tlp_message_by_code(u8 code)
{
	for (size_t i = 0; i < ARRAY_SIZE(messages); i++)
		if (messages[i].code == code)
			return &messages[i];
	return NULL;
}

const struct tlp_message *tlp_message_by_name(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(messages); i++)
		if (!strcasecmp(messages[i].name, name))
			return &messages[i];
	return NULL;
}

#define SIG_SUBTYPE	GENMASK(31, 24)

/* Messages that the PCI-SIG added as a vendor, so that older receivers ignore them. */
static const struct tlp_message sig_subtypes[] = {
	[0x01] = { "Hierarchy ID", "names the hierarchy", TLP_MSG_VENDOR_TYPE1, BROADCAST, 4, 4 },
	[0x08] = { "Device Readiness Status", "says that a device can be configured",
		   TLP_MSG_VENDOR_TYPE1, LOCAL },
	[0x09] = { "Function Readiness Status", "says that a function can be configured",
		   TLP_MSG_VENDOR_TYPE1, TO_ROOT },
};

static const struct tlp_message *sig_subtype(const struct tlp *tlp)
{
	u32 subtype = FIELD_GET(SIG_SUBTYPE, tlp->dw[3]);

	if (!tlp_is_from_sig(tlp) || subtype >= ARRAY_SIZE(sig_subtypes))
		return NULL;
	return sig_subtypes[subtype].name ? &sig_subtypes[subtype] : NULL;
}

/* The row that says what form @tlp must have: its subtype's, else its code's, else NULL. */
const struct tlp_message *tlp_message_of(const struct tlp *tlp)
{
	return sig_subtype(tlp) ?: tlp_message_by_code(tlp_code(tlp));
}

/* Its routing; where there is a choice, the one that needs no other field. */
enum tlp_routing tlp_message_routing(const struct tlp_message *message)
{
	return message->routings & LOCAL ? TLP_ROUTE_LOCAL : __ffs(message->routings);
}

/* If the message always has data, the caller sets &tlp.data to &tlp.data_size bytes. */
void tlp_init_message(struct tlp *tlp, enum tlp_message_code code, u16 requester)
{
	const struct tlp_message *message = tlp_message_by_code(code);

	tlp_init(tlp, message->min_length ? TLP_MSGD : TLP_MSG);
	tlp->dw[0] |= FIELD_PREP(TLP_ROUTING, tlp_message_routing(message)) |
		      FIELD_PREP(TLP_LENGTH, message->min_length);
	tlp->dw[1] = FIELD_PREP(TLP_ID, requester) | FIELD_PREP(TLP_CODE, code);
	tlp->data_size = tlp_payload_size(tlp);
}
