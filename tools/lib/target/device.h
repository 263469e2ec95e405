/* SPDX-License-Identifier: GPL-2.0-only */
/* A DEVICE, as people type it, and the function that it names. */
#ifndef LIB_TARGET_DEVICE_H
#define LIB_TARGET_DEVICE_H

#include "lib/base/error.h"

#define DEVICE_TEXT_SIZE	sizeof("ffffffff:ff:1f.7")

enum selector_form {
	BY_ADDRESS,
	BY_IDS,
	BY_NAME,
};

/**
 * struct selector - a parsed DEVICE
 * @text: as typed, without the carets
 * @form: which of the members below count
 * @has_domain: a domain was typed
 * @domain: the domain
 * @id: bus, device and function
 * @vendor: Vendor ID
 * @device: Device ID
 * @steps_up: how many carets followed
 */
struct selector {
	char text[TLPCRAFT_PATH_SIZE];
	enum selector_form form;
	bool has_domain;
	u32 domain;
	u16 id;
	u16 vendor;
	u16 device;
	size_t steps_up;
};

/* Needs no target, so a script is checked whole before it runs. */
int tc_device_parse(struct selector *s, const char *device, struct tlpcraft_error *error);
/* An address at which no function is known is accepted, and gets %TLPCRAFT_NO_INDEX. */
int tc_device_select(struct tlpcraft *tc, const struct selector *s,
		     struct tlpcraft_function *function, struct tlpcraft_error *error);
/* These two refuse such an address, and leave the handle with its whole list of functions. */
int tc_device_select_known(struct tlpcraft *tc, const struct selector *s,
			   struct tlpcraft_function *function, struct tlpcraft_error *error);
int tc_device_find_known(struct tlpcraft *tc, const char *device,
			 struct tlpcraft_function *function, struct tlpcraft_error *error);

const struct tlpcraft_function *tc_device_by_index(const struct tlpcraft *tc, u32 index);
const char *tc_device_text(const struct tlpcraft_function *function, char text[DEVICE_TEXT_SIZE]);

#endif /* LIB_TARGET_DEVICE_H */
