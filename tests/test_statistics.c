#include "cli/commands/statistics.h"
#include "support.h"

/* The samples are count..1, so each value is its own rank. */
static struct summary summarise_ranks(size_t count)
{
    double samples[100];
    for (size_t i = 0; i < count; i++)
        samples[i] = (double)(count - i);
    return summarise(samples, count);
}

/* The ranks are those of the two-sided sign test at the 5% level. */
TEST(the_interval_spans_the_ranks_that_the_binomial_gives)
{
    const unsigned ranks[][3] = {{6, 1, 6}, {8, 1, 8}, {9, 2, 8}, {20, 6, 15}, {100, 40, 61}};
    for (size_t i = 0; i < LENGTH(ranks); i++) {
        const struct summary summary = summarise_ranks(ranks[i][0]);
        assert_true(summary.has_interval);
        assert_int_equal(2 * summary.median, ranks[i][0] + 1);
        assert_int_equal(summary.low, ranks[i][1]);
        assert_int_equal(summary.high, ranks[i][2]);
    }
    assert_false(summarise_ranks(5).has_interval);
}

TEST(karp_flatt_undoes_amdahls_law)
{
    assert_float_equal(karp_flatt(1 / (0.1 + 0.9 / 16), 16), 0.1, 1e-6);
    assert_float_equal(karp_flatt(8, 8), 0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_spans_the_ranks_that_the_binomial_gives),
        cmocka_unit_test(karp_flatt_undoes_amdahls_law),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
