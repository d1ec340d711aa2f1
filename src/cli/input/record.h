/* A JSON record of any version, read back, checked for shape, and brought to today's. */
#pragma once

#include "fields.h"
#include "settings.h"

/* A list of moves can be far longer than anything else, so it is held apart and packed. */
struct stored_moves {
    struct stored_move {
        uint16_t disc;
        uint8_t from, to; /* in `names` */
    } * each;
    size_t count;
    json_t *index; /* of each name */
    const char *names[HANOI_MAX_LIST_PEGS];
};

struct record {
    const char *name; /* of the file, for messages */
    json_t *json, *request, *results, *runs;
    struct stored_moves moves;
    const char *command;
    bool complete;
    /* The command and its puzzle, pointing into `json`. The request's range is that of the rows. */
    struct settings asked;
    bool is_rerunnable; /* and then, unless it lists moves, result i is that of the i-th tower */
    bool lists_moves;
};

/* Call record_free whatever the status. */
hanoi_status record_read(struct record *record, const char *path, hanoi_error *error);
void record_free(struct record *record);

/* How the row of this many discs was run, or NULL. */
json_t *record_run(const struct record *record, unsigned discs);

/* Plays the record's moves. CHECK_FAILED if one is illegal, or a whole list misses the goal. */
hanoi_status record_replay(const struct record *record, hanoi_error *error);

/* Narrows a range to the record's, and fails if nothing is left. */
hanoi_status record_narrow(const struct record *record, hanoi_request *range, hanoi_error *error);
