/* SPDX-License-Identifier: GPL-2.0-only */
/* The one function of zlib that the codec uses. */
#ifndef WEB_ZLIB_H
#define WEB_ZLIB_H

#include <stddef.h>

unsigned long crc32_z(unsigned long crc, const unsigned char *bytes, size_t size);

#endif /* WEB_ZLIB_H */
