// SPDX-License-Identifier: GPL-2.0-only
/* The findings and totals of "check", as text and as JSON. */
#include "render/trace/trace.h"

static const char *severity_name(const struct check_finding *finding)
{
	return finding->is_error ? "error" : "warning";
}

static void put_involved(struct json_object *tlps, const struct trace_record *record)
{
	struct json_object *object = render_need(json_object_new_object());

	render_put_capture_keys(object, record);
	render_put_tlp(object, &record->tlp);
	json_object_array_add(tlps, object);
}

struct json_object *render_finding_json(const struct check_finding *finding)
{
	struct json_object *result = render_result("finding"), *tlps;

	render_put_string(result, "rule", finding->rule);
	render_put_string(result, "severity", severity_name(finding));
	render_put_number(result, "index", finding->offender->index);
	render_put_string(result, "message", finding->message);
	render_put_string(result, "fix", finding->fix);
	tlps = render_put_array(result, "tlps");
	if (finding->related)
		put_involved(tlps, finding->related);
	if (finding->offender->type == RECORD_TLP)
		put_involved(tlps, finding->offender);
	return result;
}

static void print_involved(FILE *out, const struct trace_record *record)
{
	struct tlp shown = record->tlp;
	char mark[32];

	/* The rules are about headers, which a long payload would hide. */
	if (shown.data_size > 4) {
		shown.data_size = 0;
		shown.has_ecrc = false;
	}
	snprintf(mark, sizeof(mark), "%5llu", record->index);
	render_tlp(out, mark, &shown, NULL);
}

void render_finding(FILE *out, const struct check_finding *finding)
{
	fprintf(out, "%s%s%s: TLP %llu: %s%s%s: %s\n",
		render_colour(finding->is_error ? COLOUR_RED : COLOUR_YELLOW),
		severity_name(finding), render_colour(COLOUR_RESET), finding->offender->index,
		render_colour(COLOUR_BOLD), finding->rule, render_colour(COLOUR_RESET),
		finding->message);
	if (finding->related)
		print_involved(out, finding->related);
	if (finding->offender->type == RECORD_TLP)
		print_involved(out, finding->offender);
	fprintf(out, "      fix: %s\n\n", finding->fix);
}

struct json_object *render_totals_json(const struct check_totals *totals)
{
	struct json_object *result = render_result("summary");

	render_put_number(result, "tlps", totals->tlps);
	render_put_number(result, "transactions", totals->transactions);
	render_put_number(result, "errors", totals->errors);
	render_put_number(result, "warnings", totals->warnings);
	render_put_number(result, "early", totals->early);
	render_put_number(result, "unfinished", totals->unfinished);
	render_put_number(result, "cut", totals->cut);
	render_put_number(result, "gaps", totals->gaps);
	render_put_number(result, "damaged", totals->damaged);
	render_put_number(result, "forgotten", totals->forgotten);
	return result;
}

static void print_limit(FILE *out, u64 count, const char *noun, const char *rest)
{
	if (count)
		fprintf(out, "  %llu %s%s %s\n", count, noun, plural(count), rest);
}

void render_totals(FILE *out, const struct check_totals *totals, const struct tlp_link *link)
{
	fprintf(out, "%llu TLP%s, %llu whole transaction%s: %llu error%s, %llu warning%s\n",
		totals->tlps, plural(totals->tlps),
		totals->transactions, plural(totals->transactions),
		totals->errors, plural(totals->errors),
		totals->warnings, plural(totals->warnings));
	print_limit(out, totals->early, "completion",
		    "for requests from before the trace (--whole makes that an error)");
	print_limit(out, totals->unfinished, "request",
		    "still in flight at the end (--whole makes that an error)");
	print_limit(out, totals->cut, "TLP", "not kept whole, so not checked for size or ECRC");
	print_limit(out, totals->gaps, "gap", "in the recording");
	print_limit(out, totals->damaged, "frame", "damaged or repeated by the recorder");
	print_limit(out, totals->forgotten, "request",
		    "not tracked, because too many were in flight");
	if (!link->mps || !link->mrrs)
		fprintf(out, "  sizes not checked against %s\n",
			link->mps ? "--mrrs" : link->mrrs ? "--mps" : "--mps or --mrrs");
}
