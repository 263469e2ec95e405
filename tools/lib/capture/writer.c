// SPDX-License-Identifier: GPL-2.0-only
/* Writing a capture of either format. */
#include "lib/capture/format.h"

/**
 * struct capture_writer - a capture being written
 * @stream: the file
 * @path: its name
 * @dumper: its writer, unless it is text
 * @count: TLPs written
 * @err: why writing first failed, or 0
 */
struct capture_writer {
	FILE *stream;
	const char *path;
	struct pcap_dumper *dumper;
	u64 count;
	int err;
};

static bool names_text(const char *path)
{
	const char *suffix = strrchr(path, '.');

	return suffix && !strcasecmp(suffix, ".txt");
}

static int start_file(struct capture_writer *writer, struct tlpcraft_error *error)
{
	writer->stream = fopen(writer->path, "we");
	if (!writer->stream)
		return error_system(error, -errno, writer->path);
	if (names_text(writer->path)) {
		fprintf(writer->stream, LINES_SIGNATURE "%d\n", LINES_VERSION);
		return 0;
	}
	/* If libpcap cannot write the file's header, it closes the stream. */
	writer->dumper = libpcap_create(writer->stream, error);
	return writer->dumper ? 0 : -EIO;
}

/**
 * capture_create() - start to write a capture
 * @path: text if it ends in ".txt", else pcap; it must outlast the writer
 * @error: filled on failure
 *
 * Return: the writer, or NULL.
 */
struct capture_writer *capture_create(const char *path, struct tlpcraft_error *error)
{
	struct capture_writer *writer = calloc(1, sizeof(*writer));

	if (!writer) {
		error_system(error, -ENOMEM, path);
		return NULL;
	}
	writer->path = path;
	if (!start_file(writer, error))
		return writer;
	free(writer);
	return NULL;
}

static void note_failure(struct capture_writer *writer)
{
	if (!writer->err && ferror(writer->stream))
		writer->err = -errno;
}

/* A failure to write is kept for capture_finish(). */
void capture_write(struct capture_writer *writer, const struct capture_record *record)
{
	u8 bytes[FRAME_MAX];
	struct frame frame = { .bytes = bytes, .time_ns = record->time_ns };

	if (writer->dumper) {
		frame.size = frame_build(record, writer->count, bytes);
		libpcap_dump(writer->dumper, &frame);
	} else {
		lines_write(writer->stream, record);
	}
	writer->count += record->type == CAPTURE_TLP;
	note_failure(writer);
}

void capture_flush(struct capture_writer *writer)
{
	fflush(writer->stream);
	note_failure(writer);
}

/* Closes the file and frees @writer. */
int capture_finish(struct capture_writer *writer, struct tlpcraft_error *error)
{
	int err;

	capture_flush(writer);
	if (writer->dumper)
		libpcap_finish(writer->dumper);
	else if (fclose(writer->stream) && !writer->err)
		writer->err = -errno;
	err = writer->err ? error_system(error, writer->err, writer->path) : 0;
	free(writer);
	return err;
}
