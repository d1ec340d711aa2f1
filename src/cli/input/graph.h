/* Graphs of allowed moves, as people type them. */
#pragma once

#include "pegs.h"

/* Takes the name of a shape, or arcs such as "AB,BC,C>D". Refuses a graph that is not strongly
 * connected. */
hanoi_status graph_read(hanoi_graph *graph, const struct pegs *pegs, const char *text,
                        hanoi_error *error);
