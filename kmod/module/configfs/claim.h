/* SPDX-License-Identifier: GPL-2.0-only */
/* A directory claims/FUNCTION. */
#ifndef MODULE_CONFIGFS_CLAIM_H
#define MODULE_CONFIGFS_CLAIM_H

#include "module/configfs/root.h"
#include "target/claim.h"

/* The most bytes that "data" moves at once */
#define CLAIM_MAX_DATA	SZ_1K

/**
 * struct claim_dir - the directory
 * @item: itself
 * @domain: its function's
 * @id: its function's
 * @lock: guards all that follows
 * @backend: the name of the target
 * @wanted: the claim that "live" makes
 * @made: the serial number of the claim that it has made, or 0
 * @offset: where in the buffer "data" is
 * @length: how many bytes a read of "data" gives
 * @error: why the last write to one of its files failed, or empty
 * @taken: the lines of "interrupts"
 * @reply: to the last command
 * @records: its storage
 */
struct claim_dir {
	struct config_item item;
	u32 domain;
	u16 id;
	struct mutex lock;	/* taken before a fabric's */
	char backend[TLPCRAFT_NAME_SIZE];
	struct tlpcraft_claim wanted;
	u64 made;
	u64 offset;
	u32 length;
	char error[2 * TLPCRAFT_TEXT_SIZE];
	char taken[TLPCRAFT_ATTR_SIZE];
	struct tlpcraft_reply reply;
	u8 records[2 * CLAIM_MAX_DATA] __aligned(4);
};

/* claim.c */
int tlpcraft_claim_dir_fail(struct claim_dir *dir, int err, const char *why);
int tlpcraft_claim_dir_call(struct claim_dir *dir, struct tlpcraft_claim_call *call, bool explain);
const struct tlpcraft_claim *tlpcraft_claim_dir_get(struct claim_dir *dir);

static inline const struct tlpcraft_claim *tlpcraft_claim_dir_answer(const struct claim_dir *dir)
{
	return tlpcraft_record_payload((const void *)dir->records);
}

/* claim_files.c */
extern struct configfs_attribute *tlpcraft_claim_attrs[];

#endif /* MODULE_CONFIGFS_CLAIM_H */
