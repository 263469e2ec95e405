// SPDX-License-Identifier: GPL-2.0-only
/* A capability as the user names it. */
#include "lib/base/suggest.h"
#include "lib/regs/tables/tables.h"
#include "tlp/text.h"

/* setpci lists standard IDs with two digits, and extended ones with four. */
static bool parse_id(const char *name, u32 *id)
{
	size_t digits = strlen(name) - (strncasecmp(name, "0x", 2) ? 0 : 2);
	u64 number;

	if (tlp_parse_hex(name, &number) || number > U16_MAX || !strpbrk(name, "0123456789"))
		return false;
	*id = digits > 2 ? ECAP(number) : number;
	return true;
}

/* setpci's name without its "CAP_" or "ECAP_" */
static const char *short_name(const char *name)
{
	return strchr(name, '_') + 1;
}

static int unknown_capability(const char *name, struct tlpcraft_error *error)
{
	struct suggestion nearest;

	tc_error_input(error, "unknown-capability", "no capability is called '%s'", name);
	tc_suggest_init(&nearest, name);
	for_each_block(block)
		tc_suggest_offer(&nearest, block->name);
	for (unsigned int i = 0; tc_capability_name_at(i); i++)
		tc_suggest_offer(&nearest, tc_capability_name_at(i));
	if (tc_suggest_text(&nearest))
		return tc_error_fix(error, -EINVAL, "did you mean %s?", tc_suggest_text(&nearest));
	return tc_error_fix(error, -EINVAL,
			    "give a name such as ACS or ECAP_ACS, or an ID such as CAP10 or ECAP1b");
}

int tc_capability_by_name(const char *name, u32 *id, struct tlpcraft_error *error)
{
	for_each_block(block) {
		const char *rest = tc_register_skip_block(name, block);

		if (rest && !*rest && block->capability != BLOCK_HEADER) {
			*id = block->capability;
			return 0;
		}
	}
	for (unsigned int i = 0; tc_capability_name_at(i); i++)
		if (!strcasecmp(name, short_name(tc_capability_name_at(i))) &&
		    tc_capability_parse(tc_capability_name_at(i), id))
			return 0;
	if (tc_capability_parse(name, id) || parse_id(name, id))
		return 0;
	return unknown_capability(name, error);
}
