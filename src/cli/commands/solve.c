#include "commands.h"

#include <inttypes.h>
#include <stdlib.h>

/* Lists run to billions of moves, so one row is filled again and again. */
struct listing {
    struct sink sink;
    unsigned pegs;
    json_int_t moves;
    json_t *row, *move, *disc, *from, *to;
};

static bool on_move(void *user, hanoi_move move)
{
    struct listing *listing = user;
    json_integer_set(listing->move, ++listing->moves);
    json_integer_set(listing->disc, move.disc + 1);
    json_string_set_nocheck(listing->from, peg_name(listing->pegs, move.from).text);
    json_string_set_nocheck(listing->to, peg_name(listing->pegs, move.to).text);
    return listing->sink.take(listing->sink.user, listing->row, NULL);
}

static hanoi_status list_moves(const struct settings *settings, struct sink sink,
                               hanoi_error *error)
{
    struct puzzle puzzle;
    TRY(puzzle_read(&puzzle, settings, settings->request.max_discs, error));
    struct listing listing = {sink,
                              puzzle.ends.pegs,
                              0,
                              NULL,
                              json_integer(0),
                              json_integer(0),
                              json_string(""),
                              json_string("")};
    listing.row = json_pack("{so so so so}", "move", listing.move, "disc", listing.disc, "from",
                            listing.from, "to", listing.to);
    const hanoi_status status =
        settings->from
            ? hanoi_solve(&puzzle.ends, &settings->options, on_move, &listing, error)
            : hanoi_tower_moves(listing.pegs, puzzle.ends.discs, on_move, &listing, error);
    json_decref(listing.row);
    return status;
}

static hanoi_status count_solutions(const struct settings *settings, unsigned discs,
                                    struct sink sink, hanoi_error *error)
{
    struct puzzle puzzle;
    TRY(puzzle_read(&puzzle, settings, discs, error));
    uint64_t moves;
    char *solutions;
    const double began = seconds_now();
    TRY(hanoi_count(&puzzle.ends, &settings->options, &moves, &solutions, error));
    json_t *result = json_pack("{si si so ss}", "pegs", puzzle.ends.pegs, "n", puzzle.ends.discs,
                               "moves", json_count(moves), "solutions", solutions);
    json_t *run = json_pack("{si sf}", "n", puzzle.ends.discs, "seconds", seconds_now() - began);
    free(solutions);
    return sink_give(sink, result, run) ? HANOI_OK : FAIL(error, HANOI_STOPPED, "stopped");
}

hanoi_status solve_results(const struct settings *settings, struct sink sink, hanoi_error *error)
{
    if (!settings->count)
        return list_moves(settings, sink, error);
    if (settings->from)
        return count_solutions(settings, 0, sink, error);
    for (unsigned discs = settings->request.min_discs; discs <= settings->request.max_discs;
         discs++)
        TRY(count_solutions(settings, discs, sink, error));
    return HANOI_OK;
}

static bool give_up(void *user, const hanoi_progress *progress)
{
    (void)user, (void)progress;
    return false;
}

/* A search that stops at its first level has passed every limit. */
static hanoi_status check_limits(const struct settings *settings, hanoi_error *error)
{
    struct puzzle puzzle;
    TRY(puzzle_read(&puzzle, settings, settings->request.max_discs, error));
    if (!settings->from && !settings->count)
        return HANOI_OK;
    hanoi_options options = settings->options;
    options.on_progress = give_up;
    char *solutions;
    const hanoi_status status =
        hanoi_count(&puzzle.ends, &options, &(uint64_t){0}, &solutions, error);
    free(solutions);
    return status == HANOI_STOPPED ? HANOI_OK : status;
}

hanoi_status command_solve(struct settings *settings, struct report *report, hanoi_error *error)
{
    TRY(check_limits(settings, error));
    const struct layout moves = {"solve", "move,disc,from,to", "move,disc,from,to"};
    const struct layout one_count = {"solve", "moves,solutions", "moves,solutions"};
    const struct layout counts = {"solve", "n,moves,solutions", "n,moves,solutions"};
    const bool range = !settings->from && !settings->discs;
    TRY(report_open_as(report,
                       !settings->count ? moves
                       : range          ? counts
                                        : one_count,
                       describe_puzzle(settings), error));
    TRY(solve_results(settings, report_sink(report), error));
    const char *standing = "shortest, by search";
    if (!settings->from)
        standing = hanoi_is_theorem(settings->request.pegs, settings->discs)
                       ? "the Frame-Stewart solution, proved optimal"
                       : "the Frame-Stewart solution, not proved optimal; verify --n N --pegs P "
                         "can check it";
    if (!settings->count)
        report_verdict(report, "%" PRIu64 " move%s: %s.", report->results, plural(report->results),
                       standing);
    return HANOI_OK;
}
