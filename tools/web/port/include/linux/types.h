/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's sized types, as its user-space headers give them. */
#ifndef WEB_LINUX_TYPES_H
#define WEB_LINUX_TYPES_H

typedef unsigned char __u8;
typedef unsigned short __u16;
typedef unsigned int __u32;
typedef unsigned long long __u64;
typedef int __s32;
typedef long long __s64;

#endif /* WEB_LINUX_TYPES_H */
