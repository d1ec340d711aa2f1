/* From the settings to the library's question, and from its rows to a record's results and runs. */
#include "commands.h"

#include <inttypes.h>
#include <string.h>

static void put(json_t *object, const char *key, json_t *value)
{
    if (value)
        json_object_set_new(object, key, value);
}

/* The library writes 0 for what does not apply. */
static json_t *count_if_any(uint64_t count)
{
    return count ? json_count(count) : NULL;
}

static json_t *count_list(const uint64_t *counts, size_t length)
{
    json_t *list = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append_new(list, json_count(counts[i]));
    return list;
}

json_t *with_shape(json_t *object, unsigned tile_discs, hanoi_split split)
{
    if (tile_discs)
        put(object, "tile", json_integer(tile_discs));
    if (split.groups)
        put(object, "split", json_sprintf("%ux%u", split.groups, split.discs));
    return object;
}

json_t *with_layers(json_t *result, const uint64_t *layers, size_t count)
{
    uint64_t states = 0, widest = 0;
    for (size_t i = 0; i < count; i++) {
        states += layers[i];
        widest = MAX(widest, layers[i]);
    }
    put(result, "states", json_count(states));
    put(result, "eccentricity", json_integer((json_int_t)count - 1));
    put(result, "widest_layer", json_count(widest));
    put(result, "layers", count_list(layers, count));
    return result;
}

json_t *describe_search(const struct settings *settings)
{
    const hanoi_request *request = &settings->request;
    json_t *described = describe_puzzle(settings);
    if (settings->command != SOLVE)
        put(described, "method", json_string(METHOD_NAMES[request->method]));
    put(described, "engine", json_string(ENGINE_NAMES[request->engine]));
    put(described, "range", settings->range ? json_true() : NULL);
    put(described, "length", settings->length ? json_true() : NULL);
    put(described, "replay", settings->replay ? json_true() : NULL);
    put(described, "farthest", settings->farthest ? json_true() : NULL);
    return with_shape(described, request->tile_discs, request->split);
}

/* One question, and where its answers go. */
struct search {
    hanoi_question question;
    struct puzzle puzzle; /* unread for verify and scaling, which take only towers */
    const struct settings *settings;
    struct sink sink;
};

static json_t *farthest_states(const struct search *search, const hanoi_row *row)
{
    const hanoi_search *first = row->searches;
    json_t *states = json_array();
    for (size_t i = 0; i < first->layers[first->layer_count - 1]; i++)
        json_array_append_new(
            states, spell_state(&search->puzzle.pegs, row->farthest + i * row->discs, row->discs));
    return states;
}

/* A counterexample goes to stderr as well as the record, in a form that replay reads. */
static json_t *shorter_moves(const hanoi_row *row, bool speaks)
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
    return moves;
}

static json_t *describe_result(const struct search *search, const hanoi_row *row)
{
    const hanoi_search *first = row->searches;
    const hanoi_method method = first->plan.method;
    const bool proved = row->frame_stewart && hanoi_is_theorem(row->pegs, row->discs);
    json_t *result =
        json_pack("{si si ss}", "pegs", row->pegs, "n", row->discs, "method", METHOD_NAMES[method]);
    if (method == HANOI_METHOD_PATH) {
        put(result, "moves", row->problem ? json_null() : json_count(row->optimal));
    } else if (row->frame_stewart) {
        put(result, "frame_stewart", json_count(row->frame_stewart));
        put(result, "optimal", row->optimal ? json_count(row->optimal) : json_null());
    }
    put(result, "agree", json_boolean(!row->problem));
    put(result, "basis", json_string(proved ? "theorem" : "search"));
    put(result, "digest", json_sprintf("%016" PRIx64, row->digest));
    put(result, "problem", json_string(row->problem));
    put(result, "replayed", count_if_any(row->replayed));
    put(result, "at_least", count_if_any(row->at_least));
    if (row->slope) {
        put(result, "slope", json_integer(row->slope));
        put(result, "gain", json_integer(row->gain));
    }
    if (method == HANOI_METHOD_COMPLETE)
        with_layers(result, first->layers, first->layer_count);
    if (row->farthest && !row->problem)
        put(result, "farthest", farthest_states(search, row));
    if (row->shorter)
        put(result, "shorter", shorter_moves(row, search->settings->options.ranks.index == 0));
    return result;
}

static json_t *describe_run(const hanoi_row *row)
{
    const hanoi_search *first = &row->searches[0], *last = &row->searches[row->search_count - 1];
    const bool both = first != last;
    // clang-format off
    json_t *run = json_pack("{si ss ss ss? sf sI si sI}",
        "n", row->discs,
        "engine", both ? BOTH_ENGINES : ENGINE_NAMES[last->plan.engine],
        "evidence", EVIDENCE_NAMES[row->evidence],
        "commit", row->commit,
        "seconds", last->seconds + (both ? first->seconds : 0),
        "peak_bytes", (json_int_t)MAX(first->peak_bytes, last->peak_bytes),
        "resumes", last->resumes + (both ? first->resumes : 0),
        "traffic_bytes", (json_int_t)last->traffic_bytes);
    // clang-format on
    for (const hanoi_search *search = first; search <= last; search++) {
        if (search->plan.engine == HANOI_ENGINE_BITSET)
            put(run, "bitset_seconds", json_real(search->seconds));
        if (search->plan.engine == HANOI_ENGINE_TILED)
            put(run, "tiled_seconds", json_real(search->seconds));
    }
    with_shape(run, last->plan.tile_discs, last->plan.split);
    put(run, "restored", first->restored ? json_true() : NULL);
    if (last->plan.method != HANOI_METHOD_COMPLETE)
        put(run, "states", count_if_any(last->states));
    if (last->plan.split.groups)
        put(run, "levels", count_list(last->layers, last->layer_count));
    return run;
}

/* Each move is a result, and the run comes after them. */
static bool give_moves(const struct search *search, const hanoi_row *row)
{
    struct listing listing = listing_begin(search->sink, search->puzzle.pegs.names);
    bool go_on = true;
    for (size_t i = 0; go_on && !row->problem && i < row->optimal; i++)
        go_on = listing_add(&listing, row->moves[i]);
    listing_end(&listing);
    json_t *run = describe_run(row);
    put(run, "replayed", count_if_any(row->replayed));
    return sink_give(search->sink, NULL, run) && go_on;
}

static bool on_row(void *user, const hanoi_row *row)
{
    const struct search *search = user;
    const struct settings *settings = search->settings;
    if (row->problem && settings->options.ranks.index == 0)
        say("n=%u: %s", row->discs, row->problem);
    if (settings->command == SOLVE && !settings->length)
        return give_moves(search, row);
    return sink_give(search->sink, describe_result(search, row), describe_run(row));
}

hanoi_status pose(const struct settings *settings, struct puzzle *puzzle, hanoi_request *request,
                  hanoi_error *error)
{
    TRY(puzzle_read(puzzle, settings, settings->discs, error));
    *request = settings->request;
    if (!settings->discs)
        request->min_discs = request->max_discs = puzzle->ends.discs;
    return HANOI_OK;
}

static hanoi_wanted wanted_by(const struct settings *settings)
{
    if (settings->command == LAYERS)
        return settings->farthest ? HANOI_ASK_FARTHEST : HANOI_ASK_LAYERS;
    if (settings->command != SOLVE)
        return HANOI_ASK_OPTIMUM;
    return (settings->length || settings->count) && !settings->replay ? HANOI_ASK_LENGTH
                                                                      : HANOI_ASK_MOVES;
}

static hanoi_status prepare(struct search *search, hanoi_error *error)
{
    const struct settings *settings = search->settings;
    hanoi_question *question = &search->question;
    *question = (hanoi_question){.wanted = wanted_by(settings), .request = settings->request};
    if (question->wanted == HANOI_ASK_OPTIMUM)
        return HANOI_OK;
    TRY(pose(settings, &search->puzzle, &question->request, error));
    question->from = search->puzzle.from;
    question->to = settings->command == SOLVE ? search->puzzle.to : NULL;
    question->graph = search->puzzle.graph;
    if (settings->count)
        question->request.engine = HANOI_ENGINE_BITSET; /* as hanoi_count does */
    return HANOI_OK;
}

hanoi_status search_results(const struct settings *settings, struct sink sink, hanoi_error *error)
{
    struct search search = {.settings = settings, .sink = sink};
    TRY(prepare(&search, error));
    return hanoi_ask(&search.question, &settings->options, on_row, &search, error);
}

hanoi_status each_plan(const struct settings *settings, hanoi_plan_fn *on_plan, void *user,
                       hanoi_error *error)
{
    struct search search = {.settings = settings};
    TRY(prepare(&search, error));
    if (settings->command == SOLVE && route_of(settings, &search.puzzle) != BY_SEARCH)
        return HANOI_OK;
    return hanoi_ask_dry_run(&search.question, &settings->options, on_plan, user, error);
}

static bool keep_plan(void *last, const hanoi_plan *plan)
{
    *(hanoi_plan *)last = *plan;
    return true;
}

hanoi_status last_plan(const struct settings *settings, hanoi_plan *plan, hanoi_error *error)
{
    *plan = (hanoi_plan){0};
    return each_plan(settings, keep_plan, plan, error);
}
