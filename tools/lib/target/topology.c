// SPDX-License-Identifier: GPL-2.0-only
/* From a topology file to a fabric. */
#include "lib/target/topology.h"

const char tc_topology_built_in[] =
	"[port0]\n"
	"model = root-port\n"
	"\n"
	"[port0/switch]\n"
	"model = switch\n"
	"\n"
	"[port0/switch/down0]\n"
	"model = downstream-port\n"
	"\n"
	"[port0/switch/down0/mem]\n"
	"model = memory\n"
	"legacy = on\n"
	"bar0 = mem32 64K\n"
	"bar2 = mem64-pref 1M\n"
	"bar4 = io 256\n"
	"\n"
	"[port0/switch/down1]\n"
	"model = downstream-port\n"
	"\n"
	"[port0/switch/down1/dma]\n"
	"model = dma\n";

struct topology *tc_topology_read(FILE *stream, const char *file, struct tlpcraft_error *error)
{
	struct topology *topology = calloc(1, sizeof(*topology));

	if (!topology) {
		tc_error_system(error, -ENOMEM, file);
		return NULL;
	}
	topology->file = file;
	topology->count = FABRIC_ROOT + 1;
	if (tc_topology_parse(topology, stream, error)) {
		free(topology);
		return NULL;
	}
	return topology;
}

struct topology *tc_topology_load(const char *path, struct tlpcraft_error *error)
{
	const char *file = path ?: "the built-in topology";
	struct topology *topology;
	FILE *stream;

	if (path)
		stream = fopen(path, "re");
	else
		stream = fmemopen((void *)tc_topology_built_in, strlen(tc_topology_built_in), "r");
	if (!stream) {
		tc_error_system(error, -errno, file);
		return NULL;
	}
	topology = tc_topology_read(stream, file, error);
	fclose(stream);
	return topology;
}

/* The model knows functions and keys; people know sections and lines. */
static void blame_line(const struct topology *topology, const struct fabric_error *refusal,
		       struct tlpcraft_error *error)
{
	const struct topology_section *section = &topology->sections[refusal->index];
	unsigned int line = section->line;

	if (refusal->key < FABRIC_NR_KEYS && section->key_line[refusal->key])
		line = section->key_line[refusal->key];
	if (line)
		tc_topology_error(error, "%s:%u: [%s]: %s", topology->file, line,
				  *section->path ? section->path : FABRIC_ROOT_NAME, refusal->why);
	else
		tc_topology_error(error, "%s: %s", topology->file, refusal->why);
}

struct tlpcraft_target *tc_topology_create(const struct topology *topology,
					   struct tlpcraft_error *error)
{
	struct fabric_error refusal = { .key = FABRIC_NR_KEYS };
	struct tlpcraft_target *target;
	int err;

	err = fabric_create(topology->specs, topology->count, &target, &refusal);
	if (err == -ENOMEM)
		tc_error_system(error, err, topology->file);
	else if (err)
		blame_line(topology, &refusal, error);
	return err ? NULL : target;
}
