// SPDX-License-Identifier: GPL-2.0-only
/* Check how a design splits its completions, with the built-in fabric as the reference. */
#include <inttypes.h>
#include <stdio.h>
#include <tlpcraft/packet.h>

#define BAR0	0x80000000
#define MPS	128

/* The design under test. A real bench would step a simulator here. */
struct design {
	uint32_t address;
	uint32_t left;
};

struct answer {
	uint64_t length;
	uint64_t byte_count;
	uint64_t lower_address;
};

static struct answer design_complete(struct design *design)
{
	uint32_t lead = design->address % 4;
	uint32_t bytes = lead + design->left <= MPS ? design->left : MPS - design->address % MPS;
	struct answer answer = { (lead + bytes + 3) / 4, design->left, design->address % 128 };

	design->address += bytes;
	design->left -= bytes;
	return answer;
}

static bool agrees(const struct tlpcraft_tlp *reference, const char *field, uint64_t actual)
{
	struct tlpcraft_error error;
	uint64_t expected;

	if (tlpcraft_field(reference, field, &expected, &error))
		printf("%s\n", error.message);
	else if (actual != expected)
		printf("%s is %" PRIu64 ", expected %" PRIu64 "\n", field, actual, expected);
	else
		return true;
	return false;
}

/* Receives the fabric's answer to a read. Returning false makes tlpcraft_flush() fail. */
static bool compare(void *design, const struct tlpcraft_exchange *exchange)
{
	struct tlpcraft_tlp reference;
	size_t cursor = 0;

	while (tlpcraft_next_completion(exchange, &cursor, &reference)) {
		struct answer answer = design_complete(design);

		if (!agrees(&reference, "length", answer.length) ||
		    !agrees(&reference, "byte_count", answer.byte_count) ||
		    !agrees(&reference, "lower_address", answer.lower_address))
			return false;
	}
	return exchange->data_size > 0;
}

static bool try_read(struct tlpcraft *fabric, uint32_t address, uint32_t bytes)
{
	struct design design = { address, bytes };
	uint8_t wire[TLPCRAFT_MAX_TLP_SIZE];
	struct tlpcraft_error error;
	char where[32], count[32];
	int size;

	snprintf(where, sizeof(where), "address=%x", address);
	snprintf(count, sizeof(count), "bytes=%u", bytes);
	size = tlpcraft_build((const char *[]){ "MRd", where, count, NULL }, 0, wire, &error);
	if (size > 0 && !tlpcraft_queue(fabric, NULL, wire, size, compare, &design, &error) &&
	    !tlpcraft_flush(fabric, &error))
		return true;
	printf("MRd %s %s: %s\n", where, count, error.message);
	return false;
}

int main(void)
{
	struct tlpcraft_error error;
	struct tlpcraft *fabric = tlpcraft_open("sim", &error);
	unsigned int reads = 0;
	bool good = true;

	if (!fabric) {
		fprintf(stderr, "%s\n", error.message);
		return error.severity;
	}
	for (uint32_t offset = 0; good && offset < MPS; offset++)
		for (uint32_t bytes = 1; good && bytes <= 300; bytes++, reads++)
			good = try_read(fabric, BAR0 + offset, bytes);
	tlpcraft_close(fabric);
	if (good)
		printf("%u reads agree\n", reads);
	return !good;
}
