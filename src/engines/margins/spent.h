/* Rule (d)'s table for q pegs. For each arrangement of a few discs it holds the most, over their
 * subsets S, of c|S| - e(S) - (discs of S on A): what they have already spent of K(q, c). */
#pragma once

#include "system/budget.h"

enum { MAX_WINDOW = 13 };

/* An arrangement is a number in base q, with the smallest disc lowest and 0 for A. */
struct spent {
    unsigned window;                /* the most discs in an arrangement */
    uint32_t first[MAX_WINDOW + 2]; /* where those of each size begin */
    uint32_t *ones;                 /* for each set of discs, the number with 1 in their digits */
    uint8_t *values;
};

/* Takes the widest window that has at most `most` arrangements. False if memory runs out. */
bool spent_build(struct spent *spent, unsigned pegs, unsigned slope, uint32_t most,
                 struct budget *budget);
void spent_free(const struct spent *spent);
