// SPDX-License-Identifier: GPL-2.0-only
/* The targets "sysfs" and "dump:FILE": config reads, and in sysfs config writes. */
#include "lib/target/handle.h"
#include "lib/target/source.h"
#include "lib/target/transport.h"
#include "target/reason.h"
#include "tlp/rules.h"

/**
 * struct query - a request that is being answered
 * @batch: what it came in
 * @reply: where its records go
 * @tlp: the packet
 * @result: how it ends
 * @cause: why, unless its reason is %TLPCRAFT_REASON_NONE
 */
struct query {
	const struct tlpcraft_batch *batch;
	struct tlpcraft_reply *reply;
	struct tlp tlp;
	struct tlpcraft_result result;
	struct tlpcraft_cause cause;
};

static struct source *source_of(struct tlpcraft_target *target)
{
	return container_of(target, struct source, target);
}

static void refuse(struct query *request, enum tlpcraft_reason reason)
{
	request->result.outcome = TLPCRAFT_REFUSED;
	request->result.origin = TLPCRAFT_ORIGIN_NONE;
	request->cause.reason = reason;
}

static void complete(struct query *request, enum tlp_status status, const u8 data[4])
{
	struct tlp cpl;

	tlp_init_completion(&cpl, &request->tlp, tlp_target(&request->tlp), status);
	cpl.data = data;
	cpl.data_size = data ? 4 : 0;
	tlpcraft_reply_put_tlp(request->reply, TLPCRAFT_A_COMPLETION, request->result.request,
			       &cpl);
	request->result.outcome = TLPCRAFT_COMPLETED;
	request->result.status = status;
}

/* The widest aligned access that begins at @byte and touches only enabled bytes; or 0. */
static unsigned int width_at(unsigned int enables, unsigned int byte)
{
	unsigned int width = 4;

	while (width && (byte % width || ~(enables >> byte) & (BIT(width) - 1)))
		width /= 2;
	return width;
}

static void note_access(struct query *request, u32 offset, const u8 *bytes, unsigned int width)
{
	struct tlpcraft_result *result = &request->result;
	struct tlpcraft_access *access;
	u8 value[4] = {};

	result->width = !result->accesses || result->width == width ? width : 0;
	result->accesses++;
	if (!(request->batch->flags & TLPCRAFT_F_TRACE))
		return;
	access = tlpcraft_reply_add_trace(request->reply, TLPCRAFT_A_ACCESS, sizeof(*access));
	if (!access) {
		result->flags |= TLPCRAFT_R_TRACE_CUT;
		return;
	}
	memcpy(value, bytes, width);
	*access = (struct tlpcraft_access){
		.request = result->request,
		.space = TLPCRAFT_SPACE_CONFIG,
		.width = width,
		.write = tlp_has_data(&request->tlp),
		.address = offset,
		.value = get_unaligned_le32(value),
	};
}

/* A source holds the beginning of config space, which is known to end before @limit. */
static unsigned int bytes_held(struct source *source, const struct source_entry *entry,
			       unsigned int limit)
{
	u8 byte;

	while (limit && !source->read(source, entry, limit - 1, &byte, 1))
		limit--;
	return limit;
}

/*
 * Whoever asks for %SOURCE_F_KNOWN_BITS has looked at which bits are known. Others get all
 * that they ask for, or nothing.
 */
static bool read_listed(const struct listing *listing, struct query *request, unsigned int offset,
			u8 *bytes, unsigned int width)
{
	u32 unknown = ~tc_listing_known(listing, offset, width) & tc_size_mask(width);

	memcpy(bytes, listing->bytes + offset, width);
	if (!unknown && offset < listing->chosen_from)
		return true;
	request->cause.arg[0] = offset;
	request->cause.arg[1] = unknown ?: tc_size_mask(width);
	if (!(request->batch->flags & SOURCE_F_KNOWN_BITS)) {
		refuse(request, TLPCRAFT_REASON_NOT_IN_TEXT);
		return false;
	}
	if (unknown)
		request->cause.reason = TLPCRAFT_REASON_PARTLY_IN_TEXT;
	return true;
}

static bool read_bytes(struct source *source, const struct source_entry *entry,
		       struct query *request, unsigned int offset, u8 *bytes, unsigned int width)
{
	if (entry->listing)
		return read_listed(entry->listing, request, offset, bytes, width);
	if (source->read(source, entry, offset, bytes, width))
		return true;
	request->cause.arg[0] = offset;
	request->cause.arg[1] = bytes_held(source, entry, offset + width);
	refuse(request, TLPCRAFT_REASON_NOT_IN_SOURCE);
	return false;
}

/* A root complex turns a failed read into all ones. Every VF has them as its Vendor ID. */
static void remark_on_ones(struct source *source, const struct source_entry *entry,
			   struct query *request, const u8 data[4])
{
	unsigned int enables = tlp_enables(&request->tlp, 0);

	for (unsigned int byte = 0; byte < 4; byte++)
		if (!enables || (enables & BIT(byte) && data[byte] != 0xff))
			return;
	request->cause.reason = tc_source_read_dword(source, entry, PCI_COMMAND) == U32_MAX ?
		TLPCRAFT_REASON_ALL_ONES_NO_ANSWER : TLPCRAFT_REASON_ALL_ONES;
}

static void read_register(struct source *source, const struct source_entry *entry,
			  struct query *request)
{
	bool dry_run = request->batch->flags & TLPCRAFT_F_DRY_RUN;
	unsigned int enables = tlp_enables(&request->tlp, 0), width;
	u32 base = tlp_register(&request->tlp);
	u8 data[4] = {};

	for (unsigned int byte = 0; byte < 4; byte += width ?: 1) {
		width = width_at(enables, byte);
		if (!width)
			continue;
		if (!dry_run &&
		    !read_bytes(source, entry, request, base + byte, data + byte, width))
			return;
		if (!source->is_dump)
			note_access(request, base + byte, data + byte, width);
	}
	request->result.outcome = TLPCRAFT_DRY_RUN;
	if (dry_run)
		return;
	request->result.origin = source->is_dump ? TLPCRAFT_ORIGIN_DUMP : TLPCRAFT_ORIGIN_ACCESS;
	if (!source->is_dump)
		remark_on_ones(source, entry, request, data);
	complete(request, TLP_SC, data);
}

static void predict_unsupported(struct query *request, enum tlpcraft_reason reason)
{
	request->cause.reason = reason;
	request->result.origin = TLPCRAFT_ORIGIN_PREDICTED;
	complete(request, TLP_UR, NULL);
}

static void write_bytes(struct source *source, const struct source_entry *entry,
			struct query *request)
{
	bool dry_run = request->batch->flags & TLPCRAFT_F_DRY_RUN;
	unsigned int enables = tlp_enables(&request->tlp, 0), width;
	struct tlpcraft_result *result = &request->result;
	u32 base = tlp_register(&request->tlp);
	const u8 *data = request->tlp.data;

	for (unsigned int byte = 0; byte < 4; byte += width ?: 1) {
		width = width_at(enables, byte);
		if (!width)
			continue;
		if (!dry_run &&
		    !source->write(entry, base + byte, data + byte, width, &request->cause)) {
			result->outcome = result->accesses ? TLPCRAFT_DROPPED : TLPCRAFT_REFUSED;
			return;
		}
		result->origin = dry_run ? TLPCRAFT_ORIGIN_NONE : TLPCRAFT_ORIGIN_ACCESS;
		note_access(request, base + byte, data + byte, width);
	}
	result->outcome = TLPCRAFT_DRY_RUN;
	if (!dry_run)
		complete(request, TLP_SC, NULL);
}

static void write_register(struct source *source, const struct source_entry *entry,
			   struct query *request)
{
	const struct tlp *tlp = &request->tlp;

	if (tlp_flag(tlp, TLP_EP)) {
		refuse(request, TLPCRAFT_REASON_POISON_NOT_SENDABLE);
	} else if (!tlp_enables(tlp, 0)) {
		refuse(request, TLPCRAFT_REASON_ZERO_LENGTH_NOT_SENDABLE);
	} else if (!source->admit(source, entry, request->batch, tlp, &request->cause)) {
		refuse(request, request->cause.reason);
	} else if (tlp_register(tlp) >= entry->function.config_size) {
		request->cause.arg[0] = request->result.offset;
		request->cause.arg[1] = entry->function.config_size;
		predict_unsupported(request, TLPCRAFT_REASON_BEYOND_CONFIG_SPACE);
	} else {
		write_bytes(source, entry, request);
	}
}

/* Returns how many domains have the function, up to the two that fit @found. */
static unsigned int find(const struct source *source, const struct query *request,
			 const struct source_entry *found[2])
{
	const struct tlpcraft_batch *batch = request->batch;
	u16 id = tlp_target(&request->tlp);

	found[0] = tc_source_find(source, id, batch->domain);
	if (!found[0])
		return 0;
	if (tlpcraft_given(batch, DOMAIN))
		return found[0]->function.domain == batch->domain;
	found[1] = tc_source_find(source, id, found[0]->function.domain + 1ULL);
	return found[1] ? 2 : 1;
}

static void route(struct source *source, struct query *request)
{
	struct tlpcraft_result *result = &request->result;
	const struct source_entry *found[2];

	request->cause.function = tlp_target(&request->tlp);
	switch (find(source, request, found)) {
	case 0:
		predict_unsupported(request, TLPCRAFT_REASON_NOT_LISTED);
		break;
	case 1:
		result->flags |= TLPCRAFT_R_CLAIMED;
		result->domain = found[0]->function.domain;
		result->function = found[0]->function.id;
		result->offset = tlp_register(&request->tlp) + tlp_lead(&request->tlp);
		if (tlp_has_data(&request->tlp))
			write_register(source, found[0], request);
		else
			read_register(source, found[0], request);
		break;
	default:
		request->cause.arg[0] = found[0]->function.domain;
		request->cause.arg[1] = found[1]->function.domain;
		refuse(request, TLPCRAFT_REASON_AMBIGUOUS_DOMAIN);
	}
}

static void answer(struct source *source, struct query *request)
{
	const struct tlp *tlp = &request->tlp;
	u64 broken = tlp_check(tlp);

	if (tlp_family(tlp) != TLP_FAMILY_CONFIG || (tlp_has_data(tlp) && !source->write)) {
		refuse(request, source->write ? TLPCRAFT_REASON_CONFIG_ONLY :
						TLPCRAFT_REASON_CONFIG_READS_ONLY);
	} else if (broken) {
		tlpcraft_cause_malformed(&request->cause, broken);
		refuse(request, TLPCRAFT_REASON_MALFORMED);
	} else {
		route(source, request);
	}

	request->cause.request = request->result.request;
	request->cause.domain = request->result.domain;
	if (request->cause.reason)
		tlpcraft_reply_put(request->reply, TLPCRAFT_A_CAUSE, &request->cause,
				   sizeof(request->cause));
	tlpcraft_reply_put(request->reply, TLPCRAFT_A_RESULT, &request->result,
			   sizeof(request->result));
}

/* Returns 0 or a negative errno. After a failure, the next operation tries again. */
static int reload_if_stale(struct source *source, struct tlpcraft_reply *reply)
{
	struct tlpcraft_error error;

	if (!source->stale)
		return 0;
	tc_source_empty(source);
	source->stale = source->load(source, &error);
	return source->stale ? tlpcraft_reply_error(reply, -EIO, "cannot read sysfs again") : 0;
}

static int source_submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
			 struct tlpcraft_reply *reply)
{
	int started = 0, err = reload_if_stale(source_of(target), reply);

	if (err)
		return err;
	while (started < batch->count) {
		struct query request = {
			.batch = batch,
			.reply = reply,
			.tlp = batch->tlps[started],
			.result.request = batch->first + started,
			.result.domain = batch->domain,
			.result.bar = TLPCRAFT_NO_BAR,
		};

		if (tlpcraft_reply_room(reply) < tlpcraft_answer_room(&request.tlp))
			break;
		reply->reserved = tlpcraft_answer_room(&request.tlp);
		answer(source_of(target), &request);
		reply->reserved = 0;
		started++;
		if (tlpcraft_result_failed(&request.result) &&
		    !(batch->flags & TLPCRAFT_F_KEEP_GOING))
			break;
	}
	return started;
}

static int source_list(struct tlpcraft_target *target, u32 id, u64 *cursor,
		       struct tlpcraft_reply *reply)
{
	struct source *source = source_of(target);
	int err = reload_if_stale(source, reply);

	if (err)
		return err;
	for (; *cursor < source->count; (*cursor)++) {
		const struct tlpcraft_function *function = &source->entries[*cursor].function;

		if ((id == TLPCRAFT_ANY_ID || id == function->id) &&
		    tlpcraft_reply_put(reply, TLPCRAFT_A_FUNCTION, function, sizeof(*function)))
			return 1;
	}
	return 0;
}

static void source_release(struct tlpcraft_target *target)
{
	struct source *source = source_of(target);

	tc_source_empty(source);
	free(source->entries);
	free(source);
}

static const struct tlpcraft_target_ops source_ops = {
	.list = source_list,
	.submit = source_submit,
	.release = source_release,
};

struct tlpcraft_target *tc_source_open(const char *path, struct tlpcraft_error *error)
{
	struct source *source = calloc(1, sizeof(*source));

	if (!source) {
		tc_error_system(error, -ENOMEM, "the target");
		return NULL;
	}
	source->target.ops = &source_ops;
	source->fd = -1;
	source->is_dump = path;
	if (path ? tc_source_load_dump(source, path, error) : tc_source_load_sysfs(source, error)) {
		source_release(&source->target);
		return NULL;
	}
	return &source->target;
}

/* Has sysfs read again when it is next used. */
void tc_source_refresh(struct tlpcraft_target *target)
{
	source_of(target)->stale = true;
}

/* All that is known of @function, if some of that is only in lspci's text; else NULL. */
const struct listing *tc_handle_listing(const struct tlpcraft *tc,
					const struct tlpcraft_function *function)
{
	const struct source *source = source_of(tc->target);

	if (tc->type != TARGET_DUMP || function->index >= source->count)
		return NULL;
	return source->entries[function->index].listing;
}

/* The &enum listing_choice bits of what a dump left out. */
u32 tc_handle_choices(const struct tlpcraft *tc)
{
	return tc->type == TARGET_DUMP ? source_of(tc->target)->chosen : 0;
}
