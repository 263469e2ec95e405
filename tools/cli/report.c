// SPDX-License-Identifier: GPL-2.0-only
/* Results, errors and warnings: for people as text, for programs as JSON. */
#include "cli/report.h"
#include "lib/base/quote.h"
#include "target/reason.h"

#define NEXT_LINE	"\n          "

void cli_emit(struct cli_call *call, struct json_object *result)
{
	if (call->line)
		render_put_number(result, "line", call->line);
	if (call->flags.json && !call->session->silent)
		render_json(stdout, result);
	cli_keep_result(call, result);
}

const char *cli_printable(struct cli_call *call, const char *text)
{
	return tc_has_control(text) ? tc_make_printable(cli_copy(call, text)) : text;
}

/* Messages quote files and arguments, so control characters are removed. */
static void print_message(const struct cli_call *call, const char *message, char *fix)
{
	char line[2 * sizeof(struct tlpcraft_error)];
	int at = scnprintf(line, sizeof(line), "tlpcraft: ");

	if (call->file)
		at += scnprintf(line + at, sizeof(line) - at, "%s:%u: ", call->file, call->line);
	at += scnprintf(line + at, sizeof(line) - at, "%s", message);

	fflush(stdout);
	fputs(tc_make_printable(line), stderr);
	if (fix && *fix) {
		fputs(at + 2 + strlen(fix) > TEXT_COLUMNS ? ";" NEXT_LINE : "; ", stderr);
		while (fix) {
			fputs(tc_make_printable(strsep(&fix, "\n")), stderr);
			fputs(fix ? NEXT_LINE : "", stderr);
		}
	}
	fputc('\n', stderr);
}

#define AIMED_SIZE	(4 * sizeof(struct tlpcraft_error))

/* Adds -t to the commands in @text. JSON has none, so that it is the same on every fabric. */
static char *add_target(const struct cli_call *call, const char *text, char aimed[AIMED_SIZE])
{
	const char *target = call->session->tc ? cli_target_name(call->session) : TLPCRAFT_HOST;
	char quoted[sizeof_field(struct tlpcraft_error, fix)];

	tlpcraft_add_target(text, tc_shell_quote(target, quoted, sizeof(quoted)),
			    aimed, AIMED_SIZE);
	return aimed;
}

void cli_report_text(const struct cli_call *call, const struct tlpcraft_error *error)
{
	struct tlpcraft_error *kept = &call->session->failure;
	char fix[AIMED_SIZE];

	if (call->session->silent && error->severity && !kept->severity) {
		*kept = *error;
		if (call->file)
			tc_error_at(kept, 0, "%s:%u", call->file, call->line);
	}
	/* Under --json it has been said already, unless standard output is what failed. */
	if (cli_wants_text(call) || ferror(stdout))
		print_message(call, error->message, add_target(call, error->fix, fix));
}

void cli_report_json(struct cli_call *call, const struct tlpcraft_error *error)
{
	struct json_object *result;

	if (!cli_wants_json(call))
		return;
	result = render_result("error");
	if (call->turn)
		render_put_string(result, "device", call->turn);
	render_put_error(result, error);
	cli_emit(call, result);
}

void cli_report(struct cli_call *call, const struct tlpcraft_error *error)
{
	cli_report_json(call, error);
	cli_report_text(call, error);
}

void cli_warn(const struct cli_call *call, const char *format, ...)
{
	char message[sizeof(struct tlpcraft_error)], aimed[AIMED_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	if (!call->session->silent)
		print_message(call, add_target(call, message, aimed), NULL);
}
