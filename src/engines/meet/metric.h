/* The distances within a tile, worked out as they are needed and shared by all threads. */
#pragma once

#include "engines/meet/table.h"
#include "system/budget.h"

enum { BASE_STATES = 1 << 2 * BASE_DISCS, UNREACHED_STATE = UINT16_MAX };

struct metric {
    struct rules rules;
    struct budget *budget;
    lower_fn *lower;
    sift_fn *sift;
    sum_up_fn *sum_up;
    _Atomic hanoi_status trouble; /* NO_MEMORY, or CHECK_FAILED for an overflow; it stays */

    uint16_t successors[BASE_STATES][FACES]; /* the state itself, if there is no move */
    struct table *_Atomic *rows[MOST_TILE_DISCS + 1];
    struct table *_Atomic *remembered; /* chains by hash; NULL where faces seldom recur */
    _Atomic uint64_t remembered_bytes;
};

/* NULL if memory runs out. */
struct metric *metric_new(const struct rules *rules, hanoi_kernel kernel, struct budget *budget);
void metric_free(struct metric *metric);

/* Makes room for tiles of this size, and forgets faces if they take too much. No other thread may
 * be using the metric. */
void metric_prepare(struct metric *metric, unsigned discs);

/* Explains the trouble, if there is any. */
hanoi_status metric_check(const struct metric *metric, hanoi_error *error);

/* The distances from one state of 6 discs to the others, at least as far as to `goal`. */
void metric_walk(const struct metric *metric, uint64_t from, uint64_t goal,
                 uint16_t distances[BASE_STATES]);

/* A new table of the distances from one state, or NULL in trouble. Give it to budget_free. */
struct table *metric_distances(struct metric *metric, uint64_t from, unsigned discs);

/* The kernel's, with the table summed up and any trouble noted. Takes a NULL row. */
void metric_lower(struct metric *metric, struct table *table, const struct table *row,
                  int32_t distance, unsigned quiet);

/* A face, and each renaming that takes the tile across it to the one that stands for its orbit. */
struct crossing {
    unsigned face, count;
    const struct renaming *renamings[RENAMINGS];
};

/* Lowers `to` by the offers of `from` in the window, and perhaps by later ones. Returns whether
 * there were any. */
bool metric_pass(struct metric *metric, struct table *from, const struct crossing *crossing,
                 struct table *to, struct window window);
