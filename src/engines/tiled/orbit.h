/* Which tile lies across a face, and the symmetry that stores one tile for each orbit under the six
 * relabellings of pegs 1-3. `discs` counts the discs in an id. */
#pragma once

#include "engines/tiled/tile.h"

struct link link_across(uint64_t id, unsigned discs, unsigned face);

/* The same, to the stored member of the neighbour's orbit. */
struct link link_to_orbit(uint64_t id, unsigned discs, unsigned face);

/* The number of tiles that a stored one stands for. */
unsigned orbit_size(uint64_t id, unsigned discs);
