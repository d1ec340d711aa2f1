/* The metric of one block's worth of discs comes from a plain BFS. Each larger one comes from the
 * face search, with the four tiles of one disc fewer as parts. */
#include "engines/tiled/metric.h"

#include "engines/tiled/inner.h"
#include "engines/tiled/orbit.h"
#include "system/parallel.h"

static size_t row_bytes(unsigned k)
{
    return (size_t)ROWS << 2 * k;
}

static size_t nearest_bytes(unsigned k)
{
    return tile_entries(k) * tile_blocks(k);
}

size_t metric_bytes(unsigned k)
{
    return row_bytes(k) + nearest_bytes(k);
}

/* A target that shares the source's peg d is reached from the complementary entry, and its row runs
 * backwards when the shared peg is its own d. */
static uint32_t route(unsigned k, struct face from, struct face to)
{
    const bool shares_c = from.c == to.c || from.c == to.d;
    const bool shares_d = from.d == to.c || from.d == to.d;
    if (shares_c == shares_d)
        return shares_c ? ROW_SAME : ROW_OPPOSITE;
    const uint32_t complement = shares_d ? ((1u << k) - 1) * ROWS : 0;
    return complement | ((shares_c ? from.c : from.d) == to.c ? ROW_ADJACENT : ROW_BACKWARDS);
}

static bool metric_new(struct metric *metric, unsigned k, struct budget *budget)
{
    *metric = (struct metric){.k = k, .rows = budget_alloc(budget, metric_bytes(k), 1)};
    metric->nearest = metric->rows ? metric->rows + row_bytes(k) : NULL;
    for (unsigned from = 0; from < FACES; from++)
        for (unsigned to = 0; to < FACES; to++)
            metric->route[from][to] = route(k, FACE[from], FACE[to]);
    return metric->rows;
}

static void copy_row(struct metric *metric, uint32_t x, unsigned row, const uint8_t *restrict face,
                     bool backwards)
{
    const size_t size = (size_t)1 << metric->k;
    uint8_t *restrict target = metric->rows + (x * ROWS + row) * size;
    if (!backwards)
        memcpy(target, face, size);
    for (size_t y = 0; backwards && y < size; y += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, face + size - sizeof word - y, sizeof word);
        word = __builtin_bswap64(word);
        memcpy(target + y, &word, sizeof word);
    }
}

/* `faces` holds the metric from entry x of face (0,1) to every entry. Swapping pegs 0 and 1 makes
 * it serve the complementary entry too. */
static void store_rows(struct metric *metric, uint32_t x, const uint8_t *faces)
{
    const unsigned k = metric->k;
    for (unsigned peg = 0; peg < 2; peg++, x ^= (1u << k) - 1) {
        copy_row(metric, x, ROW_SAME, faces + (face_on(0, 1) << k), peg == 1);
        copy_row(metric, x, ROW_ADJACENT, faces + (face_on(peg, 2) << k), false);
        copy_row(metric, x, ROW_BACKWARDS, faces + (face_on(peg, 2) << k), true);
        copy_row(metric, x, ROW_OPPOSITE, faces + (face_on(2, 3) << k), false);
    }
}

/* Fills `nearest` for entries x and its complement, on every face, from their rows. */
static void store_nearest(struct metric *metric, uint32_t x)
{
    const unsigned k = metric->k;
    const size_t blocks = (size_t)1 << (k - BLOCK_DISCS);
    const uint32_t sources[2] = {x, x ^ ((1u << k) - 1)};
    uint8_t least[2][ROWS << (MAX_TILE_DISCS - BLOCK_DISCS)];
    for (unsigned i = 0; i < 2; i++)
        for (size_t block = 0; block < ROWS * blocks; block++) {
            const uint8_t *bytes = metric->rows + (sources[i] * ROWS << k) + block * BLOCK;
            uint8_t nearest = UNREACHED;
            for (unsigned y = 0; y < BLOCK; y++)
                nearest = MIN(nearest, bytes[y]);
            least[i][block] = nearest;
        }
    for (unsigned i = 0; i < 2; i++)
        for (unsigned from = 0; from < FACES; from++)
            for (unsigned to = 0; to < FACES; to++) {
                const uint32_t way = metric->route[from][to];
                memcpy(metric->nearest + (from << k | sources[i]) * tile_blocks(k) + to * blocks,
                       least[i ^ (way >= ROWS)] + way % ROWS * blocks, blocks);
            }
}

static void build_smallest(struct metric *metric)
{
    enum { K = BLOCK_DISCS, STATES = 1 << 2 * K };
    uint16_t next[STATES][FACES], queue[STATES];
    for (unsigned state = 0; state < STATES; state++)
        for (unsigned face = 0; face < FACES; face++)
            next[state][face] = (uint16_t)link_across(state, K, face).id;
    for (uint32_t x = 0; x < BLOCK / 2; x++) {
        uint8_t twice[STATES], faces[FACES * BLOCK];
        memset(twice, UNREACHED, sizeof twice);
        queue[0] = (uint16_t)face_state(face_on(0, 1), x, K);
        twice[queue[0]] = 0;
        for (size_t head = 0, tail = 1; head < tail; head++)
            for (unsigned face = 0; face < FACES; face++) {
                const uint16_t state = next[queue[head]][face];
                if (twice[state] == UNREACHED) {
                    twice[state] = twice[queue[head]] + 2;
                    queue[tail++] = state;
                }
            }
        for (unsigned entry = 0; entry < FACES * BLOCK; entry++)
            faces[entry] = twice[face_state(entry / BLOCK, entry % BLOCK, K)];
        store_rows(metric, x, faces);
        store_nearest(metric, x);
    }
}

struct builder {
    struct metric *metric;
    struct inner inner;
    uint8_t *faces;
};

/* A part whose one larger disc is on peg c or d of a face holds that half of the face. */
static void copy_part(void *user, struct tile *part)
{
    const struct builder *builder = user;
    const unsigned k = builder->inner.metric->k;
    const uint8_t base = (uint8_t)(2 * part->base);
    for (unsigned face = 0; face < FACES; face++) {
        if (part->id != FACE[face].c && part->id != FACE[face].d)
            continue;
        const uint8_t *restrict source = tile_distances(part, k) + (face << k);
        uint8_t *restrict target = builder->faces + ((2 * face + (part->id == FACE[face].d)) << k);
        for (size_t y = 0; y < (size_t)1 << k; y++)
            target[y] = (source[y] & 0xfe) + base;
    }
}

static void build_rows(void *shared, size_t begin, size_t end, unsigned thread)
{
    struct builder *builder = (struct builder *)shared + thread;
    for (uint32_t x = (uint32_t)begin; x < end; x++) {
        const uint32_t seed = seed_at(0, face_on(0, 1) << builder->metric->k | x);
        inner_search(&builder->inner, &seed, 1, copy_part, builder);
        store_rows(builder->metric, x, builder->faces);
        store_nearest(builder->metric, x);
    }
}

static bool build_larger(struct metric *metric, const struct metric *smaller,
                         const struct kernel *kernel, struct budget *budget, unsigned threads)
{
    const unsigned k = smaller->k + 1;
    struct builder *builders = budget_alloc(budget, threads, sizeof *builders);
    bool fits = metric_new(metric, k, budget) && builders;
    for (unsigned i = 0; fits && i < threads; i++) {
        builders[i].metric = metric;
        builders[i].faces = budget_alloc(budget, tile_entries(k), 1);
        fits = builders[i].faces && inner_open(&builders[i].inner, k, smaller, kernel, budget);
    }
    if (fits)
        parallel_for(threads, (size_t)1 << smaller->k, 8, build_rows, builders);
    for (unsigned i = 0; builders && i < threads; i++) {
        budget_free(builders[i].faces);
        inner_close(&builders[i].inner);
    }
    budget_free(builders);
    return fits;
}

/* The leaf's metric is kept as the tile's grows past it. */
static void replace_tile_metric(struct metrics *metrics, struct metric metric)
{
    if (metrics->tile.rows != metrics->leaf.rows)
        budget_free(metrics->tile.rows);
    metrics->tile = metric;
    if (metric.k == LEAF_DISCS)
        metrics->leaf = metric;
}

bool metrics_prepare(struct metrics *metrics, unsigned k, const struct kernel *kernel,
                     struct budget *budget, unsigned threads)
{
    if (metrics->tile.k > k)
        replace_tile_metric(metrics, metrics->leaf);
    if (!metrics->tile.rows) {
        if (!metric_new(&metrics->tile, BLOCK_DISCS, budget))
            return false;
        build_smallest(&metrics->tile);
    }
    while (metrics->tile.k < k) {
        struct metric larger;
        if (!build_larger(&larger, &metrics->tile, kernel, budget, threads)) {
            budget_free(larger.rows);
            return false;
        }
        replace_tile_metric(metrics, larger);
    }
    return true;
}

void metrics_release(struct metrics *metrics)
{
    replace_tile_metric(metrics, (struct metric){0});
    budget_free(metrics->leaf.rows);
    *metrics = (struct metrics){0};
}
