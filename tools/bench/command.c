// SPDX-License-Identifier: GPL-2.0-only
/* The command beside setpci, each from its start to its exit. */
#include "bench/bench.h"

#define LONG_SCRIPT	10000
#define SHORT_SCRIPT	1000
#define REGISTERS	50	/* the reads go round this many DWs of config space */
#define SETPCI_WORDS	7	/* the most that come before its operands */

/**
 * struct commands - what both sides run, and what they have printed
 * @places: "0.l", "4.l" and so on
 * @tlpcraft: our arguments
 * @setpci: the peer's, with room for every read
 * @operands: where the reads go in those
 * @nr_ours: how many values we are to print
 * @nr_peer: how many the peer is
 * @ours: our output
 * @peer: the peer's
 */
struct commands {
	char places[REGISTERS][8];
	const char *const *tlpcraft;
	const char *setpci[SETPCI_WORDS + LONG_SCRIPT + 1];
	const char **operands;
	unsigned int nr_ours;
	unsigned int nr_peer;
	FILE *ours;
	FILE *peer;
};

static const char *const setpci_on_edu[] = { "setpci", "-s", EDU, NULL };

static void call_tlpcraft(void *context)
{
	struct commands *c = context;

	run_program(c->tlpcraft, c->ours);
}

static void call_setpci_once(void *context)
{
	struct commands *c = context;

	for (unsigned int i = 0; i < c->nr_peer; i++)
		c->operands[i] = c->places[i % REGISTERS];
	run_program(c->setpci, c->peer);
}

static void call_setpci_for_each(void *context)
{
	struct commands *c = context;

	for (unsigned int i = 0; i < c->nr_peer; i++) {
		c->operands[0] = c->places[i % REGISTERS];
		run_program(c->setpci, c->peer);
	}
}

/* Takes the lines that are a hex number and no more, and empties the file. */
static unsigned int take_values(FILE *output, u32 values[LONG_SCRIPT + 1])
{
	unsigned int count = 0;
	char line[256], *end;

	fseek(output, 0, SEEK_SET);
	while (count <= LONG_SCRIPT && fgets(line, sizeof(line), output)) {
		values[count] = strtoul(line, &end, 16);
		count += end > line && *end == '\n';
	}
	empty_file(output);
	return count;
}

static bool same_values(void *context)
{
	struct commands *c = context;
	u32 ours[LONG_SCRIPT + 1] = {}, peer[LONG_SCRIPT + 1] = {};

	if (take_values(c->ours, ours) != c->nr_ours || take_values(c->peer, peer) != c->nr_peer)
		return false;
	for (unsigned int i = 0; i < c->nr_ours; i++)
		if (ours[i] != peer[i < c->nr_peer ? i : i % REGISTERS])
			return false;
	return ours[0] == EDU_IDS;
}

/* Completes @duel, whose sides' units say how many reads each makes, and runs it. */
static void duel_of_commands(struct duel *duel, const char *const *tlpcraft,
			     const char *const *setpci)
{
	struct commands c = {
		.tlpcraft = tlpcraft,
		.nr_ours = (unsigned int)duel->ours.units, .ours = scratch_file(NULL),
		.nr_peer = (unsigned int)duel->peer.units, .peer = scratch_file(NULL),
	};

	for (c.operands = c.setpci; *setpci; setpci++)
		*c.operands++ = *setpci;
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
static void duel_of_script(const char *row, unsigned int turns, unsigned int reads,
			   struct side peer, const char *option)
{
	struct duel duel = {
		.row = row, .turns = turns, .ours = { call_tlpcraft, reads }, .peer = peer,
	};
	char path[32];
	FILE *script = scratch_file(path);

	for (unsigned int i = 0; i < reads; i++)
		fprintf(script, "read %s %x.l\n", EDU, 4 * (i % REGISTERS));
	fflush(script);
	duel_of_commands(&duel, (const char *[]){ "tlpcraft", "run", path, option, NULL },
			 setpci_on_edu);
	fclose(script);
}

/* The thousand calls are spread over the turns. */
WORKLOAD(bench_script_calls, "script-calls")
{
	duel_of_script(row, SHORT_SCRIPT / REGISTERS, SHORT_SCRIPT,
		       (struct side){ call_setpci_for_each, REGISTERS }, "-q");
}

WORKLOAD(bench_script, "script")
{
	duel_of_script(row, 11, LONG_SCRIPT, (struct side){ call_setpci_once, LONG_SCRIPT }, "-q");
}

WORKLOAD(bench_script_short, "script-short")
{
	duel_of_script(row, 21, SHORT_SCRIPT, (struct side){ call_setpci_once, SHORT_SCRIPT },
		       "-q");
}

WORKLOAD(bench_script_text, "script-text")
{
	duel_of_script(row, 15, SHORT_SCRIPT, (struct side){ call_setpci_once, SHORT_SCRIPT },
		       NULL);
}

WORKLOAD(bench_read, "read")
{
	struct duel duel = {
		.row = row, .turns = 21, .of_times = true,
		.ours = { call_tlpcraft, 1 }, .peer = { call_setpci_once, 1 },
	};

	duel_of_commands(&duel, (const char *[]){ "tlpcraft", "read", EDU, "0.l", NULL },
			 setpci_on_edu);
}

/* What "lspci -x" prints of a function that has only its IDs */
static void write_dump(FILE *dump)
{
	fputs(EDU " Unclassified device", dump);
	for (unsigned int at = 0; at < 64; at++) {
		if (!(at % 16))
			fprintf(dump, "\n%02x:", at);
		fprintf(dump, " %02x", at < sizeof(u32) ? EDU_IDS >> 8 * at & 0xff : 0);
	}
	fputs("\n", dump);
	fflush(dump);
}

WORKLOAD(bench_start, "start")
{
	struct duel duel = {
		.row = row, .turns = 301, .of_times = true, .clock = cpu_seconds,
		.ours = { call_tlpcraft, 1 }, .peer = { call_setpci_once, 1 },
	};
	char path[32], target[64], parameter[64];
	const char *const ours[] = { "tlpcraft", "read", "-q", "-t", target, EDU, "0.l", NULL };
	const char *const peer[] = { "setpci", "-A", "dump", "-O", parameter, "-s", EDU, NULL };
	FILE *dump = scratch_file(path);

	write_dump(dump);
	scnprintf(target, sizeof(target), "dump:%s", path);
	scnprintf(parameter, sizeof(parameter), "dump.name=%s", path);
	duel_of_commands(&duel, ours, peer);
	fclose(dump);
}
