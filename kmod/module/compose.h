/* SPDX-License-Identifier: GPL-2.0-only */
/* Building a TLP for netlink or configfs, with a message for each failure. */
#ifndef MODULE_COMPOSE_H
#define MODULE_COMPOSE_H

#include "target/reason.h"
#include "tlp/build.h"

int tlpcraft_compose(const struct tlp_spec *spec, u32 flags, u8 wire[TLP_MAX_SIZE],
		     enum tlp_field *bad_field, char why[TLPCRAFT_TEXT_SIZE]);

#endif /* MODULE_COMPOSE_H */
