// SPDX-License-Identifier: GPL-2.0-only
/*
 * What an argument can be is read from its command's usage line, so a new command
 * is completed without a word being added here.
 */
#include "cli/access/place.h"
#include "cli/fabric.h"
#include "cli/shell/complete.h"
#include "lib/ops/jobs/jobs.h"
#include "lib/ops/select.h"
#include "lib/regs/map.h"
#include "lib/regs/tables/msix_table.h"
#include "tlp/field.h"

#define SPACES		" \t"
#define MAP_ARGUMENT	"FILE|NAME"

/**
 * struct context - what a line says before its last word
 * @completion: receives the candidates
 * @word: the last word, perhaps empty
 * @call: the words before it, parsed as any command line is
 */
struct context {
	struct completion *completion;
	const char *word;
	struct cli_call call;
};

static __printf(2, 3) void offer(const struct context *context, const char *format, ...)
{
	struct completion *completion = context->completion;
	char text[2 * REGISTER_NAME_SIZE], **words;
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	if (strncasecmp(text, context->word, strlen(context->word)))
		return;
	for (size_t i = 0; i < completion->count; i++)
		if (!strcmp(completion->words[i], text))
			return;
	words = cli_need(reallocarray(completion->words, completion->count + 1, sizeof(*words)));
	words[completion->count++] = cli_need(strdup(text));
	completion->words = words;
}

static void offer_options(const struct context *context)
{
	const struct cli_command *command = context->call.command;

	for (unsigned int i = 0; cli_common_option_at(i); i++)
		offer(context, "--%s", cli_common_option_at(i)->name);
	for (int i = 0; command && command->options && command->options[i].name; i++)
		offer(context, "--%s", command->options[i].name);
}

static void offer_commands(const struct context *context)
{
	const struct cli_command *command;

	for (unsigned int i = 0; (command = cli_command_at(i)); i++)
		if (!command->hidden && !(command->top_level && context->call.session->scripted))
			offer(context, "%s", command->name);
}

static void offer_functions(const struct context *context, struct tlpcraft *tc)
{
	const struct tlpcraft_function *list;
	struct tlpcraft_error ignored;
	int count = tlpcraft_functions(tc, &list, &ignored);

	for (int i = 0; i < count; i++) {
		if (list[i].domain || !strncmp(context->word, "000", 3))
			offer(context, "%04x:" TLP_ID_FMT, list[i].domain, TLP_ID_ARGS(list[i].id));
		else if (!(list[i].flags & TLPCRAFT_FN_UNNUMBERED))
			offer(context, TLP_ID_FMT, TLP_ID_ARGS(list[i].id));
		if (list[i].path[0])
			offer(context, "%s", cli_fabric_function_name(&list[i]));
	}
}

static void offer_devices(const struct context *context)
{
	const struct cli_session *session = context->call.session;
	const char *name = context->call.flags.target ?: cli_target_name(session);
	struct tlpcraft_error ignored;
	char term[REGISTER_NAME_SIZE];
	struct tlpcraft *tc;

	if (context->call.command && context->call.command->many && !context->call.unfinished) {
		offer(context, "all");
		for (unsigned int i = 0; tc_selection_offer(i, term, sizeof(term)); i++)
			if (tc_is_selection(context->word))
				offer(context, "all:%s", term);
	}
	if (session->tc && !strcmp(name, cli_target_name(session))) {
		offer_functions(context, session->tc);
		return;
	}
	/* sysfs lists the same functions, also to whoever has only just typed "sudo". */
	tc = tlpcraft_open(tc_target_type_of(name) == TARGET_HOST ? "sysfs" : name, &ignored);
	if (tc)
		offer_functions(context, tc);
	tlpcraft_close(tc);
}

static const struct register_block *load_map(const struct context *context)
{
	const struct register_block *map;
	struct tlpcraft_error ignored;

	cli_map(context->call.flags.map, &map, &ignored);
	return map;
}

static bool find_register(const struct context *context, const char *name,
			  struct register_ref found[2])
{
	const struct register_block *map = load_map(context);

	return (map && tc_register_lookup(map, name, found)) ||
	       tc_register_lookup(NULL, name, found);
}

/* After a dot: the fields of a register, or the registers and fields of a block. */
static void offer_members(const struct context *context, const char *head)
{
	struct register_ref found[2];
	char name[REGISTER_NAME_SIZE];

	if (find_register(context, head, found) && !found->field)
		for_each_field(field, found->reg)
			offer(context, "%s.%s",
			      strcasecmp(head, found->reg->name) ? head : found->reg->name,
			      field->name);
	for_each_block(block) {
		if (strcasecmp(head, block->name) && strcasecmp(head, block->alias ?: block->name))
			continue;
		for_each_register(reg, block) {
			offer(context, "%s.%s", head, reg->name);
			for_each_field(field, reg) {
				scnprintf(name, sizeof(name), "%s.%s", head, field->name);
				if (block->qualify && tc_register_lookup(NULL, name, found) == 1)
					offer(context, "%s", name);
			}
		}
	}
}

static void offer_vector(const struct context *context, int length)
{
	for_each_register(reg, &tc_msix_entry) {
		offer(context, "%.*s.%s", length, context->word, reg->name);
		for_each_field(field, reg)
			offer(context, "%.*s.%s", length, context->word, field->name);
	}
	offer(context, "%.*s.Pending", length, context->word);
}

static void offer_places(const struct context *context)
{
	const struct register_block *map = load_map(context);
	const char *dot = strchr(context->word, '.');
	char name[REGISTER_NAME_SIZE];
	unsigned int vector;
	size_t length = tc_msix_skip_vector(context->word, &vector);

	if (length) {
		offer_vector(context, (int)length);
		return;
	}
	/* A field's name may have a dot too, as ASPM_L1.2 has. */
	for (const char *each = dot; each; each = strchr(each + 1, '.')) {
		scnprintf(name, sizeof(name), "%.*s", (int)(each - context->word), context->word);
		offer_members(context, name);
	}
	if (dot)
		return;
	if (map)
		for_each_register(reg, map)
			offer(context, "%s", reg->name);
	for (unsigned int bar = 0; bar < TLPCRAFT_NR_BARS; bar++)
		offer(context, "bar%u", bar);
	offer(context, "buffer");
	if (context->call.command->reads_rom)
		offer(context, "rom");
	for_each_block(block) {
		offer(context, "%s.", block->name);
		for_each_register(reg, block) {
			tc_register_ref_name(&(struct register_ref){ block, reg }, name);
			if (!strchr(name, '.'))
				offer(context, "%s", name);
			if (!strchr(name, '.') && reg->alias)
				offer(context, "%s", reg->alias);
		}
	}
	for (unsigned int i = 0; tc_capability_name_at(i); i++)
		offer(context, "%s", tc_capability_name_at(i));
}

static void offer_capabilities(const struct context *context)
{
	for_each_block(block)
		offer(context, "%s", block->name);
	for (unsigned int i = 0; tc_capability_name_at(i); i++)
		offer(context, "%s", tc_capability_name_at(i));
}

static void offer_meanings(const struct context *context)
{
	const char *place = context->call.argv[context->call.argc - 1];
	const struct field_meaning *each;
	struct register_ref found[2];

	if (!find_register(context, place, found) || !found->field)
		return;
	for (each = found->field->meanings; each && each->text; each++)
		offer(context, "%s", each->text);
}

/* The word of the usage line that stands for the argument; options in it do not count. */
static void usage_word(const struct context *context, char *word, size_t size)
{
	const char *usage = context->call.command->arguments ?: "";
	int argument = 0;

	for (*word = '\0'; *usage && *usage != '|'; usage += strspn(usage, " ")) {
		bool option = !strncmp(usage, "[-", 2);
		size_t length = option ? strcspn(usage, "]") : 0;

		length += strcspn(usage + length, " ");
		if (!option)
			scnprintf(word, size, "%.*s", (int)length, usage);
		if (!option && argument++ == context->call.argc)
			return;
		usage += length;
	}
	if (!strstr(word, "..."))
		*word = '\0';
}

/* The words in lower case with which the forms of a usage line begin. */
static void offer_actions(const struct context *context)
{
	for (const char *form = context->call.command->arguments; form;
	     form = strstr(form, " | ")) {
		form += strspn(form, " |");
		if (islower((unsigned char)*form))
			offer(context, "%.*s", (int)strcspn(form, " "), form);
	}
}

static void offer_keys(const struct context *context, bool to_set)
{
	for (int key = 0; key < FABRIC_NR_KEYS; key++)
		if (!to_set || fabric_keys[key].use == FABRIC_RUNTIME)
			offer(context, "%s%s", fabric_keys[key].name, to_set ? "=" : "");
}

static void offer_map(void *context, const char *name)
{
	offer(context, "%s", name);
}

/* An installed map if one begins with the word, or else a file. */
static void offer_maps(const struct context *context)
{
	if (*context->word)
		tc_map_visit_installed(offer_map, (void *)context);
	context->completion->files = !context->completion->count;
}

static void offer_argument(const struct context *context)
{
	char usage[REGISTER_NAME_SIZE];

	usage_word(context, usage, sizeof(usage));
	if (islower((unsigned char)*usage)) {
		offer_actions(context);
		return;
	}
	if (!strcmp(usage, MAP_ARGUMENT))
		offer_maps(context);
	if (strstr(usage, "KEY") && context->call.command->group == CLI_GROUP_FABRICS)
		offer_keys(context, strchr(usage, '='));
	if (strstr(usage, "DEVICE"))
		offer_devices(context);
	if (strstr(usage, "PLACE"))
		offer_places(context);
	if (strstr(usage, "CAPABILITY"))
		offer_capabilities(context);
	if (strstr(usage, "VALUE[:MASK]") && context->call.argc)
		offer_meanings(context);
	if (strstr(usage, "VALUE[:MASK]") && *context->word == '@')
		offer(context, "@buffer");
	for (u8 speed = 1; strstr(usage, "SPEED") && speed <= FASTEST_SPEED; speed++)
		offer(context, "%s", tc_speed_text(speed));
	for (int kind = 0; strstr(usage, "KIND") && kind < TLP_NR_KINDS; kind++)
		if (tlp_kinds[kind].name)
			offer(context, "%s", tlp_kinds[kind].name);
	for (int field = 0; strstr(usage, "FIELD=") && field < TLP_NR_FIELDS; field++)
		offer(context, "%s=", tlp_fields[field].name);
	context->completion->files = !context->completion->count &&
				     strstr(*usage ? context->call.command->arguments : "",
					    "FILE") &&
				     !strstr(usage, "PLACE") && strcmp(usage, "DEVICE") &&
				     strcmp(usage, "NAME");
}

static void offer_option_argument(const struct context *context, const struct cli_option *option)
{
	static const char *const targets[] = { TLPCRAFT_HOST, "sim", "sysfs", "dump:" };

	for (size_t i = 0; option->letter == 't' && i < ARRAY_SIZE(targets); i++)
		offer(context, "%s", targets[i]);
	for (int mode = TLPCRAFT_IRQ_MSIX; mode <= TLPCRAFT_IRQ_NONE; mode++)
		if (!strcmp(option->name, "irq"))
			offer(context, "%s", tlpcraft_irq_name(mode));
	for (unsigned int i = 0; !strcmp(option->name, "method") && tc_reset_method_at(i); i++)
		offer(context, "%s", tc_reset_method_at(i));
	if (strstr(option->argument, "DEVICE"))
		offer_devices(context);
	context->completion->files = strstr(option->argument, "FILE");
	if (!strcmp(option->argument, MAP_ARGUMENT))
		offer_maps(context);
}

void cli_complete(struct completion *completion, struct cli_session *session, const char *line)
{
	struct cli_memory memory = {};
	struct context context = { completion, .call = { .session = session, .memory = &memory } };
	struct cli_call *call = &context.call;
	size_t start = strlen(line);
	struct tlpcraft_error ignored;
	char *rest, **words;
	int count = 0;

	*completion = (struct completion){};
	while (start && !strchr(SPACES, line[start - 1]))
		start--;
	context.word = line + start;
	rest = memcpy(cli_alloc(call, start + 1), line, start);
	words = cli_alloc(call, (start + 1) * sizeof(*words));
	while ((words[count] = strtok_r(rest, SPACES, &rest)))
		count++;
	cli_parse(call, count, words, &ignored);

	if (call->unfinished)
		offer_option_argument(&context, call->unfinished);
	else if (context.word[0] == '-')
		offer_options(&context);
	else if (call->command)
		offer_argument(&context);
	else if (!call->argc)
		offer_commands(&context);
	cli_memory_release(&memory);
}

void cli_completion_release(struct completion *completion)
{
	for (size_t i = 0; i < completion->count; i++)
		free(completion->words[i]);
	free(completion->words);
}
