// SPDX-License-Identifier: GPL-2.0-only
/* What follows from a header: its bytes, its cost, its way and its answer. */
#include "render/explain/explain.h"
#include "render/sentence.h"

/* Of a longer run of DWs, the middle is left out. */
#define SHOWN_DWS	6

#define MIN_RCB		64

static bool is_left_out(u32 dw, u32 count)
{
	return count > SHOWN_DWS && dw >= SHOWN_DWS - 2 && dw < count - 1;
}

static u8 enables_of(const struct tlp *tlp, u32 dw)
{
	u32 lead = tlp_lower_address(tlp) % 4;
	u8 enables = 0;

	if (tlp_family(tlp) == TLP_FAMILY_MESSAGE)
		return 0xf;
	if (!tlp_is_completion(tlp))
		return tlp_enables(tlp, dw);
	for (u32 byte = 0; byte < 4; byte++)
		if (4 * dw + byte - lead < tlp_completion_bytes(tlp))
			enables |= BIT(byte);
	return enables;
}

static int dw_bytes_text(const struct tlp *tlp, u32 dw, char *text, size_t size)
{
	int at = 0;

	for (u32 byte = 4 * dw; byte < 4 * dw + 4; byte++) {
		if (!(enables_of(tlp, dw) & BIT(byte % 4)))
			at += scnprintf(text + at, size - at, ".. ");
		else if (byte < tlp->data_size)
			at += scnprintf(text + at, size - at, "%02x ", tlp->data[byte]);
		else
			at += scnprintf(text + at, size - at, "## ");
	}
	return at + scnprintf(text + at, size - at, "|");
}

/* The DWs asked for or carried, in rising address order, under their offsets. */
static void draw_bytes(FILE *out, const struct tlp *tlp)
{
	char offsets[TEXT_SIZE], bytes[TEXT_SIZE] = "|";
	int above = 0, at = 1;
	u32 count = tlp_length(tlp);

	for (u32 dw = 0; dw < count; dw++) {
		if (is_left_out(dw, count)) {
			if (!is_left_out(dw - 1, count))
				at += scnprintf(bytes + at, sizeof(bytes) - at, " ~ |");
			continue;
		}
		above += scnprintf(offsets + above, sizeof(offsets) - above, "%*s+0x%x",
				   at + 1 - above, "", 4 * dw);
		at += scnprintf(bytes + at, sizeof(bytes) - at, " ");
		at += dw_bytes_text(tlp, dw, bytes + at, sizeof(bytes) - at);
	}
	render_note(out, "", "%s", offsets);
	render_note(out, "", "%s", bytes);
}

static void note_span(FILE *out, const struct tlp *tlp)
{
	bool config = tlp_family(tlp) == TLP_FAMILY_CONFIG;
	u64 first = (config ? tlp_register(tlp) : tlp_address(tlp)) + tlp_lead(tlp);
	u32 span = tlp_span(tlp);

	if (!span)
		render_note(out, "Bytes", "None is enabled. %s", tlp_is_memory_read(tlp) ?
			    "Such a read has no effect but to flush earlier writes." :
			    "It has no effect.");
	else
		render_note(out, "Bytes",
			    "From 0x%llx to 0x%llx, lowest address first (%s.. is disabled):",
			    first, first + span - 1, tlp->data_size ? "" : "## is enabled, ");
}

void render_note_bytes(FILE *out, const struct tlp *tlp)
{
	u32 operand = tlp_operand_size(tlp), carried = tlp_completion_bytes(tlp);

	if (!tlp_has_length(tlp))
		return;
	if (tlp_is_completion(tlp))
		render_note(out, "Bytes",
			    "It returns %u byte%s, lowest address first (.. is padding):", carried,
			    plural(carried));
	else if (tlp_family(tlp) == TLP_FAMILY_MESSAGE)
		render_note(out, "Bytes", "The message's data:");
	else if (tlp->kind == TLP_CAS)
		render_note(out, "Bytes",
			    "%u bytes to compare with, then %u to store, low byte first:", operand,
			    operand);
	else if (tlp_family(tlp) == TLP_FAMILY_ATOMIC)
		render_note(out, "Bytes", "One operand of %u bytes, low byte first:", operand);
	else
		note_span(out, tlp);
	draw_bytes(out, tlp);
	if (tlp->cut && tlp->data_size < tlp_payload_size(tlp))
		render_note(out, "", "The source kept %u of the payload's %u bytes.",
			    tlp->data_size, tlp_payload_size(tlp));
}

static void note_class(FILE *out, const struct tlp *tlp)
{
	static const char *const ordering[TLP_NR_CLASSES] = {
		[TLP_POSTED] = "Posted. It must be able to pass non-posted requests",
		[TLP_NON_POSTED] = "Non-posted. It may pass completions and non-posted requests",
		[TLP_COMPLETION] = "Completion. It must be able to pass non-posted requests",
	};
	static const char *const types[TLP_NR_CLASSES] = {
		[TLP_POSTED] = "P", [TLP_NON_POSTED] = "NP", [TLP_COMPLETION] = "Cpl",
	};
	bool relaxed = tlp_flag(tlp, TLP_RO) && (tlp_has_data(tlp) || tlp_is_completion(tlp));
	const char *type = types[tlp_class(tlp)];
	u32 credits = tlp_data_credits(tlp);

	render_note(out, "Class", "%s, %s.", ordering[tlp_class(tlp)],
		    relaxed ? "and with RO may pass posted ones" :
		    tlp_flag(tlp, TLP_IDO) ? "and with IDO may pass other functions' posted ones" :
		    "but not earlier posted ones");
	if (credits)
		render_note(out, "Credits",
			    "On each link, 1 %sH for the header and %u %sD, each for 16 bytes.",
			    type, credits, type);
	else
		render_note(out, "Credits",
			    "On each link, 1 %sH for the header, and none for data.", type);
}

static void note_message_route(FILE *out, const struct tlp *tlp)
{
	static const char *const ways[] = {
		[TLP_ROUTE_TO_ROOT] = "Implicitly: every switch sends it up, to the root complex.",
		[TLP_ROUTE_BY_ADDRESS] = "By address, through the bridges' memory windows.",
		[TLP_ROUTE_BY_ID] = "By ID: toward the bridge whose bus numbers hold the target's.",
		[TLP_ROUTE_BROADCAST] = "Implicitly: a switch copies it to each downstream port.",
		[TLP_ROUTE_LOCAL] = "Not at all: it ends at the other end of the link.",
		[TLP_ROUTE_GATHER] = "Implicitly: a switch sends one up when all ports have one.",
	};
	u8 routing = tlp_routing(tlp);

	render_note(out, "Routed", "%s", routing < ARRAY_SIZE(ways) ? ways[routing] :
		    "By a reserved code, so it ends at its receiver.");
}

static void note_route(FILE *out, const struct tlp *tlp)
{
	if (tlp_family(tlp) == TLP_FAMILY_MESSAGE)
		note_message_route(out, tlp);
	else if (tlp_is_completion(tlp))
		render_note(out, "Routed",
			    "By ID: down each bridge that leads to bus %02x, else up.",
			    tlp_requester(tlp) >> 8);
	else if (tlp->kind == TLP_CFGRD0 || tlp->kind == TLP_CFGWR0)
		render_note(out, "Routed",
			    "By ID. Type 0 is on its last link, and is not forwarded.");
	else if (tlp_family(tlp) == TLP_FAMILY_CONFIG)
		render_note(out, "Routed",
			    "By ID, down to the bridge above bus %02x, which makes it type 0.",
			    tlp_target(tlp) >> 8);
	else
		render_note(out, "Routed",
			    "By address: down each bridge whose %s window holds it, else up.",
			    tlp_family(tlp) == TLP_FAMILY_IO ? "I/O" : "memory");
}

static void note_completion_due(FILE *out, const struct tlp *tlp)
{
	struct tlp good, bad;

	tlp_init_completion(&good, tlp, 0, TLP_SC);
	tlp_init_completion(&bad, tlp, 0, TLP_UR);
	render_note(out, "Answer",
		    "A %s to " TLP_ID_FMT " with tag %u, Byte Count %u, Lower Address 0x%02x%s.",
		    tlp_name(&good), TLP_ID_ARGS(tlp_requester(tlp)), tlp_tag(tlp),
		    tlp_byte_count(&good), tlp_lower_address(&good),
		    tlp_family(tlp) == TLP_FAMILY_ATOMIC ? ", holding the old value" : "");
	if (tlp_is_memory_read(tlp) &&
	    tlp_address(tlp) % MIN_RCB + 4ULL * tlp_length(tlp) > MIN_RCB)
		render_note(out, "", "The completer may split it at any RCB, and must to fit MPS.");
	render_note(out, "", "On failure, a %s with status UR or CA%s.", tlp_name(&bad),
		    tlp_family(tlp) == TLP_FAMILY_CONFIG ? "; just after a reset, CRS" : "");
}

static void note_answer(FILE *out, const struct tlp *tlp)
{
	if (tlp_class(tlp) == TLP_NON_POSTED)
		note_completion_due(out, tlp);
	else if (tlp_class(tlp) == TLP_POSTED)
		render_note(out, "Answer", "No completion, even on failure; only each link's Ack.");
	else if (tlp_completion_is_last(tlp))
		render_note(out, "Answer", "None. It ends the request, freeing tag %u.",
			    tlp_tag(tlp));
	else if (tlp_has_bcm(tlp))
		render_note(out, "Answer",
			    "None. Tag %u stays in use: the next completion has the Byte Count.",
			    tlp_tag(tlp));
	else
		render_note(out, "Answer",
			    "None. Tag %u stays in use until %u more bytes have come.",
			    tlp_tag(tlp), tlp_byte_count(tlp) - tlp_completion_bytes(tlp));
}

void render_note_routing(FILE *out, const struct tlp *tlp)
{
	note_class(out, tlp);
	note_route(out, tlp);
	note_answer(out, tlp);
}
