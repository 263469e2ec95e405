// SPDX-License-Identifier: GPL-2.0-only
/* The two forms of a write. */
#include "cli/access/assignment.h"
#include "cli/access/place.h"

/* The place of the same size that begins @step bytes after @first */
static int step_on(struct cli_call *call, const struct place *first, u64 step, struct place *place,
		   struct tlpcraft_error *error)
{
	int stem = (int)strcspn(first->text, "+@"), bare = (int)strlen(first->text);
	u64 added = strchr(first->text, '+') ? strtoull(first->text + stem + 1, NULL, 16) : 0;
	size_t size = bare + sizeof("+ffffffffffffffff.l");
	char *text = cli_alloc(call, size);

	if (first->ref.field) {
		tc_error_input(error, "bad-value", "%s is a field, so it takes one value",
			       first->text);
		return tc_error_fix(error, -EINVAL, "give each field a PLACE=VALUE of its own");
	}
	if (first->exact && first->text[stem] != '+')
		stem -= (int)strlen(".l");
	scnprintf(text, size, "%.*s+%llx.%c%s", stem, first->text, added + step,
		  "bwlq"[__ffs(first->size)], strchrnul(first->text, '@'));
	return cli_place_parse(call, text, place, error);
}

static struct assignment *append(struct cli_call *call, struct assignment **last)
{
	struct assignment *assignment = cli_alloc(call, sizeof(*assignment));

	if (*last)
		(*last)->next = assignment;
	else
		call->parsed = assignment;
	*last = assignment;
	return assignment;
}

static int parse_word(struct cli_call *call, const char *word, struct assignment **last,
		      struct tlpcraft_error *error)
{
	char *values = cli_copy(call, word), *name = strsep(&values, "=");
	struct place_write *first = &append(call, last)->write, *write = first;
	int err;

	if (!values) {
		tc_error_input(error, "usage", "'%s' is not PLACE=VALUE", word);
		return tc_error_fix(error, -EINVAL,
				    "give one PLACE and one VALUE, or any number of PLACE=VALUE");
	}
	err = cli_place_parse(call, name, &first->place, error);
	for (u64 step = first->place.size; !err; step += first->place.size) {
		err = tc_write_parse_value(write, strsep(&values, ","), FORM_SETPCI, error);
		if (err || !values)
			break;
		write = &append(call, last)->write;
		err = step_on(call, &first->place, step, &write->place, error);
	}
	return err;
}

int cli_assignments_parse(struct cli_call *call, struct tlpcraft_error *error)
{
	struct assignment *last = NULL;
	int err = 0;

	if (call->argc == 3 && !strchr(call->argv[1], '=') && !strchr(call->argv[2], '=')) {
		struct place_write *write = &append(call, &last)->write;

		return cli_place_parse(call, call->argv[1], &write->place, error) ?:
		       tc_write_parse_value(write, call->argv[2], FORM_PLAIN, error);
	}
	for (int i = 1; !err && i < call->argc; i++)
		err = parse_word(call, call->argv[i], &last, error);
	return err;
}
