/* SPDX-License-Identifier: GPL-2.0-only */
/* What lasts from one call to the next: the common options, the target and the capture. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include <tlpcraft/claim.h>

#include "render/json.h"

#define MAP_VARIABLE	"TLPCRAFT_MAP"

struct cli_call;
struct trace_record;

/**
 * struct cli_flags - the options that every command takes
 * @request: --dry-run, --keep-going, --trace, --shared, --force, --malformed,
 *	--width and --domain, and a script's "&", ready for the library
 * @target: -t
 * @from: --from
 * @map: --map; else the last "map" line of a script, or %MAP_VARIABLE
 * @capture: -w
 * @seed: --seed, as typed
 * @hidden: --hide, as BIT() of each &enum tlpcraft_event_type
 * @quiet: -q
 * @brief: --brief
 * @json: --json
 * @explain: --explain
 * @help: --help
 * @version: --version
 */
struct cli_flags {
	struct tlpcraft_options request;
	const char *target;
	const char *from;
	const char *map;
	const char *capture;
	const char *seed;
	u32 hidden;
	bool quiet;
	bool brief;
	bool json;
	bool explain;
	bool help;
	bool version;
};

/**
 * struct cli_session - what lasts from one call to the next
 * @flags: from the command line; the defaults of every call
 * @tc: the target, once something has needed it
 * @names: the names of devices, likewise
 * @recorder: the capture that -w is writing
 * @last: the last JSON result of the latest @subject, or NULL
 * @each: if that was for "all", an array of the last result of each function; else NULL
 * @subject: the call whose failure is held back while "expect" lines judge it, or NULL
 * @held_status: the exit status of that failure
 * @status: the highest exit status met
 * @stopped: a call has failed, and the rest of the script must not run
 * @scripted: calls come from a script or the shell
 * @interactive: they come a line at a time, so an "expect" may follow any
 * @silent: print nothing, for a caller that only watches
 * @warned: it has been said that a sim does not last
 * @watch: sees each exchange that a command shows, and its value or NULL; may be NULL
 * @watch_memory: likewise, each value that is read from a buffer
 * @failure: while @silent, the first failure that would have been reported
 */
struct cli_session {
	struct cli_flags flags;
	struct tlpcraft *tc;
	struct names *names;
	struct cli_recorder *recorder;
	struct json_object *last;
	struct json_object *each;
	struct cli_call *subject;
	enum tlpcraft_severity held_status;
	enum tlpcraft_severity status;
	bool stopped;
	bool scripted;
	bool interactive;
	bool silent;
	bool warned;
	void (*watch)(struct cli_call *call, const struct tlpcraft_exchange *exchange,
		      const char *value);
	void (*watch_memory)(struct cli_call *call, const char *place, const char *value);
	struct tlpcraft_error failure;
};

/* session.c */
/* Opens the target on first use, and applies --from to the call's options. */
struct tlpcraft *cli_target(struct cli_call *call, struct tlpcraft_error *error);
/* The same, and finds the function that the call's DEVICE names. */
int cli_device(struct cli_call *call, struct tlpcraft_function *function,
	       struct tlpcraft_error *error);
/* Reading pci.ids takes milliseconds, so it is done once. */
struct names *cli_names(const struct cli_call *call);
const char *cli_target_name(const struct cli_session *session);
void cli_session_end(struct cli_session *session);

/* record.c: -w */
int cli_record_start(struct cli_session *session, struct tlpcraft_error *error);
int cli_record_follow(struct cli_call *call, struct tlpcraft_error *error);
void cli_record_report(struct cli_session *session, const struct tlpcraft_report *report);
void cli_record_activity(struct cli_session *session, const struct trace_record *record);
void cli_record_flush(struct cli_session *session);
int cli_record_stop(struct cli_session *session, struct tlpcraft_error *error);

#endif /* CLI_SESSION_H */
