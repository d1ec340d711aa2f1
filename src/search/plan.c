#include "search/plan.h"

#include "common.h"
#include "engines/bitset/bitset.h"
#include "engines/tiled/tile.h"
#include "engines/tiled/tiled.h"
#include "puzzle/limits.h"
#include "puzzle/recurrence.h"

enum {
    FIRST_TILED = 9,   /* searched discs from which the tiled engine is the default */
    LAST_DOUBLED = 12, /* up to which the bitset engine is cheap enough to check it */
    MAX_GROUPS = 16,
};

static void estimate(hanoi_plan *plan, const hanoi_options *options)
{
    (plan->engine == HANOI_ENGINE_TILED ? tiled_estimate : bitset_estimate)(plan, options);
}

static bool fits(const hanoi_plan *plan, const hanoi_options *options)
{
    return plan->bytes <= (double)options->memory;
}

/* Estimates have been up to 10% low, and a search that outgrows its budget fails late. */
static bool fits_safely(const hanoi_plan *plan, const hanoi_options *options)
{
    return 1.1 * plan->bytes <= (double)options->memory;
}

/* The fastest tile size that fits safely, or else the one that needs least. */
static void choose_tile(hanoi_plan *plan, unsigned wanted, const hanoi_options *options)
{
    const unsigned last = MIN(wanted ? wanted : MAX_TILE_DISCS, searched_discs(plan));
    hanoi_plan trial = *plan;
    for (trial.tile_discs = wanted ? last : LEAF_DISCS; trial.tile_discs <= last;
         trial.tile_discs++) {
        estimate(&trial, options);
        const bool better = fits_safely(plan, options)
                                ? fits_safely(&trial, options) && trial.seconds < plan->seconds
                                : trial.bytes < plan->bytes;
        if (!plan->tile_discs || better)
            *plan = trial;
    }
}

/* Building the table and searching take about as long as each other when the table leaves out two
 * fifths of the discs. It gets at most a third of the memory. Three to five groups prune best. */
static void choose_split(hanoi_plan *plan, hanoi_split wanted, const hanoi_options *options)
{
    const unsigned discs = searched_discs(plan);
    plan->split = (hanoi_split){1, 0};
    if (wanted.groups)
        plan->split = (hanoi_split){wanted.groups, MIN(wanted.discs, discs / wanted.groups)};
    estimate(plan, options);
    for (unsigned left_out = (2 * discs + 1) / 5; !wanted.groups && left_out < discs; left_out++)
        for (unsigned groups = 3; groups <= 6; groups++) {
            const hanoi_split split = {groups, left_out / (groups - 1)};
            if (left_out % (groups - 1) || groups * split.discs > discs)
                continue;
            plan->split = split;
            estimate(plan, options);
            if (3 * (plan->bytes - BUDGET_OVERHEAD) + BUDGET_OVERHEAD <= (double)options->memory)
                return;
        }
}

static hanoi_plan fit_plan(hanoi_plan plan, hanoi_engine engine, const hanoi_request *request,
                           const hanoi_options *options)
{
    plan.engine = engine;
    if (engine == HANOI_ENGINE_TILED)
        choose_tile(&plan, request->tile_discs, options);
    else if (plan.method == HANOI_METHOD_HALFWAY)
        choose_split(&plan, request->split, options);
    else
        estimate(&plan, options);
    return plan;
}

/* Appends the one or two searches of a tower. */
static hanoi_status plan_tower(struct agenda *agenda, unsigned discs, const hanoi_options *options,
                               hanoi_error *error)
{
    const hanoi_request *request = &agenda->request;
    hanoi_plan plan = {.pegs = request->pegs, .discs = discs, .method = request->method};
    TRY(frame_stewart(plan.pegs, discs, &plan.claim, error));
    const bool chosen = request->engine != HANOI_ENGINE_AUTO;
    const bool tiled = plan.pegs == 4 && request->engine != HANOI_ENGINE_BITSET &&
                       searched_discs(&plan) >= (chosen ? LEAF_DISCS : FIRST_TILED);
    const bool doubled = !chosen && plan.method == HANOI_METHOD_COMPLETE && discs <= LAST_DOUBLED;
    if (!tiled || doubled)
        agenda->searches[agenda->count++].plan =
            fit_plan(plan, HANOI_ENGINE_BITSET, request, options);
    if (tiled)
        agenda->searches[agenda->count++].plan =
            fit_plan(plan, HANOI_ENGINE_TILED, request, options);
    return HANOI_OK;
}

static const char *misuse(const hanoi_request *request, hanoi_ranks ranks)
{
    const bool can_tile = request->pegs == 4 && request->engine != HANOI_ENGINE_BITSET;
    if (request->min_discs < 1 || request->min_discs > request->max_discs)
        return "the range of discs must start at 1 or more, and not end before it starts";
    if (request->method > HANOI_METHOD_HALFWAY || request->engine > HANOI_ENGINE_TILED)
        return "there is no such method or engine";
    if (request->engine == HANOI_ENGINE_TILED && !can_tile)
        return "the tiled engine is for 4 pegs only";
    if (request->tile_discs && !can_tile)
        return "a tile size is for the tiled engine, on 4 pegs";
    if (request->tile_discs &&
        (request->tile_discs < LEAF_DISCS || request->tile_discs > MAX_TILE_DISCS))
        return "a tile holds 8 to 14 discs";
    if (request->split.groups && request->method != HANOI_METHOD_HALFWAY)
        return "a split is for the halfway method";
    if (request->split.groups && can_tile)
        return "a split is for the bitset engine, which on 4 pegs must be asked for";
    if (request->split.groups > MAX_GROUPS)
        return "a split has at most 16 groups";
    if (ranks.count > 1 && !can_tile)
        return "MPI spreads only the tiled engine, on 4 pegs; run this search as one rank";
    return NULL;
}

hanoi_status agenda_begin(struct agenda *agenda, const hanoi_request *asked, hanoi_ranks ranks,
                          hanoi_error *error)
{
    *agenda = (struct agenda){.request = *asked};
    hanoi_request *request = &agenda->request;
    if (request->pegs == 0)
        request->pegs = 4;
    if (request->min_discs == 0)
        request->min_discs = 1;
    if (request->method == HANOI_METHOD_AUTO)
        request->method = request->pegs > 4 ? HANOI_METHOD_HALFWAY : HANOI_METHOD_COMPLETE;
    TRY(check_search_pegs(request->pegs, error));
    const char *problem = misuse(request, ranks);
    if (problem)
        return FAIL(error, HANOI_BAD_INPUT, "%s", problem);
    const unsigned capacity = bitset_capacity(request->pegs, request->method);
    if (request->max_discs > capacity)
        return FAIL(error, HANOI_BAD_INPUT,
                    "%u discs is past the limit of %u for this search on %u pegs: a state must fit "
                    "64 bits",
                    request->max_discs, capacity, request->pegs);
    return HANOI_OK;
}

hanoi_status agenda_plan(struct agenda *agenda, const hanoi_options *options, hanoi_error *error)
{
    for (unsigned discs = agenda->request.min_discs; discs <= agenda->request.max_discs; discs++)
        TRY(plan_tower(agenda, discs, options, error));
    return HANOI_OK;
}

static unsigned largest_that_fits(const hanoi_request *request, const hanoi_options *options)
{
    struct agenda trial = {.request = *request};
    hanoi_error ignored;
    for (unsigned discs = 1; discs <= request->max_discs; discs++) {
        trial.count = 0;
        if (plan_tower(&trial, discs, options, &ignored) != HANOI_OK ||
            !fits(&trial.searches[0].plan, options) ||
            !fits(&trial.searches[trial.count - 1].plan, options))
            return discs - 1;
    }
    return request->max_discs;
}

hanoi_status agenda_check_memory(struct agenda *agenda, size_t first, const hanoi_options *options,
                                 hanoi_error *error)
{
    for (size_t i = agenda->count; i-- > first;) {
        hanoi_plan *plan = &agenda->searches[i].plan;
        estimate(plan, options);
        if (fits(plan, options))
            continue;
        char advice[64] = "no n fits";
        const unsigned largest = largest_that_fits(&agenda->request, options);
        if (largest)
            snprintf(advice, sizeof advice, "the largest n that fits is %u", largest);
        return FAIL(error, HANOI_NO_MEMORY,
                    "n=%u on %u pegs needs about %s of memory%s, and the budget is %s; %s",
                    plan->discs, plan->pegs, size_phrase(plan->bytes).text,
                    options->ranks.count > 1 ? " on each rank" : "",
                    size_phrase((double)options->memory).text, advice);
    }
    return HANOI_OK;
}

bool plan_is_sound(const hanoi_plan *plan, const hanoi_request *request)
{
    if (plan->discs < request->min_discs || plan->discs > request->max_discs)
        return false;
    if (plan->engine == HANOI_ENGINE_TILED)
        return plan->pegs == 4 && plan->tile_discs >= LEAF_DISCS &&
               plan->tile_discs <= MIN(MAX_TILE_DISCS, searched_discs(plan));
    return plan->engine == HANOI_ENGINE_BITSET &&
           (plan->method == HANOI_METHOD_COMPLETE ||
            (plan->split.groups >= 1 && plan->split.groups <= MAX_GROUPS &&
             plan->split.discs <= searched_discs(plan) / plan->split.groups));
}

hanoi_plan plan_witness(unsigned pegs, unsigned discs, uint64_t moves, const hanoi_options *options)
{
    const hanoi_plan plan = {
        .pegs = pegs, .discs = discs, .method = HANOI_METHOD_HALFWAY, .claim = moves + 2};
    return fit_plan(plan, HANOI_ENGINE_BITSET, &(hanoi_request){0}, options);
}
