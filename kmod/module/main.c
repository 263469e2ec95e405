// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft: build PCIe transaction-layer packets, and run them on devices or on a model. */
#include <linux/module.h>

#include "host/host.h"
#include "module/configfs/root.h"
#include "module/netlink.h"

module_param_named(read_only, host_read_only, bool, 0444);
MODULE_PARM_DESC(read_only, "Start with writes to real hardware switched off");

static int __init tlpcraft_init(void)
{
	int err;

	err = host_init();
	if (err)
		return err;
	err = tlpcraft_netlink_init();
	if (err)
		goto exit_host;

	/* Register configfs last, since a user's directory would block the error path. */
	err = tlpcraft_configfs_init();
	if (!err)
		return 0;

	tlpcraft_netlink_exit();
exit_host:
	host_exit();
	return err;
}
module_init(tlpcraft_init);

static void __exit tlpcraft_exit(void)
{
	tlpcraft_configfs_exit();
	tlpcraft_netlink_exit();
	host_exit();
}
module_exit(tlpcraft_exit);

/* There is no MODULE_ALIAS_GENL_FAMILY(): with it, any user could load the module. */
MODULE_DESCRIPTION("Craft PCIe TLPs and run them on devices or on a software fabric");
MODULE_LICENSE("GPL");
