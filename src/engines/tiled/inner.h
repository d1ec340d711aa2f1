/* The face search inside one tile, on one thread, with its leaves as the tiles. */
#pragma once

#include "engines/tiled/metric.h"

enum { LEAF_ENTRIES = FACES << LEAF_DISCS, LEAF_BLOCKS = LEAF_ENTRIES / BLOCK };

struct leaf {
    /* Twice each entry's best known distance, counted from the base. */
    alignas(BLOCK) uint8_t distances[LEAF_ENTRIES];
    uint8_t ceilings[VECTOR]; /* each block's greatest byte */
    /* A bit for each entry reached so far, as of the last even level and the last odd one. */
    uint64_t reached[2][LEAF_BLOCKS];
    struct leaf *across[FACES]; /* itself, on a face of the tile */
    uint32_t id, base, count;
    uint8_t sent; /* the faces whose neighbour is known to have begun */
    bool begun;
    uint32_t seeds[LEAF_ENTRIES];
};

struct inner {
    unsigned k;                  /* of the whole tile */
    const struct metric *metric; /* of a leaf */
    struct leaf *leaves, **live;
};

static inline size_t leaf_count(unsigned k)
{
    return (size_t)1 << 2 * (k - LEAF_DISCS);
}

bool inner_open(struct inner *inner, unsigned k, const struct metric *metric,
                struct budget *budget);
void inner_close(struct inner *inner);

/* Sees each leaf once, when it has all its seeds. */
typedef void leaf_fn(void *user, const struct leaf *leaf);
