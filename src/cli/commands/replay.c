/* Plays a list of moves, and sets its length beside the optimum. */
#include "commands.h"
#include "input/move_list.h"
#include "optimum.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
    struct move_list list;
    uint8_t state[HANOI_MAX_DISCS]; /* where the first attempt ended */
};

static hanoi_status find_peg(const struct replay *replay, struct attempt *attempt,
                             struct written_peg written, unsigned *peg)
{
    *peg = written.index - (written.numbered ? attempt->first_peg : 0);
    if (*peg < replay->pegs)
        return HANOI_OK;
    if (!written.numbered)
        return FAIL(&attempt->reason, HANOI_CHECK_FAILED,
                    "there is no peg %c among the %u pegs; see --pegs and --peg-names", 'A' + *peg,
                    replay->pegs);
    return FAIL(&attempt->reason, HANOI_CHECK_FAILED, "there is no peg %u among pegs %u to %u",
                written.index, attempt->first_peg, attempt->first_peg + replay->pegs - 1);
}

static void play(void *user, const struct written_move *written)
{
    struct replay *replay = user;
    replay->moves++;
    if (!written->from.numbered)
        replay->attempts[1].bad_move = 1; /* letters and names have no other numbering */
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
                              const struct puzzle *puzzle, hanoi_error *error)
{
    struct move_list *list = &replay->list;
    *list = (struct move_list){.pegs = &puzzle->pegs, .on_move = play, .user = replay};
    TRY(input_open(&list->input, settings->file, error));
    hanoi_status status = HANOI_OK;
    for (unsigned i = 0; i < 2 && status == HANOI_OK; i++) {
        replay->attempts[i].first_peg = settings->first_peg ^ i;
        status = hanoi_board_new(&puzzle->ends, &replay->attempts[i].board, error);
        if (status == HANOI_OK)
            hanoi_board_configure(replay->attempts[i].board, puzzle->graph, puzzle->pegs.names);
    }
    if (status == HANOI_OK)
        status = read_move_list(list, error);
    if (status == HANOI_OK)
        hanoi_board_state(replay->attempts[0].board, replay->state);
    for (struct attempt *attempt = replay->attempts; attempt < replay->attempts + 2; attempt++) {
        attempt->solved = status == HANOI_OK && !attempt->bad_move &&
                          hanoi_board_check_goal(attempt->board, &attempt->reason) == HANOI_OK;
        hanoi_board_free(attempt->board);
    }
    return input_close(&list->input, status, error);
}

static void warn_of_skipped(struct report *report, const char *where, struct span lines)
{
    if (lines.first < lines.last)
        report_warning(report, "skipped text %s the moves, on lines %" PRIu64 " to %" PRIu64, where,
                       lines.first, lines.last);
    else if (lines.first)
        report_warning(report, "skipped text %s the moves, on line %" PRIu64, where, lines.first);
}

static bool has_digits(const char *text)
{
    return text && strpbrk(text, "0123456789");
}

static void warn_of_two_numberings(struct report *report, const struct settings *settings)
{
    const unsigned pegs = settings->request.pegs;
    if (settings->first_peg == 1 && !settings->peg_names &&
        (has_digits(settings->from) || has_digits(settings->to) || has_digits(settings->graph)))
        report_warning(report,
                       "--first-peg 1 holds only for the list, where 1 is peg A; in --from, --to "
                       "and --graph, 0 is peg A and 1 is peg B. To count from 1 in all of them, "
                       "give --peg-names %.*s",
                       pegs < 10 ? (int)pegs : 9, pegs < 10 ? "123456789" : "1,2,3,...");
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

static hanoi_status judge_length(struct report *report, uint64_t moves, struct optimum optimum,
                                 hanoi_error *error)
{
    const uint64_t fewest = optimum.moves ? count_of(optimum.moves) : moves;
    if (moves < fewest)
        return FAIL(error, HANOI_CHECK_FAILED,
                    "this list is legal, yet shorter than the optimum of %s moves",
                    json_string_value(optimum.moves));
    char standing[96] = "but the optimum is out of reach here";
    if (optimum.moves && moves == fewest)
        snprintf(standing, sizeof standing, "which is optimal (by %s)", optimum.basis);
    else if (optimum.moves)
        snprintf(standing, sizeof standing, "%" PRIu64 " more than the optimum (by %s)",
                 moves - fewest, optimum.basis);
    report_verdict(report, "The list is legal and reaches the goal in %" PRIu64 " move%s, %s.",
                   moves, plural(moves), standing);
    return HANOI_OK;
}

hanoi_status command_replay(struct settings *settings, struct report *report, hanoi_error *error)
{
    struct puzzle puzzle;
    TRY(puzzle_read(&puzzle, settings, settings->discs, error));
    struct replay replay = {.pegs = puzzle.ends.pegs};
    TRY(play_file(&replay, settings, &puzzle, error));
    TRY(report_open(report, describe_puzzle(settings), error));
    warn_of_two_numberings(report, settings);
    warn_of_skipped(report, "before", replay.list.skipped[0]);
    warn_of_skipped(report, "after", replay.list.skipped[1]);
    const struct attempt *attempt = &replay.attempts[0];
    const struct optimum optimum = find_optimum(&puzzle, settings->options);
    // clang-format off
    sink_give(report_sink(report), json_pack("{sb sb so sO? so? so ss?}",
        "legal", !attempt->bad_move,
        "reaches_goal", attempt->solved,
        "moves", json_count(replay.moves),
        "optimal", optimum.moves,
        "first_bad_move", attempt->bad_move ? json_integer((json_int_t)attempt->bad_move) : NULL,
        "state", spell_state(&puzzle.pegs, replay.state, puzzle.ends.discs),
        "basis", optimum.basis),
        NULL);
    // clang-format on
    const hanoi_status status = attempt->solved ? judge_length(report, replay.moves, optimum, error)
                                                : explain_failure(&replay, error);
    json_decref(optimum.moves);
    return status;
}
