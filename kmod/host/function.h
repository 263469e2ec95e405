/* SPDX-License-Identifier: GPL-2.0-only */
/* What both requests and claims ask of a real function. */
#ifndef HOST_FUNCTION_H
#define HOST_FUNCTION_H

#include <linux/pci.h>

#include "target/force.h"

/* hold.c */
void host_hold_init(void);
int host_keep_trying(bool (*try_lock)(struct pci_dev *), struct pci_dev *pdev);
int host_lock(struct pci_dev *pdev);
void host_unlock(struct pci_dev *pdev);
int host_hold(struct pci_dev *pdev);
void host_let_go(struct pci_dev *pdev);

/* bar.c */
bool host_bar_assigned(const struct pci_dev *pdev, unsigned int bar);
struct tlpcraft_bar host_describe_bar(struct pci_dev *pdev, unsigned int number);
bool host_bar_moved(struct pci_dev *pdev, unsigned int bar, struct tlpcraft_cause *cause);

/* guard.c */
struct tlpcraft_facts host_facts(struct pci_dev *pdev);

/* route.c */
struct pci_bus *host_get_bus_below(struct pci_dev *pdev);

#endif /* HOST_FUNCTION_H */
