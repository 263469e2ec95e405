/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * libtlpcraft: send PCIe transaction-layer packets to a real device or to a
 * software fabric, and read the completions.
 *
 * Functions that can fail return a negative errno and describe the failure in
 * the caller's &struct tlpcraft_error. The library never prints or exits. A
 * handle is for one thread at a time.
 */
#ifndef TLPCRAFT_TLPCRAFT_H
#define TLPCRAFT_TLPCRAFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <linux/tlpcraft.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Room for the longest TLP */
#define TLPCRAFT_MAX_TLP_SIZE	4148

/* How bad a failure is; the command exits with these numbers. */
enum tlpcraft_severity {
	TLPCRAFT_OK,
	TLPCRAFT_FAILED,	/* a request went out, and its answer was not success */
	TLPCRAFT_BAD_INPUT,	/* nothing was sent */
	TLPCRAFT_DENIED,	/* refused, or a system error */
};

/**
 * struct tlpcraft_error - a failure, for people and for programs
 * @severity: how bad it is
 * @reason: a stable code, such as "no-such-device"
 * @message: the cause, as a sentence without its full stop
 * @fix: the next step; may be empty
 */
struct tlpcraft_error {
	enum tlpcraft_severity severity;
	const char *reason;
	char message[512];
	char fix[512];
};

/**
 * struct tlpcraft_options - how to carry out a request; all zero is the default
 * @flags: &enum tlpcraft_flag
 * @domain: where it goes, if @has_domain
 * @from: index of the fabric function that sends it, if @has_from
 * @width: bytes in each MMIO access; 0 means 4
 * @has_domain: if not, it goes to the only domain that claims it
 * @has_from: if not, the root complex sends it
 * @background: on "sim", leave it in flight until tlpcraft_wait()
 */
struct tlpcraft_options {
	uint32_t flags;
	uint32_t domain;
	uint32_t from;
	uint8_t width;
	bool has_domain;
	bool has_from;
	bool background;
};

/**
 * struct tlpcraft_exchange - a request and its result
 * @request: the TLP as it was sent
 * @request_size: its size
 * @asked: the TLP as it was queued, before a target chose its tag or config type
 * @asked_size: its size
 * @result: how it ended
 * @cause: why, or NULL
 * @data: the bytes asked for, in one piece
 * @data_size: how many; 0 unless a request for data succeeded
 * @records: its completions, accesses and events, as netlink attributes. With
 *	%TLPCRAFT_F_DATA_ONLY there may be no completions.
 * @records_size: their size
 *
 * It is valid only during the callback that receives it.
 */
struct tlpcraft_exchange {
	const uint8_t *request;
	size_t request_size;
	const uint8_t *asked;
	size_t asked_size;
	const struct tlpcraft_result *result;
	const struct tlpcraft_cause *cause;
	const uint8_t *data;
	size_t data_size;
	const void *records;
	size_t records_size;
};

/**
 * typedef tlpcraft_done_fn - receives an exchange when its request has ended
 * @context: as given with the request
 * @exchange: what happened
 *
 * It must not use the handle.
 *
 * Return: true to go on; false to discard the requests not yet started, upon
 * which the call that was sending them returns -ECANCELED. A target itself stops
 * only after a failure, so requests that follow a success may have been made.
 */
typedef bool (*tlpcraft_done_fn)(void *context, const struct tlpcraft_exchange *exchange);

struct tlpcraft;

/**
 * tlpcraft_open() - open a target
 * @name: "host", a fabric in the module, "sim", "sim:FILE", "sysfs" or "dump:FILE"
 * @error: filled on failure
 *
 * Return: a handle, or NULL.
 */
struct tlpcraft *tlpcraft_open(const char *name, struct tlpcraft_error *error);

/**
 * tlpcraft_close() - free a handle, discarding requests that are still queued
 * @tc: the handle, or NULL
 */
void tlpcraft_close(struct tlpcraft *tc);

/**
 * tlpcraft_functions() - list a target's functions
 * @tc: the handle
 * @functions: receives an array, valid until the next call on the handle
 * @error: filled on failure
 *
 * The list is kept until tlpcraft_refresh(), or on a fabric until something is
 * sent or set that could change it.
 *
 * Return: the number of functions, or a negative errno.
 */
int tlpcraft_functions(struct tlpcraft *tc, const struct tlpcraft_function **functions,
		       struct tlpcraft_error *error);

/**
 * tlpcraft_refresh() - forget the list of functions, as after a rescan
 * @tc: the handle
 */
void tlpcraft_refresh(struct tlpcraft *tc);

/**
 * tlpcraft_set_wait_slice() - have long waits return now and then
 * @tc: the handle
 * @ns: the slice: real time after which a call that takes a pointer to a time or to a count of
 *	bytes returns -EINTR; 0 for never
 *
 * Such a call has noted how far it got, so the caller can see to other things and repeat it.
 */
void tlpcraft_set_wait_slice(struct tlpcraft *tc, uint64_t ns);

/**
 * tlpcraft_find() - look a function up
 * @tc: the handle
 * @device: "[domain:]bus:dev.fn", "vendor:device" or a name in a topology, with
 *	a "^" after it for each step up to the bridge above
 * @function: receives it. A well-formed address at which the target knows
 *	nothing gives index %TLPCRAFT_NO_INDEX, since config requests can go there.
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_find(struct tlpcraft *tc, const char *device, struct tlpcraft_function *function,
		  struct tlpcraft_error *error);

/**
 * tlpcraft_build() - make a TLP from words
 * @words: a kind, then FIELD=VALUE words, then NULL
 * @flags: %TLPCRAFT_F_MALFORMED accepts one that breaks formation rules
 * @wire: receives it
 * @error: filled on failure
 *
 * Return: its size, or a negative errno.
 */
int tlpcraft_build(const char *const *words, uint32_t flags, uint8_t wire[TLPCRAFT_MAX_TLP_SIZE],
		   struct tlpcraft_error *error);

/**
 * tlpcraft_queue() - add a request to the batch
 * @tc: the handle
 * @options: how to carry it out, or NULL
 * @wire: the TLP, which is copied
 * @size: its size
 * @done: called when it has ended
 * @context: for @done
 * @error: filled on failure
 *
 * The batch so far is sent first if it is full or has other options.
 *
 * Return: 0, or a negative errno, and then this request was not queued.
 */
int tlpcraft_queue(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const uint8_t *wire, size_t size, tlpcraft_done_fn done, void *context,
		   struct tlpcraft_error *error);

/**
 * tlpcraft_flush() - send the batch, and call back for each request as it ends
 * @tc: the handle
 * @error: filled on failure
 *
 * Return: 0, or a negative errno. A request that fails is no error of this call.
 */
int tlpcraft_flush(struct tlpcraft *tc, struct tlpcraft_error *error);

/**
 * tlpcraft_wait() - flush, and run until no background request is in flight
 * @tc: the handle
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_wait(struct tlpcraft *tc, struct tlpcraft_error *error);

/**
 * tlpcraft_exchange_error() - put an exchange's failure or cause into words
 * @exchange: the exchange
 * @error: receives the words; its severity is %TLPCRAFT_OK for a remark
 *
 * Return: whether it has a failure or a remark.
 */
bool tlpcraft_exchange_error(const struct tlpcraft_exchange *exchange,
			     struct tlpcraft_error *error);

/**
 * struct tlpcraft_range - bytes of a function's config space, of one of its BARs, or of its buffer
 * @function: the function
 * @bar: the BAR's number, %TLPCRAFT_NO_BAR for config space, or %TLPCRAFT_BUFFER for a claim's
 * @offset: of the first byte
 * @size: how many
 */
struct tlpcraft_range {
	const struct tlpcraft_function *function;
	unsigned int bar;
	uint64_t offset;
	uint64_t size;
};

/**
 * tlpcraft_read() - read a range, split into as many requests as it needs
 * @tc: the handle
 * @options: how, or NULL
 * @range: what
 * @data: receives the bytes, in address order; a dry run leaves it alone
 * @error: filled on failure
 *
 * Return: 0, or a negative errno; -EIO if a request failed or was refused.
 */
int tlpcraft_read(struct tlpcraft *tc, const struct tlpcraft_options *options,
		  const struct tlpcraft_range *range, void *data, struct tlpcraft_error *error);

/**
 * tlpcraft_write() - write a range, split into as many requests as it needs
 * @tc: the handle
 * @options: how, or NULL
 * @range: where
 * @data: the bytes, in address order
 * @error: filled on failure
 *
 * Return: 0, or a negative errno; -EIO if a request failed or was refused.
 */
int tlpcraft_write(struct tlpcraft *tc, const struct tlpcraft_options *options,
		   const struct tlpcraft_range *range, const void *data,
		   struct tlpcraft_error *error);

/**
 * typedef tlpcraft_setting_fn - receives a setting of a fabric's function
 * @context: as given to tlpcraft_get()
 * @key: its name
 * @value: its value, as tlpcraft_set() takes it
 */
typedef void (*tlpcraft_setting_fn)(void *context, const char *key, const char *value);

/**
 * tlpcraft_get() - read settings of a fabric's function
 * @tc: the handle
 * @function: the function
 * @key: the setting, or NULL for all
 * @show: called for each
 * @context: for @show
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_get(struct tlpcraft *tc, const struct tlpcraft_function *function, const char *key,
		 tlpcraft_setting_fn show, void *context, struct tlpcraft_error *error);

/**
 * tlpcraft_set() - change a setting of a fabric's function
 * @tc: the handle
 * @function: the function
 * @key: the setting
 * @value: its new value
 * @error: filled on failure
 *
 * Return: 0, or a negative errno.
 */
int tlpcraft_set(struct tlpcraft *tc, const struct tlpcraft_function *function, const char *key,
		 const char *value, struct tlpcraft_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* TLPCRAFT_TLPCRAFT_H */
