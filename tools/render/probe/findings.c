// SPDX-License-Identifier: GPL-2.0-only
/* The findings of probe, for people and as JSON. */
#include "render/probe/probe.h"

#define NOTES_NAMED	200

static const enum colour shades[NR_PROBE_SEVERITIES] = {
	COLOUR_RED, COLOUR_YELLOW, COLOUR_CYAN, COLOUR_CYAN
};

struct json_object *render_probe_finding_json(const struct probe_finding *finding)
{
	struct json_object *result = render_result("finding"), *errors;

	render_put_string(result, "rule", finding->rule);
	render_put_string(result, "severity", tc_probe_severity_name(finding->severity));
	render_put_string(result, "device", finding->node->name);
	render_put_string(result, "message", finding->message);
	render_put_string(result, "fix", finding->fix);
	render_put_bool(result, "routine", finding->severity == PROBE_ROUTINE);
	errors = render_put_array(result, "errors");
	for (u64 left = finding->errors; left; left &= left - 1)
		render_append_string(errors, tc_errors[__ffs64(left)].name);
	for (u32 left = finding->detected; left; left &= left - 1)
		render_append_string(errors, tc_probe_bit_name("DevSta", __ffs(left)));
	return result;
}

struct json_object *render_probe_summary_json(const struct probe *probe,
					      const struct probe_verdict *verdict)
{
	struct json_object *summary = render_result("summary");
	const unsigned int *tally = verdict->tally;

	render_put_number(summary, "functions", probe->count);
	render_put_number(summary, "errors", tally[PROBE_ERROR]);
	render_put_number(summary, "warnings", tally[PROBE_WARNING]);
	render_put_number(summary, "notes", tally[PROBE_NOTE] + tally[PROBE_ROUTINE]);
	render_put_bool(summary, "partial", probe->partial);
	return summary;
}

/* The routine notes come last. */
static unsigned int count_shown(const struct probe_verdict *verdict, bool routine)
{
	return verdict->count - (routine ? 0 : verdict->tally[PROBE_ROUTINE]);
}

void render_probe_findings_quietly(FILE *out, const struct probe_verdict *verdict, bool routine)
{
	for (unsigned int i = 0; i < count_shown(verdict, routine); i++)
		fprintf(out, "%s %s %s\n", tc_probe_severity_name(verdict->findings[i].severity),
			verdict->findings[i].rule, verdict->findings[i].node->name);
}

/* The command is never broken across lines, so that it can be pasted. */
static void print_finding(FILE *out, const struct probe_finding *finding)
{
	char text[sizeof(finding->message) + TEXT_SIZE];

	scnprintf(text, sizeof(text), "%s [%s]", finding->message, finding->rule);
	render_probe_row(out, tc_probe_severity_name(finding->severity), shades[finding->severity],
			 text);
	fprintf(out, "%*s", PROBE_LABEL_WIDTH + 2, "");
	render_line(out, COLOUR_GREEN, "%s", finding->fix);
}

/* A whole machine has many notes: one row names the functions of a rule. Returns how many. */
static unsigned int print_notes(FILE *out, const struct probe_finding *first, unsigned int left)
{
	char text[SZ_4K];
	int length = scnprintf(text, sizeof(text), "[%s]", first->rule);
	unsigned int count = 0;

	for (; count < left && first[count].rule == first->rule; count++)
		if (count < NOTES_NAMED)
			length += scnprintf(text + length, sizeof(text) - length, " %s",
					    first[count].node->name);
	if (count > NOTES_NAMED)
		scnprintf(text + length, sizeof(text) - length, " and %u more",
			  count - NOTES_NAMED);
	render_probe_row(out, tc_probe_severity_name(PROBE_NOTE), shades[PROBE_NOTE], text);
	return count;
}

static void print_summary(FILE *out, const struct probe *probe, const struct probe_verdict *verdict,
			  unsigned int shown)
{
	unsigned int errors = verdict->tally[PROBE_ERROR], warnings = verdict->tally[PROBE_WARNING];
	unsigned int notes = shown - errors - warnings, hidden = verdict->count - shown;
	unsigned int folded = probe->device ? 0 : verdict->tally[PROBE_ROUTINE] - hidden;

	if (shown)
		fputc('\n', out);
	if (!probe->device)
		fprintf(out, "%u function%s: ", probe->count, plural(probe->count));
	fprintf(out, "%u error%s, %u warning%s, %u note%s", errors, plural(errors), warnings,
		plural(warnings), notes, plural(notes));
	if (hidden)
		fprintf(out, "; --notes adds %u routine one%s", hidden, plural(hidden));
	fputs(folded ? "; 'probe --notes DEVICE' explains its notes\n" : "\n", out);
	if (probe->type == TARGET_DUMP && shown > folded)
		fputs("The commands are for the machine that the dump came from.\n", out);
}

void render_probe_findings(FILE *out, const struct probe *probe,
			   const struct probe_verdict *verdict, bool routine)
{
	unsigned int shown = count_shown(verdict, routine);

	for (unsigned int i = 0; i < shown;) {
		if (!probe->device && verdict->findings[i].severity == PROBE_ROUTINE)
			i += print_notes(out, &verdict->findings[i], shown - i);
		else
			print_finding(out, &verdict->findings[i++]);
	}
	print_summary(out, probe, verdict, shown);
}
