/* The fewest moves for a puzzle, if they come cheaply. */
#pragma once

#include "input/puzzle.h"

struct optimum {
    json_t *moves; /* NULL where no theorem gives it and a search would take too long */
    const char *basis;
};

struct optimum find_optimum(const struct puzzle *puzzle, hanoi_options options);
