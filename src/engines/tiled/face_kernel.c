/* One level of one tile's faces.
 *
 * A seed lowers every entry to the seed's level plus the metric between them. Nearly all of that
 * changes nothing, so each block of entries is first tested whole: if the seed's least distance to
 * the block is no better than the block's greatest byte, the block is skipped. About four blocks
 * pass for each seed, whatever the size of the tile. */
#include "engines/simd.h"
#include "engines/tiled/kernel.h"

enum {
    PER_BLOCK = BLOCK / WIDTH,
    MOST_VECTORS = (FACES << MAX_TILE_DISCS) / BLOCK / WIDTH,
    BATCH = 256, /* seeds or blocks queued, so that prefetches have time to land */
};

INLINE bytes splat(unsigned value)
{
    return (bytes){0} + (uint8_t)value;
}

INLINE bytes add_saturated(bytes x, bytes y)
{
    return least(x, ~y) + y;
}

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
INLINE unsigned byte_at(const struct tile *tile, uint64_t level)
{
    return 2 * (unsigned)(level - tile->base) + 1;
}

struct lowering {
    uint32_t block, row;
};

INLINE void lower(struct tile *tile, unsigned k, const uint8_t *rows, const struct lowering *queue,
                  size_t count, bytes now)
{
    for (size_t i = 0; i < count; i++) {
        bytes *block = block_of(tile, k, queue[i].block);
        const bytes *row = (const bytes *)(rows + queue[i].row);
        for (unsigned v = 0; v < PER_BLOCK; v++)
            block[v] = least(block[v], add_saturated(row[v], now));
    }
}

INLINE void refresh_ceilings(struct tile *tile, unsigned k, const uint32_t *touched)
{
    for (size_t v = 0; v < tile_blocks(k) / WIDTH; v++)
        for (uint32_t left = touched[v]; left; left &= left - 1) {
            const size_t block = v * WIDTH + lowest_bit(left);
            bytes headroom = splat(UINT8_MAX);
            for (unsigned i = 0; i < PER_BLOCK; i++)
                headroom = least(headroom, ~block_of(tile, k, block)[i]);
            tile_ceilings(tile)[block] = (uint8_t)~least_byte(headroom);
        }
}

INLINE void sow(struct tile *tile, const struct metric *metric, unsigned k, const uint32_t *entries,
                size_t count, uint64_t level)
{
    const unsigned byte = byte_at(tile, level);
    const bytes now = splat(byte);
    const size_t vectors = tile_blocks(k) / WIDTH;
    const uint32_t in_face = (1u << k) - 1;
    const uint8_t *rows = metric->rows;
    const bytes *nearest = (const bytes *)metric->nearest;
    const bytes *ceilings = (const bytes *)tile_ceilings(tile);
    bytes *floors = (bytes *)tile_floors(tile, k);
    uint32_t touched[MOST_VECTORS];
    memset(touched, 0, vectors * sizeof *touched);
    struct lowering queue[BATCH + WIDTH];
    size_t queued = 0;

    for (size_t i = 0; i < count; i++) {
        const uint32_t entry = entries[i];
        const bytes *ahead = nearest + entries[MIN(i + 4, count - 1)] * vectors;
        for (size_t v = 0; v < vectors; v++) {
            if (k > LEAF_DISCS)
                __builtin_prefetch(ahead + v);
            const bytes best = add_saturated(nearest[entry * vectors + v], now);
            floors[v] = least(floors[v], best);
            uint32_t open = where_below(best, ceilings[v]);
            for (touched[v] |= open; open; open &= open - 1) {
                const uint32_t block = (uint32_t)(v * WIDTH) + lowest_bit(open), at = block * BLOCK;
                const uint32_t row =
                    metric_row(metric, k, entry >> k, entry & in_face, at >> k) + (at & in_face);
                if (k > LEAF_DISCS) {
                    __builtin_prefetch(rows + row);
                    __builtin_prefetch(block_of(tile, k, block));
                }
                queue[queued++] = (struct lowering){block, row};
            }
            if (queued >= BATCH) {
                lower(tile, k, rows, queue, queued, now);
                queued = 0;
            }
        }
    }
    lower(tile, k, rows, queue, queued, now);
    refresh_ceilings(tile, k, touched);
    for (size_t i = 0; i < count; i++)
        tile_distances(tile, k)[entries[i]] = (uint8_t)(byte - 1);
}

/* Leaves are most of the work, so they get a copy of the code in which k is a constant. */
void VARIANT(sow)(struct tile *tile, const struct metric *metric, const uint32_t *entries,
                  size_t count, uint64_t level)
{
    if (metric->k == LEAF_DISCS)
        sow(tile, metric, LEAF_DISCS, entries, count, level);
    else
        sow(tile, metric, metric->k, entries, count, level);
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
    const bytes now = splat(byte_at(tile, level));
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
    const bytes now = splat(byte_at(tile, level));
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
    if (metric->k == LEAF_DISCS) {
        pull(tile, metric, LEAF_DISCS, incoming, level);
        publish(tile, LEAF_DISCS, level);
    } else {
        pull(tile, metric, metric->k, incoming, level);
        publish(tile, metric->k, level);
    }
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
