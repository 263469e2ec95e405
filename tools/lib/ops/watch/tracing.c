// SPDX-License-Identifier: GPL-2.0-only
/*
 * tracefs keeps its settings when their maker dies, and mmiotrace would leave the machine with one
 * CPU. So another process, the guard, is told how to undo each change before that is made, and does
 * so when we close its pipe or die. It is a shell in a session of its own, which neither Ctrl-C
 * nor "killall -9 tlpcraft" reaches.
 */
#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/ops/watch/tracing.h"

#define PATH_SIZE	128
#define LOCK_FD		3

/*
 * Last step first. For a moment after our death, our open files may keep tracefs busy. Another
 * reader may for longer: that step fails, but is tried on in the background, for a day.
 */
static char guard_script[] =
	"trap '' HUP INT QUIT TERM; steps= status=0\n"
	"retry() { n=$2; until eval \"$1\"; do [ $((n -= 1)) -gt 0 ] || return; sleep $3; done; }\n"
	"try() { retry \"$1\" 50 0.1 || { status=1; retry \"$1\" 86400 1 & }; }\n"
	"while read -r step; do steps=\"try '$step'; $steps\"; done\n"
	"eval \"$steps\"; exit $status\n";

/* Its first line; free() it. An empty or missing file gives "". */
static char *read_setting(struct tracefs_instance *instance, const char *file)
{
	char *text = tracefs_instance_file_read(instance, file, NULL) ?: strdup("");

	if (text)
		text[strcspn(text, "\n")] = '\0';
	return text;
}

static bool setting_is(const char *file, const char *wanted)
{
	char *text = read_setting(NULL, file);
	bool same = text && !strcmp(text, wanted);

	free(text);
	return same;
}

u64 tc_tracing_statistic(struct tracefs_instance *instance, int cpu, const char *name)
{
	char path[PATH_SIZE], *text, *found;
	u64 value;

	scnprintf(path, sizeof(path), "per_cpu/cpu%d/stats", cpu);
	text = tracefs_instance_file_read(instance, path, NULL);
	found = text ? strstr(text, name) : NULL;
	value = found ? strtoull(found + strlen(name) + strlen(":"), NULL, 10) : 0;
	free(text);
	return value;
}

/* The C library counts the CPUs that are present, which may be fewer. */
int tc_tracing_cpus(void)
{
	char path[PATH_SIZE];
	int cpu = 0;

	do
		scnprintf(path, sizeof(path), "per_cpu/cpu%d", ++cpu);
	while (tracefs_dir_exists(NULL, path) || cpu < sysconf(_SC_NPROCESSORS_CONF));
	return cpu;
}

bool tc_tracing_has_mmiotrace(void)
{
	char *tracers = read_setting(NULL, "available_tracers");
	bool found = tracers && strstr(tracers, "mmiotrace");

	free(tracers);
	return found;
}

static int in_use(const char *how, const char *file, const char *cure, struct tlpcraft_error *error)
{
	tc_error_set(error, 0, TLPCRAFT_DENIED, "tracer-in-use",
		     "--mmio needs the kernel's main trace buffer, and %s", how);
	return tc_error_fix(error, -EBUSY,
			    "watch without --mmio; or if nobody needs that: %s %s/%s", cure,
			    tracefs_tracing_dir(), file);
}

/* That is the one that mmiotrace leaves online. */
static bool traces_first_cpu(void)
{
	char *mask = read_setting(NULL, "tracing_cpumask");
	bool traced = mask && *mask && hex_to_bin(mask[strlen(mask) - 1]) & 1;

	free(mask);
	return traced;
}

/* A change of tracer empties the buffer, so even old events are somebody's use of it. */
static int check_unused(struct tlpcraft_error *error)
{
	static const struct {
		const char *file;
		const char *idle;
		const char *how;
		const char *cure;
	} settings[] = {
		{ "current_tracer", "nop", "another tracer is using it", "echo nop >" },
		{ "set_event", "", "events are being traced into it", "echo >" },
		{ "set_event_pid", "", "it is limited to some tasks", "echo >" },
		{ "set_event_notrace_pid", "", "it is limited to some tasks", "echo >" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(settings); i++)
		if (!setting_is(settings[i].file, settings[i].idle))
			return in_use(settings[i].how, settings[i].file, settings[i].cure, error);
	if (setting_is("buffer_size_kb", "X"))
		return in_use("its CPUs have sizes of their own", "buffer_size_kb", "echo 1408 >",
			      error);
	if (!traces_first_cpu())
		return in_use("it leaves out CPU 0", "tracing_cpumask", "add that CPU to", error);
	for (int cpu = tc_tracing_cpus(); cpu--;)
		if (tc_tracing_statistic(NULL, cpu, "entries"))
			return in_use("it holds events, which would be lost", "trace", "echo >",
				      error);
	return 0;
}

int tc_tracing_check(bool mmio, struct tlpcraft_error *error)
{
	if (!tracefs_tracing_dir() || !tracefs_dir_exists(NULL, "events/tlpcraft")) {
		tc_error_set(error, 0, TLPCRAFT_DENIED, "no-tracefs",
			     "watching needs tracefs, and the module's events in it");
		return tc_error_fix(error, -ENOENT,
				    "as root, try: mount -t tracefs nodev /sys/kernel/tracing");
	}
	if (mmio && !tc_tracing_has_mmiotrace()) {
		tc_error_set(error, 0, TLPCRAFT_DENIED, "no-mmiotrace",
			     "this kernel has no mmiotrace, which is for x86 alone (CONFIG_MMIOTRACE)");
		return tc_error_fix(error, -EOPNOTSUPP,
				    "watch without --mmio, or decode the -trace of a run in QEMU");
	}
	return mmio ? check_unused(error) : 0;
}

/* Returns a positive errno. The guard holds @lock until all is undone. */
static int spawn_guard(pid_t *guard, int input, int lock)
{
	static char *const argv[] = { "sh", "-c", guard_script, NULL };
	static char *const environment[] = { "PATH=/usr/bin:/bin", NULL };
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	int err;

	posix_spawn_file_actions_init(&actions);
	posix_spawnattr_init(&attributes);
	err = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID) ?:
	      posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) ?:
	      posix_spawn_file_actions_adddup2(&actions, lock, LOCK_FD) ?:
	      posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ?:
	      posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) ?:
	      posix_spawn_file_actions_addchdir_np(&actions, tracefs_tracing_dir()) ?:
	      posix_spawn(guard, "/bin/sh", &actions, &attributes, argv, environment);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return err;
}

static int start_guard(struct tracing *tracing, int lock, struct tlpcraft_error *error)
{
	int ends[2], err;

	if (pipe2(ends, O_CLOEXEC))
		return tc_error_system(error, -errno, "a pipe");
	tracing->undo = fdopen(ends[1], "w");
	err = tracing->undo ? spawn_guard(&tracing->guard, ends[0], lock) : ENOMEM;
	close(ends[0]);
	if (!err)
		return 0;
	if (tracing->undo)
		fclose(tracing->undo);
	else
		close(ends[1]);
	tracing->undo = NULL;
	return tc_error_set(error, -err, TLPCRAFT_DENIED, "system",
			    "/bin/sh, which is to put tracefs back, cannot be run: %s",
			    strerror(err));
}

static int failed_on(const char *file, struct tlpcraft_error *error)
{
	return tc_error_set(error, -EIO, TLPCRAFT_DENIED, "system", "tracefs: %s: %s", file,
			    strerror(errno));
}

/* Sets @file to @value; @old is what puts it back. A private buffer is removed as a whole. */
static int change(struct tracing *tracing, const char *file, const char *value, const char *old,
		  struct tlpcraft_error *error)
{
	if (!tracing->instance &&
	    (fprintf(tracing->undo, "echo %s >%s\n", old, file) < 0 || fflush(tracing->undo)))
		return failed_on("the guard's pipe", error);
	return tracefs_instance_file_write(tracing->instance, file, value) < 0 ?
		       failed_on(file, error) : 0;
}

/* The file reads as the old value, or has it after @lead: "7 (expanded: 1408)", "[local] mono". */
static int replace(struct tracing *tracing, const char *file, const char *value, const char *lead,
		   struct tlpcraft_error *error)
{
	char *text = read_setting(tracing->instance, file), *old;
	int err;

	if (!text || !*text) {
		free(text);
		return failed_on(file, error);
	}
	old = strstr(text, lead) ? strstr(text, lead) + strlen(lead) : text;
	old[strcspn(old, ")]")] = '\0';
	err = change(tracing, file, value, old, error);
	free(text);
	return err;
}

static int create_instance(struct tracing *tracing, struct tlpcraft_error *error)
{
	char name[PATH_SIZE];
	unsigned int nth = 0;

	/* A process of another namespace may have our number. */
	do
		scnprintf(name, sizeof(name), "tlpcraft-%d-%u", getpid(), nth++);
	while (tracefs_instance_exists(name));
	if (fprintf(tracing->undo, "[ ! -e instances/%s ] || rmdir instances/%s\n", name,
		    name) < 0 ||
	    fflush(tracing->undo))
		return failed_on("the guard's pipe", error);
	tracing->instance = tracefs_instance_create(name);
	return tracing->instance ? 0 : failed_on("instances", error);
}

/* Two that both found the buffer unused must not both take it. */
static int take_buffer(struct tracing *tracing, bool mmio, struct tlpcraft_error *error)
{
	char *path = tracefs_get_tracing_file("current_tracer");
	int lock = path ? open(path, O_RDONLY | O_CLOEXEC) : -1, err;

	tracefs_put_tracing_file(path);
	if (lock < 0)
		return failed_on("current_tracer", error);
	if (mmio && flock(lock, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
		tc_error_set(error, 0, TLPCRAFT_DENIED, "tracer-in-use",
			     "another watch is using mmiotrace");
		err = tc_error_fix(error, -EBUSY, "wait for its end, or watch without --mmio");
	} else {
		err = (mmio ? check_unused(error) : 0) ?: start_guard(tracing, lock, error);
	}
	close(lock);
	return err ?: mmio ? 0 : create_instance(tracing, error);
}

/* A full buffer overwrites its oldest events, since only then does it say where they were lost. */
int tc_tracing_begin(struct tracing *tracing, bool mmio, u64 buffer, struct tlpcraft_error *error)
{
	char kilobytes[sizeof("18446744073709551615")];

	scnprintf(kilobytes, sizeof(kilobytes), "%llu", DIV_ROUND_UP(buffer, SZ_1K));
	return take_buffer(tracing, mmio, error) ?:
	       replace(tracing, "trace_clock", "mono", "[", error) ?:
	       replace(tracing, "buffer_size_kb", kilobytes, "expanded: ", error) ?:
	       replace(tracing, "options/overwrite", "1", "", error) ?:
	       replace(tracing, "tracing_on", "1", "", error);
}

int tc_tracing_enable(struct tracing *tracing, const char *system, const char *event,
		      const char *filter, struct tlpcraft_error *error)
{
	char path[PATH_SIZE];
	int err;

	scnprintf(path, sizeof(path), "events/%s/%s/filter", system, event);
	if (!tracing->instance && !setting_is(path, "none"))
		return in_use("an event that we need has a filter", path, "echo 0 >", error);
	err = change(tracing, path, filter, "0", error);
	scnprintf(path, sizeof(path), "events/%s/%s/enable", system, event);
	return err ?: change(tracing, path, "1", "0", error);
}

int tc_tracing_start_mmiotrace(struct tracing *tracing, struct tlpcraft_error *error)
{
	int err;

	tracing->cpus = sysconf(_SC_NPROCESSORS_ONLN);
	err = change(tracing, "current_tracer", "mmiotrace", "nop", error);
	if (err || sysconf(_SC_NPROCESSORS_ONLN) == 1)
		return err;
	tc_error_set(error, 0, TLPCRAFT_DENIED, "cpus-online",
		     "some CPUs would not go offline, so mmiotrace would miss accesses unnoticed");
	return tc_error_fix(error, -EBUSY, "dmesg says why; or boot with maxcpus=1");
}

int tc_tracing_end(struct tracing *tracing, struct tlpcraft_error *error)
{
	int status = -1;

	if (!tracing->undo)
		return 0;
	tracefs_instance_free(tracing->instance);
	fclose(tracing->undo);
	while (waitpid(tracing->guard, &status, 0) < 0 && errno == EINTR)
		;
	if (status) {
		tc_error_set(error, 0, TLPCRAFT_DENIED, "not-restored",
			     "tracefs could not be put back yet%s",
			     tracing->instance ? "" : ", and CPUs may still be offline");
		return tc_error_fix(error, -EBUSY,
				    "end whatever reads a trace_pipe in %s; the rest then follows",
				    tracefs_tracing_dir());
	}
	if (sysconf(_SC_NPROCESSORS_ONLN) >= tracing->cpus)
		return 0;
	tc_error_set(error, 0, TLPCRAFT_DENIED, "not-restored", "not all CPUs came back online");
	return tc_error_fix(error, -EIO, "write 1 to each /sys/devices/system/cpu/cpu*/online");
}
