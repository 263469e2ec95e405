// SPDX-License-Identifier: GPL-2.0-only
/* A fabric inside this process: the module's own model, with no module. */
#include "lib/target/topology.h"
#include "lib/target/transport.h"

struct tlpcraft_target *tc_sim_open(const char *path, struct tlpcraft_error *error)
{
	struct topology *topology = tc_topology_load(path, error);
	struct tlpcraft_target *target;

	if (!topology)
		return NULL;
	target = tc_topology_create(topology, error);
	free(topology);
	return target;
}
