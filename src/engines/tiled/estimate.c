/* Fitted to runs on two x86-64 cores: see docs/performance.md. */
#include "engines/tiled/fill.h"
#include "engines/tiled/tiled.h"

#include <math.h>

/* For each stored state, by tile size. Small tiles have more faces; large ones fall out of cache.
 */
static const double NANOSECONDS[MAX_TILE_DISCS + 1] = {
    [LEAF_DISCS] = 1.16, 0.5, 0.29, 0.24, 0.235, 0.26, 0.3};

void tiled_estimate(hanoi_plan *plan, const hanoi_options *options)
{
    const unsigned k = plan->tile_discs, large_discs = searched_discs(plan) - k;
    const double ranks = options->ranks.count, tiles = ceil(pow(4, large_discs) / 6) / ranks;
    double live, fill = 0, seconds;
    if (plan->method == HANOI_METHOD_HALFWAY) {
        live = fmin(tiles, 5500 * pow(2.7, large_discs - 9.0) / ranks);
        seconds = live * (7e-5 + 4e-8 * (1 << k));
    } else {
        live = tiles * (large_discs <= 8 ? 0.8 : 0.75);
        fill = fill_bytes(k, options->threads, tiles / 30);
        seconds = tiles * pow(4, k) * 1e-9 * NANOSECONDS[k];
    }
    /* The metric is built from the one of a disc fewer, which is freed before the search. */
    const double search = live * (double)(tile_bytes(k) + 100) + fill;
    plan->bytes =
        BUDGET_OVERHEAD + (double)metric_bytes(k) + fmax(search, 1.1 * (double)metric_bytes(k - 1));
    plan->seconds = (1.2 * pow(5, k - 12.0) + seconds) / options->threads;
}
