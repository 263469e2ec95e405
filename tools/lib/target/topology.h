/* SPDX-License-Identifier: GPL-2.0-only */
/* A fabric described in an INI file: a section for each function, named by its path. */
#ifndef LIB_TARGET_TOPOLOGY_H
#define LIB_TARGET_TOPOLOGY_H

#include "fabric/fabric.h"
#include "lib/base/error.h"

/**
 * struct topology_section - where a function stands in its file
 * @path: its place in the tree; empty for the root
 * @line: of its heading; 0 if it has none, as the root need not
 * @key_line: of each key that was given
 */
struct topology_section {
	char path[TLPCRAFT_PATH_SIZE];
	unsigned int line;
	unsigned int key_line[FABRIC_NR_KEYS];
};

/**
 * struct topology - a description that is parsed but not yet validated
 * @file: what errors call it; not owned
 * @count: how many functions, the root included
 * @specs: the functions, parents first
 * @sections: where each was described
 */
struct topology {
	const char *file;
	unsigned int count;
	struct fabric_spec specs[FABRIC_MAX_FUNCTIONS];
	struct topology_section sections[FABRIC_MAX_FUNCTIONS];
};

#define TOPOLOGY_REASON			"bad-topology"
#define tc_topology_error(error, ...)	tc_error_input(error, TOPOLOGY_REASON, __VA_ARGS__)

/* topology.c */
extern const char tc_topology_built_in[];

/* The built-in one if @path is NULL. Both return what free() takes, or NULL. */
struct topology *tc_topology_load(const char *path, struct tlpcraft_error *error);
struct topology *tc_topology_read(FILE *stream, const char *file, struct tlpcraft_error *error);
struct tlpcraft_target *tc_topology_create(const struct topology *topology,
					   struct tlpcraft_error *error);

/* tc_topology_parse.c */
int tc_topology_parse(struct topology *topology, FILE *stream, struct tlpcraft_error *error);
int tc_topology_find_key(const char *name, struct tlpcraft_error *error);

/* topology_configfs.c: fabrics in the module */
int tc_topology_install(const struct topology *topology, const char *name,
			struct tlpcraft_error *error);
int tc_topology_remove(const char *name, struct tlpcraft_error *error);

/**
 * struct topology_listed - a directory under fabrics/
 * @name: its name
 * @functions: how many it describes, the root included
 * @live: it is switched on
 */
struct topology_listed {
	const char *name;
	unsigned int functions;
	bool live;
};

int tc_topology_list(void (*show)(void *context, const struct topology_listed *fabric),
		     void *context, struct tlpcraft_error *error);

#endif /* LIB_TARGET_TOPOLOGY_H */
