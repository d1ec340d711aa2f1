/* The search over four tiles, on one thread, that makes one tile of a disc more. */
#include "engines/meet/making.h"

enum { WINDOWS_PER_QUARTER = 4 };

bool new_quarters(struct metric *metric, struct table *quarters[PEGS], unsigned discs)
{
    for (unsigned peg = 0; peg < PEGS; peg++)
        quarters[peg] = new_table(metric, discs - 1);
    return !metric->trouble;
}

/* Passes what is due across each face that the largest disc can cross. Returns the next level. */
static int32_t sweep(struct metric *metric, struct table *quarters[PEGS], struct window window)
{
    const struct rules *rules = &metric->rules;
    struct crossing crossing = {.count = 1, .renamings = {rules->symmetries.members}};
    int32_t level = NEVER;
    for (unsigned from = 0; from < PEGS; from++)
        for (crossing.face = 0; crossing.face < rules->faces; crossing.face++) {
            const uint64_t to = across(rules, from, 1, crossing.face);
            if (to == NO_STATE)
                continue;
            if (table_due(quarters[from], crossing.face) < window.end &&
                metric_pass(metric, quarters[from], &crossing, quarters[to], window))
                level = window.level;
            level = MIN(level, table_due(quarters[from], crossing.face));
        }
    return level;
}

static void copy_face(struct table *table, unsigned at, struct table *quarter, unsigned face)
{
    const size_t blocks = face_blocks(quarter), first = face * blocks;
    memcpy(table->floors + at, quarter->floors + first, blocks * sizeof(int16_t));
    memcpy(table_ceilings(table) + at, table_ceilings(quarter) + first, blocks * sizeof(int16_t));
    memcpy(table->bytes + (size_t)at * BLOCK_ENTRIES, quarter->bytes + first * BLOCK_ENTRIES,
           blocks * BLOCK_ENTRIES);
}

struct table *join_quarters(struct metric *metric, struct table *quarters[PEGS], unsigned discs)
{
    int32_t span = NOTHING;
    for (unsigned peg = 0; peg < PEGS && !metric->trouble; peg++)
        span = MIN(span, quarters[peg]->top);
    const int32_t width = MIN(span / WINDOWS_PER_QUARTER + 1, WIDEST_WINDOW);
    for (struct window window = {0}; window.level < NEVER && !metric->trouble;) {
        window.level = sweep(metric, quarters, window);
        window.end = window.level < window.end ? window.end : window.level + width;
    }
    struct table *table = new_table(metric, discs);
    for (unsigned face = 0; face < metric->rules.faces && !metric->trouble; face++) {
        const struct face pegs = FACE[metric->rules.face[face]];
        const unsigned half = face_blocks(table) / 2;
        copy_face(table, 2 * face * half, quarters[pegs.c], face);
        copy_face(table, (2 * face + 1) * half, quarters[pegs.d], face);
    }
    for (unsigned peg = 0; peg < PEGS; peg++)
        free_table(metric, quarters[peg]);
    return finished(metric, table);
}
