// SPDX-License-Identifier: GPL-2.0-only
/* A request's "submit", and the files of result/, which show its records as text. */
#include <linux/module.h>

#include "module/configfs/request.h"
#include "module/submit.h"
#include "tlp/text.h"

enum result_file {
	RESULT_OUTCOME,
	RESULT_ORIGIN,
	RESULT_STATUS,
	RESULT_NOT_SENT,
	RESULT_COMPLETIONS,
	RESULT_ACCESSES,
	RESULT_DATA,
	RESULT_VALUE,
	RESULT_REASON,
	RESULT_MESSAGE,
	RESULT_FIX,
};

static const void *find_record(const struct request_answer *answer, enum tlpcraft_attr type)
{
	const struct tlpcraft_record *record;

	tlpcraft_for_each_record(record, answer->records, answer->size)
		if (record->type == type)
			return tlpcraft_record_payload(record);
	return NULL;
}

static int run_on(struct tlpcraft_backend *backend, struct request_dir *dir, const struct tlp *tlp,
		  struct request_answer *answer)
{
	struct tlpcraft_reply reply = {
		.buffer = answer->records,
		.size = sizeof(answer->records),
	};
	struct tlpcraft_batch batch = dir->options;
	int started;

	if (!capable(CAP_SYS_ADMIN))
		return tlpcraft_request_fail(dir, -EPERM, "tlpcraft needs CAP_SYS_ADMIN");
	batch.tlps = tlp;
	batch.count = 1;
	if (tlpcraft_backend_is_host(backend)) {
		batch.flags |= TLPCRAFT_F_TRACE;
		batch.rawio = capable(CAP_SYS_RAWIO);
	}

	started = tlpcraft_submit(backend, &batch, &reply);
	answer->size = reply.used;
	if (started < 0)
		return tlpcraft_request_fail(dir, started, "%s", reply.error);
	if (!find_record(answer, TLPCRAFT_A_RESULT))
		return tlpcraft_request_fail(dir, -EINTR, "interrupted");
	return 0;
}

static int run(struct request_dir *dir, struct request_answer *answer, size_t size)
{
	struct tlpcraft_reply sent = { .buffer = answer->sent, .size = sizeof(answer->sent) };
	struct tlpcraft_backend *backend;
	struct tlp tlp;
	int err;

	tlpcraft_reply_put(&sent, TLPCRAFT_A_TLP, dir->wire, size);
	err = tlp_parse(&tlp, dir->wire, size);
	if (err)
		return tlpcraft_request_fail(dir, -EINVAL, "%s", tlp_parse_strerror(err));
	/* Nothing is read that could not be shown. */
	if (tlp_class(&tlp) == TLP_NON_POSTED && tlpcraft_answer_room(&tlp) > REQUEST_MAX_BYTES)
		return tlpcraft_request_fail(dir, -EFBIG,
					     "the answer might not fit a file; use netlink");

	backend = tlpcraft_backend_acquire(dir->backend);
	if (IS_ERR(backend))
		return tlpcraft_request_fail(dir, PTR_ERR(backend),
					     "no fabric named '%s' could be reached", dir->backend);
	strscpy(answer->backend, dir->backend, sizeof(answer->backend));
	err = run_on(backend, dir, &tlp, answer);
	tlpcraft_backend_release(backend);
	return err;
}

/* A write that fails has touched nothing, so it is safe to repeat; some shells do. */
int tlpcraft_request_submit(struct request_dir *dir, unsigned int unused, const char *text)
{
	const struct tlpcraft_result *result;
	struct request_answer *answer;
	int size, err;

	if (strcmp(text, "1"))
		return tlpcraft_request_fail(dir, -EINVAL, "submit: expected 1");
	tlp_free(dir->answer);
	dir->answer = NULL;

	size = tlpcraft_request_build(dir);
	if (size < 0)
		return size;
	answer = tlp_zalloc(sizeof(*answer));
	if (!answer)
		return -ENOMEM;
	err = run(dir, answer, size);
	if (err) {
		tlp_free(answer);
		return err;
	}

	dir->answer = answer;
	result = find_record(answer, TLPCRAFT_A_RESULT);
	if (result->outcome != TLPCRAFT_REFUSED)
		return 0;
	return tlpcraft_request_fail(dir, -EPERM, "refused: see result/message and result/fix");
}

static int show_not_sent(unsigned long fields, char *text, size_t size)
{
	unsigned int bit;
	int at = 0;

	for_each_set_bit(bit, &fields, BITS_PER_TYPE(u16))
		at += scnprintf(text + at, size - at, "%s%s", at ? " " : "",
				tlpcraft_not_sent_name(bit));
	return at;
}

static int show_completions(const struct request_answer *answer, char *text, size_t size)
{
	const struct tlpcraft_record *record;
	int at = 0;

	tlpcraft_for_each_record(record, answer->records, answer->size) {
		const struct tlpcraft_packet *packet = tlpcraft_record_payload(record);

		if (record->type != TLPCRAFT_A_COMPLETION)
			continue;
		at += scnprintf(text + at, size - at, "%s", at ? "\n" : "");
		at += tlp_format_dws(text + at, size - at, packet->wire,
				     tlpcraft_record_size(record) - sizeof(*packet));
	}
	return at;
}

static int show_accesses(const struct request_answer *answer, char *text, size_t size)
{
	const struct tlpcraft_result *result = find_record(answer, TLPCRAFT_A_RESULT);
	const size_t longest = sizeof("\nmemory write 0x 8 0x") + 2 * 16;
	const struct tlpcraft_record *record;
	unsigned int shown = 0;
	int at = 0;

	tlpcraft_for_each_record(record, answer->records, answer->size) {
		const struct tlpcraft_access *access = tlpcraft_record_payload(record);

		if (record->type != TLPCRAFT_A_ACCESS || size - at < 2 * longest)
			continue;
		at += scnprintf(text + at, size - at, "%s%s %s 0x%llx %u", shown++ ? "\n" : "",
				tlpcraft_space_name(access->space),
				access->write ? "write" : "read", access->address, access->width);
		if (access->write || result->outcome != TLPCRAFT_DRY_RUN)
			at += scnprintf(text + at, size - at, " 0x%0*llx", 2 * access->width,
					access->value);
	}
	if (shown < result->accesses)
		at += scnprintf(text + at, size - at, "\nand %u more", result->accesses - shown);
	return at;
}

static int show_data(const struct request_answer *answer, bool as_value, char *text, size_t size)
{
	u8 *data = kzalloc(TLP_MAX_PAYLOAD, GFP_KERNEL);
	struct tlp request;
	int count, length = 0;

	if (!data)
		return -ENOMEM;
	tlpcraft_record_tlp((const void *)answer->sent, &request);
	count = tlpcraft_join_data(&request, answer->records, answer->size,
				   data);
	if (!as_value)
		length = tlp_format_bytes(text, size, data, count);
	else if (count && count <= sizeof(u64))
		length = scnprintf(text, size, "0x%0*llx", 2 * count, get_unaligned_le64(data));
	kfree(data);
	return length;
}

static int show_cause(const struct request_answer *answer, enum result_file file, char *text,
		      size_t size)
{
	const struct tlpcraft_cause *cause = find_record(answer, TLPCRAFT_A_CAUSE);
	char fix[TLPCRAFT_TEXT_SIZE];

	if (!cause)
		return 0;
	if (file == RESULT_MESSAGE)
		return tlpcraft_cause_message(cause, text, size);
	if (file != RESULT_FIX)
		return scnprintf(text, size, "%s", tlpcraft_reason_name(cause->reason));
	tlpcraft_cause_fix(cause, fix, sizeof(fix));
	return tlpcraft_add_target(fix, answer->backend, text, size);
}

static int show_result(struct request_dir *dir, unsigned int file, char *text, size_t size)
{
	const struct request_answer *answer = dir->answer;
	const struct tlpcraft_result *result;

	if (!answer)
		return 0;

	result = find_record(answer, TLPCRAFT_A_RESULT);
	switch (file) {
	case RESULT_OUTCOME:
		return scnprintf(text, size, "%s", tlpcraft_outcome_name(result->outcome));
	case RESULT_ORIGIN:
		return scnprintf(text, size, "%s", tlpcraft_origin_name(result->origin));
	case RESULT_STATUS:
		return result->outcome != TLPCRAFT_COMPLETED ? 0 :
		       scnprintf(text, size, "%s", tlp_status_name(result->status));
	case RESULT_NOT_SENT:
		return show_not_sent(result->not_sent, text, size);
	case RESULT_COMPLETIONS:
		return show_completions(answer, text, size);
	case RESULT_ACCESSES:
		return show_accesses(answer, text, size);
	case RESULT_DATA:
	case RESULT_VALUE:
		return show_data(answer, file == RESULT_VALUE, text, size);
	default:
		return show_cause(answer, file, text, size);
	}
}

#define RESULT_FILE(name, file)					\
	REQUEST_SHOW(result_##name, result, show_result, file)	\
	CONFIGFS_ATTR_RO(result_, name)

RESULT_FILE(outcome, RESULT_OUTCOME);
RESULT_FILE(origin, RESULT_ORIGIN);
RESULT_FILE(status, RESULT_STATUS);
RESULT_FILE(not_sent, RESULT_NOT_SENT);
RESULT_FILE(completions, RESULT_COMPLETIONS);
RESULT_FILE(accesses, RESULT_ACCESSES);
RESULT_FILE(data, RESULT_DATA);
RESULT_FILE(value, RESULT_VALUE);
RESULT_FILE(reason, RESULT_REASON);
RESULT_FILE(message, RESULT_MESSAGE);
RESULT_FILE(fix, RESULT_FIX);

static struct configfs_attribute *result_attrs[] = {
	&result_attr_outcome,
	&result_attr_origin,
	&result_attr_status,
	&result_attr_not_sent,
	&result_attr_completions,
	&result_attr_accesses,
	&result_attr_data,
	&result_attr_value,
	&result_attr_reason,
	&result_attr_message,
	&result_attr_fix,
	NULL
};

const struct config_item_type tlpcraft_request_result_type = {
	.ct_attrs = result_attrs,
	.ct_owner = THIS_MODULE,
};
