/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of a TLP as text. */
#ifndef LIB_BASE_TLP_TEXT_H
#define LIB_BASE_TLP_TEXT_H

#include "tlp/field.h"
#include "tlp/rules.h"

bool tc_tlp_field_shown(const struct tlp *tlp, enum tlp_field field);
int tc_tlp_field_text(const struct tlp *tlp, enum tlp_field field, char *text, size_t size);
const char *tc_status_title(unsigned int status);
const char *tc_routing_name(unsigned int routing);
const char *tc_duty_text(enum tlp_duty duty);
int tc_message_body(const struct tlp *tlp, char *text, size_t size);

#endif /* LIB_BASE_TLP_TEXT_H */
