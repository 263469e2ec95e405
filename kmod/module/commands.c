// SPDX-License-Identifier: GPL-2.0-only
/* The netlink commands BUILD, SUBMIT, GET and SET. */
#include "module/compose.h"
#include "module/netlink.h"
#include "module/submit.h"

/* Room for every setting of one function */
#define SETTINGS_ROOM	(SZ_16K - SZ_1K)

/* Room for a fabric to tell who waits for whom, should it stall */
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

static u32 optional_u32(const struct tlpcraft_call *call, enum tlpcraft_attr type, u32 otherwise)
{
	return call->info->attrs[type] ? nla_get_u32(call->info->attrs[type]) : otherwise;
}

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
	enum tlp_field culprit;
	int size;

	size = tlpcraft_compose(&build->spec, optional_u32(call, TLPCRAFT_A_FLAGS, 0), build->wire,
				&culprit, call->error);
	if (size < 0) {
		NL_SET_BAD_ATTR(call->info->extack, build->source[culprit]);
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

/* Parses every TLP before any is sent, and finds the room that their answers need. */
static int measure_batch(struct tlpcraft_call *call, size_t *first_room, size_t *room)
{
	size_t count = 0, size = 0;
	const struct nlattr *attr;
	struct tlp tlp;
	int left, err;

	tlpcraft_for_each_attr(attr, call, left) {
		if (nla_type(attr) != TLPCRAFT_A_TLP)
			continue;
		size += NLA_ALIGN(attr->nla_len);
		if (++count > TLPCRAFT_MAX_BATCH || size > TLPCRAFT_MAX_BATCH_SIZE)
			return tlpcraft_call_fail(call, -E2BIG, attr,
						  "a batch holds at most %u TLPs in %u bytes",
						  TLPCRAFT_MAX_BATCH, TLPCRAFT_MAX_BATCH_SIZE);
		err = tlp_parse_inline(&tlp, nla_data(attr), nla_len(attr));
		if (err)
			return tlpcraft_call_fail(call, -EINVAL, attr, "TLP %zu of %d bytes: %s",
						  count, nla_len(attr), tlp_parse_strerror(err));
		*room += tlpcraft_answer_room(&tlp);
		if (count == 1)
			*first_room = *room;
	}
	if (count > LIKELY_CAUSES)
		*room -= (count - LIKELY_CAUSES) *
			 tlpcraft_record_room(sizeof(struct tlpcraft_cause));
	return 0;
}

int tlpcraft_call_submit(struct tlpcraft_call *call)
{
	const struct nlattr *width = call->info->attrs[TLPCRAFT_A_WIDTH];
	const struct nlattr *bar = call->info->attrs[TLPCRAFT_A_BAR];
	const struct tlpcraft_batch batch = {
		.requests = nlmsg_attrdata(call->info->nlhdr, GENL_HDRLEN),
		.size = nlmsg_attrlen(call->info->nlhdr, GENL_HDRLEN),
		.bar = bar ? nla_data(bar) : NULL,
		.first = optional_u32(call, TLPCRAFT_A_FIRST, 0),
		.flags = optional_u32(call, TLPCRAFT_A_FLAGS, 0),
		.domain = optional_u32(call, TLPCRAFT_A_DOMAIN, 0),
		.from = optional_u32(call, TLPCRAFT_A_FROM, TLPCRAFT_NO_INDEX),
		.width = width ? nla_get_u8(width) : TLPCRAFT_DEFAULT_WIDTH,
		.has_domain = call->info->attrs[TLPCRAFT_A_DOMAIN],
		.rawio = tlpcraft_backend_is_host(call->backend) &&
			 netlink_capable(call->skb, CAP_SYS_RAWIO),
	};
	size_t first_room = 0, room = 0;
	int err;

	if (!tlpcraft_width_valid(batch.width))
		return tlpcraft_call_fail(call, -EINVAL, width, "WIDTH must be 1, 2, 4 or 8");
	if (bar && (batch.bar->bar >= TLPCRAFT_NR_BARS || batch.bar->pad))
		return tlpcraft_call_fail(call, -EINVAL, bar,
					  "BAR must have a number from 0 to 5, and a pad of 0");
	err = measure_batch(call, &first_room, &room);
	if (err)
		return err;

	if (tlpcraft_submit_traces(call->backend, &batch))
		room = TLPCRAFT_MAX_REPLY_ROOM;
	else if (!tlpcraft_backend_is_host(call->backend))
		room += STALL_ROOM;
	err = tlpcraft_call_reserve(call, first_room, room);
	if (err || !first_room)
		return err;
	return min(tlpcraft_submit(call->backend, &batch, &call->reply), 0);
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

	/* A setting can set the fabric in motion, and what happens is reported. */
	err = tlpcraft_call_reserve(call, SETTINGS_ROOM, TLPCRAFT_MAX_REPLY_ROOM);
	if (err)
		return err;
	return min(target->ops->set(target, nla_get_u32(call->info->attrs[TLPCRAFT_A_INDEX]), key,
				    setting + length + 1, &call->reply), 0);
}
