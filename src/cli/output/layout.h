/* The table that each kind of record makes. */
#pragma once

#include "fields.h"
#include "settings.h"

enum lines { LINE_PER_RESULT, LINE_PER_RUN, LINE_PER_LAYER, LINE_PER_FARTHEST };

/* Columns are named as in CSV, with commas between. */
struct layout {
    const char *command; /* as a record names it */
    const char *option;  /* a flag or a method in the request that selects it, or NULL */
    const char *title;   /* begins a caption */
    const char *for_programs;
    const char *for_people; /* in text and LaTeX; NULL if the same */
    const char *for_papers; /* NULL if the same again */
    const char *on_request; /* what else --columns may name */
    bool n_for_range;       /* a range of discs puts n before the rest */
    enum lines lines;
};

struct column_list {
    char text[512];
};

/* Those that a table has unless --columns says otherwise, and all that it may name. */
struct column_list layout_usual_columns(const struct layout *layout, enum format format,
                                        const json_t *request);
struct column_list layout_columns(const struct layout *layout);

/* Ended by one with no command. */
extern const struct layout LAYOUTS[];

/* `request` is what the record says was asked. NULL if there is no such command. */
const struct layout *layout_of(const char *command, const json_t *request);
