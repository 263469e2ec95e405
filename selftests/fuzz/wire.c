// SPDX-License-Identifier: GPL-2.0-only
/* Wire bytes: what parses encodes to the same bytes, and so do the fields shown for it. */
#include "render/explain/explain.h"
#include "render/sentence.h"
#include "core/packets.h"
#include "fuzz/fuzz.h"
#include "lib/base/flit.h"

static void assert_encodes_to(const struct tlp *tlp, const u8 *data, size_t size)
{
	u8 *wire = cli_need(malloc(tlp_size(tlp)));

	assert(tlp_encode(tlp, wire) == size && !memcmp(wire, data, size));
	free(wire);
}

static void assert_fields_rebuild(const struct tlp *tlp, const u8 *data, size_t size)
{
	static struct packet again;

	if (tlp->kind == TLP_UNDEFINED || tlp_check(tlp) & BIT_ULL(TLP_RULE_SIZE))
		return;
	assert(!packet_from_fields(&again, tlp));
	assert(again.size == size && !memcmp(again.wire, data, size));
}

static void describe(const struct tlp *tlp)
{
	static const struct tlp_link link = { 128, 128, 128, 0xfe, true, TLP_UPSTREAM };
	char sentence[SENTENCE_SIZE];

	assert(!((tlp_check(tlp) | tlp_check_link(tlp, &link)) >> TLP_NR_RULES));
	render_tlp_sentence(tlp, &(struct sentence_place){}, sentence, sizeof(sentence));
	assert(*sentence);
	render_explain(stdout, tlp);
}

static void try_flit(const u8 *data, size_t size)
{
	struct tlp_flit_field field;
	struct tlp_flit flit;
	struct tlp request;

	if (tc_flit_parse(&flit, data, size))
		return;
	assert(flit.nr_dws <= size / 4 && flit.nr_dws >= flit.nr_prefixes + flit.base_dws);
	for (size_t i = 0; i < flit.nr_dws; i++)
		assert(flit.dw[i] == get_unaligned_be32(data + 4 * i));
	for (unsigned int i = 0; tc_flit_field_at(&flit, i, &field); i++)
		assert(field.dw < flit.nr_dws && field.mask);
	if (tc_flit_as_request(&flit, &request))
		assert(request.kind == flit.kind);
	render_explain_flit(stdout, &flit);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct tlp tlp;
	int err = tlp_parse(&tlp, data, size);

	if (err) {
		assert(*tlp_parse_strerror(err));
	} else {
		assert_encodes_to(&tlp, data, size);
		assert_fields_rebuild(&tlp, data, size);
	}
	if (!tlp_parse_cut(&tlp, data, size))
		describe(&tlp);
	try_flit(data, size);
	return 0;
}
