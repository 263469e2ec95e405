/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * All that the portable code (tlp/, target/, fabric/) needs from its platform.
 * It is written in the kernel's idiom; user space gets the same names here.
 */
#ifndef TLP_PLATFORM_H
#define TLP_PLATFORM_H

#ifdef __KERNEL__

#include "tlp/compat.h"

#include <linux/bitfield.h>
#include <linux/bitops.h>
#include <linux/crc32.h>
#include <linux/ctype.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/math64.h>
#include <linux/sched/signal.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/string.h>

static inline void *tlp_zalloc(size_t size)
{
	return kvzalloc(size, GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
}

static inline void tlp_free(const void *memory)
{
	kvfree(memory);
}

/* zlib's convention: start from 0, and pass each result to the next call. */
static inline u32 tlp_crc32(u32 crc, const u8 *bytes, size_t size)
{
	return ~crc32_le(~crc, bytes, size);
}

/* A pause in long work. True when the caller no longer wants the answer. */
static inline bool tlp_yield(void)
{
	cond_resched();
	return signal_pending(current);
}

/* True when the caller is being killed, so that work may be left half done. */
static inline bool tlp_killed(void)
{
	return fatal_signal_pending(current);
}

#else /* !__KERNEL__ */

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>
#include <linux/types.h>

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;
typedef __s32 s32;
typedef __s64 s64;

#define U16_MAX			0xffffU
#define U32_MAX			0xffffffffU
#define U64_MAX			(~0ULL)
#define SZ_1K			0x400
#define SZ_4K			0x1000
#define SZ_64K			0x10000
#define SZ_1M			0x100000

/* The kselftest harness has these two as well. */
#ifndef __printf
#define __printf(a, b)		__attribute__((format(printf, a, b)))
#endif
#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(*(array)))
#endif

#define __cold			__attribute__((__cold__))
#define fallthrough		__attribute__((__fallthrough__))
#define likely(x)		__builtin_expect(!!(x), 1)
#define unlikely(x)		__builtin_expect(!!(x), 0)

#define sizeof_field(type, member)	sizeof(((type *)0)->member)
#define container_of(ptr, type, member)	((type *)((char *)(ptr) - offsetof(type, member)))

#define BIT(n)			(1U << (n))
#define BIT_ULL(n)		(1ULL << (n))
#define GENMASK(high, low)	((~0U << (low)) & (~0U >> (31 - (high))))
#define GENMASK_ULL(high, low)	((~0ULL << (low)) & (~0ULL >> (63 - (high))))
#define FIELD_GET(mask, word)	(((word) & (mask)) >> __builtin_ctzll(mask))
#define FIELD_PREP(mask, value)	(((typeof(mask))(value) << __builtin_ctzll(mask)) & (mask))
#define __ffs(word)		((unsigned int)__builtin_ctzl(word))
#define __ffs64(word)		((unsigned int)__builtin_ctzll(word))
#define __fls(word)		((unsigned int)__builtin_clzll(word) ^ 63)
#define hweight32(word)		((unsigned int)__builtin_popcount(word))

#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define ALIGN_DOWN(x, a)	((x) & ~((typeof(x))(a) - 1))
#define ALIGN(x, a)		ALIGN_DOWN((x) + ((a) - 1), a)
#define IS_ALIGNED(x, a)	(!((x) & ((a) - 1)))
#define is_power_of_2(n)	({ u64 __n = (n); __n && !(__n & (__n - 1)); })
#define div_u64(n, d)		((u64)(n) / (u32)(d))
#define lower_32_bits(n)	((u32)(n))
#define upper_32_bits(n)	((u32)((u64)(n) >> 32))

#define min_t(type, a, b)	({ type __l = (a), __r = (b); __l < __r ? __l : __r; })
#define max_t(type, a, b)	({ type __p = (a), __q = (b); __p > __q ? __p : __q; })

#define TLP_UNALIGNED(order, bits)						\
static inline u##bits get_unaligned_##order##bits(const void *from)		\
{										\
	u##bits raw;								\
										\
	memcpy(&raw, from, sizeof(raw));					\
	return order##bits##toh(raw);						\
}										\
										\
static inline void put_unaligned_##order##bits(u##bits value, void *to)		\
{										\
	value = hto##order##bits(value);					\
	memcpy(to, &value, sizeof(value));					\
}

TLP_UNALIGNED(be, 16)
TLP_UNALIGNED(be, 32)
TLP_UNALIGNED(be, 64)
TLP_UNALIGNED(le, 16)
TLP_UNALIGNED(le, 32)
TLP_UNALIGNED(le, 64)

/* Returns what was written, not what would have been, so calls can be chained. */
static inline __printf(3, 4) int scnprintf(char *text, size_t size, const char *format, ...)
{
	va_list args;
	int wanted;

	if (!size)
		return 0;
	va_start(args, format);
	wanted = vsnprintf(text, size, format, args);
	va_end(args);
	return (int)min_t(size_t, wanted, size - 1);
}

static inline int hex_to_bin(unsigned char c)
{
	if (c >= '0' && c <= '9')
		return c - '0';
	c |= 'a' - 'A';
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static inline void *tlp_zalloc(size_t size)
{
	return calloc(1, size);
}

static inline void tlp_free(const void *memory)
{
	free((void *)memory);
}

static inline u32 tlp_crc32(u32 crc, const u8 *bytes, size_t size)
{
	return crc32_z(crc, bytes, size);
}

static inline bool tlp_yield(void)
{
	return false;
}

static inline bool tlp_killed(void)
{
	return false;
}

#endif /* __KERNEL__ */
#endif /* TLP_PLATFORM_H */
