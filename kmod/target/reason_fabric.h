/* SPDX-License-Identifier: GPL-2.0-only */
/* Names that both a fabric and the readers of its events use. */
#ifndef TARGET_REASON_FABRIC_H
#define TARGET_REASON_FABRIC_H

#include <linux/tlpcraft_fabric.h>

#include "target/reason.h"

const char *tlpcraft_credit_name(unsigned int type);
const char *tlpcraft_fault_name(unsigned int fault);
void tlpcraft_set_cause_name(struct tlpcraft_cause *cause);

#endif /* TARGET_REASON_FABRIC_H */
