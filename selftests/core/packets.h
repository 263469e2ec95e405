/* SPDX-License-Identifier: GPL-2.0-only */
/* Packets from hex and from words, for the tests of the codec. */
#ifndef SELFTESTS_PACKETS_H
#define SELFTESTS_PACKETS_H

#include <kselftest_harness.h>

#include "lib/base/tlp_text.h"
#include "tlp/build.h"
#include "tlp/text.h"

#define RULE(name)	BIT_ULL(TLP_RULE_##name)

struct packet {
	struct tlp tlp;
	struct tlp_error error;
	int size;
	u8 wire[TLP_MAX_SIZE];
	char hex[TLP_FIELD_TEXT_SIZE];
};

static inline int packet_parse(struct packet *packet)
{
	if (packet->size < 0)
		return packet->size;
	tlp_format_bytes(packet->hex, sizeof(packet->hex), packet->wire, packet->size);
	return tlp_parse(&packet->tlp, packet->wire, packet->size);
}

static inline int packet_from_hex(struct packet *packet, const char *hex)
{
	packet->size = tlp_parse_bytes(hex, packet->wire, sizeof(packet->wire));
	return packet_parse(packet);
}

static inline int packet_from_spec(struct packet *packet, const struct tlp_spec *spec)
{
	packet->size = tlp_build(spec, packet->wire, &packet->error);
	return packet_parse(packet);
}

static inline int packet_from_tlp(struct packet *packet, const struct tlp *tlp)
{
	packet->size = (int)tlp_encode(tlp, packet->wire);
	return packet_parse(packet);
}

/* "KIND FIELD=VALUE..." */
static inline int packet_from_words(struct packet *packet, const char *words)
{
	char *copy = strdup(words), *rest = copy;
	struct tlp_spec spec;
	int err = 0;

	tlp_spec_init(&spec, tlp_kind_by_name(strsep(&rest, " ")));
	while (!err && rest)
		err = tlp_spec_assign(&spec, strsep(&rest, " "), &packet->error);
	free(copy);
	return err ?: packet_from_spec(packet, &spec);
}

/* Builds a packet anew from the text of the fields that a listing of @tlp shows. */
static inline int packet_from_fields(struct packet *packet, const struct tlp *tlp)
{
	char text[TLP_FIELD_TEXT_SIZE];
	struct tlp_spec spec;

	tlp_spec_init(&spec, tlp->kind);
	for (enum tlp_field field = 0; field < TLP_NR_FIELDS; field++) {
		if (!tc_tlp_field_shown(tlp, field))
			continue;
		tc_tlp_field_text(tlp, field, text, sizeof(text));
		if (tlp_spec_set(&spec, field, text, &packet->error))
			return -EINVAL;
	}
	return packet_from_spec(packet, &spec);
}

#endif /* SELFTESTS_PACKETS_H */
