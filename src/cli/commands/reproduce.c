/* Runs the command of a record again, with a sink that compares in place of the one that prints. */
#include "commands.h"
#include "input/options.h"
#include "input/record.h"

#include <stdlib.h>
#include <string.h>

struct comparison {
    const struct record *record;
    struct report *report;
    size_t next; /* the recorded result that is due */
    unsigned same_counts;
    bool differs;
    hanoi_error difference;
};

static bool same_value(const json_t *recorded, const json_t *found)
{
    if (json_is_number(recorded) && json_is_number(found))
        return json_number_value(recorded) == json_number_value(found);
    return recorded == found || json_equal(recorded, found);
}

/* Names the first difference, and returns false, if there is one. Lists are of layers. */
static bool compare_value(struct comparison *comparison, const char *key, const json_t *recorded,
                          const json_t *found)
{
    if (same_value(recorded, found))
        return true;
    char where[48], at[48] = "";
    if (comparison->record->one_per_tower)
        snprintf(where, sizeof where, "n=%zu", comparison->record->min_discs + comparison->next);
    else
        snprintf(where, sizeof where, "result %zu", comparison->next + 1);
    if (json_is_array(recorded) && json_is_array(found)) {
        size_t i = 0;
        while (same_value(json_array_get(recorded, i), json_array_get(found, i)))
            i++;
        snprintf(at, sizeof at, " at distance %zu", i);
        recorded = json_array_get(recorded, i);
        found = json_array_get(found, i);
    }
    char *was = json_dumps(recorded, JSON_ENCODE_ANY), *is = json_dumps(found, JSON_ENCODE_ANY);
    (void)FAIL(&comparison->difference, HANOI_CHECK_FAILED,
               "%s differs in %s%s: the record has %.150s, and this run finds %.150s", where, key,
               at, was ? was : "nothing", is ? is : "nothing");
    free(was);
    free(is);
    comparison->differs = true;
    return false;
}

static bool compare_key(struct comparison *comparison, const char *key, const json_t *recorded,
                        const json_t *found)
{
    return compare_value(comparison, key, json_object_get(recorded, key),
                         json_object_get(found, key));
}

/* The most telling come first. The basis is left out, since a new proof may change it. */
static bool compare_result(struct comparison *comparison, const json_t *found)
{
    static const char *const keys[] = {
        "pegs",   "n",        "frame_stewart", "optimal",      "agree",    "layers",
        "states", "replayed", "eccentricity",  "widest_layer", "digest",   "moves",
        "move",   "disc",     "from",          "to",           "solutions"};
    const json_t *recorded = json_array_get(comparison->record->results, comparison->next);
    for (size_t i = 0; i < LENGTH(keys); i++)
        if (!compare_key(comparison, keys[i], recorded, found))
            return false;
    return true;
}

/* A bounded search's counts depend on its split. */
static bool compare_run(struct comparison *comparison, const json_t *found)
{
    const json_t *recorded = json_array_get(comparison->record->runs, comparison->next);
    if (comparison->record->command == SCALING ||
        !json_equal(json_object_get(recorded, "split"), json_object_get(found, "split")))
        return true;
    comparison->same_counts++;
    return compare_key(comparison, "levels", recorded, found) &&
           compare_key(comparison, "states", recorded, found);
}

static bool report_outcome(const struct comparison *comparison, size_t index, const char *outcome,
                           json_t *run)
{
    const struct record *record = comparison->record;
    const json_int_t discs =
        (json_int_t)(record->from ? strlen(record->from) : record->min_discs + index);
    return sink_give(report_sink(comparison->report),
                     json_pack("{si sI ss}", "pegs", record->pegs, "n", discs, "outcome", outcome),
                     json_incref(run));
}

static bool take_result(void *user, json_t *result, json_t *run)
{
    struct comparison *comparison = user;
    const struct record *record = comparison->record;
    if (!record->complete && comparison->next == json_array_size(record->results))
        return false;
    const bool same = compare_result(comparison, result) && compare_run(comparison, run);
    const bool written = !record->one_per_tower || report_outcome(comparison, comparison->next,
                                                                  same ? "same" : "DIFFERS", run);
    comparison->next++;
    return same && written;
}

/* The recorded plan is followed, except where the user asks for another route. */
static hanoi_status tower_settings(const struct record *record, unsigned discs,
                                   struct settings *settings, hanoi_error *error)
{
    const size_t index = discs - record->min_discs;
    const json_t *result = json_array_get(record->results, index);
    const json_t *run = json_array_get(record->runs, index);
    hanoi_request *request = &settings->request;
    request->min_discs = request->max_discs = discs;
    const int method =
        name_index(METHOD_NAMES, json_string_value(json_object_get(result, "method")));
    if (method <= 0)
        return FAIL(error, HANOI_BAD_INPUT, "the record is damaged: n=%u names no method", discs);
    request->method = (hanoi_method)method;
    if (request->engine || request->tile_discs)
        return HANOI_OK;
    const int engine = name_index(ENGINE_NAMES, json_string_value(json_object_get(run, "engine")));
    request->engine = request->split.groups ? HANOI_ENGINE_BITSET
                      : engine < 0          ? HANOI_ENGINE_AUTO
                                            : (hanoi_engine)engine;
    const char *split = json_string_value(json_object_get(run, "split"));
    if (!request->split.groups && split && !parse_split(split, &request->split))
        return FAIL(error, HANOI_BAD_INPUT, "the record is damaged: n=%u has a bad split", discs);
    return HANOI_OK;
}

static bool searches_towers(const struct record *record)
{
    return record->command != RECURRENCE && record->command != SOLVE;
}

static hanoi_status check_towers_fit(const struct record *record, const struct settings *settings,
                                     hanoi_error *error)
{
    for (unsigned discs = settings->request.max_discs; discs >= settings->request.min_discs;
         discs--) {
        struct settings tower = *settings;
        TRY(tower_settings(record, discs, &tower, error));
        const hanoi_status status = last_plan(&tower, &(hanoi_plan){0}, error);
        if (status == HANOI_NO_MEMORY)
            say("--max-n limits reproduce to the rows that fit");
        TRY(status);
    }
    return HANOI_OK;
}

static hanoi_status rerun(struct comparison *comparison, const struct settings *settings,
                          hanoi_error *error)
{
    const struct record *record = comparison->record;
    const struct sink sink = {take_result, comparison};
    if (!searches_towers(record))
        return (record->command == SOLVE ? solve_results : recurrence_results)(settings, sink,
                                                                               error);
    for (unsigned discs = settings->request.min_discs; discs <= settings->request.max_discs;
         discs++) {
        struct settings tower = *settings;
        TRY(tower_settings(record, discs, &tower, error));
        TRY(tower_results(&tower, sink, error));
    }
    return HANOI_OK;
}

/* Narrows the user's range to the record's, and takes over its puzzle. */
static hanoi_status adopt(const struct record *record, struct settings *settings,
                          hanoi_error *error)
{
    hanoi_request *request = &settings->request;
    const size_t count = json_array_size(record->results);
    unsigned first = record->min_discs, last = record->max_discs;
    if (record->from)
        first = last = (unsigned)strlen(record->from);
    if (record->one_per_tower)
        last = first + (unsigned)count - 1;
    if (!count && (record->one_per_tower || !record->complete))
        return FAIL(error, HANOI_BAD_INPUT, "the record is cut short: it has no results");
    request->min_discs = request->min_discs > first ? request->min_discs : first;
    request->max_discs = request->max_discs < last ? request->max_discs : last;
    if (request->min_discs > request->max_discs)
        return FAIL(error, HANOI_BAD_INPUT,
                    "every row would be skipped: the record has n = %u to %u", first, last);
    request->pegs = record->pegs;
    settings->from = record->from;
    settings->to = record->to;
    settings->count = record->count;
    return searches_towers(record) ? check_towers_fit(record, settings, error) : HANOI_OK;
}

static void skip(struct comparison *comparison, size_t end)
{
    for (; comparison->next < end; comparison->next++)
        report_outcome(comparison, comparison->next, "skipped", NULL);
}

static hanoi_status reproduce(const struct record *record, struct settings *settings,
                              struct report *report, hanoi_error *error)
{
    TRY(adopt(record, settings, error));
    const struct layout layout = {"reproduce", "pegs,n,outcome,seconds,engine",
                                  "pegs,n,outcome,seconds,engine,tile,split"};
    TRY(report_open_as(report, layout, describe_range(&settings->request), error));
    if (!record->complete)
        report_warning(report, "the recorded run did not finish; these are the rows that it has");
    struct comparison comparison = {.record = record, .report = report};
    const size_t total = json_array_size(record->results);
    if (record->one_per_tower)
        skip(&comparison, settings->request.min_discs - record->min_discs);
    const size_t first = comparison.next;
    hanoi_status status = rerun(&comparison, settings, error);
    if (status == HANOI_STOPPED && !record->complete && comparison.next == total)
        status = HANOI_OK;
    if (status == HANOI_OK && !record->one_per_tower && comparison.next < total)
        compare_result(&comparison, NULL);
    if (!record->one_per_tower && (status == HANOI_OK || comparison.differs))
        report_outcome(&comparison, 0, comparison.differs ? "DIFFERS" : "same", NULL);
    if (comparison.differs)
        return FAIL(error, HANOI_CHECK_FAILED, "%s", comparison.difference.message);
    TRY(status);
    const size_t compared = comparison.next - first;
    skip(&comparison, total);
    report_verdict(report, "Reproduced %zu result%s%s; skipped %zu.", compared, plural(compared),
                   comparison.same_counts ? ", with the same counts where the split was the same"
                                          : "",
                   total - compared);
    return HANOI_OK;
}

hanoi_status command_reproduce(struct settings *settings, struct report *report, hanoi_error *error)
{
    struct record record;
    hanoi_status status = record_read(&record, settings->file, error);
    if (status == HANOI_OK)
        status = reproduce(&record, settings, report, error);
    json_decref(record.json);
    return status;
}
