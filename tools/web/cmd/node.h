/* SPDX-License-Identifier: GPL-2.0-only */
/* A function of a fabric as the page draws it. */
#ifndef WEB_CMD_NODE_H
#define WEB_CMD_NODE_H

#include "fabric/link/link.h"
#include "render/json.h"

void web_put_node(struct json_object *object, const struct fabric_node *node);
/* Changes when what web_put_node() gives does, and costs far less. */
u64 web_node_digest(const struct fabric_node *node);

#endif /* WEB_CMD_NODE_H */
