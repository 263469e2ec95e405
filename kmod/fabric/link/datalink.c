// SPDX-License-Identifier: GPL-2.0-only
/*
 * The data link layer makes one link reliable. The sender numbers each TLP, appends an LCRC and
 * keeps a copy. The receiver returns ACK, or NAK to request a replay. Each link has its own
 * LCRC, so only the ECRC detects corruption inside a switch.
 */
#include "fabric/link/link.h"

#define REPLAYS_TO_ROLL_OVER	4

static u32 crc_of_dws(u32 crc, const u32 *dws, u32 count)
{
	u8 bytes[4];

	for (u32 i = 0; i < count; i++) {
		put_unaligned_be32(dws[i], bytes);
		crc = tlp_crc32(crc, bytes, sizeof(bytes));
	}
	return crc;
}

/* The LCRC covers the sequence number and the whole TLP. Returns its wire bytes as big-endian. */
u32 fabric_lcrc(u16 sequence, const struct tlp *tlp)
{
	u8 bytes[4];
	u32 crc;

	put_unaligned_be16(sequence, bytes);
	crc = tlp_crc32(0, bytes, 2);
	crc = crc_of_dws(crc, tlp->prefix, tlp->nr_prefixes);
	crc = crc_of_dws(crc, tlp->dw, tlp_header_dws(tlp));
	crc = tlp_crc32(crc, tlp->data, tlp->data_size);
	crc = crc_of_dws(crc, &tlp->ecrc, tlp->has_ecrc);
	put_unaligned_le32(crc, bytes);
	return get_unaligned_be32(bytes);
}

/* Sends @tlp with one bit flipped. A CRC-32 detects every single-bit error. */
static void send_corrupted(struct fabric *fabric, struct fabric_port *port, const struct tlp *tlp)
{
	struct tlp received = *tlp;

	received.dw[2] ^= BIT(port->sequence % 32);
	fabric_trace(fabric, NAK, .from = port->peer->node, .to = port->node, .tlp = tlp,
		     .arg = { (port->sequence - 1U) % FABRIC_NR_SEQUENCES,
			      fabric_lcrc(port->sequence, tlp),
			      fabric_lcrc(port->sequence, &received) });
	port->error(fabric, port->peer->node, PCI_ERR_COR_BAD_TLP);
}

/* Corrupts @packet as often as "link_errors" says, and returns the number of replays. */
u32 fabric_replay(struct fabric *fabric, struct fabric_port *port,
		  const struct fabric_packet *packet)
{
	u64 *errors = &fabric_setting(port->upper, LINK_ERRORS);
	u32 replays = 0;

	for (; *errors && !fabric->enumerating; --*errors) {
		send_corrupted(fabric, port, &packet->tlp);
		if (++replays % REPLAYS_TO_ROLL_OVER == 0)
			port->error(fabric, port->node, PCI_ERR_COR_REP_ROLL);
		fabric_trace(fabric, REPLAY, .from = port->node, .to = port->peer->node,
			     .packet = packet, .arg = { port->sequence });
	}
	return replays;
}
