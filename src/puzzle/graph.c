#include "puzzle/graph.h"

static void spread(const hanoi_graph *graph, unsigned pegs, unsigned from, bool *reached)
{
    reached[from] = true;
    for (unsigned to = 0; to < pegs; to++)
        if (!reached[to] && graph_allows(graph, from, to))
            spread(graph, pegs, to, reached);
}

bool hanoi_graph_find_gap(const hanoi_graph *graph, unsigned pegs, unsigned *from, unsigned *to)
{
    for (*from = 0; *from < pegs; ++*from) {
        bool reached[HANOI_MAX_LIST_PEGS] = {false};
        spread(graph, pegs, *from, reached);
        for (*to = 0; *to < pegs; ++*to)
            if (!reached[*to])
                return true;
    }
    return false;
}

bool hanoi_graph_is_complete(const hanoi_graph *graph, unsigned pegs)
{
    for (unsigned from = 0; from < pegs; from++)
        for (unsigned to = 0; to < pegs; to++)
            if (from != to && !graph_allows(graph, from, to))
                return false;
    return true;
}
