/* SPDX-License-Identifier: GPL-2.0-only */
/* A TLP as text: one line with its bytes beside it, or a diagram of its bits. */
#ifndef RENDER_TLP_H
#define RENDER_TLP_H

#include <linux/tlpcraft.h>

#include "render/text.h"
#include "tlp/tlp.h"

/* How many bytes of a request its byte enables select. */
u32 render_enabled_bytes(const struct tlp *tlp);
/* What follows kind, sender and tag in a TLP's line: "4 bytes at 0x80000000". */
int render_tlp_subject(const struct tlp *tlp, char *text, size_t size);
/* Its unusual bits, each after a comma: ", TC 3, RO". */
int render_tlp_attributes(const struct tlp *tlp, char *text, size_t size);
/* One line, with the wire bytes; @mark leads it, and @remark (or NULL) is put in brackets. */
void render_tlp(FILE *out, const char *mark, const struct tlp *tlp, const char *remark);
/* The rules that it breaks; with @explain, its diagram and all that follows from it. */
void render_tlp_details(FILE *out, const struct tlp *tlp, bool explain);
/* "io", "mem32" or "mem64" */
const char *render_bar_type(const struct tlpcraft_bar *bar);

#endif /* RENDER_TLP_H */
