/* SPDX-License-Identifier: GPL-2.0-only */
/* What the commands for fabrics share. */
#ifndef CLI_FABRIC_H
#define CLI_FABRIC_H

#include "cli/command.h"
#include "lib/target/topology.h"

/* Shows the events that belong to no request of the user's, such as those of enumeration. */
void cli_fabric_show_hops(struct cli_call *call, const struct tlpcraft_reply *reply);
struct tlpcraft *cli_fabric_target(struct cli_call *call, struct tlpcraft_error *error);
const char *cli_fabric_function_name(const struct tlpcraft_function *function);
/* A result of @type with the keys "device" and "name". */
struct json_object *cli_fabric_result(const char *type, const struct tlpcraft_function *function);

#endif /* CLI_FABRIC_H */
