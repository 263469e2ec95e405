// SPDX-License-Identifier: GPL-2.0-only
/* Whether a function's place and settings make sense together. */
#include "fabric/run.h"

#define CREDIT_BYTES	16

bool fab_has_key(const struct fab_node *node, enum fabric_key key)
{
	bool of_link = key >= FABRIC_KEY_LATENCY && key <= FABRIC_KEY_STALL;

	return fabric_model_has_key(node->model, key) && !(of_link && node->devfn % 8);
}

int fab_check_key(const struct fab_node *node, enum fabric_key key, struct fabric_error *error)
{
	const struct fabric_key_info *info = &fabric_keys[key];
	char models[128];
	int at = 0;

	if (fab_has_key(node, key))
		return 0;
	if (fabric_model_has_key(node->model, key))
		return fab_invalid(error, key, "%s belongs to the link; set it on function 0, %s",
				   info->name, node->parent->child->path);

	for (u32 model = FABRIC_MODEL_ROOT; fabric_model_name(model); model++)
		if (fabric_model_has_key(model, key))
			at += scnprintf(models + at, sizeof(models) - at, "%s%s", at ? ", " : "",
					fabric_model_name(model));
	return fab_invalid(error, key, "the model %s has no %s; that is a setting of: %s",
			   fabric_model_name(node->model), info->name, at ? models : "nothing");
}

static int check_name(const char *name, struct fabric_error *error)
{
	size_t length = strnlen(name, TLPCRAFT_NAME_SIZE);
	bool plain = length && length < TLPCRAFT_NAME_SIZE && name[0] != '-';

	for (size_t i = 0; i < length; i++)
		plain &= (name[i] & 0x80) == 0 && (isalnum(name[i]) || strchr("-_", name[i]));
	if (!plain)
		return fab_invalid(error, FABRIC_NR_KEYS,
				   "a name is 1 to %d letters, digits, _ and -, and - is not the first",
				   TLPCRAFT_NAME_SIZE - 1);
	if (!strcasecmp(name, FABRIC_ROOT_NAME))
		return fab_invalid(error, FABRIC_NR_KEYS,
				   "only the root complex can be called root");
	return 0;
}

int fab_check_place(const struct fab_node *node, const char *name, struct fabric_error *error)
{
	const struct fab_node *parent = node->parent;
	const struct fabric_syntax below_root = {
		.name = fabric_model_name, .min = FABRIC_MODEL_ROOT_PORT,
	};
	const char *why = NULL;
	char models[128];

	if (check_name(name, error))
		return -EINVAL;
	if (!node->model) {
		fab_syntax_choices(&below_root, models, sizeof(models));
		return fab_invalid(error, FABRIC_KEY_MODEL, "it needs a model: %s", models);
	}
	if (fab_is_endpoint(parent))
		why = "nothing can be below an endpoint; put it below a port";
	else if (fab_is_root(parent) && node->model != FABRIC_MODEL_ROOT_PORT)
		why = "the model at the top must be root-port; put this below one";
	else if (parent->model == FABRIC_MODEL_SWITCH &&
		 node->model != FABRIC_MODEL_DOWNSTREAM_PORT)
		why = "the model below a switch must be downstream-port; put this below one";
	else if (fab_faces_down(parent) && (fab_faces_down(node) || fab_is_root(node)))
		why = "the model below a port must be switch or an endpoint model";
	else if (fab_faces_down(parent) && parent->child &&
		 !(fab_is_endpoint(node) && fab_is_endpoint(parent->child)))
		why = "a switch has its link to itself; give this a port of its own";
	return why ? fab_invalid(error, FABRIC_KEY_MODEL, "%s", why) : 0;
}

static int check_bars(const struct fab_node *node, struct fabric_error *error)
{
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		if (!(node->bar[i].type & PCI_BASE_ADDRESS_MEM_TYPE_64))
			continue;
		if (i == TLPCRAFT_NR_BARS - 1)
			return fab_invalid(error, FABRIC_KEY_BAR5,
					   "bar5 cannot have 64 bits: there is no bar6 for its upper half");
		if (node->bar[i + 1].size)
			return fab_invalid(error, FABRIC_KEY_BAR1 + i,
					   "bar%d is the upper half of bar%d, which has 64 bits",
					   i + 1, i);
	}
	return node->ops->check ? node->ops->check(node, error) : 0;
}

/* With less, some legal TLP could never be sent. */
static u32 least_credit(const struct fab_node *node, enum fab_pool pool)
{
	if (pool == FAB_PD || pool == FAB_CPLD)
		return fab_mps_supported(node) / CREDIT_BYTES;
	if (pool == FAB_NPD && (fab_is_bridge(node) || fab_setting(node, ATOMICS) == 128))
		return 2;
	return 1;
}

static int check_credits(const struct fab_node *node, struct fabric_error *error)
{
	for (enum fab_pool pool = 0; pool < FAB_NR_POOLS; pool++) {
		enum fabric_key key = FABRIC_KEY_PH + pool;
		u64 size = node->settings.value[key];
		u32 least = least_credit(node, pool);

		if (pool >= FAB_CPLH && fab_is_endpoint(node) && size != FAB_UNSET)
			return fab_invalid(error, key, "%s must be infinite: an endpoint %s",
					   fabric_keys[key].name,
					   "asks only for what it has room for");
		if (size < least)
			return fab_invalid(error, key, "%s must be at least %u, enough for %s",
					   fabric_keys[key].name, least, pool == FAB_NPD ?
					   "a 128-bit CAS" : "the largest payload that mps allows");
	}
	return 0;
}

static int check_root(const struct fab_node *root, struct fabric_error *error)
{
	u64 base = fab_setting(root, MEMORY_BASE), size = fab_setting(root, MEMORY);

	if (!IS_ALIGNED(base, size))
		return fab_invalid(error, FABRIC_KEY_MEMORY_BASE,
				   "memory_base must be a multiple of memory, which is 0x%llx",
				   size);
	if (base >= FAB_MEMORY_BASE && base < FAB_HIGH_END)
		return fab_invalid(error, FABRIC_KEY_MEMORY_BASE,
				   "memory_base must not be from 2G to 8G, where the BARs go");
	for (u8 tc = 0; tc < FAB_NR_TCS; tc++) {
		u32 vc = FAB_TC_MAP_VC(fab_setting(root, TC_MAP), tc);

		if (vc != FAB_TC_UNMAPPED && vc >= fab_setting(root, VCS))
			return fab_invalid(error, FABRIC_KEY_TC_MAP,
					   "tc_map names VC%u, but vcs is %llu",
					   vc, fab_setting(root, VCS));
	}
	return 0;
}

int fab_check_settings(const struct fab_node *node, struct fabric_error *error)
{
	if (fab_setting(node, FAULT) == TLPCRAFT_FAULT_FLIP && node->model != FABRIC_MODEL_SWITCH)
		return fab_invalid(error, FABRIC_KEY_FAULT,
				   "only a switch has the fault flip; a link has link_errors");
	if (fab_is_root(node))
		return check_root(node, error);
	return check_bars(node, error) ?: check_credits(node, error);
}
