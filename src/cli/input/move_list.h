/* Reading move lists, in the forms that docs/move-lists.md gives. */
#pragma once

#include "input.h"
#include "pegs.h"

/* A peg as it was written: a letter counts from A, a name from the first, and a number from
 * wherever the list does. */
struct written_peg {
    unsigned index;
    bool numbered;
};

struct written_move {
    unsigned disc; /* from 1, or 0 if the list does not say */
    struct written_peg from, to;
    uint64_t line;
};

struct span {
    uint64_t first, last; /* 0 if there are none */
};

struct move_list {
    struct input input;
    const struct pegs *pegs;
    void (*on_move)(void *user, const struct written_move *move);
    void *user;
    struct span skipped[2]; /* text before the moves, and after them */
};

/* HANOI_BAD_INPUT if the file holds several lists, or only text, or anything that might be a move
 * and cannot be read. Moves may have been reported by then. */
hanoi_status read_move_list(struct move_list *list, hanoi_error *error);
