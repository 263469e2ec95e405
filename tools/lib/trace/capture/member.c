// SPDX-License-Identifier: GPL-2.0-only
/* The members of a structure that a remark holds, reached through a table. */
#include "lib/trace/capture/format.h"

u64 tc_member_get(const void *object, const struct member *member)
{
	const void *at = (const char *)object + member->offset;

	switch (member->size) {
	case sizeof(u8):
		return *(const u8 *)at;
	case sizeof(u16):
		return *(const u16 *)at;
	case sizeof(u32):
		return *(const u32 *)at;
	default:
		return *(const u64 *)at;
	}
}

int tc_member_set(void *object, const struct member *member, u64 value)
{
	void *at = (char *)object + member->offset;

	if (member->size == sizeof(u8))
		*(u8 *)at = value;
	else if (member->size == sizeof(u16))
		*(u16 *)at = value;
	else if (member->size == sizeof(u32))
		*(u32 *)at = value;
	else
		*(u64 *)at = value;
	return tc_member_get(object, member) == value ? 0 : -ERANGE;
}
