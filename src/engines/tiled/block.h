/* A block of entries, as the kernels see it. */
#pragma once

#include "engines/simd.h"
#include "engines/tiled/tile.h"

enum { PER_BLOCK = BLOCK / WIDTH };

/* Its greatest byte. */
INLINE uint8_t block_ceiling(const bytes *block)
{
    bytes headroom = ~block[0];
    for (unsigned v = 1; v < PER_BLOCK; v++)
        headroom = least(headroom, ~block[v]);
    return (uint8_t)~least_byte(headroom);
}
