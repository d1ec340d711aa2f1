/* Checks a record against itself, and gives its rows to the report that prints live ones. */
#include "commands.h"
#include "input/record.h"

/* The first key of a search's result that the rest contradict, or NULL. */
static const char *contradiction(const json_t *result, const uint64_t *layers, size_t count)
{
    const uint64_t optimal =
        count_at(result, json_object_get(result, "moves") ? "moves" : "optimal");
    json_t *derived = json_pack(
        "{so}", "digest",
        json_sprintf("%016" PRIx64, hanoi_digest(number_at(result, "pegs"), number_at(result, "n"),
                                                 optimal, layers, count)));
    if (count)
        with_layers(derived, layers, count);
    static const char *const keys[] = {"digest", "states", "eccentricity", "widest_layer"};
    const char *wrong = NULL;
    for (size_t i = LENGTH(keys); i-- > 0;)
        if (!same_value(json_object_get(result, keys[i]), json_object_get(derived, keys[i])))
            wrong = keys[i];
    json_decref(derived);
    static const char *const bounds[] = {"frame_stewart", "replayed", "at_least"};
    for (size_t i = 0; i < LENGTH(bounds) && !wrong && flag_at(result, "agree"); i++)
        if (json_object_get(result, bounds[i]) && count_at(result, bounds[i]) != optimal)
            wrong = bounds[i];
    const json_t *farthest = json_object_get(result, "farthest");
    if (!wrong && farthest && (!count || json_array_size(farthest) != layers[count - 1]))
        wrong = "farthest";
    return wrong;
}

static hanoi_status check_result(const struct record *record, const json_t *result,
                                 hanoi_error *error)
{
    const json_t *list = json_object_get(result, "layers");
    const size_t count = json_array_size(list);
    uint64_t *layers = calloc(count + 1, sizeof *layers);
    if (!layers)
        return FAIL(error, HANOI_NO_MEMORY, "out of memory for the record");
    for (size_t i = 0; i < count; i++)
        layers[i] = count_of(json_array_get(list, i));
    const char *wrong = contradiction(result, layers, count);
    free(layers);
    if (wrong)
        return FAIL(error, HANOI_CHECK_FAILED,
                    "%s has been altered: for n=%u, '%s' does not match the rest of the row",
                    record->name, number_at(result, "n"), wrong);
    return HANOI_OK;
}

static hanoi_status check_record(const struct record *record, hanoi_error *error)
{
    const enum command command = record->asked.command;
    if (record->lists_moves)
        return record_replay(record, error);
    for (size_t i = 0; record->is_rerunnable && i < json_array_size(record->results); i++) {
        const json_t *result = json_array_get(record->results, i);
        if ((command != RECURRENCE && command != SOLVE) || json_object_get(result, "method"))
            TRY(check_result(record, result, error));
    }
    return HANOI_OK;
}

static bool give_moves(const struct stored_moves *moves, struct sink sink)
{
    struct listing listing = listing_begin(sink, moves->names);
    bool written = true;
    for (const struct stored_move *move = moves->each; written && move < moves->each + moves->count;
         move++)
        written = listing_add(&listing, (hanoi_move){move->disc, move->from, move->to});
    listing_end(&listing);
    return written;
}

static bool has_failed(const struct record *record, const json_t *result)
{
    if (record->is_rerunnable)
        return json_object_get(result, "method") && !flag_at(result, "agree");
    const char *outcome = text_at(result, "outcome");
    if (outcome)
        return strcmp(outcome, "DIFFERS") == 0;
    return json_is_false(json_object_get(result, "reaches_goal"));
}

/* A study and a list of moves have runs that belong to no one result. */
static hanoi_status give_rows(const struct record *record, const hanoi_request *range,
                              struct sink sink, hanoi_error *error)
{
    const bool runs_apart = record->lists_moves || record->asked.command == SCALING;
    bool written = !record->moves.count || give_moves(&record->moves, sink);
    unsigned failed = 0;
    for (size_t i = 0; written && i < json_array_size(record->results); i++) {
        json_t *result = json_array_get(record->results, i);
        const unsigned discs = number_at(result, "n");
        if (json_object_get(result, "n") && (discs < range->min_discs || discs > range->max_discs))
            continue;
        failed += has_failed(record, result);
        written = sink.take(sink.user, result, runs_apart ? NULL : record_run(record, discs));
    }
    for (size_t i = 0; written && runs_apart && i < json_array_size(record->runs); i++)
        written = sink.take(sink.user, NULL, json_array_get(record->runs, i));
    if (!written)
        return FAIL(error, HANOI_STOPPED, "stopped");
    return failed ? FAIL(error, HANOI_CHECK_FAILED, "%u stored row%s failed a check", failed,
                         plural(failed))
                  : HANOI_OK;
}

static const char *or_unknown(const char *text)
{
    return text ? text : "unknown";
}

static hanoi_status open_report(const struct record *record, const struct settings *settings,
                                struct report *report, hanoi_error *error)
{
    hanoi_request range = settings->request;
    TRY(record_narrow(record, &range, error));
    if (json_object_get(record->request, "min_n")) {
        json_object_set_new(record->request, "min_n", json_integer(range.min_discs));
        json_object_set_new(record->request, "max_n", json_integer(range.max_discs));
    }
    json_t *origin = json_object_get(record->json, "provenance");
    report->origin = json_is_object(origin) ? json_incref(origin) : json_object();
    report->unfinished = !record->complete;
    TRY(report_open_as(report, record->command, json_incref(record->request), error));
    if (!settings->quiet)
        say("stored rows, from %s: made on %s by version %s, commit %s, with: %s", record->name,
            or_unknown(text_at(origin, "date")), or_unknown(text_at(origin, "version")),
            or_unknown(text_at(origin, "commit")), or_unknown(text_at(origin, "command")));
    if (!record->complete)
        say("the recorded run did not finish; these are the rows that it has");
    return HANOI_OK;
}

/* The closing line of verify speaks of the rows shown. Any other is the record's last note. */
static hanoi_status show(const struct record *record, const struct settings *settings,
                         struct report *report, hanoi_error *error)
{
    TRY(check_record(record, error));
    TRY(open_report(record, settings, report, error));
    const bool claims = record->is_rerunnable && record->asked.command == VERIFY;
    struct claim claim = {.report = report};
    const hanoi_status status = give_rows(record, &settings->request,
                                          claims ? claim_sink(&claim) : report_sink(report), error);
    const json_t *notes = json_object_get(record->json, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const char *note = or_unknown(json_string_value(json_array_get(notes, i)));
        if (i + 1 < json_array_size(notes) || !record->complete)
            report_warning(report, "%s", note);
        else if (!claims && status == HANOI_OK)
            report_verdict(report, "%s", note);
    }
    if (status != HANOI_STOPPED)
        claim_state(&claim);
    return status;
}

hanoi_status command_show(struct settings *settings, struct report *report, hanoi_error *error)
{
    struct record record;
    hanoi_status status = record_read(&record, settings->file, error);
    if (status == HANOI_OK)
        status = show(&record, settings, report, error);
    record_free(&record);
    return status;
}
