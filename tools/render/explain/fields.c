// SPDX-License-Identifier: GPL-2.0-only
/* Cutting a TLP's DWs into fields by the table, and saying what each means in this packet. */
#include "lib/base/tlp_text.h"
#include "render/explain/explain.h"
#include "render/sentence.h"
#include "tlp/message.h"

/* Fields whose few values each have a fixed meaning */
static const char *const choices[TLP_NR_FIELDS][4] = {
	[TLP_F_RO] = { "keeps its place behind earlier writes", "may pass earlier writes" },
	[TLP_F_NS] = { "the host keeps its caches coherent", "the host need not snoop its caches" },
	[TLP_F_IDO] = { "stays behind other functions' writes too",
			"may pass other functions' earlier writes" },
	[TLP_F_TH] = { "no hints", "carries a processing hint and a steering tag" },
	[TLP_F_TD] = { "no ECRC follows", "an ECRC ends the packet" },
	[TLP_F_EP] = { "not poisoned", "poisoned: the payload is known to be bad" },
	[TLP_F_AT] = { "untranslated: an IOMMU may remap the address",
		       "asks the IOMMU for a translation", "already translated, through ATS",
		       "a reserved value" },
	[TLP_F_PH] = { "both sides will use the data", "the requester will use the data again",
		       "the target will use the data", "the target will use the data soon" },
	[TLP_F_BCM] = { "only PCI-X completers set it", "Byte Count covers this packet alone" },
	[TLP_F_PRIVILEGED] = { "user mode", "supervisor mode" },
	[TLP_F_EXECUTE] = { "the data is not code", "the data will be run as code" },
};

static bool is_memory(const struct tlp *tlp)
{
	return tlp_family(tlp) == TLP_FAMILY_MEMORY || tlp_family(tlp) == TLP_FAMILY_ATOMIC;
}

/* Why a field that the layout has says nothing in this packet, or NULL. */
static const char *why_unused(const struct tlp *tlp, enum tlp_field field)
{
	switch (field) {
	case TLP_F_AT:
	case TLP_F_TH:
		return is_memory(tlp) ? NULL : "reserved outside memory requests";
	case TLP_F_PH:
		return tlp_flag(tlp, TLP_TH) ? NULL : "reserved, since TH is 0";
	case TLP_F_LENGTH:
		return tlp_has_length(tlp) ? NULL : "reserved: nothing is carried or asked for";
	case TLP_F_FIRST_BE:
	case TLP_F_LAST_BE:
		return tlp_family(tlp) == TLP_FAMILY_ATOMIC ? "reserved: operands are whole" : NULL;
	case TLP_F_RO:
		return tlp_flag(tlp, TLP_RO) && tlp_is_memory_read(tlp) ?
		       "its completions may pass writes; the read may not" : NULL;
	default:
		return NULL;
	}
}

static void say_length(struct explain_cell *cell, const struct tlp *tlp)
{
	u32 length = tlp_length(tlp);

	explain_say(cell, "%u DW, or %u bytes, %s%s", length, 4 * length,
		    tlp_has_data(tlp) ? "of payload" : "asked for",
		    length == 1024 ? "; sent as 0" : "");
}

static void say_enables(struct explain_cell *cell, const struct tlp *tlp, bool last)
{
	u32 enables = tlp_get(tlp, last ? TLP_F_LAST_BE : TLP_F_FIRST_BE);
	const char *which = last ? "last" : tlp_length(tlp) == 1 ? "only" : "first";
	char list[sizeof(" 0, 1, 2, 3")] = "";
	int at = 0;

	for (unsigned int byte = 0; byte < 4; byte++)
		if (enables & BIT(byte))
			at += scnprintf(list + at, sizeof(list) - at, "%s %u", at ? "," : "", byte);
	if (last && tlp_length(tlp) == 1)
		explain_say(cell, "unused with one DW, and must be 0");
	else if (!enables)
		explain_say(cell, "no byte of the %s DW", which);
	else
		explain_say(cell, "byte%s%s of the %s DW", plural(hweight32(enables)), list, which);
}

static void say_id(struct explain_cell *cell, u16 id, const char *role)
{
	explain_say(cell, "%s: bus %u, device %u, function %u", role, TLP_ID_ARGS(id));
}

static void say_tag(struct explain_cell *cell, const struct tlp *tlp)
{
	if (tlp_is_completion(tlp))
		explain_say(cell, "repeats the request's, which it answers");
	else if (tlp_class(tlp) == TLP_POSTED)
		explain_say(cell, "free: nothing answers a posted request");
	else
		explain_say(cell, "the completion will repeat it");
}

static void say_address(struct explain_cell *cell, const struct tlp *tlp)
{
	if (cell->mask == U32_MAX)
		explain_say(cell, "the high half comes first");
	else
		explain_say(cell, "the DW at %s 0x%llx",
			    tlp_family(tlp) == TLP_FAMILY_IO ? "I/O port" : "bus address",
			    tlp_address(tlp));
}

static void say_register(struct explain_cell *cell, const struct tlp *tlp)
{
	struct sentence_place place;

	render_locate(&place, tlp, NULL, NULL);
	explain_say(cell, "DW %u of config space%s%s", tlp_register(tlp) / 4,
		    place.registers[0] ? ": " : "", place.registers);
}

static void say_code(struct explain_cell *cell, const struct tlp *tlp)
{
	const struct tlp_message *message = tlp_message_by_code(tlp_code(tlp));

	if (message)
		explain_say(cell, "%s, which %s", message->name, message->meaning);
	else
		explain_say(cell, "no message has this code");
}

static void say_byte_count(struct explain_cell *cell, const struct tlp *tlp)
{
	u32 remaining = tlp_byte_count(tlp), here = tlp_completion_bytes(tlp);

	if (here)
		explain_say(cell, "%u bytes here, and %u in later completions%s", here,
			    remaining - here, remaining == 4096 ? "; sent as 0" : "");
	else
		explain_say(cell, "the bytes that remained of a memory read; else 4");
}

void render_meaning(struct explain_cell *cell, const struct tlp *tlp, enum tlp_field field)
{
	u64 value = tlp_get(tlp, field);

	if (why_unused(tlp, field))
		explain_say(cell, "%s", why_unused(tlp, field));
	else if (choices[field][0])
		explain_say(cell, "%s", choices[field][value]);
	else if (field == TLP_F_LENGTH)
		say_length(cell, tlp);
	else if (field == TLP_F_FIRST_BE || field == TLP_F_LAST_BE)
		say_enables(cell, tlp, field == TLP_F_LAST_BE);
	else if (field == TLP_F_REQUESTER)
		say_id(cell, value, tlp_is_completion(tlp) ? "to" : "from");
	else if (field == TLP_F_COMPLETER || field == TLP_F_TARGET)
		say_id(cell, value, field == TLP_F_TARGET ? "to" : "from");
	else if (field == TLP_F_TAG)
		say_tag(cell, tlp);
	else if (field == TLP_F_ADDRESS)
		say_address(cell, tlp);
	else if (field == TLP_F_REGISTER)
		say_register(cell, tlp);
	else if (field == TLP_F_CODE)
		say_code(cell, tlp);
	else if (field == TLP_F_BYTE_COUNT)
		say_byte_count(cell, tlp);
	else if (field == TLP_F_ST)
		explain_say(cell, "which cache the data is meant for");
	else if (field == TLP_F_STATUS)
		explain_say(cell, "%s", tc_status_title(value));
	else if (field == TLP_F_BODY)
		tc_message_body(tlp, cell->meaning, sizeof(cell->meaning));
	else
		explain_say(cell, "%s", tlp_fields[field].help);
}

/* Where a field is in pieces, a piece shows its own bits. */
static void describe_piece(struct explain_cell *cell, enum tlp_field field, u32 dw)
{
	u32 bits = (dw & cell->mask) >> __ffs(cell->mask);

	if (field == TLP_F_ADDRESS) {
		cell->title = cell->mask == U32_MAX ? "Address[63:32]" : "Address[31:2]";
		explain_value(cell, "0x%08x", dw & cell->mask);
	} else if (field == TLP_F_BODY) {
		explain_value(cell, "0x%0*x", (int)hweight32(cell->mask) / 4, bits);
	} else if (field == TLP_F_TAG && cell->mask != TLP_TAG) {
		cell->title = cell->mask == TLP_T9 ? "Tag[9]" : "Tag[8]";
		cell->brief = cell->mask == TLP_T9 ? "T9" : "T8";
		explain_value(cell, "%u", bits);
		explain_say(cell, "only 10-bit tags use it");
	}
}

static void add_field(struct explain_dw *dw, const struct tlp *tlp, enum tlp_field field, u32 mask)
{
	const struct tlp_field_info *info = &tlp_fields[field];

	while (mask) {
		u32 run = mask & ~(mask + (mask & -mask));
		struct explain_cell *cell = render_add_cell(dw, run, info->title, info->name);

		tc_tlp_field_text(tlp, field, cell->value, sizeof(cell->value));
		render_meaning(cell, tlp, field);
		describe_piece(cell, field, dw->value);
		mask &= ~run;
	}
}

/* A steering tag takes the place of other fields; a message's body gets what none takes. */
static void add_fields(struct explain_dw *dw, const struct tlp *tlp, enum tlp_word word)
{
	u32 bits[TLP_NR_WORDS], taken;

	tlp_field_bits(tlp, TLP_F_ST, bits);
	taken = bits[word];
	add_field(dw, tlp, TLP_F_ST, taken);
	for (enum tlp_field field = 0; field < TLP_NR_FIELDS; field++) {
		if (tlp_fields[field].overlay || !tlp_field_bits(tlp, field, bits))
			continue;
		add_field(dw, tlp, field, bits[word] & ~taken);
		taken |= bits[word];
	}
	if (!tlp_field_bits(tlp, TLP_F_BODY, bits) || !(bits[word] & ~taken))
		return;
	add_field(dw, tlp, TLP_F_BODY, bits[word] & ~taken);
	if (word != TLP_DW3)
		dw->cells[dw->nr_cells - 1].meaning[0] = '\0';
}

static struct explain_cell *add_binary(struct explain_dw *dw, u32 mask, const char *title)
{
	struct explain_cell *cell = render_add_cell(dw, mask, title, title);
	int at = 0;

	for (u32 bit = BIT(__fls(mask)); bit & mask; bit >>= 1)
		cell->value[at++] = dw->value & bit ? '1' : '0';
	cell->value[at] = 'b';
	return cell;
}

static void add_fmt_and_type(struct explain_dw *dw, const struct tlp *tlp)
{
	struct explain_cell *fmt = add_binary(dw, TLP_FMT, "Fmt");
	struct explain_cell *type = add_binary(dw, TLP_TYPE, "Type");

	if (FIELD_GET(TLP_FMT, dw->value) > TLP_FMT_PREFIX)
		explain_say(fmt, "a reserved format");
	else
		explain_say(fmt, "a %u DW header, %s data", tlp_header_dws(tlp),
			    tlp_has_data(tlp) ? "with" : "without");

	if (tlp->kind == TLP_UNDEFINED)
		explain_say(type, "not defined with this Fmt");
	else if (tlp_family(tlp) == TLP_FAMILY_MESSAGE)
		explain_say(type, "10rrr, a message: %s", tc_routing_name(tlp_routing(tlp)));
	else
		explain_say(type, "with this Fmt, %s: %s", tlp_name(tlp),
			    tlp_kinds[tlp->kind].title);
}

void render_header_dw(struct explain_dw *dw, const struct tlp *tlp, unsigned int index)
{
	*dw = (struct explain_dw){ .value = tlp->dw[index] };
	scnprintf(dw->margin, sizeof(dw->margin), "DW%u", index);
	scnprintf(dw->name, sizeof(dw->name), "DW%u", index);
	if (!index)
		add_fmt_and_type(dw, tlp);
	if (tlp->kind == TLP_UNDEFINED)
		dw->unnamed = "No defined meaning";
	else
		add_fields(dw, tlp, index);
}

void render_prefix_dw(struct explain_dw *dw, const struct tlp *tlp, unsigned int index)
{
	u32 prefix = tlp->prefix[index];
	const char *name = tlp_prefix_name(prefix) ?: "a reserved type";
	struct explain_cell *cell;

	*dw = (struct explain_dw){ "Pfx", .value = prefix };
	scnprintf(dw->name, sizeof(dw->name), "Prefix %u", index);
	cell = add_binary(dw, TLP_FMT, "Fmt");
	explain_say(cell, "a prefix");
	cell = add_binary(dw, TLP_TYPE, "Type");
	explain_say(cell, "%s; %s", name, prefix & TLP_PREFIX_END_END ?
		    "end-end: it goes all the way" : "local: it crosses one link");

	if ((int)index == tlp_find_prefix(tlp, TLP_PREFIX_PASID))
		add_fields(dw, tlp, TLP_PASID_WORD);
	else if ((int)index == tlp_find_prefix(tlp, TLP_PREFIX_TPH))
		add_fields(dw, tlp, TLP_TPH_WORD);
	else
		dw->unnamed = "Contents";
}
