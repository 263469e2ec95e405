/* SPDX-License-Identifier: GPL-2.0-only */
/* A source is config space that can be reached without the module: sysfs, or a dump. */
#ifndef LIB_TARGET_SOURCE_H
#define LIB_TARGET_SOURCE_H

#include "lib/regs/lspci/listing.h"
#include "target/target.h"

#define SMALLEST_PAYLOAD	128

/**
 * struct source_entry - a function of a source
 * @function: what is listed of it
 * @parent: tc_source_key() of the bridge above, if @has_parent
 * @has_parent: sysfs names that bridge
 * @bytes: in a dump, the beginning of its config space
 * @size: how many @bytes
 * @listing: in a dump, all that is known of it, if lspci's text tells more than @bytes; or NULL
 * @line: in a dump, the line that names it
 * @group: in a dump, one more than the number of its IOMMU group; or 0
 */
struct source_entry {
	struct tlpcraft_function function;
	u64 parent;
	bool has_parent;
	u8 *bytes;
	unsigned int size;
	struct listing *listing;
	unsigned int line;
	u32 group;
};

/**
 * struct source - this machine, or a dump of one
 * @target: its target interface
 * @read: fetches config bytes in one access; false if any of them is not known
 * @admit: runs the guards of a config write; false with a cause if it is refused, true with
 *	none or with a remark. NULL in a dump, as are @write and @load.
 * @write: stores config bytes in one access; false with a cause if it could not
 * @load: reads the list of functions, and returns 0 or a negative errno
 * @stale: that list is to be read again before it is used
 * @entries: its functions; after tc_source_index(), in the order of their addresses
 * @by_id: the same, ordered by ID and then by domain, since a request may name no domain
 * @count: how many
 * @room: the capacity of @entries
 * @is_dump: it is a file, so that a read is no access to a device
 * @nr_listings: how many entries have a listing
 * @chosen: the &enum listing_choice bits of them all
 * @fd: in sysfs, the config file that was read last; or -1
 * @fd_key: tc_source_key() of that file's function
 */
struct source {
	struct tlpcraft_target target;
	bool (*read)(struct source *source, const struct source_entry *entry, unsigned int offset,
		     u8 *bytes, unsigned int size);
	bool (*admit)(struct source *source, const struct source_entry *entry,
		      const struct tlpcraft_batch *batch, const struct tlp *write,
		      struct tlpcraft_cause *cause);
	bool (*write)(const struct source_entry *entry, unsigned int offset, const u8 *bytes,
		      unsigned int size, struct tlpcraft_cause *cause);
	int (*load)(struct source *source, struct tlpcraft_error *error);
	bool stale;
	struct source_entry *entries;
	const struct source_entry **by_id;
	u32 count;
	u32 room;
	bool is_dump;
	u32 nr_listings;
	u32 chosen;
	int fd;
	u64 fd_key;
};

static inline u64 tc_source_key(u32 domain, u16 id)
{
	return (u64)domain << 16 | id;
}

static inline u64 tc_source_entry_key(const struct source_entry *entry)
{
	return tc_source_key(entry->function.domain, entry->function.id);
}

/* source_list.c */
void tc_source_empty(struct source *source);
bool tc_source_parse_address(const char *word, u32 *domain, u16 *id);
struct source_entry *tc_source_add(struct source *source, u32 domain, u16 id);
u32 tc_source_read_dword(struct source *source, const struct source_entry *entry,
			 unsigned int offset);
void tc_source_describe(struct source *source, struct source_entry *entry);
int tc_source_index(struct source *source, struct tlpcraft_error *error);
const struct source_entry *tc_source_find(const struct source *source, u16 id, u64 first_domain);

/* source_pasted.c */
int tc_source_add_pasted(struct source *source, unsigned int line, struct listing *text,
			 const u8 *bytes, unsigned int size, struct tlpcraft_error *error);

/* Each fills an empty source, and returns 0 or a negative errno. */
int tc_source_load_sysfs(struct source *source, struct tlpcraft_error *error);
int tc_source_load_dump(struct source *source, const char *path, struct tlpcraft_error *error);

#endif /* LIB_TARGET_SOURCE_H */
