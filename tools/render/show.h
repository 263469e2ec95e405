/* SPDX-License-Identifier: GPL-2.0-only */
/* What "show" prints: the registers of a section, and MSI-X vectors. */
#ifndef RENDER_SHOW_H
#define RENDER_SHOW_H

#include "lib/ops/show.h"
#include "render/json.h"

/* The registers of a table entry, and then its pending bit */
#define VECTOR_RESULTS	5

void render_section(FILE *out, const struct section *section);
/* A line for each register whose value is known: @lead, its name and its value. */
void render_section_values(FILE *out, const char *lead, const struct section *section);
/* A section has a result for each register, or one for itself if it has none. */
struct json_object *render_section_json(const struct section *section, unsigned int index);

void render_vectors(FILE *out, const struct msix_vectors *vectors);
void render_vector_values(FILE *out, const char *lead, const struct msix_vectors *vectors);
struct json_object *render_vector_json(const struct msix_vectors *vectors, unsigned int vector,
				       unsigned int index);

#endif /* RENDER_SHOW_H */
