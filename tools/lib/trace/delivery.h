/* SPDX-License-Identifier: GPL-2.0-only */
/* What a fabric knows of a TLP, and an analyser would not: names, and how it ended. */
#ifndef LIB_TRACE_DELIVERY_H
#define LIB_TRACE_DELIVERY_H

#include <linux/tlpcraft_fabric.h>

#include "tlp/tlp.h"

/**
 * struct delivery - the way of one TLP through a fabric
 * @sender: the name of the function that made it, or empty
 * @receiver: that of the function where it ended, or empty
 * @arrival: its place among the TLPs that arrived, from 1; with 0, the rest is not valid
 * @transit_ns: how long it was on its way
 * @offset: of the first DW that it addresses, in @bar
 * @ids: with @in_bar, the first DW of the receiver's config space
 * @class_code: likewise
 * @block: for a config request, the capability that holds the register, or %BLOCK_HEADER
 * @base: the offset at which that begins
 * @traits: the receiver's &enum trait bits, with @block
 * @bar: its number, if @in_bar
 * @in_bar: a BAR has claimed it
 * @msi: the root took it as an interrupt
 * @rejected: the receiver did not accept it
 */
struct delivery {
	char sender[TLPCRAFT_NAME_SIZE];
	char receiver[TLPCRAFT_NAME_SIZE];
	u64 arrival;
	u64 transit_ns;
	u64 offset;
	u32 ids;
	u32 class_code;
	u32 block;
	u32 base;
	u32 traits;
	u8 bar;
	bool in_bar;
	bool msi;
	bool rejected;
};

#endif /* LIB_TRACE_DELIVERY_H */
