// SPDX-License-Identifier: GPL-2.0-only
/* A file for each row of the fabric's table of settings. */
#include <linux/module.h>

#include "module/configfs/fabric.h"

#define REPLY_SIZE	tlpcraft_record_room(TLPCRAFT_NAME_SIZE + FABRIC_VALUE_SIZE)

/* Runs "get" if @value is NULL, else "set", under the same lock as netlink. */
static int ask_live(struct fabric_dir *dir, enum fabric_key key, const char *value,
		    struct tlpcraft_reply *reply)
{
	struct tlpcraft_backend *backend = tlpcraft_backend_acquire(dir->tree->backend->name);
	const char *name = fabric_keys[key].name;
	struct tlpcraft_target *target;
	int err;

	if (IS_ERR(backend))
		return PTR_ERR(backend);
	target = backend->target;
	if (value)
		err = target->ops->set(target, dir->index, name, value, reply);
	else
		err = target->ops->get(target, dir->index, name, reply);
	if (err && value && reply->error)
		tlpcraft_fabric_dir_refuse(dir, err, reply->error);
	tlpcraft_backend_release(backend);
	return err;
}

static int get_live(struct fabric_dir *dir, enum fabric_key key, char *page)
{
	struct tlpcraft_reply reply = { .buffer = tlp_zalloc(REPLY_SIZE), .size = REPLY_SIZE };
	const struct tlpcraft_record *setting;
	int ret;

	if (!reply.buffer)
		return -ENOMEM;
	ret = ask_live(dir, key, NULL, &reply);
	setting = tlpcraft_record_at(reply.buffer, reply.used, 0);
	if (!ret && setting)
		ret = strscpy(page, strchr(tlpcraft_record_payload(setting), '=') + 1,
			      FABRIC_VALUE_SIZE);
	tlp_free(reply.buffer);
	return ret;
}

/*
 * The file is empty if the model lacks this key, or if it is a report and the fabric is not
 * live.
 */
static int get(struct fabric_dir *dir, enum fabric_key key, char *page)
{
	struct fabric_settings *settings = &dir->settings;
	u64 model = fabric_settings_value(settings, FABRIC_KEY_MODEL);

	if (dir->parent && model && !fabric_model_has_key(model, key) &&
	    !(settings->given & BIT_ULL(key)))
		return 0;
	if (dir->tree->backend)
		return get_live(dir, key, page);
	if (fabric_keys[key].use == FABRIC_REPORT)
		return 0;
	return fabric_settings_get(settings, key, page, FABRIC_VALUE_SIZE);
}

static ssize_t key_show(struct config_item *item, enum fabric_key key, char *page)
{
	struct fabric_dir *dir = to_fabric_dir(item);
	int ret = tlpcraft_fabric_tree_lock(dir->tree);

	if (ret)
		return ret;
	ret = get(dir, key, page);
	mutex_unlock(&dir->tree->lock);
	if (ret > 0 && page[ret - 1] != '\n')
		page[ret++] = '\n';
	return ret;
}

static int set(struct fabric_dir *dir, enum fabric_key key, const char *value)
{
	struct tlpcraft_reply no_room = {};
	struct fabric_error error;
	int err;

	dir->tree->error[0] = '\0';
	if (dir->tree->backend && fabric_keys[key].use == FABRIC_FIXED)
		return tlpcraft_fabric_dir_refuse(dir, -EBUSY,
						  "this key is fixed while the fabric is live");
	if (dir->tree->backend)
		return ask_live(dir, key, value, &no_room);
	if (!*value) {
		dir->settings.given &= ~BIT_ULL(key);
		return 0;
	}
	err = fabric_settings_set(&dir->settings, key, value, &error);
	return err ? tlpcraft_fabric_dir_refuse(dir, err, error.why) : 0;
}

static ssize_t key_store(struct config_item *item, enum fabric_key key, const char *page,
			 size_t count)
{
	struct fabric_dir *dir = to_fabric_dir(item);
	char *value;
	int err;

	if (memchr(page, '\0', count))
		return -EINVAL;
	value = kmemdup_nul(page, count, GFP_KERNEL);
	if (!value)
		return -ENOMEM;
	err = tlpcraft_fabric_tree_lock(dir->tree);
	if (!err) {
		err = set(dir, key, strim(value));
		mutex_unlock(&dir->tree->lock);
	}
	kfree(value);
	return err ?: count;
}

/*
 * configfs does not tell show and store which file they serve, so each needs a pair of
 * its own. There is one for every bit of &fabric_settings.given, numbered in octal, so
 * that a new key needs nothing here.
 */
#define KEY_METHODS(n)									\
static ssize_t key_show_##n(struct config_item *item, char *page)			\
{											\
	return key_show(item, n, page);							\
}											\
static ssize_t key_store_##n(struct config_item *item, const char *page, size_t count)	\
{											\
	return key_store(item, n, page, count);						\
}

#define KEY_FILE(n)	{ .show = key_show_##n, .store = key_store_##n, .ca_owner = THIS_MODULE },

#define EIGHT(f, n)	f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7)
#define EACH_KEY(f)	EIGHT(f, 00) EIGHT(f, 01) EIGHT(f, 02) EIGHT(f, 03) \
			EIGHT(f, 04) EIGHT(f, 05) EIGHT(f, 06) EIGHT(f, 07)

EACH_KEY(KEY_METHODS)

static struct configfs_attribute key_files[] = { EACH_KEY(KEY_FILE) };
static_assert(ARRAY_SIZE(key_files) >= FABRIC_NR_KEYS);

static bool level_has_key(enum fabric_level level, enum fabric_key key)
{
	for (u32 model = FABRIC_MODEL_ROOT; fabric_model_name(model); model++) {
		bool port = model == FABRIC_MODEL_ROOT_PORT ||
			    model == FABRIC_MODEL_DOWNSTREAM_PORT;
		enum fabric_level its = model == FABRIC_MODEL_ROOT ? FABRIC_LEVEL_ROOT :
					port ? FABRIC_LEVEL_PORT : FABRIC_LEVEL_DEVICE;

		if (its == level && fabric_model_has_key(model, key))
			return true;
	}
	return false;
}

/* Called once for each level, before any directory exists. */
struct configfs_attribute **tlpcraft_fabric_level_files(enum fabric_level level)
{
	static struct configfs_attribute *files[FABRIC_NR_LEVELS][FABRIC_NR_KEYS + 3];
	struct configfs_attribute **next = files[level];

	for (int key = 0; key < FABRIC_NR_KEYS; key++) {
		key_files[key].ca_name = fabric_keys[key].name;
		key_files[key].ca_mode = fabric_keys[key].use == FABRIC_REPORT ? 0400 : 0600;
		if (level_has_key(level, key))
			*next++ = &key_files[key];
	}
	if (level == FABRIC_LEVEL_ROOT) {
		*next++ = &tlpcraft_fabric_attr_live;
		*next = &tlpcraft_fabric_attr_error;
	}
	return files[level];
}
