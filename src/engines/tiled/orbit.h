/* Which tile lies across a face, and the symmetry that stores one tile for each orbit under the six
 * relabellings of pegs 1-3. `discs` counts the discs in an id. */
#pragma once

#include "engines/tiled/tile.h"

struct link link_across(uint64_t id, unsigned discs, unsigned face);

/* The same, to the stored member of the neighbour's orbit. */
struct link link_to_orbit(uint64_t id, unsigned discs, unsigned face);

/* New names for the pegs. An orbit of m tiles is the stored one under each of the first m. */
static const uint8_t SYMMETRIES[6][4] = {{0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2},
                                         {0, 1, 3, 2}, {0, 2, 1, 3}, {0, 3, 2, 1}};

/* The id with each peg p called names[p]. */
uint64_t relabel(uint64_t id, unsigned discs, const uint8_t names[4]);

/* The number of tiles that a stored one stands for. */
unsigned orbit_size(uint64_t id, unsigned discs);
