/* SPDX-License-Identifier: GPL-2.0-only */
/* The one function of inih that lib/base/inifile.c uses. */
#ifndef WEB_INI_H
#define WEB_INI_H

int ini_parse_stream(char *(*reader)(char *line, int size, void *stream), void *stream,
		     int (*handler)(void *user, const char *section, const char *name,
				    const char *value),
		     void *user);

#endif /* WEB_INI_H */
