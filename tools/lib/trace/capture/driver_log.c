// SPDX-License-Identifier: GPL-2.0-only
/* The log of mmiotrace or of QEMU as a capture. */
#include "lib/trace/capture/format.h"

/*
 * Reads only as far as the verdict needs, and puts that back: a pipe cannot seek, and glibc
 * takes any amount. Our own text is known by its first line, so that it can be followed live.
 */
enum import_format tc_driver_log_peek(FILE *stream)
{
	enum import_format format = IMPORT_UNDECIDED;
	char opening[IMPORT_OPENING_SIZE];
	unsigned int strangers = 0;
	size_t size = 0, line = 0;
	int c = 0;

	while (!format && c != EOF && size < sizeof(opening)) {
		c = getc(stream);
		if (c != EOF)
			opening[size++] = (char)c;
		if (c != EOF && c != '\n' && c != '\r')
			continue;
		format = tc_capture_recognise(opening, size) ? IMPORT_FOREIGN :
			 tc_import_judge(opening + line, size - line, &strangers);
		line = size;
	}
	while (size)
		ungetc((u8)opening[--size], stream);
	return format ?: IMPORT_FOREIGN;
}

static int check_not_empty(const struct capture *capture, struct tlpcraft_error *error)
{
	if (capture->index || capture->activity.kind)
		return 0;
	tc_error_input(error, "capture-empty", "%s shows no access to a PCI function",
		       capture->name);
	return tc_error_fix(error, -EINVAL, "%s", capture->import->qemu ?
			    "give QEMU -trace 'pci_cfg_*' -trace 'memory_region_ops_*'" :
			    "start mmiotrace before the driver is bound");
}

void tc_capture_set_absorber(struct capture *capture, capture_absorb_fn absorb, void *context)
{
	capture->absorb = absorb;
	capture->absorb_context = context;
}

int tc_driver_log_read(struct capture *capture, struct trace_record *record,
		       struct tlpcraft_error *error)
{
	struct activity next;
	int ret;

	if (capture->activity.kind &&
	    tc_activity_record(&capture->activity, &capture->tlps, capture->nth++, record))
		return 1;
	do {
		ret = tc_import_read(capture->import, &next, error);
	} while (ret > 0 && capture->absorb && capture->absorb(capture->absorb_context, &next));
	if (ret < 0)
		return tc_error_at(error, ret, "%s:%llu", capture->name,
				   capture->import->lines.number);
	if (!ret)
		return check_not_empty(capture, error);
	capture->activity = next;
	capture->nth = 0;
	tc_activity_tlps(&capture->activity, &capture->tlps);
	return tc_activity_record(&capture->activity, &capture->tlps, capture->nth++, record);
}
