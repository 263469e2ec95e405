// SPDX-License-Identifier: GPL-2.0-only
/* Builds a TLP from words, and adds advice to the codec's short errors. */
#include <assert.h>

#include "lib/base/build.h"
#include "lib/base/suggest.h"
#include "tlp/message.h"
#include "tlp/rules.h"
#include "tlp/text.h"

static_assert(TLPCRAFT_MAX_TLP_SIZE == TLP_MAX_SIZE, "the public limit is the core's");

/* Enough of a long word to recognise it by */
#define QUOTED	"%.60s"

static int advise_nearest(struct suggestion *near, const char *plural, struct tlpcraft_error *error)
{
	if (tc_suggest_text(near))
		return tc_error_fix(error, -EINVAL, "did you mean %s?", near->text);
	return tc_error_fix(error, -EINVAL, "see the %s with: tlpcraft build --help", plural);
}

static int unknown_kind(const char *word, struct tlpcraft_error *error)
{
	struct suggestion near;

	tc_error_input(error, "unknown-kind", "'" QUOTED "' is no kind of TLP", word);
	tc_suggest_init(&near, word);
	for (enum tlp_kind kind = TLP_MRD; kind < TLP_NR_KINDS; kind++)
		tc_suggest_offer(&near, tlp_kinds[kind].name);
	return advise_nearest(&near, "kinds", error);
}

static int unknown_field(const char *word, const char *why, struct tlpcraft_error *error)
{
	char name[SUGGEST_NAME_SIZE];
	struct suggestion near;

	tc_error_input(error, "unknown-field", QUOTED ": %s", word, why);
	scnprintf(name, sizeof(name), "%.*s", (int)strcspn(word, "="), word);
	tc_suggest_init(&near, name);
	for (enum tlp_field field = 0; strchr(word, '=') && field < TLP_NR_FIELDS; field++)
		tc_suggest_offer(&near, tlp_fields[field].name);
	return advise_nearest(&near, "fields", error);
}

static int advise_message(const char *text, struct tlpcraft_error *error)
{
	struct suggestion near;

	tc_suggest_init(&near, text);
	for (unsigned int i = 0; tlp_message_at(i); i++)
		tc_suggest_offer(&near, tlp_message_at(i)->name);
	return advise_nearest(&near, "messages", error);
}

static int advise_range(enum tlp_field field, struct tlpcraft_error *error)
{
	const struct tlp_field_info *info = &tlp_fields[field];
	char most[32];

	tlp_value_text(field, info->max, most, sizeof(most));
	return tc_error_fix(error, -EINVAL, "%s is at most %s%s", info->name, most,
			    info->format == TLP_FORMAT_BYTES ? " bytes" : "");
}

static int advise_meaning(enum tlp_field field, struct tlpcraft_error *error)
{
	return tc_error_fix(error, -EINVAL, "%s: %s", tlp_fields[field].name,
			    tlp_fields[field].help);
}

static int bad_word(const char *word, int err, const struct tlp_error *refusal,
		    struct tlpcraft_error *error)
{
	const char *text;
	u64 decimal;

	if (refusal->field == TLP_NR_FIELDS)
		return unknown_field(word, refusal->why, error);

	text = strchr(word, '=') + 1;
	tc_error_input(error, "bad-field", QUOTED ": %s", word, refusal->why);
	if (err == -ERANGE)
		return advise_range(refusal->field, error);
	if (err == -EDOM && !tlp_parse_decimal(text, &decimal))
		return tc_error_fix(error, -EINVAL, "write 0x%s for hex or 0n%s for decimal", text,
				    text);
	if (err == -EDOM)
		return tc_error_fix(error, -EINVAL, "write 0x%s", text);
	if (refusal->field == TLP_F_NAME)
		return advise_message(text, error);
	if (refusal->field == TLP_F_DATA && !strncasecmp(text, "0x", 2))
		return tc_error_fix(error, -EINVAL, "for a number, use value=" QUOTED, text);
	return advise_meaning(refusal->field, error);
}

int tc_build_spec(const char *const *words, struct tlp_spec *spec, struct tlpcraft_error *error)
{
	tlp_spec_init(spec, words[0] ? tlp_kind_by_name(words[0]) : TLP_UNDEFINED);
	if (spec->kind == TLP_UNDEFINED)
		return unknown_kind(words[0] ?: "", error);

	while (*++words) {
		struct tlp_error refusal;
		int err = tlp_spec_assign(spec, *words, &refusal);

		if (err)
			return bad_word(*words, err, &refusal, error);
	}
	return 0;
}

int tc_build_check(const struct tlp *tlp, u32 flags, struct tlpcraft_error *error)
{
	u64 broken = flags & TLPCRAFT_F_MALFORMED ? 0 : tlp_check(tlp);
	const char *joint = "";
	enum tlp_rule rule;
	size_t at;

	if (!broken)
		return 0;

	tc_error_input(error, "malformed", "this %s breaks ", tlp_name(tlp));
	at = strlen(error->message);
	tlp_for_each_rule(rule, broken) {
		at += scnprintf(error->message + at, sizeof(error->message) - at,
				"%sthe rule '%s' (%s)", joint, tlp_rules[rule].name,
				tlp_rules[rule].text);
		joint = " and ";
	}
	return tc_error_fix(error, -EINVAL, "fix it; with --malformed, %s",
			    "build and the fabrics accept it");
}

/* Returns the TLP's size. */
int tc_build_wire(const struct tlp_spec *spec, u32 flags, u8 wire[TLP_MAX_SIZE],
		  struct tlpcraft_error *error)
{
	struct tlp_error refusal;
	int size = tlp_build(spec, wire, &refusal);
	char text[64];
	struct tlp tlp;

	if (size >= 0)
		return tlp_parse(&tlp, wire, size) ?: tc_build_check(&tlp, flags, error) ?: size;

	tlp_spec_text(spec, refusal.field, text, sizeof(text));
	tc_error_input(error, "bad-field", "%s %s%s%s: %s", tlp_kinds[spec->kind].name,
		       tlp_fields[refusal.field].name, text[0] ? "=" : "", text, refusal.why);
	return advise_meaning(refusal.field, error);
}

int tlpcraft_build(const char *const *words, uint32_t flags, uint8_t wire[TLPCRAFT_MAX_TLP_SIZE],
		   struct tlpcraft_error *error)
{
	struct tlp_spec spec;

	return tc_build_spec(words, &spec, error) ?: tc_build_wire(&spec, flags, wire, error);
}
