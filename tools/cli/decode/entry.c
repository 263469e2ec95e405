// SPDX-License-Identifier: GPL-2.0-only
/* What becomes of each thing found: an entry of a log, or a record of a capture. */
#include "cli/decode/decode.h"
#include "tlp/rules.h"

/* Hex that someone typed must be a TLP. A log is only a witness, whatever it says. */
static bool refuse_typed(struct decode *decode, const struct decode_item *item)
{
	const struct log_packet *packet = &item->packet;
	struct tlpcraft_error error;

	if (item->entry.form != LOG_TYPED && !item->entry.problem)
		return false;
	if (packet->content == LOG_BROKEN)
		error_input(&error, "not-a-tlp", "this hex is no TLP: %s", packet->why);
	else if (packet->content == LOG_TLP && packet->tlp.kind == TLP_UNDEFINED)
		error_input(&error, "not-a-tlp", "this hex is no TLP: none has Fmt and Type 0x%02x",
			    FIELD_GET(TLP_FMT_TYPE, packet->tlp.dw[0]));
	else
		return false;

	if (decode->name)
		error_at(&error, 0, "%s:%llu", decode->name, item->entry.line);
	error_fix(&error, 0, "%s", decode_hint(decode, packet) ?:
		  "give 3 or 4 DWs of 8 digits, DW0 first, as in: 00000001 0000000f fe600008");
	decode_print_held(decode);
	cli_report(decode->call, &error);
	cli_raise(decode->call, TLPCRAFT_BAD_INPUT);
	return true;
}

/* Finds where the packet goes, and returns whether the filter lets it pass. */
static bool locate(struct decode *decode, struct decode_item *item)
{
	const struct log_packet *packet = &item->packet;
	const struct tlp *tlp = packet->content == LOG_TLP ? &packet->tlp : NULL;
	struct tlp request;

	if (packet->content == LOG_FLIT && tlp_flit_as_request(&packet->flit, &request))
		tlp = &request;
	item->place = (struct sentence_place){};
	if (tlp)
		sentence_locate(&item->place, tlp, decode->regions, &item->entry.reporter);
	return !decode->filter || (tlp && tc_filter_match(decode->filter, tlp));
}

void decode_entry(void *context, const struct log_entry *entry)
{
	struct decode *decode = context;
	struct decode_item *item = &decode->items[decode->last == decode->items];
	struct cli_call *call = decode->call;

	decode->found++;
	item->entry = *entry;
	log_packet_read(&item->packet, entry, decode->swap, decode->flit);
	if (refuse_typed(decode, item) || !locate(decode, item))
		return;

	if (decode->tally) {
		log_tally_add(decode->tally, entry,
			      entry->form == LOG_HEADER_LOG && decode_has_header(&item->packet));
		return;
	}
	if (cli_wants_json(call))
		cli_emit(call, decode_json(decode, item));
	if (cli_wants_text(call))
		decode_print(decode, item);
}

static void print_record(struct decode *decode, const struct trace_record *record,
			 const char *sentence)
{
	char time[RENDER_TIME_SIZE] = "";

	if (record->origin == ORIGIN_SYNTHESISED && !decode->labelled) {
		puts("These TLPs were built from CPU accesses, not seen on a link.");
		decode->labelled = true;
	}
	if (record->has_time && record->time_ns >= decode->first_ns)
		render_time(record->time_ns - decode->first_ns, time);
	printf("%s%5llu %9s%s  %s\n", colour(COLOUR_DIM), record->index, time, colour(COLOUR_RESET),
	       sentence);
	if (decode->call->flags.explain)
		explain_tlp(&record->tlp);
	else
		text_print_violations(tlp_check(&record->tlp));
}

void decode_record(void *context, const struct trace_record *record, bool selected)
{
	struct decode *decode = context;
	struct cli_call *call = decode->call;
	char sentence[SENTENCE_SIZE];
	struct sentence_place place;
	u8 wire[TLP_MAX_SIZE];

	if (record->type != RECORD_TLP)
		return;
	if (!decode->found++)
		decode->first_ns = record->time_ns;
	if (!selected)
		return;

	sentence_locate(&place, &record->tlp, decode->regions, &(struct log_device){});
	sentence_tlp(&record->tlp, &place, sentence, sizeof(sentence));
	if (cli_wants_json(call)) {
		struct json_object *object = json_result("tlp");

		json_put_tlp(object, &record->tlp);
		json_put_string(object, "sentence", sentence);
		decode_put_place(object, &place);
		render_put_capture_keys(object, record);
		cli_emit(call, object);
	}
	if (cli_wants_text(call) && call->flags.quiet)
		decode_print_wire(wire, tlp_encode(&record->tlp, wire));
	else if (cli_wants_text(call))
		print_record(decode, record, sentence);
}
