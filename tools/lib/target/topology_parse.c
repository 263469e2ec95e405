// SPDX-License-Identifier: GPL-2.0-only
/* Sections and keys become functions and settings. */
#include "lib/base/inifile.h"
#include "lib/base/suggest.h"
#include "lib/target/topology.h"

/**
 * struct parser - a file being read
 * @file: the file
 * @topology: what it has said so far
 * @section: index of the function being described; negative before the first heading
 */
struct parser {
	struct inifile file;
	struct topology *topology;
	int section;
};

static int find_section(const struct topology *topology, const char *path, size_t length)
{
	for (unsigned int i = 0; i < topology->count; i++) {
		const char *known = topology->sections[i].path;

		if (strlen(known) == length && !strncasecmp(known, path, length))
			return (int)i;
	}
	return -ENOENT;
}

static int reopen_section(struct topology *topology, int index, unsigned int line,
			  struct tlpcraft_error *error)
{
	struct topology_section *section = &topology->sections[index];

	if (section->line)
		return tc_topology_error(error, "this section is already on line %u",
					 section->line);
	section->line = line;
	return index;
}

/* In configfs a function's directory stands among the files of the function above. */
static bool name_is_a_file(const char *name, bool below_root)
{
	int key = fabric_key_by_name(name);

	if (below_root && (!strcasecmp(name, "live") || !strcasecmp(name, "error")))
		return true;
	if (key < 0)
		return false;
	if (below_root)
		return fabric_model_has_key(FABRIC_MODEL_ROOT, key);
	for (int model = FABRIC_MODEL_ROOT_PORT; fabric_model_name(model); model++)
		if (fabric_model_has_key(model, key))
			return true;
	return false;
}

static int check_name(const char *name, bool below_root, struct tlpcraft_error *error)
{
	if (!*name)
		return tc_topology_error(error, "the path ends without a name");
	if (strlen(name) >= TLPCRAFT_NAME_SIZE)
		return tc_topology_error(error, "the name '%s' is longer than %d bytes", name,
					 TLPCRAFT_NAME_SIZE - 1);
	if (name_is_a_file(name, below_root))
		return tc_topology_error(error, "'%s' is a key, so it cannot name a function",
					 name);
	return 0;
}

static int find_parent(const struct topology *topology, const char *path, const char *name,
		       struct tlpcraft_error *error)
{
	int length = (int)(name - path) - 1;
	int parent;

	if (name == path)
		return FABRIC_ROOT;
	parent = find_section(topology, path, length);
	if (parent > FABRIC_ROOT)
		return parent;
	if (!length || !strncasecmp(path, FABRIC_ROOT_NAME "/", sizeof(FABRIC_ROOT_NAME)))
		return tc_topology_error(error, "a path begins with a root port's name: [%s]",
					 strchr(path, '/') + 1);
	return tc_topology_error(error, "[%s] needs a section [%.*s] before it", path, length,
				 path);
}

/* Returns the new function's index. */
static int add_section(struct topology *topology, const char *path, unsigned int line,
		       struct tlpcraft_error *error)
{
	const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
	int known = find_section(topology, path, strlen(path));
	unsigned int index = topology->count;
	int parent;

	if (!strcasecmp(path, FABRIC_ROOT_NAME))
		return reopen_section(topology, FABRIC_ROOT, line, error);
	if (known > FABRIC_ROOT)
		return reopen_section(topology, known, line, error);
	if (strlen(path) >= TLPCRAFT_PATH_SIZE)
		return tc_topology_error(error, "the path is longer than %d bytes",
					 TLPCRAFT_PATH_SIZE - 1);
	if (check_name(name, !slash, error))
		return -EINVAL;
	parent = find_parent(topology, path, name, error);
	if (parent < 0)
		return parent;
	if (index == FABRIC_MAX_FUNCTIONS)
		return tc_topology_error(error,
					 "a fabric has at most %d functions, the root included",
					 FABRIC_MAX_FUNCTIONS);

	topology->specs[index].parent = parent;
	scnprintf(topology->specs[index].name, TLPCRAFT_NAME_SIZE, "%s", name);
	/* The parents keep their own spelling, which is that of their directories. */
	scnprintf(topology->sections[index].path, TLPCRAFT_PATH_SIZE, "%s%s",
		  topology->sections[parent].path, slash ?: name);
	topology->sections[index].line = line;
	return (int)topology->count++;
}

int tc_topology_find_key(const char *name, struct tlpcraft_error *error)
{
	int key = fabric_key_by_name(name);
	struct suggestion nearest;

	if (key >= 0)
		return key;
	tc_suggest_init(&nearest, name);
	for (key = 0; key < FABRIC_NR_KEYS; key++)
		tc_suggest_offer(&nearest, fabric_keys[key].name);
	tc_error_input(error, "unknown-key", "there is no key '%s'", name);
	if (tc_suggest_text(&nearest))
		return tc_error_fix(error, -EINVAL, "did you mean %s?", tc_suggest_text(&nearest));
	return tc_error_fix(error, -EINVAL, "for a list, run: tlpcraft fabric keys");
}

static int take_heading(struct inifile *file, const char *path)
{
	struct parser *parser = container_of(file, struct parser, file);

	parser->section = add_section(parser->topology, path, file->line, file->error);
	return min_t(int, parser->section, 0);
}

static int take_key(struct inifile *file, const char *name, const char *value)
{
	struct parser *parser = container_of(file, struct parser, file);
	int key = tc_topology_find_key(name, file->error);
	struct topology *topology = parser->topology;
	struct fabric_error refusal;
	unsigned int *line;

	if (key < 0)
		return key;
	if (parser->section < 0) {
		tc_topology_error(file->error, "'%s' comes before any section", name);
		return tc_error_fix(file->error, -EINVAL, "keys of the whole fabric go under [%s]",
				    FABRIC_ROOT_NAME);
	}
	line = &topology->sections[parser->section].key_line[key];
	if (*line)
		return tc_topology_error(file->error, "%s is already set on line %u", name, *line);
	if (fabric_settings_set(&topology->specs[parser->section].settings, key, value, &refusal))
		return tc_topology_error(file->error, "%s", refusal.why);
	*line = file->line;
	return 0;
}

int tc_topology_parse(struct topology *topology, FILE *stream, struct tlpcraft_error *error)
{
	struct parser parser = {
		.file = {
			.name = topology->file,
			.reason = TOPOLOGY_REASON,
			.section = take_heading,
			.key = take_key,
			.error = error,
		},
		.topology = topology,
		.section = -1,
	};
	int err = tc_inifile_read(&parser.file, stream);

	if (err || parser.section >= 0)
		return err;
	tc_topology_error(error, "%s: it has no section", topology->file);
	return tc_error_fix(error, -EINVAL, "for one to start from, run: tlpcraft fabric example");
}
