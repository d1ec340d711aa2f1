/* What a scaling study says of its samples. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct summary {
    double median;
    bool has_interval; /* from 6 samples up */
    double low, high;  /* hold the true median with at least 95% probability, whatever the noise */
};

/* Sorts the samples. */
struct summary summarise(double *samples, size_t count);

/* The serial fraction that Amdahl's law would need to explain a speed-up (Karp and Flatt, 1990). */
double karp_flatt(double speedup, unsigned threads);
