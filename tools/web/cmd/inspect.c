// SPDX-License-Identifier: GPL-2.0-only
/* inspect: what --explain draws, as JSON for the page, after one change to the TLP. */
#include "cli/command.h"
#include "lib/base/build.h"
#include "lib/base/tlp_text.h"
#include "lib/trace/hex.h"
#include "lib/trace/record.h"
#include "render/explain/explain.h"
#include "render/sentence.h"
#include "tlp/text.h"

/* A flipped bit may make DW0 a prefix. Zeros after the TLP then complete the header. */
struct packet {
	struct tlp tlp;
	u8 wire[TLP_MAX_SIZE + TLP_MAX_HEADER];
};

/* As decode reads typed hex: a header alone is one whose payload was left out. */
static int parse(struct packet *packet, size_t size, struct tlpcraft_error *error)
{
	struct trace_record record = { .form = LOG_BARE_HEX, .wire = packet->wire, .size = size };
	int err = tlp_parse_cut(&packet->tlp, packet->wire, size);

	if (err)
		return tc_error_input(error, "not-a-tlp", "%s", tlp_parse_strerror(err));
	tc_record_decode(&record, 0);
	if (record.type == RECORD_TLP)
		packet->tlp = record.tlp;
	return 0;
}

static int parse_again(struct packet *packet, struct tlpcraft_error *error)
{
	u8 wire[sizeof(packet->wire)] = {};
	size_t size = tlp_encode(&packet->tlp, wire);

	memcpy(packet->wire, wire, sizeof(wire));
	while (size < TLP_MAX_SIZE && tlp_parse_cut(&packet->tlp, packet->wire, size) == -ENODATA)
		size += sizeof(u32);
	return parse(packet, size, error);
}

/* Bit 0 is the first on the wire. */
static int flip(struct tlp *tlp, const char *text, struct tlpcraft_error *error)
{
	u32 *dw;
	u64 bit;

	if (tlp_parse_decimal(text, &bit) || bit / 32 >= tlp->nr_prefixes + tlp_header_dws(tlp))
		return tc_error_input(error, "usage", "the header has no bit '%s'", text);
	dw = bit / 32 < tlp->nr_prefixes ? &tlp->prefix[bit / 32] :
					   &tlp->dw[bit / 32 - tlp->nr_prefixes];
	*dw ^= BIT(31 - bit % 32);
	return 0;
}

static int assign(struct tlp *tlp, const char *word, struct tlpcraft_error *error)
{
	const char *const words[] = { tlp_name(tlp), word, NULL };
	u32 bits[TLP_NR_WORDS];
	enum tlp_field field;
	struct tlp_spec spec;
	struct tlp changed;

	if (tc_build_spec(words, &spec, error))
		return -EINVAL;
	field = __ffs64(spec.given);
	if (!tlp_field_bits(tlp, field, bits))
		return tc_error_input(error, "bad-field", "this header has no %s",
				      tlp_fields[field].name);
	changed = *tlp;
	tlp_set(&changed, field, spec.value[field]);
	if (tlp_get(&changed, field) != spec.value[field]) {
		tc_error_input(error, "bad-field", "%s: these bits cannot hold that value", word);
		return tc_error_fix(error, -EINVAL, "%s", field != TLP_F_ADDRESS ?
				    tlp_fields[field].help :
				    "give a multiple of 4; above 32 bits, first flip bit 29");
	}
	*tlp = changed;
	return 0;
}

/* The field that can be typed to change @cell, or -1. Cells are named after their fields. */
static int field_of(const struct explain_cell *cell)
{
	int field = tlp_field_by_name(cell->brief, strlen(cell->brief));

	return cell->title && field >= 0 && cell->brief == tlp_fields[field].name ? field : -1;
}

static void put_cell(struct json_object *object, const struct explain_cell *cell,
		     const struct tlp *tlp)
{
	char text[TLP_FIELD_TEXT_SIZE];
	int field = field_of(cell);

	render_put_number(object, "high", __fls(cell->mask));
	render_put_number(object, "low", __ffs(cell->mask));
	render_put_bool(object, "reserved", !cell->title);
	render_put_string(object, "title", cell->title ?: "Reserved");
	render_put_string(object, "brief", cell->brief);
	render_put_string(object, "value", cell->value);
	render_put_string(object, "meaning", cell->meaning);
	if (field < 0)
		return;
	tc_tlp_field_text(tlp, field, text, sizeof(text));
	render_put_string(object, "field", tlp_fields[field].name);
	render_put_string(object, "typed", text);
}

static void put_dws(struct json_object *array, const struct tlp *tlp)
{
	struct explain_dw dws[EXPLAIN_MAX_DWS];
	unsigned int count = render_explain_dws(dws, tlp);

	for (struct explain_dw *dw = dws; dw < dws + count; dw++) {
		struct json_object *object = render_append(array);
		struct json_object *cells = render_put_array(object, "cells");

		render_put_string(object, "name", dw->name);
		render_put_number(object, "value", dw->value);
		render_complete_cells(dw);
		for (unsigned int i = 0; i < dw->nr_cells; i++)
			put_cell(render_append(cells), &dw->cells[i], tlp);
	}
}

static void put_rules(struct json_object *array, const struct tlp *tlp)
{
	enum tlp_rule rule;

	tlp_for_each_rule(rule, tlp_check(tlp)) {
		struct json_object *object = render_append(array);

		render_put_string(object, "name", tlp_rules[rule].name);
		render_put_format(object, "text", "%s; %s.", tlp_rules[rule].text,
				  tc_duty_text(tlp_rules[rule].duty));
	}
}

static void put_words(struct json_object *result, const struct tlp *tlp)
{
	char sentence[SENTENCE_SIZE], *notes;
	struct sentence_place place;
	size_t size;
	FILE *out = cli_need(open_memstream(&notes, &size));

	render_locate(&place, tlp, NULL, NULL);
	render_tlp_sentence(tlp, &place, sentence, sizeof(sentence));
	render_put_string(result, "sentence", sentence);
	render_explain_notes(out, tlp);
	fclose(out);
	render_put_string(result, "notes", notes);
	free(notes);
}

static int run_inspect(struct cli_call *call, struct tlpcraft_error *error)
{
	const char *change = call->argc > 1 ? call->argv[1] : NULL;
	struct json_object *result;
	struct packet packet = {};
	struct hex hex;
	int size = tc_hex_parse(call->argv[0], true, &hex), err;

	if (size < 0)
		return tc_error_input(error, "not-a-tlp", "%s", tc_hex_strerror(size));
	memcpy(packet.wire, hex.bytes, size);
	err = parse(&packet, size, error);
	if (!err && change)
		err = (strchr(change, '=') ? assign : flip)(&packet.tlp, change, error) ?:
		      parse_again(&packet, error);
	if (err)
		return err;

	result = render_result("inspection");
	render_put_tlp(result, &packet.tlp);
	put_words(result, &packet.tlp);
	put_dws(render_put_array(result, "dws"), &packet.tlp);
	put_rules(render_put_array(result, "rules"), &packet.tlp);
	cli_emit(call, result);
	return 0;
}

static const struct cli_command inspect_command = {
	.name = "page-inspect",
	.arguments = "HEX [BIT | FIELD=VALUE] --json",
	.summary = "cut a TLP into fields, after flipping a bit or setting a field",
	.help = "",
	.min_args = 1,
	.max_args = 2,
	.hidden = true,
	.top_level = true,
	.run = run_inspect,
};

CLI_COMMAND(inspect_command);
