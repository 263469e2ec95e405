// SPDX-License-Identifier: GPL-2.0-only
/* build: make a TLP from fields, and show it. */
#include "cli/command.h"
#include "render/tlp.h"
#include "tlp/field.h"
#include "tlp/message.h"
#include "tlp/text.h"

#define HELP_COLUMNS	96

static int check_build(struct cli_call *call, struct tlpcraft_error *error)
{
	u8 wire[TLP_MAX_SIZE];
	int size = tlpcraft_build((const char *const *)call->argv, call->flags.request.flags, wire,
				  error);

	if (size < 0)
		return size;
	call->parsed = cli_alloc(call, sizeof(struct tlp));
	return tlp_parse(call->parsed, memcpy(cli_alloc(call, size), wire, size), size);
}

static void print_bare(const struct tlp *tlp)
{
	char text[TLP_MAX_SIZE / 4 * sizeof("00000000")];
	u8 wire[TLP_MAX_SIZE];

	tlp_format_dws(text, sizeof(text), wire, tlp_encode(tlp, wire));
	puts(text);
}

static int run_build(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct tlp *tlp = call->parsed;

	if (cli_wants_json(call)) {
		struct json_object *result = render_result("tlp");

		render_put_tlp(result, tlp);
		cli_emit(call, result);
	}
	if (!cli_wants_text(call))
		return 0;
	if (call->flags.quiet) {
		print_bare(tlp);
		return 0;
	}

	render_tlp(stdout, "", tlp, NULL);
	render_tlp_details(stdout, tlp, call->flags.explain);
	return 0;
}

static int print_wrapped(int column, const char *word)
{
	if (!column || column + strlen(word) > HELP_COLUMNS)
		column = printf("\n ") - 1;
	return column + printf(" %s", word);
}

static void print_tables(void)
{
	int column = 0;

	fputs("\nKinds:", stdout);
	for (enum tlp_kind kind = TLP_MRD; kind < TLP_NR_KINDS; kind++)
		column = print_wrapped(column, tlp_kinds[kind].name);

	puts("\n\nFields:");
	for (enum tlp_field field = 0; field < TLP_NR_FIELDS; field++)
		printf("  %-14s %s\n", tlp_fields[field].name, tlp_fields[field].help);

	fputs("\nMessages:", stdout);
	column = 0;
	for (unsigned int i = 0; tlp_message_at(i); i++)
		column = print_wrapped(column, tlp_message_at(i)->name);
	putchar('\n');
}

static const struct cli_command build_command = {
	.name = "build",
	.arguments = "KIND FIELD=VALUE...",
	.summary = "print a TLP, and send nothing",
	.help = "What is left out is derived, or zero. Addresses, byte enables and codes are hex;\n"
		"counts and flags are decimal. With -q it prints the wire bytes alone.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft build MRd address=80001000 bytes=512 tag=5\n"
		"  tlpcraft build CfgWr0 target=03:00.0 register=4 bytes=2 value=0x6 --explain\n"
		"  tlpcraft build Msg name=ERR_FATAL requester=03:00.0 td=1 -q\n",
	.more_help = print_tables,
	.group = CLI_GROUP_PACKETS,
	.min_args = 1,
	.max_args = CLI_ANY_NUMBER,
	.check = check_build,
	.run = run_build,
};

CLI_COMMAND(build_command);
