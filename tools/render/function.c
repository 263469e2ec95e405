// SPDX-License-Identifier: GPL-2.0-only
/* A function, as "list" gives it in JSON. */
#include "render/function.h"

struct json_object *render_function_json(const struct tlpcraft *tc,
					 const struct tlpcraft_function *function,
					 struct names *names)
{
	const struct tlpcraft_function *parent = tc_device_by_index(tc, function->parent);
	const struct listing *listing = tc_handle_listing(tc, function);
	struct json_object *result = render_result("function");
	char name[NAMES_TEXT_SIZE];

	if (!(function->flags & TLPCRAFT_FN_UNNUMBERED))
		render_put_function(result, "device", function->domain, function->id);
	render_put_number(result, "domain", function->domain);
	if (parent && !(parent->flags & TLPCRAFT_FN_UNNUMBERED))
		render_put_function(result, "parent", parent->domain, parent->id);
	render_put_ids(result, function, listing);
	if (function->path[0])
		render_put_string(result, "path", function->path);
	render_put_string(result, "name", function->path[0] ? basename(function->path) :
			  tc_names_device(names, function, listing, name));
	if (function->driver[0])
		render_put_string(result, function->path[0] ? "model" : "driver", function->driver);
	render_put_bool(result, "bridge", function->flags & TLPCRAFT_FN_BRIDGE);
	render_put_bool(result, "virtual", function->flags & TLPCRAFT_FN_VIRTUAL);
	render_put_number(result, "config_size", function->config_size);
	render_put_bars(result, function);
	return result;
}
