// SPDX-License-Identifier: GPL-2.0-only
/* mkdir and rmdir under fabrics/. */
#include <linux/module.h>

#include "module/configfs/fabric.h"

static struct config_item_type dir_types[FABRIC_NR_LEVELS];
static atomic_t nr_trees;

static int dir_add(struct fabric_dir *dir, struct fabric_tree *tree, const char *name)
{
	config_group_init_type_name(&dir->group, name, &dir_types[dir->level]);
	/* A long name is allocated, and configfs does not say if that fails. */
	if (!config_item_name(&dir->group.cg_item))
		return -ENOMEM;
	dir->tree = tree;
	list_add_tail(&dir->node, &tree->dirs);
	tree->count++;
	return 0;
}

static struct config_group *add_function(struct fabric_dir *parent, const char *name)
{
	size_t path_size = parent->path_size + strlen(name) + 1;
	struct fabric_tree *tree = parent->tree;
	struct fabric_dir *dir;

	if (tree->backend)
		return ERR_PTR(-EBUSY);
	if (tree->count == FABRIC_MAX_FUNCTIONS)
		return ERR_PTR(-ENOSPC);
	if (strlen(name) >= TLPCRAFT_NAME_SIZE || path_size > TLPCRAFT_PATH_SIZE)
		return ERR_PTR(-ENAMETOOLONG);

	dir = kzalloc(sizeof(*dir), GFP_KERNEL_ACCOUNT);
	if (!dir)
		return ERR_PTR(-ENOMEM);
	dir->parent = parent;
	dir->path_size = path_size;
	dir->level = parent->level == FABRIC_LEVEL_PORT ? FABRIC_LEVEL_DEVICE : FABRIC_LEVEL_PORT;
	if (dir_add(dir, tree, name)) {
		kfree(dir);
		return ERR_PTR(-ENOMEM);
	}
	config_group_get(&tree->root.group);
	return &dir->group;
}

static struct config_group *function_make(struct config_group *group, const char *name)
{
	struct fabric_dir *parent = to_fabric_dir(&group->cg_item);
	int err = tlpcraft_fabric_tree_lock(parent->tree);

	if (err)
		return ERR_PTR(err);
	group = add_function(parent, name);
	mutex_unlock(&parent->tree->lock);
	return group;
}

/* configfs does not let us refuse an rmdir, so a live fabric that loses a part is stopped. */
static void dir_drop(struct config_group *group, struct config_item *item)
{
	struct fabric_dir *dir = to_fabric_dir(item);
	struct fabric_tree *tree = dir->tree;

	mutex_lock(&tree->lock);
	tlpcraft_fabric_tree_stop(tree);
	list_del(&dir->node);
	tree->count--;
	mutex_unlock(&tree->lock);

	if (dir == &tree->root)
		atomic_dec(&nr_trees);
	config_item_put(item);
}

static void dir_release(struct config_item *item)
{
	struct fabric_dir *dir = to_fabric_dir(item);
	struct fabric_tree *tree = dir->tree;

	if (dir == &tree->root) {
		mutex_destroy(&tree->lock);
		kfree(tree);
	} else {
		kfree(dir);
		config_group_put(&tree->root.group);
	}
}

static struct config_group *tree_make(struct config_group *group, const char *name)
{
	struct fabric_tree *tree;
	int err;

	if (!tlpcraft_configfs_permitted())
		return ERR_PTR(-EPERM);
	err = tlpcraft_backend_check_name(name);
	if (err)
		return ERR_PTR(err);
	if (!atomic_add_unless(&nr_trees, 1, TLPCRAFT_MAX_FABRICS))
		return ERR_PTR(-ENOSPC);

	tree = kzalloc(sizeof(*tree), GFP_KERNEL_ACCOUNT);
	if (!tree)
		goto err;
	mutex_init(&tree->lock);
	INIT_LIST_HEAD(&tree->dirs);
	tree->root.level = FABRIC_LEVEL_ROOT;
	if (!dir_add(&tree->root, tree, name))
		return &tree->root.group;
	kfree(tree);
err:
	atomic_dec(&nr_trees);
	return ERR_PTR(-ENOMEM);
}

static struct configfs_item_operations dir_item_ops = {
	.release = dir_release,
};

static struct configfs_group_operations dir_group_ops = {
	.make_group = function_make,
	.drop_item = dir_drop,
};

static struct configfs_group_operations fabrics_group_ops = {
	.make_group = tree_make,
	.drop_item = dir_drop,
};

static const struct config_item_type fabrics_type = {
	.ct_group_ops = &fabrics_group_ops,
	.ct_owner = THIS_MODULE,
};

struct config_group *tlpcraft_fabrics_group(void)
{
	static struct config_group fabrics;

	for (int level = 0; level < FABRIC_NR_LEVELS; level++)
		dir_types[level] = (struct config_item_type){
			.ct_item_ops = &dir_item_ops,
			.ct_group_ops = &dir_group_ops,
			.ct_attrs = tlpcraft_fabric_level_files(level),
			.ct_owner = THIS_MODULE,
		};
	config_group_init_type_name(&fabrics, "fabrics", &fabrics_type);
	return &fabrics;
}
