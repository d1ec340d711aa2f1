#include "table.h"

#include "latex.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

enum { NAME = -1 }; /* in place of decimals: digits here are no number */

/* Rows are printed as they come, so widths are fixed. A negative width aligns to the left. */
static const struct column {
    const char *name, *title;
    int width, decimals;
} COLUMNS[] = {
    {"agree", "agree", -5, 0},
    {"at_least", "at least", 8, 0},
    {"basis", "basis", -7, 0},
    {"bitset_seconds", "bitset s", 8, 3},
    {"commit", "commit", -12, NAME},
    {"digest", "digest", -16, NAME},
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
    {"from", "from", 4, NAME},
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
    {"state", "state", -5, NAME},
    {"states", "states", 15, 0},
    {"threads", "threads", 7, 0},
    {"tile", "tile", 4, 0},
    {"tiled_seconds", "tiled s", 8, 3},
    {"to", "to", 3, NAME},
    {"widest_layer", "widest layer", 14, 0},
};

static bool is_listed(const char *name, const char *list)
{
    for (const char *at = list; (at = strstr(at, name)); at++)
        if ((at == list || at[-1] == ',') && strchr(",", at[strlen(name)]))
            return true;
    return false;
}

static const struct column *find_column(const char *name, size_t length, const char *offered)
{
    for (size_t i = 0; i < LENGTH(COLUMNS); i++)
        if (strlen(COLUMNS[i].name) == length && strncasecmp(COLUMNS[i].name, name, length) == 0)
            return is_listed(COLUMNS[i].name, offered) ? &COLUMNS[i] : NULL;
    return NULL;
}

hanoi_status table_choose(struct table *table, enum format format, const char *names,
                          const char *offered, hanoi_error *error)
{
    static const char separators[] = ", ";
    *table = (struct table){.format = format};
    names += strspn(names, separators);
    do {
        const size_t length = strcspn(names, separators);
        const struct column *column = find_column(names, length, offered);
        if (!column)
            return FAIL(error, HANOI_BAD_INPUT, "there is no column '%.*s'; this table has %.400s",
                        (int)MIN(length, 40), names, offered);
        for (size_t i = 0; i < table->count; i++)
            if (table->columns[i] == column)
                return FAIL(error, HANOI_BAD_INPUT, "--columns names %s twice", column->name);
        table->columns[table->count++] = column;
        names += length + strspn(names + length, separators);
    } while (*names);
    table->bare = format == FORMAT_TABLE && table->count == 1;
    return HANOI_OK;
}

/* A spreadsheet would run a cell that starts like a formula. Only a damaged record has one. */
static void put_csv(FILE *file, const char *text)
{
    const bool formula = *text && strchr("=+-@", *text) && text[strspn(text, "-.0123456789")];
    if (!formula && !strpbrk(text, ",\"")) {
        put_printable(file, text);
        return;
    }
    fputs(formula ? "\"'" : "\"", file);
    for (; *text; text++)
        fprintf(file, *text == '"' ? "\"%c" : "%c", control_length(text) ? '?' : *text);
    putc('"', file);
}

static void put_aligned(FILE *file, const char *text, int width, bool last)
{
    int room = abs(width);
    for (const char *at = text; *at; at++)
        room -= (*at & 0xc0) != 0x80; /* a character of UTF-8 starts here */
    for (; width > 0 && room > 0; room--)
        putc_unlocked(' ', file);
    put_printable(file, text);
    for (; !last && room > 0; room--)
        putc_unlocked(' ', file);
}

static void put_cell(const struct table *table, size_t index, const char *text, bool is_title)
{
    static const char *const separators[] = {
        [FORMAT_TABLE] = "  ", [FORMAT_CSV] = ",", [FORMAT_LATEX] = " & ", [FORMAT_PAPER] = " & "};
    const struct column *column = table->columns[index];
    const bool last = index + 1 == table->count, paper = table->format == FORMAT_PAPER;
    if (table->format == FORMAT_TABLE)
        put_aligned(table->file, text, table->bare ? 0 : column->width, last);
    else if (table->format == FORMAT_CSV)
        put_csv(table->file, text);
    else if (paper && is_title)
        latex_prose(table->file, text);
    else
        (paper && column->decimals != NAME ? latex_number : latex_text)(table->file, text);
    const char *line_end = paper || table->format == FORMAT_LATEX ? " \\\\\n" : "\n";
    fputs(last ? line_end : separators[table->format], table->file);
}

static void list_alignments(const struct table *table, char alignments[MOST_COLUMNS + 1])
{
    for (size_t i = 0; i < table->count; i++)
        alignments[i] = table->columns[i]->width < 0 ? 'l' : 'r';
    alignments[table->count] = '\0';
}

void table_begin(struct table *table, FILE *file)
{
    table->file = table->destination = file;
    if (table->format == FORMAT_PAPER &&
        !(table->file = open_memstream(&table->held, &table->held_bytes)))
        exit_out_of_memory();
    char alignments[MOST_COLUMNS + 1];
    list_alignments(table, alignments);
    if (table->format == FORMAT_LATEX)
        fprintf(file, "%% Needs \\usepackage{booktabs}.\n\\begin{tabular}{%s}\n\\toprule\n",
                alignments);
    for (size_t i = 0; i < table->count && !table->bare; i++) {
        const struct column *column = table->columns[i];
        put_cell(table, i, table->format == FORMAT_CSV ? column->name : column->title, true);
    }
    if (table->format == FORMAT_LATEX)
        fputs("\\midrule\n", file);
    if (table->format == FORMAT_PAPER)
        putc('\0', table->file); /* between the head and the body */
}

void table_row(struct table *table, const json_t *row, const json_t *more)
{
    const bool csv = table->format == FORMAT_CSV;
    table->rows++;
    for (size_t i = 0; i < table->count; i++) {
        const struct column *column = table->columns[i];
        const json_t *value = json_object_get(row, column->name);
        value = value ? value : json_object_get(more, column->name);
        char number[64];
        const char *text = number;
        if (json_is_integer(value) && column->decimals <= 0) /* a tool may have saved 1.0 as 1 */
            snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        else if (json_is_number(value))
            snprintf(number, sizeof number, "%.*f",
                     column->decimals <= 0 ? 0
                     : csv                 ? 6
                                           : column->decimals,
                     json_number_value(value));
        else if (json_is_boolean(value))
            text = json_is_true(value) ? (csv ? "true" : "yes") : (csv ? "false" : "NO");
        else
            text = json_is_string(value) ? json_string_value(value) : csv ? "" : "-";
        put_cell(table, i, text, false);
    }
}

void table_end(struct table *table, const char *caption)
{
    if (table->format == FORMAT_LATEX)
        fputs("\\bottomrule\n\\end{tabular}\n", table->file);
    if (table->format != FORMAT_PAPER)
        return;
    if (ferror(table->file) || fclose(table->file) != 0 || !table->held)
        exit_out_of_memory();
    char alignments[MOST_COLUMNS + 1];
    list_alignments(table, alignments);
    latex_paper_table(table->destination,
                      &(struct paper_table){alignments, table->held, strchr(table->held, '\0') + 1,
                                            table->rows, caption});
    free(table->held);
}
