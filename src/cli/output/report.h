/* What a command writes: a table in one of four formats, or a JSON record (docs/formats.md). */
#pragma once

#include "layout.h"
#include "output.h"
#include "table.h"

/* Takes a result, which is the same on any machine, and how the run went. Either may be NULL. It
 * owns neither. False stops the command. */
struct sink {
    bool (*take)(void *user, json_t *result, json_t *run);
    void *user;
};

/* Hands both to the sink, and releases them. */
bool sink_give(struct sink sink, json_t *result, json_t *run);

struct report {
    const struct settings *settings;
    bool open; /* never, on MPI ranks other than 0 */
    const struct layout *layout;
    struct output output;
    struct table table;
    uint64_t results;
    json_t *request, *runs, *notes, *verdict;
    json_t *origin;  /* the provenance of stored rows; the report takes it over */
    bool unfinished; /* the run that made them stopped early */
};

/* Takes over `request`. Under MPI every rank calls this, and all get the same status. */
hanoi_status report_open(struct report *report, json_t *request, hanoi_error *error);
hanoi_status report_open_as(struct report *report, const char *command, json_t *request,
                            hanoi_error *error);

/* Adds to the record, or makes the table's lines of them. It is the function of report_sink. */
bool report_add(void *report, json_t *result, json_t *run);
struct sink report_sink(struct report *report);

/* A closing line under a table; with other formats, a note on stderr and in the record. */
void report_verdict(struct report *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* On stderr and in the record. */
void report_warning(struct report *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Returns `status`, unless writing failed. */
hanoi_status report_close(struct report *report, hanoi_status status, hanoi_error *error);
