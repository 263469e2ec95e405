/* SPDX-License-Identifier: GPL-2.0-only */
/* What the commands for fabrics share. */
#ifndef CLI_FABRIC_H
#define CLI_FABRIC_H

#include "cli/output.h"
#include "lib/target/topology.h"

/* hops.c */
void hops_show_reply(struct cli_call *call, const struct tlpcraft_reply *reply);

/* fabric.c */
struct tlpcraft *fabric_target(struct cli_call *call, struct tlpcraft_error *error);
int fabric_pass_time(struct tlpcraft *tc, u64 ns, struct tlpcraft_error *error);
const char *fabric_function_name(const struct tlpcraft_function *function);
/* A result of @type with the keys "device" and "name". */
struct json_object *fabric_result(const char *type, const struct tlpcraft_function *function);

static inline u64 json_get_number(struct json_object *object, const char *key)
{
	return json_object_get_uint64(json_object_object_get(object, key));
}

/* NULL if there is no such key */
static inline const char *json_get_string(struct json_object *object, const char *key)
{
	return json_object_get_string(json_object_object_get(object, key));
}

#endif /* CLI_FABRIC_H */
