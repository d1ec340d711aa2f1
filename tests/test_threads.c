/* Every parallel loop, at sizes that ThreadSanitizer can afford and that threads still share. */
#include "support.h"

static void assert_any_thread_count_agrees(hanoi_request request, const char *checkpoint)
{
    const struct finding alone = *search_tower(request, (hanoi_options){.threads = 1});
    const struct finding *shared = search_tower(
        request,
        (hanoi_options){.threads = 4, .checkpoint = checkpoint, .checkpoint_seconds = 0.05});
    assert_ok(shared->status);
    assert_int_equal(shared->row.digest, alone.row.digest);
    assert_memory_equal(shared->layers, alone.layers, sizeof alone.layers);
}

TEST(the_bitset_engine_shares_its_work)
{
    assert_any_thread_count_agrees((hanoi_request){5, .max_discs = 10, HANOI_METHOD_COMPLETE},
                                   NULL);
    assert_any_thread_count_agrees((hanoi_request){5, .max_discs = 15, .split = {3, 2}}, NULL);
}

TEST(the_tiled_engine_shares_its_work)
{
    assert_any_thread_count_agrees((hanoi_request){4, .max_discs = 15, .tile_discs = 9}, *state);
}

/* What it forgets depends on the threads, so its layers may differ. */
TEST(the_margins_engine_shares_its_work)
{
    const struct finding *shared = search_tower(
        (hanoi_request){6, .max_discs = 35, HANOI_METHOD_MARGINS}, (hanoi_options){.threads = 4});
    assert_ok(shared->status);
    assert_int_equal(shared->row.gain, 32);
}

TEST(path_search_shares_its_work)
{
    uint8_t from[11] = {0}, to[11];
    memset(to, 3, sizeof to);
    uint64_t moves;
    char *solutions;
    assert_ok(hanoi_count(&(hanoi_puzzle){4, 11, from, to}, &(hanoi_options){.threads = 4}, &moves,
                          &solutions, &(hanoi_error){0}));
    assert_string_equal(solutions, "74056628"); /* OEIS A143807 */
    free(solutions);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bitset_engine_shares_its_work),
        IN_DIRECTORY(the_tiled_engine_shares_its_work),
        cmocka_unit_test(the_margins_engine_shares_its_work),
        cmocka_unit_test(path_search_shares_its_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
