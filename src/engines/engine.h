/* What an engine offers the driver: a search that advances one level at a time. */
#pragma once

#include "system/archive.h"
#include "system/budget.h"

/* What the searches of one run share. */
struct workspace {
    hanoi_options options; /* resolved */
    struct budget budget;
    struct metrics *metrics; /* the tiled engine keeps its tables from one tower to the next */
};

/* What a search has found so far. It is the same on every rank. */
struct tally {
    uint64_t level;       /* the next to search */
    struct buffer layers; /* a uint64_t for each distance */
    uint64_t states, shortest, traffic;
    bool done;
    bool preparing;  /* the engine is building a table, and its steps search nothing yet */
    double prepared; /* the share of that table built */
};

static inline uint64_t *tally_layers(const struct tally *tally)
{
    return (uint64_t *)(void *)tally->layers.data;
}

/* Shows the tally in `search`, which then points at its layers. */
static inline void tally_report(const struct tally *tally, hanoi_search *search)
{
    search->layers = tally_layers(tally);
    search->layer_count = tally->layers.size / sizeof(uint64_t);
    search->states = tally->states;
    search->shortest = tally->shortest;
    search->traffic_bytes = tally->traffic;
}

/* Adds to the layer at `distance`. False if memory runs out. */
static inline bool tally_add(struct tally *tally, struct budget *budget, size_t distance,
                             uint64_t states)
{
    const size_t size = (distance + 1) * sizeof(uint64_t);
    if (size > tally->layers.size &&
        !buffer_extend(&tally->layers, budget, size - tally->layers.size))
        return false;
    tally_layers(tally)[distance] += states;
    tally->states += states;
    return true;
}

/* The driver allocates `size` zeroed bytes for the engine, calls open, then start or load, then
 * step until the tally is done, and close whatever happened. It brings the ranks to one status
 * after each call, so a call may fail on one rank alone once it has no more to say to the others.
 */
struct stepper {
    size_t size;
    hanoi_status (*open)(void *engine, const hanoi_plan *plan, struct workspace *workspace,
                         struct tally *tally, hanoi_error *error);
    hanoi_status (*start)(void *engine, hanoi_error *error);
    hanoi_status (*load)(void *engine, struct archive *archive, hanoi_error *error);
    hanoi_status (*step)(void *engine, hanoi_error *error);
    /* Only rank 0 has an archive; the others pass NULL. */
    hanoi_status (*save)(void *engine, struct archive *archive, hanoi_error *error);
    void (*close)(void *engine);
};

/* The discs in the states that a plan searches: half-way leaves out the largest. */
static inline unsigned searched_discs(const hanoi_plan *plan)
{
    return plan->discs - (plan->method == HANOI_METHOD_HALFWAY);
}
