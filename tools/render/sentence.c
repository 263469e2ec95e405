// SPDX-License-Identifier: GPL-2.0-only
/* A TLP in one line: who did what to whom. Like scnprintf(), all return the text's length. */
#include "lib/base/tlp_text.h"
#include "lib/regs/register.h"
#include "render/sentence.h"
#include "render/tlp.h"
#include "tlp/message.h"

/* Where nothing has told of the target's config space, it is taken for an endpoint's header. */
static bool find_register(const struct log_regions *regions, const struct log_device *target,
			  u32 offset, struct register_ref *ref)
{
	const struct log_region *known;

	known = regions ? tc_regions_find_config(regions, target, offset) : NULL;
	if (known)
		return tc_register_at(known->block, known->traits, offset - known->start, ref);
	return tc_register_at(BLOCK_HEADER, tc_capability_header_traits(PCI_HEADER_TYPE_NORMAL),
			      offset, ref);
}

static void name_registers(struct sentence_place *place, const struct tlp *tlp,
			   const struct log_regions *regions, const struct log_device *near)
{
	struct log_device target = { near ? near->domain : 0, tlp_target(tlp), true };
	const struct register_info *last = NULL;
	char name[REGISTER_NAME_SIZE];
	struct register_ref ref;
	int at = 0;

	for (unsigned int byte = 0; byte < 4; byte++) {
		if (!(tlp_enables(tlp, 0) & BIT(byte)) ||
		    !find_register(regions, &target, tlp_register(tlp) + byte, &ref) ||
		    ref.reg == last)
			continue;
		at += scnprintf(place->registers + at, sizeof(place->registers) - at, "%s%s",
				last ? ", " : "", tc_register_ref_name(&ref, name));
		last = ref.reg;
	}
}

void render_locate(struct sentence_place *place, const struct tlp *tlp,
		   const struct log_regions *regions, const struct log_device *near)
{
	enum tlp_family family = tlp_family(tlp);
	bool signals;

	*place = (struct sentence_place){};
	if (family == TLP_FAMILY_CONFIG)
		name_registers(place, tlp, regions, near);
	if (family != TLP_FAMILY_MEMORY && family != TLP_FAMILY_ATOMIC && family != TLP_FAMILY_IO)
		return;

	if (regions)
		place->region = tc_regions_find(regions, near, tlp_address(tlp) + tlp_lead(tlp),
						family == TLP_FAMILY_IO, &place->offset);
	signals = place->region ? place->region->index == LOG_REGION_MSI :
				  ALIGN_DOWN(tlp_address(tlp), SZ_1M) == X86_MSI_BASE;
	if (signals)
		place->region = NULL;
	place->msi = signals && tlp->kind == TLP_MWR && tlp_length(tlp) == 1;
}

int render_device(const struct log_device *device, char *text, size_t size)
{
	return scnprintf(text, size, "%04x:" TLP_ID_FMT, device->domain, TLP_ID_ARGS(device->id));
}

/* As "read" takes it: "bar0+0x8". */
int render_region(const struct sentence_place *place, char *text, size_t size)
{
	if (place->region->index == LOG_REGION_ROM)
		return scnprintf(text, size, "rom+0x%llx", place->offset);
	return scnprintf(text, size, "bar%u+0x%llx", place->region->index, place->offset);
}

static int address_text(const struct tlp *tlp, const struct sentence_place *place, char *text,
			size_t size)
{
	int at = scnprintf(text, size, "%s0x%llx", tlp_family(tlp) == TLP_FAMILY_IO ? "port " : "",
			   tlp_address(tlp) + tlp_lead(tlp));
	const struct log_device *device;

	if (!place->region)
		return at;
	device = &place->region->device;
	at += scnprintf(text + at, size - at, " (");
	if (device->domain)
		at += scnprintf(text + at, size - at, "%04x:", device->domain);
	at += scnprintf(text + at, size - at, TLP_ID_FMT " ", TLP_ID_ARGS(device->id));
	at += render_region(place, text + at, size - at);
	return at + scnprintf(text + at, size - at, ")");
}

/* A short payload as the little-endian number that a register would hold. */
static int value_text(const struct tlp *tlp, u32 lead, u32 bytes, char *text, size_t size)
{
	u64 value = 0;

	if (!bytes || bytes > sizeof(value) || lead + bytes > tlp->data_size)
		return 0;
	for (u32 i = bytes; i--;)
		value = value << 8 | tlp->data[lead + i];
	return scnprintf(text, size, " = 0x%0*llx", 2 * (int)bytes, value);
}

/* "writes 4 bytes = 0x12345678 to " */
static int transfer_text(const struct tlp *tlp, char *text, size_t size)
{
	u32 bytes = render_enabled_bytes(tlp), span = tlp_span(tlp);
	bool writes = tlp_has_data(tlp);
	int at = scnprintf(text, size, "%s %u byte%s", writes ? "writes" : "reads", bytes,
			   plural(bytes));

	if (!bytes && !writes)
		at += scnprintf(text + at, size - at, " (a flush)");
	else if (bytes != span)
		at += scnprintf(text + at, size - at, " out of %u", span);
	else if (writes)
		at += value_text(tlp, tlp_lead(tlp), bytes, text + at, size - at);
	return at + scnprintf(text + at, size - at, writes ? " to " : " at ");
}

static int memory_text(const struct tlp *tlp, const struct sentence_place *place, char *text,
		       size_t size)
{
	int at = scnprintf(text, size, "%s", place->msi ? "signals an MSI: it " :
			   tlp->kind == TLP_MRDLK ? "locks the path and " : "");

	if (tlp->kind == TLP_MRD && tlp_get(tlp, TLP_F_AT) == 1)
		at += scnprintf(text + at, size - at, "asks for the translation of ");
	else
		at += transfer_text(tlp, text + at, size - at);
	return at + address_text(tlp, place, text + at, size - at);
}

static int atomic_text(const struct tlp *tlp, const struct sentence_place *place, char *text,
		       size_t size)
{
	const char *verb = tlp->kind == TLP_FETCHADD ? "adds to" :
			   tlp->kind == TLP_SWAP ? "swaps" : "compares and swaps";
	int at = scnprintf(text, size, "atomically %s %u bytes at ", verb, tlp_operand_size(tlp));

	return at + address_text(tlp, place, text + at, size - at);
}

static int config_text(const struct tlp *tlp, const struct sentence_place *place, char *text,
		       size_t size)
{
	int at = transfer_text(tlp, text, size);

	at += scnprintf(text + at, size - at, "config 0x%03x of " TLP_ID_FMT,
			tlp_register(tlp) + tlp_lead(tlp), TLP_ID_ARGS(tlp_target(tlp)));
	if (place->registers[0])
		at += scnprintf(text + at, size - at, " (%s)", place->registers);
	return at;
}

static int message_text(const struct tlp *tlp, char *text, size_t size)
{
	const struct tlp_message *message = tlp_message_by_code(tlp_code(tlp));
	char body[TEXT_SIZE];
	int at;

	if (message)
		at = scnprintf(text, size, "sends %s", message->name);
	else
		at = scnprintf(text, size, "sends undefined message 0x%02x", tlp_code(tlp));
	if (tc_message_body(tlp, body, sizeof(body)))
		at += scnprintf(text + at, size - at, " (%s)", body);

	switch (tlp_routing(tlp)) {
	case TLP_ROUTE_BY_ID:
		return at + scnprintf(text + at, size - at, " to " TLP_ID_FMT,
				      TLP_ID_ARGS(tlp_target(tlp)));
	case TLP_ROUTE_BY_ADDRESS:
		return at + scnprintf(text + at, size - at, " to 0x%llx", tlp_address(tlp));
	case TLP_ROUTE_BROADCAST:
		return at + scnprintf(text + at, size - at, " as a broadcast");
	case TLP_ROUTE_LOCAL:
		return at + scnprintf(text + at, size - at, " across its link");
	case TLP_ROUTE_GATHER:
		return at + scnprintf(text + at, size - at, ", gathered on its way to the root");
	default:
		return at + scnprintf(text + at, size - at, " %s",
				      tc_routing_name(tlp_routing(tlp)));
	}
}

static int completion_text(const struct tlp *tlp, char *text, size_t size)
{
	u32 bytes = tlp_completion_bytes(tlp);
	u8 status = tlp_status(tlp);
	int at = scnprintf(text, size, "answers " TLP_ID_FMT " with %s",
			   TLP_ID_ARGS(tlp_requester(tlp)), tlp_status_name(status));

	if (status != TLP_SC || !bytes)
		return at + scnprintf(text + at, size - at, " (%s)", tc_status_title(status));
	at += scnprintf(text + at, size - at, " and %u byte%s", bytes, plural(bytes));
	if (tlp_has_bcm(tlp))
		return at + scnprintf(text + at, size - at, ", with more to follow (BCM)");
	if (!tlp_completion_is_last(tlp))
		return at + scnprintf(text + at, size - at, ", Byte Count %u", tlp_byte_count(tlp));
	return at + value_text(tlp, tlp_lower_address(tlp) % 4, bytes, text + at, size - at);
}

static int action_text(const struct tlp *tlp, const struct sentence_place *place, char *text,
		       size_t size)
{
	int at = scnprintf(text, size, TLP_ID_FMT " ", TLP_ID_ARGS(tlp_sender(tlp)));

	switch (tlp_family(tlp)) {
	case TLP_FAMILY_ATOMIC:
		return at + atomic_text(tlp, place, text + at, size - at);
	case TLP_FAMILY_CONFIG:
		return at + config_text(tlp, place, text + at, size - at);
	case TLP_FAMILY_MESSAGE:
		return at + message_text(tlp, text + at, size - at);
	case TLP_FAMILY_COMPLETION:
		return at + completion_text(tlp, text + at, size - at);
	default:
		return at + memory_text(tlp, place, text + at, size - at);
	}
}

int render_tlp_sentence(const struct tlp *tlp, const struct sentence_place *place, char *text,
			size_t size)
{
	int at = scnprintf(text, size, "%s: ", tlp_name(tlp));

	if (tlp->kind == TLP_UNDEFINED)
		return at + scnprintf(text + at, size - at, "no TLP has Fmt and Type 0x%02x",
				      FIELD_GET(TLP_FMT_TYPE, tlp->dw[0]));
	at += action_text(tlp, place, text + at, size - at);
	/* Nothing answers a posted request, so its tag means nothing. */
	if (tlp_class(tlp) != TLP_POSTED)
		at += scnprintf(text + at, size - at, ", tag %u", tlp_tag(tlp));
	return at + render_tlp_attributes(tlp, text + at, size - at);
}

int render_flit_sentence(const struct tlp_flit *flit, const struct sentence_place *place,
			 char *text, size_t size)
{
	int at = scnprintf(text, size, "%s in flit mode: ", flit->name);
	struct tlp tlp;

	if (!tc_flit_as_request(flit, &tlp)) {
		at += scnprintf(text + at, size - at, "%s,", flit->title);
		for (unsigned int i = 0; i < flit->nr_dws; i++)
			at += scnprintf(text + at, size - at, " %08x", flit->dw[i]);
		return at;
	}
	at += action_text(&tlp, place, text + at, size - at);
	if (tc_flit_enables_lost(flit))
		at += scnprintf(text + at, size - at, " (at most: its byte enables are cut off)");
	if (tc_flit_has_tag(flit, &tlp))
		at += scnprintf(text + at, size - at, ", tag %u",
				FIELD_GET(TLP_FLIT_TAG, tc_flit_base(flit)[1]));
	return at + render_tlp_attributes(&tlp, text + at, size - at);
}
