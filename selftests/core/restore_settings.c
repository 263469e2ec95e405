// SPDX-License-Identifier: GPL-2.0-only
/* Restoring the capabilities that no fabric has, on a function that is only memory. */
#include <kselftest_harness.h>

#include "lib/ops/restore/restore.h"
#include "lib/ops/write.h"
#include "tlp/tlp.h"

#define BAR_ADDRESS	0xe0000000
#define REBAR_CONTROL	0x408

struct dw {
	u16 offset;
	u32 value;
};

/* What a reset leaves. The offsets and bits are the specification's. */
static const struct dw fixed[] = {
	{ 0x000, 0x00021234 }, { 0x004, 0x00100000 }, { 0x034, 0x40 }, { 0x040, 0x00028010 },
	{ 0x04c, 0x10 }, { 0x080, 0x03 },				/* a lane; VPD */
	{ 0x100, 0x11010018 },						/* LTR */
	{ 0x110, 0x1201001e },						/* L1 substates */
	{ 0x120, 0x1301001b },						/* PASID */
	{ 0x130, 0x1401000f },						/* ATS */
	{ 0x140, 0x15010013 },						/* PRI */
	{ 0x150, 0x1601001f },						/* PTM */
	{ 0x160, 0x1801000d },						/* ACS */
	{ 0x180, 0x20010017 }, { 0x184, 0x00010201 },			/* TPH, 2 tags */
	{ 0x200, 0x30010002 }, { 0x204, 0x11 }, { 0x208, 0x04000002 },	/* VC, 32 phases */
	{ 0x300, 0x40010010 }, { 0x314, 0x00010001 },			/* SR-IOV */
	{ 0x400, 0x50010015 }, { 0x404, 0x1ff0 }, { REBAR_CONTROL, 0x20 }, /* 1 to 256 MiB */
	{ 0x500, 0x51010003 }, { 0x504, 0x1111 },			/* serial number */
	{ 0x510, 0x5201000e },						/* ARI */
	{ 0x520, 0x5801001d }, { 0x524, 0x420 },			/* DPC, RP PIO */
	{ 0x580, 0x5c010019 },						/* Secondary */
	{ 0x5c0, 0x6001002f },						/* Device 3 */
	{ 0x600, 0x6401002e },						/* DOE */
	{ 0x640, 0x68010027 },						/* margining */
	{ 0x680, 0x70010023 }, { 0x684, 0x03811e98 },			/* CXL device */
	{ 0x700, 0x00010030 }, { 0x704, 1 },				/* IDE, a link stream */
};

static const struct dw settings[] = {
	{ 0x004, 0x00100002 }, { 0x010, BAR_ADDRESS }, { 0x030, 0xd0000000 }, { 0x048, 0x000f },
	{ 0x050, 0x0002 }, { 0x104, 0x10031003 }, { 0x118, 0x4032280f }, { 0x11c, 0x28 },
	{ 0x124, 0x00010000 }, { 0x134, 0x80000000 }, { 0x144, 1 }, { 0x14c, 32 }, { 0x158, 1 },
	{ 0x164, 0x001d0000 }, { 0x188, 0x102 }, { 0x18c, 0x00220011 }, { 0x20c, 2 },
	{ 0x220, 0x81000080 }, { 0x24c, 0x01010101 }, { 0x308, 0x19 }, { 0x310, 1 }, { 0x320, 1 },
	{ 0x324, 0xc0000000 }, { REBAR_CONTROL, 0x820 }, { 0x514, 0x00020000 }, { 0x530, 0x0101 },
	{ 0x584, 2 }, { 0x5c8, 4 },
};

FIXTURE(card) {
	struct tlpcraft_target target;
	struct tlpcraft_function functions[2];
	unsigned int nr_functions;
	u8 config[PCI_CFG_SPACE_EXP_SIZE];
	unsigned int writes, last_write[PCI_CFG_SPACE_EXP_SIZE / 4], loads, gaps;
	struct snapshot saved;
	struct restore restore;
	struct tlpcraft_error error;
};

static void write_config(FIXTURE_DATA(card) * self, const struct tlp *tlp)
{
	unsigned int offset = tlp_register(tlp);
	u32 size = SZ_1M << self->config[REBAR_CONTROL + 1];
	u8 *dw = self->config + offset;

	for (unsigned int byte = 0; byte < 4; byte++)
		if (tlp_enables(tlp, 0) & BIT(byte))
			dw[byte] = tlp->data[byte];
	if (offset == PCI_BASE_ADDRESS_0)
		put_unaligned_le32(get_unaligned_le32(dw) & -size, dw);
	if (offset >= PCI_BASE_ADDRESS_1 && offset <= PCI_BASE_ADDRESS_5)
		put_unaligned_le32(0, dw);
	if (offset == 0x20c) {
		self->loads += *dw & 1;
		*dw &= ~1;
	}
	self->last_write[offset / 4] = ++self->writes;
}

static int submit(struct tlpcraft_target *target, const struct tlpcraft_batch *batch,
		  struct tlpcraft_reply *reply)
{
	FIXTURE_DATA(card) * self = container_of(target, FIXTURE_DATA(card), target);
	const struct tlpcraft_record *record;
	int started = 0;

	tlpcraft_for_each_record(record, batch->records, batch->size) {
		struct tlpcraft_result result = { .outcome = TLPCRAFT_COMPLETED };
		struct tlp tlp, cpl;

		if (record->type != TLPCRAFT_A_TLP)
			continue;
		tlp_parse(&tlp, record->payload, tlpcraft_record_size(record));
		if (tlpcraft_reply_room(reply) < tlpcraft_answer_room(&tlp))
			break;
		result.request = batch->first + started++;
		tlp_init_completion(&cpl, &tlp, tlp_target(&tlp), TLP_SC);
		if (tlp_has_data(&tlp)) {
			write_config(self, &tlp);
		} else {
			cpl.data = self->config + tlp_register(&tlp);
			cpl.data_size = 4;
		}
		tlpcraft_reply_put_tlp(reply, TLPCRAFT_A_COMPLETION, result.request, &cpl);
		tlpcraft_reply_put(reply, TLPCRAFT_A_RESULT, &result, sizeof(result));
	}
	return started;
}

static int list(struct tlpcraft_target *target, u32 id, u64 *cursor, struct tlpcraft_reply *reply)
{
	FIXTURE_DATA(card) * self = container_of(target, FIXTURE_DATA(card), target);

	for (unsigned int i = 0; i < self->nr_functions; i++)
		tlpcraft_reply_put(reply, TLPCRAFT_A_FUNCTION, &self->functions[i],
				   sizeof(self->functions[i]));
	return 0;
}

static void release(struct tlpcraft_target *target)
{
}

static void ignore_step(void *gaps, const struct restore_step *step)
{
}

static void count_gap(void *gaps, const char *reason, const char *message)
{
	++*(unsigned int *)gaps;
}

FIXTURE_SETUP(card)
{
	static const struct tlpcraft_target_ops ops = {
		.list = list, .submit = submit, .release = release,
	};

	for (size_t i = 0; i < ARRAY_SIZE(fixed); i++)
		put_unaligned_le32(fixed[i].value, self->config + fixed[i].offset);
	memcpy(self->saved.bytes, self->config, sizeof(self->config));
	for (size_t i = 0; i < ARRAY_SIZE(settings); i++)
		put_unaligned_le32(settings[i].value, self->saved.bytes + settings[i].offset);
	self->saved.size = sizeof(self->config);
	tc_snapshot_index(&self->saved);

	self->functions[0] = (struct tlpcraft_function){
		.parent = TLPCRAFT_NO_INDEX, .vendor = 0x1234, .device = 2, .config_size = SZ_4K,
		.bar[0] = { BAR_ADDRESS, 256 * SZ_1M, TLPCRAFT_BAR_MEMORY },
	};
	self->functions[1] = (struct tlpcraft_function){
		.index = 1, .parent = TLPCRAFT_NO_INDEX, .id = 1, .flags = TLPCRAFT_FN_VIRTUAL,
	};
	self->nr_functions = 2;
	self->target.ops = &ops;
	self->restore = (struct restore){
		.tc = tc_handle_create(&self->target, TARGET_HOST, &self->error),
		.function = self->functions[0], .saved = &self->saved,
		.report = ignore_step, .gap = count_gap, .context = &self->gaps,
	};
	ASSERT_NE(self->restore.tc, NULL);
}

FIXTURE_TEARDOWN(card)
{
	tlpcraft_close(self->restore.tc);
}

#define NOW(offset)	get_unaligned_le32(self->config + (offset))
#define EXPECT_BEFORE(one, other) \
	EXPECT_LT(self->last_write[(one) / 4], self->last_write[(other) / 4])

TEST_F(card, every_setting_comes_back_before_what_puts_it_to_use)
{
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0)
		TH_LOG("%s", self->error.message);
	for (size_t i = 0; i < ARRAY_SIZE(settings); i++) {
		EXPECT_EQ(NOW(settings[i].offset), settings[i].value)
			TH_LOG("at 0x%x", settings[i].offset);
	}
	EXPECT_EQ(self->gaps, 0);
	EXPECT_EQ(self->loads, 1);
	EXPECT_BEFORE(REBAR_CONTROL, PCI_BASE_ADDRESS_0);
	EXPECT_BEFORE(0x11c, 0x118);
	EXPECT_BEFORE(0x118, 0x050);
	EXPECT_BEFORE(0x14c, 0x144);
	EXPECT_BEFORE(0x24c, 0x20c);
	EXPECT_BEFORE(0x324, 0x308);
	EXPECT_BEFORE(0x310, 0x308);
	EXPECT_EQ(self->last_write[PCI_COMMAND / 4], self->writes);
}

TEST_F(card, nothing_is_started)
{
	static const struct dw actions[] = {
		{ 0x080, 0x80000003 }, { 0x084, 0x1234 },	/* VPD: a write */
		{ 0x144, 3 },					/* PRI: Reset */
		{ 0x524, 0x00400420 },				/* DPC: Software Trigger */
		{ 0x584, 3 },					/* Perform Equalization */
		{ 0x5c8, 0x14 },				/* Target Link Width */
		{ 0x608, 0x80000001 },				/* DOE: Go, Abort */
		{ 0x610, 1 }, { 0x614, 1 },			/* DOE: the mailboxes */
		{ 0x648, 0x1234 },				/* margining: a command */
		{ 0x690, 6 }, { 0x694, 1 },			/* CXL: reset, lock */
		{ 0x70c, 1 },					/* IDE: a stream without keys */
	};
	u32 harmless[ARRAY_SIZE(actions)];

	for (size_t i = 0; i < ARRAY_SIZE(actions); i++) {
		harmless[i] = tc_snapshot_read(&self->saved, actions[i].offset, 4);
		put_unaligned_le32(actions[i].value, self->saved.bytes + actions[i].offset);
	}
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0);
	for (size_t i = 0; i < ARRAY_SIZE(actions); i++) {
		EXPECT_EQ(NOW(actions[i].offset), harmless[i])
			TH_LOG("at 0x%x", actions[i].offset);
	}
	EXPECT_EQ(self->last_write[0x080 / 4] + self->last_write[0x614 / 4], 0);
	EXPECT_GT(self->gaps, 0);
}

/* F is 1 once a read of VPD has ended, and would start a write if it were written back. */
TEST_F(card, a_field_write_leaves_triggers_at_0)
{
	struct place_write write = {};
	struct tlpcraft_options options = {};

	put_unaligned_le32(0x80100003, self->config + 0x080);
	ASSERT_EQ(tc_place_parse(&write.place, "VPD.Address", NULL, &self->error), 0);
	ASSERT_EQ(tc_place_parse_value(&write.place, "0x20", FORM_PLAIN, &write.value,
				       &self->error), 0);
	ASSERT_EQ(tc_write_prepare(&write, self->restore.tc, &options, self->functions,
				   &self->error), 0);
	ASSERT_EQ(tc_write_merge(&write, self->restore.tc, &self->error), 0);
	EXPECT_EQ(write.bits, 0x0020);
}

TEST_F(card, vfs_that_linux_has_removed_stay_off)
{
	self->nr_functions = 1;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0);
	EXPECT_EQ(NOW(0x308), PCI_SRIOV_CTRL_ARI);
	EXPECT_GT(self->gaps, 0);
}

TEST_F(card, a_twin_in_the_same_slot_needs_force_and_gives_no_address)
{
	self->saved.bytes[0x504]++;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), -EINVAL);
	EXPECT_EQ(self->writes, 0);
	self->restore.options.flags = TLPCRAFT_F_FORCE;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0);
	EXPECT_EQ(NOW(0x164), 0x001d0000);
	EXPECT_EQ(NOW(0x324), 0);
	EXPECT_EQ(NOW(PCI_ROM_ADDRESS), 0);
}

/* As with legacy IDE ports and Enhanced Allocation, the register holds nothing. */
TEST_F(card, a_fixed_bar_is_not_lost)
{
	self->restore.function.bar[0].flags |= TLPCRAFT_BAR_FIXED;
	self->restore.saved = NULL;
	self->config[PCI_COMMAND] = PCI_COMMAND_MEMORY;
	ASSERT_EQ(tc_restore_function(&self->restore, &self->error), 0);
	EXPECT_EQ(self->writes, 0);
}

TEST_HARNESS_MAIN
