/* SPDX-License-Identifier: GPL-2.0-only */
/* What a driver did: as lines, as JSON, as a script, or summed up. A @map may be NULL. */
#ifndef RENDER_ACTIVITY_ACTIVITY_H
#define RENDER_ACTIVITY_ACTIVITY_H

#include "lib/trace/driver/tally.h"
#include "render/json.h"

#define ACTIVITY_WORDS_SIZE	512
/* How many registers a summary lists */
#define ACTIVITY_BUSIEST	10

/* words.c: like scnprintf(), each returns the text's length */
/* As "read" takes it: "04.w", "bar0+0x1c.l"; or an address, if no BAR is known. */
int render_activity_place(const struct activity *access, char *text, size_t size);
/* The registers that it touches: "COMMAND, STATUS"; may be empty. */
int render_activity_registers(const struct activity *access, const struct register_block *map,
			      char *text, size_t size);
/* Those, the fields that its value sets, and the mapping that it points into */
int render_activity_meaning(const struct activity *access, const struct register_block *map,
			    char *text, size_t size);
/* For all but a read or a write */
int render_activity_event(const struct activity *activity, char *text, size_t size);
/* "unknown" where the trace does not tell */
const char *render_activity_device(const struct activity *activity, char text[DEVICE_TEXT_SIZE]);

/**
 * struct activity_printer - prints lines, and folds repeats; other members start as 0
 * @out: the stream
 * @map: names for the registers in BARs
 * @explain: draw each TLP
 * @timed: @start_ns is valid
 * @start_ns: the time of the first activity
 * @repeats: how often @last has come, or 0 if there is none
 * @shown: how many of those have been printed
 * @last: held back until a different one comes
 */
struct activity_printer {
	FILE *out;
	const struct register_block *map;
	bool explain;
	bool timed;
	u64 start_ns;
	u64 repeats;
	u64 shown;
	struct activity last;
};

/* text.c */
void render_activity(struct activity_printer *printer, const struct activity *activity);
void render_activity_flush(struct activity_printer *printer);
void render_tally(FILE *out, const struct tally *tally, const struct register_block *map);

/* json.c */
struct json_object *render_activity_json(const struct activity *activity,
					 const struct register_block *map);
struct json_object *render_tally_json(const struct tally *tally, const struct register_block *map);

/**
 * struct script_printer - prints a script; other members start as 0
 * @out: the stream
 * @map: names for the registers in BARs
 * @begun: its opening comment has been printed
 * @low_half: the last write, if that was of a bus address
 * @stopped: by ID, whether a line has turned Bus Master off
 */
struct script_printer {
	FILE *out;
	const struct register_block *map;
	bool begun;
	struct activity low_half;
	bool stopped[SZ_64K];
};

/* script.c */
void render_activity_script(struct script_printer *printer, const struct activity *activity);

#endif /* RENDER_ACTIVITY_ACTIVITY_H */
