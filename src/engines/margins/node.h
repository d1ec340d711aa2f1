/* A state of the endless tower, and its margins.
 *
 * A set of discs is a mask, with the smallest disc in bit 0. Peg 0 is A. The other pegs are
 * interchangeable, so they are numbered by their bottom discs, the largest first. A key holds each
 * disc's peg, as one plane of discs for each bit of a peg's number. Plane 0 lies highest and gets
 * the bit that is left over, which suits it: the largest disc off A is on peg 1. */
#pragma once

#include "engines/simd.h"

#include <stdalign.h>

enum { MAX_PEGS = HANOI_MAX_SEARCH_PEGS, MAX_PLANES = 4, NODE_DISCS = 24 };

/* Beside its margin, a disc's byte tells whether it was the last to move on some way here. */
enum { MARGIN = 0x7f, JUST_MOVED = 0x80 };

struct node {
    alignas(32) uint8_t discs[NODE_DISCS];
    uint64_t key;
};

enum { TOWER_KEY = 0 };

INLINE unsigned plane_count(unsigned pegs)
{
    return pegs > 8 ? 4 : 3;
}

INLINE unsigned plane_width(unsigned pegs)
{
    return 64 / plane_count(pegs);
}

INLINE unsigned plane_shift(unsigned plane, unsigned pegs)
{
    return (plane_count(pegs) - 1 - plane) * plane_width(pegs);
}

/* How many discs a key holds. */
INLINE unsigned key_discs(unsigned pegs)
{
    return 64 - plane_shift(0, pegs);
}

INLINE uint32_t key_plane(uint64_t key, unsigned plane, unsigned pegs)
{
    const unsigned width = plane ? plane_width(pegs) : key_discs(pegs);
    return (uint32_t)(key >> plane_shift(plane, pegs)) & ((1u << width) - 1);
}

/* Sets the discs on each peg. A's go on for ever. */
INLINE void unpack_key(uint64_t key, unsigned pegs, uint32_t *on)
{
    UNROLLED
    for (unsigned peg = 0; peg < pegs; peg++) {
        on[peg] = UINT32_MAX;
        for (unsigned plane = 0; plane < plane_count(pegs); plane++)
            on[peg] &= key_plane(key, plane, pegs) ^ (peg >> plane & 1 ? 0 : UINT32_MAX);
    }
}

/* How many discs there are up to the largest of a set. */
INLINE unsigned span(uint32_t discs)
{
    return 31 - (unsigned)__builtin_clz(2 * discs + 1);
}

/* The discs whose byte, cut down to `field`, is at least `least`. */
INLINE uint32_t discs_with(const struct node *node, uint8_t field, unsigned least)
{
    uint32_t found = 0;
    for (unsigned i = 0; i < sizeof *node / WIDTH; i++)
        found |= top_bits((((const bytes *)node)[i] & field) + (uint8_t)(128 - least)) << i * WIDTH;
    return found & ((1u << NODE_DISCS) - 1);
}
