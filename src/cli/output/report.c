/* A record is written as it grows, one result to a line, so that a move list of any length needs
 * no memory and a long run shows its rows as they finish. */
#include "report.h"

#include "message.h"
#include "progress.h"
#include "provenance.h"

#include <inttypes.h>
#include <stdarg.h>

enum { DUMP_FLAGS = JSON_ENCODE_ANY | JSON_REAL_PRECISION(6) };

bool sink_give(struct sink sink, json_t *result, json_t *run)
{
    const bool go_on = sink.take(sink.user, result, run);
    json_decref(result);
    json_decref(run);
    return go_on;
}

static bool is_record(const struct report *report)
{
    return report->settings->format == FORMAT_JSON;
}

static void put_json(const struct report *report, const char *before, const json_t *value)
{
    fputs(before, report->output.file);
    json_dumpf(value, report->output.file, DUMP_FLAGS);
}

static void begin_table(struct report *report, const json_t *request)
{
    const struct layout *layout = report->layout;
    const enum format format = report->settings->format;
    const char *usual =
        format != FORMAT_CSV && layout->for_people ? layout->for_people : layout->for_programs;
    const bool with_n = (layout->n_for_range && flag_at(request, "range")) ||
                        (format == FORMAT_LATEX && !strchr(usual, ','));
    char columns[512];
    snprintf(columns, sizeof columns, "%s%s", with_n ? "n," : "", usual);
    table_begin(&report->table, report->output.file, format, columns);
}

static void begin(struct report *report, const json_t *request)
{
    report->open = true;
    report->runs = json_array();
    report->notes = json_array();
    if (!is_record(report)) {
        begin_table(report, request);
        return;
    }
    fprintf(report->output.file, "{\n\"format\": \"%s\",\n\"version\": %d,\n\"command\": \"%s\"",
            RECORD_FORMAT, RECORD_VERSION, report->layout->command);
    put_json(report, ",\n\"request\": ", request);
    fputs(",\n\"results\": [", report->output.file);
}

hanoi_status report_open_as(struct report *report, const char *command, json_t *request,
                            hanoi_error *error)
{
    const struct settings *settings = report->settings;
    hanoi_status status = HANOI_OK;
    report->layout = layout_of(command, request);
    if (settings->options.ranks.index == 0) {
        status = output_open(&report->output, settings->output, settings->file, error);
        if (status == HANOI_OK)
            begin(report, request);
    }
    json_decref(request);
    return hanoi_ranks_agree(settings->options.ranks, status, error);
}

hanoi_status report_open(struct report *report, json_t *request, hanoi_error *error)
{
    return report_open_as(report, COMMAND_NAMES[report->settings->command], request, error);
}

/* A line for each item of a result's list. Layers count up from distance 0. */
static void list_lines(struct report *report, const json_t *result, const char *list,
                       const char *column, const json_t *distance)
{
    const json_t *items = json_object_get(result, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *line = json_pack("{sI sO}", "distance",
                                 distance ? json_integer_value(distance) : (json_int_t)i, column,
                                 json_array_get(items, i));
        table_row(&report->table, line, NULL);
        json_decref(line);
    }
}

static void add_lines(struct report *report, const json_t *result, const json_t *run)
{
    const enum lines lines = report->layout->lines;
    if (lines == LINE_PER_LAYER)
        list_lines(report, result, "layers", "states", NULL);
    else if (lines == LINE_PER_FARTHEST)
        list_lines(report, result, "farthest", "state", json_object_get(result, "eccentricity"));
    else if (lines == LINE_PER_RUN ? run : result)
        table_row(&report->table, result, run);
}

bool report_add(void *user, json_t *result, json_t *run)
{
    struct report *report = user;
    if (!report->open)
        return true;
    progress_erase();
    if (!is_record(report))
        add_lines(report, result, run);
    else if (result)
        put_json(report, report->results ? ",\n  " : "\n  ", result);
    report->results += result != NULL;
    if (run) { /* a row that took a run to make is shown at once */
        json_array_append(report->runs, run);
        fflush(report->output.file);
    }
    return output_is_sound(&report->output);
}

struct sink report_sink(struct report *report)
{
    return (struct sink){report_add, report};
}

static const char *add_note(struct report *report, const char *format, va_list arguments)
{
    json_t *note = json_vsprintf(format, arguments);
    return json_array_append_new(report->notes, note) == 0 ? json_string_value(note) : "";
}

void report_verdict(struct report *report, const char *format, ...)
{
    if (!report->open)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *verdict = add_note(report, format, arguments);
    va_end(arguments);
    progress_erase();
    fflush(report->output.file);
    /* Under a move list it is a remark, which replay passes over. */
    const bool remark = strcmp(report->layout->command, "solve") == 0;
    if (report->settings->format == FORMAT_TABLE && !report->table.bare)
        fprintf(report->output.file, "%s%s\n", remark ? "# " : "", verdict);
    else if (!report->settings->quiet && output_is_sound(&report->output))
        say("%s", verdict);
}

void report_warning(struct report *report, const char *format, ...)
{
    if (!report->open)
        return;
    va_list arguments;
    va_start(arguments, format);
    say("%s", add_note(report, format, arguments));
    va_end(arguments);
}

static void end_record(struct report *report, bool whole)
{
    fputs("\n],\n\"runs\": [", report->output.file);
    for (size_t i = 0; i < json_array_size(report->runs); i++)
        put_json(report, i ? ",\n  " : "\n  ", json_array_get(report->runs, i));
    put_json(report, "\n],\n\"notes\": ", report->notes);
    json_t *origin = provenance(report->settings);
    fputs(",\n\"provenance\": ", report->output.file);
    json_dumpf(origin, report->output.file, JSON_INDENT(2));
    json_decref(origin);
    fprintf(report->output.file, ",\n\"complete\": %s\n}\n", whole ? "true" : "false");
}

hanoi_status report_close(struct report *report, hanoi_status status, hanoi_error *error)
{
    if (!report->open)
        return status;
    const bool whole = status == HANOI_OK || status == HANOI_CHECK_FAILED;
    progress_erase();
    if (is_record(report))
        end_record(report, whole);
    else
        table_end(&report->table);
    json_decref(report->runs);
    json_decref(report->notes);
    const enum ending ending = whole             ? OUTPUT_WHOLE
                               : report->results ? OUTPUT_PARTIAL
                                                 : OUTPUT_EMPTY;
    TRY(output_close(&report->output, ending, error));
    return status;
}
