// SPDX-License-Identifier: GPL-2.0-only
/* The files "live", which turns directories into a running fabric, and "error". */
#include <linux/module.h>

#include "module/configfs/fabric.h"

/* Interruptible, since the holder may itself be waiting for a long batch. */
int tlpcraft_fabric_tree_lock(struct fabric_tree *tree)
{
	if (!tlpcraft_configfs_permitted())
		return -EPERM;
	return mutex_lock_interruptible(&tree->lock);
}

/* A write can return only an errno, so the message is kept in the file "error". */
int tlpcraft_fabric_dir_refuse(const struct fabric_dir *dir, int err, const char *why)
{
	struct fabric_tree *tree = dir->tree;
	char *text = tree->error;
	size_t length = dir->path_size;

	lockdep_assert_held(&tree->lock);
	for (size_t end = length; dir->parent; dir = dir->parent) {
		const char *name = dir->group.cg_item.ci_name;

		text[end - 1] = end == length ? ':' : '/';
		end = dir->parent->path_size;
		memcpy(text + end, name, dir->path_size - end - 1);
	}
	scnprintf(text + length, sizeof(tree->error) - length, "%s%s\n", length ? " " : "", why);
	return err;
}

static void describe(struct fabric_tree *tree, struct fabric_spec *specs)
{
	struct fabric_dir *dir;
	u32 index = 0;

	list_for_each_entry(dir, &tree->dirs, node) {
		struct fabric_spec *spec = &specs[index];

		dir->index = index++;
		spec->settings = dir->settings;
		if (!dir->parent)
			continue;
		spec->parent = dir->parent->index;
		strscpy(spec->name, config_item_name(&dir->group.cg_item), sizeof(spec->name));
	}
}

static int tree_start(struct fabric_tree *tree)
{
	struct fabric_error error = {};
	struct tlpcraft_backend *backend;
	struct tlpcraft_target *target;
	struct fabric_spec *specs;
	struct fabric_dir *dir;
	int err;

	specs = tlp_zalloc(tree->count * sizeof(*specs));
	if (!specs)
		return -ENOMEM;
	describe(tree, specs);
	err = fabric_create(specs, tree->count, &target, &error);
	tlp_free(specs);
	if (err) {
		list_for_each_entry(dir, &tree->dirs, node)
			if (dir->index == error.index)
				tlpcraft_fabric_dir_refuse(dir, err, error.why);
		return err;
	}

	backend = tlpcraft_backend_register(config_item_name(&tree->root.group.cg_item), target);
	if (IS_ERR(backend)) {
		target->ops->release(target);
		return PTR_ERR(backend);
	}
	tree->backend = backend;
	return 0;
}

/* Waits for a batch that is under way. */
void tlpcraft_fabric_tree_stop(struct fabric_tree *tree)
{
	lockdep_assert_held(&tree->lock);
	if (tree->backend)
		tlpcraft_backend_unregister(tree->backend);
	tree->backend = NULL;
}

static ssize_t fabric_live_show(struct config_item *item, char *page)
{
	return scnprintf(page, TLPCRAFT_ATTR_SIZE, "%d\n",
			 !!READ_ONCE(to_fabric_dir(item)->tree->backend));
}

static ssize_t fabric_live_store(struct config_item *item, const char *page, size_t count)
{
	struct fabric_tree *tree = to_fabric_dir(item)->tree;
	bool live;
	int err;

	err = tlpcraft_fabric_tree_lock(tree);
	if (err)
		return err;
	tree->error[0] = '\0';
	live = sysfs_streq(page, "1");
	if (!live && !sysfs_streq(page, "0"))
		err = tlpcraft_fabric_dir_refuse(&tree->root, -EINVAL, "live takes 0 or 1");
	else if (!live)
		tlpcraft_fabric_tree_stop(tree);
	else if (!tree->backend)
		err = tree_start(tree);
	mutex_unlock(&tree->lock);
	return err ?: count;
}

struct configfs_attribute tlpcraft_fabric_attr_live = {
	.ca_name = "live",
	.ca_mode = 0644,
	.ca_owner = THIS_MODULE,
	.show = fabric_live_show,
	.store = fabric_live_store,
};

static ssize_t fabric_error_show(struct config_item *item, char *page)
{
	struct fabric_tree *tree = to_fabric_dir(item)->tree;
	ssize_t ret = tlpcraft_fabric_tree_lock(tree);

	if (ret)
		return ret;
	ret = strscpy(page, tree->error, TLPCRAFT_ATTR_SIZE);
	mutex_unlock(&tree->lock);
	return ret;
}

struct configfs_attribute tlpcraft_fabric_attr_error = {
	.ca_name = "error",
	.ca_mode = 0400,
	.ca_owner = THIS_MODULE,
	.show = fabric_error_show,
};
