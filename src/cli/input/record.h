/* A JSON record, read back and checked for shape. */
#pragma once

#include "settings.h"

#include <jansson.h>

struct record {
    json_t *json;
    const json_t *results, *runs;
    bool complete;
    /* What was asked. The strings point into `json`. */
    enum command command;
    unsigned pegs, min_discs, max_discs;
    const char *from, *to;
    bool count;
    bool one_per_tower; /* result i is that of min_discs + i */
};

/* Call json_decref(record->json) whatever the status. */
hanoi_status record_read(struct record *record, const char *path, hanoi_error *error);
