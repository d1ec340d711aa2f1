/* The distance between two states that differ in a disc larger than a tile's, and a state between
 * them on a shortest path. */
#pragma once

#include "engines/meet/side.h"

/* A state at which the two sides have met. */
struct encounter {
    uint64_t state;
    int32_t distance, length; /* from the start to the state, and through it to the goal */
};

struct meeting {
    /* Set by the caller. */
    struct stock *stock;
    struct metric *forward, *backward; /* the second is NULL if the graph has a mirror */
    uint64_t from, to;
    unsigned discs, tile_discs;
    int32_t expected; /* the length, if it is known already; else 0 */

    /* The far side searches from the goal, against the arcs, with the pegs renamed by the mirror.
     * If that makes it the near side, they are one. */
    struct side sides[2], *near, *far, *busy;
    struct renaming mirror;
    struct encounter best;
};

hanoi_status meeting_start(struct meeting *meeting, hanoi_error *error);
hanoi_status meeting_step(struct meeting *meeting, hanoi_error *error);
/* Then `best` is on a shortest path, and is at neither end unless that has one move. */
bool meeting_is_over(const struct meeting *meeting);
/* No path is shorter. */
int32_t meeting_lower_bound(const struct meeting *meeting);

void meeting_save(const struct meeting *meeting, struct archive *archive);
hanoi_status meeting_load(struct meeting *meeting, struct archive *archive, hanoi_error *error);
void meeting_close(struct meeting *meeting);
