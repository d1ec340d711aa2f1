/* The face search inside one tile, on one thread, with smaller tiles as its parts. */
#pragma once

#include "engines/tiled/kernel.h"

struct inner {
    unsigned k;                  /* of the whole tile */
    const struct metric *metric; /* of the parts */
    const struct kernel *kernel;
    char *parts;
    struct part_state *states;
    uint16_t *live;
};

bool inner_open(struct inner *inner, unsigned k, const struct metric *metric,
                const struct kernel *kernel, struct budget *budget);
void inner_close(struct inner *inner);

/* Sees each part once, when its faces are final. */
typedef void part_fn(void *user, struct tile *part);

/* The seeds are in increasing order, from level 0. */
void inner_search(struct inner *inner, const uint32_t *seeds, size_t count, part_fn *on_part,
                  void *user);
