// SPDX-License-Identifier: GPL-2.0-only
/*
 * Writes that a function's own capabilities rule out. It would ignore some, which then seem to
 * have worked. For the others, the specification leaves the result undefined.
 */
#include "lib/ops/snapshot.h"
#include "lib/ops/write.h"

enum bound {
	NO_MORE,	/* than the capability's number */
	ONLY_ITS_BITS,
	ONE_OF_ITS_BITS,	/* counted from 1, if it has any */
};

static const struct limit {
	const char *reg;
	const char *field;
	enum bound bound;
	const char *capability;
} limits[] = {
	{ "DevCtl", "MaxPayload", NO_MORE, "DevCap.MaxPayload" },
	{ "DevCtl", "FLReset", ONLY_ITS_BITS, "DevCap.FLReset" },
	{ "LnkCtl", "ASPM", ONLY_ITS_BITS, "LnkCap.ASPM" },
	{ "LnkCtl2", "TargetSpeed", NO_MORE, "LnkCap.Speed" },
	{ "LnkCtl2", "TargetSpeed", ONE_OF_ITS_BITS, "LnkCap2.SupportedSpeeds" },
	{ "L1SubCtl1", "PCI-PM_L1.2", ONLY_ITS_BITS, "L1SubCap.PCI-PM_L1.2" },
	{ "L1SubCtl1", "PCI-PM_L1.1", ONLY_ITS_BITS, "L1SubCap.PCI-PM_L1.1" },
	{ "L1SubCtl1", "ASPM_L1.2", ONLY_ITS_BITS, "L1SubCap.ASPM_L1.2" },
	{ "L1SubCtl1", "ASPM_L1.1", ONLY_ITS_BITS, "L1SubCap.ASPM_L1.1" },
	{ "ACSCtl", "SrcValid", ONLY_ITS_BITS, "ACSCap.SrcValid" },
	{ "ACSCtl", "TransBlk", ONLY_ITS_BITS, "ACSCap.TransBlk" },
	{ "ACSCtl", "ReqRedir", ONLY_ITS_BITS, "ACSCap.ReqRedir" },
	{ "ACSCtl", "CmpltRedir", ONLY_ITS_BITS, "ACSCap.CmpltRedir" },
	{ "ACSCtl", "UpstreamFwd", ONLY_ITS_BITS, "ACSCap.UpstreamFwd" },
	{ "ACSCtl", "EgressCtrl", ONLY_ITS_BITS, "ACSCap.EgressCtrl" },
	{ "ACSCtl", "DirectTrans", ONLY_ITS_BITS, "ACSCap.DirectTrans" },
	{ "AFCtrl", "FLR", ONLY_ITS_BITS, "AFCap.FLR" },
};

/**
 * struct overlap - a register of which a write covers some bits
 * @write: the write
 * @tc: the handle
 * @error: filled on a refusal
 * @reg: the register
 * @offset: where it begins
 * @mask: the bits of it that are written
 * @bits: their values
 * @acts: a register so far has had something written that changes it
 */
struct overlap {
	struct place_write *write;
	struct tlpcraft *tc;
	struct tlpcraft_error *error;
	const struct register_info *reg;
	u64 offset;
	u64 mask;
	u64 bits;
	bool acts;
};

/* False if that fails. The write then goes ahead, and says what is wrong with the function. */
static bool read_register(const struct overlap *at, u64 offset, unsigned int size, u64 *value)
{
	const struct tlpcraft_range range = { at->write->range.function, TLPCRAFT_NO_BAR, offset,
					      size };
	struct tlpcraft_options plain = tc_snapshot_options(&at->write->options);
	u8 bytes[sizeof(u64)] = {};

	if (tlpcraft_read(at->tc, &plain, &range, bytes, at->error))
		return false;
	*value = get_unaligned_le64(bytes);
	return true;
}

static bool allows(enum bound bound, u64 capability, u64 value)
{
	if (bound == NO_MORE)
		return value <= capability;
	if (bound == ONLY_ITS_BITS)
		return !(value & ~capability);
	return !capability || capability & BIT(value - 1);
}

/* What the field holds already is let through, so that its neighbours can be written. */
static int check_limit(const struct overlap *at, const struct register_field *field,
		       const struct limit *limit)
{
	char name[DEVICE_TEXT_SIZE], asked[REGISTER_TEXT_SIZE], able[REGISTER_TEXT_SIZE];
	u64 old, value, capability;
	struct register_ref bound[2];

	if (!tc_field_get(field, at->bits) ||
	    tc_register_lookup(NULL, limit->capability, bound) != 1 ||
	    !read_register(at, at->offset - at->reg->offset + bound->reg->offset, bound->reg->size,
			   &capability))
		return 0;
	capability = tc_field_get(bound->field, capability);
	if ((!tc_field_get(field, ~at->mask) &&
	     allows(limit->bound, capability, tc_field_get(field, at->bits))) ||
	    !read_register(at, at->offset, at->reg->size, &old))
		return 0;
	value = tc_field_get(field, (old & ~at->mask) | at->bits);
	if (value == tc_field_get(field, old) || allows(limit->bound, capability, value))
		return 0;
	tc_error_set(at->error, 0, TLPCRAFT_DENIED, "not-capable",
		     "%s cannot have %s.%s=%s, since it has %s=%s",
		     tc_device_text(at->write->range.function, name), limit->reg, limit->field,
		     tc_field_text(field, value, asked), limit->capability,
		     tc_field_text(bound->field, capability, able));
	return tc_error_fix(at->error, -EPERM, "to write it regardless, add --force");
}

static int check_fields(const struct overlap *at)
{
	bool bridge = at->write->range.function->flags & TLPCRAFT_FN_BRIDGE;
	int err = 0;

	for (size_t i = 0; i < ARRAY_SIZE(limits); i++) {
		if (strcmp(limits[i].reg, at->reg->name) != 0)
			continue;
		/* In a bridge, FLReset's bit enables retries. */
		for_each_field(field, at->reg)
			if (!err && !strcmp(field->name, limits[i].field) &&
			    !(bridge && !strcmp(field->name, "FLReset")))
				err = check_limit(at, field, &limits[i]);
	}
	return err;
}

/* From the bit numbers of a register at @from to those of one at @to */
static u64 move_bits(u64 bits, u64 from, u64 to)
{
	if (from - to < sizeof(u64))
		return bits << 8 * (from - to);
	return to - from < sizeof(u64) ? bits >> 8 * (to - from) : 0;
}

static bool cover(struct overlap *at, const struct register_info *reg, u64 offset)
{
	struct place_write *write = at->write;
	u64 w1c;

	at->reg = reg;
	at->offset = offset;
	at->mask = move_bits(write->value.mask, write->range.offset, offset) &
		   tc_size_mask(reg->size);
	if (!at->mask)
		return false;
	at->bits = move_bits(write->value.bits, write->range.offset, offset) & at->mask;
	w1c = tc_register_bits(reg, ACCESS_W1C) & at->mask;
	at->acts |= at->bits || tc_register_bits(reg, ACCESS_RW) & at->mask;
	write->clears_nothing |= move_bits(w1c, offset, write->range.offset);
	return true;
}

static int visit(void *context, const struct register_ref *ref, unsigned int offset)
{
	struct overlap *at = context;

	if (!cover(at, ref->reg, offset) || at->write->options.flags & TLPCRAFT_F_FORCE)
		return 0;
	return check_fields(at);
}

/* A bare offset beyond the header takes reads to name, so that is done only where limits are. */
static bool is_worth_naming(const struct place_write *write)
{
	return write->place.base != PLACE_CONFIG || write->range.offset < PCI_STD_HEADER_SIZEOF ||
	       (write->range.function->flags & TLPCRAFT_FN_EXPRESS &&
		!(write->options.flags & TLPCRAFT_F_FORCE));
}

int tc_write_check_limits(struct place_write *write, struct tlpcraft *tc,
			  struct tlpcraft_error *error)
{
	struct overlap at = { write, tc, error };
	int err = 0;

	write->clears_nothing = 0;
	if (write->range.bar != TLPCRAFT_NO_BAR && tc_place_is_register(&write->place))
		cover(&at, write->place.ref.reg, write->range.offset);
	else if (write->range.bar == TLPCRAFT_NO_BAR && is_worth_naming(write))
		err = tc_place_visit_registers(tc, &write->options, &write->range, visit, &at,
					       error);
	if (at.acts)
		write->clears_nothing = 0;
	return err == -EIO ? 0 : err;
}

static int refuse_flr(void *context, const struct register_ref *ref, unsigned int offset)
{
	const struct overlap *at = context;
	const struct tlpcraft_range *range = &at->write->range;
	u64 bits = move_bits(at->write->value.bits, range->offset, offset);
	char name[DEVICE_TEXT_SIZE];
	u64 flr = 0;

	if (!strcmp(ref->reg->name, "DevCtl"))
		flr = PCI_EXP_DEVCTL_BCR_FLR;
	else if (!strcmp(ref->reg->name, "AFCtrl"))
		flr = PCI_AF_CTRL_FLR;
	if (!(bits & flr))
		return 0;
	tc_device_text(range->function, name);
	tc_error_input(at->error, "bad-option",
		       "this write resets %s, so --verify has nothing to read back", name);
	return tc_error_fix(at->error, -EINVAL, "reset and check it with: tlpcraft reset %s", name);
}

/* A function need not answer for 100 ms after a Function Level Reset. Bridges have none. */
int tc_write_check_verify(struct place_write *write, struct tlpcraft *tc,
			  struct tlpcraft_error *error)
{
	struct overlap at = { write, tc, error };

	if (write->range.bar != TLPCRAFT_NO_BAR ||
	    write->range.function->flags & TLPCRAFT_FN_BRIDGE)
		return 0;
	return tc_place_visit_registers(tc, &write->options, &write->range, refuse_flr, &at, error);
}
