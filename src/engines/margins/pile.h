/* Piles of nodes, in pages that pass from one pile to another through a shared pool. */
#pragma once

#include "engines/margins/node.h"
#include "system/pool.h"

enum { PAGE_NODES = 255 };

struct page {
    struct page *next;
    struct node nodes[PAGE_NODES];
};

/* Starts zeroed. Every page but the top one is full. */
struct pile {
    struct page *top;
    unsigned room, pages;
};

INLINE size_t pile_size(const struct pile *pile)
{
    return (size_t)pile->pages * PAGE_NODES - pile->room;
}

INLINE unsigned pile_top_size(const struct pile *pile)
{
    return PAGE_NODES - pile->room;
}

/* Returns the copy, or NULL if memory runs out. */
INLINE struct node *pile_push(struct pile *pile, struct pool *pool, const struct node *node)
{
    if (!pile->room) {
        struct page *page = pool_take(pool);
        if (!page)
            return NULL;
        page->next = pile->top;
        *pile = (struct pile){page, PAGE_NODES, pile->pages + 1};
    }
    struct node *copy = &pile->top->nodes[PAGE_NODES - pile->room--];
    __builtin_prefetch(copy + MIN(pile->room, 4), 1);
    *copy = *node;
    return copy;
}

INLINE void pile_pop_page(struct pile *pile, struct pool *pool)
{
    struct page *page = pile->top;
    *pile = (struct pile){page->next, 0, pile->pages - 1};
    pool_give(pool, page);
}
