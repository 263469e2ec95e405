// SPDX-License-Identifier: GPL-2.0-only
/*
 * claims/ and its directories. Each is named after a function, and shows that function's claim,
 * whoever has made it. It keeps only what is asked for, so a claim can end at any time.
 */
#include <linux/delay.h>
#include <linux/module.h>

#include "module/configfs/claim.h"
#include "module/registry.h"
#include "tlp/text.h"

#define MAX_CLAIM_DIRS		1024
#define RELEASE_PATIENCE_MS	10000

static atomic_t nr_dirs;

int tlpcraft_claim_dir_fail(struct claim_dir *dir, int err, const char *why)
{
	strscpy(dir->error, why, sizeof(dir->error));
	return err;
}

static int errno_of(const struct tlpcraft_cause *cause)
{
	switch (cause->reason) {
	case TLPCRAFT_REASON_NO_RAWIO:
	case TLPCRAFT_REASON_LOCKDOWN:
	case TLPCRAFT_REASON_READ_ONLY:
	case TLPCRAFT_REASON_NO_IOMMU:
		return -EPERM;
	case TLPCRAFT_REASON_NOT_CLAIMED:
		return -ENXIO;
	case TLPCRAFT_REASON_GONE:
	case TLPCRAFT_REASON_NOT_LISTED:
		return -ENODEV;
	case TLPCRAFT_REASON_BUSY:
	case TLPCRAFT_REASON_GROUP_DRIVER:
	case TLPCRAFT_REASON_ALREADY_CLAIMED ... TLPCRAFT_REASON_CLAIM_KERNEL_USES:
		return -EBUSY;
	case TLPCRAFT_REASON_NO_BUFFER:
	case TLPCRAFT_REASON_NO_CONTIGUOUS_BUFFER:
		return -ENOMEM;
	case TLPCRAFT_REASON_CLAIM_FAILED:
	case TLPCRAFT_REASON_VECTORS_REFUSED:
		return cause->arg[0] == ENOMEM ? -ENOMEM : -EINVAL;
	default:
		return -EINVAL;
	}
}

static int refused(struct claim_dir *dir, const struct tlpcraft_cause *cause, bool explain)
{
	char *text = dir->error;
	int at;

	if (explain) {
		at = scnprintf(text, TLPCRAFT_NAME_SIZE,
			       "%s: ", tlpcraft_reason_name(cause->reason));
		at += tlpcraft_cause_message(cause, text + at, TLPCRAFT_TEXT_SIZE);
		at += scnprintf(text + at, sizeof("; "), "; ");
		tlpcraft_cause_fix(cause, text + at, sizeof(dir->error) - at);
	}
	return errno_of(cause);
}

/**
 * tlpcraft_claim_dir_call() - carry out a command on the directory's function
 * @dir: the directory, locked
 * @call: the command; the function and the caller are filled in here
 * @explain: keep the words of a failure in the file "error"
 *
 * Return: 0, and then &claim_dir.reply begins with the claim; or a negative errno.
 */
int tlpcraft_claim_dir_call(struct claim_dir *dir, struct tlpcraft_claim_call *call, bool explain)
{
	struct tlpcraft_backend *backend = tlpcraft_backend_acquire(dir->backend);
	const struct tlpcraft_record *first = (const void *)dir->records;
	int err;

	if (IS_ERR(backend))
		return explain ?
			       tlpcraft_claim_dir_fail(dir, PTR_ERR(backend),
						       "no fabric of that name could be reached") :
			       PTR_ERR(backend);
	call->domain = dir->domain;
	call->id = dir->id;
	call->vector = TLPCRAFT_ANY_VECTOR;
	call->rawio = tlpcraft_backend_is_host(backend) && capable(CAP_SYS_RAWIO);
	dir->reply = (struct tlpcraft_reply){ dir->records, sizeof(dir->records) };
	err = backend->target->ops->claim(backend->target, call, &dir->reply);
	if (err && explain)
		tlpcraft_claim_dir_fail(dir, err, dir->reply.error ?: "");
	tlpcraft_backend_release(backend);
	if (!err && first->type == TLPCRAFT_A_CAUSE)
		return refused(dir, tlpcraft_record_payload(first), explain);
	return err;
}

/* The function's claim, valid until the next command; or NULL. */
const struct tlpcraft_claim *tlpcraft_claim_dir_get(struct claim_dir *dir)
{
	struct tlpcraft_claim_call call = { .command = TLPCRAFT_CMD_GET_CLAIM };

	return tlpcraft_claim_dir_call(dir, &call, false) ? NULL : tlpcraft_claim_dir_answer(dir);
}

static void claim_release(struct config_item *item)
{
	struct claim_dir *dir = container_of(item, struct claim_dir, item);

	mutex_destroy(&dir->lock);
	tlp_free(dir);
	atomic_dec(&nr_dirs);
}

static struct configfs_item_operations claim_item_ops = {
	.release = claim_release,
};

static const struct config_item_type claim_type = {
	.ct_item_ops = &claim_item_ops,
	.ct_attrs = tlpcraft_claim_attrs,
	.ct_owner = THIS_MODULE,
};

/* "0000:05:00.0", or without the domain */
static int parse_function(struct claim_dir *dir, const char *name)
{
	size_t length = strcspn(name, ":");
	char domain[sizeof("00000000")];

	if (strrchr(name, ':') != name + length) {
		if (length >= sizeof(domain) || !name[length])
			return -EINVAL;
		strscpy(domain, name, length + 1);
		if (kstrtou32(domain, 16, &dir->domain))
			return -EINVAL;
		name += length + 1;
	}
	return tlp_parse_id(name, &dir->id);
}

static struct config_item *claims_make_item(struct config_group *parent, const char *name)
{
	struct claim_dir *dir;
	int err;

	if (!tlpcraft_configfs_permitted())
		return ERR_PTR(-EPERM);
	if (!atomic_add_unless(&nr_dirs, 1, MAX_CLAIM_DIRS))
		return ERR_PTR(-ENOSPC);
	dir = tlp_zalloc(sizeof(*dir));
	err = !dir ? -ENOMEM : parse_function(dir, name) ? -EINVAL : 0;
	if (err) {
		tlp_free(dir);
		atomic_dec(&nr_dirs);
		return ERR_PTR(err);
	}
	mutex_init(&dir->lock);
	strscpy(dir->backend, TLPCRAFT_HOST, sizeof(dir->backend));
	dir->length = sizeof(u32);
	config_item_init_type_name(&dir->item, name, &claim_type);
	return &dir->item;
}

/* rmdir cannot fail by now, so it waits out a reset, whatever signal comes. */
static int release_own_claim(struct claim_dir *dir)
{
	struct tlpcraft_claim_call call = {
		.command = TLPCRAFT_CMD_RELEASE, .wanted.serial = dir->made,
	};
	unsigned long deadline = jiffies + msecs_to_jiffies(RELEASE_PATIENCE_MS);

	for (;; msleep(20)) {
		int err = tlpcraft_claim_dir_call(dir, &call, true);

		if ((err != -EBUSY && err != -ENOMEM) || time_after(jiffies, deadline))
			return err == -ENXIO ? 0 : err;
	}
}

/* A claim that this directory has made goes with it. */
static void claims_drop_item(struct config_group *parent, struct config_item *item)
{
	struct claim_dir *dir = container_of(item, struct claim_dir, item);
	const struct tlpcraft_claim *claim;

	mutex_lock(&dir->lock);
	claim = dir->made && tlpcraft_configfs_permitted() ? tlpcraft_claim_dir_get(dir) : NULL;
	if (claim && claim->serial == dir->made && release_own_claim(dir))
		pr_notice("tlpcraft: the claim outlasts its directory: %s\n", dir->error);
	mutex_unlock(&dir->lock);
	config_item_put(item);
}

static struct configfs_group_operations claims_group_ops = {
	.make_item = claims_make_item,
	.drop_item = claims_drop_item,
};

static const struct config_item_type claims_type = {
	.ct_group_ops = &claims_group_ops,
	.ct_owner = THIS_MODULE,
};

struct config_group * __init tlpcraft_claims_group(void)
{
	static struct config_group claims;

	config_group_init_type_name(&claims, "claims", &claims_type);
	return &claims;
}
