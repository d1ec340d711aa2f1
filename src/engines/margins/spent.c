#include "engines/margins/spent.h"

#include "system/numbers.h"

#include <string.h>

enum { FAR = UINT8_MAX };

static void reach_neighbours(uint8_t *distances, uint32_t size, unsigned pegs, uint32_t state)
{
    unsigned uncovered = (1u << pegs) - 1;
    for (uint32_t unit = 1, rest = state; unit < size && uncovered; unit *= pegs, rest /= pegs) {
        const unsigned from = rest % pegs;
        if (!(uncovered >> from & 1))
            continue;
        uncovered ^= 1u << from;
        for (unsigned targets = uncovered; targets; targets &= targets - 1) {
            uint8_t *distance = &distances[state - from * unit + lowest_bit(targets) * unit];
            *distance = (uint8_t)MIN(*distance, distances[state] + 1);
        }
    }
}

/* e, by a plain BFS. It serves fewer discs too, as larger ones on A are in nobody's way. Beyond
 * `deepest` it stays FAR, where a set has spent nothing. */
static void find_distances(uint8_t *distances, uint32_t size, unsigned pegs, unsigned deepest)
{
    const uint8_t *end = distances + size;
    memset(distances + 1, FAR, size - 1);
    for (int depth = 0; depth < (int)deepest; depth++)
        for (const uint8_t *at = distances; (at = memchr(at, depth, (size_t)(end - at))); at++)
            reach_neighbours(distances, size, pegs, (uint32_t)(at - distances));
}

/* S is all the discs, or else lies within an arrangement of one disc fewer. */
static void fill_values(const struct spent *spent, unsigned discs, unsigned pegs, unsigned slope,
                        const uint8_t *distances)
{
    const uint8_t *fewer = spent->values + spent->first[discs - 1];
    const uint32_t size = spent->first[discs + 1] - spent->first[discs];
    for (uint32_t state = 0; state < size; state++) {
        int whole = (int)(slope * discs) - distances[state], part = 0;
        for (uint32_t unit = 1, below = 0, above = state; unit < size; unit *= pegs) {
            const unsigned peg = above % pegs;
            above /= pegs;
            whole -= peg == 0;
            part = MAX(part, fewer[below + above * unit]);
            below += peg * unit;
        }
        spent->values[spent->first[discs] + state] = (uint8_t)MAX(whole, part);
    }
}

bool spent_build(struct spent *spent, unsigned pegs, unsigned slope, uint32_t most,
                 struct budget *budget)
{
    uint32_t size = 1;
    *spent = (struct spent){.first = {0, 1}};
    while (spent->window < MAX_WINDOW && size <= most / pegs && slope * (spent->window + 1) < FAR) {
        size *= pegs;
        spent->window++;
        spent->first[spent->window + 1] = spent->first[spent->window] + size;
    }
    spent->ones = budget_alloc(budget, 1u << spent->window, sizeof *spent->ones);
    spent->values = budget_alloc(budget, spent->first[spent->window + 1], 1);
    uint8_t *distances = budget_alloc(budget, size, 1);
    const bool allocated = spent->ones && spent->values && distances;
    if (allocated) {
        for (uint32_t set = 1; set < 1u << spent->window; set++)
            spent->ones[set] = spent->ones[set / 2] * pegs + set % 2;
        find_distances(distances, size, pegs, slope * spent->window);
        for (unsigned discs = 1; discs <= spent->window; discs++)
            fill_values(spent, discs, pegs, slope, distances);
    }
    budget_free(distances);
    return allocated;
}

void spent_free(const struct spent *spent)
{
    budget_free(spent->ones);
    budget_free(spent->values);
}
