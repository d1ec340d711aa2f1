#include "engines/tiled/inner.h"

#include "engines/tiled/orbit.h"

struct part_state {
    bool reached;
    uint8_t waiting[2]; /* the faces with a frontier to pull, at even and at odd levels */
};

static size_t part_count(const struct inner *inner)
{
    return (size_t)1 << 2 * (inner->k - inner->metric->k);
}

bool inner_open(struct inner *inner, unsigned k, const struct metric *metric,
                const struct kernel *kernel, struct budget *budget)
{
    *inner = (struct inner){.k = k, .metric = metric, .kernel = kernel};
    const size_t stride = tile_bytes(metric->k);
    inner->parts = budget_alloc(budget, part_count(inner), stride);
    inner->states = budget_alloc(budget, part_count(inner), sizeof *inner->states);
    inner->live = budget_alloc(budget, part_count(inner), sizeof *inner->live);
    for (size_t id = 0; inner->parts && id < part_count(inner); id++) {
        struct tile *part = (void *)(inner->parts + id * stride);
        part->id = id;
        for (unsigned face = 0; face < FACES; face++)
            part->links[face] = link_across(id, k - metric->k, face);
    }
    return inner->parts && inner->states && inner->live;
}

void inner_close(struct inner *inner)
{
    budget_free(inner->parts);
    budget_free(inner->states);
    budget_free(inner->live);
}

/* One search in progress. */
struct sweep {
    struct inner *inner;
    unsigned k; /* of the parts */
    size_t stride, live;
};

static struct tile *part_at(const struct sweep *sweep, size_t id)
{
    return (void *)(sweep->inner->parts + id * sweep->stride);
}

static void reach(struct sweep *sweep, size_t id, unsigned level)
{
    if (sweep->inner->states[id].reached)
        return;
    sweep->inner->states[id].reached = true;
    sweep->inner->live[sweep->live++] = (uint16_t)id;
    tile_reset(part_at(sweep, id), sweep->k, level);
}

/* Sows the first seed and those after it that share its level, face and part. Returns how many. */
static size_t sow_run(struct sweep *sweep, const uint32_t *seeds, size_t count)
{
    const unsigned k = sweep->k, whole = sweep->inner->k, level = seed_level(seeds[0]);
    const unsigned face = seed_entry(seeds[0]) >> whole;
    const size_t id = face_state(face, seeds[0] >> k, whole - k);
    uint32_t entries[1 << LEAF_DISCS];
    size_t run = 0;
    for (; run < MIN(count, LENGTH(entries)) && seeds[run] >> k == seeds[0] >> k; run++)
        entries[run] = face << k | (seeds[run] & ((1u << k) - 1));
    reach(sweep, id, level);
    sweep->inner->kernel->sow(part_at(sweep, id), sweep->inner->metric, entries, run, level);
    return run;
}

static void advance_part(struct sweep *sweep, struct tile *part, unsigned level)
{
    struct part_state *states = sweep->inner->states;
    struct frontier incoming[FACES] = {{0}};
    for (unsigned left = states[part->id].waiting[level % 2]; left; left &= left - 1) {
        const unsigned face = lowest_bit(left);
        struct tile *sender = part_at(sweep, part->links[face].id);
        incoming[face] = frontier_at(tile_frontiers(sender, sweep->k, level - 1), face, false);
    }
    states[part->id].waiting[level % 2] = 0;
    sweep->inner->kernel->advance(part, sweep->inner->metric, incoming, level);
    for (unsigned left = part->sending; left; left &= left - 1) {
        const struct link *link = &part->links[lowest_bit(left)];
        if (link->exists) {
            reach(sweep, link->id, level + 1);
            states[link->id].waiting[(level + 1) % 2] |= (uint8_t)(1u << link->face);
        }
    }
}

void inner_search(struct inner *inner, const uint32_t *seeds, size_t count, part_fn *on_part,
                  void *user)
{
    struct sweep sweep = {inner, inner->metric->k, tile_bytes(inner->metric->k), 0};
    memset(inner->states, 0, part_count(inner) * sizeof *inner->states);
    for (unsigned level = 0; count || sweep.live; level++) {
        while (count && seed_level(*seeds) == level) {
            const size_t run = sow_run(&sweep, seeds, count);
            seeds += run;
            count -= run;
        }
        /* Parts reached in this level join the end of the list, and wait for the next. */
        const size_t due = sweep.live;
        size_t kept = 0;
        for (size_t i = 0; i < sweep.live; i++) {
            struct tile *part = part_at(&sweep, inner->live[i]);
            if (i < due)
                advance_part(&sweep, part, level);
            if (part->finished)
                on_part(user, part);
            else
                inner->live[kept++] = inner->live[i];
        }
        sweep.live = kept;
    }
}
