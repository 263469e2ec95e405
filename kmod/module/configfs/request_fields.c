// SPDX-License-Identifier: GPL-2.0-only
/* A request's TLP: the files of fields/, made from the table of fields, and "wire". */
#include <linux/module.h>

#include "module/compose.h"
#include "module/configfs/request.h"
#include "tlp/text.h"

static int too_large(struct request_dir *dir)
{
	return tlpcraft_request_fail(dir, -EFBIG,
				     "a TLP above %u bytes does not fit a file; use netlink",
				     REQUEST_MAX_BYTES);
}

/* Brings &request_dir.wire up to date. Returns its size, or a negative errno. */
int tlpcraft_request_build(struct request_dir *dir)
{
	enum tlp_field bad_field;
	int size;

	if (dir->raw_size)
		return dir->raw_size;
	if (dir->spec.kind == TLP_UNDEFINED)
		return tlpcraft_request_fail(dir, -ENODATA,
					     "no TLP yet: write fields/kind or wire");

	size = tlpcraft_compose(&dir->spec, dir->options.flags, dir->wire, &bad_field, dir->error);
	return size > REQUEST_MAX_BYTES ? too_large(dir) : size;
}

int tlpcraft_request_show_wire(struct request_dir *dir, unsigned int unused, char *text,
			       size_t size)
{
	int count = tlpcraft_request_build(dir);

	return count < 0 ? count : tlp_format_dws(text, size, dir->wire, count);
}

static int take_raw(struct request_dir *dir, const char *text, u8 *bytes)
{
	int size = tlp_parse_bytes(text, bytes, REQUEST_MAX_BYTES);
	struct tlp tlp;
	int err;

	if (size == -ERANGE)
		return too_large(dir);
	if (size < 0)
		return tlpcraft_request_fail(dir, size,
					     "wire: expected pairs of hex digits, in wire order");
	err = tlp_parse(&tlp, bytes, size);
	if (err)
		return tlpcraft_request_fail(dir, -EINVAL, "wire: %s", tlp_parse_strerror(err));

	memcpy(dir->wire, bytes, size);
	dir->raw_size = size;
	tlp_spec_init(&dir->spec, TLP_UNDEFINED);
	return 0;
}

/* Raw bytes are checked by their target, as those from netlink are. */
int tlpcraft_request_store_wire(struct request_dir *dir, unsigned int unused, const char *text)
{
	u8 *bytes = kmalloc(REQUEST_MAX_BYTES, GFP_KERNEL);
	int err = bytes ? take_raw(dir, text, bytes) : -ENOMEM;

	kfree(bytes);
	return err;
}

static int show_kind(struct request_dir *dir, unsigned int unused, char *text, size_t size)
{
	enum tlp_kind kind = dir->spec.kind;

	return kind == TLP_UNDEFINED ? 0 : scnprintf(text, size, "%s", tlp_kinds[kind].name);
}

static int store_kind(struct request_dir *dir, unsigned int unused, const char *text)
{
	enum tlp_kind kind = tlp_kind_by_name(text);

	if (*text && kind == TLP_UNDEFINED)
		return tlpcraft_request_fail(dir, -EINVAL, "kind: no TLP is called '%.32s'", text);
	for (enum tlp_field field = 0; kind != TLP_UNDEFINED && field < TLP_NR_FIELDS; field++)
		if (!tlp_kind_has_field(kind, field))
			tlp_spec_clear(&dir->spec, field);
	dir->spec.kind = kind;
	dir->raw_size = 0;
	return 0;
}

static int show_field(struct request_dir *dir, unsigned int field, char *text, size_t size)
{
	return tlp_spec_text(&dir->spec, field, text, size);
}

static int store_field(struct request_dir *dir, unsigned int field, const char *text)
{
	struct tlp_error error;
	int err = 0;

	if (*text)
		err = tlp_spec_set(&dir->spec, field, text, &error);
	else
		tlp_spec_clear(&dir->spec, field);
	if (err)
		return tlpcraft_request_fail(dir, err == -ERANGE ? err : -EINVAL, "%s: %s",
					     tlp_fields[field].name, error.why);
	dir->raw_size = 0;
	return 0;
}

REQUEST_SHOW(fields_kind, fields, show_kind, 0)
REQUEST_STORE(fields_kind, fields, store_kind, 0)
CONFIGFS_ATTR(fields_, kind);

/* Methods for as many files as the table may ever have rows, numbered in octal */
#define FIELD_METHODS(n)					\
	REQUEST_SHOW(field##n, fields, show_field, n)	\
	REQUEST_STORE(field##n, fields, store_field, n)
#define FIELD_FILE(n)	{ .show = field##n##_show, .store = field##n##_store },
#define EIGHT(m, n)	m(n##0) m(n##1) m(n##2) m(n##3) m(n##4) m(n##5) m(n##6) m(n##7)
#define EACH_SLOT(m) \
	EIGHT(m, 00) EIGHT(m, 01) EIGHT(m, 02) EIGHT(m, 03) EIGHT(m, 04) EIGHT(m, 05)

EACH_SLOT(FIELD_METHODS)

static struct configfs_attribute field_files[] __ro_after_init = { EACH_SLOT(FIELD_FILE) };
static_assert(ARRAY_SIZE(field_files) >= TLP_NR_FIELDS);

static struct configfs_attribute *fields_attrs[1 + TLP_NR_FIELDS + 1] __ro_after_init = {
	&fields_attr_kind,
};

const struct config_item_type tlpcraft_request_fields_type = {
	.ct_attrs = fields_attrs,
	.ct_owner = THIS_MODULE,
};

void __init tlpcraft_request_fields_init(void)
{
	for (unsigned int field = 0; field < TLP_NR_FIELDS; field++) {
		field_files[field].ca_name = tlp_fields[field].name;
		field_files[field].ca_mode = 0644;
		field_files[field].ca_owner = THIS_MODULE;
		fields_attrs[1 + field] = &field_files[field];
	}
}
