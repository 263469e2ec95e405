/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A listing is what a paste tells of one function's config space. lspci's text gives only
 * some of its bits, and a paste may be cut anywhere, so each bit is either known or not.
 */
#ifndef LIB_REGS_LSPCI_LISTING_H
#define LIB_REGS_LSPCI_LISTING_H

#include "lib/regs/register.h"

#define LISTING_NAME_SIZE	160

/* In &listing.function, for an ID or a class that the text gives only in words */
#define LISTING_NO_ID		0xffff
#define LISTING_NO_CLASS	0xffffff

enum window_kind {
	WINDOW_IO,
	WINDOW_MEMORY,
	WINDOW_PREFETCH,
	NR_WINDOWS
};

/* What the text left out, and had to be chosen */
enum listing_choice {
	LISTING_CHOSE_ADDRESS = BIT(0),		/* it has no title: 00:00.0 */
	LISTING_CHOSE_BAR_NUMBERS = BIT(1),	/* "lspci -v" has none: they count from 0 */
	LISTING_CHOSE_OFFSETS = BIT(2),		/* of a capability whose first line is missing */
};

/* Whose IDs a pair of numbers would be */
enum listing_ids {
	LISTING_IDS_NONE,
	LISTING_IDS_OWN,
	LISTING_IDS_SUBSYSTEM,
};

/**
 * struct listing - one function
 * @function: its address, IDs, class, BARs and driver, as far as they are given
 * @class_name: from its title; may be empty
 * @name: likewise
 * @has_details: there is more than a title
 * @chosen: &enum listing_choice bits
 * @chosen_from: offsets from here on hold capabilities whose real offsets are not known
 * @hex_size: how many of its first bytes came as hex
 * @lost_bars: a bit for each BAR that is "[virtual]": Linux has an address, the register none
 * @closed_windows: a bit for each &enum window_kind that is closed, with no addresses given
 * @rom: the address and size of the expansion ROM
 * @ids: for the reader: whose IDs may come next
 * @next_bar: for the reader: the lowest number that the next BAR can have
 * @capability: for the reader: the ID and offset of the one being listed; zeros for none
 * @block: for the reader: the header, or the block of @capability being listed; or NULL
 * @base: for the reader: where the capability or part with that block begins
 * @reg: for the reader: the register whose fields are being listed, or NULL
 * @bytes: config space; an unknown bit is 0 here
 * @known: a set bit for each bit of @bytes that is known
 * @capabilities: those that are listed
 */
struct listing {
	struct tlpcraft_function function;
	char class_name[LISTING_NAME_SIZE];
	char name[LISTING_NAME_SIZE];
	bool has_details;
	u32 chosen;
	unsigned int chosen_from;
	unsigned int hex_size;
	u8 lost_bars;
	u8 closed_windows;
	struct tlpcraft_bar rom;

	enum listing_ids ids;
	unsigned int next_bar;
	struct capability capability;
	const struct register_block *block;
	unsigned int base;
	const struct register_info *reg;

	u8 bytes[PCI_CFG_SPACE_EXP_SIZE];
	u8 known[PCI_CFG_SPACE_EXP_SIZE];
	struct capability_list capabilities;
};

enum listing_item {
	LISTING_NOTHING,
	LISTING_READ,
	LISTING_REPEAT,		/* given before, so it is another function's; nothing was read */
};

/* listing.c */
void tc_listing_init(struct listing *listing);
void tc_listing_put(struct listing *listing, unsigned int offset, u32 value, u32 mask);
u32 tc_listing_known(const struct listing *listing, unsigned int offset, unsigned int size);
bool tc_listing_get(const struct listing *listing, const char *name, u32 *value, u32 *known);
void tc_listing_set(struct listing *listing, const char *name, u32 value);
enum listing_item tc_listing_scan(struct listing *listing, const char **text);
void tc_listing_finish(struct listing *listing);

/* title.c */
bool tc_listing_is_title(const char *text, bool begins_line);
const char *tc_listing_read_title(struct listing *listing, const char *text);
bool tc_listing_scan_ids(struct listing *listing, const char **text);

/* header.c */
bool tc_listing_scan_header(struct listing *listing, const char **text);

/* fields.c */
enum listing_item tc_listing_scan_heading(struct listing *listing, const char **text);
enum listing_item tc_listing_scan_field(struct listing *listing, const char **text);

/* capabilities.c */
enum listing_item tc_listing_scan_capability(struct listing *listing, const char **text);
bool tc_listing_scan_block(struct listing *listing, const char **text);
bool tc_listing_begin_block(struct listing *listing, const struct register_block *block);
bool tc_listing_enter_block(struct listing *listing, const struct register_block *block);

#endif /* LIB_REGS_LSPCI_LISTING_H */
