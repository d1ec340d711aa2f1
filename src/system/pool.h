/* Items of one size, cut from huge pages and reused. Any thread may take and give back. */
#pragma once

#include "system/budget.h"

#include <pthread.h>

struct pool {
    struct budget *budget;
    size_t item_bytes;
    pthread_mutex_t lock;
    void *slabs, *spare; /* lists, linked through their first bytes */
    char *uncut;
    size_t uncut_bytes, total_bytes;
};

void pool_open(struct pool *pool, struct budget *budget, size_t item_bytes);
void pool_close(struct pool *pool);

/* NULL if memory runs out. The contents are stale. */
void *pool_take(struct pool *pool);
void pool_give(struct pool *pool, void *item);
