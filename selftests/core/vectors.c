// SPDX-License-Identifier: GPL-2.0-only
/* The codec against packets that it did not pack: our own set, and $TLPCRAFT_SHARED/vectors. */
#include "core/packets.h"
#include "lib/base/tlp_text.h"

#define MAX_COLUMNS	40

FIXTURE(vectors) {
	const char *parent;
	FILE *file;
	char *heading, *line;
	size_t heading_room, line_room;
	char *names[MAX_COLUMNS + 1], *cells[MAX_COLUMNS + 1];
	int rows;
	struct packet given, built;
};

FIXTURE_VARIANT(vectors) {
	bool shared;
};

FIXTURE_VARIANT_ADD(vectors, own) { .shared = false };
FIXTURE_VARIANT_ADD(vectors, shared) { .shared = true };

FIXTURE_SETUP(vectors)
{
	/* The kernel's runner starts a test in its own directory; ours, at the top of the tree. */
	self->parent = access("vectors", F_OK) ? "selftests/core" : ".";
	if (variant->shared)
		self->parent = getenv("TLPCRAFT_SHARED");
	if (!self->parent)
		SKIP(return, "TLPCRAFT_SHARED is not set");
}

FIXTURE_TEARDOWN(vectors)
{
	if (self->file)
		fclose(self->file);
	free(self->heading);
	free(self->line);
	EXPECT_GT(self->rows, variant->shared ? 30 : 10);
}

static bool read_cells(FILE *file, char **line, size_t *room, char **cells)
{
	char *rest;

	if (getline(line, room, file) < 0)
		return false;
	rest = *line;
	rest[strcspn(rest, "\n")] = '\0';
	for (int i = 0; i < MAX_COLUMNS; i++)
		cells[i] = strsep(&rest, "\t");
	return true;
}

static bool next_row(FIXTURE_DATA(vectors) * self, const char *name)
{
	char path[4096];

	if (!self->file) {
		snprintf(path, sizeof(path), "%s/vectors/%s", self->parent, name);
		self->file = fopen(path, "r");
		if (!self->file ||
		    !read_cells(self->file, &self->heading, &self->heading_room, self->names))
			return false;
	}
	return read_cells(self->file, &self->line, &self->line_room, self->cells) && ++self->rows;
}

static const char *cell(const FIXTURE_DATA(vectors) * self, const char *name)
{
	for (int i = 0; self->names[i]; i++)
		if (!strcmp(self->names[i], name))
			return self->cells[i];
	return NULL;
}

static u64 number(const FIXTURE_DATA(vectors) * self, const char *name)
{
	return strtoull(cell(self, name), NULL, 0);
}

/* Each column that names a field: read from the wire bytes, and built into them. */
static void check_both_ways(struct __test_metadata *_metadata, FIXTURE_DATA(vectors) * self)
{
	const struct tlp *tlp = &self->given.tlp;
	char text[TLP_FIELD_TEXT_SIZE];
	struct tlp_spec spec;

	ASSERT_EQ(0, packet_from_hex(&self->given, cell(self, "wire")));
	EXPECT_STREQ(cell(self, "kind"), tlp_name(tlp));
	EXPECT_EQ(0, tlp_check(tlp))
		TH_LOG("%.40s", self->given.hex);

	tlp_spec_init(&spec, tlp_kind_by_name(cell(self, "kind")));
	for (enum tlp_field field = 0; field < TLP_NR_FIELDS; field++) {
		const char *wanted = cell(self, tlp_fields[field].name);

		if (!wanted || !strcmp(wanted, "-"))
			continue;
		EXPECT_TRUE(tc_tlp_field_shown(tlp, field));
		tc_tlp_field_text(tlp, field, text, sizeof(text));
		EXPECT_STREQ(wanted, text);
		/* Left out, so that it has to be computed. */
		if (field != TLP_F_ECRC)
			ASSERT_EQ(0, tlp_spec_set(&spec, field, wanted, &self->built.error));
	}
	ASSERT_EQ(0, packet_from_spec(&self->built, &spec));
	EXPECT_STREQ(self->given.hex, self->built.hex);
}

TEST_F(vectors, headers)
{
	u32 kinds = BIT(TLP_UNDEFINED) | BIT(TLP_MSG) | BIT(TLP_MSGD);

	while (next_row(self, "headers.tsv")) {
		check_both_ways(_metadata, self);
		kinds |= BIT(tlp_kind_by_name(cell(self, "kind")));
	}
	/* A new kind needs a row in our own set. */
	if (!variant->shared)
		EXPECT_EQ(BIT(TLP_NR_KINDS) - 1, kinds);
}

TEST_F(vectors, messages)
{
	while (next_row(self, "messages.tsv"))
		check_both_ways(_metadata, self);
}

TEST_F(vectors, ecrc)
{
	while (next_row(self, "ecrc.tsv")) {
		ASSERT_EQ(0, packet_from_hex(&self->given, cell(self, "wire")));
		EXPECT_EQ(strtoul(cell(self, "ecrc"), NULL, 16), tlp_ecrc(&self->given.tlp));
		EXPECT_EQ(0, tlp_check(&self->given.tlp));
		ASSERT_EQ(0, packet_from_fields(&self->built, &self->given.tlp));
		EXPECT_STREQ(self->given.hex, self->built.hex);
	}
}

TEST_F(vectors, byte_enables)
{
	while (next_row(self, "byte-enables.tsv")) {
		const struct tlp *given = &self->given.tlp;
		struct tlp read, cpl;
		char words[128];

		ASSERT_EQ(0, packet_from_hex(&self->given, cell(self, "wire")));
		EXPECT_EQ(number(self, "address"), tlp_address(given) + tlp_lead(given));
		EXPECT_EQ(number(self, "bytes"), tlp_span(given));

		tlp_init_addressed(&read, TLP_MRD, number(self, "address"), number(self, "bytes"));
		tlp_set_transaction(&read, tlp_requester(given), tlp_tag(given));
		ASSERT_EQ(0, packet_from_tlp(&self->built, &read));
		EXPECT_STREQ(self->given.hex, self->built.hex);

		snprintf(words, sizeof(words),
			 "MRd address=%s bytes=%s tag=%u requester=" TLP_ID_FMT,
			 cell(self, "address"), cell(self, "bytes"), tlp_tag(given),
			 TLP_ID_ARGS(tlp_requester(given)));
		ASSERT_EQ(0, packet_from_words(&self->built, words));
		EXPECT_STREQ(self->given.hex, self->built.hex);

		tlp_init_completion(&cpl, given, 0, TLP_SC);
		EXPECT_EQ(number(self, "byte_count"), tlp_byte_count(&cpl));
		EXPECT_EQ(number(self, "lower_address"), tlp_lower_address(&cpl));
	}
}

TEST_F(vectors, splits)
{
	while (next_row(self, "splits.tsv")) {
		struct tlp_split split;
		char parts[2048];
		struct tlp cpl;
		int at = 0;

		ASSERT_EQ(0, packet_from_hex(&self->given, cell(self, "wire")));
		tlp_init_completion(&cpl, &self->given.tlp, 0, TLP_SC);
		for (tlp_split_init(&split, &self->given.tlp); split.remaining;) {
			u32 bytes = tlp_split_largest(&split, number(self, "mps"),
						      number(self, "rcb"));

			tlp_split_take(&split, bytes, &cpl);
			at += scnprintf(parts + at, sizeof(parts) - at, "%s%u:%u:0x%02x",
					at ? "," : "", tlp_length(&cpl), tlp_byte_count(&cpl),
					tlp_lower_address(&cpl));
		}
		EXPECT_STREQ(cell(self, "completions"), parts);
	}
}

TEST_HARNESS_MAIN
