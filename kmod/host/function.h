/* SPDX-License-Identifier: GPL-2.0-only */
/* What both requests and claims ask of a real function. */
#ifndef HOST_FUNCTION_H
#define HOST_FUNCTION_H

#include <linux/pci.h>

#include "target/force.h"

/**
 * struct host_match - the domains in which a function has an ID
 * @domain: the first
 * @other_domain: a second, or -1
 */
struct host_match {
	int domain;
	int other_domain;
};

/* lookup.c */
int host_lookup_init(void);
void host_lookup_exit(void);
struct pci_dev *host_lookup(u16 id, bool any_domain, struct host_match *match);
bool host_is_listed(struct pci_dev *pdev);

/* hold.c */
void host_hold_init(void);
int host_keep_trying(bool (*try_lock)(struct pci_dev *), struct pci_dev *pdev);
int host_lock(struct pci_dev *pdev);
void host_unlock(struct pci_dev *pdev);
int host_hold(struct pci_dev *pdev);
void host_let_go(struct pci_dev *pdev);

/* bar.c */
struct tlpcraft_bar host_describe_bar(struct pci_dev *pdev, unsigned int number);
bool host_bar_moved(struct pci_dev *pdev, unsigned int bar, struct tlpcraft_cause *cause);

static inline bool host_bar_assigned(const struct pci_dev *pdev, unsigned int bar)
{
	const struct resource *res = &pdev->resource[bar];

	return READ_ONCE(res->parent) && resource_type(res) && !(res->flags & IORESOURCE_UNSET);
}

/* guard.c */
struct tlpcraft_facts host_facts(struct pci_dev *pdev);

/* route.c */
struct pci_bus *host_get_bus_below(struct pci_dev *pdev);

#endif /* HOST_FUNCTION_H */
