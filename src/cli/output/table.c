#include "table.h"

#include "message.h"

#include <assert.h>
#include <string.h>

/* Rows are printed as they come, so widths are fixed. A negative width aligns to the left. */
static const struct column {
    const char *name, *title;
    int width, decimals;
} COLUMNS[] = {
    {"agree", "agree", -5, 0},
    {"at_least", "at least", 8, 0},
    {"basis", "basis", -7, 0},
    {"bitset_seconds", "bitset s", 8, 3},
    {"commit", "commit", -12, 0},
    {"digest", "digest", -16, 0},
    {"disc", "disc", 4, 0},
    {"distance", "distance", 8, 0},
    {"eccentricity", "eccentricity", 12, 0},
    {"efficiency", "efficiency", 10, 3},
    {"engine", "engine", -12, 0},
    {"estimated_bytes", "bytes", 14, 0},
    {"estimated_memory", "memory", 9, 0},
    {"estimated_seconds", "seconds", 9, 3},
    {"estimated_time", "time", 9, 0},
    {"evidence", "evidence", -15, 0},
    {"first_bad_move", "first bad move", 14, 0},
    {"frame_stewart", "Frame-Stewart", 13, 0},
    {"from", "from", 4, 0},
    {"gain", "K", 4, 0},
    {"high_seconds", "95% high", 9, 4},
    {"karp_flatt", "Karp-Flatt", 10, 4},
    {"legal", "legal", -5, 0},
    {"low_seconds", "95% low", 9, 4},
    {"median_seconds", "median s", 9, 4},
    {"method", "method", -8, 0},
    {"move", "move", 6, 0},
    {"moves", "moves", 7, 0},
    {"n", "n", 3, 0},
    {"optimal", "optimal", 7, 0},
    {"outcome", "outcome", -9, 0},
    {"peak_bytes", "peak bytes", 12, 0},
    {"pegs", "pegs", 4, 0},
    {"reaches_goal", "reaches goal", -12, 0},
    {"replayed", "replayed", 8, 0},
    {"resumes", "resumes", 7, 0},
    {"runs", "runs", 4, 0},
    {"seconds", "seconds", 9, 3},
    {"slope", "c", 2, 0},
    {"solutions", "solutions", 28, 0},
    {"speedup", "speed-up", 8, 3},
    {"speedup_high", "95% high", 8, 3},
    {"speedup_low", "95% low", 8, 3},
    {"split", "split", 5, 0},
    {"state", "state", -5, 0},
    {"states", "states", 15, 0},
    {"threads", "threads", 7, 0},
    {"tile", "tile", 4, 0},
    {"tiled_seconds", "tiled s", 8, 3},
    {"to", "to", 3, 0},
    {"widest_layer", "widest layer", 14, 0},
};

static const struct column *find_column(const char *name, size_t length)
{
    for (size_t i = 0; i < LENGTH(COLUMNS); i++)
        if (strlen(COLUMNS[i].name) == length && strncmp(COLUMNS[i].name, name, length) == 0)
            return &COLUMNS[i];
    return NULL;
}

static void put_cell(const struct table *table, size_t index, const char *text)
{
    static const char *const separators[] = {
        [FORMAT_TABLE] = "  ", [FORMAT_CSV] = ",", [FORMAT_LATEX] = " & "};
    const bool last = index + 1 == table->count;
    const int width = table->columns[index]->width;
    if (table->format == FORMAT_TABLE && !table->bare && !(last && width < 0))
        fprintf(table->file, "%*s", width, text);
    else if (table->format == FORMAT_CSV && strchr(text, ','))
        fprintf(table->file, "\"%s\"", text);
    else
        for (; *text; text++) {
            if (table->format == FORMAT_LATEX && strchr("%&_#$", *text))
                putc_unlocked('\\', table->file);
            putc_unlocked(*text, table->file);
        }
    const char *line_end = table->format == FORMAT_LATEX ? " \\\\\n" : "\n";
    fputs(last ? line_end : separators[table->format], table->file);
}

void table_begin(struct table *table, FILE *file, enum format format, const char *names)
{
    *table = (struct table){file, format, format == FORMAT_TABLE && !strchr(names, ','), 0, {0}};
    for (size_t length; *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        table->columns[table->count] = find_column(names, length);
        assert(table->columns[table->count]);
        table->count++;
    }
    if (format == FORMAT_LATEX) {
        fputs("% Needs \\usepackage{booktabs}.\n\\begin{tabular}{", file);
        for (size_t i = 0; i < table->count; i++)
            fputc(table->columns[i]->width < 0 ? 'l' : 'r', file);
        fputs("}\n\\toprule\n", file);
    }
    for (size_t i = 0; i < table->count && !table->bare; i++)
        put_cell(table, i,
                 format == FORMAT_CSV ? table->columns[i]->name : table->columns[i]->title);
    if (format == FORMAT_LATEX)
        fputs("\\midrule\n", file);
}

void table_row(const struct table *table, const json_t *row, const json_t *more)
{
    const bool csv = table->format == FORMAT_CSV;
    for (size_t i = 0; i < table->count; i++) {
        const struct column *column = table->columns[i];
        const json_t *value = json_object_get(row, column->name);
        value = value ? value : json_object_get(more, column->name);
        char number[64];
        const char *text = number;
        if (json_is_integer(value))
            snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        else if (json_is_real(value))
            snprintf(number, sizeof number, "%.*f", csv ? 6 : column->decimals,
                     json_real_value(value));
        else if (json_is_boolean(value))
            text = json_is_true(value) ? (csv ? "true" : "yes") : (csv ? "false" : "NO");
        else
            text = json_is_string(value) ? json_string_value(value) : csv ? "" : "-";
        put_cell(table, i, text);
    }
}

void table_end(const struct table *table)
{
    if (table->format == FORMAT_LATEX)
        fputs("\\bottomrule\n\\end{tabular}\n", table->file);
}
