// SPDX-License-Identifier: GPL-2.0-only
/* Logs and captures as sequences of items, read as those are taken. */
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "api/api.h"
#include "lib/trace/input.h"
#include "lib/trace/recording.h"
#include "render/activity/activity.h"
#include "render/trace/trace.h"

/**
 * struct reading - a file that is being read, by @log or by @capture
 * @items: where its items go; NULL while it is being closed
 * @name: for messages
 * @input: the file
 * @regions: the BARs that a log has shown
 * @log: reads a log
 * @capture: reads a capture
 * @recording: for a check, undoes the recorder's faults
 * @check: the check
 */
struct reading {
	struct tlpcraft_items *items;
	char *name;
	struct input input;
	struct log_regions *regions;
	struct log_reader *log;
	struct capture *capture;
	struct recording *recording;
	struct check *check;
};

static void end_check(struct reading *reading, bool cut, struct check_totals *totals)
{
	struct recording *recording = reading->recording;
	struct check *check;

	reading->recording = NULL;
	if (recording)
		tc_recording_finish(recording);
	check = reading->check;
	reading->check = NULL;
	if (check)
		tc_check_finish(check, cut, totals);
}

static void close_reading(void *source)
{
	struct reading *reading = source;
	struct check_totals unused;

	reading->items = NULL;
	end_check(reading, true, &unused);
	if (reading->capture)
		tc_capture_close(reading->capture);
	close(reading->input.fd);
	free(reading->log);
	free(reading->regions);
	free(reading->name);
	free(reading);
}

static void add_record(void *context, const struct trace_record *record)
{
	const struct reading *reading = context;
	struct sentence_place place = {};
	struct json_object *item;
	struct tlp scratch;
	const struct tlp *tlp = tc_record_tlp(record, &scratch);

	if (tlp)
		render_locate(&place, tlp, reading->regions, &record->reporter);
	if (record->activity)
		item = tc_record_is_completion(record) ? NULL :
		       render_activity_json(record->activity, NULL);
	else
		item = tc_record_is_note(record) ? render_note_json(record) :
						   render_record_json(record, &place);
	if (item)
		api_items_add(reading->items, item);
}

static void end_log(struct reading *reading)
{
	tc_log_finish(reading->log);
	if (tc_log_has_lspci(reading->log))
		api_items_remark(reading->items, "lspci",
				 "of lspci's output, only AER in words is read here",
				 "for all of it, open the target dump:FILE and probe that");
}

/* A live log may stay silent, so this returns after each pause, with all that was read. */
static int fill_from_log(struct tlpcraft_items *items, struct tlpcraft_error *error)
{
	struct reading *reading = items->source;
	struct input *input = &reading->input;
	struct pollfd more = { input->fd, POLLIN };
	ssize_t got = (ssize_t)input->size;

	input->size = 0;
	if (!got) {
		int ready = poll(&more, 1, INPUT_PAUSE_MS);

		if (!ready) {
			tc_log_pause(reading->log);
			return 1;
		}
		got = ready < 0 ? -1 : read(input->fd, input->chunk, sizeof(input->chunk));
	}
	if (got < 0)
		return errno == EINTR ? 1 : tc_error_system(error, -errno, reading->name);
	if (got)
		tc_log_feed(reading->log, input->chunk, got);
	else
		end_log(reading);
	return !!got;
}

static int read_record(struct reading *reading, struct trace_record *record,
		       struct tlpcraft_error *error)
{
	int ret = tc_capture_read(reading->capture, record, error);
	char remark[CAPTURE_REMARK_SIZE];

	if (!ret && tc_capture_remark(reading->capture, remark))
		api_items_remark(reading->items, "left-out", remark, "");
	return ret;
}

static int fill_from_capture(struct tlpcraft_items *items, struct tlpcraft_error *error)
{
	struct reading *reading = items->source;
	struct trace_record record;
	int ret = read_record(reading, &record, error);

	if (ret > 0)
		add_record(reading, &record);
	return ret;
}

static int open_capture(struct reading *reading, struct tlpcraft_error *error)
{
	reading->capture = tc_input_open_capture(&reading->input, reading->name, error);
	return reading->capture ? 0 : -EINVAL;
}

static int begin_decoding(struct reading *reading, const char *const *words,
			  struct tlpcraft_error *error)
{
	struct settings settings;
	int kind = tc_settings_from_words(&settings, words, LOG_SETTINGS, error) ?:
		   tc_input_begin(&reading->input, reading->name, tc_log_flags(&settings), error);

	if (kind < 0)
		return kind;
	reading->regions = render_need(tc_regions_create());
	reading->items->fill = kind == INPUT_LOG ? fill_from_log : fill_from_capture;
	if (kind == INPUT_CAPTURE)
		return open_capture(reading, error);
	reading->log = render_need(tc_log_create(reading->regions, tc_log_flags(&settings),
						 add_record, reading));
	return 0;
}

static void add_finding(void *context, const struct check_finding *finding)
{
	const struct reading *reading = context;

	if (reading->items)
		api_items_add(reading->items, render_finding_json(finding));
}

static void check_record(void *check, const struct trace_record *record)
{
	tc_check_record(check, record, true);
}

static int fill_from_check(struct tlpcraft_items *items, struct tlpcraft_error *error)
{
	struct reading *reading = items->source;
	struct trace_record record;
	struct check_totals totals = {};
	int ret = read_record(reading, &record, error);

	if (ret > 0) {
		tc_recording_add(reading->recording, &record);
		return 1;
	}
	end_check(reading, ret, &totals);
	if (!totals.tlps)
		return ret ?: tc_error_input(error, "capture-empty", "%s holds no TLP",
					     reading->name);
	api_items_add(items, render_totals_json(&totals));
	return ret;
}

static int begin_checking(struct reading *reading, const char *const *words,
			  struct tlpcraft_error *error)
{
	struct check_options options = {};
	struct settings settings;
	int err = tc_settings_from_words(&settings, words, CHECK_SETTINGS, error) ?:
		  tc_check_parse(&options, &settings, error) ?: open_capture(reading, error);

	if (err)
		return err;
	reading->check = render_need(tc_check_create(&options, add_finding, reading));
	reading->recording = render_need(tc_recording_create(check_record, reading->check));
	reading->items->fill = fill_from_check;
	return 0;
}

/* Takes @fd over. It is -1 if it could not be opened, and errno then says why. */
static int start(int fd, const char *name,
		 int (*begin)(struct reading *reading, const char *const *words,
			      struct tlpcraft_error *error),
		 const char *const *words, struct tlpcraft_items **items,
		 struct tlpcraft_error *error)
{
	struct reading *reading;
	int err;

	if (fd < 0)
		return tc_error_system(error, -errno, name);
	if (setjmp(*api_rescue()))
		return api_no_memory(error);
	reading = render_need(calloc(1, sizeof(*reading)));
	reading->input.fd = fd;
	reading->name = render_need(strdup(name));
	reading->items = api_items_create();
	reading->items->source = reading;
	reading->items->release = close_reading;
	err = begin(reading, words, error);
	if (err)
		tlpcraft_items_free(reading->items);
	else
		*items = reading->items;
	return err;
}

int tlpcraft_decode(const char *path, const char *const *settings, struct tlpcraft_items **items,
		    struct tlpcraft_error *error)
{
	return start(open(path, O_RDONLY | O_CLOEXEC), path, begin_decoding, settings, items,
		     error);
}

int tlpcraft_decode_bytes(const void *bytes, size_t size, const char *const *settings,
			  struct tlpcraft_items **items, struct tlpcraft_error *error)
{
	int fd = memfd_create("tlpcraft", MFD_CLOEXEC), err;

	for (size_t at = 0; fd >= 0 && at < size;) {
		ssize_t written = pwrite(fd, (const u8 *)bytes + at, size - at, (off_t)at);

		if (written < 0) {
			err = tc_error_system(error, -errno, "the text");
			close(fd);
			return err;
		}
		at += written;
	}
	return start(fd, "the text", begin_decoding, settings, items, error);
}

int tlpcraft_check(const char *path, const char *const *settings, struct tlpcraft_items **items,
		   struct tlpcraft_error *error)
{
	return start(open(path, O_RDONLY | O_CLOEXEC), path, begin_checking, settings, items,
		     error);
}
