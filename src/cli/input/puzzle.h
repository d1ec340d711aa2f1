/* The puzzle that the command line, or a record's request, describes. */
#pragma once

#include "output/message.h"
#include "pegs.h"
#include "settings.h"

#include <jansson.h>

/* It points into itself, so it cannot be copied. */
struct puzzle {
    hanoi_puzzle ends;
    const hanoi_graph *graph; /* NULL if every move is allowed */
    struct pegs pegs;
    uint8_t from[HANOI_MAX_DISCS], to[HANOI_MAX_DISCS];
    hanoi_graph arcs;
};

/* Reads --pegs, --peg-names, --from, --to and --graph. `discs` counts unless states come without
 * --n or a range; beside those, a state of one peg is a whole tower. A state that is not given is a
 * tower on the first peg, or on the last. */
hanoi_status puzzle_read(struct puzzle *puzzle, const struct settings *settings, unsigned discs,
                         hanoi_error *error);

/* A new string, in a form that --from takes. */
json_t *spell_state(const struct pegs *pegs, const uint8_t *state, unsigned discs);

/* What a record says was asked. States, names and graphs stand as they were typed. */
json_t *describe_range(const hanoi_request *request);
json_t *describe_puzzle(const struct settings *settings);
