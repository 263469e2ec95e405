// SPDX-License-Identifier: GPL-2.0-only
/* Items, sequences of them, and errors. */
#include "api/api.h"
#include "lib/base/clock.h"
#include "tlp/text.h"

static __thread jmp_buf rescue;

static void give_up(void)
{
	longjmp(rescue, 1);
}

static __attribute__((__constructor__)) void set_up(void)
{
	render_setup(false, give_up);
}

jmp_buf *api_rescue(void)
{
	return &rescue;
}

int api_no_memory(struct tlpcraft_error *error)
{
	return tc_error_system(error, -ENOMEM, "the result");
}

struct tlpcraft_items *api_items_create(void)
{
	struct tlpcraft_items *items = render_need(calloc(1, sizeof(*items)));

	items->queue = render_need(json_object_new_array());
	return items;
}

void api_items_add(struct tlpcraft_items *items, struct json_object *item)
{
	if (json_object_array_add(items->queue, item))
		give_up();
}

void api_items_remark(struct tlpcraft_items *items, const char *reason, const char *message,
		      const char *fix)
{
	struct json_object *item = render_result("remark");

	render_put_string(item, "reason", reason);
	render_put_string(item, "message", message);
	render_put_string(item, "fix", fix);
	api_items_add(items, item);
}

void tlpcraft_items_set_wait_slice(struct tlpcraft_items *items, uint64_t ns)
{
	items->slice_ns = ns;
}

static bool needs_more(const struct tlpcraft_items *items)
{
	return items->next == json_object_array_length(items->queue) && items->fill;
}

static void refill(struct tlpcraft_items *items)
{
	if (items->next)
		json_object_array_del_idx(items->queue, 0, items->next);
	items->next = 0;
	if (setjmp(rescue))
		items->err = api_no_memory(&items->failure);
	else
		items->err = items->fill(items, &items->failure);
	if (items->err <= 0)
		items->fill = NULL;
}

/* What was found before a failure comes first. */
int tlpcraft_items_next(struct tlpcraft_items *items, struct tlpcraft_item **item,
			struct tlpcraft_error *error)
{
	u64 start = tc_clock_ns(CLOCK_MONOTONIC);
	int err;

	while (needs_more(items)) {
		refill(items);
		if (needs_more(items) && items->slice_ns &&
		    tc_clock_ns(CLOCK_MONOTONIC) - start >= items->slice_ns)
			return tc_error_interrupted(error);
	}
	if (items->next < json_object_array_length(items->queue)) {
		*item = api_item(json_object_get(json_object_array_get_idx(items->queue,
									   items->next++)));
		return 1;
	}
	err = items->err;
	if (err)
		*error = items->failure;
	items->err = 0;
	return err;
}

void tlpcraft_items_free(struct tlpcraft_items *items)
{
	if (!items)
		return;
	if (items->release)
		items->release(items->source);
	json_object_put(items->queue);
	free(items);
}

const char *tlpcraft_item_text(struct tlpcraft_item *item, const char *key)
{
	return json_object_get_string(render_look_up((struct json_object *)item, key));
}

bool tlpcraft_item_number(struct tlpcraft_item *item, const char *key, uint64_t *value)
{
	struct json_object *found = render_look_up((struct json_object *)item, key);
	bool is_number = json_object_is_type(found, json_type_int) ||
			 json_object_is_type(found, json_type_boolean);
	const char *text = is_number ? "" : json_object_get_string(found) ?: "";
	u64 number = json_object_get_uint64(found);

	if (!is_number && (strncmp(text, "0x", 2) != 0 || tlp_parse_hex(text, &number)))
		return false;
	*value = number;
	return true;
}

const char *tlpcraft_item_json(struct tlpcraft_item *item)
{
	return json_object_to_json_string_ext((struct json_object *)item,
					      JSON_C_TO_STRING_NOSLASHESCAPE);
}

void tlpcraft_item_free(struct tlpcraft_item *item)
{
	json_object_put((struct json_object *)item);
}

struct tlpcraft_error *tlpcraft_error_new(void)
{
	return calloc(1, sizeof(struct tlpcraft_error));
}

const char *tlpcraft_error_text(const struct tlpcraft_error *error, const char *key)
{
	if (!strcmp(key, "reason"))
		return error->reason ?: "";
	if (!strcmp(key, "message"))
		return error->message;
	return strcmp(key, "fix") ? NULL : error->fix;
}

void tlpcraft_error_free(struct tlpcraft_error *error)
{
	free(error);
}
