/* SPDX-License-Identifier: GPL-2.0-only */
/* Results and causes as text, the same through configfs as from the command. */
#ifndef TARGET_REASON_H
#define TARGET_REASON_H

#include <linux/tlpcraft.h>

#include "tlp/platform.h"

#define TLPCRAFT_TEXT_SIZE	320

/**
 * struct tlpcraft_reason_info - one row of a table of reasons
 * @name: stable, for scripts: lower case, with hyphens
 * @message: what happened
 * @fix: the next step, or NULL
 *
 * In the texts, these stand for parts of the &struct tlpcraft_cause:
 * {fn} the function; {sysfs} the same as sysfs names it; {name} the name; {rule}
 * the sentence of the first rule in the set arg[0]; {drivers} a clause about the
 * drivers in the name, if there are any; and for N from 0 to 2, {xN} arg[N] in hex,
 * {dN} in decimal and {iN} as an ID.
 */
struct tlpcraft_reason_info {
	const char *name;
	const char *message;
	const char *fix;
};

/* NULL for a number that the table lacks */
const struct tlpcraft_reason_info *tlpcraft_host_reason(unsigned int reason);
const struct tlpcraft_reason_info *tlpcraft_claim_reason(unsigned int reason);
const struct tlpcraft_reason_info *tlpcraft_fabric_reason(unsigned int reason);

const char *tlpcraft_reason_name(unsigned int reason);
int tlpcraft_cause_message(const struct tlpcraft_cause *cause, char *text, size_t size);
int tlpcraft_cause_fix(const struct tlpcraft_cause *cause, char *text, size_t size);
void tlpcraft_cause_malformed(struct tlpcraft_cause *cause, u64 rules);
void tlpcraft_cause_add_driver(struct tlpcraft_cause *cause, const char *driver);

int tlpcraft_add_target(const char *fix, const char *target, char *text, size_t size);

const char *tlpcraft_outcome_name(unsigned int outcome);
const char *tlpcraft_origin_name(unsigned int origin);
const char *tlpcraft_space_name(unsigned int space);
const char *tlpcraft_bar_text(unsigned int bar);
const char *tlpcraft_not_sent_name(unsigned int bit);
int tlpcraft_format_function(char *text, size_t size, u32 domain, u16 id);

#endif /* TARGET_REASON_H */
