/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * libtlpcraft: what a test bench does with a function. Settings are the long options of the
 * command, without their dashes.
 */
#ifndef TLPCRAFT_DEVICE_H
#define TLPCRAFT_DEVICE_H

#include <tlpcraft/item.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* What a read or a write returns if it was made, and has a remark in its @error */
#define TLPCRAFT_REMARK		1

struct tlpcraft_device;

/**
 * tlpcraft_list() - describe a target's functions as they are now
 * @tc: the handle
 * @selection: "all" or "all:KEY=VALUE,..."
 * @items: receives a "function" for each match, in the order of the tree
 * @error: filled on failure
 *
 * Return: 0, even if nothing matches; or a negative errno.
 */
int tlpcraft_list(struct tlpcraft *tc, const char *selection, struct tlpcraft_items **items,
		  struct tlpcraft_error *error);

/**
 * tlpcraft_probe() - find what is wrong with a function and its path, or with a whole target
 * @tc: the handle
 * @device: as for tlpcraft_find(), or NULL for all
 * @items: receives each function's "facts", each "finding", and a "summary"
 * @error: filled on failure
 *
 * Return: 0, whatever was found; or a negative errno.
 */
int tlpcraft_probe(struct tlpcraft *tc, const char *device, struct tlpcraft_items **items,
		   struct tlpcraft_error *error);

/**
 * tlpcraft_send() - send one TLP, and wait for its end
 * @tc: the handle
 * @wire: the TLP
 * @size: its size
 * @settings: NULL, or words that end in NULL: "force", "shared", "no-predict", "width=N",
 *	"malformed", "trace", and "any-tag" to let the target choose the tag
 * @exchange: receives an item of type "exchange"
 * @error: filled on failure
 *
 * Return: 0, even if the answer is UR; or a negative errno, also if it was refused.
 */
int tlpcraft_send(struct tlpcraft *tc, const uint8_t *wire, size_t size,
		  const char *const *settings, struct tlpcraft_item **exchange,
		  struct tlpcraft_error *error);

/**
 * tlpcraft_sleep() - give the devices time, which a fabric does not get from sleep()
 * @tc: the handle
 * @ns: how long, in a fabric's own time if it is one; receives what is left
 * @error: filled on failure
 *
 * Return: 0, -EINTR after a slice, or another negative errno.
 */
int tlpcraft_sleep(struct tlpcraft *tc, uint64_t *ns, struct tlpcraft_error *error);

/**
 * tlpcraft_device_open() - get an object for one function
 * @tc: the handle, which must outlive every use of the device but its closing
 * @name: as for tlpcraft_find(); the function must exist
 * @settings: NULL, or words that end in NULL: "map=FILE" or "map=NAME", "force", "shared",
 *	"no-predict", "width=N"
 * @error: filled on failure
 *
 * It stays with that function. If a rescan puts another in its place, open it again.
 *
 * Return: the device, or NULL.
 */
struct tlpcraft_device *tlpcraft_device_open(struct tlpcraft *tc, const char *name,
					     const char *const *settings,
					     struct tlpcraft_error *error);

/**
 * tlpcraft_device_close() - free a device; a claim that it has made lasts
 * @device: the device, or NULL
 */
void tlpcraft_device_close(struct tlpcraft_device *device);

/**
 * tlpcraft_device_name() - give a device's address
 * @device: the device
 *
 * Return: text such as "03:00.0", which lasts as long as @device.
 */
const char *tlpcraft_device_name(const struct tlpcraft_device *device);

/**
 * tlpcraft_device_function() - give a device's function, for the calls that take one
 * @device: the device
 *
 * Return: the function, which lasts as long as @device.
 */
const struct tlpcraft_function *tlpcraft_device_function(const struct tlpcraft_device *device);

/**
 * tlpcraft_device_read() - read a register or a field
 * @device: the device
 * @place: as the command takes it: "bar0+4", "10.l", "DevCtl.MaxPayload", a map's name
 * @value: receives it; a field counts from bit 0
 * @error: filled on failure, or with the remark
 *
 * Return: 0; %TLPCRAFT_REMARK if the value is in doubt, as all ones is on a real device; or a
 * negative errno.
 */
int tlpcraft_device_read(struct tlpcraft_device *device, const char *place, uint64_t *value,
			 struct tlpcraft_error *error);

/**
 * tlpcraft_device_read_text() - the same, as the command prints it: "0x0007", "512B"
 * @device: the device
 * @place: where
 * @text: receives it, valid until the next call on @device
 * @error: filled on failure, or with the remark
 *
 * Return: as for tlpcraft_device_read().
 */
int tlpcraft_device_read_text(struct tlpcraft_device *device, const char *place, const char **text,
			      struct tlpcraft_error *error);

/**
 * tlpcraft_device_write() - write a register or a field
 * @device: the device
 * @place: where
 * @value: what; it must fit
 * @error: filled on failure, or with the remark
 *
 * For a field, the register is read first. Its write-1-to-clear bits are written back as 0.
 *
 * Return: 0; %TLPCRAFT_REMARK if it is 0 for bits that 1 clears; or a negative errno.
 */
int tlpcraft_device_write(struct tlpcraft_device *device, const char *place, uint64_t value,
			  struct tlpcraft_error *error);

/**
 * tlpcraft_device_write_text() - the same, with any value that the command takes
 * @device: the device
 * @place: where
 * @value: such as "512B", "0x2:0x6" for some bits only, or an address in the claim's buffer
 * @error: filled on failure, or with the remark
 *
 * Return: as for tlpcraft_device_write().
 */
int tlpcraft_device_write_text(struct tlpcraft_device *device, const char *place,
			       const char *value, struct tlpcraft_error *error);

/**
 * tlpcraft_device_peek() - read a number by its position and width, in one access
 * @device: the device
 * @bar: a BAR's number, %TLPCRAFT_NO_BAR for config space, or %TLPCRAFT_BUFFER
 * @offset: a multiple of @width
 * @width: 1, 2, 4 or 8 bytes
 * @value: receives it
 * @error: filled on failure, or with the remark
 *
 * Return: as for tlpcraft_device_read().
 */
int tlpcraft_device_peek(struct tlpcraft_device *device, unsigned int bar, uint64_t offset,
			 unsigned int width, uint64_t *value, struct tlpcraft_error *error);

/**
 * tlpcraft_device_poke() - write a number by its position and width, in one access
 * @device: the device
 * @bar: as for tlpcraft_device_peek()
 * @offset: a multiple of @width
 * @width: 1, 2, 4 or 8 bytes
 * @value: what; it must fit
 * @error: filled on failure, or with the remark
 *
 * Return: as for tlpcraft_device_write().
 */
int tlpcraft_device_poke(struct tlpcraft_device *device, unsigned int bar, uint64_t offset,
			 unsigned int width, uint64_t value, struct tlpcraft_error *error);

/**
 * tlpcraft_device_dump() - read bytes, and fail if the function is lost meanwhile
 * @device: the device
 * @place: the first; a suffix such as ".l" is the width of each access
 * @bytes: receives them, in address order; with NULL, the range is only checked
 * @size: how many
 * @done: NULL, or how many of them have been moved: 0 at first, and brought up to date. The call
 *	then returns -EINTR after a slice, and can be repeated to go on.
 * @error: filled on failure, or with the remark
 *
 * Return: 0; %TLPCRAFT_REMARK for the firmware's copy of a ROM; or a negative errno.
 */
int tlpcraft_device_dump(struct tlpcraft_device *device, const char *place, void *bytes,
			 size_t size, size_t *done, struct tlpcraft_error *error);

/**
 * tlpcraft_device_load() - write bytes, and fail if the function is lost meanwhile
 * @device: the device
 * @place: as for tlpcraft_device_dump()
 * @bytes: in address order
 * @size: how many
 * @done: as for tlpcraft_device_dump()
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_device_load(struct tlpcraft_device *device, const char *place, const void *bytes,
			 size_t size, size_t *done, struct tlpcraft_error *error);

/**
 * tlpcraft_device_poll() - read a place every millisecond until it has a value
 * @device: the device
 * @place: where
 * @wanted: as for tlpcraft_device_write_text(): "1", "0x0:0x1", "8GT/s"
 * @timeout_ns: how long, in a fabric's own time if it is one; receives what is left
 * @value: receives the last value that was read
 * @error: filled on failure
 *
 * All ones from a function that does not answer, or that shows errors, is never a match.
 *
 * Return: 0, -ETIMEDOUT, -EINTR after a slice, or another negative errno.
 */
int tlpcraft_device_poll(struct tlpcraft_device *device, const char *place, const char *wanted,
			 uint64_t *timeout_ns, uint64_t *value, struct tlpcraft_error *error);

/**
 * tlpcraft_device_reset() - reset a function, or all below a bridge, as the command does
 * @device: the device; it needs the setting "force" if that disturbs a driver
 * @method: such as "flr", or NULL for the function's first
 * @error: filled on failure
 *
 * Return: 0 if all that was reset is usable again, or a negative errno.
 */
int tlpcraft_device_reset(struct tlpcraft_device *device, const char *method,
			  struct tlpcraft_error *error);

/**
 * tlpcraft_device_claim() - give a function a buffer for DMA, and count its interrupts
 * @device: the device
 * @settings: NULL, or words that end in NULL: "buffer=SIZE", "at=ADDRESS", "dma-bits=N",
 *	"irq=MODE", "vectors=N", "no-iommu"
 * @claim: receives an item of type "claim", whose key "address" is the buffer's on the bus
 * @error: filled on failure
 *
 * On the host, the claim outlasts the program unless it is released.
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_device_claim(struct tlpcraft_device *device, const char *const *settings,
			  struct tlpcraft_item **claim, struct tlpcraft_error *error);

/**
 * tlpcraft_device_buffer() - get a file whose mmap() with %MAP_SHARED is the claim's buffer
 * @device: a claimed function of the host, or one that it has claimed on "sim"
 * @error: filled on failure
 *
 * A mapping may outlast the claim.
 *
 * Return: a descriptor, which the caller closes; or a negative errno.
 */
int tlpcraft_device_buffer(struct tlpcraft_device *device, struct tlpcraft_error *error);

/**
 * tlpcraft_device_irq() - take the interrupts and the blocked DMA that are new, or wait for some
 * @device: a claimed function
 * @vector: the only one to take, or -1
 * @timeout_ns: how long, in a fabric's own time if it is one; receives what is left
 * @items: receives an "interrupt" for each vector, and a "finding" for each blocked DMA
 * @error: filled on failure. After a timeout it says what may have kept the interrupt back.
 *
 * One call takes at most %TLPCRAFT_MAX_TAKEN vectors; the others keep their counts.
 *
 * Return: 0, -ETIMEDOUT, -EINTR after a signal or a slice, or another negative errno.
 */
int tlpcraft_device_irq(struct tlpcraft_device *device, int vector, uint64_t *timeout_ns,
			struct tlpcraft_items **items, struct tlpcraft_error *error);

/**
 * tlpcraft_device_release() - end a claim
 * @device: a claimed function
 * @items: receives a "finding" for each DMA that was blocked under it, and a "release"; or NULL
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_device_release(struct tlpcraft_device *device, struct tlpcraft_items **items,
			    struct tlpcraft_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* TLPCRAFT_DEVICE_H */
