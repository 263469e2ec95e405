/* SPDX-License-Identifier: GPL-2.0-only */
/* Messages: the posted requests that stand in for PCI's sideband wires. */
#ifndef TLP_MESSAGE_H
#define TLP_MESSAGE_H

#include "tlp/tlp.h"

enum tlp_message_code {
	TLP_MSG_UNLOCK = 0x00,
	TLP_MSG_INVALIDATE_REQUEST = 0x01,
	TLP_MSG_INVALIDATE_COMPLETION = 0x02,
	TLP_MSG_PAGE_REQUEST = 0x04,
	TLP_MSG_PRG_RESPONSE = 0x05,
	TLP_MSG_LTR = 0x10,
	TLP_MSG_OBFF = 0x12,
	TLP_MSG_PM_ACTIVE_STATE_NAK = 0x14,
	TLP_MSG_PM_PME = 0x18,
	TLP_MSG_PME_TURN_OFF = 0x19,
	TLP_MSG_PME_TO_ACK = 0x1b,
	TLP_MSG_ASSERT_INTA = 0x20,	/* B, C and D follow */
	TLP_MSG_DEASSERT_INTA = 0x24,	/* likewise */
	TLP_MSG_ERR_COR = 0x30,
	TLP_MSG_ERR_NONFATAL = 0x31,
	TLP_MSG_ERR_FATAL = 0x33,
	TLP_MSG_SET_SLOT_POWER_LIMIT = 0x50,
	TLP_MSG_PTM_REQUEST = 0x52,
	TLP_MSG_PTM_RESPONSE = 0x53,
	TLP_MSG_IDE_SYNC = 0x54,
	TLP_MSG_IDE_FAIL = 0x55,
	TLP_MSG_VENDOR_TYPE0 = 0x7e,
	TLP_MSG_VENDOR_TYPE1 = 0x7f,
};

/**
 * struct tlp_message - one row of the table of messages
 * @name: as the specification writes it
 * @meaning: what it tells its receiver
 * @code: the Message Code
 * @routings: a bit for each &enum tlp_routing that it may use
 * @min_length: fewest payload DWs
 * @max_length: most payload DWs
 * @tc0: it must travel on traffic class 0
 */
struct tlp_message {
	const char *name;
	const char *meaning;
	u8 code;
	u8 routings;
	u16 min_length;
	u16 max_length;
	bool tc0;
};

const struct tlp_message *tlp_message_at(unsigned int index);
const struct tlp_message *tlp_message_by_code(u8 code);
const struct tlp_message *tlp_message_by_name(const char *name);
const struct tlp_message *tlp_message_of(const struct tlp *tlp);
enum tlp_routing tlp_message_routing(const struct tlp_message *message);
void tlp_init_message(struct tlp *tlp, enum tlp_message_code code, u16 requester);

#define TLP_VENDOR_PCI_SIG	0x0001

static inline bool tlp_is_from_sig(const struct tlp *tlp)
{
	return tlp_code(tlp) == TLP_MSG_VENDOR_TYPE1 &&
	       FIELD_GET(TLP_VENDOR, tlp->dw[2]) == TLP_VENDOR_PCI_SIG;
}

static inline bool tlp_code_is_intx(u8 code)
{
	return code >= TLP_MSG_ASSERT_INTA && code < TLP_MSG_DEASSERT_INTA + 4;
}

static inline bool tlp_code_is_vendor(u8 code)
{
	return code == TLP_MSG_VENDOR_TYPE0 || code == TLP_MSG_VENDOR_TYPE1;
}

#endif /* TLP_MESSAGE_H */
