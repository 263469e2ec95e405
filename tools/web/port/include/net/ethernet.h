/* SPDX-License-Identifier: GPL-2.0-only */
/* The numbers of Ethernet that captures use. */
#ifndef WEB_NET_ETHERNET_H
#define WEB_NET_ETHERNET_H

#define ETH_ALEN	6
#define ETH_HLEN	14
#define ETH_P_IP	0x0800
#define ETH_P_8021Q	0x8100
#define ETH_P_8021AD	0x88a8
#define ETH_P_802_EX1	0x88b5

#endif /* WEB_NET_ETHERNET_H */
