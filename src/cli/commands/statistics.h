/* What a scaling study says of its samples. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FEWEST_INTERVAL_RUNS = 6 }; /* 5 all fall on one side of their median 1 time in 16 */

struct summary {
    double median;
    bool has_interval; /* from FEWEST_INTERVAL_RUNS up */
    double low, high;  /* hold the true median with at least 95% probability, whatever the noise */
};

/* Sorts the samples. */
struct summary summarise(double *samples, size_t count);

struct interval {
    double low, high;
};

/* Holds the ratio of the true medians with at least 95% probability, whatever the noise on each
 * side, if the runs are independent. Both sides need has_interval, from as many runs. */
struct interval speedup_interval(struct summary one_thread, struct summary threaded);

/* The serial fraction that Amdahl's law would need to explain a speed-up (Karp and Flatt, 1990). */
double karp_flatt(double speedup, unsigned threads);
