/* The one rule that puzzles vary: between which pegs a disc may move. */
#pragma once

#include "hanoi.h"

static inline bool graph_allows(const hanoi_graph *graph, unsigned from, unsigned to)
{
    return from != to && (!graph || graph->allows[from][to]);
}
