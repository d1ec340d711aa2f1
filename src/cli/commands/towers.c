/* Searches of towers, as the results and runs of a record. */
#include "commands.h"

#include <inttypes.h>
#include <string.h>

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static json_t *layer_list(const hanoi_search *search)
{
    json_t *layers = json_array();
    for (size_t i = 0; i < search->layer_count; i++)
        json_array_append_new(layers, json_count(search->layers[i]));
    return layers;
}

json_t *with_shape(json_t *object, unsigned tile_discs, hanoi_split split)
{
    if (tile_discs)
        put(object, "tile", json_integer(tile_discs));
    if (split.groups)
        put(object, "split", json_sprintf("%ux%u", split.groups, split.discs));
    return object;
}

json_t *describe_towers(const hanoi_request *request)
{
    json_t *described = describe_range(request);
    put(described, "method", json_string(METHOD_NAMES[request->method]));
    put(described, "engine", json_string(ENGINE_NAMES[request->engine]));
    return with_shape(described, request->tile_discs, request->split);
}

static json_t *describe_result(const hanoi_row *row)
{
    const hanoi_search *search = &row->searches[0];
    // clang-format off
    json_t *result = json_pack("{si si ss so so? sb ss so ss*}",
        "pegs", row->pegs,
        "n", row->discs,
        "method", METHOD_NAMES[search->plan.method],
        "frame_stewart", json_count(row->frame_stewart),
        "optimal", row->optimal ? json_count(row->optimal) : NULL,
        "agree", !row->problem,
        "basis", hanoi_is_theorem(row->pegs, row->discs) ? "theorem" : "search",
        "digest", json_sprintf("%016" PRIx64, row->digest),
        "problem", row->problem);
    // clang-format on
    if (search->plan.method == HANOI_METHOD_HALFWAY) {
        put(result, "replayed", json_count(row->replayed));
        return result;
    }
    uint64_t widest = 0;
    for (size_t i = 0; i < search->layer_count; i++)
        widest = search->layers[i] > widest ? search->layers[i] : widest;
    put(result, "states", json_count(search->states));
    put(result, "eccentricity", json_integer((json_int_t)search->layer_count - 1));
    put(result, "widest_layer", json_count(widest));
    put(result, "layers", layer_list(search));
    return result;
}

static json_t *describe_run(const hanoi_row *row)
{
    const hanoi_search *first = &row->searches[0], *last = &row->searches[row->search_count - 1];
    const bool both = first != last;
    // clang-format off
    json_t *run = json_pack("{si ss sf sI si sI}",
        "n", row->discs,
        "engine", both ? "bitset+tiled" : ENGINE_NAMES[last->plan.engine],
        "seconds", last->seconds + (both ? first->seconds : 0),
        "peak_bytes", (json_int_t)(first->peak_bytes > last->peak_bytes ? first : last)->peak_bytes,
        "resumes", last->resumes + (both ? first->resumes : 0),
        "traffic_bytes", (json_int_t)last->traffic_bytes);
    // clang-format on
    for (const hanoi_search *search = first; search <= last; search++)
        put(run, search->plan.engine == HANOI_ENGINE_TILED ? "tiled_seconds" : "bitset_seconds",
            json_real(search->seconds));
    with_shape(run, last->plan.tile_discs, last->plan.split);
    if (first->restored)
        put(run, "restored", json_true());
    if (last->plan.split.groups) {
        put(run, "states", json_count(last->states));
        put(run, "levels", layer_list(last));
    }
    return run;
}

/* A counterexample goes to stderr as well as the record, in a form that replay reads. */
static void show_shorter(const hanoi_row *row, json_t *result, bool speaks)
{
    json_t *moves = json_array();
    if (speaks)
        say("this solution has been replayed, and is shorter:");
    for (const hanoi_move *move = row->shorter; move < row->shorter + row->optimal; move++) {
        const struct phrase from = peg_name(row->pegs, move->from);
        const struct phrase to = peg_name(row->pegs, move->to);
        json_array_append_new(moves, json_pack("[iss]", move->disc + 1, from.text, to.text));
        if (speaks)
            fprintf(stderr, "%u,%s,%s\n", move->disc + 1, from.text, to.text);
    }
    put(result, "shorter", moves);
}

struct rows {
    struct sink sink;
    bool speaks;
};

static bool on_row(void *user, const hanoi_row *row)
{
    const struct rows *rows = user;
    json_t *result = describe_result(row);
    if (row->problem && rows->speaks)
        say("n=%u: %s", row->discs, row->problem);
    if (row->shorter)
        show_shorter(row, result, rows->speaks);
    return sink_give(rows->sink, result, describe_run(row));
}

hanoi_status tower_results(const struct settings *settings, struct sink sink, hanoi_error *error)
{
    struct rows rows = {sink, settings->options.ranks.index == 0};
    return hanoi_verify(&settings->request, &settings->options, on_row, &rows, error);
}

static bool keep_plan(void *last, const hanoi_plan *plan)
{
    *(hanoi_plan *)last = *plan;
    return true;
}

hanoi_status last_plan(const struct settings *settings, hanoi_plan *plan, hanoi_error *error)
{
    return hanoi_dry_run(&settings->request, &settings->options, keep_plan, plan, error);
}
