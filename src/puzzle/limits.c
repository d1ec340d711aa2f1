#include "puzzle/limits.h"

#include "common.h"

hanoi_status check_tower(unsigned pegs, unsigned discs, hanoi_error *error)
{
    if (pegs < 3)
        return FAIL(error, HANOI_BAD_INPUT, "the puzzle needs at least 3 pegs, not %u", pegs);
    if (discs > HANOI_MAX_DISCS)
        return FAIL(error, HANOI_BAD_INPUT, "%u discs is past the limit of %d", discs,
                    HANOI_MAX_DISCS);
    return HANOI_OK;
}

hanoi_status check_move_list(unsigned pegs, unsigned discs, hanoi_error *error)
{
    if (pegs > HANOI_MAX_LIST_PEGS)
        return FAIL(error, HANOI_BAD_INPUT, "%u pegs is past the limit of %d for a move list", pegs,
                    HANOI_MAX_LIST_PEGS);
    return check_tower(pegs, discs, error);
}

hanoi_status check_search_pegs(unsigned pegs, hanoi_error *error)
{
    if (pegs > HANOI_MAX_SEARCH_PEGS)
        return FAIL(error, HANOI_BAD_INPUT, "%u pegs is past the limit of %d for a search", pegs,
                    HANOI_MAX_SEARCH_PEGS);
    return check_tower(pegs, 0, error);
}

hanoi_status check_puzzle(const hanoi_puzzle *puzzle, hanoi_error *error)
{
    TRY(check_move_list(puzzle->pegs, puzzle->discs, error));
    for (unsigned disc = 0; disc < puzzle->discs; disc++)
        if (puzzle->from[disc] >= puzzle->pegs || puzzle->to[disc] >= puzzle->pegs)
            return FAIL(error, HANOI_BAD_INPUT, "disc %u is on none of the %u pegs", disc + 1,
                        puzzle->pegs);
    return HANOI_OK;
}
