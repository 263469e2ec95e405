/* SPDX-License-Identifier: GPL-2.0-only */
/* fabrics/NAME/: a directory for each function, nested as the functions are. */
#ifndef MODULE_CONFIGFS_FABRIC_H
#define MODULE_CONFIGFS_FABRIC_H

#include "fabric/fabric.h"
#include "module/configfs/root.h"
#include "module/registry.h"

/* Ports and devices alternate down the tree, so a directory's depth decides its files. */
enum fabric_level {
	FABRIC_LEVEL_ROOT,
	FABRIC_LEVEL_PORT,
	FABRIC_LEVEL_DEVICE,
	FABRIC_NR_LEVELS
};

/**
 * struct fabric_dir - one function's directory
 * @group: the directory
 * @tree: its fabric, of whose root it holds a reference
 * @parent: the directory above, which configfs keeps while this one is in the tree
 * @node: in &fabric_tree.dirs
 * @level: which models are allowed at this depth
 * @path_size: of its path below the fabric's directory, with a NUL
 * @index: of its function, while the fabric is live
 * @settings: what was written while the fabric was not live
 */
struct fabric_dir {
	struct config_group group;
	struct fabric_tree *tree;
	struct fabric_dir *parent;
	struct list_head node;
	enum fabric_level level;
	size_t path_size;
	u32 index;
	struct fabric_settings settings;
};

/**
 * struct fabric_tree - one fabric's directories
 * @root: the top one, which stands for the root complex
 * @lock: guards all below and the directories' contents; taken before the backend's
 * @dirs: in the order of creation, so parents come first
 * @count: how many
 * @backend: the running fabric; NULL unless it is live
 * @error: why the last write was refused; empty if it was not
 */
struct fabric_tree {
	struct fabric_dir root;
	struct mutex lock;	/* see above */
	struct list_head dirs;
	unsigned int count;
	struct tlpcraft_backend *backend;
	char error[TLPCRAFT_PATH_SIZE + TLPCRAFT_TEXT_SIZE];
};

static inline struct fabric_dir *to_fabric_dir(struct config_item *item)
{
	return container_of(to_config_group(item), struct fabric_dir, group);
}

/* fabric_live.c */
int tlpcraft_fabric_tree_lock(struct fabric_tree *tree);
int tlpcraft_fabric_dir_refuse(const struct fabric_dir *dir, int err, const char *why);
void tlpcraft_fabric_tree_stop(struct fabric_tree *tree);

extern struct configfs_attribute tlpcraft_fabric_attr_live;
extern struct configfs_attribute tlpcraft_fabric_attr_error;

/* fabric_keys.c */
struct configfs_attribute **tlpcraft_fabric_level_files(enum fabric_level level);

#endif /* MODULE_CONFIGFS_FABRIC_H */
