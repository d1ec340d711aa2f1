/* Each rule, given a tally that keeps it and one that breaks it. faults.bats breaks real searches.
 */
#include "search/row.h"
#include "support.h"

static hanoi_row shown;
static hanoi_error error;

static bool keep_row(void *user, const hanoi_row *row)
{
    (void)user;
    shown = *row;
    snprintf(error.message, sizeof error.message, "%s", row->problem ? row->problem : "");
    return true;
}

static hanoi_status report(const struct job *jobs, size_t count)
{
    struct budget budget;
    budget_init(&budget, 1 << 30);
    return report_row(&budget, jobs, count, &(struct tally){0}, keep_row, NULL, &error);
}

static void assert_holds(const struct job *jobs, size_t count, hanoi_evidence evidence)
{
    assert_ok(report(jobs, count));
    assert_int_equal(shown.evidence, evidence);
}

static void assert_broken(const struct job *jobs, size_t count, const char *rule)
{
    assert_int_equal(report(jobs, count), HANOI_CHECK_FAILED);
    assert_int_equal(shown.optimal, 0);
    assert_int_equal(shown.evidence, HANOI_EVIDENCE_NONE);
    assert_mentions(error.message, rule);
}

#define BUFFER(array) ((struct buffer){(char *)(array), sizeof(array)})

static struct job tower(unsigned pegs, unsigned discs, hanoi_method method, uint64_t claim,
                        struct tally tally)
{
    static uint8_t from[MOST_SEARCHED_DISCS], to[MOST_SEARCHED_DISCS];
    memset(to, (int)pegs - 1, sizeof to);
    return (struct job){{{pegs, discs, method, .claim = claim}, from, to, .tally = tally},
                        .row_discs = discs,
                        .commit = "abc"};
}

TEST(a_complete_search_counts_every_state_and_meets_its_goal)
{
    uint64_t layers[] = {1, 3, 6, 6}, late[] = {1, 3, 5, 7};
    const struct job good =
        tower(4, 2, HANOI_METHOD_COMPLETE, 3, (struct tally){.layers = BUFFER(layers), 16, 3});
    struct job jobs[] = {good, good};
    assert_holds(jobs, 2, HANOI_EVIDENCE_ALL_STATES);
    jobs[0].search.tally.layers = BUFFER(late);
    assert_broken(jobs, 2, "the engines differ at distance 2");
    jobs[0] = good, jobs[0].search.tally.shortest = 0;
    assert_broken(jobs, 2, "optima of 0 and 3");
    assert_broken(jobs, 1, "never met its goal");
    jobs[0] = good, jobs[0].search.tally.states--;
    assert_broken(jobs, 1, "hold 15 states, and the puzzle has 16");
}

TEST(the_farthest_states_are_those_counted)
{
    uint64_t layers[] = {1, 3, 10, 2}, codes[] = {14, 13}, other[] = {14, 15};
    struct job jobs[2] = {
        tower(4, 2, HANOI_METHOD_COMPLETE, 3,
              (struct tally){.layers = BUFFER(layers), 16, 3, .farthest = BUFFER(codes)})};
    jobs[0].search.listing = true;
    jobs[1] = jobs[0];
    assert_holds(jobs, 2, HANOI_EVIDENCE_ALL_STATES);
    jobs[1].search.tally.farthest = BUFFER(other);
    assert_broken(jobs, 2, "different farthest states");
    codes[1] = codes[0];
    assert_broken(jobs, 1, "not the 2 that the last layer counts");
    jobs[1].search.tally.farthest.size /= 2;
    assert_broken(jobs + 1, 1, "not the 2 that the last layer counts");
    layers[3] = HANOI_MAX_FARTHEST + 1;
    assert_int_equal(report(jobs, 1), HANOI_BAD_INPUT);
    assert_mentions(error.message, "holds 1048577 states");
}

TEST(halfway_is_reached_at_exactly_the_claim)
{
    struct job job = tower(4, 5, HANOI_METHOD_HALFWAY, 13, (struct tally){.shortest = 13});
    assert_holds(&job, 1, HANOI_EVIDENCE_REACHED);
    job.search.tally.shortest = 0;
    assert_broken(&job, 1, "did not reach half-way at level 6");
    job.search.tally.shortest = 15;
    assert_broken(&job, 1, "did not reach half-way at level 6");
    job.search.tally.shortest = 11; /* with no moves to show for it */
    assert_broken(&job, 1, "ends on peg");
}

TEST(a_bounded_search_passes_its_control)
{
    struct job job =
        tower(4, 5, HANOI_METHOD_HALFWAY, 13, (struct tally){7, .states = 9, 13, .controls = 7});
    job.search.plan.split.groups = 1;
    assert_holds(&job, 1, HANOI_EVIDENCE_CONTROL);
    job.search.tally.controls = 4;
    assert_broken(&job, 1, "lost the Frame-Stewart solution at level 4");
    job.search.tally.strict = true;
    assert_broken(&job, 1, "lost the Frame-Stewart solution at level 4");
    job.search.tally.level = 4;
    assert_holds(&job, 1, HANOI_EVIDENCE_PARTIAL_CONTROL);
    job.commit[0] = 0;
    assert_holds(&job, 1, HANOI_EVIDENCE_EXHAUSTED);
    job.search.tally.states = 0;
    assert_broken(&job, 1, "counted no state");
}

TEST(margins_agree_only_where_the_bounds_meet)
{
    struct job job = tower(5, 20, HANOI_METHOD_MARGINS, 111, (struct tally){.slope = 4, 21});
    assert_holds(&job, 1, HANOI_EVIDENCE_GAIN);
    assert_int_equal(shown.optimal, 111);
    job.search.tally.gain = 20;
    assert_broken(&job, 1, "the positive control failed");
    assert_int_equal(shown.at_least, 39);
    job.search.tally.gain = 22;
    assert_int_equal(report(&job, 1), HANOI_CHECK_FAILED);
    assert_int_equal(shown.optimal, 0);
    assert_mentions(error.message, "between 109 and 111");

    job = tower(5, 4, HANOI_METHOD_MARGINS, 7, (struct tally){0});
    assert_holds(&job, 1, HANOI_EVIDENCE_EVERY_DISC);
    job = tower(5, 5, HANOI_METHOD_MARGINS, 11, (struct tally){0});
    assert_int_equal(report(&job, 1), HANOI_CHECK_FAILED);
    assert_mentions(error.message, "between 9 and 11");
}

TEST(a_path_meets_its_goal_and_replays)
{
    hanoi_move moves[] = {{0, 0, 1}, {1, 0, 3}, {0, 1, 3}};
    struct job job =
        tower(4, 2, HANOI_METHOD_PATH, 0, (struct tally){.shortest = 3, .moves = BUFFER(moves)});
    job.search.listing = true;
    assert_holds(&job, 1, HANOI_EVIDENCE_REACHED);
    job.search.tally.shortest = 2;
    assert_broken(&job, 1, "has 3 moves, and not 2");
    job.search.tally.shortest = 0;
    assert_broken(&job, 1, "never met its goal");
    job.search.tally.shortest = 3, moves[2].to = 2;
    assert_broken(&job, 1, "ends on peg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_complete_search_counts_every_state_and_meets_its_goal),
        cmocka_unit_test(the_farthest_states_are_those_counted),
        cmocka_unit_test(halfway_is_reached_at_exactly_the_claim),
        cmocka_unit_test(a_bounded_search_passes_its_control),
        cmocka_unit_test(margins_agree_only_where_the_bounds_meet),
        cmocka_unit_test(a_path_meets_its_goal_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
