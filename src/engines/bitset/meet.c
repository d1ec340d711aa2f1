#include "engines/bitset/meet.h"

#include "common.h"
#include "puzzle/board.h"
#include "puzzle/limits.h"
#include "system/parallel.h"

static hanoi_status prepare(struct meet *meet, const hanoi_puzzle *puzzle, hanoi_error *error)
{
    struct workspace *workspace = &meet->workspace;
    TRY(check_puzzle(puzzle, error));
    TRY(check_search_pegs(puzzle->pegs, error));
    const unsigned capacity = coding_capacity(puzzle->pegs, PLAIN_CODE);
    if (puzzle->discs > capacity)
        return FAIL(error, HANOI_BAD_INPUT,
                    "%u discs is past the limit of %u for a search on %u pegs", puzzle->discs,
                    capacity, puzzle->pegs);
    TRY(hanoi_resolve_options(&workspace->options, error));
    budget_init(&workspace->budget, workspace->options.memory);
    coding_init(&meet->coding, puzzle->pegs, puzzle->discs, PLAIN_CODE);
    if (!trail_start(&meet->forward, encode(&meet->coding, puzzle->from)) ||
        !trail_start(&meet->backward, encode(&meet->coding, puzzle->to)))
        return budget_exceeded(&workspace->budget, "the search", error);
    return HANOI_OK;
}

/* Each level adds 1 to the sum of the two depths, so the first meeting is at the distance. */
hanoi_status meet_search(struct meet *meet, const hanoi_puzzle *puzzle,
                         const hanoi_options *options, hanoi_error *error)
{
    *meet = (struct meet){.workspace.options = *options};
    meet->forward = meet->backward =
        (struct trail){.workspace = &meet->workspace, .coding = &meet->coding};
    TRY(prepare(meet, puzzle, error));
    const double began = seconds_now();
    hanoi_progress progress = {.discs = puzzle->discs};
    while (!set_meet(trail_last(&meet->forward), trail_last(&meet->backward),
                     meet->workspace.options.threads, &meet->code)) {
        const bool forward =
            trail_last(&meet->forward)->words <= trail_last(&meet->backward)->words;
        struct trail *side = forward ? &meet->forward : &meet->backward;
        if (!trail_extend(side, (struct filter){0}))
            return FAIL(error, HANOI_NO_MEMORY,
                        "out of memory (the budget is %s); the path has at least %zu moves",
                        size_phrase((double)meet->workspace.budget.limit).text,
                        meet_distance(meet) + 1);
        progress.level++;
        progress.states += trail_last(side)->states;
        progress.bytes = meet->workspace.budget.used;
        progress.seconds = seconds_now() - began;
        if (options->on_progress && !options->on_progress(options->progress_user, &progress))
            return FAIL(error, HANOI_STOPPED, "stopped");
    }
    return HANOI_OK;
}

void meet_close(struct meet *meet)
{
    trail_free(&meet->forward);
    trail_free(&meet->backward);
}

static hanoi_status report_path(struct meet *meet, const hanoi_puzzle *puzzle,
                                hanoi_move_fn *on_move, void *user, hanoi_error *error)
{
    const size_t count = meet_distance(meet), first_half = trail_length(&meet->forward) - 1;
    hanoi_move *moves = budget_alloc(&meet->workspace.budget, count, sizeof *moves);
    if (!moves)
        return budget_exceeded(&meet->workspace.budget, "the moves", error);
    trail_walk_back(&meet->forward, meet->code, moves);
    reverse_moves(moves, first_half);
    trail_walk_back(&meet->backward, meet->code, moves + first_half);
    hanoi_status status = replay_moves(puzzle, NULL, moves, count, error);
    for (size_t i = 0; i < count && status == HANOI_OK; i++)
        if (!on_move(user, moves[i]))
            status = FAIL(error, HANOI_STOPPED, "stopped");
    budget_free(moves);
    return status;
}

hanoi_status hanoi_solve(const hanoi_puzzle *puzzle, const hanoi_options *options,
                         hanoi_move_fn *on_move, void *user, hanoi_error *error)
{
    struct meet meet;
    hanoi_status status = meet_search(&meet, puzzle, options, error);
    if (status == HANOI_OK)
        status = report_path(&meet, puzzle, on_move, user, error);
    meet_close(&meet);
    return status;
}
