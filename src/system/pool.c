#include "system/pool.h"

#include "system/numbers.h"

enum { SLAB_HEADER = 64, SLAB_STEP = 2 << 20 };

void pool_open(struct pool *pool, struct budget *budget, size_t item_bytes)
{
    *pool = (struct pool){.budget = budget, .item_bytes = item_bytes};
    pthread_mutex_init(&pool->lock, NULL);
}

void pool_close(struct pool *pool)
{
    while (pool->slabs) {
        void *slab = pool->slabs;
        pool->slabs = *(void **)slab;
        budget_free(slab);
    }
    pthread_mutex_destroy(&pool->lock);
}

/* Slabs grow with the pool, so there are few of them and the last wastes little. */
static void add_slab(struct pool *pool)
{
    const size_t bytes = round_up(pool->total_bytes / 64 + 1, SLAB_STEP) - 2ul * SLAB_HEADER;
    char *slab = budget_alloc(pool->budget, SLAB_HEADER + bytes, 1);
    if (!slab)
        return;
    *(void **)(void *)slab = pool->slabs;
    pool->slabs = slab;
    pool->uncut = slab + SLAB_HEADER;
    pool->uncut_bytes = bytes;
    pool->total_bytes += bytes;
}

void *pool_take(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    void *item = pool->spare;
    if (item)
        pool->spare = *(void **)item;
    else if (pool->uncut_bytes < pool->item_bytes)
        add_slab(pool);
    if (!item && pool->uncut_bytes >= pool->item_bytes) {
        item = pool->uncut;
        pool->uncut += pool->item_bytes;
        pool->uncut_bytes -= pool->item_bytes;
    }
    pthread_mutex_unlock(&pool->lock);
    return item;
}

void pool_give(struct pool *pool, void *item)
{
    pthread_mutex_lock(&pool->lock);
    *(void **)item = pool->spare;
    pool->spare = item;
    pthread_mutex_unlock(&pool->lock);
}
