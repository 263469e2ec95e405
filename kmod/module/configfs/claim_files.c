// SPDX-License-Identifier: GPL-2.0-only
/* The files of a directory claims/FUNCTION. */
#include "module/configfs/claim.h"
#include "module/registry.h"
#include "tlp/text.h"

#define print(text, ...)	scnprintf(text, TLPCRAFT_ATTR_SIZE, __VA_ARGS__)

enum setting { SIZE, ADDRESS, DMA_BITS, IRQ, VECTORS, NO_IOMMU };

/* Both run under the directory's lock. */
typedef int show_fn(struct claim_dir *dir, unsigned int which, char *text);
typedef int store_fn(struct claim_dir *dir, unsigned int which, const char *text);

static ssize_t show_locked(struct config_item *item, show_fn *show, unsigned int which, char *page)
{
	struct claim_dir *dir = container_of(item, struct claim_dir, item);
	int length;

	if (!tlpcraft_configfs_permitted())
		return -EPERM;
	if (mutex_lock_interruptible(&dir->lock))
		return -ERESTARTSYS;
	length = show(dir, which, page);
	mutex_unlock(&dir->lock);
	return length;
}

static ssize_t store_locked(struct config_item *item, store_fn *store, unsigned int which,
			    const char *page, size_t count)
{
	struct claim_dir *dir = container_of(item, struct claim_dir, item);
	char *line;
	int err;

	if (!tlpcraft_configfs_permitted())
		return -EPERM;
	line = kmemdup_nul(page, count, GFP_KERNEL);
	if (!line)
		return -ENOMEM;
	err = mutex_lock_interruptible(&dir->lock);
	if (!err) {
		dir->error[0] = '\0';
		/* configfs cuts a longer write, and would pass on the rest as another. */
		if (count >= TLPCRAFT_ATTR_SIZE - 1 || strlen(line) != count)
			err = tlpcraft_claim_dir_fail(dir, -EINVAL,
						      "the text is too long, or holds a NUL byte");
		else
			err = store(dir, which, strim(line));
		mutex_unlock(&dir->lock);
	}
	kfree(line);
	return err ? (ssize_t)err : (ssize_t)count;
}

static int bad_value(struct claim_dir *dir, const char *what)
{
	scnprintf(dir->error, sizeof(dir->error), "expected %s", what);
	return -EINVAL;
}

static int parse_flag(const char *text)
{
	return !strcmp(text, "1") ? 1 : !strcmp(text, "0") ? 0 : -EINVAL;
}

static int show_backend(struct claim_dir *dir, unsigned int unused, char *text)
{
	return print(text, "%s\n", dir->backend);
}

static int store_backend(struct claim_dir *dir, unsigned int unused, const char *text)
{
	const struct tlpcraft_claim *claim = tlpcraft_claim_dir_get(dir);

	if (claim && claim->serial == dir->made)
		return tlpcraft_claim_dir_fail(dir, -EBUSY, "write 0 to live first");
	if (strcmp(text, TLPCRAFT_HOST) && tlpcraft_backend_check_name(text))
		return bad_value(dir, "host, or a fabric's name");
	strscpy(dir->backend, text, sizeof(dir->backend));
	dir->made = 0;
	return 0;
}

/* What the claim has, if there is one; else what is asked for, with nothing for a default. */
static int show_setting(struct claim_dir *dir, unsigned int which, char *text)
{
	const struct tlpcraft_claim *live = tlpcraft_claim_dir_get(dir);
	const struct tlpcraft_claim *claim = live ?: &dir->wanted;
	u64 number = which == SIZE ? claim->size : which == VECTORS ? claim->vectors :
								      claim->dma_bits;

	if (which == IRQ)
		return print(text, "%s\n", tlpcraft_irq_name(claim->irq));
	if (which == NO_IOMMU)
		return print(text, "%d\n", !!(claim->flags & TLPCRAFT_CLAIM_NO_IOMMU));
	if (which == ADDRESS)
		return live || claim->flags & TLPCRAFT_CLAIM_AT ?
		       print(text, "0x%llx\n", claim->address) : 0;
	return live || number ? print(text, "%llu\n", number) : 0;
}

static int change(struct claim_dir *dir, struct tlpcraft_claim *claim, enum setting which,
		  const char *text)
{
	int choice = which == IRQ ? tlpcraft_irq_by_name(text) : parse_flag(text);
	u64 number = 0;

	if (which == IRQ || which == NO_IOMMU) {
		if (choice < 0)
			return bad_value(dir,
					which == IRQ ? "any, msix, msi, intx or none" : "0 or 1");
	} else if (*text && (which == ADDRESS ? tlp_parse_hex : tlp_parse_count)(text, &number)) {
		return bad_value(dir, "a number, or an empty line for the default");
	}

	switch (which) {
	case SIZE:
		claim->size = number;
		break;
	case ADDRESS:
		claim->address = number;
		claim->flags = (claim->flags & ~TLPCRAFT_CLAIM_AT) |
			       (*text ? TLPCRAFT_CLAIM_AT : 0);
		break;
	case DMA_BITS:
		claim->dma_bits = min_t(u64, number, U8_MAX);
		break;
	case IRQ:
		claim->irq = choice;
		break;
	case VECTORS:
		claim->vectors = min_t(u64, number, U16_MAX);
		break;
	case NO_IOMMU:
		claim->flags = (claim->flags & ~TLPCRAFT_CLAIM_NO_IOMMU) |
			       (choice ? TLPCRAFT_CLAIM_NO_IOMMU : 0);
		break;
	}
	return 0;
}

static int store_setting(struct claim_dir *dir, unsigned int which, const char *text)
{
	struct tlpcraft_claim wanted = dir->wanted;
	int err;

	if (tlpcraft_claim_dir_get(dir))
		return tlpcraft_claim_dir_fail(dir, -EBUSY, "write 0 to live first");
	err = change(dir, &wanted, which, text);
	if (err)
		return err;
	if (tlpcraft_claim_objection(&wanted))
		return tlpcraft_claim_dir_fail(dir, -EINVAL, tlpcraft_claim_objection(&wanted));
	dir->wanted = wanted;
	return 0;
}

static int show_live(struct claim_dir *dir, unsigned int unused, char *text)
{
	return print(text, "%d\n", !!tlpcraft_claim_dir_get(dir));
}

static int store_live(struct claim_dir *dir, unsigned int unused, const char *text)
{
	int live = parse_flag(text), err;
	struct tlpcraft_claim_call call = {
		.command = live ? TLPCRAFT_CMD_CLAIM : TLPCRAFT_CMD_RELEASE,
		.wanted = dir->wanted,
	};

	if (live < 0)
		return bad_value(dir, "0 or 1");
	err = tlpcraft_claim_dir_call(dir, &call, true);
	if (!err)
		dir->made = live ? tlpcraft_claim_dir_answer(dir)->serial : 0;
	return err;
}

static int show_flag(struct claim_dir *dir, unsigned int flag, char *text)
{
	const struct tlpcraft_claim *claim = tlpcraft_claim_dir_get(dir);

	return claim ? print(text, "%d\n", !!(claim->flags & flag)) : 0;
}

static int show_group(struct claim_dir *dir, unsigned int unused, char *text)
{
	const struct tlpcraft_claim *claim = tlpcraft_claim_dir_get(dir);

	return claim && claim->group != TLPCRAFT_NO_GROUP ? print(text, "%u\n", claim->group) : 0;
}

static int show_faults(struct claim_dir *dir, unsigned int unused, char *text)
{
	const struct tlpcraft_record *record;
	int at = 0;

	if (!tlpcraft_claim_dir_get(dir))
		return 0;
	tlpcraft_for_each_record(record, dir->records, dir->reply.used) {
		const struct tlpcraft_dma_fault *fault = tlpcraft_record_payload(record);

		if (record->type != TLPCRAFT_A_DMA_FAULT)
			continue;
		at += scnprintf(text + at, TLPCRAFT_ATTR_SIZE - at, "%s count=%llu",
				tlpcraft_dma_name(fault->kind), fault->count);
		if (tlpcraft_dma_is_known(fault))
			at += scnprintf(text + at, TLPCRAFT_ATTR_SIZE - at,
					" requester=" TLP_ID_FMT " page=0x%llx",
					TLP_ID_ARGS(fault->requester), fault->address);
		at += scnprintf(text + at, TLPCRAFT_ATTR_SIZE - at, "\n");
	}
	return at;
}

static int store_take(struct claim_dir *dir, unsigned int unused, const char *text)
{
	struct tlpcraft_claim_call call = { .command = TLPCRAFT_CMD_TAKE_IRQ };
	const struct tlpcraft_record *record;
	int at = 0, err;

	if (parse_flag(text) != 1)
		return bad_value(dir, "1");
	dir->taken[0] = '\0';
	err = tlpcraft_claim_dir_call(dir, &call, true);
	if (err)
		return err;
	tlpcraft_for_each_record(record, dir->records, dir->reply.used) {
		const struct tlpcraft_interrupt *interrupt = tlpcraft_record_payload(record);

		if (record->type != TLPCRAFT_A_INTERRUPT)
			continue;
		at += scnprintf(dir->taken + at, sizeof(dir->taken) - at,
				"vector=%u count=%llu time_ns=%llu address=0x%llx data=0x%x\n",
				interrupt->vector, interrupt->count, interrupt->time_ns,
				interrupt->address, interrupt->data);
	}
	return 0;
}

static int show_interrupts(struct claim_dir *dir, unsigned int unused, char *text)
{
	return print(text, "%s", dir->taken);
}

static int show_offset(struct claim_dir *dir, unsigned int unused, char *text)
{
	return print(text, "0x%llx\n", dir->offset);
}

static int store_offset(struct claim_dir *dir, unsigned int unused, const char *text)
{
	u64 offset;

	if (tlp_parse_hex(text, &offset))
		return bad_value(dir, "hex");
	dir->offset = offset;
	return 0;
}

static int show_length(struct claim_dir *dir, unsigned int unused, char *text)
{
	return print(text, "%u\n", dir->length);
}

static int store_length(struct claim_dir *dir, unsigned int unused, const char *text)
{
	u64 length;

	if (tlp_parse_count(text, &length) || !length || length > CLAIM_MAX_DATA)
		return bad_value(dir, "a number of bytes from 1 to 1024");
	dir->length = length;
	return 0;
}

static int show_data(struct claim_dir *dir, unsigned int unused, char *text)
{
	struct tlpcraft_claim_call call = {
		.command = TLPCRAFT_CMD_READ_BUFFER, .offset = dir->offset, .size = dir->length,
	};
	const struct tlpcraft_record *record;
	int at = tlpcraft_claim_dir_call(dir, &call, true);

	if (at)
		return at;
	tlpcraft_for_each_record(record, dir->records, dir->reply.used)
		if (record->type == TLPCRAFT_A_DATA)
			at = tlp_format_bytes(text, TLPCRAFT_ATTR_SIZE, record->payload, call.size);
	return at + scnprintf(text + at, TLPCRAFT_ATTR_SIZE - at, "\n");
}

static int store_data(struct claim_dir *dir, unsigned int unused, const char *text)
{
	struct tlpcraft_claim_call call = { .command = TLPCRAFT_CMD_WRITE_BUFFER };
	u8 *bytes = kmalloc(CLAIM_MAX_DATA, GFP_KERNEL);
	int size, err;

	if (!bytes)
		return -ENOMEM;
	size = tlp_parse_bytes(text, bytes, CLAIM_MAX_DATA);
	call.offset = dir->offset;
	call.size = size;
	call.data = bytes;
	err = size > 0 ? tlpcraft_claim_dir_call(dir, &call, true) :
			 bad_value(dir, "1 to 1024 bytes in hex");
	kfree(bytes);
	return err;
}

static int show_error(struct claim_dir *dir, unsigned int unused, char *text)
{
	return dir->error[0] ? print(text, "%s\n", dir->error) : 0;
}

/* configfs does not tell a method which file it serves, so each file needs its own. */
#define CLAIM_SHOW(name, show, which)							\
static ssize_t claim_##name##_show(struct config_item *item, char *page)		\
{											\
	return show_locked(item, show, which, page);					\
}

#define CLAIM_STORE(name, store, which)							\
static ssize_t claim_##name##_store(struct config_item *item, const char *page, size_t count)	\
{											\
	return store_locked(item, store, which, page, count);				\
}

#define CLAIM_FILE(name, how, which)		\
	CLAIM_SHOW(name, show_##how, which)	\
	CLAIM_STORE(name, store_##how, which)	\
	CONFIGFS_ATTR(claim_, name)

#define CLAIM_REPORT(name, how, which)		\
	CLAIM_SHOW(name, show_##how, which)	\
	CONFIGFS_ATTR_RO(claim_, name)

CLAIM_FILE(backend, backend, 0);
CLAIM_FILE(size, setting, SIZE);
CLAIM_FILE(address, setting, ADDRESS);
CLAIM_FILE(dma_bits, setting, DMA_BITS);
CLAIM_FILE(irq, setting, IRQ);
CLAIM_FILE(vectors, setting, VECTORS);
CLAIM_FILE(no_iommu, setting, NO_IOMMU);
CLAIM_FILE(live, live, 0);
CLAIM_FILE(offset, offset, 0);
CLAIM_FILE(length, length, 0);
CLAIM_FILE(data, data, 0);
CLAIM_REPORT(confined, flag, TLPCRAFT_CLAIM_CONFINED);
CLAIM_REPORT(irq_confined, flag, TLPCRAFT_CLAIM_IRQ_CONFINED);
CLAIM_REPORT(group, group, 0);
CLAIM_REPORT(faults, faults, 0);
CLAIM_REPORT(interrupts, interrupts, 0);
CLAIM_REPORT(error, error, 0);

CLAIM_STORE(take, store_take, 0)
CONFIGFS_ATTR_WO(claim_, take);

struct configfs_attribute *tlpcraft_claim_attrs[] = {
	&claim_attr_backend,
	&claim_attr_size,
	&claim_attr_address,
	&claim_attr_dma_bits,
	&claim_attr_irq,
	&claim_attr_vectors,
	&claim_attr_no_iommu,
	&claim_attr_live,
	&claim_attr_offset,
	&claim_attr_length,
	&claim_attr_data,
	&claim_attr_confined,
	&claim_attr_irq_confined,
	&claim_attr_group,
	&claim_attr_faults,
	&claim_attr_take,
	&claim_attr_interrupts,
	&claim_attr_error,
	NULL
};
