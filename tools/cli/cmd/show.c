// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft show: every named register of a function. */
#include "cli/command.h"
#include "cli/each.h"
#include "lib/ops/resolve.h"
#include "lib/regs/names.h"
#include "render/show.h"

/**
 * struct showing - a call, from its check on
 * @count: of @id; 0 for everything
 * @snapshot: the function being shown
 * @section: the part of it being shown
 * @id: what each CAPABILITY stands for; %BLOCK_HEADER for the header
 */
struct showing {
	int count;
	struct snapshot *snapshot;
	struct section *section;
	u32 id[];
};

static int show_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct showing *showing = cli_alloc(call, sizeof(*showing) + call->argc * sizeof(u32));
	int err = 0;

	call->parsed = showing;
	showing->count = call->argc - 1;
	for (int i = 0; !err && i < showing->count; i++) {
		showing->id[i] = BLOCK_HEADER;
		if (strcasecmp(call->argv[i + 1], tc_register_blocks->name))
			err = tc_capability_by_name(call->argv[i + 1], &showing->id[i], error);
	}
	return err;
}

/* @cap is NULL for the header. */
static bool is_named(const struct showing *showing, const struct capability *cap, u32 id)
{
	return cap ? tc_section_matches(&showing->snapshot->capabilities, cap, id) :
		     id == BLOCK_HEADER;
}

static bool is_asked_for(const struct showing *showing, const struct capability *cap)
{
	for (int i = 0; i < showing->count; i++)
		if (is_named(showing, cap, showing->id[i]))
			return true;
	return false;
}

static bool has(const struct showing *showing, u32 id)
{
	const struct capability_list *list = &showing->snapshot->capabilities;

	for (unsigned int i = 0; i < list->count; i++)
		if (is_named(showing, &list->entry[i], id))
			return true;
	return id == BLOCK_HEADER;
}

/* sysfs ends a read by anyone but root after the header. */
static bool needs_root(const struct cli_call *call, const struct snapshot *snapshot)
{
	return call->session->tc->type == TARGET_SYSFS &&
	       snapshot->size < tc_snapshot_full_size(&snapshot->function);
}

/* One function must have all that is asked for. Under "all", any of it will do. */
static int check_capabilities(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct showing *showing = call->parsed;
	struct place place = { .base = PLACE_CAPABILITY, .bar = TLPCRAFT_NO_BAR, .size = 1 };
	struct tlpcraft_range range;
	bool has_any = false;

	for (int i = showing->count - 1; i >= 0; i--) {
		if (has(showing, showing->id[i])) {
			has_any = true;
		} else {
			place.text = call->argv[i + 1];
			place.capability = showing->id[i];
		}
	}
	if (place.text && needs_root(call, showing->snapshot)) {
		tc_error_set(error, -EPERM, TLPCRAFT_DENIED, "not-in-source",
			     "only root can read the capabilities of %s", call->argv[0]);
		return tc_error_fix(error, -EPERM, "run it with sudo");
	}
	if (!place.text || (has_any && call->selection))
		return 0;
	/* This fails, and says why as it would for a PLACE. */
	return tc_place_resolve(&place, call->session->tc, &call->flags.request,
				&showing->snapshot->function, &range, error);
}

static void print_title(const struct cli_call *call, const struct snapshot *snapshot)
{
	char device[DEVICE_TEXT_SIZE], class[NAMES_TEXT_SIZE], name[NAMES_TEXT_SIZE];
	const struct tlpcraft_function *function = &snapshot->function;
	struct names *names;

	if (!cli_wants_text(call) || call->flags.quiet)
		return;
	names = cli_names(call);
	render_line(stdout, COLOUR_BOLD, "%s %s: %s", tc_device_text(function, device),
		    tc_names_class(names, function, snapshot->listing, class),
		    tc_names_device(names, function, snapshot->listing, name));
}

static void show_section(struct cli_call *call, const struct capability *cap)
{
	const struct showing *showing = call->parsed;
	struct section *section = showing->section;

	if (showing->count && !is_asked_for(showing, cap))
		return;
	tc_section_fill(section, showing->snapshot, cap);
	if (!cap && !section->count)
		return;
	if (cli_wants_text(call) && call->flags.quiet)
		render_section_values(stdout, cli_lead(call), section);
	else if (cli_wants_text(call))
		render_section(stdout, section);
	for (unsigned int i = 0; cli_wants_json(call) && i < (section->count ?: 1); i++)
		cli_emit(call, render_section_json(section, i));
}

static int show_vectors(struct cli_call *call, const struct snapshot *snapshot,
			struct tlpcraft_error *error)
{
	struct tlpcraft *tc = call->session->tc;
	struct msix_vectors *vectors;
	int err;

	if (tc->type == TARGET_SYSFS || tc->type == TARGET_DUMP ||
	    cli_flag(call, TLPCRAFT_F_DRY_RUN)) {
		cli_warn(call, "the MSI-X table of %s is in a BAR, which %s", call->argv[0],
			 tc->type == TARGET_DUMP ? "a dump does not hold" :
			 tc->type == TARGET_SYSFS ? "-t sysfs cannot read; -t host can" :
						    "a dry run does not read");
		return 0;
	}
	vectors = cli_need(malloc(sizeof(*vectors)));
	err = tc_msix_vectors_read(vectors, tc, &call->flags.request, snapshot, error);
	if (!err && cli_wants_text(call) && call->flags.quiet)
		render_vector_values(stdout, cli_lead(call), vectors);
	else if (!err && cli_wants_text(call))
		render_vectors(stdout, vectors);
	for (unsigned int i = 0; !err && cli_wants_json(call) && i < vectors->count; i++)
		for (unsigned int index = 0; index < VECTOR_RESULTS; index++)
			cli_emit(call, render_vector_json(vectors, i, index));
	free(vectors);
	return err;
}

static void warn_of_gaps(const struct cli_call *call, const struct snapshot *snapshot)
{
	const struct capability_list *list = &snapshot->capabilities;
	char text[TEXT_SIZE];

	if (needs_root(call, snapshot)) {
		cli_warn(call, "only root can read more of %s than its first %u bytes",
			 call->argv[0], snapshot->size);
		return;
	}
	for (enum chain chain = CHAIN_STANDARD; chain < NR_CHAINS; chain++) {
		if (tc_capability_chain_text(list, chain, text, sizeof(text)))
			cli_warn(call, "%s: %s", call->argv[0], text);
		if (list->chain[chain].end == CHAIN_CUT_SHORT)
			break;
	}
}

static int show_function(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct showing *showing = call->parsed;
	const struct snapshot *snapshot = showing->snapshot;
	const struct capability_list *list = &snapshot->capabilities;
	const struct capability *msix = tc_capability_find(list, PCI_CAP_ID_MSIX, 0);
	int err = 0;

	print_title(call, snapshot);
	show_section(call, NULL);
	for (const struct capability *cap = list->entry; cap < list->entry + list->count; cap++) {
		show_section(call, cap);
		if (cap == msix && is_asked_for(showing, cap))
			err = show_vectors(call, snapshot, error);
	}
	if (!showing->count)
		warn_of_gaps(call, snapshot);
	return err;
}

static int show_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct showing *showing = call->parsed;
	struct tlpcraft_function function;
	int err = cli_device(call, &function, error);

	if (err)
		return err;
	showing->snapshot = cli_need(malloc(sizeof(*showing->snapshot)));
	showing->section = cli_need(malloc(sizeof(*showing->section)));
	err = tc_snapshot_take_named(showing->snapshot, call->session->tc, &call->flags.request,
				     &function, error) ?:
	      tc_snapshot_check_answers(showing->snapshot, error) ?:
	      check_capabilities(call, error) ?: show_function(call, error);
	free(showing->section);
	free(showing->snapshot);
	return err;
}

static const struct cli_command show_command = {
	.name = "show",
	.arguments = "DEVICE [CAPABILITY...]",
	.summary = "print every named register of config space, with its fields",
	.help =
	"A CAPABILITY is a name that show prints (Header, Exp, AER, ACS), setpci's name (ECAP_ACS), or\n"
	"an ID (CAP10, ECAPd). Each register has the name that read and write take; @1 marks the second\n"
	"of its kind. -q prints a name and a value on each line.\n"
	"\n"
	"It only reads, and only registers that it has a name for. It reads no BAR unless MSI-X is\n"
	"asked for, which adds the table and the pending bits.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft show 03:00.0\n"
	"  tlpcraft show 03:00.0 Exp AER\n"
	"  tlpcraft show 03:00.0 MSI-X\n"
	"  tlpcraft show -t sysfs --json all ACS\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 1,
	.max_args = CLI_ANY_NUMBER,
	.takes_device = true,
	.many = MANY_EACH,
	.check = show_check,
	.run = show_run,
};

CLI_COMMAND(show_command);
