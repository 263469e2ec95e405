// SPDX-License-Identifier: GPL-2.0-only
/* What a job is about to do, and what it has left. */
#include "render/job.h"
#include "tlp/text.h"

#define BIT_NAME_SIZE	sizeof("bit31")

/* A step's sentence is "About to VERB DEVICE [LINK HOW] REST". */
static const struct {
	const char *name;
	const char *verb;
	const char *link;
	const char *rest;
} actions[] = {
	[JOB_RESET_FUNCTION] = { "reset-function", "reset", " by ", "" },
	[JOB_RESET_BUS] = { "reset-bus", "reset the bus below", NULL, "" },
	[JOB_RESET_AND_RESCAN] = { "reset-and-rescan", "remove all below", NULL,
				   ", reset its bus and rescan" },
	[JOB_RETRAIN] = { "retrain", "retrain the link below", " to ", "" },
	[JOB_REMOVE] = { "remove", "remove", NULL, "" },
	[JOB_RELOAD] = { "remove-and-rescan", "remove", NULL, " and rescan" },
	[JOB_RELOAD_IF_NEEDED] = { "remove-and-rescan-if-needed", "remove", NULL, " and rescan" },
	[JOB_RESCAN] = { "rescan", "rescan every bus", NULL, "" },
};

static void print_identity(FILE *out, const struct tlpcraft_function *function)
{
	char name[DEVICE_TEXT_SIZE];

	fprintf(out, "  %s  %04x:%04x", tc_device_text(function, name), function->vendor,
		function->device);
	if (function->path[0])
		fprintf(out, "  %s", basename(function->path));
}

void render_step_text(FILE *out, const struct job_step *step, bool dry_run)
{
	const char *link = actions[step->action].link;
	char name[DEVICE_TEXT_SIZE];
	bool any = false;

	if (step->action == JOB_RELOAD_IF_NEEDED)
		fputs("Only if the BARs then do not fit, would ", out);
	else
		fputs(dry_run ? "Would " : "About to ", out);
	fputs(actions[step->action].verb, out);
	if (step->at)
		fprintf(out, " %s", tc_device_text(step->at, name));
	fprintf(out, "%s%s%s", link ?: "", link ? step->how : "", actions[step->action].rest);
	for_each_disturbed(member, step->census) {
		fputs(any ? "" : ". That disturbs:\n", out);
		any = true;
		print_identity(out, &member->function);
		if (member->user[0])
			render_in(out, COLOUR_YELLOW, "  in use by %s", member->user);
		fputc('\n', out);
	}
	fputs(any ? "" : ". That disturbs no function.\n", out);
}

/* On a fabric, that member holds the model. */
static const char *driver_of(const struct tlpcraft_function *function)
{
	return function->path[0] ? "" : function->driver;
}

static void put_identity(struct json_object *object, const struct tlpcraft_function *function)
{
	render_put_function(object, "device", function->domain, function->id);
	render_put_ids(object, function, NULL);
	if (driver_of(function)[0])
		render_put_string(object, "driver", function->driver);
}

struct json_object *render_step_json(const struct job_step *step)
{
	struct json_object *result = render_result("step"), *disturbs;

	render_put_string(result, "action", actions[step->action].name);
	if (step->at)
		render_put_function(result, "device", step->at->domain, step->at->id);
	if (step->how)
		render_put_string(result, step->action == JOB_RETRAIN ? "speed" : "method",
				  step->how);
	disturbs = render_put_array(result, "disturbs");
	for_each_disturbed(member, step->census) {
		struct json_object *entry = render_append(disturbs);

		put_identity(entry, &member->function);
		render_put_bool(entry, "in_use", member->user[0]);
	}
	return result;
}

static const char *bar_text(const struct tlpcraft_bar *bar, char text[TEXT_SIZE])
{
	int at = bar->flags ? tlp_format_count(text, TEXT_SIZE, bar->size) : 0;

	if (!bar->flags || bar->flags & TLPCRAFT_BAR_UNASSIGNED)
		scnprintf(text + at, TEXT_SIZE - at, "%s", at ? " without an address" : "none");
	else
		scnprintf(text + at, TEXT_SIZE - at, " at 0x%llx", (u64)bar->address);
	return text;
}

typedef void change_fn(void *context, const char *what, const char *old, const char *now);

static int note(change_fn *show, void *context, const char *what, const char *old, const char *now)
{
	if (!strcmp(old, now))
		return 0;
	if (show)
		show(context, what, old, now);
	return 1;
}

/* Returns how many things differ, and gives each to @show unless that is NULL. */
static int changes(const struct job_member *before, const struct job_member *after,
		   change_fn *show, void *context)
{
	const struct tlpcraft_function *pair[2] = { &before->function, &after->function };
	char text[2][TEXT_SIZE], what[sizeof("bar0")];
	int count = note(show, context, "address", tc_device_text(pair[0], text[0]),
			 tc_device_text(pair[1], text[1]));

	for (int i = 0; i < 2; i++)
		scnprintf(text[i], TEXT_SIZE, "%04x:%04x", pair[i]->vendor, pair[i]->device);
	count += note(show, context, "id", text[0], text[1]);
	for (int i = 0; i < 2; i++)
		scnprintf(text[i], TEXT_SIZE, "%06x", pair[i]->class_code);
	count += note(show, context, "class", text[0], text[1]);
	for (int bar = 0; bar < TLPCRAFT_NR_BARS; bar++) {
		scnprintf(what, sizeof(what), "bar%d", bar);
		count += note(show, context, what, bar_text(&pair[0]->bar[bar], text[0]),
			      bar_text(&pair[1]->bar[bar], text[1]));
	}
	return count + note(show, context, "driver", *driver_of(pair[0]) ? pair[0]->driver : "none",
			    *driver_of(pair[1]) ? pair[1]->driver : "none");
}

static const char *fate(const struct job_member *before, const struct job_member *after)
{
	if (!before || !after)
		return before ? "gone" : "new";
	return changes(before, after, NULL, NULL) ? "changed" : "unchanged";
}

static void print_change(void *out, const char *what, const char *old, const char *now)
{
	fprintf(out, "      %-7s  %s -> %s\n", what, old, now);
}

static void print_new(FILE *out, const struct tlpcraft_function *function)
{
	char text[TEXT_SIZE];

	for (int bar = 0; bar < TLPCRAFT_NR_BARS; bar++)
		if (function->bar[bar].flags)
			fprintf(out, "      bar%-4d  %s\n", bar,
				bar_text(&function->bar[bar], text));
	if (function->driver[0])
		fprintf(out, "      driver   %s\n", function->driver);
}

void render_fate_text(FILE *out, const struct job_member *before, const struct job_member *after)
{
	print_identity(out, &(after ?: before)->function);
	if (after && after->problem[0])
		render_line(out, COLOUR_RED, "  %s", after->problem);
	else
		fprintf(out, "  %s%s\n", after ? "answers, " : "", fate(before, after));
	if (before && after)
		changes(before, after, print_change, out);
	else if (after)
		print_new(out, &after->function);
}

static void put_change(void *array, const char *what, const char *old, const char *now)
{
	struct json_object *change = render_append(array);

	render_put_string(change, "what", what);
	render_put_string(change, "old", old);
	render_put_string(change, "new", now);
}

void render_put_fate(struct json_object *object, const struct job_member *before,
		     const struct job_member *after)
{
	put_identity(object, &(after ?: before)->function);
	render_put_string(object, "state", fate(before, after));
	if (!after)
		return;
	render_put_bars(object, &after->function);
	if (before)
		changes(before, after, put_change, render_put_array(object, "changes"));
	if (after->problem[0])
		render_put_string(object, "problem", after->problem);
}

static const char *bit_name(const struct register_info *reg, unsigned int bit,
			    char text[BIT_NAME_SIZE])
{
	for_each_field(field, reg)
		if (field->low == bit && field->high == bit)
			return field->name;
	scnprintf(text, BIT_NAME_SIZE, "bit%u", bit);
	return text;
}

void render_errors_text(FILE *out, const struct error_list *list)
{
	for (const struct error_status *at = list->status; at < list->status + list->count; at++) {
		char names[32 * REGISTER_TEXT_SIZE] = "", text[BIT_NAME_SIZE];
		int length = 0, digits = 2 * at->reg->size;

		for (u32 bits = at->set; bits; bits &= bits - 1)
			length += scnprintf(names + length, sizeof(names) - length, "%s%s",
					    length ? " " : "",
					    bit_name(at->reg, __ffs(bits), text));
		render_folded(out, fprintf(out, "  %-12s  0x%0*x%*s  ", at->name, digits, at->set,
					   8 - digits, ""), names);
	}
	if (list->has_header)
		fprintf(out, "  %-12s  %08x %08x %08x %08x\n", "HeaderLog", list->header[0],
			list->header[1], list->header[2], list->header[3]);
}

static void put_bits(struct json_object *array, const struct register_info *reg, u32 bits)
{
	char text[BIT_NAME_SIZE];

	for (; bits; bits &= bits - 1)
		render_append_string(array, bit_name(reg, __ffs(bits), text));
}

void render_put_errors(struct json_object *object, const struct error_list *list)
{
	struct json_object *registers = render_put_array(object, "registers");

	for (const struct error_status *at = list->status; at < list->status + list->count; at++) {
		struct json_object *entry = render_append(registers);

		render_put_string(entry, "register", at->name);
		render_put_format(entry, "offset", "0x%x", at->offset);
		render_put_format(entry, "value", "0x%0*x", 2 * at->reg->size, at->set);
		put_bits(render_put_array(entry, "errors"), at->reg, at->set);
		if (at->left)
			put_bits(render_put_array(entry, "still_set"), at->reg, at->left);
	}
	if (list->has_header)
		render_put_format(object, "header_log", "%08x %08x %08x %08x", list->header[0],
				  list->header[1], list->header[2], list->header[3]);
}
