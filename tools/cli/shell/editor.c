// SPDX-License-Identifier: GPL-2.0-only
/* The only user of libedit. Its callbacks carry no context, so there is one editor. */
#include <editline/readline.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>

#include "cli/shell/complete.h"
#include "cli/shell/editor.h"

#define HISTORY_FILE	".tlpcraft_history"
#define HISTORY_LINES	1000

static struct cli_session *editor_session;
static char history_path[PATH_MAX];
static struct sigaction old_interrupt;
static atomic_bool interrupted;

/* As far as all the words agree. Their case may differ, so what was typed keeps its own. */
static char *common_start(const struct completion *completion, const char *typed)
{
	size_t length = strlen(completion->words[0]);
	char *start;

	for (size_t i = 1; i < completion->count; i++)
		while (strncasecmp(completion->words[0], completion->words[i], length))
			length--;
	start = cli_need(strndup(completion->words[0], length));
	if (completion->count > 1)
		memcpy(start, typed, strnlen(typed, length));
	return start;
}

/* libedit takes over an array of what to insert, then each candidate, then NULL. */
static char **hand_over(struct completion *completion, const char *typed)
{
	char **matches = cli_need(calloc(completion->count + 2, sizeof(*matches)));
	const char *first = completion->words[0];

	matches[0] = common_start(completion, typed);
	rl_completion_append_character = strchr(".=:", first[strlen(first) - 1]) ? '\0' : ' ';
	memcpy(matches + 1, completion->words, completion->count * sizeof(*matches));
	completion->count = 0;
	return matches;
}

static char **complete_word(const char *word, int start, int end)
{
	char *line = cli_need(strndup(rl_line_buffer, end)), **matches;
	struct completion completion;

	cli_complete(&completion, editor_session, line);
	rl_attempted_completion_over = !completion.files;
	matches = completion.count ? hand_over(&completion, word) : NULL;
	cli_completion_release(&completion);
	free(line);
	return matches;
}

static void note_interrupt(int signal)
{
	interrupted = true;
}

int cli_editor_open(struct cli_session *session, struct tlpcraft_error *error)
{
	struct sigaction interrupt = { .sa_handler = note_interrupt };
	const char *home = getenv("HOME");

	editor_session = session;
	setlocale(LC_CTYPE, "");
	rl_readline_name = "tlpcraft";
	rl_basic_word_break_characters = " \t";
	rl_attempted_completion_function = complete_word;
	using_history();
	stifle_history(HISTORY_LINES);
	if (home) {
		scnprintf(history_path, sizeof(history_path), "%s/" HISTORY_FILE, home);
		read_history(history_path);
	}
	if (sigaction(SIGINT, &interrupt, &old_interrupt))
		return tc_error_system(error, -errno, "catching Ctrl-C");
	return 0;
}

char *cli_editor_read(const char *prompt)
{
	char *line;

	interrupted = false;
	line = readline(prompt);
	if (!line) {
		putchar('\n');
		return interrupted ? strdup("") : NULL;
	}
	if (line[strspn(line, " \t")]) {
		add_history(line);
		/* Now, not at the end: the line may be the one that hangs the machine. */
		if (*history_path)
			write_history(history_path);
	}
	return line;
}

void cli_editor_close(void)
{
	sigaction(SIGINT, &old_interrupt, NULL);
}
