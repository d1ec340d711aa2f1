/* Rows as an aligned table, as CSV or as LaTeX. A row is one or two JSON objects, whose keys name
 * its columns. */
#pragma once

#include "settings.h"

#include <jansson.h>

struct table {
    FILE *file;
    enum format format;
    bool bare; /* no header and no padding */
    size_t count;
    const struct column *columns[32];
};

/* `names` lists the columns, with commas between. */
void table_begin(struct table *table, FILE *file, enum format format, const char *names);
void table_row(const struct table *table, const json_t *row, const json_t *more);
void table_end(const struct table *table);
