#pragma once

#include "hanoi.h"

/* Streams a shortest solution on 3 pegs, and replays each move before it reports it. Fails with
 * BAD_INPUT, NO_MEMORY, STOPPED or CHECK_FAILED. */
hanoi_status three_peg_moves(const hanoi_puzzle *puzzle, hanoi_move_fn *on_move, void *user,
                             hanoi_error *error);
