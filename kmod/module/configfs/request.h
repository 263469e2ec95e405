/* SPDX-License-Identifier: GPL-2.0-only */
/* A directory requests/NAME: one TLP, how to send it, and its last result. */
#ifndef MODULE_CONFIGFS_REQUEST_H
#define MODULE_CONFIGFS_REQUEST_H

#include "module/configfs/root.h"
#include "target/reason.h"
#include "target/target.h"
#include "tlp/build.h"

/* The most bytes that fit a file as DWs of hex, each with a space or newline */
#define REQUEST_MAX_BYTES	((TLPCRAFT_ATTR_SIZE - 1) / 9 * 4)

/**
 * struct request_answer - a submitted request and its records
 * @size: bytes of @records
 * @backend: the target that answered
 * @sent: the request, as the one record of a batch
 * @records: the target's reply, with room for the accesses or hops of the longest read
 */
struct request_answer {
	size_t size;
	char backend[TLPCRAFT_NAME_SIZE];
	u8 sent[sizeof(struct tlpcraft_record) + REQUEST_MAX_BYTES] __aligned(4);
	u8 records[SZ_64K - SZ_4K] __aligned(4);
};

/**
 * struct request_dir - the directory
 * @group: itself
 * @fields: its fields/
 * @result: its result/
 * @lock: guards all that follows
 * @backend: the name of the target
 * @options: flags, width, domain and sender; the rest is filled in on submitting
 * @error: why the last write to one of its files failed, or empty
 * @answer: of the last submit, or NULL
 * @raw_size: if not 0, @wire was written as it is, and there are no fields
 * @wire: the TLP; unless it is raw, rebuilt whenever it is needed
 * @spec: the fields
 */
struct request_dir {
	struct config_group group;
	struct config_group fields;
	struct config_group result;
	struct mutex lock;	/* taken before a fabric's */
	char backend[TLPCRAFT_NAME_SIZE];
	struct tlpcraft_batch options;
	char error[TLPCRAFT_TEXT_SIZE];
	struct request_answer *answer;
	size_t raw_size;
	u8 wire[TLP_MAX_SIZE];
	struct tlp_spec spec;
};

/* Both run under the directory's lock. The caller of a show method adds the newline. */
typedef int (*request_show_fn)(struct request_dir *dir, unsigned int which, char *text,
			       size_t size);
typedef int (*request_store_fn)(struct request_dir *dir, unsigned int which, const char *text);

/* request.c */
ssize_t tlpcraft_request_show(struct request_dir *dir, request_show_fn show, unsigned int which,
			      char *page);
ssize_t tlpcraft_request_store(struct request_dir *dir, request_store_fn store, unsigned int which,
			       const char *page, size_t count);
__printf(3, 4) int tlpcraft_request_fail(struct request_dir *dir, int err, const char *format, ...);

/* request_fields.c */
extern const struct config_item_type tlpcraft_request_fields_type;
void tlpcraft_request_fields_init(void);
int tlpcraft_request_show_wire(struct request_dir *dir, unsigned int unused, char *text,
			       size_t size);
int tlpcraft_request_store_wire(struct request_dir *dir, unsigned int unused, const char *text);
int tlpcraft_request_build(struct request_dir *dir);

/* request_result.c */
extern const struct config_item_type tlpcraft_request_result_type;
int tlpcraft_request_submit(struct request_dir *dir, unsigned int unused, const char *text);

/* configfs does not tell a method which file it serves, so each file needs its own. */
#define REQUEST_SHOW(name, member, show, which)						\
static ssize_t name##_show(struct config_item *item, char *page)			\
{											\
	return tlpcraft_request_show(container_of(item, struct request_dir, member.cg_item),	\
				     show, which, page);				\
}

#define REQUEST_STORE(name, member, store, which)					\
static ssize_t name##_store(struct config_item *item, const char *page, size_t count)	\
{											\
	return tlpcraft_request_store(container_of(item, struct request_dir, member.cg_item),	\
				      store, which, page, count);			\
}

#endif /* MODULE_CONFIGFS_REQUEST_H */
