// SPDX-License-Identifier: GPL-2.0-only
/*
 * From what a driver did to the TLPs that it stands for. Nobody saw those, so their requester is
 * 00:00.0, their tag is 0, and a read has one completion, which bears the same time.
 */
#include "lib/base/quote.h"
#include "lib/regs/map.h"
#include "lib/regs/tables/msix_table.h"
#include "lib/trace/record.h"

const char *const tc_activity_names[NR_ACTIVITY_KINDS] = {
	"none", "read", "write", "interrupt", "opaque", "map", "unmap", "mark", "lost"
};

const char *const tc_space_names[NR_SPACES] = { "memory", "io", "config" };

const char *const tc_direction_names[NR_DIRECTIONS] = {
	"bidirectional", "to-device", "from-device"
};

/* Whether a CPU can have done it. What comes from a file must pass this. */
bool tc_activity_is_possible(const struct activity *activity)
{
	u64 size = activity->size;

	if (activity->bar > ACTIVITY_ROM)
		return false;
	if (activity->kind == ACTIVITY_INTERRUPT)
		return size == sizeof(u32) && activity->value <= U32_MAX;
	if (!tc_activity_is_access(activity))
		return true;
	if (!is_power_of_2(size) || size > sizeof(u64) || activity->value > tc_size_mask(size))
		return false;
	if (activity->space == SPACE_CONFIG)
		return activity->offset < PCI_CFG_SPACE_EXP_SIZE &&
		       activity->offset % 4 + size <= 4;
	return activity->space == SPACE_MEMORY || (size <= 4 && activity->address <= U32_MAX);
}

void tc_activity_say(struct activity *activity, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(activity->text, sizeof(activity->text), format, args);
	va_end(args);
	tc_make_printable(activity->text);
}

static void init_request(const struct activity *activity, struct tlp *tlp)
{
	bool read = activity->kind == ACTIVITY_READ;

	/* On the function's own link, a config request is of Type 0. */
	if (activity->space == SPACE_CONFIG)
		tlp_init_config(tlp, read ? TLP_CFGRD0 : TLP_CFGWR0, activity->id, activity->offset,
				activity->size);
	else if (activity->space == SPACE_IO)
		tlp_init_addressed(tlp, read ? TLP_IORD : TLP_IOWR, activity->address,
				   activity->size);
	else
		tlp_init_addressed(tlp, read ? TLP_MRD : TLP_MWR, activity->address,
				   activity->size);
	if (activity->kind == ACTIVITY_INTERRUPT)
		tlp_set_transaction(tlp, activity->id, 0);
}

void tc_activity_tlps(const struct activity *activity, struct activity_tlps *tlps)
{
	struct tlp *request = &tlps->tlp[0], *completion = &tlps->tlp[1];

	tlps->count = tc_activity_is_access(activity) || activity->kind == ACTIVITY_INTERRUPT;
	if (!tlps->count)
		return;
	init_request(activity, request);
	if (tlp_class(request) == TLP_NON_POSTED) {
		tlp_init_completion(completion, request, activity->id,
				    activity->unanswered ? TLP_UR : TLP_SC);
		tlps->count++;
	}
	memset(tlps->payload, 0, sizeof(tlps->payload));
	for (unsigned int i = 0; i < activity->size; i++)
		tlps->payload[tlp_lead(request) + i] = activity->value >> 8 * i;
	for (unsigned int i = 0; i < tlps->count; i++)
		if (tlp_has_data(&tlps->tlp[i]))
			tlps->tlp[i].data = tlps->payload;
}

/* The @nth record of @activity, if it has so many: one for each of its @tlps, or else a note. */
bool tc_activity_record(const struct activity *activity, const struct activity_tlps *tlps,
			unsigned int nth, struct trace_record *record)
{
	bool upstream = nth || !tc_activity_is_access(activity);

	if (nth >= (tlps->count ?: 1))
		return false;
	*record = (struct trace_record){
		.type = activity->kind == ACTIVITY_LOST ? RECORD_GAP : RECORD_ACTIVITY,
		.activity = activity,
		.origin = ORIGIN_RECONSTRUCTED,
		.time_ns = activity->time_ns,
		.has_time = activity->has_time,
		.from = upstream ? activity->id : 0,
		.to = upstream ? 0 : activity->id,
		.has_to = tlps->count && (upstream || activity->has_device),
	};
	if (tlps->count) {
		record->type = RECORD_TLP;
		record->tlp = tlps->tlp[nth];
	}
	return true;
}

static bool find_in(const struct register_block *block, unsigned int bar, u64 offset,
		    struct register_ref *ref)
{
	for_each_register(reg, block) {
		*ref = (struct register_ref){ block, reg };
		if (reg->bar == bar && offset - reg->offset < reg->size)
			return true;
	}
	return false;
}

bool tc_activity_register(const struct activity *access, const struct register_block *map,
			  u64 offset, struct register_ref *ref, u64 *start)
{
	u64 base = access->base;
	bool found;

	if (access->space == SPACE_CONFIG) {
		found = tc_register_at(access->block, access->traits, offset - base, ref);
	} else if (access->block == BLOCK_MSIX_TABLE) {
		base += ALIGN_DOWN(offset - base, PCI_MSIX_ENTRY_SIZE);
		found = find_in(&tc_msix_entry, 0, offset - base, ref);
	} else {
		base = 0;
		found = map && access->in_bar &&
			tc_map_fit(map, access->ids, access->class_code) != MAP_DOES_NOT_FIT &&
			find_in(map, access->bar, offset, ref);
	}
	if (found)
		*start = base + ref->block->base + ref->reg->offset;
	return found;
}
