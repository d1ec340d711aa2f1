/* The tiled engine's part of a checkpoint: each live tile's id, base and seeds, in no order and
 * with no trace of ranks or threads. Loading sows the seeds again. */
#include "common.h"
#include "engines/tiled/seeds.h"
#include "engines/tiled/state.h"
#include "system/parallel.h"
#include "system/ranks.h"

enum { SLOTS_PER_THREAD = 256 }; /* saved at a time, which bounds the memory that saving takes */

struct sown_tile {
    uint64_t id;
    uint32_t base, count;
    uint32_t seeds[];
};

struct saver {
    struct tiled *tiled;
    struct post post;
    uint32_t *scratch; /* two lists for each thread */
    size_t first_slot;
};

static void send_tiles(void *shared, size_t begin, size_t end, unsigned thread)
{
    struct saver *saver = shared;
    const struct tiled *tiled = saver->tiled;
    uint32_t *scratch = saver->scratch + tile_entries(tiled->k) * 2 * thread;
    uint32_t *seeds = scratch + tile_entries(tiled->k);
    for (size_t i = begin; i < end; i++) {
        struct tile *tile = tiled->tiles.slots[saver->first_slot + i].value;
        if (!tile)
            continue;
        const size_t count = seeds_list(tile, tiled->k, tiled->kernel, NULL, scratch, seeds);
        struct sown_tile *sown =
            post_message(&saver->post, thread, 0, sizeof *sown + count * sizeof *seeds);
        if (sown) {
            *sown = (struct sown_tile){tile->id, tile->base, (uint32_t)count};
            memcpy(sown->seeds, seeds, count * sizeof *seeds);
        }
    }
}

static void put_tile(struct archive *archive, const struct sown_tile *sown)
{
    archive_put(archive, sown->id);
    archive_put(archive, sown->base);
    archive_put(archive, sown->count);
    for (uint32_t i = 0; i < sown->count; i++)
        archive_put(archive, sown->seeds[i] - (i ? sown->seeds[i - 1] : 0));
}

/* The ranks send their tiles to rank 0, a batch at a time. */
static hanoi_status put_tiles(struct saver *saver, struct archive *archive, hanoi_error *error)
{
    const struct directory *tiles = &saver->tiled->tiles;
    const hanoi_options *options = &saver->tiled->workspace->options;
    uint64_t count = 0;
    for (size_t i = 0; i < tiles->size; i++)
        count += tiles->slots[i].value != NULL;
    count = ranks_reduce_one(options->ranks, REDUCE_SUM, count);
    if (archive)
        archive_put(archive, count);
    while (ranks_reduce_one(options->ranks, REDUCE_MAX, tiles->size - saver->first_slot)) {
        const size_t slots =
            MIN(tiles->size - saver->first_slot, (size_t)SLOTS_PER_THREAD * options->threads);
        parallel_for(options->threads, slots, 8, send_tiles, saver);
        saver->first_slot += slots;
        TRY(post_deliver(&saver->post, error));
        for (size_t i = 0; i < saver->post.count; i++)
            put_tile(archive, saver->post.messages[i]);
    }
    return HANOI_OK;
}

hanoi_status tiled_save(void *engine, struct archive *archive, hanoi_error *error)
{
    struct tiled *tiled = engine;
    struct budget *budget = &tiled->workspace->budget;
    const hanoi_options *options = &tiled->workspace->options;
    if (!tiled->halfway)
        TRY(fill_flush(&tiled->fill, error));
    struct saver saver = {.tiled = tiled};
    saver.scratch =
        budget_alloc(budget, tile_entries(tiled->k) * 2 * options->threads, sizeof(uint32_t));
    const bool fits =
        saver.scratch && post_open(&saver.post, budget, options->ranks, options->threads);
    hanoi_status status = hanoi_ranks_agree(
        options->ranks, fits ? HANOI_OK : budget_exceeded(budget, "a checkpoint", error), error);
    if (status == HANOI_OK)
        status = put_tiles(&saver, archive, error);
    post_close(&saver.post);
    budget_free(saver.scratch);
    return status;
}

/* Reads `count` seeds, and sows them a level at a time if the tile is this rank's. */
static void get_seeds(struct tiled *tiled, struct archive *archive, struct tile *tile, size_t count)
{
    uint32_t entries[256], seed = 0;
    size_t held = 0;
    for (size_t i = 0; i <= count; i++) {
        const uint32_t next =
            i < count ? seed + (uint32_t)archive_get(archive, seed_at(TILE_SPAN, 0) - 1 - seed) : 0;
        if (seed_entry(next) >= tile_entries(tiled->k)) {
            archive_spoil(archive);
            return;
        }
        if (i == count || seed_level(next) != seed_level(seed) || held == LENGTH(entries)) {
            if (tile)
                tiled->kernel->sow(tile, tiled->metric, entries, held,
                                   tile->base + seed_level(seed));
            held = 0;
        }
        seed = next;
        entries[held++] = seed_entry(seed);
    }
}

/* Also writes the frontiers of the level before again, since the next level pulls them. */
static void get_tile(struct tiled *tiled, struct archive *archive)
{
    const uint64_t level = tiled->tally->level;
    const uint64_t id = archive_get(archive, (1ull << 2 * tiled->large_discs) - 1);
    const uint64_t base = archive_get(archive, level);
    const size_t count = archive_get(archive, tile_entries(tiled->k));
    if (level - base > TILE_SPAN || level >= MAX_LEVELS - 2 * TILE_SPAN)
        archive_spoil(archive);
    struct tile *tile = NULL;
    if (tile_is_local(tiled, id)) {
        void **place = directory_claim(&tiled->tiles, id);
        if (place)
            *place = tile = tile_create(tiled, id, base);
        else
            archive_spoil(archive);
    }
    get_seeds(tiled, archive, tile, count);
    if (tile && base < level) {
        tiled->kernel->advance(tile, tiled->metric, (struct frontier[FACES]){{0}}, level - 1);
        exchange_send(tiled, 0, tile, level - 1);
    }
}

hanoi_status tiled_load(void *engine, struct archive *archive, hanoi_error *error)
{
    struct tiled *tiled = engine;
    struct budget *budget = &tiled->workspace->budget;
    const size_t count = archive_get(archive, 1ull << 2 * tiled->large_discs);
    tiled->exhausted = !directory_new(&tiled->tiles, budget, count);
    for (size_t i = 0; i < count && !tiled->exhausted && !archive_check(archive, error); i++)
        get_tile(tiled, archive);
    TRY(exchange_deliver(tiled, error));
    return tiled->exhausted ? budget_exceeded(budget, "the live tiles", error) : HANOI_OK;
}
