// SPDX-License-Identifier: GPL-2.0-only
/* What a row of a ladder says. */
#include "render/activity/activity.h"
#include "render/ladder/ladder.h"

/* Up to eight bytes of a write or a completion, as a number. Returns false for any other. */
static bool payload_value(const struct tlp *tlp, u64 *value)
{
	bool completion = tlp_is_completion(tlp);
	u32 lead, size;

	if (!tlp_has_data(tlp) || tlp->kind == TLP_UNDEFINED ||
	    tlp_family(tlp) == TLP_FAMILY_MESSAGE || tlp_family(tlp) == TLP_FAMILY_ATOMIC)
		return false;
	lead = completion ? tlp_lower_address(tlp) % 4 : tlp_lead(tlp);
	size = completion ? tlp_completion_bytes(tlp) : tlp_span(tlp);
	if (!size || size > sizeof(*value) || lead + size > tlp->data_size)
		return false;
	*value = tc_register_from_bytes(tlp->data + lead, size);
	return true;
}

/* Returns 0 if the request touches no known register. */
static int name_registers(const struct tlp *tlp, const struct delivery *delivery,
			  const struct register_block *map, char *text, size_t size)
{
	bool config = tlp_family(tlp) == TLP_FAMILY_CONFIG;
	struct activity access = {
		.space = config ? SPACE_CONFIG : SPACE_MEMORY,
		.block = config ? delivery->block : 0,
		.base = delivery->base,
		.traits = delivery->traits,
		.ids = delivery->ids,
		.class_code = delivery->class_code,
		.bar = delivery->bar,
		.in_bar = delivery->in_bar,
	};

	if (!access.block && !(access.in_bar && (tlp->kind == TLP_MRD || tlp->kind == TLP_MWR ||
						 tlp_family(tlp) == TLP_FAMILY_IO)))
		return 0;
	access.offset = (config ? tlp_register(tlp) : delivery->offset) + tlp_lead(tlp);
	access.size = tlp_span(tlp);
	return access.size > sizeof(u64) ? 0 : render_activity_registers(&access, map, text, size);
}

static void describe_tlp(struct ladder_row *row, const struct tlp *tlp,
			 const struct register_block *map)
{
	const struct delivery *delivery = &row->delivery;
	size_t size = sizeof(row->detail);
	char *text = row->detail;
	int at = 0, named;
	u64 value;

	row->label = tlp_name(tlp);
	if (tlp_class(tlp) != TLP_POSTED)
		at = scnprintf(text, size, "tag %u, ", tlp_tag(tlp));
	named = delivery->msi ? scnprintf(text + at, size - at, "MSI, data") :
				name_registers(tlp, delivery, map, text + at, size - at);
	at += named ?: render_tlp_subject(tlp, text + at, size - at);
	if (delivery->arrival && payload_value(tlp, &value))
		at += scnprintf(text + at, size - at, " = 0x%llx", value);
	at += render_tlp_attributes(tlp, text + at, size - at);
	if (delivery->rejected)
		scnprintf(text + at, size - at, ", rejected");
}

static void describe_note(struct ladder_row *row, const struct trace_record *note)
{
	char time[RENDER_TIME_SIZE];

	if (note->type == RECORD_STALL) {
		row->label = "stall";
		snprintf(row->detail, sizeof(row->detail), "waited %s for %s credit",
			 render_time(note->duration_ns, time), tc_credit_names[note->credit_type]);
	} else if (note->type == RECORD_TIMEOUT) {
		row->label = "timeout";
		snprintf(row->detail, sizeof(row->detail), "gave up on tag %u", note->tag);
	} else if (note->type == RECORD_INTERRUPT) {
		row->label = "irq";
		snprintf(row->detail, sizeof(row->detail), "%llu taken on vector %u",
			 note->upstream.count, note->upstream.number);
	} else if (note->type == RECORD_DMA_FAULT) {
		row->label = "IOMMU";
		if (note->upstream.kind > TLPCRAFT_DMA_WRITE)
			snprintf(row->detail, sizeof(row->detail), "%llu without details",
				 note->upstream.count);
		else
			snprintf(row->detail, sizeof(row->detail), "blocked a %s at 0x%llx",
				 tlpcraft_dma_name(note->upstream.kind), note->upstream.address);
	} else {
		row->label = "gap";
		snprintf(row->detail, sizeof(row->detail), "%s",
			 note->damage == DAMAGE_JOINED ? "another recording begins here" :
							 "TLPs were lost here");
	}
}

/* A value stands beside the TLP that carries it. */
static void describe_activity(struct ladder_row *row, const struct trace_record *record,
			      const struct register_block *map)
{
	const struct activity *activity = record->activity;
	bool is_tlp = record->type == RECORD_TLP;
	size_t size = sizeof(row->detail);
	char *text = row->detail;
	int at = 0;

	row->label = is_tlp ? tlp_name(&record->tlp) : tc_activity_names[activity->kind];
	if (!is_tlp || !tc_activity_is_access(activity)) {
		render_activity_event(activity, text, size);
		return;
	}
	if (tlp_is_completion(&record->tlp))
		at = scnprintf(text, size, "%s", tlp_status_name(tlp_status(&record->tlp)));
	else
		at = render_activity_place(activity, text, size);
	if (tlp_has_data(&record->tlp)) {
		at += scnprintf(text + at, size - at, " 0x%0*llx ", 2 * (int)activity->size,
				activity->value);
		at += render_activity_meaning(activity, map, text + at, size - at);
	} else if (!tlp_is_completion(&record->tlp)) {
		at += scnprintf(text + at, size - at, " ");
		at += render_activity_registers(activity, map, text + at, size - at);
	}
	if (text[at - 1] == ' ')
		text[at - 1] = '\0';
}

/* The payload and the activity are valid only in @record. */
void render_ladder_describe(struct ladder_row *row, const struct trace_record *record,
			    const struct register_block *map)
{
	if (record->activity)
		describe_activity(row, record, map);
	else if (record->type == RECORD_TLP)
		describe_tlp(row, &record->tlp, map);
	else
		describe_note(row, record);
}
