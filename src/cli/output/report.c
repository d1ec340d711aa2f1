/* A record is written as it grows, one result to a line, so that a move list of any length needs
 * no memory and a long run shows its rows as they finish. */
#include "report.h"

#include "caption.h"
#include "latex.h"
#include "message.h"
#include "progress.h"
#include "provenance.h"
#include "signals.h"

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

static void begin(struct report *report, json_t *request)
{
    FILE *file = report->output.file;
    report->open = true;
    report->request = json_incref(request);
    report->runs = json_array();
    report->notes = json_array();
    if (!is_record(report)) {
        table_begin(&report->table, file);
        return;
    }
    fprintf(file, "{\n\"format\": \"%s\",\n\"version\": %d,\n\"command\": \"%s\"", RECORD_FORMAT,
            RECORD_VERSION, report->layout->command);
    put_json(report, ",\n\"request\": ", request);
    fputs(",\n\"results\": [", file);
}

hanoi_status report_open_as(struct report *report, const char *command, json_t *request,
                            hanoi_error *error)
{
    const struct settings *settings = report->settings;
    signals_catch(settings->options.checkpoint || settings->output || is_record(report));
    report->layout = layout_of(command, request);
    const struct column_list usual =
        layout_usual_columns(report->layout, settings->format, request);
    hanoi_status status = table_choose(&report->table, settings->format,
                                       settings->columns ? settings->columns : usual.text,
                                       layout_columns(report->layout).text, error);
    if (status == HANOI_OK && settings->options.ranks.index == 0) {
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
                                 distance ? (json_int_t)json_number_value(distance) : (json_int_t)i,
                                 column, json_array_get(items, i));
        table_row(&report->table, line, NULL);
        json_decref(line);
    }
}

static void add_lines(struct report *report, const json_t *result, const json_t *run)
{
    if (report->settings->format == FORMAT_PAPER) {
        char label[32];
        snprintf(label, sizeof label, "Digest for n=%u", number_at(result, "n"));
        latex_comment(report->output.file, label, text_at(result, "digest"));
    }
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
    return output_is_sound(&report->output) && !signals_ask_to_stop();
}

struct sink report_sink(struct report *report)
{
    return (struct sink){report_add, report};
}

struct note {
    char text[1024];
};

static struct note add_note(struct report *report, const char *format, va_list arguments)
{
    struct note note;
    vsnprintf(note.text, sizeof note.text, format, arguments);
    json_array_append_new(report->notes, json_string(note.text)); /* unless it is not UTF-8 */
    return note;
}

void report_verdict(struct report *report, const char *format, ...)
{
    if (!report->open)
        return;
    va_list arguments;
    va_start(arguments, format);
    const struct note verdict = add_note(report, format, arguments);
    va_end(arguments);
    report->verdict = json_string(verdict.text);
    FILE *file = report->output.file;
    progress_erase();
    fflush(file);
    if (report->settings->format == FORMAT_TABLE && !report->table.bare) {
        /* Under a move list it is a remark, which replay passes over. */
        const struct layout *layout = report->layout;
        fputs(strcmp(layout->command, "solve") == 0 && !layout->option ? "# " : "", file);
        put_printable(file, verdict.text);
        putc('\n', file);
    } else if (!report->settings->quiet && output_is_sound(&report->output)) {
        say("%s", verdict.text);
    }
}

void report_warning(struct report *report, const char *format, ...)
{
    if (!report->open)
        return;
    va_list arguments;
    va_start(arguments, format);
    say("%s", add_note(report, format, arguments).text);
    va_end(arguments);
}

static void end_record(struct report *report, bool whole)
{
    fputs("\n],\n\"runs\": [", report->output.file);
    for (size_t i = 0; i < json_array_size(report->runs); i++)
        put_json(report, i ? ",\n  " : "\n  ", json_array_get(report->runs, i));
    put_json(report, "\n],\n\"notes\": ", report->notes);
    fputs(",\n\"provenance\": ", report->output.file);
    json_dumpf(report->origin, report->output.file, JSON_INDENT(2));
    fprintf(report->output.file, ",\n\"complete\": %s\n}\n", whole ? "true" : "false");
}

static void end_table(struct report *report, hanoi_status status)
{
    const char *verdict = json_string_value(report->verdict);
    if (!verdict && (status != HANOI_OK || report->unfinished))
        verdict = status == HANOI_CHECK_FAILED ? "A CHECK FAILED." : "The run did not finish.";
    if (report->settings->format == FORMAT_PAPER) {
        latex_comment(report->output.file, "Command", text_at(report->origin, "command"));
        latex_comment(report->output.file, "Commit", text_at(report->origin, "commit"));
    }
    json_t *text = caption(report->layout, report->request, verdict);
    table_end(&report->table, json_string_value(text));
    json_decref(text);
}

static hanoi_status finish(struct report *report, hanoi_status status, hanoi_error *error)
{
    const bool whole = status == HANOI_OK || status == HANOI_CHECK_FAILED;
    progress_erase();
    report->origin = report->origin ? report->origin : provenance(report->settings);
    if (is_record(report))
        end_record(report, whole && !report->unfinished);
    else
        end_table(report, status);
    const enum ending ending = whole             ? OUTPUT_WHOLE
                               : report->results ? OUTPUT_PARTIAL
                                                 : OUTPUT_EMPTY;
    TRY(output_close(&report->output, ending, error));
    return status;
}

hanoi_status report_close(struct report *report, hanoi_status status, hanoi_error *error)
{
    if (report->open)
        status = finish(report, status, error);
    json_t *owned[] = {report->request, report->runs, report->notes, report->verdict,
                       report->origin};
    for (size_t i = 0; i < LENGTH(owned); i++)
        json_decref(owned[i]);
    return status;
}
