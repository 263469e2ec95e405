// SPDX-License-Identifier: GPL-2.0-only
/* One TLP in words. */
#include "api/api.h"
#include "render/sentence.h"

int tlpcraft_describe(const uint8_t *wire, size_t size, struct tlpcraft_item **tlp,
		      struct tlpcraft_error *error)
{
	struct sentence_place place = {};
	char sentence[SENTENCE_SIZE];
	struct json_object *object;
	struct tlp parsed;
	int err = tlp_parse(&parsed, wire, size);

	if (err)
		return tc_error_input(error, "bad-tlp", "%s", tlp_parse_strerror(err));
	if (setjmp(*api_rescue()))
		return api_no_memory(error);
	render_locate(&place, &parsed, NULL, NULL);
	render_tlp_sentence(&parsed, &place, sentence, sizeof(sentence));
	object = render_result("tlp");
	render_put_tlp(object, &parsed);
	render_put_string(object, "sentence", sentence);
	*tlp = api_item(object);
	return 0;
}

int tlpcraft_compose(const char *const *words, const char *const *settings,
		     struct tlpcraft_item **tlp, struct tlpcraft_error *error)
{
	u8 wire[TLPCRAFT_MAX_TLP_SIZE];
	struct tlpcraft_options options;
	struct settings parsed;
	int size = tc_settings_from_words(&parsed, settings, "malformed", error) ?:
		   api_parse_options(&options, &parsed, error) ?:
		   tlpcraft_build(words, options.flags, wire, error);

	return size < 0 ? size : tlpcraft_describe(wire, size, tlp, error);
}
