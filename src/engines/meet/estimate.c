#include "engines/meet/meet.h"
#include "engines/meet/table.h"

enum { PLAIN_SEARCH_DISCS = 10 };

bool meet_takes(const struct search *search, bool asked)
{
    return search->plan.discs > (search->graph || asked ? BASE_DISCS : PLAIN_SEARCH_DISCS);
}

static unsigned largest_tile(const hanoi_plan *plan)
{
    return MIN(plan->discs - 1, MOST_TILE_DISCS);
}

void meet_fit(struct search *search, const hanoi_request *request, const hanoi_options *options)
{
    (void)options;
    const unsigned discs = search->plan.discs;
    const unsigned tile = request->tile_discs ? request->tile_discs : MIN(discs / 2 + 1, 12);
    search->plan.tile_discs = MIN(MAX(tile, BASE_DISCS), largest_tile(&search->plan));
}

void meet_estimate(struct search *search, const hanoi_options *options)
{
    (void)search, (void)options;
}

bool meet_is_sound(const hanoi_plan *plan)
{
    return plan->tile_discs >= BASE_DISCS && plan->tile_discs <= largest_tile(plan);
}
