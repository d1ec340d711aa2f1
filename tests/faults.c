/* Makes a verify that is wrong on purpose, in the way that the variable FAULT names. The linker's
 * --wrap sends each call of f to __wrap_f, and __real_f is the original. */
#include "engines/tiled/kernel.h"
#include "puzzle/recurrence.h"
#include "system/ranks.h"

#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
__typeof__(frame_stewart) __real_frame_stewart;
__typeof__(hanoi_tower_moves) __real_hanoi_tower_moves;
__typeof__(hanoi_verify) __real_hanoi_verify;
__typeof__(budget_init) __real_budget_init;
fill_leaf_fn __real_fill_leaf_portable;

static bool fault_is(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

hanoi_status __wrap_frame_stewart(unsigned pegs, unsigned discs, uint64_t *moves,
                                  hanoi_error *error)
{
    const hanoi_status status = __real_frame_stewart(pegs, discs, moves, error);
    if (discs == 12)
        *moves += 2 * (uint64_t)fault_is("high-claim") - 2 * (uint64_t)fault_is("low-claim");
    return status;
}

hanoi_status __wrap_hanoi_tower_moves(unsigned pegs, unsigned discs, hanoi_move_fn *on_move,
                                      void *user, hanoi_error *error)
{
    return __real_hanoi_tower_moves(pegs, discs - fault_is("wrong-moves"), on_move, user, error);
}

static hanoi_options running;

hanoi_status __wrap_hanoi_verify(const hanoi_request *request, const hanoi_options *options,
                                 hanoi_row_fn *on_row, void *user, hanoi_error *error)
{
    running = *options;
    return __real_hanoi_verify(request, options, on_row, user, error);
}

void __wrap_budget_init(struct budget *budget, uint64_t limit)
{
    const bool starved = fault_is("starved-rank") && running.ranks.index == 1;
    __real_budget_init(budget, starved ? 13 << 20 : limit);
}

unsigned __wrap_fill_leaf_portable(const uint32_t *seeds, size_t count, uint32_t layers[LEAF_SPAN])
{
    const unsigned levels = __real_fill_leaf_portable(seeds, count, layers);
    const bool late = fault_is("late-state") || (fault_is("race") && running.threads > 1);
    layers[1] -= late || fault_is("lost-state");
    layers[2] += late;
    return levels;
}
// NOLINTEND(bugprone-reserved-identifier)
