/* The rules that drop a state. docs/method.md proves them, under the same letters. */
#pragma once

#include "engines/margins/node.h"
#include "engines/margins/spent.h"

enum { MAX_SLOPE = 64 }; /* the last power of 2 below MARGIN */

struct rules {
    unsigned pegs, slope;
    int gains[MAX_PEGS + 1];      /* K for fewer pegs, and then the claim T */
    struct spent spent[MAX_PEGS]; /* for fewer pegs */
};

/* Starts from 2 pegs, where only the empty path reaches half-way. */
static inline struct rules rules_for_two_pegs(unsigned slope)
{
    return (struct rules){.pegs = 2, .slope = slope};
}

/* Makes Frame-Stewart's claim for one more peg, once `gains` holds K for those so far. Rule (d)'s
 * new table has at most `arrangements` of its widest size. Fails with NO_MEMORY. */
hanoi_status rules_add_peg(struct rules *rules, uint32_t arrangements, struct budget *budget,
                           hanoi_error *error);
void rules_free(const struct rules *rules);

/* The bits of `discs` that lie in `chosen`, closed up. */
INLINE uint32_t select_discs(uint32_t discs, uint32_t chosen)
{
#ifdef KERNEL_AVX2
    return _pext_u32(discs, chosen);
#else
    uint32_t selected = 0;
    for (unsigned i = 0; chosen; chosen &= chosen - 1, i++)
        selected |= (discs >> lowest_bit(chosen) & 1) << i;
    return selected;
#endif
}

/* What the largest of the `confined` discs have spent. They lie on the open pegs. */
INLINE int already_spent(const struct spent *spent, const uint32_t *on, unsigned pegs,
                         uint32_t frozen, uint32_t confined)
{
    const unsigned discs = MIN(bit_count(confined), spent->window);
    const unsigned left_out = bit_count(confined) - discs;
    uint32_t index = spent->first[discs], digit = 0;
    UNROLLED
    for (unsigned peg = 1; peg < pegs; peg++) {
        digit += !(on[peg] & frozen);
        index += digit * spent->ones[select_discs(on[peg], confined) >> left_out];
    }
    return spent->values[index];
}

/* False only if no least path to a gain of T or more is here at this depth. */
INLINE bool survives(const struct rules *rules, const struct node *node, unsigned depth,
                     unsigned pegs)
{
    if (discs_with(node, MARGIN, rules->slope))
        return false; /* (a) */
    const uint32_t frozen = discs_with(node, MARGIN, rules->slope - 1);
    if (!frozen)
        return true;

    uint32_t on[MAX_PEGS] = {0};
    unpack_key(node->key, pegs, on);
    const unsigned discs = span(~on[0]);
    const uint32_t all = (1u << discs) - 1;
    uint32_t confined = all; /* those that can never use a closed peg */
    unsigned open = pegs;
    UNROLLED
    for (unsigned peg = 1; peg < pegs; peg++) {
        const uint32_t stuck = on[peg] & frozen;
        open -= stuck != 0;
        confined &= stuck ? ~on[peg] & -(stuck & -stuck) : all;
    }
    if (on[0] & frozen || open < 2)
        return false; /* (b) */

    const int so_far = (int)(rules->slope * discs) - (int)(depth + bit_count(on[0] & all));
    const int slack = so_far + rules->gains[open] - rules->gains[pegs];
    if (slack < 0)
        return false; /* (c) */

    return slack >= already_spent(&rules->spent[open], on, pegs, frozen, confined); /* (d) */
}
