/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The two chains of capabilities. A device under development can put anything in
 * a next pointer, so a walk always ends, keeps what it found, and says why it ended.
 */
#ifndef LIB_REGS_CAPABILITY_H
#define LIB_REGS_CAPABILITY_H

#include <linux/pci_regs.h>

#include "tlp/platform.h"

/* Debian 11's headers lack it. */
#ifndef PCI_EXT_CAP_ID_DVSEC
#define PCI_EXT_CAP_ID_DVSEC	0x23
#endif

/* One number for both chains: PCI_CAP_ID_EXP as it is, or ECAP(PCI_EXT_CAP_ID_ERR). */
#define ECAP_FLAG	BIT(16)
#define ECAP(id)	(ECAP_FLAG | (id))

/* The ID of the @n-th kind of part of a capability, from 1. tables/parts.h says what that is. */
#define PART(id, n)	((id) | (n) << 24)
#define PART_OWNER(id)	((id) & GENMASK(23, 0))
/* More than 32 lanes and the largest capabilities of real devices take */
#define PART_MAX	512

/* A capability can begin at any DW behind the header, and no DW is visited twice. */
#define CAPABILITY_MAX	((PCI_CFG_SPACE_EXP_SIZE - PCI_STD_HEADER_SIZEOF) / 4)

#define CLASS_PCI_BRIDGE	0x0604
#define CLASS_CARDBUS_BRIDGE	0x0607

enum chain {
	CHAIN_STANDARD,
	CHAIN_EXTENDED,
	NR_CHAINS
};

enum chain_end {
	CHAIN_COMPLETE,
	CHAIN_LOOPED,		/* it leads back to an earlier capability */
	CHAIN_BAD_POINTER,	/* it leads below the chain's part of config space */
	CHAIN_ALL_ONES,		/* what it leads to reads as all-ones */
	CHAIN_CUT_SHORT,	/* it leads past what the source holds; no fault of the device */
};

/**
 * struct chain_state - how the walk of a chain ended
 * @end: why
 * @from: where the last pointer was read
 * @to: where that led
 */
struct chain_state {
	enum chain_end end;
	u16 from;
	u16 to;
};

/**
 * struct capability - a link of a chain, or a part of one
 * @id: its ID, through ECAP() if it is extended
 * @head: its first DW
 * @offset: where it begins
 * @size: of a part, where its registers end; 0 if it has them all
 * @owner: of a part, the offset of its capability
 */
struct capability {
	u32 id;
	u32 head;
	u16 offset;
	u16 size;
	u16 owner;
};

/* What decides which registers a function has. The bits are stored in captures. */
enum trait {
	TRAIT_TYPE0 = BIT(0),
	TRAIT_TYPE1 = BIT(1),
	TRAIT_CARDBUS = BIT(2),
	TRAIT_NOT_CARDBUS = BIT(3),
	TRAIT_EXPRESS2 = BIT(4),	/* version 2 of the Express capability */
	TRAIT_LINK = BIT(5),
	TRAIT_SLOT = BIT(6),
	TRAIT_ROOT = BIT(7),		/* a root port or an event collector */
	TRAIT_MSI32 = BIT(8),
	TRAIT_MSI64 = BIT(9),
	TRAIT_MSI_MASK = BIT(10),
	TRAIT_VC1 = BIT(11),		/* and the next six bits, for VC2 to VC7 */
};

/**
 * struct capability_list - the shape of a function's config space
 * @traits: &enum trait
 * @chain: how each chain ended
 * @count: of @entry
 * @nr_parts: of @part
 * @entry: the standard capabilities in chain order, then the extended ones
 * @part: their parts
 */
struct capability_list {
	u32 traits;
	struct chain_state chain[NR_CHAINS];
	unsigned int count;
	unsigned int nr_parts;
	struct capability entry[CAPABILITY_MAX];
	struct capability part[PART_MAX];
};

/**
 * struct config_source - config bytes, wherever they are
 * @read: fetches the DW at an aligned offset below @size; 0 or a negative errno
 * @context: for @read
 * @size: how many bytes there are
 */
struct config_source {
	int (*read)(void *context, unsigned int offset, u32 *dw);
	void *context;
	unsigned int size;
};

/* The standard chain resets @list, and so comes first. Only @source can fail. */
int tc_capability_walk(struct capability_list *list, enum chain chain,
		       const struct config_source *source);
/* The walk calls this for each capability, once it knows where they all are. */
int tc_capability_find_parts(struct capability_list *list, const struct capability *cap,
			     const struct config_source *source);
void tc_capability_add_part(struct capability_list *list, const struct capability *part);
/* The @nth capability or part with this ID, counted from 0; or NULL. */
const struct capability *tc_capability_find(const struct capability_list *list, u32 id,
					    unsigned int nth);
/* The @nth for which tc_capability_find() gives @cap */
unsigned int tc_capability_index(const struct capability_list *list, const struct capability *cap);
/* "the capability chain loops from 0x60 back to 0x40"; NULL if it is complete. */
const char *tc_capability_chain_text(const struct capability_list *list, enum chain chain,
				     char *text, size_t size);
u32 tc_capability_header_traits(unsigned int header_type);
/* What the second half of a standard capability's first DW says of its registers */
u32 tc_capability_flag_traits(u32 id, u16 flags);

/* setpci's names, such as "CAP_EXP"; NULL past the last, or for an unknown ID. */
const char *tc_capability_name(u32 id);
const char *tc_capability_name_at(unsigned int index);
/* That name, or else "CAP15" or "ECAP2b"; a part has its capability's. Returns @text. */
const char *tc_capability_text(u32 id, char *text, size_t size);
/* How lspci's title begins, perhaps with a colon at its end; or NULL. */
const char *tc_capability_title(u32 id);
/* Also takes "CAP10" and "ECAP1". */
bool tc_capability_parse(const char *name, u32 *id);
/* Matches lspci's title of a capability in the chain of *@id, and sets that. NULL for none. */
const char *tc_capability_scan_title(const char *text, u32 *id);

static inline bool tc_capability_is_part(u32 id)
{
	return PART_OWNER(id) != id;
}

static inline enum chain tc_capability_chain(u32 id)
{
	return id & ECAP_FLAG ? CHAIN_EXTENDED : CHAIN_STANDARD;
}

#endif /* LIB_REGS_CAPABILITY_H */
