#include "engines/margins/rules.h"

#include "puzzle/recurrence.h"

/* The most that Frame-Stewart's solutions gain on their way to half-way. Their lengths are convex
 * in the number of discs, so the gain rises to one peak. */
static hanoi_status find_claim(unsigned pegs, unsigned slope, int *claim, hanoi_error *error)
{
    *claim = 0;
    for (unsigned discs = 1;; discs++) {
        uint64_t moves;
        TRY(frame_stewart(pegs, discs + 1, &moves, error));
        const int gain = (int)(slope * discs) - (int)(moves / 2);
        if (gain <= *claim)
            return HANOI_OK;
        *claim = gain;
    }
}

hanoi_status rules_add_peg(struct rules *rules, uint32_t arrangements, struct budget *budget,
                           hanoi_error *error)
{
    if (!spent_build(&rules->spent[rules->pegs], rules->pegs, rules->slope, arrangements, budget))
        return budget_exceeded(budget, "the tables of the margins search", error);
    rules->pegs++;
    return find_claim(rules->pegs, rules->slope, &rules->gains[rules->pegs], error);
}

void rules_free(const struct rules *rules)
{
    for (size_t i = 0; i < LENGTH(rules->spent); i++)
        spent_free(&rules->spent[i]);
}
