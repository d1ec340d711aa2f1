/* A seed is an offer that improves on its entry. It lowers the tile by its row: the distances from
 * that entry to all others. A row for k discs comes from the same search over four tiles of k - 1,
 * and one for 6 discs from a plain search. Symmetric entries share the bytes of one row.
 *
 * On the one-way cycle, the same few faces cross again and again, but for a constant. There
 * a whole face is passed at once, and the table that spreads from it is remembered. That table too
 * comes from four smaller tiles, since a face is two smaller faces end to end. */
#include "engines/meet/metric.h"

#include "engines/engine.h"
#include "system/parallel.h"

enum {
    CHAINS = (1 << 18) - 64, /* they fill one huge page */
    WINDOWS_PER_QUARTER = 4,
    ROWS_PER_THREAD = 256, /* in one step of building */
    SEEDS_AHEAD = 4,       /* whose rows are prefetched */
    NO_FACE = FACES,
};

static void *noted(struct metric *metric, void *memory)
{
    if (!memory)
        metric->trouble = HANOI_NO_MEMORY;
    return memory;
}

static struct table *new_table(struct metric *metric, unsigned discs)
{
    struct table *table = noted(metric, pool_take(&metric->tables[discs]));
    return table ? table_init(table, metric->rules.faces, discs, 0) : NULL;
}

static void free_table(struct metric *metric, struct table *table)
{
    if (table)
        pool_give(&metric->tables[table->discs], table);
}

/* Ends the making of a table. After trouble, the pools are only closed. */
static struct table *finished(struct metric *metric, struct table *table)
{
    if (metric->trouble)
        return NULL;
    metric->sum_up(table);
    return table;
}

static void lower(struct metric *metric, struct table *table, const struct table *row,
                  int32_t distance, unsigned quiet)
{
    if (table && row && !metric->lower(table, row, distance, quiet))
        metric->trouble = HANOI_CHECK_FAILED;
}

static void lower_and_sum_up(struct metric *metric, struct table *table, const struct table *row,
                             int32_t distance, unsigned quiet)
{
    lower(metric, table, row, distance, quiet);
    metric->sum_up(table);
}

/* ---- From four tiles to one ---- */

static bool new_quarters(struct metric *metric, struct table *quarters[PEGS], unsigned discs)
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

/* Searches the tiles of the largest disc's four pegs to the end, and makes one table of them. */
static struct table *join(struct metric *metric, struct table *quarters[PEGS], unsigned discs)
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

/* ---- Rows ---- */

void metric_walk(const struct metric *metric, uint64_t from, uint64_t goal,
                 uint16_t distances[BASE_STATES])
{
    uint16_t queue[BASE_STATES + 1];
    memset(distances, UINT8_MAX, BASE_STATES * sizeof *distances);
    queue[0] = (uint16_t)from;
    distances[from] = 0;
    for (size_t head = 0, tail = 1; head < tail && queue[head] != goal; head++) {
        const uint16_t *successors = metric->successors[queue[head]];
        const uint16_t distance = distances[queue[head]] + 1;
        for (unsigned face = 0; face < metric->rules.faces; face++) {
            const uint16_t next = queue[tail] = successors[face];
            tail += distances[next] == UNREACHED_STATE;
            distances[next] = MIN(distances[next], distance);
        }
    }
}

static struct table *base_distances(struct metric *metric, uint64_t from)
{
    uint16_t distances[BASE_STATES], block[BLOCK_ENTRIES];
    metric_walk(metric, from, NO_STATE, distances);
    struct table *table = new_table(metric, BASE_DISCS);
    for (unsigned face = 0; table && face < metric->rules.faces; face++) {
        int32_t floor = UNREACHED_STATE, ceiling = 0;
        for (unsigned x = 0; x < BLOCK_ENTRIES; x++) {
            block[x] = distances[entry_state(&metric->rules, face * BLOCK_ENTRIES + x, BASE_DISCS)];
            floor = MIN(floor, block[x]);
            ceiling = MAX(ceiling, block[x]);
        }
        if (ceiling - floor > MOST_SPREAD || ceiling > MOST_SPAN)
            metric->trouble = HANOI_CHECK_FAILED;
        for (unsigned x = 0; x < BLOCK_ENTRIES; x++)
            table->bytes[face * BLOCK_ENTRIES + x] = (uint8_t)(block[x] - floor);
        table->floors[face] = (int16_t)floor;
        table_ceilings(table)[face] = (int16_t)ceiling;
    }
    return finished(metric, table);
}

/* A new table of the distances from one state. */
static struct table *distances_from(struct metric *metric, uint64_t from, unsigned discs)
{
    if (discs == BASE_DISCS)
        return base_distances(metric, from);
    struct table *quarters[PEGS];
    if (new_quarters(metric, quarters, discs))
        metric_start(metric, quarters[from >> 2 * (discs - 1)], smallest_discs(from, discs - 1));
    return join(metric, quarters, discs);
}

void metric_start(struct metric *metric, struct table *table, uint64_t from)
{
    const unsigned discs = table->discs;
    const uint32_t entry = entry_of(&metric->rules, from, discs);
    const bool has_row = entry != NO_ENTRY && discs < metric->built_discs;
    struct table *made = has_row ? NULL : distances_from(metric, from, discs);
    lower_and_sum_up(metric, table, has_row ? metric->rows[discs][entry] : made, 0, NO_FACE);
    free_table(metric, made);
}

/* The row of the entry that `renaming` takes to the entry of `row`. */
static struct table *renamed_row(struct metric *metric, const struct table *row,
                                 const struct renaming *renaming)
{
    struct table *copy = noted(metric, pool_take(&metric->copies[row->discs]));
    if (!copy)
        return NULL;
    *copy = *row;
    for (unsigned face = 0, block = 0; face < metric->rules.faces; face++) {
        const unsigned twist = copy->twist[face] = twist_of(renaming, face, row->discs);
        for (; block < (face + 1) * face_blocks(row); block++)
            copy->floors[block] = row->floors[block ^ twist / 2];
    }
    return copy;
}

/* The least entry of each orbit makes the rows of all. */
static void build_orbit(void *shared, size_t begin, size_t end, unsigned thread)
{
    (void)end, (void)thread;
    struct metric *metric = shared;
    const struct group *group = &metric->rules.symmetries;
    const unsigned discs = metric->built_discs;
    const uint32_t entry = metric->built_entries + (uint32_t)begin;
    for (unsigned i = 1; i < group->order; i++)
        if (renamed_entry(&group->members[i], entry, discs) < entry)
            return;
    struct table **rows = metric->rows[discs];
    rows[entry] = distances_from(metric, entry_state(&metric->rules, entry, discs), discs);
    for (unsigned i = 1; i < group->order && rows[entry]; i++) {
        const struct renaming back = inverse_of(&metric->rules, &group->members[i]);
        const uint32_t image = renamed_entry(&group->members[i], entry, discs);
        rows[image] = rows[image] ? rows[image] : renamed_row(metric, rows[entry], &back);
    }
}

bool metric_build(struct metric *metric, unsigned discs, unsigned threads)
{
    const unsigned k = metric->built_discs, entries = metric->rules.faces << k;
    if (k > (metric->remembered ? BASE_DISCS : discs))
        return false;
    if (!metric->rows[k])
        metric->rows[k] =
            noted(metric, budget_alloc(metric->budget, entries, sizeof(struct table *)));
    const unsigned count = MIN(entries - metric->built_entries, ROWS_PER_THREAD * threads);
    if (!metric->trouble)
        parallel_for(threads, count, 1, build_orbit, metric);
    metric->built_entries = (metric->built_entries + count) % entries;
    metric->built_discs += metric->built_entries == 0;
    return true;
}

static void prefetch_floors(const struct table *row, size_t stride)
{
    for (size_t at = 0; at < sizeof *row + stride * sizeof(int16_t); at += BLOCK_ENTRIES)
        __builtin_prefetch((const char *)row + at);
}

/* Nearest first, so that most offers are no longer seeds when their turn comes. */
static bool pass_seeds(struct metric *metric, struct table *from, const struct crossing *crossing,
                       struct table *to, struct window window)
{
    const unsigned discs = from->discs, face = crossing->face;
    uint16_t offers[1 << MOST_TILE_DISCS];
    const size_t count =
        metric->sift(from, face, to, twist_of(crossing->renamings[0], face, discs), window, offers);
    uint32_t images[RENAMINGS] = {0}; /* of the face's first entry */
    for (unsigned i = 0; i < crossing->count; i++)
        images[i] = renamed_entry(crossing->renamings[i], face << discs, discs);
    for (size_t at = 0; at < count; at++) {
        if (at + SEEDS_AHEAD < count)
            prefetch_floors(metric->rows[discs][images[0] ^ offers[at + SEEDS_AHEAD]], to->stride);
        const int32_t offer = table_distance(from, face << discs | offers[at]) + 1;
        for (unsigned i = 0; i < crossing->count; i++) {
            const uint32_t entry = images[i] ^ offers[at];
            if (offer < table_distance(to, entry))
                lower(metric, to, metric->rows[discs][entry], offer, entry >> discs);
        }
    }
    if (count)
        metric->sum_up(to);
    return count;
}

/* ---- Whole faces ---- */

/* A face of a table, or a half, quarter or smaller part of one, which is a face for fewer discs. */
struct slice {
    const int16_t *floors;
    const uint8_t *bytes;
    unsigned face, discs;
};

static void lower_by_slice(struct metric *metric, struct table *table, struct slice slice,
                           int32_t lift, unsigned quiet);

static struct table *spread(struct metric *metric, struct slice slice, int32_t lift)
{
    if (slice.discs == BASE_DISCS) {
        struct table *table = new_table(metric, BASE_DISCS);
        for (uint32_t x = 0, entry = slice.face * BLOCK_ENTRIES; table && x < BLOCK_ENTRIES; x++)
            if (slice.bytes[x] < table_distance(table, entry + x))
                lower(metric, table, metric->rows[BASE_DISCS][entry + x], slice.bytes[x], NO_FACE);
        return finished(metric, table);
    }
    struct table *quarters[PEGS];
    if (new_quarters(metric, quarters, slice.discs)) {
        struct slice half = {slice.floors, slice.bytes, slice.face, slice.discs - 1};
        lower_by_slice(metric, quarters[FACE[metric->rules.face[slice.face]].c], half, lift,
                       NO_FACE);
        half.floors += 1 << (half.discs - BASE_DISCS);
        half.bytes += 1 << half.discs;
        lower_by_slice(metric, quarters[FACE[metric->rules.face[slice.face]].d], half, lift,
                       NO_FACE);
    }
    return join(metric, quarters, slice.discs);
}

/* No path within a tile improves on a face that came from a table. So what spreads from it has the
 * face itself in its place, and that is the key. */
static bool spreads_from(const struct table *table, struct slice slice, const int16_t *floors)
{
    const size_t blocks = face_blocks(table), first = slice.face * blocks;
    return table->discs == slice.discs && table->source == slice.face &&
           memcmp(table->floors + first, floors, blocks * sizeof *floors) == 0 &&
           memcmp(table->bytes + first * BLOCK_ENTRIES, slice.bytes, blocks * BLOCK_ENTRIES) == 0;
}

static void lower_by_slice(struct metric *metric, struct table *table, struct slice slice,
                           int32_t lift, unsigned quiet)
{
    const size_t blocks = face_blocks(table);
    int16_t floors[MOST_BLOCKS / FACES] = {0}, least = NOTHING;
    for (size_t block = 0; block < blocks; block++)
        least = (int16_t)MIN(least, slice.floors[block]);
    for (size_t block = 0; block < blocks; block++)
        floors[block] = (int16_t)(slice.floors[block] - least);
    const uint64_t hash = XXH3_64bits_withSeed(floors, blocks * sizeof *floors, slice.face) ^
                          XXH3_64bits(slice.bytes, blocks * BLOCK_ENTRIES);
    struct table *_Atomic *chain = &metric->remembered[scale_hash(hash, CHAINS)];
    struct table *known = *chain;
    while (known && !spreads_from(known, slice, floors))
        known = known->next;
    if (!known && (known = spread(metric, slice, -least))) {
        known->source = (uint8_t)slice.face;
        while (!atomic_compare_exchange_weak(chain, &known->next, known))
            continue;
        metric->remembered_bytes += table_size(metric->rules.faces, slice.discs);
    }
    lower_and_sum_up(metric, table, known, lift + least, quiet);
}

static bool pass_face(struct metric *metric, struct table *from, unsigned face, struct table *to,
                      struct window window)
{
    metric->sift(from, face, to, 0, window, NULL);
    if (table_due(from, face) >= window.end)
        return false;
    const size_t blocks = face_blocks(from), first = face * blocks;
    const struct slice slice = {from->floors + first, from->bytes + first * BLOCK_ENTRIES, face,
                                from->discs};
    lower_by_slice(metric, to, slice, from->base + 1, face);
    for (size_t block = first; block < first + blocks; block++)
        table_news(from)[block] = NOTHING;
    from->news[face] = NOTHING;
    return true;
}

bool metric_pass(struct metric *metric, struct table *from, const struct crossing *crossing,
                 struct table *to, struct window window)
{
    return metric->remembered ? pass_face(metric, from, crossing->face, to, window)
                              : pass_seeds(metric, from, crossing, to, window);
}

/* ---- Housekeeping ---- */

struct metric *metric_new(const struct rules *rules, hanoi_kernel kernel, struct budget *budget)
{
    struct metric *metric = budget_alloc(budget, 1, sizeof *metric);
    if (!metric)
        return NULL;
    metric->rules = *rules;
    metric->budget = budget;
    metric->built_discs = BASE_DISCS;
    metric->lower = PICK_VARIANT(table_lower, kernel);
    metric->sift = PICK_VARIANT(table_sift, kernel);
    metric->sum_up = PICK_VARIANT(table_sum_up, kernel);
    for (unsigned state = 0; state < BASE_STATES; state++)
        for (unsigned face = 0; face < rules->faces; face++) {
            const uint64_t next = across(rules, state, BASE_DISCS, face);
            metric->successors[state][face] = (uint16_t)(next == NO_STATE ? state : next);
        }
    for (unsigned k = BASE_DISCS; k <= MOST_TILE_DISCS; k++) {
        pool_open(&metric->tables[k], budget, table_size(rules->faces, k));
        pool_open(&metric->copies[k], budget,
                  sizeof(struct table) +
                      round_up(rules->faces << (k - BASE_DISCS), SCAN) * sizeof(int16_t));
    }
    if (rules->is_cycle)
        metric->remembered =
            noted(metric, budget_alloc(budget, CHAINS, sizeof *metric->remembered));
    return metric;
}

void metric_trim(struct metric *metric)
{
    if (metric->remembered_bytes <= metric->budget->limit / METRIC_PARTS)
        return;
    for (size_t chain = 0; chain < CHAINS; chain++)
        for (struct table *table; (table = metric->remembered[chain]);) {
            metric->remembered[chain] = table->next;
            free_table(metric, table);
        }
    metric->remembered_bytes = 0;
}

hanoi_status metric_check(const struct metric *metric, hanoi_error *error)
{
    if (metric->trouble == HANOI_NO_MEMORY)
        return budget_exceeded(metric->budget, "the tiles", error);
    return metric->trouble ? FAIL(error, HANOI_CHECK_FAILED, "a distance overflowed its table")
                           : HANOI_OK;
}

void metric_free(struct metric *metric)
{
    if (!metric)
        return;
    budget_free(metric->remembered);
    for (unsigned k = BASE_DISCS; k <= MOST_TILE_DISCS; k++) {
        pool_close(&metric->tables[k]);
        pool_close(&metric->copies[k]);
        budget_free(metric->rows[k]);
    }
    budget_free(metric);
}
