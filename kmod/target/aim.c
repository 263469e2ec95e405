// SPDX-License-Identifier: GPL-2.0-only
/*
 * A suggested command must name the target that it is about.
 * Without -t, advice about a fabric's 03:00.0 would write to the machine's own.
 */
#include "target/reason.h"

#define PROGRAM	"tlpcraft "

static bool reaches_a_target(const char *command)
{
	static const char *const verbs[] = {
		"claim", "dump", "list", "probe", "read", "release", "rescan", "reset", "restore",
		"send", "set", "show", "write",
	};

	for (size_t i = 0; i < ARRAY_SIZE(verbs); i++)
		if (!strncmp(command, verbs[i], strlen(verbs[i])))
			return !strstr(command, "--help");
	return false;
}

/*
 * Copies @fix, with @target named in each command that needs it. Returns the length.
 * @target is already quoted for a shell, which no name of the module's own needs.
 */
int tlpcraft_add_target(const char *fix, const char *target, char *text, size_t size)
{
	bool aims = strcmp(target, TLPCRAFT_HOST) != 0 && !strstr(fix, "usage:");
	const char *command;
	int at = 0;

	while (aims && (command = strstr(fix, PROGRAM))) {
		command += strlen(PROGRAM);
		at += scnprintf(text + at, size - at, "%.*s", (int)(command - fix), fix);
		if (reaches_a_target(command))
			at += scnprintf(text + at, size - at, "-t %s ", target);
		fix = command;
	}
	return at + scnprintf(text + at, size - at, "%s", fix);
}
