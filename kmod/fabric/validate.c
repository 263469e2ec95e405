// SPDX-License-Identifier: GPL-2.0-only
/* Checks a function's position in the tree, and its settings. */
#include "fabric/run.h"

#define CREDIT_BYTES	16

bool fabric_has_key(const struct fabric_node *node, enum fabric_key key)
{
	bool of_link = key >= FABRIC_KEY_LATENCY && key <= FABRIC_KEY_STALL;

	return fabric_model_has_key(node->model, key) && !(of_link && node->devfn % 8);
}

int fabric_check_key(const struct fabric_node *node, enum fabric_key key,
		     struct fabric_error *error)
{
	const struct fabric_key_info *info = &fabric_keys[key];
	char models[128];
	int at = 0;

	if (fabric_has_key(node, key))
		return 0;
	if (fabric_model_has_key(node->model, key))
		return fabric_invalid(error, key,
				      "%s belongs to the link; set it on function 0, %s",
				      info->name, node->parent->child->path);

	for (u32 model = FABRIC_MODEL_ROOT; fabric_model_name(model); model++)
		if (fabric_model_has_key(model, key))
			at += scnprintf(models + at, sizeof(models) - at, "%s%s", at ? ", " : "",
					fabric_model_name(model));
	return fabric_invalid(error, key, "the model %s has no %s; that is a setting of: %s",
			      fabric_model_name(node->model), info->name, at ? models : "nothing");
}

static int check_name(const char *name, struct fabric_error *error)
{
	size_t length = strnlen(name, TLPCRAFT_NAME_SIZE);
	bool plain = length && length < TLPCRAFT_NAME_SIZE && name[0] != '-';

	for (size_t i = 0; i < length; i++)
		plain &= (name[i] & 0x80) == 0 && (isalnum(name[i]) || strchr("-_", name[i]));
	if (!plain)
		return fabric_invalid(error, FABRIC_NR_KEYS,
				      "a name is 1 to %d letters, digits, _ and -, and - is not the first",
				      TLPCRAFT_NAME_SIZE - 1);
	if (!strcasecmp(name, FABRIC_ROOT_NAME))
		return fabric_invalid(error, FABRIC_NR_KEYS,
				      "only the root complex can be called root");
	return 0;
}

int fabric_check_position(const struct fabric_node *node, const char *name,
			  struct fabric_error *error)
{
	const struct fabric_node *parent = node->parent;
	const struct fabric_syntax below_root = {
		.name = fabric_model_name, .min = FABRIC_MODEL_ROOT_PORT,
	};
	const char *why = NULL;
	char models[128];

	if (check_name(name, error))
		return -EINVAL;
	if (!node->model) {
		fabric_syntax_choices(&below_root, models, sizeof(models));
		return fabric_invalid(error, FABRIC_KEY_MODEL, "it needs a model: %s", models);
	}
	if (fabric_is_endpoint(parent))
		why = "nothing can be below an endpoint; put it below a port";
	else if (fabric_is_root(parent) && node->model != FABRIC_MODEL_ROOT_PORT)
		why = "the model at the top must be root-port; put this below one";
	else if (parent->model == FABRIC_MODEL_SWITCH &&
		 node->model != FABRIC_MODEL_DOWNSTREAM_PORT)
		why = "the model below a switch must be downstream-port; put this below one";
	else if (fabric_faces_down(parent) && (fabric_faces_down(node) || fabric_is_root(node)))
		why = "the model below a port must be switch or an endpoint model";
	else if (fabric_faces_down(parent) && parent->child &&
		 !(fabric_is_endpoint(node) && fabric_is_endpoint(parent->child)))
		why = "a switch has its link to itself; give this a port of its own";
	return why ? fabric_invalid(error, FABRIC_KEY_MODEL, "%s", why) : 0;
}

static int check_bars(const struct fabric_node *node, struct fabric_error *error)
{
	for (int i = 0; i < TLPCRAFT_NR_BARS; i++) {
		if (!(node->bar[i].type & PCI_BASE_ADDRESS_MEM_TYPE_64))
			continue;
		if (i == TLPCRAFT_NR_BARS - 1)
			return fabric_invalid(error, FABRIC_KEY_BAR5,
					      "bar5 cannot have 64 bits: there is no bar6 for its upper half");
		if (node->bar[i + 1].size)
			return fabric_invalid(error, FABRIC_KEY_BAR1 + i,
					      "bar%d is the upper half of bar%d, which has 64 bits",
					      i + 1, i);
	}
	return node->ops->check ? node->ops->check(node, error) : 0;
}

/* With less, some legal TLP could never be sent. */
static u32 least_credit(const struct fabric_node *node, enum fabric_credit_type type)
{
	if (type == FABRIC_PD || type == FABRIC_CPLD)
		return fabric_mps_supported(node) / CREDIT_BYTES;
	if (type == FABRIC_NPD && (fabric_is_bridge(node) || fabric_setting(node, ATOMICS) == 128))
		return 2;
	return 1;
}

static int check_credits(const struct fabric_node *node, struct fabric_error *error)
{
	for (enum fabric_credit_type type = 0; type < FABRIC_NR_CREDIT_TYPES; type++) {
		enum fabric_key key = FABRIC_KEY_PH + type;
		u64 size = node->settings.value[key];
		u32 least = least_credit(node, type);

		if (type >= FABRIC_CPLH && fabric_is_endpoint(node) && size != FABRIC_UNSET)
			return fabric_invalid(error, key, "%s must be infinite: an endpoint %s",
					      fabric_keys[key].name,
					      "asks only for what it has room for");
		if (size < least)
			return fabric_invalid(error, key, "%s must be at least %u, enough for %s",
					      fabric_keys[key].name, least,
					      type == FABRIC_NPD ?
						      "a 128-bit CAS" :
						      "the largest payload that mps allows");
	}
	return 0;
}

static int check_root(const struct fabric_node *root, struct fabric_error *error)
{
	u64 base = fabric_setting(root, MEMORY_BASE), size = fabric_setting(root, MEMORY);

	if (!IS_ALIGNED(base, size))
		return fabric_invalid(error, FABRIC_KEY_MEMORY_BASE,
				      "memory_base must be a multiple of memory, which is 0x%llx",
				      size);
	if (base >= FABRIC_MEMORY_BASE && base < FABRIC_HIGH_END)
		return fabric_invalid(error, FABRIC_KEY_MEMORY_BASE,
				      "memory_base must not be from 2G to 8G, where the BARs go");
	for (u8 tc = 0; tc < FABRIC_NR_TCS; tc++) {
		u32 vc = FABRIC_TC_MAP_VC(fabric_setting(root, TC_MAP), tc);

		if (vc != FABRIC_TC_UNMAPPED && vc >= fabric_setting(root, VCS))
			return fabric_invalid(error, FABRIC_KEY_TC_MAP,
					      "tc_map names VC%u, but vcs is %llu",
					      vc, fabric_setting(root, VCS));
	}
	return 0;
}

int fabric_check_settings(const struct fabric_node *node, struct fabric_error *error)
{
	if (fabric_setting(node, FAULT) == TLPCRAFT_FAULT_FLIP &&
	    node->model != FABRIC_MODEL_SWITCH)
		return fabric_invalid(error, FABRIC_KEY_FAULT,
				      "only a switch has the fault flip; a link has link_errors");
	if (fabric_is_root(node))
		return check_root(node, error);
	return check_bars(node, error) ?: check_credits(node, error);
}
