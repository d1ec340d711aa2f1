/* What a command writes: a table in one of three formats, or a JSON record (docs/formats.md). */
#pragma once

#include "layout.h"
#include "output.h"
#include "table.h"

/* Takes a result, which is the same on any machine, and how the run went, which may be NULL. It
 * owns neither. False stops the command. */
struct sink {
    bool (*take)(void *user, json_t *result, json_t *run);
    void *user;
};

/* Hands both to the sink, and releases them. */
bool sink_give(struct sink sink, json_t *result, json_t *run);

/* Counts of moves, states and solutions can pass 2^53, so JSON carries them all as strings. */
json_t *json_count(uint64_t count);

struct report {
    const struct settings *settings;
    bool open; /* never, on MPI ranks other than 0 */
    struct output output;
    struct table table;
    uint64_t results;
    json_t *runs, *notes;
};

/* Takes over `request`. Under MPI every rank calls this, and all get the same status. */
hanoi_status report_open(struct report *report, json_t *request, hanoi_error *error);
hanoi_status report_open_as(struct report *report, struct layout layout, json_t *request,
                            hanoi_error *error);

/* Most commands have one line of the table for each result of the record. */
struct sink report_sink(struct report *report);

/* For the others, these add to only the table, or only the record. They own no argument. */
bool report_line(struct report *report, const json_t *row, const json_t *more);
bool report_result(struct report *report, json_t *result, json_t *run);

/* A closing line under a table; with other formats, a note on stderr and in the record. */
void report_verdict(struct report *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* On stderr and in the record. */
void report_warning(struct report *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Returns `status`, unless writing failed. */
hanoi_status report_close(struct report *report, hanoi_status status, hanoi_error *error);
