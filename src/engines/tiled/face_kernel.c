/* One level of one tile's faces.
 *
 * A seed lowers every entry to the seed's level plus the metric between them. Nearly all of that
 * changes nothing, so each block of entries is first tested whole: if the seed's least distance to
 * the block is no better than the block's greatest byte, the block is skipped. About four blocks
 * pass for each seed, whatever the size of the tile. */
#include "engines/tiled/block.h"
#include "engines/tiled/kernel.h"

#include <assert.h>

enum {
    MOST_VECTORS = (FACES << MAX_TILE_DISCS) / BLOCK / WIDTH,
    BATCH = 256, /* seeds or blocks queued, so that prefetches have time to land */
};

INLINE uint32_t where_at_most(bytes x, bytes y)
{
    return top_bits((bytes)(least(x, y) == x));
}

INLINE uint32_t where_below(bytes x, bytes y)
{
    return where_at_most(y, x) ^ (uint32_t)((1ull << WIDTH) - 1);
}

INLINE bytes *block_of(struct tile *tile, unsigned k, size_t block)
{
    return (bytes *)tile_distances(tile, k) + block * PER_BLOCK;
}

/* The byte of an entry that is reached at `level` and is not a seed. */
INLINE int32_t byte_at(const struct tile *tile, uint64_t level)
{
    assert(level >= tile->base);
    return 2 * (int32_t)(level - tile->base) + 1;
}

/* The seeds of one call, on their way into a tile. */
struct sowing {
    bytes now;
    struct tile *tile;
    const struct metric *metric;
    size_t queued;
    struct lowering {
        bytes *block;
        const bytes *row;
    } queue[BATCH + MOST_VECTORS * WIDTH];
    uint32_t touched[MOST_VECTORS]; /* a bit for each block whose ceiling may have fallen */
};

/* Queues the blocks that a seed may lower, and lowers all the floors. */
INLINE void queue_blocks(struct sowing *sowing, unsigned k, uint32_t entry)
{
    struct tile *tile = sowing->tile;
    const bytes *nearest = (const bytes *)(sowing->metric->nearest + entry * tile_blocks(k));
    const bytes *ceilings = (const bytes *)tile_ceilings(tile);
    bytes *floors = (bytes *)tile_floors(tile, k);
    size_t queued = sowing->queued;
    for (size_t v = 0; v < tile_blocks(k) / WIDTH; v++) {
        const bytes best = capped_sum(nearest[v], sowing->now);
        floors[v] = least(floors[v], best);
        uint32_t open = where_below(best, ceilings[v]);
        for (sowing->touched[v] |= open; open; open &= open - 1) {
            const unsigned block = (unsigned)v * WIDTH + lowest_bit(open);
            const uint8_t *row = metric_block(sowing->metric, k, entry, block);
            __builtin_prefetch(row);
            __builtin_prefetch(block_of(tile, k, block));
            sowing->queue[queued++] =
                (struct lowering){block_of(tile, k, block), (const bytes *)row};
        }
    }
    sowing->queued = queued;
}

INLINE void lower_blocks(struct sowing *sowing)
{
    const bytes now = sowing->now;
    const struct lowering *end = sowing->queue + sowing->queued;
    for (const struct lowering *next = sowing->queue; next < end; next++) {
        const struct lowering lowering = *next;
        for (unsigned v = 0; v < PER_BLOCK; v++)
            lowering.block[v] = least(lowering.block[v], capped_sum(lowering.row[v], now));
    }
    sowing->queued = 0;
}

INLINE void refresh_ceilings(struct tile *tile, unsigned k, const uint32_t *touched)
{
    for (size_t v = 0; v < tile_blocks(k) / WIDTH; v++)
        for (uint32_t left = touched[v]; left; left &= left - 1) {
            const size_t block = v * WIDTH + lowest_bit(left);
            tile_ceilings(tile)[block] = block_ceiling(block_of(tile, k, block));
        }
}

void VARIANT(sow)(struct tile *tile, const struct metric *metric, const uint32_t *entries,
                  size_t count, uint64_t level)
{
    const unsigned k = metric->k;
    struct sowing sowing; /* too large to zero */
    sowing.now = repeated(byte_at(tile, level));
    sowing.tile = tile;
    sowing.metric = metric;
    sowing.queued = 0;
    memset(sowing.touched, 0, sizeof sowing.touched);
    for (size_t i = 0; i < count; i++) {
        assert(entries[i] < tile_entries(k));
        const uint8_t *ahead = metric->nearest + entries[MIN(i + 4, count - 1)] * tile_blocks(k);
        for (size_t at = 0; at < tile_blocks(k); at += BLOCK)
            __builtin_prefetch(ahead + at);
        queue_blocks(&sowing, k, entries[i]);
        if (sowing.queued >= BATCH)
            lower_blocks(&sowing);
    }
    lower_blocks(&sowing);
    refresh_ceilings(tile, k, sowing.touched);
    for (size_t i = 0; i < count; i++)
        tile_distances(tile, k)[entries[i]] = (uint8_t)(byte_at(tile, level) - 1);
}

INLINE uint64_t reverse_bits(uint64_t x)
{
    x = __builtin_bswap64(x);
    x = (x >> 4 & 0x0f0f0f0f0f0f0f0fu) | (x & 0x0f0f0f0f0f0f0f0fu) << 4;
    x = (x >> 2 & 0x3333333333333333u) | (x & 0x3333333333333333u) << 2;
    return (x >> 1 & 0x5555555555555555u) | (x & 0x5555555555555555u) << 1;
}

INLINE void pull(struct tile *tile, const struct metric *metric, unsigned k,
                 const struct frontier incoming[FACES], uint64_t level)
{
    const bytes now = repeated(byte_at(tile, level));
    const uint32_t face_blocks = 1u << (k - BLOCK_DISCS);
    uint32_t entries[BATCH + BLOCK];
    size_t count = 0;
    for (unsigned face = 0; face < FACES; face++) {
        const struct frontier frontier = incoming[face];
        for (unsigned i = 0; i < frontier.count; i++) {
            const struct mask mask = frontier.masks[i];
            const uint32_t block = face * face_blocks +
                                   (frontier.reversed ? face_blocks - 1 - mask.block : mask.block);
            uint64_t later = 0;
            for (unsigned v = 0; v < PER_BLOCK; v++)
                later |= (uint64_t)where_below(now, block_of(tile, k, block)[v]) << v * WIDTH;
            later &= frontier.reversed ? reverse_bits(mask.entries) : mask.entries;
            for (; later; later &= later - 1)
                entries[count++] = block * BLOCK + lowest_bit(later);
            if (count >= BATCH) {
                VARIANT(sow)(tile, metric, entries, count, level);
                count = 0;
            }
        }
    }
    if (count)
        VARIANT(sow)(tile, metric, entries, count, level);
}

/* Seeds stay out of the frontier: the tile across their face reached them first. */
INLINE void publish(struct tile *tile, unsigned k, uint64_t level)
{
    const bytes now = repeated(byte_at(tile, level));
    const bytes *ceilings = (const bytes *)tile_ceilings(tile);
    const bytes *floors = (const bytes *)tile_floors(tile, k);
    const uint32_t face_blocks = 1u << (k - BLOCK_DISCS);
    struct frontiers *frontiers = tile_frontiers(tile, k, level);
    uint16_t ends[FACES] = {0}, count = 0;
    uint32_t unfinished = 0;
    for (size_t v = 0; v < tile_blocks(k) / WIDTH; v++) {
        const uint32_t open = where_at_most(now, ceilings[v]);
        unfinished |= open;
        for (uint32_t left = open & where_at_most(floors[v], now); left; left &= left - 1) {
            const uint32_t block = (uint32_t)(v * WIDTH) + lowest_bit(left);
            uint64_t reached = 0;
            for (unsigned i = 0; i < PER_BLOCK; i++)
                reached |= (uint64_t)top_bits((bytes)(block_of(tile, k, block)[i] == now))
                           << i * WIDTH;
            frontiers->masks[count] = (struct mask){reached, (uint8_t)(block & (face_blocks - 1))};
            count = (uint16_t)(count + (reached != 0));
            ends[block >> (k - BLOCK_DISCS)] = count;
        }
    }
    unsigned sending = 0;
    for (unsigned face = 0, end = 0; face < FACES; face++) {
        sending |= (unsigned)(ends[face] > end) << face;
        end = MAX(end, ends[face]);
        frontiers->first[face + 1] = (uint16_t)end;
    }
    tile->sending = (uint8_t)sending;
    tile->finished = !unfinished;
}

void VARIANT(advance)(struct tile *tile, const struct metric *metric,
                      const struct frontier incoming[FACES], uint64_t level)
{
    pull(tile, metric, metric->k, incoming, level);
    publish(tile, metric->k, level);
}

size_t VARIANT(find_seeds)(struct tile *tile, unsigned k, uint32_t *entries)
{
    size_t count = 0;
    for (uint32_t block = 0; block < tile_entries(k) / BLOCK; block++) {
        uint64_t even = 0;
        for (unsigned v = 0; v < PER_BLOCK; v++)
            even |= (uint64_t)top_bits((bytes)((block_of(tile, k, block)[v] & 1) == 0))
                    << v * WIDTH;
        for (; even; even &= even - 1)
            entries[count++] = block * BLOCK + lowest_bit(even);
    }
    return count;
}
