/* Fitted to runs on two x86-64 cores: see docs/performance.md. */
#include "engines/tiled/fill.h"
#include "engines/tiled/tiled.h"

#include <math.h>

enum { FIRST_BY_DEFAULT = 9 }; /* searched discs */

/* For each stored state, by tile size. Small tiles have more faces; large ones fall out of cache.
 */
static const double NANOSECONDS[MAX_TILE_DISCS + 1] = {
    [LEAF_DISCS] = 1.16, 0.5, 0.29, 0.24, 0.235, 0.26, 0.3};

unsigned tiled_capacity(unsigned pegs, hanoi_method method)
{
    (void)pegs;
    return method == HANOI_METHOD_HALFWAY ? 34 : 32;
}

/* It starts from the tower on peg 0, and lists no moves. */
bool tiled_takes(const struct search *search, bool asked)
{
    return search->plan.claim &&
           !(search->listing && search->plan.method == HANOI_METHOD_HALFWAY) &&
           searched_discs(&search->plan) >= (asked ? LEAF_DISCS : FIRST_BY_DEFAULT);
}

bool tiled_is_sound(const hanoi_plan *plan)
{
    return plan->tile_discs >= LEAF_DISCS &&
           plan->tile_discs <= MIN(MAX_TILE_DISCS, searched_discs(plan));
}

void tiled_estimate(struct search *search, const hanoi_options *options)
{
    hanoi_plan *plan = &search->plan;
    const unsigned k = plan->tile_discs, large_discs = searched_discs(plan) - k;
    const double ranks = options->ranks.count, tiles = ceil(pow(4, large_discs) / 12) / ranks;
    double live, fill = 0, seconds;
    if (plan->method == HANOI_METHOD_HALFWAY) {
        live = fmin(tiles, 2750 * pow(2.7, large_discs - 9.0) / ranks);
        seconds = live * (7e-5 + 4e-8 * (1 << k));
    } else {
        live = tiles * (large_discs <= 8 ? 0.8 : 0.75);
        fill = fill_bytes(k, options->threads, tiles / 30);
        seconds = tiles * pow(4, k) * 1e-9 * NANOSECONDS[k];
    }
    /* The metric is built from the one of a disc fewer, which is freed before the search. */
    const double searching = live * (double)(tile_bytes(k) + 100) + fill;
    plan->bytes = BUDGET_OVERHEAD + (double)metric_bytes(k) +
                  fmax(searching, 1.1 * (double)metric_bytes(k - 1));
    plan->seconds = (1.2 * pow(5, k - 12.0) + seconds) / options->threads;
}

double tiled_share(const hanoi_plan *plan, const struct tally *tally, uint64_t ages)
{
    (void)ages;
    return (double)tally->states / pow(4, plan->discs);
}

/* Estimates have been up to 10% low, and a search that outgrows its budget fails late. */
static bool fits_safely(const hanoi_plan *plan, const hanoi_options *options)
{
    return 1.1 * plan->bytes <= (double)options->memory;
}

/* The fastest tile size that fits safely, or else the one that needs least. */
void tiled_fit(struct search *search, const hanoi_request *request, const hanoi_options *options)
{
    hanoi_plan *best = &search->plan;
    const unsigned wanted = request->tile_discs;
    const unsigned last = MIN(wanted ? wanted : MAX_TILE_DISCS, searched_discs(best));
    struct search trial = *search;
    for (hanoi_plan *plan = &trial.plan; plan->tile_discs < last;) {
        plan->tile_discs = wanted ? last : MAX(plan->tile_discs + 1, LEAF_DISCS);
        tiled_estimate(&trial, options);
        const bool better = fits_safely(best, options)
                                ? fits_safely(plan, options) && plan->seconds < best->seconds
                                : plan->bytes < best->bytes;
        if (!best->tile_discs || better)
            *best = *plan;
    }
}
