// SPDX-License-Identifier: GPL-2.0-only
/* In place of libpci: names from the extract that pci-names.awk makes of pci.ids. */
#include <pci/pci.h>

#include "tlp/platform.h"

#define NAMES_FILE	"/usr/share/tlpcraft/pci-names"

struct pci_access *pci_alloc(void)
{
	return calloc(1, sizeof(struct pci_access));
}

void pci_cleanup(struct pci_access *access)
{
	free(access);
}

/* Each line is a key, a space and a name. */
static __printf(3, 4) bool find(char *name, size_t size, const char *format, ...)
{
	FILE *file = fopen(NAMES_FILE, "r");
	char key[16], line[256];
	bool found = false;
	va_list args;
	int length;

	if (!file)
		return false;
	va_start(args, format);
	length = vsnprintf(key, sizeof(key), format, args);
	va_end(args);
	while (!found && fgets(line, sizeof(line), file))
		found = !strncmp(line, key, length) && line[length] == ' ';
	fclose(file);
	if (found)
		scnprintf(name, size, "%s", strtok(line + length + 1, "\n") ?: "");
	return found;
}

static char *class_name(char *text, size_t size, int code)
{
	char base[128];

	if (find(text, size, "C%04x", code))
		return text;
	if (!find(base, sizeof(base), "C%02x", code >> 8))
		return NULL;
	scnprintf(text, size, "%s [%04x]", base, code);
	return text;
}

char *pci_lookup_name(struct pci_access *access, char *text, int size, int what, int first,
		      int second)
{
	char vendor[128], device[128];

	if (what == PCI_LOOKUP_CLASS)
		return class_name(text, size, first);
	if (!find(vendor, sizeof(vendor), "%04x", first))
		return NULL;
	if (!find(device, sizeof(device), "%04x:%04x", first, second))
		scnprintf(device, sizeof(device), "Device %04x", second);
	scnprintf(text, size, "%s %s", vendor, device);
	return text;
}
