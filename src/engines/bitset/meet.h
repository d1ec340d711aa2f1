/* Bidirectional search: layers grow from both ends of a puzzle until they share a state. */
#pragma once

#include "engines/bitset/trail.h"

struct meet {
    struct workspace workspace;
    struct coding coding;
    struct trail forward, backward;
    uint64_t code; /* the least state that both last layers hold */
};

/* Call meet_close whatever the status. */
hanoi_status meet_search(struct meet *meet, const hanoi_puzzle *puzzle,
                         const hanoi_options *options, hanoi_error *error);
void meet_close(struct meet *meet);

static inline size_t meet_distance(const struct meet *meet)
{
    return trail_length(&meet->forward) + trail_length(&meet->backward) - 2;
}
