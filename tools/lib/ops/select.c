// SPDX-License-Identifier: GPL-2.0-only
/* Choosing functions by what they are. */
#include "lib/base/compare.h"
#include "lib/ops/resolve.h"
#include "lib/ops/select.h"
#include "tlp/text.h"

#define MAX_DEPTH	256	/* a bus number for each level; a corrupt dump may loop */

/* Beside the 16 values of Device/Port Type */
#define TYPE_CONVENTIONAL	BIT(16)
#define TYPE_BRIDGE		BIT(17)
#define TYPE_VF			BIT(18)

static const struct {
	const char *name;
	u32 mask;
} types[] = {
	{ "endpoint", BIT(PCI_EXP_TYPE_ENDPOINT) | BIT(PCI_EXP_TYPE_LEG_END) },
	{ "legacy-endpoint", BIT(PCI_EXP_TYPE_LEG_END) },
	{ "integrated-endpoint", BIT(PCI_EXP_TYPE_RC_END) },
	{ "root-port", BIT(PCI_EXP_TYPE_ROOT_PORT) },
	{ "upstream-port", BIT(PCI_EXP_TYPE_UPSTREAM) },
	{ "downstream-port", BIT(PCI_EXP_TYPE_DOWNSTREAM) },
	{ "express-to-pci", BIT(PCI_EXP_TYPE_PCI_BRIDGE) },
	{ "pci-to-express", BIT(PCI_EXP_TYPE_PCIE_BRIDGE) },
	{ "event-collector", BIT(PCI_EXP_TYPE_RC_EC) },
	{ "conventional", TYPE_CONVENTIONAL },
	{ "bridge", TYPE_BRIDGE },
	{ "vf", TYPE_VF },
};

/* A function that is being judged */
struct candidate {
	struct tlpcraft *tc;
	const struct tlpcraft_function *function;
	struct tlpcraft_error *error;
};

static int bad_value(const char *text, const char *what, const char *fix,
		     struct tlpcraft_error *error)
{
	tc_error_input(error, "bad-device", "'%s' is not %s", text, what);
	return tc_error_fix(error, -EINVAL, "give %s", fix);
}

static int parse_id(struct selection_term *term, const char *text, struct tlpcraft_error *error)
{
	char copy[sizeof(term->word.text)], *rest = copy;

	scnprintf(copy, sizeof(copy), "%s", text);
	for (int shift = 16; shift >= 0; shift -= 16) {
		const char *half = strsep(&rest, ":");
		u64 id;

		if (!half || !*half || !strcmp(half, "*"))
			continue;
		if (tlp_parse_hex(half, &id) || id > U16_MAX || (!shift && rest))
			return bad_value(text, "a pair of IDs", "them as 8086:10d3 or 8086:*",
					 error);
		term->value |= id << shift;
		term->mask |= (u32)U16_MAX << shift;
	}
	return 0;
}

static int fits_id(const struct selection_term *term, const struct candidate *it)
{
	return (((u32)it->function->vendor << 16 | it->function->device) & term->mask) ==
	       term->value;
}

static int parse_class(struct selection_term *term, const char *text, struct tlpcraft_error *error)
{
	size_t digits = strlen(text) - (strncasecmp(text, "0x", 2) ? 0 : 2);
	u64 class;

	if (tlp_parse_hex(text, &class) || digits % 2 || digits > 6)
		return bad_value(text, "a class", "2, 4 or 6 hex digits, as in 01, 0108 or 010802",
				 error);
	term->value = class << 4 * (6 - digits);
	term->mask = GENMASK(23, 4 * (6 - digits));
	return 0;
}

static int fits_class(const struct selection_term *term, const struct candidate *it)
{
	return (it->function->class_code & term->mask) == term->value;
}

static int parse_type(struct selection_term *term, const char *text, struct tlpcraft_error *error)
{
	int at;

	for (size_t i = 0; i < ARRAY_SIZE(types); i++)
		if (!strcasecmp(types[i].name, text))
			term->mask = types[i].mask;
	if (term->mask)
		return 0;
	bad_value(text, "a type of function", "one of:", error);
	at = (int)strlen(error->fix);
	for (size_t i = 0; i < ARRAY_SIZE(types); i++)
		at += scnprintf(error->fix + at, sizeof(error->fix) - at, " %s", types[i].name);
	return -EINVAL;
}

/* Command is asked, since a virtual function's IDs always read as all ones. */
static bool is_lost(struct tlpcraft *tc, const struct tlpcraft_function *function,
		    struct tlpcraft_error *error)
{
	const struct tlpcraft_range range = { function, TLPCRAFT_NO_BAR, PCI_COMMAND, 4 };
	struct tlpcraft_error ignored;
	char name[DEVICE_TEXT_SIZE];
	u8 bytes[4];

	if (tlpcraft_read(tc, NULL, &range, bytes, &ignored) ||
	    get_unaligned_le32(bytes) != U32_MAX)
		return false;
	tc_error_set(error, -EIO, TLPCRAFT_FAILED, "device-lost", "%s reads as all-ones",
		     tc_device_text(function, name));
	tc_error_fix(error, -EIO, "see why with: tlpcraft probe %s", name);
	return true;
}

bool tc_function_lacks_it(struct tlpcraft *tc, const struct tlpcraft_function *function,
			  struct tlpcraft_error *error)
{
	static const char *const reasons[] = {
		"no-such-register", "no-such-bar", "upper-half", "wrong-device", "not-claimed",
		"no-link",
	};

	if (!strcmp(error->reason, "no-such-capability"))
		return !is_lost(tc, function, error);
	for (size_t i = 0; i < ARRAY_SIZE(reasons); i++)
		if (!strcmp(error->reason, reasons[i]))
			return true;
	return !strcmp(error->reason, "not-in-source") && tc_handle_listing(tc, function);
}

/* Returns 1 if the function has the place, 0 if not, or a negative errno. */
static int find(const struct candidate *it, const struct place *place, struct tlpcraft_range *range)
{
	int err = tc_place_resolve(place, it->tc, NULL, it->function, range, it->error);

	return !err ? 1 : tc_function_lacks_it(it->tc, it->function, it->error) ? 0 : err;
}

static int fits_type(const struct selection_term *term, const struct candidate *it)
{
	struct tlpcraft_options options = {};
	struct tlpcraft_range range;
	struct place place;
	u8 flags[2];
	int ret;

	if (term->mask & (TYPE_BRIDGE | TYPE_VF))
		return !!(it->function->flags &
			  (term->mask & TYPE_VF ? TLPCRAFT_FN_VIRTUAL : TLPCRAFT_FN_BRIDGE));
	ret = tc_place_parse(&place, "ExpCap.Type", NULL, it->error) ?: find(it, &place, &range);
	if (ret <= 0)
		return ret ?: term->mask == TYPE_CONVENTIONAL;
	return tc_place_check_known(&place, it->tc, &range, &options, it->error) ?:
	       tlpcraft_read(it->tc, &options, &range, flags, it->error) ?:
	       !!(term->mask & BIT(tc_field_get(place.ref.field, flags[0])));
}

static int parse_word(struct selection_term *term, const char *text, struct tlpcraft_error *error)
{
	return 0;
}

/* modprobe takes - and _ for the same, so people do too. */
static int fits_driver(const struct selection_term *term, const struct candidate *it)
{
	const char *own = it->function->driver[0] ? it->function->driver : "none";
	const char *wanted = term->word.text;

	for (; *own && *wanted; own++, wanted++)
		if (*own != *wanted && !(strchr("-_", *own) && strchr("-_", *wanted)))
			return 0;
	return *own == *wanted;
}

static int parse_has(struct selection_term *term, const char *text, struct tlpcraft_error *error)
{
	return tc_capability_by_name(text, &term->value, error);
}

static int fits_has(const struct selection_term *term, const struct candidate *it)
{
	const struct place place = {
		.text = term->word.text, .base = PLACE_CAPABILITY, .capability = term->value,
		.bar = TLPCRAFT_NO_BAR, .size = 1,
	};
	struct tlpcraft_range range;

	return find(it, &place, &range);
}

static int parse_below(struct selection_term *term, const char *text, struct tlpcraft_error *error)
{
	return tc_device_parse(&term->word, text, error);
}

static int fits_below(const struct selection_term *term, const struct candidate *it)
{
	const struct tlpcraft_function *at = it->function;
	struct tlpcraft_function top;
	int err = tc_device_select_known(it->tc, &term->word, &top, it->error);

	for (int depth = 0; !err && at && depth < MAX_DEPTH; depth++) {
		if (at->parent == top.index)
			return 1;
		at = tc_device_by_index(it->tc, at->parent);
	}
	return err;
}

/* In the order in which they are tried, so that no function is read from without need. */
static const struct selection_key {
	const char *name;
	int (*parse)(struct selection_term *term, const char *text, struct tlpcraft_error *error);
	int (*fits)(const struct selection_term *term, const struct candidate *it);
} keys[] = {
	{ "id", parse_id, fits_id },
	{ "class", parse_class, fits_class },
	{ "driver", parse_word, fits_driver },
	{ "below", parse_below, fits_below },
	{ "type", parse_type, fits_type },
	{ "has", parse_has, fits_has },
};

bool tc_is_selection(const char *device)
{
	return !strcasecmp(device, "all") || !strncasecmp(device, "all:", strlen("all:"));
}

static int parse_term(struct selection_term *term, const char *text, int size,
		      struct tlpcraft_error *error)
{
	char copy[sizeof(term->word.text)], *value = copy, *name;

	scnprintf(copy, sizeof(copy), "%.*s", size, text);
	name = strsep(&value, "=");
	if (size >= (int)sizeof(copy))
		value = NULL;
	for (size_t i = 0; value && *value && i < ARRAY_SIZE(keys); i++) {
		if (strcasecmp(keys[i].name, name) != 0)
			continue;
		*term = (struct selection_term){ &keys[i] };
		scnprintf(term->word.text, sizeof(term->word.text), "%s", value);
		return keys[i].parse(term, value, error);
	}
	tc_error_input(error, "bad-device", "'%.*s' is no way to choose functions",
		       min_t(int, size, 64), text);
	return tc_error_fix(error, -EINVAL,
			    "after all: give KEY=VALUE,... with id, class, type, driver, has or below");
}

int tc_selection_parse(struct selection *selection, const char *device,
		       struct tlpcraft_error *error)
{
	int err = 0, size;

	selection->count = 0;
	selection->unjudged = NULL;
	for (const char *at = device + strlen("all"); !err && *at++; at += size) {
		if (selection->count == SELECTION_MAX_TERMS)
			return tc_error_input(error, "bad-device", "all: takes at most %d keys",
					      SELECTION_MAX_TERMS);
		size = (int)strcspn(at, ",");
		err = parse_term(&selection->term[selection->count++], at, size, error);
	}
	return err;
}

bool tc_selection_offer(unsigned int index, char *text, size_t size)
{
	if (index < ARRAY_SIZE(keys))
		return scnprintf(text, size, "%s=", keys[index].name);
	index -= ARRAY_SIZE(keys);
	return index < ARRAY_SIZE(types) && scnprintf(text, size, "type=%s", types[index].name);
}

/* A topology may call a function so, and a write that is meant for it must not go to all. */
static int check_not_a_name(const struct selection *selection, const struct candidate *it)
{
	char name[DEVICE_TEXT_SIZE];

	if (selection->count || strcasecmp(basename(it->function->path), "all") != 0)
		return 0;
	tc_error_input(it->error, "ambiguous-device", "this fabric has a function called 'all'");
	return tc_error_fix(it->error, -EINVAL, "say %s for it, or all:id=* for every function",
			    tc_device_text(it->function, name));
}

static int fits(const struct selection *selection, const struct candidate *it)
{
	int ret = check_not_a_name(selection, it) ?:
		  !(it->function->flags & TLPCRAFT_FN_UNNUMBERED);
	char name[DEVICE_TEXT_SIZE];

	for (const struct selection_key *key = keys; key < keys + ARRAY_SIZE(keys); key++)
		for (unsigned int i = 0; ret > 0 && i < selection->count; i++)
			if (selection->term[i].key == key)
				ret = key->fits(&selection->term[i], it);
	if (ret >= 0 || it->error->severity != TLPCRAFT_FAILED)
		return ret;
	tc_error_at(it->error, ret, "cannot tell whether %s matches",
		    tc_device_text(it->function, name));
	if (!selection->unjudged)
		return ret;
	selection->unjudged(selection->context, it->error);
	return 0;
}

/* Returns how many: the function, and then each bridge above it. */
static int lineage(const struct tlpcraft *tc, const struct tlpcraft_function *function,
		   u64 line[MAX_DEPTH])
{
	int depth = 0;

	for (; function && depth < MAX_DEPTH; function = tc_device_by_index(tc, function->parent))
		line[depth++] = (u64)function->domain << 16 | function->id;
	return depth;
}

static int compare_in_tree(const void *a, const void *b, void *tc)
{
	u64 left[MAX_DEPTH], right[MAX_DEPTH];
	int l = lineage(tc, a, left), r = lineage(tc, b, right);

	while (l && r)
		if (left[--l] != right[--r])
			return tc_compare(left[l], right[r]);
	return l - r;
}

int tc_select(struct tlpcraft *tc, const struct selection *selection,
	      struct tlpcraft_function **matches, struct tlpcraft_error *error)
{
	const struct tlpcraft_function *listed;
	int count = tlpcraft_functions(tc, &listed, error), kept = 0, ret = 0;
	struct tlpcraft_function *all = count < 0 ? NULL : calloc(count + 1, sizeof(*all));

	if (!all)
		return count < 0 ? count : tc_error_system(error, -ENOMEM, "choosing functions");
	memcpy(all, listed, count * sizeof(*all));
	qsort_r(all, count, sizeof(*all), compare_in_tree, tc);
	for (int i = 0; ret >= 0 && i < count; i++) {
		ret = fits(selection, &(struct candidate){ tc, &all[i], error });
		if (ret > 0)
			all[kept++] = all[i];
	}
	if (ret < 0) {
		free(all);
		return ret;
	}
	*matches = all;
	return kept;
}
