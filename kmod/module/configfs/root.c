// SPDX-License-Identifier: GPL-2.0-only
/* /sys/kernel/config/tlpcraft, and its directory host/. */
#include <linux/module.h>

#include "host/host.h"
#include "module/configfs/root.h"

static ssize_t host_read_only_show(struct config_item *item, char *page)
{
	return scnprintf(page, TLPCRAFT_ATTR_SIZE, "%d\n", READ_ONCE(host_read_only));
}

static ssize_t host_read_only_store(struct config_item *item, const char *page, size_t count)
{
	/* Stricter than kstrtobool(), which would take "01" for 0 and "nonsense" too. */
	static const char * const values[] = { "0", "1" };
	int value = sysfs_match_string(values, page);

	if (!tlpcraft_configfs_permitted())
		return -EPERM;
	if (value < 0)
		return value;
	WRITE_ONCE(host_read_only, value);
	return count;
}

CONFIGFS_ATTR(host_, read_only);

static struct configfs_attribute *host_attrs[] = {
	&host_attr_read_only,
	NULL
};

static const struct config_item_type host_type = {
	.ct_attrs = host_attrs,
	.ct_owner = THIS_MODULE,
};

static const struct config_item_type root_type = {
	.ct_owner = THIS_MODULE,
};

static struct config_group host_group;
static struct configfs_subsystem subsystem;

int __init tlpcraft_configfs_init(void)
{
	struct config_group *root = &subsystem.su_group;

	mutex_init(&subsystem.su_mutex);
	config_group_init_type_name(root, KBUILD_MODNAME, &root_type);
	config_group_init_type_name(&host_group, TLPCRAFT_HOST, &host_type);
	configfs_add_default_group(&host_group, root);
	configfs_add_default_group(tlpcraft_requests_group(), root);
	configfs_add_default_group(tlpcraft_fabrics_group(), root);
	configfs_add_default_group(tlpcraft_claims_group(), root);
	return configfs_register_subsystem(&subsystem);
}

void tlpcraft_configfs_exit(void)
{
	configfs_unregister_subsystem(&subsystem);
}
