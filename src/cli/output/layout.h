/* The table that each kind of record makes. */
#pragma once

#include <jansson.h>

struct layout {
    const char *command;                   /* as a record names it */
    const char *for_people, *for_programs; /* the columns of tables and LaTeX, and of CSV */
};

/* `request` is what the record says was asked. */
const struct layout *layout_of(const char *command, const json_t *request);
