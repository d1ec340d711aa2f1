/* What the tiled engine keeps of a tile. engines/faces.h has the geometry.
 *
 * A tile keeps one byte for each entry of its six faces: twice the best known distance, counted
 * from the level `base` at which the tile was reached, plus 1 unless the entry is a seed. A seed is
 * an entry that a neighbour reached sooner than any path inside the tile does. The seeds fix the
 * distance of every state in the tile: see docs/method.md. */
#pragma once

#include "engines/faces.h"
#include "system/numbers.h"

#include <stdalign.h>
#include <stdbool.h>
#include <string.h>

enum {
    LEAF_DISCS = 8,
    MAX_TILE_DISCS = 14, /* 15 would overflow a byte */
    TILE_DIAMETER = 113, /* the greatest distance within a tile; checked as the metric is built */
    TILE_SPAN = 127,     /* more than any distance within a tile */
    LEAF_SPAN = 34,      /* and within a leaf */
    MAX_LEVELS = 2048,   /* and within a search: a tower of 32 discs takes 1281 moves */
    LAST_LEVEL = MAX_LEVELS - 2 * TILE_SPAN - 1, /* leaves room for the distances in a tile */
    BLOCK_DISCS = 6,
    BLOCK = 1 << BLOCK_DISCS, /* entries that are bounded, skipped and sent together */
    VECTOR = 32,
    UNREACHED = 255,
};

/* A seed packs its level, counted from the tile's base, above its entry, face * 2^k + x. */
enum { SEED_LEVEL_SHIFT = 17 };

static inline uint32_t seed_at(unsigned level, uint32_t entry)
{
    return level << SEED_LEVEL_SHIFT | entry;
}

static inline unsigned seed_level(uint32_t seed)
{
    return seed >> SEED_LEVEL_SHIFT;
}

static inline uint32_t seed_entry(uint32_t seed)
{
    return seed & ((1u << SEED_LEVEL_SHIFT) - 1);
}

/* Some entries of one block of a face. */
struct __attribute__((packed)) mask {
    uint64_t entries;
    uint8_t block;
};

_Static_assert(TILE_DIAMETER + 1 < TILE_SPAN && 2 * TILE_SPAN < UNREACHED,
               "a byte holds any level");
_Static_assert(1 << (MAX_TILE_DISCS - BLOCK_DISCS) <= UINT8_MAX + 1, "a mask names any block");
_Static_assert(FACES << MAX_TILE_DISCS <= 1 << SEED_LEVEL_SHIFT, "a seed names any entry");

/* A face's frontier is the entries that it reached at one level. Face f has masks first[f] to
 * first[f + 1] - 1. */
struct frontiers {
    uint16_t first[FACES + 1];
    struct mask masks[];
};

/* One face's, as the tile across sees it: `reversed` if it has c and d the other way round. */
struct frontier {
    const struct mask *masks;
    unsigned count;
    bool reversed;
};

static inline struct frontier frontier_at(const struct frontiers *all, unsigned face, bool reversed)
{
    return (struct frontier){all->masks + all->first[face],
                             (unsigned)(all->first[face + 1] - all->first[face]), reversed};
}

/* What lies across a face. */
struct link {
    uint64_t id;
    uint8_t face;
    bool exists, reversed;
};

struct tile {
    uint64_t id; /* the pegs of the larger discs, in base 4 */
    uint32_t base;
    uint8_t sending; /* the faces that have a frontier at the latest level */
    uint8_t sent;    /* those that had one before, so that the tile across has been created */
    bool finished;
    struct link links[FACES];
    alignas(BLOCK) uint8_t bytes[]; /* ceilings, floors, two levels' frontiers, distances */
};

static inline size_t tile_entries(unsigned k)
{
    return (size_t)FACES << k;
}

/* Padded to whole vectors. */
static inline size_t tile_blocks(unsigned k)
{
    return round_up(tile_entries(k) / BLOCK, VECTOR);
}

static inline size_t frontiers_bytes(unsigned k)
{
    return round_up(sizeof(struct frontiers) + tile_entries(k) / BLOCK * sizeof(struct mask),
                    VECTOR);
}

/* Each block's greatest byte. */
static inline uint8_t *tile_ceilings(struct tile *tile)
{
    return tile->bytes;
}

/* Each block's least byte, or 1 more if that is a seed's. */
static inline uint8_t *tile_floors(struct tile *tile, unsigned k)
{
    return tile->bytes + tile_blocks(k);
}

/* Neighbours read one level's frontiers while the tile writes the next level's. */
static inline struct frontiers *tile_frontiers(struct tile *tile, unsigned k, uint64_t level)
{
    return (void *)(tile->bytes + 2 * tile_blocks(k) + level % 2 * frontiers_bytes(k));
}

static inline uint8_t *tile_distances(struct tile *tile, unsigned k)
{
    return tile->bytes + 2 * tile_blocks(k) + 2 * frontiers_bytes(k);
}

static inline size_t tile_bytes(unsigned k)
{
    return sizeof(struct tile) + 2 * tile_blocks(k) + 2 * frontiers_bytes(k) + tile_entries(k);
}

/* Leaves the links as they are. */
static inline void tile_reset(struct tile *tile, unsigned k, uint32_t base)
{
    tile->base = base;
    tile->sending = tile->sent = 0;
    tile->finished = false;
    memset(tile_ceilings(tile), 0, tile_blocks(k));
    memset(tile_ceilings(tile), UNREACHED, tile_entries(k) / BLOCK);
    memset(tile_floors(tile, k), UNREACHED, tile_blocks(k));
    memset(tile_frontiers(tile, k, 0), 0, sizeof(struct frontiers));
    memset(tile_frontiers(tile, k, 1), 0, sizeof(struct frontiers));
    memset(tile_distances(tile, k), UNREACHED, tile_entries(k));
}
