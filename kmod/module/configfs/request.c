// SPDX-License-Identifier: GPL-2.0-only
/* requests/, its directories, and their files that say how to send. */
#include <linux/module.h>

#include "module/configfs/request.h"
#include "module/submit.h"
#include "tlp/text.h"

#define MAX_REQUESTS	1024

static atomic_t nr_requests;

/* A write can return only a number; this keeps the message in the file "error". */
int tlpcraft_request_fail(struct request_dir *dir, int err, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vscnprintf(dir->error, sizeof(dir->error), format, args);
	va_end(args);
	return err;
}

ssize_t tlpcraft_request_show(struct request_dir *dir, request_show_fn show, unsigned int which,
			      char *page)
{
	int length;

	/* Payloads and results are as privileged as the registers that they are for. */
	if (!tlpcraft_configfs_permitted())
		return -EPERM;
	if (mutex_lock_interruptible(&dir->lock))
		return -ERESTARTSYS;
	length = show(dir, which, page, TLPCRAFT_ATTR_SIZE - 1);
	mutex_unlock(&dir->lock);
	if (length > 0)
		page[length++] = '\n';
	return length;
}

static int store_line(struct request_dir *dir, request_store_fn store, unsigned int which,
		      char *line, size_t count)
{
	dir->error[0] = '\0';
	/* configfs cuts a longer write at this length, and would pass on the rest as another. */
	if (count >= TLPCRAFT_ATTR_SIZE - 1)
		return tlpcraft_request_fail(dir, -EFBIG,
					     "the text is too long for configfs; use netlink");
	if (strlen(line) != count)
		return tlpcraft_request_fail(dir, -EINVAL, "the text holds a NUL byte");
	return store(dir, which, strim(line));
}

ssize_t tlpcraft_request_store(struct request_dir *dir, request_store_fn store, unsigned int which,
			       const char *page, size_t count)
{
	char *line;
	int err;

	if (!tlpcraft_configfs_permitted())
		return -EPERM;
	line = kmemdup_nul(page, count, GFP_KERNEL);
	if (!line)
		return -ENOMEM;

	err = mutex_lock_interruptible(&dir->lock);
	if (!err) {
		err = store_line(dir, store, which, line, count);
		mutex_unlock(&dir->lock);
	}
	kfree(line);
	return err ? (ssize_t)err : (ssize_t)count;
}

static int show_backend(struct request_dir *dir, unsigned int unused, char *text, size_t size)
{
	return scnprintf(text, size, "%s", dir->backend);
}

/* A fabric need not be live yet. */
static int store_backend(struct request_dir *dir, unsigned int unused, const char *text)
{
	if (strcmp(text, TLPCRAFT_HOST) && tlpcraft_backend_check_name(text))
		return tlpcraft_request_fail(dir, -EINVAL,
					     "backend: expected host, or a fabric's name");
	strscpy(dir->backend, text, sizeof(dir->backend));
	return 0;
}

static int show_domain(struct request_dir *dir, unsigned int unused, char *text, size_t size)
{
	if (!tlpcraft_given(&dir->options, DOMAIN))
		return 0;
	return scnprintf(text, size, "%04x", dir->options.domain);
}

static int store_domain(struct request_dir *dir, unsigned int unused, const char *text)
{
	u64 domain = 0;

	if (*text && (tlp_parse_hex(text, &domain) || domain > U32_MAX))
		return tlpcraft_request_fail(dir, -EINVAL,
					     "domain: expected hex, or an empty line");
	dir->options.domain = domain;
	dir->options.given = *text ? BIT(TLPCRAFT_A_DOMAIN) : 0;
	return 0;
}

static int show_width(struct request_dir *dir, unsigned int unused, char *text, size_t size)
{
	return scnprintf(text, size, "%u", dir->options.width);
}

static int store_width(struct request_dir *dir, unsigned int unused, const char *text)
{
	u8 width;

	if (kstrtou8(text, 10, &width) || !tlpcraft_width_valid(width))
		return tlpcraft_request_fail(dir, -EINVAL, "width: expected 1, 2, 4 or 8");
	dir->options.width = width;
	return 0;
}

static int show_flag(struct request_dir *dir, unsigned int flag, char *text, size_t size)
{
	return scnprintf(text, size, "%d", !!(dir->options.flags & flag));
}

static int store_flag(struct request_dir *dir, unsigned int flag, const char *text)
{
	if (!strcmp(text, "1"))
		dir->options.flags |= flag;
	else if (!strcmp(text, "0"))
		dir->options.flags &= ~flag;
	else
		return tlpcraft_request_fail(dir, -EINVAL, "expected 0 or 1");
	return 0;
}

static int show_error(struct request_dir *dir, unsigned int unused, char *text, size_t size)
{
	return scnprintf(text, size, "%s", dir->error);
}

#define REQUEST_FILE(name, show, store, which)			\
	REQUEST_SHOW(request_##name, group, show, which)	\
	REQUEST_STORE(request_##name, group, store, which)	\
	CONFIGFS_ATTR(request_, name)

REQUEST_FILE(backend, show_backend, store_backend, 0);
REQUEST_FILE(domain, show_domain, store_domain, 0);
REQUEST_FILE(width, show_width, store_width, 0);
REQUEST_FILE(dry_run, show_flag, store_flag, TLPCRAFT_F_DRY_RUN);
REQUEST_FILE(shared, show_flag, store_flag, TLPCRAFT_F_SHARED);
REQUEST_FILE(force, show_flag, store_flag, TLPCRAFT_F_FORCE);
REQUEST_FILE(no_predict, show_flag, store_flag, TLPCRAFT_F_NO_PREDICT);
REQUEST_FILE(malformed, show_flag, store_flag, TLPCRAFT_F_MALFORMED);
REQUEST_FILE(wire, tlpcraft_request_show_wire, tlpcraft_request_store_wire, 0);

REQUEST_SHOW(request_error, group, show_error, 0)
CONFIGFS_ATTR_RO(request_, error);

REQUEST_STORE(request_submit, group, tlpcraft_request_submit, 0)
CONFIGFS_ATTR_WO(request_, submit);

static struct configfs_attribute *request_attrs[] = {
	&request_attr_backend,
	&request_attr_domain,
	&request_attr_width,
	&request_attr_dry_run,
	&request_attr_shared,
	&request_attr_force,
	&request_attr_no_predict,
	&request_attr_malformed,
	&request_attr_wire,
	&request_attr_error,
	&request_attr_submit,
	NULL
};

static void request_release(struct config_item *item)
{
	struct request_dir *dir = container_of(item, struct request_dir, group.cg_item);

	mutex_destroy(&dir->lock);
	tlp_free(dir->answer);
	tlp_free(dir);
	atomic_dec(&nr_requests);
}

static struct configfs_item_operations request_item_ops = {
	.release = request_release,
};

static const struct config_item_type request_type = {
	.ct_item_ops = &request_item_ops,
	.ct_attrs = request_attrs,
	.ct_owner = THIS_MODULE,
};

static void request_init(struct request_dir *dir, const char *name)
{
	mutex_init(&dir->lock);
	strscpy(dir->backend, TLPCRAFT_HOST, sizeof(dir->backend));
	dir->options.width = TLPCRAFT_DEFAULT_WIDTH;
	dir->options.from = TLPCRAFT_NO_INDEX;
	tlp_spec_init(&dir->spec, TLP_UNDEFINED);

	config_group_init_type_name(&dir->group, name, &request_type);
	config_group_init_type_name(&dir->fields, "fields", &tlpcraft_request_fields_type);
	config_group_init_type_name(&dir->result, "result", &tlpcraft_request_result_type);
	configfs_add_default_group(&dir->fields, &dir->group);
	configfs_add_default_group(&dir->result, &dir->group);
}

static struct config_group *requests_make_group(struct config_group *parent, const char *name)
{
	struct request_dir *dir;

	if (!tlpcraft_configfs_permitted())
		return ERR_PTR(-EPERM);
	if (!atomic_add_unless(&nr_requests, 1, MAX_REQUESTS))
		return ERR_PTR(-ENOSPC);

	dir = tlp_zalloc(sizeof(*dir));
	if (!dir) {
		atomic_dec(&nr_requests);
		return ERR_PTR(-ENOMEM);
	}
	request_init(dir, name);
	return &dir->group;
}

static struct configfs_group_operations requests_group_ops = {
	.make_group = requests_make_group,
};

static const struct config_item_type requests_type = {
	.ct_group_ops = &requests_group_ops,
	.ct_owner = THIS_MODULE,
};

struct config_group * __init tlpcraft_requests_group(void)
{
	static struct config_group requests;

	tlpcraft_request_fields_init();
	config_group_init_type_name(&requests, "requests", &requests_type);
	return &requests;
}
