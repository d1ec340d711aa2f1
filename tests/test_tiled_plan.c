/* What the tiled engine promises before a search, and tells during it. */
#include "support.h"

TEST(a_plan_that_is_accepted_fits)
{
    const hanoi_request requests[] = {
        {4, .max_discs = 18, HANOI_METHOD_HALFWAY, HANOI_ENGINE_TILED},
        {4, .max_discs = 14, .engine = HANOI_ENGINE_TILED}};
    for (size_t i = 0; i < LENGTH(requests); i++)
        for (uint64_t mebibytes = 8; mebibytes <= 20; mebibytes += 2) {
            const hanoi_options options = {.threads = 2, .memory = mebibytes << 20};
            const struct finding *found = search_tower(requests[i], options);
            if (mebibytes >= 16)
                assert_ok(found->status);
            else if (found->status != HANOI_OK)
                assert_mentions(found->error.message, "needs about");
        }
}

struct watch {
    hanoi_progress last;
    unsigned preparing, stop_at;
    double share_before_counting;
};

static bool on_progress(void *user, const hanoi_progress *now)
{
    struct watch *watch = user;
    assert_true(now->share >= 0 && now->share <= 1);
    assert_true(now->share >= watch->last.share || now->preparing != watch->last.preparing);
    watch->last = *now;
    if (!now->preparing && !now->states)
        watch->share_before_counting = now->share;
    return !now->preparing || ++watch->preparing != watch->stop_at;
}

TEST(the_share_grows_before_any_state_is_counted)
{
    struct watch watch = {0};
    const hanoi_request request = {4, .max_discs = 15, .engine = HANOI_ENGINE_TILED,
                                   .tile_discs = 9};
    assert_ok(
        search_tower(request, (hanoi_options){.on_progress = on_progress, .progress_user = &watch})
            ->status);
    assert_true(watch.share_before_counting > 0.1);
}

TEST(a_search_stops_while_its_metric_is_built_and_resumes)
{
    const hanoi_request request = {4, .max_discs = 13, .engine = HANOI_ENGINE_TILED,
                                   .tile_discs = 10};
    const uint64_t digest = search_tower(request, (hanoi_options){0})->row.digest;
    struct watch watch;
    const hanoi_options options = {
        .checkpoint = *state, .on_progress = on_progress, .progress_user = &watch};
    for (unsigned stop_at = 2; stop_at <= 4; stop_at++) {
        watch = (struct watch){.stop_at = stop_at};
        assert_int_equal(search_tower(request, options)->status, HANOI_STOPPED);
        assert_true(watch.last.preparing && watch.last.share > 0);
    }
    watch = (struct watch){0};
    const struct finding *found = search_tower(request, options);
    assert_ok(found->status);
    assert_int_equal(found->row.searches[0].resumes, 3);
    assert_int_equal(found->row.digest, digest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_that_is_accepted_fits),
        cmocka_unit_test(the_share_grows_before_any_state_is_counted),
        IN_DIRECTORY(a_search_stops_while_its_metric_is_built_and_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
