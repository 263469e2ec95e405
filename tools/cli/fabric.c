// SPDX-License-Identifier: GPL-2.0-only
/* What the commands for fabrics share. */
#include "cli/fabric.h"
#include "render/hops.h"

struct tlpcraft *cli_fabric_target(struct cli_call *call, struct tlpcraft_error *error)
{
	enum target_type type = tc_target_type_of(cli_target_name(call->session));

	if (type == TARGET_SIM || type == TARGET_FABRIC)
		return cli_target(call, error);
	tc_error_input(error, "fabric-only", "'%s' is for fabrics", call->command->name);
	tc_error_fix(error, -EINVAL, "choose one with -t sim, -t sim:FILE or -t NAME");
	return NULL;
}

void cli_fabric_show_hops(struct cli_call *call, const struct tlpcraft_reply *reply)
{
	struct json_object *hops, *hop;

	if (cli_wants_text(call))
		render_hops(stdout, reply->buffer, reply->used, ~call->flags.hidden);
	if (!cli_wants_json(call))
		return;
	hops = render_hops_json(reply->buffer, reply->used, ~call->flags.hidden, "hop");
	for (size_t i = 0; (hop = json_object_array_get_idx(hops, i)); i++)
		cli_emit(call, json_object_get(hop));
	json_object_put(hops);
}

const char *cli_fabric_function_name(const struct tlpcraft_function *function)
{
	return basename(function->path);
}

struct json_object *cli_fabric_result(const char *type, const struct tlpcraft_function *function)
{
	struct json_object *result = render_result(type);

	render_put_function(result, "device", function->domain, function->id);
	render_put_string(result, "name", cli_fabric_function_name(function));
	return result;
}
