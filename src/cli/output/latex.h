/* Text that LaTeX prints as it stands, and the float that makes a table ready for a paper. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

void latex_text(FILE *file, const char *text);

/* Likewise, with the one-letter variables n, c and K set as mathematics. */
void latex_prose(FILE *file, const char *text);

/* Puts a thin space between each three digits. Anything but a whole number is plain text. */
void latex_number(FILE *file, const char *text);

void latex_comment(FILE *file, const char *label, const char *text);

struct paper_table {
    const char *alignments;  /* l or r for each column */
    const char *head, *body; /* lines of LaTeX */
    size_t rows;
    const char *caption; /* plain text */
};

void latex_paper_table(FILE *file, const struct paper_table *table);
