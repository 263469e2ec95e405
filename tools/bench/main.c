// SPDX-License-Identifier: GPL-2.0-only
/* Runs the workloads that are named. tools/bench/run knows where each belongs. */
#include "bench/bench.h"

extern const struct workload __start_workloads[], __stop_workloads[];

static const struct workload *find_workload(const char *row)
{
	for (const struct workload *at = __start_workloads; at < __stop_workloads; at++)
		if (!strcmp(at->row, row))
			return at;
	errx(2, "there is no row '%s'; see tools/bench/run --help", row);
}

int main(int argc, char **argv)
{
	setlinebuf(stdout);
	for (int i = 1; i < argc; i++)
		find_workload(argv[i])->run(argv[i]);
	return 0;
}
