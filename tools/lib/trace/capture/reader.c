// SPDX-License-Identifier: GPL-2.0-only
/* Reading a capture of either format, one record at a time. */
#include "lib/base/lines.h"
#include "lib/trace/capture/format.h"

static const char *const pcap_magics[] = {
	"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4",	/* microseconds, in each byte order */
	"\x4d\x3c\xb2\xa1", "\xa1\xb2\x3c\x4d",	/* nanoseconds */
	"\n\r\r\n",				/* pcapng */
};

static bool begins_with(const char *start, size_t size, const char *magic)
{
	return size >= strlen(magic) && !memcmp(start, magic, strlen(magic));
}

static bool is_pcap(const char *start, size_t size)
{
	for (size_t i = 0; i < ARRAY_SIZE(pcap_magics); i++)
		if (begins_with(start, size, pcap_magics[i]))
			return true;
	return false;
}

/* A pipe cannot seek, so this puts back what it has read; glibc takes any amount. */
static bool stream_is_pcap(FILE *stream)
{
	char magic[4];
	size_t size = fread(magic, 1, sizeof(magic), stream);

	for (size_t i = size; i--;)
		ungetc((u8)magic[i], stream);
	return is_pcap(magic, size);
}

/*
 * Tells a capture from a log by its first bytes: pcap, pcapng, or text with a version
 * line. Bare lines of hex are not recognised, although they can be opened.
 */
bool tc_capture_recognise(const char *start, size_t size)
{
	return is_pcap(start, size) || begins_with(start, size, LINES_SIGNATURE) ||
	       begins_with(start, size, BYTE_ORDER_MARK LINES_SIGNATURE);
}

static int start_reading(struct capture *capture, struct tlpcraft_error *error)
{
	enum import_format format;

	if (stream_is_pcap(capture->stream)) {
		capture->pcap = tc_frames_open(capture->stream, error);
		return capture->pcap ? 0 : -EINVAL;
	}
	format = tc_driver_log_peek(capture->stream);
	if (format == IMPORT_FOREIGN)
		return 0;
	capture->import = tc_import_open(capture->stream, format);
	return capture->import ? 0 : tc_error_system(error, -ENOMEM, "the trace");
}

/**
 * tc_capture_open_stream() - start to read a capture
 * @stream: taken over, even on failure; standard input is never closed
 * @name: for messages; it must outlast the capture
 * @error: filled on failure
 *
 * Return: the capture, or NULL.
 */
struct capture *tc_capture_open_stream(FILE *stream, const char *name, struct tlpcraft_error *error)
{
	struct capture *capture = calloc(1, sizeof(*capture));

	if (!capture) {
		tc_error_system(error, -ENOMEM, name);
		goto close;
	}
	capture->stream = stream;
	capture->name = name;
	if (!start_reading(capture, error))
		return capture;

	tc_error_at(error, -EINVAL, "%s", name);
	free(capture);
close:
	if (stream != stdin)
		fclose(stream);
	return NULL;
}

/* "-" is standard input. */
struct capture *tc_capture_open(const char *path, struct tlpcraft_error *error)
{
	FILE *stream;

	if (!strcmp(path, "-"))
		return tc_capture_open_stream(stdin, "standard input", error);
	stream = fopen(path, "re");
	if (stream)
		return tc_capture_open_stream(stream, path, error);
	tc_error_system(error, -errno, path);
	return NULL;
}

/* Zeros would be a read of 4 KiB with no byte enabled. No device sends that; recorders do. */
static bool is_blank(const struct trace_record *record)
{
	const struct tlp *tlp = &record->tlp;

	return record->type == RECORD_TLP && record->origin == ORIGIN_OBSERVED &&
	       !record->simulated && !tlp->nr_prefixes && !(tlp->dw[0] | tlp->dw[1] | tlp->dw[2]);
}

/* A file gives an access once, with its request. */
static void follow_activity(struct capture *capture, struct trace_record *record)
{
	if (record->origin == ORIGIN_RECONSTRUCTED && tc_record_is_completion(record) &&
	    tc_activity_is_access(&capture->activity))
		record->activity = &capture->activity;
	if (!record->activity)
		capture->activity.kind = ACTIVITY_NONE;
}

/* Returns 1 for a TLP or a note, 0 at the end, or a negative errno. @error names the place. */
int tc_capture_read(struct capture *capture, struct trace_record *record,
		    struct tlpcraft_error *error)
{
	int ret = capture->pcap ? tc_frames_read(capture, record, error) :
		  capture->import ? tc_driver_log_read(capture, record, error) :
		  capture->simulation ? tc_simulation_read(capture, record, error) :
					tc_text_read(capture, record, error);

	if (ret <= 0)
		return ret;
	if (is_blank(record)) {
		record->type = RECORD_DAMAGED;
		record->damage = DAMAGE_ZERO;
	}
	if (!capture->import)
		follow_activity(capture, record);
	capture->index += !tc_record_is_note(record);
	record->index = capture->index;
	return 1;
}

/* What has been left out so far, or NULL. */
const char *tc_capture_remark(const struct capture *capture, char text[CAPTURE_REMARK_SIZE])
{
	if (capture->import)
		return tc_import_remark(capture->import, text, CAPTURE_REMARK_SIZE) ? text : NULL;
	scnprintf(text, CAPTURE_REMARK_SIZE, "skipped %llu frame%s of other protocols",
		  capture->skipped, capture->skipped == 1 ? "" : "s");
	return capture->skipped ? text : NULL;
}

void tc_capture_close(struct capture *capture)
{
	if (capture->import)
		tc_import_close(capture->import);
	if (capture->simulation)
		tc_simulation_close(capture->simulation);
	/* libpcap closes its stream, and it too leaves standard input open. */
	if (capture->pcap)
		pcap_close(capture->pcap);
	else if (capture->stream != stdin)
		fclose(capture->stream);
	free(capture);
}
