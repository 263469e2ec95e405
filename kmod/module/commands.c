// SPDX-License-Identifier: GPL-2.0-only
/* The netlink commands BUILD, SUBMIT, GET and SET. */
#include "module/compose.h"
#include "module/netlink.h"
#include "module/submit.h"

/* Room for every setting of one function */
#define SETTINGS_ROOM	(SZ_16K - SZ_1K)

/* Room for the chain of waiting packets that a fabric reports if it stalls */
#define STALL_ROOM	SZ_8K

/*
 * Few requests have a CAUSE, and room for one with each would double a reply, which the
 * kernel zeroes and then copies to trim it. A batch that has more ends early.
 */
#define LIKELY_CAUSES	256

struct build {
	struct tlp_spec spec;
	const struct nlattr *source[TLP_NR_FIELDS + 1];
	u8 wire[TLP_MAX_SIZE];
};

static int take_fields(struct tlpcraft_call *call, struct build *build)
{
	const struct nlattr *attr;
	struct tlp_error error;
	int left;

	tlpcraft_for_each_attr(attr, call, left) {
		const char *word = nla_data(attr);
		u64 before = build->spec.given;

		if (nla_type(attr) != TLPCRAFT_A_FIELD)
			continue;
		if (tlp_spec_assign(&build->spec, word, &error))
			return tlpcraft_call_fail(call, -EINVAL, attr, "%.48s: %s", word,
						  error.why);
		if (build->spec.given & ~before)
			build->source[__ffs64(build->spec.given & ~before)] = attr;
	}
	return 0;
}

static int build_reply(struct tlpcraft_call *call, struct build *build)
{
	const struct nlattr *flags = call->info->attrs[TLPCRAFT_A_FLAGS];
	enum tlp_field bad_field;
	int size;

	size = tlpcraft_compose(&build->spec, flags ? nla_get_u32(flags) : 0, build->wire,
				&bad_field, call->error);
	if (size < 0) {
		NL_SET_BAD_ATTR(call->info->extack, build->source[bad_field]);
		return size;
	}
	return tlpcraft_call_reserve(call, tlpcraft_record_room(size), 0) ?:
	       tlpcraft_reply_put(&call->reply, TLPCRAFT_A_TLP, build->wire, size);
}

int tlpcraft_call_build(struct tlpcraft_call *call)
{
	const struct nlattr *name = call->info->attrs[TLPCRAFT_A_KIND];
	enum tlp_kind kind = tlp_kind_by_name(nla_data(name));
	struct build *build;
	int err;

	if (kind == TLP_UNDEFINED)
		return tlpcraft_call_fail(call, -EINVAL, name, "%s: no such kind of TLP",
					  (const char *)nla_data(name));

	build = tlp_zalloc(sizeof(*build));
	if (!build)
		return tlpcraft_call_fail(call, -ENOMEM, NULL, "no memory to build the TLP in");
	tlp_spec_init(&build->spec, kind);
	err = take_fields(call, build) ?: build_reply(call, build);
	tlp_free(build);
	return err;
}

/**
 * struct survey - what is known of a batch once it has been parsed
 * @room: the most that its answers can take
 * @raw: it has more than config reads, which need no CAP_SYS_RAWIO
 */
struct survey {
	size_t room;
	bool raw;
};

/* Every TLP is parsed before any is sent. @tlps has room for as many as a batch may hold. */
static int parse_tlps(struct tlpcraft_call *call, struct tlp *tlps, struct survey *survey)
{
	const struct nlattr *attr;
	unsigned int count = 0;
	size_t size = 0;
	int left, err;

	tlpcraft_for_each_attr(attr, call, left) {
		struct tlp *tlp = &tlps[count];

		if (attr->nla_type != TLPCRAFT_A_TLP)
			continue;
		size += NLA_ALIGN(attr->nla_len);
		if (++count > TLPCRAFT_MAX_BATCH || size > TLPCRAFT_MAX_BATCH_SIZE)
			return tlpcraft_call_fail(call, -E2BIG, attr,
						  "a batch holds at most %u TLPs in %u bytes",
						  TLPCRAFT_MAX_BATCH, TLPCRAFT_MAX_BATCH_SIZE);
		err = tlp_parse(tlp, nla_data(attr), nla_len(attr));
		if (err)
			return tlpcraft_call_fail(call, -EINVAL, attr, "TLP %u of %d bytes: %s",
						  count, nla_len(attr), tlp_parse_strerror(err));
		survey->room += tlpcraft_answer_room(tlp);
		survey->raw |= tlp->kind != TLP_CFGRD0 && tlp->kind != TLP_CFGRD1;
	}
	return 0;
}

static int reserve_answers(struct tlpcraft_call *call, const struct tlpcraft_batch *batch,
			   size_t room)
{
	size_t least = batch->count > 1 ? tlpcraft_answer_room(batch->tlps) : room;

	room += tlpcraft_backend_is_host(call->backend) ? min_t(u32, batch->extent, SZ_4K) :
							  STALL_ROOM;
	if (batch->count > LIKELY_CAUSES)
		room -= (batch->count - LIKELY_CAUSES) *
			tlpcraft_record_room(sizeof(struct tlpcraft_cause));
	if (tlpcraft_submit_traces(call->backend, batch))
		room = TLPCRAFT_MAX_REPLY_ROOM;
	return tlpcraft_call_reserve(call, least, room);
}

/* The policy has seen to the attribute's size. */
static __always_inline u32 take_option(struct nlattr **attrs, enum tlpcraft_attr type, void *to,
				       size_t size)
{
	if (!attrs[type])
		return 0;
	memcpy(to, nla_data(attrs[type]), size);
	return BIT(type);
}

#define TAKE_OPTION(type, member) \
	(batch->given |= take_option(attrs, type, &(member), sizeof(member)))

static int take_options(struct tlpcraft_call *call, struct tlpcraft_batch *batch)
{
	struct nlattr **attrs = call->info->attrs;

	TLPCRAFT_BATCH_ATTRS(TAKE_OPTION, batch);
	if (!tlpcraft_width_valid(batch->width))
		return tlpcraft_call_fail(call, -EINVAL, attrs[TLPCRAFT_A_WIDTH],
					  "WIDTH must be 1, 2, 4 or 8");
	if ((batch->bar.bar >= TLPCRAFT_NR_BARS && batch->bar.bar != TLPCRAFT_NO_BAR) ||
	    batch->bar.pad)
		return tlpcraft_call_fail(call, -EINVAL, attrs[TLPCRAFT_A_BAR],
					  "BAR must have a number from 0 to 5 or none, and a pad of 0");
	return 0;
}

static int submit(struct tlpcraft_call *call, struct tlp *tlps, unsigned int count)
{
	struct tlpcraft_batch batch = {
		.tlps = tlps, .count = count,
		.from = TLPCRAFT_NO_INDEX, .width = TLPCRAFT_DEFAULT_WIDTH,
	};
	struct survey survey = {};
	int err = take_options(call, &batch) ?: parse_tlps(call, tlps, &survey) ?:
		  reserve_answers(call, &batch, survey.room);

	if (err || !count)
		return err;
	batch.rawio = survey.raw && tlpcraft_backend_is_host(call->backend) &&
		      netlink_capable(call->skb, CAP_SYS_RAWIO);
	return min(tlpcraft_submit(call->backend, &batch, &call->reply), 0);
}

int tlpcraft_call_submit(struct tlpcraft_call *call)
{
	unsigned int count = min_t(unsigned int, call->nr_tlps, TLPCRAFT_MAX_BATCH);
	struct tlp lone, *tlps = &lone;
	int err;

	if (count > 1)
		tlps = kvmalloc_array(count, sizeof(*tlps), GFP_KERNEL_ACCOUNT);
	if (!tlps)
		return tlpcraft_call_fail(call, -ENOMEM, NULL, "no memory for the batch");
	err = submit(call, tlps, count);
	if (count > 1)
		kvfree(tlps);
	return err;
}

static int no_settings(struct tlpcraft_call *call)
{
	return tlpcraft_call_fail(call, -EOPNOTSUPP, call->info->attrs[TLPCRAFT_A_TARGET],
				  "only the functions of a fabric have settings");
}

int tlpcraft_call_get(struct tlpcraft_call *call)
{
	const struct nlattr *key = call->info->attrs[TLPCRAFT_A_KEY];
	struct tlpcraft_target *target = call->backend->target;
	int err;

	if (!target->ops->get)
		return no_settings(call);
	err = tlpcraft_call_reserve(call, SETTINGS_ROOM, 0);
	if (err)
		return err;
	return min(target->ops->get(target, nla_get_u32(call->info->attrs[TLPCRAFT_A_INDEX]),
				    key ? nla_data(key) : NULL, &call->reply), 0);
}

int tlpcraft_call_set(struct tlpcraft_call *call)
{
	const struct nlattr *attr = call->info->attrs[TLPCRAFT_A_SETTING];
	struct tlpcraft_target *target = call->backend->target;
	const char *setting = nla_data(attr);
	size_t length = strcspn(setting, "=");
	char key[TLPCRAFT_NAME_SIZE];
	int err;

	if (!target->ops->set)
		return no_settings(call);
	if (!setting[length] || length >= sizeof(key))
		return tlpcraft_call_fail(call, -EINVAL, attr, "%.48s: not a KEY=VALUE", setting);
	strscpy(key, setting, length + 1);

	/* A setting can make packets move, and their events are reported. */
	err = tlpcraft_call_reserve(call, SETTINGS_ROOM, TLPCRAFT_MAX_REPLY_ROOM);
	if (err)
		return err;
	return min(target->ops->set(target, nla_get_u32(call->info->attrs[TLPCRAFT_A_INDEX]), key,
				    setting + length + 1, &call->reply), 0);
}
