// SPDX-License-Identifier: GPL-2.0-only
/* Describing a fabric: settings as text, what is refused, and the limits. */
#include "fabric_rig.h"

TEST(every_preset_reads_back_as_itself)
{
	for (enum fabric_key key = FABRIC_KEY_VENDOR; key < FABRIC_NR_KEYS; key++) {
		struct fabric_settings settings = { 0 };
		u64 default_value = fabric_settings_value(&settings, key);
		char text[64];

		ASSERT_EQ(key, fabric_key_by_name(fabric_keys[key].name));
		fabric_settings_get(&settings, key, text, sizeof(text));
		EXPECT_EQ(fabric_keys[key].use == FABRIC_REPORT ? -EINVAL : 0,
			  fabric_settings_set(&settings, key, text, &rig.error));
		EXPECT_EQ(default_value, fabric_settings_value(&settings, key));
	}
}

TEST(values_are_taken_as_typed_or_refused)
{
	static const char *const cases[][3] = {
		{ "bar0", "MEM64-pref \t 1024k", "mem64-pref 1M" },
		{ "bar0", "mem32 48K" }, { "bar0", "io 512" },
		{ "bar0", "mem32" }, { "bar0", "mem32 0" },
		{ "mps", "0x100", "256" }, { "mps", "192" }, { "mps", "8192" }, { "mps", "" },
		{ "speed", "2.5", "2.5GT/s" }, { "width", "3" }, { "width", "0" },
		{ "latency", "1.5us", "1500ns" }, { "latency", "5" },
		{ "stall", "completion, posted", "posted,completion" },
		{ "stall", "vc1:posted,vc2", "vc2,vc1:posted" },
		{ "stall", "posted,non-posted,completion", "all" },
		{ "stall", "posted," }, { "stall", "vc1:vc2" }, { "stall", "vc8" },
		{ "tc_map", "0011-777", "0011-777" }, { "tc_map", "10000000" }, { "tc_map", "0" },
		{ "break", "d5B", "D5b" }, { "break", "B3" },
		{ "ph", "128" }, { "pd", "2048" }, { "ph", "0" }, { "legacy", "1", "on" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct fabric_settings settings = { 0 };
		int key = fabric_key_by_name(cases[i][0]);
		char text[64] = "refused";

		if (!fabric_settings_set(&settings, key, cases[i][1], &rig.error))
			fabric_settings_get(&settings, key, text, sizeof(text));
		EXPECT_STREQ(cases[i][2] ?: "refused", text);
	}
}

TEST(a_bad_description_names_function_key_and_cause)
{
	static const struct {
		const char *more;
		u32 index;
		enum fabric_key key;
		const char *why;
	} cases[] = {
		{ "x root model=memory", 7, FABRIC_KEY_MODEL, "must be root-port" },
		{ "x switch model=dma", 7, FABRIC_KEY_MODEL, "must be downstream-port" },
		{ "x mem model=dma", 7, FABRIC_KEY_MODEL, "below an endpoint" },
		{ "x port model=dma", 7, FABRIC_KEY_MODEL, "link to itself" },
		{ "x down0 mps=128", 7, FABRIC_KEY_MODEL, "needs a model" },
		{ "1:2.3 root model=root-port", 7, FABRIC_NR_KEYS, "letters" },
		{ "PORT root model=root-port", 7, FABRIC_NR_KEYS, "two functions" },
		{ "x down0 model=dma,ph=4", 7, FABRIC_KEY_PH, "function 0" },
		{ "switch - bar0=io 16", SWITCH, FABRIC_KEY_BAR0, "setting of: memory" },
		{ "mem - bar3=io 16", MEM, FABRIC_KEY_BAR3, "upper half" },
		{ "mem - bar5=mem64 4K", MEM, FABRIC_KEY_BAR5, "no bar6" },
		{ "mem - bar1=mem32 256M", MEM, FABRIC_KEY_BAR1, "more than 256M" },
		{ "dma - bar2=none", DMA, FABRIC_KEY_BAR2, "buffer" },
		{ "mem - mps=256,pd=15", MEM, FABRIC_KEY_PD, "at least 16" },
		{ "switch - cpld=255", SWITCH, FABRIC_KEY_CPLD, "at least 256" },
		{ "switch - npd=1", SWITCH, FABRIC_KEY_NPD, "at least 2" },
		{ "dma - cplh=8", DMA, FABRIC_KEY_CPLH, "infinite" },
		{ "dma - fault=flip", DMA, FABRIC_KEY_FAULT, "only a switch" },
		{ "root - tc_map=00000002", ROOT, FABRIC_KEY_TC_MAP, "vcs is 2" },
		{ "root - memory_base=1000", ROOT, FABRIC_KEY_MEMORY_BASE, "multiple" },
		{ "root - memory_base=80000000", ROOT, FABRIC_KEY_MEMORY_BASE, "BARs" },
	};
	char text[512];

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		snprintf(text, sizeof(text), BUILT_IN "%s", cases[i].more);
		EXPECT_LT(try_fabric(text), 0);
		EXPECT_EQ(cases[i].index, rig.error.index);
		EXPECT_EQ(cases[i].key, rig.error.key);
		EXPECT_NE(NULL, strstr(rig.error.why, cases[i].why))
			TH_LOG("%s", rig.error.why);
	}
}

TEST(a_live_fabric_refuses_and_stays_as_it_was)
{
	open_fabric(BUILT_IN);
	EXPECT_EQ(-EBUSY, try_set(MEM, "mps", "256"));
	EXPECT_EQ(-ENOENT, try_set(MEM, "colour", "red"));
	EXPECT_EQ(-EINVAL, try_set(MEM, "break", "A3"));
	EXPECT_EQ(-EINVAL, try_set(MEM, "credits", "1"));
	EXPECT_EQ(-ENODEV, try_set(DMA + 1, "ph", "1"));
	EXPECT_EQ(-EINVAL, try_set(MEM, "pd", "255"));
	start("MWr address=80000000 value=1");
	EXPECT_EQ(-EBUSY, try_set(MEM, "pd", "256"));
	EXPECT_STREQ("512", get(MEM, "pd"));
}

/* Five switches of 24 ports and endpoints, then root ports up to the limit */
static const char *large(unsigned int functions)
{
	static char text[SZ_64K];
	unsigned int count = 1;
	int at = 0;

	for (int s = 0; s < 5; s++, count += 2) {
		at += sprintf(text + at, "p%d root model=root-port\ns%d p%d model=switch\n", s, s,
			      s);
		for (int d = 0; d < 24; d++, count += 2)
			at += sprintf(text + at,
				      "d%u s%d model=downstream-port\ne%u d%u model=%s\n",
				      count, s, count, count, d % 2 ? "dma" : "memory");
	}
	for (; count < functions; count++)
		at += sprintf(text + at, "x%u root model=root-port\n", count);
	return text;
}

TEST(a_fabric_has_up_to_256_functions)
{
	EXPECT_EQ(-E2BIG, try_fabric(large(257)));
	open_fabric(large(256));
	for (u32 i = 0; i < 256; i++) {
		struct tlpcraft_function function = listed(i);

		ASSERT_FALSE(function.flags & TLPCRAFT_FN_UNNUMBERED);
		if (function.bar[0].size)
			EXPECT_EQ(function.id, ask("MRd address=%llx bytes=4",
						   function.bar[0].address)->result.function);
	}
	EXPECT_ENDS("posted", ask("Msg name=PME_Turn_Off"));
	EXPECT_TRUE(is_idle());
}

TEST(a_device_has_eight_functions_and_a_bus_32_devices)
{
	char text[2048] = "p root model=root-port\n";

	for (int i = 0; i < 9; i++) {
		EXPECT_EQ(0, try_fabric(text));
		sprintf(text + strlen(text), "f%d p model=memory\n", i);
	}
	EXPECT_EQ(-EINVAL, try_fabric(text));

	text[0] = '\0';
	for (int i = 0; i < 32; i++) {
		EXPECT_EQ(0, try_fabric(text));
		sprintf(text + strlen(text), "p%d root model=root-port\n", i);
	}
	EXPECT_EQ(-EINVAL, try_fabric(text));
}

TEST(more_background_requests_than_the_fabric_holds)
{
	open_fabric(BUILT_IN "root - mps=256");
	for (int i = 0; i < 1000; i++)
		start("MWr address=%x data=%0510d%02x", MEM_BAR, 0, i % 256);
	wait_for_all();
	EXPECT_EQ(999 % 256, peek(MEM_BAR + 252) >> 24);

	set(MEM, "stall", "all");
	for (int i = 0; i < 200; i++)
		start("MWr address=%x data=%0512d", MEM_BAR, 0);
	EXPECT_ENDS("refused fabric-full 00:00.0", start("MWr address=%x data=%0512d", MEM_BAR, 0));
	set(MEM, "stall", "none");
	wait_for_all();
	EXPECT_TRUE(is_idle());
}

TEST_HARNESS_MAIN
