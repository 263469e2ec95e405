/* SPDX-License-Identifier: GPL-2.0-only */
/* For tests of claims. QEMU's docs/specs/edu.txt has the registers of edu. */
#ifndef SELFTESTS_CLAIMED_H
#define SELFTESTS_CLAIMED_H

#include <endian.h>
#include <glob.h>
#include <poll.h>
#include <sys/mman.h>

#include <tlpcraft/claim.h>

#include "client.h"

#define EDU_RAISE	0x60
#define EDU_ACKNOWLEDGE	0x64
#define EDU_DMA		0x80
#define EDU_DMA_COMMAND	0x98
#define EDU_MEMORY	0x40000
#define EDU_RUN		1
#define EDU_TO_HOST	2
#define EDU_INTERRUPT	4

#define BUFFER_SIZE	(4 * SZ_4K)
#define TRANSFER_SIZE	64

/* The function under test */
static struct {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	struct tlpcraft_report report;
	struct tlpcraft_error error;
	const char *name;
	u16 found_command;
} dut;

static inline bool has_iommu(void)
{
	glob_t units;
	bool found = !glob("/sys/class/iommu/*", 0, NULL, &units);

	globfree(&units);
	return found;
}

static inline void need_iommu(struct __test_metadata *_metadata, bool wanted)
{
	NEED_LAB();
	if (has_iommu() != wanted)
		SKIP(exit(KSFT_SKIP), "needs tools/vm/run %s --iommu", wanted ? "with" : "without");
}

/* Both are valid until the next call. */
static inline const char *in_sysfs(const char *file)
{
	static char path[128];

	snprintf(path, sizeof(path), SYS("%s") "%s", dut.name, file);
	return path;
}

static inline const char *in_configfs(const char *file)
{
	static char path[128];

	snprintf(path, sizeof(path), CONFIGFS "/claims/%s/%s", dut.name, file);
	return path;
}

/* Through sysfs, so that the module is not its own judge */
static inline bool access_config(void *bytes, size_t size, off_t offset, bool writing)
{
	int fd = open(in_sysfs("config"), O_RDWR);
	ssize_t done = writing ? pwrite(fd, bytes, size, offset) : pread(fd, bytes, size, offset);

	close(fd);
	return done == (ssize_t)size;
}

static inline u16 command_register(void)
{
	u8 bytes[2];

	return access_config(bytes, 2, PCI_COMMAND, false) ? get_unaligned_le16(bytes) : U16_MAX;
}

static inline bool set_command_register(u16 command)
{
	u8 bytes[2] = { command, command >> 8 };

	return access_config(bytes, 2, PCI_COMMAND, true);
}

/* False if the module or the function is not there. */
static inline bool connect_dut(void)
{
	tlpcraft_close(dut.tc);
	dut.tc = tlpcraft_open(TLPCRAFT_HOST, &dut.error);
	return dut.tc && !tlpcraft_find(dut.tc, dut.name, &dut.function, &dut.error) &&
	       dut.function.index != TLPCRAFT_NO_INDEX;
}

static inline bool choose_dut(const char *name)
{
	dut.name = name;
	dut.found_command = command_register();
	return connect_dut();
}

/*
 * To enable a function, and again to disable it, the kernel interprets ACPI's routing tables. That
 * takes ten times as long as the rest of a claim, and thousands of allocations. It is left out
 * while sysfs keeps the function enabled.
 */
static inline void keep_enabled(bool on)
{
	write_file(in_sysfs("enable"), on ? "1" : "0");
}

/* The same for edu, from before a program's first test until after its last */
#define KEEP_EDU_ENABLED						\
	static pid_t harness;						\
									\
	static void __attribute__((constructor)) enable_edu(void)	\
	{								\
		dut.name = EDU;						\
		harness = getenv("TLPCRAFT_LAB") ? getpid() : 0;	\
		if (harness)						\
			keep_enabled(true);				\
	}								\
									\
	static void __attribute__((destructor)) disable_edu(void)	\
	{								\
		if (harness == getpid())				\
			keep_enabled(false);				\
	}

/* The claim is then in dut.report, as after the next two. */
static inline int make_claim(struct tlpcraft_claim wanted)
{
	dut.report.claim = wanted;
	dut.report.claim.size = wanted.size ?: BUFFER_SIZE;
	return tlpcraft_claim_make(dut.tc, NULL, &dut.function, &dut.report.claim, &dut.error);
}

static inline int get_claim(void)
{
	return tlpcraft_claim_get(dut.tc, &dut.function, &dut.report, &dut.error);
}

static inline int release_claim(void)
{
	return tlpcraft_claim_release(dut.tc, &dut.function, &dut.report, &dut.error);
}

static inline int open_claim(u32 vector)
{
	return tlpcraft_claim_open(dut.tc, &dut.function, vector, &dut.error);
}

static inline int await_interrupt(u32 vector, uint64_t ns)
{
	return tlpcraft_claim_wait(dut.tc, &dut.function, vector, &ns, &dut.report, &dut.error);
}

static inline int await_on_file(int fd)
{
	return tlpcraft_claim_wait_fd(dut.tc, fd, &dut.report, &dut.error);
}

/* NULL on failure */
static inline void *map_buffer(int fd)
{
	void *buffer = mmap(NULL, BUFFER_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	return buffer == MAP_FAILED ? NULL : buffer;
}

static inline int events_of(int fd)
{
	struct pollfd file = { fd, POLLIN };

	return poll(&file, 1, 0) < 0 ? -errno : file.revents;
}

static inline int read_dut(unsigned int bar, u64 offset, void *data, size_t size)
{
	const struct tlpcraft_range range = { &dut.function, bar, offset, size };

	return tlpcraft_read(dut.tc, NULL, &range, data, &dut.error);
}

static inline int write_bar0(u64 offset, const void *data, size_t size)
{
	const struct tlpcraft_range range = { &dut.function, 0, offset, size };

	return tlpcraft_write(dut.tc, NULL, &range, data, &dut.error);
}

static inline int write_register(u64 offset, u32 value)
{
	__le32 bytes = htole32(value);

	return write_bar0(offset, &bytes, sizeof(bytes));
}

/* The command is written last, and only if the rest was: edu aborts QEMU for a bad address. */
static inline int start_transfer(u64 address, u32 command)
{
	const __le64 registers[] = {
		htole64(command & EDU_TO_HOST ? EDU_MEMORY : address),
		htole64(command & EDU_TO_HOST ? address : EDU_MEMORY),
		htole64(TRANSFER_SIZE),
	};

	return write_bar0(EDU_DMA, registers, sizeof(registers)) ?:
	       write_register(EDU_DMA_COMMAND, command | EDU_RUN);
}

/* Waits until a register of BAR 0 has @value in its lowest bit. */
static inline int await_bit(u64 offset, bool value)
{
	u8 bytes[4];
	int err;

	while (!(err = read_dut(0, offset, bytes, sizeof(bytes))) && (bytes[0] & 1) != value)
		usleep(5000);
	return err;
}

static inline bool is_edu(void)
{
	return dut.function.vendor == 0x1234 && dut.function.device == 0x11e8;
}

/* Neither a driver nor a driver_override, which some kernels show as an empty line */
static inline bool is_free(void)
{
	char override[32];

	return access(in_sysfs("driver"), F_OK) &&
	       !read_file(in_sysfs("driver_override"), override, sizeof(override)) &&
	       (!strcmp(override, "(null)\n") || !strcmp(override, "\n"));
}

/* Ends whatever a test has left. A reset does not end edu's transfer or clear its interrupt. */
static inline void put_dut_back(struct __test_metadata *_metadata)
{
	rmdir(in_configfs(""));
	ASSERT_TRUE(connect_dut());
	release_claim();
	EXPECT_TRUE(is_free());
	if (is_edu()) {
		EXPECT_TRUE(set_command_register(PCI_COMMAND_MEMORY | PCI_COMMAND_INTX_DISABLE));
		EXPECT_EQ(0, await_bit(EDU_DMA_COMMAND, false));
		EXPECT_EQ(0, write_register(EDU_ACKNOWLEDGE, U32_MAX));
	}
	EXPECT_TRUE(set_command_register(dut.found_command));
}

/* Why a plain message with the command is refused, or 0; or a negative errno. */
static inline int refusal_of(u8 command)
{
	const s32 *fd;
	int err;

	begin_claim(command, TLPCRAFT_HOST, dut.function.id);
	err = transact();
	fd = nth(TLPCRAFT_A_FD, 0);
	if (fd)
		close(*fd);
	return err ?: (int)first_reason();
}

#endif /* SELFTESTS_CLAIMED_H */
