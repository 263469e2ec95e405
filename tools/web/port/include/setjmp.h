/* SPDX-License-Identifier: GPL-2.0-only */
/* WebAssembly cannot jump. Only libpci's error hook would, and pci.c never calls that. */
#ifndef WEB_SETJMP_H
#define WEB_SETJMP_H

#define jmp_buf			int
#define setjmp(where)		(where)

static inline __attribute__((noreturn)) void longjmp(int where, int value)
{
	__builtin_trap();
}

#endif /* WEB_SETJMP_H */
