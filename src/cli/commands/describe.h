/* A search and its rows, as the objects of a record (docs/formats.md). */
#pragma once

#include "input/puzzle.h"
#include "output/report.h"

/* What a record says was asked of a search. */
json_t *describe_search(const struct settings *settings);
/* Adds the tile size or the split, if there is one. */
json_t *with_shape(json_t *object, unsigned tile_discs, hanoi_split split);
/* Adds the layers of a complete search, and what follows from them. */
json_t *with_layers(json_t *result, const uint64_t *layers, size_t count);
/* What is the same by any route. Only the farthest states need `pegs`. */
json_t *describe_result(const hanoi_row *row, const struct pegs *pegs);
json_t *describe_run(const hanoi_row *row);

/* Turns moves into results. There may be billions, so one row is filled again and again. */
struct listing {
    struct sink sink;
    const char *const *names; /* of the pegs */
    json_t *row, *move, *disc, *from, *to;
};

struct listing listing_begin(struct sink sink, const char *const *names);
hanoi_move_fn listing_add;
void listing_end(struct listing *listing);
