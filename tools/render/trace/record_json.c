// SPDX-License-Identifier: GPL-2.0-only
/* A log's entries for programs. Documentation/decode.rst lists the keys. */
#include "cli/decode/decode.h"
#include "tlp/field.h"

void decode_put_place(struct json_object *object, const struct sentence_place *place)
{
	char text[TEXT_SIZE];

	if (place->region) {
		json_put_function(object, "device", place->region->device.domain,
				  place->region->device.id);
		sentence_region(place, text, sizeof(text));
		json_put_string(object, "place", text);
	}
	if (place->registers[0])
		json_put_string(object, "register_name", place->registers);
	if (place->msi)
		json_put_bool(object, "msi", true);
}

void decode_put_error(struct json_object *object, const struct log_device *reporter,
		      const struct log_error *error, enum log_severity severity)
{
	char device[DEVICE_TEXT_SIZE];

	if (reporter->known) {
		sentence_device(reporter, device, sizeof(device));
		json_put_string(object, "reporter", device);
	}
	if (error) {
		json_put_string(object, "error", error->name);
		json_put_string(object, "description", error->title);
	}
	if (severity != LOG_UNRATED)
		json_put_string(object, "severity", tc_severity_name(severity));
}

/* Fields that flit mode shares with the other are written alike. */
static void put_flit_field(struct json_object *object, const struct tlp_flit *flit,
			   const struct tlp_flit_field *field)
{
	int shared = tlp_field_by_name(field->name, strlen(field->name));
	u64 value = (flit->dw[field->dw] & field->mask) >> __ffs(field->mask);
	char text[TEXT_SIZE];
	struct tlp request;

	if (shared >= 0 && shared != TLP_F_TAG && tlp_flit_as_request(flit, &request))
		value = tlp_get(&request, shared);
	if (shared < 0 || tlp_fields[shared].format == TLP_FORMAT_DECIMAL) {
		json_put_number(object, field->name, value);
		return;
	}
	tlp_value_text(shared, value, text, sizeof(text));
	json_put_string(object, field->name, text);
}

static void put_flit(struct json_object *object, const struct log_packet *packet)
{
	struct json_object *assumed;
	struct tlp_flit_field field;
	const char *name;

	json_put_bytes(object, "wire", packet->wire, packet->size);
	json_put_string(object, "kind", packet->flit.name);
	json_put_bool(object, "flit", true);
	for (unsigned int i = 0; tlp_flit_field_at(&packet->flit, i, &field); i++)
		put_flit_field(object, &packet->flit, &field);
	assumed = json_put_array(object, "assumed");
	for (unsigned int i = 0; (name = tlp_flit_assumed_at(&packet->flit, i)); i++)
		json_object_array_add(assumed, json_object_new_string(name));
	json_put_array(object, "violations");
}

static void put_packet(struct json_object *object, const struct decode_item *item)
{
	const struct log_packet *packet = &item->packet;
	char sentence[SENTENCE_SIZE];

	if (packet->content == LOG_TLP) {
		json_put_tlp(object, &packet->tlp);
		sentence_tlp(&packet->tlp, &item->place, sentence, sizeof(sentence));
	} else {
		put_flit(object, packet);
		sentence_flit(&packet->flit, &item->place, sentence, sizeof(sentence));
	}
	json_put_string(object, "sentence", sentence);
	decode_put_place(object, &item->place);
	if (item->entry.stale)
		json_put_bool(object, "stale", true);
}

static void put_context(struct json_object *object, const struct log_entry *entry)
{
	decode_put_error(object, &entry->reporter, entry->error, entry->severity);
	if (entry->errors) {
		struct json_object *errors = json_put_array(object, "errors");

		for (u64 left = entry->errors; left; left &= left - 1) {
			const char *name = tc_errors[__ffs64(left)].name;

			json_object_array_add(errors, json_object_new_string(name));
		}
	}
	if (entry->count != 1)
		json_put_number(object, "count", entry->count);
	if (entry->label)
		json_put_string(object, "label", entry->label);
	if (entry->time[0])
		json_put_string(object, "time", entry->time);
	if (entry->line)
		json_put_number(object, "log_line", entry->line);
}

struct json_object *decode_json(const struct decode *decode, const struct decode_item *item)
{
	const struct log_packet *packet = &item->packet;
	struct json_object *object = json_result(decode_has_header(packet) ? "tlp" : "event");

	if (decode_has_header(packet))
		put_packet(object, item);
	else if (decode_content_text(packet))
		json_put_string(object, "header_log", decode_content_text(packet));
	if (decode_hint(decode, packet))
		json_put_string(object, "hint", decode_hint(decode, packet));
	put_context(object, &item->entry);
	return object;
}
