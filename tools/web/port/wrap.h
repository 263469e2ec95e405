/* SPDX-License-Identifier: GPL-2.0-only */
/* The linker sends the calls of each function in WEB_WRAPPED to __wrap_NAME(). */
#ifndef WEB_PORT_WRAP_H
#define WEB_PORT_WRAP_H

#include <poll.h>

#include "lib/base/error.h"

struct fabric;
struct fabric_event;

int __wrap_fcntl(int fd, int command, ...);
int __wrap_poll(struct pollfd *files, nfds_t count, int timeout);

struct capture *__wrap_tc_capture_open_stream(FILE *stream, const char *name,
					      struct tlpcraft_error *error);
struct capture *__real_tc_capture_open_stream(FILE *stream, const char *name,
					      struct tlpcraft_error *error);

void __wrap_fabric_trace_event(struct fabric *fabric, const struct fabric_event *event);
void __real_fabric_trace_event(struct fabric *fabric, const struct fabric_event *event);

#endif /* WEB_PORT_WRAP_H */
