// SPDX-License-Identifier: GPL-2.0-only
/* Whose MSI a write is: that of the one enabled vector that has its address and data. */
#include "lib/trace/driver/qemu.h"

/* NULL if the table is full */
static struct qemu_message *find_message(struct qemu_log *log, u16 id, bool msix, u16 vector)
{
	struct qemu_message *message = log->messages;

	for (; message < log->messages + log->nr_messages; message++)
		if (message->id == id && message->msix == msix && message->vector == vector)
			return message;
	if (log->nr_messages == QEMU_MAX_VECTORS)
		return NULL;
	log->nr_messages++;
	*message = (struct qemu_message){ .id = id, .vector = vector, .msix = msix };
	return message;
}

/* @at is the offset of @value in an entry of the MSI-X table. */
static void program(struct qemu_log *log, const struct activity *access, u16 vector,
		    unsigned int at, u32 value)
{
	struct qemu_message *message;

	if (at % 4 || at > PCI_MSIX_ENTRY_DATA)
		return;
	message = find_message(log, access->id, access->block == BLOCK_MSIX_TABLE, vector);
	if (message && at == PCI_MSIX_ENTRY_LOWER_ADDR)
		message->address = (u64)upper_32_bits(message->address) << 32 | value;
	else if (message && at == PCI_MSIX_ENTRY_UPPER_ADDR)
		message->address = (u64)value << 32 | lower_32_bits(message->address);
	else if (message)
		message->data = value;
}

static void follow_flags(const struct activity *access, u16 *flags)
{
	u64 before = access->base + PCI_CAP_FLAGS - access->offset;

	if (before <= PCI_CAP_FLAGS && before + sizeof(*flags) <= access->size)
		*flags = access->value >> 8 * before;
}

static void follow_msi(struct qemu_log *log, const struct activity *access)
{
	unsigned int at = access->offset - access->base;
	unsigned int data = access->traits & TRAIT_MSI64 ? PCI_MSI_DATA_64 : PCI_MSI_DATA_32;

	follow_flags(access, &log->functions[access->id]->msi_flags);
	if (at == data)
		program(log, access, 0, PCI_MSIX_ENTRY_DATA, (u16)access->value);
	else if (at >= PCI_MSI_ADDRESS_LO && at < data)
		program(log, access, 0, at - PCI_MSI_ADDRESS_LO, access->value);
}

/* For an access to a function that has been met */
void tc_qemu_follow_messages(struct qemu_log *log, const struct activity *access)
{
	u64 at = access->offset - access->base;

	if (access->block == PCI_CAP_ID_MSI)
		follow_msi(log, access);
	else if (access->block == PCI_CAP_ID_MSIX)
		follow_flags(access, &log->functions[access->id]->msix_flags);
	for (u64 done = 0; access->block == BLOCK_MSIX_TABLE && done + 4 <= access->size; done += 4)
		program(log, access, (at + done) / PCI_MSIX_ENTRY_SIZE,
			(at + done) % PCI_MSIX_ENTRY_SIZE, access->value >> 8 * done);
}

/* The vector of @message that sends @data, or -1. Those of MSI differ in its low bits. */
static int vector_of(const struct qemu_function *function, const struct qemu_message *message,
		     u32 data)
{
	u32 low_bits = BIT(FIELD_GET(PCI_MSI_FLAGS_QSIZE, function->msi_flags)) - 1;

	if (message->msix)
		return function->msix_flags & PCI_MSIX_FLAGS_ENABLE && data == message->data ?
			       message->vector : -1;
	return function->msi_flags & PCI_MSI_FLAGS_ENABLE && !((data ^ message->data) & ~low_bits) ?
		       (int)(data & low_bits) : -1;
}

/* Makes an interrupt of @write if it is one. If several vectors fit, it gets no function. */
bool tc_qemu_find_sender(const struct qemu_log *log, struct activity *write)
{
	const struct qemu_message *message = log->messages;
	unsigned int senders = 0;

	if (write->kind != ACTIVITY_WRITE || write->size != sizeof(u32) || !write->address)
		return false;
	for (; message < log->messages + log->nr_messages; message++) {
		int vector = message->address != write->address ? -1 :
			     vector_of(log->functions[message->id], message, write->value);

		if (vector < 0)
			continue;
		write->kind = ACTIVITY_INTERRUPT;
		write->has_device = !senders++;
		write->id = write->has_device ? message->id : 0;
		write->vector = write->has_device ? vector : 0;
		write->msix = message->msix;
	}
	return senders;
}
