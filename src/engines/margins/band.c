#include "engines/margins/band.h"

#include "engines/margins/sweep.h"

#include <math.h>

/* Slope 2^j serves the towers up to C(pegs + j - 1, j + 1). This only chooses what to search: the
 * bound that comes of it is true for any tower. */
static unsigned band_end(unsigned pegs, unsigned slope)
{
    unsigned discs = pegs - 1;
    for (unsigned j = 1; 1u << j <= slope; j++)
        discs = discs * (pegs + j - 1) / (j + 1);
    return discs;
}

unsigned band_slope(unsigned pegs, unsigned discs)
{
    unsigned slope = discs < pegs - 1 ? 0 : 2;
    while (slope && discs > band_end(pegs, slope))
        slope *= 2;
    return slope;
}

unsigned band_reach(unsigned pegs)
{
    return band_end(pegs, pegs == 3 ? MAX_SLOPE : pegs <= 5 ? 8 : pegs <= 7 ? 4 : 2);
}

/* From the runs in docs/performance.md. The last line covers every other band in reach. */
static const struct measured {
    unsigned pegs, slope;
    uint32_t arrangements;
    double table_mib, least_table_mib, other_mib, core_seconds, states;
} MEASURED[] = {
    {5, 8, 1 << 22, 3584, 2048, 3300, 760, 3.55e8},
    {7, 4, 1 << 21, 1024, 256, 500, 27, 1.02e7},
    {0, 0, 1 << 12, 4, 1, 7, 0.1, 5e4},
};

struct cost band_cost(unsigned pegs, unsigned slope, const hanoi_options *options)
{
    const struct measured *run = MEASURED;
    while (run->pegs && (run->pegs != pegs || run->slope != slope))
        run++;
    const double mib = 1 << 20, threads = MIN(options->threads, MAX_WORKERS);
    /* Each thread has a page begun for each part, and room to merge one. */
    const double thread_mib = fmin(run->table_mib / 32, 16);
    const double other = BUDGET_OVERHEAD + (run->other_mib + threads * thread_mib) * mib;
    const double table = fmax(run->least_table_mib * mib,
                              fmin(run->table_mib * mib, (double)options->memory - other));
    return (struct cost){.arrangements = run->arrangements,
                         .table_bytes = (size_t)table,
                         .bytes = other + table,
                         .seconds = run->core_seconds / threads,
                         .states = run->states};
}
