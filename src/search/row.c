/* From a tower's searches to its verdict. */
#include "search/row.h"
#include "puzzle/board.h"
#include "system/numbers.h"

#include <inttypes.h>
#include <string.h>

static hanoi_status check_every_state_seen(const hanoi_search *search, hanoi_error *problem)
{
    uint64_t expected = 1;
    for (unsigned disc = 0; disc < search->plan.discs; disc++)
        expected *= search->plan.pegs;
    if (search->states != expected)
        return FAIL(problem, HANOI_CHECK_FAILED,
                    "the layers hold %" PRIu64 " states, and the puzzle has %" PRIu64,
                    search->states, expected);
    return HANOI_OK;
}

static hanoi_status check_engines_match(const hanoi_search *x, const hanoi_search *y,
                                        hanoi_error *problem)
{
    for (size_t i = 0; i < MAX(x->layer_count, y->layer_count); i++)
        if (i >= MIN(x->layer_count, y->layer_count) || x->layers[i] != y->layers[i])
            return FAIL(problem, HANOI_CHECK_FAILED, "the engines differ at distance %zu", i);
    if (x->shortest != y->shortest)
        return FAIL(problem, HANOI_CHECK_FAILED,
                    "the engines find optima of %" PRIu64 " and %" PRIu64, x->shortest,
                    y->shortest);
    return HANOI_OK;
}

static hanoi_status judge_complete(hanoi_row *row, hanoi_error *problem)
{
    for (size_t i = 0; i < row->search_count; i++)
        TRY(check_every_state_seen(&row->searches[i], problem));
    if (row->search_count == 2)
        TRY(check_engines_match(&row->searches[0], &row->searches[1], problem));
    row->optimal = row->searches[0].shortest;
    return HANOI_OK;
}

static hanoi_status replay_tally(const struct search *search, const struct tally *tally,
                                 hanoi_row *row, hanoi_error *problem)
{
    const hanoi_puzzle puzzle = {row->pegs, search->plan.discs, search->from, search->to};
    row->replayed = tally->moves.size / sizeof(hanoi_move);
    return replay_moves(&puzzle, search->graph, (const void *)tally->moves.data, row->replayed,
                        problem);
}

/* The search gives a number of moves that nothing beats, and a replayed solution must reach it. */
static hanoi_status judge_halfway(const struct search *asked, const struct tally *witness,
                                  hanoi_row *row, hanoi_error *problem)
{
    const hanoi_search *search = &row->searches[0];
    const uint64_t at_least = search->shortest ? search->shortest : search->plan.claim | 1;
    const hanoi_puzzle tower = {row->pegs, row->discs, asked->from, asked->to};
    if (at_least < row->frame_stewart) {
        TRY(replay_tally(asked, witness, row, problem));
        row->shorter = (const void *)witness->moves.data;
    } else {
        TRY(replay_frame_stewart(&tower, &row->replayed, problem));
    }
    if (row->replayed != at_least)
        return FAIL(problem, HANOI_CHECK_FAILED,
                    "the search allows no fewer than %" PRIu64
                    " moves, and the replayed solution has %" PRIu64,
                    at_least, row->replayed);
    row->optimal = at_least;
    return HANOI_OK;
}

static hanoi_status judge(const struct search *search, const struct tally *witness, hanoi_row *row,
                          hanoi_error *problem)
{
    if (search->plan.method == HANOI_METHOD_PATH) {
        row->optimal = search->tally.shortest;
        row->moves = (const void *)search->tally.moves.data;
        return search->listing ? replay_tally(search, &search->tally, row, problem) : HANOI_OK;
    }
    const bool complete = row->searches[0].plan.method == HANOI_METHOD_COMPLETE;
    TRY(complete ? judge_complete(row, problem) : judge_halfway(search, witness, row, problem));
    if (row->optimal != row->frame_stewart)
        return FAIL(problem, HANOI_CHECK_FAILED,
                    "the optimum is %" PRIu64 " moves, and Frame-Stewart says %" PRIu64,
                    row->optimal, row->frame_stewart);
    return HANOI_OK;
}

/* XXH3-64 of the text "pegs,discs,optimal", then ",states" for each layer. */
uint64_t hanoi_digest(unsigned pegs, unsigned discs, uint64_t optimal, const uint64_t *layers,
                      size_t layer_count)
{
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    char text[64];
    snprintf(text, sizeof text, "%u,%u,%" PRIu64, pegs, discs, optimal);
    XXH3_64bits_update(&state, text, strlen(text));
    for (size_t i = 0; i < layer_count; i++) {
        snprintf(text, sizeof text, ",%" PRIu64, layers[i]);
        XXH3_64bits_update(&state, text, strlen(text));
    }
    return XXH3_64bits_digest(&state);
}

static hanoi_search describe(const struct job *job)
{
    const struct tally *tally = &job->search.tally;
    return (hanoi_search){.plan = job->search.plan,
                          .shortest = tally->shortest,
                          .layers = tally_layers(tally),
                          .layer_count = tally_layer_count(tally),
                          .states = tally->states,
                          .seconds = job->seconds,
                          .resumes = job->resumes,
                          .restored = job->restored,
                          .peak_bytes = job->peak_bytes,
                          .traffic_bytes = tally->traffic};
}

hanoi_status report_row(struct budget *budget, const struct job *jobs, size_t count,
                        const struct tally *witness, hanoi_row_fn *on_row, void *user,
                        hanoi_error *error)
{
    (void)budget;
    const hanoi_plan *plan = &jobs->search.plan;
    hanoi_row row = {.pegs = plan->pegs,
                     .discs = jobs->row_discs,
                     .frame_stewart = plan->claim,
                     .search_count = count};
    for (size_t i = 0; i < count; i++)
        row.searches[i] = describe(&jobs[i]);
    const hanoi_search *searches = row.searches;
    hanoi_error problem;
    hanoi_status status = judge(&jobs->search, witness, &row, &problem);
    if (status != HANOI_OK && status != HANOI_CHECK_FAILED)
        return FAIL(error, status, "%s", problem.message);
    row.problem = status == HANOI_OK ? NULL : problem.message;
    row.digest = hanoi_digest(row.pegs, row.discs, row.optimal, searches->layers,
                              plan->method == HANOI_METHOD_COMPLETE ? searches->layer_count : 0);
    if (!on_row(user, &row))
        status = FAIL(error, HANOI_STOPPED, "stopped");
    return status;
}
