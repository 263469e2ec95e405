/* SPDX-License-Identifier: GPL-2.0-only */
/* The tracepoints of watches. Each event is for one @watch, and about the function @id. */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM tlpcraft

#ifndef TRACEPOINTS_WATCH_TYPES
#define TRACEPOINTS_WATCH_TYPES

#include <linux/types.h>

struct tlpcraft_config_access {
	u32 value;
	u16 offset;
	u8 size;
	bool write;
	bool failed;
};

#define TLPCRAFT_WATCH_FMT	"watch=%u id=%02x:%02x.%x "

#endif

#if !defined(TRACEPOINTS_WATCH_H) || defined(TRACE_HEADER_MULTI_READ)
#define TRACEPOINTS_WATCH_H

#include <linux/tracepoint.h>

#include "tracepoints/text.h"

#define tlpcraft_watch_args \
	__entry->watch, __entry->id >> 8, __entry->id >> 3 & 0x1f, __entry->id & 7

TRACE_EVENT(tlpcraft_watch_config,
	    TP_PROTO(u32 watch, u16 id, const struct tlpcraft_config_access *access,
		     const char *caller),
	    TP_ARGS(watch, id, access, caller),
	    TP_STRUCT__entry(__field(u32, watch)
			     __field(u16, id)
			     __field(u16, offset)
			     __field(u32, value)
			     __field(u8, size)
			     __field(u8, write)
			     __field(u8, failed)
			     tlpcraft_text(caller)),
	    TP_fast_assign(__entry->watch = watch;
			   __entry->id = id;
			   __entry->offset = access->offset;
			   __entry->value = access->value;
			   __entry->size = access->size;
			   __entry->write = access->write;
			   __entry->failed = access->failed;
			   tlpcraft_assign_text(caller);),
	    TP_printk(TLPCRAFT_WATCH_FMT
		      "write=%u offset=0x%x size=%u value=0x%x failed=%u caller=%s",
		      tlpcraft_watch_args, __entry->write, __entry->offset, __entry->size,
		      __entry->value, __entry->failed, __get_str(caller))
);

TRACE_EVENT(tlpcraft_watch_msi,
	    TP_PROTO(u32 watch, u16 id, bool msix, u16 vector, u64 address, u32 data),
	    TP_ARGS(watch, id, msix, vector, address, data),
	    TP_STRUCT__entry(__field(u32, watch)
			     __field(u16, id)
			     __field(u16, vector)
			     __field(u64, address)
			     __field(u32, data)
			     __field(u8, msix)),
	    TP_fast_assign(__entry->watch = watch;
			   __entry->id = id;
			   __entry->vector = vector;
			   __entry->address = address;
			   __entry->data = data;
			   __entry->msix = msix;),
	    TP_printk(TLPCRAFT_WATCH_FMT "msix=%u vector=%u address=0x%llx data=0x%x",
		      tlpcraft_watch_args, __entry->msix, __entry->vector, __entry->address,
		      __entry->data)
);

TRACE_EVENT(tlpcraft_watch_function,
	    TP_PROTO(u32 watch, u16 id, u8 header, bool vf, const char *action, const char *driver),
	    TP_ARGS(watch, id, header, vf, action, driver),
	    TP_STRUCT__entry(__field(u32, watch)
			     __field(u16, id)
			     __field(u8, header)
			     __field(u8, vf)
			     tlpcraft_text(action)
			     tlpcraft_text(driver)),
	    TP_fast_assign(__entry->watch = watch;
			   __entry->id = id;
			   __entry->header = header;
			   __entry->vf = vf;
			   tlpcraft_assign_text(action);
			   tlpcraft_assign_text(driver);),
	    TP_printk(TLPCRAFT_WATCH_FMT "header=%u vf=%u action=%s driver=%s", tlpcraft_watch_args,
		      __entry->header, __entry->vf, __get_str(action), __get_str(driver))
);

TRACE_EVENT(tlpcraft_watch_capability,
	    TP_PROTO(u32 watch, u16 id, u16 capability, u16 offset, u16 flags),
	    TP_ARGS(watch, id, capability, offset, flags),
	    TP_STRUCT__entry(__field(u32, watch)
			     __field(u16, id)
			     __field(u16, capability)
			     __field(u16, offset)
			     __field(u16, flags)),
	    TP_fast_assign(__entry->watch = watch;
			   __entry->id = id;
			   __entry->capability = capability;
			   __entry->offset = offset;
			   __entry->flags = flags;),
	    TP_printk(TLPCRAFT_WATCH_FMT "capability=0x%x offset=0x%x flags=0x%x",
		      tlpcraft_watch_args, __entry->capability, __entry->offset, __entry->flags)
);

TRACE_EVENT(tlpcraft_watch_bar,
	    TP_PROTO(u32 watch, u16 id, u8 bar, u64 start, u64 address, u64 size),
	    TP_ARGS(watch, id, bar, start, address, size),
	    TP_STRUCT__entry(__field(u32, watch)
			     __field(u16, id)
			     __field(u8, bar)
			     __field(u64, start)
			     __field(u64, address)
			     __field(u64, size)),
	    TP_fast_assign(__entry->watch = watch;
			   __entry->id = id;
			   __entry->bar = bar;
			   __entry->start = start;
			   __entry->address = address;
			   __entry->size = size;),
	    TP_printk(TLPCRAFT_WATCH_FMT "bar=%u start=0x%llx address=0x%llx size=%llu",
		      tlpcraft_watch_args, __entry->bar, __entry->start, __entry->address,
		      __entry->size)
);

#endif /* TRACEPOINTS_WATCH_H */

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH tracepoints
#undef TRACE_INCLUDE_FILE
#define TRACE_INCLUDE_FILE watch
#include <trace/define_trace.h>
