/* What a search has found so far. It is the same on every rank, and search/verdict.c judges it. */
#pragma once

#include "system/budget.h"

struct tally {
    uint64_t level;       /* the next to search */
    struct buffer layers; /* a uint64_t for each distance */
    uint64_t states, shortest, traffic;
    struct buffer farthest; /* the last layer as base-p numbers, in any order, unless too many */
    struct buffer moves;    /* the hanoi_moves of a shortest path */
    unsigned slope, gain; /* margins: c, and the greatest gain met; c is 0 if it searched nothing */
    uint64_t controls;    /* bounded: the first level that lacks a known solution's state */
    bool strict;          /* bounded: as in 1.0.0, the bound admits only shorter solutions */
    bool done;

    /* For progress alone. */
    bool preparing; /* the engine is building a table, and its steps search nothing yet */
    double share;   /* of that table, or else of the search's time; 0 if unknown */
};

static inline uint64_t *tally_layers(const struct tally *tally)
{
    return (uint64_t *)(void *)tally->layers.data;
}

static inline size_t tally_layer_count(const struct tally *tally)
{
    return tally->layers.size / sizeof(uint64_t);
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

static inline void tally_free(const struct tally *tally)
{
    budget_free(tally->layers.data);
    budget_free(tally->farthest.data);
    budget_free(tally->moves.data);
}
