/* Twice the distance between any two face entries of a k-disc tile. */
#pragma once

#include "engines/tiled/tile.h"
#include "system/budget.h"

/* By symmetry, four rows for each entry x of face (0,1) give them all. They run to faces (0,1),
 * (0,2), (0,2) backwards, and (2,3). */
enum { ROW_SAME, ROW_ADJACENT, ROW_BACKWARDS, ROW_OPPOSITE, ROWS };

struct metric {
    unsigned k;
    uint8_t *rows;
    uint8_t *nearest; /* for each entry, the least of its distances to each block */
    uint32_t route[FACES][FACES];
};

/* Where in `rows` the distances from entry x of one face to all of another begin. */
static inline uint32_t metric_row(const struct metric *metric, unsigned k, unsigned from,
                                  uint32_t x, unsigned to)
{
    return (x * ROWS ^ metric->route[from][to]) << k;
}

struct metrics {
    struct metric leaf, tile;
};

struct kernel;

/* Builds on what `metrics` holds, until it has the leaf's metric and the one for k discs. */
bool metrics_prepare(struct metrics *metrics, unsigned k, const struct kernel *kernel,
                     struct budget *budget, unsigned threads);
void metrics_release(struct metrics *metrics);

size_t metric_bytes(unsigned k);
