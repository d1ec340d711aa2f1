/* Listing the states of the last layer. */
#pragma once

#include "engines/tiled/fill.h"

/* Brings the tally's `farthest` up to date with the jobs that have just been filled and tallied.
 * `farther` if they added a layer. False if memory runs out. */
bool farthest_update(const struct fill *fill, struct inner *inner, bool farther);
