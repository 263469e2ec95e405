// SPDX-License-Identifier: GPL-2.0-only
/* The life of a device object. */
#include <dlfcn.h>
#include <unistd.h>

#include "api/api.h"
#include "lib/ops/jobs/jobs.h"
#include "lib/regs/map.h"

/* The maps were installed with the library, not with the program that uses it. */
static __attribute__((__constructor__)) void find_home(void)
{
	static char home[PATH_MAX];
	Dl_info self;

	if (dladdr(home, &self) && realpath(self.dli_fname, home))
		tc_map_set_home(home);
}

int api_parse_options(struct tlpcraft_options *options, const struct settings *settings,
		      struct tlpcraft_error *error)
{
	static const struct {
		const char *name;
		enum tlpcraft_flag flag;
	} flags[] = {
		{ "force", TLPCRAFT_F_FORCE }, { "shared", TLPCRAFT_F_SHARED },
		{ "no-predict", TLPCRAFT_F_NO_PREDICT }, { "malformed", TLPCRAFT_F_MALFORMED },
		{ "trace", TLPCRAFT_F_TRACE }, { "any-tag", TLPCRAFT_F_ANY_TAG },
	};
	u64 width = 0;
	int err = tc_setting_size(settings, "width", 1, sizeof(u64), &width, error);

	*options = (struct tlpcraft_options){ .width = width };
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		options->flags |= tc_setting(settings, flags[i].name) ? flags[i].flag : 0;
	return err;
}

static int set_up(struct tlpcraft_device *device, const char *name, const char *const *words,
		  struct tlpcraft_error *error)
{
	struct settings settings;
	const char *map;
	int err;

	tlpcraft_refresh(device->tc);
	err = tc_settings_from_words(&settings, words, "map= force shared no-predict width=",
				     error) ?:
	      api_parse_options(&device->options, &settings, error) ?:
	      tc_device_find_known(device->tc, name, &device->function, error);
	if (err)
		return err;
	tc_device_text(&device->function, device->name);
	map = tc_setting(&settings, "map");
	return map ? tc_map_load(map, &device->map, error) : 0;
}

struct tlpcraft_device *tlpcraft_device_open(struct tlpcraft *tc, const char *name,
					     const char *const *settings,
					     struct tlpcraft_error *error)
{
	struct tlpcraft_device *device = calloc(1, sizeof(*device));

	if (!device) {
		tc_error_system(error, -ENOMEM, name);
		return NULL;
	}
	device->tc = tc;
	device->buffer_fd = -1;
	if (!set_up(device, name, settings, error))
		return device;
	tlpcraft_device_close(device);
	return NULL;
}

void tlpcraft_device_close(struct tlpcraft_device *device)
{
	if (!device)
		return;
	if (device->buffer_fd >= 0)
		close(device->buffer_fd);
	tc_map_free(device->map);
	free(device);
}

/* On a fabric, a config write can give a function another ID, or another limit to its TLPs. */
int api_device_update(struct tlpcraft_device *device, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *now;
	int err;

	if (!tc_handle_is_fabric(device->tc))
		return 0;
	err = tc_handle_list(device->tc, TLPCRAFT_ANY_ID, error);
	now = err ? NULL : tc_device_by_index(device->tc, device->function.index);
	if (now && now->id != device->function.id)
		tc_device_text(now, device->name);
	if (now)
		device->function = *now;
	return err;
}

const char *tlpcraft_device_name(const struct tlpcraft_device *device)
{
	return device->name;
}

const struct tlpcraft_function *tlpcraft_device_function(const struct tlpcraft_device *device)
{
	return &device->function;
}

int tlpcraft_device_reset(struct tlpcraft_device *device, const char *method,
			  struct tlpcraft_error *error)
{
	struct device_job job = { device->tc, device->options };
	int err = tc_reset_check_method(method, error) ?: api_device_update(device, error);

	job.function = device->function;
	return err ?: tc_job_reset(&job, method, error);
}
