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

json_t *json_count(uint64_t count)
{
    return json_sprintf("%" PRIu64, count);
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

static void begin(struct report *report, struct layout layout, const json_t *request)
{
    const enum format format = report->settings->format;
    report->open = true;
    report->runs = json_array();
    report->notes = json_array();
    if (format != FORMAT_JSON) {
        table_begin(&report->table, report->output.file, format,
                    format == FORMAT_CSV ? layout.for_programs : layout.for_people);
        return;
    }
    fprintf(report->output.file, "{\n\"format\": \"%s\",\n\"version\": %d,\n\"command\": \"%s\"",
            RECORD_FORMAT, RECORD_VERSION, layout.command);
    put_json(report, ",\n\"request\": ", request);
    fputs(",\n\"results\": [", report->output.file);
}

hanoi_status report_open_as(struct report *report, struct layout layout, json_t *request,
                            hanoi_error *error)
{
    const struct settings *settings = report->settings;
    hanoi_status status = HANOI_OK;
    if (settings->options.ranks.index == 0) {
        status = output_open(&report->output, settings->output, settings->file, error);
        if (status == HANOI_OK)
            begin(report, layout, request);
    }
    json_decref(request);
    return hanoi_ranks_agree(settings->options.ranks, status, error);
}

hanoi_status report_open(struct report *report, json_t *request, hanoi_error *error)
{
    return report_open_as(report, *layout_of(COMMAND_NAMES[report->settings->command], request),
                          request, error);
}

/* A row that took a run to make is flushed at once. */
static bool finish_row(struct report *report, bool flush)
{
    report->results++;
    if (flush)
        fflush(report->output.file);
    return output_is_sound(&report->output);
}

bool report_line(struct report *report, const json_t *row, const json_t *more)
{
    if (!report->open || is_record(report))
        return true;
    progress_erase();
    table_row(&report->table, row, more);
    return finish_row(report, more);
}

bool report_result(struct report *report, json_t *result, json_t *run)
{
    if (!report->open || !is_record(report))
        return true;
    if (run)
        json_array_append(report->runs, run);
    if (!result)
        return true;
    progress_erase();
    put_json(report, report->results ? ",\n  " : "\n  ", result);
    return finish_row(report, run);
}

static bool take_row(void *report, json_t *result, json_t *run)
{
    return report_line(report, result, run) && report_result(report, result, run);
}

struct sink report_sink(struct report *report)
{
    return (struct sink){take_row, report};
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
    const bool remark = report->settings->command == SOLVE;
    if (report->settings->format == FORMAT_TABLE)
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
