/* Runs the command of a record again, with a sink that compares in place of the one that prints. */
#include "commands.h"
#include "input/options.h"
#include "input/record.h"

#include <stdlib.h>
#include <string.h>

struct comparison {
    const struct record *record;
    struct report *report;
    unsigned next; /* the discs of the row that is due */
    unsigned same_counts;
    bool differs;
    hanoi_error difference;
};

/* Names the first difference, and returns false, if there is one. */
static bool compare_value(struct comparison *comparison, const char *key, const json_t *recorded,
                          const json_t *found)
{
    if (same_value(recorded, found))
        return true;
    char at[48] = "";
    if (json_is_array(recorded) && json_is_array(found)) {
        size_t i = 0;
        while (same_value(json_array_get(recorded, i), json_array_get(found, i)))
            i++;
        snprintf(at, sizeof at, " at %s %zu", strcmp(key, "farthest") == 0 ? "index" : "distance",
                 i);
        recorded = json_array_get(recorded, i);
        found = json_array_get(found, i);
    }
    char *was = json_dumps(recorded, JSON_ENCODE_ANY), *is = json_dumps(found, JSON_ENCODE_ANY);
    (void)FAIL(&comparison->difference, HANOI_CHECK_FAILED,
               "n=%u differs in %s%s: the record has %.150s, and this run finds %.150s",
               comparison->next, key, at, was ? was : "nothing", is ? is : "nothing");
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

static const json_t *recorded_result(const struct record *record, unsigned discs)
{
    return json_array_get(record->results, discs - record->asked.request.min_discs);
}

/* The most telling come first. The basis is left out, since a new proof may change it. */
static bool compare_result(struct comparison *comparison, const json_t *found)
{
    static const char *const keys[] = {
        "pegs",     "n",      "frame_stewart", "optimal",      "moves",        "agree",
        "layers",   "states", "replayed",      "eccentricity", "widest_layer", "farthest",
        "at_least", "slope",  "gain",          "digest",       "solutions"};
    const struct record *record = comparison->record;
    if (record->lists_moves) {
        json_t *listed = json_count(record->moves.count);
        const bool same =
            compare_value(comparison, "moves", listed, json_object_get(found, "moves"));
        json_decref(listed);
        return same;
    }
    const json_t *recorded = recorded_result(record, comparison->next);
    /* A length that a theorem gave has no digest, and a search that checks it has. */
    if (record->asked.length && !json_object_get(recorded, "digest"))
        return compare_key(comparison, "moves", recorded, found);
    for (size_t i = 0; i < LENGTH(keys); i++)
        if (!compare_key(comparison, keys[i], recorded, found))
            return false;
    return true;
}

static bool same_text(const char *key, const json_t *recorded, const json_t *found)
{
    return json_equal(json_object_get(recorded, key), json_object_get(found, key));
}

/* A bounded search's counts depend on its split, and on its bound, which the evidence tells. */
static bool compare_run(struct comparison *comparison, const json_t *found)
{
    const json_t *recorded = record_run(comparison->record, comparison->next);
    if (comparison->record->asked.command == SCALING || !same_text("split", recorded, found) ||
        !same_text("evidence", recorded, found))
        return true;
    comparison->same_counts++;
    return compare_key(comparison, "levels", recorded, found) &&
           compare_key(comparison, "states", recorded, found);
}

static bool report_outcome(struct comparison *comparison, const char *outcome, json_t *run)
{
    return sink_give(report_sink(comparison->report),
                     json_pack("{si si ss}", "pegs", comparison->record->asked.request.pegs, "n",
                               comparison->next++, "outcome", outcome),
                     json_incref(run));
}

static void skip_to(struct comparison *comparison, unsigned discs)
{
    while (comparison->next < discs)
        report_outcome(comparison, "skipped", NULL);
}

static bool take_result(void *user, json_t *result, json_t *run)
{
    struct comparison *comparison = user;
    const bool same = compare_result(comparison, result) && compare_run(comparison, run);
    return report_outcome(comparison, same ? "same" : "DIFFERS", run) && same;
}

/* The recorded plan of a row, except where the user asks for another route. */
static hanoi_status recorded_route(const struct record *record, unsigned discs,
                                   hanoi_request *request, hanoi_error *error)
{
    const json_t *run = record_run(record, discs);
    if (record->asked.command != SOLVE) {
        const int method =
            name_index(METHOD_NAMES, text_at(recorded_result(record, discs), "method"));
        if (method <= 0)
            return FAIL(error, HANOI_BAD_INPUT, "the record is damaged: n=%u names no method",
                        discs);
        request->method = (hanoi_method)method;
    }
    if (request->engine || request->tile_discs || request->method == HANOI_METHOD_MARGINS)
        return HANOI_OK;
    if (request->split.groups) {
        request->engine = HANOI_ENGINE_BITSET;
        return HANOI_OK;
    }
    const char *engine = text_at(run, "engine"), *split = text_at(run, "split");
    request->engine = engine && strcmp(engine, BOTH_ENGINES) == 0
                          ? HANOI_ENGINE_BOTH
                          : (hanoi_engine)MAX(name_index(ENGINE_NAMES, engine), 0);
    request->tile_discs = number_at(run, "tile");
    if (split && !parse_split(split, &request->split))
        return FAIL(error, HANOI_BAD_INPUT, "the record is damaged: n=%u has a bad split", discs);
    return HANOI_OK;
}

static bool same_route(const hanoi_request *x, const hanoi_request *y)
{
    return x->method == y->method && x->engine == y->engine && x->tile_discs == y->tile_discs &&
           x->split.groups == y->split.groups && x->split.discs == y->split.discs;
}

/* The rows from `first` on that share a route run together, since they may share a search. */
static hanoi_status plan_batch(const struct record *record, const struct settings *asked,
                               unsigned first, struct settings *batch, hanoi_error *error)
{
    *batch = *asked;
    hanoi_request *request = &batch->request;
    TRY(recorded_route(record, first, request, error));
    request->min_discs = request->max_discs = first;
    for (; request->max_discs < asked->request.max_discs; request->max_discs++) {
        hanoi_request next = asked->request;
        TRY(recorded_route(record, request->max_discs + 1, &next, error));
        if (!same_route(request, &next))
            break;
    }
    hanoi_status status = last_plan(batch, &(hanoi_plan){0}, error);
    if (status == HANOI_NO_MEMORY && request->tile_discs != asked->request.tile_discs) {
        request->tile_discs = 0;
        request->engine =
            request->engine == HANOI_ENGINE_BOTH ? HANOI_ENGINE_AUTO : request->engine;
        status = last_plan(batch, &(hanoi_plan){0}, error);
    }
    if (status == HANOI_NO_MEMORY)
        say("--max-n limits reproduce to the rows that fit");
    return status;
}

/* With no comparison, it only checks that every row can start. */
static hanoi_status rerun(const struct record *record, const struct settings *asked,
                          struct comparison *comparison, hanoi_error *error)
{
    const struct sink sink = {take_result, comparison};
    if (asked->command == RECURRENCE)
        return comparison ? recurrence_results(asked, sink, error) : HANOI_OK;
    struct settings batch;
    for (unsigned first = asked->request.min_discs; first <= asked->request.max_discs;
         first = batch.request.max_discs + 1) {
        TRY(plan_batch(record, asked, first, &batch, error));
        if (comparison)
            TRY((asked->command == SOLVE ? solve_results : search_results)(&batch, sink, error));
    }
    return HANOI_OK;
}

/* Another search may break ties otherwise, so a list of moves is played, and only its length is
 * compared. */
static hanoi_status check_moves(struct comparison *comparison, hanoi_error *error)
{
    const hanoi_status status = record_replay(comparison->record, error);
    if (status == HANOI_CHECK_FAILED)
        report_outcome(comparison, "DIFFERS", NULL);
    return status;
}

static hanoi_status compare(const struct record *record, const struct settings *asked,
                            struct report *report, hanoi_error *error)
{
    const hanoi_request *stored = &record->asked.request, *range = &asked->request;
    struct comparison comparison = {.record = record, .report = report, .next = stored->min_discs};
    skip_to(&comparison, range->min_discs);
    if (record->lists_moves)
        TRY(check_moves(&comparison, error));
    if (record->lists_moves && !record->complete) {
        report_outcome(&comparison, "skipped", NULL);
        report_verdict(report,
                       "The moves are legal as far as they go; there is no length to compare.");
        return HANOI_OK;
    }
    const hanoi_status status = rerun(record, asked, &comparison, error);
    if (comparison.differs)
        return FAIL(error, HANOI_CHECK_FAILED, "%s", comparison.difference.message);
    TRY(status);
    skip_to(&comparison, stored->max_discs + 1);
    const unsigned compared = range->max_discs - range->min_discs + 1;
    report_verdict(report, "Reproduced %u result%s%s; skipped %u.", compared, plural(compared),
                   record->lists_moves ? ": its moves were replayed, and their number is the same"
                   : comparison.same_counts
                       ? ", with the same counts where the split and the bound were the same"
                       : "",
                   stored->max_discs - stored->min_discs + 1 - compared);
    return HANOI_OK;
}

static hanoi_status reproduce(const struct record *record, struct settings *settings,
                              struct report *report, hanoi_error *error)
{
    if (!record->is_rerunnable)
        return FAIL(error, HANOI_BAD_INPUT, "%s holds nothing to rerun: its command is '%s'",
                    record->name, record->command);
    TRY(record_narrow(record, &settings->request, error));
    struct settings asked = record->asked;
    asked.request = settings->request;
    asked.options = settings->options;
    asked.length |= record->lists_moves;
    TRY(rerun(record, &asked, NULL, error));
    TRY(report_open(report, describe_range(&settings->request), error));
    if (!record->complete)
        report_warning(report, "the recorded run did not finish; these are the rows that it has");
    if ((asked.command == RECURRENCE || asked.count) &&
        !same_route(&asked.request, &(hanoi_request){0}))
        report_warning(report,
                       "this record has one route, so --engine, --tile and --split are ignored");
    return compare(record, &asked, report, error);
}

hanoi_status command_reproduce(struct settings *settings, struct report *report, hanoi_error *error)
{
    struct record record;
    hanoi_status status = record_read(&record, settings->file, error);
    if (status == HANOI_OK)
        status = reproduce(&record, settings, report, error);
    record_free(&record);
    return status;
}
