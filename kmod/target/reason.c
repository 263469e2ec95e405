// SPDX-License-Identifier: GPL-2.0-only
/* Fills in the texts of the tables of reasons, and names the enumerations of a result. */
#include "target/reason.h"
#include "tlp/rules.h"

/* A newer module may know reasons that this library does not. */
static const struct tlpcraft_reason_info unknown = {
	"unknown", "{fn} gave a reason that this version of tlpcraft does not know",
	"use the same version of the command and the module",
};

static const struct tlpcraft_reason_info *reason_info(unsigned int reason)
{
	if (reason >= TLPCRAFT_REASON_FABRIC)
		return tlpcraft_fabric_reason(reason) ?: &unknown;
	return tlpcraft_host_reason(reason) ?: tlpcraft_claim_reason(reason) ?: &unknown;
}

const char *tlpcraft_reason_name(unsigned int reason)
{
	return reason_info(reason)->name;
}

/* "03:00.0", with the domain in front unless it is 0. */
int tlpcraft_format_function(char *text, size_t size, u32 domain, u16 id)
{
	if (domain)
		return scnprintf(text, size, "%04x:" TLP_ID_FMT, domain, TLP_ID_ARGS(id));
	return scnprintf(text, size, TLP_ID_FMT, TLP_ID_ARGS(id));
}

static int expand_argument(const struct tlpcraft_cause *cause, const char *key, char *text,
			   size_t size)
{
	u64 value = cause->arg[(unsigned int)(key[1] - '0') % ARRAY_SIZE(cause->arg)];

	switch (key[0]) {
	case 'x':
		return scnprintf(text, size, "0x%llx", value);
	case 'i':
		return tlpcraft_format_function(text, size, cause->domain, value);
	default:
		return scnprintf(text, size, "%llu", value);
	}
}

static int expand_drivers(const struct tlpcraft_cause *cause, char *text, size_t size)
{
	if (!cause->name[0])
		return 0;
	return scnprintf(text, size, "; these drivers would then lose their devices: %.*s%s",
			 (int)sizeof(cause->name), cause->name,
			 cause->arg[0] ? " and others, which the command list shows" : "");
}

static int expand_key(const struct tlpcraft_cause *cause, const char *key, char *text, size_t size)
{
	u64 rules = cause->arg[0] & GENMASK_ULL(TLP_NR_RULES - 1, 0);

	if (isdigit(key[1]))
		return expand_argument(cause, key, text, size);
	if (!strncmp(key, "fn}", 3))
		return tlpcraft_format_function(text, size, cause->domain, cause->function);
	if (!strncmp(key, "sysfs}", 6))
		return scnprintf(text, size, "%04x:" TLP_ID_FMT, cause->domain,
				 TLP_ID_ARGS(cause->function));
	if (!strncmp(key, "drivers}", 8))
		return expand_drivers(cause, text, size);
	if (!strncmp(key, "rule}", 5))
		return scnprintf(text, size, "%s", rules ? tlp_rules[__ffs64(rules)].text : "");
	return scnprintf(text, size, "%.*s", (int)sizeof(cause->name), cause->name);
}

static int expand(const struct tlpcraft_cause *cause, const char *from, char *text, size_t size)
{
	int at = 0;

	for (;;) {
		int plain = (int)strcspn(from, "{");

		at += scnprintf(text + at, size - at, "%.*s", plain, from);
		if (!from[plain])
			return at;
		at += expand_key(cause, from + plain + 1, text + at, size - at);
		from = strchr(from + plain, '}') + 1;
	}
}

/* Like scnprintf(), these two return the text's length. */
int tlpcraft_cause_message(const struct tlpcraft_cause *cause, char *text, size_t size)
{
	return expand(cause, reason_info(cause->reason)->message, text, size);
}

int tlpcraft_cause_fix(const struct tlpcraft_cause *cause, char *text, size_t size)
{
	return expand(cause, reason_info(cause->reason)->fix ?: "", text, size);
}

/* Sets reason, name and arg[0] for a set of broken rules that is not empty. */
void tlpcraft_cause_malformed(struct tlpcraft_cause *cause, u64 rules)
{
	cause->reason = TLPCRAFT_REASON_MALFORMED;
	cause->arg[0] = rules;
	scnprintf(cause->name, sizeof(cause->name), "%s", tlp_rules[__ffs64(rules)].name);
}

/* Adds a driver to the list in the name, once. One that does not fit sets arg[0]. */
void tlpcraft_cause_add_driver(struct tlpcraft_cause *cause, const char *driver)
{
	size_t used = strlen(cause->name), length = strlen(driver);
	const char *separator = used ? ", " : "";

	for (const char *at = cause->name; *at; at += strspn(at, ", ")) {
		size_t listed = strcspn(at, ",");

		if (listed == length && !strncmp(at, driver, length))
			return;
		at += listed;
	}
	if (used + strlen(separator) + length < sizeof(cause->name))
		scnprintf(cause->name + used, sizeof(cause->name) - used, "%s%s", separator,
			  driver);
	else
		cause->arg[0] = 1;
}

static const char *name_in(const char *const *names, size_t count, unsigned int index)
{
	return index < count ? names[index] : "unknown";
}

const char *tlpcraft_outcome_name(unsigned int outcome)
{
	static const char *const names[] = {
		[TLPCRAFT_COMPLETED] = "completed",
		[TLPCRAFT_POSTED] = "posted",
		[TLPCRAFT_DRY_RUN] = "dry-run",
		[TLPCRAFT_DROPPED] = "dropped",
		[TLPCRAFT_TIMEOUT] = "timeout",
		[TLPCRAFT_STALLED] = "stalled",
		[TLPCRAFT_REFUSED] = "refused",
	};

	return name_in(names, ARRAY_SIZE(names), outcome);
}

const char *tlpcraft_origin_name(unsigned int origin)
{
	static const char *const names[] = {
		[TLPCRAFT_ORIGIN_NONE] = "none",
		[TLPCRAFT_ORIGIN_ACCESS] = "access",
		[TLPCRAFT_ORIGIN_PREDICTED] = "predicted",
		[TLPCRAFT_ORIGIN_MODEL] = "model",
		[TLPCRAFT_ORIGIN_DUMP] = "dump",
	};

	return name_in(names, ARRAY_SIZE(names), origin);
}

const char *tlpcraft_space_name(unsigned int space)
{
	static const char *const names[] = {
		[TLPCRAFT_SPACE_CONFIG] = "config",
		[TLPCRAFT_SPACE_MEMORY] = "memory",
		[TLPCRAFT_SPACE_IO] = "io",
	};

	return name_in(names, ARRAY_SIZE(names), space);
}

/* As a PLACE begins */
const char *tlpcraft_bar_text(unsigned int bar)
{
	static const char *const names[] = {
		"bar0", "bar1", "bar2", "bar3", "bar4", "bar5", "rom",
	};

	return bar == TLPCRAFT_BUFFER ? "buffer" : name_in(names, ARRAY_SIZE(names), bar);
}

/* The field that bit number @bit of &enum tlpcraft_not_sent stands for. */
const char *tlpcraft_not_sent_name(unsigned int bit)
{
	static const char *const names[] = {
		"requester", "tag", "tc", "ro", "ns", "ido", "th", "td", "at", "ph", "st", "pasid",
		"prefixes",
	};

	return name_in(names, ARRAY_SIZE(names), bit);
}
