/* Twice the distance between any two face entries of a k-disc tile. */
#pragma once

#include "engines/engine.h"
#include "engines/tiled/tile.h"

/* Relabelling the pegs keeps distances, so four rows for each entry x of face (0,1) give them all.
 * They run to faces (0,1), (0,2), (0,2) backwards, and (2,3). */
enum { ROW_SAME, ROW_ADJACENT, ROW_BACKWARDS, ROW_OPPOSITE, ROWS };

struct metric {
    unsigned k;
    uint8_t *rows;
    uint8_t *nearest; /* for each entry, the least of its distances to each block */
    /* Where in `rows` to find the distances from entry 0 of a face to a block. Entry x has them at
     * x * ROWS << k, exclusive-or that: so a route can lead to the rows of x's complement. */
    uint32_t routes[FACES][FACES << (MAX_TILE_DISCS - BLOCK_DISCS)];
};

/* The distances from an entry to a block. */
static inline const uint8_t *metric_block(const struct metric *metric, unsigned k, uint32_t entry,
                                          unsigned block)
{
    return metric->rows + (entry % (1u << k) * ROWS << k ^ metric->routes[entry >> k][block]);
}

size_t metric_bytes(unsigned k);

/* Allocates it. False if memory runs out. */
bool metric_alloc(struct metric *metric, unsigned k, struct budget *budget);

/* Takes the distances from entry x of face (0,1) to every entry. They serve its complement too. */
void metric_store(struct metric *metric, uint32_t x, const uint8_t *faces);

/* What the searches of one run share. Starts zeroed. */
struct metrics {
    struct metric leaf, tile;
    struct metric larger; /* is being built from `tile` */
    uint32_t sources;     /* the entries of `larger` that have their rows */
};

/* Does under a second's work towards having the metric of k discs in `tile`, and the leaf's. */
hanoi_status metrics_build(struct metrics *metrics, unsigned k, struct workspace *workspace,
                           hanoi_error *error);
/* The share of that work that is done. */
double metrics_share(const struct metrics *metrics, unsigned k);
/* Frees a `struct metrics`, and all that it holds. */
void metrics_free(void *metrics);
