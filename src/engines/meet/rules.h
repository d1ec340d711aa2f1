/* A graph of moves on 4 pegs, as the meeting search sees it. A state holds each disc's peg in 2
 * bits, the smallest disc lowest. Only the faces whose free pegs the graph joins are numbered. */
#pragma once

#include "engines/faces.h"
#include "system/numbers.h"

enum { PEGS = 4, RENAMINGS = 24 };

#define NO_ENTRY UINT32_MAX
#define NO_STATE UINT64_MAX /* no tile has this id, and no state of under 32 discs is this */

/* A permutation of the pegs, and what it does to the faces. */
struct renaming {
    uint8_t peg[PEGS], face[FACES];
    bool flips[FACES]; /* c and d change places, which complements each entry */
};

struct group {
    unsigned order;
    struct renaming members[RENAMINGS]; /* the identity is first */
};

struct rules {
    bool allows[PEGS][PEGS];
    unsigned faces;
    uint8_t face[FACES];     /* the place of each in FACE */
    struct group symmetries; /* they keep every arc */
    struct group mirrors;    /* they reverse every arc; there may be none */
    bool is_cycle;           /* four one-way arcs */
};

/* The graph may be NULL. `reversed` turns its arcs round. */
void rules_init(struct rules *rules, const hanoi_graph *graph, bool reversed);

struct renaming inverse_of(const struct rules *rules, const struct renaming *renaming);
struct renaming composed(const struct rules *rules, const struct renaming *first,
                         const struct renaming *second);

/* The symmetries that leave a state as it is. */
struct group stabiliser_of(const struct rules *rules, uint64_t state, unsigned discs);

/* A mirror that is its own inverse and exchanges two states, or NULL. */
const struct renaming *mirror_between(const struct rules *rules, uint64_t state, uint64_t other,
                                      unsigned discs);

static inline uint64_t packed_state(const uint8_t *pegs, unsigned discs)
{
    uint64_t state = 0;
    for (unsigned disc = 0; disc < discs; disc++)
        state |= (uint64_t)pegs[disc] << 2 * disc;
    return state;
}

/* The least image of a state, which stands for its orbit. */
static inline uint64_t canonical(const struct group *group, uint64_t state, unsigned discs)
{
    uint64_t least = state;
    for (unsigned i = 1; i < group->order; i++) {
        const uint64_t image = renamed(state, discs, group->members[i].peg);
        least = MIN(least, image);
    }
    return least;
}

/* Entries are numbered through all the faces of a k-disc tile: face * 2^k + x. */
static inline uint32_t renamed_entry(const struct renaming *renaming, uint32_t entry, unsigned k)
{
    const uint32_t face = entry >> k, x = renaming->flips[face] ? ~entry : entry;
    return (uint32_t)renaming->face[face] << k | (x & ((1u << k) - 1));
}

static inline uint64_t entry_state(const struct rules *rules, uint32_t entry, unsigned k)
{
    return face_state(rules->face[entry >> k], entry, k);
}

/* NO_ENTRY if the state is on no face. */
uint32_t entry_of(const struct rules *rules, uint64_t state, unsigned k);

/* The tile to which a move across the face leads, or NO_STATE if the graph allows none. */
static inline uint64_t across(const struct rules *rules, uint64_t id, unsigned discs, unsigned face)
{
    const uint64_t next = tile_across(id, discs, rules->face[face]);
    const unsigned at = next == id ? 0 : lowest_bit(next ^ id) / 2 * 2;
    return rules->allows[id >> at & 3][next >> at & 3] ? next : NO_STATE;
}
