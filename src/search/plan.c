/* Which engines search each row, and whether they fit. */
#include "search/agenda.h"
#include "search/engines.h"
#include "terms.h"

#include <assert.h>

/* By default, a second engine checks a complete search if it needs no more than this. */
static const double CROSS_CHECK_CORE_SECONDS = 2;

static bool takes(const struct engine *engine, const struct search *search, bool asked)
{
    const hanoi_request kind = {.pegs = search->plan.pegs, .method = search->plan.method};
    return engine_serves(engine, &kind) && (!engine->takes || engine->takes(search, asked));
}

static void assign(struct job *job, const struct engine *engine, const hanoi_request *request,
                   const hanoi_options *options)
{
    assert(engine);
    job->engine = engine;
    job->search.plan.engine = engine->id;
    if (engine->fit)
        engine->fit(&job->search, request, options);
    engine->estimate(&job->search, options);
}

/* A path's estimate is for states far apart, and most are nearer. */
static bool fits(const hanoi_plan *plan, const hanoi_options *options)
{
    return plan->method == HANOI_METHOD_PATH || plan->bytes <= (double)options->memory;
}

/* The first engine from `engine` on that takes the search, skipping to the one named, if any is. */
static const struct engine *const *choose(const struct engine *const *engine,
                                          const struct search *search, const hanoi_request *request)
{
    bool passed = request->engine == HANOI_ENGINE_AUTO || request->engine == HANOI_ENGINE_BOTH;
    const bool asked = request->engine != HANOI_ENGINE_AUTO || request->tile_discs;
    for (; *engine; engine++) {
        passed |= (*engine)->id == request->engine;
        if (passed && takes(*engine, search, asked))
            break;
    }
    return engine;
}

static bool is_worth_checking(const hanoi_plan *check, const hanoi_request *request,
                              const hanoi_options *options)
{
    return request->engine == HANOI_ENGINE_BOTH ||
           (request->engine == HANOI_ENGINE_AUTO && fits(check, options) &&
            check->seconds * options->threads <= CROSS_CHECK_CORE_SECONDS);
}

/* Appends a row's job, after the one that checks it. */
static hanoi_status plan_row(struct agenda *agenda, unsigned discs, const hanoi_options *options,
                             hanoi_error *error)
{
    const hanoi_request *request = &agenda->question.request;
    struct job job;
    TRY(agenda_pose(agenda, discs, &job, error));
    const struct engine *const *lead = choose(ENGINES, &job.search, request);
    if (!*lead)
        return FAIL(error, HANOI_BAD_INPUT, "that engine takes no other start or graph");
    const struct engine *second = *choose(lead + 1, &job.search, request);
    if (second && request->method == HANOI_METHOD_COMPLETE) {
        struct job check = job;
        assign(&check, second, request, options);
        if (is_worth_checking(&check.search.plan, request, options))
            agenda->jobs[agenda->count++] = check;
    }
    assign(&job, *lead, request, options);
    agenda->jobs[agenda->count++] = job;
    return HANOI_OK;
}

hanoi_status agenda_plan(struct agenda *agenda, const hanoi_options *options, hanoi_error *error)
{
    const hanoi_request *request = &agenda->question.request;
    for (unsigned discs = request->min_discs; discs <= request->max_discs; discs++)
        TRY(plan_row(agenda, discs, options, error));
    return HANOI_OK;
}

/* Rows come in order, and only a complete search has a second job. */
static bool comes_next(const struct agenda *agenda, unsigned discs)
{
    const hanoi_request *request = &agenda->question.request;
    if (agenda->count == 0)
        return discs == request->min_discs;
    const struct job *last = &agenda->jobs[agenda->count - 1];
    if (discs != last->row_discs)
        return discs == last->row_discs + 1 && discs <= request->max_discs;
    return request->method == HANOI_METHOD_COMPLETE &&
           (agenda->count == 1 || last[-1].row_discs != discs);
}

bool agenda_adopt(struct agenda *agenda, const hanoi_plan *stored)
{
    struct job job;
    hanoi_error ignored;
    if (!comes_next(agenda, stored->discs) || agenda_pose(agenda, stored->discs, &job, &ignored))
        return false;
    hanoi_plan *plan = &job.search.plan;
    plan->engine = stored->engine;
    plan->tile_discs = stored->tile_discs;
    plan->split = stored->split;
    job.engine = *choose(ENGINES, &job.search, &(hanoi_request){.engine = stored->engine});
    if (!job.engine || job.engine->id != stored->engine || plan->claim != stored->claim ||
        (job.engine->is_sound && !job.engine->is_sound(plan)))
        return false;
    agenda->jobs[agenda->count++] = job;
    return true;
}

static unsigned largest_that_fits(const struct agenda *agenda, const hanoi_options *options)
{
    struct job jobs[2];
    struct agenda trial = *agenda;
    trial.jobs = jobs;
    hanoi_error ignored;
    for (unsigned discs = 1; discs <= agenda->question.request.max_discs; discs++) {
        trial.count = 0;
        if (plan_row(&trial, discs, options, &ignored) != HANOI_OK ||
            !fits(&jobs[0].search.plan, options) ||
            !fits(&jobs[trial.count - 1].search.plan, options))
            return discs - 1;
    }
    return agenda->question.request.max_discs;
}

static hanoi_status refuse(const struct agenda *agenda, const struct job *job, bool stored,
                           const hanoi_options *options, hanoi_error *error)
{
    const hanoi_plan *plan = &job->search.plan;
    struct phrase shape = {""};
    if (plan->tile_discs)
        snprintf(shape.text, sizeof shape.text, " and %u-disc tiles", plan->tile_discs);
    if (plan->split.groups)
        snprintf(shape.text, sizeof shape.text, " and the split %ux%u", plan->split.groups,
                 plan->split.discs);
    char advice[160] = "no n fits";
    const unsigned largest = largest_that_fits(agenda, options);
    if (stored)
        snprintf(advice, sizeof advice,
                 "the checkpoint's plan, with the %s engine%s, is kept until it is deleted",
                 ENGINE_NAMES[plan->engine], shape.text);
    else if (largest)
        snprintf(advice, sizeof advice, "the largest n that fits is %u", largest);
    return FAIL(error, HANOI_NO_MEMORY,
                "n=%u on %u pegs needs about %s of memory%s, and the budget is %s; %s", plan->discs,
                plan->pegs, size_phrase(plan->bytes).text,
                options->ranks.count > 1 ? " on each rank" : "",
                size_phrase((double)options->memory).text, advice);
}

hanoi_status agenda_check_memory(struct agenda *agenda, size_t first, bool stored,
                                 const hanoi_options *options, hanoi_error *error)
{
    for (size_t i = agenda->count; i-- > first;) {
        struct job *job = &agenda->jobs[i];
        job->engine->estimate(&job->search, options);
        if (!fits(&job->search.plan, options))
            return refuse(agenda, job, stored, options, error);
    }
    return HANOI_OK;
}

struct job plan_witness(const struct job *seen, uint64_t moves, const hanoi_options *options)
{
    const hanoi_plan *plan = &seen->search.plan;
    struct job job = {.row_discs = seen->row_discs};
    job.search = (struct search){
        .plan = {.pegs = plan->pegs, .discs = plan->discs, .method = plan->method, .claim = moves},
        .from = seen->search.from,
        .to = seen->search.to,
        .listing = true};
    const hanoi_request any = {0};
    assign(&job, *choose(ENGINES, &job.search, &any), &any, options);
    return job;
}
