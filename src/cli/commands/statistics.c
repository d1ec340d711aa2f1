#include "statistics.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static int by_value(const void *x, const void *y)
{
    return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

/* The number of samples below the true median is binomial. The interval leaves out as many at each
 * end as keep that tail within 2.5%. */
struct summary summarise(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, by_value);
    struct summary summary = {.median = (samples[(count - 1) / 2] + samples[count / 2]) / 2};
    double chance = pow(0.5, (double)count), tail = chance;
    for (size_t left_out = 0; tail <= 0.025; left_out++) {
        summary = (struct summary){summary.median, true, samples[left_out],
                                   samples[count - 1 - left_out]};
        chance *= (double)(count - left_out) / (double)(left_out + 1);
        tail += chance;
    }
    return summary;
}

/* Scale both sides to a true median of 1. This interval misses only if their own two do not meet.
 *
 * Each of those lies wholly above 1 with probability a <= 2.5%, and wholly below likewise. They
 * miss on opposite sides of 1 with probability 2a^2. To miss above 1, one side's low end must pass
 * the other's high end. Given that it is above 1, a low end is stochastically smaller than its own
 * high end, and at most one of the two high ends is the greater; so both ways together have
 * probability at most a(1-a). The same holds below 1, and the sum is 2a. */
struct interval speedup_interval(struct summary one_thread, struct summary threaded)
{
    assert(one_thread.has_interval && threaded.has_interval);
    return (struct interval){one_thread.low / threaded.high, one_thread.high / threaded.low};
}

double karp_flatt(double speedup, unsigned threads)
{
    return (1 / speedup - 1.0 / threads) / (1 - 1.0 / threads);
}
