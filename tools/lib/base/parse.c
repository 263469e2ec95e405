// SPDX-License-Identifier: GPL-2.0-only
/* The codec as the library's users see it: by name, with no layout of ours to depend on. */
#include <tlpcraft/packet.h>

#include "lib/base/error.h"
#include "target/record.h"
#include "tlp/field.h"

static int parse(struct tlp *tlp, const u8 *wire, size_t size, struct tlpcraft_error *error)
{
	int err = tlp_parse(tlp, wire, size);

	return err ? tc_error_input(error, "bad-tlp", "%s", tlp_parse_strerror(err)) : 0;
}

int tlpcraft_parse(const uint8_t *wire, size_t size, struct tlpcraft_tlp *tlp,
		   struct tlpcraft_error *error)
{
	struct tlp parsed;
	int err = parse(&parsed, wire, size, error);

	if (err)
		return err;
	*tlp = (struct tlpcraft_tlp){
		.kind = tlp_name(&parsed),
		.wire = wire,
		.size = size,
		.payload = parsed.data,
		.payload_size = parsed.data_size,
	};
	return 0;
}

int tlpcraft_field(const struct tlpcraft_tlp *tlp, const char *name, uint64_t *value,
		   struct tlpcraft_error *error)
{
	int field = tlp_field_by_name(name, strlen(name));
	u32 bits[TLP_NR_WORDS];
	struct tlp parsed;
	int err;

	if (field < 0 || !tlp_fields[field].slices[0].mask)
		return tc_error_input(error, "unknown-field",
				      "'%s' is not a field of a header or prefix", name);
	err = parse(&parsed, tlp->wire, tlp->size, error);
	if (err)
		return err;
	if (!tlp_field_bits(&parsed, field, bits))
		return tc_error_set(error, -ENOENT, TLPCRAFT_BAD_INPUT, "absent-field",
				    "this %s has no %s", tlp->kind, tlp_fields[field].name);
	*value = tlp_get(&parsed, field);
	return 0;
}

bool tlpcraft_next_completion(const struct tlpcraft_exchange *exchange, size_t *cursor,
			      struct tlpcraft_tlp *completion)
{
	const struct tlpcraft_record *record;
	struct tlpcraft_error ignored;

	while ((record = tlpcraft_record_at(exchange->records, exchange->records_size, *cursor))) {
		const struct tlpcraft_packet *packet = tlpcraft_record_payload(record);
		size_t size = tlpcraft_record_size(record);

		*cursor += tlpcraft_record_room(size);
		if (record->type == TLPCRAFT_A_COMPLETION)
			return !tlpcraft_parse(packet->wire, size - sizeof(*packet), completion,
					       &ignored);
	}
	return false;
}
