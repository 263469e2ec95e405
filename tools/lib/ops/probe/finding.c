// SPDX-License-Identifier: GPL-2.0-only
/* Writes the text of a finding: its evidence, and the line that fixes it. */
#include "lib/base/quote.h"
#include "lib/ops/probe/rules.h"

static __printf(3, 0) void append(char *text, size_t size, const char *format, va_list args)
{
	size_t length = strlen(text);

	vsnprintf(text + length, size - length, format, args);
}

bool tc_finding_say(struct probe_finding *finding, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	append(finding->message, sizeof(finding->message), format, args);
	va_end(args);
	return true;
}

bool tc_finding_run(struct probe_finding *finding, const char *format, ...)
{
	size_t length = strlen(finding->fix);
	va_list args;

	if (length)
		scnprintf(finding->fix + length, sizeof(finding->fix) - length, " && ");
	va_start(args, format);
	append(finding->fix, sizeof(finding->fix), format, args);
	va_end(args);
	return true;
}

bool tc_finding_remark(struct probe_finding *finding, const char *remark)
{
	size_t length = strlen(finding->fix);

	scnprintf(finding->fix + length, sizeof(finding->fix) - length, " # %s", remark);
	return true;
}

/* What a dump shows is fixed on the host, which is the default target. */
const char *tc_probe_command(const struct probe *probe, char text[PROBE_TEXT_SIZE])
{
	char target[PROBE_TEXT_SIZE - sizeof("tlpcraft -t")];

	if (probe->type == TARGET_HOST || probe->type == TARGET_DUMP)
		return "tlpcraft";
	scnprintf(text, PROBE_TEXT_SIZE, "tlpcraft -t %s",
		  tc_shell_quote(probe->target, target, sizeof(target)));
	return text;
}

/* The host guards bridges, and functions that have a driver. */
static bool run_on(struct probe_finding *finding, const char *verb, const struct probe_node *node)
{
	bool guarded = tc_probe_has_driver(node) ||
		       (tc_probe_is(node, TLPCRAFT_FN_BRIDGE) && !tc_probe_is_fabric(node->probe));
	char command[PROBE_TEXT_SIZE];

	return tc_finding_run(finding, "%s %s %s%s", tc_probe_command(node->probe, command), verb,
			      guarded ? "--force " : "", node->name);
}

bool tc_finding_job(struct probe_finding *finding, const char *job, const struct probe_node *node,
		    const char *argument)
{
	char command[PROBE_TEXT_SIZE];

	return tc_finding_run(finding, "%s %s %s%s%s", tc_probe_command(node->probe, command), job,
			      node->name, argument ? " " : "", argument ?: "");
}

/* Only the module knows which bus addresses Linux has assigned. */
bool tc_finding_restore(struct probe_finding *finding, const struct probe_node *node)
{
	if (node->probe->type == TARGET_SYSFS)
		return tc_finding_enumerate(finding, node) &&
		       tc_finding_remark(finding, "with the module, restore does it more gently");
	return run_on(finding, "restore", node);
}

bool tc_finding_write(struct probe_finding *finding, const struct probe_node *node,
		      const char *format, ...)
{
	va_list args;

	run_on(finding, "write", node);
	strncat(finding->fix, " ", sizeof(finding->fix) - strlen(finding->fix) - 1);
	va_start(args, format);
	append(finding->fix, sizeof(finding->fix), format, args);
	va_end(args);
	return true;
}

bool tc_finding_enumerate(struct probe_finding *finding, const struct probe_node *node)
{
	char command[PROBE_TEXT_SIZE];

	if (tc_probe_is_fabric(node->probe))
		return tc_finding_run(finding, "%s set root enumerate=on",
				      tc_probe_command(node->probe, command));
	return tc_finding_job(finding, "rescan", node, NULL);
}
