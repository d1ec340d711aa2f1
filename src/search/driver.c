/* The one loop that runs every engine and method, and owns progress, stopping and checkpoints. */
#include "common.h"
#include "engines/bitset/bitset.h"
#include "engines/tiled/tiled.h"
#include "search/run.h"
#include "system/numbers.h"
#include "system/parallel.h"
#include "system/ranks.h"

#include <math.h>
#include <stdlib.h>

/* A half-way search's work is not known in advance. These curves follow measured runs: a bounded
 * search swells and dies away, and an unbounded one grows to the end. */
static double share_done(const hanoi_plan *plan, const struct tally *tally)
{
    if (tally->preparing)
        return tally->prepared;
    if (plan->method == HANOI_METHOD_COMPLETE)
        return (double)tally->states / pow(plan->pegs, plan->discs);
    const double depth = fmin(1, 2 * (double)tally->level / (double)plan->claim);
    return plan->engine == HANOI_ENGINE_TILED ? pow(depth, 7) : 1 / (1 + exp(25 * (0.55 - depth)));
}

/* The time left goes by the pace since this phase began, or since it was resumed. */
static hanoi_progress measure_progress(struct run *run, const hanoi_search *search)
{
    const struct tally *tally = &run->tally;
    hanoi_progress now = {.discs = search->plan.discs,
                          .preparing = tally->preparing,
                          .level = tally->level,
                          .states = tally->states,
                          .bytes = run->workspace.budget.used,
                          .seconds = search->seconds,
                          .share = share_done(&search->plan, tally)};
    const hanoi_progress *start = &run->phase_start;
    if (!start->discs || start->preparing != now.preparing)
        run->phase_start = now;
    if (now.share > start->share + 0.01)
        now.seconds_left =
            (now.seconds - start->seconds) * (1 - now.share) / (now.share - start->share);
    return now;
}

/* Between two levels: reports progress, and saves or stops if any rank wants to. */
static hanoi_status pause_search(struct run *run, const hanoi_search *search, hanoi_error *error)
{
    const hanoi_options *options = &run->workspace.options;
    const hanoi_progress progress = measure_progress(run, search);
    enum { STOP, SAVE, WISHES };
    uint64_t wishes[WISHES] = {options->on_progress &&
                                   !options->on_progress(options->progress_user, &progress),
                               options->checkpoint && seconds_now() >= run->next_save};
    ranks_reduce(options->ranks, REDUCE_MAX, wishes, WISHES);
    if (wishes[STOP] || wishes[SAVE])
        TRY(checkpoint_save(run, error));
    return wishes[STOP] ? FAIL(error, HANOI_STOPPED, "stopped") : HANOI_OK;
}

static hanoi_status drive(struct run *run, hanoi_search *search, hanoi_error *error)
{
    struct workspace *workspace = &run->workspace;
    const struct stepper *stepper = run->stepper;
    const double began = seconds_now();
    TRY(agree(run, stepper->open(run->engine, &search->plan, workspace, &run->tally, error),
              error));
    TRY(run->resume ? checkpoint_resume(run, error)
                    : agree(run, stepper->start(run->engine, error), error));
    const double earlier = search->seconds;
    for (;;) {
        const uint64_t peak =
            ranks_reduce_one(workspace->options.ranks, REDUCE_MAX, workspace->budget.peak);
        search->peak_bytes = MAX(search->peak_bytes, peak);
        search->seconds = earlier + seconds_now() - began;
        if (run->tally.done)
            return HANOI_OK;
        TRY(pause_search(run, search, error));
        TRY(agree(run, stepper->step(run->engine, error), error));
    }
}

/* The search takes over the tally's layers, whatever the status. */
static hanoi_status run_next_search(struct run *run, hanoi_error *error)
{
    struct budget *budget = &run->workspace.budget;
    hanoi_search *search = &run->agenda.searches[run->finished];
    run->stepper = search->plan.engine == HANOI_ENGINE_TILED ? &tiled_stepper : &bitset_stepper;
    run->tally = (struct tally){0};
    run->phase_start = (hanoi_progress){0};
    budget->peak = budget->used;
    run->engine = budget_alloc(budget, 1, run->stepper->size);
    hanoi_status status =
        agree(run, run->engine ? HANOI_OK : budget_exceeded(budget, "the search", error), error);
    if (status == HANOI_OK) {
        status = drive(run, search, error);
        run->stepper->close(run->engine);
    }
    tally_report(&run->tally, search);
    budget_free(run->engine);
    run->engine = NULL;
    TRY(status);
    run->finished++;
    return checkpoint_save(run, error);
}

static hanoi_status run_rows(struct run *run, hanoi_row_fn *on_row, void *user, hanoi_error *error)
{
    const hanoi_search *searches = run->agenda.searches;
    unsigned failed = 0;
    for (size_t first = 0, end; first < run->agenda.count; first = end) {
        end = first + 1;
        end += end < run->agenda.count && searches[end].plan.discs == searches[first].plan.discs;
        while (run->finished < end)
            TRY(run_next_search(run, error));
        const hanoi_status status =
            report_row(&run->workspace, searches + first, end - first, on_row, user, error);
        failed += status == HANOI_CHECK_FAILED;
        TRY(agree(run, status == HANOI_CHECK_FAILED ? HANOI_OK : status, error));
    }
    if (failed)
        return FAIL(error, HANOI_CHECK_FAILED, "%u %s failed a check", failed,
                    failed == 1 ? "row" : "rows");
    return HANOI_OK;
}

/* Every rank must reach the same plans, so they are made for the least that any rank has. */
static hanoi_status prepare(struct run *run, const hanoi_request *request, hanoi_error *error)
{
    hanoi_options *options = &run->workspace.options;
    TRY(agree(run, hanoi_resolve_options(options, error), error));
    budget_init(&run->workspace.budget, options->memory);
    TRY(agenda_begin(&run->agenda, request, options->ranks, error));
    TRY(checkpoint_open(run, error));
    hanoi_options least = *options;
    least.memory = ranks_reduce_one(options->ranks, REDUCE_MIN, options->memory);
    least.threads = (unsigned)ranks_reduce_one(options->ranks, REDUCE_MIN, options->threads);
    if (run->agenda.count == 0)
        TRY(agenda_plan(&run->agenda, &least, error));
    return agenda_check_memory(&run->agenda, run->finished, &least, error);
}

static void release(struct run *run)
{
    checkpoint_close(run);
    tiled_forget(&run->workspace);
    for (size_t i = 0; i < run->agenda.count; i++)
        budget_free(run->agenda.searches[i].layers);
}

hanoi_status hanoi_verify(const hanoi_request *request, const hanoi_options *options,
                          hanoi_row_fn *on_row, void *user, hanoi_error *error)
{
    struct run run = {.workspace.options = *options, .lock = -1};
    hanoi_status status = prepare(&run, request, error);
    if (status == HANOI_OK)
        status = run_rows(&run, on_row, user, error);
    release(&run);
    return status;
}

hanoi_status hanoi_dry_run(const hanoi_request *request, const hanoi_options *options,
                           hanoi_plan_fn *on_plan, void *user, hanoi_error *error)
{
    struct run run = {.workspace.options = *options, .lock = -1};
    hanoi_status status = prepare(&run, request, error);
    for (size_t i = 0; status == HANOI_OK && i < run.agenda.count; i++)
        if (!on_plan(user, &run.agenda.searches[i].plan))
            status = FAIL(error, HANOI_STOPPED, "stopped");
    release(&run);
    return status;
}
