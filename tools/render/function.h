/* SPDX-License-Identifier: GPL-2.0-only */
/* A function, as "list" gives it in JSON. */
#ifndef RENDER_FUNCTION_H
#define RENDER_FUNCTION_H

#include "lib/regs/names.h"
#include "render/json.h"

struct json_object *render_function_json(const struct tlpcraft *tc,
					 const struct tlpcraft_function *function,
					 struct names *names);

#endif /* RENDER_FUNCTION_H */
