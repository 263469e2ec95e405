// SPDX-License-Identifier: GPL-2.0-only
/* The Root Complex Link Declaration capability, with lspci's names. Each link has a part. */
#include "lib/regs/tables/tables.h"

#define SELF_DESCRIPTION	0x04
#define NUMBER_OF_LINKS		GENMASK(15, 8)

static const struct field_meaning element_types[] = {
	{ 0, "Config" }, { 1, "Egress" }, { 2, "Internal" }, {}
};

static const struct field_meaning link_types[] = {
	{ 0, "MemMapped" }, { 1, "Config" }, {}
};

static const struct register_field element[] = {
	FIELD("EltType", 3, 0, .meanings = element_types),
	FIELD("Links", 15, 8),
	FIELD("ComponentID", 23, 16, .lspci = "ComponentID %2x"),
	FIELD("PortNumber", 31, 24, .lspci = "PortNumber %2x"),
	{}
};

const struct register_info tc_rc_link_registers[] = {
	REGISTER("Desc", SELF_DESCRIPTION, 4, RO, .fields = element),
	{}
};

static const struct register_field link_description[] = {
	FLAG("LinkValid", 0),
	FLAG("LinkType", 1, .meanings = link_types),
	FLAG("AssocRCRB", 2),
	FIELD("TargetComponent", 23, 16, .lspci = "TargetComponent %2x"),
	FIELD("TargetPort", 31, 24, .lspci = "TargetPort %2x"),
	{}
};

const struct register_info tc_rc_link_entry_registers[] = {
	REGISTER("Desc", 0x00, 4, RO, .fields = link_description),
	REGISTER("Addr", 0x08, 4, RO, .lspci = "Addr: %w|CfgSpace %w"),
	REGISTER("AddrHigh", 0x0c, 4, RO),
	{}
};

void tc_rc_link_find_parts(struct part_finder *finder)
{
	tc_part_add_array(finder,
			  FIELD_GET(NUMBER_OF_LINKS, tc_part_read(finder, SELF_DESCRIPTION)));
}
