// SPDX-License-Identifier: GPL-2.0-only
/* The command beside setpci, each from its start to its exit. */
#include "bench/bench.h"

#define READS		1000
#define REGISTERS	50	/* the reads go round this many DWs of config space */
#define SETPCI_WORDS	3

/**
 * struct commands - what both sides run, and what they have printed
 * @places: "0.l", "4.l" and so on
 * @tlpcraft: our arguments
 * @setpci: the peer's, with room for every read
 * @nr_ours: how many values we are to print
 * @nr_peer: how many the peer is
 * @ours: our output
 * @peer: the peer's
 */
struct commands {
	char places[REGISTERS][8];
	const char *const *tlpcraft;
	const char *setpci[SETPCI_WORDS + READS + 1];
	unsigned int nr_ours;
	unsigned int nr_peer;
	FILE *ours;
	FILE *peer;
};

static void call_tlpcraft(void *context)
{
	struct commands *c = context;

	run_program(c->tlpcraft, c->ours);
}

static void call_setpci_once(void *context)
{
	struct commands *c = context;

	for (unsigned int i = 0; i < c->nr_peer; i++)
		c->setpci[SETPCI_WORDS + i] = c->places[i % REGISTERS];
	run_program(c->setpci, c->peer);
}

static void call_setpci_for_each(void *context)
{
	struct commands *c = context;

	for (unsigned int i = 0; i < c->nr_peer; i++) {
		c->setpci[SETPCI_WORDS] = c->places[i % REGISTERS];
		run_program(c->setpci, c->peer);
	}
}

/* Takes the lines that are a hex number and no more, and empties the file. */
static unsigned int take_values(FILE *output, u32 values[READS + 1])
{
	unsigned int count = 0;
	char line[256], *end;

	fseek(output, 0, SEEK_SET);
	while (count <= READS && fgets(line, sizeof(line), output)) {
		values[count] = strtoul(line, &end, 16);
		count += end > line && *end == '\n';
	}
	empty_file(output);
	return count;
}

static bool same_values(void *context)
{
	struct commands *c = context;
	u32 ours[READS + 1] = {}, peer[READS + 1] = {};

	if (take_values(c->ours, ours) != c->nr_ours || take_values(c->peer, peer) != c->nr_peer)
		return false;
	for (unsigned int i = 0; i < c->nr_ours; i++)
		if (ours[i] != peer[i < c->nr_peer ? i : i % REGISTERS])
			return false;
	return ours[0] == EDU_IDS;
}

/* Completes @duel, whose sides' units say how many reads each makes, and runs it. */
static void duel_of_commands(struct duel *duel, const char *const *tlpcraft)
{
	struct commands c = {
		.tlpcraft = tlpcraft, .setpci = { "setpci", "-s", EDU },
		.nr_ours = (unsigned int)duel->ours.units, .ours = scratch_file(NULL),
		.nr_peer = (unsigned int)duel->peer.units, .peer = scratch_file(NULL),
	};

	for (unsigned int i = 0; i < REGISTERS; i++)
		scnprintf(c.places[i], sizeof(c.places[i]), "%x.l", 4 * i);
	duel->unit = "read";
	duel->agree = same_values;
	duel->context = &c;
	duel_run(duel);
	fclose(c.ours);
	fclose(c.peer);
}

/* @option is "-q", or NULL. */
static void duel_of_script(const char *row, unsigned int turns, struct side peer,
			   const char *option)
{
	struct duel duel = {
		.row = row, .turns = turns, .ours = { call_tlpcraft, READS }, .peer = peer,
	};
	char path[32];
	FILE *script = scratch_file(path);

	for (unsigned int i = 0; i < READS; i++)
		fprintf(script, "read %s %x.l\n", EDU, 4 * (i % REGISTERS));
	fflush(script);
	duel_of_commands(&duel, (const char *[]){ "tlpcraft", "run", path, option, NULL });
	fclose(script);
}

/* The thousand calls are spread over the turns. */
WORKLOAD(bench_script_calls, "script-calls")
{
	duel_of_script(row, READS / REGISTERS, (struct side){ call_setpci_for_each, REGISTERS },
		       "-q");
}

WORKLOAD(bench_script, "script")
{
	duel_of_script(row, 21, (struct side){ call_setpci_once, READS }, "-q");
}

WORKLOAD(bench_script_text, "script-text")
{
	duel_of_script(row, 15, (struct side){ call_setpci_once, READS }, NULL);
}

WORKLOAD(bench_read, "read")
{
	struct duel duel = {
		.row = row, .turns = 21, .of_times = true,
		.ours = { call_tlpcraft, 1 }, .peer = { call_setpci_once, 1 },
	};

	duel_of_commands(&duel, (const char *[]){ "tlpcraft", "read", EDU, "0.l", NULL });
}
