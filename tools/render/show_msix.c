// SPDX-License-Identifier: GPL-2.0-only
/* What "show" prints of the MSI-X table and the pending bits. */
#include "render/fields.h"
#include "render/show.h"

#define PENDING_RESULT	(VECTOR_RESULTS - 1)

static u32 entry_dw(const struct msix_vectors *vectors, unsigned int vector, unsigned int offset)
{
	return get_unaligned_le32(vectors->entry[vector] + offset);
}

static bool is_same(const struct msix_vectors *vectors, unsigned int one, unsigned int other)
{
	return !memcmp(vectors->entry[one], vectors->entry[other], sizeof(*vectors->entry)) &&
	       tc_msix_is_pending(vectors, one) == tc_msix_is_pending(vectors, other);
}

/* Most vectors of a large table are unused, so equal neighbours share a line. */
void render_vectors(FILE *out, const struct msix_vectors *vectors)
{
	render_line(out, COLOUR_DIM, "       %-10s  %-18s  %-10s  Masked  Pending", "Vector",
		    "Address", "Data");
	for (unsigned int first = 0, last; first < vectors->count; first = last + 1) {
		char numbers[REGISTER_TEXT_SIZE];

		for (last = first; last + 1 < vectors->count && is_same(vectors, first, last + 1);)
			last++;
		scnprintf(numbers, sizeof(numbers), "%u..%u", first, last);
		if (first == last)
			*strchr(numbers, '.') = '\0';
		fprintf(out, "       %-10s  0x%08x%08x  0x%08x  %-6u  %u\n", numbers,
			entry_dw(vectors, first, PCI_MSIX_ENTRY_UPPER_ADDR),
			entry_dw(vectors, first, PCI_MSIX_ENTRY_LOWER_ADDR),
			entry_dw(vectors, first, PCI_MSIX_ENTRY_DATA),
			entry_dw(vectors, first, PCI_MSIX_ENTRY_VECTOR_CTRL) &
			PCI_MSIX_ENTRY_CTRL_MASKBIT, tc_msix_is_pending(vectors, first));
	}
}

void render_vector_values(FILE *out, const char *lead, const struct msix_vectors *vectors)
{
	for (unsigned int i = 0; i < vectors->count; i++) {
		for_each_register(reg, &tc_msix_entry)
			fprintf(out, "%sMSI-X[%u].%s 0x%08x\n", lead, i, reg->name,
				entry_dw(vectors, i, reg->offset));
		fprintf(out, "%sMSI-X[%u].Pending %u\n", lead, i, tc_msix_is_pending(vectors, i));
	}
}

struct json_object *render_vector_json(const struct msix_vectors *vectors, unsigned int vector,
				       unsigned int index)
{
	const struct tlpcraft_range *range =
		index == PENDING_RESULT ? &vectors->pba : &vectors->table;
	const struct register_info *reg = &tc_msix_entry.registers[index];
	struct json_object *result = render_result("register");

	render_put_function(result, "device", range->function->domain, range->function->id);
	render_put_string(result, "capability", tc_msix_entry.name);
	render_put_format(result, "register", "MSI-X[%u].%s", vector,
			  index == PENDING_RESULT ? "Pending" : reg->name);
	render_put_number(result, "vector", vector);
	render_put_number(result, "bar", range->bar);
	if (index == PENDING_RESULT) {
		render_put_format(result, "offset", "0x%llx", range->offset + vector / 32 * 4ULL);
		render_put_format(result, "value", "0x%x", tc_msix_is_pending(vectors, vector));
		render_put(result, "fields", render_need(json_object_new_object()));
		return result;
	}
	render_put_format(result, "offset", "0x%llx",
			  range->offset + vector * sizeof(*vectors->entry) + reg->offset);
	render_put_format(result, "value", "0x%08x", entry_dw(vectors, vector, reg->offset));
	render_put_fields(result, reg, entry_dw(vectors, vector, reg->offset), U64_MAX);
	return result;
}
