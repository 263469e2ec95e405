// SPDX-License-Identifier: GPL-2.0-only
/* --explain: a TLP drawn bit by bit, with all that follows from it. */
#include "lib/base/tlp_text.h"
#include "render/explain/explain.h"

static void note_digest(FILE *out, const struct tlp *tlp)
{
	if (!tlp->has_ecrc) {
		if (tlp_flag(tlp, TLP_TD))
			render_note(out, "ECRC", "TD promises one, but %s.",
				    tlp->cut ? "the source did not keep it" : "there is none");
	} else if (tlp->ecrc == tlp_ecrc(tlp)) {
		render_note(out, "ECRC",
			    "%08x, which is right. It leaves out local prefixes, Type[0] and EP.",
			    tlp->ecrc);
	} else {
		render_note(out, "ECRC", "%08x, but these bytes give %08x.", tlp->ecrc,
			    tlp_ecrc(tlp));
	}
}

static void note_rules(FILE *out, const struct tlp *tlp)
{
	u64 broken = tlp_check(tlp);
	const char *heading = "Breaks";
	enum tlp_rule rule;

	if (!broken)
		render_note(out, "Rules",
			    "No format errors. Checks that need MPS or link state were not made.");
	tlp_for_each_rule(rule, broken) {
		render_note(out, heading, "%s: %s; %s.", tlp_rules[rule].name, tlp_rules[rule].text,
			    tc_duty_text(tlp_rules[rule].duty));
		heading = "";
	}
}

unsigned int render_explain_dws(struct explain_dw dws[EXPLAIN_MAX_DWS], const struct tlp *tlp)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < tlp->nr_prefixes; i++)
		render_prefix_dw(&dws[count++], tlp, i);
	for (unsigned int i = 0; i < tlp_header_dws(tlp); i++)
		render_header_dw(&dws[count++], tlp, i);
	return count;
}

void render_explain_notes(FILE *out, const struct tlp *tlp)
{
	if (tlp->kind == TLP_UNDEFINED)
		return;
	render_note_bytes(out, tlp);
	note_digest(out, tlp);
	render_note_routing(out, tlp);
}

void render_explain(FILE *out, const struct tlp *tlp)
{
	struct explain_dw dws[EXPLAIN_MAX_DWS];

	render_diagram(out, dws, render_explain_dws(dws, tlp));
	render_explain_notes(out, tlp);
	note_rules(out, tlp);
	fputc('\n', out);
}
