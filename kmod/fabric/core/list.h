/* SPDX-License-Identifier: GPL-2.0-only */
/* Intrusive circular lists, since the kernel's do not reach user space. */
#ifndef FABRIC_LIST_H
#define FABRIC_LIST_H

#include "tlp/platform.h"

struct fab_list {
	struct fab_list *next;
	struct fab_list *prev;
};

static inline void fab_list_init(struct fab_list *list)
{
	list->next = list;
	list->prev = list;
}

static inline bool fab_list_empty(const struct fab_list *list)
{
	return list->next == list;
}

static inline void fab_list_append(struct fab_list *list, struct fab_list *item)
{
	item->next = list;
	item->prev = list->prev;
	list->prev->next = item;
	list->prev = item;
}

/* Harmless on an item that is in no list. */
static inline void fab_list_remove(struct fab_list *item)
{
	item->next->prev = item->prev;
	item->prev->next = item->next;
	fab_list_init(item);
}

/* Whatever is listed calls its place in the list "link". */
#define fab_list_first(list, type)	container_of((list)->next, type, link)

#define fab_list_for_each(item, list)						\
	for (struct fab_list *__head = (list), *__at = __head->next, *__next;	\
	     __at != __head &&							\
	     (__next = __at->next, (item) = container_of(__at, typeof(*(item)), link), true); \
	     __at = __next)

#endif /* FABRIC_LIST_H */
