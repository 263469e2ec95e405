// SPDX-License-Identifier: GPL-2.0-only
/* In place of the files that need Linux: every way to a real device or the module is refused. */
#include "cli/shell/editor.h"
#include "lib/target/source_sysfs.h"
#include "lib/target/topology.h"
#include "lib/target/transport.h"
#include "lib/target/window.h"

static int refuse(struct tlpcraft_error *error)
{
	tc_error_set(error, -ENODEV, TLPCRAFT_DENIED, "no-host",
		     "a web page can reach neither real devices nor the kernel module");
	return tc_error_fix(error, -ENODEV, "use -t sim, or install tlpcraft on Linux");
}

struct tlpcraft_target *tc_netlink_open(const char *name, struct tlpcraft_error *error)
{
	refuse(error);
	return NULL;
}

int tc_netlink_refused(struct tlpcraft_target *target, int err, struct tlpcraft_error *error)
{
	return refuse(error);
}

int tc_window_map(struct tlpcraft *tc, const struct tlpcraft_range *range,
		  struct buffer_window *window, struct tlpcraft_error *error)
{
	return refuse(error);
}

void tc_window_unmap(struct buffer_window *window)
{
}

int tc_source_load_sysfs(struct source *source, struct tlpcraft_error *error)
{
	return refuse(error);
}

const char *tc_sysfs_path(const struct source_entry *entry, const char *file,
			  char path[SYSFS_PATH_SIZE])
{
	return "";
}

int tc_sysfs_numbers(const struct source_entry *entry, const char *name, u64 *numbers,
		     unsigned int count)
{
	return -ENOENT;
}

int tc_topology_install(const struct topology *topology, const char *name,
			struct tlpcraft_error *error)
{
	return refuse(error);
}

int tc_topology_remove(const char *name, struct tlpcraft_error *error)
{
	return refuse(error);
}

int tc_topology_list(void (*show)(void *context, const struct topology_listed *fabric),
		     void *context, struct tlpcraft_error *error)
{
	return refuse(error);
}

/* Standard input is never a terminal here, so the shell asks for no editor. */
int cli_editor_open(struct cli_session *session, struct tlpcraft_error *error)
{
	return refuse(error);
}

char *cli_editor_read(const char *prompt)
{
	return NULL;
}

void cli_editor_close(void)
{
}
