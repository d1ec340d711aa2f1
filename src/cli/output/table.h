/* Rows as an aligned table, as CSV or as LaTeX. A row is one or two JSON objects, whose keys name
 * its columns. */
#pragma once

#include "settings.h"

#include <jansson.h>

enum { MOST_COLUMNS = 32 };

struct table {
    enum format format;
    bool bare; /* no header and no padding */
    size_t count, rows;
    const struct column *columns[MOST_COLUMNS];
    FILE *file;
    /* A paper's caption comes first and is known last, so its lines wait in memory. */
    FILE *destination;
    char *held;
    size_t held_bytes;
};

/* `names` lists the columns, each of which must be among those `offered`. */
hanoi_status table_choose(struct table *table, enum format format, const char *names,
                          const char *offered, hanoi_error *error);
void table_begin(struct table *table, FILE *file);
void table_row(struct table *table, const json_t *row, const json_t *more);
/* Only a paper's table has the caption. */
void table_end(struct table *table, const char *caption);
