// SPDX-License-Identifier: GPL-2.0-only
/* page-tree: the functions of a sim before anything is sent, and the built-in topology's text. */
#include "cli/command.h"
#include "lib/target/topology.h"
#include "web/cmd/node.h"

static int run_tree(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);
	struct json_object *result, *nodes;

	if (!tc)
		return -ENODEV;
	if (tc->type != TARGET_SIM)
		return tc_error_input(error, "sim-only", "only a sim has a topology");
	result = render_result("tree");
	render_put_string(result, "built_in", tc_topology_built_in);
	nodes = render_put_array(result, "nodes");
	fabric_for_each_node(node, container_of(tc->target, struct fabric, target))
		web_put_node(render_append(nodes), node);
	cli_emit(call, result);
	return 0;
}

static const struct cli_command tree_command = {
	.name = "page-tree",
	.arguments = "--json",
	.summary = "describe the functions of a sim",
	.help = "",
	.hidden = true,
	.top_level = true,
	.run = run_tree,
};

CLI_COMMAND(tree_command);
