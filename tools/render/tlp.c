// SPDX-License-Identifier: GPL-2.0-only
/* A TLP as one line of text, with its bytes beside it. */
#include "lib/base/tlp_text.h"
#include "render/explain/explain.h"
#include "tlp/message.h"
#include "tlp/text.h"

#define WIRE_COLUMN	65	/* leaves room for four DWs */
#define WIRE_BESIDE	16
#define WIRE_PER_ROW	32
#define DW_COLUMNS	9

static int bytes_text(u32 bytes, char *text, size_t size)
{
	return scnprintf(text, size, "%u byte%s", bytes, plural(bytes));
}

u32 render_enabled_bytes(const struct tlp *tlp)
{
	u32 last = tlp_length(tlp) - 1;

	return hweight32(tlp_enables(tlp, 0)) +
	       (last ? 4 * (last - 1) + hweight32(tlp_enables(tlp, last)) : 0);
}

static int request_subject(const struct tlp *tlp, char *text, size_t size)
{
	bool atomic = tlp_family(tlp) == TLP_FAMILY_ATOMIC;
	int at = bytes_text(atomic ? tlp_operand_size(tlp) : render_enabled_bytes(tlp), text, size);

	if (!atomic && render_enabled_bytes(tlp) < tlp_span(tlp))
		at += scnprintf(text + at, size - at, " of %u", tlp_span(tlp));
	if (tlp_family(tlp) == TLP_FAMILY_CONFIG)
		return at + scnprintf(text + at, size - at, " at 0x%03x of " TLP_ID_FMT,
				      tlp_register(tlp) + tlp_lead(tlp),
				      TLP_ID_ARGS(tlp_target(tlp)));
	return at + scnprintf(text + at, size - at, " at 0x%llx", tlp_address(tlp) + tlp_lead(tlp));
}

static int completion_subject(const struct tlp *tlp, char *text, size_t size)
{
	int at = scnprintf(text, size, "%s", tlp_status_name(tlp_status(tlp)));

	if (!tlp_has_data(tlp))
		return at;
	at += scnprintf(text + at, size - at, ", ");
	at += bytes_text(tlp_completion_bytes(tlp), text + at, size - at);
	if (tlp_has_bcm(tlp))
		at += scnprintf(text + at, size - at, " with more to follow");
	else if (!tlp_completion_is_last(tlp))
		at += scnprintf(text + at, size - at, ", Byte Count %u", tlp_byte_count(tlp));
	return at;
}

static int message_subject(const struct tlp *tlp, char *text, size_t size)
{
	const struct tlp_message *message = tlp_message_by_code(tlp_code(tlp));
	char body[TEXT_SIZE];
	int at = message ? scnprintf(text, size, "%s", message->name) :
			   scnprintf(text, size, "code 0x%02x", tlp_code(tlp));

	if (tlp_routing(tlp) == TLP_ROUTE_BY_ID)
		at += scnprintf(text + at, size - at, " to " TLP_ID_FMT,
				TLP_ID_ARGS(tlp_target(tlp)));
	if (tc_message_body(tlp, body, sizeof(body)))
		at += scnprintf(text + at, size - at, ", %s", body);
	return at;
}

int render_tlp_subject(const struct tlp *tlp, char *text, size_t size)
{
	switch (tlp_family(tlp)) {
	case TLP_FAMILY_NONE:
		return scnprintf(text, size, "Fmt and Type 0x%02x",
				 FIELD_GET(TLP_FMT_TYPE, tlp->dw[0]));
	case TLP_FAMILY_MESSAGE:
		return message_subject(tlp, text, size);
	case TLP_FAMILY_COMPLETION:
		return completion_subject(tlp, text, size);
	default:
		return request_subject(tlp, text, size);
	}
}

int render_tlp_attributes(const struct tlp *tlp, char *text, size_t size)
{
	static const struct {
		enum tlp_field field;
		const char *label;
	} notable[] = {
		{ TLP_F_TC, "TC" }, { TLP_F_RO, "RO" }, { TLP_F_NS, "NS" }, { TLP_F_IDO, "IDO" },
		{ TLP_F_AT, "AT" }, { TLP_F_ST, "ST" }, { TLP_F_PASID, "PASID" },
		{ TLP_F_TD, "ECRC" }, { TLP_F_EP, "poisoned" },
	};
	int at = 0;

	text[0] = '\0';

	for (size_t i = 0; i < ARRAY_SIZE(notable); i++) {
		enum tlp_field field = notable[i].field;
		u64 value = tlp_get(tlp, field);

		if (!value)
			continue;
		at += scnprintf(text + at, size - at, ", %s%s", notable[i].label,
				tlp_fields[field].max > 1 ? " " : "");
		if (tlp_fields[field].max > 1)
			at += tlp_value_text(field, value, text + at, size - at);
	}
	return at;
}

static void print_dws(FILE *out, int indent, const u8 *bytes, size_t size)
{
	char text[TEXT_SIZE];

	tlp_format_dws(text, sizeof(text), bytes, size);
	fprintf(out, "%*s%s%s%s\n", indent, "", render_colour(COLOUR_DIM), text,
		render_colour(COLOUR_RESET));
}

/* Rows that repeat the one above are folded into a star, as hexdump does. */
static void print_rows(FILE *out, const u8 *bytes, size_t size)
{
	const int indent = TEXT_COLUMNS + 1 - DW_COLUMNS * WIRE_PER_ROW / 4;
	bool folding = false;

	for (size_t at = 0; at < size; at += WIRE_PER_ROW) {
		size_t row = min_t(size_t, WIRE_PER_ROW, size - at);
		bool repeats = at && row == WIRE_PER_ROW &&
			       !memcmp(bytes + at, bytes + at - row, row);

		if (!repeats)
			print_dws(out, indent, bytes + at, row);
		else if (!folding)
			fprintf(out, "%*s%s*%s\n", indent, "", render_colour(COLOUR_DIM),
				render_colour(COLOUR_RESET));
		folding = repeats;
	}
}

/* Beside text that ends at @column if there is room; what follows a header goes in rows. */
static void print_wire(FILE *out, const struct tlp *tlp, int column)
{
	u8 wire[TLP_MAX_SIZE];
	size_t size = tlp_encode(tlp, wire), head = size;
	int start = max_t(int, WIRE_COLUMN, column + 1), width;

	if (size > WIRE_BESIDE)
		head = min_t(size_t, 4 * (tlp->nr_prefixes + tlp_header_dws(tlp)), WIRE_PER_ROW);
	width = (int)(DW_COLUMNS * head / 4) - 1;
	if (start + width > TEXT_COLUMNS) {
		fputc('\n', out);
		column = 0;
		start = min_t(int, WIRE_COLUMN, TEXT_COLUMNS - width);
	}
	print_dws(out, start - column, wire, head);
	print_rows(out, wire + head, size - head);
}

static enum colour colour_of(const struct tlp *tlp)
{
	if (!tlp_is_completion(tlp))
		return COLOUR_CYAN;
	return tlp_status(tlp) == TLP_SC ? COLOUR_GREEN : COLOUR_RED;
}

void render_tlp(FILE *out, const char *mark, const struct tlp *tlp, const char *remark)
{
	char subject[TEXT_SIZE], attributes[TEXT_SIZE];
	int column;

	render_tlp_subject(tlp, subject, sizeof(subject));
	render_tlp_attributes(tlp, attributes, sizeof(attributes));

	column = render_in(out, colour_of(tlp), "%s%s%-6s", mark, *mark ? " " : "", tlp_name(tlp));
	column += fprintf(out, " " TLP_ID_FMT " tag %-2u %s%s", TLP_ID_ARGS(tlp_sender(tlp)),
			 tlp_tag(tlp), subject, attributes);
	if (remark && *remark)
		column += fprintf(out, " (%s)", remark);
	print_wire(out, tlp, column);
}

void render_tlp_details(FILE *out, const struct tlp *tlp, bool explain)
{
	u64 rules = explain ? 0 : tlp_check(tlp);
	enum tlp_rule rule;

	if (explain)
		render_explain(out, tlp);
	tlp_for_each_rule(rule, rules)
		fprintf(out, "  %sbreaks '%s'%s: %s;\n    %s\n", render_colour(COLOUR_RED),
			tlp_rules[rule].name, render_colour(COLOUR_RESET), tlp_rules[rule].text,
			tc_duty_text(tlp_rules[rule].duty));
}

const char *render_bar_type(const struct tlpcraft_bar *bar)
{
	if (bar->flags & TLPCRAFT_BAR_IO)
		return "io";
	return bar->flags & TLPCRAFT_BAR_64 ? "mem64" : "mem32";
}
