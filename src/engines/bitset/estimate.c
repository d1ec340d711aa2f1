/* What the bitset engine can hold and what it will take. Fitted to runs on two x86-64 cores: see
 * docs/performance.md. */
#include "engines/bitset/estimate.h"
#include "engines/bitset/bound.h"

#include <math.h>

unsigned bitset_capacity(unsigned pegs, hanoi_method method)
{
    return method == HANOI_METHOD_HALFWAY ? coding_capacity(pegs, ORBIT_CODE) + 1
                                          : coding_capacity(pegs, PLAIN_CODE);
}

static double complete_bytes(const hanoi_plan *plan, double states)
{
    /* Three pegs have 2^n layers to count, none wider than 2^n. */
    if (plan->pegs == 3)
        return 48 * pow(2, plan->discs);
    /* Four tables of 24 bytes a word. The widest layers touch a share of all words that falls as
     * the search gets deeper. */
    const double share = MIN(1, 40 / (double)plan->claim);
    return 4 * 24 * share * states / 64;
}

void bitset_estimate(struct search *search, const hanoi_options *options)
{
    hanoi_plan *plan = &search->plan;
    const double moves = plan->pegs * (plan->pegs - 1) / 2.0;
    if (plan->method == HANOI_METHOD_HALFWAY) {
        const unsigned discs = bound_table_discs(searched_discs(plan), plan->split);
        const double entries = coding_size(plan->pegs, discs, ORBIT_CODE);
        plan->bytes = BUDGET_OVERHEAD + entries;
        plan->seconds = 1.6e-8 * moves * entries / options->threads;
    } else {
        const double states = pow(plan->pegs, plan->discs);
        plan->bytes = BUDGET_OVERHEAD + complete_bytes(plan, states);
        plan->seconds = (6e-8 + 8e-9 * moves) * states / options->threads;
    }
}

/* Building the table and searching take about as long as each other when the table leaves out two
 * fifths of the discs. It gets at most a third of the memory. Three to five groups prune best. */
void bitset_fit(struct search *search, const hanoi_request *request, const hanoi_options *options)
{
    hanoi_plan *plan = &search->plan;
    const hanoi_split wanted = request->split;
    const unsigned discs = searched_discs(plan);
    plan->split = (hanoi_split){1, 0};
    if (wanted.groups)
        plan->split = (hanoi_split){wanted.groups, MIN(wanted.discs, discs / wanted.groups)};
    for (unsigned left_out = (2 * discs + 1) / 5; !wanted.groups && left_out < discs; left_out++)
        for (unsigned groups = 3; groups <= 6; groups++) {
            const hanoi_split split = {groups, left_out / (groups - 1)};
            if (left_out % (groups - 1) || groups * split.discs > discs)
                continue;
            plan->split = split;
            bitset_estimate(search, options);
            if (3 * (plan->bytes - BUDGET_OVERHEAD) + BUDGET_OVERHEAD <= (double)options->memory)
                return;
        }
}

bool bitset_is_sound(const hanoi_plan *plan)
{
    return plan->split.groups >= 1 && plan->split.groups <= MOST_GROUPS &&
           plan->split.discs <= searched_discs(plan) / plan->split.groups;
}
