/* One search, under one plan, timed at each thread count. The repeats are interleaved, so that a
 * slow spell of the machine falls on every count alike. */
#include "commands.h"
#include "statistics.h"

#include <string.h>

enum { DEFAULT_RUNS = 7 };
/* A disc more takes 3 to 5 times as long, or far longer in a new band. */
static const double TOO_FEW_SECONDS = 0.2, ENOUGH_SECONDS = 0.4, TOO_MANY_SECONDS = 10;

/* In increasing order, once each, and from 1, which speed-up is measured against. */
static struct thread_counts choose_threads(const struct settings *settings)
{
    bool wanted[HANOI_MAX_THREADS + 1] = {[1] = true};
    const unsigned cpus = settings->options.threads;
    for (unsigned i = 0; i < settings->threads.count; i++)
        wanted[settings->threads.each[i]] = true;
    for (unsigned threads = 1; !settings->threads.count && threads < 2 * cpus; threads *= 2)
        wanted[threads < cpus ? threads : cpus] = true;
    struct thread_counts counts = {0};
    for (unsigned threads = 1; threads <= HANOI_MAX_THREADS; threads++)
        if (wanted[threads])
            counts.each[counts.count++] = threads;
    return counts;
}

/* Fixes the request to one tower and one plan, with no cross-check unless it was asked for. */
static hanoi_status fix_plan(struct settings *settings, unsigned discs, hanoi_plan *plan,
                             hanoi_error *error)
{
    hanoi_request *request = &settings->request;
    request->min_discs = request->max_discs = discs;
    TRY(last_plan(settings, plan, error));
    if (request->engine != HANOI_ENGINE_BOTH)
        request->engine = plan->engine;
    request->tile_discs = plan->tile_discs;
    request->split = plan->split;
    return HANOI_OK;
}

static bool keep_seconds(void *seconds, json_t *result, json_t *run)
{
    (void)result;
    *(double *)seconds = json_real_value(json_object_get(run, "seconds"));
    return true;
}

/* The smallest tower that takes long enough, or else the largest within reach. It is found by
 * trial, since a bounded search's estimate is rough. */
static hanoi_status choose_discs(const struct settings *settings, unsigned *discs,
                                 hanoi_error *error)
{
    double seconds = 0;
    for (*discs = 0; seconds < ENOUGH_SECONDS; ++*discs) {
        struct settings trial = *settings;
        hanoi_plan plan;
        hanoi_status status = fix_plan(&trial, *discs + 1, &plan, error);
        if (status == HANOI_OK && plan.seconds > TOO_MANY_SECONDS)
            break;
        if (status == HANOI_OK)
            status = search_results(&trial, (struct sink){keep_seconds, &seconds}, error);
        if (*discs && (status == HANOI_BAD_INPUT || status == HANOI_NO_MEMORY))
            break;
        TRY(status);
    }
    return HANOI_OK;
}

struct study {
    json_t *result, *run; /* of the first search, and the latest */
    bool differs;
    json_t *samples[MOST_THREAD_COUNTS + 1];
};

static bool take_sample(void *user, json_t *result, json_t *run)
{
    struct study *study = user;
    if (!study->result)
        study->result = json_incref(result);
    study->differs |= !json_equal(result, study->result);
    json_decref(study->run);
    study->run = json_incref(run);
    return true;
}

static hanoi_status search_once(struct settings trial, unsigned threads, struct study *study,
                                hanoi_error *error)
{
    trial.options.threads = threads;
    TRY(search_results(&trial, (struct sink){take_sample, study}, error));
    if (study->differs)
        return FAIL(error, HANOI_CHECK_FAILED, "the result on %u threads differs from the first",
                    threads);
    return HANOI_OK;
}

static hanoi_status measure(const struct settings *settings, struct study *study,
                            hanoi_error *error)
{
    const struct thread_counts *counts = &settings->threads;
    TRY(search_once(*settings, settings->options.threads, study, error)); /* the warm-up */
    for (unsigned repeat = 0; repeat < settings->runs; repeat++)
        for (unsigned i = 0; i < counts->count; i++) {
            TRY(search_once(*settings, counts->each[i], study, error));
            study->samples[i] = study->samples[i] ? study->samples[i] : json_array();
            json_array_append(study->samples[i], json_object_get(study->run, "seconds"));
        }
    return HANOI_OK;
}

static struct summary summarise_list(const json_t *list)
{
    double samples[MOST_RUNS];
    for (size_t i = 0; i < json_array_size(list); i++)
        samples[i] = json_real_value(json_array_get(list, i));
    return summarise(samples, json_array_size(list));
}

static void report_study(struct report *report, const struct study *study)
{
    const struct settings *settings = report->settings;
    const struct summary one_thread = summarise_list(study->samples[0]);
    report_add(report, study->result, NULL);
    for (unsigned i = 0; i < settings->threads.count; i++) {
        const unsigned threads = settings->threads.each[i];
        const struct summary time = summarise_list(study->samples[i]);
        const double speedup = one_thread.median / time.median;
        const bool has_range = time.has_interval && threads > 1;
        const struct interval range =
            has_range ? speedup_interval(one_thread, time) : (struct interval){0};
        // clang-format off
        json_t *run = json_pack("{si si sf sf sf so? so? so? so? so? sO sO sO sO sO* sO*}",
            "threads", threads,
            "runs", settings->runs,
            "median_seconds", time.median,
            "speedup", speedup,
            "efficiency", speedup / threads,
            "karp_flatt", threads > 1 ? json_real(karp_flatt(speedup, threads)) : NULL,
            "low_seconds", time.has_interval ? json_real(time.low) : NULL,
            "high_seconds", time.has_interval ? json_real(time.high) : NULL,
            "speedup_low", has_range ? json_real(range.low) : NULL,
            "speedup_high", has_range ? json_real(range.high) : NULL,
            "samples", study->samples[i],
            "n", json_object_get(study->run, "n"),
            "engine", json_object_get(study->run, "engine"),
            "evidence", json_object_get(study->run, "evidence"),
            "tile", json_object_get(study->run, "tile"),
            "split", json_object_get(study->run, "split"));
        // clang-format on
        sink_give(report_sink(report), NULL, run);
    }
    if (one_thread.median < TOO_FEW_SECONDS)
        report_warning(report, "warning: n=%u is too small to share among threads%s",
                       settings->request.max_discs,
                       settings->discs ? "; without --n, a size is chosen" : "");
    report_verdict(report,
                   "Every run of the %s engine, on n = %u, gave the same result. Speed-up is over "
                   "%.4f s on one thread.",
                   text_at(study->run, "engine"), settings->request.max_discs, one_thread.median);
}

/* Leaves the options at the most threads, and the request fixed to one plan. */
static hanoi_status design(struct settings *settings, hanoi_error *error)
{
    settings->runs = settings->runs ? settings->runs : DEFAULT_RUNS;
    settings->threads = choose_threads(settings);
    const unsigned most = settings->options.threads =
        settings->threads.each[settings->threads.count - 1];
    TRY(hanoi_resolve_options(&settings->options, error));
    if (settings->options.threads < most)
        return FAIL(error, HANOI_BAD_INPUT,
                    "OpenMP grants %u of the %u threads; see OMP_THREAD_LIMIT",
                    settings->options.threads, most);
    unsigned discs = settings->discs;
    if (!discs)
        TRY(choose_discs(settings, &discs, error));
    return fix_plan(settings, discs, &(hanoi_plan){0}, error);
}

hanoi_status command_scaling(struct settings *settings, struct report *report, hanoi_error *error)
{
    TRY(design(settings, error));
    TRY(report_open(report, describe_search(settings), error));
    if (settings->options.threads > hanoi_available_cpus())
        report_warning(report, "warning: %u threads exceed the %u CPUs available",
                       settings->options.threads, hanoi_available_cpus());
    if (settings->runs < FEWEST_INTERVAL_RUNS)
        report_warning(report, "warning: a 95%% interval needs at least %d runs",
                       FEWEST_INTERVAL_RUNS);

    struct study study = {0};
    const hanoi_status status = measure(settings, &study, error);
    if (status == HANOI_OK)
        report_study(report, &study);
    json_decref(study.result);
    json_decref(study.run);
    for (unsigned i = 0; i < settings->threads.count; i++)
        json_decref(study.samples[i]);
    return status;
}
