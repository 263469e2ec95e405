// SPDX-License-Identifier: GPL-2.0-only
/* list: a target's functions as a tree. */
#include "cli/command.h"
#include "lib/regs/names.h"
#include "render/tlp.h"
#include "tlp/text.h"

#define MAX_DEPTH	256	/* a bus number for each level; a corrupt dump may loop */
#define BRANCH		3

/**
 * struct listing - a tree being shown
 * @call: the call
 * @functions: all of the target's
 * @count: how many
 * @names: the database of names
 * @links: where each function is in the tree
 * @links.child: its first child, or NULL
 * @links.next: its next sibling, or NULL
 * @stem: the lines that lead down past this level
 */
struct listing {
	struct cli_call *call;
	const struct tlpcraft_function *functions;
	int count;
	struct names *names;
	struct links {
		const struct tlpcraft_function *child, *next;
	} *links;
	char stem[BRANCH * (MAX_DEPTH + 1) + 1];
};

static void emit_function(struct listing *listing, const struct tlpcraft_function *function)
{
	const struct tlpcraft_function *parent =
		tc_device_by_index(listing->call->session->tc, function->parent);
	struct json_object *result = render_result("function");
	char name[TEXT_SIZE];

	if (!(function->flags & TLPCRAFT_FN_UNNUMBERED))
		render_put_function(result, "device", function->domain, function->id);
	render_put_number(result, "domain", function->domain);
	if (parent && !(parent->flags & TLPCRAFT_FN_UNNUMBERED))
		render_put_function(result, "parent", parent->domain, parent->id);
	render_put_format(result, "vendor_id", "0x%04x", function->vendor);
	render_put_format(result, "device_id", "0x%04x", function->device);
	render_put_format(result, "class", "0x%06x", function->class_code);
	if (function->path[0])
		render_put_string(result, "path", function->path);
	render_put_string(result, "name", function->path[0] ? basename(function->path) :
			  tc_names_device(listing->names, function, name, sizeof(name)));
	if (function->driver[0])
		render_put_string(result, function->path[0] ? "model" : "driver", function->driver);
	render_put_bool(result, "bridge", function->flags & TLPCRAFT_FN_BRIDGE);
	render_put_bool(result, "virtual", function->flags & TLPCRAFT_FN_VIRTUAL);
	render_put_number(result, "config_size", function->config_size);
	render_put_bars(result, function);
	cli_emit(listing->call, result);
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

static void describe(struct listing *listing, const struct tlpcraft_function *function, char *text,
		     size_t size)
{
	char class[TEXT_SIZE], name[TEXT_SIZE];

	if (function->path[0])
		scnprintf(text, size, "%s", basename(function->path));
	else
		scnprintf(text, size, "%s%s: %s",
			  tc_names_class(listing->names, function, class, sizeof(class)),
			  function->flags & TLPCRAFT_FN_VIRTUAL ? " (VF)" : "",
			  tc_names_device(listing->names, function, name, sizeof(name)));
}

static void print_function(struct listing *listing, const struct tlpcraft_function *function,
			   const char *lead)
{
	char address[DEVICE_TEXT_SIZE] = "--:--.-", name[2 * TEXT_SIZE];
	int room = TEXT_COLUMNS - (function->driver[0] ? (int)strlen(function->driver) + 4 : 0);

	if (!(function->flags & TLPCRAFT_FN_UNNUMBERED))
		tc_device_text(function, address);
	if (listing->call->flags.quiet) {
		puts(function->flags & TLPCRAFT_FN_UNNUMBERED ? function->path : address);
		return;
	}

	describe(listing, function, name, sizeof(name));
	room -= (int)(strlen(lead) + strlen(address) + strlen("  ffff:ffff  "));
	printf("%s%s%s%s  %04x:%04x  %.*s", lead, render_colour(COLOUR_BOLD), address,
	       render_colour(COLOUR_RESET),
	       function->vendor, function->device, max_t(int, room, 20), name);
	if (function->driver[0])
		render_in(stdout, COLOUR_CYAN, "  [%s]", function->driver);
	putchar('\n');
}

static struct links *links_of(const struct listing *listing,
			      const struct tlpcraft_function *function)
{
	return &listing->links[function - listing->functions];
}

/* Going backwards leaves each function's children in the order of the list. */
static void link_functions(struct listing *listing)
{
	for (int i = listing->count; i--;) {
		const struct tlpcraft_function *function = &listing->functions[i], *parent;

		parent = tc_device_by_index(listing->call->session->tc, function->parent);
		if (!parent)
			continue;
		listing->links[i].next = links_of(listing, parent)->child;
		links_of(listing, parent)->child = function;
	}
}

static void print_bars(struct listing *listing, const struct tlpcraft_function *function)
{
	char stem[sizeof(listing->stem) + 1];

	scnprintf(stem, sizeof(stem), "%s%c", listing->stem,
		  links_of(listing, function)->child ? '|' : ' ');
	for (unsigned int i = 0; i < TLPCRAFT_NR_BARS; i++)
		if (function->bar[i].flags)
			print_bar(stem, &function->bar[i], i);
}

static void show_tree(struct listing *listing, const struct tlpcraft_function *function,
		      unsigned int depth)
{
	const struct tlpcraft_function *child = links_of(listing, function)->child;
	bool last = !links_of(listing, function)->next;
	char *end = strchr(listing->stem, '\0');

	if (cli_wants_json(listing->call))
		emit_function(listing, function);
	if (depth)
		memcpy(end, last ? "`- " : "+- ", BRANCH + 1);
	if (cli_wants_text(listing->call))
		print_function(listing, function, listing->stem);
	if (depth)
		memcpy(end, last ? "   " : "|  ", BRANCH + 1);
	if (cli_wants_text(listing->call) && !listing->call->flags.quiet)
		print_bars(listing, function);

	for (; depth < MAX_DEPTH && child; child = links_of(listing, child)->next)
		show_tree(listing, child, depth + 1);
	*end = '\0';
}

static int run_list(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);
	struct listing listing = { .call = call };
	struct tlpcraft_function top = {};

	if (!tc || (call->argc && cli_device(call, &top, error)))
		return -ENODEV;
	listing.count = tlpcraft_functions(tc, &listing.functions, error);
	if (listing.count < 0)
		return listing.count;

	listing.links = cli_need(calloc(listing.count + 1, sizeof(*listing.links)));
	link_functions(&listing);
	listing.names = tc_names_open();
	for (int i = 0; i < listing.count; i++) {
		const struct tlpcraft_function *function = &listing.functions[i];

		if (call->argc ? function->index == top.index :
				 function->parent == TLPCRAFT_NO_INDEX)
			show_tree(&listing, function, 0);
	}
	tc_names_close(listing.names);
	free(listing.links);
	return 0;
}

static const struct cli_command list_command = {
	.name = "list",
	.arguments = "[DEVICE]",
	.summary = "show the functions as a tree, with drivers and BARs",
	.help = "With DEVICE, only that function and those below it. No hardware is touched.\n"
		"BAR addresses are bus addresses: what a TLP carries.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft list\n"
		"  tlpcraft -t sim list 01:00.0\n",
	.group = CLI_GROUP_DEVICES,
	.max_args = 1,
	.takes_device = true,
	.run = run_list,
};

CLI_COMMAND(list_command);
