#include "commands.h"
#include "input/move_list.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SECONDS_FOR_OPTIMUM = 5 };

/* The list as played with pegs numbered from `first_peg`. */
struct attempt {
    hanoi_board *board;
    unsigned first_peg;
    uint64_t bad_move, bad_line; /* 0 while all is legal */
    bool solved;
    hanoi_error reason;
};

/* The second attempt uses the other numbering, to tell when a list is off by one. */
struct replay {
    unsigned pegs;
    uint64_t moves;
    struct attempt attempts[2];
};

static hanoi_status find_peg(const struct replay *replay, struct attempt *attempt,
                             struct written_peg written, unsigned *peg)
{
    *peg = written.index - (written.numbered ? attempt->first_peg : 0);
    if (!written.numbered || *peg < replay->pegs)
        return HANOI_OK;
    return FAIL(&attempt->reason, HANOI_CHECK_FAILED, "there is no peg %u among pegs %u to %u",
                written.index, attempt->first_peg, attempt->first_peg + replay->pegs - 1);
}

static void play(void *user, const struct written_move *written)
{
    struct replay *replay = user;
    replay->moves++;
    for (struct attempt *attempt = replay->attempts; attempt < replay->attempts + 2; attempt++) {
        hanoi_move move = {.disc = written->disc ? written->disc - 1 : HANOI_TOP_DISC};
        if (!attempt->bad_move && (find_peg(replay, attempt, written->from, &move.from) ||
                                   find_peg(replay, attempt, written->to, &move.to) ||
                                   hanoi_board_move(attempt->board, move, &attempt->reason))) {
            attempt->bad_move = replay->moves;
            attempt->bad_line = written->line;
        }
    }
}

static hanoi_status play_file(struct replay *replay, const struct settings *settings,
                              const hanoi_puzzle *puzzle, hanoi_error *error)
{
    struct move_list list = {.on_move = play, .user = replay};
    TRY(input_open(&list.input, settings->file, error));
    hanoi_status status = HANOI_OK;
    for (unsigned i = 0; i < 2 && status == HANOI_OK; i++) {
        replay->attempts[i].first_peg = settings->first_peg ^ i;
        status = hanoi_board_new(puzzle, &replay->attempts[i].board, error);
    }
    if (status == HANOI_OK)
        status = read_move_list(&list, error);
    for (struct attempt *attempt = replay->attempts; attempt < replay->attempts + 2; attempt++) {
        attempt->solved = status == HANOI_OK && !attempt->bad_move &&
                          hanoi_board_check_goal(attempt->board, &attempt->reason) == HANOI_OK;
        hanoi_board_free(attempt->board);
    }
    return input_close(&list.input, status, error);
}

static hanoi_status explain_failure(const struct replay *replay, hanoi_error *error)
{
    const struct attempt *asked = &replay->attempts[0], *other = &replay->attempts[1];
    char hint[80] = "";
    if (other->solved || other->bad_move - 1 > asked->bad_move - 1) /* 0 wraps to the greatest */
        snprintf(hint, sizeof hint, "; the pegs look numbered from %u, so try --first-peg %u",
                 other->first_peg, other->first_peg);
    if (!asked->bad_move)
        return FAIL(error, HANOI_CHECK_FAILED, "the goal is not reached: %.300s%s",
                    asked->reason.message, hint);
    return FAIL(error, HANOI_CHECK_FAILED,
                "move %" PRIu64 ", on line %" PRIu64 ", is illegal: %.300s%s", asked->bad_move,
                asked->bad_line, asked->reason.message, hint);
}

static bool within_time(void *user, const hanoi_progress *progress)
{
    (void)user;
    return progress->seconds < SECONDS_FOR_OPTIMUM;
}

static bool count_move(void *moves, hanoi_move move)
{
    (void)move;
    ++*(uint64_t *)moves;
    return true;
}

static bool keep_optimum(void *moves, const hanoi_row *row)
{
    *(uint64_t *)moves = row->optimal;
    return true;
}

static bool keep_value(void *value, unsigned discs, const char *decimal)
{
    (void)discs;
    *(json_t **)value = json_string(decimal);
    return true;
}

/* NULL where no theorem gives it and a search would take too long. */
static json_t *find_optimum(const struct settings *settings, const hanoi_puzzle *puzzle)
{
    hanoi_error ignored;
    json_t *proved = NULL;
    if (!settings->from && hanoi_is_theorem(puzzle->pegs, puzzle->discs)) {
        hanoi_recurrence(puzzle->pegs, puzzle->discs, puzzle->discs, keep_value, &proved, &ignored);
        return proved;
    }
    hanoi_options options = settings->options;
    options.on_progress = within_time;
    uint64_t moves = 0;
    hanoi_plan plan;
    if (settings->from)
        return hanoi_solve(puzzle, &options, count_move, &moves, &ignored) ? NULL
                                                                           : json_count(moves);
    if (last_plan(settings, &plan, &ignored) == HANOI_OK && plan.seconds < SECONDS_FOR_OPTIMUM)
        hanoi_verify(&settings->request, &options, keep_optimum, &moves, &ignored);
    return moves ? json_count(moves) : NULL;
}

static hanoi_status judge_length(struct report *report, uint64_t moves, const char *optimum,
                                 hanoi_error *error)
{
    const uint64_t fewest = optimum ? strtoull(optimum, NULL, 10) : moves;
    if (moves < fewest)
        return FAIL(error, HANOI_CHECK_FAILED,
                    "this list is legal, yet shorter than the optimum of %s moves", optimum);
    char standing[96] = "which is optimal";
    if (!optimum)
        snprintf(standing, sizeof standing, "but the optimum is too costly to find here");
    else if (moves > fewest)
        snprintf(standing, sizeof standing, "%" PRIu64 " more than the optimum", moves - fewest);
    report_verdict(report, "The list is legal and reaches the goal in %" PRIu64 " move%s, %s.",
                   moves, plural(moves), standing);
    return HANOI_OK;
}

hanoi_status command_replay(struct settings *settings, struct report *report, hanoi_error *error)
{
    struct puzzle puzzle;
    TRY(puzzle_read(&puzzle, settings, settings->discs, error));
    struct replay replay = {.pegs = puzzle.ends.pegs};
    TRY(play_file(&replay, settings, &puzzle.ends, error));
    TRY(report_open(report, describe_puzzle(settings), error));
    const struct attempt *attempt = &replay.attempts[0];
    json_t *optimum = find_optimum(settings, &puzzle.ends);
    // clang-format off
    sink_give(report_sink(report), json_pack("{sb sb so sO? so?}",
        "legal", !attempt->bad_move,
        "reaches_goal", attempt->solved,
        "moves", json_count(replay.moves),
        "optimal", optimum,
        "first_bad_move", attempt->bad_move ? json_integer((json_int_t)attempt->bad_move) : NULL),
        NULL);
    // clang-format on
    const hanoi_status status =
        attempt->solved ? judge_length(report, replay.moves, json_string_value(optimum), error)
                        : explain_failure(&replay, error);
    json_decref(optimum);
    return status;
}
