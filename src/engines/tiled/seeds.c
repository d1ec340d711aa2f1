#include "engines/tiled/seeds.h"

static uint64_t scramble(uint64_t seed)
{
    seed *= 0x9e3779b97f4a7c15u;
    return seed * (seed >> 32);
}

/* order[i] is the peg to call i. Each peg is marked by which discs it holds in each seed. */
static void order_pegs(const uint64_t mark[4], uint8_t order[4])
{
    for (unsigned peg = 0; peg < 4; peg++) {
        unsigned place = 0;
        for (unsigned other = 0; other < 4; other++)
            place += mark[other] < mark[peg] || (mark[other] == mark[peg] && other < peg);
        order[place] = (uint8_t)peg;
    }
}

size_t seeds_list(struct tile *tile, unsigned k, const struct kernel *kernel, uint8_t true_pegs[4],
                  uint32_t *scratch, uint32_t *seeds)
{
    const uint8_t *distances = tile_distances(tile, k);
    const uint32_t in_face = (1u << k) - 1;
    const size_t count = kernel->find_seeds(tile, k, scratch);
    uint32_t start[TILE_SPAN + 2] = {0};
    size_t first[FACES + 1] = {0};
    uint64_t mark[4] = {0};
    for (unsigned face = 0; face < FACES; face++) {
        uint64_t on_c = 0, on_d = 0;
        size_t i = first[face];
        for (; i < count && scratch[i] >> k == face; i++) {
            const unsigned level = distances[scratch[i]] / 2;
            start[level + 1]++;
            scratch[i] = seed_at(level, scratch[i] & in_face);
            on_c += scramble(scratch[i] ^ in_face);
            on_d += scramble(scratch[i]);
        }
        first[face + 1] = i;
        mark[FACE[face].c] += on_c;
        mark[FACE[face].d] += on_d;
    }
    for (unsigned level = 1; start[level - 1] < count; level++)
        start[level] += start[level - 1];

    uint8_t order[4] = {0, 1, 2, 3};
    if (true_pegs) {
        order_pegs(mark, order);
        memcpy(true_pegs, order, sizeof order);
    }
    for (unsigned face = 0; face < FACES; face++) {
        const unsigned c = order[FACE[face].c], d = order[FACE[face].d], old = face_on(c, d);
        const uint32_t change = face << k | (c > d ? in_face : 0);
        for (size_t i = first[old], j = first[old + 1]; j-- > first[old]; i++) {
            const uint32_t seed = scratch[c > d ? j : i];
            seeds[start[seed_level(seed)]++] = seed ^ change;
        }
    }
    return count;
}
