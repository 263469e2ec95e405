// SPDX-License-Identifier: GPL-2.0-only
/* What is asked of a claim. */
#include "lib/ops/claim/wanted.h"
#include "target/claim.h"
#include "tlp/text.h"

/* *@value stays 0 if the option is not given. */
static int take_count(const struct settings *settings, const char *name, u64 least, u64 most,
		      u64 *value, struct tlpcraft_error *error)
{
	const char *text = tc_setting(settings, name);
	char wanted[sizeof(error->fix)];

	*value = 0;
	if (!text || (!tlp_parse_count(text, value) && *value >= least && *value <= most))
		return 0;
	if (most == TLPCRAFT_MAX_BUFFER)
		return tc_setting_refuse(settings, name, "a size up to 1G, such as 64K", error);
	scnprintf(wanted, sizeof(wanted), "a number from %llu to %llu", least, most);
	return tc_setting_refuse(settings, name, wanted, error);
}

static int take_address(const struct settings *settings, struct tlpcraft_claim *wanted,
			struct tlpcraft_error *error)
{
	const char *text = tc_setting(settings, "at");
	u64 address;

	if (!text)
		return 0;
	if (tlp_parse_hex(text, &address) || !IS_ALIGNED(address, SZ_4K))
		return tc_setting_refuse(settings, "at",
					 "a bus address in hex that is a multiple of 0x1000",
					 error);
	wanted->address = address;
	wanted->flags |= TLPCRAFT_CLAIM_AT;
	return 0;
}

int tc_claim_parse(struct tlpcraft_claim *wanted, const struct settings *settings,
		   struct tlpcraft_error *error)
{
	int mode = tlpcraft_irq_by_name(tc_setting(settings, "irq") ?: "any"), err;
	u64 size, bits, vectors;

	if (mode < 0)
		return tc_setting_refuse(settings, "irq", "msix, msi, intx or none", error);
	err = take_count(settings, "buffer", 1, TLPCRAFT_MAX_BUFFER, &size, error) ?:
	      take_count(settings, "dma-bits", TLPCRAFT_MIN_DMA_BITS, 64, &bits, error) ?:
	      take_count(settings, "vectors", 1, TLPCRAFT_MAX_VECTORS, &vectors, error) ?:
	      take_address(settings, wanted, error);
	if (err)
		return err;
	wanted->size = size;
	wanted->dma_bits = bits;
	wanted->vectors = vectors;
	wanted->irq = mode;
	wanted->flags |= tc_setting(settings, "no-iommu") ? TLPCRAFT_CLAIM_NO_IOMMU : 0;
	if (!tlpcraft_claim_objection(wanted))
		return 0;
	tc_error_input(error, "bad-option", "%s", tlpcraft_claim_objection(wanted));
	return tc_error_fix(error, -EINVAL, "leave --vectors out, or use --irq msix or --irq msi");
}
