/* It skips blocks as face_kernel.c does. But a leaf has few blocks, which stay in the cache, so its
 * frontiers are not listed: it keeps a bit for every entry that it has reached. */
#include "engines/tiled/block.h"
#include "engines/tiled/kernel.h"

#include <assert.h>

enum {
    FACE_ENTRIES = 1 << LEAF_DISCS,
    FACE_BLOCKS = FACE_ENTRIES / BLOCK,
    CACHED_DISCS = 12, /* the live leaves of a larger tile outgrow an L2 cache of 1 MiB */
    FAR = INT8_MAX,    /* bytes are no greater, so the top bit of a difference compares them */
};

struct sweep {
    const struct inner *inner;
    size_t live;
};

static void begin(struct sweep *sweep, struct leaf *leaf, unsigned level)
{
    if (leaf->begun)
        return;
    leaf->begun = true;
    leaf->base = level;
    leaf->count = leaf->sent = 0;
    memset(leaf->distances, FAR, sizeof leaf->distances);
    memset(leaf->ceilings, 0, sizeof leaf->ceilings);
    memset(leaf->ceilings, FAR, LEAF_BLOCKS);
    sweep->inner->live[sweep->live++] = leaf;
}

/* Sets the bits of the entries that are no farther than `age`. */
INLINE void mark_reached(const struct leaf *leaf, unsigned age, uint64_t reached[LEAF_BLOCKS])
{
    const bytes beyond = repeated((int32_t)(2 * age + 1));
    UNROLLED
    for (unsigned v = 0; v < LEAF_ENTRIES / WIDTH; v++) {
        const uint32_t bits = top_bits(((const bytes *)leaf->distances)[v] - beyond);
        memcpy((char *)reached + v * (WIDTH / 8), &bits, WIDTH / 8);
    }
}

/* Lowers the faces through one seed. Returns a bit for each block that it could not skip. */
INLINE uint32_t sow(struct leaf *leaf, const struct metric *metric, uint32_t entry, bytes now)
{
    const bytes *nearest = (const bytes *)(metric->nearest + entry * VECTOR);
    uint32_t open = 0;
    for (unsigned v = 0; v < VECTOR / WIDTH; v++)
        open |= top_bits(nearest[v] + now - ((const bytes *)leaf->ceilings)[v]) << v * WIDTH;
    for (uint32_t left = open; left; left &= left - 1) {
        bytes *block = (bytes *)leaf->distances + lowest_bit(left) * PER_BLOCK;
        const bytes *row = (const bytes *)metric_block(metric, LEAF_DISCS, entry, lowest_bit(left));
        for (unsigned v = 0; v < PER_BLOCK; v++)
            block[v] = least(block[v], row[v] + now);
    }
    return open;
}

/* Sows the seeds from `first` on. Returns whether one is a tower, which lies on three faces. */
INLINE bool sow_all(struct leaf *leaf, const struct metric *metric, uint32_t first, unsigned age)
{
    const bytes now = repeated((int32_t)(2 * age));
    uint32_t touched = 0;
    bool tower = false;
    for (uint32_t i = first, count = leaf->count; i < count; i++) {
        tower |= (leaf->seeds[i] + 1) % FACE_ENTRIES < 2;
        touched |= sow(leaf, metric, seed_entry(leaf->seeds[i]), now);
    }
    for (; touched; touched &= touched - 1)
        leaf->ceilings[lowest_bit(touched)] =
            block_ceiling((const bytes *)leaf->distances + lowest_bit(touched) * PER_BLOCK);
    return tower;
}

/* An entry is a seed if its match across the face was reached by the level before, and it is not by
 * this one. Returns whether the leaf is finished. */
INLINE bool advance(struct sweep *sweep, struct leaf *leaf, unsigned level)
{
    const unsigned age = level - leaf->base, first = leaf->count;
    assert(age <= LEAF_SPAN);
    uint64_t *reached = leaf->reached[level % 2];
    mark_reached(leaf, age, reached);
    uint32_t count = first;
    UNROLLED
    for (unsigned block = 0; block < LEAF_BLOCKS; block++) {
        const uint64_t matches = leaf->across[block / FACE_BLOCKS]->reached[(level + 1) % 2][block];
        for (uint64_t left = matches & ~reached[block]; left; left &= left - 1)
            leaf->seeds[count++] = seed_at(age, BLOCK * block + lowest_bit(left));
    }
    leaf->count = count;
    /* A seed's bit can wait a level, unless it is to be passed on through another face. */
    if (sow_all(leaf, sweep->inner->metric, first, age))
        mark_reached(leaf, age, reached);

    uint64_t all = ~0ull;
    for (unsigned block = 0; block < LEAF_BLOCKS; block++)
        all &= reached[block];
    for (unsigned left = ~leaf->sent & ((1u << FACES) - 1); left; left &= left - 1) {
        const unsigned face = lowest_bit(left);
        const uint64_t *words = reached + face * FACE_BLOCKS;
        if (words[0] | words[1] | words[2] | words[3]) {
            leaf->sent |= (uint8_t)(1u << face);
            begin(sweep, leaf->across[face], level + 1);
        }
    }
    return all == ~0ull;
}

/* On a face of the tile a leaf reads its own bits, so the tile's seeds are put there. */
static void plant(struct sweep *sweep, uint32_t seed)
{
    const unsigned k = sweep->inner->k, face = seed_entry(seed) >> k, x = seed % FACE_ENTRIES;
    struct leaf *leaf = &sweep->inner->leaves[face_state(face, seed >> LEAF_DISCS, k - LEAF_DISCS)];
    begin(sweep, leaf, seed_level(seed));
    leaf->reached[(seed_level(seed) + 1) % 2][face * FACE_BLOCKS + x / BLOCK] |= 1ull << x % BLOCK;
}

/* The next leaf is in the cache by now, and tells what else it will read. */
INLINE void prefetch(const struct leaf *next, const struct leaf *after, unsigned level)
{
    UNROLLED
    for (size_t at = 0; at < offsetof(struct leaf, seeds); at += BLOCK)
        __builtin_prefetch((const char *)after + at, 0, 2);
    __builtin_prefetch(next->seeds + next->count);
    for (unsigned face = 0; face < FACES; face++)
        __builtin_prefetch(next->across[face]->reached[(level + 1) % 2] + face * FACE_BLOCKS);
}

void VARIANT(search_leaves)(const struct inner *inner, const uint32_t *seeds, size_t count,
                            leaf_fn *on_leaf, void *user)
{
    struct sweep sweep = {inner, 0};
    for (struct leaf *leaf = inner->leaves; leaf < inner->leaves + leaf_count(inner->k); leaf++) {
        leaf->begun = false;
        memset(leaf->reached, 0, sizeof leaf->reached);
    }
    for (unsigned level = 0; count || sweep.live; level++) {
        assert(!count || seed_level(*seeds) >= level);
        for (; count && seed_level(*seeds) == level; count--)
            plant(&sweep, *seeds++);
        /* Leaves that begin in this level join the end of the list, and wait for the next. */
        size_t kept = 0;
        for (size_t i = 0; i < sweep.live; i++) {
            struct leaf *leaf = inner->live[i];
            if (inner->k > CACHED_DISCS && i + 2 < sweep.live)
                prefetch(inner->live[i + 1], inner->live[i + 2], level);
            if (leaf->base <= level && advance(&sweep, leaf, level))
                on_leaf(user, leaf);
            else
                inner->live[kept++] = leaf;
        }
        sweep.live = kept;
    }
}
