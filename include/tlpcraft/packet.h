/* SPDX-License-Identifier: GPL-2.0-only */
/* libtlpcraft: looking into TLPs, and into the completions of an exchange. */
#ifndef TLPCRAFT_PACKET_H
#define TLPCRAFT_PACKET_H

#include <tlpcraft/tlpcraft.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/**
 * struct tlpcraft_tlp - a view of a TLP's bytes, valid for as long as they are
 * @kind: as tlpcraft_build() takes it, such as "CplD"; or "Undefined"
 * @wire: the whole TLP
 * @size: its size
 * @payload: its data, in whole DWs and in address order
 * @payload_size: the size of that; 0 for a kind without data
 */
struct tlpcraft_tlp {
	const char *kind;
	const uint8_t *wire;
	size_t size;
	const uint8_t *payload;
	size_t payload_size;
};

/**
 * tlpcraft_parse() - find the parts of a TLP
 * @wire: the TLP, which may break formation rules
 * @size: its size
 * @tlp: receives the view
 * @error: filled on failure
 *
 * Return: 0, or -EINVAL if the bytes cannot be taken apart.
 */
int tlpcraft_parse(const uint8_t *wire, size_t size, struct tlpcraft_tlp *tlp,
		   struct tlpcraft_error *error);

/**
 * tlpcraft_field() - read a field of a TLP's header or prefixes
 * @tlp: the TLP
 * @name: as tlpcraft_build() takes it: "tag", "address", "byte_count"
 * @value: receives it. Counts are decoded (1024, 4096), "address" and "register"
 *	are DW-aligned, and an ID is bus 15:8, device 7:3, function 2:0.
 * @error: filled on failure
 *
 * Return: 0; -ENOENT if this TLP has no such field; -EINVAL if none has.
 */
int tlpcraft_field(const struct tlpcraft_tlp *tlp, const char *name, uint64_t *value,
		   struct tlpcraft_error *error);

/**
 * tlpcraft_next_completion() - walk an exchange's completions, in the order of arrival
 * @exchange: the exchange
 * @cursor: 0 at first, and then as the last call left it
 * @completion: receives the next one, which is valid for as long as @exchange is
 *
 * Return: whether there was one more.
 */
bool tlpcraft_next_completion(const struct tlpcraft_exchange *exchange, size_t *cursor,
			      struct tlpcraft_tlp *completion);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* TLPCRAFT_PACKET_H */
