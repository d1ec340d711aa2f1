/* Calls every function of a released header, and reads every structure that the library fills. It
 * is compiled against that header, and linked with today's library. */
#include <hanoi.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static hanoi_error error;

static void expect(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s (%s)\n", what, error.message);
    exit(1);
}

#define EXPECT(condition) expect(condition, #condition)

static bool is_value(void *expected, unsigned discs, const char *decimal)
{
    return discs == 10 && strcmp(decimal, expected) == 0;
}

static bool play(void *board, hanoi_move move)
{
    return hanoi_board_move(board, move, &error) == HANOI_OK;
}

static bool count_plan(void *plans, const hanoi_plan *plan)
{
    ++*(unsigned *)plans;
    return plan->pegs == 4 && plan->discs == 10 && plan->claim == 49 && plan->bytes > 0;
}

static bool count_level(void *levels, const hanoi_progress *progress)
{
    ++*(unsigned *)levels;
    return progress->discs == 10 && progress->bytes > 0;
}

static bool is_complete_row(void *user, const hanoi_row *row)
{
    (void)user;
    const hanoi_search *tiled = &row->searches[1];
    return row->optimal == 49 && row->frame_stewart == 49 && !row->problem && !row->shorter &&
           row->search_count == 2 && tiled->plan.engine == HANOI_ENGINE_TILED &&
           tiled->states == 1 << 20 && tiled->layer_count == 50 && tiled->layers[1] == 3;
}

static bool is_halfway_row(void *user, const hanoi_row *row)
{
    (void)user;
    return row->optimal == 47 && row->replayed == 47 && row->digest == 0x7e46d6f373dea1c1u;
}

static void check_towers(hanoi_options options)
{
    unsigned plans = 0, levels = 0;
    const hanoi_request four = {.min_discs = 10, .max_discs = 10}, five = {5, 12, 12};
    EXPECT(hanoi_recurrence(4, 10, 10, is_value, "49", &error) == HANOI_OK);
    EXPECT(hanoi_is_theorem(4, 100) && !hanoi_is_theorem(5, 100));
    EXPECT(hanoi_verify(&five, &options, is_halfway_row, NULL, &error) == HANOI_OK);
    EXPECT(hanoi_dry_run(&four, &options, count_plan, &plans, &error) == HANOI_OK && plans == 2);
    options.on_progress = count_level;
    options.progress_user = &levels;
    EXPECT(hanoi_verify(&four, &options, is_complete_row, NULL, &error) == HANOI_OK && levels);
}

static void check_moves(hanoi_options options)
{
    const uint8_t first[4] = {0}, last[4] = {3, 3, 3, 3};
    const hanoi_puzzle there = {4, 4, first, last}, back = {4, 4, last, first};
    hanoi_board *board;
    EXPECT(hanoi_board_new(&there, &board, &error) == HANOI_OK);
    EXPECT(hanoi_tower_moves(4, 4, play, board, &error) == HANOI_OK);
    EXPECT(hanoi_board_check_goal(board, &error) == HANOI_OK);
    EXPECT(hanoi_solve(&back, &options, play, board, &error) == HANOI_OK);
    EXPECT(hanoi_board_check_goal(board, &error) == HANOI_CHECK_FAILED);
    hanoi_board_free(board);
    uint64_t moves;
    char *solutions;
    EXPECT(hanoi_count(&there, &options, &moves, &solutions, &error) == HANOI_OK);
    EXPECT(moves == 9 && strcmp(solutions, "22") == 0);
    free(solutions);
}

int main(void)
{
    hanoi_options options = {.ranks = hanoi_ranks_join()};
    EXPECT(hanoi_resolve_options(&options, &error) == HANOI_OK);
    EXPECT(options.threads && options.memory && hanoi_available_cpus());
    EXPECT(hanoi_ranks_agree(options.ranks, HANOI_STOPPED, &error) == HANOI_STOPPED);
    check_towers(options);
    check_moves(options);
    hanoi_ranks_leave();
    return 0;
}
