/* SPDX-License-Identifier: GPL-2.0-only */
/* The part of libpci that lib/regs/names.c uses. */
#ifndef WEB_PCI_PCI_H
#define WEB_PCI_PCI_H

enum {
	PCI_LOOKUP_VENDOR = 1,
	PCI_LOOKUP_DEVICE = 2,
	PCI_LOOKUP_CLASS = 4,
	PCI_LOOKUP_NO_HWDB = 8,
};

struct pci_access {
	void (*error)(char *format, ...);
	void (*warning)(char *format, ...);
	void (*debug)(char *format, ...);
	int id_lookup_mode;
};

struct pci_access *pci_alloc(void);
void pci_cleanup(struct pci_access *access);
char *pci_lookup_name(struct pci_access *access, char *text, int size, int what, int first,
		      int second);

#endif /* WEB_PCI_PCI_H */
