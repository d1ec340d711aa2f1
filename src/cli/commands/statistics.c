#include "statistics.h"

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

double karp_flatt(double speedup, unsigned threads)
{
    return (1 / speedup - 1.0 / threads) / (1 - 1.0 / threads);
}
