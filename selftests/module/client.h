/* SPDX-License-Identifier: GPL-2.0-only */
/* A client that says exactly what a test tells it to, right or wrong. */
#ifndef SELFTESTS_CLIENT_H
#define SELFTESTS_CLIENT_H

#include <fcntl.h>
#include <unistd.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <kselftest_harness.h>

#include "lib/target/handle.h"
#include "lib/target/netlink_socket.h"

#define CONFIGFS	"/sys/kernel/config/tlpcraft"
#define PCI		"/sys/bus/pci/"
#define SYS(function)	PCI "devices/0000:" function "/"
#define NOBODY		65534

/* An address that no machine has a BAR at */
#define NOWHERE		0xfffffffffffff000ULL

static inline void need(struct __test_metadata *_metadata, bool lab)
{
	if (geteuid() || access("/sys/module/tlpcraft", F_OK))
		SKIP(exit(KSFT_SKIP), "needs root, and the tlpcraft module");
	if (lab && !getenv("TLPCRAFT_LAB"))
		SKIP(exit(KSFT_SKIP), "runs only in the guest of tools/vm/run");
}

#define NEED_MODULE()	need(_metadata, false)
#define NEED_LAB()	need(_metadata, true)

static struct netlink_socket client;

static struct {
	struct nlmsghdr netlink;
	struct genlmsghdr generic;
	u8 attributes[TLPCRAFT_MAX_BATCH_SIZE + 2 * SZ_4K];
} message;

static struct {
	struct nlmsghdr netlink;
	struct genlmsghdr generic;
	u8 records[TLPCRAFT_MAX_REPLY_SIZE];
} reply;

/* Of the last reply: the size of its records, or an error's message and attribute offset */
static size_t reply_size;
static const char *complaint;
static u32 bad_offset;

/* Returns the attribute's offset in the message. */
static inline u32 put(u16 type, const void *payload, size_t size)
{
	u32 offset = message.netlink.nlmsg_len;
	struct nlattr *attr = (void *)&message + offset;

	*attr = (struct nlattr){ .nla_len = NLA_HDRLEN + size, .nla_type = type };
	memcpy(attr + 1, payload, size);
	message.netlink.nlmsg_len += NLA_ALIGN(attr->nla_len);
	return offset;
}

static inline u32 put_string(u16 type, const char *text)
{
	return put(type, text, strlen(text) + 1);
}

static inline u32 put_u32(u16 type, u32 value)
{
	return put(type, &value, sizeof(value));
}

static inline u32 put_width(u8 width)
{
	return put(TLPCRAFT_A_WIDTH, &width, sizeof(width));
}

static inline u32 put_tlp(struct tlp *tlp, const void *data)
{
	u8 wire[TLP_MAX_SIZE];

	tlp->data = data;
	tlp->data_size = tlp_payload_size(tlp);
	return put(TLPCRAFT_A_TLP, wire, tlp_encode(tlp, wire));
}

static inline u32 put_read(u64 address, u32 bytes)
{
	struct tlp tlp;

	tlp_init_addressed(&tlp, TLP_MRD, address, bytes);
	return put_tlp(&tlp, NULL);
}

/* @data is whole DWs, as on the wire. */
static inline u32 put_write(u64 address, u32 bytes, const void *data)
{
	struct tlp tlp;

	tlp_init_addressed(&tlp, TLP_MWR, address, bytes);
	return put_tlp(&tlp, data);
}

/* Writes if there is @data. */
static inline u32 put_config(u16 id, u32 offset, u32 bytes, const void *data)
{
	struct tlp tlp;

	tlp_init_config(&tlp, data ? TLP_CFGWR1 : TLP_CFGRD1, id, offset, bytes);
	return put_tlp(&tlp, data);
}

static inline void begin(u8 command, const char *target)
{
	if (!client.sock && tc_netlink_connect(&client))
		abort();
	message.netlink = (struct nlmsghdr){
		.nlmsg_len = NLMSG_HDRLEN + GENL_HDRLEN,
		.nlmsg_type = client.family,
		.nlmsg_flags = NLM_F_REQUEST,
	};
	if (command == TLPCRAFT_CMD_LIST_TARGETS || command == TLPCRAFT_CMD_LIST_FUNCTIONS)
		message.netlink.nlmsg_flags |= NLM_F_DUMP;
	message.generic = (struct genlmsghdr){ .cmd = command, .version = TLPCRAFT_GENL_VERSION };
	if (target)
		put_string(TLPCRAFT_A_TARGET, target);
}

static inline void begin_batch(u32 flags)
{
	begin(TLPCRAFT_CMD_SUBMIT, TLPCRAFT_HOST);
	put_u32(TLPCRAFT_A_FLAGS, flags);
}

/* With what the command cannot do without. The buffer's bytes are its first four. */
static inline void begin_claim(u8 command, const char *target, u16 id)
{
	begin(command, target);
	put(TLPCRAFT_A_ID, &id, sizeof(id));
	if (command == TLPCRAFT_CMD_READ_BUFFER || command == TLPCRAFT_CMD_WRITE_BUFFER) {
		put_u32(TLPCRAFT_A_OFFSET, 0);
		put_u32(command == TLPCRAFT_CMD_READ_BUFFER ? TLPCRAFT_A_SIZE : TLPCRAFT_A_DATA, 4);
	}
}

static inline int send_message(void)
{
	return send(client.fd, &message, message.netlink.nlmsg_len, 0) < 0 ? -errno : 0;
}

/* The module answers within send(), so there is never a reason to wait. */
static inline int receive(void)
{
	int skip = sizeof(int);
	struct nlattr *attr;

	reply_size = 0;
	complaint = "";
	bad_offset = 0;
	if (recv(client.fd, &reply, sizeof(reply), MSG_DONTWAIT) < 0)
		return -errno;
	if (reply.netlink.nlmsg_type == client.family) {
		reply_size = reply.netlink.nlmsg_len - NLMSG_HDRLEN - GENL_HDRLEN;
		return 0;
	}

	if (reply.netlink.nlmsg_type == NLMSG_ERROR)
		skip = sizeof(struct nlmsgerr);
	attr = nlmsg_find_attr(&reply.netlink, skip, NLMSGERR_ATTR_MSG);
	complaint = attr ? nla_get_string(attr) : "";
	attr = nlmsg_find_attr(&reply.netlink, skip, NLMSGERR_ATTR_OFFS);
	bad_offset = attr ? nla_get_u32(attr) : 0;
	return *(int *)nlmsg_data(&reply.netlink);
}

static inline int transact(void)
{
	return send_message() ?: receive();
}

static inline void drain(void)
{
	while (receive() != -EAGAIN)
		continue;
}

/* The payload of the reply's @nth record of a type, or NULL. */
static inline const void *nth(enum tlpcraft_attr type, unsigned int n)
{
	const struct tlpcraft_record *record;

	tlpcraft_for_each_record(record, reply.records, reply_size)
		if (record->type == type && !n--)
			return tlpcraft_record_payload(record);
	return NULL;
}

static inline unsigned int count(enum tlpcraft_attr type)
{
	const struct tlpcraft_record *record;
	unsigned int found = 0;

	tlpcraft_for_each_record(record, reply.records, reply_size)
		found += record->type == type;
	return found;
}

static inline const struct tlpcraft_result *result(unsigned int n)
{
	return nth(TLPCRAFT_A_RESULT, n);
}

static inline unsigned int first_reason(void)
{
	const struct tlpcraft_cause *cause = nth(TLPCRAFT_A_CAUSE, 0);

	return cause ? cause->reason : TLPCRAFT_REASON_NONE;
}

/* The payload of the @n'th completion */
static inline const u8 *payload(unsigned int n)
{
	return ((const struct tlpcraft_packet *)nth(TLPCRAFT_A_COMPLETION, n))->wire + 12;
}

/* The lab's functions */
#define EDU	"05:00.0"
#define NVME	"03:00.0"
#define E1000E	"04:00.0"
#define TESTDEV	"00:06.0"
#define IVSHMEM	"00:07.0"

static inline struct tlpcraft_function lab_function(const char *name)
{
	struct tlpcraft_function function;
	struct tlpcraft_error error;
	struct tlpcraft *tc = tlpcraft_open(TLPCRAFT_HOST, &error);

	if (!tc || tlpcraft_find(tc, name, &function, &error) ||
	    function.index == TLPCRAFT_NO_INDEX)
		abort();
	tlpcraft_close(tc);
	return function;
}

/*
 * pci-testdev counts the writes of one magic byte, which shows from the device's side
 * how often requests were carried out. Its header is in QEMU's docs/specs/pci-testdev.
 */
#define TESTDEV_SELECT	0
#define TESTDEV_OFFSET	4
#define TESTDEV_DATA	8
#define TESTDEV_COUNT	12

struct counter {
	u64 bar;
	u32 offset;
	u32 data;
};

static inline u32 read_u32(u64 address)
{
	begin_batch(0);
	put_read(address, 4);
	if (transact() || tlpcraft_result_failed(result(0)))
		abort();
	return get_unaligned_le32(payload(0));
}

static inline struct counter counter_start(void)
{
	struct counter counter = { .bar = lab_function(TESTDEV).bar[0].address };

	begin_batch(0);
	put_write(counter.bar + TESTDEV_SELECT, 1, "\0\0\0");
	transact();
	counter.offset = read_u32(counter.bar + TESTDEV_OFFSET);
	/* The byte in every lane, whichever the offset picks */
	counter.data = (read_u32(counter.bar + TESTDEV_DATA) & 0xff) * 0x01010101U;
	return counter;
}

static inline u32 put_tick(const struct counter *counter)
{
	return put_write(counter->bar + counter->offset, 1, &counter->data);
}

static inline u32 ticks(const struct counter *counter)
{
	return read_u32(counter->bar + TESTDEV_COUNT);
}

static inline int write_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY), err;

	if (fd < 0)
		return -errno;
	err = write(fd, text, strlen(text)) < 0 ? -errno : 0;
	close(fd);
	return err;
}

static inline int read_file(const char *path, char *text, size_t size)
{
	int fd = open(path, O_RDONLY), err;

	memset(text, 0, size);
	err = read(fd, text, size - 1) < 0 ? -errno : 0;
	close(fd);
	return err;
}

static inline int shell(const char *commands)
{
	char line[1024];

	snprintf(line, sizeof(line), "PATH=$TLPCRAFT_BUILD:$PATH; set -e; %s", commands ?: "");
	return system(line);
}

#endif /* SELFTESTS_CLIENT_H */
