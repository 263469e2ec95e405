/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The target interface. A target is whatever can answer a TLP: in the module, the host
 * and the fabrics; in the library, a fabric of its own, sysfs, a dump, or the netlink
 * socket that leads to a target in the module.
 */
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include "target/claim.h"

#define TLPCRAFT_DEFAULT_WIDTH	4
#define TLPCRAFT_ALL_FLAGS	(2 * TLPCRAFT_F_NO_REMARKS - 1)
#define TLPCRAFT_ANY_ID		U32_MAX

static inline bool tlpcraft_width_valid(unsigned int width)
{
	return is_power_of_2(width) && width <= 8;
}

/**
 * struct tlpcraft_batch - requests, and how to carry them out
 * @tlps: the requests
 * @count: how many
 * @records: the same as %TLPCRAFT_A_TLP records, which the netlink transport alone needs
 * @size: bytes in @records
 * @given: BIT() of each attribute of SUBMIT that has a value here
 * @bar: if given, the BAR that the memory and I/O requests are meant for
 * @first: the first request's number
 * @flags: &enum tlpcraft_flag
 * @domain: if given, where they go; else 0, and each goes to the only domain that claims it
 * @from: index of the function that sends, or %TLPCRAFT_NO_INDEX for the root
 * @extent: on the host, the bytes that a config read may go on over, or 0
 * @width: bytes in each MMIO access: 1, 2, 4 or 8
 * @rawio: the caller has CAP_SYS_RAWIO
 * @background: in-process fabrics only: start the requests and return; their
 *	records come with later replies
 * @wait: in-process fabrics only: run until nothing is in flight
 */
struct tlpcraft_batch {
	const struct tlp *tlps;
	unsigned int count;
	const void *records;
	size_t size;
	u32 given;
	struct tlpcraft_bar_name bar;
	u32 first;
	u32 flags;
	u32 domain;
	u32 from;
	u32 extent;
	u8 width;
	bool rawio;
	bool background;
	bool wait;
};

/* The attributes of SUBMIT and the members that hold them, for policy, reader and sender alike */
#define TLPCRAFT_BATCH_ATTRS(each, batch) do {		\
	typeof(batch) __batch = (batch);		\
							\
	each(TLPCRAFT_A_FLAGS, __batch->flags);		\
	each(TLPCRAFT_A_FIRST, __batch->first);		\
	each(TLPCRAFT_A_WIDTH, __batch->width);		\
	each(TLPCRAFT_A_DOMAIN, __batch->domain);	\
	each(TLPCRAFT_A_FROM, __batch->from);		\
	each(TLPCRAFT_A_BAR, __batch->bar);		\
	each(TLPCRAFT_A_SIZE, __batch->extent);		\
} while (0)

#define tlpcraft_given(batch, name)	(!!((batch)->given & BIT(TLPCRAFT_A_##name)))

static inline bool tlpcraft_goes_by_name(const struct tlpcraft_batch *batch, const struct tlp *tlp)
{
	return tlpcraft_given(batch, BAR) && batch->bar.bar != TLPCRAFT_NO_BAR &&
	       (tlp_family(tlp) == TLP_FAMILY_MEMORY || tlp_family(tlp) == TLP_FAMILY_ATOMIC ||
		tlp_family(tlp) == TLP_FAMILY_IO);
}

static inline bool tlpcraft_name_has_ids(const struct tlpcraft_bar_name *name, u16 vendor,
					 u16 device)
{
	return !name->vendor || (name->vendor == vendor && name->device == device);
}

/* How far a named BAR has moved. A TLP addresses DWs, and a legacy port may begin inside one. */
static inline u64 tlpcraft_bar_shift(const struct tlpcraft_bar_name *name, u64 address)
{
	return ALIGN_DOWN(address, 4) - ALIGN_DOWN(name->address, 4);
}

struct tlpcraft_target;

/**
 * struct tlpcraft_target_ops - what a target can do
 * @list: appends a FUNCTION record for each function from *@cursor (at first 0)
 *	on, while they fit; unless @id is %TLPCRAFT_ANY_ID, only for those with that
 *	ID. Returns 1 if more are left, else 0.
 * @submit: carries out a batch as %TLPCRAFT_CMD_SUBMIT describes, starting a
 *	request only if the reply has tlpcraft_answer_room() for it. Returns how
 *	many were started; an error means none. Across netlink only the RESULTs
 *	tell that, and success is 0.
 * @get: appends a SETTING record for @key, or for every key if that is NULL
 * @set: changes a setting
 * @claim: carries out a command of linux/tlpcraft_claim.h, whose claim has passed
 *	tlpcraft_claim_objection(). The reply must have tlpcraft_claim_room().
 * @release: frees the target
 *
 * Each returns a negative errno on failure, with &tlpcraft_reply.error set.
 * @get and @set are NULL where a target has no settings, and @claim where it has no claims.
 */
struct tlpcraft_target_ops {
	int (*list)(struct tlpcraft_target *target, u32 id, u64 *cursor,
		    struct tlpcraft_reply *reply);
	int (*submit)(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
		      struct tlpcraft_reply *reply);
	int (*get)(struct tlpcraft_target *target, u32 index, const char *key,
		   struct tlpcraft_reply *reply);
	int (*set)(struct tlpcraft_target *target, u32 index, const char *key, const char *value,
		   struct tlpcraft_reply *reply);
	int (*claim)(struct tlpcraft_target *target, const struct tlpcraft_claim_call *call,
		     struct tlpcraft_reply *reply);
	void (*release)(struct tlpcraft_target *target);
};

struct tlpcraft_target {
	const struct tlpcraft_target_ops *ops;
};

/* Whether a batch stops here, unless it was asked to keep going. */
static inline bool tlpcraft_result_failed(const struct tlpcraft_result *result)
{
	if (result->outcome == TLPCRAFT_COMPLETED)
		return result->status != TLP_SC;
	return result->outcome != TLPCRAFT_POSTED && result->outcome != TLPCRAFT_DRY_RUN;
}

#endif /* TARGET_TARGET_H */
