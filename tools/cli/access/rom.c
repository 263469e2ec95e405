// SPDX-License-Identifier: GPL-2.0-only
/* Showing what was read from an expansion ROM. */
#include "cli/access/rom.h"
#include "cli/access/span.h"

static void show_dry_run(struct cli_call *call, const struct tlpcraft_range *range,
			 const struct rom *rom)
{
	struct json_object *result;

	if (!cli_wants_json(call))
		return;
	result = cli_span_result("memory", range, 0, range->size);
	render_put_string(result, "direction", "read");
	render_put_string(result, "outcome", tlpcraft_outcome_name(TLPCRAFT_DRY_RUN));
	render_put_bool(result, "shadow", rom->shadow);
	cli_emit(call, result);
}

ssize_t cli_rom_fetch(struct cli_call *call, const struct tlpcraft_range *range,
		      const struct rom *rom, bool to_end, bool terse, u8 *bytes,
		      struct tlpcraft_error *error)
{
	char place[TEXT_SIZE];
	ssize_t got = cli_flush(call, error) ?:
		      tc_rom_read(call->session->tc, &call->flags.request, range, rom, to_end,
				  bytes, error);
	u64 size = got ?: range->size;

	if (got < 0)
		return got;
	cli_span_place(range, 0, place);
	if (rom->shadow)
		cli_warn(call, "%s is the firmware's copy in memory, which may differ from the ROM",
			 place);
	if (!got)
		show_dry_run(call, range, rom);
	if (cli_wants_text(call) && !call->flags.quiet && (!terse || !got))
		printf("  Linux %s %s%llu byte%s at %s; no TLP is known\n",
		       got ? "read" : "would read", !got && to_end ? "up to " : "", size,
		       plural(size), place);
	return got;
}

int cli_rom_read(struct cli_call *call, const struct cli_located *at, u64 *value,
		 struct tlpcraft_error *error)
{
	u8 bytes[sizeof(u64)] = {};
	struct json_object *result;
	struct rom rom = {};
	ssize_t got;

	got = tc_rom_find(at->tc, &at->range, &rom, error) ?:
	      cli_rom_fetch(call, &at->range, &rom, false, call->flags.brief || call->selection,
			    bytes, error);
	*value = get_unaligned_le64(bytes);
	if (got <= 0 || !cli_wants_json(call))
		return (int)min_t(ssize_t, got, 0);
	result = cli_span_result("memory", &at->range, 0, got);
	render_put_string(result, "direction", "read");
	render_put_bytes(result, "data", bytes, got);
	render_put_format(result, "value", "0x%0*llx", 2 * (int)got, *value);
	render_put_bool(result, "shadow", rom.shadow);
	cli_emit(call, result);
	return 0;
}
