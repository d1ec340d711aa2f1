#include "system/budget.h"

#include "common.h"
#include "system/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, MAPPED_FROM = HUGE_PAGE / 2 };

/* Sits in the cache line before each allocation. */
struct header {
    struct budget *budget;
    size_t bytes;
};

void budget_init(struct budget *budget, uint64_t limit)
{
    budget->limit = limit;
    budget->used = BUDGET_OVERHEAD;
    budget->peak = BUDGET_OVERHEAD;
}

/* Searches touch memory at random, so large blocks ask for huge pages. */
static void *obtain(size_t bytes)
{
    if (bytes < MAPPED_FROM) {
        void *block = aligned_alloc(CACHE_LINE, bytes);
        return block ? memset(block, 0, bytes) : NULL;
    }
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

void *budget_alloc(struct budget *budget, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > MIN(budget->limit, SIZE_MAX / 2))
        return NULL;
    bytes = round_up(bytes + CACHE_LINE, CACHE_LINE);
    if (bytes >= MAPPED_FROM)
        bytes = round_up(bytes, HUGE_PAGE);

    const uint64_t used = atomic_fetch_add(&budget->used, bytes) + bytes;
    struct header *header = used <= budget->limit ? obtain(bytes) : NULL;
    if (!header) {
        budget->used -= bytes;
        return NULL;
    }
    uint64_t peak = budget->peak;
    while (peak < used && !atomic_compare_exchange_weak(&budget->peak, &peak, used))
        continue;
    *header = (struct header){budget, bytes};
    return (char *)header + CACHE_LINE;
}

void budget_free(const void *memory)
{
    if (!memory)
        return;
    struct header *header = (void *)((char *)memory - CACHE_LINE);
    header->budget->used -= header->bytes;
    if (header->bytes < MAPPED_FROM)
        free(header);
    else
        munmap(header, header->bytes);
}

size_t budget_room(const struct budget *budget)
{
    const size_t left = budget->limit - MIN(budget->used, budget->limit);
    const size_t usable =
        left >= HUGE_PAGE ? left - left % HUGE_PAGE : MIN(left, (size_t)MAPPED_FROM - 1);
    return usable - MIN(usable, (size_t)2 * CACHE_LINE);
}

hanoi_status budget_exceeded(const struct budget *budget, const char *what, hanoi_error *error)
{
    return FAIL(error, HANOI_NO_MEMORY, "out of memory for %s (the budget is %s)", what,
                size_phrase((double)budget->limit).text);
}

void *buffer_extend(struct buffer *buffer, struct budget *budget, size_t bytes)
{
    if (!buffer->data || buffer->size + bytes > buffer->capacity) {
        const size_t capacity = buffer->capacity / 2 + buffer->size + bytes;
        char *data = budget_alloc(budget, capacity, 1);
        if (!data)
            return NULL;
        if (buffer->data)
            memcpy(data, buffer->data, buffer->size);
        budget_free(buffer->data);
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size += bytes;
    return buffer->data + buffer->size - bytes;
}
