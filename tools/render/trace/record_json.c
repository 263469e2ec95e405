// SPDX-License-Identifier: GPL-2.0-only
/* Records as JSON. Documentation/decode.rst lists the keys. */
#include "render/claim.h"
#include "render/trace/trace.h"
#include "tlp/field.h"

static void put_place(struct json_object *object, const struct sentence_place *place)
{
	char text[TEXT_SIZE];

	if (place->region) {
		render_put_function(object, "device", place->region->device.domain,
				    place->region->device.id);
		render_region(place, text, sizeof(text));
		render_put_string(object, "place", text);
	}
	if (place->registers[0])
		render_put_string(object, "register_name", place->registers);
	if (place->msi)
		render_put_bool(object, "msi", true);
}

static void put_error(struct json_object *object, const struct log_device *reporter,
		      const struct log_error *error, enum log_severity severity)
{
	char device[DEVICE_TEXT_SIZE];

	if (reporter->known) {
		render_device(reporter, device, sizeof(device));
		render_put_string(object, "reporter", device);
	}
	if (error) {
		render_put_string(object, "error", error->name);
		render_put_string(object, "description", error->title);
	}
	if (severity != LOG_UNRATED)
		render_put_string(object, "severity", tc_severity_name(severity));
}

/* Fields that flit mode shares with non-flit mode are written in the same way. */
static void put_flit_field(struct json_object *object, const struct tlp_flit *flit,
			   const struct tlp_flit_field *field)
{
	int shared = tlp_field_by_name(field->name, strlen(field->name));
	u64 value = (flit->dw[field->dw] & field->mask) >> __ffs(field->mask);
	char text[TEXT_SIZE];
	struct tlp request;

	if (shared >= 0 && shared != TLP_F_TAG && tc_flit_as_request(flit, &request))
		value = tlp_get(&request, shared);
	if (shared < 0 || tlp_fields[shared].format == TLP_FORMAT_DECIMAL) {
		render_put_number(object, field->name, value);
		return;
	}
	tlp_value_text(shared, value, text, sizeof(text));
	render_put_string(object, field->name, text);
}

static void put_flit(struct json_object *object, const struct trace_record *record)
{
	struct json_object *assumed;
	struct tlp_flit_field field;
	const char *name;

	render_put_bytes(object, "wire", record->wire, record->size);
	render_put_string(object, "kind", record->flit.name);
	render_put_bool(object, "flit", true);
	for (unsigned int i = 0; tc_flit_field_at(&record->flit, i, &field); i++)
		put_flit_field(object, &record->flit, &field);
	assumed = render_put_array(object, "assumed");
	for (unsigned int i = 0; (name = tc_flit_assumed_at(&record->flit, i)); i++)
		json_object_array_add(assumed, json_object_new_string(name));
	render_put_array(object, "violations");
}

/* Adds index, and time_ns, origin, from and to where the capture gives them. */
void render_put_capture_keys(struct json_object *object, const struct trace_record *record)
{
	render_put_number(object, "index", record->index);
	if (record->has_time)
		render_put_number(object, "time_ns", record->time_ns);
	if (record->origin != ORIGIN_OBSERVED)
		render_put_string(object, "origin", tc_origin_names[record->origin]);
	if (record->type != RECORD_DAMAGED)
		render_put_format(object, "from", TLP_ID_FMT, TLP_ID_ARGS(record->from));
	if (record->has_to)
		render_put_format(object, "to", TLP_ID_FMT, TLP_ID_ARGS(record->to));
}

static void put_log_keys(struct json_object *object, const struct trace_record *record)
{
	char sender[DEVICE_TEXT_SIZE];

	put_error(object, &record->reporter, record->error, record->severity);
	if (record->sender.known) {
		render_device(&record->sender, sender, sizeof(sender));
		render_put_string(object, "sender", sender);
	}
	if (record->errors) {
		struct json_object *errors = render_put_array(object, "errors");

		for (u64 left = record->errors; left; left &= left - 1) {
			const char *name = tc_errors[__ffs64(left)].name;

			json_object_array_add(errors, json_object_new_string(name));
		}
	}
	if (record->count != 1)
		render_put_number(object, "count", record->count);
	if (record->label)
		render_put_string(object, "label", record->label);
	if (record->time[0])
		render_put_string(object, "time", record->time);
	if (record->has_time)
		render_put_number(object, "time_ns", record->time_ns);
	if (record->line)
		render_put_number(object, "log_line", record->line);
}

static struct json_object *unread_json(const struct trace_record *record)
{
	struct json_object *object = render_result("unread");

	render_put_number(object, "log_line", record->line);
	render_put_string(object, "text", (const char *)record->wire);
	return object;
}

struct json_object *render_record_json(const struct trace_record *record,
				       const struct sentence_place *place)
{
	struct json_object *object;
	char sentence[SENTENCE_SIZE];

	if (record->type == RECORD_UNREAD)
		return unread_json(record);
	object = render_result(tc_record_has_header(record) ? "tlp" : "event");
	if (record->type == RECORD_TLP)
		render_put_tlp(object, &record->tlp);
	else if (record->type == RECORD_FLIT)
		put_flit(object, record);
	else if (record->type == RECORD_DAMAGED)
		render_put_string(object, "damage", render_damage(record));
	else if (render_header_log_state(record))
		render_put_string(object, "header_log", render_header_log_state(record));
	if (tc_record_has_header(record)) {
		render_put_string(object, "sentence", render_sentence(record, place, sentence));
		put_place(object, place);
		if (record->stale)
			render_put_bool(object, "stale", true);
	}
	if (record->hint)
		render_put_string(object, "hint", render_hint(record));
	if (record->index)
		render_put_capture_keys(object, record);
	else
		put_log_keys(object, record);
	return object;
}

struct json_object *render_count_json(const struct log_count *row)
{
	struct json_object *object = render_result("summary");

	put_error(object, &row->reporter, row->error, row->severity);
	render_put_number(object, "count", row->count);
	render_put_number(object, "headers", row->headers);
	return object;
}

/* Of a capture's notes, only those of a claim have a result. NULL for the others. */
struct json_object *render_note_json(const struct trace_record *note)
{
	struct tlpcraft_interrupt interrupt = tc_note_interrupt(note);
	struct tlpcraft_dma_fault fault = tc_note_dma_fault(note);
	struct tlpcraft_claim claim = tc_note_claim(note);

	if (note->type == RECORD_DMA_FAULT)
		return render_dma_fault_json(&claim, &fault);
	return note->type == RECORD_INTERRUPT ? render_interrupt_json(&claim, &interrupt) : NULL;
}
