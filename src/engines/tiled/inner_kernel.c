/* A leaf's faces are only 48 vectors of 32 bytes. Lowering all of them for each seed is faster than
 * choosing blocks to skip, as face_kernel.c does, and its branches can be predicted. */
#include "engines/simd.h"
#include "engines/tiled/kernel.h"

#include <assert.h>

enum {
    FACE_ENTRIES = 1 << LEAF_DISCS,
    FACE_WORDS = FACE_ENTRIES / 64,
    STRIP = 8, /* vectors that are lowered together, in registers */
    FAR = INT8_MAX,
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
    sweep->inner->live[sweep->live++] = leaf;
}

/* Sets the bits of the entries that are no farther than `age`. */
INLINE void mark_reached(const struct leaf *leaf, unsigned age, uint64_t reached[LEAF_WORDS])
{
    const bytes beyond = repeated((int32_t)(2 * age + 1));
    UNROLLED
    for (unsigned v = 0; v < LEAF_ENTRIES / WIDTH; v++) {
        const uint32_t bits = top_bits(((const bytes *)leaf->distances)[v] - beyond);
        memcpy((char *)reached + v * (WIDTH / 8), &bits, WIDTH / 8);
    }
}

/* Lowers every entry through the seeds from `first` on, which are all of this age. */
INLINE void sow(struct leaf *leaf, const struct metric *metric, uint32_t first, unsigned age)
{
    const bytes now = repeated((int32_t)(2 * age));
    for (unsigned at = 0; at < LEAF_ENTRIES; at += STRIP * WIDTH) {
        bytes nearest[STRIP], *distances = (bytes *)(leaf->distances + at);
        UNROLLED
        for (unsigned v = 0; v < STRIP; v++)
            nearest[v] = repeated(FAR);
        for (uint32_t i = first; i < leaf->count; i++) {
            const uint8_t *row =
                metric_row(metric, LEAF_DISCS, seed_entry(leaf->seeds[i]), at / FACE_ENTRIES);
            UNROLLED
            for (unsigned v = 0; v < STRIP; v++)
                nearest[v] = least(nearest[v], ((const bytes *)(row + at % FACE_ENTRIES))[v]);
        }
        UNROLLED
        for (unsigned v = 0; v < STRIP; v++)
            distances[v] = least(distances[v], nearest[v] + now);
    }
}

/* An entry is a seed if its match across the face was reached by the level before, and it is not by
 * this one. Returns whether the leaf is finished. */
INLINE bool advance(struct sweep *sweep, struct leaf *leaf, unsigned level)
{
    const unsigned age = level - leaf->base, first = leaf->count;
    assert(age < LEAF_SPAN);
    uint64_t *reached = leaf->reached[level % 2];
    mark_reached(leaf, age, reached);
    uint32_t count = first;
    UNROLLED
    for (unsigned word = 0; word < LEAF_WORDS; word++) {
        const uint64_t matches = leaf->across[word / FACE_WORDS]->reached[(level + 1) % 2][word];
        for (uint64_t left = matches & ~reached[word]; left; left &= left - 1)
            leaf->seeds[count++] = seed_at(age, 64 * word + lowest_bit(left));
    }
    leaf->count = count;
    if (count > first) {
        sow(leaf, sweep->inner->metric, first, age);
        mark_reached(leaf, age, reached);
    }

    uint64_t all = ~0ull;
    for (unsigned word = 0; word < LEAF_WORDS; word++)
        all &= reached[word];
    for (unsigned left = ~leaf->sent & ((1u << FACES) - 1); left; left &= left - 1) {
        const unsigned face = lowest_bit(left);
        const uint64_t *words = reached + face * FACE_WORDS;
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
    leaf->reached[(seed_level(seed) + 1) % 2][face * FACE_WORDS + x / 64] |= 1ull << x % 64;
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
            if (leaf->base <= level && advance(&sweep, leaf, level))
                on_leaf(user, leaf);
            else
                inner->live[kept++] = leaf;
        }
        sweep.live = kept;
    }
}
