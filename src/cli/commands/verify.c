/* The commands that search towers: verify, layers, and their dry run. */
#include "commands.h"
#include "output/progress.h"

#include <sys/stat.h>

static struct phrase range_phrase(unsigned first, unsigned last)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, first < last ? "n = %u to %u" : "n = %u", first,
             last);
    return phrase;
}

static void give_verdict(struct report *report, const hanoi_request *request, hanoi_method method)
{
    unsigned unproved = request->min_discs;
    while (unproved <= request->max_discs && hanoi_is_theorem(request->pegs, unproved))
        unproved++;
    char basis[96] = "also a theorem";
    if (unproved <= request->max_discs)
        snprintf(basis, sizeof basis, "for %s that rests on the search",
                 range_phrase(unproved, request->max_discs).text);
    report_verdict(report, "Frame-Stewart is optimal for %u pegs, %s (%s; %s).", request->pegs,
                   range_phrase(request->min_discs, request->max_discs).text,
                   method == HANOI_METHOD_COMPLETE
                       ? "every state searched"
                       : "nothing shorter reaches half-way, and its moves were replayed",
                   basis);
}

hanoi_status command_verify(struct settings *settings, struct report *report, hanoi_error *error)
{
    hanoi_plan plan;
    TRY(last_plan(settings, &plan, error));
    const struct layout layout = {
        "verify",
        plan.method == HANOI_METHOD_COMPLETE
            ? "n,frame_stewart,optimal,agree,states,eccentricity,seconds,engine"
            : "n,frame_stewart,optimal,agree,replayed,states,seconds,engine,basis",
        "pegs,n,frame_stewart,optimal,agree,method,engine,states,eccentricity,widest_layer,seconds,"
        "bitset_seconds,tiled_seconds,peak_bytes,resumes,tile,split,basis,digest"};
    TRY(report_open_as(report, layout, describe_towers(&settings->request), error));
    const hanoi_status status = tower_results(settings, report_sink(report), error);
    if (status == HANOI_OK)
        give_verdict(report, &settings->request, plan.method);
    if (status == HANOI_CHECK_FAILED)
        report_verdict(report, "DISAGREEMENT: %s.", error->message);
    return status;
}

static bool take_layers(void *report, json_t *result, json_t *run)
{
    const json_t *layers = json_object_get(result, "layers");
    bool written = report_result(report, result, run);
    for (size_t i = 0; written && i < json_array_size(layers); i++) {
        json_t *line =
            json_pack("{sI sO}", "distance", (json_int_t)i, "states", json_array_get(layers, i));
        written = report_line(report, line, NULL);
        json_decref(line);
    }
    return written;
}

hanoi_status command_layers(struct settings *settings, struct report *report, hanoi_error *error)
{
    TRY(last_plan(settings, &(hanoi_plan){0}, error));
    const struct layout layout = {"layers", "distance,states", "distance,states"};
    TRY(report_open_as(report, layout, describe_towers(&settings->request), error));
    return tower_results(settings, (struct sink){take_layers, report}, error);
}

static bool on_plan(void *report, const hanoi_plan *plan)
{
    // clang-format off
    json_t *row = json_pack("{si si ss ss sI sf ss ss}",
        "pegs", plan->pegs,
        "n", plan->discs,
        "method", METHOD_NAMES[plan->method],
        "engine", ENGINE_NAMES[plan->engine],
        "estimated_bytes", (json_int_t)plan->bytes,
        "estimated_seconds", plan->seconds,
        "estimated_memory", size_phrase(plan->bytes).text,
        "estimated_time", duration_phrase(plan->seconds).text);
    // clang-format on
    return sink_give(report_sink(report), with_shape(row, plan->tile_discs, plan->split), NULL);
}

hanoi_status command_dry_run(struct settings *settings, struct report *report, hanoi_error *error)
{
    settings->options.checkpoint = NULL;
    struct stat file; /* adding --dry-run to a command must not cost its record */
    if (settings->output && stat(settings->output, &file) == 0 && S_ISREG(file.st_mode) &&
        file.st_size)
        return FAIL(error, HANOI_BAD_INPUT, "a dry run does not replace '%s'", settings->output);
    hanoi_plan plan;
    TRY(last_plan(settings, &plan, error));
    const struct layout layout = {
        "dry-run", "pegs,n,method,engine,tile,split,estimated_memory,estimated_time",
        "pegs,n,method,engine,tile,split,estimated_bytes,estimated_seconds"};
    TRY(report_open_as(report, layout, describe_towers(&settings->request), error));
    TRY(hanoi_dry_run(&settings->request, &settings->options, on_plan, report, error));
    report_verdict(
        report, "Estimates for %u thread%s and a budget of %s%s; nothing was searched.%s",
        settings->options.threads, plural(settings->options.threads),
        size_phrase((double)settings->options.memory).text,
        settings->options.ranks.count > 1 ? " on each rank" : "",
        plan.split.groups ? " They cover the bound's table; the layers come on top." : "");
    return HANOI_OK;
}
