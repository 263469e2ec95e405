// SPDX-License-Identifier: GPL-2.0-only
/* Sorts the words of a command line, or of a script's line, into command, options and arguments. */
#include <getopt.h>

#include "cli/command.h"
#include "lib/base/event.h"
#include "lib/base/scan.h"
#include "lib/base/suggest.h"
#include "tlp/text.h"

enum common {
	OPT_TARGET,
	OPT_QUIET,
	OPT_BRIEF,
	OPT_JSON,
	OPT_EXPLAIN,
	OPT_TRACE,
	OPT_HIDE,
	OPT_DRY_RUN,
	OPT_KEEP_GOING,
	OPT_SHARED,
	OPT_FORCE,
	OPT_NO_PREDICT,
	OPT_WIDTH,
	OPT_DOMAIN,
	OPT_MAP,
	OPT_FROM,
	OPT_SEED,
	OPT_MALFORMED,
	OPT_CAPTURE,
	OPT_HELP,
	OPT_VERSION,
	NR_COMMON
};

static const struct cli_option common[NR_COMMON] = {
	[OPT_TARGET] = { "target", 't', "TARGET",
			 "host (the default), a fabric's name, sim[:FILE], sysfs or dump:FILE" },
	[OPT_QUIET] = { "quiet", 'q', NULL, "print the value alone" },
	[OPT_BRIEF] = { "brief", 'b', NULL, "read, write: name, value and fields, with no TLPs" },
	[OPT_JSON] = { "json", 0, NULL, "print one JSON object a line" },
	[OPT_EXPLAIN] = { "explain", 0, NULL, "draw each TLP's bits, and say what they mean" },
	[OPT_TRACE] = { "trace", 0, NULL, "also show the accesses made, or a fabric's every hop" },
	[OPT_HIDE] = { "hide", 0, "EVENTS",
		       "fabric: leave these out of --trace: link (its data link layer), hop..." },
	[OPT_DRY_RUN] = { "dry-run", 'n', NULL, "show what would be sent; access nothing" },
	[OPT_KEEP_GOING] = { "keep-going", 'k', NULL,
			     "go on after a failure, and exit with the highest status" },
	[OPT_SHARED] = { "shared", 0, NULL, "read a BAR although a driver has the device" },
	[OPT_FORCE] = { "force", 0, NULL,
			"write to a bridge or a driver's device; move a BAR; ask an unknown ID" },
	[OPT_NO_PREDICT] = { "no-predict", 0, NULL,
			     "make an access to a BAR although a failure is predicted" },
	[OPT_WIDTH] = { "width", 0, "BYTES",
			"size of each MMIO access: 1, 2, 4 (the default) or 8" },
	[OPT_DOMAIN] = { "domain", 0, "N", "the PCI domain (hex) for send, if several match" },
	[OPT_MAP] = { "map", 0, "FILE|NAME", "names for the registers in a device's BARs" },
	[OPT_FROM] = { "from", 0, "DEVICE", "fabric: send on that function's link" },
	[OPT_SEED] = { "seed", 0, "N", "fabric: interleave TLPs at random, repeatably" },
	[OPT_MALFORMED] = { "malformed", 0, NULL, "build, fabric: accept a TLP that breaks rules" },
	[OPT_CAPTURE] = { "capture", 'w', "FILE", "also record the TLPs, as pcap or as FILE.txt" },
	[OPT_HELP] = { "help", 'h', NULL, "describe tlpcraft, or a command" },
	[OPT_VERSION] = { "version", 0, NULL, "print the version" },
};

static const u32 request_flags[NR_COMMON] = {
	[OPT_TRACE] = TLPCRAFT_F_TRACE,
	[OPT_DRY_RUN] = TLPCRAFT_F_DRY_RUN,
	[OPT_KEEP_GOING] = TLPCRAFT_F_KEEP_GOING,
	[OPT_SHARED] = TLPCRAFT_F_SHARED,
	[OPT_FORCE] = TLPCRAFT_F_FORCE,
	[OPT_NO_PREDICT] = TLPCRAFT_F_NO_PREDICT,
	[OPT_MALFORMED] = TLPCRAFT_F_MALFORMED,
};

/**
 * struct cli_given - one of a command's own options, as it was typed
 * @next: the one typed after it
 * @name: its long form; NULL if its letter was typed, until the command is known
 * @letter: its short form, if that was typed
 * @value: its argument, or ""
 */
struct cli_given {
	struct cli_given *next;
	const char *name;
	char letter;
	const char *value;
};

#define MAX_OPTIONS	128
#define LONG_OPTION	0x100	/* getopt_long() returns this plus the index */
#define NOT_AN_OPTION	1

/* Every command's options together, since they may come before the command does. */
static struct option longs[MAX_OPTIONS + 1];
static const struct cli_option *offered[MAX_OPTIONS];
static char shorts[2 * MAX_OPTIONS + 3] = "-:";

const struct cli_option *cli_common_option_at(unsigned int index)
{
	return index < NR_COMMON ? &common[index] : NULL;
}

static void offer_to_getopt(const struct cli_option *option)
{
	char *end = strchr(shorts, '\0');
	int i = 0;

	if (option->letter && !strchr(shorts, option->letter)) {
		end[0] = option->letter;
		end[1] = option->argument ? ':' : '\0';
	}
	while (longs[i].name && strcmp(longs[i].name, option->name))
		i++;
	if (i == MAX_OPTIONS)
		return;
	longs[i] = (struct option){ option->name, !!option->argument, NULL, LONG_OPTION + i };
	offered[i] = option;
}

static void gather_options(void)
{
	const struct cli_command *command;

	for (unsigned int i = 0; i < NR_COMMON; i++)
		offer_to_getopt(&common[i]);
	for (unsigned int i = 0; (command = cli_command_at(i)); i++)
		for (const struct cli_option *own = command->options; own && own->name; own++)
			offer_to_getopt(own);
}

static int set_number(struct cli_flags *flags, enum common option, const char *text,
		      struct tlpcraft_error *error)
{
	u64 value;

	if (option == OPT_WIDTH) {
		if (tlp_parse_decimal(text, &value) || value > 8 || !is_power_of_2(value))
			return tc_error_input(error, "usage", "--width %s: expected 1, 2, 4 or 8",
					      text);
		flags->request.width = value;
	} else if (option == OPT_DOMAIN) {
		if (tlp_parse_hex(text, &value) || value > U32_MAX)
			return tc_error_input(error, "usage", "--domain %s: expected a hex number",
					      text);
		flags->request.has_domain = true;
		flags->request.domain = value;
	} else if (option == OPT_SEED && tlp_parse_decimal(text, &value)) {
		return tc_error_input(error, "usage", "--seed %s: expected a number", text);
	}
	return 0;
}

static int set_common(struct cli_call *call, enum common option, struct tlpcraft_error *error)
{
	struct cli_flags *flags = &call->flags;
	const char **texts[NR_COMMON] = {
		[OPT_TARGET] = &flags->target, [OPT_MAP] = &flags->map, [OPT_FROM] = &flags->from,
		[OPT_SEED] = &flags->seed, [OPT_CAPTURE] = &flags->capture,
	};
	bool *switches[NR_COMMON] = {
		[OPT_QUIET] = &flags->quiet, [OPT_JSON] = &flags->json, [OPT_HELP] = &flags->help,
		[OPT_EXPLAIN] = &flags->explain, [OPT_VERSION] = &flags->version,
		[OPT_BRIEF] = &flags->brief,
	};

	/* A fix that is pasted into a session names the session's target. */
	if (call->line && option == OPT_TARGET && !strcmp(optarg, cli_target_name(call->session)))
		return 0;
	if (call->line && (option == OPT_TARGET || option == OPT_SEED || option == OPT_CAPTURE)) {
		tc_error_input(error, "usage", "--%s holds for a whole script",
			       common[option].name);
		return tc_error_fix(error, -EINVAL, "give it on the command line");
	}
	flags->request.flags |= request_flags[option];
	if (texts[option])
		*texts[option] = optarg;
	if (switches[option])
		*switches[option] = true;
	if (option == OPT_HIDE)
		return tc_event_parse_list(optarg, &flags->hidden, error);
	return set_number(flags, option, optarg, error);
}

static int take_option(struct cli_call *call, int found, struct tlpcraft_error *error)
{
	struct cli_given **last = &call->given;

	for (enum common option = 0; option < NR_COMMON; option++)
		if (found == LONG_OPTION + (int)option || found == common[option].letter)
			return set_common(call, option, error);

	while (*last)
		last = &(*last)->next;
	*last = cli_alloc(call, sizeof(**last));
	(*last)->value = optarg ?: "";
	if (found >= LONG_OPTION)
		(*last)->name = longs[found - LONG_OPTION].name;
	else
		(*last)->letter = (char)found;
	return 0;
}

static int missing_argument(struct cli_call *call, const char *word, struct tlpcraft_error *error)
{
	for (int i = 0; longs[i].name; i++)
		if (optopt == LONG_OPTION + i || optopt == offered[i]->letter)
			call->unfinished = offered[i];
	return tc_error_input(error, "usage", "%s needs an argument", word);
}

static int bad_option(const char *word, struct tlpcraft_error *error)
{
	struct suggestion near;

	if (optopt >= LONG_OPTION)
		return tc_error_input(error, "usage", "--%s takes no argument",
				      longs[optopt - LONG_OPTION].name);

	if (optopt)
		tc_error_input(error, "usage", "there is no option -%c", optopt);
	else
		tc_error_input(error, "usage", "there is no option %s", word);
	tc_suggest_init(&near, optopt ? "" : word + strspn(word, "-"));
	for (const struct option *option = longs; option->name; option++)
		tc_suggest_offer(&near, option->name);
	if (tc_suggest_text(&near))
		return tc_error_fix(error, -EINVAL, "did you mean --%s?", near.best[0]);
	return tc_error_fix(error, -EINVAL, "see the options with: tlpcraft --help");
}

/* Reads on after an error, so that a --json further along still shapes its report. */
static int take_options(struct cli_call *call, int argc, char **argv, struct tlpcraft_error *error)
{
	char **words = cli_alloc(call, (argc + 2) * sizeof(*words));
	struct tlpcraft_error later;
	int found, err = 0;

	if (!longs[0].name)
		gather_options();
	words[0] = "tlpcraft";
	memcpy(words + 1, argv, argc * sizeof(*words));

	optind = 0;
	while ((found = getopt_long(argc + 1, words, shorts, longs, NULL)) != -1) {
		struct tlpcraft_error *to = err ? &later : error;

		if (found == NOT_AN_OPTION)
			call->argv[call->argc++] = optarg;
		else if (found == ':')
			err = missing_argument(call, words[optind - 1], to);
		else if (found == '?')
			err = bad_option(words[optind - 1], to);
		else
			err = take_option(call, found, to) ?: err;
	}
	call->nr_verbatim = max_t(int, argc + 1 - optind, 0);
	while (optind <= argc)
		call->argv[call->argc++] = words[optind++];
	return err;
}

static int take_command(struct cli_call *call, struct tlpcraft_error *error)
{
	struct suggestion near;

	if (call->argc && tc_is_word(call->argv[0], "help")) {
		call->flags.help = true;
		call->argc--;
		call->argv++;
	}
	if (!call->argc)
		return 0;

	call->command = cli_command_find(call->argv[0]);
	if (call->command) {
		call->argc--;
		call->argv++;
		return 0;
	}

	tc_error_input(error, "usage", "there is no command '%s'", call->argv[0]);
	tc_suggest_init(&near, call->argv[0]);
	for (unsigned int i = 0; cli_command_at(i); i++)
		if (!cli_command_at(i)->hidden)
			tc_suggest_offer(&near, cli_command_at(i)->name);
	if (tc_suggest_text(&near))
		return tc_error_fix(error, -EINVAL, "did you mean %s?", near.text);
	return tc_error_fix(error, -EINVAL, "see the commands with: tlpcraft --help");
}

static int claim_option(const struct cli_command *command, struct cli_given *given,
			struct tlpcraft_error *error)
{
	for (const struct cli_option *own = command->options; own && own->name; own++) {
		if (given->name ? !strcmp(own->name, given->name) : own->letter == given->letter) {
			given->name = own->name;
			return 0;
		}
	}
	if (given->name)
		tc_error_input(error, "usage", "%s takes no option --%s", command->name,
			       given->name);
	else
		tc_error_input(error, "usage", "%s takes no option -%c", command->name,
			       given->letter);
	return tc_error_fix(error, -EINVAL, "see its options with: tlpcraft %s --help",
			    command->name);
}

/* Most lines of a script have none, and their words are then their arguments as they stand. */
static bool has_options(const struct cli_call *call, int argc, char *const *argv)
{
	const struct cli_command *first;
	int i = 0;

	while (i < argc && argv[i][0] != '-')
		i++;
	if (i == argc)
		return false;
	first = call->line ? cli_command_find(argv[0]) : NULL;
	return !first || !first->verbatim;
}

/* Fills in @call from words that outlive it, and end in NULL. It may be left without a command. */
int cli_parse(struct cli_call *call, int argc, char **argv, struct tlpcraft_error *error)
{
	struct tlpcraft_error later;
	int err = 0;

	call->flags = call->session->flags;
	if (has_options(call, argc, argv)) {
		call->argv = cli_alloc(call, (argc + 1) * sizeof(*argv));
		err = take_options(call, argc, argv, error);
	} else {
		call->argv = argv;
		call->argc = argc;
	}

	/* Completion needs the command even after a bad option. */
	err = take_command(call, err ? &later : error) ?: err;
	for (struct cli_given *given = call->given; !err && call->command && given;
	     given = given->next)
		err = claim_option(call->command, given, error);
	return err;
}

const char *cli_option_nth(const struct cli_call *call, const char *name, unsigned int nth)
{
	for (const struct cli_given *given = call->given; given; given = given->next)
		if (!strcmp(given->name, name) && !nth--)
			return given->value;
	return NULL;
}

const char *cli_option(const struct cli_call *call, const char *name)
{
	const char *value = NULL;

	for (const struct cli_given *given = call->given; given; given = given->next)
		if (!strcmp(given->name, name))
			value = given->value;
	return value;
}

static const char *get_setting(const void *call, const char *name)
{
	return cli_option(call, name);
}

struct settings cli_settings(const struct cli_call *call)
{
	return (struct settings){ get_setting, call };
}

int cli_option_count(const struct cli_call *call, const char *name, u64 *value,
		     struct tlpcraft_error *error)
{
	const char *text = cli_option(call, name);

	if (text && tlp_parse_count(text, value))
		return tc_error_input(error, "usage",
				      "--%s %s: expected a count, such as 512 or 4K", name, text);
	return 0;
}

int cli_option_duration(const struct cli_call *call, const char *name, u64 *ns,
			struct tlpcraft_error *error)
{
	const char *text = cli_option(call, name);

	if (text && tlp_parse_duration(text, ns))
		return tc_error_input(error, "usage",
				      "--%s %s: expected a time, such as 10ms or 1.5s", name, text);
	return 0;
}
