#include "engines/tiled/inner.h"

bool inner_open(struct inner *inner, unsigned k, const struct metric *metric, struct budget *budget)
{
    *inner = (struct inner){k, metric, budget_alloc(budget, leaf_count(k), sizeof *inner->leaves),
                            budget_alloc(budget, leaf_count(k), sizeof *inner->live)};
    for (uint32_t id = 0; inner->leaves && id < leaf_count(k); id++) {
        inner->leaves[id].id = id;
        for (unsigned face = 0; face < FACES; face++)
            inner->leaves[id].across[face] = &inner->leaves[tile_across(id, k - LEAF_DISCS, face)];
    }
    return inner->leaves && inner->live;
}

void inner_close(struct inner *inner)
{
    budget_free(inner->leaves);
    budget_free(inner->live);
}
