/* Reading move lists, in the forms that docs/formats.md gives. */
#pragma once

#include "input.h"

/* A peg as it was written: a letter counts from A, and a number from wherever the list does. */
struct written_peg {
    unsigned index;
    bool numbered;
};

struct written_move {
    unsigned disc; /* from 1, or 0 if the list does not say */
    struct written_peg from, to;
    uint64_t line;
};

struct move_list {
    struct input input;
    void (*on_move)(void *user, const struct written_move *move);
    void *user;
};

/* HANOI_BAD_INPUT at the first thing that is neither a move nor a remark. */
hanoi_status read_move_list(struct move_list *list, hanoi_error *error);

/* move_text.c, and what it shares with move_json.c */

enum role { ROLE_NUMBER, ROLE_DISC, ROLE_FROM, ROLE_TO, ROLES, ROLE_NONE = ROLES };

/* The role that a keyword, a column's name or a JSON key gives. */
enum role role_named(const char *word);

/* Reports the move whose parts are these words; NULL for one not given. Returns what is wrong with
 * it, or NULL. */
const char *take_move(struct move_list *list, const char *const words[ROLES], uint64_t line);

/* `opening` is what has been read of the first line already. */
hanoi_status read_text_moves(struct move_list *list, const char *opening, hanoi_error *error);
