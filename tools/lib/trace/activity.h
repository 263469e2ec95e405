/* SPDX-License-Identifier: GPL-2.0-only */
/* One thing that a driver did to a function or had from it, wherever that was learnt. */
#ifndef LIB_TRACE_ACTIVITY_H
#define LIB_TRACE_ACTIVITY_H

#include "lib/base/number.h"
#include "lib/regs/register.h"
#include "tlp/tlp.h"

#define ACTIVITY_TEXT_SIZE	80
#define ACTIVITY_ROM		6	/* in place of a BAR's number */

/* Blocks in a BAR that need no map */
#define BLOCK_MSIX_TABLE	(BLOCK_MAP - 1)
#define BLOCK_MSIX_PBA		(BLOCK_MAP - 2)

enum activity_kind {
	ACTIVITY_NONE,
	ACTIVITY_READ,
	ACTIVITY_WRITE,
	ACTIVITY_INTERRUPT,
	ACTIVITY_OPAQUE,	/* an access by an instruction that mmiotrace cannot decode */
	ACTIVITY_MAP,
	ACTIVITY_UNMAP,
	ACTIVITY_MARK,		/* only words */
	ACTIVITY_LOST,
	NR_ACTIVITY_KINDS
};

enum activity_space {
	SPACE_MEMORY,
	SPACE_IO,
	SPACE_CONFIG,
	NR_SPACES
};

/* The kernel's enum dma_data_direction */
enum activity_direction {
	DIRECTION_BOTH,
	DIRECTION_TO_DEVICE,
	DIRECTION_FROM_DEVICE,
	NR_DIRECTIONS
};

/**
 * struct activity - an access, an interrupt, a DMA mapping, or a remark between those
 * @kind: which
 * @space: of an access
 * @direction: of a mapping
 * @time_ns: when, if @has_time
 * @address: on the bus, of all but a config access
 * @offset: in config space, or in @bar
 * @size: in bytes; for %ACTIVITY_LOST, how many events, or 0 if that is not known
 * @value: read or written; an interrupt's data
 * @cleared: the bits of a config write that are 0, and were 1 in the access just before it
 * @mapping: the live DMA mapping in which @value lies, if @mapping_size is not 0
 * @mapping_size: its size
 * @pc: where the kernel made an access, if @text does not name the function; else 0
 * @domain: of the function, if @has_device
 * @block: the capability or other block that holds the register, or 0
 * @base: the offset at which that begins
 * @traits: the function's &enum trait bits, as far as they are known
 * @ids: for an access to a BAR, the first DW of its function's config space, or 0 if unknown
 * @class_code: likewise
 * @id: of the function
 * @vector: of an interrupt
 * @bar: its number, if @in_bar
 * @has_time: the source gives the time
 * @has_device: the function is known
 * @in_bar: so is the BAR
 * @msix: an interrupt is MSI-X, not MSI
 * @unanswered: no function answered a config read
 * @guessed: the source does not give @size
 * @text: the kernel function that made an access, or a mark's words; fit for a terminal
 */
struct activity {
	enum activity_kind kind;
	enum activity_space space;
	enum activity_direction direction;
	u64 time_ns;
	u64 address;
	u64 offset;
	u64 size;
	u64 value;
	u64 cleared;
	u64 mapping;
	u64 mapping_size;
	u64 pc;
	u32 domain;
	u32 block;
	u32 base;
	u32 traits;
	u32 ids;
	u32 class_code;
	u16 id;
	u16 vector;
	u8 bar;
	bool has_time;
	bool has_device;
	bool in_bar;
	bool msix;
	bool unanswered;
	bool guessed;
	char text[ACTIVITY_TEXT_SIZE];
};

/* A request or an interrupt, and the completion if there is one */
struct activity_tlps {
	unsigned int count;
	struct tlp tlp[2];
	u8 payload[12];
};

struct trace_record;

extern const char *const tc_activity_names[NR_ACTIVITY_KINDS];
extern const char *const tc_space_names[NR_SPACES];
extern const char *const tc_direction_names[NR_DIRECTIONS];

bool tc_activity_is_possible(const struct activity *activity);
__printf(2, 3) void tc_activity_say(struct activity *activity, const char *format, ...);
void tc_activity_tlps(const struct activity *activity, struct activity_tlps *tlps);
bool tc_activity_record(const struct activity *activity, const struct activity_tlps *tlps,
			unsigned int nth, struct trace_record *record);

/* A register that an access touches, and the offset at which it begins. @map may be NULL. */
bool tc_activity_register(const struct activity *access, const struct register_block *map,
			  u64 offset, struct register_ref *ref, u64 *start);

static inline bool tc_activity_is_access(const struct activity *activity)
{
	return activity->kind == ACTIVITY_READ || activity->kind == ACTIVITY_WRITE;
}

/* &activity.text, or else its &activity.pc as text, for which @room is used. It may be empty. */
static inline const char *tc_activity_text(const struct activity *activity,
					   char room[HEX_TEXT_SIZE])
{
	return activity->pc ? tc_hex_text(activity->pc, 0, room) : activity->text;
}

#endif /* LIB_TRACE_ACTIVITY_H */
