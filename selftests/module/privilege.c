// SPDX-License-Identifier: GPL-2.0-only
/* Who may use the module. No request here has a device to go to. */
#include <sched.h>

#include "capability.h"
#include "client.h"

#define REQUEST		CONFIGFS "/requests/selftest-privilege"
#define COMMANDS	(TLPCRAFT_CMD_WATCH - TLPCRAFT_CMD_LIST_TARGETS + 1)

/* How many commands were not turned away for want of privilege */
static int commands_let_in(void)
{
	int let_in = 0;

	for (u8 i = 0; i < COMMANDS; i++) {
		u8 command = TLPCRAFT_CMD_LIST_TARGETS + i;
		bool has_target = command != TLPCRAFT_CMD_LIST_TARGETS &&
				  command != TLPCRAFT_CMD_BUILD;

		begin(command, has_target ? TLPCRAFT_HOST : NULL);
		let_in += transact() != -EPERM || !strstr(complaint, "CAP_SYS_ADMIN");
		drain();
	}
	return let_in;
}

TEST(cap_sys_admin_opens_every_command)
{
	NEED_MODULE();
	ASSERT_EQ(0, use_capabilities(BIT(CAP_SYS_ADMIN)));
	EXPECT_EQ(COMMANDS, commands_let_in());
}

TEST(an_ordinary_user_is_turned_away)
{
	NEED_MODULE();
	ASSERT_EQ(0, setuid(NOBODY));
	EXPECT_EQ(0, commands_let_in());
	EXPECT_EQ(-1, mkdir(REQUEST, 0755));
}

TEST(no_other_capability_will_do)
{
	NEED_MODULE();
	ASSERT_EQ(0, use_capabilities(BIT(CAP_NET_ADMIN)));
	EXPECT_EQ(0, commands_let_in());
	ASSERT_EQ(0, use_capabilities(~BIT(CAP_SYS_ADMIN)));
	EXPECT_EQ(0, commands_let_in());
	EXPECT_EQ(-1, mkdir(REQUEST, 0755));
	EXPECT_EQ(EPERM, errno);
}

TEST(root_in_a_user_namespace_is_turned_away)
{
	struct tlpcraft_error error;

	NEED_MODULE();
	ASSERT_EQ(0, unshare(CLONE_NEWUSER));
	EXPECT_EQ(0, commands_let_in());
	EXPECT_EQ(-1, mkdir(REQUEST, 0755));
	EXPECT_EQ(-EPERM, write_file(CONFIGFS "/host/read_only", "x"));

	ASSERT_EQ(0, unshare(CLONE_NEWNET));
	ASSERT_EQ(NULL, tlpcraft_open(TLPCRAFT_HOST, &error));
	EXPECT_STREQ("wrong-namespace", error.reason);
}

TEST(roots_socket_is_useless_to_another)
{
	NEED_MODULE();
	ASSERT_EQ(COMMANDS, commands_let_in());
	ASSERT_EQ(0, setuid(NOBODY));
	EXPECT_EQ(0, commands_let_in());
}

/* As when a set-user-ID program is given a socket for its standard error */
TEST(anothers_socket_gains_nothing_from_root_writing_to_it)
{
	NEED_MODULE();
	ASSERT_EQ(0, use_capabilities(0));
	begin_batch(0);
	ASSERT_EQ(0, use_capabilities(ALL_CAPABILITIES));
	EXPECT_EQ(0, commands_let_in());
}

TEST(memory_needs_cap_sys_rawio_of_opener_and_sender)
{
	NEED_MODULE();
	begin_batch(TLPCRAFT_F_FORCE);
	put_read(NOWHERE, 4);
	ASSERT_EQ(0, transact());
	EXPECT_EQ(TLPCRAFT_REASON_NO_BAR, first_reason());

	ASSERT_EQ(0, use_capabilities(~BIT(CAP_SYS_RAWIO)));
	ASSERT_EQ(0, transact());
	EXPECT_EQ(TLPCRAFT_REASON_NO_RAWIO, first_reason());

	ASSERT_EQ(0, tc_netlink_connect(&client));
	ASSERT_EQ(0, use_capabilities(ALL_CAPABILITIES));
	ASSERT_EQ(0, transact());
	EXPECT_EQ(TLPCRAFT_REASON_NO_RAWIO, first_reason());
}

TEST(roots_open_configfs_files_are_useless_to_another)
{
	static const char * const paths[] = {
		REQUEST "/submit", REQUEST "/force", REQUEST "/fields/tag",
		CONFIGFS "/host/read_only",
	};
	int files[ARRAY_SIZE(paths)], reason;
	char text[32] = {};

	NEED_MODULE();
	ASSERT_EQ(0, mkdir(REQUEST, 0755));
	EXPECT_EQ(0, write_file(REQUEST "/wire", "20000001 0000000f ffffffff fffff000"));
	for (size_t i = 0; i < ARRAY_SIZE(paths); i++)
		files[i] = open(paths[i], O_WRONLY);
	reason = open(REQUEST "/result/reason", O_RDONLY);

	use_capabilities(~BIT(CAP_SYS_ADMIN));
	for (size_t i = 0; i < ARRAY_SIZE(paths); i++) {
		EXPECT_EQ(-1, write(files[i], "1", 1));
		EXPECT_EQ(EPERM, errno);
	}
	EXPECT_EQ(-1, read(reason, text, sizeof(text)));

	use_capabilities(~BIT(CAP_SYS_RAWIO));
	EXPECT_EQ(-1, write(files[0], "1", 1));
	EXPECT_LT(0, read(reason, text, sizeof(text) - 1));
	EXPECT_STREQ("no-rawio\n", text);
	EXPECT_EQ(0, rmdir(REQUEST));
}

TEST_HARNESS_MAIN
