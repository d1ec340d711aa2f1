#include "engines/tiled/orbit.h"

struct link link_across(uint64_t id, unsigned discs, unsigned face)
{
    const uint64_t other = tile_across(id, discs, face);
    return (struct link){.id = other, .face = (uint8_t)face, .exists = other != id};
}

/* The stored tile has pegs 1-3 in decreasing order of their discs. */
struct link link_to_orbit(uint64_t id, unsigned discs, unsigned face)
{
    struct link link = link_across(id, discs, face);
    uint64_t on[4];
    for (unsigned peg = 1; peg < 4; peg++)
        on[peg] = discs_on(link.id, discs, peg);
    unsigned name[4] = {0};
    name[1] = 1u + (on[2] > on[1]) + (on[3] > on[1]);
    name[2] = 1u + (on[1] >= on[2]) + (on[3] > on[2]);
    name[3] = 6 - name[1] - name[2];
    const unsigned c = name[FACE[face].c], d = name[FACE[face].d];
    link.id = on[1] * name[1] + on[2] * name[2] + on[3] * name[3];
    link.face = (uint8_t)face_on(c, d);
    link.reversed = c > d;
    return link;
}

uint64_t relabel(uint64_t id, unsigned discs, const uint8_t names[4])
{
    uint64_t renamed = 0;
    for (unsigned peg = 0; peg < 4; peg++)
        renamed |= discs_on(id, discs, peg) * names[peg];
    return renamed;
}

unsigned orbit_size(uint64_t id, unsigned discs)
{
    return discs_on(id, discs, 2) ? 6 : discs_on(id, discs, 1) ? 3 : 1;
}
