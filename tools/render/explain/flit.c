// SPDX-License-Identifier: GPL-2.0-only
/* --explain for a flit-mode header. What tools/lib/base/flit.c does not decode is drawn raw. */
#include "render/explain/explain.h"

static void name_dw(struct explain_dw *dw, const struct tlp_flit *flit, unsigned int index)
{
	unsigned int in_base = index - flit->nr_prefixes;

	*dw = (struct explain_dw){ "Pfx", "Local prefix", flit->dw[index], "Not decoded" };
	if (index < flit->nr_prefixes)
		return;
	if (in_base < flit->base_dws || !flit->known) {
		scnprintf(dw->margin, sizeof(dw->margin), in_base < 10 ? "DW%u" : "%u", in_base);
		scnprintf(dw->name, sizeof(dw->name), "DW%u", in_base);
		return;
	}
	scnprintf(dw->margin, sizeof(dw->margin), "OHC");
	scnprintf(dw->name, sizeof(dw->name), "%s",
		  tc_flit_ohc_name(flit, in_base - flit->base_dws));
}

/* The fields of DW0 that only flit mode has. */
static void describe_own(struct explain_cell *cell, const struct tlp_flit *flit)
{
	if (cell->mask == TLP_FLIT_TYPE)
		explain_say(cell, "%s: %s", flit->name, flit->title);
	else if (cell->mask == TLP_FLIT_OHC)
		explain_say(cell, "%u DW of header follow the base", tc_flit_ohc_dws(flit));
	else if (cell->mask == TLP_FLIT_TS)
		explain_say(cell, "a trailer of %u DW", tc_flit_trailer_dws(flit));
	else if (cell->mask == TLP_FLIT_ATTR)
		explain_say(cell, "ordering and snooping attributes");
}

static void add_field(struct explain_dw *dw, const struct tlp_flit *flit,
		      const struct tlp_flit_field *field)
{
	struct explain_cell *cell = render_add_cell(dw, field->mask, field->title, field->name);
	int shared = tlp_field_by_name(field->name, strlen(field->name));
	u32 value = (dw->value & field->mask) >> __ffs(field->mask);
	struct tlp request;

	if (shared < 0) {
		explain_value(cell, "0x%x", value);
		describe_own(cell, flit);
		return;
	}
	if (shared == TLP_F_ADDRESS || shared == TLP_F_REGISTER)
		value = dw->value & field->mask;
	tlp_value_text(shared, value, cell->value, sizeof(cell->value));
	if (tc_flit_as_request(flit, &request))
		render_meaning(cell, &request, shared);
}

void render_explain_flit(FILE *out, const struct tlp_flit *flit)
{
	struct explain_dw dws[TLP_FLIT_MAX_DWS];
	struct tlp_flit_field field;
	struct tlp request;

	for (unsigned int i = 0; i < flit->nr_dws; i++)
		name_dw(&dws[i], flit, i);
	for (unsigned int i = 0; tc_flit_field_at(flit, i, &field); i++)
		add_field(&dws[field.dw], flit, &field);
	render_diagram(out, dws, flit->nr_dws);

	if (tc_flit_enables_lost(flit)) {
		render_note(out, "Bytes",
			    "Not known: the source cut off OHC-A, which enables them.");
	} else if (tc_flit_as_request(flit, &request)) {
		/* The source may well have the payload; it is only not drawn. */
		request.cut = false;
		render_note_bytes(out, &request);
	}
	render_note(out, "Rules", "Flit mode's formation rules are not checked.");
	fputc('\n', out);
}
