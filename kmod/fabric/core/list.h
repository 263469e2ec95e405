/* SPDX-License-Identifier: GPL-2.0-only */
/* Circular lists like the kernel's, which user space does not have. */
#ifndef FABRIC_CORE_LIST_H
#define FABRIC_CORE_LIST_H

#include "tlp/platform.h"

struct fabric_list {
	struct fabric_list *next;
	struct fabric_list *prev;
};

static inline void fabric_list_init(struct fabric_list *list)
{
	list->next = list;
	list->prev = list;
}

static inline bool fabric_list_empty(const struct fabric_list *list)
{
	return list->next == list;
}

static inline void fabric_list_append(struct fabric_list *list, struct fabric_list *item)
{
	struct fabric_list *last = list->prev;

	item->next = list;
	last->next = item;
	item->prev = last;
	list->prev = item;
}

/* For an item that is in a list. Its own pointers are left as they are. */
static inline void fabric_list_unlink(struct fabric_list *item)
{
	struct fabric_list *next = item->next, *prev = item->prev;

	next->prev = prev;
	prev->next = next;
}

/* It is safe to call this again. */
static inline void fabric_list_remove(struct fabric_list *item)
{
	fabric_list_unlink(item);
	fabric_list_init(item);
}

/* The list member of each item must be called "link". */
#define fabric_list_first(list, type)	container_of((list)->next, type, link)

#define fabric_list_for_each(item, list)						\
	for (struct fabric_list *__head = (list), *__at = __head->next, *__next;	\
	     __at != __head &&							\
	     (__next = __at->next, (item) = container_of(__at, typeof(*(item)), link), true); \
	     __at = __next)

#endif /* FABRIC_CORE_LIST_H */
