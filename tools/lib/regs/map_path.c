// SPDX-License-Identifier: GPL-2.0-only
/* Finding a map's file from its path or its name. */
#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/regs/map.h"

#define SUFFIX	".ini"

/* Those that are relative count from the running program, so any prefix and a build tree work. */
static const char *const directories[] = {
	"../share/tlpcraft/maps",
	"../tools/maps",
	"../../tools/maps",
	"/usr/local/share/tlpcraft/maps",
	"/usr/share/tlpcraft/maps",
};

/* Puts @name in the place of the last part of @path, which has a slash. */
static void replace_last(char path[PATH_MAX], const char *name)
{
	char *last = strrchr(path, '/') + 1;

	scnprintf(last, PATH_MAX - (last - path), "%s", name);
}

static const char *home = "/proc/self/exe";

void tc_map_set_home(const char *path)
{
	home = path;
}

static bool find_directory(size_t index, char directory[PATH_MAX])
{
	char path[PATH_MAX];

	if (directories[index][0] == '/')
		return realpath(directories[index], directory);
	if (!realpath(home, path))
		return false;
	replace_last(path, directories[index]);
	return realpath(path, directory);
}

static int is_map(const struct dirent *file)
{
	const char *dot = strchr(file->d_name, '.');

	return dot && dot != file->d_name && !strcmp(dot, SUFFIX);
}

void tc_map_visit_installed(void (*visit)(void *context, const char *name), void *context)
{
	char directory[PATH_MAX];

	for (size_t i = 0; i < ARRAY_SIZE(directories); i++) {
		struct dirent **files = NULL;
		int count = find_directory(i, directory) ?
				    scandir(directory, &files, is_map, alphasort) : 0;

		for (int at = 0; at < count; at++) {
			*strchr(files[at]->d_name, '.') = '\0';
			visit(context, files[at]->d_name);
			free(files[at]);
		}
		free(files);
	}
}

static bool find_installed(const char *name, char path[PATH_MAX])
{
	char directory[PATH_MAX];

	for (size_t i = 0; i < ARRAY_SIZE(directories); i++) {
		if (!find_directory(i, directory))
			continue;
		scnprintf(path, PATH_MAX, "%s/%s" SUFFIX, directory, name);
		if (!access(path, F_OK))
			return true;
	}
	return false;
}

static void add_to_fix(void *context, const char *name)
{
	struct tlpcraft_error *error = context;
	size_t length = strlen(error->fix);
	char word[NAME_MAX + sizeof("  ")];

	scnprintf(word, sizeof(word), " %s,", name);
	if (!strstr(error->fix, word))
		scnprintf(error->fix + length, sizeof(error->fix) - length, "%s", word);
}

static int not_found(const char *path, bool is_name, struct tlpcraft_error *error)
{
	size_t length;

	tc_error_system(error, -ENOENT, path);
	if (is_name)
		scnprintf(error->message, sizeof(error->message), "there is no map '%s'", path);
	tc_error_fix(error, -ENOENT, "use the name of an installed map,");
	tc_map_visit_installed(add_to_fix, error);
	length = strlen(error->fix);
	if (strchr(error->fix, ',')[1])
		*strchr(error->fix, ',') = ':';
	else
		length = 0;
	scnprintf(error->fix + length, sizeof(error->fix) - length, "%s",
		  length ? " or the path of a file" : "give its path; no map is installed");
	return -ENOENT;
}

int tc_map_find(const char *name, const char *script, char path[PATH_MAX],
		struct tlpcraft_error *error)
{
	bool is_name = !strpbrk(name, "./");
	struct stat file;

	/* A script that comes through a pipe lies nowhere. */
	if (*name != '/' && script && realpath(script, path) && !stat(path, &file) &&
	    S_ISREG(file.st_mode))
		replace_last(path, name);
	else
		scnprintf(path, PATH_MAX, "%s", name);

	if (stat(path, &file) ? errno != ENOENT : !is_name || !S_ISDIR(file.st_mode))
		return 0;
	if (!is_name)
		return not_found(path, false, error);
	return find_installed(name, path) ? 0 : not_found(name, true, error);
}
