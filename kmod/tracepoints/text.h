/* SPDX-License-Identifier: GPL-2.0-only */
/* __string() and __assign_str() in a form that every kernel takes */
#ifndef TRACEPOINTS_TEXT_H
#define TRACEPOINTS_TEXT_H

#define tlpcraft_text(name)		__dynamic_array(char, name, strlen(name) + 1)
#define tlpcraft_assign_text(name)	\
	memcpy(__get_dynamic_array(name), name, __get_dynamic_array_len(name))

#endif /* TRACEPOINTS_TEXT_H */
