// SPDX-License-Identifier: GPL-2.0-only
/* Snapshots as files, in the form of "lspci -xxxx". */
#include "lib/base/quote.h"
#include "lib/ops/snapshot_file.h"

#define ROW_SIZE	16

void tc_snapshot_write(const struct snapshot *snapshot, struct names *names, FILE *stream)
{
	char address[DEVICE_TEXT_SIZE], class[NAMES_TEXT_SIZE], device[NAMES_TEXT_SIZE];
	const struct tlpcraft_function *function = &snapshot->function;

	fprintf(stream, "%s %s: %s", tc_device_text(function, address),
		tc_names_class(names, function, NULL, class),
		tc_names_device(names, function, NULL, device));
	for (unsigned int offset = 0; offset < snapshot->size; offset++) {
		if (IS_ALIGNED(offset, ROW_SIZE))
			fprintf(stream, "\n%02x:", offset);
		fprintf(stream, " %02x", snapshot->bytes[offset]);
	}
	fputs("\n\n", stream);
}

struct tlpcraft *tc_snapshot_open(const char *path, struct tlpcraft_error *error)
{
	struct tlpcraft *tc;
	char *name;

	if (asprintf(&name, "dump:%s", path) < 0) {
		tc_error_system(error, -ENOMEM, path);
		return NULL;
	}
	tc = tlpcraft_open(name, error);
	free(name);
	return tc;
}

static const struct tlpcraft_function *counterpart(const struct tlpcraft_function *list, int count,
						   const struct tlpcraft_function *like)
{
	for (int i = 0; i < count; i++)
		if (list[i].domain == like->domain && list[i].id == like->id)
			return &list[i];
	return NULL;
}

static int take_from(struct snapshot *snapshot, struct tlpcraft *file, const char *path,
		     const struct tlpcraft_function *like, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *list, *function;
	int count = tlpcraft_functions(file, &list, error);
	char address[DEVICE_TEXT_SIZE], quoted[sizeof(error->fix) - 64];

	if (count < 0)
		return count;
	function = count == 1 ? list : counterpart(list, count, like);
	if (function)
		return tc_snapshot_take(snapshot, file, NULL, function, error);
	tc_error_input(error, "not-in-file", "%s holds %d functions, and none is %s", path, count,
		       tc_device_text(like, address));
	return tc_error_fix(error, -EINVAL,
			    "take one out with: tlpcraft -t dump:%s save DEVICE FILE",
			    tc_shell_quote(path, quoted, sizeof(quoted)));
}

int tc_snapshot_load(struct snapshot *snapshot, const char *path,
		     const struct tlpcraft_function *like, struct tlpcraft_error *error)
{
	struct tlpcraft *file = tc_snapshot_open(path, error);
	int err;

	if (!file)
		return -EINVAL;
	err = take_from(snapshot, file, path, like, error);
	tlpcraft_close(file);
	return err;
}
