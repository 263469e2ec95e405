// SPDX-License-Identifier: GPL-2.0-only
/* In place of inih. lib/base/inifile.c passes on only trimmed lines, empty or KEY = VALUE. */
#include <ctype.h>
#include <ini.h>

/* As Debian builds inih, so that the same lines are too long */
#define LINE_SIZE	200

int ini_parse_stream(char *(*reader)(char *line, int size, void *stream), void *stream,
		     int (*handler)(void *user, const char *section, const char *name,
				    const char *value),
		     void *user)
{
	char line[LINE_SIZE];

	for (int number = 1; reader(line, sizeof(line), stream); number++) {
		char *end = strpbrk(line, "=:"), *value;

		if (!end)
			continue;
		for (value = end + 1; isspace((unsigned char)*value);)
			value++;
		while (end > line && isspace((unsigned char)end[-1]))
			end--;
		*end = '\0';
		if (!handler(user, "", line, value))
			return number;
	}
	return 0;
}
