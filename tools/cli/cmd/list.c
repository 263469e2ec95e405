// SPDX-License-Identifier: GPL-2.0-only
/* list: a target's functions as a tree. */
#include "cli/command.h"
#include "cli/each.h"
#include "lib/regs/names.h"
#include "lib/target/claim.h"
#include "render/claim.h"
#include "render/function.h"
#include "render/tlp.h"
#include "tlp/text.h"

#define MAX_DEPTH	256	/* a bus number for each level; a corrupt dump may loop */
#define BRANCH		3

/**
 * struct tree - a tree being shown
 * @call: the call
 * @functions: all of the target's
 * @count: how many
 * @names: the database of names
 * @links: where each function is in the tree
 * @links.child: its first child, or NULL
 * @links.next: its next sibling, or NULL
 * @stem: the lines that lead down past this level
 */
struct tree {
	struct cli_call *call;
	const struct tlpcraft_function *functions;
	int count;
	struct names *names;
	struct links {
		const struct tlpcraft_function *child, *next;
	} *links;
	char stem[BRANCH * (MAX_DEPTH + 1) + 1];
};

static const struct listing *text_of(const struct tree *tree,
				     const struct tlpcraft_function *function)
{
	return tc_handle_listing(tree->call->session->tc, function);
}

static void print_bar(const char *stem, const struct tlpcraft_bar *bar, unsigned int number)
{
	char size[24] = "";

	if (bar->size)
		tlp_format_count(size, sizeof(size), bar->size);
	printf("%s        %sbar%u  %-5s %5s ", stem, render_colour(COLOUR_DIM), number,
	       render_bar_type(bar), size);
	if (bar->flags & TLPCRAFT_BAR_UNASSIGNED)
		printf("unassigned");
	else
		printf("at 0x%llx", bar->address);
	printf("%s%s\n", bar->flags & TLPCRAFT_BAR_PREFETCH ? ", prefetchable" : "",
	       render_colour(COLOUR_RESET));
}

static void describe(struct tree *tree, const struct tlpcraft_function *function, char *text,
		     size_t size)
{
	char class[NAMES_TEXT_SIZE], name[NAMES_TEXT_SIZE];

	if (function->path[0])
		scnprintf(text, size, "%s", basename(function->path));
	else
		scnprintf(text, size, "%s%s: %s",
			  tc_names_class(tree->names, function, text_of(tree, function), class),
			  function->flags & TLPCRAFT_FN_VIRTUAL ? " (VF)" : "",
			  tc_names_device(tree->names, function, text_of(tree, function), name));
}

static void print_function(struct tree *tree, const struct tlpcraft_function *function,
			   const char *lead)
{
	char address[DEVICE_TEXT_SIZE] = "--:--.-", name[2 * TEXT_SIZE], ids[NAMES_TEXT_SIZE];
	int room = TEXT_COLUMNS - (function->driver[0] ? (int)strlen(function->driver) + 4 : 0);

	if (!(function->flags & TLPCRAFT_FN_UNNUMBERED))
		tc_device_text(function, address);
	if (tree->call->flags.quiet) {
		puts(function->flags & TLPCRAFT_FN_UNNUMBERED ? function->path : address);
		return;
	}

	describe(tree, function, name, sizeof(name));
	room -= (int)(strlen(lead) + strlen(address) + strlen("  ffff:ffff  "));
	printf("%s%s%s%s  %s  %.*s", lead, render_colour(COLOUR_BOLD), address,
	       render_colour(COLOUR_RESET), tc_names_ids(function, text_of(tree, function), ids),
	       max_t(int, room, 20), name);
	if (function->driver[0])
		render_in(stdout, COLOUR_CYAN, "  [%s]", function->driver);
	putchar('\n');
}

static struct links *links_of(const struct tree *tree,
			      const struct tlpcraft_function *function)
{
	return &tree->links[function - tree->functions];
}

/* Going backwards leaves each function's children in the order of the list. */
static void link_functions(struct tree *tree)
{
	for (int i = tree->count; i--;) {
		const struct tlpcraft_function *function = &tree->functions[i], *parent;

		parent = tc_device_by_index(tree->call->session->tc, function->parent);
		if (!parent)
			continue;
		tree->links[i].next = links_of(tree, parent)->child;
		links_of(tree, parent)->child = function;
	}
}

static void print_bars(struct tree *tree, const struct tlpcraft_function *function)
{
	char stem[sizeof(tree->stem) + 1];

	scnprintf(stem, sizeof(stem), "%s%c", tree->stem,
		  links_of(tree, function)->child ? '|' : ' ');
	for (unsigned int i = 0; i < TLPCRAFT_NR_BARS; i++)
		if (function->bar[i].flags)
			print_bar(stem, &function->bar[i], i);
}

/* A claim that cannot be had has ended since the list was made. */
static void show_claim(struct tree *tree, const struct tlpcraft_function *function)
{
	struct cli_call *call = tree->call;
	struct tlpcraft_error ignored;
	struct tlpcraft_claim claim;
	char text[TEXT_SIZE];

	if (!(function->flags & TLPCRAFT_FN_CLAIMED) ||
	    tc_claim_find(call->session->tc, NULL, function, &claim, &ignored))
		return;
	if (cli_wants_json(call))
		cli_emit(call, render_claim_json(&claim));
	if (cli_wants_text(call) && !call->flags.quiet)
		render_line(stdout, COLOUR_CYAN, "%s         claim %s", tree->stem,
			    render_claim_summary(&claim, text));
}

static void show_tree(struct tree *tree, const struct tlpcraft_function *function,
		      unsigned int depth)
{
	const struct tlpcraft_function *child = links_of(tree, function)->child;
	bool last = !links_of(tree, function)->next;
	char *end = strchr(tree->stem, '\0');

	if (cli_wants_json(tree->call))
		cli_emit(tree->call,
			 render_function_json(tree->call->session->tc, function, tree->names));
	if (depth)
		memcpy(end, last ? "`- " : "+- ", BRANCH + 1);
	if (cli_wants_text(tree->call))
		print_function(tree, function, tree->stem);
	if (depth)
		memcpy(end, last ? "   " : "|  ", BRANCH + 1);
	if (cli_wants_text(tree->call) && !tree->call->flags.quiet)
		print_bars(tree, function);
	show_claim(tree, function);

	for (; depth < MAX_DEPTH && child; child = links_of(tree, child)->next)
		show_tree(tree, child, depth + 1);
	*end = '\0';
}

/* Each match by itself, without what is below it */
static int list_matches(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft_function *matches;
	struct tree tree = { .call = call, .count = cli_select(call, &matches, error) };

	if (tree.count < 0)
		return tree.count;
	tree.functions = matches;
	tree.links = cli_need(calloc(tree.count, sizeof(*tree.links)));
	tree.names = tc_names_open();
	for (int i = 0; i < tree.count; i++)
		show_tree(&tree, &matches[i], 0);
	tc_names_close(tree.names);
	free(tree.links);
	free(matches);
	return 0;
}

static int run_list(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);
	struct tree tree = { .call = call };
	struct tlpcraft_function top = {};

	if (tc && call->selection)
		return list_matches(call, error);
	if (!tc || (call->argc && cli_device(call, &top, error)))
		return -ENODEV;
	tree.count = tlpcraft_functions(tc, &tree.functions, error);
	if (tree.count < 0)
		return tree.count;

	tree.links = cli_need(calloc(tree.count + 1, sizeof(*tree.links)));
	link_functions(&tree);
	tree.names = tc_names_open();
	for (int i = 0; i < tree.count; i++) {
		const struct tlpcraft_function *function = &tree.functions[i];

		if (call->argc ? function->index == top.index :
				 function->parent == TLPCRAFT_NO_INDEX)
			show_tree(&tree, function, 0);
	}
	tc_names_close(tree.names);
	free(tree.links);
	return 0;
}

static const struct cli_command list_command = {
	.name = "list",
	.arguments = "[DEVICE]",
	.summary = "show the functions as a tree, with drivers, BARs and claims",
	.help = "With DEVICE, only that function and those below it. No hardware is touched.\n"
		"BAR addresses are bus addresses: what a TLP carries.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft list\n"
		"  tlpcraft -t sim list 01:00.0\n"
		"  tlpcraft list -q all:class=02,driver=none\n",
	.group = CLI_GROUP_DEVICES,
	.max_args = 1,
	.takes_device = true,
	.many = MANY_AT_ONCE,
	.run = run_list,
};

CLI_COMMAND(list_command);
