// SPDX-License-Identifier: GPL-2.0-only
/* Building a TLP for netlink or configfs, with a message for each failure. */
#include "module/compose.h"
#include "tlp/rules.h"

static bool is_legal(const u8 *wire, size_t size, char why[TLPCRAFT_TEXT_SIZE])
{
	struct tlpcraft_cause cause = {};
	struct tlp tlp;
	int err = tlp_parse(&tlp, wire, size);
	u64 rules;

	if (err) {
		strscpy(why, tlp_parse_strerror(err), TLPCRAFT_TEXT_SIZE);
		return false;
	}
	rules = tlp_check(&tlp);
	if (rules) {
		tlpcraft_cause_malformed(&cause, rules);
		tlpcraft_cause_message(&cause, why, TLPCRAFT_TEXT_SIZE);
	}
	return !rules;
}

/**
 * tlpcraft_compose() - build a TLP, and check the formation rules
 * @spec: its kind and fields
 * @flags: %TLPCRAFT_F_MALFORMED skips the check
 * @wire: receives it
 * @bad_field: on failure, the field at fault, or %TLP_NR_FIELDS
 * @why: on failure, the reason
 *
 * Return: its size, or -EINVAL.
 */
int tlpcraft_compose(const struct tlp_spec *spec, u32 flags, u8 wire[TLP_MAX_SIZE],
		     enum tlp_field *bad_field, char why[TLPCRAFT_TEXT_SIZE])
{
	struct tlp_error error = { .field = TLP_NR_FIELDS };
	int size = tlp_build(spec, wire, &error);

	*bad_field = error.field;
	if (size >= 0)
		return flags & TLPCRAFT_F_MALFORMED || is_legal(wire, size, why) ? size : -EINVAL;

	scnprintf(why, TLPCRAFT_TEXT_SIZE, "%s: %s",
		  error.field < TLP_NR_FIELDS ? tlp_fields[error.field].name : "TLP", error.why);
	return -EINVAL;
}
