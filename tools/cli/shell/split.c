// SPDX-License-Identifier: GPL-2.0-only
/*
 * Splits a script's line into words, much as a shell would: spaces separate them,
 * quotes keep them together, "#" begins a comment, and $NAME stands for what -D gave.
 */
#include "cli/shell/script.h"
#include "lib/base/scan.h"

#define NAME_CHARACTERS	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/**
 * struct splitter - a line being split
 * @owner: the call whose -D options define the variables
 * @in: what is left of the line
 * @out: the words so far, each ended by a NUL
 * @used: bytes in @out
 * @count: words in @out
 * @starts: where each begins
 * @error: filled on failure
 */
struct splitter {
	const struct cli_call *owner;
	const char *in;
	char *out;
	size_t used;
	int count;
	u32 *starts;
	struct tlpcraft_error *error;
};

static inline int append(struct splitter *s, char c)
{
	if (s->used == SCRIPT_MAX_LINE)
		return tc_error_input(s->error, "line-too-long", "the line is longer than %d bytes",
				      SCRIPT_MAX_LINE);
	s->out[s->used++] = c;
	return 0;
}

static const char *variable(const struct cli_call *owner, const char *name, size_t size)
{
	const char *definition, *value = NULL;

	for (unsigned int i = 0; owner && (definition = cli_option_nth(owner, "define", i)); i++)
		if (!strncmp(definition, name, size) && definition[size] == '=')
			value = definition + size + 1;
	return value;
}

static int take_variable(struct splitter *s)
{
	bool braced = s->in[1] == '{';
	const char *name = s->in + 1 + braced, *value;
	int size = (int)strspn(name, NAME_CHARACTERS), err = 0;

	if (!size || (braced && name[size] != '}')) {
		tc_error_input(s->error, "syntax", "a $ must begin $NAME or ${NAME}");
		return tc_error_fix(s->error, -EINVAL, "for the sign itself, write '$'");
	}
	value = variable(s->owner, name, size);
	if (!value) {
		tc_error_input(s->error, "undefined-variable", "$%.*s has no value", size, name);
		return tc_error_fix(s->error, -EINVAL, "give it one with -D %.*s=VALUE", size,
				    name);
	}
	s->in = name + size + braced;
	while (!err && *value)
		err = append(s, *value++);
	return err;
}

/* Between two letters, as in "don't", it opens no quotation. */
static bool is_apostrophe(const struct splitter *s)
{
	return *s->in == '\'' && s->used && isalpha((u8)s->out[s->used - 1]) &&
	       isalpha((u8)s->in[1]);
}

/* Spaces, quotes and "$" all come before "(" in ASCII, so most characters need no other test. */
static void take_ordinary(struct splitter *s)
{
	size_t room = SCRIPT_MAX_LINE - s->used, size;
	char *out = s->out + s->used;
	const char *in = s->in;

	for (size = 0; (u8)in[size] >= '(' && size < room; size++)
		out[size] = in[size];
	s->in += size;
	s->used += size;
}

static int take_word(struct splitter *s)
{
	char quote = '\0';
	int err = 0;

	s->starts[s->count++] = s->used;
	while (!err) {
		take_ordinary(s);
		if (!*s->in || (!quote && tc_is_space(*s->in)))
			break;
		if (*s->in == quote) {
			quote = '\0';
			s->in++;
		} else if (!quote && (*s->in == '"' || *s->in == '\'') && !is_apostrophe(s)) {
			quote = *s->in++;
		} else {
			err = *s->in == '$' && quote != '\'' ? take_variable(s) :
							       append(s, *s->in++);
		}
	}
	if (err || !quote)
		return err ?: append(s, '\0');

	tc_error_input(s->error, "syntax", "a %c is never closed", quote);
	return tc_error_fix(s->error, -EINVAL,
			    "close it, or put it inside the other kind of quotes");
}

static char **keep_words(struct cli_memory *memory, const struct splitter *s)
{
	char **words = cli_memory_take(memory, (s->count + 1) * sizeof(*words) + s->used);
	char *text = memcpy(words + s->count + 1, s->out, s->used);

	for (int i = 0; i < s->count; i++)
		words[i] = text + s->starts[i];
	return words;
}

int cli_script_split(struct script *script, const char *text, char ***words,
		     struct tlpcraft_error *error)
{
	/* Each word takes at least its NUL, and one more is begun before the line is refused. */
	static u32 starts[SCRIPT_MAX_LINE + 1];
	static char out[SCRIPT_MAX_LINE];
	struct splitter s = { script->owner, text, out, .starts = starts, .error = error };

	for (;;) {
		int err;

		while (tc_is_space(*s.in))
			s.in++;
		if (!*s.in || *s.in == '#')
			break;
		err = take_word(&s);
		if (err)
			return err;
	}
	*words = keep_words(&script->memory, &s);
	return s.count;
}
