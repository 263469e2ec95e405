// SPDX-License-Identifier: GPL-2.0-only
/*
 * Seeded streams of damaged netlink messages and configfs writes, for the module
 * alone: without CAP_SYS_RAWIO, nothing that comes through can change a device.
 * TLPCRAFT_SEED and TLPCRAFT_ROUNDS choose another stream, or a longer one.
 */
#include <glob.h>

#include "capability.h"
#include "client.h"
#include "tlp/field.h"

#define FABRIC		"malformed"
#define REQUEST		CONFIGFS "/requests/malformed"

#define PICK(array)	((array)[below(ARRAY_SIZE(array))])

static const char * const values[] = {
	"", "0", "1", "1", "2", "4", "8", "-1", "4096", "4K", "64G", "0x", "0xffffffff", "ffc",
	"80000000", "ffffffffffffffff", "99999999999999999999999", "03:00.0", "ff:1f.7", "UR",
	"ERR_COR", "MRd", "MWr", "CAS", "MsgD", "CfgRd1", "host", FABRIC, "%s%n", "\n", "=", "\xff",
	"91000001", "0102030405060708", "00000001 0000000f 80000000", "mem32 64K", "memory", "10us",
	"on", "off",
};

static const char * const keys[] = {
	"mps", "mrrs", "rcb", "enumerate", "seed", "model", "bar0", "ecrc", "split", "nonsense",
};

static u32 below(u32 limit)
{
	return (u32)lrand48() % limit;
}

static long setting(const char *name, long otherwise)
{
	return getenv(name) ? strtol(getenv(name), NULL, 0) : otherwise;
}

static void fill(u8 *bytes, size_t size)
{
	while (size--)
		*bytes++ = below(256);
}

static void put_assignment(u16 type, const char *name)
{
	char word[128];

	snprintf(word, sizeof(word), "%s=%s", name, PICK(values));
	put_string(type, word);
}

static void put_any_tlp(void)
{
	static const u64 addresses[] = {
		0, 0x10000000, 0x80000000, 0x8000fff0, 0xfee00000, NOWHERE,
	};
	static const enum tlp_kind kinds[] = { TLP_MRD, TLP_MWR, TLP_IORD, TLP_FETCHADD, TLP_CAS };
	u8 data[TLP_MAX_PAYLOAD];
	struct tlp tlp;

	if (below(3))
		tlp_init_addressed(&tlp, PICK(kinds), PICK(addresses), 4 << below(below(9) + 1));
	else
		tlp_init_config(&tlp, TLP_CFGRD0 + below(4), below(6) << 8, 4 * below(128), 4);
	fill(data, tlp_payload_size(&tlp));
	put_tlp(&tlp, data);
}

static void compose_submit(void)
{
	begin(TLPCRAFT_CMD_SUBMIT, below(2) ? TLPCRAFT_HOST : FABRIC);
	put_u32(TLPCRAFT_A_FLAGS, below(2 * TLPCRAFT_F_ANY_TAG));
	put_u32(TLPCRAFT_A_FIRST, below(2) ? 0 : U32_MAX - below(4));
	put_width(1 << below(4));
	if (!below(8))
		put_u32(below(2) ? TLPCRAFT_A_FROM : TLPCRAFT_A_DOMAIN, below(10));
	for (int i = below(6); i >= 0; i--)
		put_any_tlp();
}

/* 04:00.0 is the fabric's DMA endpoint. */
static void compose_claim(u8 command)
{
	static const u64 sizes[] = { 0, 1, SZ_4K, SZ_64K, TLPCRAFT_MAX_BUFFER + 1ULL, U64_MAX };
	static const u64 addresses[] = { 0, 0x123, SZ_1M, 0xfee00000, NOWHERE };
	struct tlpcraft_claim claim = { .size = PICK(sizes), .irq = below(TLPCRAFT_IRQ_NONE + 2) };

	begin_claim(command, below(8) ? FABRIC : TLPCRAFT_HOST, (below(4) ? 4 : below(6)) << 8);
	if (command == TLPCRAFT_CMD_TAKE_IRQ && below(2))
		put_u32(TLPCRAFT_A_VECTOR, below(4));
	if (command != TLPCRAFT_CMD_CLAIM || below(2))
		return;
	claim.flags = below(4);
	claim.address = claim.flags & TLPCRAFT_CLAIM_AT ? PICK(addresses) : 0;
	claim.vectors = below(3);
	put(TLPCRAFT_A_CLAIM, &claim, sizeof(claim));
}

/* A message that is nearly right gets furthest. */
static void compose(void)
{
	u8 command = below(3) ? below(TLPCRAFT_CMD_WATCH + 2) : TLPCRAFT_CMD_SUBMIT;

	if (command == TLPCRAFT_CMD_SUBMIT) {
		compose_submit();
	} else if (command >= TLPCRAFT_CMD_CLAIM) {
		compose_claim(command);
	} else if (command == TLPCRAFT_CMD_BUILD) {
		begin(command, NULL);
		put_string(TLPCRAFT_A_KIND, tlp_kinds[below(TLP_NR_KINDS)].name);
		for (int i = below(4); i; i--)
			put_assignment(TLPCRAFT_A_FIELD, tlp_fields[below(TLP_NR_FIELDS)].name);
	} else {
		begin(command, command == TLPCRAFT_CMD_LIST_TARGETS ? NULL : FABRIC);
		if (command >= TLPCRAFT_CMD_GET)
			put_u32(TLPCRAFT_A_INDEX, below(10));
		if (command == TLPCRAFT_CMD_SET)
			put_assignment(TLPCRAFT_A_SETTING, PICK(keys));
	}
}

/* Netlink's own header is left whole, so that the message is ours and gets an answer. */
static void damage(void)
{
	u32 size = message.netlink.nlmsg_len - NLMSG_HDRLEN - GENL_HDRLEN;
	u8 noise[64];

	switch (below(8)) {
	case 0:
		message.netlink.nlmsg_len -= below(size + 1);
		break;
	case 1:
		fill(noise, sizeof(noise));
		put(below(TLPCRAFT_A_MAX + 3), noise, below(sizeof(noise)));
		break;
	case 2 ... 5:
		for (int i = below(3); size && i >= 0; i--)
			message.attributes[below(size)] ^= BIT(below(8));
		break;
	}
}

static bool reply_is_whole(void)
{
	const struct tlpcraft_record *record;
	size_t size = 0;

	tlpcraft_for_each_record(record, reply.records, reply_size) {
		if (record->type > TLPCRAFT_A_MAX)
			return false;
		size += ALIGN(record->size, 4);
	}
	return size == reply_size;
}

FIXTURE(seeded) { long rounds; };

FIXTURE_SETUP(seeded)
{
	NEED_LAB();
	ASSERT_EQ(0, system("tlpcraft fabric create " FABRIC " >/dev/null && mkdir " REQUEST));
	ASSERT_EQ(0, use_capabilities(~BIT(CAP_SYS_RAWIO)));
	srand48(setting("TLPCRAFT_SEED", 1));
	self->rounds = setting("TLPCRAFT_ROUNDS", 1500);
}

FIXTURE_TEARDOWN(seeded)
{
	if (getenv("TLPCRAFT_LAB"))
		EXPECT_EQ(0, system("rmdir " REQUEST " && tlpcraft fabric remove " FABRIC));
}

TEST_F_TIMEOUT(seeded, netlink_messages_each_get_one_sound_answer, 3600)
{
	long accepted = 0;

	for (long round = 0; round < self->rounds; round++) {
		int err;

		compose();
		damage();
		err = transact();
		ASSERT_NE(-EAGAIN, err)
			TH_LOG("round %ld got no answer", round);
		ASSERT_TRUE(reply_is_whole());
		/* Netlink itself has no words for an unknown command. */
		ASSERT_TRUE(!err || *complaint || err == -EOPNOTSUPP)
			TH_LOG("round %ld: %s, without words", round, strerror(-err));
		accepted += !err;
		if (message.netlink.nlmsg_flags & NLM_F_DUMP)
			drain();
		ASSERT_EQ(-EAGAIN, receive());
	}
	EXPECT_LT(self->rounds / 10, accepted);
	EXPECT_GT(self->rounds - self->rounds / 10, accepted);
}

static size_t any_text(char text[2 * SZ_4K])
{
	size_t size = below(2) ? below(64) : below(2 * SZ_4K);

	switch (below(8)) {
	case 0:
		fill((u8 *)text, size);
		return size;
	case 1:
		memset(text, '0' + below(2), size);
		return size;
	default:
		return sprintf(text, "%s\n", PICK(values));
	}
}

static bool poke(const char *path)
{
	char text[2 * SZ_4K];
	bool writing = below(4);
	int fd = open(path, writing ? O_WRONLY : O_RDONLY);
	ssize_t done = writing ? write(fd, text, any_text(text)) : read(fd, text, sizeof(text));

	close(fd);
	return done >= 0;
}

/* Now and then the request starts again, or it would soon never build again. */
static void submit_something(void)
{
	static const char * const wires[] = {
		"00000100 000000ff 80000000", "05000001 0000000f 03000000",
		"40000001 0000000f 80000000 01020304",
	};

	write_file(REQUEST "/submit", "1");
	write_file(REQUEST "/wire", PICK(wires));
	write_file(REQUEST "/submit", "1");
	write_file(REQUEST "/fields/kind", tlp_kinds[below(TLP_NR_KINDS)].name);
}

TEST_F_TIMEOUT(seeded, configfs_writes_leave_the_module_working, 3600)
{
	long accepted = 0;
	glob_t files;

	ASSERT_EQ(0, glob("{" REQUEST "," CONFIGFS "/fabrics/" FABRIC "}/{*,*/*}", GLOB_BRACE, NULL,
			  &files));
	for (long round = 0; round < self->rounds; round++) {
		accepted += poke(files.gl_pathv[below(files.gl_pathc)]);
		if (!below(20))
			submit_something();
	}
	globfree(&files);
	EXPECT_LT(self->rounds / 10, accepted);

	EXPECT_EQ(0, write_file(REQUEST "/backend", "host") ?: write_file(REQUEST "/domain", "0") ?:
		     write_file(REQUEST "/wire", "05000001 0000000f 03000000") ?:
		     write_file(REQUEST "/submit", "1"));
}

TEST_HARNESS_MAIN
