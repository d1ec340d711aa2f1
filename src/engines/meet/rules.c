#include "engines/meet/rules.h"

#include "terms.h"

#include <string.h>

/* What `pegs` does to the faces, which it must permute. */
static struct renaming renaming_of(const struct rules *rules, const uint8_t pegs[PEGS])
{
    struct renaming renaming = {0};
    memcpy(renaming.peg, pegs, PEGS);
    for (unsigned face = 0; face < rules->faces; face++) {
        const uint8_t c = pegs[FACE[rules->face[face]].c], d = pegs[FACE[rules->face[face]].d];
        renaming.flips[face] = c > d;
        while (rules->face[renaming.face[face]] != face_on(c, d))
            renaming.face[face]++;
    }
    return renaming;
}

struct renaming inverse_of(const struct rules *rules, const struct renaming *renaming)
{
    uint8_t pegs[PEGS] = {0};
    for (unsigned peg = 0; peg < PEGS; peg++)
        pegs[renaming->peg[peg]] = (uint8_t)peg;
    return renaming_of(rules, pegs);
}

struct renaming composed(const struct rules *rules, const struct renaming *first,
                         const struct renaming *second)
{
    uint8_t pegs[PEGS];
    for (unsigned peg = 0; peg < PEGS; peg++)
        pegs[peg] = second->peg[first->peg[peg]];
    return renaming_of(rules, pegs);
}

static void classify(struct rules *rules, const uint8_t pegs[PEGS])
{
    bool keeps = true, reverses = true;
    for (unsigned a = 0; a < PEGS; a++)
        for (unsigned b = 0; b < PEGS; b++) {
            keeps &= rules->allows[pegs[a]][pegs[b]] == rules->allows[a][b];
            reverses &= rules->allows[pegs[a]][pegs[b]] == rules->allows[b][a];
        }
    if (keeps)
        rules->symmetries.members[rules->symmetries.order++] = renaming_of(rules, pegs);
    if (reverses)
        rules->mirrors.members[rules->mirrors.order++] = renaming_of(rules, pegs);
}

void rules_init(struct rules *rules, const hanoi_graph *graph, bool reversed)
{
    *rules = (struct rules){0};
    unsigned arcs = 0;
    for (unsigned a = 0; a < PEGS; a++)
        for (unsigned b = 0; b < PEGS; b++) {
            rules->allows[a][b] = reversed ? graph_allows(graph, b, a) : graph_allows(graph, a, b);
            arcs += rules->allows[a][b];
        }
    rules->is_cycle = arcs == PEGS; /* as the graph is strongly connected */
    for (unsigned face = 0; face < FACES; face++)
        if (rules->allows[FACE[face].a][FACE[face].b] || rules->allows[FACE[face].b][FACE[face].a])
            rules->face[rules->faces++] = (uint8_t)face;
    for (unsigned abc = 0; abc < PEGS * PEGS * PEGS; abc++) {
        const uint8_t a = (uint8_t)(abc / PEGS / PEGS), b = abc / PEGS % PEGS, c = abc % PEGS;
        if (a != b && b != c && c != a)
            classify(rules, (uint8_t[]){a, b, c, a ^ b ^ c});
    }
}

struct group stabiliser_of(const struct rules *rules, uint64_t state, unsigned discs)
{
    struct group group = {0};
    for (unsigned i = 0; i < rules->symmetries.order; i++)
        if (renamed(state, discs, rules->symmetries.members[i].peg) == state)
            group.members[group.order++] = rules->symmetries.members[i];
    return group;
}

const struct renaming *mirror_between(const struct rules *rules, uint64_t state, uint64_t other,
                                      unsigned discs)
{
    for (unsigned i = 0; i < rules->mirrors.order; i++) {
        const struct renaming *mirror = &rules->mirrors.members[i];
        if (renamed(state, discs, mirror->peg) == other &&
            memcmp(inverse_of(rules, mirror).peg, mirror->peg, PEGS) == 0)
            return mirror;
    }
    return NULL;
}

uint32_t entry_of(const struct rules *rules, uint64_t state, unsigned k)
{
    for (uint32_t face = 0; face < rules->faces; face++) {
        uint32_t entry = face << k;
        for (unsigned disc = 0; disc < k; disc++)
            entry |= (uint32_t)((state >> 2 * disc & 3) == FACE[rules->face[face]].d) << disc;
        if (entry_state(rules, entry, k) == state)
            return entry;
    }
    return NO_ENTRY;
}
