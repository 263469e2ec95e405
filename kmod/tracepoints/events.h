/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The tracepoints. Texts are made before they are recorded, so that perf and
 * trace-cmd print what the trace file does without knowing anything of ours.
 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM tlpcraft

#if !defined(TRACEPOINTS_EVENTS_H) || defined(TRACE_HEADER_MULTI_READ)
#define TRACEPOINTS_EVENTS_H

#include <linux/tlpcraft_claim.h>
#include <linux/tracepoint.h>

#include "tracepoints/text.h"

DECLARE_EVENT_CLASS(tlpcraft_packet,
		    TP_PROTO(const char *target, u32 request, const char *kind, u32 size,
			     const char *wire),
		    TP_ARGS(target, request, kind, size, wire),
		    TP_STRUCT__entry(tlpcraft_text(target)
				     __field(u32, request)
				     tlpcraft_text(kind)
				     __field(u32, size)
				     tlpcraft_text(wire)),
		    TP_fast_assign(tlpcraft_assign_text(target);
				   __entry->request = request;
				   tlpcraft_assign_text(kind);
				   __entry->size = size;
				   tlpcraft_assign_text(wire);),
		    TP_printk("target=%s request=%u kind=%s size=%u wire=%s", __get_str(target),
			      __entry->request, __get_str(kind), __entry->size, __get_str(wire))
);

DEFINE_EVENT(tlpcraft_packet, tlpcraft_request,
	     TP_PROTO(const char *target, u32 request, const char *kind, u32 size,
		      const char *wire),
	     TP_ARGS(target, request, kind, size, wire)
);

DEFINE_EVENT(tlpcraft_packet, tlpcraft_completion,
	     TP_PROTO(const char *target, u32 request, const char *kind, u32 size,
		      const char *wire),
	     TP_ARGS(target, request, kind, size, wire)
);

TRACE_EVENT(tlpcraft_hop,
	    TP_PROTO(const char *target, u32 request, u64 time_ns, u16 from, u16 to, u32 size,
		     const char *wire),
	    TP_ARGS(target, request, time_ns, from, to, size, wire),
	    TP_STRUCT__entry(tlpcraft_text(target)
			     __field(u32, request)
			     __field(u64, time_ns)
			     __field(u16, from)
			     __field(u16, to)
			     __field(u32, size)
			     tlpcraft_text(wire)),
	    TP_fast_assign(tlpcraft_assign_text(target);
			   __entry->request = request;
			   __entry->time_ns = time_ns;
			   __entry->from = from;
			   __entry->to = to;
			   __entry->size = size;
			   tlpcraft_assign_text(wire);),
	    TP_printk("target=%s request=%u time_ns=%llu from=%u to=%u size=%u wire=%s",
		      __get_str(target), __entry->request, __entry->time_ns, __entry->from,
		      __entry->to, __entry->size, __get_str(wire))
);

TRACE_EVENT(tlpcraft_access,
	    TP_PROTO(const char *function, const char *space, const struct tlpcraft_access *access),
	    TP_ARGS(function, space, access),
	    TP_STRUCT__entry(tlpcraft_text(function)
			     tlpcraft_text(space)
			     __field(u32, request)
			     __field(u8, write)
			     __field(u8, width)
			     __field(u64, address)
			     __field(u64, value)),
	    TP_fast_assign(tlpcraft_assign_text(function);
			   tlpcraft_assign_text(space);
			   __entry->request = access->request;
			   __entry->write = access->write;
			   __entry->width = access->width;
			   __entry->address = access->address;
			   __entry->value = access->value;),
	    TP_printk("function=%s request=%u space=%s op=%s address=0x%llx width=%u value=0x%llx",
		      __get_str(function), __entry->request, __get_str(space),
		      __entry->write ? "write" : "read", __entry->address, __entry->width,
		      __entry->value)
);

TRACE_EVENT(tlpcraft_result,
	    TP_PROTO(const char *target, u32 request, const char *outcome, const char *origin,
		     const char *reason),
	    TP_ARGS(target, request, outcome, origin, reason),
	    TP_STRUCT__entry(tlpcraft_text(target)
			     __field(u32, request)
			     tlpcraft_text(outcome)
			     tlpcraft_text(origin)
			     tlpcraft_text(reason)),
	    TP_fast_assign(tlpcraft_assign_text(target);
			   __entry->request = request;
			   tlpcraft_assign_text(outcome);
			   tlpcraft_assign_text(origin);
			   tlpcraft_assign_text(reason);),
	    TP_printk("target=%s request=%u outcome=%s origin=%s reason=%s", __get_str(target),
		      __entry->request, __get_str(outcome), __get_str(origin), __get_str(reason))
);

TRACE_EVENT(tlpcraft_claim,
	    TP_PROTO(const char *function, const char *action, const char *irq,
		     const struct tlpcraft_claim *claim),
	    TP_ARGS(function, action, irq, claim),
	    TP_STRUCT__entry(tlpcraft_text(function)
			     tlpcraft_text(action)
			     tlpcraft_text(irq)
			     __field(u64, address)
			     __field(u64, size)
			     __field(u16, vectors)
			     __field(u8, confined)),
	    TP_fast_assign(tlpcraft_assign_text(function);
			   tlpcraft_assign_text(action);
			   tlpcraft_assign_text(irq);
			   __entry->address = claim->address;
			   __entry->size = claim->size;
			   __entry->vectors = claim->vectors;
			   __entry->confined = !!(claim->flags & TLPCRAFT_CLAIM_CONFINED);),
	    TP_printk("function=%s action=%s address=0x%llx size=%llu confined=%u irq=%s vectors=%u",
		      __get_str(function), __get_str(action), __entry->address, __entry->size,
		      __entry->confined, __get_str(irq), __entry->vectors)
);

TRACE_EVENT(tlpcraft_interrupt,
	    TP_PROTO(const char *function, const char *mode, u16 vector),
	    TP_ARGS(function, mode, vector),
	    TP_STRUCT__entry(tlpcraft_text(function)
			     tlpcraft_text(mode)
			     __field(u16, vector)),
	    TP_fast_assign(tlpcraft_assign_text(function);
			   tlpcraft_assign_text(mode);
			   __entry->vector = vector;),
	    TP_printk("function=%s mode=%s vector=%u", __get_str(function), __get_str(mode),
		      __entry->vector)
);

TRACE_EVENT(tlpcraft_dma_fault,
	    TP_PROTO(const char *function, const char *kind,
		     const struct tlpcraft_dma_fault *fault),
	    TP_ARGS(function, kind, fault),
	    TP_STRUCT__entry(tlpcraft_text(function)
			     tlpcraft_text(kind)
			     __field(u16, requester)
			     __field(u64, page)
			     __field(u64, count)),
	    TP_fast_assign(tlpcraft_assign_text(function);
			   tlpcraft_assign_text(kind);
			   __entry->requester = fault->requester;
			   __entry->page = fault->address;
			   __entry->count = fault->count;),
	    TP_printk("function=%s kind=%s requester=%02x:%02x.%x page=0x%llx count=%llu",
		      __get_str(function), __get_str(kind), __entry->requester >> 8,
		      __entry->requester >> 3 & 0x1f, __entry->requester & 7, __entry->page,
		      __entry->count)
);

#endif /* TRACEPOINTS_EVENTS_H */

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH tracepoints
#undef TRACE_INCLUDE_FILE
#define TRACE_INCLUDE_FILE events
#include <trace/define_trace.h>
