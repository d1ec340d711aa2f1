/* A tile's seeds, in increasing order: by level, then face, then entry. */
#pragma once

#include "engines/tiled/kernel.h"

/* Returns their number. `scratch` and `seeds` need room for every entry of the tile.
 *
 * With `true_pegs`, the pegs get names that depend only on the seeds, so that mirror images give
 * one list. Any names give the same layer counts; a tie merely hides a likeness. */
size_t seeds_list(struct tile *tile, unsigned k, const struct kernel *kernel, uint8_t true_pegs[4],
                  uint32_t *scratch, uint32_t *seeds);
