// SPDX-License-Identifier: GPL-2.0-only
/* Who may make, use and end a claim. */
#include <sched.h>
#include <sys/wait.h>

#include "capability.h"
#include "claimed.h"

#define READ_ONLY	CONFIGFS "/host/read_only"

static int drop_admin(void)
{
	return use_capabilities(~BIT(CAP_SYS_ADMIN));
}

static int drop_rawio(void)
{
	return use_capabilities(~BIT(CAP_SYS_RAWIO));
}

static int become_nobody(void)
{
	return setuid(NOBODY);
}

static int enter_user_namespace(void)
{
	return unshare(CLONE_NEWUSER);
}

/* What root has opened, and hands on */
FIXTURE(lacking) {
	int claim;
	int live;
	int data;
};

FIXTURE_VARIANT(lacking) {
	int (*drop)(void);
	int refusal;
};

FIXTURE_VARIANT_ADD(lacking, cap_sys_admin) { drop_admin, -EPERM };
FIXTURE_VARIANT_ADD(lacking, cap_sys_rawio) { drop_rawio, TLPCRAFT_REASON_NO_RAWIO };
FIXTURE_VARIANT_ADD(lacking, root) { become_nobody, -EPERM };
FIXTURE_VARIANT_ADD(lacking, the_first_namespace) { enter_user_namespace, -EPERM };

FIXTURE_SETUP(lacking)
{
	need_iommu(_metadata, true);
	ASSERT_TRUE(choose_dut(EDU));
	ASSERT_EQ(TLPCRAFT_REASON_NOT_CLAIMED, refusal_of(TLPCRAFT_CMD_GET_CLAIM));
	ASSERT_EQ(0, mkdir(in_configfs(""), 0755));
	self->live = open(in_configfs("live"), O_WRONLY);
	self->data = open(in_configfs("data"), O_RDWR);
}

FIXTURE_TEARDOWN(lacking)
{
	put_dut_back(_metadata);
}

/* True in a child that has lost the privilege; false in the parent, once the child has ended. */
static bool in_child(struct __test_metadata *_metadata, int (*drop)(void))
{
	int status;

	if (!fork()) {
		if (drop())
			_exit(1);
		return true;
	}
	wait(&status);
	EXPECT_EQ(0, status);
	return false;
}

#define EXPECT_EPERM(failed)	EXPECT_TRUE((failed) && errno == EPERM)

TEST_F(lacking, makes_no_claim)
{
	if (in_child(_metadata, variant->drop)) {
		EXPECT_EQ(variant->refusal, refusal_of(TLPCRAFT_CMD_CLAIM));
		EXPECT_EPERM(write(self->live, "1", 1) < 0);
		_exit(!__test_passed(_metadata));
	}
	EXPECT_TRUE(is_free());
	EXPECT_EQ(dut.found_command, command_register());
}

TEST_F(lacking, neither_uses_nor_ends_one)
{
	u32 word;

	ASSERT_EQ(0, make_claim((struct tlpcraft_claim){}));
	self->claim = open_claim(TLPCRAFT_ANY_VECTOR);
	if (in_child(_metadata, variant->drop)) {
		for (u8 cmd = TLPCRAFT_CMD_RELEASE; cmd <= TLPCRAFT_CMD_OPEN_CLAIM; cmd++) {
			bool looks = cmd == TLPCRAFT_CMD_GET_CLAIM && variant->drop == drop_rawio;

			EXPECT_EQ(looks ? 0 : variant->refusal, refusal_of(cmd));
		}
		EXPECT_EPERM(!map_buffer(self->claim));
		EXPECT_EQ(-EPERM, await_on_file(self->claim));
		EXPECT_EPERM(read(self->data, &word, sizeof(word)) < 0);
		EXPECT_EPERM(write(self->data, "01", 2) < 0);
		EXPECT_EPERM(write(self->live, "0", 1) < 0);
		_exit(!__test_passed(_metadata));
	}
	ASSERT_EQ(0, read_dut(TLPCRAFT_BUFFER, 0, &word, sizeof(word)));
	EXPECT_EQ(0, word);
}

FIXTURE(edu) {};

FIXTURE_SETUP(edu)
{
	need_iommu(_metadata, true);
	ASSERT_TRUE(choose_dut(EDU));
}

FIXTURE_TEARDOWN(edu)
{
	use_capabilities(ALL_CAPABILITIES);
	write_file(READ_ONLY, "0");
	put_dut_back(_metadata);
}

TEST_F(edu, the_two_capabilities_are_enough)
{
	ASSERT_EQ(0, use_capabilities(BIT(CAP_SYS_ADMIN) | BIT(CAP_SYS_RAWIO)));
	EXPECT_EQ(0, refusal_of(TLPCRAFT_CMD_CLAIM));
	for (u8 command = TLPCRAFT_CMD_GET_CLAIM; command <= TLPCRAFT_CMD_OPEN_CLAIM; command++)
		EXPECT_EQ(0, refusal_of(command));
	EXPECT_NE(NULL, map_buffer(open_claim(TLPCRAFT_ANY_VECTOR)));
	EXPECT_EQ(0, refusal_of(TLPCRAFT_CMD_RELEASE));
}

TEST_F(edu, whoever_opened_the_socket_needs_cap_sys_rawio_too)
{
	ASSERT_EQ(0, drop_rawio());
	ASSERT_EQ(0, tc_netlink_connect(&client));
	ASSERT_EQ(0, use_capabilities(ALL_CAPABILITIES));
	EXPECT_EQ(TLPCRAFT_REASON_NO_RAWIO, refusal_of(TLPCRAFT_CMD_CLAIM));
}

TEST_F(edu, read_only_stops_a_claim_but_not_a_release)
{
	ASSERT_EQ(0, refusal_of(TLPCRAFT_CMD_CLAIM));
	ASSERT_EQ(0, write_file(READ_ONLY, "1"));
	EXPECT_EQ(0, refusal_of(TLPCRAFT_CMD_RELEASE));
	EXPECT_EQ(TLPCRAFT_REASON_READ_ONLY, refusal_of(TLPCRAFT_CMD_CLAIM));
	EXPECT_TRUE(is_free());
}

KEEP_EDU_ENABLED
TEST_HARNESS_MAIN
