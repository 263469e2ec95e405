// SPDX-License-Identifier: GPL-2.0-only
/* Colour, where standard output is a terminal whose user has not declined it. */
#include <unistd.h>

#include "cli/output.h"

static bool colour_wanted(void)
{
	const char *declined = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return !(declined && *declined) && !(terminal && !strcmp(terminal, "dumb")) &&
	       isatty(STDOUT_FILENO);
}

const char *colour(enum colour which)
{
	static const char *const escapes[] = {
		[COLOUR_RESET] = "\033[0m", [COLOUR_BOLD] = "\033[1m", [COLOUR_DIM] = "\033[2m",
		[COLOUR_RED] = "\033[31m", [COLOUR_GREEN] = "\033[32m",
		[COLOUR_YELLOW] = "\033[33m", [COLOUR_BLUE] = "\033[34m",
		[COLOUR_MAGENTA] = "\033[35m", [COLOUR_CYAN] = "\033[36m",
	};
	static int wanted = -1;

	if (wanted < 0)
		wanted = colour_wanted();
	return wanted ? escapes[which] : "";
}
