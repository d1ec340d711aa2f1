#include "latex.h"

#include "message.h"

#include <string.h>

enum { ROWS_ON_A_PAGE = 40 }; /* under a caption, in the article class at 10 pt */

/* After the \\ that ends a row, a [ or * would be read as its argument. */
static void put_character(FILE *file, const char *at)
{
    switch (*at) {
    case '\\': fputs("\\textbackslash{}", file); break;
    case '~': fputs("\\textasciitilde{}", file); break;
    case '^': fputs("\\textasciicircum{}", file); break;
    case '<': fputs("\\textless{}", file); break;
    case '>': fputs("\\textgreater{}", file); break;
    case '|': fputs("\\textbar{}", file); break;
    case '[':
    case '*': fprintf(file, "{%c}", *at); break;
    case '-': fputs(at[1] == '-' ? "-{}" : "-", file); break;
    default:
        if (strchr("%&_#${}", *at))
            putc('\\', file);
        putc(*at, file);
    }
}

static void put_text(FILE *file, const char *text, const char *variables)
{
    for (const char *at = text; *at; at++) {
        const size_t control = control_length(at);
        if (control) {
            putc('?', file);
            at += control - 1;
        } else if (strchr(variables, *at) && (at == text || at[-1] == ' ') && strchr(" :", at[1])) {
            fprintf(file, "$%c$", *at);
        } else {
            put_character(file, at);
        }
    }
}

void latex_text(FILE *file, const char *text)
{
    put_text(file, text, "");
}

void latex_prose(FILE *file, const char *text)
{
    put_text(file, text, text[0] && text[1] ? "n" : "ncK"); /* in a sentence, c or K is a peg */
}

void latex_number(FILE *file, const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    if (text[digits]) {
        latex_text(file, text);
        return;
    }
    for (size_t i = 0; i < digits; i++)
        fprintf(file, "%s%c", i && (digits - i) % 3 == 0 ? "\\," : "", text[i]);
}

void latex_comment(FILE *file, const char *label, const char *text)
{
    if (!text)
        return;
    fprintf(file, "%% %s: ", label);
    put_printable(file, text);
    putc('\n', file);
}

void latex_paper_table(FILE *file, const struct paper_table *table)
{
    const bool floats = table->rows <= ROWS_ON_A_PAGE;
    if (floats)
        fputs("% Needs \\usepackage{booktabs}.\n\\begin{table}\n\\centering\n", file);
    else
        fprintf(file, "%% Needs \\usepackage{booktabs,longtable}.\n\\begin{longtable}{%s}\n",
                table->alignments);
    fputs("\\caption{", file);
    latex_prose(file, table->caption);
    if (floats)
        fprintf(file,
                "}\n\\medskip\n\\begin{tabular}{%s}\n\\toprule\n%s\\midrule\n%s\\bottomrule\n"
                "\\end{tabular}\n\\end{table}\n",
                table->alignments, table->head, table->body);
    else
        fprintf(
            file,
            "} \\\\\n\\toprule\n%s\\midrule\n\\endfirsthead\n\\toprule\n%s\\midrule\n\\endhead\n"
            "\\bottomrule\n\\endfoot\n%s\\end{longtable}\n",
            table->head, table->head, table->body);
}
